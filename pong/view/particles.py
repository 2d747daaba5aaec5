"""Sparks at a hit, the ball in pieces at a point, and confetti. Plain squares suit every theme."""

from collections import deque
from collections.abc import Callable
from math import atan2, cos, sin
from random import Random
from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, TICK, WIDTH
from pong.view.canvas import Canvas

SHARDS, CONFETTI = 30, 70
SPARK_LIFE, SPARK_SPEED = 0.35, 170  # seconds; units a second
DRAG = 0.975  # of its speed, what a piece keeps from tick to tick
MAX_BURSTS = 6
SHADES = 8  # steps in which things fade, so that few pictures have to be made


class Piece(NamedTuple):
    """As it sets out."""

    x: float
    y: float
    vx: float
    vy: float
    size: float
    life: float  # seconds


Moment = tuple[float, float, float, float]  # a piece's x, y and size, and the seconds it has left
Look = Callable[[Canvas, list[Moment]], None]


class Burst:
    """Pieces that set out together slow down and fall together, so one tick serves them all."""

    def __init__(self, pieces: list[Piece], look: Look, drag: float, gravity: float = 0) -> None:
        self.pieces, self.look, self.drag, self.gravity = pieces, look, drag, gravity
        self.age, self.life = 0.0, max(piece.life for piece in pieces)
        self.speed, self.flown = 1.0, 0.0  # as multiples of each piece's first speed
        self.falling = self.fallen = 0.0  # units a second; units

    def tick(self) -> None:
        self.age += TICK
        self.speed *= self.drag
        self.flown += self.speed * TICK
        self.falling = self.falling * self.drag + self.gravity * TICK
        self.fallen += self.falling * TICK

    def draw(self, canvas: Canvas) -> None:
        age, flown, fallen = self.age, self.flown, self.fallen
        pieces = [
            (x + vx * flown, y + vy * flown + fallen, size, life - age)
            for x, y, vx, vy, size, life in self.pieces
            if life > age
        ]
        self.look(canvas, pieces)


class Particles:
    def __init__(self) -> None:
        self.random = Random(0)
        self.bursts: deque[Burst] = deque(maxlen=MAX_BURSTS)

    def clear(self) -> None:
        self.bursts.clear()

    def sparks(self, x: float, y: float, count: int) -> None:
        def speed() -> float:
            return self.random.gauss(0, SPARK_SPEED)

        pieces = [Piece(x, y, speed(), speed(), 3, SPARK_LIFE) for _ in range(count)]
        self.bursts.append(Burst(pieces, _sparks, drag=1))

    def shatter(self, x: float, y: float) -> None:
        """In a fan, back toward the middle of the court."""
        between, pieces = self.random.uniform, []
        for _ in range(SHARDS):
            way, speed = atan2(-y, -x) + between(-1.2, 1.2), between(150, 950)
            vx, vy = speed * cos(way), speed * sin(way)
            pieces.append(Piece(x, y, vx, vy, between(5, 13), between(0.5, 0.95)))
        self.bursts.append(Burst(pieces, _shards, DRAG))

    def confetti(self) -> None:
        """Fired from both lower corners."""
        between, pieces = self.random.uniform, []
        for side in (-1, 1) * (CONFETTI // 2):
            x, vx, vy = side * WIDTH / 2, -side * between(60, 1100), -between(900, 2100)
            pieces.append(Piece(x, HEIGHT / 2, vx, vy, between(6, 12), between(2.5, 4.5)))
        self.bursts.append(Burst(pieces, _confetti, DRAG, gravity=380))

    def tick(self) -> None:
        for burst in self.bursts:
            burst.tick()
        while self.bursts and self.bursts[0].age >= self.bursts[0].life:
            self.bursts.popleft()

    def draw(self, canvas: Canvas) -> None:
        for burst in self.bursts:
            burst.draw(canvas)


def faded(alpha: int, share: float) -> int:
    return round(alpha * (round(share * SHADES) / SHADES) ** 2)


def _sparks(canvas: Canvas, pieces: list[Moment]) -> None:
    for x, y, size, left in pieces:
        canvas.draw_moving_rect(
            Rect(x, y, size, size), canvas.theme.ball, alpha=faded(240, left / SPARK_LIFE)
        )


def _shards(canvas: Canvas, pieces: list[Moment]) -> None:
    """In its last half second, each shrinks away."""
    squares = [(x, y, size if left > 0.5 else 2 * left * size) for x, y, size, left in pieces]
    canvas.squares(squares, canvas.theme.ball)


def _confetti(canvas: Canvas, pieces: list[Moment]) -> None:
    colours = canvas.theme.bricks
    for x, y, size, left in pieces:
        width, tumbling = size * min(1, 2 * left), max(0.25, abs(sin(left * size)))
        canvas.draw_moving_rect(
            Rect(x, y, width, width * tumbling), colours[int(size * 100) % len(colours)]
        )
