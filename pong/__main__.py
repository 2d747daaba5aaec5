"""What `python -m pong` runs."""

import os
import sys

# Python looks in the current folder first, where a player called random.py would hide the real one.
home = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
sys.path[:] = [*(folder for folder in sys.path if folder not in ("", os.getcwd())), home]

from pong.cli.main import main  # noqa: E402

if __name__ == "__main__":
    sys.exit(main())
