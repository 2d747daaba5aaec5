"""Imitation sketches that are drawn at random, or that send in an unusual way."""

from itertools import count
from math import sin, sqrt
from random import Random


class InventedFormat:
    """A sketch with a format that is drawn at random."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.knobs = [random.randint(100, 900) for _ in range(2)]
        self.baud = random.choice([9600, 9600, 115200, 57600, 250000, 38400])
        self.rate = random.choice([4, 8, 20, 50, 100, 500, 2000])
        self.on_change = self.rate >= 20 and random.random() < 0.3
        self.low, self.high, self.number = random.choice(
            [
                *((0, 1023, "{:.0f}"), (1023, 0, "{:4.0f}"), (0, 100, "{:.0f}"), (0, 5, "{:.2f}")),
                *((-512, 511, "{:+.0f}"), (-1, 1, "{:.3f}"), (0, 65535, "{:.0f}")),
                *((200, 3900, "{:04.0f}"), (0, 255, "{:.0f}"), (-135, 135, "{:.1f}")),
            ]
        )
        self.labels = random.choice(
            [
                ("", ""),
                ("L", "R"),
                ("pot1: ", "pot2: "),
                ("A0=", "A1="),
                ('"x":', '"y":'),
                ("0 ", "1 "),
            ]
        )
        self.separator = random.choice([",", ", ", " ", "\t", ";", "|", "/", ":", " & "])
        self.brackets = random.choice(["", "", "<>", "[]", "{}", "()", "$*"]) or ("", "")
        self.end = random.choice(["\n", "\r\n", "\r"])
        self.a_line_each = bool(self.labels[0]) and self.rate >= 8 and random.random() < 0.4
        self.extras = random.sample(["flag", "clock", "counter", "state"], random.randint(0, 2))
        self.extras_first = random.random() < 0.5
        self.lines, self.owed, self.sent = count(), 0.0, [-99, -99]

    def __repr__(self):
        return f"{self.line(0, (0, 1), [300, 700])!r} {vars(self)}"

    def line(self, n, which, counts):
        span = self.high - self.low
        fields = [
            self.labels[k] + self.number.format(self.low + span * counts[k] / 1023) for k in which
        ]
        seconds = n / self.rate
        extras = {
            "flag": int(seconds % 3 < 0.5),
            "clock": round(1000 * seconds),
            "counter": n % 256,
            "state": ("off", "on")[seconds % 2 < 1],
        }
        more = [str(extras[name]) for name in self.extras]
        fields = more + fields if self.extras_first else fields + more
        return self.brackets[0] + self.separator.join(fields) + self.brackets[1] + self.end

    def run(self, seconds, received=b""):
        due, self.owed = divmod(self.owed + seconds * self.rate, 1)
        text = ""
        for _ in range(int(due)):
            n = next(self.lines)
            counts = [min(1023, max(0, k + self.random.randint(-2, 2))) for k in self.knobs]
            which = (n % 2,) if self.a_line_each else (0, 1)
            if not self.on_change or any(abs(counts[k] - self.sent[k]) > 5 for k in which):
                text += self.line(n, which, counts)
                for k in which:
                    self.sent[k] = counts[k]
        return text.encode()

    def turn(self, knob, counts):
        self.knobs[knob] = counts


class InventedNumbers:
    """A sketch that prints its knobs among other numbers, which are drawn at random."""

    baud = 9600
    LAYOUTS = ("a", "a b", "a b", "flag a b", "counter a", "clock a b", "a copy", "a smooth")
    LAYOUTS += ("a empty", "empty a", "a clock", "a flag", "a b flag", "copy a")

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.layout = self.LAYOUTS[seed % len(self.LAYOUTS)].split()
        self.low, self.high = random.choice(
            [(0, 1023)] * 4
            + [
                (0, 4095),
                (0, 65535),
                (0, 700),
                (0, 100),
                (0, 255),
                (0, 2047),
                (200, 900),
                (-512, 511),
            ]
        )
        self.curve = random.choice([sqrt, lambda x: x * x, lambda x: 1 - x, lambda x: sin(3 * x)])
        self.rate, self.on_change = random.choice([10, 20, 50, 200]), random.random() < 0.3
        self.separator = random.choice([",", " ", "; "])
        self.knobs, self.sent = [random.randint(100, 900) for _ in range(2)], [-9, -9]
        self.owed, self.lines, self.smooth = 0.0, count(), self.knobs[0]

    def __repr__(self):
        return repr({name: value for name, value in vars(self).items() if name != "random"})

    def turn(self, knob, counts):
        self.knobs[knob] = counts

    def run(self, seconds, received=b""):
        due, self.owed = divmod(self.owed + seconds * self.rate, 1)
        return b"".join(self.line(next(self.lines)) for _ in range(int(due)))

    def line(self, n):
        a, b = (min(1023, max(0, k + self.random.randint(-2, 2))) for k in self.knobs)
        self.smooth += (a - self.smooth) * min(1, 8 / self.rate)
        moved = abs(a - self.sent[0]) > 5 or ("b" in self.layout and abs(b - self.sent[1]) > 5)
        if self.on_change and not moved:
            return b""
        self.sent = [a, b]
        counts = {"a": a, "b": b, "copy": 1023 * self.curve(a / 1023), "smooth": self.smooth}
        counts["empty"] = self.random.randint(340, 460)
        fields = {k: self.low + (self.high - self.low) * v / 1023 for k, v in counts.items()}
        fields |= {
            "flag": n // self.rate % 3 == 0,
            "counter": n % 1024,
            "clock": n * 1000 / self.rate,
        }
        return (
            self.separator.join(str(round(fields[name])) for name in self.layout).encode() + b"\r\n"
        )


class Labelled:
    """It sends `0,512` for the left knob or `1,300` for the right, when that one has moved."""

    baud = 9600

    def __init__(self, line=b"%d,%d\r\n"):
        self.line, self.knobs, self.sent, self.random = line, [512, 300], [512, 300], Random(1)

    def turn(self, knob, counts):
        self.knobs[knob] = counts

    def run(self, seconds, received=b""):
        data = b""
        for n, knob in enumerate(self.knobs):
            value = min(1023, max(0, knob + self.random.randint(-2, 2)))
            if abs(value - self.sent[n]) > 5:
                self.sent[n], data = value, data + self.line % (n, value)
        return data
