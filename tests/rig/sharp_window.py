"""Changes the game's window in every way, and checks the display after each. Run it in `Sway`."""

import subprocess
from functools import partial
from pathlib import Path

import pygame

from pong.view.window import _repaint
from tests.rig.desktop import wait_for
from tests.rig.game import Game
from tests.rig.wayland import DISPLAY_SPACING

SHARP, PLAIN = "HEADLESS-1", "HEADLESS-2"  # sway's names for two displays, with scales 2 and 1
OPTIONS = "computer.side = 'both'\n"


def swaymsg(command):
    subprocess.run(["swaymsg", "--quiet", command], check=True)


def is_shown_exactly(game, display, size):
    """Play on for a moment, and return whether a screenshot equals a full repaint."""
    game.run(0.1, each=lambda: None)
    expected = pygame.Surface(size)
    _repaint(expected, game.app.window.previous_sprites, [expected.get_rect()])
    subprocess.run(["grim", "-t", "ppm", "-o", display, "screen.ppm"], check=True)
    screenshot = pygame.image.load("screen.ppm").subsurface((0, 0), size)
    is_same = pygame.image.tobytes(screenshot, "RGB") == pygame.image.tobytes(expected, "RGB")
    return game.surface.get_size() == size and is_same


def main():
    options = Path("options.toml")
    options.write_text(OPTIONS)
    swaymsg(f"focus output {SHARP}")
    game = Game(options, "power-ups")

    def lose_texture():
        game.app.window.backend.texture.update(pygame.Surface(game.surface.get_size()))
        game.post(pygame.RENDER_DEVICE_RESET)

    def change_theme():
        options.write_text(OPTIONS + "display.theme = 'phosphor'")
        game.until(lambda: game.app.context.theme.glow)

    def move_to(display):
        swaymsg(f"[floating] move absolute position {0 if display == SHARP else DISPLAY_SPACING} 0")

    for name, change, display, size in (
        ("opening", lambda: None, SHARP, (1600, 1200)),
        ("a resize", lambda: swaymsg("resize set 700 400, move position 0 0"), SHARP, (1400, 800)),
        ("a lost texture", lose_texture, SHARP, (1400, 800)),
        ("a lower scale", lambda: move_to(PLAIN), PLAIN, (700, 400)),
        ("a new theme", change_theme, PLAIN, (700, 400)),
        ("a higher scale", lambda: move_to(SHARP), SHARP, (1400, 800)),
        ("full screen", lambda: game.tap("f11"), SHARP, (2000, 1400)),
    ):
        print(name, flush=True)
        change()
        wait_for(partial(is_shown_exactly, game, display, size), seconds=20)
    game.quit()


if __name__ == "__main__":
    main()
