"""Launch time, CPU and memory, as ratios to the baseline."""

import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.common import ROOT, memory_figure, pong
from tests.rig.boards import Cable, Uno, build_uno
from tests.rig.desktop import Desktop, wait_for

LAUNCHES, ROUNDS, SECONDS = 21, 7, 5
OPTIONS = "match.winning_score = 99"
BASELINE = (sys.executable, ROOT / "benchmarks/baseline.py")
# Under Xvfb, SDL's usual way to the screen is OpenGL done in software. The game avoids that, so
# the baseline must too.
LEAN = {"SDL_FRAMEBUFFER_ACCELERATION": "0", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


def launch(desktop, command):
    wait_for(lambda: desktop.paddle_top() < 0)
    start = time.perf_counter()
    program = desktop.launch(*command, env=desktop.env | LEAN)
    while desktop.paddle_top() < 0:
        assert program.poll() is None, program.stderr.read()
        time.sleep(0.0005)
    return program, time.perf_counter() - start


def until_the_title(desktop):
    start = time.perf_counter()
    while not any(b"\xff" * 20 in desktop.column(x)[170:260] for x in (100, 110, 120)):
        assert time.perf_counter() - start < 10
        time.sleep(0.0005)
    return time.perf_counter() - start


def stop(program):
    program.terminate()
    program.wait()


def cpu_seconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def load(program, each_tick=lambda n: None, ticks_a_second=20):
    """In percent of one core."""
    time.sleep(1)
    before, start = cpu_seconds(program.pid), time.perf_counter()
    for n in range(SECONDS * ticks_a_second):
        each_tick(n)
        time.sleep(1 / ticks_a_second)
    return 100 * (cpu_seconds(program.pid) - before) / (time.perf_counter() - start)


def report(title, unit, figures):
    middle = {name: median(values) for name, values in figures.items()}
    base = middle.pop("baseline")
    print(f"{title}: baseline {base:.3g} {unit}")
    for name, figure in middle.items():
        print(f"  {name}: {figure:.3g} {unit} = {figure / base:.2f} x the baseline")


def one_round(desktop, folder, uno_command):
    """Yields what was measured, of what, and the figure."""
    program, _ = launch(desktop, BASELINE)
    yield "CPU", "baseline", load(program)
    yield "memory", "baseline", memory_figure(program.pid, "VmHWM")
    stop(program)

    game, _ = launch(desktop, pong(folder, OPTIONS, "--mode", "two-player"))
    desktop.run("xdotool", "key", "space")
    keys = ("keydown q keydown l", "keyup q keyup l", "keydown a keydown p", "keyup a keyup p")
    yield (
        "CPU",
        "keys",
        load(game, lambda n: n % 5 or desktop.run("xdotool", *keys[n // 5 % 4].split())),
    )
    stop(game)

    cable = Cable()
    with closing(Uno(uno_command, cable.master)) as uno:
        uno.say("noise", 2)
        uno.say("live")
        game, _ = launch(
            desktop, pong(folder, OPTIONS, "--mode", "two-player", "--port", cable.device)
        )
        yield (
            "CPU",
            "two turning knobs",
            load(game, lambda n: [uno.turn(k, 2.5 * abs(n % 800 - 400)) for k in (0, 1)], 200),
        )
        desktop.run("xdotool", "key", "Escape")
        yield "CPU", "paused, box connected", load(game)
        desktop.run("xdotool", "search", "--onlyvisible", "--class", ".", "windowunmap", "%@")
        wait_for(lambda: desktop.paddle_top() < 0)
        yield "CPU", "hidden, box connected", load(game)
        yield "memory", "game", memory_figure(game.pid, "VmHWM")
        stop(game)
    cable.unplug()


def run(folder):
    uno_command = build_uno(folder)
    figures = {"launch": {}, "CPU": {}, "memory": {}}
    programs = {"baseline": BASELINE, "game": pong(folder, (ROOT / "options.toml").read_text())}
    with closing(Desktop(folder)) as desktop:
        desktop.env.pop("PYTHONDONTWRITEBYTECODE", None)  # pygame comes compiled; so should we
        desktop.run("xdotool", "mousemove", "400", "580")
        for _ in range(LAUNCHES):
            for name, command in programs.items():
                program, seconds = launch(desktop, command)
                seconds += until_the_title(desktop) if name == "game" else 0
                figures["launch"].setdefault(name, []).append(1000 * seconds)
                stop(program)
        report("Launch, until ready to play", "ms", figures["launch"])
        for _ in range(ROUNDS):
            for what, name, figure in one_round(desktop, folder, uno_command):
                figures[what].setdefault(name, []).append(figure)
    report("CPU", "% of a core", figures["CPU"])
    report("Peak memory", "MB", figures["memory"])
