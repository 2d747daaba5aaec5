"""Tests of converting the state.json of older releases."""

from dataclasses import asdict

import pytest

from pong.decoding.knob_settings import KnobSettings
from pong.decoding.sketch_calibration import KnobField, SketchCalibration
from pong.decoding.splitters import parse_row
from pong.saved.contents import KnownBoard, KnownSketch, SavedState, Score
from pong.saved.party import Guest, Party
from pong.saved.upgrade import finish_calibration, upgrade

DEFAULT_KNOB = KnobSettings()
# These have no shape yet, because the old files do not say what the sketch's lines look like.
PLAIN_FIELDS = tuple(KnobField("", place, 0, 1023, steps=1023, noise=2) for place in (0, 1))
ONE_PLAIN_KNOB = SketchCalibration("lines", (PLAIN_FIELDS[0], None))
TWO_PLAIN_KNOBS = SketchCalibration("lines", PLAIN_FIELDS)


def upgraded(raw):
    damaged = []
    saved = upgrade(raw, damaged)
    assert damaged == []
    return saved


def sketch_from_version_3(sketch, key="#"):
    saved = upgraded({"version": 3, "known": {"uno": {"sketches": {key: sketch}}}})
    return saved.known["uno"].sketches[key]


def sketches_from_version_2(**tables):
    return upgraded({"version": 2, **tables}).known["uno"].sketches


# ---- Version 4 ----


def test_the_baud_rate_that_was_last_seen_wins_over_that_of_set_up():
    lesson = asdict(ONE_PLAIN_KNOB) | {"knobs": [asdict(PLAIN_FIELDS[0]), None], "baud": 9600}
    board = {"sketches": {"taught #": {"baud": 57600}}, "lessons": {"taught #": lesson}}
    saved = upgraded({"version": 4, "known": {"uno": board | {"baud": 4800}}})
    sketches = {"taught #": KnownSketch(ONE_PLAIN_KNOB, baud=57600)}
    assert saved.known == {"uno": KnownBoard(chosen_baud=4800, sketches=sketches)}


@pytest.mark.parametrize("old_key", ["pot##pot##", "numbers"])
def test_an_old_calibration_of_plain_numbers_gets_its_shape_from_a_line(old_key):
    known = KnownBoard(sketches={old_key: KnownSketch(TWO_PLAIN_KNOBS)})
    sketch = finish_calibration(known, "pot##pot##", parse_row(b"pot1: 512; pot2: 300"))
    places = [(field.shape, field.place) for field in sketch.calibration.knobs]
    assert places == [("pot#:#;pot#:#", 1), ("pot#:#;pot#:#", 3)]
    assert known.sketches == {}


# ---- Version 3 ----


def test_version_3_keeps_fields_that_versions_1_and_2_did_not_have():
    assert upgraded({"version": 3, "last_name": "Ann"}) == SavedState(last_name="Ann")


def test_version_3_is_recognised_by_its_layout_if_the_number_is_damaged():
    damaged = []
    saved = upgrade({"version": "x", "known": {"uno": {"declined": True}}}, damaged)
    assert saved == SavedState(known={"uno": KnownBoard(declined=True)})
    assert damaged == ["version"]


@pytest.mark.parametrize(
    ("knob", "calibrated"),
    [
        ({}, False),
        ({"turn": 100, "guessed": False, "proved": False}, False),
        ({"ends": [0, 4095], "guessed": True}, False),
        ({"ends": [0, 4095], "guessed": True, "proved": True}, True),
        ({"ends": [0, 4095]}, True),
        ({"reverse": True}, True),
        ({"off": True}, True),
        ({"turn": 99}, True),
    ],
)
@pytest.mark.parametrize("is_second", [False, True])
def test_version_3_is_calibrated_if_each_knob_was_proved_or_adjusted(knob, calibrated, is_second):
    knobs = [{"proved": True}, dict(knob)] if is_second else [dict(knob), {}]
    sketch = sketch_from_version_3({"knobs": knobs, "second_knob": is_second})
    assert bool(sketch.calibration) is calibrated


def test_version_3_keeps_a_second_knob():
    sketch = sketch_from_version_3({"second_knob": True, "knobs": [{}, {}]})
    assert sketch == KnownSketch(knobs=(DEFAULT_KNOB, KnobSettings(ends=(0, 1023))))


@pytest.mark.parametrize(
    ("key", "second_knob", "off"),
    [("firmata", False, True), ("firmata", True, False), ("#", False, False)],
)
def test_version_3_turns_off_only_an_unused_firmata_pin(key, second_knob, off):
    sketch = sketch_from_version_3({"second_knob": second_knob, "knobs": [{}, {}]}, key)
    assert sketch.knobs == (DEFAULT_KNOB, KnobSettings(off=off))


def test_a_sketch_that_is_already_in_the_new_form_is_left_alone():
    assert sketch_from_version_3({"calibrated": True}) == KnownSketch(ONE_PLAIN_KNOB)


def test_version_3_entries_of_the_wrong_type_are_named_and_left_out():
    damaged = []
    saved = upgrade({"version": 3, "known": {"bad": 7, "uno": {"sketches": 7}}}, damaged)
    assert saved.known == {"uno": KnownBoard()}
    assert damaged == ["known bad", "known uno sketches"]


# ---- Versions 1 and 2 ----


@pytest.mark.parametrize("raw", [{}, {"version": 1}, {"version": 2}])
def test_an_empty_file_gives_the_defaults(raw):
    assert upgraded(raw) == SavedState()


