"""Teach: any line format, our own box, joysticks, and keeping and undoing what was learnt."""

import os
import tracemalloc
from itertools import count
from random import Random

import pytest

from pong.decoding.teaching import Listener
from tests.rig.game import MANUAL

BOTTOM = 520


def tops(game):
    return game.top(0), game.top(1)


class Invented:
    """A sketch with a format that is drawn at random."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.knobs = [random.randint(100, 900) for _ in range(2)]
        self.baud = random.choice([9600, 9600, 115200, 57600, 250000, 38400])
        self.rate = random.choice([4, 8, 20, 50, 100, 500, 2000])
        self.on_change = self.rate >= 20 and random.random() < 0.3
        self.low, self.high, self.number = random.choice(
            [
                *((0, 1023, "{:.0f}"), (1023, 0, "{:4.0f}"), (0, 100, "{:.0f}"), (0, 5, "{:.2f}")),
                *((-512, 511, "{:+.0f}"), (-1, 1, "{:.3f}"), (0, 65535, "{:.0f}")),
                *((200, 3900, "{:04.0f}"), (0, 255, "{:.0f}"), (-135, 135, "{:.1f}")),
            ]
        )
        self.labels = random.choice(
            [
                ("", ""),
                ("L", "R"),
                ("pot1: ", "pot2: "),
                ("A0=", "A1="),
                ('"x":', '"y":'),
                ("0 ", "1 "),
            ]
        )
        self.separator = random.choice([",", ", ", " ", "\t", ";", "|", "/", ":", " & "])
        self.brackets = random.choice(["", "", "<>", "[]", "{}", "()", "$*"]) or ("", "")
        self.end = random.choice(["\n", "\r\n", "\r"])
        self.a_line_each = bool(self.labels[0]) and self.rate >= 8 and random.random() < 0.4
        self.extras = random.sample(["flag", "clock", "counter", "state"], random.randint(0, 2))
        self.extras_first = random.random() < 0.5
        self.lines, self.owed, self.sent = count(), 0.0, [-99, -99]

    def __repr__(self):
        return f"{self.line(0, (0, 1), [300, 700])!r} {vars(self)}"

    def line(self, n, which, counts):
        span = self.high - self.low
        fields = [
            self.labels[k] + self.number.format(self.low + span * counts[k] / 1023) for k in which
        ]
        seconds = n / self.rate
        extras = {
            "flag": int(seconds % 3 < 0.5),
            "clock": round(1000 * seconds),
            "counter": n % 256,
            "state": ("off", "on")[seconds % 2 < 1],
        }
        more = [str(extras[name]) for name in self.extras]
        fields = more + fields if self.extras_first else fields + more
        return self.brackets[0] + self.separator.join(fields) + self.brackets[1] + self.end

    def run(self, seconds, received=b""):
        due, self.owed = divmod(self.owed + seconds * self.rate, 1)
        text = ""
        for _ in range(int(due)):
            n = next(self.lines)
            counts = [min(1023, max(0, k + self.random.randint(-2, 2))) for k in self.knobs]
            which = (n % 2,) if self.a_line_each else (0, 1)
            if not self.on_change or any(abs(counts[k] - self.sent[k]) > 5 for k in which):
                text += self.line(n, which, counts)
                for k in which:
                    self.sent[k] = counts[k]
        return text.encode()

    def turn(self, knob, counts):
        self.knobs[knob] = counts


@pytest.mark.parametrize(
    "seed", sorted({*range(int(os.environ.get("PONG_FORMATS", 30))), 131, 179})
)
def test_any_line_format_gives_each_player_their_knob_wall_to_wall_and_steady(plugged, seed):
    game = plugged(board := Invented(seed), connect=False, fps=20)
    game.run(3)
    left, up = seed % 2, (0, 1023)[seed // 2 % 2]
    began = game.now
    game.teach(board, left, 1 - left, up=up, seconds=1.3)
    assert game.now - began < 15
    assert "Learnt the left and the right knob" in game.notice, board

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


def test_our_own_box_can_be_taught_and_keeps_its_button(plugged, uno):
    game = plugged(uno, fps=30)
    game.teach(uno, left=1, right=0, up=900, seconds=0.3)
    game.frame()
    uno.turn(1, 123)
    uno.turn(0, 500)
    game.run(0.3)
    uno.turn(0, 900)
    game.run(0.3)
    assert tops(game) == (BOTTOM, 0)
    uno.say("button", 0, 1)
    game.run(0.1)
    assert game.match.in_play


@pytest.fixture
def volts(linux):
    from tests.rig.boards import Noisy

    return Noisy(lambda a, _: b"%.2f V\r\n" % (a * 5 / 1023))


def test_a_lesson_is_kept_for_a_board_with_no_serial_number_also_in_another_socket(
    start, usb, cable, volts
):
    game = start(MANUAL, cables=[wire := usb.plug(cable(volts), serial=None)])
    game.accept()
    game.run(1)
    game.teach(volts, right=None, seconds=0.4)
    game = start(None, cables=[usb.plug(wire, serial=None, socket="2-7")])
    game.accept()
    game.connect()
    game.swing(volts, 0, seconds=0.3, up=1023)
    assert game.top() == BOTTOM


def test_esc_cancels_and_a_lesson_can_be_undone(plugged, volts):
    game = plugged(volts, connect=False)
    game.run(1)
    game.tap("f")
    game.swing(volts, 0, seconds=0.4)
    assert game.shows("Left: from 0 to 5")
    game.tap("enter", "escape")
    assert not game.lessons()
    game.teach(volts, right=None, seconds=0.4)
    assert game.lessons()
    game.tap("c")
    game.choose("Forget its knobs")
    game.until(lambda: game.shows("no known format"))
    assert not game.lessons()


def test_teach_does_not_advise_teaching(plugged, volts):
    game = plugged(volts, connect=False, fps=10)
    game.until(lambda: "to teach" in game.notice)
    game.tap("f")
    assert set(game.run(7, lambda: game.notice)) == {""}


def test_a_taught_board_that_is_flashed_with_our_sketch_just_plays(start, usb, cable, volts, uno):
    game = start(MANUAL, cables=[wire := usb.plug(cable(volts))])
    game.accept()
    game.run(1)
    game.teach(volts, right=None, seconds=0.4)
    game.quit()
    wire.board = uno
    game = start(None, cables=[wire])
    game.connect()
    game.tap("c")
    assert game.working_controllers[0].format == "Knob Pong"


def test_teaching_adds_no_more_than_one_readings_delay(plugged, volts):
    game = plugged(volts, connect=False, fps=100)
    game.run(1)
    game.teach(volts, right=None, seconds=0.4)
    game.swing(volts, 0, seconds=0.2)
    volts.turn(0, 200)
    game.run(1)
    volts.turn(0, 1023)
    first, second = game.run(0.02, game.top)  # a reading in each frame
    assert first < 100
    assert second > 480


class Axis:
    """A knob on one of SDL's virtual joysticks."""

    def __init__(self, sdl, stick):
        self.sdl, self.stick, self.knobs = sdl, stick, [512, 512]

    def turn(self, knob, counts):
        self.knobs[knob] = counts
        self.sdl.SDL_JoystickSetVirtualAxis(self.stick, knob + 1, 64 * counts - 32768)


