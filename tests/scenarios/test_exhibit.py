"""`pong --exhibit`: from attract to play to attract, with nobody in charge."""

from functools import partial
from random import Random

import pytest

from tests.rig.game import MANUAL
from tests.rig.matches import throw


@pytest.fixture
def exhibit(start, usb, cable):
    from tests.rig.visitors import box

    def exhibit(mode=None):
        wire = usb.plug(cable(box()), serial=None)
        game = start(MANUAL + "match.winning_score = 2", mode, cables=[wire], fps=12, exhibit=True)
        game.accept()
        game.connect()
        return game, wire

    return exhibit


def test_random_visitors_change_nothing_and_it_ends_on_the_title(exhibit, sdl):
    from tests.rig.visitors import visit

    (game, wire), random, pad = exhibit(), Random(1), sdl.plug()
    before, size = game.path.read_bytes(), game.surface.get_size()
    for _ in range(15):
        visit(game, wire, random, lambda n: partial(sdl.SDL_JoystickSetVirtualButton, pad, n))
    game.until(lambda: game.at_title, seconds=90)
    assert (game.path.read_bytes(), game.surface.get_size()) == (before, size)
    assert wire.is_open


def test_a_match_that_nobody_plays_is_dropped_and_the_next_visitor_gets_the_same_game(exhibit):
    game, wire = exhibit("breakout")
    for counts in (100, 3000):
        assert game.at_title
        wire.board.turn(0, counts)
        game.until(lambda: game.playing and game.match.in_play)
        assert game.mode == "breakout"
        game.tap("escape")
        assert "Games" not in game.labels
        game.run(27)


def test_its_box_comes_back_at_any_time_but_after_the_first_match_nothing_is_offered(
    exhibit, usb, cable, sketch
):
    game, wire = exhibit()
    wire.board.turn(0, 3000)
    game.run(1)
    wire.unplug()
    game.cables.append(other := usb.plug(cable(sketch())))
    game.run(60)
    game.tap("y")
    game.run(1)
    assert not other.ever_opened
    wire.plug()
    game.connect()


def test_the_title_speaks_of_the_knob_again_after_a_visitor_who_used_the_keys(exhibit):
    game, _ = exhibit()
    game.tap("q", "p")
    game.until(lambda: game.at_title, seconds=60)
    assert game.shows("Turn the knob to play")


@pytest.mark.parametrize(
    ("mode", "stands_in"), [(None, True), ("soccer", True), ("two-player", False)]
)
def test_a_lone_visitor_gets_an_opponent_unless_the_exhibit_is_of_two_players(
    start, mode, stands_in
):
    game = start("", mode, exhibit=True)
    game.tap("q")
    game.until(lambda: game.match.in_play)
    throw(game.match, 420, 0, 1, 0)
    game.run(0.1)
    assert game.shows("to take over") == stands_in
