"""Keeps the recent rows of numbers from one board, in a limited amount of memory.

knob_finder.py searches these rows for a knob during the wizard.
"""

from collections import deque
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from pong.decoding.splitters import Row

MAX_SHAPES = 32
# A fast sketch sends more rows than are needed, so only a few are kept from each slice of time: the
# first three and the newest. Some sketches print two knobs in turn, as `1,512` and then `2,300`.
# Keeping rows that came one after the other makes sure that both knobs are recorded.
ROWS_PER_SLICE = 4
SLICE_SECONDS = 1 / 15
MAX_ROWS = 1000  # of each shape, which is the last 16 seconds or more


class TimedRow(NamedTuple):
    """A row, and when it arrived. Sorting these puts them in the order of arrival."""

    order: int  # 0 for the first row of the recording, 1 for the next, and so on
    time: float  # seconds
    shape: str
    numbers: tuple[float, ...]


RowsByShape = dict[str, list[TimedRow]]


class Recording:
    """The recent rows of each shape."""

    def __init__(self) -> None:
        self.rows: dict[str, deque[TimedRow]] = {}
        self._order = count()

    def add(self, rows: Iterable[Row], now: float) -> None:
        """Record the rows that have just arrived. `now` is in seconds."""
        this_slice = now // SLICE_SECONDS
        for shape, numbers in rows:
            if shape not in self.rows:
                self._add_shape(shape)
            kept = self.rows[shape]
            if kept and len(kept[0].numbers) != len(numbers):
                # A sketch may print a real #. Then `#5` and `4 5` both have the shape `##`, but
                # not the same count of numbers. Only rows like the first one are kept.
                continue
            has_enough = len(kept) >= ROWS_PER_SLICE
            if has_enough and kept[-ROWS_PER_SLICE].time // SLICE_SECONDS == this_slice:
                kept.pop()  # make room for the newest, which may be where the knob stopped
            kept.append(TimedRow(next(self._order), now, shape, numbers))

    def snapshot(self) -> RowsByShape:
        """Return a copy of the rows, which does not change when more rows are added."""
        return {shape: list(rows) for shape, rows in self.rows.items()}

    def _add_shape(self, shape: str) -> None:
        """Make room for the rows of a new shape, if need be by dropping the rarest one."""
        if len(self.rows) == MAX_SHAPES:
            rarest = min(self.rows, key=lambda old: len(self.rows[old]))
            del self.rows[rarest]
        self.rows[shape] = deque(maxlen=MAX_ROWS)
