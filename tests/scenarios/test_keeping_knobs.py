"""A controller keeps what it has learnt, and the title says why a knob does not play."""

from itertools import count, cycle
from random import Random

import pygame
import pytest

from pong.decoding.protocol import Reading, encode
from tests.rig.effort import by_effort, slow
from tests.rig.game import BOTTOM, MANUAL
from tests.rig.invented import Labelled

LINES = {  # what each of our sketches sends, and how many times per second
    "two knobs": (lambda left, right: b"%d,%d\r\n" % (left, right), 190),
    "full": (lambda left, right: encode(Reading((4 * left, 4 * right))), 500),
}


@pytest.fixture
def new_board(boards):
    return lambda name: boards.NoisySketch(*LINES[name], baud=115200)


@pytest.fixture
def at_title(start, usb, cable):
    """Starts the game on its title with this board plugged in, and presses Y."""

    def at_title(board, options=MANUAL, exhibit=False, **identity):
        wire = usb.plug(cable(board), **identity)
        game = start(options, None, cables=[wire], fps=20, exhibit=exhibit)
        game.accept()
        game.run(1.5)
        return game

    return at_title


def add_second(game, wire):
    game.cables.append(wire)
    game.run(1.2)
    game.tap("c")
    game.choose("Use ", "Connect")
    game.run(1.5)
    if not game.setting_up:
        game.tap("escape")


def tops_after_turning(game, board):
    """Start a match, turn the first knob to 0 and the second to 1023, and return the paddles."""
    game.start("two-player")
    for counts in ((512, 512), (0, 1023)):
        for knob in (0, 1):
            game.turn(board, knob, counts[knob], seconds=0.2)
    game.run(0.5)
    return game.paddle_top(0), game.paddle_top(1)


# ---- A calibration belongs to its knob ----


@pytest.mark.parametrize("name", LINES)
@pytest.mark.parametrize("first_is_left", [True, False])
def test_after_playing_beside_a_second_board_the_first_plays_alone_as_before(
    at_title, start, usb, cable, new_board, name, first_is_left
):
    game = at_title(first := new_board(name))
    game.calibrate(first, seconds=0.4)
    add_second(game, wire := usb.plug(cable(second := new_board(name)), serial="SECOND-BOARD"))
    game.tap("f")
    game.run(1)
    for board, knob in [(first, 1), (second, 0)][:: 1 if first_is_left else -1]:
        game.turn_to_both_ends(board, knob, seconds=0.4)
        game.tap("enter")
    game.tap("enter", "enter")
    game.choose("Play")
    assert tops_after_turning(game, first)[not first_is_left] == BOTTOM
    wire.unplug()
    game.run(0.2)
    assert tops_after_turning(game, first) == (0, BOTTOM)
    game = start(None, cables=game.cables[:1], fps=20)
    game.connect(skip_set_up=False)
    assert tops_after_turning(game, first) == (0, BOTTOM)


@pytest.mark.parametrize(("left", "up"), [(0, 1023), (1, 1023), (0, 0)])
def test_each_knob_keeps_its_direction_between_our_two_sketches(at_title, new_board, left, up):
    game = at_title(board := new_board("two knobs"))
    game.calibrate(board, left, 1 - left, up=up, seconds=0.4)

    def upload(name):
        game.app.screens.show_title()
        game.tap("u")
        game.cables[0].board = new_board(name)
        game.run(0.5)
        game.tap("u")
        game.run(2)
        return game.cables[0].board

    tops = (BOTTOM, 0) if up else (0, BOTTOM)
    assert tops_after_turning(game, upload("full")) == tops
    game.tap("c")
    game.choose("Reverse left", "Reverse right")
    tops_by_side = tops if left else tops[::-1]
    assert tops_after_turning(game, upload("two knobs")) == tops_by_side


