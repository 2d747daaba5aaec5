"""Decides whether one number moved as a knob does when it is turned to both ends.

    400 400 400 700 1023 1023 1023 600 200 0 0 0     a knob: it was still, then paused at each end
    0 0 0 500 1023 1023 1023                         one end only: where it starts is not an end
    100 200 300 400 500 600 700                      a printed millis(): it never pauses
    340 460 380 420 350 440                          an unconnected pin: it never keeps still
    0 0 0 128 250 10 130 255 255 255                 a byte that overflows: it did not go one way

A *track* is what one number has done during one task of the wizard. The task asks the player to
turn the knob until the paddle should be fully down, pause, turn it fully up, and pause again.
Either end may be the high one.

A *sweep* is a move from one end to the other. A *coarse* number has few steps, such as 0 to 7.

Many sketches send on change, so silence counts as keeping still.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import dropwhile, groupby, pairwise
from math import gcd
from statistics import median_low
from typing import NamedTuple

from pong.decoding.spike_filter import MAX_WAIT, is_spike

# In seconds:
MIN_PAUSE = 0.4  # at an end, on top of the time between two readings
# A knob must keep still for this long once, at any value. An unconnected pin picks up hum from the
# mains, which can look like a slow wave, but that never keeps still for so long.
MIN_STILLNESS = 0.9
MAX_PERIOD = 2  # the longest time between two readings that is added to MIN_PAUSE

# As fractions of the distance between the lowest and the highest value:
END_ZONE = 0.05  # a value this near to the lowest or the highest is at that end
STILL_WITHIN = 0.03  # a number that changes by no more than this is keeping still
MAX_BACKTRACK = 0.25  # how far a sweep may turn back, and still count as going one way
SPIKE_JUMP = 0.25  # a smaller jump is never a spike
MAX_WOBBLE = 0.04  # a larger move back and forth was made by the player, and is not noise

MIN_MOVE = 0.05  # of the number's largest value; less is noise, or an accidental touch
LARGE_MOVE = 500  # is enough for any number, such as 20000 to 21023 in `A2` and four digits
MIN_STEPS_TO_MOVE = 3  # a button's number moves by only one step, from 0 to 1
MIN_VALUES = 6  # different values; a sketch that sends only "up", "stop" or "down" has three
MAX_COARSE_STEPS = 30  # from end to end
# A worn knob gives a spike now and then. With more spikes close together than this, the number is
# *jumpy*: it is probably two different numbers that the sketch prints in turn.
MAX_CLOSE_SPIKES = 3
CLOSE_SPIKE_GAP = 3  # samples; two spikes that are further apart are not close
MIN_WOBBLES = 10  # to measure the noise
ONE_STEP = 1.01  # times `Track.resolution` is one step, plus a margin for rounding errors


class Sample(NamedTuple):
    """One number, and the time at which it arrived."""

    time: float
    value: float


class Pause(NamedTuple):
    """A stay at one end of a track."""

    is_high: bool
    value: float
    first: int  # the indexes of its first and last samples
    last: int


class Track:
    """What one number has done during one task of the wizard."""

    def __init__(
        self, history: Sequence[Sample], *, listening_since: float, task_began: float, now: float
    ) -> None:
        """Analyse the `history` of a number, which may go back to before `task_began`.

        The time from `listening_since` to the first sample counts as keeping still, so the sketch
        must not have sent the number in that time.
        """
        self.history = history
        self.listening_since = listening_since
        self.now = now
        # A sample is a tuple that begins with its time, so bisect can search by time.
        last_before_task = max(0, bisect_left(history, (task_began,)) - 1)
        self.samples, self.is_jumpy = _without_spikes(history[last_before_task:])
        self.values = [sample.value for sample in self.samples]
        self.low = min(self.values)
        self.high = max(self.values)
        self.span = self.high - self.low

    @cached_property
    def resolution(self) -> float:
        """Return the smallest step that the number takes, such as 1, or 0.01 for volts."""
        # gcd, the greatest common divisor, works only on whole numbers.
        millionths = (round((value - self.low) * 1e6) for value in set(self.values))
        step = gcd(*millionths) / 1e6
        return step if step > 0 else 1

    @property
    def is_coarse(self) -> bool:
        """Return whether the number has so few steps that one of them matters."""
        return round(self.span / self.resolution) <= MAX_COARSE_STEPS

    @cached_property
    def has_moved(self) -> bool:
        """Return whether the number has changed by more than a flicker or a button would."""
        size = max(abs(self.low), abs(self.high))
        if self.span <= min(MIN_MOVE * size, LARGE_MOVE):
            return False
        return round(self.span / self.resolution) >= MIN_STEPS_TO_MOVE

    @cached_property
    def has_kept_still(self) -> bool:
        """Return whether the number has ever kept still for a while, in any task."""
        tolerance = max(STILL_WITHIN * self.span, ONE_STEP * self.resolution)
        still_since = self.listening_since
        low = high = self.history[0].value
        for time, value in self.history:
            if time - still_since >= MIN_STILLNESS:
                return True
            low = min(low, value)
            high = max(high, value)
            if high - low > tolerance:
                still_since = time
                low = high = value
        return self.now - still_since >= MIN_STILLNESS

    @cached_property
    def moves_like_a_hand(self) -> bool:
        """Return whether a person could be turning it: it moves, rests, and is not jumpy."""
        return self.has_moved and not self.is_jumpy and self.has_kept_still

    @cached_property
    def pauses(self) -> list[Pause]:
        """Return the pauses at either end, in order. Where the number started is not one."""
        if not self.moves_like_a_hand:
            return []
        gaps = [after.time - before.time for before, after in pairwise(self.samples)]
        min_duration = MIN_PAUSE + min(median_low(gaps), MAX_PERIOD)
        pauses = []
        first = 0
        for is_high, visit in groupby(self.values, key=self._end_of):
            after_last = first + len(list(visit))
            began = self.samples[first].time
            ended = self.samples[after_last].time if after_last < len(self.samples) else self.now
            if is_high is not None and first > 0 and ended - began >= min_duration:
                if self.is_coarse:
                    value = self._coarse_end(first, after_last, is_high=is_high)
                else:
                    value = self.value_at((began + ended) / 2)
                pauses.append(Pause(is_high, value, first, after_last - 1))
            first = after_last
        return pauses

    @cached_property
    def last_sweep(self) -> tuple[Pause, Pause] | None:
        """Return the latest pause and the one before it at the other end, if there are both."""
        for earlier in reversed(self.pauses):
            if earlier.is_high != self.pauses[-1].is_high:
                return earlier, self.pauses[-1]
        return None

    @property
    def sweep(self) -> list[float]:
        """Return the values from one pause of `last_sweep` to the other, if there are both."""
        if not self.last_sweep:
            return []
        start, end = self.last_sweep
        return self.values[start.last : end.first + 1]

    @cached_property
    def ends(self) -> tuple[float, ...]:
        """Return the ends that have been found: none, or (down,), or (down, up).

        The player is asked to turn down first and up last, so the end at which the knob was left
        is up. If the knob has since gone back to the other end, the two ends are swapped.
        """
        if self.last_sweep and len(set(self.values)) >= MIN_VALUES:
            down, up = self.last_sweep
            passes_between = len(self.sweep) > 2  # a switch jumps straight from end to end
            if passes_between and goes_one_way(self.sweep, MAX_BACKTRACK * self.span):
                is_back_down = self._end_of(self.values[-1]) == down.is_high
                return (up.value, down.value) if is_back_down else (down.value, up.value)
        return (self.pauses[-1].value,) if self.pauses else ()

    @cached_property
    def noise(self) -> float:
        """Return how far the number wobbles either way, or 0 if it seldom does."""
        moves = [after - before for before, after in pairwise(self.values) if after != before]
        reversals = []
        for move, next_move in pairwise(moves):
            if move * next_move < 0:  # one goes up and the other goes down
                reversals.append(min(abs(move), abs(next_move)))
        wobbles = sorted(size for size in reversals if size < MAX_WOBBLE * self.span)
        if len(wobbles) < MIN_WOBBLES:
            return 0
        # Take the size that 9 in 10 wobbles stay within. Half of it is up, and half is down.
        return wobbles[len(wobbles) * 9 // 10] / 2

    def changes_before(self, time: float) -> list[Sample]:
        """Return the samples before this time, but only the first of each stretch of stillness."""
        changes = [self.history[0]]
        for sample in self.history[: bisect_left(self.history, (time,))]:
            if abs(sample.value - changes[-1].value) > STILL_WITHIN / 2 * self.span:
                changes.append(sample)
        return changes if changes[0].time < time else []

    def value_at(self, time: float) -> float:
        """Return the latest value that had arrived by this time, or else the first value."""
        index = bisect_right(self.samples, time, key=lambda sample: sample.time)
        return self.values[max(0, index - 1)]

    @cached_property
    def _end_zone(self) -> float:
        """Return how near to the lowest or the highest value counts as being at that end."""
        return max(END_ZONE * self.span, ONE_STEP * self.resolution)

    def _end_of(self, value: float) -> bool | None:
        """Return True near the high end, False near the low end, and None between them."""
        if value >= self.high - self._end_zone:
            return True
        return False if value <= self.low + self._end_zone else None

    def _coarse_end(self, first: int, after_last: int, *, is_high: bool) -> float:
        """Return the value at an end. If it flickers, return the value nearer to the middle.

        `map(reading, 0, 1023, 1, 7)` gives 7 only for 1023, so noise makes it 7, 6, 7, 6. The end
        is then taken to be 6, so that the paddle stays at the wall for both values.
        """
        extreme = self.high if is_high else self.low
        values = [value for value, _ in groupby(self.values[first:after_last])]
        if values[0] != extreme and len(values) > 1:
            del values[0]  # on its way there
        if values[-1] != extreme and len(values) > 1 and after_last < len(self.values):
            del values[-1]  # on its way back
        return min(values) if is_high else max(values)


def goes_one_way(values: Sequence[float], max_backtrack: float) -> bool:
    """Return whether some values go from the first to the last without ever turning far back."""
    direction = 1 if values[-1] > values[0] else -1
    furthest = values[0]
    for value in values:
        progress = direction * (value - furthest)
        if progress > 0:
            furthest = value
        elif -progress > max_backtrack:
            return False
    return True


def without_idle_value(samples: list[Sample]) -> list[Sample]:
    """Return the samples without their first value, if that was not a reading of the knob.

    A sketch may repeat 0 or the letter A until it is asked. The number then leaves that value with
    its largest jump, and never comes back to it. It would be an end that the knob cannot reach.
    """
    idle = samples[0].value
    rest = list(dropwhile(lambda sample: sample.value == idle, samples))
    values = [sample.value for sample in rest]
    if not values or min(values) <= idle <= max(values):
        return samples
    largest_change = max((abs(after - before) for before, after in pairwise(values)), default=0)
    return rest if 0 < largest_change < abs(values[0] - idle) else samples


def _without_spikes(samples: Sequence[Sample]) -> tuple[list[Sample], bool]:
    """Return the samples without single wild ones, and whether the number is jumpy."""
    values = [sample.value for sample in samples]
    min_jump = SPIKE_JUMP * (max(values) - min(values))
    kept = [samples[0]]
    last_spike = -len(samples)
    close_spikes = 0
    for index, (sample, after) in enumerate(pairwise(samples[1:])):
        before = kept[-1].value
        is_brief_jump = (
            abs(sample.value - before) > min_jump and after.time - sample.time < MAX_WAIT
        )
        if is_brief_jump and is_spike(before, sample.value, after.value):
            if index - last_spike <= CLOSE_SPIKE_GAP:
                close_spikes += 1
            last_spike = index
        else:
            kept.append(sample)
    if len(samples) > 1:
        kept.append(samples[-1])
    return kept, close_spikes > MAX_CLOSE_SPIKES
