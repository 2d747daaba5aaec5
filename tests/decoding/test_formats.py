"""Tests the kinds of format, and the keys under which state.json stores them."""

import pytest

from pong.decoding import formats
from pong.decoding.formats import FORMATS, OWN_PROTOCOL, DetectedFormat, FormatKind
from pong.decoding.sketch_calibration import KnobField, SketchCalibration


def test_an_unknown_format_is_taken_for_ten_bits():
    assert DetectedFormat() == (FormatKind.UNKNOWN, "", (1023, 1023), (0, 0), 1, None, None)


def test_our_own_format_has_two_knobs_of_4092_steps():
    assert (OWN_PROTOCOL.kind, OWN_PROTOCOL.key, OWN_PROTOCOL.scales) == (
        FormatKind.OWN_PROTOCOL,
        "Knob Pong",
        (4092, 4092),
    )


@pytest.mark.parametrize(
    ("key", "kind", "name"),
    [
        ("Knob Pong", FormatKind.OWN_PROTOCOL, "Knob Pong"),
        ("byte", FormatKind.BUILT_IN, "byte"),
        ("nibbles", FormatKind.BUILT_IN, "nibbles"),
        ("firmata", FormatKind.BUILT_IN, "firmata"),
        ("taught #,#", FormatKind.CALIBRATED, "calibrated"),
        ("taught#", FormatKind.PLAIN_NUMBERS, "numbers"),
        ("pot#pot#", FormatKind.PLAIN_NUMBERS, "numbers"),
        ("numbers", FormatKind.UNKNOWN, "numbers"),
        ("", FormatKind.UNKNOWN, ""),
    ],
)
def test_the_kind_and_name_of_each_key(key, kind, name):
    assert formats.kind_of_key(key) is kind
    assert DetectedFormat(kind, key).name == name


def test_the_key_of_a_calibration_does_not_depend_on_which_side_has_which_knob():
    a = KnobField("A#", 0, 0, 1023, 1023)
    b = KnobField("B#", 0, 0, 1023, 1023)
    assert formats.calibrated_key(SketchCalibration("lines", (a, b))) == "taught A#"
    assert formats.calibrated_key(SketchCalibration("lines", (b, a))) == "taught A#"
    assert formats.calibrated_key(SketchCalibration("lines", (None, b))) == "taught B#"


def test_the_key_of_plain_numbers_has_no_punctuation():
    assert formats.plain_numbers_key("<pot_#:#,?=#>") == "pot_##?#"


@pytest.mark.parametrize(
    ("value", "scale"),
    [(0, 1023), (1023, 1023), (1024, 4095), (4096, 16383), (16384, 65535), (70000, 65535)],
)
def test_the_usual_scale_is_the_smallest_that_holds_the_value(value, scale):
    assert formats.usual_scale(value) == scale


def test_the_raw_formats_use_the_whole_byte_or_its_halves():
    whole = KnobField("byte", 0, 0, 255, 255)
    halves = (KnobField("byte", 1, 0, 15, 15), KnobField("byte", 2, 0, 15, 15))
    assert FORMATS["byte"].calibration == SketchCalibration("bytes", (whole, None))
    assert FORMATS["nibbles"].calibration == SketchCalibration("bytes", halves)
    assert FORMATS["auto"].calibration is None


def test_only_firmata_has_to_be_started():
    pins = (KnobField("A0", 0, 0, 1023, 1023), KnobField("A1", 0, 0, 1023, 1023))
    assert FORMATS["firmata"].calibration == SketchCalibration("firmata", pins)
    assert FORMATS["firmata"].baud == 57600
    assert FORMATS["firmata"].start_command.hex() == "f07a0a00f7c001c101c201c301c401c501"
    assert [name for name in FORMATS if FORMATS[name].start_command] == ["firmata"]
