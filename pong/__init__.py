"""Knob Pong: the game of Pong, played with real knobs on an Arduino.

Start with game/, which has the ball, the paddles and the rules. app.py has the main loop, which
joins the game to input/ (knobs and keys), view/ (picture and sound) and screens/ (menus).
docs/architecture.md describes every folder.
"""

import sys

# This runs before any other module is imported, because those would give an old Python a confusing
# error. So this file must use only syntax that old versions understand.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Knob Pong needs Python 3.11 or later, and this is "
        + sys.version.split()[0]
        + ": install a newer one, then run the README's command again."
    )

__version__ = "4.0.0"
