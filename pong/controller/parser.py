"""Bytes in, readings out, in every format. No port is touched here."""

import re

from pong.controller import protocol
from pong.controller.numbers import Numbers
from pong.controller.protocol import Reading

AUTO, OURS, NUMBERS, BYTE, NIBBLES = "auto", "Knob Pong", "numbers", "byte", "nibbles"
RAW_FORMATS = (BYTE, NIBBLES)
FULL_SCALES = {OURS: protocol.FULL_SCALE, BYTE: 255, NIBBLES: 15}
LONGEST_LINE = 80  # bytes; also the most that the parser ever holds
LINE_END = re.compile(rb"[\r\n]")
TEXT = bytes(range(32, 127)) + b"\t\r\n"


class Parser:
    def __init__(self, format: str = AUTO) -> None:
        self.format = format  # AUTO, until the lines show which they are
        self.numbers = Numbers()
        self.damaged = 0  # lines that gave no reading, since the format became known
        self.last_text = ""  # the latest line that was readable, but no reading
        self.newer_sketch = False
        self.skip_to_next_line()

    @property
    def full_scale(self) -> int:
        return FULL_SCALES.get(self.format, self.numbers.full_scale)

    def skip_to_next_line(self) -> None:
        """We have come in at an unknown place: the "23" that we see may be the end of "1023"."""
        self.unfinished = b""
        self.in_step = False

    def feed(self, data: bytes) -> list[Reading]:
        if self.format == BYTE:
            return [Reading((byte, None)) for byte in data]
        if self.format == NIBBLES:
            return [Reading((byte >> 4, byte & 15)) for byte in data]
        *lines, rest = LINE_END.split(self.unfinished + data)
        self.unfinished = rest[: LONGEST_LINE + 1]  # enough to know that it is too long
        if lines and not self.in_step:
            del lines[0]
            self.in_step = True
        return [reading for line in lines if line and (reading := self._read(line))]

    def _read(self, line: bytes) -> Reading | None:
        if len(line) <= LONGEST_LINE:
            if reading := protocol.decode(line):
                self.format = OURS
                return reading
            if self.format != OURS and (reading := self.numbers.decode(line)):
                self.format = NUMBERS
                return reading
            self.newer_sketch |= protocol.is_newer(line)
            if is_text(line) and line.strip():
                self.last_text = line.decode().strip()
        self.damaged += self.format != AUTO
        return None


def is_text(data: bytes) -> bool:
    return not data.translate(None, TEXT)
