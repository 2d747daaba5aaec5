"""Carries out `pong controller check`, which tests a real board for about 20 seconds.

It asks the user to leave the knobs alone, then to turn them, and then to watch the LEDs. It prints
what arrived, as a report that can be pasted into a request for help.
"""

import platform
import time
from itertools import pairwise

from pong import __version__
from pong.decoding import protocol
from pong.decoding.formats import OWN_PROTOCOL
from pong.decoding.protocol import Reading
from pong.input.controller.connection import SerialConnection
from pong.input.controller.controller import Controller
from pong.input.controller.listener import Listener
from pong.input.controller.port_manager import PortManager
from pong.support.files import PongError
from pong.support.log_file import log_path

# In seconds:
POLL_INTERVAL = 0.002
CONNECT_TIMEOUT = 8
RESTING_TIME = 4  # with the knobs left alone
TURNING_TIME = 12
OUTPUT_TIME = 2  # for each LED

BEEP_HERTZ = {"left": 440, "right": 660}
BEEP_MILLISECONDS = 500


class Check:
    """Asks the user to do a few things with a board, and prints what the game saw."""

    def __init__(self, port_manager: PortManager) -> None:
        self.port_manager = port_manager
        self.readings: list[Reading] = []  # those that arrived in the latest `_run_task`
        self.reading_times: list[float] = []  # in seconds; one for each poll that had readings

    def run(self) -> None:
        """Print the report. Raise PongError if the board cannot be played with."""
        print(f"Knob Pong {__version__}, Python {platform.python_version()}")
        print(f"System: {platform.platform()}")
        print(f"Log: {log_path()}", flush=True)
        connection = self._connect()
        if connection.needs_wizard:
            self._look_for_knob(connection)
            return

        self._check_knobs_at_rest(connection)
        if connection.format is OWN_PROTOCOL:  # no other sketch has buttons, LEDs or a piezo
            self._check_turning(connection, "Turn each knob from end to end, and press each button")
            self._print_buttons()
            self._check_outputs(connection)
        else:
            self._check_turning(connection, "Turn each knob from end to end")
        print(f"At the end: {connection.problem_message or connection.summary}")

    def _connect(self) -> SerialConnection:
        """Wait for a board that either works or would open the wizard, and return it."""
        port_manager = self.port_manager
        give_up_at = time.perf_counter() + CONNECT_TIMEOUT
        ready: list[SerialConnection] = []
        while not ready and self._poll() < give_up_at:
            if port_manager.has_listed and not port_manager.connections:
                break  # no board was found that the game may open without asking first
            ready = [each for each in port_manager.connections if each.is_live or each.needs_wizard]
        for board in port_manager.boards:
            print(f"Board: {board} ({board.identity})")
        if ready:
            return ready[0]
        if not port_manager.connections:
            raise PongError("Name the board's port: --port DEVICE.")
        first = port_manager.connections[0]
        raise PongError(first.problem_message or f"{first.board} gave no readings.")

    def _look_for_knob(self, connection: SerialConnection) -> None:
        """Look for a knob as the wizard does, but save nothing."""
        print("This sketch has not been set up.")
        listener = Listener(connection, time.perf_counter())
        task = "Turn one knob all the way down, pause, turn it all the way up, and leave it there"
        self._run_task(connection, task, TURNING_TIME, listener)
        for line in listener.latest_lines:
            print(f"  at {listener.monitor.baud} baud: {line}")
        listener.log_sample()
        knob = listener.finder.likeliest_candidate
        if not knob or not knob.is_complete:
            diagnosis = listener.diagnose()
            raise PongError(f"{diagnosis.heading}. {diagnosis.advice}")
        down, up = knob.ends
        print(f"  found a knob that goes from {down:g} to {up:g}")
        print("Run pong, and controller set-up will open.")

    def _check_knobs_at_rest(self, connection: SerialConnection) -> None:
        """Print how steadily the readings arrive, and how much the knobs flicker."""
        print(f"Format: {connection.format.name} at {connection.search.baud} baud")
        self._run_task(connection, "Leave the knobs alone, near the middle", RESTING_TIME)
        gaps = [after - before for before, after in pairwise(self.reading_times)]
        longest_gap = max(gaps, default=RESTING_TIME)
        print(f"  {connection.summary}; longest gap {1000 * longest_gap:.0f} ms")
        self._print_ranges(connection)

    def _check_turning(self, connection: SerialConnection, task: str) -> None:
        """Print how far each knob turns while the user does this task."""
        self._run_task(connection, task, TURNING_TIME)
        self._print_ranges(connection)

    def _print_buttons(self) -> None:
        """Print which buttons were pressed in the latest task."""
        # `reading.buttons` has one bit for each button, as bitRead(buttons, button) would read it.
        pressed = [
            str(button + 1)
            for button in (0, 1)
            if any(reading.buttons >> button & 1 for reading in self.readings)
        ]
        print(f"  buttons pressed: {', '.join(pressed) or 'none'}")

    def _check_outputs(self, connection: SerialConnection) -> None:
        """Light each LED in turn, with a beep."""
        for led, name in enumerate(("left", "right")):
            connection.set_leds(1 << led)  # one bit for each LED
            connection.send(protocol.tone_command(BEEP_HERTZ[name], BEEP_MILLISECONDS))
            task = f"The {name} LED should light, and the piezo should beep"
            self._run_task(connection, task, OUTPUT_TIME)

    def _run_task(
        self,
        connection: SerialConnection,
        task: str,
        seconds: float,
        listener: Listener | None = None,
    ) -> None:
        """Print what the user should do, and collect the readings while they do it."""
        print(f"{task} ({seconds} s)...", flush=True)
        self.readings = []
        self.reading_times = []
        end = time.perf_counter() + seconds
        while (now := self._poll()) < end:
            if not connection.is_open:
                raise PongError(connection.problem_message or f"{connection.board} has gone.")
            if listener:
                listener.listen(now)
            if connection.readings:
                self.readings += connection.readings
                self.reading_times.append(now)

    def _poll(self) -> float:
        """Wait a moment, read the ports, and return the time in seconds."""
        time.sleep(POLL_INTERVAL)
        now = time.perf_counter()
        self.port_manager.poll(now)
        return now

    def _print_ranges(self, connection: SerialConnection) -> None:
        """Print the lowest and the highest reading of each knob in the latest task."""
        controller = Controller(connection, connection.known_boards)
        for index, knob in enumerate(controller.knobs):
            values = [value for each in self.readings if (value := each.knobs[index]) is not None]
            # The full sketch sends None for an empty pin, so any number from it is a knob. Another
            # sketch's second number may be something else.
            is_knob = controller.is_knob_wired[index] or connection.format is OWN_PROTOCOL
            seen = "no readings"
            if values and is_knob:
                _, highest_possible = knob.ends
                seen = f"{min(values)} to {max(values)} of {highest_possible}"
            print(f"  knob {index + 1}: {seen}")
