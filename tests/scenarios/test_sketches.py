"""Tests of controller set-up with the kinds of sketch that people really have.

Each sketch is imitated by a function that takes the two knobs' positions, from 0 to 1023, and
returns the bytes to send. It runs at a realistic rate, with noise. A sketch that sends "on change"
is quiet while its knobs rest. Pronguino is another Arduino Pong project.

Set the environment variable PONG_FORMATS to try more of the randomly invented sketches.
"""

import os
from collections import deque
from itertools import count, cycle
from math import sin
from random import Random

import pytest

from tests.rig.effort import by_effort, slow
from tests.rig.game import BOTTOM, MANUAL
from tests.rig.invented import InventedFormat, InventedNumbers, Labelled

NOISE = Random(1)


def paddle_tops(game):
    return game.paddle_top(0), game.paddle_top(1)


def one_number(value, _=None):
    return b"%d\r\n" % value


def two_numbers(left, right):
    return b"%d,%d\r\n" % (left, right)


@pytest.fixture
def in_set_up(plugged):
    """Return a function that starts the game with a board, and waits for set-up to open."""

    def in_set_up(board, options="", fps=20):
        game = plugged(board, options, connect=False, fps=fps)
        game.until(lambda: game.setting_up, seconds=7)
        return game

    return in_set_up


# ---- Sketches that play ----


def half_bytes(left, right, buttons=0):
    """Return Pronguino part 6's byte. Each half has a button's bit and a position from 1 to 7."""
    left_position = 1 + left * 7 // 1024
    right_position = 1 + right * 7 // 1024
    return bytes([buttons | left_position << 4 | right_position])


