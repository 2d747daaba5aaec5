"""How long controller set-up takes with modelled hands, and what its frames cost."""

import os
import time
from itertools import count
from math import sin
from unittest.mock import patch

from benchmarks.common import percentile
from pong.support import disk

RUNS = 40
PLAIN_SKETCHES = {
    "one knob": (lambda left, _: b"%d\r\n" % left, 1),
    "two knobs": (lambda left, right: b"%d,%d\r\n" % (left, right), 2),
    "one knob in volts": (lambda left, _: b"%.2f\r\n" % (left * 5 / 1023), 1),
    "one raw byte": (lambda left, _: bytes([left // 4]), 1),
}


def open_game(folder, board):
    """Start the game with nothing stored and this board plugged in, and press Y."""
    from tests.rig.boards import Cable
    from tests.rig.game import Game, Usb

    usb = Usb()
    patch("serial.tools.list_ports.comports", usb.comports).start()
    disk.wait()
    (folder / "state.json").unlink(missing_ok=True)
    (folder / "options.toml").write_text("")
    game = Game(folder / "options.toml", None, [usb.plug(Cable(board))])
    game.accept()
    return game


def time_to_last_page(folder):
    from tests.rig.boards import Booting, Noisy
    from tests.rig.hands import follow_the_screen

    for name, (line, knob_count) in PLAIN_SKETCHES.items():
        times = []
        for seed in range(RUNS):
            game = open_game(folder, board := Booting(Noisy(line)))
            pressed_y_at = game.now
            follow_the_screen(game, board, knob_count, seed)
            times.append(game.now - pressed_y_at)
            game.quit()
            game.cables[0].unplug()
        print(f"{name}: median {percentile(times, 0.5):.1f} s, worst {max(times):.1f} s")


def frame_times(folder):
    """Time the game's frames for 24 seconds, while 16 numbers arrive 500 times per second."""
    from tests.rig.boards import Noisy

    lines = count()

    def sixteen_numbers(left, right):
        n = next(lines)
        sensors = [round(500 + 400 * sin(n / (40 + 9 * index))) for index in range(10)]
        buttons = [n // (300 + 70 * index) % 2 for index in range(4)]
        return ",".join(map(str, [left, right, *sensors, *buttons])).encode() + b"\r\n"

    game = open_game(folder, board := Noisy(sixteen_numbers, rate=500, baud=500000))
    game.until(lambda: game.setting_up)
    times, frame = [], game.app.frame

    def timed_frame(now):
        start = time.perf_counter()
        frame(now)
        times.append(1000 * (time.perf_counter() - start))

    game.app.frame = timed_frame
    game.run(18)
    game.set_up(board)
    assert game.set_up_page == "done", game.words
    game.quit()
    late = sum(each > 1000 / 60 for each in times)
    print(
        f"16 numbers, 500 lines per second: median frame {percentile(times, 0.5):.1f} ms,"
        f" 99th percentile {percentile(times, 0.99):.1f} ms, worst {max(times):.1f} ms;"
        f" {late} of {len(times)} over 16.7 ms"
    )


def run(folder):
    with (
        patch.dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"),
        patch("pong.saved.store.user_state_path", lambda *_, **__: folder),
        patch("platformdirs.user_config_path", lambda *_, **__: folder),
    ):
        time_to_last_page(folder)
        frame_times(folder)
    patch.stopall()
