"""Starts the program when you run `python -m pong`. The commands are in cli/main.py."""

import gc
import os
import sys
from importlib.util import find_spec

# The name that the game imports, and the name that pip installs.
PACKAGES = {
    "pygame": "pygame-ce",
    "serial": "pyserial",
    "platformdirs": "platformdirs",
    "tomlkit": "tomlkit",
}
INSTALL_ADVICE = """\
Knob Pong needs packages that this Python does not have: {missing}.
It keeps them in the folder .venv. The first time, make that folder with these commands:

    {python} make_venv.py
    {pip} install -e .

Then, in each new terminal, start the game like this:

    {activate}
    python -m pong"""


def exit_if_packages_are_missing() -> None:
    """Exit with the commands to run, if this Python lacks a package that the game needs."""
    missing = [package for name, package in PACKAGES.items() if not find_spec(name)]
    if not missing:
        return
    if sys.platform == "win32":
        commands = {
            "python": "py",
            "pip": r".venv\Scripts\pip",
            "activate": r".venv\Scripts\activate",
        }
    else:
        commands = {"python": "python3", "pip": ".venv/bin/pip", "activate": ". .venv/bin/activate"}
    sys.exit(INSTALL_ADVICE.format(missing=", ".join(missing), **commands))


# Python looks for modules in the current folder first. Users write their own computer players as
# Python files, and one named random.py would hide the standard `random` module. So take the current
# folder off the search path, and put the folder that contains `pong` at the end.
project_folder = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
sys.path[:] = [folder for folder in sys.path if folder not in ("", os.getcwd())]
sys.path.append(project_folder)
exit_if_packages_are_missing()

gc.disable()  # importing makes many objects but no garbage, so looking for some would waste time
from pong.cli.main import main  # noqa: E402

gc.enable()

if __name__ == "__main__":
    sys.exit(main())
