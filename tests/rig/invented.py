"""Simulated sketches whose output is chosen at random, or that send in an unusual way.

Each can be put on a `Cable`, like the boards in boards.py. Unlike those, they need no Linux.
"""

from itertools import count
from math import sin, sqrt
from random import Random

ADC_MAX = 1023
ADC_NOISE = 2  # counts, either way
MIN_CHANGE = 5  # counts; a sketch that sends on change stays quiet until a knob moves further


def read_adc(counts, random):
    """Return what analogRead gives for a knob at this position, with a little noise."""
    return min(ADC_MAX, max(0, counts + random.randint(-ADC_NOISE, ADC_NOISE)))


class InventedFormat:
    """A sketch that prints two knobs, with a random scale, labels, punctuation and speed."""

    # The number at each end of a knob's turn, and how it is printed.
    SCALES = (
        (0, 1023, "{:.0f}"),
        (1023, 0, "{:4.0f}"),
        (0, 100, "{:.0f}"),
        (0, 5, "{:.2f}"),
        (-512, 511, "{:+.0f}"),
        (-1, 1, "{:.3f}"),
        (0, 65535, "{:.0f}"),
        (200, 3900, "{:04.0f}"),
        (0, 255, "{:.0f}"),
        (-135, 135, "{:.1f}"),
    )
    LABELS = (
        ("", ""),
        ("L", "R"),
        ("pot1: ", "pot2: "),
        ("A0=", "A1="),
        ('"x":', '"y":'),
        ("0 ", "1 "),
    )
    BRACKETS = (("", ""), ("", ""), ("<", ">"), ("[", "]"), ("{", "}"), ("(", ")"), ("$", "*"))

    def __init__(self, seed):
        random = Random(seed)
        self.random = random
        self.knobs = [random.randint(100, 900) for _ in range(2)]
        self.baud = random.choice([9600, 9600, 115200, 57600, 250000, 38400])
        self.rate = random.choice([4, 8, 20, 50, 100, 500, 2000])  # lines per second
        self.on_change = self.rate >= 20 and random.random() < 0.3
        self.low, self.high, self.number_format = random.choice(self.SCALES)
        self.labels = random.choice(self.LABELS)
        self.separator = random.choice([",", ", ", " ", "\t", ";", "|", "/", ":", " & "])
        self.opening, self.closing = random.choice(self.BRACKETS)
        self.line_end = random.choice(["\n", "\r\n", "\r"])
        self.one_knob_per_line = bool(self.labels[0]) and self.rate >= 8 and random.random() < 0.4
        self.extras = random.sample(["flag", "clock", "counter", "state"], random.randint(0, 2))
        self.extras_first = random.random() < 0.5
        self.line_numbers = count()
        self.partial_line = 0.0  # the fraction of a line that is due, but has not been sent
        self.last_sent = [-99, -99]

    def __repr__(self):
        return f"{self._make_line(0, (0, 1), [300, 700])!r} {vars(self)}"

    def turn(self, knob, counts):
        """Put knob 0 or 1 at a position from 0 to 1023."""
        self.knobs[knob] = counts

    def run(self, seconds, received=b""):
        """Return the bytes that the sketch sends in this time."""
        lines_due, self.partial_line = divmod(self.partial_line + seconds * self.rate, 1)
        text = ""
        for _ in range(int(lines_due)):
            line_number = next(self.line_numbers)
            values = [read_adc(counts, self.random) for counts in self.knobs]
            knobs = (line_number % 2,) if self.one_knob_per_line else (0, 1)
            has_moved = any(abs(values[knob] - self.last_sent[knob]) > MIN_CHANGE for knob in knobs)
            if has_moved or not self.on_change:
                text += self._make_line(line_number, knobs, values)
                for knob in knobs:
                    self.last_sent[knob] = values[knob]
        return text.encode()

    def _make_line(self, line_number, knobs, values):
        knob_fields = []
        for knob in knobs:
            number = self.low + (self.high - self.low) * values[knob] / ADC_MAX
            knob_fields.append(self.labels[knob] + self.number_format.format(number))
        seconds = line_number / self.rate
        extras = {
            "flag": int(seconds % 3 < 0.5),
            "clock": round(1000 * seconds),
            "counter": line_number % 256,
            "state": "on" if seconds % 2 < 1 else "off",
        }
        extra_fields = [str(extras[name]) for name in self.extras]
        fields = extra_fields + knob_fields if self.extras_first else knob_fields + extra_fields
        return self.opening + self.separator.join(fields) + self.closing + self.line_end


