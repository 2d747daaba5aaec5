"""Compares the CPU use of a two-player match on the keys with that of baseline.py.

The two programs run at the same moment, each on a display of its own, so whatever else the machine
is doing affects both alike. The display's process (the X server) is counted too: a program that
repaints less does more work itself, and leaves less to the server.
"""

import time
from contextlib import closing
from statistics import median

from benchmarks.common import game_command
from benchmarks.cost import BASELINE_COMMAND, EXTRA_ENV, OPTIONS, cpu_seconds, stop
from tests.rig.desktop import Desktop

ROUNDS = 5
SECONDS = 10  # for each round
SIZES = {"800 x 600": (800, 600, []), "1920 x 1080, full screen": (1920, 1080, ["--fullscreen"])}
# xdotool commands that move the two paddles up and down for one second.
ONE_SECOND_OF_KEYS = (
    "keydown q l sleep 0.25 keyup q l sleep 0.25 keydown a p sleep 0.25 keyup a p sleep 0.25 "
)


def measure_round(desktops, commands):
    """Return the percentage of a core for each program and for its X server, as two pairs."""
    processes = [
        desktop.launch(*command, env=desktop.env | EXTRA_ENV)
        for desktop, command in zip(desktops, commands, strict=True)
    ]
    time.sleep(2)  # let them finish starting
    pids = []
    for desktop, process in zip(desktops, processes, strict=True):
        pids += [process.pid, desktop.server.pid]
        desktop.launch("xdotool", *(ONE_SECOND_OF_KEYS * SECONDS).split())
    before = [cpu_seconds(pid) for pid in pids]
    time.sleep(SECONDS)
    used = [cpu_seconds(pid) - start for pid, start in zip(pids, before, strict=True)]
    for process in processes:
        stop(process)
    return [100 * seconds / SECONDS for seconds in used]


def compare(folder, name, width, height, flags):
    """Print the medians for one size of window."""
    folders = [folder / f"{program}-{width}" for program in ("game", "baseline")]
    for each in folders:
        each.mkdir()
    commands = [
        game_command(folder, OPTIONS, "--mode", "two-player", *flags),
        (*BASELINE_COMMAND, str(width), str(height)),
    ]
    with (
        closing(Desktop(folders[0], width, height)) as game_desktop,
        closing(Desktop(folders[1], width, height)) as baseline_desktop,
    ):
        desktops = [game_desktop, baseline_desktop]
        for desktop in desktops:
            desktop.run("xdotool", "mousemove", "400", "580")  # gives the window the focus
        rounds = [measure_round(desktops, commands) for _ in range(ROUNDS)]
    game, game_server, baseline, baseline_server = map(median, zip(*rounds, strict=True))
    ratios = sorted((each[0] + each[1]) / (each[2] + each[3]) for each in rounds)
    print(f"{name}: game {game:.2f}% + X server {game_server:.2f}%;", end=" ")
    print(f"baseline {baseline:.2f}% + X server {baseline_server:.2f}%")
    print(
        f"  together {median(ratios):.2f} x the baseline ({ratios[0]:.2f} to {ratios[-1]:.2f});",
        end=" ",
    )
    print(f"the game's own share {game / baseline:.2f} x", flush=True)


def run(folder):
    """Compare the two programs in a small window, and in full screen."""
    for name, size in SIZES.items():
        compare(folder, name, *size)
