"""Tests of the banners, tunes and lettering that a match shows and plays."""

import pygame
import pytest

from pong.game.objects import LEFT, RIGHT
from pong.view import body_text
from pong.view.letters import load_letters, parse_letters
from pong.view.sound import Speaker
from tests.rig.game import MANUAL, THEMES
from tests.rig.matches import place_ball

LEFT_NAME_AREA = (80, 126, 255, 42)  # pixels


def win_point(game, side, returns=0):
    """Serve, pretend that the rally had so many returns, and put the ball behind the opponent."""
    game.tap("space")
    game.until(lambda: game.match.in_play)
    game.match.return_count = returns
    game.frame()
    place_ball(game.match, 420 if side == LEFT else -420, 0, 1, 0)
    game.frame()


def pixel_area(rect):
    """Return the pixels that a paddle or a blocker covers, without its two ends."""
    area = pygame.Rect(0, 0, rect.width, rect.height - 12)
    area.center = (400 + rect.x, 300 + rect.y)
    return area


@pytest.fixture
def tones_played(monkeypatch):
    """The pitch of every tone that the speakers are asked to play."""
    tones = []
    monkeypatch.setattr(Speaker, "play", lambda speaker, tone, *_: tones.append(tone[0]))
    return tones


def test_the_target_deuce_and_match_point_are_announced_and_gone_by_the_serve(start):
    game = start(MANUAL + "match.winning_score = 3\nmatch.win_by_two = true")
    assert game.texts[:2] == ["First to 3", "Win by two"]
    banners = []
    for side in (LEFT, LEFT, RIGHT, RIGHT, RIGHT):
        win_point(game, side)
        banners.append([text for text in game.texts if text in ("Match point", "Deuce")])
    assert banners == [[], ["Match point"], ["Match point"], ["Deuce"], ["Match point"]]
    game.tap("space")
    assert game.texts == []
    assert set(game.pixels()) == {0, 84, 255}  # 84 is the grey of the score


@pytest.mark.parametrize(("mode", "counted"), [("two-player", True), ("arcade", False)])
def test_a_long_rally_is_counted_except_by_the_1972_machine(start, mode, counted):
    game = start("", mode)
    game.until(lambda: game.match.in_play)
    score_grey = 84 if counted else 204
    for returns, expected_text in ((9, []), (10, ["Rally 10", "New record"] if counted else [])):
        game.match.return_count = returns
        game.frame()
        assert game.texts == expected_text
        assert set(game.pixels((0, 0, 800, 400))) == {0, score_grey, 255}


def test_breakout_announces_each_wall_and_keeps_its_number_in_sight(start):
    game = start(MANUAL, "breakout")
    game.tap("space")
    assert game.texts == ["Wall 1/6"]
    game.match.court.bricks.cells.clear()
    game.frame()
    assert game.texts[:3] == ["Wall 2/6", "Wall 2", "3 lives"]


@pytest.mark.parametrize("effects", ["true", "false"])
def test_a_point_highlights_the_score_and_particles_fly_only_with_effects_on(start, effects):
    game = start(f"{MANUAL}display.effects = {effects}")
    win_point(game, LEFT)
    pictures = game.run(0.4, game.pixels)
    assert (len(set(pictures)) > 1) == (effects == "true")
    # The 1 has a stem and a foot, and it is the only score that is lit.
    assert set(game.pixels((300, 36, 12, 84))) == {255}
    assert set(game.pixels((282, 108, 48, 12))) == {255}
    assert max(game.pixels((470, 36, 48, 84))) < 100
    assert "1" not in game.texts


@pytest.mark.parametrize(("mode", "notes"), [("two-player", 4), ("arcade", 1)])
def test_a_point_has_a_tune_except_on_the_1972_machine(start, tones_played, mode, notes):
    game = start(MANUAL, mode)
    win_point(game, LEFT)
    game.run(1)
    assert len(tones_played) == notes


@pytest.mark.parametrize("mute", ["true", "false"])
def test_a_win_has_confetti_and_a_fanfare_that_mute_silences(start, tones_played, mute):
    game = start(f"{MANUAL}match.winning_score = 1\nsound.mute = {mute}")
    win_point(game, LEFT)
    game.run(1.5)
    assert len(set(game.run(0.1, game.pixels))) > 1
    assert len(tones_played) == (0 if mute == "true" else 8)


