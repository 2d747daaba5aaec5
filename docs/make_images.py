"""Plays the real game and saves the manual's pictures:  python -m docs.make_images"""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

from PIL import Image

from pong.input.controller.ports import Board
from pong.view.canvas import Canvas
from tests.rig.boards import Cable, Noisy
from tests.rig.game import THEMES, Game, Usb
from tests.rig.matches import GAMES, until

IMAGES = Path(__file__).with_name("images")
WATCHED = 'computer = {side = "both", level = "hard"}\nleft.mouse = true\n'
SCORES = "left.head_start = 7\nright.head_start = 4\n"
GIF_FPS, GIF_SECONDS = 50, 9  # a GIF counts in hundredths of a second


def unless_a_computers_name(canvas, words, *more, draw=Canvas.text, **details):
    if not words.startswith("Computer ("):  # the computers stand in for people
        draw(canvas, words, *more, **details)


Canvas.text = unless_a_computers_name


def start(folder, mode, options="", **details):
    (folder / "options.toml").write_text(options)
    return Game(folder / "options.toml", mode, **details)


def picture(game):
    return Image.frombytes("RGB", game.surface.get_size(), game.pixels())


def in_mid_rally(folder, mode, options=""):
    game = start(folder, mode, WATCHED + SCORES + options)
    for _ in until(lambda: game.match.returns >= 4 and 100 < game.match.ball.x < 150):
        game.point(400 + game.match.ball.x + 15, 300)
    game.quit()
    return picture(game)


def animation(folder):
    game = start(folder, "two-player", WATCHED + SCORES + "ball.speed = 620", fps=GIF_FPS, seed=3)
    game.until(lambda: game.match.in_play)
    first, *rest = game.run(GIF_SECONDS, lambda: picture(game).convert("L"))
    first.save(
        IMAGES / "play.gif", save_all=True, append_images=rest, duration=1000 // GIF_FPS, loop=0
    )
    game.quit()


def screens(folder):
    game = start(folder, "two-player", 'controller.port = "sim"\nmatch.serve = "manual"')
    game.run(3)
    game.tap("c")
    for frame in range(130):
        game.point(790, 90 + 5 * abs(frame % 160 - 80))
    picture(game).save(IMAGES / "controller.png")
    game.tap("escape", "escape")
    game.choose("Settings", "Ball")
    game.run(1.8)
    picture(game).save(IMAGES / "settings.png")
    game.quit()


def set_up(folder):
    usb, board = Usb(), Noisy(lambda left, right: b"%d,%d\r\n" % (left, right), baud=115200)
    cable = usb.plug(Cable(board))
    with (
        patch("serial.tools.list_ports.comports", usb.comports),
        patch.object(Board, "__str__", lambda board: f"{board.name} on COM3"),
    ):
        game = start(folder, None, cables=[cable])
        game.accept()
        game.run(2)
        for counts in (1023, 640):
            game.turn(board, 0, counts, seconds=0.6)
            game.run(0.8)
        picture(game).save(IMAGES / "set-up.png", optimize=True)
        game.quit()


def party(folder):
    game = start(folder, None)
    game.tap("escape")
    game.choose("Party")
    for name in ("Red", "Green", "Blue", "Amber", "Violet", ""):
        game.type(name)
        game.tap("enter")
    with game.app.store.edit() as saved:
        for side in (0, 0, 1, 1, 0):
            saved.party.note_result([guest.name for guest in saved.party.queue[:2]], side, margin=3)
    game.frame()
    picture(game).save(IMAGES / "party.png", optimize=True)
    game.quit()


def main(folder):
    for mode in GAMES:
        other_rally = "ball.speed = 460" if mode == "computer" else ""
        in_mid_rally(folder, mode, other_rally).save(IMAGES / f"{mode}.png", optimize=True)
    for theme in THEMES:
        shot = in_mid_rally(folder, "two-player", f'display.theme = "{theme}"')
        shot.save(IMAGES / f"theme-{theme}.png", optimize=True)
    screens(folder)
    animation(folder)
    party(folder)
    set_up(folder)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as name,
        patch("pong.saved.store.user_state_path", lambda *_, **__: Path(name)),
        patch("platformdirs.user_config_path", lambda *_, **__: Path(name)),
        patch("serial.tools.list_ports.comports", list),
    ):
        main(Path(name))
