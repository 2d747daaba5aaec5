"""Sketches that people really have, at their real rates and with noise, through set-up."""

import os
from collections import deque
from itertools import count, cycle
from math import sin
from random import Random

import pytest

from tests.rig.game import BOTTOM, MANUAL
from tests.rig.invented import InventedFormat, InventedNumbers, Labelled

HUM = Random(1)


def tops(game):
    return game.top(0), game.top(1)


def one(value, _=None):
    return b"%d\r\n" % value


def two(left, right):
    return b"%d,%d\r\n" % (left, right)


@pytest.fixture
def in_set_up(plugged):
    """Starts the game with this board on a named port, and waits for set-up to open by itself."""

    def in_set_up(board, options="", fps=20):
        game = plugged(board, options, connect=False, fps=fps)
        game.until(lambda: game.setting_up, seconds=7)
        return game

    return in_set_up


# ---- Sketches that play ----


def halves(left, right, buttons=0):
    """Pronguino part 6: positions of 1 to 7, each under a button's bit."""
    return bytes([buttons | (1 + left * 7 // 1024) << 4 | 1 + right * 7 // 1024])


def short_halves(left, right):
    """The same, from knobs that stop at 1016, so that it sends only 1 to 6."""
    left, right = (1 + knob * 1016 // 1023 * 6 // 1023 for knob in (left, right))
    return bytes([left << 4 | right])


def take_turns(*lines):
    turns = cycle(enumerate(lines))
    return lambda *knobs: (turn := next(turns))[1] % knobs[turn[0]]


def thumbstick(x, y):
    return b"Switch:  1\nX-axis: %d\nY-axis: %d\n\n" % (x, y)


SHADES = (b"Dark", b"Dim", b"Light", b"Very bright")
SKETCHES = {  # the line, how many knobs it has, and more about the sketch
    "dash": (lambda a, b: b"%d-%d\r\n" % (a, b), 2, {}),
    "slashes": (lambda a, b: b"%d/%d/\r\n" % (a, b), 2, {"baud": 57600}),
    "volts": (lambda a, _: b"%.2f\r\n" % (a * 5 / 1023), 1, {"rate": 160}),
    "tuple": (lambda a, _: b"(%d,)\r\n" % (64 * a), 1, {"rate": 10, "baud": 115200}),
    "four lines per second": (lambda a, b: b"%d %d\r\n" % (a, b), 2, {"rate": 4}),
    "a thumbstick, twice per second": (thumbstick, 2, {"rate": 2}),
    "0 to 255, twice per second": (lambda a, _: one(a // 4), 1, {"rate": 2}),
    "on change": (two, 2, {"on_change": 5}),
    "a line each": (take_turns(b"LEFT%d\r\n", b"RIGHT%d\r\n"), 2, {"baud": 250000}),
    "Pot1 and Pot2": (lambda a, b: b"Pot1: %d\r\nPot2: %d\r\n" % (a, b), 2, {"rate": 10}),
    "numbered lines": (take_turns(b"1 %d\r\n", b"2 %d\r\n"), 2, {}),
    "a label on its own line": (lambda a, b: b"POT0\n%d\nPOT1\n%d\n" % (a, b), 2, {}),
    "a button first": (lambda a, b: b"1, %d, %d\r\n" % (a, b), 2, {"rate": 50}),
    "percentages": (lambda a, b: two(a * 100 // 1023, b * 100 // 1023), 2, {}),
    "an encoder": (lambda a, b: one(a // 12 - 45), 1, {"on_change": 12, "noise": 0}),
    "no line ends": (lambda a, b: b"<%d,%d>" % (a, b), 2, {}),
    "a floating pin first": (lambda a, _: two(300 + a // 3 + HUM.randint(-25, 25), a), 1, {}),
    "a word after it": (lambda a, _: b"%d %s\n" % (a, SHADES[a // 256]), 1, {}),
    "a word before it": (lambda a, _: b"%s: %d\n" % (SHADES[a // 256], a), 1, {}),
    "a bar after it": (lambda a, _: b"%d %s\n" % (a, b"*" * (a // 50)), 1, {}),
    "a checksum": (lambda a, b: b"$POT,%d,%d*%02X\n" % (a, b, (a ^ b) & 31), 2, {}),
    "hexadecimal": (lambda a, b: b"%X,%X\r\n" % (a, b), 2, {}),
    "labels that look hexadecimal": (take_turns(b"A%d\n", b"B%d\n"), 2, {}),
    "labels after the numbers": (take_turns(b"%dL\n", b"%dR\n"), 2, {}),
    "high numbers as labels": (take_turns(b"176 101 %d\n", b"176 102 %d\n"), 2, {}),
    "one byte": (lambda a, _: bytes([a // 4]), 1, {"rate": 900}),
    "one byte, faster": (lambda a, _: bytes([a // 4]), 1, {"baud": 115200}),
    "pronguino 2": (lambda a, b: bytes([a // 64 << 4 | b // 64]), 2, {"rate": 60}),
    "pronguino 6": (halves, 2, {"on_change": 60}),
    "pronguino 6, flickering at the top": (
        lambda a, b: bytes([(1 + a * 6 // 1023) << 4 | 1 + b * 6 // 1023]),
        2,
        {"rate": 50},
    ),
    "pronguino 6, with short knobs": (short_halves, 2, {"on_change": 8}),
}


@pytest.mark.parametrize("name", SKETCHES)
def test_each_knob_goes_from_wall_to_wall_also_in_the_next_run(in_set_up, start, boards, name):
    line, knobs, details = SKETCHES[name]
    game = in_set_up(board := boards.Noisy(line, **details))
    game.set_up(board, 0, 1 if knobs == 2 else None, seconds=0.9)
    assert game.set_up_page == "done", game.words
    assert game.plays(board, knobs, slack=0, settle=max(1.2, 4 / board.rate))
    game = start(None, cables=game.cables, fps=20)
    game.run(2)
    assert not game.setting_up
    assert game.plays(board, knobs, slack=0, settle=max(1.2, 4 / board.rate))
    assert game.cables[0].received == b""


def moving_average(size):
    latest = deque(maxlen=size)
    return lambda value: latest.append(value) or sum(latest) // len(latest)


def from_counter(tick):
    counter = count()
    return lambda _: tick(next(counter))


OTHER_NUMBERS = {
    "smaller": lambda n: n // 4,
    "reversed": lambda n: 1023 - n,
    "larger": lambda n: 64 * n,
    "constrained": lambda n: min(255, max(0, (n - 200) * 255 // 600)),
    "curved": lambda n: n * n // 1023,
    "smoothed": moving_average(10),
    "a flag": lambda n: 255 * (n > 512),
    "an empty pin": lambda n: HUM.randint(340, 460),
    "a floating neighbour": lambda n: round(200 + n / 2 + HUM.gauss(0, 12)),
    "slow hum": from_counter(lambda n: round(512 + 511 * sin(n / 11))),
    "a clock": from_counter(lambda n: 30 * n),
    "a counter": from_counter(lambda n: n % 256),
}


@pytest.mark.parametrize("other", OTHER_NUMBERS.values(), ids=OTHER_NUMBERS)
def test_another_number_causes_no_warning_and_moves_no_second_paddle(in_set_up, boards, other):
    board = boards.Noisy(lambda a, _: b"sensor = %d\t output = %d\r\n" % (a, other(a)), rate=34)
    game = in_set_up(board)
    game.set_up(board, 0, None)
    assert game.set_up_page == "done", game.words
    assert game.plays(board, 1)


@pytest.mark.parametrize("nudged", [0, 1, None])
def test_labelled_lines_that_are_sent_on_change(in_set_up, nudged):
    game = in_set_up(board := Labelled())
    game.run(1)
    for knob in (0, 1):
        game.turn(board, knob, 800, seconds=0.4)
        if nudged == 1 - knob:
            board.turn(nudged, board.knobs[nudged] + 15)
        game.turn_to_both_ends(board, knob)
        game.tap("enter")
    assert game.plays(board, 2)


def test_a_stick_that_springs_back_and_disturbs_its_other_axis(in_set_up, boards):
    def line(x, y):
        return b"X%d Y%d\n" % (x + (y - 512) // 9, y + (x - 512) // 9)

    game = in_set_up(board := boards.Noisy(line, 50, knobs=(512, 512)))
    game.run(1)
    for knob in (0, 1):
        game.turn_to_both_ends(board, knob)
        board.turn(knob, 512)
        game.run(0.5)
        game.tap("enter")
    left, right = game.calibrations()[0]["knobs"]
    assert (left["place"], right["place"]) == (0, 1)
    assert [left["top"], right["bottom"]] == pytest.approx([0, 1023], abs=4)


def test_of_a_count_and_an_angle_that_wraps_the_count_is_the_knob(in_set_up, boards):
    board = boards.Noisy(lambda a, _: two(a // 25, a // 25 % 16 * 22.5), on_change=25, noise=0)
    game = in_set_up(board)
    game.calibrate(board, 0, None)
    assert game.calibrations()[0]["knobs"][0]["place"] == 0


def test_numbers_in_a_greeting_are_passed_over(in_set_up, boards):
    greeting = [b"\n", b"9600\n", b"2\n"]
    board = boards.Noisy(lambda a, _: greeting.pop(0) if greeting else one(a // 2), rate=0)
    game = in_set_up(board)
    board.rate = 50
    game.set_up(board, 0, None)
    assert game.plays(board, 1)


def test_a_button_in_a_bytes_top_bit_moves_no_paddle(in_set_up, boards):
    game = in_set_up(board := boards.Noisy(halves, on_change=60))
    game.set_up(board)
    board.knobs = [500, 500]
    game.run(1.5)
    before = tops(game)
    board.format, board.last_sent = lambda a, b: halves(a, b, 0x88), None
    assert set(game.run(1, lambda: tops(game))) == {before} != {(0, 0)}


# ---- Sketches that are refused ----


def gyroscope():
    angles = [400] * 5
    return lambda a, _: angles.append(a) or one(a - angles.pop(0))


REFUSED = {
    "step codes": lambda a, b: one(a // 342 + 1),
    "step codes as bytes": lambda a, b: bytes([a // 342 + 1]),
    "words": lambda a, b: (b"UP\r\n", b"STOP\r\n", b"DOWN\r\n")[a // 342],
    "only its ends": lambda a, b: one(1023 * (a > 512)),
    "a byte that wraps": lambda a, b: bytes([a & 255]),
    "a knob in two bytes": lambda a, b: bytes([a >> 8, a & 255]),
    "two bytes": lambda a, b: bytes([a // 4, b // 4]),
    "three bytes": lambda a, b: bytes([0xB0, 7, a // 8]),
    "a gyroscope's rate": gyroscope(),
    "a label that runs into its number": lambda a, b: b"!pos1%d;!pos2%d;" % (a // 10, b // 10),
    "18 numbers": lambda a, b: b"%d,%d" % (a, b) + b",7" * 16 + b"\r\n",
}


@pytest.mark.parametrize("name", REFUSED)
def test_set_up_says_that_no_number_followed_and_offers_our_sketch(in_set_up, boards, name):
    game = in_set_up(board := boards.Noisy(REFUSED[name], rate=50))
    game.set_up(board)
    assert game.shows("No number followed the knob"), game.text
    assert game.shows("two_knobs")
    assert game.shows("at most 16 numbers") == (name == "18 numbers")
    assert not game.shows("nothing yet")
    assert not game.calibrations()


# ---- Invented sketches ----

SEEDS = range(int(os.environ.get("PONG_FORMATS", 28)))


@pytest.mark.parametrize("seed", sorted({*SEEDS, 60, 131, 179, 198}))
def test_any_line_format_gives_each_player_their_knob_wall_to_wall_and_steady(in_set_up, seed):
    game = in_set_up(board := InventedFormat(seed))
    left, up = seed % 2, (0, 1023)[seed // 2 % 2]
    game.set_up(board, left, 1 - left, up=up, seconds=1.3)
    assert game.set_up_page == "done", (game.text, board)

    def go_to(*shares):
        ends = [up + (1023 - 2 * up) * share for share in shares]
        starts = [board.knobs[left], board.knobs[1 - left]]
        for step in range(1, 21):
            for knob, start, end in zip((left, 1 - left), starts, ends, strict=True):
                board.turn(knob, round(start + (end - start) * step / 20))
            game.frame()
        game.run(1.5)
        return tops(game)

    assert go_to(1, 1) == (BOTTOM, BOTTOM), board
    assert go_to(0, 1) == (0, BOTTOM), board
    assert go_to(0.7, 0) == (pytest.approx(366, abs=35), 0), board
    assert len(set(game.run(2, game.top))) == 1, board


@pytest.mark.parametrize("seed", sorted({*SEEDS, 29, 30, 87}))
def test_among_any_other_numbers_each_knob_drives_its_own_paddle_and_nothing_else(in_set_up, seed):
    game = in_set_up(board := InventedNumbers(seed))
    game.run(1)
    for knob in (0, 1):
        board.turn(1 - knob, abs(board.knobs[1 - knob] - 15))  # a nudge
        if game.set_up_page == "step":
            game.turn_to_both_ends(board, knob)
            game.tap("enter")
            if game.shows("First turn it"):
                game.tap("enter")
    assert game.set_up_page == "done", (game.text, board)
    assert game.plays(board, knobs=1 + ("b" in board.layout)), (game.calibrations(), board)


# ---- Playing with other sketches ----


def test_a_sketch_that_sends_only_on_change_plays_with_no_pause(in_set_up, boards):
    game = in_set_up(board := boards.Noisy(one, on_change=5), "ball.speed = 50", fps=60)
    game.calibrate(board, 0, None)
    game.turn(board, 0, 700, seconds=0.5)
    game.tap("space")
    game.run(2)
    balls, paddles = zip(*game.run(4, lambda: (game.ball(), game.top())), strict=True)
    assert len(set(balls)) == len(balls)
    assert max(paddles) == min(paddles) == pytest.approx(359, abs=4)
    game.cables[0].unplug()
    game.until(lambda: "was unplugged" in game.notice, seconds=0.1)


def test_a_remembered_board_that_sends_only_on_change_may_be_silent(start, usb, cable, boards):
    board = boards.Noisy(one, on_change=5)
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
@pytest.mark.parametrize("stray", [1023, 0, 230])
def test_one_wild_reading_moves_nothing(plugged, boards, rate, stray):
    wild = []
    game = plugged(board := boards.Noisy(lambda a, b: one(wild.pop() if wild else a), rate))
    board.turn(0, 150)
    game.run(3)
    before = game.top()
    wild.append(stray)
    assert set(game.run(1, game.top)) == {before} != {260}


def test_a_line_every_second_and_a_half_is_followed_and_named_as_the_cause(in_set_up, boards):
    game = in_set_up(board := boards.Noisy(one, rate=1 / 1.5, noise=0))
    game.skip_set_up()
    notices = set(game.run(22, lambda: game.notice))
    assert any("seconds, so the paddle lags" in notice for notice in notices)
    board.turn(0, 1023)
    assert game.run(4, game.top)[-1] == BOTTOM


def test_a_request_may_have_a_line_end_and_is_not_sent_to_a_board_that_needs_none(plugged, boards):
    options = 'controller.request = "go\\n"'
    assert plugged(boards.Asked(two, b"go\n"), options).cables[0].received.startswith(b"go\ngo\n")
    game = plugged(boards.Noisy(two), options)
    game.run(4)
    assert game.cables[0].received == b""


def test_firmata_in_the_options_plays_a0_and_a1_with_no_set_up(plugged, boards):
    game = plugged(
        board := boards.Firmata(), "controller.format = 'firmata'", connect=False, fps=20
    )
    assert not any(game.run(6, lambda: game.setting_up))
    assert game.plays(board, 2)
