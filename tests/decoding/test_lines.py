"""Tests the decoder for lines of text."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong.decoding import protocol
from pong.decoding.formats import OWN_PROTOCOL
from pong.decoding.lines import LineDecoder
from pong.decoding.plain_numbers import MAX_FORMATS, PlainNumberDecoder
from pong.decoding.splitters import MAX_LINE_LENGTH
from tests.rig.streams import P1_LINE, READING, in_pieces, streams


def new_decoder():
    return LineDecoder([PlainNumberDecoder()])


def decoder_used_to(line):
    decoder = new_decoder()
    decoder.feed(line * 5)
    return decoder


def knobs(decoder, data):
    return [reading.knobs for reading in decoder.feed(data)]


@pytest.mark.parametrize(
    "line",
    [
        b"512,300",
        b"512; 300",
        b"512 300",
        b"512/300",
        b"512\t300",
        b"pot1:512 pot2:300",
        b"<512,300>",
        b"512,300,1",
        b"512,300,",
        b" A0 = 512, A1 = 300",
        b"512 300 4000000000",
    ],
)
def test_the_first_two_numbers_on_a_line_are_the_knobs(line):
    for end in (b"\n", b"\r\n", b"\r"):
        assert knobs(decoder_used_to(line + end), line + end) == [(512, 300)]


def test_a_number_that_is_split_between_reads_is_one_reading():
    decoder = decoder_used_to(b"512\r\n")
    assert knobs(decoder, b"10") == []
    assert knobs(decoder, b"23\r\n") == [(1023, None)]


@pytest.mark.parametrize("start", [b"33\r\n", b"\0\0\xff433\r\n"])
def test_after_lost_bytes_everything_up_to_the_first_line_end_is_dropped(start):
    decoder = decoder_used_to(b"512\r\n")
    decoder.skip_to_next_line()
    assert knobs(decoder, start + b"512\r\n") == [(512, None)]


@pytest.mark.parametrize("text", [b"Ready v1.2", b"error 404", b"error: 404", b"1.2", b"1,2"])
def test_text_among_the_readings_moves_nothing(text):
    data = b"\n" + (text + b"\n512\n512\n") * 50
    assert set(knobs(new_decoder(), data)) == {(512, None)}
    assert knobs(decoder_used_to(b"512\n"), text + b"\n512\n") == [(512, None)]


def test_a_countdown_at_the_start_does_not_hide_the_readings_after_it():
    data = b"\n3\n2\n1\n" + b"512,300\n" * 9
    assert knobs(new_decoder(), data)[-1] == (512, 300)


def test_after_a_line_of_our_own_protocol_nothing_else_is_read():
    decoder = decoder_used_to(b"512\n")
    assert decoder.feed(P1_LINE + b"512\n") == [READING]
    assert decoder.format is OWN_PROTOCOL


def test_once_a_decoder_has_read_a_line_only_it_and_those_before_it_are_tried():
    keys = ["a#", "b#", "c#"]
    decoder = LineDecoder(PlainNumberDecoder(key, only_expected=True) for key in keys)
    assert knobs(decoder, b"\nb:1\nc:2\nb:3\n") == [(1, None), (3, None)]
    assert decoder.format.key == "b#"
    assert knobs(decoder, b"a:4\nb:5\n") == [(4, None)]
    assert decoder.format.key == "a#"


def test_only_lines_of_clean_text_count_as_unread():
    decoder = new_decoder()
    decoder.feed(b"\nHello\n  \n\xf8\x80\nWorld\n" + P1_LINE)
    assert decoder.unrecognised_line_count == 2


def test_lines_count_as_damaged_only_after_the_first_reading():
    decoder = new_decoder()
    decoder.feed(b"\nHello\n" + P1_LINE + b"P1|20\n\xf8\n" + P1_LINE)
    assert decoder.damaged_line_count == 2


def test_a_newer_protocol_is_noticed():
    decoder = new_decoder()
    decoder.feed(b"\nHello\n")
    assert not decoder.has_seen_newer_protocol
    assert decoder.feed(protocol.with_checksum(b"P2|1|")) == []
    assert decoder.has_seen_newer_protocol


def test_no_single_damaged_byte_gives_a_wrong_reading():
    replacements = [b""] + [bytes([byte]) for byte in range(256)]
    for place in range(len(P1_LINE)):
        for replacement in replacements:
            damaged = P1_LINE[:place] + replacement + P1_LINE[place + 1 :]
            assert set(new_decoder().feed(b"\n" + damaged * 2 + P1_LINE * 2)) == {READING}


def test_heavily_damaged_lines_of_ours_are_never_read_as_plain_numbers():
    random = Random(1)
    readings = set()
    for _ in range(300):
        data = [byte if random.random() > 0.15 else random.randrange(256) for byte in P1_LINE * 40]
        readings.update(new_decoder().feed(bytes(data)))
    assert readings == {READING}


@given(streams, st.integers(1, 99))
def test_the_readings_are_the_same_however_the_bytes_are_split(data, size):
    data += b"\n" + P1_LINE
    whole = new_decoder()
    split = new_decoder()
    readings = [reading for piece in in_pieces(data, size) for reading in split.feed(piece)]
    assert readings == whole.feed(data) != []
    assert (split.damaged_line_count, split.format) == (whole.damaged_line_count, whole.format)


def test_arbitrary_bytes_take_bounded_memory():
    decoder = new_decoder()
    random = Random(2)
    endless_line = [b"9" * 4096] * 100
    nonsense = [random.randbytes(2000) + b"\nk%d:1\n" % number for number in range(100, 500)]
    for data in endless_line + nonsense:
        decoder.feed(data)
        assert len(decoder.splitter.unfinished) <= MAX_LINE_LENGTH + 1
        assert len(decoder.others[0].line_counts) <= MAX_FORMATS
    assert decoder.feed(b"\n" + P1_LINE) == [READING]
