"""Controller set-up as a player meets it: when it opens, its pages, and how it ends."""

import shutil
from itertools import cycle
from math import sin
from random import Random

import pygame
import pytest

from pong.decoding.problems import Cause, Problem
from pong.input.controller.messages import MESSAGES, full_message
from pong.input.controller.port_errors import _permission_advice
from tests.rig.effort import slow
from tests.rig.game import BOTTOM, MANUAL
from tests.rig.hands import go_through_set_up


def one(value, _=None):
    return b"%d\r\n" % value


def two(left, right):
    return b"%d,%d\r\n" % (left, right)


def volts(value, _):
    return b"%.2f V\r\n" % (value * 5 / 1023)


def tops(game):
    return game.paddle_top(0), game.paddle_top(1)


@pytest.fixture
def offered(start, usb, cable):
    """Starts the game on its title with this board plugged in, and presses Y."""

    def offered(board, options="", mode=None, fps=20, **identity):
        game = start(options, mode, cables=[usb.plug(cable(board), **identity)], fps=fps)
        game.accept()
        return game

    return offered


@pytest.fixture
def in_set_up(offered):
    """The same, and waits for set-up to open by itself."""

    def in_set_up(board, options="", **details):
        game = offered(board, options, **details)
        game.until(lambda: game.setting_up, seconds=7)
        return game

    return in_set_up


# ---- Opening and leaving ----


@pytest.mark.parametrize("mode", [None, "two-player"])
def test_nothing_is_served_until_set_up_ends(offered, boards, mode):
    game = offered(board := boards.BootingBoard(boards.NoisySketch(two)), mode=mode)
    game.until(lambda: game.setting_up)
    game.run(4)
    game.set_up(board)
    game.swing(board, 0, seconds=0.4)
    assert game.set_up_page == "done"
    assert not (game.match and game.match.serve_count)
    assert game.selected == ("Continue" if mode else "Play")
    game.tap("enter")
    game.until(lambda: game.match.in_play, seconds=5)
    assert tops(game) == (0, 0)


@pytest.mark.parametrize(("line", "knobs", "seconds"), [(one, 1, 7), (two, 2, 11)])
@pytest.mark.parametrize("seed", range(3))
def test_from_y_to_the_last_page_in_simulated_seconds(offered, boards, line, knobs, seconds, seed):
    game = offered(board := boards.BootingBoard(boards.NoisySketch(line)))
    pressed_y_at = game.now
    go_through_set_up(game, board, knobs, seed)
    assert game.now - pressed_y_at <= seconds


def test_plain_numbers_move_the_paddle_within_a_second_and_play_on_after_a_skip(offered, boards):
    game = offered(board := boards.NoisySketch(one, rate=160))
    game.until(lambda: game.cables[0].is_open)
    game.turn(board, 0, 1023, seconds=0.9)
    assert game.setting_up
    assert game.paddle_top() > BOTTOM - 10
    game.tap("space")
    assert "Press F to open it again" in game.notice
    game.turn(board, 0, 0, seconds=0.5)
    assert game.playing
    assert not any(game.run(8, lambda: game.setting_up))
    assert game.paddle_top() == 0


def test_it_waits_for_the_end_of_a_rally(plugged, boards):
    game = plugged(
        board := boards.NoisySketch(one, rate=0), "paddle.height = 10", connect=False, fps=30
    )
    game.tap("space")
    board.rate = 100
    while game.match.in_play:
        assert not game.setting_up
        game.frame()
    game.frame()
    assert game.setting_up


def test_over_the_pause_menu_it_opens_and_enter_resumes_the_match(start, usb, cable, boards):
    game = start(MANUAL, cables=[usb.plug(cable(board := boards.NoisySketch(one)))], fps=30)
    game.tap("space", "escape")
    match = game.match
    game.accept()
    game.until(lambda: game.setting_up)
    game.set_up(board)
    game.tap("enter")
    assert game.counting_down
    assert game.match is match


