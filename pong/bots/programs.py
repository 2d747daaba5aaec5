"""A computer player that a user has written: a file with one function, `move(view)`.

A file is run only when it is named on the command line. Whatever goes wrong in it is told in terms
of that file, with no traceback through the game. This is no sandbox.
"""

import linecache
import os
import sys
import traceback
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable
from io import StringIO
from math import inf
from numbers import Real
from pathlib import Path
from threading import Thread, main_thread
from time import sleep
from types import FrameType, ModuleType
from typing import Any, ClassVar, TypeVar

from pong.game.objects import TICK, clamp
from pong.support.files import PongError, file_error, read_file
from pong.support.text import printable

MAX_KB = 256
FAR = 1e6  # units; a whole number can be too large to become a float
MAX_BEHIND, TO_LOAD = 3, 7  # seconds by which a program may fall behind its pace; more at first
LOOK_EVERY = 0.1

T = TypeVar("T")


class Program:
    running: ClassVar["Program | None"] = None  # for the watchdog
    seconds_per_move: ClassVar[float] = TICK  # seconds for each move

    def __init__(self, path: Path) -> None:
        self.path, self.file = path, path.absolute()
        self.folder = str(self.file.parent)
        # For its imports. It comes after Python's own, so that it can hide none of those.
        self.folders = [*sys.path[:-1], self.folder, sys.path[-1]]
        self.helpers: dict[str, ModuleType] = {}  # that it has imported from beside it
        self.behind = float(-TO_LOAD)
        try:
            source = read_file(path, MAX_KB)
            if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # as PowerShell's > writes it
                raise UnicodeError
        except (OSError, UnicodeError) as error:
            raise file_error("player", path, error) from error
        module = self.helpers["__player__"] = ModuleType("__player__")
        module.__file__ = str(self.file)
        self._run(lambda: exec(compile(source, self.file, "exec"), vars(module)))
        self.move: Any = getattr(module, "move", None)
        if not callable(self.move):
            raise self.error([], "it has no function called move. Begin one with: def move(view):")

    def target(self, view: object) -> float:
        self.behind = max(0, self.behind - self.seconds_per_move)
        result = self._run(lambda: self.move(view))
        is_number = isinstance(result, Real) and not isinstance(result, bool)
        if is_number and abs(result) < inf:
            return float(clamp(result, -FAR, FAR))
        hint = " Does every way through it end in a return?" if result is None else ""
        reason = f"move returned {ascii(result)[:60]}, and not a number for the paddle's y.{hint}"
        raise self.error(self._returns(view), reason)

    def _run(self, work: Callable[[], T]) -> T:
        """In its own folder and with its own helpers, since another's may have the same names."""
        home, keyboard, modules, folders = os.getcwd(), sys.stdin, len(sys.modules), sys.path
        os.chdir(self.folder)
        sys.path = self.folders
        sys.modules.update(self.helpers)
        sys.stdin, Program.running = StringIO(), self  # so input() fails, and does not wait
        try:
            return work()
        except BaseException as error:  # also Ctrl-C, and the program's own exit()
            places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno))
            words = error.msg if isinstance(error, SyntaxError) else error
            raise self.error(
                places, f"{type(error).__name__}: {words}".removesuffix(": ")
            ) from None
        finally:
            sys.stdin, Program.running = keyboard, None
            if len(sys.modules) != modules + len(self.helpers):
                new = list(sys.modules.items())[modules:]
                self.helpers.update(each for each in new if self._is_beside(*each))
            for name in self.helpers:
                sys.modules.pop(name, None)
            sys.path, self.folders = folders, sys.path
            os.chdir(home)

    def _is_beside(self, name: str, module: ModuleType) -> bool:
        where = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), "")
        return str(where).startswith(os.path.join(self.folder, name.partition(".")[0]))

    def _returns(self, view: object) -> list[tuple[str, int]]:
        """Python does not keep the line of a return, so the move is made once more, and watched."""
        places = []

        def watch(frame: FrameType, event: str, _: object) -> None:
            if event == "return":
                places.append((frame.f_code.co_filename, frame.f_lineno))

        sys.setprofile(watch)
        try:
            self._run(lambda: self.move(view))
        finally:
            sys.setprofile(None)
        return places

    def error(self, places: list[tuple[Any, Any]], reason: str) -> PongError:
        """At the last of these files and lines that is its own, or else at its `move`."""
        if code := getattr(getattr(self, "move", None), "__code__", None):
            places = [(code.co_filename, code.co_firstlineno), *places]
        for file, line in reversed(places):
            if line and os.path.dirname(file or "") == self.folder:
                where = f"{self.path.with_name(Path(file).name)}, line {line}: {reason[:300]}"
                text = linecache.getline(file, line).strip()[:200]
                return PongError(f"{printable(where, '?')}\n    {printable(text, '?')}")
        return PongError(printable(f"{self.path}: {reason[:300]}", "?"))


def watch_programs(
    on_hang: Callable[[str], object], on_look: Callable[[], object] = lambda: None
) -> None:
    """From now on. Nothing can stop a thread that hangs, so after `on_hang` the process ends."""

    def watch() -> None:
        while True:
            sleep(LOOK_EVERY)
            on_look()
            if program := Program.running:
                program.behind += LOOK_EVERY
                if program.behind > MAX_BEHIND:
                    stack = traceback.extract_stack(sys._current_frames()[main_thread().ident or 0])
                    places = [(frame.filename, frame.lineno) for frame in stack]
                    on_hang(str(program.error(places, "it hangs here, or is far too slow")))
                    os._exit(1)

    Thread(target=watch, name="watchdog", daemon=True).start()
