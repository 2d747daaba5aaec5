"""Finds where a moving rectangle first touches another one. match.py does the bouncing.

Lengths are in court units.

It is not enough to move the ball and then test for an overlap, because a fast ball could jump
right over a thin paddle. So `sweep` tests the whole path. This is called "swept AABB collision",
where AABB means "axis-aligned bounding box": a rectangle that is not rotated.

For example, a 10 by 10 ball at (0, 0) moves by dx = 50, dy = 25. A block that is 10 wide and
20 high stands at (30, 20). The ball is clear of it at both the start and the end:

              0                   20        30                  50  -> x
         +---------+
     0   |  start  |
         +---------+         +---------+
    10                       | contact +---------+
                             +---------+         |
    20                                 |  block  |         +---------+
     |                                 |         |         |   end   |
     v y                               +---------+         +---------+

Take one axis at a time, and find the fractions of the move between which the two overlap on it:

    Axis   Centres are   They touch at        Overlap begins         Overlap ends
    x      30 apart      (10 + 10) / 2 = 10   (30 - 10) / 50 = 0.4   (30 + 10) / 50 = 0.8
    y      20 apart      (10 + 20) / 2 = 15   (20 - 15) / 25 = 0.2   (20 + 15) / 25 = 1.4

They collide only if they overlap on both axes at once. That begins at 0.4 of the move, with the
ball at (20, 10). The overlap on x began last, so the ball hit a side of the block, not its top:

    >>> sweep(Rect(0, 0, 10, 10), 50, 25, Rect(30, 20, 10, 20))
    Contact(fraction=0.4, normal_x=-1, normal_y=0)
"""

from math import inf
from typing import NamedTuple

# Rounding errors can leave the ball this far inside a surface that it has only just reached.
TOLERANCE = 1e-9
SEARCH_MARGIN = 1  # units added to a quick distance test, so that it never misses a contact


class Rect:
    """A rectangle located by its centre, unlike `pygame.Rect`, which is located by a corner.

    That keeps the game fair. The left and the right paddle then differ only in the sign of `x`, so
    rounding errors are the same for both players.
    """

    def __init__(self, x: float, y: float, width: float, height: float) -> None:
        self.x = x
        self.y = y
        self.width = width
        self.height = height

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self._repr_values().items())
        return f"{type(self).__name__}({values})"

    def _repr_values(self) -> dict[str, object]:
        """Return the values that `print` shows. A subclass adds its own."""
        return {"x": self.x, "y": self.y, "width": self.width, "height": self.height}

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    def contains_point(self, x: float, y: float) -> bool:
        """Return whether a point is inside this rectangle, or on its edge."""
        return abs(x - self.x) <= self.width / 2 and abs(y - self.y) <= self.height / 2

    @staticmethod
    def between(left: float, top: float, right: float, bottom: float) -> "Rect":
        """Return the rectangle that has these four edges."""
        return Rect((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)


class Contact(NamedTuple):
    """When a moving rectangle touches another one, and on which face (side) of it.

    The *normal* is the direction in which that face points: (-1, 0) for the left face, and
    (0, -1) for the top. At a corner, neither part is 0.
    """

    fraction: float  # how much of the move is made before they touch: 0 <= fraction < 1
    normal_x: int
    normal_y: int

    @property
    def is_corner(self) -> bool:
        return self.normal_x != 0 and self.normal_y != 0


def overlap(first: Rect, second: Rect) -> bool:
    """Return whether two rectangles overlap. Edges that only touch do not count."""
    return (
        abs(first.x - second.x) < (first.width + second.width) / 2 - TOLERANCE
        and abs(first.y - second.y) < (first.height + second.height) / 2 - TOLERANCE
    )


def sweep(ball: Rect, dx: float, dy: float, obstacle: Rect) -> Contact | None:
    """Return where the ball first touches the obstacle as it moves by (dx, dy), or None.

    The obstacle is solid on every side. A ball that starts inside it does not hit it, and one
    that reaches it at the very end of the move hits it at the start of the next move.
    """
    # Most obstacles are far away, and these two quick tests rule them out.
    distance_y = obstacle.y - ball.y
    touch_distance_y = (ball.height + obstacle.height) / 2
    if abs(distance_y) > touch_distance_y + abs(dy) + SEARCH_MARGIN:
        return None
    distance_x = obstacle.x - ball.x
    touch_distance_x = (ball.width + obstacle.width) / 2
    if abs(distance_x) > touch_distance_x + abs(dx) + SEARCH_MARGIN:
        return None

    start_x, end_x = _overlap_interval(distance_x, touch_distance_x, dx)
    start_y, end_y = _overlap_interval(distance_y, touch_distance_y, dy)
    start = max(start_x, start_y)  # the fraction of the move at which both overlaps have begun
    if not 0 <= start < min(1, end_x, end_y):
        return None

    # The axis whose overlap began last tells which face was hit. A tie is a corner.
    normal_x = _opposite_sign(dx) if start_x >= start - TOLERANCE else 0
    normal_y = _opposite_sign(dy) if start_y >= start - TOLERANCE else 0
    return Contact(start, normal_x, normal_y)


def sweep_face(
    ball: Rect, dx: float, dy: float, obstacle: Rect, facing: tuple[int, int]
) -> Contact | None:
    """Do the same as `sweep`, for an obstacle that is solid only on the face that points `facing`.

    Paddles are like that, so a ball that has passed a paddle cannot be hit by its end or back.
    """
    facing_x, facing_y = facing
    if dx * facing_x + dy * facing_y >= 0:  # the ball is not moving toward that face
        return None
    contact = sweep(ball, dx, dy, obstacle)
    if contact is None:
        return None
    # With `facing` (1, 0), the sum is just `normal_x`: 1 for a hit on the right face or one of its
    # corners, 0 for the top or the bottom, and -1 for the left. The other faces work the same way.
    hit_solid_face = contact.normal_x * facing_x + contact.normal_y * facing_y > 0
    if not hit_solid_face:
        return None
    return Contact(contact.fraction, facing_x, facing_y)  # its corners count as part of it


def _overlap_interval(distance: float, touch_distance: float, move: float) -> tuple[float, float]:
    """Return the fractions of the move at which the overlap on one axis begins and ends.

    The centres start `distance` apart, and the edges touch when they are `touch_distance` apart.
    """
    if move == 0:
        if abs(distance) < touch_distance - TOLERANCE:
            return -inf, inf  # always
        return inf, -inf  # never
    if move < 0:  # mirror it, so that only one direction needs handling
        distance = -distance
        move = -move
    gap = distance - touch_distance
    if -TOLERANCE < gap < 0:
        gap = 0
    return gap / move, (distance + touch_distance - TOLERANCE) / move


def _opposite_sign(move: float) -> int:
    return -1 if move > 0 else 1