def test_a_new_baud_rate_is_the_first_to_be_tried_from_then_on(at_title, start, boards):
    game = at_title(board := boards.NoisySketch(LINES["two knobs"][0], rate=50))
    game.calibrate(board, seconds=0.4)
    board.baud = 57600
    start(None, cables=game.cables, fps=20).connect(skip_set_up=False)
    game = start(None, cables=game.cables, fps=20)
    game.until(lambda: game.cables[0].is_open)
    assert game.cables[0].port_baud == 57600


def test_firmata_knobs_may_be_on_any_analog_pin(at_title, start, boards):
    class Firmata(boards.Firmata):
        random = Random(1)

        def _report_pins(self, _board):
            data = b""
            for pin in range(6):
                if bytes([self.REPORT_ANALOG + pin, 1]) in self.all_received:
                    counts = {0: self.knobs[0], 5: self.knobs[1]}.get(pin, 350)
                    noise = self.random.randint(-1, 1) * (1 if pin in (0, 5) else 40)
                    high_bits, low_bits = divmod(min(max(counts + noise, 0), 1023), 128)
                    data += bytes([self.ANALOG_MESSAGE + pin, low_bits, high_bits])
            return data

    game = at_title(board := Firmata(), MANUAL + "controller.format = 'firmata'")
    game.run(2)
    game.calibrate(board)
    game = start(None, cables=game.cables, fps=20)
    game.connect(skip_set_up=False)
    assert tops_after_turning(game, board) == (0, BOTTOM)


# ---- Set-up never destroys by accident ----


