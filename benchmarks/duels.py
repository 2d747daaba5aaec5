"""The ladder, and how long `pong duel` takes for a small class and for the largest."""

import resource
import shutil
import subprocess
import sys
import time
from itertools import cycle, pairwise

from benchmarks.common import ROOT

TEMPLATE = str(ROOT / "assets/examples/player.py")
RUNGS = [TEMPLATE, "predictor", "aimer", "planner"]


def duel(folder, *words):
    command = [sys.executable, "-m", "pong", "duel", *words, "--seed", "1"]
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    return time.perf_counter() - start, result.stdout.partition("Seed")[0]


def run(folder):
    (folder / "options.toml").write_text("")
    for pair in [*pairwise(RUNGS), ("predictor", "predictor"), (TEMPLATE, "expert")]:
        print(duel(folder, *pair, "--matches", "40")[1].replace("\n", "; "), flush=True)
    print("Six players: {:.0f} s\n{}".format(*duel(folder, *RUNGS, "hard", "expert")), flush=True)
    shutil.copytree(ROOT / "assets/players", folder / "class")
    shutil.copy(TEMPLATE, folder / "class")
    names = cycle(f"class/{name}.py" for name in ("player", *RUNGS[1:]))
    seconds, _ = duel(folder, *(next(names) for _ in range(30)))
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"30 players: {seconds:.0f} s; the largest process took {megabytes:.0f} MB")
