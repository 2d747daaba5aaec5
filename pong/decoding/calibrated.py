"""Picks the knobs out of what a sketch sends, as its calibration says.

A splitter first cuts the bytes into rows. The calibration gives the shape and the place of each
knob's number, which is then scaled to steps. A knob that prints 0.00 to 5.00 volts has 500 steps,
so 2.50 is read as 250.
"""

import re

from pong.decoding.decoder import Decoder
from pong.decoding.formats import DetectedFormat, FormatKind, calibrated_key
from pong.decoding.plausibility import BYTES_TO_JUDGE_SMOOTHNESS, is_smooth
from pong.decoding.protocol import Reading
from pong.decoding.sketch_calibration import KnobField, SketchCalibration
from pong.decoding.splitters import SPLITTERS, Row, shape_matches

CHECKED_BYTES = 200  # the first raw bytes are checked, in case they do not come from a knob
# Finds two lines of text, which a knob's raw bytes never form. [ -~] is any printable character.
TWO_TEXT_LINES = re.compile(rb"[ -~]{3}\r?\n[ -~]{3,80}\r?\n")


class CalibratedDecoder(Decoder):
    """Gives readings from 0 at the top wall to each knob's number of steps at the bottom wall."""

    def __init__(self, calibration: SketchCalibration, built_in_name: str = "") -> None:
        """Make a decoder. Give `built_in_name`, such as "firmata", for a ready-made calibration.

        Those are in `formats.FORMATS`, and the player chooses one by name in the options.
        """
        self.calibration = calibration
        left, right = calibration.knobs
        has_two_lines = left and right and _on_separate_lines(left, right)
        self.format = DetectedFormat(
            kind=FormatKind.BUILT_IN if built_in_name else FormatKind.CALIBRATED,
            key=built_in_name or calibrated_key(calibration),
            scales=(left.steps if left else 0, right.steps if right else 0),
            noises=(left.noise if left else 0, right.noise if right else 0),
            readings_per_cycle=2 if has_two_lines else 1,
            calibration=calibration,
        )
        self.splitter = SPLITTERS[calibration.encoding]()
        self.first_bytes = b""
        # Any device's bytes would give raw byte readings, so those must be checked first.
        self.is_confirmed = calibration.encoding != "bytes"

    def feed(self, data: bytes) -> list[Reading]:
        if self.calibration.encoding == "bytes" and len(self.first_bytes) < CHECKED_BYTES:
            self._check_raw_bytes(data)
        if self.is_wrong_format:
            return []
        readings = [self._read(row) for row in self.splitter.split(data)]
        return [reading for reading in readings if reading is not None]

    def decode(self, line: bytes) -> Reading | None:
        """Return the reading on one whole line, or None if the line has no knob on it."""
        row = self.splitter.parse_line(line)
        return self._read(row) if row else None

    def skip_to_next_line(self) -> None:
        self.splitter.skip_to_next_line()

    def _check_raw_bytes(self, data: bytes) -> None:
        """Look for signs of text or of a wrong baud rate, since any byte would give a reading."""
        self.first_bytes = (self.first_bytes + data)[:CHECKED_BYTES]
        if len(self.first_bytes) >= BYTES_TO_JUDGE_SMOOTHNESS:
            self.is_confirmed = True
            if not is_smooth(self.first_bytes):  # they jump about, as a knob's values never do
                self.is_wrong_format = True
        if TWO_TEXT_LINES.search(self.first_bytes):
            self.is_wrong_format = True

    def _read(self, row: Row) -> Reading | None:
        left, right = self.calibration.knobs
        knobs = (_read_field(left, row), _read_field(right, row))
        return None if knobs == (None, None) else Reading(knobs)


def to_steps(field: KnobField, number: float) -> int:
    """Scale a sketch's number to 0 at the top and `field.steps` at the bottom, without clamping."""
    return round(field.steps * (number - field.top) / (field.bottom - field.top))


def _read_field(field: KnobField | None, row: Row) -> int | None:
    """Return one knob's reading in steps, or None if this row does not have that knob."""
    if not field or field.place >= len(row.numbers):
        return None
    if not shape_matches(row.shape, field.shape, field.place):
        return None
    # `field.label` is a pair (place, number), such as (0, 2), like the pairs of `enumerate`.
    if field.label and field.label not in enumerate(row.numbers):
        return None
    return to_steps(field, row.numbers[field.place])


def _on_separate_lines(one: KnobField, other: KnobField) -> bool:
    """Return whether the sketch prints these two knobs on different lines."""
    first, last = sorted((one, other), key=lambda field: field.place)
    return first.label != last.label or not shape_matches(last.shape, first.shape, first.place)