@pytest.mark.parametrize("name", [*LINES, "labelled"])
def test_only_play_switches_off_a_knob_that_was_passed(at_title, new_board, name):
    game = at_title(board := Labelled() if name == "labelled" else new_board(name))
    game.calibrate(board, up=1023, seconds=0.4)
    game.calibrate(board, 0, None, seconds=0.4)
    assert "The left and right knobs are playing" in game.notice
    assert tops_after_turning(game, board) == (0, 0)
    game.set_up(board, 0, None, seconds=0.4)
    assert game.shows("switches off the knob that you passed")
    game.choose("Continue")
    assert tops_after_turning(game, board) == (0, BOTTOM // 2)
    game.app.screens.show_title()
    game.frame()
    assert "Only the left knob is playing" in game.notice
    assert "Press F to set up" in game.notice


@pytest.mark.parametrize("waits_for_tick", [True, False])
def test_turning_the_next_knob_without_enter_keeps_the_ticks(at_title, new_board, waits_for_tick):
    game = at_title(board := new_board("two knobs"))
    for knob, end in ((0, 1000), (0, 20), (1, 1023), (1, 0)):
        game.turn(board, knob, end, seconds=0.7)
        game.run(1 if waits_for_tick or end != 20 else 0)
    assert game.shows("Good. Now press Enter")
    game.tap("enter")
    game.turn_to_both_ends(board, 1)
    game.tap("enter")
    assert game.plays(board, 2)


def test_a_quick_escape_leaves_a_good_knob_playing(start, usb, cable, new_board):
    game = start(MANUAL, None, cables=[usb.plug(cable(board := new_board("two knobs")))], fps=20)
    game.accept()
    game.skip_set_up()
    game.turn(board, 0, 1023, seconds=0.5)
    assert game.playing
    assert game.plays(board, 1)


# ---- The title ----


def test_the_title_says_what_the_controller_needs_in_large_letters(start, usb, cable, new_board):
    game = start(MANUAL, None, fps=10)
    game.run(1.5)
    assert game.notice == ""
    game.cables.append(usb.plug(cable(board := new_board("two knobs"))))
    game.run(15)
    assert "Press Y to connect" in game.large_text
    game.tap("y")
    game.skip_set_up()
    game.run(15)
    assert "is not set up. Press F" in game.large_text
    game.calibrate(board)
    game.run(15)
    assert "The left and right knobs are playing" in game.large_text
    game.cables[0].unplug()
    game.run(1.5)
    assert game.notice == ""


def test_a_declined_board_is_not_mentioned(start, usb, cable, new_board):
    game = start(MANUAL, None, cables=[usb.plug(cable(new_board("full")))], fps=10)
    game.run(1.5)
    game.tap("n", "x")
    assert game.notice == ""


def test_a_second_clone_that_borrows_one_knob_says_so(at_title, new_board):
    game = at_title(board := new_board("two knobs"), serial=None, socket="1-1")
    game.calibrate(board, 0, None)
    game.cables[0].unplug()
    game = at_title(new_board("two knobs"), serial=None, socket="1-2")
    assert "Only the left knob is playing" in game.notice
    assert "Press F" in game.notice


def test_an_exhibits_title_names_no_key_that_does_not_work_there(at_title, new_board):
    game = at_title(new_board("two knobs"), exhibit=True)
    assert game.notice == "Only the left knob is playing."


# ---- Which boards are opened ----


def test_a_clone_on_the_named_port_is_reopened_if_always_use_is_hidden(
    start, usb, cable, new_board
):
    wire = usb.plug(cable(new_board("full")), serial=None, socket="1-1")
    game = start(f'{MANUAL}controller.port = "{wire.device}"', cables=[wire], fps=10)
    game.connect()
    game.tap("c")
    game.choose("Advanced", "Disconnect")
    game.run(2)
    assert not wire.is_open
    game.choose("Use ", "Connect")
    game.connect()
    assert "Always use this port" not in game.labels
    wire.unplug()
    game.run(15)
    wire.plug()
    game.connect()


def test_an_exhibit_reopens_a_replugged_board_that_was_once_silent(at_title, start, new_board):
    game = at_title(board := new_board("full"), exhibit=True)
    game.connect()
    [wire] = game.cables
    for rate, seconds in ((0, 8), (500, 2)):
        wire.unplug()
        game.run(2)
        board.rate = rate
        wire.plug()
        game.run(seconds)
    assert "knobs are playing" in game.notice
    start(None, None, cables=[wire], fps=20, exhibit=True).connect()


@pytest.mark.parametrize(
    "line",
    [
        lambda tenths: b"T:%d B:%d\r\n" % (20 + tenths, 20 + tenths // 3),
        lambda tenths: b"%d,21\r\n" % (100 * tenths),
    ],
    ids=["heater", "logger"],
)
def test_a_board_whose_number_only_drifts_is_not_remembered(at_title, start, boards, line):
    tenths = count()
    game = at_title(boards.Sketch(lambda _: line(next(tenths)), rate=10))
    game.skip_set_up()
    game.run(25)
    game = start(None, None, cables=game.cables, fps=10)
    game.run(2)
    assert "Press Y" in game.notice
    assert not game.cables[0].is_open


def test_a_knob_that_goes_a_long_way_and_back_is_remembered_without_set_up(at_title, new_board):
    game = at_title(board := new_board("two knobs"))
    game.skip_set_up()
    game.turn(board, 0, 1023, seconds=1)
    game.run(0.5)
    assert not game.remembered_boards()
    game.turn(board, 0, 500, seconds=1)
    game.run(0.5)
    assert game.remembered_boards()


def test_a_paddle_adapter_that_rests_near_one_end_pushes_nothing(start, sdl):
    game = start(MANUAL, None, fps=20)
    adapter = sdl.plug(kind=0)
    sdl.SDL_JoystickSetVirtualAxis(adapter, 1, 30000)
    pygame.event.get(pygame.JOYAXISMOTION)  # a virtual axis begins at its centre
    shakes = cycle([30900, 30000])

    def jitter():
        sdl.SDL_JoystickSetVirtualAxis(adapter, 1, next(shakes))

    assert all(game.run(2, lambda: jitter() or game.at_title))
    game.tap("escape")
    assert set(game.run(2, lambda: jitter() or game.selected)) == {"Play"}


# ---- Any order of plugging in and setting up ----


class Table:
    """Two controllers, and a model of what the player has told the game about each knob."""

    def __init__(self, game, wires, random):
        self.game = game
        self.wires = wires
        self.random = random
        self.up = {}  # by (wire, knob): the end that is up; a knob is missing until it is set up
        self.off = set()

    @property
    def plugged_in(self):
        return [wire for wire in self.wires if wire.master is not None]

    def plug_or_unplug(self):
        wire = self.random.choice(self.wires)
        wire.unplug() if wire in self.plugged_in else wire.plug()
        self.game.run(1.3)
        if wire in self.plugged_in:
            self.game.connect(skip_set_up=False)
            self.game.run(1)

    def set_up(self):
        """Open set-up, turn or pass each knob, and leave early, by Esc, or by Play."""
        game, random = self.game, self.random
        if not self.plugged_in:
            return
        game.tap("f")
        game.run(1)
        sides = random.sample(self.plugged_in, len(self.plugged_in))
        orders = [[(wire, knob) for knob in random.sample([0, 1], 2)] for wire in sides]
        steps = [step for row in zip(*orders, strict=True) for step in row]
        turned = {}
        for number, (wire, knob) in enumerate(steps):
            if game.set_up_page != "step":
                break
            if random.random() < 0.15:
                game.tap("escape")
                return
            if number == 0 or random.random() < 0.6:
                turned[wire, knob] = random.choice([0, 1023])
                game.turn_to_both_ends(wire.board, knob, up=turned[wire, knob], seconds=0.4)
            game.tap("enter")
        assert game.set_up_page == "done"
        self.up |= turned
        self.off -= turned.keys()
        if random.random() < 0.5:
            game.tap("escape")
        else:
            game.choose("Play")
            if len(sides) == 1:
                self.off |= set(steps) - turned.keys()
            game.app.screens.show_title()

    def check(self):
        """Check each knob's range and direction, and that the title names those that play."""
        game = self.game
        game.app.notices.clear()
        game.frame()
        assert game.at_title
        title = game.notice
        game.tap("escape")  # a turn would start a match
        seated = [knob for _, knob in game.app.controllers.by_role.values()]
        playing_roles = []
        for wire in self.plugged_in:
            for knob in (0, 1):
                before, after = (self._positions(wire, knob, end, seated) for end in (0, 1023))
                moved = [seat for seat in range(len(seated)) if before[seat] != after[seat]]
                if (wire, knob) in self.off:
                    assert moved == []
                else:
                    [seat] = moved
                    expected = (1, 0) if self.up[wire, knob] else (0, 1)
                    assert (before[seat], after[seat]) == expected
                    playing_roles.append(seat)
        game.tap("escape")
        names = ["left", "right", "left partner", "right partner"]
        listed = title.removeprefix("Only t").removeprefix("T")[3:].partition(" knob")[0]
        listed = listed.replace(" and", ",").split(", ") if listed else []
        assert listed == [names[seat] for seat in sorted(playing_roles)], title
        assert len(seated) == 2 * len(self.plugged_in) or not self.plugged_in

    def _positions(self, wire, knob, end, seated):
        self.game.turn(wire.board, knob, end, seconds=0.2)
        self.game.run(0.4)
        return [each.position for each in seated]


@pytest.mark.parametrize("seed", range(by_effort(quick=2, thorough=12)))
@slow
def test_no_knob_loses_its_calibration_and_the_title_is_true(at_title, new_board, seed):
    random = Random(seed)
    wires = []
    for number in range(2):
        game = at_title(board := new_board(random.choice(list(LINES))), serial=f"BOARD-{number}")
        game.calibrate(board, up=1023, seconds=0.4)
        wires += game.cables
        wires[-1].unplug()
    game.cables = wires
    game.run(1.3)
    table = Table(game, wires, random)
    table.up = {(wire, knob): 1023 for wire in wires for knob in (0, 1)}
    for _ in range(10):
        random.choice([table.plug_or_unplug, table.set_up])()
        table.check()
