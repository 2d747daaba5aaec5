"""Defines the base class of everything from which a `Controller` gets readings.

A *source* is a serial port or a joystick. It is *live* while readings are arriving. A *poll* is one
check for new bytes, and happens at least once per frame.

The subclasses are in connection.py and joysticks.py. A method here that has only a docstring does
nothing, unless a subclass overrides it.
"""

from collections.abc import Sequence

from pong.decoding.baud_search import TUTORIAL_BAUD
from pong.decoding.formats import DetectedFormat, FormatKind
from pong.decoding.movement import Movement
from pong.decoding.problems import Problem
from pong.decoding.protocol import Reading
from pong.decoding.sketch_calibration import Encoding, SketchCalibration
from pong.decoding.stats import ReadingStats
from pong.input.controller.messages import describe, full_message
from pong.input.controller.ports import Board


class Source:
    """A device that is polled for bytes and readings."""

    def __init__(self, board: Board) -> None:
        self.board = board  # the device's name and port; a joystick has a `Board` too
        self.received = b""  # in the latest poll
        self.readings: list[Reading] = []  # decoded from those bytes
        self.baud = TUTORIAL_BAUD  # the rate at which those bytes arrived; 9600 to begin with
        self.stats = ReadingStats(now=0, last_poll=0)  # how often readings arrive
        self.format = DetectedFormat()  # of the latest readings; it is kept while unplugged
        self.problem: Problem | None = None
        self.movements: dict[int, Movement] = {}  # by knob, for a format that has not been set up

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
    def problem_summary(self) -> str:
        """Return one sentence that says what is wrong, or an empty string."""
        return describe(self.problem, self.board.device)[0] if self.problem else ""

    @property
    def problem_message(self) -> str:
        """Return what is wrong and what to do about it, or an empty string."""
        return full_message(self.problem, self.board.device) if self.problem else ""

    @property
    def summary(self) -> str:
        """Return one line about the readings, for the controller screen."""
        raise NotImplementedError

    def is_restless(self, knob_index: int) -> bool:
        """Return whether this number has not been set up, and has never kept still."""
        return knob_index in self.movements and self.movements[knob_index].is_restless

    def set_leds(self, leds: int) -> None:
        """Light the LEDs, if any. `leds` is 0 for none, 1 or 2 for that LED, or 3 for both."""

    def send(self, command: bytes) -> None:
        """Send one of the full sketch's commands, if it understands them."""

    # ---- For the wizard ----

    @property
    def needs_wizard(self) -> bool:
        """Return whether the wizard should open by itself for this source."""
        return False

    @property
    def is_on_trial(self) -> bool:
        """Return whether the game opened it without asking, and it is not giving readings.

        It may then be some other device, such as a 3D printer, so the wizard leaves it alone.
        """
        return False

    @property
    def encodings(self) -> Sequence[Encoding]:
        """Return the ways in which its bytes might hold numbers, such as "lines" or raw "bytes"."""
        raise NotImplementedError

    def end_trial(self) -> None:
        """Treat it as a controller that the player chose, so that it is no longer on trial."""

    def listen_for_wizard(self) -> None:
        """Accept raw bytes, as sent by `Serial.write`, as well as text, until the next `restart`.

        Normally, bytes that are not text make the game try another baud rate.
        """

    def keep_baud(self) -> None:
        """Stop trying other baud rates, because a knob has been found at this one."""

    def restart(self, calibration: SketchCalibration | None = None) -> None:
        """Start looking for readings again, with the calibrations that are now saved.

        If the wizard has just made a calibration, pass it, and the source is live straight away.
        """
