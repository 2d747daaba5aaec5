"""Holds everything about a match at one moment.

The rules and the computer player read this state. `Match`, in match.py, is a subclass that adds
the methods to advance it.

A *rally* is the play from a serve until a point is scored. A *return* is a hit with a paddle.
"""

from enum import Enum, auto
from math import inf
from random import Random

from pong.game.court import Court
from pong.game.objects import LEFT, RIGHT, Ball, Paddle, Player, Role, direction_of, opposite_side
from pong.game.scoreboard import Scoreboard
from pong.game.setup import Setup


class Phase(Enum):
    """The stages of a match. It goes back and forth between the first two until it is over."""

    WAITING = auto()  # for a serve
    RALLY = auto()
    OVER = auto()


# These are checked in every tick, and a global name is faster to look up than `Phase.RALLY`.
WAITING = Phase.WAITING
RALLY = Phase.RALLY
OVER = Phase.OVER


class MatchState:
    """The court, the balls, the score and the counters of one match."""

    paddles_by_side: list[list[Paddle]]  # all of each side's paddles: [left, right], or only [left]
    players: list[Player]  # left, right, and then their partners in doubles

    def __init__(
        self, court: Court, ball: Ball, scoreboard: Scoreboard, setup: Setup, seed: int
    ) -> None:
        self.court = court
        self.balls = [ball]  # a rule can add more during a rally
        # The first ball. While `Match` is moving another one, and calling the rules about it, this
        # is that one.
        self.ball = ball
        self.scoreboard = scoreboard
        self.setup = setup
        self.group_paddles()
        self.random = Random(seed)  # the same seed gives the same serves and bounces
        self.phase = WAITING
        self.receiver = LEFT if self.random.random() < 0.5 else RIGHT  # the next serve goes there
        self.wall_index = 0  # Breakout's current wall of bricks, counting from 0
        self.serve_count = 0  # in the whole match
        self.ticks = 0  # since the last serve, or since the wait for the next one began
        self.return_count = 0  # in this rally
        self.longest_rally = 0  # in returns

        # The latest return in this rally:
        self.last_return_position: float | None = None  # where its paddle was, from 0 to 1
        # The value of `ticks` at that return. If a side hits the ball again without moving its
        # paddle, this is not updated. So when the ball is trapped between a paddle and a wall,
        # the rules can see that nobody has really played it for a long time.
        self.last_played_tick = 0

    def group_paddles(self) -> None:
        """Fill in `paddles_by_side` and `players` from the court's paddles."""
        paddles = self.court.paddles
        self.paddles_by_side = []
        for side in range(len(self.scoreboard.scores)):  # a one-player game has only one score
            self.paddles_by_side.append([paddle for paddle in paddles if paddle.side == side])
        last_role = max(paddle.role for paddle in paddles)
        self.players = [Player(role, paddles) for role in Role if role <= last_role]

    @property
    def in_play(self) -> bool:
        """Return whether a rally is in progress."""
        return self.phase is RALLY

    @property
    def is_over(self) -> bool:
        return self.phase is OVER

    @property
    def server(self) -> int:
        """Return the side that serves: the receiver's opponent, or LEFT in a one-player game."""
        return opposite_side(self.receiver) if len(self.paddles_by_side) == 2 else LEFT

    @property
    def last_hitter(self) -> int | None:
        """Return the side that returned `ball` last, or None if neither has since the serve."""
        return self.ball.last_hitter

    def next_ball(self, side: int) -> Ball:
        """Return the ball that will reach this side's paddle first."""
        if len(self.balls) == 1:
            return self.ball
        paddle_distance = abs(self.paddles_by_side[side][0].rail)  # from the net

        def seconds_to_arrive(ball: Ball) -> float:
            x = ball.x * direction_of(side)  # these two are positive toward the paddle
            vx = ball.vx * direction_of(side)
            if vx < 0:  # it has to reach the other paddle, and then cross the whole court
                return (x + 3 * paddle_distance) / -vx
            return (paddle_distance - x) / vx if vx else inf

        return min(self.balls, key=seconds_to_arrive)

    def random_signed(self) -> float:
        """Return a random number from -1 to 1."""
        return 2 * self.random.random() - 1
