"""Where a moving rectangle first meets another. These only look; Match does the bouncing."""

from math import inf
from typing import NamedTuple

SLACK = 1e-9  # rounding can leave the ball this far past a face that it has only just reached


class Rect:
    def __init__(self, x: float, y: float, width: float, height: float) -> None:
        self.x = x
        self.y = y
        self.width = width
        self.height = height

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    @staticmethod
    def between(left: float, top: float, right: float, bottom: float) -> "Rect":
        return Rect((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)


class Contact(NamedTuple):
    fraction: float  # of the move that is made before they touch: 0 up to, but not including, 1
    normal_x: int  # the way that the touched face looks; a corner has both
    normal_y: int

    @property
    def is_corner(self) -> bool:
        return bool(self.normal_x and self.normal_y)


def overlap(one: Rect, other: Rect) -> bool:
    return (
        abs(one.x - other.x) < (one.width + other.width) / 2 - SLACK
        and abs(one.y - other.y) < (one.height + other.height) / 2 - SLACK
    )


def sweep(ball: Rect, dx: float, dy: float, rect: Rect) -> Contact | None:
    """The first contact as `ball` moves by (dx, dy) toward something solid on every side."""
    if (  # most things are nowhere near
        abs(rect.y - ball.y) > (ball.height + rect.height) / 2 + abs(dy) + 1
        or abs(rect.x - ball.x) > (ball.width + rect.width) / 2 + abs(dx) + 1
    ):
        return None
    enters_x, leaves_x = _span(rect.x - ball.x, (ball.width + rect.width) / 2, dx)
    if enters_x >= 1 or leaves_x <= 0:
        return None
    enters_y, leaves_y = _span(rect.y - ball.y, (ball.height + rect.height) / 2, dy)
    enters = max(enters_x, enters_y)
    if not 0 <= enters < min(1, leaves_x, leaves_y):
        return None
    return Contact(
        enters,
        _against(dx) if enters_x >= enters - SLACK else 0,
        _against(dy) if enters_y >= enters - SLACK else 0,
    )


def sweep_face(
    ball: Rect, dx: float, dy: float, rect: Rect, facing: tuple[int, int]
) -> Contact | None:
    """Like `sweep`, but only one face is solid, so a ball that has passed it stays passed."""
    contact = sweep(ball, dx, dy, rect)
    if contact and contact.normal_x * facing[0] + contact.normal_y * facing[1] > 0:
        return Contact(contact.fraction, *facing)
    return None


def _span(distance: float, reach: float, move: float) -> tuple[float, float]:
    """Along one axis, the fractions of the move at which the overlap begins and ends."""
    if move == 0:
        return (-inf, inf) if abs(distance) < reach - SLACK else (inf, -inf)
    if move < 0:
        distance, move = -distance, -move
    gap = distance - reach
    if -SLACK < gap < 0:
        gap = 0
    return gap / move, (distance + reach - SLACK) / move


def _against(move: float) -> int:
    return -1 if move > 0 else 1
