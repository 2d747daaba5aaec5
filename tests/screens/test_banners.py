"""Banners, tunes and lettering: what the room sees and hears."""

import pygame
import pytest

from pong.game.objects import LEFT, RIGHT
from pong.view import body_text
from pong.view.letters import load_letters, parse_letters
from pong.view.sound import Speaker
from tests.rig.game import MANUAL, THEMES
from tests.rig.matches import throw


def score(game, side, returns=0):
    game.tap("space")
    game.until(lambda: game.match.in_play)
    game.match.returns = returns
    game.frame()
    throw(game.match, (420, -420)[side], 0, 1, 0)
    game.frame()


def inside(thing):
    area = pygame.Rect(0, 0, thing.width, thing.height - 12)
    area.center = (400 + thing.x, 300 + thing.y)
    return area


@pytest.fixture
def heard(monkeypatch):
    tones = []
    monkeypatch.setattr(Speaker, "play", lambda speaker, tone, *_: tones.append(tone[0]))
    return tones


def test_the_target_deuce_and_match_point_are_announced_and_gone_by_the_serve(start):
    game = start(MANUAL + "match.winning_score = 3\nmatch.win_by_two = true")
    assert game.words[:2] == ["First to 3", "Win by two"]
    news = []
    for side in (LEFT, LEFT, RIGHT, RIGHT, RIGHT):
        score(game, side)
        news.append([words for words in game.words if words in ("Match point", "Deuce")])
    assert news == [[], ["Match point"], ["Match point"], ["Deuce"], ["Match point"]]
    game.tap("space")
    assert game.words == []
    assert set(game.pixels()) == {0, 84, 255}  # 84 is the score


@pytest.mark.parametrize(("mode", "counted"), [("two-player", True), ("arcade", False)])
def test_a_long_rally_is_counted_except_by_the_1972_machine(start, mode, counted):
    game = start("", mode)
    game.until(lambda: game.match.in_play)
    for returns, words in ((9, []), (10, ["Rally 10"] * counted)):
        game.match.returns = returns
        game.frame()
        assert game.words == words
        assert {0, 255} <= set(game.pixels()) <= {0, 84 if counted else 204, 255}  # the score


def test_breakout_announces_each_wall_and_keeps_its_number_in_sight(start):
    game = start(MANUAL, "breakout")
    game.tap("space")
    assert game.words == ["Wall 1/6"]
    game.match.court.bricks.cells.clear()
    game.frame()
    assert game.words[:3] == ["Wall 2/6", "Wall 2", "3 lives"]


@pytest.mark.parametrize("effects", ["true", "false"])
def test_a_point_lights_the_score_and_only_with_effects_does_anything_fly(start, effects):
    game = start(f"{MANUAL}display.effects = {effects}")
    score(game, LEFT)
    pictures = game.run(0.4, game.pixels)
    assert (len(set(pictures)) > 1) == (effects == "true")
    plate = (310, 28, 10, 6)
    assert set(game.pixels(plate)) == {255}
    game.tap("space")
    assert set(game.pixels(plate)) == {0}


@pytest.mark.parametrize(("mode", "notes"), [("two-player", 3), ("arcade", 1)])
def test_a_point_has_a_tune_except_on_the_1972_machine(start, heard, mode, notes):
    game = start(MANUAL, mode)
    score(game, LEFT)
    game.run(1)
    assert len(heard) == notes


@pytest.mark.parametrize("mute", ["true", "false"])
def test_a_win_has_confetti_and_a_fanfare_that_mute_silences(start, heard, mute):
    game = start(f"{MANUAL}match.winning_score = 1\nsound.mute = {mute}")
    score(game, LEFT)
    game.run(1.5)
    assert len(set(game.run(0.1, game.pixels))) > 1
    assert len(heard) == (0 if mute == "true" else 7)


@pytest.mark.parametrize("returns", [0, 1])
def test_a_missed_serve_is_not_replayed(start, returns):
    game = start(MANUAL + "match.winning_score = 1")
    score(game, LEFT, returns)
    assert any(game.run(1.5, lambda: game.replaying)) == bool(returns)


@pytest.mark.parametrize("theme", THEMES)
def test_the_two_sides_paddles_differ_in_soccer_and_a_blocker_is_striped(start, theme):
    game = start(f"{MANUAL}display.theme = '{theme}'", "soccer")
    game.tap("space")
    middles = [game.surface.get_at(inside(p).center)[:3] for p in game.match.court.paddles]
    assert middles[:2] == middles[2:]
    assert sum(abs(left - right) for left, right in zip(*middles[:2], strict=True)) > 250
    game.start("blockers")
    game.tap("space")
    x, top, _, height = inside(game.match.court.blockers[0])
    column = [game.surface.get_at((x + 8, y)) for y in range(top, top + height)]
    assert sum(column[n] != column[n + 1] for n in range(height - 1)) >= 6


def test_the_games_page_shows_the_selected_game_being_played(start):
    game = start(mode=None)
    game.tap("escape")
    game.choose("Games")
    game.select("Soccer")
    assert len(game.pictured_match.court.paddles) == 4
    game.select("Breakout")
    game.until(lambda: game.pictured_match.returns > 0)
    assert game.pictured_match.scoreboard.scores[0] > 0


@pytest.mark.parametrize("pixels", [14, 19, 27, 49, 110])
def test_no_pair_of_letters_is_pushed_apart(start, pixels):
    start()

    def width(words):
        return body_text.line(words, pixels, "#ffffff", 9999).get_width()

    assert width("kn" * 10) == pytest.approx(width("k" * 10 + "n" * 10), abs=1)
    assert width("ax" * 10) == pytest.approx(width("a" * 10 + "x" * 10), abs=1)


@pytest.mark.parametrize("name", ["中村", "محمد", "😀", "\U00013000", "\u0301", "☃\ufe0f", "%s{"])
def test_any_printable_name_leaves_ink_under_the_score(start, name):
    game = start(f"left.name = '{name}'")
    assert name in game.words
    assert not game.notice
    assert max(game.pixels((80, 126, 255, 42))) > 100


def test_the_systems_fonts_are_listed_only_for_a_letter_that_ours_lacks(start, monkeypatch):
    listings = []
    monkeypatch.setattr(pygame.font, "get_fonts", lambda: listings.append(1) or [])
    start("left.name = 'Zoë Жλ'").tap("escape")
    assert not listings
    assert max(start("left.name = '龘'").pixels((80, 126, 255, 42))) > 100  # a box stands in
    assert listings


def test_every_block_letter_and_digit_is_there_and_unlike_the_others():
    letters, problem = load_letters()
    assert not problem
    assert set("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") < letters.keys()
    assert len(set(letters.values())) == len(letters)


@pytest.mark.parametrize(
    ("text", "cause"), [("\nA B\n" + "##\n" * 7, "line 2"), ("A\n" + "#x\n" * 7, "rows of A")]
)
def test_a_fault_in_the_letters_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_letters(text)


def test_a_notice_of_any_length_leaves_a_page_its_hints(start):
    game = start()
    game.tap("c")
    hints = (0, 512, 800, 20)
    bare = game.pixels(hints)
    for lines in range(1, 6):
        game.app.notices.show("\n".join(["Something happened."] * lines))
        game.frame()
        assert game.shows("Something happened.")
        assert game.pixels(hints) == bare


def test_the_digits_of_eleven_are_as_close_as_those_of_ten(start):
    def gap(score):
        row = start(f"match.winning_score = 21\nleft.head_start = {score}").pixels((0, 40, 390, 1))
        return row.strip(b"\0").count(0)

    assert gap(11) == gap(10) > 0
