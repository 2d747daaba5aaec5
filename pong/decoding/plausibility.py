"""Tells real data from the nonsense that a port receives at a wrong baud rate."""

from itertools import pairwise

MIN_BYTES = 6  # fewer say nothing about the baud rate
BYTES_TO_JUDGE_SMOOTHNESS = 24  # to judge whether raw bytes are smooth
# At a wrong baud rate each bit lasts much too long or too short, which gives these bytes.
WRONG_BAUD_BYTES = bytes([0x00, 0x80, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE, 0xFF])
TEXT_BYTES = bytes(range(32, 127)) + b"\t\r\n"
BYTE_JUMP = 80  # a knob's byte seldom changes by more between two readings
NEAR_TOP = 0xF8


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
    # A knob that is reaching the top gives F8, FC, FE and FF too, but those are close together.
    if could_be_wrong_baud(data) and len(set(data)) > 2 and min(data) < NEAR_TOP:
        return False
    jumps = sum(_is_jump(before, after) for before, after in pairwise(data))
    return jumps < len(data) / 4


def _is_jump(before: int, after: int) -> bool:
    """Return whether a byte jumped, both as a whole and in the low three bits of either half.

    The fourth bit of each half is left out, because it may be a button.
    """
    if abs(before - after) <= BYTE_JUMP:
        return False
    high_change = abs(((before >> 4) & 0b111) - ((after >> 4) & 0b111))
    low_change = abs((before & 0b111) - (after & 0b111))
    return 2 < high_change < 6 or 2 < low_change < 6  # 6 and 7 are small steps that wrapped
