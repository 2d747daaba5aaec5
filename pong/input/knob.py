"""Turns a knob's noisy readings into a steady paddle position that still keeps up with a flick.

A *flick* is a very quick turn.

A knob that nobody touches still gives readings such as 500, 502, 498. Averaging hides that, but
makes the paddle late. So each reading goes through four stages:

1. A *One Euro filter* (a well-known method, also written 1€) moves `smoothed` part of the way
   towards the reading. Its *cutoff* frequency says how far: a higher cutoff smooths less. The
   cutoff rises with the knob's speed, so a resting knob is smoothed a lot and a flick very little.
2. A *dead band* removes the last of the noise. `steady` stays still while `smoothed` is within a
   small band around it, and is dragged along when `smoothed` reaches the band's edge.
3. Scaling turns `steady` into a position, from 0 to 1.
4. A *glide* moves the position gradually if the readings are rare, or have few different values.
   The sketch that comes with the game, in firmware/, does not need it.

Here is an Uno that sends 100 readings per second. Its band reaches 2.35 to each side of `steady`.

    Reading   Part of the way   smoothed   steady   position
    500                         500.0      500.0    0.488      At rest
    502        6%               500.1      500.0    0.488      Noise moves nothing
    498        6%               500.0      500.0    0.488
    600       82%               582.4      580.1    0.569      A flick is followed at once
    700       91%               688.9      686.6    0.677
    700       89%               698.8      696.5    0.687      `steady` trails by the band,
    700 (0.3 seconds later)     700.0      700.0    0.691      and then settles in its middle

With only 20 readings per second, two frames in three get no reading. If the reading changes from
400 to 600, the paddle would jump from 0.39 to 0.58 and then wait. With the glide, it is at 0.44,
0.48, 0.51 and 0.53 in the next four frames.

Readings are measured in steps. A *count* is 1/1023 of the *full scale*, which is the highest
reading that the sketch can send. So a count is one step on an Uno, and about four on a board that
sends 0 to 4095. Measuring in counts lets the same constants work for every board. The *period* is
the time between two readings, in seconds.
"""

from collections.abc import Sequence
from math import copysign, exp, sqrt, tau

from pong.decoding.knob_settings import KnobSettings
from pong.game.objects import clamp
from pong.input.seat import TAKEOVER_DISTANCE, AbsoluteInput

UNO_FULL_SCALE = 1023  # the highest value that analogRead() gives on an Uno

# Stage 1: the One Euro filter.
REST_CUTOFF = 1.0  # hertz; the cutoff while the knob is at rest
CUTOFF_GAIN = 0.04  # hertz added to the cutoff for each count per second of speed
SPEED_CUTOFF = 4.0  # hertz; the speed is noisy too, so it is smoothed with this cutoff
# In counts. Noise makes a resting knob seem to have a speed, which would raise the cutoff. So the
# speed that this much noise would give is ignored. This limit is the same for every knob, whereas
# `Knob.noise` is measured for one knob, and makes that knob's counts bigger.
MAX_JITTER = 5
MAX_FILTER_PERIOD = 0.1  # seconds; with readings further apart, only the dead band is used

# Stage 2: the dead band. Its size is measured from its middle to either edge.
DEAD_BAND = 2.1  # counts
EXTRA_BAND_PER_SECOND = 25  # counts per second of period, as fewer readings average out less noise
# In steps. A knob that rests between two values gives each in turn, such as 7, 8, 7, 8. Both are
# half a step from their average, so the band must be just over a half.
MIN_DEAD_BAND = 0.55
MIN_FINE_STEPS = 50  # in a knob with at least this many steps, a change of one can be ignored
# After a drag, `steady` is this fraction of the band's size from `smoothed`, which puts `smoothed`
# just inside the band. If it were exactly on the edge, a slowly creeping knob would drag the band
# again with every reading, and the band would never settle.
DRAG_FRACTION = 0.98
SETTLE_TIME = 0.25  # seconds for which the band centres itself on the knob, after being dragged
SETTLE_LAG = 0.05  # seconds in which the band moves about two thirds of the way to the knob

