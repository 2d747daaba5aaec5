"""Draws the line that F3 shows: the frame rate, the time per frame, and a knob reading's age.

The age counts from when the game read it, so it leaves out the delay in the board and the cable.
"""

import time

from pong.game.collision import Rect
from pong.view.canvas import Canvas

REFRESH_SECONDS = 0.5  # figures that changed in every frame could not be read
PANEL = Rect(x=0, y=-288, width=500, height=24)  # at the top, in court units


class TimingsOverlay:
    """Measures the frames, and shows the figures on top of whatever screen is open."""

    def __init__(self, now: float) -> None:
        self.refreshed_at = now
        self.frame_durations: list[float] = []  # seconds of work in each frame since the refresh
        self.text = "Measuring..."

    def record_frame(self, now: float, work_began_at: float, last_reading_at: float | None) -> None:
        """Record the frame that has just ended, and refresh the text if it is time to.

        `work_began_at` is what `time.perf_counter` returned as the frame began. `now` and
        `last_reading_at`, the time of the latest knob reading, are seconds on the app's own clock,
        so they can be compared with each other but not with `work_began_at`.
        """
        if now == self.refreshed_at:  # the frame in which F3 was pressed
            return
        self.frame_durations.append(time.perf_counter() - work_began_at)
        if now - self.refreshed_at >= REFRESH_SECONDS:
            self.text = self._describe(now, last_reading_at)
            self.refreshed_at = now
            self.frame_durations = []

    def draw(self, canvas: Canvas) -> None:
        """Draw the latest figures."""
        canvas.draw_rect(PANEL, canvas.theme.panel)
        canvas.draw_text(self.text, PANEL.x, PANEL.y, size=14, width=PANEL.width - 10)

    def _describe(self, now: float, last_reading_at: float | None) -> str:
        durations = self.frame_durations
        fps = len(durations) / (now - self.refreshed_at)
        mean_ms = sum(durations) / len(durations) * 1000
        worst_ms = max(durations) * 1000
        reading_age = "none"
        if last_reading_at:
            # `now` is when the frame began, so add the time that it took to draw.
            age_when_shown = now - last_reading_at + durations[-1]
            reading_age = f"{age_when_shown * 1000:.1f} ms old"
        return (
            f"{fps:.0f} fps  ·  frame {mean_ms:.1f} ms, worst {worst_ms:.1f}"
            f"  ·  knob reading {reading_age}"
        )
