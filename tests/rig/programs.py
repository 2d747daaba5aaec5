"""Writes students' programs, and lets them play."""

from pathlib import Path

from pong.cli.main import main

FOLLOWER = "def move(view):\n    return view.ball.y\n"
# A program that begins with this shortens its own time limits, which shortens the test.
IMPATIENT = """from pong.bots import time_limits, watchdog
time_limits.MAX_OVERRUN = watchdog.MAX_OVERRUN = time_limits.Seconds(cpu=0.3, clock=15)
"""
# A program that begins with this starts a helper, and leaves a file for each of the two processes.
WITH_HELPER = """import os, subprocess, sys, time
helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"])
for pid in (os.getpid(), helper.pid): open(f"pid{pid}", "w")
"""


def follower_that(statement):
    """Return a program that runs this statement in each move, and then follows the ball."""
    return FOLLOWER.replace("return", f"{statement}\n    return")


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def duel(capture, *arguments):
    """Run `pong duel` with a fixed seed, and return its output and its error output."""
    assert main(["duel", "--seed", "1", *map(str, arguments)]) == 0
    return capture.readouterr()


def started_processes():
    """Return the ids of the processes that `WITH_HELPER` has recorded."""
    return [int(path.name.removeprefix("pid")) for path in Path().glob("pid*")]


def running_processes():
    """Return those of them that have not ended. This works only on Linux."""
    return [pid for pid in started_processes() if _is_running(pid)]


def _is_running(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()  # Z is for zombie
    except OSError:
        return False
