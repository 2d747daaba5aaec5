"""Telling sense from what a wrong baud rate makes of it, and so finding the rate for Teach."""

from itertools import pairwise, starmap

from pong.sketches.decoder import is_text

# The likeliest first. Slower rates are left out: they send some boards into their bootloader.
BAUDS = (115200, 9600, 57600, 250000, 38400, 19200, 230400, 500000, 1000000, 74880, 4800, 2000000)
HOBBY_BAUD = 9600  # what nearly every tutorial puts in Serial.begin
FEWEST_BYTES, KEPT_BYTES = 6, 24  # to judge by
# A bit that lasts much too long or too short is heard as one of these.
SMEARS = bytes([0x00, 0x80, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE, 0xFF])
SMEARS_FOR = 2  # seconds; but a knob at the end of its turn sends 00 or FF too


def is_smooth(data: bytes) -> bool:
    """Whether these bytes could be a knob's, or two knobs' in a half each."""

    def is_leap(one: int, other: int) -> bool:
        halves = (abs((one >> shift & 7) - (other >> shift & 7)) for shift in (0, 4))
        return abs(one - other) > 80 and any(2 < gap < 6 for gap in halves)

    smeared = not data.translate(None, SMEARS) and len(set(data)) > 2
    return not smeared and sum(starmap(is_leap, pairwise(data))) < len(data) / 4


class Tuner:
    """It stays at a rate for as long as what comes could be text or a knob's bytes."""

    def __init__(self, baud: int) -> None:
        self.bauds = [baud, *(other for other in BAUDS if other != baud)]
        self.heard = b""
        self.smeared_since: float | None = None

    @property
    def baud(self) -> int:
        return self.bauds[0]

    def hear(self, data: bytes, now: float) -> bool:
        """Says whether it has moved on to another rate."""
        self.heard = heard = (self.heard + data)[-KEPT_BYTES:]
        if not data or len(heard) < FEWEST_BYTES or is_text(heard):
            return False
        if heard.translate(None, SMEARS):
            self.smeared_since = None
        elif self.smeared_since is None:
            self.smeared_since = now
        only_smears = self.smeared_since is not None and now - self.smeared_since > SMEARS_FOR
        if is_smooth(heard) and not only_smears:
            return False
        self.bauds.append(self.bauds.pop(0))
        self.heard, self.smeared_since = b"", None
        return True
