"""Starts Knob Pong. The first time, it installs the game's packages in the folder .venv.

It takes the same arguments as `pong`, as in `python3 play.py --mode power-ups`.
"""

import sys

import make_venv

EXIT_INTERRUPTED = 130  # the usual status after Ctrl-C


def play() -> int:
    """Install the game if that is needed, run it, and return its exit status."""
    try:
        if not make_venv.is_ready():
            make_venv.install()
        return make_venv.run_game(sys.argv[1:])
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except SystemExit as advice:
        print(advice, file=sys.stderr)
    except Exception:
        sys.excepthook(*sys.exc_info())  # prints the usual traceback
    return 1


if __name__ == "__main__":
    status = play()
    # After a double click there are no arguments, and Windows would close the terminal at once.
    if status and make_venv.IS_WINDOWS and len(sys.argv) == 1 and sys.stdin.isatty():
        input("Press Enter to close.")
    sys.exit(status)
