"""What `python -m pong` runs."""

import sys

from pong.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