@pytest.mark.parametrize("kind", [0, 1], ids=["joystick", "gamepad"])
def test_taught_a_joysticks_angle_is_the_paddles_place(start, sdl, kind):
    game = start(MANUAL)
    axis = Axis(sdl, sdl.plug(kind))
    game.frame()
    game.teach(axis, right=None, seconds=0.4)
    game.run(0.1)
    for counts, top in ((1023, BOTTOM), (256, 126)):
        axis.turn(0, counts)
        game.run(0.6)
        assert set(game.run(1, game.top)) == {game.top()}
        assert game.top() == pytest.approx(top, abs=2)
    game.tap("space")
    sdl.SDL_JoystickDetachVirtual(0)
    game.until(lambda: "was unplugged" in game.notice)
    Axis(sdl, sdl.plug(kind)).turn(0, 1023)
    game.until(lambda: game.top() == BOTTOM)


def test_teach_takes_no_more_memory_however_long_and_however_varied_the_stream():
    listener, random, sizes = Listener(["bytes", "lines", "run-on"], 9600), Random(1), []
    tracemalloc.start()
    for step in range(900):
        word = bytes(random.choices(b"abcdefgh", k=9))
        listener.hear(
            b"%s %d\n" % (word, step) + b"%d\n" % step * 9 + b"7" * 300 * (step % 99 == 0),
            0,
            step / 15,
        )
        if step in (449, 899):
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] < 1.1 * sizes[0]
