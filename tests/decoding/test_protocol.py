"""Tests the lines of our own protocol against docs/protocol.md."""

import pytest

from pong.decoding import protocol
from pong.decoding.protocol import Reading


def line_for(text):
    """Return some text with its checksum, but with no line end."""
    return protocol.with_checksum(text).removesuffix(b"\n")


def test_the_examples_in_the_docs_are_what_the_game_reads_and_writes():
    assert protocol.decode(b"P1|2046|----|0|0576") == Reading((2046, None), 0)
    assert protocol.encode(Reading((2046, None))) == b"P1|2046|----|0|0576\n"
    assert protocol.leds_command(1) == b"L|1|81B8\n"
    assert protocol.tone_command(492, 16) == b"T|0492|0016|446E\n"


def test_the_figures_are_those_in_the_docs():
    assert protocol.BAUD == 115200
    assert protocol.FULL_SCALE == 4 * 1023
    assert protocol.LINES_PER_SECOND == 1000 / 2


def test_the_checksum_gives_the_standard_check_value_of_its_crc():
    assert protocol.with_checksum(b"123456789") == b"12345678929B1\n"
    assert protocol.has_valid_checksum(b"12345678929B1")


@pytest.mark.parametrize("line", [b"12345678929B2", b"12345678929b1", b"12345678829B1", b"FF", b""])
def test_any_other_checksum_is_invalid(line):
    assert not protocol.has_valid_checksum(line)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (b"P1|0000|4092|3|", Reading((0, 4092), 3)),
        (b"P1|----|0007|2|", Reading((None, 7), 2)),
        (b"P1|----|----|1|", Reading((None, None), 1)),
    ],
)
def test_knobs_and_buttons_are_encoded_and_decoded(text, reading):
    assert protocol.decode(line_for(text)) == reading
    assert protocol.encode(reading) == line_for(text) + b"\n"


@pytest.mark.parametrize(
    "text",
    [b"P1|512|----|0|", b"P1|0512|---|0|", b"P1|0512|----|4|", b"P2|0512|----|0|", b"L|1|", b""],
)
def test_a_line_of_another_form_is_no_reading_even_with_the_right_checksum(text):
    assert protocol.decode(line_for(text)) is None


def test_a_line_with_a_wrong_checksum_is_no_reading():
    assert protocol.decode(b"P1|2047|----|0|0576") is None


@pytest.mark.parametrize(
    ("line", "is_newer"),
    [
        (line_for(b"P2|anything|"), True),
        (line_for(b"P10|"), True),
        (line_for(b"P1|anything|"), False),
        (line_for(b"xP2|"), False),
        (b"P2|anything|0000", False),
    ],
)
def test_only_an_intact_line_of_a_later_version_is_newer(line, is_newer):
    assert protocol.is_newer_version(line) is is_newer
