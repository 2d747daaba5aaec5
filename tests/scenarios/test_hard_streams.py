"""Tests of controller set-up with sketches whose output is easy to take for something else.

Each sketch runs at its real rate, with noise, on the simulated clock.
"""

from itertools import count
from math import cos, pi, sin
from random import Random

import pytest

from tests.rig.effort import by_effort
from tests.rig.game import blocks
from tests.rig.invented import Labelled, read_adc


def one_number(value, _=None):
    return b"%d\r\n" % value


def two_numbers(left, right):
    return b"%d,%d\r\n" % (left, right)


@pytest.fixture
def in_set_up(plugged):
    """Return a function that starts the game with a board, and waits for set-up to open."""

    def in_set_up(board):
        game = plugged(board, connect=False, fps=20)
        game.until(lambda: game.setting_up, seconds=7)
        return game

    return in_set_up


def ask_for_help(game):
    if game.ticks:
        game.tap("enter")  # this only brings a reminder of the other end
    game.tap("enter")


def advice_lines(game):
    advice = game.app.screens.top.diagnosis.advice
    return next(lines for lines in blocks if advice.startswith(lines[0]))


def set_request(game, request):
    """Type a request, starting from set-up's help page."""
    game.choose("Other sketches", "Request")
    game.type(request)
    game.tap("enter")


def turn_once_to_each_end(game, board, knob=0, seconds=0.7):
    """Turn a knob down and then up, with a pause at each end. Return the number of ticks."""
    for end in (1023, 0):
        game.turn(board, knob, end, seconds)
        game.run(1.2)
    return game.ticks


# ---- A sketch that is silent until its knob turns ----


def in_set_up_before_any_byte(in_set_up, board):
    board.run(1)  # its first reading is sent before the port is open
    return in_set_up(board)


@pytest.mark.parametrize(
    ("line", "baud"),
    by_effort(
        quick=[(one_number, 115200), (one_number, 57600)],
        thorough=[
            (line, baud)
            for line in (one_number, two_numbers)
            for baud in (9600, 19200, 38400, 57600, 115200, 250000)
        ],
    ),
)
def test_text_that_is_sent_on_change_plays_the_first_time(in_set_up, boards, line, baud):
    board = boards.NoisySketch(line, baud=baud, on_change=6)
    game = in_set_up_before_any_byte(in_set_up, board)
    game.fps = 100  # the knob moves once in each frame, and the sketch reads it as often
    assert turn_once_to_each_end(game, board) == 2, game.texts
    game.fps = 20
    game.tap("enter", "enter")
    assert game.calibrations()[0]["encoding"] == "lines"
    assert game.plays(board, 1, settle=0.4)


