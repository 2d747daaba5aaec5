"""What the game remembers about each board and its sketches, in the file state.json.

Each board has a `KnownBoard`, stored under its identity. That has a `KnownSketch` for each sketch
that the board has run, under the key of that sketch's format. So uploading another sketch never
loses the first one's calibration.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pong.decoding.formats import (
    FIRMATA,
    OWN_PROTOCOL_KEY,
    TWO_KNOBS_KEY,
    FormatKind,
    calibrated_key,
    kind_of_key,
)
from pong.decoding.sketch_calibration import SketchCalibration
from pong.decoding.splitters import Row
from pong.input.controller.ports import Board
from pong.options.schema import ControllerOptions
from pong.saved.contents import KnownBoard, KnownSketch
from pong.saved.store import Store

UNKNOWN_SKETCH = KnownSketch()


class KnownBoards:
    """Reads and changes the boards' entries in state.json."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def get(self, board: Board) -> KnownBoard:
        """Return a board's entry, or an empty one. Change it only through `update`."""
        return self.store.data.known.get(board.identity) or KnownBoard()

    def update(self, board: Board, **changes: Any) -> None:
        """Change some fields of a board's entry. Nothing is saved if they are as they were."""
        if replace(self.get(board), **changes) != self.get(board):
            with self._edit(board) as known:
                vars(known).update(changes)

    def sketch(self, board: Board, key: str) -> KnownSketch:
        """Return what is known about the sketch that sends the format with this key."""
        return self._sketches(board).get(key, UNKNOWN_SKETCH)

    def last_sketch(self, board: Board) -> KnownSketch:
        """Return what is known about the sketch that the board last played with."""
        return self.sketch(board, self.get(board).format)

    def update_sketch(self, board: Board, key: str, **changes: Any) -> None:
        """Change some fields of a sketch's entry. Nothing is saved if they are as they were."""
        old = self.sketch(board, key)
        new = replace(old, **changes)
        if new != old:
            with self._edit(board) as known:
                known.sketches[key] = new

    def calibrations(self, board: Board) -> list[SketchCalibration]:
        """Return the board's own calibrations, newest first, and then any that it borrows."""
        return [
            sketch.calibration
            for key, sketch in self._sketches(board).items()
            if sketch.calibration and kind_of_key(key) is FormatKind.CALIBRATED
        ]

    def add_calibrated_sketch(self, board: Board, sketch: KnownSketch) -> None:
        """Store the wizard's result, in place of any earlier one with the same key."""
        assert sketch.calibration
        with self._edit(board) as known:
            known.format = calibrated_key(sketch.calibration)
            known.sketches.pop(known.format, None)  # so that the new one goes to the end
            known.sketches[known.format] = sketch

    def forget_sketch(self, board: Board, key: str) -> None:
        """Forget the calibration of one format, and all else that is known about it."""
        with self._edit(board) as known:
            known.format = ""
            known.sketches[key] = UNKNOWN_SKETCH  # with no entry, it might borrow one

    def use_format(self, board: Board, key: str) -> None:
        """Save the format that a board plays with now.

        Our two sketches read the same two pins. So if the board has changed from one to the other,
        each knob keeps its direction. Their ranges differ, so those are kept apart.
        """
        old_key = self.get(board).format
        self.update(board, format=key)
        if {old_key, key} != {OWN_PROTOCOL_KEY, TWO_KNOBS_KEY}:
            return
        old, new = self._sketches(board).get(old_key), self.sketch(board, key)
        if not old:  # nobody chose its directions
            return
        knobs = list(new.knobs)
        old_pins, new_pins = _knobs_by_pin(old), _knobs_by_pin(new)
        for pin in old_pins.keys() & new_pins.keys():
            old_index, new_index = old_pins[pin], new_pins[pin]
            if _is_high_at_top(old, old_index) != _is_high_at_top(new, new_index):
                knobs[new_index] = replace(knobs[new_index], reverse=not knobs[new_index].reverse)
        self.update_sketch(board, key, knobs=tuple(knobs))

    def finish_old_calibration(
        self, board: Board, key: str, row: Row, baud: int
    ) -> SketchCalibration | None:
        """Complete an earlier release's calibration of these plain numbers, if there is one."""
        from pong.saved.upgrade import finish_calibration  # most runs never need it

        with self._edit(board) as known:
            sketch = finish_calibration(known, key, row)
        if sketch:
            self.add_calibrated_sketch(board, replace(sketch, baud=baud))
        return sketch.calibration if sketch else None

    def settings_for(self, board: Board, settings: ControllerOptions) -> ControllerOptions:
        """Return the options, overridden by whatever was chosen on screen for this board."""
        known = self.get(board)
        return settings._replace(
            request=known.request or settings.request,
            format=FIRMATA if known.firmata else settings.format,
            baud=known.chosen_baud or settings.baud,
        )

    def _sketches(self, board: Board) -> dict[str, KnownSketch]:
        """Return the board's own sketches, newest first, and then any calibrated ones it borrows.

        A board with no serial number gets a new identity when it is moved to another USB socket.
        So it borrows from boards of the same make, which may be the same board in other sockets.
        """
        known = self.get(board)
        sketches = dict(reversed(known.sketches.items()))
        is_plain = kind_of_key(known.format) is FormatKind.PLAIN_NUMBERS
        if is_plain and sketches.get(known.format, UNKNOWN_SKETCH).calibration:
            return sketches  # a borrowed one would be used before `finish_old_calibration` ran
        for identity, other in self.store.data.known.items():
            # For such a board, `usb_identity` is only the USB ID, such as "1a86:7523".
            if identity.startswith(f"{board.usb_identity} at "):
                for key, sketch in other.sketches.items():
                    if sketch.calibration and kind_of_key(key) is FormatKind.CALIBRATED:
                        sketches.setdefault(key, sketch)
        return sketches

    @contextmanager
    def _edit(self, board: Board) -> Iterator[KnownBoard]:
        """Give a `with` block the board's entry to change, and have the changes saved."""
        with self.store.edit() as saved:
            yield saved.known.setdefault(board.identity, KnownBoard())


def _knobs_by_pin(sketch: KnownSketch) -> dict[int, int]:
    """Return the index of the knob on each pin of one of our sketches. Pin 0 is A0."""
    if not sketch.calibration:
        return {0: 0, 1: 1}
    return {field.place: index for index, field in enumerate(sketch.calibration.knobs) if field}


def _is_high_at_top(sketch: KnownSketch, index: int) -> bool:
    """Return whether a knob's highest number puts its paddle at the top wall."""
    field = sketch.calibration.knobs[index] if sketch.calibration else None
    counts_upward = field is not None and field.top > field.bottom
    return counts_upward != sketch.knobs[index].reverse
