"""The F3 overlay: frame rate, frame time, and the age of the last knob reading."""

import time

from pong.game.collision import Rect
from pong.view.canvas import Canvas

REFRESH = 0.5  # seconds; figures that change in every frame cannot be read


class TimingsOverlay:
    def __init__(self, now: float) -> None:
        self.since = now
        self.work: list[float] = []
        self.words = "Measuring..."

    def note(self, now: float, began: float, heard_at: float | None) -> None:
        """After a frame that began at `began` on the real clock."""
        if now == self.since:  # the frame in which the key was pressed
            return
        self.work.append(time.perf_counter() - began)
        if now - self.since < REFRESH:
            return
        age = f"{(now - heard_at + self.work[-1]) * 1000:.1f} ms old" if heard_at else "none"
        self.words = (
            f"{len(self.work) / (now - self.since):.0f} fps  ·  frame"
            f" {sum(self.work) / len(self.work) * 1000:.1f} ms, worst {max(self.work) * 1000:.1f}"
            f"  ·  knob reading {age}"
        )
        self.since, self.work = now, []

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(Rect(0, -288, 500, 24), canvas.theme.panel)
        canvas.text(self.words, 0, -288, 14, width=490)
