"""Judges whether a number that has not been through the wizard behaves like a knob.

Such a number moves a paddle at once, but it may be anything:

    400 400 400 900 1023 600 0       a knob: it keeps still, and then goes a long way and back
    20 21 24 31 45 70 120 200        a heater: it goes only one way, so it has not *turned*
    340 460 380 420 350 440          an unconnected pin: it never keeps still, so it is *restless*
"""

from pong.decoding.formats import usual_scale

# As fractions of the highest value that the number could have:
LONG_WAY = 1 / 3
SHORT_WAY = 0.03  # a number that changes by less is keeping still

# In seconds. An unconnected pin picks up hum from the mains, which can look like a slow wave, but
# that never keeps still for this long.
MIN_STILLNESS = 0.9
# Until it has kept still, a number is trusted for this long, and for this many short swings.
TRUSTED_SECONDS = 3
TRUSTED_SWINGS = 3


class SwingCounter:
    """Counts a number's swings. A swing is a move in the other direction from the last one."""

    def __init__(self, value: int) -> None:
        self.count = 0
        self.direction = 0  # of the latest swing: 1 is up, and -1 is down
        self.low = self.high = value  # since that swing began

    def add(self, value: int, min_distance: float) -> None:
        """Take the number's next value. A move of less than `min_distance` is not a swing."""
        self.low = min(self.low, value)
        self.high = max(self.high, value)
        has_risen = self.direction != 1 and value - self.low >= min_distance
        has_fallen = self.direction != -1 and self.high - value >= min_distance
        if has_risen or has_fallen:
            self.count += 1
            self.direction = 1 if has_risen else -1
            self.low = self.high = value


class Movement:
    """What one number has done since it first arrived."""

    def __init__(self, value: int, scale: int, now: float) -> None:
        """Begin with the first value. `scale` is the highest value that is expected."""
        self.scale = scale
        self.began_at = now
        self.long_swings = SwingCounter(value)
        self.short_swings = SwingCounter(value)
        self.still_value = value
        self.still_since = now
        self.has_kept_still = False
        self.is_restless = False

    def add(self, value: int, now: float) -> None:
        """Take the number's next value. `now` is in seconds."""
        if value > self.scale:
            self.scale = usual_scale(value)
        self.long_swings.add(value, LONG_WAY * self.scale)
        self.short_swings.add(value, SHORT_WAY * self.scale)
        if now - self.still_since >= MIN_STILLNESS:
            self.has_kept_still = True
        if abs(value - self.still_value) > SHORT_WAY * self.scale:
            self.still_value = value
            self.still_since = now
        is_new = now - self.began_at < TRUSTED_SECONDS and self.short_swings.count <= TRUSTED_SWINGS
        self.is_restless = not (self.has_kept_still or is_new)

    @property
    def has_turned(self) -> bool:
        """Return whether it has gone a long way and back, as a drifting number does not."""
        return self.long_swings.count >= 2 and not self.is_restless
