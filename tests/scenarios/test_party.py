"""Tests of a party, in which named guests queue to play each other and the winner stays on.

They cover the queue, the standings, and an evening with a restart in the middle.
"""

from random import Random

import pytest

from pong.game.objects import LEFT, RIGHT
from pong.saved.party import MAX_GUESTS
from tests.rig.parties import PARTY_OPTIONS, invite, next_two, party_of, win


def test_the_winner_stays_on_their_side_for_at_most_three_matches():
    party = party_of("ABCDE")
    pairs = []
    for side in (RIGHT, RIGHT, RIGHT, LEFT, RIGHT):
        party.record_result(next_two(party), side, 1)
        pairs.append(next_two(party))
    assert pairs == ["CB", "DB", "EA", "EC", "DC"]


@pytest.mark.parametrize("guest_count", [3, 4, 9, 16])
def test_everyone_gets_a_turn_and_nobody_plays_four_in_a_row(guest_count):
    party = party_of("ABCDEFGHIJKLMNOP"[:guest_count])
    random = Random(guest_count)
    played = []
    for _ in range(300):
        played.append(next_two(party))
        party.record_result(next_two(party), random.choice([LEFT, LEFT, LEFT, RIGHT]), 2)
    for name in "ABCDEFGHIJKLMNOP"[:guest_count]:
        # One character for each match: x if this guest played in it.
        turns = "".join("x" if name in pair else "." for pair in played)
        assert "." * (guest_count + 1) not in turns
        assert "xxxx" not in turns


def test_someone_who_leaves_keeps_their_results_and_comes_back_at_the_end_of_the_queue():
    party = party_of("ABCD")
    party.record_result(next_two(party), LEFT, 5)
    party.leave(party.find_guest("A"))
    assert next_two(party) == "DC"
    assert [guest.name for guest in party.champions] == ["A"]
    party.join("a")
    assert (party.queue[-1].name, party.queue[-1].wins) == ("A", 1)


def test_a_name_that_is_taken_and_a_seventeenth_guest_are_refused():
    party = party_of(f"G{number}" for number in range(MAX_GUESTS))
    for name, reason in (("g3", "already in the party"), ("Late", "at most 16")):
        with pytest.raises(ValueError, match=reason):
            party.join(name)


def test_a_party_of_five_carries_on_after_a_crash(start):
    odd_name = '"{0}%s\\ #'  # characters that could upset formatting or the saved file
    game = start(PARTY_OPTIONS, None, fps=20)
    invite(game, ["Ann", odd_name, "Cy", "Dee", "Éloïse"])
    game.choose("Handicaps", "Ann")
    game.tap("right", "down", "right", "escape", "escape")
    game.choose("Play")
    assert game.shows(odd_name)
    assert not game.shows("Computer")
    assert (game.match.court.paddles[LEFT].height, game.match.scoreboard.scores) == (88, [1, 0])
    win(game, RIGHT)

    game.running = False  # a crash: nothing is shut down
    game = start(None, None, fps=20)
    assert game.heading == "Party"
    assert (game.beside("Left"), game.beside("Right")) == ("Cy", odd_name)
    for side in (LEFT, RIGHT, RIGHT):
        game.choose("Play")
        win(game, side)
        game.until(lambda: game.heading == "Party")
    assert (game.beside("Left"), game.beside("Right")) == ("Ann", "Dee")
    game.run(50)
    assert game.heading == "Party"
    game.choose("End the party")
    assert game.heading == "Champion"
    assert game.texts.count("Dee") == 2
    assert start(None, None).at_title


def test_a_handicap_follows_its_guest_to_the_other_side(start):
    game = start(PARTY_OPTIONS, None, fps=20)
    invite(game, "ABC")
    game.choose("Handicaps", "A")
    game.tap("right", "escape", "escape")
    for side in (RIGHT, LEFT):
        game.choose("Play")
        win(game, side)
        game.until(lambda: game.heading == "Party")
    game.choose("Play")
    assert [paddle.height for paddle in game.match.court.paddles] == [80, 88]


def test_a_knob_alone_starts_the_partys_next_match(plugged, sketch):
    board = sketch()
    game = plugged(board, mode=None)
    invite(game, "ABC")
    game.run(2)
    game.swing(board, 0, seconds=0.3)
    assert game.playing
    assert {"A", "B"} <= set(game.texts)


def test_a_party_interrupted_in_its_first_match_reopens_on_the_standings(start):
    game = start(PARTY_OPTIONS, None)
    invite(game, "ABC")
    game.choose("Play")
    assert start(PARTY_OPTIONS, None).heading == "Party"


def test_a_gamepad_is_told_how_to_pick_a_name(start, sdl):
    game = start(PARTY_OPTIONS, None)
    pad = sdl.plug()
    game.tap("escape")
    game.choose("Party")
    assert game.shows("Type a name")
    sdl.SDL_JoystickSetVirtualButton(pad, 11, 1)  # press up on the D-pad
    game.run(0.1)
    assert game.shows("pick letters  ·  Enter or A: choose")


@pytest.mark.parametrize("row", ["Add people", "End the party"])
def test_a_short_press_of_a_controller_button_changes_nothing_about_the_party(plugged, uno, row):
    game = plugged(uno, mode=None)
    invite(game, "ABC")
    game.select(row)
    for down in (1, 0):
        uno.send_command("button", 0, down)
        game.run(0.1)
    assert game.heading == "Party"
