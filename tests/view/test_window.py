"""What is in the window."""

import pygame
import pytest

from tests.rig.game import MANUAL, THEMES
from tests.rig.matches import GAMES, state_of, throw

WATCHED = "computer.side = 'both'\nball.speed = 1200\nmatch.serve_wait = 0\n"


def resize(game, *size):
    pygame.display.set_mode(size, pygame.RESIZABLE)
    game.post(pygame.WINDOWSIZECHANGED)
    game.frame()


@pytest.mark.parametrize("size", [(640, 480), (801, 777), (1920, 1080), (3840, 2160)])
def test_the_classic_court_is_pure_white_on_black_in_proportion_at_any_size(start, size):
    game = start()
    game.tap("space")
    resize(game, *size)
    _, _, width, height = frame = game.court_area
    assert width == size[0] or height == size[1]
    assert width / height == pytest.approx(4 / 3, abs=0.002)
    assert set(game.pixels(frame)) == {0, 84, 255}  # in a rally, the score is dim


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("mode", [None, *GAMES])
def test_repainting_only_what_changed_gives_the_same_picture_as_repainting_all(start, theme, mode):
    game = start(f"{WATCHED}display.theme = '{theme}'", mode)
    for key in ("space" if mode else "x", "f3", "escape", "down"):
        game.tap(key)
        game.run(0.7)
        game.frame(0)
        patched = game.pixels()
        game.surface.fill("magenta")
        game.post(pygame.WINDOWEXPOSED)
        game.frame(0)
        assert patched == game.pixels()


def test_effects_never_change_the_match_or_flash_the_screen_and_can_be_switched_off(start):
    states, pictures = [], []
    for look in (
        "",
        "display.theme = 'phosphor'",
        "display = {theme = 'phosphor', effects = false}",
    ):
        game = start(WATCHED + look, fps=30)
        surface = game.surface
        light = game.run(8, lambda surface=surface: pygame.transform.average_color(surface)[1])
        assert max(light) - min(light) < 10  # of 255
        states.append(state_of(game.match))
        pictures.append(game.pixels())
    assert states[0] == states[1] == states[2]
    assert sum(score for score, _ in states[0][2]) > 0
    assert pictures[1] != pictures[2]


@pytest.mark.parametrize("mode", ["two-player", "soccer", "solo"])
def test_a_notice_covers_neither_paddles_nor_ball(start, mode):
    game = start(MANUAL, mode)
    game.path.write_text(f"ball.speed = '{'A long notice. ' * 20}'")
    game.until(lambda: game.notice)
    game.tap("space")
    game.hold("a", 0.3)
    throw(game.match, 0, 200, 1e-3, 0)
    game.run(0.05)
    assert len(game.notice) > 150  # several lines, so it reaches up to the ball
    for thing in (game.match.ball, *game.match.court.paddles):
        area = pygame.Rect(0, 0, thing.width - 2, thing.height - 2)
        area.center = (400 + thing.x, 300 + thing.y)
        if mode == "soccer" and getattr(thing, "side", 0):
            area.width = 1  # the edge of a hollow paddle
        assert set(game.pixels(area)) == {255}
