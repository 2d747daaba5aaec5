"""Compares this release with the previous one under X11, by the other benchmarks' methods."""

from contextlib import closing
from statistics import median

from benchmarks import cost, cpu, latency, smoothness
from benchmarks.common import (
    ROOT,
    memory_megabytes,
    python_with,
    start_in_real_time,
    unpack_previous_release,
    write_options,
)
from tests.rig.boards import Cable, SimulatedArduino, build_for_avr
from tests.rig.desktop import Desktop

CPU_ROUNDS = 12
PROGRAMS = ("--left", "aimer", "--right", "planner", "--seed", "1")


def report(title, unit, pairs):
    """Print the medians of some (previous, this) pairs of measurements."""
    old, new = map(median, zip(*pairs, strict=True))
    print(f"{title}: {old:.3g} {unit} before, and {new:.3g} now = {new / old:.3f} x", flush=True)


def compare_launches(desktop, commands):
    def launch(command):
        process, seconds = cost.launch(desktop, command)
        cost.stop(process)
        return 1000 * seconds

    report("Launch", "ms", [[*map(launch, commands)] for _ in range(cost.LAUNCHES)])


def compare_play(desktops, commands):
    """Play on the keys with both at the same time. They change displays in each round."""
    percentages = []
    for number in range(CPU_ROUNDS):
        order = 1 if number % 2 else -1
        first, _, second, _ = cpu.measure_round(desktops, commands[::order])
        percentages.append((first, second)[::order])
    report("Processor", "% of a core", percentages)

    megabytes = []
    for command in commands:
        process, _ = cost.launch(desktops[0], command)
        cost.cpu_percent(process)  # only to let it play for a while
        megabytes.append(memory_megabytes(process.pid, "VmHWM"))
        cost.stop(process)
    report("Peak memory", "MB", [megabytes])


def compare_delays(desktop, folder, commands):
    cable = Cable()
    with closing(SimulatedArduino(build_for_avr(folder), cable.master)) as uno:
        start_in_real_time(uno)
        for name, command in zip(("Delay before", "Delay now") * 2, commands * 2, strict=True):
            latency.measure(name, desktop, (*command, "--port", cable.device), uno)
    cable.unplug()


def run(folder):
    """Compare the launch, the processor time, the memory, the delay and two programs' frames."""
    pythons = [python_with(code) for code in (unpack_previous_release(folder), ROOT)]
    options = ("--options", write_options(folder, cost.OPTIONS))
    titles = [(*python, "-m", "pong", *options) for python in pythons]
    matches = [(*title, "--mode", "two-player", "--seed", "1") for title in titles]
    (folder / "second").mkdir()
    with closing(Desktop(folder)) as desktop, closing(Desktop(folder / "second")) as second:
        for each in (desktop, second):
            each.run("xdotool", "mousemove", "400", "580")  # gives the window the focus
        compare_launches(desktop, titles)
        compare_play([desktop, second], matches)
        rounds = [
            [smoothness.measure(desktop, python, *options, *PROGRAMS) for python in pythons]
            for _ in range(smoothness.ROUNDS)
        ]
        print("Two programs, uneven refreshes in % before and now:", rounds, flush=True)
        write_options(folder, latency.OPTIONS)
        compare_delays(desktop, folder, matches)
