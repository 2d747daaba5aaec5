"""Measures the delay from a move of a knob to the paddle's move in a real window.

The game runs as a real process on a `Desktop`, which is an invisible display whose pixels can be
read. A simulated knob makes a *step*, which is a sudden jump. The delay ends when the paddle has
made 90% of its move. Knob positions are from 0 to 1023, as `analogRead` gives them.
"""

import os
import time
from contextlib import closing, suppress
from random import Random

from benchmarks.common import (
    FRAME_SECONDS,
    game_command,
    percentile,
    start_in_real_time,
    triangle_wave,
    write_options,
)
from tests.rig.boards import Cable, SimulatedArduino, Sketch, build_for_avr
from tests.rig.desktop import Desktop, wait_for

STEPS = 200
MIN_STEP_SIZE = 100
KNOB_POSITIONS = range(50, 974)  # not at the very ends, where the paddle is already at the wall
WARM_UP_POSITIONS = (700, 300, 700, 300)
MIN_MOVE = 40  # pixels; a smaller change is not the paddle's answer to a step
ARRIVED_FRACTION = 0.9

# In seconds:
FAST_POLL_INTERVAL = 0.0003  # between two looks at the display, just after a step
FAST_POLL_DURATION = 0.1
SLOW_POLL_INTERVAL = 0.001
MOVE_TIMEOUT = 5
SET_UP_WAIT = 3  # for the controller set-up screen to open
TURN_INTERVAL = 0.005  # between two moves of the other players' knobs

# A slow ball and a high score keep the match going until the end.
OPTIONS = "match = {serve_wait = 0, winning_score = 99}\nball.speed = 150"


class PrintingBoard:
    """A board whose sketch prints plain numbers. Call `update` often to keep it running."""

    def __init__(self, cable, lines_per_second):
        self.cable = cable
        self.sketch = Sketch(rate=lines_per_second)
        self.updated_at = time.perf_counter()

    def turn(self, knob, position):
        """Move a knob. The lines that were due before now still have its old position."""
        self.update()
        self.sketch.knobs[knob] = position

    def update(self):
        """Send the lines that are due since the last call."""
        now = time.perf_counter()
        with suppress(BlockingIOError):  # the buffer fills up until the game opens the port
            os.write(self.cable.master, self.sketch.run(now - self.updated_at))
        self.updated_at = now


class PaddleWatcher:
    """Reads the y of the left paddle's top edge from the display, many times per frame.

    If `update_boards` is given, it is called after every look.
    """

    def __init__(self, desktop, update_boards=None):
        self.desktop = desktop
        self.update_boards = update_boards

    def watch(self, seconds):
        """Yield pairs of (seconds since the start, y) for this long."""
        start = time.perf_counter()
        while (elapsed := time.perf_counter() - start) < seconds:
            y = self.desktop.paddle_top()
            if y >= 0:  # -1 means that no paddle is showing
                yield time.perf_counter() - start, y
            if self.update_boards:
                self.update_boards()
            time.sleep(FAST_POLL_INTERVAL if elapsed < FAST_POLL_DURATION else SLOW_POLL_INTERVAL)

    def positions(self, seconds):
        """Watch for this long, and return every y that was seen."""
        return [y for _, y in self.watch(seconds)]

    def time_move(self, start_y, still_seconds):
        """Watch until the paddle has left `start_y` and then stood still for `still_seconds`.

        Return the seconds that it took to make 90% of the move, and its new y.
        """
        samples = []
        previous_y = start_y
        moved_at = 0
        for elapsed, y in self.watch(MOVE_TIMEOUT):
            samples.append((elapsed, y))
            if y != previous_y:
                moved_at = elapsed
                previous_y = y
            if abs(y - start_y) > MIN_MOVE and elapsed - moved_at > still_seconds:
                return arrival_time(samples, start_y, end_y=y), y
        raise AssertionError("the paddle is not following")


