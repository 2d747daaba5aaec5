"""Whether an untaught sketch's second number is a second knob.

It may as well be a scaled or smoothed copy of the first, an empty pin that follows it, a flag,
or a clock.
"""

from collections import deque
from itertools import groupby

# As shares of the second number's scale:
LEAST_TURN = 0.1
OFF_THE_LINE = 0.025

LEAST_POINTS_OFF = 3  # in a row; one or two could be wild readings, or noise
LEAST_FIRST_TURN = 5  # counts; the first number must move this much to have a copy at all
LONGEST_LAG = 0.5  # seconds by which an average trails the knob
LONGEST_TICK = 100  # frames
LIMITS = (0, 100, 180, 255)  # of a percentage, a servo and analogWrite
KEPT = 90


class Clock:
    """Whether a number could be a clock or a counter: it only rises, or starts again."""

    def __init__(self) -> None:
        self.last: int | None = None
        self.rose = self.has_fallen = False
        self.rest = self.longest_rest = self.longest_step = 0

    @property
    def is_possible(self) -> bool:
        """One that is slower than the readings rests between its ticks, but they are small."""
        uneven = self.longest_rest > LONGEST_TICK or (self.longest_rest and self.longest_step > 3)
        return not (self.has_fallen or uneven)

    def see(self, value: int) -> None:
        if self.last is not None:
            step = value - self.last
            self.has_fallen |= step < 0 and not (self.rose and value < self.last / 10)
            self.rest = 0 if step else self.rest + 1
            self.longest_rest = max(self.longest_rest, self.rest)
            self.longest_step = max(self.longest_step, step)
            self.rose = step > 0 if step else self.rose
        self.last = value


class SecondKnob:
    def __init__(self) -> None:
        self.points: deque[tuple[int, int]] = deque(maxlen=KEPT)
        self.firsts: deque[int] = deque(maxlen=30)  # one a frame, at most
        self.strays = 0  # times that it was somewhere that the first had not just been
        self.clock = Clock()

    def is_proved_by(self, first: int, second: int, scale: int, period: float) -> bool:
        """With the newest pair of numbers, which come `period` seconds apart."""
        self.clock.see(second)
        self.firsts.append(first)
        lately, off = list(self.firsts)[-2 - int(LONGEST_LAG / period) :], OFF_THE_LINE * scale
        if not min(lately) - off <= second <= max(lately) + off:
            self.strays += 1
        if len(self.points) < 3 or abs(second - self.points[-3][1]) > scale / 200:
            self.points.append((first, second))  # not at rest, or a slow turn would be forgotten
        elif len(self.points) == KEPT:
            return False
        seconds = sorted(second for _, second in self.points)
        if self.clock.is_possible or self.strays < LEAST_POINTS_OFF or len(seconds) < 4:
            return False
        return seconds[-2] - seconds[1] >= LEAST_TURN * scale and not self._is_a_copy(off)

    def _is_a_copy(self, off: float) -> bool:
        firsts, seconds = zip(*self.points, strict=True)
        if max(firsts) - min(firsts) < LEAST_FIRST_TURN:
            return False
        # A copy may be held between limits, as by constrain(), and a flag is only ever at them.
        limits = [end for end in (min(seconds), max(seconds)) if end in LIMITS]
        between = [(x, y) for x, y in self.points if y not in limits]
        return _are_in_line(between, off)


def _are_in_line(points: list[tuple[int, int]], off: float) -> bool:
    if len({x for x, _ in points}) < 2:
        return True
    # The line that fits them best goes through their middle.
    middle_x, middle_y = (sum(column) / len(points) for column in zip(*points, strict=True))
    centred = [(x - middle_x, y - middle_y) for x, y in points]
    slope = sum(x * y for x, y in centred) / sum(x * x for x, _ in centred)
    misses = (slope * x - y for x, y in centred)
    # Runs of points that are above the line (1), on it (0) or below it (-1).
    sides = groupby((miss > off) - (miss < -off) for miss in misses)
    return not any(side and len(list(run)) >= LEAST_POINTS_OFF for side, run in sides)
