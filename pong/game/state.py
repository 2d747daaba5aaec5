"""Everything about a match at one moment. The rules look at this; Match moves it on."""

from enum import Enum, auto
from random import Random

from pong.game.court import Court
from pong.game.objects import LEFT, RIGHT, Ball, Player
from pong.game.scoreboard import Scoreboard
from pong.game.setup import Setup


class Phase(Enum):
    WAITING = auto()  # for a serve
    RALLY = auto()
    OVER = auto()


WAITING, RALLY, OVER = Phase.WAITING, Phase.RALLY, Phase.OVER


class MatchState:
    def __init__(
        self, court: Court, ball: Ball, scoreboard: Scoreboard, setup: Setup, seed: int
    ) -> None:
        self.court = court
        self.ball = ball
        self.scoreboard = scoreboard
        self.setup = setup
        self.take_seats()
        self.random = Random(seed)
        self.phase = WAITING
        self.receiver = LEFT if self.random.random() < 0.5 else RIGHT  # of the next serve
        self.wall_number = 0  # which wall of bricks this is
        self.serves = 0
        self.ticks = 0  # since the last serve, or since the wait for the next one began
        self.returns = 0  # in this rally
        self.last_hitter: int | None = None  # nobody, until the serve is returned
        self.returned_from: float | None = None  # that player's position at the time
        self.played_at = 0  # the tick of the last return, unless a parked paddle repeated it
        self.longest_rally = 0

    def take_seats(self) -> None:
        """A team is all of a side's paddles. It has the score, and its players move them."""
        paddles, sides = self.court.paddles, range(len(self.scoreboard.scores))
        self.teams = [[paddle for paddle in paddles if paddle.side == side] for side in sides]
        seats = range(max(paddle.seat for paddle in paddles) + 1)
        self.players = [Player(seat, paddles) for seat in seats]

    @property
    def in_play(self) -> bool:
        return self.phase is RALLY

    @property
    def over(self) -> bool:
        return self.phase is OVER

    @property
    def server(self) -> int:
        return 1 - self.receiver if len(self.teams) == 2 else LEFT

    def spread(self) -> float:
        """A random number from -1 to 1."""
        return 2 * self.random.random() - 1
