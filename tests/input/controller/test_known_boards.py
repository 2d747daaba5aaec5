"""Direct tests of what the game remembers about each board and its sketches."""

import pytest

from pong.decoding.sketch_calibration import KnobField, SketchCalibration
from pong.input.controller.ports import Board
from pong.options.schema import ControllerOptions
from pong.saved.contents import KnownBoard, KnownSketch

# These boards have no serial numbers, so each is known by its make and its USB socket.
CLONE = Board("COM3", "CH340", "1a86:7523 at 1-3", usb_identity="1a86:7523")
SAME_MAKE = Board("COM4", "CH340", "1a86:7523 at 1-4", usb_identity="1a86:7523")
OTHER_MAKE = Board("COM5", "CP2102", "10c4:ea60 at 1-5", usb_identity="10c4:ea60")


def make_calibration(shape, bottom=1023):
    """Return a calibration of one knob. In a shape, each # stands for a number on the line."""
    return SketchCalibration("lines", (KnobField(shape, 0, 0, bottom, steps=bottom), None))


ONE_NUMBER = make_calibration("#")
TWO_NUMBERS = make_calibration("#,#")


def test_looking_up_an_unknown_board_gives_empty_entries_and_stores_nothing(known_boards, store):
    assert known_boards.get(CLONE) == KnownBoard()
    assert known_boards.last_sketch(CLONE) == KnownSketch()
    assert known_boards.calibrations(CLONE) == []
    assert store.data.known == {}


def test_update_changes_only_the_given_fields_and_saves_only_real_changes(known_boards, store):
    known_boards.update(CLONE, silent=True)
    known_boards.update(CLONE, request="P")
    known_boards.update(CLONE, request="P")
    known_boards.update(SAME_MAKE, silent=False)
    assert store.data.known == {CLONE.identity: KnownBoard(silent=True, request="P")}
    assert store.save_count == 2


def test_update_sketch_changes_only_the_given_fields_and_saves_only_real_changes(
    known_boards, store
):
    known_boards.update_sketch(CLONE, "#", baud=9600)
    known_boards.update_sketch(CLONE, "#", on_change=True)
    known_boards.update_sketch(CLONE, "#", on_change=True)
    assert known_boards.sketch(CLONE, "#") == KnownSketch(baud=9600, on_change=True)
    assert known_boards.sketch(CLONE, "##") == KnownSketch()
    assert store.save_count == 2


def test_the_last_sketch_is_the_one_for_the_boards_format(known_boards):
    known_boards.update_sketch(CLONE, "#", baud=9600)
    known_boards.update_sketch(CLONE, "##", baud=57600)
    known_boards.update(CLONE, format="#")
    assert known_boards.last_sketch(CLONE) == KnownSketch(baud=9600)


def test_a_new_calibration_becomes_the_boards_format_and_clears_its_old_entry(known_boards):
    known_boards.update_sketch(CLONE, "taught #", on_change=True)
    known_boards.add_calibrated_sketch(CLONE, KnownSketch(ONE_NUMBER))
    assert known_boards.get(CLONE) == KnownBoard(
        format="taught #", sketches={"taught #": KnownSketch(ONE_NUMBER)}
    )


def test_calibrations_are_listed_newest_first_with_one_for_each_shape(known_boards):
    known_boards.add_calibrated_sketch(CLONE, KnownSketch(ONE_NUMBER))
    known_boards.add_calibrated_sketch(CLONE, KnownSketch(TWO_NUMBERS))
    assert known_boards.calibrations(CLONE) == [TWO_NUMBERS, ONE_NUMBER]
    replacement = make_calibration("#", bottom=255)
    known_boards.add_calibrated_sketch(CLONE, KnownSketch(replacement))
    assert known_boards.calibrations(CLONE) == [replacement, TWO_NUMBERS]


def test_a_clone_borrows_the_calibrations_that_it_lacks_from_its_own_make(known_boards):
    known_boards.add_calibrated_sketch(SAME_MAKE, KnownSketch(make_calibration("#", bottom=255)))
    known_boards.add_calibrated_sketch(SAME_MAKE, KnownSketch(TWO_NUMBERS))
    known_boards.add_calibrated_sketch(OTHER_MAKE, KnownSketch(make_calibration("#;#")))
    known_boards.add_calibrated_sketch(CLONE, KnownSketch(ONE_NUMBER))
    assert known_boards.calibrations(CLONE) == [ONE_NUMBER, TWO_NUMBERS]


@pytest.mark.parametrize(
    ("key", "calibrated", "expected"),
    [("#", make_calibration(""), []), ("#", None, [ONE_NUMBER])],
)
def test_a_board_that_plays_with_calibrated_plain_numbers_borrows_nothing(
    known_boards, key, calibrated, expected
):
    known_boards.add_calibrated_sketch(SAME_MAKE, KnownSketch(ONE_NUMBER))
    known_boards.update(CLONE, format=key)
    known_boards.update_sketch(CLONE, key, calibration=calibrated)
    assert known_boards.calibrations(CLONE) == expected


def test_a_forgotten_calibration_is_not_replaced_by_a_borrowed_one(known_boards):
    known_boards.add_calibrated_sketch(SAME_MAKE, KnownSketch(ONE_NUMBER))
    known_boards.add_calibrated_sketch(CLONE, KnownSketch(ONE_NUMBER))
    known_boards.forget_sketch(CLONE, "taught #")
    assert known_boards.calibrations(CLONE) == []


def test_a_forgotten_calibration_is_not_lent(known_boards):
    known_boards.add_calibrated_sketch(SAME_MAKE, KnownSketch(ONE_NUMBER))
    known_boards.forget_sketch(SAME_MAKE, "taught #")
    assert known_boards.calibrations(CLONE) == []


def test_forgetting_one_sketch_keeps_the_others(known_boards):
    known_boards.update(CLONE, format="#")
    known_boards.update_sketch(CLONE, "#", baud=9600)
    known_boards.update_sketch(CLONE, "##", baud=57600)
    known_boards.forget_sketch(CLONE, "#")
    sketches = {"#": KnownSketch(), "##": KnownSketch(baud=57600)}
    assert known_boards.get(CLONE) == KnownBoard(sketches=sketches)


def test_what_was_chosen_for_a_board_overrides_the_options_for_that_board_only(known_boards):
    options = ControllerOptions(port="COM3", baud=9600, format="byte", request="A")
    known_boards.update(CLONE, chosen_baud=57600, firmata=True, request="B")
    assert known_boards.settings_for(CLONE, options) == ControllerOptions(
        port="COM3", baud=57600, format="firmata", request="B"
    )
    assert known_boards.settings_for(SAME_MAKE, options) == options
