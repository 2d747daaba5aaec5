"""Loads and calls a *program*: a user's Python file with a `move(view)` function.

A program is a computer player. The game calls its `move` 120 times per second of play. `view`
describes the ball and the paddles (see bot.py), and `move` returns the y that its paddle should go
to.

The *watchdog* (watchdog.py) is a thread that measures how long a program's code runs. It ends the
game if the program has used three seconds more than it is allowed.

A file is run only when it is named on the command line. An error in it is reported with the
user's own file and line, and without a traceback through the game's code.

This is not a sandbox. A program can do anything that the user can do.
"""

import linecache
import os
import sys
import traceback
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable
from math import inf
from numbers import Real
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, ClassVar, NamedTuple, TypeVar

from pong.bots.environment import ProgramEnvironment
from pong.game.objects import TICK_SECONDS, clamp
from pong.support.files import PongError, file_error, read_file
from pong.support.text import make_printable

MODULE_NAME = "__player__"  # what a program sees as its __name__
MAX_FILE_KB = 256
# The y that `move` returns is limited to this, which is far outside the court. Without a limit, a
# huge int such as 10**400 could not be converted to a float.
MAX_TARGET = 1e6
EXTRA_SECONDS_TO_LOAD = 7  # for slow imports; with the watchdog's three, loading may take ten

# The parts of an error message are cut to these numbers of characters:
MAX_VALUE_LENGTH = 60  # a wrong value that `move` returned
MAX_REASON_LENGTH = 300  # the explanation
MAX_CODE_LENGTH = 200  # the line of the user's code

T = TypeVar("T")


class SourceLine(NamedTuple):
    """One line of a Python file."""

    file: str
    number: int | None  # Python does not always know it


class ProgramError(PongError):
    """An error in a user's program. `location` is its file and, if it is known, its line."""

    def __init__(self, message: str, location: str) -> None:
        super().__init__(message)
        self.location = location


class Program:
    """A user's program, loaded and ready to be asked for moves."""

    running: ClassVar["Program | None"] = None  # whose code is running now; the watchdog reads it
    # The time that a move may take, on average. A tournament between programs (duel.py) lowers it.
    seconds_per_move: ClassVar[float] = TICK_SECONDS

    def __init__(self, path: Path) -> None:
        """Run the file. Raise PongError if that fails, or if it defines no `move` function."""
        self.path = path  # as the user typed it, for messages
        absolute_path = path.absolute()
        # Inside `with self.environment:`, the current folder is the one that holds the program's
        # file, and `import` finds the modules in that folder. So two programs can each import a
        # different brain.py.
        self.environment = ProgramEnvironment(str(absolute_path.parent))
        # How much more time the program has used than it is allowed. The watchdog adds every
        # second for which the program's code runs, and each move subtracts `seconds_per_move`.
        # The count starts below zero, which gives the file extra time to load.
        self.seconds_behind = float(-EXTRA_SECONDS_TO_LOAD)
        self.move: Any = None

        source = _read_source(path)
        module = ModuleType(MODULE_NAME)
        module.__file__ = str(absolute_path)
        self.environment.modules[MODULE_NAME] = module
        self._run(lambda: exec(compile(source, absolute_path, "exec"), vars(module)))
        self.move = getattr(module, "move", None)
        if not callable(self.move):
            reason = "it has no function called move. Begin one with: def move(view):"
            raise self.make_error(lines=[], reason=reason)

    def ask_for_target(self, view: object) -> float:
        """Call `move(view)`, and return the y where the program wants its paddle.

        Raise ProgramError if `move` raises an exception or does not return a finite number.
        """
        self.seconds_behind = max(0, self.seconds_behind - self.seconds_per_move)
        result = self._run(lambda: self.move(view))
        is_number = isinstance(result, Real) and not isinstance(result, bool)
        if is_number and abs(result) < inf:  # this is false for NaN too
            return float(clamp(result, -MAX_TARGET, MAX_TARGET))

        value = ascii(result)[:MAX_VALUE_LENGTH]
        reason = f"move returned {value}, and not a number for the paddle's y."
        if result is None:
            reason += " Does every branch of it end with a return?"
        raise self.make_error(self._find_return_lines(view), reason)

    def make_error(self, lines: list[SourceLine], reason: str) -> ProgramError:
        """Return an error that quotes the last of these lines that the user wrote.

        `lines` are the calls that led to the error, as in a traceback. A line is the user's if its
        file is in the program's folder. If there is no such line, the error quotes the program's
        `def move(view):` line or, without that either, only names the file.
        """
        reason = reason[:MAX_REASON_LENGTH]
        move_code = getattr(self.move, "__code__", None)
        if move_code:
            lines = [SourceLine(move_code.co_filename, move_code.co_firstlineno), *lines]
        for file, number in reversed(lines):
            if number and os.path.dirname(file) == self.environment.folder:
                location = f"{self.path.with_name(Path(file).name)}, line {number}"
                code = linecache.getline(file, number).strip()[:MAX_CODE_LENGTH]
                heading = make_printable(f"{location}: {reason}", replacement="?")
                code = make_printable(code, replacement="?")
                return ProgramError(f"{heading}\n    {code}", location)
        message = make_printable(f"{self.path}: {reason}", replacement="?")
        return ProgramError(message, location=str(self.path))

    def _run(self, function: Callable[[], T]) -> T:
        """Call a function that runs the user's code. Turn any exception into a ProgramError."""
        with self.environment:
            Program.running = self
            try:
                return function()
            except BaseException as error:  # this includes Ctrl-C and the program's own exit()
                raise self._explain(error) from None
            finally:
                Program.running = None

    def _explain(self, error: BaseException) -> ProgramError:
        """Return a ProgramError that says what this exception was, and where it was raised."""
        calls = traceback.extract_tb(error.__traceback__)
        lines = [SourceLine(call.filename, call.lineno) for call in calls]
        if isinstance(error, SyntaxError):
            # The bad line never ran, so it is not in the traceback.
            lines.append(SourceLine(error.filename or "", error.lineno))
            details = error.msg
        else:
            details = str(error)
        reason = f"{type(error).__name__}: {details}".removesuffix(": ")
        return self.make_error(lines, reason)

    def _find_return_lines(self, view: object) -> list[SourceLine]:
        """Call `move` again, and return the line at which each function returned.

        This lets an error show the `return` that gave a wrong value. Python does not remember that
        line, but `sys.setprofile` makes it report every return during the second call.
        """
        lines = []

        def record_return(frame: FrameType, event: str, _value: object) -> None:
            if event == "return":
                lines.append(SourceLine(frame.f_code.co_filename, frame.f_lineno))

        sys.setprofile(record_return)
        try:
            self._run(lambda: self.move(view))
        finally:
            sys.setprofile(None)
        return lines


def _read_source(path: Path) -> bytes:
    """Return the contents of a program's file. Raise PongError if it cannot be used."""
    try:
        source = read_file(path, MAX_FILE_KB)
        # A file made in PowerShell with `command > bot.py` is in UTF-16, which Python cannot run.
        # Such a file begins with a byte order mark (BOM).
        if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise UnicodeError
    except (OSError, UnicodeError) as error:
        raise file_error("player", path, error) from error
    return source
