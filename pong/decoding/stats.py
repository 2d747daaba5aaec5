"""What a board's readings show over time: their pace, and whether there is a knob behind them."""

from collections.abc import Sequence
from math import exp, inf

from pong.decoding.plain_numbers import usual_scale
from pong.decoding.protocol import LINES_A_SECOND, Reading

LEAST_TURN = 0.05  # of the full scale
SLOW = 3  # readings a second
PAUSE, QUIET = 0.5, 1.5  # seconds
SHORTEST_HOLD, LUMPS_MATTER_FOR = 0.15, 10  # seconds


class ReadingStats:
    def __init__(self, now: float, last_look: float) -> None:
        """Readings have begun, at some time since the last look."""
        self.began_at, self.heard_at = now, last_look
        self.rate = 60.0  # readings a second
        self._readings = self._seconds = 0.0
        self.latest: Reading | None = None
        self.extremes: dict[int, tuple[int, int]] = {}  # by knob
        self.repeats = 0  # readings that were the same as the one before
        self.longest_pause = 0.0  # after which it went on

    def note(self, readings: Sequence[Reading], now: float) -> None:
        gap = max(now - self.heard_at, 1e-4)
        if gap > 5 / self.rate and self._seconds > PAUSE:
            self.longest_pause = max(self.longest_pause, gap)
        # A knob at rest says nothing about the pace.
        gap = min(gap, max(0.1, 3 * len(readings) / self.rate))
        kept = exp(-gap)  # an average over about the last second
        if (self.has_paused or not self.repeats) and len(readings) / gap > 4 * self.rate:
            kept = 0  # it sends on change, and its knob has begun to turn
        self._readings = self._readings * kept + len(readings)
        self._seconds = self._seconds * kept + gap
        self.rate, self.heard_at = self._readings / self._seconds, now
        before = readings[-2] if len(readings) > 1 else self.latest
        self.latest = readings[-1]
        if self.latest == before:
            self.repeats += 1
        for knob, value in enumerate(self.latest.knobs):
            if value is not None:
                low, high = self.extremes.get(knob, (value, value))
                self.extremes[knob] = (min(low, value), max(high, value))

    def scale(self, knob: int, usual: int) -> int:
        """Its format's, or a wider one if it has gone beyond that."""
        _, high = self.extremes.get(knob, (0, 0))
        return usual if high <= usual else usual_scale(high)

    def has_turned(self, scales: Sequence[int]) -> bool:
        """A thermometer prints numbers too, but they stay put."""
        turns = (
            (high - low) / self.scale(n, scales[n]) for n, (low, high) in self.extremes.items()
        )
        return any(turn > LEAST_TURN for turn in turns)

    def sends_on_change(self, now: float) -> bool:
        return self.longest_pause > QUIET or (now - self.heard_at > QUIET and not self.repeats)

    @property
    def has_paused(self) -> bool:
        return self.longest_pause > PAUSE

    @property
    def is_slow(self) -> bool:
        """Only a sketch that sends all the time repeats itself."""
        return self.rate < SLOW and self.repeats > 1


class BurstDetector:
    """Some drivers hold bytes back until a buffer is full. Then a gap is no sign of a fault."""

    def __init__(self) -> None:
        self.heard_at = self.lump_at = -inf
        self.gap = 0.0  # before the latest lump
        self.count = 0  # of lumps that came close together

    def note(self, readings: int, now: float, last_look: float) -> None:
        gap, self.heard_at = now - self.heard_at, now
        piled_up = readings > 10 + 1.5 * LINES_A_SECOND * (now - last_look)
        if piled_up and gap > SHORTEST_HOLD:
            self.count = self.count + 1 if self.are_recent(now) else 1
            self.lump_at, self.gap = now, min(gap, QUIET)

    def are_recent(self, now: float) -> bool:
        return now - self.lump_at < LUMPS_MATTER_FOR
