"""Checks that a tournament of badly behaved programs gives the same table on any machine.

The same class is run on one core, on all of them, beside busy processes, and with suspensions.
"""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

from benchmarks.common import processes_in, write_options
from benchmarks.duels import duel_command
from tests.rig.desktop import wait_for

BUSY_PROCESSES_PER_CORE = 2
SUSPENSION = 17  # seconds, which is longer than any limit on a move
SUSPENSIONS = 3

# What each student's program does as it is loaded, and in each move before it follows the ball.
WRAP_OUTPUT = "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')"
START_HELPER = "helper = subprocess.Popen(['sleep', '999'])"
STUDENTS = {
    "fast": ("", "compute(0.0005); time.sleep(0)"),  # like numpy, it lets other threads run
    "slow": ("", "compute(0.0037)"),
    "sleeping": ("", "time.sleep(0.02)"),
    "printing": (WRAP_OUTPUT, "print('→', view)"),
    "wrapping": (WRAP_OUTPUT, "print('←')"),
    "closing": ("sys.stdout.close()", "return 0"),
    "crashing": ("", "assert view.ball.y < 280"),
    "looping": ("", "while view.ball.vx < -900: pass"),
    "seeding": ("", "random.seed(1)"),
    "gambling": ("", "return view.ball.y + random.uniform(-60, 60)"),
    "threading": ("threading.Thread(target=compute, args=[999], daemon=True).start()", ""),
    "learning": ("q = load()", "q += 1; q % 500 or save(q); return view.ball.y + q // 500 % 40"),
    "helped": (START_HELPER, ""),
    "tidy": (f"{START_HELPER}; helper.terminate(); helper.wait()", ""),
}
PROGRAM = """import io, json, os, random, subprocess, sys, threading, time
def compute(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
def load(): return json.load(open('q.json')) if os.path.exists('q.json') else 0
def save(q):
    with open('q.json', 'w') as file: json.dump(q, file)
{}
def move(view):
    global q
    {}
    return view.ball.y
"""


def signal_all(folder, number):
    """Send a signal to every process of the tournament, as if the computer slept or woke."""
    for pid in processes_in(folder):
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def run_class(folder, *, one_core=False, busy_processes=0, suspensions=0):
    """Run the tournament, and return its table and its messages."""
    (folder / "learning/q.json").unlink(missing_ok=True)
    command = duel_command(*(f"{name}/bot.py" for name in STUDENTS), "predictor")
    if one_core:
        command = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *command]
    with ExitStack() as stack:
        for _ in range(busy_processes):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(busy.kill)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        duel = subprocess.Popen(command, cwd=folder, text=True, **pipes)
        for _ in range(suspensions):
            time.sleep(3)
            signal_all(folder, signal.SIGSTOP)
            time.sleep(SUSPENSION)
            signal_all(folder, signal.SIGCONT)
        output, _ = duel.communicate()
    wait_for(lambda: not processes_in(folder))
    return output


def run(folder):
    """Print the table, and then whether it is the same under the other conditions."""
    write_options(folder, "match.winning_score = 3")
    for name, statements in STUDENTS.items():
        (folder / name).mkdir()
        (folder / name / "bot.py").write_text(PROGRAM.format(*statements), "utf-8")
    expected = run_class(folder)
    print(re.sub(r"Match \d+ of \d+\n", "", expected), flush=True)
    busy_processes = BUSY_PROCESSES_PER_CORE * len(os.sched_getaffinity(0))
    conditions = {
        "On one core": {"one_core": True},
        f"Beside {busy_processes} busy processes": {"busy_processes": busy_processes},
        f"With {SUSPENSIONS} suspensions of {SUSPENSION} s": {"suspensions": SUSPENSIONS},
    }
    for description, condition in conditions.items():
        output = run_class(folder, **condition)
        print(f"{description}:", "the same" if output == expected else f"\n{output}", flush=True)
