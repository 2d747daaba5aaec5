"""Reports an unexpected error: a mistake in a rule that someone is writing, or a bug of ours."""

import linecache
import logging
import sys
import traceback

from pong.game import rules
from pong.game.pick_up import PickUp
from pong.support.log_file import log_path
from pong.support.text import make_printable

log = logging.getLogger(__name__)


def report_crash(error: Exception) -> None:
    """Print and log what went wrong. For a rule or a power, show only its own line."""
    log.error("Crashed.", exc_info=error)
    summary = make_printable(f"{type(error).__name__}: {error}", replacement="?")
    if place := _find_line_of_rule(error):
        file, number = place
        code = linecache.getline(file, number).strip()
        print(f"pong: {file}, line {number}: {summary}\n    {code}", file=sys.stderr)
        return
    traceback.print_exception(error)
    print(f"\nKnob Pong has crashed, because of this error: {summary}", file=sys.stderr)
    print(
        f"If you have not changed its code, please send us this log: {log_path()}", file=sys.stderr
    )


def _find_line_of_rule(error: Exception) -> tuple[str, int] | None:
    """Return the file and line of the last rule or power that was called before the error.

    A method of `Rules` itself does not count, because every match runs those.
    """
    place = None
    for frame, number in traceback.walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if isinstance(frame.f_locals.get("self"), rules.Rules | PickUp) and file != rules.__file__:
            place = file, number
    return place
