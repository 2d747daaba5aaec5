"""Menus under hands that are never still: whose knob counts, and what must be held."""

from random import Random

import pytest

from pong.decoding.protocol import FULL_SCALE, Reading, encode
from pong.game.objects import LEFT, RIGHT


class Rect:
    """Two knobs and two buttons, in our own protocol. It is its own sketch."""

    baud = 115200

    def __init__(self, *turns):
        self.turns, self.buttons = list(turns), 0
        self.game = None

    def run(self, seconds, received=b""):
        knobs = [None if t is None else round((0.017 + 0.966 * t) * FULL_SCALE) for t in self.turns]
        return encode(Reading(tuple(knobs), self.buttons)) * round(seconds * 120)

    def turn(self, knob, to, steps=8):
        """Returns the rows that were selected on the way."""
        origin, rows = self.turns[knob], []
        for step in range(1, steps + 1):
            self.turns[knob] = origin + (to - origin) * step / steps
            self.game.frame()
            rows.append(self.game.in_a_menu and self.game.selected)
        return rows + self.game.run(0.3, lambda: self.game.in_a_menu and self.game.selected)

    def press(self, button=0, seconds=0.1):
        self.buttons |= 1 << button
        self.game.run(seconds)
        self.buttons &= ~(1 << button)
        self.game.run(0.1)


@pytest.fixture
def rally(plugged):
    """A slow ball in flight, and a box with its knobs at these places."""

    def rally(*turns, options=""):
        box = Rect(*turns)
        box.game = game = plugged(box, f"ball.speed = 50\n{options}", fps=30)
        game.tap("space")
        game.run(0.4)
        return game, box

    return rally


def test_the_opponents_drifting_knob_does_not_turn_resume_into_quit(rally):
    game, box = rally(0.5, 0.85)
    box.press(LEFT)
    assert game.paused
    box.turn(RIGHT, 0.9)
    box.turn(RIGHT, 0.92)
    box.press(LEFT)
    assert game.playing
    assert game.match.serves == 1


@pytest.mark.parametrize("opener", [LEFT, RIGHT])
def test_a_menu_and_its_pages_listen_only_to_whoever_opened_it(rally, opener):
    _, box = rally(0.5, 0.5)
    box.press(RIGHT)  # which shows that the box has two buttons
    box.press(RIGHT)
    box.press(opener)
    assert set(box.turn(1 - opener, 1)) == {"Resume"}
    assert box.turn(opener, 0.75)[-1] == "Games"
    box.press(opener)
    assert set(box.turn(1 - opener, 0)) == {"Two players"}
    assert box.turn(opener, 0.85)[-1] == "Against the computer"


@pytest.mark.parametrize("opener", [LEFT, RIGHT])
def test_with_a_box_each_the_menu_listens_to_the_box_that_opened_it(start, usb, cable, opener):
    controllers = [Rect(0.5, None), Rect(0.5, None)]
    game = start(
        mode=None,
        cables=[usb.plug(cable(b), f"SERIAL-{n}") for n, b in enumerate(controllers)],
        fps=30,
    )
    game.tap("c")
    for box in controllers:
        box.game = game
        game.until(lambda: game.boards_on_offer)
        game.choose("Use ", "Connect")
        game.connect()
    game.tap("escape")
    controllers[opener].press()
    assert set(controllers[1 - opener].turn(0, 1)) == {"Play"}
    assert controllers[opener].turn(0, 0.62)[-1] == "Games"


@pytest.mark.parametrize("by_key", [True, False])
def test_after_a_key_or_an_only_button_the_first_knob_to_turn_5_percent_has_the_menu(rally, by_key):
    game, box = rally(0.5, 0.5)
    for first in (RIGHT, LEFT):
        box.turns = [0.5, 0.5]
        game.run(0.4)
        game.tap("escape") if by_key else box.press()
        box.turn(1 - first, 0.54)
        box.turn(first, 0.56)
        assert set(box.turn(1 - first, 0)) == {"Resume"}
        assert box.turn(first, 0.68)[-1] == "Restart"
        game.tap("escape")


@pytest.mark.parametrize("angle", [0.1, 0.5, 0.8])
def test_a_knob_moves_the_selection_by_its_turn_and_not_to_its_angle(rally, angle):
    game, box = rally(angle, None)
    game.tap("escape")
    assert box.turn(0, angle + 0.18)[-1] == "Restart"


@pytest.mark.parametrize("end", [0, 1])
@pytest.mark.parametrize("path", [(), ("Games",), ("Settings", "Left player", "Name")])
def test_from_either_end_stop_one_turn_passes_every_row(rally, end, path):
    game, box = rally(end, None)
    game.tap("escape")
    game.choose(*path)
    assert set(box.turn(0, 1 - end, steps=100)) == set(game.labels)


