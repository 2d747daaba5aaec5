"""Tests of the hints, of playing with no button, and of the computer taking an empty side."""

import pytest

from pong.game.objects import LEFT, RIGHT
from tests.rig.effort import slow
from tests.rig.game import MANUAL
from tests.rig.matches import place_ball

QUICK_MATCH = (
    "match.winning_score = 2\nmatch.serve_wait = 0.5\nball.speed = 1500\npaddle.height = 10\n"
)


def lose_a_point(game, side):
    """Wait for the serve, and put the ball behind this side's paddle."""
    game.until(lambda: game.match.in_play)
    place_ball(game.match, -420 if side == LEFT else 420, 0, 1, 0)
    game.run(0.1)


@slow
def test_three_matches_in_a_row_with_two_knobs_and_no_button_or_key(start, cable, uno):
    wire = cable(uno)
    game = start(f'{QUICK_MATCH}controller.port = "{wire.device}"', None, cables=[wire], fps=30)
    game.connect()
    assert game.shows("Turn the knob to play")
    uno.turn(0, 200)
    uno.turn(1, 800)
    matches = []
    for knob in (0, 1, None):  # the knob that asks for the next match
        game.until(lambda: game.playing)
        matches.append(game.match)
        game.until(lambda: game.at_end, seconds=30)
        assert game.shows("Turn a knob back and forth")
        if knob is not None:
            game.run(1.6)  # until then, a turn is taken for the end of the rally
            game.swing(uno, knob, seconds=0.2)
    assert len({id(match) for match in matches}) == 3


def test_a_turn_one_way_or_small_turns_start_no_rematch(plugged, sketch):
    game = plugged(board := sketch(), "match.winning_score = 1\nmatch.replay = false")
    game.tap("space")
    lose_a_point(game, LEFT)
    game.run(2)
    for counts in (600, 450, 620, 430, 700, 1023):
        board.turn(0, counts)
        game.run(0.3)
    game.run(3)
    board.turn(0, 0)
    game.run(1)
    assert game.at_end


def test_the_winners_screen_goes_back_to_the_title_after_45_idle_seconds(start):
    game = start("match = {winning_score = 1, replay = false}", fps=12)
    lose_a_point(game, LEFT)
    game.run(2)
    game.frame(28)  # one long frame, because only the clock matters
    game.tap("down")
    game.frame(44)
    assert game.at_end
    game.run(2)
    assert game.at_title


def test_the_menu_leads_to_the_title_and_a_match_nobody_plays_is_not_dropped(start):
    game = start(MANUAL, fps=12)
    game.run(60)
    assert game.playing
    game.tap("escape")
    game.choose("Title")
    game.run(1)
    assert game.at_title


@pytest.mark.parametrize(("first_key", "late_key", "empty"), [("q", "l", RIGHT), ("p", "a", LEFT)])
def test_the_computer_takes_an_empty_seat_after_a_point_and_a_touch_takes_it_back(
    start, first_key, late_key, empty
):
    game = start(mode=None)
    game.tap(first_key)
    assert not game.shows("Computer")
    lose_a_point(game, 1 - empty)
    assert game.shows("to take over")
    game.until(lambda: game.match.in_play)
    place_ball(game.match, 0, -200, -300 if empty == LEFT else 300, 0)
    top = game.run(0.8, lambda: game.paddle_top(empty))[-1]
    assert top < 150
    game.hold(late_key, 0.05)
    assert not game.shows("Computer")
    assert top < game.paddle_top(empty) < top + 50
    lose_a_point(game, empty)
    assert not game.shows("Computer")


@pytest.mark.parametrize(
    ("options", "mode", "keys"),
    [
        ("", None, ["q", "p"]),
        ("", None, ["space"]),
        ("computer.side = 'none'", None, ["q"]),
        ("", "two-player", ["q"]),
        ("", None, ["escape", "down", "enter", "enter", "q"]),
    ],
    ids=["both touched", "neither", "none", "--mode", "from Games"],
)
def test_the_computer_takes_no_side_unless_just_one_player_started_from_the_title(
    start, options, mode, keys
):
    game = start(options, mode)
    game.tap(*keys)
    lose_a_point(game, RIGHT)
    assert not game.shows("Computer")