@pytest.mark.parametrize("start_at", by_effort(quick=[400], thorough=[0, 200, 400, 500]))
def test_a_few_raw_bytes_that_are_sent_on_change_still_play_the_first_time(
    in_set_up, boards, start_at
):
    sent = [None]

    def position_on_change(knob, _):
        sent.append(bytes([(1 + knob * 7 // 1024) << 4 | 4]))
        return b"" if sent[-1] == sent[-2] else sent[-1]

    board = boards.NoisySketch(position_on_change, knobs=(start_at, 0))
    game = in_set_up_before_any_byte(in_set_up, board)
    assert turn_once_to_each_end(game, board, seconds=1) == 2, game.texts
    game.tap("enter", "enter")
    assert game.plays(board, 1, settle=0.6)


# ---- Raw bytes that come slowly ----

DELAYS = by_effort(quick=[0.05], thorough=[0, 0.05, 0.1, 0.15])  # shift the readings in the turn


@pytest.mark.parametrize("delay", DELAYS)
def test_a_slow_byte_that_wraps_needs_a_slower_turn_and_is_then_refused(in_set_up, boards, delay):
    board = boards.NoisySketch(lambda knob, _: bytes([knob & 255]), rate=10)
    game = in_set_up(board)
    game.run(3 + delay)
    assert turn_once_to_each_end(game, board, seconds=0.5) < 2
    assert game.shows("more slowly"), game.texts
    assert turn_once_to_each_end(game, board, seconds=2) < 2
    ask_for_help(game)
    assert game.shows("No number followed the knob"), game.texts


@pytest.mark.parametrize("delay", DELAYS)
def test_slow_half_bytes_need_a_slower_turn_and_then_play(in_set_up, boards, delay):
    board = boards.NoisySketch(lambda left, right: bytes([left // 64 * 16 + right // 64]), rate=7)
    game = in_set_up(board)
    game.run(1 + delay)
    for knob in (0, 1):
        assert turn_once_to_each_end(game, board, knob, seconds=0.5) < 2
        assert game.shows("more slowly"), game.texts
        assert turn_once_to_each_end(game, board, knob, seconds=2) == 2
        game.tap("enter")
    assert [knob["steps"] for knob in game.calibrations()[0]["knobs"]] == [15, 15]
    assert game.plays(board, 2, settle=0.8)


# ---- Labelled lines ----


@pytest.mark.parametrize(
    ("starts", "lag"),
    by_effort(
        quick=[((512, 512), 0.03)],
        thorough=[
            (starts, lag) for starts in ((512, 512), (512, 300)) for lag in (0, 0.03, 0.1, 0.3)
        ],
    ),
)
def test_two_labelled_sliders_that_move_together_get_one_knob_at_a_time(in_set_up, starts, lag):
    board = Labelled(b"%d|%d|\r\n", starts)
    game = in_set_up(board)
    for end in (1023, 0):
        for frame in range(2 * game.fps):
            for knob, start in enumerate(starts):
                share = min(1, max(0, (frame / game.fps - knob * lag) / 0.8))
                board.turn(knob, round(start + (end - start) * (1 - cos(pi * share)) / 2))
            game.frame()
        starts = (end, end)
    assert game.shows("One knob at a time"), game.texts
    game.calibrate(board)
    assert game.plays(board, 2, settle=0.4)


@pytest.mark.parametrize("pin", by_effort(quick=[2], thorough=[0, 2, 5]))
def test_a_pins_name_that_runs_into_four_digits_plays(in_set_up, boards, pin):
    board = boards.NoisySketch(lambda knob, _: b"A%d%04d" % (pin, knob), rate=50)
    game = in_set_up(board)
    game.calibrate(board, 0, None)
    assert game.plays(board, 1, slack=0, settle=0.4)


# ---- Sketches that wait to be asked ----


@pytest.mark.parametrize("idle", [b"0\r\n", b"0,0,0\r\n"])
def test_zeros_may_be_a_sketch_that_waits_so_the_request_is_offered(in_set_up, boards, idle):
    game = in_set_up(boards.RequestSketch(one_number, None, idle))
    game.run(2)
    game.tap("enter")
    assert game.shows("choose Other sketches, then Request"), game.texts
    assert len(advice_lines(game)) <= 3


@pytest.mark.parametrize("late_letters", [0, 1])
@pytest.mark.parametrize("start_at", by_effort(quick=[512], thorough=[100, 512, 850]))
def test_a_letter_until_it_is_asked_and_then_one_byte_plays(
    in_set_up, start, boards, late_letters, start_at
):
    random = Random(1)
    still_to_come = [b"A"] * late_letters  # it was on its way when the request was sent

    def answer(knob, _):
        byte = bytes([5 + read_adc(knob, random) * 35 // 1023])
        return still_to_come.pop() + byte if still_to_come else byte

    board = boards.RequestSketch(answer, None, idle=b"A")
    board.turn(0, start_at)
    game = in_set_up(board)
    game.tap("enter")
    set_request(game, "A")
    game.run(1)
    assert turn_once_to_each_end(game, board) == 2, game.texts
    game.tap("enter")
    assert game.plays(board, 1, settle=0.4)
    game.quit()
    game.cables[0].board = board = boards.RequestSketch(answer, None, idle=b"A")
    game = start(None, cables=game.cables, fps=20)
    game.run(3)
    assert game.plays(board, 1, settle=0.4)


# ---- Advice ----


def test_a_gyroscopes_rate_is_not_said_to_be_a_loose_leg(in_set_up, boards):
    random = Random(1)
    readings = count()
    game = in_set_up(
        boards.Sketch(lambda _: one_number(200 * sin(next(readings) / 9) + random.gauss(0, 9)), 50)
    )
    game.run(2)
    game.tap("enter")
    assert game.shows("If it comes from a knob"), game.texts
    assert not game.shows("probably")
    assert len(advice_lines(game)) <= 3


def test_a_silent_board_is_offered_the_request_and_firmata(in_set_up, boards):
    game = in_set_up(boards.RequestSketch(one_number, None))
    ask_for_help(game)
    assert game.shows("choose Other sketches, then Request or Firmata"), game.texts
    assert len(advice_lines(game)) <= 3


# What A0 may read with nothing on it, from the number of the reading.
EMPTY_PINS = {
    "hum": lambda reading: 400 + 60 * sin(reading * 1.65),
    "steady": lambda reading: 330 + reading % 3,
    "drained": lambda reading: 0,
    "settling": lambda reading: max(300, 400 - reading),
}


@pytest.mark.parametrize("empty_pin", EMPTY_PINS.values(), ids=EMPTY_PINS)
def test_with_our_sketch_and_the_knob_on_another_pin_the_advice_names_a0(
    in_set_up, boards, empty_pin
):
    readings = count()
    board = boards.NoisySketch(
        lambda _, right: two_numbers(empty_pin(next(readings)), right), rate=190, baud=115200
    )
    game = in_set_up(board)
    game.run(2)
    ask_for_help(game)
    assert game.shows("reads the left knob on A0"), game.texts
    assert not game.shows("two_knobs")
    assert len(advice_lines(game)) <= 3
