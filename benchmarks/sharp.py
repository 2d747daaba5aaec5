"""Measures the window that sharp displays use, under sway, beside the previous release.

This machine has no GPU, so other threads of the game's process do a GPU's work. They are counted
apart from the game's own thread.
"""

import subprocess
from contextlib import closing
from statistics import median

from benchmarks.common import ROOT, python_with, unpack_previous_release, write_options
from tests.rig.tools import private_folders
from tests.rig.wayland import Sway

DISPLAY = (2880, 1800, 2)  # the width, the height and the scale
ROUNDS = 5
OPTIONS = "match.winning_score = 99\ncomputer = {side = 'both', level = 'expert'}"

# This runs the game, and prints its costs for the frames of a rally. The first 180 are left out.
TIMED_GAME = """
import time
from pong.app import App
from pong.cli.main import main
from pong.view.backends import HiDpiWindow

shares, times = [], []
real_frame, real_show = App.frame, HiDpiWindow.show

def show(window, areas):
    real_show(window, areas)
    width, height = window.surface.get_size()
    shares.append(sum(area.w * area.h for area in areas) / (width * height))

def frame(app, now):
    real_frame(app, now)
    times.append((time.thread_time(), time.process_time(), time.perf_counter()))
    if len(times) == 180:
        shares.clear()
    if len(times) == 780:
        own, total, clock = ((last - first) / 600 for first, last in zip(times[179], times[-1]))
        print(1000 * own, 1000 * (total - own), 1 / clock, 100 * sum(shares) / len(shares))
        raise KeyboardInterrupt

App.frame, HiDpiWindow.show = frame, show
main()
"""


def measure(sway, code, flags):
    """Return the milliseconds per frame in each kind of thread, the frame rate and the change."""
    game = sway.launch(*python_with(code), "-c", TIMED_GAME, *flags, stdout=subprocess.PIPE)
    output, _ = game.communicate()
    return [float(word) for word in output.splitlines()[-1].split()]


def run(folder):
    """Play in full screen with each release in turn, and print the medians."""
    releases = {"4.0.0": unpack_previous_release(folder), "this release": ROOT}
    options = write_options(folder, OPTIONS)
    flags = ("--options", options, "--mode", "two-player", "--seed", "1", "--fullscreen")
    with closing(Sway(DISPLAY)) as sway:
        sway.env |= private_folders(folder) | {"SDL_AUDIODRIVER": "dummy"}
        rounds = [[measure(sway, code, flags) for code in releases.values()] for _ in range(ROUNDS)]
    for name, results in zip(releases, zip(*rounds, strict=True), strict=True):
        own, others, fps, changed = map(median, zip(*results, strict=True))
        print(
            f"{name}: the game's thread {own:.2f} ms per frame, other threads {others:.1f} ms,"
            f" {fps:.0f} frames per second; {changed:.2f}% of the pixels change"
        )
