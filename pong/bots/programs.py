"""Loads a user's program, calls its `move(view)` function, and times each call.

This runs in the program's own process. An error in the program is reported with the user's own
file and line, and without a traceback through the game's code.

This is not a sandbox. A program can do anything that the user can do.
"""

import linecache
import sys
import traceback
from math import inf
from numbers import Real
from pathlib import Path
from time import perf_counter, process_time
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from pong.bots.time_limits import MAX_INTERRUPTION, Seconds, TimeAccount
from pong.game.objects import clamp
from pong.support.files import PongError
from pong.support.text import make_printable

MODULE_NAME = "__player__"  # what a program sees as its __name__
# The y that `move` returns is limited to this, which is far outside the court. Without a limit, a
# huge int such as 10**400 could not be converted to a float.
MAX_TARGET = 1e6

# The parts of an error message are cut to these numbers of characters:
MAX_VALUE_LENGTH = 60  # a wrong value that `move` returned
MAX_REASON_LENGTH = 300  # the explanation
MAX_CODE_LENGTH = 200  # the line of the user's code


class BallView(NamedTuple):
    """The ball as a program sees it. Its velocity is in court units per second."""

    x: float
    y: float
    vx: float
    vy: float
    size: float


class PaddleView(NamedTuple):
    """A paddle as a program sees it."""

    x: float  # of the face that hits the ball
    y: float  # of its middle
    length: float


class View(NamedTuple):
    """What a program's `move` function is given.

    It is mirrored for the player on the right, so that every program can be written as if it
    played on the left.
    """

    ball: BallView
    paddle: PaddleView  # the program's own
    rival: PaddleView  # the opponent's


class SourceLine(NamedTuple):
    """One line of a Python file."""

    file: str
    number: int | None  # Python does not always know it


class ProgramError(PongError):
    """An error in a user's program. `location` is its file and, if it is known, its line."""

    def __init__(self, message: str, location: str = "") -> None:
        super().__init__(message)
        self.location = location


class TooSlowError(ProgramError):
    """A program's moves have taken more time than they are allowed."""


class HangError(TooSlowError):
    """A program has not come back from one move, or from being loaded."""


class Program:
    """A user's program. Call `load`, and then ask it for moves."""

    def __init__(self, path: Path, per_move: Seconds) -> None:
        self.path = path  # as the user typed it, for messages
        self.file = path.absolute()
        self.time_account = TimeAccount(per_move)
        self.cpu_time = 0.0  # what the process had used by the end of the latest call
        self.module = ModuleType(MODULE_NAME)  # kept, so that Python closes its files at the end
        self.move: Any = None
        self.move_count = 0
        self.is_running = False  # whether the game is waiting for the user's code

    def load(self, source: bytes) -> None:
        """Run the file. Raise ProgramError if that fails, or if it defines no `move` function."""
        sys.modules[MODULE_NAME] = self.module
        self.module.__file__ = str(self.file)
        self.is_running = True
        try:
            exec(compile(source, self.file, "exec"), vars(self.module))
        except BaseException as error:  # this includes the program's own exit()
            raise self._explain(error) from None
        finally:
            self.is_running = False
        self.cpu_time = process_time()
        self.move = getattr(self.module, "move", None)
        if not callable(self.move):
            reason = "it has no function called move. Begin one with: def move(view):"
            raise self.make_error(lines=[], reason=reason)

    def ask_for_target(self, view: object) -> float:
        """Call `move(view)`, and return the y where the program wants its paddle.

        Raise ProgramError if `move` raises an exception or does not return a finite number, and
        TooSlowError if it has used too much time.
        """
        result = self._call_move(view)
        # `Real` also covers numpy's numbers, but testing for it is slow.
        is_number = type(result) in (float, int) or (
            isinstance(result, Real) and not isinstance(result, bool)
        )
        if is_number and abs(result) < inf:  # this is false for NaN too
            return float(clamp(result, -MAX_TARGET, MAX_TARGET))

        value = ascii(result)[:MAX_VALUE_LENGTH]
        reason = f"move returned {value}, and not a number for the paddle's y."
        if result is None:
            reason += " Does every branch of it end with a return?"
        raise self.make_error(self._find_return_lines(view), reason)

    def make_error(
        self, lines: list[SourceLine], reason: str, kind: type[ProgramError] = ProgramError
    ) -> ProgramError:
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
            if number and Path(file).parent == self.file.parent:
                location = f"{self.path.with_name(Path(file).name)}, line {number}"
                code = linecache.getline(file, number).strip()[:MAX_CODE_LENGTH]
                heading = make_printable(f"{location}: {reason}", replacement="?")
                code = make_printable(code, replacement="?")
                return kind(f"{heading}\n    {code}", location)
        message = make_printable(f"{self.path}: {reason}", replacement="?")
        return kind(message, location=str(self.path))

    def _call_move(self, view: object) -> Any:
        """Call the program's `move` function, time it, and return its value."""
        self.move_count += 1
        self.is_running = True
        cpu_start = process_time()
        clock_start = perf_counter()
        try:
            result = self.move(view)
        except BaseException as error:
            raise self._explain(error) from None
        finally:
            self.is_running = False
        clock_seconds = perf_counter() - clock_start
        # The program's other threads may have been working since its previous move.
        cpu_between_moves = min(cpu_start - self.cpu_time, MAX_INTERRUPTION)
        self.cpu_time = process_time()
        try:
            self.time_account.add_move(cpu_between_moves + self.cpu_time - cpu_start, clock_seconds)
        except TimeoutError as timeout:
            raise self.make_error([], str(timeout), TooSlowError) from None
        return result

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
            self._call_move(view)
        finally:
            sys.setprofile(None)
        return lines
