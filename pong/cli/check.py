"""`pong controller check`: 20 seconds with a real board, and a report to paste anywhere."""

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

# In seconds:
POLL_INTERVAL = 0.002
CONNECT_TIMEOUT = 8
RESTING_TIME, TURNING_TIME, OUTPUT_TIME = 4, 12, 2


class Check:
    """Asks the user to do a few things with a board, and prints what the game saw."""

    def __init__(self, port_manager: PortManager) -> None:
        self.port_manager = port_manager
        self.readings: list[Reading] = []  # during the latest task
        self.reading_times: list[float] = []

    def run(self) -> None:
        """Print the report. Raise PongError if the board cannot be played with."""
        print(f"Knob Pong {__version__}, Python {platform.python_version()}")
        print(f"System: {platform.platform()}", flush=True)
        connection = self._connect()
        if connection.needs_set_up:
            self._try_set_up(connection)
        else:
            self._check_knobs(connection)
            self._check_outputs(connection)

    def _connect(self) -> SerialConnection:
        """Wait for a board that either works or would open controller set-up, and return it."""
        port_manager = self.port_manager
        give_up_at = time.perf_counter() + CONNECT_TIMEOUT
        ready: list[SerialConnection] = []
        while not ready and self._poll() < give_up_at:
            if port_manager.has_listed and not port_manager.connections:
                break
            ready = [each for each in port_manager.connections if each.is_live or each.needs_set_up]
        for board in port_manager.boards:
            print(f"Board: {board} ({board.identity})")
        if ready:
            return ready[0]
        if not port_manager.connections:
            raise PongError("Name the board's port: --port DEVICE.")
        first = port_manager.connections[0]
        raise PongError(first.problem_message or f"{first.board} gave no readings.")

    def _try_set_up(self, connection: SerialConnection) -> None:
        """Look for a knob as the first step of controller set-up does, but save nothing."""
        print("This sketch has not been set up.")
        listener = Listener(connection, time.perf_counter())
        task = "Turn one knob all the way down, pause, turn it all the way up, and leave it there"
        self._run_task(connection, task, TURNING_TIME, listener)
        for line in listener.latest_lines:
            print(f"  at {listener.monitor.baud} baud: {line}")
        knob = listener.finder.likeliest_candidate
        if not knob or not knob.is_complete:
            diagnosis = listener.diagnose()
            raise PongError(f"{diagnosis.heading}. {diagnosis.advice}")
        down, up = knob.ends
        print(f"  found a knob that goes from {down:g} to {up:g}")
        print("Run pong, and controller set-up will open.")

    def _check_knobs(self, connection: SerialConnection) -> None:
        print(f"Format: {connection.format.name} at {connection.search.baud} baud")
        self._run_task(connection, "Leave the knobs alone, near the middle", RESTING_TIME)
        gaps = [after - before for before, after in pairwise(self.reading_times)]
        longest_gap = max(gaps, default=RESTING_TIME)
        print(f"  {connection.summary}; longest gap {1000 * longest_gap:.0f} ms")
        self._print_ranges(connection)
        self._run_task(
            connection, "Turn each knob from end to end, and press each button", TURNING_TIME
        )
        self._print_ranges(connection)
        pressed = [
            str(button + 1)
            for button in (0, 1)
            if any(reading.buttons >> button & 1 for reading in self.readings)
        ]
        print(f"  buttons pressed: {', '.join(pressed) or 'none'}")

    def _check_outputs(self, connection: SerialConnection) -> None:
        for side, name in enumerate(("left", "right")):
            connection.set_leds(1 << side)
            connection.send(protocol.tone_command(440 + 220 * side, 500))
            task = f"With our full sketch, the {name} LED is lit and the piezo beeps"
            self._run_task(connection, task, OUTPUT_TIME)
        print(f"At the end: {connection.problem_message or connection.summary}")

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
        time.sleep(POLL_INTERVAL)
        now = time.perf_counter()
        self.port_manager.poll(now)
        return now

    def _print_ranges(self, connection: SerialConnection) -> None:
        controller = Controller(connection, connection.known_boards)
        for index, knob in enumerate(controller.knobs):
            values = [value for each in self.readings if (value := each.knobs[index]) is not None]
            is_knob = controller.is_knob_wired[index] or controller.format is OWN_PROTOCOL
            seen = "no readings"
            if values and is_knob:
                seen = f"{min(values)} to {max(values)} of {knob.ends[1]}"
            print(f"  knob {index + 1}: {seen}")
