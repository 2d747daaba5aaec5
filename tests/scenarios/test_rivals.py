"""The longest rally of each game, and the wins of named people against each other."""

import pytest

from pong.game.objects import LEFT, RIGHT
from tests.rig.game import MANUAL, end_match, write_state
from tests.rig.matches import place_ball
from tests.rig.parties import PARTY_OPTIONS, invite, win

NO_REPLAY = MANUAL + "match.replay = false\n"


def names(left, right):
    return f'{NO_REPLAY}left.name = "{left}"\nright.name = "{right}"\n'


def make_return(game, number):
    """Let the right paddle make the return that has this number."""
    game.match.return_count = number - 1
    place_ball(game.match, 330, game.match.court.paddles[RIGHT].y, 420, 0)
    game.run(0.1)


def open_records(game):
    game.tap("escape")
    game.choose("Records")


def test_two_named_people_find_their_results_on_the_next_day(start):
    for left, right, winner in (("Ann", "Bob", LEFT), ("bob", "Ann", RIGHT), ("Ann", "Bob", RIGHT)):
        game = start(names(left, right))
        game.tap("space")
        make_return(game, 7)
        end_match(game, winner)
    assert game.shows("All their matches: Ann 2, Bob 1")
    game = start("", mode=None)
    open_records(game)
    assert {"Ann – Bob", "2–1", "7"} <= set(game.texts)
    game = start("", mode=None, exhibit=True)
    open_records(game)
    assert "7" in game.texts
    assert not game.shows("Ann")


@pytest.mark.parametrize(
    "options",
    [names("Ann", ""), names("Ann", "ann"), names("Ann", "Bob") + 'computer.side = "right"'],
)
def test_only_two_different_named_people_are_rivals(start, options):
    game = start(options)
    end_match(game, LEFT)
    assert not game.saved().get("rivalries")


def test_guests_at_a_party_are_rivals(start):
    game = start(PARTY_OPTIONS, mode=None)
    invite(game, ["Ann", "Bob", "Cy"])
    game.choose("Play")
    win(game, RIGHT)
    (rivalry,) = game.saved()["rivalries"].values()
    assert (rivalry["names"], rivalry["wins"]) == (["Ann", "Bob"], [0, 1])


def test_a_long_rally_shows_the_best_until_it_passes_it(start):
    write_state({"version": 5, "rallies": {"two-player": 12}})
    game = start(MANUAL)
    game.tap("space")
    for number, note in ((12, "Best: 12"), (13, "New record"), (14, "New record")):
        make_return(game, number)
        assert game.texts == [f"Rally {number}", note]
    assert game.saved()["rallies"] == {"two-player": 14}


@pytest.mark.parametrize(
    ("mode", "options"), [("arcade", ""), ("two-player", 'computer.side = "both"')]
)
def test_rallies_do_not_count_in_the_arcade_or_with_no_person(start, mode, options):
    game = start(options, mode)
    game.until(lambda: game.match.in_play)
    game.match.return_count = 20
    paddle = game.match.court.paddles[RIGHT]
    place_ball(game.match, paddle.rail - 20, paddle.y, 420, 0)
    game.run(0.1)
    assert game.match.return_count == 21
    assert not game.saved().get("rallies")


def test_with_no_button_a_knob_leaves_the_highlight_on_the_rematch(plugged, sketch):
    board = sketch()
    game = plugged(board, "match.replay = false")
    end_match(game, LEFT)
    assert game.labels == ["Rematch", "Menu"]
    for counts in range(512, 800, 24):
        game.turn(board, 0, counts, seconds=0.1)
        assert game.selected == "Rematch"