def has_acted(game, match, path):
    if path[-1] == "Quit":
        return game.has_quit
    return game.match is not match or game.heading in ("Settings", "Controller")


def go_to(game, path):
    game.tap("escape")
    game.choose(*path[:-1])
    game.select(path[-1])


ENDS_THE_MATCH = [("Quit",), ("Restart",), ("Games", "Solo")]


@pytest.mark.parametrize("path", [*ENDS_THE_MATCH, ("Settings",), ("Controller",)])
def test_from_a_box_whatever_loses_something_takes_two_seconds(rally, path):
    game, box = rally(0.5, 0.5)
    match = game.match
    go_to(game, path)
    for _ in range(2):
        box.press(seconds=1.8)
    assert not has_acted(game, match, path)
    box.press(seconds=2.2)
    assert has_acted(game, match, path)


def test_the_wait_is_shown_as_a_growing_bar(rally):
    game, box = rally(0.5, 0.5)
    go_to(game, ["Quit"])
    y = round(game.place_of("Quit")[1]) + 12
    box.buttons, lengths = 1, []
    for _ in range(3):
        game.run(0.5)
        row = [game.surface.get_at((x, y)) for x in range(250, 550)]
        lengths.append(row.count(row[0]))
    assert lengths == pytest.approx([75, 150, 225], abs=12)
    assert "hold" in game.words


@pytest.mark.parametrize("how", ["turn away", "unplug", "take turns"])
def test_a_wait_that_is_broken_off_does_nothing(rally, how):
    game, box = rally(0.5, 0.5)
    go_to(game, ["Quit"])
    box.buttons = 1
    game.run(1.2)
    if how == "turn away":
        box.turn(0, 0.3)
        assert box.turn(0, 0.45)[-1] == "Quit"
    elif how == "unplug":
        game.cables[0].unplug()
    else:
        box.buttons = 2
    game.run(1.5)
    assert not game.has_quit
    assert game.paused


def test_the_computers_level_changes_from_a_box_only_after_the_wait(rally):
    game, box = rally(0.5, None)
    go_to(game, ["Games", "Computer's level"])
    box.press()
    assert game.beside("Computer's level") == "normal"
    box.press(seconds=2.2)
    box.turn(0, 1)
    box.press()
    assert game.beside("Computer's level") == "expert"


@pytest.mark.parametrize("path", ENDS_THE_MATCH)
@pytest.mark.parametrize("mouse", [False, True])
def test_a_stray_key_or_click_ends_no_match_but_a_held_one_does(start, path, mouse):
    game = start()
    game.tap("space")
    match = game.match
    go_to(game, path)
    for seconds, acts in ((0, False), (0.8, False), (1.1, True)):
        if mouse:
            game.click(*game.place_of(path[-1]), seconds=seconds)
        else:
            game.hold("enter", seconds)
        game.run(1.2)
        assert has_acted(game, match, path) == acts


@pytest.mark.parametrize("mode", [None, "two-player"])
@pytest.mark.parametrize("path", [("Quit",), ("Settings",)])
def test_with_no_match_to_lose_a_key_acts_at_once(start, mode, path):
    game = start(mode=mode)
    go_to(game, path)
    game.tap("enter")
    assert game.has_quit if path == ("Quit",) else game.heading == "Settings"


@pytest.mark.parametrize(("mode", "minutes"), [(None, 10), ("solo", 1), ("computer", 1)])
def test_a_child_who_turns_and_presses_at_random_loses_nothing(plugged, mode, minutes):
    box, random = Rect(0.5, 0.5), Random(1)
    box.game = game = plugged(box, "match.winning_score = 2", mode, fps=12)
    options, headings, rows = game.path.read_bytes(), set(), set()
    until = game.now + 60 * minutes
    for _ in range(60 * minutes * game.fps):
        match = game.match
        under_way = match and match.serves and not match.over
        if random.random() < 0.5:
            box.turns[random.randrange(2)] = random.random()
            game.run(0.25)
        else:
            rows.add(game.in_a_menu and game.selected)
            box.press(random.randrange(2), random.choice([0.1, 0.1, 0.3, 1]))
        headings.add(game.heading)
        assert not game.has_quit
        assert not under_way or game.match is match or match.over
        if game.now > until:
            break
    assert {"Paused", "Games"} <= headings
    assert not headings & {"Settings", "Controller"}
    assert minutes < 10 or {"Quit", "Restart", "Settings", "Controller", "Computer's level"} <= rows
    assert game.cables[0].is_open
    game.quit()
    assert game.path.read_bytes() == options