def test_over_a_party_enter_goes_back_to_the_standings(start, usb, cable, boards):
    game = start(mode=None, cables=[usb.plug(cable(board := boards.NoisySketch(one)))], fps=30)
    game.tap("escape")
    game.choose("Party")
    for name in ("Ann", "Bo", "Cy", ""):
        game.type(name)
        game.tap("enter")
    game.accept()
    game.until(lambda: game.setting_up)
    game.set_up(board)
    game.tap("enter")
    assert game.heading == "Party"


def test_it_waits_while_a_wire_is_mended(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(lambda a, b: two(1023, b)), fps=10)
    game.run(30)
    board.format = two
    assert game.set_up_page == "step"
    for knob in (0, 1):
        for end in (512, 1023, 0):
            game.turn(board, knob, end, seconds=0.7)
            game.run(1.5)
        game.tap("enter")
    game.run(30)
    assert game.plays(board, 2)
    assert game.set_up_page == "done"


def test_a_click_acts_as_enter_and_f_starts_again(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(two))
    game.run(1)
    game.turn_to_both_ends(board, 0)
    game.click()
    assert game.shows("Turn the right knob")
    game.tap("f")
    assert game.shows("Turn the left knob")
    game.set_up(board)
    game.click(20, 20)
    assert game.playing


