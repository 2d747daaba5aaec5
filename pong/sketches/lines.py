"""The decoder for lines of text: our own protocol, or else plain numbers or what was taught."""

from pong.sketches import protocol
from pong.sketches.decoder import Decoder, Style
from pong.sketches.fields import LONGEST_LINE, LineSplitter
from pong.sketches.numbers import Numbers
from pong.sketches.protocol import Reading
from pong.sketches.sense import is_text
from pong.sketches.taught import Taught

OURS = Style("Knob Pong", (protocol.FULL_SCALE, protocol.FULL_SCALE))


class Lines(Decoder):
    def __init__(self, others: Numbers | Taught | None) -> None:
        self.others = others
        self.splitter = LineSplitter()

    def skip_to_next_line(self) -> None:
        self.splitter.skip_to_next_line()

    def feed(self, data: bytes) -> list[Reading]:
        return [reading for line in self.splitter.lines(data) if (reading := self._read(line))]

    def _read(self, line: bytes) -> Reading | None:
        if reading := protocol.decode(line):
            self.style = OURS
            return reading
        others = self.others
        if others and self.style is not OURS and len(line) <= LONGEST_LINE:
            if reading := others.decode(line):
                self.style = others.style
                return reading
            if isinstance(others, Numbers) and others.looks_right(line):
                self.only_zeros = others.only_zeros
                return None  # it wants to see a few more like it
        self.newer_sketch |= protocol.is_newer(line)
        if is_text(line) and line.strip():
            self.unread_lines += 1
            self.last_text = line.decode(errors="replace").strip()
        self.damaged += bool(self.style.name)
        return None
