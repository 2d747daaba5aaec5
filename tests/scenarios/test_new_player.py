"""Tests of what a new player tries first: the usual keys, playing alone, and the next match."""

import pygame
import pytest

from pong.game.objects import LEFT, RIGHT
from pong.game.rules import TONES, EventKind
from pong.game.state import RALLY
from pong.options.schema import DEFAULTS
from pong.view.sound import COUNTDOWN_TONE, MENU_CHOOSE_TONE, MENU_MOVE_TONE, Speaker
from tests.rig.game import EASY, MANUAL, end_match, write_state
from tests.rig.matches import place_ball
from tests.rig.parties import PARTY_OPTIONS, invite, win

WHITE = b"\xff\xff\xff"


@pytest.fixture
def tones(monkeypatch):
    played = []
    monkeypatch.setattr(Speaker, "play", lambda speaker, tone, *_: played.append(tone))
    return played


def moves_after(game, key):
    """Return which way each paddle goes while a key is held: -1 is up, and 1 is down."""
    before = [player.position for player in game.match.players]
    game.hold(key, 0.1)
    after = [player.position for player in game.match.players]
    return [(new > old) - (new < old) for old, new in zip(before, after, strict=True)]


def score_point(game, side):
    game.tap("space")
    place_ball(game.match, 420 if side == LEFT else -420, 0, 1, 0)
    game.frame()


# ---- W, S and the arrows ----


@pytest.mark.parametrize(
    ("options", "mode", "expected"),
    [
        ("", "two-player", {"w": [-1, 0], "s": [1, 0], "up": [0, -1], "down": [0, 1]}),
        ("", "computer", {"w": [-1, 0], "down": [1, 0], "p": [-1, 0]}),
        ("keys.mute = 'w'", "two-player", {"w": [0, 0], "s": [1, 0]}),
        ("keys.left_up = 'up'", "two-player", {"up": [-1, 0], "down": [0, 1]}),
        ("keys.left_partner_up = 'up'", "two-player", {"up": [0, -1]}),
        ("", "doubles", {"w": [0, 0, 0, 0], "up": [0, -1, 0, -1]}),
    ],
)
def test_w_s_and_the_arrows_move_the_paddles_unless_they_have_a_job(start, options, mode, expected):
    game = start(MANUAL + options, mode)
    assert {key: moves_after(game, key) for key in expected} == expected


@pytest.mark.parametrize("key", ["w", "s", "up", "down"])
def test_they_start_a_game_from_the_title(start, key):
    game = start(mode=None)
    game.tap(key)
    assert (game.playing, game.mode) == (True, "two-player")


def test_in_a_menu_the_arrows_move_no_paddle(start):
    game = start(MANUAL)
    game.tap("escape")
    game.hold("down", 0.2)
    game.tap("escape")
    assert game.paddle_top(RIGHT) == 260


# ---- Playing alone ----


def test_the_title_offers_the_computer_and_its_level(start):
    game = start(mode=None)
    assert game.shows("Computer\n1\n‹ normal ›")
    game.tap("right", "right", "right", "left")
    assert game.shows("‹ hard ›")
    game.tap("1")
    assert game.shows("Computer (hard)")
    assert start(None, None).shows("‹ hard ›")


@pytest.mark.parametrize(
    ("card", "mode"),
    [("Two players", "two-player"), ("Computer", "computer"), ("Power-ups", "power-ups")],
)
def test_a_click_on_a_card_of_the_title_starts_its_game(start, card, mode):
    game = start(mode=None)
    game.click(*game.place_of(card))
    assert game.mode == mode


def test_the_demo_never_crosses_the_titles_words(start):
    game = start(mode=None)
    words = [(70, 20, 660, 108), (70, 420, 660, 160)]
    before = [game.pixels(area) for area in words]
    for y in (-226, 144, 186, 263):
        place_ball(game.pictured_match, 100, y, 400, 0)
        game.pictured_match.phase = RALLY
        game.run(0.05)
        assert game.pictured_match.ball.y == y
        assert [game.pixels(area) for area in words] == before


def test_a_question_about_a_board_is_the_brightest_thing_on_the_title(start, usb, cable, sketch):
    game = start(mode=None, cables=[usb.plug(cable(sketch()))])
    game.until(lambda: "Press Y" in game.large_text)
    assert set(game.pixels((72, 130, 656, 4))) == {255}


def test_moving_through_a_menu_and_choosing_make_quiet_sounds(start, monkeypatch):
    game = start(mode=None)
    game.tap("escape")
    played = []
    monkeypatch.setattr(Speaker, "play", lambda _, tone, volume, pan: played.append((tone, volume)))
    game.tap("down", "enter", "m", "down")  # M switches the sound off
    quiet = pytest.approx(0.3 * DEFAULTS.sound.volume / 100)
    assert played == [(MENU_MOVE_TONE, quiet), (MENU_CHOOSE_TONE, quiet)]


def test_a_key_that_the_player_has_bound_keeps_its_job(start):
    game = start("keys.mute = '1'", None)
    game.tap("1")
    assert game.at_title
    assert not game.shows("Computer")


def test_a_gamepad_or_a_visitor_cannot_change_the_level_on_the_title(start, sdl):
    game = start(mode=None, exhibit=True)
    game.tap("right", "1")
    assert game.shows("Computer (normal)")
    game = start(mode=None)
    pad = sdl.plug()
    game.frame()
    sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_DPAD_RIGHT, 1)
    game.run(0.6)
    assert game.app.options.current.computer.level == "normal"


