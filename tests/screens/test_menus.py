"""Tests of which knob a menu listens to, and of the rows that need a button to be held."""

from random import Random

import pytest

from pong.decoding.protocol import FULL_SCALE, Reading, encode
from pong.game.objects import LEFT, RIGHT
from pong.screens.list_screen import MenuItem
from pong.screens.menu import Menu
from tests.rig.effort import slow


def to_reading(position):
    """Return what a knob sends, allowing for the margin that the game ignores at each end."""
    if position is None:
        return None
    return round((0.017 + 0.966 * position) * FULL_SCALE)


def selected_label(game):
    return game.selected if game.in_a_menu else None


class FakeController:
    """A board with two knobs and two buttons that sends the game's own protocol.

    A knob's position is from 0 to 1, or None if it is not wired.
    """

    baud = 115200

    def __init__(self, *positions):
        self.positions = list(positions)
        self.buttons = 0  # one bit for each button
        self.game = None

    def run(self, seconds, received=b""):
        """Return the bytes that the board sends in so many seconds."""
        knobs = tuple(to_reading(position) for position in self.positions)
        return encode(Reading(knobs, self.buttons)) * round(seconds * 120)

    def turn(self, knob, to, menu_values=8):
        """Turn a knob, one step per frame. Return the labels that were selected on the way."""
        origin = self.positions[knob]
        labels = []
        for step in range(1, menu_values + 1):
            self.positions[knob] = origin + (to - origin) * step / menu_values
            self.game.frame()
            labels.append(selected_label(self.game))
        return labels + self.game.run(0.3, lambda: selected_label(self.game))

    def press(self, button=0, seconds=0.1):
        self.buttons |= 1 << button
        self.game.run(seconds)
        self.buttons &= ~(1 << button)
        self.game.run(0.1)


@pytest.fixture
def rally(plugged):
    """Start a game with a slow ball in flight, and a controller with knobs at these positions."""

    def rally(*positions, options=""):
        controller = FakeController(*positions)
        game = plugged(controller, f"ball.speed = 50\n{options}", fps=30)
        controller.game = game
        game.tap("space")
        game.run(0.4)
        return game, controller

    return rally


def test_the_opponents_drifting_knob_does_not_turn_resume_into_quit(rally):
    game, controller = rally(0.5, 0.85)
    controller.press(LEFT)
    assert game.paused
    controller.turn(RIGHT, 0.9)
    controller.turn(RIGHT, 0.92)
    controller.press(LEFT)
    assert game.playing
    assert game.match.serve_count == 1


@pytest.mark.parametrize("opener", [LEFT, RIGHT])
def test_a_menu_and_its_pages_listen_only_to_whoever_opened_it(rally, opener):
    _, controller = rally(0.5, 0.5)
    controller.press(RIGHT)  # which shows that the controller has two buttons
    controller.press(RIGHT)
    controller.press(opener)
    assert set(controller.turn(1 - opener, 1)) == {"Resume"}
    assert controller.turn(opener, 0.75)[-1] == "Games"
    controller.press(opener)
    assert set(controller.turn(1 - opener, 0)) == {"Two players"}
    assert controller.turn(opener, 0.85)[-1] == "Against the computer"


@pytest.mark.parametrize("opener", [LEFT, RIGHT])
def test_with_two_controllers_the_menu_listens_to_the_one_that_opened_it(start, usb, cable, opener):
    controllers = [FakeController(0.5, None), FakeController(0.5, None)]
    cables = [usb.plug(cable(board), f"SERIAL-{index}") for index, board in enumerate(controllers)]
    game = start(mode=None, cables=cables, fps=30)
    game.tap("c")
    for controller in controllers:
        controller.game = game
        game.until(lambda: game.boards_on_offer)
        game.choose("Use ", "Connect")
        game.connect()
    game.tap("escape")
    controllers[opener].press()
    assert set(controllers[1 - opener].turn(0, 1)) == {"Play"}
    assert controllers[opener].turn(0, 0.62)[-1] == "Games"


@pytest.mark.parametrize("by_key", [True, False])
def test_if_the_opener_is_unknown_the_first_knob_to_turn_5_percent_gets_the_menu(rally, by_key):
    game, controller = rally(0.5, 0.5)
    for first in (RIGHT, LEFT):
        controller.positions = [0.5, 0.5]
        game.run(0.4)
        if by_key:
            game.tap("escape")
        else:
            controller.press()
        controller.turn(1 - first, 0.54)
        controller.turn(first, 0.56)
        assert set(controller.turn(1 - first, 0)) == {"Resume"}
        assert controller.turn(first, 0.68)[-1] == "Restart"
        game.tap("escape")


@pytest.mark.parametrize("angle", [0.1, 0.5, 0.8])
def test_a_knob_moves_the_selection_by_its_turn_and_not_to_its_angle(rally, angle):
    game, controller = rally(angle, None)
    game.tap("escape")
    assert controller.turn(0, angle + 0.18)[-1] == "Restart"


@pytest.mark.parametrize("end", [0, 1])
@pytest.mark.parametrize("path", [(), ("Games",), ("Settings", "Left player", "Name")])
def test_from_either_end_stop_one_turn_passes_every_row(rally, end, path):
    game, controller = rally(end, None)
    game.tap("escape")
    game.choose(*path)
    assert set(controller.turn(0, 1 - end, menu_values=100)) == set(game.labels)


