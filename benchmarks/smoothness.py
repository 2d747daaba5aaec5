"""Measures how often a display would show a frame twice, or miss one.

The game runs in a real window, and notes the time at which it shows each frame. A display that
refreshes 59.94 times per second is then modelled. Ideally, exactly one new frame is ready for each
refresh. The game draws 60 per second, so at best one refresh in a thousand misses a frame.
"""

import sys
from bisect import bisect
from contextlib import closing
from itertools import pairwise
from statistics import mean, median

from benchmarks.common import write_options
from tests.rig.desktop import Desktop

REFRESH_SECONDS = 1 / 59.94
PHASES = 20  # the display's refreshes may fall at any offset from the frames, so try several
ROUNDS = 3
FRAMES = 3600
OPTIONS = "match.winning_score = 99\ncomputer.side = 'both'"

# This runs the game, and prints the times when it has shown enough frames.
TIMED_GAME = f"""
import sys, time
from pong.cli.main import main
from pong.view.window import Window

times = []
real_show = Window.show

def show(window, canvas):
    real_show(window, canvas)
    times.append(time.perf_counter())
    if len(times) == {FRAMES}:
        print(*times[60:])  # the first second is the launch
        raise KeyboardInterrupt

Window.show = show
main()
"""


def uneven_fraction(times, phase):
    """Return the fraction of refreshes for which there is no new frame, or more than one."""
    refresh_count = int((times[-1] - times[0]) / REFRESH_SECONDS) - 1
    refreshes = [times[0] + (index + phase) * REFRESH_SECONDS for index in range(refresh_count)]
    frames_so_far = [bisect(times, refresh) for refresh in refreshes]
    return mean(after - before != 1 for before, after in pairwise(frames_so_far))


def measure(desktop, python, *flags):
    """Play for a minute, and return the percentage of uneven refreshes."""
    last_line = desktop.run(*python, "-c", TIMED_GAME, *flags).splitlines()[-1]
    times = [float(word) for word in last_line.split()]
    return round(100 * mean(uneven_fraction(times, phase / PHASES) for phase in range(PHASES)), 2)


def run(folder):
    """Play for a minute, several times, and print the percentage of uneven refreshes."""
    flags = ["--options", write_options(folder, OPTIONS), "--mode", "two-player"]
    with closing(Desktop(folder)) as desktop:
        desktop.run("xdotool", "mousemove", "400", "580")  # gives the window the focus
        percentages = [measure(desktop, [sys.executable], *flags) for _ in range(ROUNDS)]
    each = ", ".join(f"{percentage:.2f}" for percentage in percentages)
    print(f"{median(percentages):.2f}% of refreshes repeat or skip a frame (each run: {each})")
