"""Drops *spikes*, the single wild readings that a worn knob or a damaged line gives.

In 500 501 1023 502, the 1023 is a spike. In 500 501 1023 1020, it is a quick turn. Only the next
reading can tell which, so a jump is held back until then. A knob that is already moving fast is
allowed larger jumps, and is not delayed.
"""

JUMP_FRACTION = 0.03  # of the knob's highest reading; a smaller change is never held back
# Seconds to wait for the next reading. A sketch that prints only changes may not send another.
MIN_WAIT = 0.1
MAX_WAIT = 0.5


def is_spike(before: float, value: float, after: float) -> bool:
    """Return whether a jump to `value` was a spike: the next reading is back near the last one."""
    return abs(after - before) <= abs(after - value)


class SpikeFilter:
    """Filters one knob's readings as they arrive."""

    def __init__(self) -> None:
        self.last: int | None = None  # the latest reading that was let through
        self.last_change = 0  # how far that was from the one before it
        self.held_back: int | None = None  # a jump that is waiting for the next reading
        self.waited = 0.0  # seconds since the latest reading

    def filter(self, values: list[int], scale: int, period: float, elapsed: float) -> list[int]:
        """Take the readings since the last call, `period` seconds apart. Return those to use.

        `scale` is the knob's highest reading, and `elapsed` is the seconds since the last call.
        """
        accepted: list[int] = []
        self.waited = 0 if values else self.waited + elapsed
        max_wait = min(max(MIN_WAIT, 1.5 * period), MAX_WAIT)
        if self.held_back is not None and self.waited > max_wait:
            # No reading has followed the jump, so the knob really is at the new value.
            self._accept(self.held_back, accepted)
            self.last_change = 0
        for value in values:
            last = value if self.last is None else self.last
            if self.held_back is not None and not is_spike(last, self.held_back, value):
                # `value` is nearer to the held-back jump than to `last`, so the turn was real.
                self._accept(self.held_back, accepted)
                self._accept(value, accepted)
            elif abs(value - last) > max(1, JUMP_FRACTION * scale) + 2 * self.last_change:
                # This is a jump, even after allowing for twice the knob's latest speed.
                self.held_back = value
            else:
                self._accept(value, accepted)
        return accepted

    def _accept(self, value: int, accepted: list[int]) -> None:
        self.last_change = 0 if self.last is None else abs(value - self.last)
        self.last = value
        self.held_back = None
        accepted.append(value)
