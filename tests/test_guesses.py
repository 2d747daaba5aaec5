"""Whatever the game believes about a knob, the knob must bear out; until then, the game says so."""

import os
from itertools import count
from math import sin, sqrt
from random import Random

import pytest

from pong.decoding.problems import WORDS, Cause, Problem, _how_to_get_permission
from pong.decoding.teaching import BOTH_MOVED, REASONS
from pong.screens.play import Play
from tests.rig.game import MANUAL

BOTTOM = 520
SLACK = 26  # pixels: within 5% of a wall counts as there


@pytest.fixture(autouse=True)
def no_serve_by_a_turn(monkeypatch):
    """A rally would hide the notices."""
    monkeypatch.setattr(Play, "_a_turn_serves", lambda _: False)


@pytest.fixture
def noisy(linux):
    from tests.rig.boards import Noisy

    return Noisy


def one(value, _=None):
    return b"%d\r\n" % value


def plays(game, board, knobs):
    """Whether so many knobs each drive their own paddle from wall to wall, and nothing else."""
    for knob in range(2):
        seen = []
        for counts in (1023, 0, 1023):
            game.turn(board, knob, counts, seconds=0.4)
            game.run(0.8)
            seen.append((game.top(knob), game.top(1 - knob)))
        own, other = zip(*seen[1:], strict=True)
        moved, stray = abs(own[0] - own[1]), abs(other[0] - other[1])
        if stray > SLACK or (moved < BOTTOM - SLACK if knob < knobs else moved):
            return False
    return True


def complains(game):
    """Once any passing notice has gone."""
    game.run(6)
    return bool(game.notice)


# ---- Untaught ----


def test_plain_numbers_move_the_paddle_within_a_second_and_are_connected_once_proved(
    plugged, start, noisy
):
    game = plugged(board := noisy(one), connect=False)
    game.until(lambda: game.cables[0].is_open)
    game.turn(board, 0, 900, seconds=0.6)
    assert game.top() > 400
    notices = set(game.run(12, lambda: game.notice))
    assert notices == {
        "Turn the knob to both ends, and pause at each. If this stays, press F to teach it."
    }
    game.tap("space")
    assert game.run(0.1, lambda: game.notice)[-1] == ""  # not in a rally
    for counts in (1023, 0):
        assert "Connected" not in game.notice
        game.turn(board, 0, counts, seconds=0.4)
        game.run(0.4)
    assert game.notice.startswith("Connected")
    game = start(None, cables=game.cables)
    game.connect()
    assert game.notice.startswith("Connected")
    assert not complains(game)


def test_our_own_sketch_is_never_questioned(plugged, uno):
    game = plugged(uno, fps=10)
    assert game.notice.startswith("Connected")
    assert game.run(3, lambda: game.notice)[-1] == ""


def test_a_turn_that_does_not_pause_at_the_ends_proves_nothing(plugged, noisy):
    game = plugged(board := noisy(one), fps=30)
    for counts in (0, 1023, 0, 1023, 500):
        game.turn(board, 0, counts, seconds=0.5)
    assert "pause at each" in game.notice