def has_acted(game, match, path):
    """Return whether the last row of `path` was chosen. `match` is the one from before."""
    if path[-1] == "Quit":
        return game.has_quit
    return game.match is not match or game.heading in ("Settings", "Controller")


def go_to(game, path):
    """Open the menu, choose each label in `path` but the last, and select the last."""
    game.tap("escape")
    game.choose(*path[:-1])
    game.select(path[-1])


ENDS_THE_MATCH = [("Quit",), ("Restart",), ("Games", "Solo")]


@pytest.mark.parametrize("path", [*ENDS_THE_MATCH, ("Settings",), ("Controller",)])
def test_a_controllers_button_must_be_held_for_two_seconds_on_a_risky_row(rally, path):
    game, controller = rally(0.5, 0.5)
    match = game.match
    go_to(game, path)
    for _ in range(2):
        controller.press(seconds=1.8)
    assert not has_acted(game, match, path)
    controller.press(seconds=2.2)
    assert has_acted(game, match, path)


def test_a_hold_is_shown_as_a_growing_bar(rally):
    game, controller = rally(0.5, 0.5)
    go_to(game, ["Quit"])
    y = round(game.place_of("Quit")[1]) + 12
    controller.buttons = 1
    lengths = []
    for _ in range(3):
        game.run(0.5)
        row = [game.surface.get_at((x, y)) for x in range(250, 550)]
        lengths.append(row.count(row[0]))
    assert lengths == pytest.approx([75, 150, 225], abs=12)
    assert "hold" in game.texts


@pytest.mark.parametrize("how", ["turn away", "unplug", "take turns"])
def test_a_hold_that_is_interrupted_does_nothing(rally, how):
    game, controller = rally(0.5, 0.5)
    go_to(game, ["Quit"])
    controller.buttons = 1
    game.run(1.2)
    if how == "turn away":
        controller.turn(0, 0.3)
        assert controller.turn(0, 0.45)[-1] == "Quit"
    elif how == "unplug":
        game.cables[0].unplug()
    else:
        controller.buttons = 2
    game.run(1.5)
    assert not game.has_quit
    assert game.paused


@pytest.mark.parametrize("row_appears", [False, True])
def test_a_hold_never_chooses_a_row_that_has_moved_under_it(start, row_appears):
    game = start()
    chosen = []
    rows = [MenuItem("Old", lambda: chosen.append("Old"), always_needs_long_press=True)]
    menu = Menu(game.app.context)
    menu.items = lambda: rows
    game.app.screens.open(menu)
    game.down("enter")
    game.run(0.5)
    if row_appears:
        rows.insert(0, MenuItem("New", lambda: chosen.append("New"), always_needs_long_press=True))
    game.run(0.7)
    assert chosen == ([] if row_appears else ["Old"])


def test_the_computers_level_changes_from_a_controller_only_after_a_hold(rally):
    game, controller = rally(0.5, None)
    go_to(game, ["Games", "Computer's level"])
    controller.press()
    assert game.beside("Computer's level") == "normal"
    controller.press(seconds=2.2)
    controller.turn(0, 1)
    controller.press()
    assert game.beside("Computer's level") == "expert"


@pytest.mark.parametrize("path", ENDS_THE_MATCH)
@pytest.mark.parametrize("mouse", [False, True])
def test_enter_or_a_click_chooses_at_once(start, path, mouse):
    game = start()
    game.tap("space")
    match = game.match
    go_to(game, path)
    assert not has_acted(game, match, path)
    if mouse:
        game.click(*game.place_of(path[-1]))
    else:
        game.tap("enter")
    assert has_acted(game, match, path)


@pytest.mark.parametrize("mode", [None, "two-player"])
@pytest.mark.parametrize("path", [("Quit",), ("Settings",)])
def test_with_no_match_to_lose_a_key_acts_at_once(start, mode, path):
    game = start(mode=mode)
    go_to(game, path)
    game.tap("enter")
    if path == ("Quit",):
        assert game.has_quit
    else:
        assert game.heading == "Settings"


@pytest.mark.parametrize(("mode", "minutes"), [(None, 10), ("solo", 1), ("computer", 1)])
@slow
def test_a_child_who_turns_and_presses_at_random_loses_nothing(plugged, mode, minutes):
    controller = FakeController(0.5, 0.5)
    random = Random(1)
    game = plugged(controller, "match.winning_score = 2", mode, fps=12)
    controller.game = game
    options = game.path.read_bytes()
    headings = set()
    labels = set()
    end_time = game.now + 60 * minutes
    for _ in range(60 * minutes * game.fps):
        match = game.match
        was_in_progress = match and match.serve_count and not match.is_over
        if random.random() < 0.5:
            controller.positions[random.randrange(2)] = random.random()
            game.run(0.25)
        else:
            labels.add(selected_label(game))
            controller.press(random.randrange(2), random.choice([0.1, 0.1, 0.3, 1]))
        headings.add(game.heading)
        assert not game.has_quit
        assert not was_in_progress or game.match is match or match.is_over
        if game.now > end_time:
            break
    assert {"Paused", "Games"} <= headings
    assert not headings & {"Settings", "Controller"}
    if minutes == 10:  # long enough to have pressed the button on every risky row
        assert {"Quit", "Restart", "Settings", "Controller", "Computer's level"} <= labels
    assert game.cables[0].is_open
    game.quit()
    assert game.path.read_bytes() == options
