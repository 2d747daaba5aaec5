"""Checks that each example bot beats the one before it, and times the `pong duel` command.

A *bot* is a Python file that plays Pong, and `pong duel` plays bots against each other. It is
timed with 6 players, as in a small school class, and with 30, which is the most that it allows.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice, pairwise
from pathlib import Path

from benchmarks.common import ROOT, write_options
from pong.game.computer import LEVELS
from tests.rig.matches import TWO_SIDED_GAMES

TEMPLATE = str(ROOT / "assets/examples/player.py")  # the bot that `pong new player` gives you
EXAMPLE_BOTS = ["predictor", "aimer", "planner"]  # from the weakest to the strongest
MATCHES_PER_PAIR = 40
LARGE_CLASS = 30  # players
RELEASE_3 = "46785a2"  # the commit


def duel_command(*arguments):
    """Return the command for a tournament with seed 1."""
    return [sys.executable, "-m", "pong", "duel", *arguments, "--seed", "1"]


def run_duel(folder, *arguments, code=ROOT):
    """Run `pong duel`. Return the seconds it took, and its output up to the line with the seed."""
    environment = os.environ | {"PYTHONPATH": str(code)}
    start = time.perf_counter()
    result = subprocess.run(
        duel_command(*arguments), cwd=folder, env=environment, check=True, capture_output=True
    )
    seconds = time.perf_counter() - start
    output, _, _ = result.stdout.decode().partition("Seed")
    return seconds, output


def compare_pairs(folder):
    """Print the results of each bot and each level against the next, and of two more pairs."""
    pairs = [*pairwise([TEMPLATE, *EXAMPLE_BOTS]), *pairwise(LEVELS)]
    for pair in [*pairs, ("predictor", "predictor"), (TEMPLATE, "normal")]:
        _, output = run_duel(folder, *pair, "--matches", str(MATCHES_PER_PAIR))
        print(output.replace("\n", "; "), flush=True)


def check_that_matches_end(folder):
    """Print the results in every game for two. A match that would not end is a draw."""
    for mode in TWO_SIDED_GAMES:
        for player in ("predictor", "expert"):
            _, output = run_duel(folder, player, player, "--mode", mode)
            print(f"{mode}:", output.replace("\n", "; "), flush=True)


def time_small_class(folder):
    """Time a tournament of four bots and two of the computer's levels, here and in 3.0.0."""
    old_code = folder / "release"
    archive = folder / "release.tar"
    subprocess.run(["git", "archive", "--output", archive, RELEASE_3], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, old_code)
    subprocess.run([sys.executable, "-m", "compileall", "-q", old_code / "pong"], check=True)

    players = [TEMPLATE, *EXAMPLE_BOTS, "hard", "expert"]
    old_seconds, _ = run_duel(folder, *players, code=old_code)
    seconds, output = run_duel(folder, *players)
    print(f"Six players: {seconds:.1f} s, {old_seconds / seconds:.2f} x as fast as 3.0.0's", end="")
    print(f" {old_seconds:.1f} s\n{output}", flush=True)


def megabytes_in_group(group):
    """Return the memory of a group of processes. Pages that they share are counted only once."""
    kilobytes = 0
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):  # the process has just ended
            if os.getpgid(int(process.name)) == group:
                kilobytes += int((process / "smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return kilobytes / 1024


def time_large_class(folder):
    """Time a tournament in which the same four files are entered again and again."""
    shutil.copytree(ROOT / "assets/players", folder / "class")
    shutil.copy(TEMPLATE, folder / "class")
    paths = [f"class/{name}.py" for name in ("player", *EXAMPLE_BOTS)]
    command = duel_command(*islice(cycle(paths), LARGE_CLASS))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    megabytes = 0
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, process_group=0, **quiet) as duel:
        while duel.poll() is None:
            megabytes = max(megabytes, megabytes_in_group(duel.pid))
            time.sleep(1)
    assert duel.returncode == 0
    seconds = time.perf_counter() - start
    print(f"{LARGE_CLASS} players: {seconds:.0f} s, and at most {megabytes:.0f} MB in all")


def run(folder):
    """Run all the duels, with the default options."""
    write_options(folder, "")
    compare_pairs(folder)
    check_that_matches_end(folder)
    time_small_class(folder)
    time_large_class(folder)
