"""Looks after .venv, the virtual environment that holds the game's packages.

Run on its own, it makes an empty .venv, unless there is one that works. play.py also uses it to
install the game there, and `python -m pong` to find it.

An old Python 3 must be able to run this file, so that it can look for a newer one. On Ubuntu,
`python3` is still the old version after a newer one has been installed.
"""

import os
import re
import signal
import subprocess
import sys

from pong.support.requirements import MIN_PYTHON, PACKAGES, find_problem

IS_WINDOWS = sys.platform == "win32"
FOLDER = os.path.dirname(os.path.realpath(__file__))
VENV = os.path.join(FOLDER, ".venv")
VENV_PYTHON = os.path.join(VENV, r"Scripts\python.exe" if IS_WINDOWS else "bin/python")
VENV_CONFIG = os.path.join(VENV, "pyvenv.cfg")
VENV_PARTS = {"bin", "include", "lib", "lib64", "Include", "Lib", "Scripts", ".gitignore"}
OTHER_PYTHONS = [f"python3.{minor}" for minor in range(MIN_PYTHON[1], 30)]

# What `pip install -e .` puts in a virtual environment, in place of a copy of pong/. The usual way
# is a .pth file, but Python 3.11 misreads a name such as José in one, and iCloud can hide it.
REDIRECT = """\
# Imports Knob Pong from its own folder. It was installed with these packages: {dependencies}
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location("pong", {path!a})
sys.modules["pong"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["pong"])
"""

# Code that asks another Python about itself. It fails if the answer is no.
IS_NEW_ENOUGH = f"import sys; assert sys.version_info >= {MIN_PYTHON}"
HAS_PIP = "import pip, importlib.metadata; assert importlib.metadata.files('pip')"  # all of it
CAN_RUN_GAME = """
import sys, importlib.util
assert open(importlib.util.find_spec("pong").origin).read() == sys.argv[1]
from pong.support.requirements import find_problem
assert not find_problem()
"""


def redirect_source() -> str:
    """Return `REDIRECT` for this folder, and for the packages that the game needs today."""
    with open(os.path.join(FOLDER, "pyproject.toml"), encoding="utf-8") as file:
        (dependencies,) = re.findall(r"(?ms)^dependencies = \[(.*?)\]$", file.read())
    path = os.path.join(FOLDER, "pong", "__init__.py")
    return REDIRECT.format(path=path, dependencies=ascii(dependencies.split()))


def is_ready() -> bool:
    """Return whether .venv can run the game in this folder, with the packages that it needs."""
    if not _was_made_here():
        return False
    return _has_usual_files() or _succeeds(VENV_PYTHON, CAN_RUN_GAME, redirect_source())


def _has_usual_files() -> bool:
    """Return whether all is where Linux and macOS put it. That is faster than asking Python."""
    python = os.path.realpath(VENV_PYTHON)  # such as /usr/bin/python3.11
    packages = os.path.join(VENV, "lib", os.path.basename(python), "site-packages")
    redirect, *others = (
        os.path.join(packages, name, "__init__.py") for name in ("pong", *PACKAGES)
    )
    if not all(os.path.isfile(path) for path in (python, redirect, *others)):
        return False
    with open(redirect, encoding="utf-8") as file:
        return file.read() == redirect_source()


def is_usable() -> bool:
    """Return whether packages can be installed in .venv."""
    return _was_made_here() and _succeeds(VENV_PYTHON, f"{IS_NEW_ENOUGH}; {HAS_PIP}")


def _was_made_here() -> bool:
    """Return whether .venv exists, and has not been moved or copied.

    Its commands, such as `pip` and `activate`, have its first address written into them.
    """
    if not os.path.isfile(VENV_CONFIG):
        return False
    with open(VENV_CONFIG, encoding="utf-8", errors="replace") as file:
        config = os.path.normcase(file.read())
    # Python's `venv` records its command, which ends with that address. Other tools do not.
    return "command = " not in config or os.path.normcase(f" {os.path.realpath(VENV)}") in config


def _succeeds(python: str, code: str, *arguments: str) -> bool:
    """Return whether a Python command exists, and runs this code without an error."""
    command = [python, "-I", "-c", code, *arguments]  # -I keeps the current folder's files out
    try:
        return subprocess.call(command, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def create() -> None:
    """Make a new .venv in place of any old one. Exit with advice if that is not possible."""
    if os.path.lexists(VENV) and not _is_safe_to_delete():
        sys.exit(f"{VENV} is in the way. Rename it, and run this command again.")
    if subprocess.call([_find_python(), "-I", "-m", "venv", "--clear", VENV]) != 0:
        sys.exit(f"Could not make {VENV}. Move the game to a folder of your own, and try again.")


def _is_safe_to_delete() -> bool:
    """Return whether .venv is a virtual environment, or the beginning of one, and not a link."""
    if os.path.islink(VENV) or not os.path.isdir(VENV):
        return False
    return os.path.isfile(VENV_CONFIG) or VENV_PARTS.issuperset(os.listdir(VENV))


def _find_python() -> str:
    """Return a Python that can make .venv. Exit with advice if there is none."""
    this_python = getattr(sys, "_base_executable", sys.executable)  # not the one inside .venv
    pythons = [each for each in (this_python, *OTHER_PYTHONS) if _succeeds(each, IS_NEW_ENOUGH)]
    if not pythons:
        sys.exit(f"{find_problem()} Install a newer one, and run this command again.")
    for python in pythons:
        if _succeeds(python, "import ensurepip"):
            return python
    name = os.path.basename(os.path.realpath(pythons[0]))  # such as python3.11
    sys.exit(
        "This Python has no ensurepip, so it cannot install packages. On Debian or Ubuntu, run\n"
        f"`sudo apt install {name}-venv`, and then this command again."
    )


def install() -> None:
    """Make .venv ready for the game. Exit with advice if that is not possible."""
    print(f"Installing Knob Pong's packages in {VENV}. This is needed only once.", file=sys.stderr)
    if is_usable():  # keep it if possible, because the user may have added packages
        _run_pip()
    if not is_ready():
        create()
        _run_pip()


def _run_pip() -> None:
    # The last three words overrule any setting of pip's that would install somewhere else.
    arguments = ["install", "--quiet", "--editable", FOLDER, "--no-user", "--prefix", VENV]
    command = [VENV_PYTHON, "-I", "-m", "pip", "--disable-pip-version-check", *arguments]
    if subprocess.call(command) != 0:
        sys.exit(
            "\nThe packages could not be installed; the reason is above. They come from the"
            " internet,\nso check your connection, and run this command again."
        )


def run_game(arguments: "list[str]") -> int:
    """Run the game with .venv's Python, in the current folder, and return its exit status."""
    command = [VENV_PYTHON, "-P", "-m", "pong", *arguments]  # -P: ignore any pong.py in that folder
    if not IS_WINDOWS:
        os.execv(VENV_PYTHON, command)  # this process becomes the game, and never comes back
    signal.signal(signal.SIGINT, lambda *_: None)  # the game gets Ctrl-C too, and deals with it
    return subprocess.call(command)


def play_command() -> str:
    """Return the command that installs and starts the game, from the game's folder."""
    return "py play.py" if IS_WINDOWS else "python3 play.py"


if __name__ == "__main__" and not is_usable():
    create()
