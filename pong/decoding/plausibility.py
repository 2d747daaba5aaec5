"""Telling sense from what a wrong baud rate makes of it."""

from itertools import pairwise, starmap

# The likeliest first. Slower rates are left out: they send some boards into their bootloader.
BAUDS = (115200, 9600, 57600, 250000, 38400, 19200, 230400, 500000, 1000000, 74880, 4800, 2000000)
HOBBY_BAUD = 9600  # what nearly every tutorial puts in Serial.begin
FEWEST_BYTES, ENOUGH_BYTES = 6, 24  # to judge by
# A bit that lasts much too long or too short is heard as one of these.
WRONG_BAUD_BYTES = bytes([0x00, 0x80, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE, 0xFF])
TEXT = bytes(range(32, 127)) + b"\t\r\n"


def is_text(data: bytes) -> bool:
    """Mostly, since a label may have a ° or an é in it."""
    return len(data.translate(None, TEXT)) <= len(data) / 4 and (
        "\ufffd" not in data.decode(errors="replace")[1:-1]
    )


def is_smooth(data: bytes) -> bool:
    """Whether these bytes could be a knob's, or two knobs' in a half each."""

    def is_leap(one: int, other: int) -> bool:
        halves = (abs((one >> shift & 7) - (other >> shift & 7)) for shift in (0, 4))
        return abs(one - other) > 80 and any(2 < gap < 6 for gap in halves)

    smeared = not data.translate(None, WRONG_BAUD_BYTES) and len(set(data)) > 2
    return not smeared and sum(starmap(is_leap, pairwise(data))) < len(data) / 4
