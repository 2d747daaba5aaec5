"""Tests the decoder that follows a calibration."""

import pytest

from pong.decoding.calibrated import CalibratedDecoder, to_steps
from pong.decoding.formats import FORMATS, DetectedFormat, FormatKind
from pong.decoding.protocol import Reading
from pong.decoding.sketch_calibration import KnobField, SketchCalibration

JUMPY_BYTES = b"\x11\xd5"


def field(shape, place, label=None):
    return KnobField(shape, place, top=0, bottom=1023, steps=1023, label=label)


def line_decoder(left, right=None):
    return CalibratedDecoder(SketchCalibration("lines", (left, right)))


def built_in_decoder(name):
    return CalibratedDecoder(FORMATS[name].calibration, name)


def knobs(decoder, data):
    return [reading.knobs for reading in decoder.feed(data)]


@pytest.mark.parametrize(("number", "steps"), [(4, 0), (1, 300), (2.994, 101), (5, -100), (0, 400)])
def test_a_number_is_scaled_and_rounded_but_not_clamped(number, steps):
    assert to_steps(KnobField("#", 0, top=4, bottom=1, steps=300), number) == steps


def test_the_format_has_the_steps_and_noise_of_each_knob():
    a = KnobField("#,#", 0, 0, 5, steps=500, noise=1.5)
    b = KnobField("#,#", 1, 0, 5, steps=200, noise=2.5)
    for fields, scales, noises in [
        ((a, b), (500, 200), (1.5, 2.5)),
        ((a, None), (500, 0), (1.5, 0)),
        ((None, b), (0, 200), (0, 2.5)),
    ]:
        decoder = line_decoder(*fields)
        assert decoder.format == DetectedFormat(
            FormatKind.CALIBRATED, "taught #,#", scales, noises, 1, decoder.calibration
        )


def test_a_built_in_format_is_stored_under_its_name():
    calibration = FORMATS["nibbles"].calibration
    expected = DetectedFormat(FormatKind.BUILT_IN, "nibbles", (15, 15), calibration=calibration)
    assert built_in_decoder("nibbles").format == expected


@pytest.mark.parametrize(
    ("left", "right", "count"),
    [
        (field("L#", 0), field("R#", 0), 2),
        (field("#,#", 1, (0, 1)), field("#,#", 1, (0, 2)), 2),
        (field("#…", 0), field("#,#…", 1), 1),
        (field("#,#…", 1), field("#…", 0), 1),
    ],
)
def test_knobs_on_separate_lines_take_two_readings(left, right, count):
    assert line_decoder(left, right).format.readings_per_cycle == count


def test_only_lines_of_the_calibrated_shape_are_read():
    decoder = line_decoder(field("#,#", 1), field("#,#", 0))
    assert knobs(decoder, b"\n1,2\n3;4\n5\n#,6\n0,0\n") == [(2, 1), (None, 6), (0, 0)]
    assert decoder.is_confirmed


def test_a_label_says_which_knob_a_line_is_about():
    decoder = line_decoder(field("#,#", 1, (0, 1)), field("#,#", 1, (0, 2)))
    assert knobs(decoder, b"\n1,512\n2,1\n3,2\n") == [(512, None), (None, 1)]


def test_a_loose_shape_reads_lines_with_any_ending():
    assert knobs(line_decoder(field("#…", 0)), b"\n5 Dark\n6 Dim\n") == [(5, None), (6, None)]


def test_one_line_can_be_decoded_alone():
    decoder = line_decoder(field("L#", 0))
    assert decoder.decode(b"L 7") == Reading((7, None))
    assert decoder.decode(b"R 7") is None
    assert decoder.decode(b"Ready") is None


def test_after_lost_bytes_the_unfinished_line_is_dropped():
    decoder = line_decoder(field("#", 0))
    decoder.feed(b"\n10")
    decoder.skip_to_next_line()
    assert knobs(decoder, b"3\n4\n") == [(4, None)]


def test_the_raw_formats():
    assert knobs(built_in_decoder("byte"), b"\x00\n\xff") == [(0, None), (10, None), (255, None)]
    assert knobs(built_in_decoder("nibbles"), b"\xf3\x0a") == [(15, 3), (0, 10)]


def test_raw_bytes_are_confirmed_by_24_smooth_ones():
    decoder = built_in_decoder("byte")
    decoder.feed(bytes(range(23)))
    assert not decoder.is_confirmed
    assert knobs(decoder, b"\x17") == [(23, None)]
    assert decoder.is_confirmed
    assert not decoder.is_wrong_format


def test_24_jumpy_bytes_are_the_wrong_format():
    decoder = built_in_decoder("byte")
    assert len(decoder.feed(JUMPY_BYTES * 11 + b"\x11")) == 23
    assert decoder.feed(b"\xd5") == []
    assert decoder.is_wrong_format


@pytest.mark.parametrize(("bytes_before", "is_wrong"), [(0, True), (192, True), (193, False)])
def test_two_lines_of_text_in_the_first_200_bytes_are_the_wrong_format(bytes_before, is_wrong):
    decoder = built_in_decoder("byte")
    decoder.feed(b"\x10" * bytes_before)
    decoder.feed(b"512\n512\n")
    assert decoder.is_wrong_format is is_wrong
