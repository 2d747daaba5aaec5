"""Plays the real game with no window, and saves the manual's pictures in docs/images/.

Run it with `python -m docs.make_images`. It drives the game with the tests' `Game` class, which
can press keys, move the mouse, and run frames on a simulated clock.
"""

import os
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from pong.game.variants.power_ups import PowerUps
from pong.input.controller.ports import Board
from tests.rig.boards import Cable, NoisySketch
from tests.rig.game import THEMES, Game, Usb
from tests.rig.matches import GAMES, ticks_until

IMAGES = Path(__file__).with_name("images")
# The computer plays both sides, except in Breakout, where the mouse does.
MATCH_OPTIONS = """
computer = {side = "both", level = "hard"}
match.winning_score = 99
left.mouse = true
"""
GIF_FPS = 50  # a GIF counts in hundredths of a second, so 60 is not possible
GIF_CLIPS = {"two-player": (3, 4), "power-ups": (53, 12)}  # each has a seed and its seconds


def start_game(folder, mode, options="", **kwargs):
    """Start the game with these options. If `mode` is None, it starts on the title screen."""
    (folder / "options.toml").write_text(options)
    return Game(folder / "options.toml", mode, **kwargs)


def start_in_mid_match(folder, mode, options, **kwargs):
    """Start a match that plays itself. With two sides, the score is already 7 to 4."""
    game = start_game(folder, mode, MATCH_OPTIONS + options, **kwargs)
    scores = game.match.scoreboard.scores
    if len(scores) == 2:
        scores[:] = [7, 4]
    return game


def screenshot(game):
    """Return what the window shows, as a Pillow image."""
    return Image.frombytes("RGB", game.surface.get_size(), game.pixels())


def is_worth_a_picture(match):
    """Return whether the ball is just right of the net in a long rally, with any powers in use."""
    court = match.court
    if isinstance(match.rules, PowerUps) and not (court.pick_ups and len(court.won_pick_ups) > 1):
        return False
    return match.return_count >= 4 and 100 < match.ball.x < 150


def save_rally(folder, filename, mode, options=""):
    """Play until a good moment in a rally, and save a picture."""
    game = start_in_mid_match(folder, mode, options)
    for _ in ticks_until(lambda: is_worth_a_picture(game.match)):
        # Run a frame with the mouse a little to the right of the ball. 400 is the window's middle.
        game.point(400 + game.match.ball.x + 15, 300)
    game.quit()
    screenshot(game).save(IMAGES / filename, optimize=True)


def save_animation(folder):
    """Save some seconds of plain Pong, and then of Power-ups, as an animated GIF."""
    pictures = []
    for mode, (seed, seconds) in GIF_CLIPS.items():
        game = start_in_mid_match(folder, mode, "", fps=GIF_FPS, seed=seed)
        game.until(lambda game=game: game.match.return_count)
        pictures += game.run(seconds, partial(screenshot, game))
        game.quit()
    first, *others = (picture.quantize(colors=64) for picture in pictures)
    first.save(
        IMAGES / "play.gif", save_all=True, append_images=others, duration=1000 // GIF_FPS, loop=0
    )


def save_title(folder):
    """Save a picture of the title screen."""
    game = start_game(folder, None)
    game.run(2.2)
    screenshot(game).save(IMAGES / "title.png", optimize=True)
    game.quit()


def save_controller_and_settings(folder):
    """Save pictures of the controller screen and of the ball's settings."""
    game = start_game(folder, "two-player", 'controller.port = "sim"\nmatch.serve = "manual"')
    game.run(3)
    game.tap("c")  # opens the controller screen
    # The mouse turns the simulated knob. Move it up and down, so that the graph shows something.
    for frame in range(130):
        game.point(790, 90 + 5 * abs(frame - 80))
    screenshot(game).save(IMAGES / "controller.png")

    game.tap("escape", "escape")
    game.choose("Settings", "Ball")
    game.run(1.8)
    screenshot(game).save(IMAGES / "settings.png")
    game.quit()


def save_set_up(folder):
    """Save a picture of controller set-up, half way through its first step."""
    board = NoisySketch(lambda left, right: b"%d,%d\r\n" % (left, right), baud=115200)
    usb = Usb()
    cable = usb.plug(Cable(board))
    with (
        patch("serial.tools.list_ports.comports", usb.comports),
        # Show a typical port name in place of the simulated port's path.
        patch.object(Board, "__str__", lambda board: f"{board.name} on COM3"),
    ):
        game = start_game(folder, None, cables=[cable])
        game.accept()
        game.run(2)
        for position in (1023, 640):
            game.turn(board, 0, position, seconds=0.6)
            game.run(0.8)
        screenshot(game).save(IMAGES / "set-up.png", optimize=True)
        game.quit()


def save_party(folder):
    """Save a picture of a party (a tournament) of five people, after five matches."""
    game = start_game(folder, None)
    game.tap("escape")
    game.choose("Party")
    for name in ("Red", "Green", "Blue", "Amber", "Violet", ""):  # an empty name ends the list
        game.type(name)
        game.tap("enter")
    with game.app.store.edit() as saved:
        for winning_side in (0, 0, 1, 1, 0):
            names = [guest.name for guest in saved.party.queue[:2]]
            saved.party.record_result(names, winning_side, margin=3)
    game.frame()
    screenshot(game).save(IMAGES / "party.png", optimize=True)
    game.quit()


def save_all(folder):
    """Save every picture. The game keeps its options and its state in `folder`."""
    for mode in GAMES:
        # At the usual speed, "computer" would give the same picture as "two-player".
        options = "ball.speed = 460" if mode == "computer" else ""
        save_rally(folder, f"{mode}.png", mode, options)
    for theme in THEMES:
        save_rally(folder, f"theme-{theme}.png", "two-player", f'display.theme = "{theme}"')
    save_controller_and_settings(folder)
    save_animation(folder)
    save_title(folder)
    save_party(folder)
    save_set_up(folder)


def main():
    """Make the pictures without touching the user's own options, records or boards."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")  # no window, no sound
    with (
        tempfile.TemporaryDirectory() as folder,
        # Without the computer's names, the matches seem to be played by people.
        patch("pong.screens.play.PlayScreen.draw_names"),
        patch("pong.saved.store.user_state_path", return_value=Path(folder)),
        patch("platformdirs.user_config_path", return_value=Path(folder)),
        patch("serial.tools.list_ports.comports", return_value=[]),
    ):
        save_all(Path(folder))


if __name__ == "__main__":
    main()
