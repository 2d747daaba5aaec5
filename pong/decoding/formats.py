"""The table of formats. All but the first are lessons that the game knows by heart."""

from typing import NamedTuple

from pong.decoding.sketch_calibration import KnobField, SketchCalibration
from pong.decoding.splitters import ByteSplitter

AUTO = "auto"


class Format(NamedTuple):
    help: str
    lesson: SketchCalibration | None = None
    set_up: bytes = b""  # written to the board, to make it start


def _byte(place: int, highest: int) -> KnobField:
    return KnobField("byte", place, 0, highest, highest)


def _pin(name: str) -> KnobField:
    return KnobField(name, 0, 0, 1023, 1023)


FORMATS = {
    AUTO: Format("our sketch, or lines of numbers"),
    "byte": Format(
        "one raw byte a reading", SketchCalibration("bytes", (_byte(ByteSplitter.WHOLE, 255), None))
    ),
    "nibbles": Format(
        "two knobs in one raw byte",
        SketchCalibration("bytes", (_byte(ByteSplitter.HIGH, 15), _byte(ByteSplitter.LOW, 15))),
    ),
    "firmata": Format(
        "A0 and A1 of StandardFirmata",
        SketchCalibration("firmata", (_pin("A0"), _pin("A1")), baud=57600),
        bytes.fromhex("F07A0A00F7 C001 C101"),  # sample every 10 ms; report A0; report A1
    ),
}
