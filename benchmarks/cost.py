"""Measures the game's launch time, memory, and CPU use with a controller, against baseline.py.

Both programs run as real processes on a `Desktop`, which is an invisible display whose pixels
can be read. The xdotool program presses keys and moves the mouse there.
"""

import sys
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.common import (
    ROOT,
    game_command,
    memory_megabytes,
    start_in_real_time,
    triangle_wave,
)
from tests.rig.boards import Cable, SimulatedArduino, build_for_avr
from tests.rig.desktop import Desktop, wait_for

LAUNCHES = 41  # of each program
ROUNDS = 7  # of the CPU and memory measurements
CPU_SECONDS = 5  # for each CPU measurement
POLL_INTERVAL = 0.0005  # seconds between two looks at the display

OPTIONS = "match.winning_score = 99"  # so that the match does not end
BASELINE_COMMAND = (sys.executable, ROOT / "benchmarks/baseline.py")
# On this display, pygame would normally draw through OpenGL in software, which is slow. The game
# turns that off, so a fair baseline must too.
EXTRA_ENV = {"SDL_FRAMEBUFFER_ACCELERATION": "0", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


def paddle_is_visible(desktop):
    """Return whether the left paddle is on the display."""
    return desktop.paddle_top() >= 0


def launch(desktop, command):
    """Start a program. Return its process, and the seconds until it showed a paddle."""
    wait_for(lambda: not paddle_is_visible(desktop))  # the previous window may still be closing
    start = time.perf_counter()
    process = desktop.launch(*command, env=desktop.env | EXTRA_ENV)
    while not paddle_is_visible(desktop):
        assert process.poll() is None, process.stderr.read()
        time.sleep(POLL_INTERVAL)
    return process, time.perf_counter() - start


def stop(process):
    """End a process, and wait until it has gone."""
    process.terminate()
    process.wait()


def cpu_seconds(pid):
    """Return the CPU time that all the threads of a process have used so far."""
    paths = Path(f"/proc/{pid}/task").glob("*/schedstat")
    nanoseconds = sum(int(path.read_text().split()[0]) for path in paths)
    return nanoseconds / 1e9


def cpu_percent(process, on_step=None, steps_per_second=20):
    """Return the percentage of one core that a process uses over `CPU_SECONDS`.

    Meanwhile, call `on_step` with 0, 1, 2 and so on, so that it can give the process some input.
    """
    time.sleep(1)  # let it finish starting
    cpu_before = cpu_seconds(process.pid)
    start = time.perf_counter()
    for step in range(CPU_SECONDS * steps_per_second):
        if on_step:
            on_step(step)
        time.sleep(1 / steps_per_second)
    return 100 * (cpu_seconds(process.pid) - cpu_before) / (time.perf_counter() - start)


def measure_launches(desktop, folder):
    """Return a list of launch times in milliseconds for the baseline, and for each command."""
    python, *arguments = game_command(folder, (ROOT / "options.toml").read_text())
    commands = {
        "game": (python, *arguments),
        "play.py": (Path(python).resolve(), ROOT / "play.py", *arguments[2:]),
    }
    times = defaultdict(list)
    for _ in range(LAUNCHES):
        process, seconds = launch(desktop, BASELINE_COMMAND)
        times["baseline"].append(1000 * seconds)
        stop(process)

        for name, command in commands.items():
            process, seconds = launch(desktop, command)
            times[name].append(1000 * seconds)
            stop(process)
    return times


def measure_baseline(desktop, cpu, memory):
    """Run the baseline, and add one measurement to its list in each of the two dictionaries."""
    process, _ = launch(desktop, BASELINE_COMMAND)
    cpu["baseline"].append(cpu_percent(process))
    memory["baseline"].append(memory_megabytes(process.pid, "VmHWM"))
    stop(process)


def measure_controller(desktop, folder, uno_command, cpu, memory):
    """Play with a simulated Uno, then pause, then hide the window. Add each measurement."""
    cable = Cable()
    with closing(SimulatedArduino(uno_command, cable.master)) as uno:

        def turn_knobs(step):
            for knob in (0, 1):
                uno.turn(knob, 2.5 * triangle_wave(step, peak=400))  # between 0 and 1000

        start_in_real_time(uno)
        command = game_command(folder, OPTIONS, "--mode", "two-player", "--port", cable.device)
        process, _ = launch(desktop, command)
        cpu["two turning knobs"].append(cpu_percent(process, turn_knobs, steps_per_second=200))

        desktop.run("xdotool", "key", "Escape")
        cpu["paused, controller connected"].append(cpu_percent(process))

        # This hides every visible window.
        desktop.run("xdotool", "search", "--onlyvisible", "--class", ".", "windowunmap", "%@")
        wait_for(lambda: not paddle_is_visible(desktop))
        cpu["hidden, controller connected"].append(cpu_percent(process))

        memory["game"].append(memory_megabytes(process.pid, "VmHWM"))
        stop(process)
    cable.unplug()


def report(title, unit, measurements):
    """Print the median of each list of measurements, and its ratio to the baseline's."""
    medians = {name: median(values) for name, values in measurements.items()}
    baseline = medians.pop("baseline")
    print(f"{title}: baseline {baseline:.3g} {unit}")
    for name, value in medians.items():
        print(f"  {name}: {value:.3g} {unit} = {value / baseline:.2f} x the baseline")


def run(folder):
    """Measure and print the launch time, then the CPU use and the peak memory."""
    uno_command = build_for_avr(folder)
    cpu = defaultdict(list)
    memory = defaultdict(list)
    with closing(Desktop(folder)) as desktop:
        # pygame is installed with its .pyc files, so let the game have them too.
        desktop.env.pop("PYTHONDONTWRITEBYTECODE", None)
        desktop.run("xdotool", "mousemove", "400", "580")  # over the window, and out of the way
        report("Launch, until ready to play", "ms", measure_launches(desktop, folder))
        for _ in range(ROUNDS):
            measure_baseline(desktop, cpu, memory)
            measure_controller(desktop, folder, uno_command, cpu, memory)
    report("CPU", "% of a core", cpu)
    report("Peak memory", "MB", memory)
