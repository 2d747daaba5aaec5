"""Bytes in, readings out."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong.decoding import protocol
from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.formats import FORMATS
from pong.decoding.lines import LineDecoder
from pong.decoding.plain_numbers import MAX_FORMATS, PlainNumberDecoder
from pong.decoding.protocol import Reading
from pong.decoding.splitters import MAX_FIELDS, MAX_LINE_LENGTH, SPLITTERS, parse_row

READING = Reading((2046, None), 1)
OURS = protocol.encode(READING)


def knobs(parser, data):
    return [reading.knobs for reading in parser.feed(data)]


def used_to(line):
    parser = LineDecoder([PlainNumberDecoder()])
    parser.feed(line * 5)
    return parser


def test_the_lines_in_the_protocol_page_are_what_the_game_reads_and_writes():
    assert protocol.decode(b"P1|2046|----|0|0576") == Reading((2046, None), 0)
    assert protocol.leds_command(1) == b"L|1|81B8\n"
    assert protocol.tone_command(492, 16) == b"T|0492|0016|446E\n"


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize(
    "line",
    [
        *(b"512,300", b"512; 300", b"512 300", b"512/300", b"512\t300", b"pot1:512 pot2:300"),
        *(b"<512,300>", b"512,300,1", b"512,300,", b" A0 = 512, A1 = 300", b"512 300 4000000000"),
    ],
)
def test_the_first_two_numbers_on_a_line_are_the_knobs(line, end):
    assert knobs(used_to(line + end), line + end) == [(512, 300)]


def test_a_number_that_is_split_between_reads_is_one_reading():
    parser = used_to(b"512\r\n")
    assert knobs(parser, b"10") == []
    assert knobs(parser, b"23\r\n") == [(1023, None)]


@pytest.mark.parametrize("start", [b"33\r\n", b"\0\0\xff433\r\n"])
def test_everything_up_to_the_first_line_end_is_dropped(start):
    parser = used_to(b"512\r\n")
    parser.skip_to_next_line()
    assert knobs(parser, start + b"512\r\n") == [(512, None)]


@pytest.mark.parametrize("text", [b"Ready v1.2", b"error 404", b"error: 404", b"1.2", b"1,2"])
def test_text_among_the_readings_moves_nothing(text):
    assert set(
        knobs(LineDecoder([PlainNumberDecoder()]), b"\n" + (text + b"\n512\n512\n") * 50)
    ) == {(512, None)}
    assert knobs(used_to(b"512\n"), text + b"\n512\n") == [(512, None)]


def test_a_countdown_at_the_start_does_not_hide_the_readings_after_it():
    assert knobs(LineDecoder([PlainNumberDecoder()]), b"\n3\n2\n1\n" + b"512,300\n" * 9)[-1] == (
        512,
        300,
    )


def test_the_raw_formats():
    assert knobs(CalibratedDecoder(FORMATS["byte"].calibration), b"\x00\n\xff") == [
        (0, None),
        (10, None),
        (255, None),
    ]
    assert knobs(CalibratedDecoder(FORMATS["nibbles"].calibration), b"\xf3\x0a") == [
        (15, 3),
        (0, 10),
    ]


def test_no_single_damaged_byte_gives_a_wrong_reading():
    for place in range(len(OURS)):
        for byte in [b"", *(bytes([n]) for n in range(256))]:
            damaged = OURS[:place] + byte + OURS[place + 1 :]
            assert set(
                LineDecoder([PlainNumberDecoder()]).feed(b"\n" + damaged * 2 + OURS * 2)
            ) == {READING}


def test_heavily_damaged_lines_of_ours_are_never_read_as_plain_numbers():
    random, readings = Random(1), set()
    for _ in range(300):
        data = bytes(b if random.random() > 0.15 else random.randrange(256) for b in OURS * 40)
        readings.update(LineDecoder([PlainNumberDecoder()]).feed(data))
    assert readings == {READING}


pieces = st.sampled_from([OURS, b"512\r\n", b"4000\n" * 5, b"1,2\n", b"7" * 70, b"\r", b"\n"])


streams = st.lists(pieces | st.binary(max_size=30), max_size=40).map(b"".join)


@given(streams, st.integers(1, 99))
def test_the_readings_are_the_same_however_the_bytes_are_split(data, size):
    whole, split = LineDecoder([PlainNumberDecoder()]), LineDecoder([PlainNumberDecoder()])
    data += b"\n" + OURS
    parts = [data[n : n + size] for n in range(0, len(data), size)]
    assert [reading for part in parts for reading in split.feed(part)] == whole.feed(data) != []
    assert (split.damaged_lines, split.format) == (whole.damaged_lines, whole.format)


@pytest.mark.parametrize("encoding", ["lines", "run-on", "bytes", "firmata"])
@given(streams, st.integers(1, 99))
def test_the_rows_are_the_same_however_the_bytes_are_split(encoding, data, size):
    whole, split = SPLITTERS[encoding](), SPLITTERS[encoding]()
    data += b"\n1\n2\n\xe0\1\2"
    parts = [data[n : n + size] for n in range(0, len(data), size)]
    assert [row for part in parts for row in split.split(part)] == whole.split(data) != []


@pytest.mark.parametrize(
    ("line", "shape", "numbers"),
    [
        (b"510-512", "#-#", (510, 512)),
        (b"L: -39,  R:+2.50", "L:#,R:#", (-39, 2.5)),
        (b"A0=0x1FF pressed", "A#=#?", (0, 511)),
        (b"03000800", "#,#", (300, 800)),
    ],
)
def test_a_line_is_known_by_its_shape_and_its_numbers_keep_sign_and_decimals(line, shape, numbers):
    assert parse_row(line) == (shape, numbers)


def test_a_line_past_the_limits_has_no_fields():
    assert len(parse_row(b"1," * MAX_FIELDS).numbers) == MAX_FIELDS
    assert parse_row(b"1," * (MAX_FIELDS + 1)) is None
    assert parse_row(b"1".rjust(MAX_LINE_LENGTH + 1)) is None


def test_arbitrary_bytes_take_bounded_memory():
    parser, random = LineDecoder([PlainNumberDecoder()]), Random(2)
    for n in range(500):
        parser.feed(b"9" * 4096 if n < 100 else random.randbytes(2000) + b"\nk%d:1\n" % n)
        assert len(parser.splitter.unfinished) <= MAX_LINE_LENGTH + 1
        assert len(parser.others[0].line_counts) <= MAX_FORMATS
    assert parser.feed(b"\n" + OURS) == [READING]
