"""Defines the objects on the court, the commands that go into a match, and its events.

Lengths are in *court units*, which do not depend on the size of the window. The origin is the
centre of the court. x points right, and y points down, as it does on a screen. An object's x and y
are those of its centre.

    (-400, -300) +-------------------------+
                 |                         |
                 | |       (0, 0) -> x   | |
                 | |          |          | |
                 |            v y          |
                 +-------------------------+ (400, 300)
                  LEFT                RIGHT

Time passes in *ticks*, each of which lasts 1/120 of a second.

A *side* is LEFT or RIGHT, and has a score.
"""

from collections import deque
from enum import Enum, IntEnum, auto
from math import sqrt
from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.pick_up import PickUp

WIDTH = 800  # of the court, in court units
HEIGHT = 600

TICKS_PER_SECOND = 120
TICK_SECONDS = 1 / TICKS_PER_SECOND

# A player's speed is averaged over this many ticks. The match gets a knob's position only once per
# frame. A frame can last several ticks, so many ticks show no movement.
SPEED_WINDOW_TICKS = 6
MAX_TRAIL_TICKS = 60  # a ball remembers this many of its positions
MIN_LENGTH = 1  # units; the least that a paddle's length, or its travel, can be

LEFT = 0  # also the side of the player in a one-player game
RIGHT = 1

# Directions, as (x, y).
FACING_RIGHT = (1, 0)
FACING_LEFT = (-1, 0)
FACING_UP = (0, -1)

MIDDLE_POSITION = 0.5  # a paddle's *position* goes from 0 (top or left) to 1 (bottom or right)


def clamp(value: float, low: float, high: float) -> float:
    """Return the value, limited to the range from low to high, like Arduino's `constrain`."""
    if value < low:
        return low
    if value > high:
        return high
    return value


def direction_of(side: int) -> int:
    """Return the direction along x in which a side lies: -1 for LEFT, and 1 for RIGHT."""
    return -1 if side == LEFT else 1


def opposite_side(side: int) -> int:
    """Return RIGHT for LEFT, and LEFT for RIGHT."""
    return RIGHT if side == LEFT else LEFT


class Role(IntEnum):
    """A *role* is one of the four places in a match: each side's main player, and their partner.

    A *partner* is a side's second player, who plays only on a court with paddles for them.

    A role is also an index, into lists such as `match.players`. A side's main player has the same
    number as the side.
    """

    LEFT_PLAYER = 0
    RIGHT_PLAYER = 1
    LEFT_PARTNER = 2
    RIGHT_PARTNER = 3

    def __init__(self, number: int) -> None:
        self.side = number % 2
        self.is_partner = number >= 2

    @property
    def teammate(self) -> "Role":
        """Return the other role on the same side."""
        return Role(self - 2 if self.is_partner else self + 2)

    @property
    def opponent(self) -> "Role":
        """Return the same role on the other side."""
        return Role(self + 1 if self.side == LEFT else self - 1)


class Command(NamedTuple):
    """One player's input for one tick. It is the same for a knob, the keys or the computer."""

    position: float = MIDDLE_POSITION  # where the paddle should be, from 0 to 1
    button: bool = False  # serve now
    serve_again: bool = False  # the player was not ready, and asks for the serve to be repeated


class EventKind(Enum):
    """The things that can happen in a match."""

    SERVE = auto()
    PADDLE = auto()  # the ball hit a paddle
    WALL = auto()  # the ball hit a wall or a moving blocker
    BRICK = auto()  # the ball broke a brick
    PICK_UP = auto()  # a side won a pick-up
    POINT = auto()  # a point was scored or, in a one-player game, a life was lost
    END = auto()  # the match is over


class Event(NamedTuple):
    """Something that happened in a match, and where the ball was. Sounds and effects use it."""

    kind: EventKind
    x: float
    y: float
    points: int = 0  # points for the brick, in a BRICK event
    pick_up: PickUp | None = None  # the one that was won, in a PICK_UP event


