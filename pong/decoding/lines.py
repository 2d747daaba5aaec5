"""Turns lines of text from a board into knob readings. It can read three kinds of line:

P1|2046|----|0|0576   our own protocol, which the full sketch sends (protocol.py)
Volts: 2.50           a line of a sketch that the player has calibrated (calibrated.py)
512,300               plain whole numbers, which need no calibration (plain_numbers.py)
"""

from collections.abc import Iterable

from pong.decoding import protocol
from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.decoder import Decoder
from pong.decoding.formats import OWN_PROTOCOL, FormatKind
from pong.decoding.plain_numbers import PlainNumberDecoder
from pong.decoding.plausibility import is_text
from pong.decoding.protocol import Reading
from pong.decoding.splitters import LineSplitter


class LineDecoder(Decoder):
    """Tries each line as our own protocol, and then with each of some other decoders."""

    def __init__(self, others: Iterable[PlainNumberDecoder | CalibratedDecoder]) -> None:
        """Make a decoder. `others` are in order, with the likeliest first.

        Once one of them has read a line, those after it are dropped. That keeps the game from
        switching to a less likely format because of one odd line.
        """
        self.others = list(others)
        self.splitter = LineSplitter()

    def skip_to_next_line(self) -> None:
        self.splitter.skip_to_next_line()

    def feed(self, data: bytes) -> list[Reading]:
        readings = [self._read(line) for line in self.splitter.lines(data)]
        return [reading for reading in readings if reading is not None]

    def _read(self, line: bytes) -> Reading | None:
        if reading := protocol.decode(line):
            self.format = OWN_PROTOCOL
            # The board has the full sketch. If a later line is damaged on its way, no other decoder
            # must take the numbers that are left in it for a reading.
            self.others = []
            return reading
        for index, other in enumerate(self.others):
            if reading := other.decode(line):
                self.format = other.format
                del self.others[index + 1 :]
                return reading
        if protocol.is_newer_version(line):
            self.has_seen_newer_protocol = True
        if is_text(line) and line.strip():
            self.unrecognised_line_count += 1
        if self.format.kind is not FormatKind.UNKNOWN:  # an earlier line gave a reading
            self.damaged_line_count += 1
        return None
