"""What the game remembers about each board and its sketches, in the file state.json.

Each board has a `KnownBoard`, stored under the board's *identity*. That is its USB ID with its
serial number or, if it has none, with its USB socket, as in "1a86:7523 at 1-3".

A *format* is the way in which a sketch prints its knob values. A *key* is a string that names a
format, such as "##" for *plain numbers* like "512,300". A `KnownBoard` has:

- `format`: the key of the format that the board was last played with.
- `sketches`: facts about each sketch, such as its baud rate, by key.
- `lessons`: the *calibrations*, by key. A calibration is the result of controller set-up. It says
  which of a sketch's numbers are knobs, and gives their values at each end.

Because these are stored by key, uploading another sketch never loses the first one's calibration.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pong.decoding.formats import (
    ANY_NUMBERS_KEY,
    FIRMATA,
    DetectedFormat,
    FormatKind,
    calibrated_key,
    kind_of_key,
)
from pong.decoding.sketch_calibration import SketchCalibration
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
        return self.get(board).sketches.get(key, UNKNOWN_SKETCH)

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

    def assign_old_calibration(self, board: Board, key: str) -> None:
        """Move a calibration that Knob Pong 1.0.0 saved to this key, if the key has no entry yet.

        That version had one entry for all plain numbers, under `ANY_NUMBERS_KEY`.
        """
        sketches = self.get(board).sketches
        if ANY_NUMBERS_KEY in sketches and key not in sketches:
            with self._edit(board) as known:
                known.sketches[key] = known.sketches.pop(ANY_NUMBERS_KEY)

    def calibrations(self, board: Board) -> list[SketchCalibration]:
        """Return the board's own calibrations, newest first, and then any that it can borrow.

        A board with no serial number gets a new identity when it is moved to another USB socket.
        So it borrows from its *lookalikes*, which may be the same board in its earlier sockets.
        """
        known = self.get(board)
        own = [calibration for calibration in reversed(known.lessons.values()) if calibration]
        is_plain = kind_of_key(known.format) is FormatKind.PLAIN_NUMBERS
        if is_plain and self.last_sketch(board).calibrated:
            # An older version of the game calibrated this board, and saved the result in
            # `sketches`. Borrow nothing, because a borrowed calibration would be used instead.
            return own
        borrowed = [
            calibration
            for other in self._lookalikes(board)
            for key, calibration in other.lessons.items()
            if calibration and key not in known.lessons
        ]
        return own + borrowed

    def forget_sketch(self, board: Board, format: DetectedFormat) -> None:
        """Forget the calibration of one format, and all else that is known about it."""
        with self._edit(board) as known:
            known.format = ""
            known.sketches.pop(format.key, None)
            if format.kind is FormatKind.CALIBRATED:
                # Keep the key, with None, so that `calibrations` does not borrow a replacement.
                known.lessons[format.key] = None

    def add_calibration(self, board: Board, calibration: SketchCalibration) -> None:
        """Store the result of controller set-up, in place of any earlier one with the same key."""
        key = calibrated_key(calibration)
        with self._edit(board) as known:
            known.format = key
            known.sketches.pop(key, None)
            known.lessons.pop(key, None)  # so that the new one goes to the end
            known.lessons[key] = calibration

    def settings_for(self, board: Board, settings: ControllerOptions) -> ControllerOptions:
        """Return the options, overridden by whatever was chosen on screen for this board.

        `request` is text to send to a sketch that waits to be asked for each reading. `firmata`
        means that the board runs StandardFirmata, an example sketch in the Arduino IDE.
        """
        known = self.get(board)
        return settings._replace(
            request=known.request or settings.request,
            format=FIRMATA if known.firmata else settings.format,
            baud=known.baud or settings.baud,
        )

    def _lookalikes(self, board: Board) -> list[KnownBoard]:
        """Return the entries of boards of the same make with no serial number, in any socket."""
        # For such a board, `usb_identity` is only the USB ID, such as "1a86:7523".
        entries = self.store.data.known.items()
        return [
            known for identity, known in entries if identity.startswith(f"{board.usb_identity} at ")
        ]

    @contextmanager
    def _edit(self, board: Board) -> Iterator[KnownBoard]:
        """Give a `with` block the board's entry to change, and have the changes saved."""
        with self.store.edit() as saved:
            yield saved.known.setdefault(board.identity, KnownBoard())
