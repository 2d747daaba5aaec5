"""Plays one side for the computer. It sends the same commands as a person does.

It could easily be perfect, so it is given a person's weaknesses. In each tick:

1. It looks at the ball that will reach it first, but sees where that was a moment ago.
2. If the ball is coming, it predicts where the ball will arrive, and adds a random error.
3. It moves its paddle toward that place, at a limited speed.

Lengths are in court units. Errors and aim are measured in *reaches*. One reach is the furthest that
the ball's centre can be from the paddle's centre and still be hit, so an error of more than 1 is a
miss.

A side can have several paddles that move together, such as the goalkeeper and the forward in
Soccer. A rail may cover only part of the court's height.
"""

from collections import deque
from random import Random
from typing import NamedTuple

from pong.game.objects import (
    HEIGHT,
    MIDDLE_POSITION,
    TICK_SECONDS,
    TICKS_PER_SECOND,
    Ball,
    Command,
    Paddle,
    clamp,
    opposite_side,
)
from pong.game.state import MatchState

ERROR_PER_BOUNCE = 0.45  # each wall bounce on the ball's way makes the error 45% larger
ERROR_PER_RETURN = 0.006  # reaches added for each paddle hit since the serve, so it misses at last
REFERENCE_BALL_SPEED = 500  # units per second; errors are larger above this, and smaller below
IDLE_SPEED_FRACTION = 0.45  # of its top speed, when it moves back to the middle
MAX_PATH_DEVIATION = 1  # units; a ball further than this from its expected path has hit something


class Level(NamedTuple):
    """A *level* says how well the computer plays."""

    delay: float  # its reaction time, in seconds
    max_speed: float  # of its paddle, in units per second
    error: float  # the standard deviation of its prediction, in reaches
    aim: float  # how far off centre it hits, in reaches, to send the ball away from its opponent


LEVELS = {
    "easy": Level(delay=0.36, max_speed=260, error=0.80, aim=0),
    "normal": Level(delay=0.26, max_speed=380, error=0.52, aim=0.15),
    "hard": Level(delay=0.18, max_speed=540, error=0.27, aim=0.4),
    "expert": Level(delay=0.11, max_speed=800, error=0.14, aim=0.5),
}


class BallSnapshot(NamedTuple):
    """The ball's position and velocity at one moment."""

    x: float
    y: float
    vx: float
    vy: float


def levels_above(level: str) -> list[str]:
    """Return the names of the levels that are harder than this one, easiest first."""
    names = list(LEVELS)
    return names[names.index(level) + 1 :]


