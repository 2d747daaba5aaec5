"""Loads a user's program, and calls its `move(view)` function.

The game calls `move` once in each tick. `view` describes the ball and the paddles (see bot.py), and
`move` returns the y that its paddle should go to.

Each move is timed. time_limits.py says how long it may take, and watchdog.py notices a move that
never ends.

A file is run only when it is named on the command line. An error in it is reported with the
user's own file and line, and without a traceback through the game's code.

This is not a sandbox. A program can do anything that the user can do.
"""

import linecache
import os
import sys
import traceback
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from math import inf
from numbers import Real
from pathlib import Path
from time import perf_counter, thread_time
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from pong.bots.environment import ProgramEnvironment, return_to_game
from pong.bots.time_limits import PER_MOVE_IN_DUEL, PER_MOVE_IN_WINDOW, TimeAccount
from pong.game.objects import clamp
from pong.support.files import PongError, file_error, read_file
from pong.support.text import make_printable

MODULE_NAME = "__player__"  # what a program sees as its __name__
MAX_FILE_KB = 256
# The y that `move` returns is limited to this, which is far outside the court. Without a limit, a
# huge int such as 10**400 could not be converted to a float.
MAX_TARGET = 1e6

# The parts of an error message are cut to these numbers of characters:
MAX_VALUE_LENGTH = 60  # a wrong value that `move` returned
MAX_REASON_LENGTH = 300  # the explanation
MAX_CODE_LENGTH = 200  # the line of the user's code


class SourceLine(NamedTuple):
    """One line of a Python file."""

    file: str
    number: int | None  # Python does not always know it


class ProgramError(PongError):
    """An error in a user's program. `location` is its file and, if it is known, its line."""

    def __init__(self, message: str, location: str) -> None:
        super().__init__(message)
        self.location = location


class TooSlowError(ProgramError):
    """A program's moves have taken more time than they are allowed."""


class Program:
    """A user's program, loaded and ready to be asked for moves."""

    def __init__(self, path: Path, *, in_duel: bool = False) -> None:
        """Run the file. Raise PongError if that fails, or if it defines no `move` function.

        `in_duel` means that the match is part of a tournament, and has no window.
        """
        self.path = path  # as the user typed it, for messages
        self.in_duel = in_duel
        absolute_path = path.absolute()
        # In the program's environment, the current folder is the one that holds its file, and
        # `import` finds the modules in that folder.
        self.environment = ProgramEnvironment(str(absolute_path.parent))
        self.time_account = TimeAccount(PER_MOVE_IN_DUEL if in_duel else PER_MOVE_IN_WINDOW)
        self.move_count = 0
        self.move: Any = None
        self.move = getattr(self._load(absolute_path), "move", None)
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

    def _load(self, absolute_path: Path) -> ModuleType:
        """Run the program's file, and return the module that holds its functions and variables."""
        global running
        source = _read_source(self.path)
        module = ModuleType(MODULE_NAME)
        module.__file__ = str(absolute_path)
        self.environment.modules[MODULE_NAME] = module
        try:
            self.environment.enter()
            running = self
            exec(compile(source, absolute_path, "exec"), vars(module))
        except BaseException as error:  # this includes Ctrl-C and the program's own exit()
            raise self._explain(error) from None
        finally:
            running = None
            return_to_game()
        return module

    def _call_move(self, view: object) -> Any:
        """Call the program's `move` function, time it, and return its value."""
        global running
        self.move_count += 1
        try:
            self.environment.enter()
            running = self
            cpu_start = thread_time()
            clock_start = perf_counter()
            result = self.move(view)
            clock_seconds = perf_counter() - clock_start
            cpu_seconds = thread_time() - cpu_start
        except BaseException as error:
            raise self._explain(error) from None
        finally:
            running = None
            # In a duel the game opens no files, so it can save the time of changing back.
            if not self.in_duel:
                return_to_game()
        try:
            self.time_account.add_move(cpu_seconds, clock_seconds)
        except TimeoutError as timeout:
            explained = self.make_error(lines=[], reason=str(timeout))
            raise TooSlowError(str(explained), explained.location) from None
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


# The program whose code is running now, for the watchdog. It is not an attribute of the class,
# because every change to a class makes Python forget how to use that class quickly.
running: Program | None = None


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
