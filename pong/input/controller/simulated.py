"""Simulates a controller with one knob and one button, for people who have no Arduino.

It is used when the port is set to `sim`, and the mouse works it. It acts like an open serial port
and sends the same lines as the real sketch, so the rest of the game treats it like a real board.
"""

from random import Random

from pong.decoding import protocol
from pong.input.controller.ports import Board

BOARD = Board(device="sim", name="Simulated controller", identity="sim")
# The most that is added to or taken from a reading. Readings go from 0 to 4092 (4 times 1023).
NOISE = 3
MAX_BUFFERED_LINES = 200  # older lines that nobody has read are lost, like a real port's


class SimulatedController:
    """A pretend board and its serial port. Call `run_until` to make it send lines."""

    def __init__(self) -> None:
        self.baudrate = protocol.BAUD
        self.knob_position = 0.5  # 0 to 1
        self.is_button_down = False
        self.was_pressed = False  # since the last line was sent
        self.lines_sent = 0
        self.buffer = b""  # sent, but not read yet
        self.random = Random(0)

    def open(self, board: Board, baud: int) -> "SimulatedController":
        """Return this object as the open port. It is used in place of `ports.open_board`."""
        return self

    def turn_to(self, position: float) -> None:
        """Turn the knob to a position from 0 to 1."""
        self.knob_position = position

    def press(self, *, down: bool) -> None:
        """Press or release the button."""
        self.is_button_down = down
        if down:
            self.was_pressed = True  # a click can be over before the next line is sent

    def run_until(self, now: float) -> None:
        """Send the lines that a real board would have sent by this time, in seconds."""
        lines_due = int(now * protocol.LINES_PER_SECOND)
        for _ in range(min(lines_due - self.lines_sent, MAX_BUFFERED_LINES)):
            self._send_line()
        self.lines_sent = lines_due

    def _send_line(self) -> None:
        noise = self.random.uniform(-NOISE, NOISE)
        value = round(self.knob_position * protocol.FULL_SCALE + noise)
        value = min(max(value, 0), protocol.FULL_SCALE)
        knobs = (value, None)  # there is no second knob
        line = protocol.encode(protocol.Reading(knobs, self.is_button_down or self.was_pressed))
        self.was_pressed = False
        max_bytes = MAX_BUFFERED_LINES * len(line)
        self.buffer = (self.buffer + line)[-max_bytes:]

    # ---- The methods of a serial port ----

    def read(self, size: int, /) -> bytes:
        """Remove up to `size` bytes from the buffer, and return them."""
        data = self.buffer[:size]
        self.buffer = self.buffer[size:]
        return data

    def write(self, data: bytes, /) -> int:
        """Ignore the bytes, like a board that has no LEDs or buzzer. Return how many there were."""
        return len(data)

    def reset_input_buffer(self) -> None:
        """Discard the bytes that have not been read."""
        self.buffer = b""

    def close(self) -> None:
        self.reset_input_buffer()
