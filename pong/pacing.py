"""Turns the time on the clock into ticks and frames.

A *frame* is one picture on the screen, and how many there are depends on the display. But a tick
always lasts 8.33 ms. This is called a *fixed timestep*. It makes the ball take exactly the same
path on every computer, and in every replay.

A frame is seldom a whole number of ticks long. So `Ticker` adds each frame's time to an
*accumulator*, takes out as many whole ticks as fit, and keeps the rest for the next frame.
At 50 frames per second, each frame adds 20 ms:

    Frame   Accumulator   Ticks   Left over   Tick fraction
    1       20.00 ms      2       3.33 ms     0.4
    2       23.33 ms      2       6.67 ms     0.8
    3       26.67 ms      3       1.67 ms     0.2
    4       21.67 ms      2       5.00 ms     0.6
    5       25.00 ms      3       0.00 ms     0.0

That is 12 ticks in 100 ms, or 120 per second. But the ball would seem to shake if it moved by two
ticks in one frame and by three in the next. The *tick fraction* (often called alpha) prevents that.
It is the time left over, as a fraction of a tick, and the ball is drawn that far between its last
two positions. If the last tick moved it from x = 100 to x = 105, then with a tick fraction of 0.4
it is drawn at x = 102.

`Pacer` sleeps until each frame is due. The loop in app.py uses both classes like this:

    now = pacer.wait(fps)
    for _ in range(ticker.ticks_in(now - previous_time)):
        ...  # move the match on by one tick
    ...  # draw the match, using ticker.tick_fraction
    previous_time = now
"""

import time
from math import inf

from pong.game.objects import TICK_SECONDS

# In seconds:
MAX_FRAME_TIME = 0.1  # no frame moves the match on by more, so that the ball never races ahead
LONG_STALL = 0.3  # after the game has been frozen for longer than this, the players get a countdown
SLOW_COMPUTER_WINDOW = 2  # two long frames within this time mean a slow computer, not a stall

ROUNDING_TOLERANCE = 1e-6  # ticks; so that 1.9999999 ticks count as 2
MAX_LATENESS = 0.5  # frames; if the game is later than this, `Pacer` does not try to catch up

KNOB_POLL_HZ = 180  # how often to read a knob while it moves a paddle
MAX_DRAWING_FRACTION = 0.5  # with the extra reads, drawing may take this much of a frame's time
MIN_DRAW_TIME = 1e-6  # seconds; avoids a division by zero


class Ticker:
    """Counts the ticks that are due, so that the match runs at the same speed at any frame rate."""

    def __init__(self) -> None:
        self.accumulator = 0.0  # seconds that have passed, but that no tick has used up yet
        self.time_since_long_frame = inf  # seconds
        self.stalled = False  # whether the latest frame came after a long stall

    def ticks_in(self, elapsed: float) -> int:
        """Add a frame that took `elapsed` seconds, and return how many ticks to run for it.

        A single long frame is a *stall*: the game was frozen, perhaps while its window was being
        dragged. The players could not react, so it gets no ticks. Long frames that keep coming
        mean a slow computer. Each of those counts as `MAX_FRAME_TIME`, which gives slow motion.
        """
        self.time_since_long_frame += elapsed
        self.stalled = False
        if elapsed > MAX_FRAME_TIME:
            is_stall = self.time_since_long_frame > SLOW_COMPUTER_WINDOW
            self.time_since_long_frame = 0
            if is_stall:
                self.stalled = elapsed > LONG_STALL
                return 0
        self.accumulator += min(elapsed, MAX_FRAME_TIME)
        ticks = int(self.accumulator / TICK_SECONDS + ROUNDING_TOLERANCE)
        self.accumulator -= ticks * TICK_SECONDS
        return ticks

    @property
    def tick_fraction(self) -> float:
        """Return the time left over after the last tick, as a fraction of a tick from 0 to 1."""
        return max(0, self.accumulator / TICK_SECONDS)


class Pacer:
    """Sleeps between frames, to keep a steady frame rate.

    It replaces `pygame.time.Clock`, which rounds to whole milliseconds and so turns 144 frames
    per second into about 165.
    """

    def __init__(self) -> None:
        self.due_at = time.perf_counter()  # when the latest wait was meant to end

    def wait(self, fps: float, frames: float = 1) -> float:
        """Sleep until `frames / fps` seconds after the end of the previous wait.

        `frames` may be a fraction: 1/3 splits a frame into three waits.

        Return the time at which this wait was meant to end, in seconds. A sleep is never exact,
        and the ball would seem to shake if those small errors reached the match. If the game is
        more than half a frame late, return the real time, and count from there.
        """
        self.due_at += frames / fps
        now = time.perf_counter()
        if now < self.due_at:
            time.sleep(self.due_at - now)
            now = time.perf_counter()
        if now - self.due_at > MAX_LATENESS / fps:
            self.due_at = now
        return self.due_at


def polls_per_frame(fps: float, draw_time: float) -> int:
    """Return how many times to read the knobs in each frame. It is at least 1.

    Most of the delay between a knob and its paddle is the wait for the next read, so the game
    reads between frames too: 3 times per frame at 60 frames per second.

    Each read may need a new picture, which takes `draw_time` seconds. On some computers that is
    slow even if only a paddle has moved, because they copy the whole window or wait for the
    display. Then there is time for fewer reads: only 2 if a picture takes 4 ms.
    """
    wanted = round(KNOB_POLL_HZ / fps)
    affordable = int(MAX_DRAWING_FRACTION / fps / max(draw_time, MIN_DRAW_TIME))
    return max(1, min(wanted, affordable))
