"""Splits whatever a sketch sends into rows of numbers, before anyone knows which is a knob.

A *row* has a *shape* and some numbers. The shape is the line with each number replaced by `#` and
the spaces removed, so `L: 512, R: -3.5` has the shape `L:#,R:#` and the numbers 512 and -3.5.
A *place* is an index into those numbers: -3.5 is at place 1.

An *encoding* is a way to write numbers, such as lines of text, or *raw bytes*, which are values
sent with `Serial.write(value)`. There is one splitter for each encoding.

Some lines have text that varies, such as `255 Dark` and `256 Dim`. A *loose shape* such as `#…`
matches every line that begins the same way.
"""

import re
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pong.decoding import protocol

MAX_LINE_LENGTH = 200  # bytes; also the most that is ever buffered
MAX_FIELDS = 16  # on one line

LINE_END = re.compile(rb"[\r\n]")
# A sign, and then a number such as 512, 2.50 or 0x1FF.
# A minus after a digit is only a separator, as in 510-512.
NUMBER = re.compile(rb"((?<![\d])[-+])?(0x[\dA-Fa-f]{1,8}|\d{1,12}(?:\.\d{1,20})?)")
NUMBER_END = re.compile(rb"(?<=\d)(?=[^\d.x])")  # the position just after a number's last digit
# Such as 3FF. The A0 of `A0: 3FF` is not one, because it has : or = after it.
HEX_NUMBER = re.compile(rb"(?<![\dA-Za-z])[\dA-F]{1,8}(?![\dA-Za-z:=])")
TWO_PADDED_NUMBERS = re.compile(rb" ?(\d{4})(\d{4})")  # such as 05120300, for 512 and 300
HEADING = re.compile(rb"[A-Za-z][A-Za-z ]{0,15}\d?:? ?")  # such as POT1, on a line of its own
# These become ? in a shape, so that pressing a button does not change it.
STATE_WORD = re.compile(rb"(?i)\b(?:on|off|true|false|high|low|yes|no|pressed|released)\b")
WORD = re.compile(r"[^\W\d]+")  # letters of any alphabet
LABEL = re.compile(r"[A-Za-z?][\w#?]{0,15}[:=]")  # a name in a shape, such as `pot#:`
LOOSE_ENDING = "…"
BLANKS = b" \t\0"


class Row(NamedTuple):
    """The numbers on one line, or in one binary message, and the shape that they came in."""

    shape: str
    numbers: tuple[float, ...]


class Splitter:
    """The base class of the splitters. There is one for each encoding."""

    def split(self, data: bytes) -> list[Row]:
        """Take the next bytes from the port, and return the rows that they complete."""
        raise NotImplementedError

    def parse_line(self, line: bytes) -> Row | None:
        """Return the row for one whole line, or None if it has no numbers or is too long."""
        return parse_row(line)

    def skip_to_next_line(self) -> None:
        """Drop the unfinished line, because some bytes were lost."""


class LineSplitter(Splitter):
    """Splits lines of text that have decimal numbers in them."""

    line_end = LINE_END

    def __init__(self) -> None:
        self.skip_to_next_line()

    def skip_to_next_line(self) -> None:
        self.unfinished = b""
        self.heading = b""
        self.has_seen_line_end = False  # until then, "23" may be only the end of "1023"

    def lines(self, data: bytes) -> list[bytes]:
        """Return the lines that these bytes complete. Empty ones are left out.

        A line that is too long is cut to one byte over the limit, so it is still seen as too long.
        """
        *lines, rest = self.line_end.split(self.unfinished + data)
        self.unfinished = rest[: MAX_LINE_LENGTH + 1]
        if lines and not self.has_seen_line_end:
            del lines[0]
            self.has_seen_line_end = True
        return [line[: MAX_LINE_LENGTH + 1] for line in lines if line]

    def split(self, data: bytes) -> list[Row]:
        rows = [self.parse_line(line) for line in self.lines(data)]
        return [row for row in rows if row is not None]

    def parse_line(self, line: bytes) -> Row | None:
        """Parse a line. A bare number is joined to a heading just before it: `POT1`, `723`."""
        previous_heading = self.heading
        self.heading = line if HEADING.fullmatch(line) else b""
        if NUMBER.fullmatch(line):
            return parse_row(previous_heading + b" " + line)
        return parse_row(line)


class HexSplitter(LineSplitter):
    """Splits what `Serial.print(value, HEX)` gives, such as 3FF with no 0x before it."""

    def parse_line(self, line: bytes) -> Row | None:
        numbers = HEX_NUMBER.findall(line)
        if not numbers or len(numbers) > MAX_FIELDS or len(line) > MAX_LINE_LENGTH:
            return None
        shape = _tidy_shape(HEX_NUMBER.sub(b"#", line))
        return Row(shape, tuple(int(number, 16) for number in numbers))


