"""Whatever gives a box its readings: a board on a serial port (link.py), or a joystick."""

from collections.abc import Sequence

from pong.decoding.decoder import DetectedFormat
from pong.decoding.plausibility import HOBBY_BAUD
from pong.decoding.protocol import Reading
from pong.decoding.sketch_calibration import Encoding, SketchCalibration
from pong.decoding.stats import ReadingStats
from pong.input.controller.ports import Board


class Source:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.received = b""  # in the latest poll
        self.readings: list[Reading] = []  # what that was found to mean
        self.stats = ReadingStats(0, 0)
        self.style = DetectedFormat()  # of the latest readings; it outlasts an unplugging
        self.baud = HOBBY_BAUD

    @property
    def is_open(self) -> bool:
        raise NotImplementedError

    @property
    def live(self) -> bool:
        """Whether readings are coming."""
        raise NotImplementedError

    @property
    def trouble(self) -> str:
        raise NotImplementedError

    @property
    def summary(self) -> str:
        raise NotImplementedError

    def light(self, leds: int) -> None:
        """If it has LEDs."""

    def send(self, command: bytes) -> None:
        """If it takes our sketch's commands."""

    # ---- For Teach ----

    @property
    def encodings(self) -> Sequence[Encoding]:
        """The ways in which what it sends might be split, the likeliest first."""
        raise NotImplementedError

    def begin_teaching(self) -> None:
        """From now on, it may send anything."""

    def hold_baud(self) -> None:
        """A knob has been found at this rate."""

    def start_over(self, lesson: SketchCalibration | None = None) -> None:
        """Teach is over, or what is known of it has changed. `lesson` was learnt just now."""
