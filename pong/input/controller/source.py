"""The base class of whatever gives a controller its readings: a serial port or a joystick."""

from collections.abc import Sequence

from pong.decoding.baud_search import TUTORIAL_BAUD
from pong.decoding.formats import DetectedFormat, FormatKind
from pong.decoding.problems import Problem
from pong.decoding.protocol import Reading
from pong.decoding.sketch_calibration import Encoding, SketchCalibration
from pong.decoding.stats import ReadingStats
from pong.input.controller.ports import Board


class Source:
    """A device that is polled for bytes and readings."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.received = b""  # in the latest poll
        self.readings: list[Reading] = []  # decoded from those bytes
        self.baud = TUTORIAL_BAUD  # at which they arrived
        self.stats = ReadingStats(0, 0)
        self.format = DetectedFormat()  # of the latest readings; it is kept while unplugged
        self.problem: Problem | None = None

    @property
    def is_open(self) -> bool:
        """Return whether the game is listening to the device."""
        raise NotImplementedError

    @property
    def is_live(self) -> bool:
        """Return whether readings are coming."""
        raise NotImplementedError

    @property
    def has_worked(self) -> bool:
        """Return whether it has given readings in this run, even if it gives none now."""
        return self.format.kind is not FormatKind.UNKNOWN

    @property
    def problem_message(self) -> str:
        """Return what is wrong and what to do about it, or an empty string."""
        return self.problem.message(self.board.device) if self.problem else ""

    @property
    def summary(self) -> str:
        """Return one line about the readings, for the controller screen."""
        raise NotImplementedError

    def set_leds(self, leds: int) -> None:
        """Light these LEDs, a bit for each, if it has any."""

    def send(self, command: bytes) -> None:
        """Send one of our sketch's commands, if it understands them."""

    # ---- For controller set-up ----

    @property
    def needs_set_up(self) -> bool:
        """Return whether controller set-up should open by itself for this source."""
        return False

    @property
    def is_on_trial(self) -> bool:
        """Return whether it was opened without asking, and has yet to send what it used to."""
        return False

    @property
    def encodings(self) -> Sequence[Encoding]:
        """Return the ways in which its bytes might be split into numbers."""
        raise NotImplementedError

    def claim(self) -> None:
        """Take it as the player's controller, whatever it sends."""

    def listen_for_set_up(self) -> None:
        """Accept anything that could be a knob's numbers, until the next `restart`."""

    def keep_baud(self) -> None:
        """Stop trying other baud rates, because a knob has been found at this one."""

    def restart(self, calibration: SketchCalibration | None = None) -> None:
        """Decode afresh, by what is now known of the board. Pass any calibration made just now."""