class InventedNumbers:
    """A sketch that prints one or two knobs among other numbers, which must move no paddle."""

    baud = 9600
    # The numbers on a line. "a" and "b" are the knobs, "copy" is a function of the first knob,
    # "smooth" is its moving average, and "empty" is a pin with nothing connected.
    LAYOUTS = (
        "a",
        "a b",
        "a b",
        "flag a b",
        "counter a",
        "clock a b",
        "a copy",
        "a smooth",
        "a empty",
        "empty a",
        "a clock",
        "a flag",
        "a b flag",
        "copy a",
    )
    OTHER_SCALES = (
        (0, 4095),
        (0, 65535),
        (0, 700),
        (0, 100),
        (0, 255),
        (0, 2047),
        (200, 900),
        (-512, 511),
    )

    def __init__(self, seed):
        random = Random(seed)
        self.random = random
        self.layout = self.LAYOUTS[seed % len(self.LAYOUTS)].split()
        self.low, self.high = random.choice([(0, ADC_MAX)] * 4 + list(self.OTHER_SCALES))
        self.curve = random.choice([sqrt, lambda x: x * x, lambda x: 1 - x, lambda x: sin(3 * x)])
        self.rate = random.choice([10, 20, 50, 200])  # lines per second
        self.on_change = random.random() < 0.3
        self.separator = random.choice([",", " ", "; "])
        self.knobs = [random.randint(100, 900) for _ in range(2)]
        self.average = self.knobs[0]
        self.line_numbers = count()
        self.partial_line = 0.0  # the fraction of a line that is due, but has not been sent
        self.last_sent = [-9, -9]

    def __repr__(self):
        return repr({name: value for name, value in vars(self).items() if name != "random"})

    def turn(self, knob, counts):
        """Put knob 0 or 1 at a position from 0 to 1023."""
        self.knobs[knob] = counts

    def run(self, seconds, received=b""):
        """Return the bytes that the sketch sends in this time."""
        lines_due, self.partial_line = divmod(self.partial_line + seconds * self.rate, 1)
        return b"".join(self._make_line(next(self.line_numbers)) for _ in range(int(lines_due)))

    def _make_line(self, line_number):
        first, second = (read_adc(counts, self.random) for counts in self.knobs)
        self.average += (first - self.average) * min(1, 8 / self.rate)
        first_moved = abs(first - self.last_sent[0]) > MIN_CHANGE
        second_moved = "b" in self.layout and abs(second - self.last_sent[1]) > MIN_CHANGE
        if self.on_change and not (first_moved or second_moved):
            return b""
        self.last_sent = [first, second]
        fields = {
            "a": self._scale(first),
            "b": self._scale(second),
            "copy": self._scale(ADC_MAX * self.curve(first / ADC_MAX)),
            "smooth": self._scale(self.average),
            "empty": self._scale(self.random.randint(340, 460)),
            "flag": line_number // self.rate % 3 == 0,
            "counter": line_number % 1024,
            "clock": line_number * 1000 / self.rate,
        }
        text = self.separator.join(str(round(fields[name])) for name in self.layout)
        return text.encode() + b"\r\n"

    def _scale(self, counts):
        return self.low + (self.high - self.low) * counts / ADC_MAX


class Labelled:
    """A sketch that sends `0,512` when its left knob moves, and `1,300` when its right one does."""

    baud = 9600

    def __init__(self, line=b"%d,%d\r\n", knobs=(512, 300)):
        self.line = line
        self.knobs = list(knobs)
        self.last_sent = list(knobs)
        self.random = Random(1)

    def turn(self, knob, counts):
        """Put knob 0 or 1 at a position from 0 to 1023."""
        self.knobs[knob] = counts

    def run(self, seconds, received=b""):
        """Return a line for each knob that has moved since it was last sent."""
        data = b""
        for knob, counts in enumerate(self.knobs):
            value = read_adc(counts, self.random)
            if abs(value - self.last_sent[knob]) > MIN_CHANGE:
                self.last_sent[knob] = value
                data += self.line % (knob, value)
        return data