@pytest.mark.parametrize("returns", [0, 1])
def test_a_missed_serve_is_not_replayed(start, returns):
    game = start(MANUAL + "match.winning_score = 1")
    win_point(game, LEFT, returns)
    assert any(game.run(1.5, lambda: game.replaying)) == bool(returns)


@pytest.mark.parametrize("theme", THEMES)
def test_the_two_sides_paddles_differ_in_soccer_and_a_blocker_is_striped(start, theme):
    game = start(f"{MANUAL}display.theme = '{theme}'", "soccer")
    game.tap("space")
    paddles = game.match.court.paddles
    colours = [game.surface.get_at(pixel_area(paddle).center)[:3] for paddle in paddles]
    assert colours[:2] == colours[2:]
    assert sum(abs(left - right) for left, right in zip(*colours[:2], strict=True)) > 250
    game.start("blockers")
    game.tap("space")
    x, top, _, height = pixel_area(game.match.court.blockers[0])
    column = [game.surface.get_at((x + 8, y)) for y in range(top, top + height)]
    colour_changes = sum(column[y] != column[y + 1] for y in range(height - 1))
    assert colour_changes >= 6


def test_the_games_page_shows_the_selected_game_being_played(start):
    game = start(mode=None)
    game.tap("escape")
    game.choose("Games")
    game.select("Soccer")
    assert len(game.pictured_match.court.paddles) == 4
    game.select("Breakout")
    game.until(lambda: game.pictured_match.return_count > 0)
    assert game.pictured_match.scoreboard.scores[0] > 0


@pytest.mark.parametrize("pixels", [14, 19, 27, 49, 110])
def test_the_width_of_text_does_not_depend_on_the_order_of_its_letters(start, pixels):
    start()

    def width(text):
        return body_text.render_line(text, pixels, "#ffffff", 9999).get_width()

    assert width("kn" * 10) == pytest.approx(width("k" * 10 + "n" * 10), abs=1)
    assert width("ax" * 10) == pytest.approx(width("a" * 10 + "x" * 10), abs=1)


@pytest.mark.parametrize("name", ["中村", "محمد", "😀", "\U00013000", "\u0301", "☃\ufe0f", "%s{"])
def test_any_printable_name_is_drawn_under_the_score(start, name):
    game = start(f"left.name = '{name}'")
    assert name in game.texts
    assert not game.notice
    assert max(game.pixels(LEFT_NAME_AREA)) > 100


def test_the_systems_fonts_are_listed_only_for_a_letter_that_the_games_font_lacks(
    start, monkeypatch
):
    listings = []

    def list_no_fonts():
        listings.append("listed")
        return []

    monkeypatch.setattr(pygame.font, "get_fonts", list_no_fonts)
    start("left.name = 'Zoë Жλ'").tap("escape")
    assert not listings
    assert max(start("left.name = '龘'").pixels(LEFT_NAME_AREA)) > 100  # drawn as a rectangle
    assert listings


def test_every_block_letter_and_digit_exists_and_has_its_own_shape():
    letters = load_letters()
    assert set("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") < letters.keys()
    assert len(set(letters.values())) == len(letters)


@pytest.mark.parametrize(
    ("text", "cause"), [("\nA B\n" + "##\n" * 7, "line 2"), ("A\n" + "#x\n" * 7, "rows of A")]
)
def test_an_error_in_the_file_of_letters_says_where_it_is(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_letters(text)


def test_a_notice_of_any_length_does_not_cover_a_menus_hint(start):
    game = start()
    game.tap("c")
    hint_area = (0, 512, 800, 20)
    without_notice = game.pixels(hint_area)
    for lines in range(1, 6):
        game.app.notices.show("\n".join(["Something happened."] * lines))
        game.frame()
        assert game.shows("Something happened.")
        assert game.pixels(hint_area) == without_notice


def test_the_digits_of_eleven_are_as_close_as_those_of_ten(start):
    def gap(score):
        """Count the black bytes between the two digits, in one row of pixels."""
        row = start(f"match.winning_score = 21\nleft.head_start = {score}").pixels((0, 40, 390, 1))
        return row.strip(b"\0").count(0)

    assert gap(11) == gap(10) > 0
