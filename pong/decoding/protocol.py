"""The lines that our own sketch sends and obeys. docs/protocol.md is the full description."""

import re
from binascii import crc_hqx
from typing import NamedTuple

BAUD = 115200
LINES_PER_SECOND = 500
FULL_SCALE = 4092  # four readings of up to 1023, added up
UNWIRED = b"----"
REPORT = re.compile(rb"P1\|(\d{4}|----)\|(\d{4}|----)\|([0-3])\|")
ANY_VERSION = re.compile(rb"P(\d+)\|")


class Reading(NamedTuple):
    knobs: tuple[int | None, int | None]  # None where no knob is wired
    buttons: int = 0  # bit 0 is the first button, bit 1 the second


def with_checksum(text: bytes) -> bytes:
    return b"%s%04X\n" % (text, crc_hqx(text, 0xFFFF))


def has_valid_checksum(line: bytes) -> bool:
    """Whether a line, without its line end, matches its checksum."""
    return line[-4:] == b"%04X" % crc_hqx(line[:-4], 0xFFFF)


def decode(line: bytes) -> Reading | None:
    found = REPORT.fullmatch(line, 0, len(line) - 4)
    if not found or not has_valid_checksum(line):
        return None
    one, two, buttons = found.groups()
    knobs = (None if one == UNWIRED else int(one), None if two == UNWIRED else int(two))
    return Reading(knobs, int(buttons))


def is_newer(line: bytes) -> bool:
    found = ANY_VERSION.match(line)
    return found is not None and int(found[1]) > 1 and has_valid_checksum(line)


def encode(reading: Reading) -> bytes:
    one, two = (UNWIRED if knob is None else b"%04d" % knob for knob in reading.knobs)
    return with_checksum(b"P1|%s|%s|%d|" % (one, two, reading.buttons))


def leds_command(lit: int) -> bytes:
    return with_checksum(b"L|%d|" % lit)


def tone_command(hertz: int, milliseconds: int) -> bytes:
    return with_checksum(b"T|%04d|%04d|" % (hertz, milliseconds))
