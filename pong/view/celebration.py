"""The ball in pieces when a point falls, and confetti for a win. Plain squares suit every theme."""

from dataclasses import dataclass
from math import atan2, cos, sin
from random import Random

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, TICK, WIDTH
from pong.view.canvas import Canvas

SHARDS, CONFETTI = 30, 70
DRAG = 0.975  # of its speed, what a piece keeps from tick to tick


@dataclass
class Piece:
    x: float
    y: float
    vx: float
    vy: float
    size: float
    life: float  # seconds; in its last half second it shrinks away
    gravity: float = 0  # only confetti falls


class Celebration:
    def __init__(self) -> None:
        self.random = Random(0)
        self.pieces: list[Piece] = []

    def clear(self) -> None:
        self.pieces = []

    def shatter(self, x: float, y: float) -> None:
        """In a fan, back toward the middle of the court."""
        between = self.random.uniform
        for _ in range(SHARDS):
            way, speed = atan2(-y, -x) + between(-1.2, 1.2), between(150, 950)
            vx, vy = speed * cos(way), speed * sin(way)
            self.pieces.append(Piece(x, y, vx, vy, between(5, 13), between(0.5, 0.95)))

    def confetti(self) -> None:
        """Fired from both lower corners."""
        between = self.random.uniform
        for side in (-1, 1) * (CONFETTI // 2):
            x, vx, vy = side * WIDTH / 2, -side * between(60, 1100), -between(900, 2100)
            self.pieces.append(Piece(x, HEIGHT / 2, vx, vy, between(6, 12), between(2.5, 4.5), 380))

    def tick(self) -> None:
        for piece in self.pieces:
            piece.vx, piece.vy = piece.vx * DRAG, piece.vy * DRAG + piece.gravity * TICK
            piece.x += piece.vx * TICK
            piece.y += piece.vy * TICK
            piece.life -= TICK
        self.pieces = [piece for piece in self.pieces if piece.life > 0]

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        for piece in self.pieces:
            size = piece.size * min(1, 2 * piece.life)
            if piece.gravity:
                tumbling = max(0.25, abs(sin(piece.life * piece.size)))
                colour = theme.bricks[int(piece.size * 100) % len(theme.bricks)]
                canvas.mover(Rect(piece.x, piece.y, size, size * tumbling), colour)
            else:
                canvas.mover(Rect(piece.x, piece.y, size, size), theme.ball)
