"""The decoder that follows a lesson: it picks the knobs' fields out of the rows."""

import re
from collections.abc import Iterable

from pong.decoding.decoder import Decoder, DetectedFormat
from pong.decoding.plausibility import ENOUGH_BYTES, is_smooth
from pong.decoding.protocol import Reading
from pong.decoding.sketch_calibration import TAUGHT, KnobField, SketchCalibration
from pong.decoding.splitters import SPLITTERS, Row, fits

FIRST_BYTES = 200
TWO_LINES = re.compile(rb"[ -~]{3}\r?\n[ -~]{3,80}\r?\n")  # no knob jumps about like that


class CalibratedDecoder(Decoder):
    def __init__(self, lesson: SketchCalibration, name: str = TAUGHT) -> None:
        self.lesson = lesson
        left, right = lesson.knobs
        self.style = DetectedFormat(
            name,
            format=lesson.format if name == TAUGHT else name,
            scales=(left.steps if left else 1, right.steps if right else 1),
            noises=(left.noise if left else 0, right.noise if right else 0),
            readings_a_round=2 if left and right and _take_turns(left, right) else 1,
            second_is_a_guess=name == "firmata",  # which reports A1 whether it is wired or not
        )
        self.splitter = SPLITTERS[lesson.encoding]()
        self.first_bytes = b""
        self.is_sure = lesson.encoding != "bytes"

    def feed(self, data: bytes) -> list[Reading]:
        if self.lesson.encoding == "bytes" and len(self.first_bytes) < FIRST_BYTES:
            # Any byte is a reading, so we check that these are not text, heard at whatever rate.
            first = self.first_bytes = (self.first_bytes + data)[:FIRST_BYTES]
            self.is_sure |= len(first) >= ENOUGH_BYTES
            rough = len(first) >= ENOUGH_BYTES and not is_smooth(first)
            self.refuses |= rough or TWO_LINES.search(first) is not None
        return [] if self.refuses else self.read(self.splitter.split(data))

    def decode(self, line: bytes) -> Reading | None:
        row = self.splitter.row(line)
        return next(iter(self.read([row])), None) if row else None

    def skip_to_next_line(self) -> None:
        self.splitter.skip_to_next_line()

    def read(self, rows: Iterable[Row]) -> list[Reading]:
        left, right = self.lesson.knobs
        readings = (Reading((_step(left, row), _step(right, row))) for row in rows)
        return [reading for reading in readings if reading.knobs != (None, None)]


def _take_turns(one: KnobField, other: KnobField) -> bool:
    first, last = sorted((one, other), key=lambda field: field.place)
    return first.label != last.label or not fits(last.shape, first.shape, first.place)


def _step(field: KnobField | None, row: Row) -> int | None:
    """From 0 at the top to `field.steps` at the bottom; or None if this row is about another."""
    if (
        not field
        or field.place >= len(row.numbers)
        or not fits(row.shape, field.shape, field.place)
    ):
        return None
    if field.label and field.label not in enumerate(row.numbers):
        return None
    share = (row.numbers[field.place] - field.top) / (field.bottom - field.top)
    return round(field.steps * share)  # even beyond its ends, where it must not seem to rest
