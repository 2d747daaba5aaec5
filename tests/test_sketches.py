"""Sketches that people really have, at their real rates and with noise: untaught, and taught."""

from collections import deque
from itertools import count, cycle, islice
from math import sin
from random import Random

import pytest

from tests.rig.game import MANUAL, write_state
from tests.rig.hands import playing_hands

BOTTOM = 520
HUM = Random(1)


@pytest.fixture
def boards(linux):
    from tests.rig import boards

    return boards


def tops(game):
    return game.top(0), game.top(1)


def one(value, _):
    return b"%d\r\n" % value


def two(left, right):
    return b"%d,%d\r\n" % (left, right)


# ---- Untaught ----


def average(value, latest=deque(maxlen=10)):  # noqa: B006
    latest.append(value)
    return sum(latest) // len(latest)


COPIES = {
    "smaller": lambda n: n // 4,
    "reversed": lambda n: 1023 - n,
    "larger": lambda n: 64 * n,
    "constrained": lambda n: min(255, max(0, (n - 200) * 255 // 600)),
    "curved": lambda n: n * n // 1023,
    "an empty pin": lambda n: HUM.randint(340, 460),
    "a flag": lambda n: 255 * (n > 512),
    "smoothed": average,
    "a floating pin": lambda n: round(200 + n / 2 + HUM.gauss(0, 12)),
}


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
def test_a_copy_of_the_knob_moves_no_second_paddle(plugged, boards, copy):
    board = boards.Noisy(lambda a, _: b"sensor = %d\t output = %d\r\n" % (a, copy(a)), rate=34)
    game = plugged(board)
    game.run(1)
    game.swing(board, 0, seconds=0.6)
    assert tops(game) == (0, 260)


@pytest.mark.parametrize("tick", [lambda n: 10 * n, lambda n: n // 3, lambda n: n % 256])
def test_a_clock_or_a_counter_moves_no_second_paddle(plugged, boards, tick):
    clock = map(tick, count())
    game = plugged(board := boards.Noisy(lambda a, _: two(a, next(clock))))
    game.swing(board, 0)
    assert tops(game) == (0, 260)


def test_two_players_who_just_start_to_play_both_get_their_paddles_and_keep_them(
    plugged, start, boards
):
    game = plugged(board := boards.Noisy(two))
    game.run(1)
    for board.knobs in islice(playing_hands(seed=1), 20 * game.fps):
        game.frame()
    board.knobs = [1023, 1023]
    game.run(1)
    assert tops(game) == (BOTTOM, BOTTOM)
    game = start(None, cables=game.cables)
    game.connect()
    board.turn(1, 970)  # far less than a tenth
    game.run(0.6)
    assert game.top(1) == pytest.approx(502, abs=3)


def test_a_sketch_that_sends_only_on_change_plays_with_no_pause(plugged, boards):
    game = plugged(board := boards.Noisy(one, on_change=5), "ball.speed = 50", connect=False)
    game.run(3)
    game.swing(board, 0)
    board.turn(0, 700)
    game.tap("space")
    game.run(2)
    balls, paddles = zip(*game.run(4, lambda: (game.ball(), game.top())), strict=True)
    assert len(set(balls)) == len(balls)
    assert max(paddles) == min(paddles) == pytest.approx(359, abs=3)
    game.cables[0].unplug()
    game.until(lambda: "was unplugged" in game.notice, seconds=0.1)


def test_a_remembered_board_that_sends_only_on_change_may_be_silent(start, usb, cable, boards):
    game = start(MANUAL, cables=[usb.plug(cable(board := boards.Noisy(one, on_change=5)))])
    game.accept()
    game.swing(board, 0)
    game.run(2)
    game = start(None, cables=game.cables)
    game.run(8)
    assert "Turn the knob to play" in game.notice
    game.swing(board, 0, seconds=0.3)
    assert game.top() == 0


@pytest.mark.parametrize("rate", [4, 20, 500])
@pytest.mark.parametrize("stray", [1023, 0, 230])
def test_one_wild_reading_moves_nothing(plugged, boards, rate, stray):
    wild = []
    game = plugged(board := boards.Noisy(lambda a, b: one(wild.pop() if wild else a, b), rate))
    board.turn(0, 150)
    game.run(3)
    before = game.top()
    wild.append(stray)
    assert set(game.run(1, game.top)) == {before} != {260}


def test_a_range_that_was_learnt_is_not_learnt_again(accepted, start, cable, boards):
    game = accepted(wire := cable(board := boards.Noisy(lambda a, b: one(4 * a, b))))
    board.turn(0, 225)
    before = game.run(1, game.top)[-1]
    wire.unplug()
    game.run(1)
    wire.plug()
    game.connect()
    assert game.top() == pytest.approx(before, abs=2)
    game = start(None, cables=[wire])
    game.connect()
    board.turn(0, 190)
    assert game.run(1, game.top)[-1] == pytest.approx(before - 18, abs=3)


@pytest.mark.parametrize("rate", [4, 10])
def test_sixteen_bits_that_start_near_nothing_follow_the_knob(plugged, boards, rate):
    game = plugged(board := boards.Noisy(lambda a, b: one(64 * a, b), rate, knobs=(5, 0)))
    board.turn(0, 512)
    assert not any("cable" in notice for notice in game.run(2, lambda: game.notice))
    game.swing(board, 0, up=1023)
    board.turn(0, 512)
    assert game.run(2, game.top)[-1] == pytest.approx(260, abs=3)


def test_a_line_every_second_and_a_half_is_followed_and_named_as_the_cause(plugged, boards):
    game = plugged(board := boards.Noisy(one, rate=1 / 1.5, noise=0), connect=False, fps=20)
    notices = set(game.run(22, lambda: game.notice))
    assert any("seconds, so the paddle trails the knob" in notice for notice in notices)
    assert not any("format" in notice or "no text" in notice for notice in notices)
    board.turn(0, 1023)
    assert game.run(4, game.top)[-1] == BOTTOM


def test_a_format_and_a_calibration_that_release_1_stored_still_play(start, usb, cable, boards):
    identity = "2341:0043 95736323632351E0"
    calibration = {"ends": [50, 200], "reverse": True, "turn": 100, "off": False}
    write_state(
        {
            "version": 1,
            "boards": [identity],
            "formats": {identity: "byte"},
            "calibrations": {f"{identity}/byte/1": calibration},
        }
    )
    board = boards.Noisy(lambda a, _: bytes([a // 4]))
    game = start(MANUAL, cables=[usb.plug(cable(board))])
    game.connect()
    for counts, top in ((800, 0), (200, BOTTOM)):
        board.turn(0, counts)
        assert game.run(1, game.top)[-1] == top


# ---- Taught ----


def halves(left, right, buttons=0):
    """Pronguino part 6: positions of 1 to 7, each under a button's bit."""
    return bytes([buttons | (1 + left * 7 // 1024) << 4 | 1 + right * 7 // 1024])


def turn_about(*lines):
    return lambda *knobs, turn=cycle((0, 1)): lines[n := next(turn)] % knobs[n]  # noqa: B008


SHADES = (b"Dark", b"Dim", b"Light", b"Very bright")
TAUGHT = {  # the line, how many knobs it has, and more about the sketch
    "dash": (lambda a, b: b"%d-%d\r\n" % (a, b), 2, {}),
    "slashes": (lambda a, b: b"%d/%d/\r\n" % (a, b), 2, {"baud": 57600}),
    "volts": (lambda a, _: b"%.2f\r\n" % (a * 5 / 1023), 1, {"rate": 160}),
    "tuple": (lambda a, _: b"(%d,)\r\n" % (64 * a), 1, {"rate": 10, "baud": 115200}),
    "a line each": (turn_about(b"LEFT%d\r\n", b"RIGHT%d\r\n"), 2, {"baud": 250000}),
    "numbered lines": (turn_about(b"1 %d\r\n", b"2 %d\r\n"), 2, {}),
    "a label on its own line": (lambda a, b: b"POT0\n%d\nPOT1\n%d\n" % (a, b), 2, {}),
    "a button first": (lambda a, b: b"1, %d, %d\r\n" % (a, b), 2, {"rate": 50}),
    "percentages": (lambda a, b: two(a * 100 // 1023, b * 100 // 1023), 2, {}),
    "an encoder": (lambda a, b: one(a // 12 - 45, b), 1, {"on_change": 12, "noise": 0}),
    "no line ends": (lambda a, b: b"<%d,%d>" % (a, b), 2, {}),
    "a floating pin first": (
        lambda a, _: two(300 + a // 3 + HUM.randint(-25, 25), a),
        1,
        {},
    ),
    "a word after it": (lambda a, _: b"%d %s\n" % (a, SHADES[a // 256]), 1, {}),
    "a word before it": (lambda a, _: b"%s: %d\n" % (SHADES[a // 256], a), 1, {}),
    "a bar after it": (lambda a, _: b"%d %s\n" % (a, b"*" * (a // 50)), 1, {}),
    "a checksum": (lambda a, b: b"$POT,%d,%d*%02X\n" % (a, b, (a ^ b) & 31), 2, {}),
    "hexadecimal": (lambda a, b: b"%X,%X\r\n" % (a, b), 2, {}),
    "labels that look hexadecimal": (turn_about(b"A%d\n", b"B%d\n"), 2, {}),
    "labels after the numbers": (turn_about(b"%dL\n", b"%dR\n"), 2, {}),
    "high numbers as labels": (turn_about(b"176 101 %d\n", b"176 102 %d\n"), 2, {}),
    "one byte": (lambda a, _: bytes([a // 4]), 1, {"rate": 900}),
    "one byte, faster": (lambda a, _: bytes([a // 4]), 1, {"baud": 115200}),
    "pronguino 2": (lambda a, b: bytes([a // 64 << 4 | b // 64]), 2, {"rate": 60}),
    "pronguino 6": (halves, 2, {"on_change": 60}),
}


@pytest.mark.parametrize("name", TAUGHT)
def test_taught_each_knob_goes_from_wall_to_wall_also_in_the_next_run(plugged, start, boards, name):
    line, knobs, details = TAUGHT[name]
    game = plugged(board := boards.Noisy(line, **details), connect=False, fps=30)
    game.run(1)
    game.teach(board, right=1 if knobs == 2 else None)
    assert "Learnt the left" in game.notice
    for _ in range(2):
        right = BOTTOM if knobs == 2 else game.top(1)
        for knob in range(2):
            game.swing(board, knob, seconds=0.4, up=1023)
            game.run(0.8)
        assert tops(game) == (BOTTOM, right)
        game.swing(board, 0, seconds=0.4)
        game.run(0.8)
        assert tops(game) == (0, right)
        game = start(None, cables=game.cables, fps=30)
    assert game.cables[0].received == b""


def test_enter_may_be_pressed_the_moment_that_a_brisk_turn_ends(plugged, boards):
    game = plugged(board := boards.Noisy(two, rate=50), fps=20)
    game.tap("f")
    for knob in range(2):
        for counts in [*range(0, 1000, 100), *range(1000, 0, -100)] * 2:
            board.turn(knob, counts)
            game.frame()
        game.tap("enter")
    assert "Learnt the left and the right knob" in game.notice


def test_hum_that_swings_as_slowly_as_a_hand_is_no_knob(plugged, boards):
    hum = (round(512 + 511 * sin(n / 11)) for n in count())
    game = plugged(board := boards.Noisy(lambda a, _: two(next(hum), a)), fps=20)
    game.tap("f")
    game.swing(board, 0, seconds=0.5)
    game.run(0.2)
    game.tap("enter")
    game.run(2)
    game.tap("enter")
    assert "Learnt the left knob" in game.notice
    game.swing(board, 0, seconds=0.3, up=1023)
    assert set(game.run(1, game.top)) == {BOTTOM}


def test_taught_a_button_in_a_bytes_top_bit_moves_no_paddle(plugged, boards):
    game = plugged(board := boards.Noisy(halves, on_change=60), connect=False)
    game.run(1)
    game.teach(board)
    board.knobs = [500, 500]
    game.swing(board, 0, seconds=0.3)
    game.run(1)
    before = tops(game)
    board.format, board.sent = lambda a, b: halves(a, b, 0x88), None
    assert set(game.run(1, lambda: tops(game))) == {before}


@pytest.mark.parametrize(
    "line",
    [
        lambda a, b: b"%d\r\n" % (a // 342 + 1 - (a < 100)),
        lambda a, b: (b"UP\r\n", b"STOP\r\n", b"DOWN\r\n")[a // 342],
        lambda a, b: bytes([a >> 8, a & 255]),
        lambda a, b: bytes([a // 4, b // 4]),
        lambda a, b: bytes([a // 4, b // 4, 0]),
    ],
    ids=["direction codes", "words", "a knob in two bytes", "two bytes", "three bytes"],
)
def test_teach_says_when_there_is_no_knob_in_it_and_offers_our_sketch(plugged, boards, line):
    game = plugged(board := boards.Noisy(line), connect=False, fps=30)
    game.run(1)
    game.teach(board)
    assert "Not learnt" in game.notice
    assert "pong controller sketch" in game.notice
    assert not game.lessons()


# ---- Sketches that wait to be asked ----


@pytest.mark.parametrize(("request_", "idle"), [(b"P", b""), (None, b"0,0,0\r\n")])
def test_a_sketch_that_waits_is_named_and_plays_once_a_request_is_chosen(
    plugged, boards, request_, idle
):
    board = boards.Asked(lambda a, b: b"%d-%d\r\n" % (a, b), request_, idle)
    game = plugged(board, connect=False)
    game.until(lambda: "Press C for help" in game.notice)
    assert game.cables[0].received == b""
    game.tap("c")
    assert game.shows("waiting to be asked")
    game.choose("Request")
    game.type("P")
    game.tap("enter", "escape")
    game.connect()
    game.swing(board, 0, seconds=0.4)
    assert game.top() == 0
    assert set(game.cables[0].received) == set(b"P")
    assert "request" not in game.path.read_text()


def test_a_request_may_have_a_line_end_and_is_not_sent_to_a_board_that_needs_none(plugged, boards):
    options = 'controller.request = "go\\n"'
    assert plugged(boards.Asked(two, b"go\n"), options).cables[0].received.startswith(b"go\ngo\n")
    game = plugged(boards.Noisy(two), options)
    game.run(4)
    assert game.cables[0].received == b""


def test_firmata_can_be_chosen_for_a_silent_board_and_plays_a0_and_a1(plugged, boards):
    game = plugged(board := boards.Firmata(), "controller.baud = 57600", connect=False)
    game.until(lambda: "Press C" in game.notice)
    assert board.heard == b""
    game.tap("c")
    game.choose("Firmata")
    game.tap("escape")
    game.connect()
    game.swing(board, 0, seconds=0.4)
    game.run(3)
    game.swing(board, 1, seconds=0.4, up=1023)
    assert tops(game) == (0, BOTTOM)
