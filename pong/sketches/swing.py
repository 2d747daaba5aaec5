"""What one field did while the player turned a knob, and whether that was a knob's doing.

A knob swings to and fro a few times, smoothly, and then rests. A flag has too few values, a clock
never comes back, a counter comes back in one jump, and noise or hum never rests.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import gcd, inf

FEWEST_VALUES = 5
FEWEST_SWINGS = 2
MOST_SWINGS_A_SECOND = 6
# As shares of the field's range:
SWING = 0.4
JUMP = 0.25
RIPPLE = 0.04  # a wobble smaller than this is noise
MOST_UNREST = 0.12
# In seconds:
REST = 0.5
BRISK = 0.12  # between readings; with more, a hand can go there and back between two of them

Sample = tuple[float, float]  # the time, and the value


class Swing:
    def __init__(self, samples: Sequence[Sample], now: float) -> None:
        self.now = now
        self.times = [time for time, _ in samples]
        self.heard = [value for _, value in samples]
        self.values = self._without_spikes()
        self.low, self.high = min(self.values), max(self.values)
        self.range = self.high - self.low
        self.moves = [after - before for before, after in pairwise(self.values) if after != before]

    @cached_property
    def step(self) -> float:
        """What all its values differ by a multiple of: 0.01 for volts, perhaps."""
        return gcd(*(round((value - self.low) * 1e6) for value in set(self.values))) / 1e6 or 1

    @property
    def steps(self) -> float:
        return self.range / self.step

    @cached_property
    def noise(self) -> float:
        """How far it wobbles, either way."""
        turns = pairwise(self.moves)
        wobbles = sorted(min(abs(one), abs(other)) for one, other in turns if one * other < 0)
        wobbles = [wobble for wobble in wobbles if wobble < RIPPLE * self.range]
        return wobbles[len(wobbles) * 9 // 10] / 2 if len(wobbles) >= 10 else 0

    @property
    def quality(self) -> float:
        """Of a knob and a scaled copy or a floating neighbour, the knob has the most of this."""
        return self.range / max(self.step, self.noise / 2)

    @property
    def rests_at_high_end(self) -> bool:
        return self.values[-1] > (self.low + self.high) / 2

    @property
    def has_stopped(self) -> bool:
        return self._lately() < MOST_UNREST * self.range + self.step

    @property
    def merit(self) -> float:
        """Hum can swing as smoothly as a knob does, but it does not stop at an end when asked."""
        at_an_end = min(self.values[-1] - self.low, self.high - self.values[-1]) < JUMP * self.range
        return self.quality * (2 if self.has_stopped else 1) * (2 if at_an_end else 1)

    def is_a_knob(self) -> bool:
        tiny = self.range < 0.02 * max(abs(self.low), abs(self.high)) and self.steps < 20
        if len(set(self.values)) < FEWEST_VALUES or tiny:
            return False
        swings, seconds = self._swings(), self.now - self.times[0]
        spikes = len(self.heard) - len(self.values)
        together = pairwise(zip(self.times, self.heard, strict=True))
        leaps = sum(t == u and abs(a - b) > JUMP * self.range for (t, a), (u, b) in together)
        readings_a_swing = 3 if self.steps < 20 else 1.5  # so few values can fall so by chance
        return (
            FEWEST_SWINGS <= swings <= max(8, MOST_SWINGS_A_SECOND * seconds)
            and len(self.moves) >= readings_a_swing * swings
            and self.times[-1] - self.times[0] > REST
            and max(spikes, leaps) < 0.1 * len(self.heard)
            and self._unrest() < MOST_UNREST * self.range + self.step
        )

    def _without_spikes(self) -> list[float]:
        """A worn knob gives a wild reading now and then, which must not pass for its end."""
        heard, times = self.heard, self.times
        jump = JUMP * (max(heard) - min(heard))

        def is_spike(n: int) -> bool:
            out = min(abs(heard[n] - heard[n - 1]), abs(heard[n] - heard[n + 1]))
            brisk = times[n + 1] - times[n - 1] < 2 * BRISK
            return brisk and out > jump and abs(heard[n + 1] - heard[n - 1]) < out / 2

        return [v for n, v in enumerate(heard) if not (0 < n < len(heard) - 1 and is_spike(n))]

    def _swings(self) -> int:
        """How many times it has set off the other way."""
        count, way, low, high = 0, 0, self.values[0], self.values[0]
        for value in self.values:
            low, high = min(low, value), max(high, value)
            if way <= 0 and value - low > SWING * self.range:
                count, way, low, high = count + 1, 1, value, value
            elif way >= 0 and high - value > SWING * self.range:
                count, way, low, high = count + 1, -1, value, value
        return count

    def _lately(self) -> float:
        samples = zip(self.times, self.heard, strict=True)
        recent = [value for time, value in samples if time > self.now - REST] or [0]
        return max(recent) - min(recent)

    def _unrest(self) -> float:
        """How much it moves when it is at its calmest: now, or from one reading to the next."""
        each_frame = list(dict(zip(self.times, self.heard, strict=True)).values())
        bend = min(_usual_bend(self.values), _usual_bend(each_frame))
        slow = len(self.times) * BRISK < self.times[-1] - self.times[0]
        return 0 if slow else min(self._lately(), 2 * bend)


def _usual_bend(values: Sequence[float]) -> float:
    """How much one move differs from the next."""
    moves = (after - before for before, after in pairwise(values) if after != before)
    bends = sorted(abs(one - other) for one, other in pairwise(moves))
    return bends[len(bends) // 2] if bends else inf