class OwnProtocolSplitter(LineSplitter):
    """Splits the lines of the game's own sketch, so that its knobs can be calibrated too."""

    def parse_line(self, line: bytes) -> Row | None:
        reading = protocol.decode(line)
        if not reading:
            return None
        # A pin with no knob reads its highest value. So the sketch also reports a real knob as
        # missing (None) if it has been turned fully up ever since the board started. Counting
        # None as the highest value lets such a knob be calibrated like any other.
        knobs = (protocol.FULL_SCALE if knob is None else knob for knob in reading.knobs)
        return Row("#|#", tuple(knobs))


class RunOnSplitter(LineSplitter):
    """Splits text with no line ends, such as `<512,300><512,301>`, after each number."""

    line_end = NUMBER_END


class ByteSplitter(Splitter):
    """Splits each raw byte in every way in which it could hold knobs.

    It may be one knob, or hold one in each half, perhaps with a button in the half's top bit.
    """

    SHAPE = "byte"
    # The places in a row: the whole byte, its two halves, and each half without its top bit.
    WHOLE, HIGH, LOW, HIGH_3_BITS, LOW_3_BITS = range(5)
    VALUE_COUNTS = (256, 16, 16, 8, 8)  # how many different values each place can have

    def split(self, data: bytes) -> list[Row]:
        rows = []
        for byte in data:
            high = byte >> 4
            low = byte & 0b1111
            rows.append(Row(self.SHAPE, (byte, high, low, high & 0b111, low & 0b111)))
        return rows


class JoystickSplitter(Splitter):
    """Splits a joystick's state: all of its axes, as signed 16-bit numbers ("h" to `array`)."""

    def split(self, data: bytes) -> list[Row]:
        return [Row("axes", tuple(array("h", data)))] if data else []


class FirmataSplitter(Splitter):
    """Splits the analog messages of StandardFirmata, an example sketch in the Arduino IDE.

    A message is three bytes: 0xE0 plus the pin's number, the value's low 7 bits, and its high 7.
    The row's shape is the pin's name, such as A0.
    """

    MESSAGE = re.compile(rb"[\xe0-\xef][\0-\x7f]{2}")

    def __init__(self) -> None:
        self.skip_to_next_line()

    def skip_to_next_line(self) -> None:
        self.tail = b""  # too short to be a message, but perhaps the start of one

    def split(self, data: bytes) -> list[Row]:
        data = self.tail + data
        self.tail = data[-2:]
        messages = self.MESSAGE.findall(data)
        return [Row(f"A{pin & 0x0F}", (low + (high << 7),)) for pin, low, high in messages]


SPLITTERS: dict[str, Callable[[], Splitter]] = {
    "lines": LineSplitter,
    "hex": HexSplitter,
    "run-on": RunOnSplitter,
    "bytes": ByteSplitter,
    "firmata": FirmataSplitter,
    "joystick": JoystickSplitter,
    "ours": OwnProtocolSplitter,
}


def parse_row(line: bytes) -> Row | None:
    """Return the shape and numbers of a line, or None if it has none or is past the limits."""
    if padded := TWO_PADDED_NUMBERS.fullmatch(line):
        line = b",".join(padded.groups())
    matches = NUMBER.findall(line)
    if not matches or len(matches) > MAX_FIELDS or len(line) > MAX_LINE_LENGTH:
        return None
    numbers = (
        int(sign + digits, 16) if b"x" in digits else float(sign + digits)
        for sign, digits in matches
    )
    return Row(shape_of(line), tuple(numbers))


def shape_of(line: bytes) -> str:
    """Return a line with each number replaced by `#`, and without its spaces."""
    return _tidy_shape(NUMBER.sub(b"#", line))


def _tidy_shape(shape: bytes) -> str:
    """Return a shape as text, without its spaces and with ? for words such as ON and OFF."""
    return STATE_WORD.sub(b"?", shape).translate(None, BLANKS).decode(errors="replace")


@lru_cache(maxsize=1024)
def label_places(shape: str) -> frozenset[int]:
    """Return the places of the numbers that are only part of a label, as 1 is in `pot1: 512`."""
    places: set[int] = set()
    for label in LABEL.finditer(shape):
        first = shape.count("#", 0, label.start())
        places.update(range(first, first + label[0].count("#")))
    return frozenset(places)


@lru_cache(maxsize=1024)
def loose_shapes(shape: str, place: int) -> tuple[str, str]:
    """Return two loose shapes for a field. Both ignore whatever comes after its number.

    The second also has ? for each word before the number, so that those words may vary too.
    For the number in `Dark:#lux`, they are `Dark:#…` and `?:#…`.
    """
    beginning = "#".join(shape.split("#")[: place + 1]) + "#" + LOOSE_ENDING
    return beginning, WORD.sub("?", beginning)


def shape_matches(shape: str, wanted: str, place: int) -> bool:
    """Return whether a row of this shape holds the field at `place` of the `wanted` shape."""
    if shape == wanted:
        return True
    return wanted.endswith(LOOSE_ENDING) and wanted in loose_shapes(shape, place)
