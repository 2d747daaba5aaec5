"""Checks that a tournament of badly behaved programs gives the same table on any machine.

The same class is run on one core, on all of them, beside busy processes, and with suspensions.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

from benchmarks.common import write_options
from benchmarks.duels import duel_command

BUSY_PROCESSES_PER_CORE = 2
SUSPENSION = 17  # seconds, which is longer than any limit on a move
SUSPENSIONS = 3

# What each student's `move` does before it follows the ball.
STUDENTS = {
    "fast": "compute(0.0005); time.sleep(0)",  # like numpy, it lets other threads run
    "slow": "compute(0.0037)",
    "sleeping": "time.sleep(0.02)",
    "printing": "print('→', view)",
    "crashing": "assert view.ball.y < 280",
    "looping": "while view.ball.vx < -900: pass",
}
PROGRAM = """import time
def compute(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
def move(view):
    {}
    return view.ball.y
"""


def run_class(folder, *, one_core=False, busy_processes=0, suspensions=0):
    """Run the tournament, and return its table."""
    command = duel_command(*(f"{name}.py" for name in STUDENTS), "predictor", "--matches", "2")
    if one_core:
        command = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *command]
    with ExitStack() as stack:
        for _ in range(busy_processes):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(busy.kill)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        duel = subprocess.Popen(command, cwd=folder, process_group=0, text=True, **pipes)
        for _ in range(suspensions):
            time.sleep(3)
            with suppress(ProcessLookupError):
                os.killpg(duel.pid, signal.SIGSTOP)
                time.sleep(SUSPENSION)
                os.killpg(duel.pid, signal.SIGCONT)
        return duel.communicate()[0]


def run(folder):
    """Print the table, and then whether it is the same under the other conditions."""
    write_options(folder, "")
    for name, statement in STUDENTS.items():
        (folder / f"{name}.py").write_text(PROGRAM.format(statement), "utf-8")
    expected = run_class(folder)
    print(expected, flush=True)
    busy_processes = BUSY_PROCESSES_PER_CORE * len(os.sched_getaffinity(0))
    conditions = {
        "On one core": {"one_core": True},
        f"Beside {busy_processes} busy processes": {"busy_processes": busy_processes},
        f"With {SUSPENSIONS} suspensions of {SUSPENSION} s": {"suspensions": SUSPENSIONS},
    }
    for description, condition in conditions.items():
        table = run_class(folder, **condition)
        print(f"{description}:", "the same" if table == expected else f"\n{table}", flush=True)
