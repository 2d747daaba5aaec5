"""Tells real data from the nonsense that a port receives at a wrong baud rate.

Real data is either text or raw bytes. A raw byte holds one knob (0 to 255), or two knobs with four
bits each. A knob's values are *smooth*, which means that each is near the one before. Nonsense
jumps about.
"""

from itertools import pairwise

MIN_BYTES = 6  # fewer say nothing about the baud rate
BYTES_TO_JUDGE_SMOOTHNESS = 24  # `is_smooth` needs about this many to be reliable
# At a wrong baud rate each bit lasts much too long or too short, which gives these bytes.
# In binary, each is a run of ones and then a run of zeros, such as 11100000.
WRONG_BAUD_BYTES = bytes([0x00, 0x80, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE, 0xFF])
TEXT_BYTES = bytes(range(32, 127)) + b"\t\r\n"
BYTE_JUMP = 80  # a knob's byte seldom changes by more between two readings
NEAR_TOP = 0xF8  # 248; a byte from here to 255 may be a knob that is turned almost fully up


def is_text(data: bytes) -> bool:
    """Return whether these bytes are UTF-8 and mostly ASCII. A label may have a ° or an é."""
    other_bytes = data.translate(None, delete=TEXT_BYTES)
    if len(other_bytes) > len(data) / 4:
        return False
    # Bytes that are not UTF-8 become \ufffd. The first and last characters do not count, because
    # they may have been cut in half.
    return "\ufffd" not in data.decode(errors="replace")[1:-1]


def could_be_wrong_baud(data: bytes) -> bool:
    """Return whether every one of these bytes is typical of a wrong baud rate."""
    return not data.translate(None, delete=WRONG_BAUD_BYTES)


def is_smooth(data: bytes) -> bool:
    """Return whether these raw bytes could come from one knob, or from one in each half-byte."""
    # Three or more different bytes, all typical of a wrong rate, are not a knob's. The exception
    # is F8, FC, FE and FF (248 to 255), which a knob also gives as it reaches its highest value.
    if could_be_wrong_baud(data) and len(set(data)) > 2 and min(data) < NEAR_TOP:
        return False
    jumps = sum(_is_jump(before, after) for before, after in pairwise(data))
    return jumps < len(data) / 4


def _is_jump(before: int, after: int) -> bool:
    """Return whether a byte changed too much to be one knob, and also too much to be two knobs.

    With two knobs, each has four bits. But some sketches give a knob only the low three, and use
    the fourth for a button. Comparing only those three works for both kinds.
    """
    if abs(before - after) <= BYTE_JUMP:
        return False
    high_change = abs(((before >> 4) & 0b111) - ((after >> 4) & 0b111))
    low_change = abs((before & 0b111) - (after & 0b111))
    # A change of up to 2 is small. So is one of 6 or 7: when a knob with four bits goes from 7 to
    # 8, its low three bits go from 7 to 0.
    return 2 < high_change < 6 or 2 < low_change < 6
