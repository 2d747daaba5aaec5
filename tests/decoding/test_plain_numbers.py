"""Tests how lines of whole numbers are read without a calibration."""

import pytest

from pong.decoding.formats import DetectedFormat, FormatKind
from pong.decoding.plain_numbers import PlainNumberDecoder


def read(decoder, *lines):
    """Return the knobs on each line, or None for a line that gives no reading."""
    readings = [decoder.decode(line) for line in lines]
    return [reading.knobs if reading else None for reading in readings]


def test_a_new_kind_of_line_is_read_from_its_third_time():
    decoder = PlainNumberDecoder()
    assert decoder.format == DetectedFormat(FormatKind.PLAIN_NUMBERS, "")
    assert read(decoder, b"x=1", b"x=2", b"x=3") == [None, None, (3, None)]
    assert decoder.format == DetectedFormat(FormatKind.PLAIN_NUMBERS, "x#", row=("x=#", (3,)))


def test_the_expected_kind_of_line_is_read_at_once():
    assert read(PlainNumberDecoder("##"), b"1,2", b"3;4") == [(1, 2), (3, 4)]


def test_another_kind_takes_over_when_it_leads_by_three():
    decoder = PlainNumberDecoder("#")
    read(decoder, b"1", b"1")
    assert read(decoder, *[b"5,6"] * 5, b"1") == [None] * 4 + [(5, 6), None]


def test_with_only_expected_nothing_takes_over_until_the_expected_kind_has_arrived():
    decoder = PlainNumberDecoder("#", only_expected=True)
    assert read(decoder, *[b"5,6"] * 9) == [None] * 9
    assert read(decoder, b"1", b"5,6") == [(1, None), (5, 6)]


@pytest.mark.parametrize("line", [b"Ready", b"2.5", b"0x1F", b"1,2,3,4", b"1|2", b"error 404"])
def test_lines_that_are_never_read(line):
    assert read(PlainNumberDecoder(), *[line] * 4) == [None] * 4


def test_a_number_in_a_label_is_not_a_knob():
    assert read(PlainNumberDecoder("pot##pot##"), b"pot1:512 pot2:300") == [(512, 300)]


def test_a_number_above_65535_is_not_a_knob():
    lines = [b"65535,65535", b"1,65536", b"65536,1"]
    assert read(PlainNumberDecoder("##"), *lines) == [(65535, 65535), (1, None), None]


def test_after_32_kinds_of_line_only_the_count_of_the_usual_kind_is_kept():
    decoder = PlainNumberDecoder("#")
    others = [b"%c%c:1" % (first, second) for first in b"abcd" for second in b"abcdefgh"]
    read(decoder, b"1", b"1", *others[:31])
    assert len(decoder.line_counts) == 32
    read(decoder, others[31])
    assert decoder.line_counts == {"#": 2, "dh#": 1}
