"""A computer player. It sends the same Command as a person, and has a person's failings."""

from collections import deque
from random import Random
from typing import NamedTuple

from pong.game.objects import HEIGHT, TICK, TICKS_PER_SECOND, Ball, Command, Paddle, clamp
from pong.game.state import MatchState

# Errors and aim are counted in reaches. One reach is the furthest that the ball's middle can be
# from the paddle's middle, and still be returned.
BOUNCE_PENALTY = 0.45  # each wall bounce on the way adds this share to its error
FATIGUE = 0.006  # more error for each return of the rally, so that every rally ends
GUESS_SPEED = 500  # errors are for a ball of this speed, and grow for a faster one
STROLL = 0.45  # of its top speed, when it returns to the middle


class Level(NamedTuple):
    delay: float  # seconds before it sees where the ball is going
    top_speed: float  # units a second
    error: float  # standard deviation of its guess, in reaches
    aim: float  # how far out on the paddle, in reaches, it takes the ball to wrong-foot the other


LEVELS = {
    "easy": Level(delay=0.36, top_speed=260, error=0.80, aim=0),
    "normal": Level(delay=0.26, top_speed=380, error=0.52, aim=0.15),
    "hard": Level(delay=0.18, top_speed=540, error=0.27, aim=0.4),
    "expert": Level(delay=0.11, top_speed=800, error=0.14, aim=0.5),
}


class Sighting(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float


def levels_above(level: str) -> list[str]:
    return list(LEVELS)[list(LEVELS).index(level) + 1 :]


class ComputerDriver:
    def __init__(self, side: int, level: Level, seed: int) -> None:
        self.side = side
        self.level = level
        self.random = Random(seed * 2 + side + 1)
        self.sightings: deque[Sighting | None] = deque()
        self.approach: tuple[float, float, float] | None = None
        self.guessed_from: Sighting | None = None
        self.target = 0.5

    def command(self, match: MatchState) -> Command:
        paddles = match.teams[self.side]
        seen = self._look(match)
        ahead = _facing(paddles, seen) if seen else []
        if seen and ahead:
            # One guess for each approach: guessing again in every tick is what makes a jitter.
            approach = (ahead[0].rail, seen.vx, abs(seen.vy))
            if approach != self.approach or self._is_surprised(match, seen):
                paddle = min(ahead, key=lambda paddle: _out_of_reach(paddle, seen, match.ball))
                self.approach, self.guessed_from = approach, seen
                self.target = self._guess(match, paddle, seen)
            speed = self.level.top_speed
        else:
            self.approach, self.target = None, 0.5
            speed = self.level.top_speed * STROLL
        position, stride = paddles[0].position, speed * TICK / paddles[0].travel
        return Command(position + clamp(self.target - position, -stride, stride))

    def _look(self, match: MatchState) -> Sighting | None:
        ball = match.ball
        self.sightings.append(Sighting(ball.x, ball.y, ball.vx, ball.vy) if match.in_play else None)
        seen = None
        while len(self.sightings) > self.level.delay * TICKS_PER_SECOND:
            seen = self.sightings.popleft()
        return seen

    def _is_surprised(self, match: MatchState, seen: Sighting) -> bool:
        """Its guess allowed for the top and the bottom of the court, but for nothing between."""
        if not (match.court.has_obstacles and self.guessed_from):
            return False
        expected, _ = landing(self.guessed_from, seen.x, match.ball.height)
        return abs(expected - seen.y) > 1

    def _guess(self, match: MatchState, paddle: Paddle, seen: Sighting) -> float:
        ball = match.ball
        y, bounces = landing(seen, paddle.rail + paddle.facing[0] * ball.width / 2, ball.height)
        reach = (paddle.length + ball.height) / 2
        difficulty = (1 + BOUNCE_PENALTY * bounces) * (0.5 + 0.5 * abs(seen.vx) / GUESS_SPEED)
        # The sum of three even draws is bell-shaped enough, and the same on every machine.
        bell = sum(2 * self.random.random() - 1 for _ in range(3))
        rival = match.teams[1 - self.side][0]
        away = -1 if rival.y > 0 or (rival.y == 0 and y > 0) else 1
        error = bell * (self.level.error + FATIGUE * match.returns) * difficulty
        return paddle.position_at(y + reach * (error - away * self.level.aim))


def landing(ball: Sighting, x: float, ball_height: float) -> tuple[float, int]:
    """The y at which the ball will reach `x`, and how many wall bounces it makes on the way."""
    room = HEIGHT - ball_height
    straight = ball.y + ball.vy * (x - ball.x) / ball.vx
    bounces, rest = divmod(straight + room / 2, room)
    return (room / 2 - rest if bounces % 2 else rest - room / 2), abs(int(bounces))


def _out_of_reach(paddle: Paddle, seen: Sighting, ball: Ball) -> float:
    """How far beyond the ends of this paddle's rail the ball will pass."""
    y, _ = landing(seen, paddle.rail + paddle.facing[0] * ball.width / 2, ball.height)
    return abs(y - clamp(y, *paddle.ends))


def _facing(paddles: list[Paddle], ball: Sighting) -> list[Paddle]:
    """Those whose face the ball is flying toward, the nearest first."""
    ahead = [
        paddle
        for paddle in paddles
        if ball.vx * paddle.facing[0] < 0 < (ball.x - paddle.rail) * paddle.facing[0]
    ]
    return sorted(ahead, key=lambda paddle: abs(ball.x - paddle.rail))
