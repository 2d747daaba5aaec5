"""Dropping the single wild readings that a worn knob or a damaged line gives.

A leap waits for the next reading to bear it out. A knob that is already moving is not held up.
"""

LEAP = 0.03  # of the scale
SHORTEST_WAIT, LONGEST_WAIT = 0.1, 0.5  # seconds; a sketch that sends on change may say no more


class SpikeFilter:
    def __init__(self) -> None:
        self.last: int | None = None
        self.step = 0  # that led to it
        self.doubted: int | None = None
        self.waited = 0.0

    def sift(self, values: list[int], scale: int, period: float, elapsed: float) -> list[int]:
        passed: list[int] = []
        self.waited = 0 if values else self.waited + elapsed
        wait = min(max(SHORTEST_WAIT, 1.5 * period), LONGEST_WAIT)
        if self.doubted is not None and self.waited > wait:
            self._pass(self.doubted, passed)
            self.step = 0
        for value in values:
            last, doubted = value if self.last is None else self.last, self.doubted
            if doubted is not None and abs(value - doubted) < abs(value - last):
                self._pass(doubted, passed)
                self._pass(value, passed)
            elif abs(value - last) > max(1, LEAP * scale) + 2 * self.step:
                self.doubted = value
            else:
                self._pass(value, passed)
        return passed

    def _pass(self, value: int, passed: list[int]) -> None:
        self.step = 0 if self.last is None else abs(value - self.last)
        self.last, self.doubted = value, None
        passed.append(value)
