"""`pong controller check`: 20 seconds with a real board, and a report to paste anywhere."""

import platform
import time
from itertools import pairwise

from pong import __version__
from pong.decoding import protocol
from pong.decoding.protocol import Reading
from pong.input.controller.connection import SerialConnection
from pong.input.controller.port_manager import PortManager
from pong.support.files import PongError

POLL_EVERY = 0.002  # seconds
CONNECT_WITHIN = 8


class Check:
    def __init__(self, port_manager: PortManager) -> None:
        self.port_manager = port_manager
        self.heard: list[tuple[float, list[Reading]]] = []  # in the latest step, poll by poll
        self.tail = b""

    def run(self) -> None:
        print(f"Knob Pong {__version__}, Python {platform.python_version()}")
        print(f"System: {platform.platform()}", flush=True)
        connection = self._connect()
        print(f"Speaks: {connection.style.name} at {connection.search.baud} baud")
        self._listen(connection, "Leave the knobs alone, near the middle", 4)
        gaps = [after - before for (before, _), (after, _) in pairwise(self.heard)]
        print(f"  {connection.summary}; longest gap {1000 * max(gaps, default=4):.0f} ms")
        self._show_knobs(connection)
        self._listen(connection, "Turn each knob from end to end, and press each button", 12)
        self._show_knobs(connection)
        seen = [n + 1 for n in range(2) if any(r.buttons >> n & 1 for r in self._readings())]
        print(f"  buttons pressed: {', '.join(map(str, seen)) or 'none'}")
        for side, name in enumerate(("left", "right")):
            connection.light(1 << side)
            connection.send(protocol.tone_command(440 + 220 * side, 500))
            self._listen(
                connection, f"With our sketch, the {name} LED is lit and the piezo beeps", 2
            )
        print(f"At the end: {connection.trouble or connection.summary}")

    def _connect(self) -> SerialConnection:
        port_manager, give_up_at = self.port_manager, time.perf_counter() + CONNECT_WITHIN
        while not port_manager.working and time.perf_counter() < give_up_at:
            self._poll()
            self.tail = (
                self.tail + b"".join(connection.received for connection in port_manager.connections)
            )[-48:]
            if port_manager.now and not (port_manager.connections or port_manager.listing):
                break
        for board in port_manager.boards:
            print(f"Board: {board} ({board.identity})")
        for connection in port_manager.connections:
            if connection.live:
                return connection
        if any(connection.is_open for connection in port_manager.connections) or self.tail:
            print(f"Last bytes: {self.tail!r}")
        troubles = [
            connection.trouble or f"{connection.board} gave no readings."
            for connection in port_manager.connections
        ]
        raise PongError(troubles[0] if troubles else "Name the board's port: --port DEVICE.")

    def _listen(self, connection: SerialConnection, task: str, seconds: float) -> None:
        print(f"{task} ({seconds} s)...", flush=True)
        self.heard, end = [], time.perf_counter() + seconds
        while (now := self._poll()) < end:
            if not connection.is_open:
                raise PongError(connection.trouble or f"{connection.board} has gone.")
            if connection.readings:
                self.heard.append((now, connection.readings))

    def _poll(self) -> float:
        time.sleep(POLL_EVERY)
        self.port_manager.poll(now := time.perf_counter())
        return now

    def _readings(self) -> list[Reading]:
        return [reading for _, readings in self.heard for reading in readings]

    def _show_knobs(self, connection: SerialConnection) -> None:
        for n, usual in enumerate(connection.style.scales):
            values = [value for each in self._readings() if (value := each.knobs[n]) is not None]
            scale = connection.stats.scale(n, usual)
            seen = f"{min(values)} to {max(values)} of {scale}" if values else "no readings"
            print(f"  knob {n + 1}: {seen}")
