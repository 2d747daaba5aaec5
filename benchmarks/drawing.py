"""The time of a whole frame at 1920 x 1080, drawn in software, in every theme."""

import sys
import time
from contextlib import closing
from pathlib import Path

import pygame

from benchmarks.common import percentile
from tests.rig.desktop import Desktop
from tests.rig.game import THEMES, Game
from tests.rig.matches import throw

FRAMES = 3600
OPTIONS = """
display = {{theme = "{}", fullscreen = true}}
match = {{winning_score = 99, lives = 9, serve_wait = 0.2}}
computer = {{side = "both", level = "easy"}}
left.mouse = true
ball.speed = 700
"""


GAMES = ("two-player", "breakout", "foozpong", "hockey", "blockers", "doubles")


def in_play(game):
    for frame in range(FRAMES):
        miss = 150 * (frame % 900 > 780)  # lose a ball now and then, for the shake
        game.post(pygame.MOUSEMOTION, pos=(960 + 1.8 * (game.ball()[0] + miss) + frame % 40, 0))
        yield
    assert game.playing


def on_screens(game):
    """The title, Games, a party with its winner and its champion, the controller and set-up."""

    def linger(heading):
        assert game.heading == heading, game.words
        for frame in range(FRAMES // 8):
            game.post(pygame.MOUSEMOTION, pos=(1900, 300 + 2 * abs(frame % 400 - 200)))
            yield

    yield from (None for _ in range(FRAMES // 8))
    game.tap("c")
    yield from linger("Controller")
    game.tap("f")
    yield from linger("Controller set-up")
    game.tap("escape", "escape", "escape")
    game.choose("Games")
    yield from linger("Games")
    game.tap("escape")
    game.choose("Party")
    for name in "ABCDEFGHIJKLMNOP":
        game.type(f"Guest {name}")
        game.tap("enter")
    game.tap("enter")
    yield from linger("Party")
    game.choose("Play")
    game.match.scoreboard.scores[0] = 98
    game.until(lambda: game.match.in_play)
    throw(game.match, 420, 0, 1, 0)
    game.until(lambda: game.at_end)
    yield from (None for _ in range(300))
    game.until(lambda: game.heading == "Party")
    game.choose("End the party", "End with no final")
    yield from linger("Champion")
    game.tap("enter", "escape")
    game.choose("Records")
    yield from linger("Records")


def measure(path):
    for theme in THEMES:
        for mode in (*GAMES, None):
            path.write_text(OPTIONS.format(theme) + ("" if mode else 'controller.port = "sim"'))
            game, times = Game(path, mode), []
            game.waits_for_ports = game.waits_for_disk = False
            assert game.surface.get_size() == (1920, 1080)
            for _ in in_play(game) if mode else on_screens(game):
                start = time.perf_counter()
                game.frame()
                times.append(1000 * (time.perf_counter() - start))
            game.quit()
            print(
                f"{theme}, {mode or 'screens'}: median {percentile(times, 0.5):.2f} ms,"
                f" 99th percentile {percentile(times, 0.99):.2f} ms, worst {max(times):.1f} ms"
            )


def run(folder):
    with closing(Desktop(folder, 1920, 1080)) as desktop:
        desktop.env["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        print(desktop.run(sys.executable, "-m", __name__, folder / "options.toml"), end="")


if __name__ == "__main__":
    measure(Path(sys.argv[1]))
