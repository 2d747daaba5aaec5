"""Tests of what the window shows, and of how it finds the areas to repaint."""

from functools import partial

import pygame
import pytest

from pong.view.window import MAX_DIRTY_RECTS, _find_dirty_rects, _merge_overlapping
from tests.rig.effort import by_effort
from tests.rig.game import MANUAL, THEMES
from tests.rig.matches import GAMES, match_snapshot, place_ball

COMPUTERS_PLAY = "computer.side = 'both'\nball.speed = 800\nmatch.serve_wait = 0\n"


def average_brightness(surface):
    _, green, _, _ = pygame.transform.average_color(surface)
    return green


def resize(game, *size):
    pygame.display.set_mode(size, pygame.RESIZABLE)
    game.post(pygame.WINDOWSIZECHANGED)
    game.frame()


@pytest.mark.parametrize("size", [(640, 480), (801, 777), (1920, 1080), (3840, 2160)])
def test_classic_court_keeps_its_shape_and_sharp_edges_at_any_size(start, size):
    game = start()
    game.tap("space")
    resize(game, *size)
    _, _, width, height = game.court_area
    assert width == size[0] or height == size[1]
    assert width / height == pytest.approx(4 / 3, abs=0.002)
    assert set(game.pixels(game.court_area)) == {0, 84, 255}  # 84 is the dimmed score


@pytest.mark.parametrize("theme", by_effort(quick=["classic", "phosphor"], thorough=THEMES))
@pytest.mark.parametrize("mode", [None, *GAMES])
def test_partial_repaint_matches_full_repaint(start, theme, mode):
    game = start(f"{COMPUTERS_PLAY}display.theme = '{theme}'", mode)
    for key in ("space" if mode else "x", "f3", "escape", "down"):
        game.tap(key)
        game.run(0.7)
        game.frame(0)
        partly_repainted = game.pixels()
        game.surface.fill("magenta")
        game.post(pygame.WINDOWEXPOSED)  # makes the game repaint everything
        game.frame(0)
        assert partly_repainted == game.pixels()


def test_effects_never_change_the_match_or_flash_the_screen_and_can_be_switched_off(start):
    states, pictures = [], []
    for display_options in (
        "",
        "display.theme = 'phosphor'",
        "display = {theme = 'phosphor', effects = false}",
    ):
        game = start(COMPUTERS_PLAY + display_options, fps=30)
        brightnesses = game.run(8, partial(average_brightness, game.surface))
        assert max(brightnesses) - min(brightnesses) < 10  # out of 255
        states.append(match_snapshot(game.match))
        pictures.append(game.pixels())
    assert states[0] == states[1] == states[2]
    assert sum(score for score, _ in states[0][2]) > 0  # so there was a screen shake
    assert pictures[1] != pictures[2]


@pytest.mark.parametrize("mode", ["two-player", "soccer", "solo"])
def test_a_notice_covers_neither_paddles_nor_ball(start, mode):
    game = start(MANUAL, mode)
    game.path.write_text(f"ball.speed = '{'A long notice. ' * 20}'")
    game.until(lambda: game.notice)
    game.tap("space")
    game.hold("a", 0.3)
    place_ball(game.match, 0, 200, 1e-3, 0)
    game.run(0.05)
    assert len(game.notice) > 150  # several lines, so it reaches up to the ball
    for rect in (game.match.ball, *game.match.court.paddles):
        area = pygame.Rect(0, 0, rect.width - 2, rect.height - 2)
        area.center = (400 + rect.x, 300 + rect.y)
        if mode == "soccer" and getattr(rect, "side", 0):
            area.width = 1  # the right side's paddles are hollow, so check only an edge
        assert set(game.pixels(area)) == {255}


def test_only_the_old_and_new_areas_of_a_moved_sprite_are_dirty():
    court = ((0, 0, 800, 600), "black", 0, 0)
    paddle = ((30, 30, 10, 80), "white", 0, 0)
    old_ball = ((100, 100, 10, 10), "white", 0, 0)
    new_ball = ((200, 100, 10, 10), "white", 0, 0)
    dirty = _find_dirty_rects([court, new_ball, paddle], [court, old_ball, paddle])
    assert sorted(map(tuple, dirty)) == [(100, 100, 10, 10), (200, 100, 10, 10)]
    assert _find_dirty_rects([court, paddle], [court]) == [(30, 30, 10, 80)]


def test_a_rectangle_that_overlaps_two_others_joins_all_three():
    rects = [pygame.Rect(0, 0, 10, 10), pygame.Rect(20, 0, 10, 10), pygame.Rect(5, 5, 20, 10)]
    assert _merge_overlapping(rects) == [(0, 0, 30, 15)]


def test_too_many_dirty_rectangles_become_one():
    rects = [pygame.Rect(2 * index, 0, 1, 1) for index in range(MAX_DIRTY_RECTS + 1)]
    assert _merge_overlapping(rects[:-1]) == rects[:-1]
    assert _merge_overlapping(rects) == [(0, 0, 161, 1)]
