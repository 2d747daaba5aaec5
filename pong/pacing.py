"""Turning the wall clock into ticks and frames."""

import time
from math import inf

from pong.game.objects import TICK

# In seconds:
LONGEST_FRAME = 0.1  # no frame moves the match on by more, so that nothing races to catch up
LONG_STALL = 0.3  # after one, the players get a countdown
SLOW_SPELL = 2  # long frames within this time of each other are a slow machine, and no stall

KNOB_POLL_HZ = 180  # at a knob that holds a paddle
MAX_SPENT = 0.5  # of the time, on drawing


class Ticker:
    """The match always runs at 120 ticks a second, however many frames are drawn."""

    def __init__(self) -> None:
        self.owed = 0.0  # seconds that have passed, and that no tick has covered yet
        self.since_long_frame = inf
        self.stalled = False  # whether the latest frame came after a long stall

    def ticks_in(self, elapsed: float) -> int:
        """A lone long frame is dropped whole. A run of them is played in slow motion."""
        self.since_long_frame += elapsed
        self.stalled = False
        if elapsed > LONGEST_FRAME:
            alone, self.since_long_frame = self.since_long_frame > SLOW_SPELL, 0
            if alone:
                self.stalled = elapsed > LONG_STALL
                return 0
        self.owed += min(elapsed, LONGEST_FRAME)
        ticks = int(self.owed / TICK + 1e-6)
        self.owed -= ticks * TICK
        return ticks

    @property
    def alpha(self) -> float:
        """How far we are into the next tick, 0 to 1."""
        return max(0, self.owed / TICK)


class Pacer:
    """pygame's Clock rounds to whole milliseconds, which turns 144 frames a second into 165."""

    def __init__(self) -> None:
        self.due = time.perf_counter()

    def wait(self, frames_a_second: float, share: float = 1) -> float:
        """Sleep until this share of a frame after the last time, and return the time then."""
        self.due += share / frames_a_second
        now = time.perf_counter()
        if now < self.due:
            time.sleep(self.due - now)
            now = time.perf_counter()
        if now - self.due > 0.5 / frames_a_second:
            self.due = now  # too late to make up for
        return self.due  # not `now`: the sleep's small errors would show as judder


def polls_per_frame(frames_a_second: float, drawing_takes: float) -> int:
    """How often to look at a knob in each frame. Most of a knob's delay is the wait for that.

    Some video drivers show a whole picture, or wait for the display, however little has changed.
    Then there is time for fewer.
    """
    wanted = round(KNOB_POLL_HZ / frames_a_second)
    return max(1, min(wanted, int(MAX_SPENT / frames_a_second / max(drawing_takes, 1e-6))))
