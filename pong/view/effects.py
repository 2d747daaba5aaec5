"""Animates the effects that a theme can turn on: the ball's trail, sparks and screen shake.

The theme gives the length of the trail in seconds, the number of sparks for each hit, and the size
of the shake in court units. A value of 0 turns that effect off.

The effects are updated once per tick. They have their own random number generators. Taking numbers
from the match's generator would change the next serve.
"""

from collections import deque
from random import Random

from pong.game.collision import Rect
from pong.game.objects import TICK_SECONDS, TICKS_PER_SECOND, Ball, Event, EventKind
from pong.view.canvas import Canvas
from pong.view.particles import Particles, faded_opacity
from pong.view.theme import Theme

SHAKE_DURATION = 0.18  # seconds
TRAIL_OPACITY = 110  # out of 255, at the end nearest to the ball
# Sparks fly when the ball hits a paddle, when it breaks a brick, and when a point is scored.
SPARK_EVENTS = (EventKind.PADDLE, EventKind.BRICK, EventKind.POINT)


class Effects:
    """The trail, the sparks and the shake of one match."""

    def __init__(self) -> None:
        self.random = Random(0)
        self.trail: deque[tuple[float, float]] = deque()  # the ball's positions, oldest first
        self.sparks = Particles()
        self.shake_time_left = 0.0  # seconds
        self.shake_offset = (0.0, 0.0)  # how far to move the court, in court units

    def tick(self, theme: Theme, ball: Ball, *, in_play: bool, events: list[Event]) -> None:
        """Start the effects for this tick's events, and move every effect on by one tick.

        `in_play` is true during a rally, and false while the ball waits to be served.
        """
        for event in events:
            if event.kind in SPARK_EVENTS and theme.sparks:
                self.sparks.add_sparks(event.x, event.y, count=theme.sparks)
            if event.kind is EventKind.POINT and theme.shake:
                self.shake_time_left = SHAKE_DURATION
            if event.kind is EventKind.SERVE:
                self.trail.clear()

        if in_play and theme.trail:
            self.trail.append((ball.x, ball.y))
            while len(self.trail) > theme.trail * TICKS_PER_SECOND:  # theme.trail is in seconds
                self.trail.popleft()
        elif self.trail:
            self.trail.clear()

        self.sparks.tick()

        if self.shake_time_left:
            self.shake_time_left = max(0, self.shake_time_left - TICK_SECONDS)
            limit = theme.shake * self.shake_time_left / SHAKE_DURATION
            dx = self.random.uniform(-limit, limit)
            dy = self.random.uniform(-limit, limit)
            self.shake_offset = (dx, dy)

    def draw(self, canvas: Canvas, ball: Ball) -> None:
        """Draw the trail and the sparks. For the shake, the caller shifts the whole canvas."""
        theme = canvas.theme
        if theme.trail:
            radius = ball.width / 2 if theme.round else 0
            # For smooth movement, court_view.py draws the ball somewhere between its last two
            # positions. The newest position is therefore in front of the ball, so leave it out.
            behind_ball = list(self.trail)[:-1]
            for number, (x, y) in enumerate(behind_ball, start=1):
                opacity = faded_opacity(TRAIL_OPACITY, number / len(self.trail))
                rect = Rect(x, y, ball.width, ball.height)
                canvas.draw_fixed_size_rect(rect, theme.ball, radius=radius, opacity=opacity)
        if theme.sparks:
            self.sparks.draw(canvas)
