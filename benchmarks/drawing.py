"""Measures how long a whole frame takes at 1920 x 1080, with no graphics card, in every theme.

The functions that play the game here are generators. Each `yield` asks `measure` to run one frame
and time it. The frames that `game.tap` and similar methods run are not timed.
"""

import sys
import time
from contextlib import closing
from pathlib import Path

import pygame

from benchmarks.common import percentile, triangle_wave
from tests.rig.desktop import Desktop
from tests.rig.game import THEMES, Game
from tests.rig.matches import place_ball

DISPLAY_WIDTH = 1920
DISPLAY_HEIGHT = 1080
PIXELS_PER_UNIT = 1.8  # the court is 600 units high
FRAMES_PER_MODE = 3600
FRAMES_PER_SCREEN = 450
WINNER_FRAMES = 300
MODES = ("two-player", "power-ups", "breakout", "foozpong", "hockey", "blockers", "doubles")
OPTIONS = """
display = {{theme = "{theme}", fullscreen = true}}
match = {{winning_score = 99, lives = 9, serve_wait = 0.2}}
computer = {{side = "both", level = "easy"}}
left.mouse = true
ball.speed = 700
"""
SIMULATED_CONTROLLER = 'controller.port = "sim"'  # the mouse turns its knobs


def play_match(game):
    """Follow the ball with the mouse, which moves the paddle in Breakout."""
    for frame in range(FRAMES_PER_MODE):
        # Miss for 2 seconds in every 15, so that the screen shake is measured too.
        miss = 150 if frame % 900 > 780 else 0
        wobble = frame % 40
        x = DISPLAY_WIDTH / 2 + PIXELS_PER_UNIT * (game.match.ball.x + miss) + wobble
        game.post(pygame.MOUSEMOTION, pos=(x, 0))
        yield
    assert game.playing


def wait(frames):
    """Do nothing for this many frames."""
    for _ in range(frames):
        yield


def stay_on_screen(game, heading):
    """Check that this screen is showing, and move the mouse up and down on it for a while."""
    assert game.heading == heading, game.texts
    for frame in range(FRAMES_PER_SCREEN):
        game.post(pygame.MOUSEMOTION, pos=(1900, 300 + 2 * triangle_wave(frame, peak=200)))
        yield


def visit_screens(game):
    """Go through the screens that have the most to draw, starting at the title."""
    yield from wait(FRAMES_PER_SCREEN)
    game.tap("c")
    yield from stay_on_screen(game, "Controller")
    game.tap("f")
    yield from stay_on_screen(game, "Controller set-up")
    game.tap("escape", "escape", "escape")
    game.choose("Games")
    yield from stay_on_screen(game, "Games")
    game.tap("escape")
    yield from play_party(game)
    game.tap("enter", "escape")
    game.choose("Records")
    yield from stay_on_screen(game, "Records")


def play_party(game):
    """Start a party (a tournament) for 16 people, win one match, and show the champion."""
    game.choose("Party")
    for letter in "ABCDEFGHIJKLMNOP":
        game.type(f"Guest {letter}")
        game.tap("enter")
    game.tap("enter")
    yield from stay_on_screen(game, "Party")

    game.choose("Play")
    game.match.scoreboard.scores[0] = 98
    game.until(lambda: game.match.in_play)
    place_ball(game.match, 420, 0, 1, 0)  # put the ball in the right goal, for the 99th point
    game.until(lambda: game.at_end)
    yield from wait(WINNER_FRAMES)

    game.until(lambda: game.heading == "Party")
    game.choose("End the party")
    yield from stay_on_screen(game, "Champion")


def measure(options_path, theme, mode):
    """Time the frames of one mode, or of the other screens if `mode` is None. Print the result."""
    options = OPTIONS.format(theme=theme)
    if mode is None:
        options += SIMULATED_CONTROLLER
    options_path.write_text(options)
    game = Game(options_path, mode)
    # In tests, each frame waits for the background threads. In the real game it does not.
    game.waits_for_ports = False
    game.waits_for_disk = False
    assert game.surface.get_size() == (DISPLAY_WIDTH, DISPLAY_HEIGHT)

    script = play_match(game) if mode else visit_screens(game)
    times = []  # milliseconds
    for _ in script:
        start = time.perf_counter()
        game.frame()
        times.append(1000 * (time.perf_counter() - start))
    game.quit()
    print(
        f"{theme}, {mode or 'screens'}: median {percentile(times, 0.5):.2f} ms,"
        f" 99th percentile {percentile(times, 0.99):.2f} ms, worst {max(times):.1f} ms"
    )


def main(options_path):
    """Measure every mode and the other screens, in every theme."""
    for theme in THEMES:
        for mode in (*MODES, None):
            measure(options_path, theme, mode)


def run(folder):
    """Start an invisible display, and run this module on it as a separate program."""
    with closing(Desktop(folder, DISPLAY_WIDTH, DISPLAY_HEIGHT)) as desktop:
        desktop.env["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        print(desktop.run(sys.executable, "-m", __name__, folder / "options.toml"), end="")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