class ComputerDriver:
    """The computer player for one side. Call `command` once per tick."""

    def __init__(self, side: int, level: Level, seed: int) -> None:
        self.side = side
        self.level = level
        self.random = Random(seed * 2 + side + 1)  # each side gets its own random numbers
        # What it has not seen yet, oldest first. None stands for a tick between rallies.
        self.delayed_snapshots: deque[BallSnapshot | None] = deque()
        # Identifies the ball's current flight toward a paddle. `_update_target` explains it.
        self.approach: tuple[float, float, float] | None = None
        self.predicted_from: BallSnapshot | None = None  # what the latest prediction was based on
        self.target = MIDDLE_POSITION  # the paddle position that it is moving to, from 0 to 1

    def command(self, match: MatchState) -> Command:
        """Return the computer's move for the next tick."""
        paddles = match.paddles_by_side[self.side]
        seen = self._observe_ball(match)
        paddles_ahead = _paddles_facing(paddles, seen) if seen else []
        if seen and paddles_ahead:
            self._update_target(match, paddles_ahead, seen)
            speed = self.level.max_speed
        else:
            self.approach = None
            self.target = MIDDLE_POSITION
            speed = self.level.max_speed * IDLE_SPEED_FRACTION

        paddle = paddles[0]  # all of its paddles have the same position
        max_move = speed * TICK_SECONDS / paddle.travel
        move = clamp(self.target - paddle.position, -max_move, max_move)
        return Command(paddle.position + move)

    def _observe_ball(self, match: MatchState) -> BallSnapshot | None:
        """Return the ball as it was one reaction time ago, or None if it was not in play."""
        ball = match.next_ball(self.side)
        snapshot = BallSnapshot(ball.x, ball.y, ball.vx, ball.vy) if match.in_play else None
        self.delayed_snapshots.append(snapshot)
        seen = None
        while len(self.delayed_snapshots) > self.level.delay * TICKS_PER_SECOND:
            seen = self.delayed_snapshots.popleft()
        return seen

    def _update_target(
        self, match: MatchState, paddles_ahead: list[Paddle], seen: BallSnapshot
    ) -> None:
        """Choose a target, but only once each time the ball approaches a paddle.

        A new random error in every tick would make the paddle shake.
        """
        # These three values stay the same while the ball flies toward one paddle, even if it
        # bounces off the top or bottom wall. If one of them changes, a new approach has begun.
        nearest_paddle = paddles_ahead[0]
        approach = (nearest_paddle.rail, seen.vx, abs(seen.vy))
        if approach == self.approach and not self._has_left_expected_path(match, seen):
            return
        # The ball may pass above or below a short rail, so choose a paddle that can reach it.
        paddle = min(paddles_ahead, key=lambda paddle: _miss_distance(paddle, seen, match.ball))
        self.approach = approach
        self.predicted_from = seen
        self.target = self._choose_target(match, paddle, seen)

    def _has_left_expected_path(self, match: MatchState, seen: BallSnapshot) -> bool:
        """Return whether something has turned the ball. Predictions allow only for the walls."""
        if not match.court.has_obstacles or self.predicted_from is None:
            return False
        expected_y, _ = predict_arrival(self.predicted_from, seen.x, match.ball.height)
        return abs(expected_y - seen.y) > MAX_PATH_DEVIATION

    def _choose_target(self, match: MatchState, paddle: Paddle, seen: BallSnapshot) -> float:
        """Return the position, from 0 to 1, at which it expects the paddle to meet the ball."""
        y, bounces = _predict_arrival_at(paddle, seen, match.ball)
        error = self._random_error(match, seen, bounces)
        # To send the ball down, the paddle's centre must be above the ball. So this is subtracted.
        aim = self._aim_direction(match, y) * self.level.aim
        # Its error must not grow with its paddle, or a longer paddle would be no help to it.
        reach = (paddle.usual_length + match.ball.height) / 2
        return paddle.position_at(y + reach * (error - aim))

    def _random_error(self, match: MatchState, seen: BallSnapshot, bounces: int) -> float:
        """Return how far it misjudges the ball this time, in reaches."""
        bounce_factor = 1 + ERROR_PER_BOUNCE * bounces
        # This is 0.5 for a very slow ball, 1 at the reference speed, and 1.5 at twice that speed.
        speed_factor = 0.5 + 0.5 * abs(seen.vx) / REFERENCE_BALL_SPEED
        difficulty = bounce_factor * speed_factor
        # The sum of three random numbers from -1 to 1 is close to a normal distribution. Unlike
        # `random.gauss`, it is exactly the same on every computer.
        noise = sum(2 * self.random.random() - 1 for _ in range(3))
        return noise * (self.level.error + ERROR_PER_RETURN * match.return_count) * difficulty

    def _aim_direction(self, match: MatchState, arrival_y: float) -> int:
        """Return -1 to send the ball up, or 1 to send it down: away from the opponent."""
        opponent_paddles = match.paddles_by_side[opposite_side(self.side)]
        opponent = opponent_paddles[0]  # in Soccer, this is the goalkeeper
        if opponent.y == 0:  # in the middle, so aim for the half that the ball is not in
            return -1 if arrival_y > 0 else 1
        return -1 if opponent.y > 0 else 1


def predict_arrival(ball: BallSnapshot, x: float, ball_height: float) -> tuple[float, int]:
    """Return the y at which the ball will reach `x`, and how often it bounces on the way.

    First follow the path as if there were no top or bottom wall. Then fold that line back into
    the court: each whole court height that it has crossed is one bounce.
    """
    free_height = HEIGHT - ball_height  # the range in which the ball's centre can move
    y_without_walls = ball.y + ball.vy * (x - ball.x) / ball.vx
    bounces, remainder = divmod(y_without_walls + free_height / 2, free_height)
    is_mirrored = bounces % 2 == 1  # a second bounce undoes the mirroring of the first
    y = free_height / 2 - remainder if is_mirrored else remainder - free_height / 2
    return y, abs(int(bounces))


def _predict_arrival_at(paddle: Paddle, seen: BallSnapshot, ball: Ball) -> tuple[float, int]:
    """Return the y at which the ball will reach the paddle's rail, and how often it bounces."""
    facing_x, _ = paddle.facing
    x_at_contact = paddle.rail + facing_x * ball.width / 2
    return predict_arrival(seen, x_at_contact, ball.height)


def _miss_distance(paddle: Paddle, seen: BallSnapshot, ball: Ball) -> float:
    """Return how far beyond the ends of the paddle's rail the ball will pass, or 0."""
    y, _ = _predict_arrival_at(paddle, seen, ball)
    top, bottom = paddle.rail_ends
    return abs(y - clamp(y, top, bottom))


def _paddles_facing(paddles: list[Paddle], ball: BallSnapshot) -> list[Paddle]:
    """Return the paddles whose front the ball is flying toward, the nearest first."""
    facing = []
    for paddle in paddles:
        facing_x, _ = paddle.facing
        ball_is_in_front = (ball.x - paddle.rail) * facing_x > 0
        ball_is_approaching = ball.vx * facing_x < 0
        if ball_is_in_front and ball_is_approaching:
            facing.append(paddle)
    return sorted(facing, key=lambda paddle: abs(ball.x - paddle.rail))
