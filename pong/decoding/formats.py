"""The kinds of format that a board can send, and the keys under which state.json stores them.

Kind           Example key   What the board sends
P1             Knob Pong     our own protocol
PLAIN_NUMBERS  pot#pot#      whole numbers on a line, read without a calibration
CALIBRATED     taught #,#    whatever controller set-up has calibrated
BUILT_IN       nibbles       a format that is chosen by name in the options

In a key, `#` stands for a number. The *shape* of a line is its text with a `#` for each number.

Only this module makes a key or looks inside one.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from pong.decoding import protocol
from pong.decoding.sketch_calibration import KnobField, SketchCalibration
from pong.decoding.splitters import ByteSplitter

AUTO = "auto"
FIRMATA = "firmata"
OWN_PROTOCOL_KEY = "Knob Pong"
CALIBRATED_KEY_PREFIX = "taught"  # saved in state.json, so it cannot be changed
# Release 1.0.0 stored its calibration of plain numbers under this key, whatever their shape.
ANY_NUMBERS_KEY = "numbers"
USUAL_SCALES = (1023, 4095, 16383, 65535)  # the highest reading with 10, 12, 14 and 16 bits


class FormatKind(Enum):
    """How the game reads what a board sends."""

    UNKNOWN = auto()  # it has given no readings yet
    OWN_PROTOCOL = auto()
    PLAIN_NUMBERS = auto()
    CALIBRATED = auto()
    BUILT_IN = auto()


class DetectedFormat(NamedTuple):
    """The format that a board turned out to send, and the scale of its readings."""

    kind: FormatKind = FormatKind.UNKNOWN
    key: str = ""  # another sketch on the same board most likely has another key
    scales: tuple[int, int] = (1023, 1023)  # each knob's highest reading; 0 if it has no such knob
    noises: tuple[float, float] = (0, 0)  # how far each knob wobbles at rest, if that is known
    readings_per_cycle: int = 1  # readings that it takes to hear every knob: 2 if each has a line

    @property
    def name(self) -> str:
        """Return what the player sees this format called."""
        if self.kind is FormatKind.PLAIN_NUMBERS:
            return "numbers"
        return "calibrated" if self.kind is FormatKind.CALIBRATED else self.key


OWN_PROTOCOL = DetectedFormat(
    FormatKind.OWN_PROTOCOL, OWN_PROTOCOL_KEY, (protocol.FULL_SCALE, protocol.FULL_SCALE)
)


class FormatOption(NamedTuple):
    """One value of the setting `[controller] format`."""

    help: str
    calibration: SketchCalibration | None = None
    start_command: bytes = b""  # written to the board, to make it start sending


def _byte_field(place: int, highest: int) -> KnobField:
    return KnobField(ByteSplitter.SHAPE, place, top=0, bottom=highest, steps=highest)


def _firmata_field(pin: str) -> KnobField:
    return KnobField(pin, place=0, top=0, bottom=1023, steps=1023)


FORMATS = {
    AUTO: FormatOption("our sketches, or whatever controller set-up has calibrated"),
    "byte": FormatOption(
        "one raw byte per reading",
        SketchCalibration("bytes", (_byte_field(ByteSplitter.WHOLE, 255), None)),
    ),
    "nibbles": FormatOption(
        "two knobs in one raw byte",  # a nibble is half of a byte
        SketchCalibration(
            "bytes", (_byte_field(ByteSplitter.HIGH, 15), _byte_field(ByteSplitter.LOW, 15))
        ),
    ),
    FIRMATA: FormatOption(
        "A0 and A1 of StandardFirmata",
        SketchCalibration("firmata", (_firmata_field("A0"), _firmata_field("A1")), baud=57600),
        bytes.fromhex("F07A0A00F7 C001 C101"),  # sample every 10 ms; report A0; report A1
    ),
}


def kind_of_key(key: str) -> FormatKind:
    """Return the kind of format that is stored under this key."""
    if key == OWN_PROTOCOL_KEY:
        return FormatKind.OWN_PROTOCOL
    if key in FORMATS:
        return FormatKind.BUILT_IN
    if key.startswith(CALIBRATED_KEY_PREFIX + " "):
        return FormatKind.CALIBRATED
    return FormatKind.PLAIN_NUMBERS if "#" in key else FormatKind.UNKNOWN


def calibrated_key(calibration: SketchCalibration) -> str:
    """Return a calibration's key, which is the same for any calibration of the same lines."""
    first_shape = min(field.shape for field in calibration.knobs if field)
    return f"{CALIBRATED_KEY_PREFIX} {first_shape}"


def plain_numbers_key(shape: str) -> str:
    """Return the key for plain numbers, which is their shape without its punctuation."""
    return re.sub(r"[^\w#?]", "", shape)


def usual_scale(value: float) -> int:
    """Return the smallest of the usual full scales that holds this value, or else the largest."""
    for scale in USUAL_SCALES:
        if scale >= value:
            return scale
    return USUAL_SCALES[-1]
