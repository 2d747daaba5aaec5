"""Creates the virtual environment .venv with a Python that is new enough for the game.

It does nothing if a good .venv is already there. Any version of Python 3 must be able to run this
file, so it avoids newer syntax such as f-strings.

`python3 -m venv` alone is not enough. It leaves an old Python in an existing .venv, and on Ubuntu
`python3` is still the old version after a newer one has been installed.
"""

import os
import shutil
import subprocess
import sys

VENV_PYTHON = r".venv\Scripts\python.exe" if os.name == "nt" else ".venv/bin/python"
MINOR_VERSIONS = range(11, 30)  # look for the commands python3.11 to python3.29


def can_import(python: str, modules: str) -> bool:
    """Return whether this Python command exists and can import these comma-separated modules."""
    if not shutil.which(python):
        return False
    return subprocess.call([python, "-c", "import " + modules], stderr=subprocess.DEVNULL) == 0


def main() -> None:
    """Create .venv if it is needed, or exit with a message if every Python is too old."""
    os.chdir(os.path.dirname(os.path.abspath(__file__)))
    # Importing `pong` is the test of a Python's version: it fails if the version is too old.
    if can_import(VENV_PYTHON, "pong, pip"):
        return
    other_pythons = ["python3." + str(minor) for minor in MINOR_VERSIONS]
    for python in [sys.executable, *other_pythons]:
        if can_import(python, "pong"):
            sys.exit(subprocess.call([python, "-m", "venv", "--clear", ".venv"]))
    # No Python was new enough. This import prints a message that says so, and exits.
    import pong  # noqa: F401


if __name__ == "__main__":
    main()
