"""A trail, sparks and a shake. They have their own random numbers, so they change no match."""

from collections import deque
from random import Random

from pong.game.collision import Rect
from pong.game.objects import TICK, TICKS_PER_SECOND, Ball, Event, EventKind
from pong.view.canvas import Canvas
from pong.view.particles import Particles, faded
from pong.view.theme import Theme

SHAKE_LIFE = 0.18  # seconds


class Effects:
    def __init__(self) -> None:
        self.random = Random(0)
        self.trail: deque[tuple[float, float]] = deque()
        self.sparks = Particles()
        self.shaking = 0.0
        self.shake = (0.0, 0.0)

    def tick(self, theme: Theme, ball: Ball, *, flying: bool, events: list[Event]) -> None:
        for event in events:
            if event.kind in (EventKind.PADDLE, EventKind.BRICK, EventKind.POINT) and theme.sparks:
                self.sparks.sparks(event.x, event.y, theme.sparks)
            if event.kind is EventKind.POINT and theme.shake:
                self.shaking = SHAKE_LIFE
            if event.kind is EventKind.SERVE:
                self.trail.clear()

        if flying and theme.trail:
            self.trail.append((ball.x, ball.y))
            while len(self.trail) > theme.trail * TICKS_PER_SECOND:
                self.trail.popleft()
        elif self.trail:
            self.trail.clear()

        self.sparks.tick()
        if self.shaking:
            self.shaking = max(0, self.shaking - TICK)
            reach = theme.shake * self.shaking / SHAKE_LIFE
            self.shake = (self.random.uniform(-reach, reach), self.random.uniform(-reach, reach))

    def draw(self, canvas: Canvas, ball: Ball) -> None:
        theme = canvas.theme
        radius = ball.width / 2 if theme.round else 0
        # The newest point is ahead of the ball, which is drawn between two ticks.
        for n, (x, y) in enumerate(list(self.trail)[:-1] if theme.trail else ()):
            alpha = faded(110, (n + 1) / len(self.trail))
            canvas.draw_moving_rect(
                Rect(x, y, ball.width, ball.height), theme.ball, 0, radius, alpha
            )
        if theme.sparks:
            self.sparks.draw(canvas)
