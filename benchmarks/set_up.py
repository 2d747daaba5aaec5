"""Measures how long controller set-up takes a player, and how long its frames take the computer.

Set-up is the screen that asks the player to turn each knob, so that the game can find the knobs in
whatever the sketch sends. The player here is a model, from tests/rig/hands.py.
"""

import gc
import os
import time
from contextlib import contextmanager
from itertools import count
from math import sin
from unittest.mock import patch

from benchmarks.common import DUMMY_DRIVERS, FRAME_SECONDS, percentile, write_options
from pong.support import disk
from tests.rig.boards import BootingBoard, Cable, NoisySketch
from tests.rig.game import Game, Usb
from tests.rig.hands import go_through_set_up

RUNS = 40  # for each sketch
# For each sketch: a function that gives what it sends for two knob positions, and its knob count.
SKETCHES = {
    "one knob": (lambda left, _: b"%d\r\n" % left, 1),
    "two knobs": (lambda left, right: b"%d,%d\r\n" % (left, right), 2),
    "one knob in volts": (lambda left, _: b"%.2f\r\n" % (left * 5 / 1023), 1),
    "one raw byte": (lambda left, _: bytes([left // 4]), 1),
}


@contextmanager
def game_with_new_board(folder, board):
    """Start the game with nothing saved and this board plugged in, and press Y to connect."""
    disk.wait()  # the previous game may still be saving
    (folder / "state.json").unlink(missing_ok=True)
    usb = Usb()
    cable = usb.plug(Cable(board))
    with patch("serial.tools.list_ports.comports", usb.comports):
        game = Game(write_options(folder, ""), None, [cable])
        game.accept()
        yield game
        game.quit()
    cable.unplug()


def measure_time_to_last_page(folder):
    """Print the simulated seconds from pressing Y to set-up's last page, for each sketch."""
    for name, (make_line, knob_count) in SKETCHES.items():
        times = []
        for seed in range(RUNS):
            board = BootingBoard(NoisySketch(make_line))
            with game_with_new_board(folder, board) as game:
                pressed_y_at = game.now
                go_through_set_up(game, board, knob_count, seed)
                times.append(game.now - pressed_y_at)
        print(f"{name}: median {percentile(times, 0.5):.1f} s, worst {max(times):.1f} s")


def make_busy_board():
    """Return a board that sends 2 knobs, 10 sensors and 4 buttons, 500 times per second."""
    line_numbers = count()

    def make_line(left, right):
        number = next(line_numbers)
        # Each sensor and each button changes at a rate of its own.
        sensors = [round(500 + 400 * sin(number / (40 + 9 * index))) for index in range(10)]
        buttons = [number // (300 + 70 * index) % 2 for index in range(4)]
        return ",".join(map(str, [left, right, *sensors, *buttons])).encode() + b"\r\n"

    return NoisySketch(make_line, rate=500, baud=500000)


def measure_frame_times(folder):
    """Time the game's frames during about 24 seconds of set-up with a very busy board."""
    gc.freeze()  # as the game does when it starts, so that collections skip the imported code
    board = make_busy_board()
    times = []  # milliseconds
    with game_with_new_board(folder, board) as game:
        game.until(lambda: game.setting_up)
        # Time only the app's own frame, and leave out the work of simulating the board.
        real_frame = game.app.frame

        def timed_frame(now):
            start = time.perf_counter()
            real_frame(now)
            times.append(1000 * (time.perf_counter() - start))

        game.app.frame = timed_frame
        game.run(18)  # let plenty of readings pile up first
        game.set_up(board)
        assert game.set_up_page == "done", game.texts
    late_count = sum(milliseconds > 1000 * FRAME_SECONDS for milliseconds in times)
    print(
        f"16 numbers, 500 lines per second: median frame {percentile(times, 0.5):.1f} ms,"
        f" 99th percentile {percentile(times, 0.99):.1f} ms, worst {max(times):.1f} ms;"
        f" {late_count} of {len(times)} over 16.7 ms"
    )


def run(folder):
    """Take both measurements, with no window and with all the game's files in `folder`."""
    with (
        patch.dict(os.environ, DUMMY_DRIVERS),
        patch("pong.saved.store.user_state_path", return_value=folder),
        patch("platformdirs.user_config_path", return_value=folder),
    ):
        measure_time_to_last_page(folder)
        measure_frame_times(folder)
