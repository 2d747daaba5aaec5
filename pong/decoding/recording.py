"""The rows that a board sent while one player turned their knob, and the fields that swung."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count, pairwise
from typing import NamedTuple

from pong.decoding.plausibility import is_smooth
from pong.decoding.sketch_calibration import MOST_STEPS, KnobField
from pong.decoding.splitters import ByteSplitter, Row, fits, loose_shapes
from pong.decoding.swing import SPIKE, Swing

MOST_SHAPES = 32
MOST_LABELS = 8
OPENING_ROWS = 3  # as it starts, a sketch may print other numbers than a knob's
# Of a fast sketch only bursts are kept: enough rows in a row to see how they follow each other.
BURST, BURST_EVERY = 8, 1 / 15  # rows, seconds
MOST_ROWS = 2400  # of each shape: the last 20 seconds or more

Label = tuple[int, float]


class FieldId(NamedTuple):
    """Which field: a place in the rows of one shape, and perhaps only in those with a label."""

    shape: str
    place: int
    label: Label | None = None


class Kept(NamedTuple):
    order: int
    time: float
    shape: str
    numbers: tuple[float, ...]


class Recording:
    def __init__(self) -> None:
        self.rows: dict[str, deque[Kept]] = {}
        self.order = count()

    def add(self, rows: Iterable[Row], now: float) -> None:
        for shape, numbers in rows:
            if shape not in self.rows:
                if len(self.rows) == MOST_SHAPES:
                    del self.rows[min(self.rows, key=lambda old: len(self.rows[old]))]
                self.rows[shape] = deque(maxlen=MOST_ROWS)
            kept = self.rows[shape]
            if kept and len(kept[0].numbers) != len(numbers):
                continue  # a # of its own in the text can make two shapes look alike
            if len(kept) >= BURST and kept[-BURST].time // BURST_EVERY == now // BURST_EVERY:
                kept.pop()  # the newest is always kept: it may be where the knob came to rest
            kept.append(Kept(next(self.order), now, shape, numbers))

    def swing(self, key: FieldId, now: float) -> Swing | None:
        samples = [(row.time, row.numbers[key.place]) for row in self._rows_of(key)]
        return Swing(samples[OPENING_ROWS:], now) if len(samples) > OPENING_ROWS else None

    def latest(self, key: FieldId) -> float | None:
        rows = self._rows_of(key)
        return rows[-1].numbers[key.place] if rows else None

    def swings(self, now: float) -> dict[FieldId, Swing]:
        swings = ((key, self.swing(key, now)) for key in dict.fromkeys(self._keys()))
        return {key: swing for key, swing in swings if swing}

    def in_order(self) -> list[Kept]:
        return sorted(row for rows in self.rows.values() for row in rows)

    def usual_labels(self, shape: str) -> set[Label]:
        """Each number that most rows of this shape have at some place."""
        usual = set()
        for place, column in enumerate(self._columns(shape)):
            [(number, times)] = Counter(column).most_common(1)
            if times > len(column) / 2:
                usual.add((place, number))
        return usual

    def _columns(self, shape: str) -> list[tuple[float, ...]]:
        return list(zip(*(row.numbers for row in self.rows.get(shape, ())), strict=True))

    def _shapes_of(self, key: FieldId) -> list[str]:
        wide = (shape for shape, rows in self.rows.items() if key.place < len(rows[0].numbers))
        return [shape for shape in wide if fits(shape, key.shape, key.place)]

    def _rows_of(self, key: FieldId) -> list[Kept]:
        rows = sorted(row for shape in self._shapes_of(key) for row in self.rows[shape])
        if not key.label:
            return rows
        place, number = key.label
        return [row for row in rows if row.numbers[place] == number]

    def _is_one_field(self, key: FieldId) -> bool:
        """Whether the number carries on when the text changes, as in `255 Dark`, `256 Dim`.

        It leaps if the text says which knob the line is about.
        """
        if len(self._shapes_of(key)) < 2:
            return False
        rows = self._rows_of(key)
        values = [row.numbers[key.place] for row in rows]
        within, across = [], []  # its steps while the text stays, and as it changes
        for one, other in pairwise(rows):
            step = abs(one.numbers[key.place] - other.numbers[key.place])
            if one.shape == other.shape:
                within.append(step)
            else:
                across.append(step)
        longest = max([SPIKE / 2 * (max(values) - min(values)), *within])
        return len(across) >= 2 and sum(step > longest for step in across) < len(across) / 10

    def _keys(self) -> Iterator[FieldId]:
        is_one_field = cache(self._is_one_field)
        for shape in self.rows:
            columns = self._columns(shape)
            if shape == "byte":
                if is_smooth(bytes(map(int, columns[ByteSplitter.WHOLE]))):
                    yield from (FieldId(shape, place) for place in _byte_fields(columns))
                continue
            few = [n for n, column in enumerate(columns) if _could_be_tags(column)]
            for place, column in enumerate(columns):
                by = next((n for n in few if n != place and _labels(columns[n], column)), None)
                loose = (FieldId(each, place) for each in reversed(loose_shapes(shape, place)))
                if key := next(filter(is_one_field, loose), None):
                    yield key
                elif by is None:
                    yield FieldId(shape, place)
                else:
                    yield from (FieldId(shape, place, (by, label)) for label in set(columns[by]))


def as_field(key: FieldId, swing: Swing) -> KnobField:
    """The end at which the knob was left is the top."""
    ends = (swing.high, swing.low) if swing.last_end == swing.high else (swing.low, swing.high)
    steps = max(3, min(swing.steps, MOST_STEPS))
    # A knob that covers only part of its scale has the noise of the whole scale.
    usual_noise = 2 * min(max(abs(swing.low), abs(swing.high)), 4 * swing.range) / 1023
    measured_noise = swing.noise if swing.steps > 30 else 0  # a coarse knob's wobble is one step
    noise = max(measured_noise, usual_noise) * steps / swing.range
    return KnobField(key.shape, key.place, *ends, steps, round(noise, 2), key.label)


def _could_be_tags(column: tuple[float, ...]) -> bool:
    """A few small whole numbers, which leap. The volts before a decimal comma only creep."""
    tags = set(column)
    if not (1 < len(tags) <= MOST_LABELS and all(tag in range(256) for tag in tags)):
        return False
    return max(abs(one - other) for one, other in pairwise(column)) >= (max(tags) - min(tags)) / 2


def _labels(tags: tuple[float, ...], values: tuple[float, ...]) -> bool:
    """Whether a number says which knob the row is about, as the first does in `1,512` `2,300`.

    Then the value travels much less under each tag than it seems to when they are mixed.
    """
    last: dict[float, float] = {}
    apart = 0.0
    for tag, value in zip(tags, values, strict=True):
        apart += abs(value - last.get(tag, value))
        last[tag] = value
    return apart < 0.7 * sum(abs(after - before) for before, after in pairwise(values))


def _byte_fields(columns: list[tuple[float, ...]]) -> list[int]:
    """The whole byte if both its halves moved; or else each half, less a button."""
    high, low = ByteSplitter.HIGH_3_BITS, ByteSplitter.LOW_3_BITS
    if len(set(columns[high])) >= 3 and len(set(columns[low])) >= 4:
        return [ByteSplitter.WHOLE]
    places = []
    for half, bits in ((ByteSplitter.HIGH, high), (ByteSplitter.LOW, low)):
        pairs = pairwise(zip(columns[half], columns[bits], strict=True))
        # A knob that passes from 7 to 8 takes its other bits from 7 to 0. A button leaves them.
        leaps = (abs(b - a) for (was, a), (now, b) in pairs if (was < 8) != (now < 8))
        places.append(bits if max(leaps, default=0) <= 1 else half)
    return places
