"""Tells real data from what a wrong baud rate makes of it."""

from itertools import pairwise

MIN_BYTES = 6  # fewer say nothing about the baud rate
ENOUGH_BYTES = 24  # to judge whether raw bytes are smooth
# At a wrong baud rate each bit lasts much too long or too short, which gives these bytes.
WRONG_BAUD_BYTES = bytes([0x00, 0x80, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE, 0xFF])
TEXT_BYTES = bytes(range(32, 127)) + b"\t\r\n"
BYTE_JUMP = 80  # a knob's byte seldom changes by more between two readings


def is_text(data: bytes) -> bool:
    """Return whether these bytes are UTF-8 and mostly ASCII. A label may have a ° or an é."""
    if len(data.translate(None, TEXT_BYTES)) > len(data) / 4:
        return False
    # The first and last characters may have been cut in half.
    return "\ufffd" not in data.decode(errors="replace")[1:-1]


def could_be_wrong_baud(data: bytes) -> bool:
    """Return whether every one of these bytes is typical of a wrong baud rate."""
    return not data.translate(None, WRONG_BAUD_BYTES)


def is_smooth(data: bytes) -> bool:
    """Return whether these raw bytes could be one knob's, or two knobs' in a half each."""
    # A knob that is reaching the top gives F8, FC, FE and FF too, but those are close together.
    if could_be_wrong_baud(data) and len(set(data)) > 2 and min(data) < 0xF8:
        return False
    jumps = sum(_is_jump(before, after) for before, after in pairwise(data))
    return jumps < len(data) / 4


def _is_jump(before: int, after: int) -> bool:
    """Return whether a byte jumped, both as a whole and in the low three bits of either half."""
    if abs(before - after) <= BYTE_JUMP:
        return False
    high_change = abs((before >> 4 & 7) - (after >> 4 & 7))
    low_change = abs((before & 7) - (after & 7))
    return 2 < high_change < 6 or 2 < low_change < 6  # 6 and 7 are small steps that wrapped
