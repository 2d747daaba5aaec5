"""A model of an FTDI USB-serial chip and its driver, as on a classic Arduino Nano.

It has the default settings that FTDI's application note AN232B-04 describes. The chip sends a
packet when it is full, or when its latency timer runs out. The driver passes the bytes on when
a short packet arrives, or when its buffer is full. So a fast sketch's lines come late, in bursts.
"""

from math import inf
from random import Random
from typing import NamedTuple

PACKET_BYTES = 62  # not counting two status bytes
DRIVER_BUFFER_BYTES = 64 * PACKET_BYTES  # the driver asks for 4 kB at a time
LATENCY_TIMER_MS = 16
ENDLESS_MATCH_OPTIONS = (
    "match = {serve_wait = 0, winning_score = 99}\n"  # options for play with no breaks
)

JUMPS_PER_SECOND = 4
MIN_KNOB_JUMP = 100  # ADC counts
MIN_PADDLE_MOVE = 20  # court units; after less, the paddle has not followed the knob


class Ftdi:
    """The chip and the driver, which go between a simulated board and its `Cable`."""

    def __init__(self, board):
        self.board = board
        self.baud = board.baud
        self.chip_buffer = b""
        self.driver_buffer = b""
        self.ms = 0  # the simulated time
        self.last_packet_ms = 0
        self.leftover_ms = 0.0  # the part of a millisecond that has not been run yet
        self.planned_turns = {}  # by time in ms: where the first knob goes then

    def run(self, seconds, received=b""):
        """Run the board for some time, and return the bytes that the driver passes on."""
        self.board.run(0, received)
        whole_ms, self.leftover_ms = divmod(self.leftover_ms + 1000 * seconds, 1)
        return b"".join(self._run_one_ms() for _ in range(int(whole_ms)))

    def _run_one_ms(self):
        if self.ms in self.planned_turns:
            self.board.turn(0, self.planned_turns.pop(self.ms))
        self.ms += 1
        self.chip_buffer += self.board.run(0.001)
        is_packet_full = len(self.chip_buffer) >= PACKET_BYTES
        if not is_packet_full and self.ms - self.last_packet_ms < LATENCY_TIMER_MS:
            return b""
        self.last_packet_ms = self.ms
        self.driver_buffer += self.chip_buffer[:PACKET_BYTES]
        self.chip_buffer = self.chip_buffer[PACKET_BYTES:]
        if is_packet_full and len(self.driver_buffer) < DRIVER_BUFFER_BYTES:
            return b""
        delivered = self.driver_buffer
        self.driver_buffer = b""
        return delivered


class Frame(NamedTuple):
    """What one frame of the game showed."""

    ms: int
    paddle_y: float
    is_waiting: bool  # for the controller


def measure_delays(game, ftdi, seconds):
    """Make the knob jump four times per second, and measure how soon the paddle follows.

    Return a list of the delays in milliseconds, and the number of frames in which the game was
    waiting for the controller. A jump may come at any moment of a frame.
    """
    random = Random(1)
    counts = 512
    delays = []
    waiting_frames = 0

    def current_frame():
        is_waiting = not game.playing or game.counting_down or "silent" in game.notice
        return Frame(ftdi.ms, game.match.court.paddles[0].y, is_waiting)

    for _ in range(JUMPS_PER_SECOND * seconds):
        far_enough = [target for target in range(50, 974) if abs(target - counts) >= MIN_KNOB_JUMP]
        counts = random.choice(far_enough)
        jump_ms = ftdi.ms + random.randrange(50)
        ftdi.planned_turns[jump_ms] = counts
        start_y = current_frame().paddle_y
        frames = game.run(1 / JUMPS_PER_SECOND, current_frame)
        waiting_frames += sum(frame.is_waiting for frame in frames)
        delays.append(_arrival_ms(frames, start_y) - jump_ms)
    return delays, waiting_frames


def _arrival_ms(frames, start_y):
    """Return the time of the first frame that shows 90% of the paddle's move, or infinity."""
    distance = frames[-1].paddle_y - start_y
    if abs(distance) > MIN_PADDLE_MOVE:
        for frame in frames:
            if (frame.paddle_y - start_y) / distance >= 0.9:
                return frame.ms
    return inf