def test_the_computer_keeps_the_side_that_it_took_in_a_rematch(start):
    game = start("match = {winning_score = 2, replay = false}", None)
    game.tap("q")
    for _ in range(2):
        lose_a_point(game, RIGHT)
    game.run(1)
    game.tap("space")
    assert game.shows("to take over")


def test_the_games_page_shows_and_sets_the_opponent(start):
    game = start("computer.side = 'right'", None)
    game.tap("escape")
    game.choose("Games")
    assert game.shows("The computer plays the right")
    game.select("Computer plays")
    game.tap("left", "left")
    assert game.beside("Computer plays") == "if needed"
    game.choose("Two players")
    assert not game.shows("Computer")


def test_hints_name_a_sides_knob_else_its_gamepad_else_its_mouse_else_its_keys(
    start, plugged, sketch, sdl
):
    assert start(mode=None).shows("Esc: more games")
    game = start('controller.port = "sim"', None)
    game.connect()
    assert game.shows("Move the mouse to play")
    game = plugged(board := sketch())
    game.wiggle(board)
    assert {"Turn the knob", "P", "L"} <= set(game.texts)
    assert "Q" not in game.texts
    game.tap("q")
    assert "Q" not in game.texts
    game = start("", None)
    sdl.plug()
    game.run(0.1)
    assert game.shows("Move the stick to play")
    assert game.shows("Start: more games")
    game.app.screens.open_wizard()
    game.frame()
    assert game.shows("Enter: help  ·  Esc: skip set-up")


def test_menus_name_a_button_once_it_has_been_pressed(start, sdl):
    game = start("", None)
    pad = sdl.plug()
    game.tap("escape")
    assert game.shows("Enter: choose")
    game.tap("escape")
    sdl.SDL_JoystickSetVirtualButton(pad, 0, 1)
    game.run(0.1)
    assert game.shows("Enter or A: choose")


@pytest.mark.parametrize("mode", ["two-player", "solo"])
def test_with_no_button_a_turn_back_and_forth_is_a_manual_serve(plugged, sketch, mode):
    game = plugged(board := sketch(), mode=mode)
    game.wiggle(board)
    game.run(2)
    assert game.shows("Turn a knob back and forth to serve")
    assert not game.match.serve_count
    game.swing(board, 0, seconds=0.1)
    assert game.match.serve_count == 1
    if mode == "two-player":
        place_ball(game.match, -420, 0, 1, 0)  # behind the left paddle
    else:
        place_ball(game.match, 0, 320, 0, 1)  # below the paddle on the floor
    game.swing(board, 0, seconds=0.2)  # a hand that is still playing
    game.run(2)
    assert game.match.serve_count == 1


@pytest.mark.parametrize(("mode", "key"), [("two-player", "q"), ("breakout", "left")])
def test_after_a_mode_on_the_command_line_the_title_starts_that_game(start, mode, key):
    game = start("", mode)
    game.tap("escape")
    game.choose("Title")
    game.tap(key)
    assert game.mode == mode
    lose_a_point(game, RIGHT)
    assert not game.shows("Computer")


def test_the_title_still_names_the_knob_after_an_unused_key_is_pressed(plugged, sketch):
    game = plugged(sketch(), mode=None)
    game.tap("x")
    assert game.shows("Turn the knob to play")


@pytest.mark.parametrize("on_menu", [False, True])
def test_after_a_match_a_click_anywhere_but_on_menu_plays_again(start, on_menu):
    game = start("match = {winning_score = 1, replay = false}")
    lose_a_point(game, LEFT)
    game.run(1)
    x, y = game.place_of("Menu") if on_menu else (100, 100)
    game.click(x, y)
    assert (game.in_main_menu, game.playing) == (on_menu, not on_menu)


def test_the_title_tells_a_player_with_only_a_keyboard_how_to_start(start):
    assert "Press a paddle key to play" in start(mode=None).texts
