"""Whatever the game believes about a knob's range, the knob must bear out.

It has done so once it has rested at each wall, and passed through the values between. Take a sketch
that prints 0 to 700, while the game guesses 0 to 1023:

    350  80  0  0  0  0  210  480  700  700  700  700

It rests at one wall and passes through, but never rests at the other. So it stays unproved.
"""

from math import inf

from pong.decoding.plain_numbers import usual_scale

# As shares of the range:
STILL = 0.02
NEAR_A_WALL = 0.05
LEAST_LEG = 0.03
FAR_BEYOND = 0.45

SHORTEST_REST = 0.25  # seconds, beyond the time between two readings
WIDER_AFTER = 3  # readings in a row above the range: one could be two lines run together
IN_VAIN_AFTER = 3  # legs

Ends = tuple[int, int]


class Rest:
    """For how long a number has stayed where it is."""

    def __init__(self) -> None:
        self.low, self.high, self.seconds = -inf, inf, 0.0

    def see(self, value: float, within: float, elapsed: float) -> float:
        self.low, self.high = min(self.low, value), max(self.high, value)
        self.seconds += elapsed
        if self.high - self.low > within:
            self.low, self.high, self.seconds = value, value, 0
        return self.seconds


class Legs:
    """How many times a number has set off the other way. To and fro is two legs."""

    def __init__(self) -> None:
        self.count = self.way = 0
        self.low, self.high = inf, -inf

    def see(self, value: float, least: float) -> None:
        self.low, self.high = min(self.low, value), max(self.high, value)
        rose, fell = value - self.low > least, self.high - value > least
        if (rose and self.way <= 0) or (fell and self.way >= 0):
            self.count, self.way = self.count + 1, 1 if rose and self.way <= 0 else -1
            self.low = self.high = value


class Proof:
    """What one knob has done since its board was opened."""

    def __init__(self) -> None:
        self.rest, self.legs = Rest(), Legs()
        self.seen: set[int] = set()
        self.low = self.lowest_rest = inf
        self.high = self.highest_rest = -inf
        self.above: list[int] = []  # the latest readings, while they are beyond the guessed range

    def see(self, value: int, ends: Ends, elapsed: float, period: float) -> None:
        """Once a frame, also in one with no reading. Readings come `period` seconds apart."""
        if ends[0] <= value <= ends[1]:
            self.seen.add(value)
        self.low, self.high = min(self.low, value), max(self.high, value)
        span = min(ends[1] - ends[0], usual_scale(self.high))  # the guess may be far too wide
        self.legs.see(value, max((self.high - self.low) / 2, LEAST_LEG * span))
        if self.rest.see(value, max(STILL * span, 1), elapsed) >= SHORTEST_REST + period:
            self.lowest_rest = min(self.lowest_rest, value)
            self.highest_rest = max(self.highest_rest, value)

    def bears_out(self, walls: tuple[float, float]) -> bool:
        """`walls` are the readings at which the paddle is at them."""
        low, high = _near(walls)
        rested = self.lowest_rest <= low and self.highest_rest >= high
        # A flag, or a code for a direction, leaves out a third of the way between.
        thirds = (3 * (value - low) // (high - low) for value in self.seen if low < value < high)
        return rested and len(set(thirds)) == 3

    def overshoots(self, ends: Ends) -> bool:
        """Whether it has rested so far beyond them that much of its turn must be dead."""
        beyond = max(ends[0] - self.lowest_rest, self.highest_rest - ends[1])
        return beyond > FAR_BEYOND * (ends[1] - ends[0])

    def falls_short(self, walls: tuple[float, float]) -> bool:
        """Whether it has gone to and fro, and has not come near both."""
        low, high = _near(walls)
        return self.legs.count >= IN_VAIN_AFTER and (self.low > low or self.high < high)

    def better_guess(self, values: list[int], scale: int) -> int:
        """For the top of a guessed range, with this frame's readings."""
        narrower = usual_scale(max([self.high, *values]))
        off = max(self.lowest_rest, narrower - self.highest_rest)
        if narrower < scale and off <= STILL * narrower:
            return narrower  # it has rested at both ends of that, and never gone beyond
        for value in values:
            self.above = [*self.above, value] if value > scale else []
            if len(self.above) == WIDER_AFTER:
                scale, self.above = usual_scale(min(self.above)), []
        return scale


def _near(walls: tuple[float, float]) -> tuple[float, float]:
    margin = NEAR_A_WALL * (walls[1] - walls[0])
    return walls[0] + margin, walls[1] - margin
