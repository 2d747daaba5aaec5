"""The decoder for lines of text: our own protocol, or else what was taught or plain numbers."""

from collections.abc import Iterable

from pong.decoding import protocol
from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.decoder import Decoder, DetectedFormat
from pong.decoding.plain_numbers import PlainNumberDecoder
from pong.decoding.plausibility import is_text
from pong.decoding.protocol import Reading
from pong.decoding.splitters import LONGEST_LINE, LineSplitter

P1 = DetectedFormat("Knob Pong", "Knob Pong", (protocol.FULL_SCALE, protocol.FULL_SCALE))


class LineDecoder(Decoder):
    def __init__(self, others: Iterable[PlainNumberDecoder | CalibratedDecoder]) -> None:
        """The likeliest come first. Once one has read a line, those after it are not tried."""
        self.others = list(others)
        self.splitter = LineSplitter()

    def skip_to_next_line(self) -> None:
        self.splitter.skip_to_next_line()

    def feed(self, data: bytes) -> list[Reading]:
        return [reading for line in self.splitter.lines(data) if (reading := self._read(line))]

    def _read(self, line: bytes) -> Reading | None:
        if reading := protocol.decode(line):
            self.style, self.others = P1, []
            return reading
        for n, other in enumerate(self.others if len(line) <= LONGEST_LINE else ()):
            if reading := other.decode(line):
                self.style, self.others = other.style, self.others[: n + 1]
                return reading
            if isinstance(other, PlainNumberDecoder) and other.looks_right(line):
                self.only_zeros = other.only_zeros
                return None  # it wants to see a few more like it
        self.newer_sketch |= protocol.is_newer(line)
        if is_text(line) and line.strip():
            self.unread_lines += 1
            self.last_text = line.decode(errors="replace").strip()
        self.damaged += bool(self.style.name)
        return None
