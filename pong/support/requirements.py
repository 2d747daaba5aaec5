"""Says whether this Python can run the game. Old versions of Python 3 must be able to import it."""

import sys
from importlib.util import find_spec

MIN_PYTHON = (3, 11)
# The name that the game imports, and the name that pip installs.
PACKAGES = {
    "pygame": "pygame-ce",
    "serial": "pyserial",
    "platformdirs": "platformdirs",
    "tomlkit": "tomlkit",
}


def find_problem() -> str:
    """Return a sentence that says what this Python lacks, or "" if it can run the game."""
    if sys.version_info < MIN_PYTHON:
        return f"Knob Pong needs Python 3.11 or later, and this is {sys.version.split()[0]}."
    missing = [package for name, package in PACKAGES.items() if not _is_installed(name)]
    if missing:
        return f"Knob Pong needs packages that this Python does not have: {', '.join(missing)}."
    return ""


def _is_installed(name: str) -> bool:
    spec = find_spec(name)
    return bool(spec and spec.origin)  # a folder that was left half installed has no origin
