"""Measures how soon the Arduino sketch reports that a knob has moved.

The real compiled sketch runs on a simulated board, and times are by that board's own clock. A
*step* is a sudden jump of a knob to a new position.

First, on an Uno, it measures from a step to the end of the first line that reports the new
position. Then, on a Nano, it measures from a step to the paddle's move. A Nano's USB chip is made
by FTDI, whose driver holds bytes back for a while, and that is simulated too.
"""

import os
from contextlib import closing
from random import Random
from unittest.mock import patch

from benchmarks.common import DUMMY_DRIVERS, percentile, write_options
from pong.decoding import protocol
from tests.rig import ftdi
from tests.rig.boards import NANO, Cable, SimulatedArduino, build_for_avr
from tests.rig.game import Game

STEPS = 400
POSITIONS = (200, 800)  # as `analogRead` gives them; each knob jumps back and forth between these
MIDDLE = 512
SAMPLES_PER_READING = 4  # the sketch sends the sum of four `analogRead` values
TOLERANCE = 20  # how close that sum must be to the new position
PIEZO_PIN = 10


def time_of_report(lines, end_times, knob, position):
    """Return the end time of the first line that shows the knob at this position."""
    for line, end_time in zip(lines, end_times, strict=False):
        reported = protocol.decode(line).knobs[knob]
        if abs(reported - SAMPLES_PER_READING * position) < TOLERANCE:
            return end_time
    raise AssertionError("the sketch did not report the step")


def measure_delays(uno, *, with_piezo):
    """Step the two knobs in turn, and return each delay in milliseconds."""
    random = Random(1)
    command = protocol.tone_command(1000, 100) if with_piezo else b""
    output = bytearray(uno.run(0.05))
    delays = []
    for step in range(STEPS):
        knob = step % 2
        position = POSITIONS[step // 2 % 2]
        output += uno.run(random.uniform(0.004, 0.006))  # step at any point in the sketch's loop
        stepped_at = uno.microseconds
        old_line_count = len(uno.line_end_times)
        uno.turn(knob, position)
        output += uno.run(0.012, command)
        new_lines = output.split(b"\n")[old_line_count:]
        reported_at = time_of_report(new_lines, uno.line_end_times[old_line_count:], knob, position)
        delays.append((reported_at - stepped_at) / 1000)
    piezo_sounded = bool(uno.pin_changes[PIEZO_PIN])
    assert piezo_sounded == with_piezo
    return delays


def play_through_ftdi(folder, nano):
    """Play for a minute with a Nano, and print the delay from a step to the paddle's move."""
    driver = ftdi.Ftdi(nano)
    cable = Cable(driver)
    options_path = write_options(
        folder, f'{ftdi.ENDLESS_MATCH_OPTIONS}controller.port = "{cable.device}"'
    )
    with (
        patch.dict(os.environ, DUMMY_DRIVERS),
        patch("pong.saved.store.user_state_path", return_value=folder),
        patch("serial.tools.list_ports.comports", return_value=[]),  # hide any real boards
    ):
        game = Game(options_path, cables=[cable])
        game.connect()
        delays, paused_frames = ftdi.measure_delays(game, driver, seconds=60)
        game.quit()
    cable.unplug()
    print(
        f"Nano behind FTDI, a minute: {paused_frames} frames paused; {len(delays)} steps, median"
        f" {percentile(delays, 0.5):.1f} ms, worst {max(delays):.1f} ms"
    )


def run(folder):
    """Measure an Uno with its piezo silent and sounding, and then a Nano."""
    uno_command = build_for_avr(folder)
    for name, with_piezo in (("quiet", False), ("with the piezo", True)):
        with closing(SimulatedArduino(uno_command)) as uno:
            uno.turn(0, MIDDLE)
            uno.turn(1, MIDDLE)
            delays = measure_delays(uno, with_piezo=with_piezo)
        print(f"{name}: median {percentile(delays, 0.5):.2f} ms, worst {max(delays):.2f} ms")
    with closing(SimulatedArduino(build_for_avr(folder, NANO))) as nano:
        nano.send_command("noise", 2)  # the standard deviation, in steps of `analogRead`
        nano.turn(0, MIDDLE)
        play_through_ftdi(folder, nano)