@pytest.mark.parametrize("options", ["", "controller.format = 'byte'"])
def test_it_does_not_open_for_our_full_sketch_or_a_chosen_format(offered, boards, uno, options):
    board = (
        boards.NoisySketch(lambda a, _: bytes([a // 4])) if options else boards.BootingBoard(uno)
    )
    game = offered(board, options, fps=10)
    assert not any(game.run(6, lambda: game.setting_up))
    assert "is playing" in game.notice or "are playing" in game.notice


def test_it_never_opens_in_an_exhibit(plugged, boards):
    game = plugged(board := boards.NoisySketch(one), mode=None, connect=False, exhibit=True, fps=20)
    assert not any(game.run(7, lambda: game.setting_up))
    game.turn(board, 0, 1023, seconds=0.5)
    game.run(0.5)
    assert game.match.players[0].position == 1


def test_it_closes_by_itself_once_our_full_sketch_is_uploaded(in_set_up, boards, uno):
    game = in_set_up(boards.NoisySketch(lambda a, _: b""), fps=20)
    game.tap("enter")
    game.choose("Upload a sketch")
    game.run(0.5)
    assert not game.cables[0].is_open
    game.cables[0].board = uno
    game.tap("u")
    game.until(lambda: "knobs are playing" in game.notice)
    assert game.at_title


def test_a_result_lasts_for_the_run_even_if_it_cannot_be_saved(in_set_up, boards, tmp_path):
    game = in_set_up(board := boards.NoisySketch(volts), MANUAL, mode="two-player")
    shutil.rmtree(tmp_path / "state")
    (tmp_path / "state").write_text("a file in the folder's place")
    game.calibrate(board)
    assert not any(game.run(7, lambda: game.setting_up))
    assert game.plays(board, 1)


def test_it_does_not_claim_another_board_that_was_opened_without_asking(
    accepted, start, usb, cable, boards
):
    remembered = accepted(cable(boards.NoisySketch(one))).cables[0]
    remembered.board = boards.Sketch(lambda s: b"ok T:200.0 /200.0\n", rate=2, baud=115200)
    named = cable(boards.NoisySketch(one))
    game = start(f'controller.port = "{named.device}"', None, cables=[remembered, named], fps=20)
    game.until(lambda: game.setting_up)
    assert remembered.is_open
    game.run(6)
    assert not remembered.is_open


def test_with_two_boards_to_pick_from_it_waits_for_both_and_gives_partners_steps(
    start, usb, cable, boards
):
    pair = [boards.NoisySketch(two), boards.NoisySketch(two)]
    wires = [usb.plug(cable(board), serial=f"SERIAL-{n}") for n, board in enumerate(pair)]
    game = start(MANUAL, "doubles", cables=wires, fps=20)
    game.accept()
    for _ in pair:
        game.choose("Use Arduino Uno", "Connect")
        game.run(2)
    for board, knob in ((pair[1], 0), (pair[0], 1), (pair[1], 1), (pair[0], 0)):
        game.turn_to_both_ends(board, knob)
        game.tap("enter")
    game.tap("enter")
    for board, knob in ((pair[1], 0), (pair[0], 0)):
        game.turn(board, knob, 1023, seconds=0.5)
    game.run(0.5)
    assert [seat.position for seat in game.app.controls.seats] == [1, 0, 0.5, 1]


# ---- The steps ----


def test_the_ticks_follow_the_pauses_and_only_enter_ends_the_step(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(lambda a, _: one(4 * a), knobs=(0, 0)))
    game.run(1.5)
    assert game.ticks == 0  # where it started is not an end
    ticks = []
    for counts in (255, 1023, 0):  # it hesitates near 1023 of 4095
        game.turn(board, 0, counts, seconds=0.5)
        game.run(1)
        ticks.append(game.ticks)
    assert ticks == [1, 1, 2]
    game.run(3)
    assert game.set_up_page == "step"
    game.tap("enter")
    assert game.set_up_page == "done"  # there is no other number, so no step for a right knob
    assert game.calibrations()[0]["knobs"][0]["bottom"] == pytest.approx(4092, abs=10)


def test_a_slow_player_keeps_the_ticks_and_sees_the_paddle_go_their_way(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(one), fps=15)
    game.run(1)
    for ticks, (counts, top) in enumerate([(0, BOTTOM), (1023, 0)], start=1):
        game.turn(board, 0, counts, seconds=0.6)
        game.run(23)
        assert game.ticks == ticks
        assert game.paddle_top() == pytest.approx(top, abs=3)
    game.tap("enter")
    assert game.plays(board, 1, slack=0)


def test_enter_after_one_end_says_what_is_missing(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(two))
    game.run(1)
    game.turn(board, 0, 1023, seconds=0.5)
    game.run(1)
    game.tap("enter")
    assert game.shows("First turn it all the way up")


@pytest.mark.parametrize("delay", [0, 0.1, 0.3])
def test_two_knobs_turned_together_get_one_knob_at_a_time_and_then_both_play(
    in_set_up, boards, delay
):
    game = in_set_up(board := boards.NoisySketch(two, knobs=(512, 300)), MANUAL, mode="two-player")
    game.run(1)
    starts = list(board.knobs)
    for end in (1023, 0):
        for frame in range(2 * game.fps):
            for knob, start in enumerate(starts):
                share = min(1, max(0, (frame / game.fps - knob * delay) / 0.7))
                board.turn(knob, round(start + (end - start) * share))
            game.frame()
        starts = [end, end]
    assert game.shows("One knob at a time")
    game.calibrate(board)
    assert game.plays(board, 2)


def test_turning_the_left_knob_again_in_the_right_knobs_step_is_pointed_out(in_set_up, boards):
    game = in_set_up(
        board := boards.NoisySketch(lambda a, b: b"%d %d %d\n" % (a, a * a // 1023, b))
    )
    game.run(1)
    game.turn_to_both_ends(board, 0)
    game.tap("enter")
    game.turn_to_both_ends(board, 0)
    assert game.shows("That knob is already set up")
    game.turn_to_both_ends(board, 1)
    game.tap("enter")
    assert game.plays(board, 2)


def test_the_last_page_reverses_a_knob_and_starts_again(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(two))
    game.set_up(board, up=1023)
    game.run(0.3)
    assert tops(game) == (0, 0)
    game.choose("Reverse right")
    game.run(0.1)
    assert tops(game) == (0, BOTTOM)
    game.choose("Start again")
    game.set_up(board, 1, 0)
    game.turn(board, 0, 1023, seconds=0.4)
    game.run(0.4)
    assert tops(game) == (0, BOTTOM)


def test_a_lone_knob_plays_against_the_computer(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(one), "paddle.height = 10")
    game.set_up(board)
    game.tap("enter")
    game.until(lambda: game.shows("Computer ("))


def test_a_calibration_is_kept_although_the_cable_is_pulled_before_enter(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(volts), MANUAL, mode="two-player")
    game.run(1)
    game.turn_to_both_ends(board, 0)
    game.cables[0].unplug()
    game.run(2)
    game.tap("enter", "enter")
    assert game.calibrations()
    game.tap("escape")
    game.cables[0].plug()
    game.accept()
    game.connect(skip_set_up=False)
    assert not game.setting_up
    assert game.plays(board, 1)


def test_esc_keeps_nothing_and_a_calibration_can_be_forgotten(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(volts))
    game.run(1)
    game.turn_to_both_ends(board, 0)
    game.tap("escape")
    assert not game.calibrations()
    game.calibrate(board)
    assert game.calibrations()
    game.tap("c")
    game.choose("Advanced", "Forget calibration")
    assert not game.calibrations()


# ---- When there is no knob ----


def floating_pin():
    random, time = Random(1), iter(range(10**6))
    return lambda *_: one(400 + 60 * sin(next(time) / 40) + random.randint(-25, 25))


def take_turns(*lines):
    turns = cycle(enumerate(lines))
    return lambda *knobs: (turn := next(turns))[1] % knobs[turn[0]]


@pytest.mark.parametrize(
    ("line", "heading", "advice"),
    [
        (lambda a, b: b"", "Nothing arrives", "Request or Firmata"),
        (lambda a, b: one(1023), "stuck at 1023", "the GND wire"),
        (lambda a, b: two(a % 2, b), "stuck at", "the 5V wire"),
        (lambda a, b: one(b), "stuck at", "middle leg's wire"),
        (lambda a, b: b"5.00\r\n", "stuck at 5", "the GND wire"),
        (floating_pin(), "wanders by itself", "middle leg's wire"),
        (take_turns(b"%d\r\n", b"%d\r\n"), "No number followed the knob", "two_knobs"),
    ],
)
def test_each_fault_gets_its_answer_and_every_way_out(in_set_up, boards, line, heading, advice):
    game = in_set_up(board := boards.NoisySketch(line), fps=20)
    game.set_up(board)
    assert game.set_up_page == "help"
    assert game.shows(heading), game.text
    assert game.shows(advice)
    assert game.labels == ["Try again", "Upload a sketch", "Other sketches", "Disconnect"]
    game.choose("Other sketches")
    assert game.labels == ["Request", "Firmata", "Baud rate", "Back"]
    game.tap("escape")
    assert game.set_up_page == "help"
    assert not game.calibrations()


def test_unlabelled_lines_for_two_knobs_are_shown_when_they_are_refused(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(take_turns(b"%d\r\n", b"%d\r\n"), noise=0))
    game.set_up(board)
    assert {"0", "600"} <= set(game.texts)


@pytest.mark.parametrize("seconds", [0.3, 3])
@pytest.mark.parametrize("keys", [["escape"], ["enter", "escape"]])
def test_a_floating_pin_starts_no_match(in_set_up, boards, seconds, keys):
    game = in_set_up(boards.NoisySketch(floating_pin(), rate=190, baud=115200), fps=30)
    game.run(seconds)
    game.tap(*keys)
    assert all(game.run(4, lambda: game.at_title))
    assert "is not set up. Press F" in game.notice


def test_a_slow_sketch_is_never_said_to_have_a_loose_leg(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(one, rate=1), fps=10)
    for end in (1023, 0, 1023, 0):
        game.turn(board, 0, end, seconds=1)
    game.tap("enter", "enter")
    assert not game.shows("wanders")


def test_the_help_page_goes_back_by_itself_once_the_wire_is_fixed(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(lambda a, b: one(1023)))
    game.set_up(board)
    assert game.set_up_page == "help"
    board.format = one
    game.turn(board, 0, 500, seconds=0.5)
    assert game.set_up_page == "step"


def test_disconnect_closes_the_port(in_set_up, boards):
    game = in_set_up(boards.NoisySketch(lambda a, b: b"ok T:200.0 /200.0\n", rate=2, baud=115200))
    game.tap("enter")
    game.choose("Disconnect")
    game.run(1)
    assert game.at_title
    assert not game.cables[0].is_open


def type_into(game, row, text):
    if row not in game.labels:
        game.choose("Other sketches")
    game.choose(row)
    game.type(text)
    game.tap("enter")
    game.run(0.1)


def test_a_rare_baud_rate_can_be_typed_and_is_kept_for_that_board(in_set_up, start, boards):
    game = in_set_up(
        board := boards.NoisySketch(one, rate=50, baud=3600), MANUAL, mode="two-player"
    )
    game.set_up(board)
    assert game.shows("bytes ")
    assert game.shows("Serial.begin")
    type_into(game, "Baud rate", "12")
    assert "2400" in game.notice
    game.tap("backspace", "backspace", "escape")
    type_into(game, "Baud rate", "3600")
    game.calibrate(board)
    game = start(None, cables=game.cables, fps=30)
    game.connect(skip_set_up=False)
    assert game.plays(board, 1)
    assert "baud" not in game.path.read_text()


@pytest.mark.parametrize(
    ("idle", "baud"), [(b"", 9600), (b"hello\r\n", 9600), (b"0,0\r\n", 9600), (b"", 19200)]
)
def test_a_request_can_be_chosen_and_works_in_the_next_run_too(
    in_set_up, start, boards, idle, baud
):
    def new_board():
        board = boards.RequestSketch(two, b"P", idle)
        board.baud = baud
        return board

    game = in_set_up(board := new_board(), MANUAL, mode="two-player")
    game.run(1)
    assert game.cables[0].received == b""
    game.tap("enter")
    type_into(game, "Request", "P")
    if baud != 9600:
        game.tap("enter")
        type_into(game, "Baud rate", str(baud))
    game.run(2)
    game.calibrate(board)
    game.quit()
    game.cables[0].board = board = new_board()
    game = start(None, cables=game.cables, fps=30)
    game.run(4)
    assert game.plays(board, 2)
    assert set(game.cables[0].received) == set(b"P")
    assert "request" not in game.path.read_text()


def test_a_request_in_the_options_that_is_answered_by_one_raw_byte(in_set_up, start, boards):
    board = boards.RequestSketch(lambda a, b: bytes([5 + a * 35 // 1023]), b"N")
    game = in_set_up(board, MANUAL + "controller.request = 'N'", mode="two-player")
    game.calibrate(board, 0, None)
    assert game.plays(board, 1)
    game = start(None, cables=game.cables, fps=30)
    game.run(4)
    assert game.plays(board, 1)


@pytest.mark.parametrize("knobs", [1, 2])
def test_firmata_can_be_chosen_and_its_knobs_go_through_set_up(in_set_up, start, boards, knobs):
    game = in_set_up(board := boards.Firmata(), MANUAL, mode="two-player")
    assert board.all_received == b""
    game.tap("enter")
    game.choose("Other sketches", "Firmata")
    game.run(1)
    game.set_up(board, 0, 1 if knobs == 2 else None)
    game.choose("Continue")
    assert game.plays(board, knobs)
    game = start(None, cables=game.cables, fps=30)
    game.connect(skip_set_up=False)
    assert game.plays(board, knobs)


# ---- After set-up ----


@pytest.mark.parametrize(
    ("low", "high"), [(0, 1023), (0, 1024), (61, 962), (90, 930), (0, 700), (-512, 511)]
)
def test_any_range_covers_the_whole_court_with_no_reminder(in_set_up, boards, low, high):
    board = boards.NoisySketch(lambda a, _: one(low + a * (high - low) // 1023), knobs=(1000, 0))
    game = in_set_up(board, MANUAL, mode="two-player", fps=20)
    game.calibrate(board, up=1023)
    game.notices_so_far.clear()
    assert game.plays(board, 1, slack=0)
    game.run(5)
    assert game.notices_so_far == {""}


def test_the_last_page_points_to_start_again_if_a_knob_was_only_half_turned(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(one), fps=20)
    game.run(1)
    for counts in (680, 176):
        game.turn(board, 0, counts, seconds=0.7)
        game.run(1.5)
    game.tap("enter")
    assert (game.set_up_page, game.selected) == ("done", "Play")
    game.turn(board, 0, 1023, seconds=0.5)
    game.run(1.2)
    assert game.shows("Only part of the turn is used")
    assert game.selected == "Start again"
    game.tap("enter")
    game.calibrate(board)
    assert game.plays(board, 1)


def test_readings_far_outside_the_range_are_mentioned_once(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(one), MANUAL + "ball.speed = 50", fps=10)
    game.calibrate(board)
    board.format = lambda a, _: one(4 * a)
    game.turn(board, 0, 1023, seconds=0.5)
    game.until(lambda: "far past the end of its range. Press F" in game.notice, seconds=2)
    game.run(11)
    game.swing(board, 0, rest=2)
    assert game.notice == ""
    game.turn(board, 0, 255, seconds=0.5)  # the range itself has not changed
    assert game.run(1, game.paddle_top)[-1] == BOTTOM


def test_five_seconds_of_other_lines_are_a_new_sketch_and_the_old_one_is_kept(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(volts), fps=20)
    game.calibrate(board)
    board.format = lambda a, _: b"[%d]\n" % a
    assert not any(game.run(4.5, lambda: game.setting_up))
    game.until(lambda: game.setting_up, seconds=1)
    game.calibrate(board)
    assert len(game.calibrations()) == 2


def test_a_calibrated_board_that_gets_our_full_sketch_just_plays(in_set_up, start, boards, uno):
    game = in_set_up(board := boards.NoisySketch(volts))
    game.calibrate(board)
    game.quit()
    game.cables[0].board = uno
    game = start(None, cables=game.cables)
    game.connect(skip_set_up=False)
    game.tap("c")
    assert game.working_controllers[0].format == "Knob Pong"


def test_a_calibration_adds_no_more_than_one_readings_delay(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(volts), MANUAL, mode="two-player", fps=100)
    game.calibrate(board)
    board.turn(0, 200)
    game.run(1)
    board.turn(0, 1023)
    first, second = game.run(0.02, game.paddle_top)  # a reading in each frame
    assert first < 100
    assert second > 480


# ---- Boards with no serial number ----


def test_the_last_page_offers_always_use_this_port_to_a_clone(in_set_up, start, boards):
    game = in_set_up(board := boards.NoisySketch(one), serial=None)
    game.set_up(board)
    game.choose("Always use this port")
    game = start(None, cables=game.cables)
    game.connect(skip_set_up=False)
    assert game.notice.startswith("Connected")


@pytest.mark.parametrize(("serial", "is_offered"), [(None, True), ("SERIAL-1", False)])
@slow
def test_a_notice_offers_it_to_a_clone_with_our_full_sketch(offered, uno, serial, is_offered):
    game = offered(uno, serial=serial, fps=10)
    game.run(4)
    assert ("Always use this port" in game.notice) == is_offered


def test_the_notice_about_an_unplugged_clone_is_still_true_after_12_seconds(in_set_up, boards):
    game = in_set_up(board := boards.NoisySketch(one), serial=None, fps=20)
    game.set_up(board)
    game.tap("enter")
    game.until(lambda: game.match.in_play)
    game.cables[0].unplug()
    game.run(12)
    assert game.notice.startswith("The controller was unplugged. Plug it in again, and press Y if")
    game.cables[0].plug()
    game.accept()
    game.connect(skip_set_up=False)
    assert game.counting_down


@pytest.fixture
def clone(start, usb, cable):
    """Starts the game with only this board plugged in, and accepts it."""
    wires = []

    def clone(board, socket):
        for wire in wires:
            wire.unplug()
        wires.append(usb.plug(cable(board), serial=None, socket=socket))
        game = start(MANUAL, cables=wires[-1:], fps=20)
        game.accept()
        game.run(2)
        return game

    return clone


@pytest.mark.parametrize("socket", ["1-1", "1-2"])
@pytest.mark.parametrize("line", [volts, lambda a, _: bytes([a // 4])])
@slow
def test_each_clone_keeps_its_own_calibration_in_any_socket(clone, boards, socket, line):
    first, second = boards.NoisySketch(line), boards.NoisySketch(lambda a, b: two(a // 2, b // 2))
    clone(first, "1-1").calibrate(first, 0, None)
    game = clone(second, socket)
    assert game.setting_up
    game.calibrate(second)
    assert clone(first, "1-3").plays(first, 1)
    assert clone(second, socket).plays(second, 2)


def test_each_socket_may_have_its_own_calibration_of_the_same_lines(clone, boards):
    first, second = (boards.NoisySketch(lambda a, _, n=n: one(a // n)) for n in (2, 4))
    clone(first, "1-1").calibrate(first)
    clone(second, "1-2").calibrate(second)
    assert clone(first, "1-1").plays(first, 1)
    assert clone(second, "1-2").plays(second, 1)


# ---- Our own sketches, compiled ----


def test_the_two_knob_sketch_goes_through_set_up_and_plays(in_set_up, new_uno, two_knobs_command):
    game = in_set_up(uno := new_uno(400, 600, command=two_knobs_command), fps=20)
    game.set_up(uno, seconds=0.3)
    assert game.set_up_page == "done"
    uno.turn(1, 1023)
    game.run(0.3)
    assert tops(game) == (0, BOTTOM)


def test_with_one_knob_its_floating_second_pin_moves_nothing(in_set_up, new_uno, two_knobs_command):
    uno = new_uno(400, command=two_knobs_command)
    uno.send_command("hum", 80)
    game = in_set_up(uno, fps=20)
    game.set_up(uno, 0, None, seconds=0.3)
    assert set(game.run(1, lambda: tops(game))) == {(0, 260)}


def test_our_full_sketch_can_be_set_up_and_keeps_its_button(plugged, uno):
    game = plugged(uno, fps=30)
    game.set_up(uno, left=1, right=0, up=900, seconds=0.3)
    uno.turn(1, 123)
    game.run(0.3)
    assert tops(game) == (BOTTOM, 0)
    uno.send_command("button", 0, 1)
    game.run(0.1)
    assert game.playing


# ---- Joysticks ----


class Axes:
    """Knobs on one of SDL's virtual joysticks."""

    def __init__(self, sdl, stick):
        self.sdl, self.stick, self.knobs = sdl, stick, [512, 512]

    def turn(self, knob, counts):
        self.knobs[knob] = counts
        self.sdl.SDL_JoystickSetVirtualAxis(self.stick, knob + 1, 64 * counts - 32768)


@pytest.mark.parametrize("kind", [0, 1], ids=["joystick", "gamepad"])
def test_after_set_up_a_joysticks_angle_is_the_paddles_place(start, sdl, kind):
    game = start(MANUAL)
    axes = Axes(sdl, sdl.plug(kind))
    game.frame()
    game.calibrate(axes, 0, None, seconds=0.4)
    for counts, top in ((1023, BOTTOM), (256, 126)):
        axes.turn(0, counts)
        game.run(0.6)
        assert set(game.run(1, game.paddle_top)) == {game.paddle_top()}
        assert game.paddle_top() == pytest.approx(top, abs=2)
    game.tap("space")
    sdl.SDL_JoystickDetachVirtual(0)
    game.until(lambda: "was unplugged" in game.notice)
    Axes(sdl, sdl.plug(kind)).turn(0, 1023)
    game.until(lambda: game.paddle_top() == BOTTOM)


def test_a_gamepads_button_acts_as_enter(in_set_up, boards, sdl):
    game = in_set_up(board := boards.NoisySketch(one))
    pad = sdl.plug()
    game.run(1)
    game.turn_to_both_ends(board, 0)
    for _ in ("left knob", "right knob", "play"):
        for is_down in (1, 0):
            sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_A, is_down)
            game.run(0.1)
    assert game.playing


# ---- The notices ----

DEVICE = "/dev/cu.wchusbserial14210"
DETAILS = {
    Cause.PERMISSION: _permission_advice(DEVICE),
    Cause.BROKEN: "it does not answer, and may have been unplugged",
}


@pytest.mark.parametrize("cause", MESSAGES)
def test_no_notice_about_a_board_covers_more_than_two_lines_of_the_court(start, cause):
    game = start(MANUAL)
    problem = Problem(cause, DETAILS.get(cause, "1.5"))
    game.app.notices.show(
        full_message(problem, DEVICE) + " Press F to set it up." * problem.wizard_may_help
    )
    game.frame()
    assert len(game.notice_lines) <= 2


def test_a_silent_board_gets_one_line_beside_an_offer(plugged, usb, cable, sketch):
    game = plugged(sketch(lambda s: b""), connect=False, fps=10)
    game.skip_set_up()
    game.until(lambda: "sends nothing" in game.notice)
    game.cables.append(usb.plug(cable(sketch())))
    game.until(lambda: "Found" in game.notice)
    assert len(game.notice_lines) == 2
