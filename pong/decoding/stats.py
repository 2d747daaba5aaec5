"""Measures how a board's readings arrive: how often, with what pauses, and whether in bursts.

A poll may give any number of readings. A *burst* is many readings that arrive together after a
delay. A sketch that *sends on change* prints only while a knob turns. All times are in seconds.
"""

from collections.abc import Sequence
from math import exp, inf

from pong.decoding.protocol import LINES_PER_SECOND, Reading

SLOW_RATE = 3  # readings per second; with fewer, the player is told that the sketch is slow
FIRST_RATE_GUESS = 60.0  # readings per second, until the rate has been measured

# In seconds:
SHORT_PAUSE = 0.5  # after a longer pause, the sketch is perhaps one that sends on change
LONG_PAUSE = 1.5  # after a longer pause, the game is sure of that
MIN_GAP = 0.0001  # between two polls, so that the rate is never a division by zero
MIN_BURST_GAP = 0.15  # of silence before a burst
BURST_MEMORY = 10  # bursts that are further apart than this are unrelated


class ReadingStats:
    """The rate of a board's readings since they began."""

    def __init__(self, now: float, last_poll: float) -> None:
        """Start counting. The first readings arrived between `last_poll` and `now`."""
        self.began_at = now
        self.last_received_at = last_poll
        self.rate = FIRST_RATE_GUESS  # readings per second, averaged over about the last second
        # `rate` is `_recent_readings` divided by `_recent_seconds`.
        self._recent_readings = 0.0
        self._recent_seconds = 0.0
        self.latest: Reading | None = None
        self.repeats = 0  # readings that were the same as the one before
        self.longest_pause = 0.0  # seconds; only a pause that has ended counts

    def add(self, readings: Sequence[Reading], now: float) -> None:
        """Count the readings of one poll. There must be at least one."""
        self._update_rate(len(readings), now)
        previous = readings[-2] if len(readings) > 1 else self.latest
        self.latest = readings[-1]
        if self.latest == previous:
            self.repeats += 1

    def _update_rate(self, count: int, now: float) -> None:
        """Add `count` new readings to the average, in which older ones count less and less."""
        gap = max(now - self.last_received_at, MIN_GAP)
        self.last_received_at = now
        is_pause = gap > 5 / self.rate  # five readings should have come in that time
        # Ignore pauses in the first half second of readings, while `rate` is still unreliable.
        if is_pause and self._recent_seconds > SHORT_PAUSE:
            self.longest_pause = max(self.longest_pause, gap)
        # A sketch that sends on change is silent while its knob rests, which is not slowness.
        # So a gap counts as at most three times what `count` readings usually take. That limit is
        # never less than 0.1 seconds.
        gap = min(gap, max(0.1, 3 * count / self.rate))
        weight_of_past = exp(-gap)  # after one second, the old totals count for only 37%
        may_send_on_change = self.has_paused or not self.repeats
        if may_send_on_change and count / gap > 4 * self.rate:
            weight_of_past = 0  # readings come four times as fast, so a knob has begun to turn
        self._recent_readings = self._recent_readings * weight_of_past + count
        self._recent_seconds = self._recent_seconds * weight_of_past + gap
        self.rate = self._recent_readings / self._recent_seconds

    def sends_on_change(self, now: float) -> bool:
        """Return whether the sketch seems to send only while a knob turns."""
        is_quiet_now = now - self.last_received_at > LONG_PAUSE and not self.repeats
        return self.longest_pause > LONG_PAUSE or is_quiet_now

    @property
    def has_paused(self) -> bool:
        """Return whether the readings have ever stopped for a while and then gone on."""
        return self.longest_pause > SHORT_PAUSE

    @property
    def is_slow(self) -> bool:
        """Return whether the sketch sends all the time, but too seldom to play well."""
        # A sketch that sends on change has a low rate too, but it never sends a value twice.
        return self.rate < SLOW_RATE and self.repeats > 1


class BurstDetector:
    """Notices when the computer's USB driver holds bytes back, and then delivers many at once."""

    def __init__(self) -> None:
        self.last_received_at = -inf
        self.burst_at = -inf
        self.gap = 0.0  # seconds before the latest burst
        self.count = 0  # of recent bursts

    def add(self, reading_count: int, now: float, last_poll: float) -> None:
        """Record how many readings one poll gave. `last_poll` is the time of the poll before."""
        gap = now - self.last_received_at
        self.last_received_at = now
        # The game's own sketch is very fast, at LINES_PER_SECOND. If this poll gave far more
        # readings than even that sketch could have sent since the last poll, they were held back.
        max_without_burst = 10 + 1.5 * LINES_PER_SECOND * (now - last_poll)
        if reading_count > max_without_burst and gap > MIN_BURST_GAP:
            self.count = self.count + 1 if self.is_recent(now) else 1
            self.burst_at = now
            self.gap = min(gap, LONG_PAUSE)

    def is_recent(self, now: float) -> bool:
        """Return whether there has been a burst lately."""
        return now - self.burst_at < BURST_MEMORY
