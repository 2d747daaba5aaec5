"""A box for people who have no board: one knob and one button, speaking the real protocol."""

from random import Random

from pong.decoding import protocol
from pong.input.controller.ports import Board

BOARD = Board("sim", "Simulated box", "sim")
NOISE = 3  # out of 4092, either way
MAX_LINES = 200  # waiting to be read, as in a real port's buffer


class SimulatedController:
    def __init__(self) -> None:
        self.baudrate = protocol.BAUD
        self.turn = 0.5  # of the knob, 0 to 1
        self.down = self.tapped = False
        self.lines_sent = 0
        self.waiting = b""
        self.random = Random(0)

    def open(self, board: Board, baud: int) -> "SimulatedController":
        return self

    def turn_to(self, turn: float) -> None:
        self.turn = turn

    def press(self, *, down: bool) -> None:
        self.down = down
        self.tapped |= down  # a click can be over before the next line is due

    def run_until(self, now: float) -> None:
        due = int(now * protocol.LINES_PER_SECOND)
        for _ in range(min(due - self.lines_sent, MAX_LINES)):
            knob = round(self.turn * protocol.FULL_SCALE + self.random.uniform(-NOISE, NOISE))
            knob = min(max(knob, 0), protocol.FULL_SCALE)
            line = protocol.encode(protocol.Reading((knob, None), self.down or self.tapped))
            self.tapped = False
            self.waiting = (self.waiting + line)[-MAX_LINES * len(line) :]
        self.lines_sent = due

    def read(self, size: int, /) -> bytes:
        data, self.waiting = self.waiting[:size], self.waiting[size:]
        return data

    def write(self, data: bytes, /) -> int:
        return len(data)  # like a real box with no LEDs and no piezo

    def reset_input_buffer(self) -> None:
        self.waiting = b""

    def close(self) -> None:
        self.reset_input_buffer()
