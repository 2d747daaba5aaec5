"""Lists the *formats*, which are the ways in which a sketch can write its knobs' values.

Each format has a *key*: a short text under which the game saves what it knows about that format,
in the file state.json. Only this module makes a key or looks inside one.

    Kind           Example key   What the board sends
    OWN_PROTOCOL   Knob Pong     the lines of the game's own sketch (see protocol.py)
    PLAIN_NUMBERS  L#R#          whole numbers, as in `L: 512, R: 300`, read with no calibration
    CALIBRATED     taught #,#    anything for which the wizard has made a calibration
    BUILT_IN       nibbles       one of `FORMATS`, which the player chooses by name in the options
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from pong.decoding import protocol
from pong.decoding.sketch_calibration import KnobField, SketchCalibration
from pong.decoding.splitters import ByteSplitter, Row

AUTO = "auto"  # the value of a setting that lets the game choose the format or the baud rate
FIRMATA = "firmata"  # the protocol of StandardFirmata, an example sketch in the Arduino IDE
OWN_PROTOCOL_KEY = "Knob Pong"
CALIBRATED_KEY_PREFIX = "taught"  # saved in state.json, so it cannot be changed
TWO_KNOBS_KEY = "taught #,#"  # what firmware/two_knobs has, once it is set up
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
    key: str = ""  # its name in state.json, which also tells one sketch from another
    scales: tuple[int, int] = (1023, 1023)  # each knob's highest reading; 0 if it has no such knob
    noises: tuple[float, float] = (0, 0)  # how far each knob wobbles at rest; 0 if unknown
    readings_per_cycle: int = 1  # 2 if the sketch prints each knob on a line of its own
    calibration: SketchCalibration | None = None  # by which it is read, if any
    row: Row | None = None  # for plain numbers: one of the sketch's lines

    @property
    def name(self) -> str:
        """Return what the player sees this format called."""
        if self.kind is FormatKind.PLAIN_NUMBERS:
            return "numbers"
        return "calibrated" if self.kind is FormatKind.CALIBRATED else self.key


OWN_PROTOCOL = DetectedFormat(
    FormatKind.OWN_PROTOCOL, OWN_PROTOCOL_KEY, scales=(protocol.FULL_SCALE, protocol.FULL_SCALE)
)


class FormatOption(NamedTuple):
    """One value of the setting `[controller] format`."""

    help: str
    calibration: SketchCalibration | None = None
    baud: int = 9600
    start_command: bytes = b""  # written to the board, to make it start sending


def _byte_field(place: int, highest: int) -> KnobField:
    """Return the field for a knob in a byte. `place` picks the whole byte, or one half of it."""
    return KnobField(ByteSplitter.SHAPE, place, top=0, bottom=highest, steps=highest)


def _firmata_field(pin: str) -> KnobField:
    """Return the field for a knob on this pin. In Firmata, a pin's name serves as the shape."""
    return KnobField(shape=pin, place=0, top=0, bottom=1023, steps=1023)


FORMATS = {
    AUTO: FormatOption("our sketches, or whatever controller set-up has calibrated"),
    "byte": FormatOption(
        "one raw byte per reading",
        SketchCalibration(
            encoding="bytes", knobs=(_byte_field(ByteSplitter.WHOLE, highest=255), None)
        ),
    ),
    "nibbles": FormatOption(
        "two knobs in one raw byte",  # a nibble is half of a byte
        SketchCalibration(
            encoding="bytes",
            knobs=(
                _byte_field(ByteSplitter.HIGH, highest=15),
                _byte_field(ByteSplitter.LOW, highest=15),
            ),
        ),
    ),
    FIRMATA: FormatOption(
        "A0 and A1 of StandardFirmata",
        SketchCalibration(encoding="firmata", knobs=(_firmata_field("A0"), _firmata_field("A1"))),
        baud=57600,
        # Firmata's commands to sample every 10 ms, and to report A0 to A5.
        # The wizard may choose any of those pins.
        start_command=bytes.fromhex("F07A0A00F7 C001 C101 C201 C301 C401 C501"),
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
    # The two knobs may have different shapes. Sorting makes the key the same if they are swapped.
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
