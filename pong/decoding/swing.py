"""What one field did while a player turned a knob, and whether that was a knob's doing.

400  700  1023  600  0  550  1023  480  0  0     a knob: to and fro, in small steps
0  0  1  1  1  0  0  1  1  0                     a flag: too few values
250  253  0  3  6 ... 252  255  2  5             a counter: it comes back only by leaping
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import gcd

from pong.decoding.proof import Legs

FEWEST_VALUES, FEWEST_STEPS = 5, 6
FEWEST_LEGS, MOST_LEGS_A_SECOND = 2, 6
MOST_LEAPS = 2
# As shares of the field's range:
LEG, SPIKE = 0.4, 0.25
LEAP, SLOW_LEAP = 0.5, 0.85  # between brisk readings, and between others
RIPPLE = 0.04  # a wobble smaller than this is noise
MOST_UNREST = 0.12
# In seconds:
REST = 0.5
BRISK = 0.12  # between readings; with more, a hand can go there and back between two of them

Sample = tuple[float, float]  # the time, and the value


class Swing:
    def __init__(self, samples: Sequence[Sample], now: float) -> None:
        self.now, self.heard = now, samples
        self.samples = _without_spikes(samples)
        self.values = [value for _, value in self.samples]
        self.low, self.high = min(self.values), max(self.values)
        self.range = self.high - self.low
        self.moves = [after - before for before, after in pairwise(self.values) if after != before]

    def legs(self, least: float) -> int:
        legs = Legs()
        for value in self.values:
            legs.see(value, least)
        return legs.count

    @property
    def keeps_leaping(self) -> bool:
        leaps = sum(
            abs(after - before) > (LEAP if ended - began < BRISK else SLOW_LEAP) * self.range
            for (began, before), (ended, after) in pairwise(self.samples)
        )
        spiky = len(self.samples) < 0.9 * len(self.heard)
        return spiky or leaps > MOST_LEAPS or 3 * leaps >= self.legs(LEG * self.range) > 0

    @property
    def has_many_values(self) -> bool:
        """And not merely by noise in its last digit."""
        tiny = self.range < 0.02 * max(abs(self.low), abs(self.high)) and self.steps < 20
        return len(set(self.values)) >= FEWEST_VALUES and self.steps >= FEWEST_STEPS and not tiny

    def is_a_knob(self) -> bool:
        most = max(8, MOST_LEGS_A_SECOND * (self.now - self.samples[0][0]))
        return (
            self.has_many_values
            and FEWEST_LEGS <= self.legs(LEG * self.range) <= most
            and not self.keeps_leaping
        )

    @cached_property
    def step(self) -> float:
        """What all its values differ by a multiple of: 0.01 for volts, perhaps."""
        return gcd(*(round((value - self.low) * 1e6) for value in set(self.values))) / 1e6 or 1

    @property
    def steps(self) -> int:
        return round(self.range / self.step)

    @cached_property
    def noise(self) -> float:
        """How far it wobbles, either way."""
        turns = pairwise(self.moves)
        wobbles = sorted(min(abs(one), abs(other)) for one, other in turns if one * other < 0)
        wobbles = [wobble for wobble in wobbles if wobble < RIPPLE * self.range]
        return wobbles[len(wobbles) * 9 // 10] / 2 if len(wobbles) >= 10 else 0

    @property
    def last_end(self) -> float:
        """The one that it was last near. A stick may since have sprung back to the middle."""
        near = self.range / 4
        last = next(v for v in reversed(self.values) if min(v - self.low, self.high - v) <= near)
        return self.low if last - self.low <= near else self.high

    @property
    def has_stopped(self) -> bool:
        lately = [value for time, value in self.samples if time > self.now - REST] or [0]
        return max(lately) - min(lately) < MOST_UNREST * self.range + self.step

    @property
    def merit(self) -> float:
        """A knob has finer steps than its scaled copy, and less noise than a floating neighbour.

        Hum can swing as smoothly as a knob does, but it does not stop at an end when asked.
        """
        at_an_end = abs(self.values[-1] - self.last_end) < self.range / 4
        fineness = self.range / max(self.step, self.noise / 2)
        return fineness * (2 if self.has_stopped else 1) * (2 if at_an_end else 1)


def _without_spikes(samples: Sequence[Sample]) -> list[Sample]:
    """A worn knob gives a wild reading now and then, which must not pass for its end."""
    values = [value for _, value in samples]
    least = SPIKE * (max(values) - min(values))

    def is_spike(n: int) -> bool:
        (began, before), (_, value), (ended, after) = samples[n - 1 : n + 2]
        out = min(abs(value - before), abs(value - after))
        return out > least and abs(after - before) < out / 2 and ended - began < 2 * BRISK

    return [each for n, each in enumerate(samples) if not (0 < n < len(values) - 1 and is_spike(n))]
