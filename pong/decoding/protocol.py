"""Reads and writes the lines of P1, the protocol of *the full sketch*, which is firmware/knob_pong.

    P1|2046|----|0|0576     from the board: first knob, second knob, buttons, checksum
    L|1|81B8                to the board: which LEDs to light, checksum
    T|0492|0016|446E        to the board: a tone's hertz and milliseconds, checksum

P1 stands for version 1 of the protocol.

The checksum is a number that is worked out from the rest of the line. If a poor cable changes
a line, it no longer matches. docs/protocol.md is the full description.
"""

import re
from binascii import crc_hqx
from typing import NamedTuple

BAUD = 115200
LINES_PER_SECOND = 500  # how often the full sketch sends a reading, on the fastest boards
FULL_SCALE = 4092  # a knob's highest value: four results of analogRead, up to 1023, added up
UNWIRED = b"----"  # in place of a knob that is not connected
CHECKSUM_LENGTH = 4  # hexadecimal digits
CRC_START_VALUE = 0xFFFF  # CRC-16 is a standard kind of checksum; the sketch starts from this too
READING_PATTERN = re.compile(rb"P1\|(\d{4}|----)\|(\d{4}|----)\|([0-3])\|")
VERSION_PATTERN = re.compile(rb"P(\d+)\|")


class Reading(NamedTuple):
    """A *reading* is the state of a controller's knobs and buttons at one moment."""

    knobs: tuple[int | None, int | None]  # None where no knob is wired
    buttons: int = 0  # which are pressed: 0 neither, 1 the first, 2 the second, 3 both


def decode(line: bytes) -> Reading | None:
    """Return the reading on a line without its line end, or None if it is not intact P1."""
    match = READING_PATTERN.fullmatch(line[:-CHECKSUM_LENGTH])
    if not match or not has_valid_checksum(line):
        return None
    first, second, buttons = match.groups()
    return Reading((_decode_knob(first), _decode_knob(second)), int(buttons))


def encode(reading: Reading) -> bytes:
    """Return the line that the full sketch would send for this reading, with its line end."""
    first, second = reading.knobs
    text = b"P1|%s|%s|%d|" % (_encode_knob(first), _encode_knob(second), reading.buttons)
    return with_checksum(text)


def is_newer_version(line: bytes) -> bool:
    """Return whether this is an intact line of a later version of the protocol, such as P2."""
    match = VERSION_PATTERN.match(line)
    return match is not None and int(match[1]) > 1 and has_valid_checksum(line)


def leds_command(leds: int) -> bytes:
    """Return the line that lights these LEDs: 0 neither, 1 the first, 2 the second, 3 both."""
    return with_checksum(b"L|%d|" % leds)


def tone_command(hertz: int, milliseconds: int) -> bytes:
    """Return the line that plays a tone on the controller's piezo buzzer."""
    return with_checksum(b"T|%04d|%04d|" % (hertz, milliseconds))


def with_checksum(text: bytes) -> bytes:
    """Return a complete line: this text, its checksum and a line end."""
    return text + _checksum(text) + b"\n"


def has_valid_checksum(line: bytes) -> bool:
    """Return whether a line, without its line end, ends with the right checksum."""
    return line[-CHECKSUM_LENGTH:] == _checksum(line[:-CHECKSUM_LENGTH])


def _checksum(text: bytes) -> bytes:
    """Return the CRC-16 of some text, as `writeChecksum` in the sketch works it out."""
    return b"%04X" % crc_hqx(text, CRC_START_VALUE)


def _decode_knob(text: bytes) -> int | None:
    return None if text == UNWIRED else int(text)


def _encode_knob(value: int | None) -> bytes:
    return UNWIRED if value is None else b"%04d" % value