def arrival_time(samples, start_y, end_y):
    """Return the time of the first (time, y) sample that is 90% of the way to `end_y`."""
    distance = end_y - start_y
    return next(elapsed for elapsed, y in samples if (y - start_y) / distance >= ARRIVED_FRACTION)


def skip_set_up(desktop, watcher):
    """Leave the controller set-up screen, which opens by itself for a sketch that is not ours."""
    watcher.positions(SET_UP_WAIT)  # keeps the board sending while we wait
    desktop.run("xdotool", "key", "Escape")


def measure(name, desktop, command, board, update_boards=None, rest_seconds=0):
    """Start the game with `command`, step the board's first knob many times, and print the delays.

    With `rest_seconds`, the knob is left alone for that long before each step.
    """
    process = desktop.launch(*command)
    watcher = PaddleWatcher(desktop, update_boards)
    wait_for(lambda: desktop.paddle_top() >= 0)
    if isinstance(board, PrintingBoard):
        skip_set_up(desktop, watcher)
    random = Random(1)
    for position in WARM_UP_POSITIONS:
        board.turn(0, position)
        y = watcher.positions(0.7)[-1]

    delays = []  # in frames
    step_count = STEPS // 2 if rest_seconds else STEPS  # resting takes a long time
    for _ in range(step_count):
        if rest_seconds:
            y = watcher.positions(rest_seconds)[-1]
        far_enough = [new for new in KNOB_POSITIONS if abs(new - position) >= MIN_STEP_SIZE]
        position = random.choice(far_enough)
        board.turn(0, position)
        # The wait is random, so that the next step can come at any moment of a frame.
        seconds, y = watcher.time_move(y, still_seconds=random.uniform(0.1, 0.15))
        delays.append(seconds / FRAME_SECONDS)

    watcher.positions(0.5)  # let the paddle settle
    at_rest = watcher.positions(5)
    process.terminate()
    process.wait()
    print(
        f"{name}: median {percentile(delays, 0.5):.2f} frames, 95th percentile"
        f" {percentile(delays, 0.95):.2f}; at rest it spans {max(at_rest) - min(at_rest)} px"
    )


def measure_doubles(desktop, folder, uno_command, controller_count):
    """Measure one knob in a game of doubles, while all the other knobs keep turning."""
    cables = [Cable() for _ in range(controller_count)]
    unos = [SimulatedArduino(uno_command, cable.master) for cable in cables]
    for uno in unos:
        start_in_real_time(uno)
    all_knobs = [(uno, knob) for uno in unos for knob in (0, 1)]
    turned_at = 0

    def turn_other_knobs():
        nonlocal turned_at
        now = time.perf_counter()
        if now - turned_at > TURN_INTERVAL:
            turned_at = now
            for uno, knob in all_knobs[1:]:
                uno.turn(knob, round(triangle_wave(now * 500, peak=1000)))  # 500 per second

    devices = [cable.device for cable in cables]
    flags = ("--options", write_options(folder, OPTIONS), "--mode", "doubles")
    command = desktop.game_command_with_controllers(devices, *flags)
    measure(f"doubles, {len(all_knobs)} knobs", desktop, command, unos[0], turn_other_knobs)
    for uno, cable in zip(unos, cables, strict=True):
        uno.close()
        cable.unplug()


def run(folder):
    """Measure with our own sketch, with a sketch that prints plain numbers, and in doubles."""
    uno_command = build_for_avr(folder)
    with closing(Desktop(folder)) as desktop:
        cable = Cable()
        command = game_command(folder, OPTIONS, "--mode", "two-player", "--port", cable.device)
        with closing(SimulatedArduino(uno_command, cable.master)) as uno:
            start_in_real_time(uno)
            measure("simulated Uno", desktop, command, uno)
            measure("simulated Uno, from rest", desktop, command, uno, rest_seconds=1)
        for lines_per_second in (500, 20_000):
            board = PrintingBoard(cable, lines_per_second)
            measure(f"{lines_per_second} lines per second", desktop, command, board, board.update)
        cable.unplug()
        for controller_count in (1, 2):
            measure_doubles(desktop, folder, uno_command, controller_count)
