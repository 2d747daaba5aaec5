"""Finds the bot that is named on the command line, and lets it move a paddle.

A *bot* is either a level of the built-in computer player, such as `hard`, or a *program*: a Python
file with a `move(view)` function. What a program sees and returns is in court units.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pong.game.computer import LEVELS, ComputerDriver
from pong.game.objects import TICK_SECONDS, Command, clamp, direction_of, opposite_side
from pong.game.state import MatchState
from pong.support.files import ASSETS, PongError
from pong.support.text import make_printable

if TYPE_CHECKING:
    from pong.bots.program_process import ProgramProcess

BUILT_IN_PROGRAMS = ("predictor", "aimer", "planner")  # weakest first
BUILT_IN_FOLDER = ASSETS / "players"
USUAL_FILE_NAME = "bot"  # the manual tells every student to write a bot.py


class Bot(NamedTuple):
    """A computer player that was named on the command line."""

    name: str  # as it was typed
    path: Path | None  # the program's file, or None for a level of the built-in player

    @property
    def is_built_in(self) -> bool:
        """Return whether this bot comes with the game, so that no user wrote it."""
        return self.path is None or self.path.parent == BUILT_IN_FOLDER

    def short_name(self, opponent: "Bot | None") -> str:
        """Return the name to show in a match against the bot `opponent`.

        For class/ann.py it is "ann". For class/ann/bot.py it is also "ann": the folder's name is
        used if the file is just called bot.py, or has the same name as the opponent's.
        """
        path = Path(self.name)
        is_same_as_opponent = opponent is not None and Path(opponent.name).stem == path.stem
        if path.stem == USUAL_FILE_NAME or is_same_as_opponent:
            return path.parent.name or path.stem
        return path.stem

    def make_driver(
        self, side: int, seed: int, paddle_speed: float, *, in_duel: bool = False
    ) -> "ComputerDriver | ProgramDriver":
        """Return a driver for one match. Raise PongError if a program cannot be loaded.

        A program gets a new process, which runs until `close_programs` is called.
        """
        if self.path is None:
            return ComputerDriver(side, LEVELS[self.name], seed)
        from pong.bots.program_process import ProgramProcess  # late, so the game starts sooner

        # Each side gets its own random numbers.
        program = ProgramProcess(self.path, 2 * seed + side, in_duel=in_duel)
        return ProgramDriver(side, program, paddle_speed)


def find_bot(name: str) -> Bot:
    """Return the bot for a level, a built-in program or a path. Raise PongError if none exists."""
    if name in LEVELS:
        return Bot(name, path=None)
    if name in BUILT_IN_PROGRAMS:
        # A student's own predictor.py is preferred to the built-in one.
        candidates = [Path(f"{name}.py"), BUILT_IN_FOLDER / f"{name}.py"]
    else:
        candidates = [Path(name)]
    for path in candidates:
        if path.exists():
            return Bot(name, path)
    message = f"There is no file {name}. {_suggest_other_names(name)}"
    raise PongError(make_printable(message, replacement="?"))


def _suggest_other_names(name: str) -> str:
    # The user may have left out ".py". Or Notepad may have saved bot.py as bot.py.txt, which
    # Windows still shows as bot.py.
    for suffix in (".py", ".txt"):
        if Path(name + suffix).is_file():
            return f"There is {name}{suffix}."
    return f"The built-in players are {', '.join([*LEVELS, *BUILT_IN_PROGRAMS])}."


class ProgramDriver:
    """Moves a paddle toward where a program wants it, no faster than a keyboard player could.

    A side may have several paddles, such as a goalkeeper and a forward, which move together. A
    program sees only the first.
    """

    def __init__(self, side: int, program: "ProgramProcess", paddle_speed: float) -> None:
        self.side = side
        self.program = program
        self.paddle_speed = paddle_speed  # court units per second
        self.has_sent_view = False  # for this tick

    def send_view(self, match: MatchState) -> None:
        """Let the program start thinking about this tick. `command` does so if nobody else has.

        The view is sent as plain tuples, which is faster. `View` in programs.py names their parts.
        """
        x_sign = -direction_of(self.side)  # 1 on the left; -1 on the right, to mirror the court
        ball = match.next_ball(self.side)
        if match.in_play:
            ball_view = (x_sign * ball.x, ball.y, x_sign * ball.vx, ball.vy, ball.width)
        else:
            ball_view = (0, 0, 0, 0, ball.width)  # waiting for a serve
        paddle = match.paddles_by_side[self.side][0]
        rival = match.paddles_by_side[opposite_side(self.side)][0]
        paddle_view = (x_sign * paddle.rail, paddle.y, paddle.length)
        rival_view = (x_sign * rival.rail, rival.y, rival.length)
        self.program.send((ball_view, paddle_view, rival_view))
        self.has_sent_view = True

    def command(self, match: MatchState) -> Command:
        """Wait for the program's move in this tick. Raise ProgramError if the program fails."""
        if not self.has_sent_view:
            self.send_view(match)
        self.has_sent_view = False
        paddle = match.paddles_by_side[self.side][0]
        distance = paddle.position_at(self.program.receive_target()) - paddle.position
        max_distance = self.paddle_speed * TICK_SECONDS / paddle.travel
        return Command(paddle.position + clamp(distance, -max_distance, max_distance))


def send_views(drivers: Iterable[object], match: MatchState) -> None:
    """Let every program among these drivers start thinking, so that they all do so at once."""
    for driver in drivers:
        if isinstance(driver, ProgramDriver):
            driver.send_view(match)


def close_programs(drivers: Iterable[object]) -> None:
    """End the process of each of these drivers that has one."""
    for driver in drivers:
        if isinstance(driver, ProgramDriver):
            driver.program.close()
