"""From a step of a knob to 90% of the move in a real window's pixels."""

import os
import time
from contextlib import closing, suppress
from random import Random

from benchmarks.common import FRAME, percentile, pong
from tests.rig.boards import Cable, Sketch, Uno, build_uno
from tests.rig.desktop import Desktop

STEPS = 200
LOOK_EVERY = 0.0003  # seconds
OPTIONS = "match = {serve_wait = 0, winning_score = 99}\nball.speed = 150"  # so that it lasts


class Printer:
    """A sketch that prints numbers, in real time, for as long as it is called."""

    def __init__(self, cable, rate):
        self.cable, self.sketch, self.last = cable, Sketch(rate=rate), time.perf_counter()

    def turn(self, knob, counts):
        self.pump()
        self.sketch.knobs[knob] = counts

    def pump(self):
        now = time.perf_counter()
        with suppress(BlockingIOError):
            os.write(self.cable.master, self.sketch.run(now - self.last))
        self.last = now


def watch(desktop, pump, seconds):
    """Yields the time since the start, and where the paddle is."""
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        top = desktop.paddle_top()
        if top >= 0:
            yield time.perf_counter() - start, top
        pump()
        time.sleep(LOOK_EVERY if elapsed < 0.1 else 0.001)


def watch_move(desktop, pump, top, rest):
    """Until the paddle has left `top` and rested, however late that is."""
    seen, moved_at = [(0, top)], 0
    for when, now in watch(desktop, pump, 5):
        moved_at = moved_at if now == seen[-1][1] else when
        seen.append((when, now))
        if abs(now - top) > 40 and when - moved_at > rest:
            return seen
    raise AssertionError("the paddle is not following")


def measure(name, desktop, folder, cable, board, pump=lambda: None, rest=0, command=None):
    """With a `rest`, in seconds, the knob is left alone for that long before each step."""
    usual = pong(folder, OPTIONS, "--mode", "two-player", "--port", cable.device)
    game = desktop.launch(*(command or usual))
    random, counts, delays = Random(1), 300, []
    for place in (700, 300, 700, counts):
        board.turn(0, place)
        *_, (_, top) = watch(desktop, pump, 0.7)
    for _ in range(STEPS // 2 if rest else STEPS):
        if rest:
            *_, (_, top) = watch(desktop, pump, rest)
        counts = random.choice([n for n in range(50, 974) if abs(n - counts) >= 100])
        board.turn(0, counts)
        seen = watch_move(desktop, pump, top, random.uniform(0.1, 0.15))
        move = seen[-1][1] - top
        delays.append(next(when for when, now in seen if (now - top) / move >= 0.9) / FRAME)
        top = seen[-1][1]
    list(watch(desktop, pump, 0.5))
    resting = {top for _, top in watch(desktop, pump, 5)}
    game.terminate()
    game.wait()
    print(
        f"{name}: median {percentile(delays, 0.5):.2f} frames, 95th percentile"
        f" {percentile(delays, 0.95):.2f}; at rest it spans {max(resting) - min(resting)} px"
    )


def with_other_knobs_turning(desktop, folder, uno_command, controllers):
    """In doubles. One box has the left's knob and one more; two boxes have three more."""
    cables = [Cable() for _ in range(controllers)]
    unos = [Uno(uno_command, cable.master) for cable in cables]
    for uno in unos:
        uno.say("noise", 2)
        uno.say("live")
    others, turned_at = [(uno, n) for uno in unos for n in (0, 1)][1:], [0]

    def pump():
        if (now := time.perf_counter()) - turned_at[0] > 0.005:
            turned_at[0] = now
            for uno, n in others:
                uno.turn(n, round(abs(now * 500 % 2000 - 1000)))

    flags = pong(folder, OPTIONS, "--mode", "doubles")[3:]
    command = desktop.with_controllers([cable.device for cable in cables], *flags)
    measure(
        f"doubles, {2 * controllers} knobs", desktop, folder, cables[0], unos[0], pump, 0, command
    )
    for uno, cable in zip(unos, cables, strict=True):
        uno.close()
        cable.unplug()


def run(folder):
    command = build_uno(folder)
    with closing(Desktop(folder)) as desktop:
        cable = Cable()
        with closing(Uno(command, cable.master)) as uno:
            uno.say("noise", 2)
            uno.say("live")
            measure("simulated Uno", desktop, folder, cable, uno)
            measure("simulated Uno, from rest", desktop, folder, cable, uno, rest=1)
        for rate in (500, 20_000):
            printer = Printer(cable, rate)
            measure(f"{rate} lines a second", desktop, folder, cable, printer, printer.pump)
        cable.unplug()
        for controllers in (1, 2):
            with_other_knobs_turning(desktop, folder, command, controllers)
