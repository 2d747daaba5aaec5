"""Lists the reasons why a serial port may not be giving readings."""

from enum import Enum, auto
from typing import NamedTuple


class Cause(Enum):
    """Why a port is not giving readings, or is giving them badly."""

    MISSING = auto()  # there is no port of that name
    UNPLUGGED = auto()
    PERMISSION = auto()
    BUSY = auto()  # another program has it open
    BROKEN = auto()  # any other error from the port
    DRIVER = auto()  # Windows says that the device is not functioning
    REFUSED_BAUD = auto()
    SILENCE = auto()  # nothing has arrived, or only a few lines at the start
    FELL_SILENT = auto()  # the game's own sketch was sending, and has stopped
    UNRECOGNISED = auto()  # bytes arrive, but the game finds no readings in them
    NEWER_SKETCH = auto()  # the board has the game's own sketch, but from a later release
    FAILED_TRIAL = auto()  # a board on trial gave no readings; it may be in another project now
    WAITING_FOR_TURN = auto()  # its sketch sends on change, and no knob is turning
    SLOW = auto()  # readings arrive too seldom to play well
    BURSTS = auto()  # the USB driver holds readings back, and delivers many at once


class Problem(NamedTuple):
    """A cause, with any detail that its message needs."""

    cause: Cause
    detail: str = ""

    @property
    def wizard_may_help(self) -> bool:
        """Return whether to offer the wizard.

        That is worth trying if the port works, but the game finds no knobs in what it sends.
        """
        return self.cause in (Cause.SILENCE, Cause.UNRECOGNISED)

    @property
    def may_be_another_device(self) -> bool:
        """Return whether the port opened, but the device did not act like a controller."""
        return self.wizard_may_help or self.cause in (Cause.REFUSED_BAUD, Cause.FAILED_TRIAL)
