"""Tests how bytes are split into rows of numbers."""

import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong.decoding import protocol
from pong.decoding.protocol import Reading
from pong.decoding.splitters import (
    SPLITTERS,
    LineSplitter,
    Splitter,
    label_places,
    loose_shapes,
    parse_row,
    shape_matches,
    shape_of,
)
from tests.rig.streams import in_pieces, streams


def split(encoding, data):
    return SPLITTERS[encoding]().split(data)


@pytest.mark.parametrize(
    ("line", "shape", "numbers"),
    [
        (b"510-512", "#-#", (510, 512)),
        (b"L: -39,  R:+2.50", "L:#,R:#", (-39, 2.5)),
        (b"A0=0x1FF pressed", "A#=#?", (0, 511)),
        (b"-0xff", "#", (-255,)),
        (b"03000800", "#,#", (300, 800)),
        (b" 03000800", "#,#", (300, 800)),
        (b"030008001", "#", (30008001,)),
        (b"1234567890123", "##", (123456789012, 3)),
        (b"\0 1\t2", "##", (1, 2)),
        (b"ON 5 Only off", "?#Only?", (5,)),
        ("90°".encode() + b"\xff", "#°\ufffd", (90,)),
    ],
)
def test_a_row_has_the_shape_and_the_numbers_of_its_line(line, shape, numbers):
    assert parse_row(line) == (shape, numbers)


def test_a_line_with_no_number_has_a_shape_but_is_no_row():
    assert parse_row(b"Get ready") is None
    assert shape_of(b"Get ready") == "Getready"


@pytest.mark.parametrize("encoding", ["lines", "hex"])
def test_a_line_may_have_16_numbers_and_200_characters(encoding):
    parse = SPLITTERS[encoding]().parse_line
    assert parse(b"1," * 16).numbers == (1,) * 16
    assert parse(b"1," * 17) is None
    assert parse(b"1".rjust(200)) == ("#", (1,))
    assert parse(b"1".rjust(201)) is None


def test_the_first_line_and_empty_lines_are_dropped():
    splitter = LineSplitter()
    assert splitter.lines(b"2") == []
    assert splitter.lines(b"3\r\n\r\n1\r2\n3") == [b"1", b"2"]
    assert splitter.lines(b"4\n") == [b"34"]


def test_a_long_line_is_cut_to_one_byte_over_the_limit():
    splitter = LineSplitter()
    assert splitter.lines(b"\n" + b"a" * 300 + b"\n" + b"b" * 300) == [b"a" * 201]
    assert splitter.unfinished == b"b" * 201


def test_lines_with_no_number_give_no_row():
    assert split("lines", b"\nReady!\n512\n") == [("#", (512,))]


def test_a_bare_number_is_joined_to_the_heading_just_before_it():
    rows = split("lines", b"\nLeft:\n723\n724\nPOT2\n5\nLeft:\n1,2\n")
    assert rows == [
        ("Left:#", (723,)),
        ("#", (724,)),
        ("POT#", (2,)),
        ("POT##", (2, 5)),
        ("#,#", (1, 2)),
    ]


def test_after_lost_bytes_the_unfinished_line_and_the_heading_are_forgotten():
    splitter = LineSplitter()
    splitter.split(b"\nLeft:\n10")
    splitter.skip_to_next_line()
    assert splitter.split(b"23\n512\n") == [("#", (512,))]


def test_hexadecimal_numbers_are_read_but_labels_are_not():
    assert split("hex", b"\nA0: 3FF, 10\nReady\n") == [("A0:#,#", (1023, 16))]


def test_in_our_own_protocol_an_unwired_knob_is_at_the_full_scale():
    data = b"\n" + protocol.encode(Reading((0, None))) + b"512\n"
    assert split("ours", data) == [("#|#", (0, 4092))]


def test_text_with_no_line_ends_is_split_after_each_number():
    rows = split("run-on", b"<512,300><5.5,0x30>")
    assert rows == [(",#", (300,)), ("><#", (5.5,)), (",#", (48,))]


def test_a_raw_byte_is_split_in_five_ways():
    assert split("bytes", b"\xfb\x9e") == [
        ("byte", (251, 15, 11, 7, 3)),
        ("byte", (158, 9, 14, 1, 6)),
    ]


def test_a_joystick_gives_one_row_of_signed_axes():
    assert split("joystick", struct.pack("2h", -32768, 300)) == [("axes", (-32768, 300))]
    assert split("joystick", b"") == []


def test_firmata_gives_a_row_for_each_analog_message():
    data = b"\x90\x01\x00" + b"\xe0\x7f\x07" + b"\xe1\x01" + b"\xef\x02\x01"
    assert split("firmata", data) == [("A0", (1023,)), ("A15", (130,))]


def test_a_firmata_message_may_be_split_between_reads_but_not_by_lost_bytes():
    splitter = SPLITTERS["firmata"]()
    assert splitter.split(b"\xe0\x05") == []
    assert splitter.split(b"\x00") == [("A0", (5,))]
    assert splitter.split(b"\xe0\x05") == []
    splitter.skip_to_next_line()
    assert splitter.split(b"\x00") == []


def test_the_base_class_parses_a_line_but_cannot_split():
    assert Splitter().parse_line(b"7") == ("#", (7,))
    with pytest.raises(NotImplementedError):
        Splitter().split(b"7")


@pytest.mark.parametrize("encoding", ["lines", "run-on", "bytes", "firmata"])
@given(streams, st.integers(1, 99))
def test_the_rows_are_the_same_however_the_bytes_are_split(encoding, data, size):
    data += b"\n1\n2\n\xe0\1\2"
    splitter = SPLITTERS[encoding]()
    rows = [row for piece in in_pieces(data, size) for row in splitter.split(piece)]
    assert rows == split(encoding, data) != []


@pytest.mark.parametrize(
    ("shape", "places"),
    [("#,#", set()), ("L:#", set()), ("pot#:#,pot#:#", {0, 2}), ("#,x#y#=#", {1, 2})],
)
def test_numbers_inside_labels_are_found(shape, places):
    assert label_places(shape) == places


def test_a_loose_shape_ends_at_its_field():
    assert loose_shapes("Dark:#lux", 0) == ("Dark:#…", "?:#…")
    assert loose_shapes("a#,b#,c#", 1) == ("a#,b#…", "?#,?#…")


@pytest.mark.parametrize(
    ("wanted", "place", "expected"),
    [
        ("Dark:#lux#", 0, True),
        ("Dark:#…", 0, True),
        ("?:#…", 0, True),
        ("Dark:#lux#…", 1, True),
        ("Dark:#…", 1, False),
        ("Dim:#…", 0, False),
        ("Dark:#", 0, False),
    ],
)
def test_a_shape_matches_itself_and_its_loose_shapes(wanted, place, expected):
    assert shape_matches("Dark:#lux#", wanted, place) is expected