class Ball(Rect):
    """A ball, which is a small rectangle with a velocity."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__(0, 0, width, height)
        self.vx = 0.0  # units per second; positive is to the right
        self.vy = 0.0  # units per second; positive is down
        self.visible = True
        self.last_hitter: int | None = None  # the side that returned it last, if any has
        self.speed_factor = 1.0  # at each return it gets this multiple of the usual speed
        self.trail = 0.0  # seconds of its path that are shown behind it in every theme, up to 0.5
        self.path: deque[tuple[float, float]] = deque(maxlen=MAX_TRAIL_TICKS)  # oldest first

    def _repr_values(self) -> dict[str, object]:
        return {**super()._repr_values(), "vx": self.vx, "vy": self.vy}

    @property
    def speed(self) -> float:
        """Return the speed along the ball's path, in units per second."""
        return sqrt(self.vx * self.vx + self.vy * self.vy)

    def launch(self, direction: tuple[int, int], slope: float, speed: float) -> None:
        """Send the ball in a direction such as FACING_RIGHT, at `speed` units per second.

        For each unit forward, it also moves `slope` units down (or right, if forward is up).
        So a slope of 0 is straight ahead, and a slope of 1 or -1 is 45 degrees.
        """
        direction_x, direction_y = direction
        forward_speed = speed / sqrt(1 + slope * slope)  # by Pythagoras' theorem
        if direction_x != 0:
            self.vx = direction_x * forward_speed
            self.vy = slope * forward_speed
        else:
            self.vx = slope * forward_speed
            self.vy = direction_y * forward_speed

    def scale_speed(self, old_speed: float, new_speed: float) -> None:
        """Change the ball's speed and keep its direction.

        A ball that a moving block has pushed up or down can be faster than `old_speed`. That extra
        vertical speed is dropped. Otherwise it would be multiplied at every change.
        """
        self.vx *= new_speed / old_speed
        max_vy = sqrt(max(0, new_speed * new_speed - self.vx * self.vx))
        self.vy = clamp(self.vy * new_speed / old_speed, -max_vy, max_vy)

    def limit_horizontal_speed(self, max_speed: float) -> None:
        """Reduce `vx` to bring the total speed down to `max_speed`, after a push up or down.

        It is never reduced below half of `max_speed`, so that the ball still crosses the court.
        """
        max_vx = sqrt(max(0, max_speed * max_speed - self.vy * self.vy))
        max_vx = max(max_speed / 2, max_vx)
        self.vx = clamp(self.vx, -max_vx, max_vx)


class Paddle(Rect):
    """A paddle, which slides along an invisible line called its *rail*.

    Its front face, which hits the ball, is on the rail. The rest of the paddle is behind that.
    Its *travel* is its path along the rail. It has no size until `resize` is called.
    """

    def __init__(
        self,
        side: int,
        facing: tuple[int, int],
        rail: float,
        rail_ends: tuple[float, float] = (-HEIGHT / 2, HEIGHT / 2),
        *,
        partner: bool = False,
    ) -> None:
        super().__init__(0, 0, 0, 0)
        self.side = side
        self.role = Role(side).teammate if partner else Role(side)  # the player who moves it
        self.facing = facing  # the direction in which it hits the ball, such as FACING_RIGHT
        facing_x, _ = facing
        self.is_vertical = facing_x != 0  # if not, it moves sideways along the court's bottom
        self.rail = rail  # the x of a vertical rail, or the y of a horizontal one
        self.rail_ends = rail_ends  # the rail's (top, bottom), or its (left, right)
        self.usual_length = 0.0  # what the settings give it; a rule may make `length` differ
        self.travel = 0.0  # how many units it moves between position 0 and position 1
        self.position = MIDDLE_POSITION  # from 0 at the rail's first end to 1 at the other

    def _repr_values(self) -> dict[str, object]:
        return {**super()._repr_values(), "side": self.side, "position": self.position}

    @property
    def length(self) -> float:
        """The paddle's size along its rail. It can be set, and stops at the rail's own length."""
        return self.height if self.is_vertical else self.width

    @length.setter
    def length(self, length: float) -> None:
        rail_length = self.rail_ends[1] - self.rail_ends[0]
        length = clamp(length, MIN_LENGTH, rail_length - MIN_LENGTH)
        self.travel = rail_length - length
        if self.is_vertical:
            self.height = length
        else:
            self.width = length
        self.move_to(self.position)

    def resize(self, length: float, thickness: float) -> None:
        """Set the paddle's usual size, and keep its front face on the rail.

        A paddle that a rule has made twice as long as usual stays twice as long.
        """
        stretch = self.length / self.usual_length if self.usual_length else 1
        facing_x, facing_y = self.facing
        if self.is_vertical:
            self.width = thickness
            self.x = self.rail - facing_x * thickness / 2
        else:
            self.height = thickness
            self.y = self.rail - facing_y * thickness / 2
        self.usual_length = length
        self.length = length * stretch

    def move_to(self, position: float) -> None:
        """Move straight to a position from 0 to 1. The paddle stops at the ends of its rail."""
        self.position = clamp(position, 0, 1)
        self.x, self.y = self.centre_at(self.position)

    def centre_at(self, position: float) -> tuple[float, float]:
        """Return the (x, y) that the paddle's centre would have at a position from 0 to 1."""
        rail_middle = (self.rail_ends[0] + self.rail_ends[1]) / 2
        coordinate = rail_middle + (position - MIDDLE_POSITION) * self.travel
        if self.is_vertical:
            return self.x, coordinate
        return coordinate, self.y

    def position_at(self, coordinate: float) -> float:
        """Return the position, from 0 to 1, that brings the centre nearest to a coordinate.

        The coordinate is a y for a vertical paddle, and an x for a horizontal one.
        """
        rail_middle = (self.rail_ends[0] + self.rail_ends[1]) / 2
        return clamp(MIDDLE_POSITION + (coordinate - rail_middle) / self.travel, 0, 1)


