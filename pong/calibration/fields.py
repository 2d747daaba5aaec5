"""Lists the *fields* in what a sketch has sent: the series of numbers that could each be one knob.

A *column* is the numbers at one place, row after row. Usually a field is simply one column of the
rows of one shape. There are two exceptions:

    255 Dark, 256 Dim, 257 Dim       one field, although the text changes
    1,512  2,300  1,513  2,301       two fields, told apart by the number in front

The first has the loose shape `#…`. In the second, the 1 and the 2 are *labels*: numbers that say
which knob the line is about.

A raw byte may hold one knob, or one in each half. Its row has both the whole byte and its halves
(see `ByteSplitter`).
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from math import sqrt
from typing import NamedTuple

from pong.calibration.recording import RowsByShape, TimedRow
from pong.decoding.splitters import ByteSplitter, label_places, loose_shapes, shape_matches

MAX_LABELS = 8  # a column with more different numbers than this is not a column of labels
JUMP_FRACTION = 0.125  # of a field's range; a knob seldom moves so far between two rows

Column = Sequence[float]


class FieldId(NamedTuple):
    """Says which numbers make up a field."""

    shape: str
    place: int
    label: tuple[int, float] | None = None  # its place and its number: (0, 2) for `2,300`

    def is_in(self, row: TimedRow) -> bool:
        """Return whether this row has a number of this field."""
        if self.place >= len(row.numbers) or not shape_matches(row.shape, self.shape, self.place):
            return False
        # A label is a pair of a place and a number, which is also what `enumerate` gives.
        return self.label is None or self.label in enumerate(row.numbers)


def rows_of(field: FieldId, rows: RowsByShape) -> list[TimedRow]:
    """Return the rows that have this field, in the order in which they arrived."""
    unlabelled = field._replace(label=None)
    groups = [group for group in rows.values() if unlabelled.is_in(group[0])]
    # Each group is the rows of one shape, in order. Only several groups together need sorting.
    matching = groups[0] if len(groups) == 1 else sorted(chain.from_iterable(groups))
    if field.label is None:
        return matching
    place, label = field.label
    return [row for row in matching if row.numbers[place] == label]


def columns_of(rows: Sequence[TimedRow]) -> list[Column]:
    """Return the numbers of some rows, place by place, as far as every row goes."""
    return list(zip(*(row.numbers for row in rows), strict=False))


def find_fields(rows: RowsByShape, known_labels: Mapping[FieldId, int]) -> Iterator[FieldId]:
    """Yield each field once, in the order in which the sketch prints them.

    `known_labels` gives the place of the label for any column that is already known to have one.
    """
    found: set[FieldId] = set()
    for shape, group in rows.items():
        columns = columns_of(group)
        possible_labels = [place for place, column in enumerate(columns) if could_be_labels(column)]
        for place, column in enumerate(columns):
            if place in label_places(shape) and len(set(column)) <= MAX_LABELS:
                continue  # it is only part of a name, as the 1 is in `pot1: 512`
            field = FieldId(shape, place)
            if any(other.place == place and other.is_in(group[0]) for other in found):
                continue  # it is part of a field with a loose shape
            if loose_field := _loose_field(field, rows):
                found.add(loose_field)
                yield loose_field
                continue
            label_place = known_labels.get(field)
            if label_place is None:
                label_place = _find_label_place(columns, place, possible_labels)
            if label_place is None:
                yield field
            else:
                for label in sorted(set(columns[label_place])):
                    yield FieldId(shape, place, (label_place, label))


def could_be_labels(column: Column) -> bool:
    """Return whether a column has only a few small whole numbers, and jumps between them.

    A sketch may print 2.75 volts as `2,75`. Its first column then has only the numbers 0 to 5, but
    it goes through them one by one, so they are not taken for labels.
    """
    labels = set(column)
    if not 1 < len(labels) <= MAX_LABELS or any(label not in range(256) for label in labels):
        return False
    largest_jump = max(abs(after - before) for before, after in pairwise(column))
    return largest_jump >= (max(labels) - min(labels)) / 2


def _find_label_place(columns: list[Column], place: int, possible_labels: list[int]) -> int | None:
    """Return the place of the label for the column at `place`, or None if it has no label."""
    for other in possible_labels:
        if other != place and _is_labelled_by(columns[other], columns[place]):
            return other
    # Two knobs that turn together have nearly the same values, so their labels show no jumps.
    return 0 if place > 0 and _takes_turns(columns[0]) else None


def _takes_turns(column: Column) -> bool:
    """Return whether a column goes 0, 1, 0, 1 or 1, 2, 1, 2, more regularly than noise could."""
    if set(column) not in ({0, 1}, {1, 2}):
        return False
    changes = sum(before != after for before, after in pairwise(column))
    # Noise changes it in half of the rows. The margin is four standard deviations of that count.
    return changes > len(column) / 2 + 2 * sqrt(len(column))


def _is_labelled_by(labels: Column, values: Column) -> bool:
    """Return whether the value jumps when the label changes, but is steady under each label."""
    last_by_label = {labels[0]: values[0]}
    # Three lists of how much the value changed. For `1,512  2,300  1,513`, the last row adds 213
    # to `jumps`, and 1 to `changes`.
    moves = []  # since the row before, if that had the same label
    jumps = []  # since the row before, if that had another label
    changes = []  # for each jump: since the last row that had the same label
    for (old_label, old_value), (label, value) in pairwise(zip(labels, values, strict=True)):
        if label == old_label:
            moves.append(abs(value - old_value))
        elif label in last_by_label:
            jumps.append(abs(value - old_value))
            changes.append(abs(value - last_by_label[label]))
        last_by_label[label] = value
    min_jump = max([JUMP_FRACTION * (max(values) - min(values)), *moves])
    return max(jumps, default=0) > min_jump and sum(changes) < sum(jumps) / 2


def _loose_field(field: FieldId, rows: RowsByShape) -> FieldId | None:
    """Return a field with a loose shape, if this number carries on in lines with other text."""
    for shape in reversed(loose_shapes(field.shape, field.place)):
        loose = FieldId(shape, field.place)
        shape_count = sum(loose.is_in(group[0]) for group in rows.values())
        if shape_count > 1 and _carries_on(rows_of(loose, rows), field.place):
            return loose
    return None


def _carries_on(rows: Sequence[TimedRow], place: int) -> bool:
    """Return whether a number stays about the same when the text around it changes.

    It does in `255 Dark`, `256 Dim`, which is one knob. It jumps in `L 512`, `R 300`, which is two.
    """
    moves_within_shape = []
    moves_across_shapes = []
    for before, after in pairwise(rows):
        move = abs(after.numbers[place] - before.numbers[place])
        if before.shape == after.shape:
            moves_within_shape.append(move)
        else:
            moves_across_shapes.append(move)
    values = [row.numbers[place] for row in rows]
    max_move = max([JUMP_FRACTION * (max(values) - min(values)), *moves_within_shape])
    jump_count = sum(move > max_move for move in moves_across_shapes)
    return len(moves_across_shapes) >= 2 and jump_count < len(moves_across_shapes) / 10


def one_half_moved(rows: Sequence[TimedRow]) -> bool:
    """Return whether just one half of a raw byte moved. If it is all one knob, both do."""
    # A half has moved if it has had three different values. Two could be only a flicker.
    high_moved = len({row.numbers[ByteSplitter.HIGH_3_BITS] for row in rows}) >= 3
    low_moved = len({row.numbers[ByteSplitter.LOW_3_BITS] for row in rows}) >= 3
    return high_moved != low_moved


def half_byte_fields(rows: Sequence[TimedRow]) -> Iterator[FieldId]:
    """Yield a field for each half of a raw byte, leaving out a top bit that is a button."""
    columns = columns_of(rows)
    halves = (
        (ByteSplitter.HIGH, ByteSplitter.HIGH_3_BITS),
        (ByteSplitter.LOW, ByteSplitter.LOW_3_BITS),
    )
    for four_bits, three_bits in halves:
        # The top bit is worth 8. When a knob goes from 7 to 8, that bit changes and the other three
        # go from 7 to 0. When a button changes the top bit, the other three stay as they were.
        top_bit_is_knob = any(
            (before < 8) != (after < 8) and abs(before % 8 - after % 8) > 1
            for before, after in pairwise(columns[four_bits])
        )
        yield FieldId(ByteSplitter.SHAPE, four_bits if top_bit_is_knob else three_bits)
