"""Direct tests of which baud rates and decoders are tried on a board, and in which order."""

import pytest

from pong.decoding.baud_search import BAUD_RATES, WizardBaudSearch
from pong.decoding.formats import OWN_PROTOCOL, FormatKind
from pong.decoding.protocol import Reading, encode
from pong.decoding.sketch_calibration import KnobField, SketchCalibration
from pong.decoding.splitters import ByteSplitter
from pong.input.controller.ports import Board
from pong.input.controller.search_plan import make_baud_search, make_wizard_search
from pong.options.schema import ControllerOptions
from pong.saved.contents import KnownSketch

UNO = Board(
    "COM3", "Uno", "2341:0043 SERIAL-A", has_unique_serial=True, usb_identity="2341:0043 SERIAL-A"
)
R4_WIFI = Board(
    "COM4",
    "Uno R4",
    "2341:1002 SERIAL-B",
    has_unique_serial=True,
    usb_identity="2341:1002 SERIAL-B",
)


def make_sketch(encoding, shape, baud):
    """Return a sketch with one knob that is reversed, so that 30 is read as 70."""
    calibration = SketchCalibration(encoding, (KnobField(shape, 0, 100, 0, steps=100), None))
    return KnownSketch(calibration, baud=baud)


ONE_NUMBER = make_sketch("lines", "#", baud=38400)
TWO_NUMBERS = make_sketch("lines", "#,#", baud=19200)
RAW_BYTES = make_sketch("bytes", ByteSplitter.SHAPE, baud=4800)
NO_LINE_ENDS = make_sketch("run-on", "<#>", baud=57600)


@pytest.fixture
def plan(known_boards):
    """Return a function that makes the search for a board, with some controller options."""

    def plan(board=UNO, only_format_key="", **options):
        return make_baud_search(known_boards, board, ControllerOptions(**options), only_format_key)

    return plan


def baud_rates(search):
    return [attempt.baud for attempt in search.attempts]


def left_knob_values(search, line, repeats=5):
    """Return the readings that a new decoder for the first attempt finds in a repeated line."""
    decoder = search.attempts[0].make_decoder()
    return [reading.knobs[0] for reading in decoder.feed(b"\n" + line * repeats)]


def test_a_new_board_is_tried_at_every_rate_in_the_usual_order(plan):
    search = plan()
    assert baud_rates(search) == list(BAUD_RATES)
    assert not any(attempt.is_binary for attempt in search.attempts)
    assert search.trusts_first_attempt is False
    assert search.sends_on_change is False
    assert search.first_listen_time == 0.75
    assert left_knob_values(search, b"30\n")[-1] == 30


def test_a_request_goes_out_at_9600_baud_after_the_board_has_had_time_to_start(plan):
    search = plan(request="P")
    assert baud_rates(search)[:3] == [9600, 115200, 57600]
    assert search.trusts_first_attempt is False
    assert search.first_listen_time == 2.75


def test_what_worked_last_time_is_tried_first(plan, known_boards):
    known_boards.update(UNO, format="#")
    known_boards.update_sketch(UNO, "#", baud=57600, on_change=True)
    search = plan(request="P")
    assert baud_rates(search)[:4] == [57600, 115200, 9600, 250000]
    assert search.trusts_first_attempt is True
    assert search.sends_on_change is True
    assert left_knob_values(search, b"30\n", repeats=2) == [30]
    assert left_knob_values(search, b"pot: 40\n")[-1] == 40


def test_a_rate_in_the_options_is_the_only_one_tried(plan, known_boards):
    known_boards.add_calibrated_sketch(UNO, RAW_BYTES)
    known_boards.add_calibrated_sketch(UNO, NO_LINE_ENDS)
    assert baud_rates(plan(baud=2400)) == [2400, 2400, 2400]


def test_a_rate_in_the_options_is_trusted(plan):
    assert plan(baud=2400).trusts_first_attempt is True


def test_2400_baud_is_ignored_for_a_board_that_it_would_send_to_its_bootloader(plan):
    assert baud_rates(plan(R4_WIFI, baud=2400)) == list(BAUD_RATES)


