"""Starts the program when you run `python -m pong`. The commands are in cli/main.py."""

import os
import sys

# Python looks for modules in the current folder first. Users write their own computer players as
# Python files, and one named random.py would hide the standard `random` module. So take the current
# folder off the search path, and put the folder that contains `pong` at the end.
project_folder = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
sys.path[:] = [folder for folder in sys.path if folder not in ("", os.getcwd())]
sys.path.append(project_folder)

from pong.cli.main import main  # noqa: E402

if __name__ == "__main__":
    sys.exit(main())
