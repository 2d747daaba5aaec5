"""Tests of `pong --exhibit`, which runs the game in public with nobody in charge.

Visitors can play, but can change nothing. When they leave, the game returns to its title.
"""

from functools import partial
from random import Random

import pytest

from tests.rig.effort import slow
from tests.rig.game import MANUAL
from tests.rig.matches import place_ball


@pytest.fixture
def exhibit(start, usb, cable):
    """Return a function that starts an exhibit with a controller, and returns it and the cable."""
    from tests.rig.visitors import make_controller

    def exhibit(mode=None):
        usb_cable = usb.plug(cable(make_controller()), serial=None)
        game = start(
            MANUAL + "match.winning_score = 2", mode, cables=[usb_cable], fps=12, exhibit=True
        )
        game.accept()
        game.connect()
        return game, usb_cable

    return exhibit


@slow
def test_random_visitors_change_nothing_and_the_game_returns_to_the_title(exhibit, sdl):
    from tests.rig.visitors import visit

    game, usb_cable = exhibit()
    random = Random(1)
    pad = sdl.plug()

    def pad_button(button):
        return partial(sdl.SDL_JoystickSetVirtualButton, pad, button)

    options_before = game.path.read_bytes()
    size_before = game.surface.get_size()
    for _ in range(15):
        visit(game, usb_cable, random, pad_button)
    game.until(lambda: game.at_title, seconds=90)
    assert (game.path.read_bytes(), game.surface.get_size()) == (options_before, size_before)
    assert usb_cable.is_open


def test_an_abandoned_match_ends_and_the_next_visitor_gets_the_same_mode(exhibit):
    game, usb_cable = exhibit("breakout")
    for counts in (100, 3000):
        assert game.at_title
        usb_cable.board.turn(0, counts)
        game.until(lambda: game.playing and game.match.in_play)
        assert game.mode == "breakout"
        game.tap("escape")
        assert "Games" not in game.labels
        game.run(27)


def test_after_the_first_match_its_controller_reconnects_but_no_other_board_is_offered(
    exhibit, usb, cable, sketch
):
    game, usb_cable = exhibit()
    usb_cable.board.turn(0, 3000)
    game.run(1)
    usb_cable.unplug()
    other = usb.plug(cable(sketch()))
    game.cables.append(other)
    game.run(60)
    game.tap("y")
    game.run(1)
    assert not other.ever_opened
    usb_cable.plug()
    game.connect()


def test_the_title_mentions_the_knob_again_after_a_visitor_who_used_the_keys(exhibit):
    game, _ = exhibit()
    game.tap("q", "p")
    game.until(lambda: game.at_title, seconds=60)
    assert game.shows("Turn the knob to play")


@pytest.mark.parametrize(
    ("mode", "computer_joins"), [(None, True), ("soccer", True), ("two-player", False)]
)
def test_a_lone_visitor_plays_the_computer_unless_the_mode_is_two_player(
    start, mode, computer_joins
):
    game = start("", mode, exhibit=True)
    game.tap("q")
    game.until(lambda: game.match.in_play)
    place_ball(game.match, 420, 0, 1, 0)  # past the right paddle, which nobody has moved
    game.run(0.1)
    assert game.shows("to take over") == computer_joins