@pytest.mark.parametrize(("exhibit", "saved"), [(False, "normal"), (True, "easy")])
def test_next_level_is_selected_and_is_saved_except_in_an_exhibit(start, exhibit, saved):
    game = start(EASY, None, fps=20, exhibit=exhibit)
    game.tap("1")
    end_match(game, LEFT)
    assert game.selected == "Next level: normal"
    game.tap("space")
    assert game.shows("Computer (normal)")
    assert start(None, "computer").shows(f"Computer ({saved})")


def test_space_on_rematch_keeps_the_level(start):
    game = start(EASY, "computer", fps=20)
    end_match(game, LEFT)
    game.tap("down", "space")
    assert game.shows("Computer (easy)")


def test_the_hint_to_take_over_stops_after_a_few_points(start):
    game = start(MANUAL, None, fps=20)
    game.tap("q", "q")
    shown = []
    for _ in range(6):
        score_point(game, RIGHT)
        shown.append(game.shows("to take over"))
    assert shown == [True, True, True, False, False, False]


@pytest.mark.parametrize("mode", ["solo", "breakout"])
def test_the_score_to_beat_is_shown_during_play(start, mode):
    write_state({"version": 4, "scores": {mode: [{"points": 7, "began": "2026-01-01T10:00:00"}]}})
    game = start("", mode)
    game.rally()
    game.match.scoreboard.scores[LEFT] = 7
    game.frame()
    assert game.shows("Best: 7")
    game.match.scoreboard.scores[LEFT] = 8
    game.frame()
    assert game.shows("New record")


# ---- Between rallies and matches ----


@pytest.mark.parametrize("scorer", [LEFT, RIGHT])
def test_the_waiting_ball_stands_clear_of_the_net_and_points_to_the_receiver(start, scorer):
    game = start(f"{MANUAL}display.effects = false")
    score_point(game, scorer)
    assert game.pixels((400, 265, 1, 70)).count(WHITE) == 12  # the ball, and none of the net
    has_arrow = [WHITE in game.pixels((x, 290, 30, 20)) for x in (355, 415)]
    assert has_arrow == [scorer == RIGHT, scorer == LEFT]


@pytest.mark.parametrize("mode", ["two-player", "arcade"])
def test_the_serve_and_the_countdown_have_sounds_except_in_the_arcade_game(start, tones, mode):
    game = start("", mode, fps=20)
    game.until(lambda: game.match.in_play)
    game.tap("escape", "escape")
    game.run(1.4)
    assert tones == ([] if mode == "arcade" else [TONES[EventKind.SERVE], *[COUNTDOWN_TONE] * 3])


def test_the_winners_screen_counts_the_matches_of_this_sitting(start):
    game = start("match.replay = false", fps=12)
    tallies = []
    for winner, rows in ((LEFT, ["Rematch"]), (RIGHT, ["Menu", "Rematch"]), (LEFT, [])):
        end_match(game, winner)
        tallies += [text for text in game.texts if text.startswith("Matches won")]
        game.choose(*rows)
    assert tallies == ["Matches won: 1 to 0", "Matches won: 1 to 1", "Matches won: 2 to 1"]


def test_no_confetti_falls_over_the_winners_words(start):
    game = start("match.replay = false", fps=12)
    end_match(game, LEFT)
    assert len(set(game.run(0.5, game.pixels))) > 1
    assert len(set(game.run(0.5, lambda: game.pixels((130, 230, 540, 270))))) == 1


@pytest.mark.parametrize(("joining_keys", "wait"), [("", 8), ("w", 12.4), ("wo", 7.3)])
def test_the_first_serve_in_doubles_waits_for_partners(start, joining_keys, wait):
    game = start("", "doubles", fps=10)
    started_at = game.now
    assert not {"L", "R"} & set(game.texts[: game.texts.index("First to 11")])
    game.run(4)
    for key in joining_keys:
        game.hold(key, 0.4)
    game.until(lambda: game.match.in_play)
    assert game.now - started_at == pytest.approx(wait, abs=0.3)


# ---- Menus ----


def test_a_party_has_rows_for_its_points_and_its_final(start):
    game = start(PARTY_OPTIONS, None, fps=12)
    invite(game, "ABC")
    assert "Play the final" not in game.labels
    game.choose("Play")
    win(game, LEFT)
    game.until(lambda: game.heading == "Party")
    game.select("Points per match")
    points = int(game.beside("Points per match"))
    game.tap("right")
    game.select("End the party")
    game.tap("enter")  # only this row must be held
    assert game.shows("Hold Enter: End the party\nWith no final")
    game.choose("Play the final")
    assert game.shows(f"First to {points + 1}")


def test_the_most_wanted_rows_come_first_and_none_is_below_the_fold(start):
    game = start(mode=None)
    game.tap("escape")
    game.choose("Games")
    assert game.labels[:4] == ["Two players", "Against the computer", "Power-ups", "Doubles"]
    assert set(game.labels) <= set(game.texts)
    game.tap("escape")
    game.choose("Settings")
    assert game.labels.index("Keys") < game.labels.index("Soccer")
    assert set(game.labels) <= set(game.texts)
