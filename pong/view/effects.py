"""Animates the effects that a theme can turn on: the ball's trail, sparks and screen shake.

The theme gives the length of the trail in seconds, the number of sparks for each hit, and the size
of the shake in court units. A value of 0 turns that effect off.

A rule can also give a ball a trail, which tells the players something. That one is always drawn.

The effects are updated once per tick. They have their own random number generators. Taking numbers
from the match's generator would change the next serve.
"""

from random import Random

from pong.game.collision import Rect
from pong.game.objects import TICK_SECONDS, TICKS_PER_SECOND, Ball, Event, EventKind
from pong.view.canvas import Canvas
from pong.view.particles import Particles, faded_opacity
from pong.view.theme import Theme

SHAKE_DURATION = 0.18  # seconds
TRAIL_OPACITY = 110  # out of 255, at the end nearest to the ball
RULE_TRAIL_WIDTH = 0.7  # of the ball's size, at the end nearest to the ball
SPARK_EVENTS = (EventKind.PADDLE, EventKind.BRICK, EventKind.PICK_UP, EventKind.POINT)


class Effects:
    """The sparks and the shake of one match."""

    def __init__(self) -> None:
        self.random = Random(0)
        self.sparks = Particles()
        self.shake_time_left = 0.0  # seconds
        self.shake_offset = (0.0, 0.0)  # how far to move the court, in court units

    def tick(self, theme: Theme, events: list[Event]) -> None:
        """Start the effects for this tick's events, and move every effect on by one tick."""
        for event in events:
            if event.kind in SPARK_EVENTS and theme.sparks:
                self.sparks.add_sparks(event.x, event.y, count=theme.sparks)
            if event.kind is EventKind.POINT and theme.shake:
                self.shake_time_left = SHAKE_DURATION

        self.sparks.tick()

        if self.shake_time_left:
            self.shake_time_left = max(0, self.shake_time_left - TICK_SECONDS)
            limit = theme.shake * self.shake_time_left / SHAKE_DURATION
            dx = self.random.uniform(-limit, limit)
            dy = self.random.uniform(-limit, limit)
            self.shake_offset = (dx, dy)

    def draw(self, canvas: Canvas) -> None:
        """Draw the sparks. For the shake, the caller shifts the whole canvas."""
        if canvas.theme.sparks:
            self.sparks.draw(canvas)


def draw_trail(canvas: Canvas, ball: Ball) -> None:
    """Draw the trail that a rule has given to this ball, which tapers, or else the theme's."""
    theme = canvas.theme
    tick_count = int((ball.trail or theme.trail) * TICKS_PER_SECOND)
    if tick_count < 2:
        return
    trail = list(ball.path)[-tick_count:]
    radius = ball.width / 2 if theme.round else 0
    # For smooth movement, court_view.py draws the ball somewhere between its last two positions.
    # The newest position is therefore in front of the ball, so leave it out.
    for number, (x, y) in enumerate(trail[:-1], start=1):
        closeness = number / len(trail)
        if ball.trail:
            size = RULE_TRAIL_WIDTH * ball.height * closeness
            canvas.draw_fixed_size_rect(Rect(x, y, size, size), theme.accent)
        else:
            opacity = faded_opacity(TRAIL_OPACITY, closeness)
            rect = Rect(x, y, ball.width, ball.height)
            canvas.draw_fixed_size_rect(rect, theme.ball, radius=radius, opacity=opacity)