class Block(Rect):
    """A *block* is a rectangle that is solid on every side.

    It can be a wall, a brick, a goal inside the court, or a *blocker*, which moves up and down.
    """

    def __init__(self, rect: Rect, points: int = 0, defending_side: int | None = None) -> None:
        super().__init__(rect.x, rect.y, rect.width, rect.height)
        self.points = points  # points for breaking it; 0 for anything but a brick
        # For a goal, the side that loses the point if the ball touches it. Otherwise None.
        self.defending_side = defending_side
        self.vy = 0.0  # units per second; 0 for anything but a blocker

    def patrol(self, speed: float, centre_y: float, max_offset: float) -> None:
        """Keep moving up or down, and turn round before going `max_offset` from `centre_y`."""
        self.vy = -speed if self.vy < 0 else speed
        next_y = self.y + self.vy * TICK_SECONDS
        if abs(next_y - centre_y) > max_offset:
            self.vy = -self.vy


class Player:
    """The paddles that one role moves together, and their recent positions.

    In plain Pong, each side has one player with one paddle.
    """

    def __init__(self, role: Role, all_paddles: list[Paddle]) -> None:
        self.role = role
        self.paddles = [paddle for paddle in all_paddles if paddle.role == role]
        # One for each recent tick, oldest first. A full deque drops its oldest item.
        self.positions = deque([MIDDLE_POSITION], maxlen=SPEED_WINDOW_TICKS + 1)

    @property
    def position(self) -> float:
        return self.positions[-1]

    def move_to(self, position: float) -> None:
        """Move all of this player's paddles to a position from 0 to 1. Call it once per tick."""
        position = clamp(position, 0, 1)
        self.positions.append(position)
        for paddle in self.paddles:
            if paddle.position != position:  # this saves time, because paddles often rest
                paddle.move_to(position)

    @property
    def speed(self) -> float:
        """Return the recent change of position per second. Positive is down, or to the right."""
        return (self.positions[-1] - self.positions[0]) / (SPEED_WINDOW_TICKS * TICK_SECONDS)


class Goal(NamedTuple):
    """A goal line. The side that defends it loses the rally when the whole ball has crossed it."""

    side: int  # the side that defends it
    facing: tuple[int, int]  # the direction from the line into the court
    line: float  # the x of a vertical line, or the y of a horizontal one
    touch_counts: bool = False  # if true, the ball only has to reach the line

    def contains(self, ball: Ball) -> bool:
        """Return whether the ball is in this goal."""
        facing_x, facing_y = self.facing
        if facing_x != 0:
            distance_past_line = (self.line - ball.x) * facing_x
            half_ball = ball.width / 2
        else:
            distance_past_line = (self.line - ball.y) * facing_y
            half_ball = ball.height / 2
        if self.touch_counts:
            return distance_past_line > -half_ball
        return distance_past_line > half_ball


class Net(NamedTuple):
    """The dashed line down the middle of the court. It is only drawn; the ball ignores it."""

    x: float = 0
    width: float = 4
    dash_length: float = 16
    gap: float = 14  # between two dashes
    top: float = 7 - HEIGHT / 2  # of the first dash: half a gap below the top of the court

    def dashes(self) -> list[Rect]:
        """Return a rectangle for each dash, from the top down."""
        spacing = self.dash_length + self.gap
        dashes = []
        for index in range(round(HEIGHT / spacing)):
            y = self.top + index * spacing + self.dash_length / 2
            dashes.append(Rect(self.x, y, self.width, self.dash_length))
        return dashes