def test_version_2_keeps_boards_records_and_the_party():
    raw = {
        "version": 2,
        "boards": ["uno"],
        "declined": ["printer"],
        "swapped": True,
        "party": {"guests": [{"name": "Ann"}]},
        "best_scores": {"solo": 17},
        "wins": {"easy": 2},
    }
    swapped = {"Knob Pong": KnownSketch(swapped=True)}
    assert upgraded(raw) == SavedState(
        boards=["uno"],
        known={
            "uno": KnownBoard(sketches=swapped),
            "printer": KnownBoard(declined=True, sketches=swapped),
        },
        controllers_swapped=True,
        party=Party(guests=[Guest("Ann")]),
        scores={"solo": [Score(17)]},
        wins={"easy": 2},
    )


def test_version_2_entries_that_are_damaged_are_named():
    damaged = []
    assert upgrade({"version": 2, "wins": {"easy": -1}}, damaged) == SavedState()
    assert damaged == ["wins easy"]


def test_a_windows_socket_name_is_no_longer_taken_for_a_serial_number():
    socket, serial = "2341:0043 5&23 x", "2341:0043 957"
    saved = upgraded({"declined": [socket, serial], "port_owners": {"A": socket, "B": serial}})
    assert list(saved.known) == ["2341:0043 at 5&23 x", serial]
    assert saved.port_owners == {"A": "2341:0043", "B": serial}


@pytest.mark.parametrize(
    ("old", "new"), [("byte", "byte"), ("pot1:#,pot2:#", "pot##pot##"), ("taught", "taught")]
)
def test_format_keys_are_converted(old, new):
    assert upgraded({"formats": {"uno": old}}).known["uno"].format == new


def test_everything_about_a_calibrated_format_moves_to_its_new_key():
    field = KnobField("#V", place=0, top=0, bottom=5, steps=500)
    raw = {
        "formats": {"uno": "taught"},
        "lessons": {"uno": {"encoding": "lines", "knobs": [asdict(field), None]}},
        "habits": {"uno/taught": {"baud": 9600}, "uno/byte": {}},
        "calibrations": {"uno/taught/1": {"reverse": True}},
    }
    knobs = (KnobSettings(reverse=True), DEFAULT_KNOB)
    assert upgraded(raw).known["uno"] == KnownBoard(
        format="taught #V",
        sketches={
            "taught #V": KnownSketch(SketchCalibration("lines", (field, None)), knobs, baud=9600),
            "byte": KnownSketch(),
        },
    )


def test_version_2_keeps_a_second_knob():
    habit = {"baud": 19200, "on_change": True, "second_knob": True}
    assert sketches_from_version_2(habits={"uno/#,#": habit}) == {
        "##": KnownSketch(TWO_PLAIN_KNOBS, baud=19200, on_change=True)
    }


def test_only_plain_numbers_above_ten_bits_get_their_own_range():
    habits = {"uno/#,#": {"scales": [1024, 1023]}, "uno/#": {}, "uno/byte": {"scales": [4095] * 2}}
    assert sketches_from_version_2(habits=habits) == {
        "##": KnownSketch(knobs=(KnobSettings(ends=(0, 1024)), DEFAULT_KNOB)),
        "#": KnownSketch(),
        "byte": KnownSketch(),
    }


@pytest.mark.parametrize(("second_knob", "off"), [(False, True), (True, False)])
def test_version_2_turns_off_only_an_unused_firmata_pin(second_knob, off):
    sketches = sketches_from_version_2(habits={"uno/firmata": {"second_knob": second_knob}})
    assert sketches["firmata"].knobs == (DEFAULT_KNOB, KnobSettings(off=off))


def test_a_calibration_of_the_second_knob_shows_that_there_is_one():
    calibrations = {"uno/#,#/2": {"turn": 50}, "uno/#,#/1": {"reverse": True}}
    knobs = (KnobSettings(reverse=True), KnobSettings(turn=50))
    assert sketches_from_version_2(calibrations=calibrations) == {
        "##": KnownSketch(TWO_PLAIN_KNOBS, knobs)
    }


@pytest.mark.parametrize(
    ("ends", "expected"), [(None, [(0, 4095), (0, 16383)]), ([5, 900], [(5, 900), (5, 900)])]
)
def test_a_calibration_keeps_the_noticed_range_unless_it_has_its_own(ends, expected):
    sketches = sketches_from_version_2(
        habits={"uno/#,#": {"scales": [4095, 16383]}},
        calibrations={"uno/#,#/1": {"ends": ends}, "uno/#,#/2": {"ends": ends}},
    )
    assert [(knob.top, knob.bottom) for knob in sketches["##"].calibration.knobs] == expected


def test_a_calibration_of_any_numbers_goes_to_every_plain_numbers_format():
    calibrations = {"uno/numbers/1": {"reverse": True}}
    expected = KnownSketch(ONE_PLAIN_KNOB, (KnobSettings(reverse=True), DEFAULT_KNOB))
    assert sketches_from_version_2(calibrations=calibrations) == {"numbers": expected}
    habits = {"uno/#": {}, "uno/pot:#": {}, "uno/byte": {}}
    assert sketches_from_version_2(calibrations=calibrations, habits=habits) == {
        "#": expected,
        "pot#": expected,
        "byte": KnownSketch(),
    }


def test_a_slash_in_a_serial_number_stays_part_of_the_identity():
    saved = upgraded({"habits": {"a/b/byte": {}}, "calibrations": {"a/b/byte/1": {}}})
    assert saved.known == {"a/b": KnownBoard(sketches={"byte": KnownSketch()})}
