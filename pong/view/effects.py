"""A trail, sparks and a shake. They have their own random numbers, so they change no match."""

from collections import deque
from random import Random

from pong.game.collision import Rect
from pong.game.objects import TICK, TICKS_A_SECOND, Ball, Event, Kind
from pong.view.canvas import Canvas
from pong.view.theme import Theme

SPARK_LIFE, SHAKE_LIFE = 0.35, 0.18  # seconds
SPARK_SPEED = 170  # units a second
MOST_SPARKS = 90
SHADES = 8  # steps in which things fade, so that few pictures have to be made


class Spark:
    def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
        self.x, self.y, self.vx, self.vy = x, y, vx, vy
        self.life = SPARK_LIFE


class Effects:
    def __init__(self) -> None:
        self.random = Random(0)
        self.trail: deque[tuple[float, float]] = deque()
        self.sparks: deque[Spark] = deque(maxlen=MOST_SPARKS)
        self.shaking = 0.0
        self.shake = (0.0, 0.0)

    def tick(self, theme: Theme, ball: Ball, flying: bool, events: list[Event]) -> None:
        for event in events:
            if event.kind in (Kind.PADDLE, Kind.BRICK, Kind.POINT):
                self._burst(event, theme.sparks)
            if event.kind is Kind.POINT and theme.shake:
                self.shaking = SHAKE_LIFE
            if event.kind is Kind.SERVE:
                self.trail.clear()

        if flying and theme.trail:
            self.trail.append((ball.x, ball.y))
            while len(self.trail) > theme.trail * TICKS_A_SECOND:
                self.trail.popleft()
        elif self.trail:
            self.trail.clear()

        for spark in self.sparks:
            spark.x += spark.vx * TICK
            spark.y += spark.vy * TICK
            spark.life -= TICK
        while self.sparks and self.sparks[0].life <= 0:
            self.sparks.popleft()

        if self.shaking:
            self.shaking = max(0, self.shaking - TICK)
            reach = theme.shake * self.shaking / SHAKE_LIFE
            self.shake = (self.random.uniform(-reach, reach), self.random.uniform(-reach, reach))

    def draw(self, canvas: Canvas, ball: Ball) -> None:
        theme = canvas.theme
        radius = ball.width / 2 if theme.round else 0
        # The newest point is ahead of the ball, which is drawn between two ticks.
        for n, (x, y) in enumerate(list(self.trail)[:-1] if theme.trail else ()):
            alpha = _faded(110, (n + 1) / len(self.trail))
            canvas.mover(Rect(x, y, ball.width, ball.height), theme.ball, 0, radius, alpha)
        for spark in self.sparks if theme.sparks else ():
            alpha = _faded(240, spark.life / SPARK_LIFE)
            canvas.mover(Rect(spark.x, spark.y, 3, 3), theme.ball, alpha=alpha)

    def _burst(self, event: Event, count: int) -> None:
        for _ in range(count):
            vx, vy = (self.random.gauss(0, SPARK_SPEED) for _ in range(2))
            self.sparks.append(Spark(event.x, event.y, vx, vy))


def _faded(alpha: int, share: float) -> int:
    return round(alpha * (round(share * SHADES) / SHADES) ** 2)