def half_bytes_with_short_knobs(left, right):
    """Return such a byte from knobs that stop at 1016, so that the positions are only 1 to 6."""
    left, right = (1 + knob * 1016 // 1023 * 6 // 1023 for knob in (left, right))
    return bytes([left << 4 | right])


def alternating_lines(*lines):
    """Return a sketch that sends the left knob in its first line format, then the right one."""
    knobs_and_lines = cycle(enumerate(lines))

    def next_line(*positions):
        knob, line = next(knobs_and_lines)
        return line % positions[knob]

    return next_line


def thumbstick(x, y):
    return b"Switch:  1\nX-axis: %d\nY-axis: %d\n\n" % (x, y)


BRIGHTNESS_WORDS = (b"Dark", b"Dim", b"Light", b"Very bright")
SKETCHES = {  # the sketch, its number of knobs, and more arguments for boards.Noisy
    "dash": (lambda left, right: b"%d-%d\r\n" % (left, right), 2, {}),
    "slashes": (lambda left, right: b"%d/%d/\r\n" % (left, right), 2, {"baud": 57600}),
    "volts": (lambda knob, _: b"%.2f\r\n" % (knob * 5 / 1023), 1, {"rate": 160}),
    "tuple": (lambda knob, _: b"(%d,)\r\n" % (64 * knob), 1, {"rate": 10, "baud": 115200}),
    "four lines per second": (lambda left, right: b"%d %d\r\n" % (left, right), 2, {"rate": 4}),
    "a thumbstick, twice per second": (thumbstick, 2, {"rate": 2}),
    "0 to 255, twice per second": (lambda knob, _: one_number(knob // 4), 1, {"rate": 2}),
    "on change": (two_numbers, 2, {"on_change": 5}),
    "a line each": (alternating_lines(b"LEFT%d\r\n", b"RIGHT%d\r\n"), 2, {"baud": 250000}),
    "Pot1 and Pot2": (
        lambda left, right: b"Pot1: %d\r\nPot2: %d\r\n" % (left, right),
        2,
        {"rate": 10},
    ),
    "numbered lines": (alternating_lines(b"1 %d\r\n", b"2 %d\r\n"), 2, {}),
    "a label on its own line": (lambda left, right: b"POT0\n%d\nPOT1\n%d\n" % (left, right), 2, {}),
    "a button first": (lambda left, right: b"1, %d, %d\r\n" % (left, right), 2, {"rate": 50}),
    "percentages": (
        lambda left, right: two_numbers(left * 100 // 1023, right * 100 // 1023),
        2,
        {},
    ),
    "an encoder": (lambda knob, _: one_number(knob // 12 - 45), 1, {"on_change": 12, "noise": 0}),
    "no line ends": (lambda left, right: b"<%d,%d>" % (left, right), 2, {}),
    "a floating pin first": (
        lambda knob, _: two_numbers(300 + knob // 3 + NOISE.randint(-25, 25), knob),
        1,
        {},
    ),
    "a word after it": (lambda knob, _: b"%d %s\n" % (knob, BRIGHTNESS_WORDS[knob // 256]), 1, {}),
    "a word before it": (
        lambda knob, _: b"%s: %d\n" % (BRIGHTNESS_WORDS[knob // 256], knob),
        1,
        {},
    ),
    "a bar after it": (lambda knob, _: b"%d %s\n" % (knob, b"*" * (knob // 50)), 1, {}),
    "a checksum": (
        lambda left, right: b"$POT,%d,%d*%02X\n" % (left, right, (left ^ right) & 31),
        2,
        {},
    ),
    "hexadecimal": (lambda left, right: b"%X,%X\r\n" % (left, right), 2, {}),
    "labels that look hexadecimal": (alternating_lines(b"A%d\n", b"B%d\n"), 2, {}),
    "labels after the numbers": (alternating_lines(b"%dL\n", b"%dR\n"), 2, {}),
    "high numbers as labels": (alternating_lines(b"176 101 %d\n", b"176 102 %d\n"), 2, {}),
    "one byte": (lambda knob, _: bytes([knob // 4]), 1, {"rate": 900}),
    "one byte, faster": (lambda knob, _: bytes([knob // 4]), 1, {"baud": 115200}),
    "pronguino 2": (lambda left, right: bytes([left // 64 << 4 | right // 64]), 2, {"rate": 60}),
    "pronguino 6": (half_bytes, 2, {"on_change": 60}),
    "pronguino 6, flickering at the top": (
        lambda left, right: bytes([(1 + left * 6 // 1023) << 4 | 1 + right * 6 // 1023]),
        2,
        {"rate": 50},
    ),
    "pronguino 6, with short knobs": (half_bytes_with_short_knobs, 2, {"on_change": 8}),
}


@pytest.mark.parametrize("name", by_effort(quick=list(SKETCHES)[::3], thorough=SKETCHES))
@slow
def test_each_knob_goes_from_wall_to_wall_also_in_the_next_run(in_set_up, start, boards, name):
    line, knob_count, sketch_arguments = SKETCHES[name]
    board = boards.NoisySketch(line, **sketch_arguments)
    game = in_set_up(board)
    game.set_up(board, 0, 1 if knob_count == 2 else None, seconds=0.9)
    assert game.set_up_page == "done", game.texts
    assert game.plays(board, knob_count, slack=0, settle=max(1.2, 4 / board.rate))
    game = start(None, cables=game.cables, fps=20)
    game.run(2)
    assert not game.setting_up
    assert game.plays(board, knob_count, slack=0, settle=max(1.2, 4 / board.rate))
    assert game.cables[0].received == b""


def moving_average(size):
    """Return a function that gives the average of the last `size` values that it was given."""
    latest = deque(maxlen=size)

    def average(value):
        latest.append(value)
        return sum(latest) // len(latest)

    return average


def from_line_number(function):
    """Return a function that ignores the knob, and gives function(0), function(1) and so on."""
    line_numbers = count()
    return lambda _: function(next(line_numbers))


OTHER_NUMBERS = {  # a second number that a sketch may print, as a function of its one knob
    "smaller": lambda knob: knob // 4,
    "reversed": lambda knob: 1023 - knob,
    "larger": lambda knob: 64 * knob,
    "constrained": lambda knob: min(255, max(0, (knob - 200) * 255 // 600)),
    "curved": lambda knob: knob * knob // 1023,
    "smoothed": moving_average(10),
    "a flag": lambda knob: 255 if knob > 512 else 0,
    "an empty pin": lambda knob: NOISE.randint(340, 460),
    "a floating neighbour": lambda knob: round(200 + knob / 2 + NOISE.gauss(0, 12)),
    "slow hum": from_line_number(lambda line: round(512 + 511 * sin(line / 11))),
    "a clock": from_line_number(lambda line: 30 * line),
    "a counter": from_line_number(lambda line: line % 256),
}


@pytest.mark.parametrize("other_number", OTHER_NUMBERS.values(), ids=OTHER_NUMBERS)
@slow
def test_another_number_causes_no_warning_and_moves_no_second_paddle(
    in_set_up, boards, other_number
):
    board = boards.NoisySketch(
        lambda knob, _: b"sensor = %d\t output = %d\r\n" % (knob, other_number(knob)), rate=34
    )
    game = in_set_up(board)
    game.set_up(board, 0, None)
    assert game.set_up_page == "done", game.texts
    assert game.plays(board, 1)


@pytest.mark.parametrize("nudged_knob", [0, 1, None])
def test_labelled_lines_that_are_sent_on_change_can_be_set_up(in_set_up, nudged_knob):
    board = Labelled()
    game = in_set_up(board)
    game.run(1)
    for knob in (0, 1):
        game.turn(board, knob, 800, seconds=0.4)
        if nudged_knob == 1 - knob:
            board.turn(nudged_knob, board.knobs[nudged_knob] + 15)
        game.turn_to_both_ends(board, knob)
        game.tap("enter")
    assert game.plays(board, 2)


def test_a_stick_that_springs_back_and_disturbs_its_other_axis_can_be_set_up(in_set_up, boards):
    def line(x, y):
        return b"X%d Y%d\n" % (x + (y - 512) // 9, y + (x - 512) // 9)

    board = boards.NoisySketch(line, 50, knobs=(512, 512))
    game = in_set_up(board)
    game.run(1)
    for knob in (0, 1):
        game.turn_to_both_ends(board, knob)
        board.turn(knob, 512)
        game.run(0.5)
        game.tap("enter")
    left, right = game.calibrations()[0]["knobs"]
    assert (left["place"], right["place"]) == (0, 1)
    assert [left["top"], right["bottom"]] == pytest.approx([0, 1023], abs=4)


def test_set_up_prefers_a_count_to_an_angle_that_wraps_around(in_set_up, boards):
    board = boards.NoisySketch(
        lambda knob, _: two_numbers(knob // 25, knob // 25 % 16 * 22.5), on_change=25, noise=0
    )
    game = in_set_up(board)
    game.calibrate(board, 0, None)
    assert game.calibrations()[0]["knobs"][0]["place"] == 0


def test_numbers_that_are_printed_at_startup_are_ignored(in_set_up, boards):
    greeting = [b"\n", b"9600\n", b"2\n"]
    board = boards.NoisySketch(
        lambda knob, _: greeting.pop(0) if greeting else one_number(knob // 2), rate=0
    )
    game = in_set_up(board)
    board.rate = 50
    game.set_up(board, 0, None)
    assert game.plays(board, 1)


def test_a_button_in_a_bytes_top_bit_moves_no_paddle(in_set_up, boards):
    board = boards.NoisySketch(half_bytes, on_change=60)
    game = in_set_up(board)
    game.set_up(board)
    board.knobs = [500, 500]
    game.run(1.5)
    before = paddle_tops(game)
    board.format = lambda left, right: half_bytes(left, right, 0x88)
    board.last_sent = None
    assert set(game.run(1, lambda: paddle_tops(game))) == {before} != {(0, 0)}


# ---- Sketches that are refused ----


def gyroscope():
    """Return a sketch that sends how fast its knob turns, and not where it is."""
    earlier_angles = [400] * 5

    def next_line(angle, _):
        earlier_angles.append(angle)
        return one_number(angle - earlier_angles.pop(0))

    return next_line


REFUSED_SKETCHES = {
    "step codes": lambda knob, _: one_number(knob // 342 + 1),
    "step codes as bytes": lambda knob, _: bytes([knob // 342 + 1]),
    "words": lambda knob, _: (b"UP\r\n", b"STOP\r\n", b"DOWN\r\n")[knob // 342],
    "only its ends": lambda knob, _: one_number(1023 if knob > 512 else 0),
    "a byte that wraps": lambda knob, _: bytes([knob & 255]),
    "a knob in two bytes": lambda knob, _: bytes([knob >> 8, knob & 255]),
    "two bytes": lambda left, right: bytes([left // 4, right // 4]),
    "three bytes": lambda knob, _: bytes([0xB0, 7, knob // 8]),
    "a gyroscope's rate": gyroscope(),
    "a label that runs into its number": lambda left, right: (
        b"!pos1%d;!pos2%d;" % (left // 10, right // 10)
    ),
    "18 numbers": lambda left, right: b"%d,%d" % (left, right) + b",7" * 16 + b"\r\n",
}


@pytest.mark.parametrize("name", REFUSED_SKETCHES)
def test_set_up_says_that_no_number_followed_and_offers_our_sketch(in_set_up, boards, name):
    board = boards.NoisySketch(REFUSED_SKETCHES[name], rate=50)
    game = in_set_up(board)
    game.set_up(board)
    assert game.shows("No number followed the knob"), game.text
    assert game.shows("two_knobs")
    assert game.shows("at most 16 numbers") == (name == "18 numbers")
    assert not game.shows("nothing yet")
    assert not game.calibrations()


# ---- Invented sketches ----

SEEDS = range(int(os.environ.get("PONG_FORMATS", by_effort(quick=4, thorough=28))))


@pytest.mark.parametrize("seed", sorted({*SEEDS, 60, 131, 179, 198}))
def test_any_line_format_gives_each_player_a_steady_paddle_from_wall_to_wall(in_set_up, seed):
    board = InventedFormat(seed)
    game = in_set_up(board)
    left = seed % 2  # which of the board's knobs is the left player's
    up = 1023 if seed // 2 % 2 else 0  # the end of a knob's turn that moves its paddle up
    down = 1023 - up
    game.set_up(board, left, 1 - left, up=up, seconds=1.3)
    assert game.set_up_page == "done", (game.text, board)

    def go_to(*fractions):
        """Turn both knobs, each to a fraction of the way down. Return where the paddles are."""
        ends = [up + (down - up) * fraction for fraction in fractions]
        starts = [board.knobs[left], board.knobs[1 - left]]
        for step in range(1, 21):
            for knob, start, end in zip((left, 1 - left), starts, ends, strict=True):
                board.turn(knob, round(start + (end - start) * step / 20))
            game.frame()
        game.run(1.5)
        return paddle_tops(game)

    assert go_to(1, 1) == (BOTTOM, BOTTOM), board
    assert go_to(0, 1) == (0, BOTTOM), board
    assert go_to(0.7, 0) == (pytest.approx(366, abs=35), 0), board
    assert len(set(game.run(2, game.paddle_top))) == 1, board


@pytest.mark.parametrize("seed", sorted({*SEEDS, 29, 30, 87}))
@slow
def test_among_any_other_numbers_each_knob_drives_its_own_paddle_and_nothing_else(in_set_up, seed):
    board = InventedNumbers(seed)
    game = in_set_up(board)
    game.run(1)
    for knob in (0, 1):
        board.turn(1 - knob, abs(board.knobs[1 - knob] - 15))  # a nudge
        if game.set_up_page == "step":
            game.turn_to_both_ends(board, knob)
            game.tap("enter")
            if game.shows("First turn it"):
                game.tap("enter")
    assert game.set_up_page == "done", (game.text, board)
    knob_count = 2 if "b" in board.layout else 1
    assert game.plays(board, knob_count), (game.calibrations(), board)


# ---- Playing with other sketches ----


def test_a_sketch_that_sends_only_on_change_plays_with_no_pause(in_set_up, boards):
    board = boards.NoisySketch(one_number, on_change=5)
    game = in_set_up(board, "ball.speed = 50", fps=60)
    game.calibrate(board, 0, None)
    game.turn(board, 0, 700, seconds=0.5)
    game.tap("space")
    game.run(2)
    ball_positions, paddles = zip(
        *game.run(4, lambda: (game.ball(), game.paddle_top())), strict=True
    )
    assert len(set(ball_positions)) == len(ball_positions)
    assert max(paddles) == min(paddles) == pytest.approx(359, abs=4)
    game.cables[0].unplug()
    game.until(lambda: "was unplugged" in game.notice, seconds=0.1)


def test_a_remembered_board_that_sends_only_on_change_may_be_silent(start, usb, cable, boards):
    board = boards.NoisySketch(one_number, on_change=5)
    game = start(MANUAL, cables=[usb.plug(cable(board))], fps=20)
    game.accept()
    game.run(1)
    game.calibrate(board, 0, None)
    game.run(2)
    game = start(None, cables=game.cables, fps=20)
    game.run(8)
    assert "Turn the knob to play" in game.notice
    assert game.plays(board, 1)


@pytest.mark.parametrize("rate", [4, 20, 500])
@pytest.mark.parametrize("spike", [1023, 0, 230])
def test_a_single_spike_in_the_readings_moves_nothing(plugged, boards, rate, spike):
    pending_spikes = []
    board = boards.NoisySketch(
        lambda knob, _: one_number(pending_spikes.pop() if pending_spikes else knob), rate
    )
    game = plugged(board)
    board.turn(0, 150)
    game.run(3)
    before = game.paddle_top()
    pending_spikes.append(spike)
    assert set(game.run(1, game.paddle_top)) == {before} != {BOTTOM // 2}


def test_a_very_slow_sketch_moves_the_paddle_and_a_notice_explains_the_lag(in_set_up, boards):
    board = boards.NoisySketch(one_number, rate=1 / 1.5, noise=0)
    game = in_set_up(board)
    game.skip_set_up()
    notices = set(game.run(22, lambda: game.notice))
    assert any("seconds, so the paddle lags" in notice for notice in notices)
    board.turn(0, 1023)
    assert game.run(4, game.paddle_top)[-1] == BOTTOM


def test_a_request_may_have_a_line_end_and_is_not_sent_to_a_board_that_needs_none(plugged, boards):
    options = 'controller.request = "go\\n"'
    assert (
        plugged(boards.RequestSketch(two_numbers, b"go\n"), options)
        .cables[0]
        .received.startswith(b"go\ngo\n")
    )
    game = plugged(boards.NoisySketch(two_numbers), options)
    game.run(4)
    assert game.cables[0].received == b""


def test_firmata_in_the_options_plays_a0_and_a1_with_no_set_up(plugged, boards):
    board = boards.Firmata()
    game = plugged(board, "controller.format = 'firmata'", connect=False, fps=20)
    assert not any(game.run(6, lambda: game.setting_up))
    assert game.plays(board, 2)
