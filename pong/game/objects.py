"""The things on the court, and the two messages: a Command goes into a match, Events come out."""

from collections import deque
from enum import Enum, auto
from math import sqrt
from typing import NamedTuple

from pong.game.collision import Rect

WIDTH, HEIGHT = 800, 600  # of the court, in units
TICKS_PER_SECOND = 120
TICK = 1 / TICKS_PER_SECOND
SPEED_OVER = 6  # ticks; a knob is read only once a frame, so one tick would say too little
LEFT, RIGHT = 0, 1  # the sides; the only player of a one-player game counts as LEFT
PARTNER = 2  # a player's seat is their side; their partner's, if they can have one, is this more
FACING_RIGHT, FACING_LEFT, FACING_UP = (1, 0), (-1, 0), (0, -1)  # as (x, y); y grows downward


def clamp(value: float, low: float, high: float) -> float:
    if value < low:
        return low
    return high if value > high else value


def direction_of(side: int) -> int:
    """The direction of a side along x."""
    return -1 if side == LEFT else 1


class Command(NamedTuple):
    """All that a player can say to a match in one tick, whatever they hold."""

    position: float = 0.5  # where the paddle should be, 0 to 1 along its travel
    button: bool = False
    serve_again: bool = False


class EventKind(Enum):
    """Of an event."""

    SERVE = auto()
    PADDLE = auto()
    WALL = auto()
    BRICK = auto()
    POINT = auto()  # or, with one player, a lost life
    END = auto()


class Event(NamedTuple):
    kind: EventKind
    x: float
    y: float
    worth: int = 0  # of a brick


class Ball(Rect):
    def __init__(self, width: float, height: float) -> None:
        super().__init__(0, 0, width, height)
        self.vx = self.vy = 0.0  # units a second
        self.visible = True

    @property
    def speed(self) -> float:
        return sqrt(self.vx * self.vx + self.vy * self.vy)

    def launch(self, direction: tuple[int, int], slope: float, speed: float) -> None:
        """Fly in `direction`, drifting `slope` units down (or right) for each unit forward."""
        forward = speed / sqrt(1 + slope * slope)
        if direction[0]:
            self.vx, self.vy = direction[0] * forward, slope * forward
        else:
            self.vx, self.vy = slope * forward, direction[1] * forward

    def rescale(self, old_speed: float, speed: float) -> None:
        """Keep the direction, but not what a blocker's shove added: that would grow each time."""
        self.vx *= speed / old_speed
        most = sqrt(max(0, speed * speed - self.vx * self.vx))
        self.vy = clamp(self.vy * speed / old_speed, -most, most)

    def slow_across_to(self, top_speed: float) -> None:
        """After a shove up or down. It keeps enough speed across the court to get somewhere."""
        most = max(top_speed / 2, sqrt(max(0, top_speed * top_speed - self.vy * self.vy)))
        self.vx = clamp(self.vx, -most, most)


class Paddle(Rect):
    """Slides along a rail. Its face stays on the rail, and its thickness lies behind."""

    def __init__(
        self,
        side: int,
        facing: tuple[int, int],
        rail: float,
        ends: tuple[float, float] = (-HEIGHT / 2, HEIGHT / 2),
        *,
        partner: bool = False,
    ) -> None:
        super().__init__(0, 0, 0, 0)
        self.side = side
        self.seat = side + PARTNER if partner else side  # of whoever moves it
        self.facing = facing
        self.is_vertical = facing[0] != 0
        self.rail = rail  # its x; or its y, for a paddle on the floor
        self.ends = ends  # of the rail
        self.length = 0.0
        self.position = 0.5

    @property
    def travel(self) -> float:
        return self.ends[1] - self.ends[0] - self.length

    def resize(self, length: float, thickness: float) -> None:
        self.length = length
        if self.is_vertical:
            self.width, self.height = thickness, length
            self.x = self.rail - self.facing[0] * thickness / 2
        else:
            self.width, self.height = length, thickness
            self.y = self.rail - self.facing[1] * thickness / 2
        self.move_to(self.position)

    def move_to(self, position: float) -> None:
        self.position = clamp(position, 0, 1)
        self.x, self.y = self.centre_at(self.position)

    def centre_at(self, position: float) -> tuple[float, float]:
        along = (self.ends[0] + self.ends[1]) / 2 + (position - 0.5) * self.travel
        return (self.x, along) if self.is_vertical else (along, self.y)

    def position_at(self, along: float) -> float:
        """The position that puts the paddle's middle at `along`, or as near as it can go."""
        return clamp(0.5 + (along - (self.ends[0] + self.ends[1]) / 2) / self.travel, 0, 1)


class Block(Rect):
    """Solid on every side: a wall, a moving blocker, a brick, or a goal inside the court."""

    def __init__(self, rect: Rect, worth: int = 0, goal_of: int | None = None) -> None:
        super().__init__(rect.x, rect.y, rect.width, rect.height)
        self.worth = worth  # points for breaking it; 0 if it does not break
        self.goal_of = goal_of  # the side that loses the rally when the ball touches it
        self.vy = 0.0  # units a second


class Player:
    """One seat, with the paddles that move together. In Pong there is one of each on a side."""

    def __init__(self, seat: int, paddles: list[Paddle]) -> None:
        self.seat = seat
        self.paddles = [paddle for paddle in paddles if paddle.seat == seat]
        self.positions = deque([0.5], maxlen=SPEED_OVER + 1)  # in the latest ticks

    @property
    def position(self) -> float:
        return self.positions[-1]

    def move_to(self, position: float) -> None:
        for paddle in self.paddles:
            paddle.move_to(position)
        self.positions.append(clamp(position, 0, 1))

    @property
    def speed(self) -> float:
        """In travels a second, toward the bottom or the right."""
        return (self.positions[-1] - self.positions[0]) / (SPEED_OVER * TICK)


class Goal(NamedTuple):
    """A line. Once the whole ball is behind it, the player who defends it has lost the rally."""

    side: int
    facing: tuple[int, int]
    line: float  # its x; or its y, for the floor
    touch_counts: bool = False  # whether reaching the line is enough

    def holds(self, ball: Ball) -> bool:
        across, down = self.facing
        behind = (self.line - ball.x) * across if across else (self.line - ball.y) * down
        half = (ball.width if across else ball.height) / 2
        return behind > (-half if self.touch_counts else half)


class Net(NamedTuple):
    x: float = 0
    width: float = 4
    dash: float = 16
    gap: float = 14
    top: float = 7 - HEIGHT / 2

    def dashes(self) -> list[Rect]:
        pitch = self.dash + self.gap
        return [
            Rect(self.x, self.top + n * pitch + self.dash / 2, self.width, self.dash)
            for n in range(round(HEIGHT / pitch))
        ]