# Stage 3: scaling. A real knob may give only 5 to 1018 instead of 0 to 1023. So a margin at each
# end of its range is left unused, and the paddle still reaches the wall.
END_MARGIN = 0.015  # of the knob's range
MAX_END_MARGIN = 0.25  # of the knob's range, after the dead band has been added to the margin
MIN_TAKEOVER_STEPS = 1.1  # so that a flicker of one step never takes the paddle from the keys

# Stage 4: the glide.
SLOW_PERIOD = 0.012  # seconds; with readings further apart than this, some frames get none
COARSE_STEP = 0.01  # of the paddle's travel; a bigger step is seen as a jump
# A glide's *lag* is the time in which the paddle goes about two thirds of the way to the knob.
# Bigger steps get a longer lag: if one step is 1/15 of the travel, it is 0.9 / 15 = 0.06 seconds.
GLIDE_LAG_PER_TRAVEL = 0.9  # seconds, for a step as big as the whole travel
MAX_GLIDE_LAG = 0.15  # seconds
MIN_GLIDE_SPEED = 0.1  # of the travel per second; without it, the paddle would never quite arrive


class Knob(AbsoluteInput):
    """One potentiometer. Give its readings to `feed`, which sets `position` and `threshold`."""

    def __init__(self) -> None:
        super().__init__()
        self.settings = KnobSettings()
        self.full_scale = UNO_FULL_SCALE  # the highest reading that the sketch can send
        self.noise = 0.0  # how many steps its readings wobble either way at rest; 0 if unknown
        self.raw: int | None = None  # the latest reading, or None while there is none
        self.smoothed = 0.0  # the reading after the One Euro filter
        self.steady = 0.0  # the reading after the dead band too; it is the middle of the band
        self._speed = 0.0  # counts per second
        self._settle_time_left = 0.0  # seconds

    @property
    def ends(self) -> tuple[int, int]:
        """Return the lowest and highest readings: those in its settings, or else the full scale."""
        return self.settings.ends or (0, self.full_scale)

    def clear(self) -> None:
        """Forget the reading and the position, for example because the knob was unplugged."""
        self.raw = None
        self.position = None

    def feed(self, readings: Sequence[int], period: float, elapsed: float) -> None:
        """Update `position` with the readings that have arrived since the previous call.

        Call this in every frame, even with no readings, so that a glide can go on. `period` is
        the time between two readings, and `elapsed` is the time since the previous call. Both
        are in seconds.
        """
        if readings:
            if self.raw is None:
                self._start_at(readings[0])
            self.raw = readings[-1]
        if self.raw is None or self.settings.off:
            self.position = None
            return

        count_size = self._count_size()
        band = self._dead_band(period, count_size)
        if period <= MAX_FILTER_PERIOD:
            self._filter(readings, period, count_size, band)
        elif abs(self.raw - self.steady) > band:
            self.smoothed = self.raw
            self.steady = self.raw

        used_range = self._used_range(count_size)
        step_size = 1 / used_range  # as a fraction of the paddle's travel
        # If the player has been using the keyboard, the paddle ignores the knob until the knob has
        # moved further than this.
        self.threshold = max(TAKEOVER_DISTANCE, MIN_TAKEOVER_STEPS * step_size)
        self._glide_to(self._scale(used_range), _glide_lag(period, step_size), elapsed)

    def _start_at(self, reading: int) -> None:
        """Start the filter at the first reading, so that the paddle does not slide there from 0."""
        self.smoothed = reading
        self.steady = reading
        self._speed = 0
        self._settle_time_left = SETTLE_TIME

    def _count_size(self) -> float:
        """Return how many steps make one count: 1 on an Uno, and about 4 for 0 to 4095.

        A usual knob has 2 counts of noise. A noisier one gets bigger counts, and so more filtering.
        """
        highest = max(self.ends[1], self.full_scale)
        return max(highest / UNO_FULL_SCALE, self.noise / 2)

    def _dead_band(self, period: float, count_size: float) -> float:
        """Return the distance from the middle of the dead band to its edge, in steps."""
        counts = DEAD_BAND + EXTRA_BAND_PER_SECOND * min(period, MAX_FILTER_PERIOD)
        band = max(counts * count_size, MIN_DEAD_BAND)
        low, high = self.ends
        if high - low >= MIN_FINE_STEPS and period > SLOW_PERIOD:
            # There are too few readings to average out a flicker, so ignore one whole step.
            band = max(band, 2 * MIN_DEAD_BAND)
        return band

    def _filter(
        self, readings: Sequence[int], period: float, count_size: float, band: float
    ) -> None:
        """Pass each reading through the One Euro filter, and then through the dead band."""
        speed_factor = 1 / _smoothing_divisor(SPEED_CUTOFF, period)
        # A jump of MAX_JITTER in one period looks like a speed of MAX_JITTER / period. But `speed`
        # is smoothed, so random jumps up and down mostly cancel. A standard result in statistics
        # says that such smoothing multiplies random noise by about sqrt(speed_factor / 2).
        jitter_speed = MAX_JITTER / period * sqrt(speed_factor / 2)
        # Local variables are faster, and this loop may run thousands of times per second.
        smoothed = self.smoothed
        steady = self.steady
        speed = self._speed
        settle_time_left = self._settle_time_left

        for reading in readings:
            # The One Euro filter: the faster the knob turns, the higher the cutoff.
            change = reading - smoothed
            speed += speed_factor * (change / (count_size * period) - speed)
            cutoff = REST_CUTOFF + CUTOFF_GAIN * max(0, abs(speed) - jitter_speed)
            smoothed += change / _smoothing_divisor(cutoff, period)

            # The dead band.
            gap = smoothed - steady
            if abs(gap) > band:
                steady = smoothed - copysign(DRAG_FRACTION * band, gap)
                settle_time_left = SETTLE_TIME
            elif settle_time_left > 0:
                # Centre the band on the knob. At its edge, the least noise would drag it again.
                steady += gap * period / (period + SETTLE_LAG)
                settle_time_left -= period

        self.smoothed = smoothed
        self.steady = steady
        self._speed = speed
        self._settle_time_left = settle_time_left

    def _used_range(self, count_size: float) -> float:
        """Return how many steps move the paddle from one wall to the other."""
        low, high = self.ends
        steps = (high - low) * self.settings.turn / 100  # `turn` is a percentage
        margin = END_MARGIN * steps + max(DEAD_BAND * count_size, MIN_DEAD_BAND)
        return steps - 2 * min(margin, MAX_END_MARGIN * steps)

    def _scale(self, used_range: float) -> float:
        """Return the steady reading as a position from 0 to 1."""
        low, high = self.ends
        middle = (low + high) / 2
        position = clamp(0.5 + (self.steady - middle) / used_range, 0, 1)
        return 1 - position if self.settings.reverse else position

    def _glide_to(self, target: float, lag: float, elapsed: float) -> None:
        """Move `position` towards the target: 63% of the way in every `lag` seconds."""
        if self.position is None or lag == 0:
            self.position = target
            return
        gap = target - self.position
        distance = max(abs(gap) * (1 - exp(-elapsed / lag)), MIN_GLIDE_SPEED * elapsed)
        if distance >= abs(gap):
            self.position = target
        else:
            self.position += copysign(distance, gap)


def _smoothing_divisor(cutoff: float, period: float) -> float:
    """Return n, such that a smoothed value moves 1/n of the way towards each new reading.

    This is the standard formula for a low-pass filter. `cutoff` is in hertz, and `tau` is 2 pi.
    """
    return 1 + 1 / (tau * cutoff * period)


def _glide_lag(period: float, step_size: float) -> float:
    """Return the glide's lag in seconds. It is 0 if the readings are frequent and fine enough."""
    slow_lag = period if period > SLOW_PERIOD else 0
    coarse_lag = GLIDE_LAG_PER_TRAVEL * step_size if step_size > COARSE_STEP else 0
    return min(max(slow_lag, coarse_lag), MAX_GLIDE_LAG)
