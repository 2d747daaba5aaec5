"""Whether an untaught sketch's second number is a second knob: it is, once it has shown four signs.

Sign      It has                                           So it is no
rested    stayed still for a second                        empty pin, or fade
up, down  moved briskly each way, in small steps           clock, flag or drifting sensor
alone     made such a move, wider than the first number's  smoothed or delayed copy
apart     had two values for one value of the first        formula of the first
"""

from collections import deque

from pong.decoding.proof import STILL, Rest

# As shares of each number's range:
MOVE, APART = 0.25, 0.1
# In seconds:
REST, BRISK, LATELY = 1, 0.75, 3


class SecondKnob:
    def __init__(self) -> None:
        self.signs: set[str] = set()
        self.now = 0.0
        self.rest = Rest()
        self.firsts: deque[tuple[float, float]] = deque()  # each with its time
        self.seconds: deque[tuple[float, float]] = deque()
        self.beside: dict[int, tuple[float, float]] = {}  # its extremes, by the first number

    @property
    def is_likely(self) -> bool:
        """Enough to ask its player to turn it."""
        return self.signs >= {"rested", "apart"}

    @property
    def is_certain(self) -> bool:
        return self.signs >= {"rested", "up", "down", "alone", "apart"}

    def see(self, first: float, second: float, elapsed: float) -> None:
        """Once a frame, with the latest pair, each from 0 to 1."""
        self.now += elapsed
        if self.rest.see(second, STILL, elapsed) >= REST:
            self.signs.add("rested")

        low, high = self.beside.get(count := round(first * 1023), (second, second))
        low, high = self.beside[count] = min(low, second), max(high, second)
        if high - low >= APART:
            self.signs.add("apart")

        if self.seconds and abs(second - self.seconds[-1][1]) >= MOVE:
            self.seconds.clear()  # a leap is no move
        firsts = self._latest(self.firsts, first, LATELY)
        seconds = self._latest(self.seconds, second, BRISK)
        for sign, move in (("up", second - min(seconds)), ("down", max(seconds) - second)):
            if move >= MOVE:
                self.signs.add(sign)
                if move >= max(firsts) - min(firsts) + APART:
                    self.signs.add("alone")

    def _latest(self, kept: deque[tuple[float, float]], value: float, span: float) -> list[float]:
        kept.append((self.now, value))
        while kept[0][0] < self.now - span:
            kept.popleft()
        return [value for _, value in kept]
