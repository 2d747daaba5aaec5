"""Plays a *duel*, which is a match between two bots with no window."""

from collections.abc import Sequence
from typing import NamedTuple

from pong.bots.bot import Bot, close_programs, send_views
from pong.bots.programs import ProgramError, TooSlowError
from pong.game.driver import Driver
from pong.game.match import Match
from pong.game.objects import TICKS_PER_SECOND, Command, opposite_side
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.support.files import PongError

# Two good bots may never miss, so a match that goes on too long is a draw: nobody wins.
DRAW_AFTER_RETURNS = 200  # in one rally
# Two hours of play. If the options demand a lead of two points to win, two bots that take turns
# to score would never finish.
DRAW_AFTER_TICKS = 2 * 3600 * TICKS_PER_SECOND


class Duel(NamedTuple):
    """Everything that is needed to play one match."""

    bots: tuple[Bot, Bot]  # left, right
    seed: int  # for the match's random numbers
    rules: Rules
    setup: Setup
    paddle_speed: float  # court units per second


class Fault(NamedTuple):
    """An error or a hang in a user's program, which makes it forfeit (lose) the match."""

    message: str
    location: str  # the file and the line, as far as they are known
    disqualifies: bool  # it hung, was too slow or could not be loaded: it forfeits every match


class Result(NamedTuple):
    """How a duel ended."""

    winner: int | None = None  # a side, or None for a draw
    scores: tuple[int, ...] = (0, 0)  # left, right
    fault: Fault | None = None  # the loser's, if it forfeited

    @property
    def disqualifies(self) -> bool:
        """Whether the loser is out of the tournament."""
        return self.fault is not None and self.fault.disqualifies


def play_duel(duel: Duel) -> Result:
    """Load both bots, play their match at full speed, and end their processes."""
    drivers: list[Driver] = []
    try:
        for side, bot in enumerate(duel.bots):
            try:
                drivers.append(bot.make_driver(side, duel.seed, duel.paddle_speed, in_duel=True))
            except PongError as error:
                return _forfeit(side, error, disqualifies=True)
        return _play_to_end(Match(duel.rules, duel.setup, duel.seed), drivers)
    finally:
        close_programs(drivers)


def _play_to_end(match: Match, drivers: Sequence[Driver]) -> Result:
    """Play until one side wins or forfeits, or until the match is so long that it is a draw."""
    for _ in range(DRAW_AFTER_TICKS):
        send_views(drivers, match)
        commands: list[Command] = []
        for side, driver in enumerate(drivers):
            try:
                commands.append(driver.command(match))
            except ProgramError as error:
                return _forfeit(side, error, disqualifies=isinstance(error, TooSlowError))
        events = match.step(commands)
        # Each return and each point is an event, so a tick without events cannot end the match.
        if events and (match.is_over or match.return_count >= DRAW_AFTER_RETURNS):
            break
    return Result(match.scoreboard.winner, tuple(match.scoreboard.scores))


def _forfeit(side: int, error: PongError, *, disqualifies: bool) -> Result:
    location = error.location if isinstance(error, ProgramError) else ""
    return Result(winner=opposite_side(side), fault=Fault(str(error), location, disqualifies))
