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

from benchmarks.common import ROOT, processes_in, unpack_previous_release, write_options
from pong.game.computer import LEVELS
from tests.rig.matches import TWO_SIDED_GAMES

TEMPLATE = str(ROOT / "assets/examples/player.py")  # the bot that `pong new player` gives you
EXAMPLE_BOTS = ["predictor", "aimer", "planner"]  # from the weakest to the strongest
MATCHES_PER_PAIR = 40
LARGE_CLASS = 30  # players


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


def make_class(folder, size):
    """Give each student a folder with one of the four example programs. Return their paths."""
    examples = [TEMPLATE, *(ROOT / f"assets/players/{name}.py" for name in EXAMPLE_BOTS)]
    paths = []
    for number, example in enumerate(islice(cycle(examples), size)):
        shutil.copytree(ROOT / "assets/players", folder / f"class/{number}", dirs_exist_ok=True)
        paths.append(f"class/{number}/bot.py")
        shutil.copy(example, folder / paths[-1])
    return paths


def compare_with_previous_release(folder):
    """Time three small tournaments here and in the previous release, and compare their tables."""
    old_code = unpack_previous_release(folder)
    tournaments = {
        "The example player against normal": [TEMPLATE, "normal"],
        "Four programs and two levels": [TEMPLATE, *EXAMPLE_BOTS, "hard", "expert"],
        "Six students": make_class(folder, 6),
    }
    for name, players in tournaments.items():
        old_seconds, old_table = run_duel(folder, *players, code=old_code)
        seconds, table = run_duel(folder, *players)
        verdict = "the same table" if table == old_table else f"\n{table}\n{old_table}"
        print(f"{name}: {seconds:.1f} s = {seconds / old_seconds:.2f} x; {verdict}", flush=True)


def megabytes_in(folder):
    """Return the memory of the processes in a folder. Pages that they share count only once."""
    kilobytes = 0
    for pid in processes_in(folder):
        with suppress(OSError, IndexError):  # the process has just ended
            report = Path(f"/proc/{pid}/smaps_rollup").read_text()
            kilobytes += int(report.split("Pss:")[1].split()[0])
    return kilobytes / 1024


def time_large_class(folder):
    """Time a tournament of the largest class."""
    command = duel_command(*make_class(folder, LARGE_CLASS))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    megabytes = 0
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, **quiet) as duel:
        while duel.poll() is None:
            megabytes = max(megabytes, megabytes_in(folder))
            time.sleep(1)
    assert duel.returncode == 0
    seconds = time.perf_counter() - start
    print(f"{LARGE_CLASS} players: {seconds:.0f} s, and at most {megabytes:.0f} MB in all")


def run(folder):
    """Run all the duels, with the default options."""
    write_options(folder, "")
    compare_pairs(folder)
    check_that_matches_end(folder)
    compare_with_previous_release(folder)
    time_large_class(folder)
