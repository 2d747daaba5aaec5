"""Pong, played with real knobs on an Arduino. docs/architecture.md is the map."""

import sys

# Before any other module is read, and in words that an old Python can parse.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Knob Pong needs Python 3.11 or later, and this is "
        + sys.version.split()[0]
        + ": install a newer one, then run the README's command again."
    )

__version__ = "3.0.0"
