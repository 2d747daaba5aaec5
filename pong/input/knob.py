"""From a knob's noisy readings to a steady position that still keeps up with a flick."""

from collections.abc import Sequence
from math import copysign, exp, sqrt, tau

from pong.decoding.knob_calibration import KnobCalibration
from pong.game.objects import clamp
from pong.input.seat import TAKEOVER_DISTANCE, AbsoluteInput

# A count is 1/1023 of the full scale, whatever the sketch sends.
REST_CUTOFF = 1.0  # hertz: how hard a resting knob is smoothed
CUTOFF_GAIN = 0.04  # more hertz for each count a second that it turns
SPEED_CUTOFF = 4.0  # hertz: how hard that speed is itself smoothed
JITTER = 5  # counts; the speed that so much noise seems to have does not count
DEAD_BAND = 2.1  # counts, either way
HALF_A_STEP = 0.55  # the least dead band, because a coarse knob may sit between two readings
FINE = 50  # steps; with so many, one more or less can be ignored
INSIDE = 0.98  # the band is dragged a little past the knob, or a slow creep would never settle
BAND_PER_PERIOD = 25  # more counts for each second between readings: fewer average out less
SPARSE = 0.1  # seconds between readings; from here on, the band alone hides the noise
SETTLE_FOR, SETTLE_LAG = 0.25, 0.05  # seconds
MARGIN = 0.015  # of the turn, at each end, so that a knob that falls short still reaches the wall
SLOW_PERIOD = 0.012  # seconds; with readings further apart than this, some frames get none
LONGEST_GLIDE = 0.15  # seconds
SLOWEST_GLIDE = 0.1  # of the travel a second, or it would never quite arrive
COARSE_STEP = 0.01  # of the travel
GLIDE_PER_STEP = 0.9  # seconds for a step of the whole travel; 60 ms for a knob of 16 steps


class Knob(AbsoluteInput):
    def __init__(self) -> None:
        super().__init__()
        self.calibration = KnobCalibration()
        self.full_scale = 1023
        self.noise = 0.0  # either way, if it is known to be more than usual
        self.raw: int | None = None  # the latest reading; None while there is none
        self.steady = 0.0  # the same, without the noise
        self._smooth = self._speed = self._settling = 0.0

    @property
    def ends(self) -> tuple[int, int]:
        return self.calibration.ends or (0, self.full_scale)

    def lose(self) -> None:
        self.raw = self.position = None

    def feed(self, readings: Sequence[int], period: float, elapsed: float) -> None:
        """Once a frame, with the readings that came in it, `period` seconds apart."""
        if readings and self.raw is None:
            self.steady = self._smooth = readings[0]
            self._speed, self._settling = 0, SETTLE_FOR
        if readings:
            self.raw = readings[-1]
        if self.raw is None or self.calibration.off:
            self.position = None
            return

        low, high = self.ends
        count = max(high / 1023, self.full_scale / 1023, self.noise / 2)
        band = max((DEAD_BAND + BAND_PER_PERIOD * min(period, SPARSE)) * count, HALF_A_STEP)
        if high - low >= FINE and period > SLOW_PERIOD:
            band = max(band, 2 * HALF_A_STEP)  # too few readings to average a flicker of one step
        if period <= SPARSE:
            self._steady(readings, period, count, band)
        elif abs(self.raw - self.steady) > band:
            self.steady = self._smooth = self.raw

        used = (high - low) * self.calibration.turn / 100
        used -= 2 * min(MARGIN * used + max(DEAD_BAND * count, HALF_A_STEP), used / 4)
        target = clamp(0.5 + (self.steady - (low + high) / 2) / used, 0, 1)
        self._glide(1 - target if self.calibration.reverse else target, 1 / used, period, elapsed)

    def _steady(self, readings: Sequence[int], period: float, count: float, band: float) -> None:
        """A One Euro filter, which smooths less the faster the knob turns; then a dead band."""
        smooth, speed, steady, settling = self._smooth, self._speed, self.steady, self._settling
        speed_share = 1 / (1 + 1 / (tau * SPEED_CUTOFF * period))
        noise_speed = JITTER / period * sqrt(speed_share / 2)
        for reading in readings:
            speed += speed_share * ((reading - smooth) / (count * period) - speed)
            cutoff = REST_CUTOFF + CUTOFF_GAIN * max(0, abs(speed) - noise_speed)
            smooth += (reading - smooth) / (1 + 1 / (tau * cutoff * period))
            gap = smooth - steady
            if abs(gap) > band:
                steady, settling = smooth - copysign(INSIDE * band, gap), SETTLE_FOR
            elif settling > 0:  # come to rest in the middle of the band, where noise cannot push
                steady += gap * period / (period + SETTLE_LAG)
                settling -= period
        self._smooth, self._speed, self.steady, self._settling = smooth, speed, steady, settling

    def _glide(self, target: float, step: float, period: float, elapsed: float) -> None:
        """Fill in between the readings of a slow or a coarse sketch. Ours needs none of it."""
        self.threshold = max(TAKEOVER_DISTANCE, 1.1 * step)
        slow_lag = period if period > SLOW_PERIOD else 0
        coarse_lag = GLIDE_PER_STEP * step if step > COARSE_STEP else 0
        lag = min(max(slow_lag, coarse_lag), LONGEST_GLIDE)
        if self.position is None or not lag:
            self.position = target
        else:
            gap = target - self.position
            stride = max(abs(gap) * (1 - exp(-elapsed / lag)), SLOWEST_GLIDE * elapsed)
            self.position = target if stride >= abs(gap) else self.position + copysign(stride, gap)
