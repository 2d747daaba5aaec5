"""Whoever is named on the command line: a level of the computer, or a program, and what it sees."""

from pathlib import Path
from typing import NamedTuple

from pong.bots.programs import Program
from pong.game.computer import LEVELS, ComputerDriver
from pong.game.objects import TICK, Command, Paddle, clamp, direction_of
from pong.game.runner import Driver
from pong.game.state import MatchState
from pong.support.files import ASSETS, PongError
from pong.support.text import printable

LADDER = ("predictor", "aimer", "planner")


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


class Bot(NamedTuple):
    name: str  # as it was typed
    path: Path | None  # None for a level

    def short_name(self, beside: "Bot | None") -> str:
        """With its folder, if that is all that tells the two apart."""
        path = Path(self.name)
        alike = beside and Path(beside.name).stem == path.stem
        return f"{path.parent.name}/{path.stem}".lstrip("/") if alike else path.stem

    def driver(self, side: int, seed: int, speed: float) -> Driver:
        """A program is loaded afresh for each match."""
        if self.path:
            return ProgramDriver(side, Program(self.path), speed)
        return ComputerDriver(side, LEVELS[self.name], seed)


def find_bot(name: str) -> Bot:
    """A student's own predictor.py comes before the ladder's."""
    if name in LEVELS:
        return Bot(name, None)
    ladder = [Path(f"{name}.py"), ASSETS / f"players/{name}.py"] if name in LADDER else []
    for path in ladder or [Path(name)]:
        if path.exists():
            return Bot(name, path)
    # Notepad adds .txt, and Windows hides it.
    meant = next((name + end for end in (".py", ".txt") if Path(name + end).is_file()), None)
    advice = (
        f"There is {meant}."
        if meant
        else f"Besides files, there are {', '.join([*LEVELS, *LADDER])}."
    )
    raise PongError(printable(f"There is no file {name}. {advice}", "?"))


class ProgramDriver:
    """The driver for a program. Its paddle moves at the speed of the keys, so it cannot cheat."""

    def __init__(self, side: int, program: Program, speed: float) -> None:
        self.side, self.program, self.speed = side, program, speed

    def command(self, match: MatchState) -> Command:
        mine, theirs = match.teams[self.side][0], match.teams[1 - self.side][0]
        ball, flip = match.ball, -direction_of(self.side)
        seen = BallView(flip * ball.x, ball.y, flip * ball.vx, ball.vy, ball.width)
        if not match.in_play:
            seen = BallView(0, 0, 0, 0, ball.width)
        view = View(seen, _seen(mine, flip), _seen(theirs, flip))
        wanted = mine.position_at(self.program.target(view))
        stride = self.speed * TICK / mine.travel
        return Command(mine.position + clamp(wanted - mine.position, -stride, stride))


def _seen(paddle: Paddle, flip: int) -> PaddleView:
    return PaddleView(flip * paddle.rail, paddle.y, paddle.length)