MISREAD = {
    "0 to 700": (lambda a, b: one(a * 700 // 1023), "went only from 0 to 700"),
    "0 to 2047": (lambda a, b: one(2 * a), "went only from 0 to 2046"),
    "percent": (lambda a, b: b"%d,%d\r\n" % (a * 100 // 1023, b * 100 // 1023), "from 0 to 100"),
    "a button first": (lambda a, b: b"1, %d, %d\r\n" % (a, b), "both ends"),
    "signed": (lambda a, b: one(a // 12 - 3), "went only"),
    "half of it below 0": (lambda a, b: one(2 * a - 1023), "both ends"),
    "a switch": (lambda a, b: b"Switch:  1\nX-axis: %d\nY-axis: %d\n" % (a, b), "both ends"),
    "0 for ever": (lambda a, b: one(0), "both ends"),
    "only its ends": (lambda a, b: one(1023 * (a > 512)), "both ends"),
}


@pytest.mark.parametrize("name", MISREAD)
def test_a_wrong_guess_is_shown_as_unproved_with_f_offered(plugged, noisy, name):
    line, words = MISREAD[name]
    game = plugged(board := noisy(line, rate=50, knobs=(50, 600)), fps=20)
    game.prove(board, 0)
    assert complains(game)
    assert words in game.notice
    assert "press F" in game.notice
    assert not [notice for notice in game.notices_so_far if "Connected" in notice]


def test_an_empty_pin_does_not_keep_an_exhibit_awake(plugged, noisy):
    hum = Random(1)
    board = noisy(lambda a, _: b"%d,%d\r\n" % (a, hum.randint(340, 460)))
    game = plugged(board, mode=None, exhibit=True, fps=20)
    game.turn(board, 0, 900, seconds=0.5)
    assert game.playing
    assert game.notice == ""
    game.until(lambda: game.at_title, seconds=55)
    assert all(game.run(5, lambda: game.at_title))


def test_the_right_player_is_told_what_to_do_until_their_knob_has_a_paddle(plugged, noisy):
    game = plugged(board := noisy(lambda a, b: b"%d,%d\r\n" % (a, b)), fps=30)
    game.prove(board, 0)
    assert not complains(game)
    game.turn(board, 1, 750, seconds=1)
    assert "right knob, turn it briskly to both ends and back" in game.notice
    assert game.top(1) == 260
    game.prove(board, 1)
    assert not complains(game)
    assert plays(game, board, 2)


@pytest.mark.parametrize("times", [4, 64])
def test_a_guessed_range_widens_and_narrows_with_the_sketch(plugged, start, noisy, times):
    game = plugged(board := noisy(lambda a, _: one(times * a)), fps=30)
    game.prove(board, 0)
    assert not complains(game)
    board.format = one
    game = start(None, cables=game.cables, fps=30)
    game.connect()
    game.prove(board, 0)
    assert plays(game, board, 1)
    assert not complains(game)


def test_a_wider_range_undoes_the_proof(plugged, noisy):
    game = plugged(board := noisy(one), fps=30)
    game.prove(board, 0)
    board.format = lambda a, _: one(2 * a)
    game.turn(board, 0, 1023, seconds=0.4)
    assert complains(game)


def test_using_more_of_the_turn_undoes_the_proof(plugged, noisy):
    game = plugged(board := noisy(lambda a, _: one(a * 700 // 1023)), fps=20)
    game.prove(board, 0)
    game.tap("c")
    game.select("Left: turn used")
    game.tap(*["left"] * 14, *["right"] * 14)
    assert complains(game)


def test_a_lesson_that_a_new_sketch_has_outgrown_is_unproved(plugged, noisy):
    game = plugged(board := noisy(one), fps=20)
    game.teach(board, right=None, seconds=0.5, rest=0.4)
    board.format = lambda a, _: one(4 * a)
    game.prove(board, 0)
    assert complains(game)


def test_teaching_a_new_sketch_keeps_the_lesson_of_the_old_one(plugged, noisy):
    game = plugged(board := noisy(lambda a, _: b"%.2f V\n" % (a / 200)), connect=False, fps=20)
    for _ in range(2):
        game.run(1)
        game.teach(board, right=None, seconds=0.5)
        game.tap("u")
        board.format = lambda a, _: b"[%d]\n" % a
        game.tap("u")
    assert len(game.lessons()) == 2


def test_a_taught_range_never_changes_by_itself(plugged, noisy):
    game = plugged(board := noisy(lambda a, _: one(4 * a)), fps=30)
    game.teach(board, right=None, seconds=0.5)
    board.format = one
    game.prove(board, 0)
    game.turn(board, 0, 1023, seconds=0.4)
    assert game.run(0.5, game.top)[-1] == pytest.approx(BOTTOM / 4, abs=10)


@pytest.mark.parametrize("resting", [b"cd", b"\t\n"])
def test_a_raw_byte_that_rests_among_the_letters_is_offered_to_teach(plugged, sketch, resting):
    random = Random(1)
    game = plugged(sketch(lambda s: bytes([random.choice(resting)])), connect=False, fps=20)
    game.until(lambda: "Press F" in game.notice)


def test_raw_bytes_in_groups_get_the_true_reason_and_our_sketch(plugged, noisy):
    board = noisy(lambda a, _: bytes([0xB0, 7, a // 8]), baud=115200)
    game = plugged(board, connect=False, fps=30)
    game.until(lambda: "Bytes in groups need our sketch" in game.notice)
    game.teach(board, right=None, seconds=0.5)
    assert "raw bytes in groups" in game.notice
    assert "pong controller sketch" in game.notice


# ---- Taught ----


class Labelled:
    """It sends `0,512` for the left knob or `1,300` for the right, when that one has moved."""

    baud = 9600

    def __init__(self, line=b"%d,%d\r\n"):
        self.line, self.knobs, self.sent, self.random = line, [512, 300], [512, 300], Random(1)

    def turn(self, knob, counts):
        self.knobs[knob] = counts

    def run(self, seconds, received=b""):
        data = b""
        for n, knob in enumerate(self.knobs):
            value = min(1023, max(0, knob + self.random.randint(-2, 2)))
            if abs(value - self.sent[n]) > 5:
                self.sent[n], data = value, data + self.line % (n, value)
        return data


@pytest.mark.parametrize("nudged", [0, 1])
def test_a_nudge_of_the_other_knob_does_not_spoil_a_lesson(plugged, nudged):
    game = plugged(board := Labelled(), connect=False, fps=30)
    game.run(1)
    game.tap("f")
    for knob in (0, 1):
        game.turn(board, knob, 800, seconds=0.4)
        if knob != nudged:
            board.turn(nudged, board.knobs[nudged] + 15)
        game.swing(board, knob, seconds=0.6)
        game.tap("enter")
    assert game.notice == "Learnt the left and the right knob."
    assert plays(game, board, 2)


def run_on(a, b):
    return b"!pos1%d;!pos2%d;" % (a * 100 // 1023, b * 100 // 1023)


REFUSED = {
    "5 volts with a comma": (lambda a, _: b"%d,%02d\r\n" % divmod(a * 500 // 1023, 100), "comma"),
    "3.3 volts with a comma": (lambda a, _: b"%d,%02d\r\n" % divmod(a * 330 // 1023, 100), "comma"),
    "a label digit run on": (run_on, "keeps leaping"),
    "18 numbers": (lambda a, b: b"%d,%d" % (a, b) + b",7" * 16 + b"\r\n", "16 numbers"),
}


@pytest.mark.parametrize("on_change", [0, 5])
@pytest.mark.parametrize("name", REFUSED)
def test_teach_refuses_with_the_reason(plugged, noisy, name, on_change):
    line, reason = REFUSED[name]
    game = plugged(board := noisy(line, 50, on_change=on_change), connect=False, fps=30)
    game.run(1)
    game.teach(board, rest=0.3)
    assert game.notice.startswith("Not learnt")
    assert reason in game.notice
    assert not game.lessons()


def test_of_a_count_and_an_angle_that_wraps_the_count_is_learnt(plugged, noisy):
    board = noisy(lambda a, _: b"%d %d\r\n" % (a // 25, a // 25 % 16 * 22.5), on_change=25, noise=0)
    game = plugged(board, connect=False, fps=30)
    game.run(1)
    game.teach(board, right=None)
    assert [lesson["knobs"][0]["place"] for lesson in game.lessons()] == [0]


def gyroscope():
    angles = [400] * 5

    def line(a, _):
        angles.append(a)
        return one(a - angles.pop(0))

    return line


@pytest.mark.parametrize(
    "line", [lambda a, _: b"%c%02d\n" % (b"rf"[a > 580], abs(a - 580) // 26), gyroscope()]
)
def test_a_lesson_that_the_knob_does_not_bear_out_stays_unproved(plugged, noisy, line):
    game = plugged(board := noisy(line, 50), connect=False, fps=30)
    game.run(1)
    game.teach(board, right=None, rest=0.4)
    game.prove(board, 0)
    assert complains(game)
    assert "upload our sketch" in game.notice


@pytest.mark.parametrize(("rest", "proved"), [(0.4, True), (0, False)])
def test_rests_during_teach_count_and_a_lesson_plays_at_once(plugged, noisy, rest, proved):
    game = plugged(board := noisy(lambda a, _: b"%.2f\n" % (a / 200)), connect=False, fps=30)
    game.run(1)
    game.teach(board, right=None, seconds=0.5, rest=rest)
    assert complains(game) != proved
    assert plays(game, board, 1)


def test_a_stick_that_springs_back_to_the_middle_is_taught_and_plays(plugged, noisy):
    game = plugged(
        board := noisy(lambda a, b: b"X%d Y%d\n" % (a, b), 50, knobs=(512, 512)),
        connect=False,
        fps=30,
    )
    game.run(1)
    game.tap("f")
    game.swing(board, 0, seconds=0.4)
    game.tap("enter")
    game.run(0.3)
    board.turn(0, 512)  # let go after Enter
    game.swing(board, 1, seconds=0.4)
    board.turn(1, 512)  # and before it
    game.run(0.3)
    game.tap("enter")
    assert game.notice == "Learnt the left and the right knob."
    assert plays(game, board, 2)
    assert (game.top(0), game.top(1)) == (BOTTOM, BOTTOM)


def test_a_slow_sketch_can_be_taught_by_a_quick_hand(plugged, noisy):
    game = plugged(board := noisy(lambda a, b: b"%d,%d\n" % (a // 2, b // 2), rate=4), fps=20)
    game.teach(board, seconds=0.6, rest=0.4)
    assert game.notice == "Learnt the left and the right knob."


def test_teach_passes_over_a_sketchs_opening_lines(plugged, noisy):
    greeting = [b"\n", b"9600\n", b"2\n"]
    board = noisy(lambda a, _: greeting.pop(0) if greeting else one(a // 2), rate=0)
    game = plugged(board, connect=False, fps=30)
    game.run(1)
    game.tap("f")
    board.rate = 50
    game.swing(board, 0, seconds=0.5)
    game.tap("enter", "enter")
    assert plays(game, board, 1)


def test_a_lesson_in_which_one_knob_moves_both_paddles_is_not_kept(plugged, noisy):
    game = plugged(board := noisy(lambda a, _: b"%d %d\n" % (a, a * a // 1023)), fps=30)
    game.teach(board, right=0, seconds=0.5)
    assert BOTH_MOVED in game.notice
    assert not game.lessons()


def test_a_lesson_is_kept_though_the_cable_is_pulled_before_enter(start, usb, cable, noisy):
    wire = usb.plug(cable(board := noisy(lambda a, _: b"%.2f\n" % (a / 200))))
    game = start(MANUAL, cables=[wire], fps=30)
    game.accept()
    game.run(1)
    game.tap("f")
    game.swing(board, 0, seconds=0.5)
    wire.unplug()
    game.run(2)
    game.tap("enter", "enter")
    assert game.notice == "Learnt the left knob."
    wire.plug()
    game.run(3)
    game.accept()
    game.connect()
    assert plays(game, board, 1)


# ---- Boards that cannot be told apart by a serial number ----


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
        game.run(1)
        return game

    return clone


@pytest.mark.parametrize("socket", ["1-1", "1-2"])
@pytest.mark.parametrize(
    "line", [lambda a, _: b"%.2f V\n" % (a / 200), lambda a, _: bytes([a // 4])]
)
def test_each_clone_keeps_its_own_lesson_and_an_untaught_one_inherits_none(
    clone, noisy, socket, line
):
    a, b = noisy(line), noisy(lambda a, b: b"%d,%d\r\n" % (a // 2, b // 2))
    clone(a, "1-1").teach(a, right=None, seconds=0.5)
    game = clone(b, socket)
    game.prove(b, 0)
    assert "went only from 0 to 511" in game.notice
    game.teach(b, seconds=0.5)
    assert plays(clone(a, "1-1"), a, 1)
    assert plays(clone(b, socket), b, 2)


def test_in_a_new_socket_a_lesson_is_unproved_and_each_socket_may_have_its_own(clone, noisy):
    a, b = noisy(lambda a, _: one(a // 2)), noisy(lambda a, _: one(a // 4))
    game = clone(a, "1-1")
    game.teach(a, right=None, seconds=0.5, rest=0.4)
    assert not complains(game)
    game = clone(b, "1-2")
    game.prove(b, 0)
    assert complains(game)
    game.teach(b, right=None, seconds=0.5)
    game = clone(a, "1-1")
    assert not complains(game)
    game.turn(a, 0, 512, seconds=0.4)
    assert game.run(0.5, game.top)[-1] == pytest.approx(260, abs=5)


# ---- Any sketch at all ----


class Generated:
    """A sketch that is drawn at random, whether the game can read it or not."""

    baud = 9600
    LAYOUTS = ("a", "a b", "a b", "flag a b", "counter a", "clock a b", "a copy", "a smooth")
    LAYOUTS += ("a empty", "empty a", "a clock", "a flag", "a b flag", "copy a")

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.layout = self.LAYOUTS[seed % len(self.LAYOUTS)].split()
        self.low, self.high = random.choice(
            [(0, 1023)] * 4
            + [
                (0, 4095),
                (0, 65535),
                (0, 700),
                (0, 100),
                (0, 255),
                (0, 2047),
                (200, 900),
                (-512, 511),
            ]
        )
        self.curve = random.choice([sqrt, lambda x: x * x, lambda x: 1 - x, lambda x: sin(3 * x)])
        self.rate, self.on_change = random.choice([10, 20, 50, 200]), random.random() < 0.3
        self.separator = random.choice([",", " ", "; "])
        self.knobs, self.sent = [random.randint(100, 900) for _ in range(2)], [-9, -9]
        self.owed, self.lines, self.smooth = 0.0, count(), self.knobs[0]

    def __repr__(self):
        return repr({name: value for name, value in vars(self).items() if name != "random"})

    def turn(self, knob, counts):
        self.knobs[knob] = counts

    def run(self, seconds, received=b""):
        due, self.owed = divmod(self.owed + seconds * self.rate, 1)
        return b"".join(self.line(next(self.lines)) for _ in range(int(due)))

    def line(self, n):
        a, b = (min(1023, max(0, k + self.random.randint(-2, 2))) for k in self.knobs)
        self.smooth += (a - self.smooth) * min(1, 8 / self.rate)
        moved = abs(a - self.sent[0]) > 5 or ("b" in self.layout and abs(b - self.sent[1]) > 5)
        if self.on_change and not moved:
            return b""
        self.sent = [a, b]
        counts = {"a": a, "b": b, "copy": 1023 * self.curve(a / 1023), "smooth": self.smooth}
        counts["empty"] = self.random.randint(340, 460)
        fields = {k: self.low + (self.high - self.low) * v / 1023 for k, v in counts.items()}
        fields |= {
            "flag": n // self.rate % 3 == 0,
            "counter": n % 1024,
            "clock": n * 1000 / self.rate,
        }
        return (
            self.separator.join(str(round(fields[name])) for name in self.layout).encode() + b"\r\n"
        )


@pytest.mark.parametrize("seed", range(int(os.environ.get("PONG_FORMATS", 28))))
def test_any_sketch_plays_rightly_or_the_screen_says_so_untaught_and_taught(plugged, seed):
    game = plugged(board := Generated(seed), connect=False, fps=20)
    knobs = 1 + ("b" in board.layout)
    game.run(2)
    game.prove(board, 0, 1)
    assert complains(game) or plays(game, board, knobs), board
    game.tap("f")
    for knob in (0, 1):
        board.turn(1 - knob, abs(board.knobs[1 - knob] - 15))  # a nudge
        game.swing(board, knob, seconds=0.7, rest=0.5)
        game.tap("enter")
    learnt = game.notice.startswith("Learnt")
    assert learnt or "copy" in board.layout, (game.notice, board)
    game.prove(board, 0, 1)
    assert complains(game) or plays(game, board, knobs), board


# ---- The notices ----

DEVICE = "/dev/cu.wchusbserial14210"
DETAILS = {
    Cause.PERMISSION: _how_to_get_permission(DEVICE),
    Cause.BROKEN: "it does not answer, and may have been unplugged",
    Cause.NO_NUMBER: ascii("Waiting for players."),
    Cause.UNKNOWN_FORMAT: ascii("X: 0.51 Y: 0.49 Z: 1"),
}


def test_no_notice_about_a_board_covers_more_than_two_lines_of_the_court(start):
    game = start(MANUAL)
    problems = [Problem(cause, DETAILS.get(cause, "115200")) for cause in WORDS]
    notices = [p.words(DEVICE) + " Press F to teach it." * p.teach_may_help for p in problems]
    notices += [
        f"Not learnt: {why}. Our sketch works: pong controller sketch DIR"
        for why in (*REASONS, BOTH_MOVED)
    ]
    too_long = []
    for words in notices:
        game.app.notices.say(words)
        game.frame()
        too_long += [words] * (len(game.notice_lines) > 2)
    assert too_long == []


def test_a_silent_board_gets_one_line_and_beside_an_offer_there_are_two(
    plugged, usb, cable, sketch
):
    game = plugged(sketch(lambda s: b""), connect=False, fps=10)
    game.until(lambda: "sends nothing" in game.notice)
    assert len(game.notice_lines) == 1
    game.cables.append(usb.plug(cable(sketch())))
    game.until(lambda: "Found" in game.notice)
    assert len(game.notice_lines) == 2