def test_the_last_calibration_sets_the_first_rate_and_all_calibrations_are_read(plan, known_boards):
    known_boards.add_calibrated_sketch(UNO, ONE_NUMBER)
    known_boards.add_calibrated_sketch(UNO, TWO_NUMBERS)
    known_boards.update(UNO, format="taught #")
    search = plan()
    assert baud_rates(search)[:3] == [38400, 115200, 9600]
    assert len(search.attempts) == len(BAUD_RATES)
    assert left_knob_values(search, b"30\n") == [70] * 5
    assert left_knob_values(search, b"40,0\n") == [60] * 5


def test_expected_text_without_line_ends_comes_first(plan, known_boards):
    known_boards.add_calibrated_sketch(UNO, NO_LINE_ENDS)
    search = plan()
    assert baud_rates(search)[:3] == [57600, 57600, 115200]
    assert len(search.attempts) == len(BAUD_RATES) + 1
    assert not search.attempts[0].is_binary
    assert search.decoder.format.kind is FormatKind.CALIBRATED


def test_expected_raw_bytes_come_after_text_at_the_rate_of_our_sketches(plan, known_boards):
    known_boards.add_calibrated_sketch(UNO, RAW_BYTES)
    search = plan()
    assert (search.baud, search.attempt.is_binary) == (115200, False)
    search.feed(b"", now=3)
    assert (search.baud, search.attempt.is_binary) == (4800, True)
    search.feed(b"", now=10)
    assert search.attempt.is_binary
    assert plan(request="P").attempt.is_binary


def test_an_older_binary_format_comes_after_two_rates_of_text(plan, known_boards):
    known_boards.add_calibrated_sketch(UNO, RAW_BYTES)
    known_boards.add_calibrated_sketch(UNO, ONE_NUMBER)
    search = plan()
    assert baud_rates(search)[:4] == [38400, 115200, 4800, 9600]
    assert search.attempts[2].is_binary
    assert search.attempts[2].make_decoder().format.kind is FormatKind.CALIBRATED


@pytest.mark.parametrize(
    ("last_key", "option", "expected_key", "baud"),
    [
        ("", "firmata", "firmata", 57600),
        ("nibbles", "auto", "nibbles", 9600),
        ("nibbles", "byte", "byte", 9600),
    ],
)
def test_a_built_in_format_comes_from_the_options_or_else_from_last_time(
    plan, known_boards, last_key, option, expected_key, baud
):
    known_boards.update(UNO, format=last_key)
    [attempt] = [attempt for attempt in plan(format=option).attempts if attempt.is_binary]
    assert attempt.baud == baud
    assert attempt.make_decoder().format.kind is FormatKind.BUILT_IN
    assert attempt.make_decoder().format.key == expected_key


def test_with_only_one_calibration_allowed_nothing_else_is_read_but_our_sketch(plan, known_boards):
    known_boards.add_calibrated_sketch(UNO, ONE_NUMBER)
    known_boards.add_calibrated_sketch(UNO, TWO_NUMBERS)
    search = plan(only_format_key="taught #")
    assert search.baud == 38400
    assert left_knob_values(search, b"30\n") == [70] * 5
    assert left_knob_values(search, b"40,0\n") == []
    search.decoder.feed(encode(Reading((1, 2))) * 2)
    assert search.decoder.format is OWN_PROTOCOL


def test_with_only_one_kind_of_plain_numbers_allowed_no_other_is_read(plan):
    search = plan(only_format_key="#")
    assert left_knob_values(search, b"30\n") == [30] * 4  # the first might follow a heading
    assert left_knob_values(search, b"Temp: 21\n") == []


def test_the_set_up_search_starts_at_the_given_rate_and_reads_any_lines(known_boards):
    known_boards.add_calibrated_sketch(UNO, TWO_NUMBERS)
    search = make_wizard_search(known_boards, UNO, ControllerOptions(), first_baud=57600)
    assert isinstance(search, WizardBaudSearch)
    assert baud_rates(search)[:4] == [57600, 115200, 9600, 250000]
    assert search.trusts_first_attempt is True
    assert search.sends_on_change is False
    assert left_knob_values(search, b"40,0\n") == [60] * 5
    assert left_knob_values(search, b"pot: 40\n")[-1] == 40


def test_the_set_up_search_follows_the_options_and_the_last_sketch(known_boards):
    known_boards.update(UNO, format="#")
    known_boards.update_sketch(UNO, "#", on_change=True)
    options = ControllerOptions(baud=19200, request="P")
    search = make_wizard_search(known_boards, UNO, options, first_baud=9600)
    assert baud_rates(search) == [19200]
    assert search.trusts_first_attempt is False
    assert search.sends_on_change is True
