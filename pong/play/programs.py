"""A computer player that a user has written: a file with one function, `move(view)`.

A file is run only when it is named on the command line. Whatever goes wrong in it is told in terms
of that file, with no traceback through the game.
"""

import linecache
import sys
import traceback
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable
from math import inf
from numbers import Real
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NamedTuple, TypeVar

from pong.game.computer import LEVELS
from pong.game.objects import TICK, Command, Paddle, clamp, toward
from pong.game.state import MatchState
from pong.support.files import PongError, cannot_use, read_file

MOST_KB = 256
FAR = 1e6  # units; a whole number can be too large to become a float

T = TypeVar("T")


class BallView(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float
    size: float


class PaddleView(NamedTuple):
    x: float  # of its face
    y: float
    length: float


class View(NamedTuple):
    """A copy, which always looks as if from the left."""

    ball: BallView
    paddle: PaddleView
    rival: PaddleView


class Program:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        try:
            source = read_file(path, MOST_KB)
            if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # as PowerShell's > writes it
                raise UnicodeError
        except FileNotFoundError:
            raise PongError(f"There is no file {path}.{_instead(path)}") from None
        except (OSError, UnicodeError) as error:
            raise cannot_use("player", path, error) from error
        module = sys.modules[f"player_{id(self)}"] = ModuleType(f"player_{id(self)}")
        module.__file__ = str(path)
        sys.path.append(str(path.absolute().parent))  # so that it can import the files beside it
        self._guarded(lambda: exec(compile(source, path, "exec"), vars(module)))
        self.move: Any = getattr(module, "move", None)
        if not callable(self.move):
            raise PongError(f"{path} has no function called move. Begin one with: def move(view):")

    def target(self, view: View) -> float:
        result = self._guarded(lambda: self.move(view))
        is_number = isinstance(result, Real) and not isinstance(result, bool)
        if is_number and abs(result) < inf:
            return float(clamp(result, -FAR, FAR))
        hint = " Does every way through it end in a return?" if result is None else ""
        reason = f"move returned {ascii(result)[:60]}, and not a number for the paddle's y.{hint}"
        raise PongError(self._at(self._line_of_return(view), reason))

    def _guarded(self, run: Callable[[], T]) -> T:
        try:
            return run()
        except BaseException as error:  # also Ctrl-C, and the program's own exit()
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
            reason = f"{type(error).__name__}: {error}".removesuffix(": ")
            if isinstance(error, KeyboardInterrupt):
                if not lines:
                    raise
                reason = "stopped here by Ctrl-C"
            elif isinstance(error, SyntaxError) and error.filename == str(self.path):
                lines, reason = [error.lineno], f"{type(error).__name__}: {error.msg}"
            raise PongError(self._at(lines[-1] if lines else self._first_line(), reason)) from None

    def _first_line(self) -> int | None:
        code = getattr(getattr(self, "move", None), "__code__", None)
        return code.co_firstlineno if code else None

    def _line_of_return(self, view: View) -> int | None:
        """Python does not keep that, so the move is made once more, and watched."""
        lines = [self._first_line()]

        def watch(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code.co_filename == str(self.path):
                lines.append(frame.f_lineno)

        sys.setprofile(watch)
        try:
            self._guarded(lambda: self.move(view))
        finally:
            sys.setprofile(None)
        return lines[-1]

    def _at(self, line: int | None, reason: str) -> str:
        if not line:
            return f"{self.path}: {reason}"
        text = linecache.getline(str(self.path), line).strip()
        return f"{self.path}, line {line}: {reason}\n    {text}"


class ProgramPlayer:
    """The driver for a program. Its paddle moves at the speed of the keys, so it cannot cheat."""

    def __init__(self, side: int, program: Program, speed: float) -> None:
        self.side, self.program, self.speed = side, program, speed

    def command(self, match: MatchState) -> Command:
        mine, theirs = (match.teams[side][0] for side in (self.side, 1 - self.side))
        ball, flip = match.ball, -toward(self.side)
        seen = BallView(flip * ball.x, ball.y, flip * ball.vx, ball.vy, ball.width)
        if not match.in_play:
            seen = BallView(0, 0, 0, 0, ball.width)
        view = View(seen, _seen(mine, flip), _seen(theirs, flip))
        wanted = mine.position_at(self.program.target(view))
        stride = self.speed * TICK / mine.travel
        return Command(mine.position + clamp(wanted - mine.position, -stride, stride))


def _seen(paddle: Paddle, flip: int) -> PaddleView:
    return PaddleView(flip * paddle.rail, paddle.y, paddle.length)


def _instead(path: Path) -> str:
    """What was probably meant by a file that is not there."""
    if str(path) in LEVELS:
        return f" To play that level: pong --mode computer --level {path}"
    for ending in (".py", ".txt"):  # Notepad adds .txt, and Windows hides it
        if Path(f"{path}{ending}").is_file():
            return f" There is {path}{ending}."
    return ""
