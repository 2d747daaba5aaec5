"""Splitting what any sketch sends into rows of numbers, before anyone knows which is a knob.

A row has a shape, which is its line with every number as #, and the numbers. So `L: 512, R: -3.5`
has the shape `L:#,R:#`. A field is one place in the rows of one shape.
"""

import re
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pong.decoding import protocol

LONGEST_LINE = 200  # bytes; also the most that is ever held
MOST_FIELDS = 16  # in a line

LINE_END = re.compile(rb"[\r\n]")
# A minus after a digit only parts two numbers, as in 510-512.
NUMBER = re.compile(rb"((?<![\d])[-+])?(0x[\dA-Fa-f]{1,8}|\d{1,12}(?:\.\d{1,20})?)")
NUMBER_END = re.compile(rb"(?<=\d)(?=[^\d.x])")
HEADING = re.compile(rb"[A-Za-z][A-Za-z ]{0,15}\d?:? ?")
TWO_PADDED = re.compile(rb" ?(\d{4})(\d{4})")  # two numbers of four digits, with nothing between
STATE_WORD = re.compile(rb"(?i)\b(?:on|off|true|false|high|low|yes|no|pressed|released)\b")
HEX_NUMBER = re.compile(rb"(?<![\dA-Za-z])[\dA-F]{1,8}(?![\dA-Za-z:=])")
WORDS = re.compile(r"[^\W\d]+")
AND_SO_ON = "…"  # ends a loose shape
BLANKS = b" \t\0"


class Row(NamedTuple):
    shape: str
    numbers: tuple[float, ...]


class Splitter:
    def split(self, data: bytes) -> list[Row]:
        raise NotImplementedError

    def row(self, line: bytes) -> Row | None:
        return row_of(line)

    def skip_to_next_line(self) -> None:
        """Some bytes were lost, so the next ones may be the end of something."""


class LineSplitter(Splitter):
    ends = LINE_END

    def __init__(self) -> None:
        self.skip_to_next_line()

    def skip_to_next_line(self) -> None:
        self.unfinished = self.heading = b""
        self.in_step = False  # until a line ends, the "23" that we see may be the end of "1023"

    def lines(self, data: bytes) -> list[bytes]:
        """One that is too long comes out cut, but still too long."""
        *lines, rest = self.ends.split(self.unfinished + data)
        self.unfinished = rest[: LONGEST_LINE + 1]
        if lines and not self.in_step:
            del lines[0]
            self.in_step = True
        return [line[: LONGEST_LINE + 1] for line in lines if line]

    def split(self, data: bytes) -> list[Row]:
        return [row for line in self.lines(data) if (row := self.row(line))]

    def row(self, line: bytes) -> Row | None:
        """A bare number belongs with a word on the line before it, as in POT1, and then 723."""
        heading, self.heading = self.heading, line if HEADING.fullmatch(line) else b""
        return row_of(heading + b" " + line if NUMBER.fullmatch(line) else line)


class HexSplitter(LineSplitter):
    """For what Serial.print(value, HEX) gives: 3FF, with no 0x to say so."""

    def row(self, line: bytes) -> Row | None:
        found = HEX_NUMBER.findall(line)
        if not found or len(found) > MOST_FIELDS or len(line) > LONGEST_LINE:
            return None
        return Row(_tidied(HEX_NUMBER.sub(b"#", line)), tuple(int(n, 16) for n in found))


class OurSplitter(LineSplitter):
    def row(self, line: bytes) -> Row | None:
        reading = protocol.decode(line)
        return Row("ours", tuple(knob or 0 for knob in reading.knobs)) if reading else None


class RunOnSplitter(LineSplitter):
    """For text with no line ends, such as <512,300><512,301>: each number ends a line."""

    ends = NUMBER_END


class ByteSplitter(Splitter):
    """A byte may be one knob, or hold one in each half, perhaps with a button in its top bit."""

    WHOLE, HIGH, LOW, HIGH_3_BITS, LOW_3_BITS = range(5)

    def split(self, data: bytes) -> list[Row]:
        return [Row("byte", (b, b >> 4, b & 15, b >> 4 & 7, b & 7)) for b in data]


class JoystickSplitter(Splitter):
    """Each look at a joystick gives all of its axes, in 16 bits each."""

    def split(self, data: bytes) -> list[Row]:
        return [Row("axes", tuple(array("h", data)))] if data else []


class FirmataSplitter(Splitter):
    """An analog message is 0xE0 plus the pin, and then the value, seven bits at a time."""

    MESSAGE = re.compile(rb"[\xe0-\xef][\0-\x7f]{2}")

    def __init__(self) -> None:
        self.skip_to_next_line()

    def skip_to_next_line(self) -> None:
        self.tail = b""  # too short to be a message, but perhaps the start of one

    def split(self, data: bytes) -> list[Row]:
        data, self.tail = self.tail + data, (self.tail + data)[-2:]
        messages = self.MESSAGE.findall(data)
        return [Row(f"A{pin & 15}", (low + (high << 7),)) for pin, low, high in messages]


SPLITTERS: dict[str, Callable[[], Splitter]] = {
    "lines": LineSplitter,
    "hex": HexSplitter,
    "run-on": RunOnSplitter,
    "bytes": ByteSplitter,
    "firmata": FirmataSplitter,
    "joystick": JoystickSplitter,
    "ours": OurSplitter,
}


@lru_cache(maxsize=1024)
def loose_shapes(shape: str, place: int) -> tuple[str, str]:
    """For lines whose text varies: the shape up to this place, and that with any words in it."""
    start = "#".join(shape.split("#")[: place + 1]) + "#" + AND_SO_ON
    return start, WORDS.sub("?", start)


def fits(shape: str, wanted: str, place: int) -> bool:
    return shape == wanted or (wanted.endswith(AND_SO_ON) and wanted in loose_shapes(shape, place))


def row_of(line: bytes) -> Row | None:
    if padded := TWO_PADDED.fullmatch(line):
        line = b",".join(padded.groups())
    found = NUMBER.findall(line)
    if not found or len(found) > MOST_FIELDS or len(line) > LONGEST_LINE:
        return None
    numbers = (int(sign + n, 16) if b"x" in n else float(sign + n) for sign, n in found)
    return Row(shape_of(line), tuple(numbers))


def shape_of(line: bytes) -> str:
    return _tidied(NUMBER.sub(b"#", line))


def _tidied(line: bytes) -> str:
    return STATE_WORD.sub(b"?", line).translate(None, BLANKS).decode(errors="replace")
