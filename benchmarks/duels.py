"""Checks that each example bot beats the one before it, and times the `pong duel` command.

A *bot* is a Python file that plays Pong, and `pong duel` plays bots against each other. It is
timed with 6 players, as in a small school class, and with 30, which is the most that it allows.
"""

import resource
import shutil
import subprocess
import sys
import time
from itertools import cycle, islice, pairwise

from benchmarks.common import ROOT, write_options

TEMPLATE = str(ROOT / "assets/examples/player.py")  # the bot that `pong new player` gives you
EXAMPLE_BOTS = ["predictor", "aimer", "planner"]  # from the weakest to the strongest
MATCHES_PER_PAIR = 40
LARGE_CLASS = 30  # players


def run_duel(folder, *arguments):
    """Run `pong duel`. Return the seconds it took, and its output up to the line with the seed."""
    command = [sys.executable, "-m", "pong", "duel", *arguments, "--seed", "1"]
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    output, _, _ = result.stdout.partition("Seed")
    return seconds, output


def compare_pairs(folder):
    """Print the results of each bot against the next, and of two more pairs."""
    pairs = [*pairwise([TEMPLATE, *EXAMPLE_BOTS]), ("predictor", "predictor"), (TEMPLATE, "expert")]
    for pair in pairs:
        _, output = run_duel(folder, *pair, "--matches", str(MATCHES_PER_PAIR))
        print(output.replace("\n", "; "), flush=True)


def time_small_class(folder):
    """Time a tournament of four bots and two of the computer's levels."""
    seconds, output = run_duel(folder, TEMPLATE, *EXAMPLE_BOTS, "hard", "expert")
    print(f"Six players: {seconds:.0f} s\n{output}", flush=True)


def time_large_class(folder):
    """Time a tournament in which the same four files are entered again and again."""
    shutil.copytree(ROOT / "assets/players", folder / "class")
    shutil.copy(TEMPLATE, folder / "class")
    paths = [f"class/{name}.py" for name in ("player", *EXAMPLE_BOTS)]
    seconds, _ = run_duel(folder, *islice(cycle(paths), LARGE_CLASS))
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{LARGE_CLASS} players: {seconds:.0f} s; the largest process took {megabytes:.0f} MB")


def run(folder):
    """Run all the duels, with the default options."""
    write_options(folder, "")
    compare_pairs(folder)
    time_small_class(folder)
    time_large_class(folder)
