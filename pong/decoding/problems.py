"""The reasons why a serial port is not giving readings, and what to tell the player about each.

A *reading* is the knobs' values at one moment. `device` is a port's name, such as COM3.
The second half of the file turns the errors of pyserial, the serial library, into these reasons.
"""

import errno
import os
import re
import sys
from contextlib import suppress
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
    # If a board was a controller last time, the game opens its port without asking, as a *trial*.
    # The trial fails if no readings arrive. The board may now be in use for another project, so
    # the game closes the port again.
    FAILED_TRIAL = auto()
    WAITING_FOR_TURN = auto()  # its sketch sends only while a knob turns, and no knob is turning
    SLOW = auto()  # readings arrive too seldom to play well
    BURSTS = auto()  # the USB driver holds readings back, and delivers many at once


class Problem(NamedTuple):
    """A cause, with any detail that its message needs."""

    cause: Cause
    detail: str = ""

    def summary(self, device: str) -> str:
        """Return one sentence that says what is wrong with this port."""
        summary, _ = MESSAGES[self.cause]
        return summary.format(device=device, detail=self.detail)

    def advice(self, device: str) -> str:
        """Return what to do about it, which may be an empty string."""
        _, advice = MESSAGES[self.cause]
        return advice.format(device=device, detail=self.detail)

    def message(self, device: str) -> str:
        """Return the summary, followed by the advice."""
        return f"{self.summary(device)} {self.advice(device)}".strip()

    @property
    def wizard_may_help(self) -> bool:
        """Return whether to offer controller set-up, in which the player calibrates the knobs.

        That is worth trying if the port works, but the game finds no knobs in what it sends.
        """
        return self.cause in (Cause.SILENCE, Cause.UNRECOGNISED)

    @property
    def may_be_another_device(self) -> bool:
        """Return whether the port opened, but the device did not act like a controller."""
        return self.wizard_may_help or self.cause in (Cause.REFUSED_BAUD, Cause.FAILED_TRIAL)


# Shown in place of the list of boards, on the screen or in the terminal, when that list is empty.
NO_BOARD_MESSAGE = (
    "No USB serial board is plugged in. If one is, try another cable, since some only carry power;"
    " or install the driver for its USB chip, such as a CH340 or a CP210x."
)
# For each cause: what is wrong, and what to do. Together they fit on two lines of the screen.
MESSAGES = {
    Cause.MISSING: ("There is no port {device}.", "Plug the board in, or check the name."),
    Cause.UNPLUGGED: ("The controller was unplugged.", ""),
    Cause.PERMISSION: ("No permission to open {device}.", "{detail}"),
    Cause.BUSY: (
        "{device} is busy.",
        "Close the Serial Monitor, or whatever else has it open; the game keeps trying.",
    ),
    Cause.BROKEN: (
        "{device} is not a working serial port ({detail}).",
        "Check the name, or plug it in again.",
    ),
    Cause.DRIVER: (
        "Windows says that {device} is not functioning.",
        "Plug it in again. If it is a CH340 board, install version 3.5 of its driver.",
    ),
    Cause.REFUSED_BAUD: (
        "{device} refuses this baud rate.",
        "Set [controller] baud to the number in its sketch's Serial.begin.",
    ),
    Cause.SILENCE: ("The board on {device} sends nothing.", ""),
    Cause.UNRECOGNISED: ("The board on {device} has not been set up for what it sends.", ""),
    Cause.WAITING_FOR_TURN: ("The controller on {device} is connected.", "Turn the knob to play."),
    Cause.SLOW: (
        "The controller sends a reading only every {detail} seconds, so the paddle lags.",
        "Shorten the delay in its sketch to delay(20).",
    ),
    Cause.BURSTS: (
        "The controller's readings arrive in bursts, {detail} seconds apart.",
        "Upload this version's sketch, or set the port's latency timer to 1 ms.",
    ),
    Cause.FELL_SILENT: (
        "The controller has stopped sending.",
        "Check its cable, and close any other program that reads {device}.",
    ),
    Cause.NEWER_SKETCH: (
        "The board on {device} has a newer sketch than this game can read.",
        "Update the game.",
    ),
    Cause.FAILED_TRIAL: (
        "The board on {device} no longer sends what it used to, so the game has closed its port.",
        "",
    ),
}


# pyserial gives most errors no errno, and only quotes the system's error in a message of its own:
# "...: PermissionError(13, 'Access is denied.', None, 5)", or "...: (5, 'Input/output error')".
QUOTED_ERROR = re.compile(
    r"""\((?P<errno>\d+), ['"](?P<text>.*)['"](, None, (?P<windows_code>\d+))?\)"""
)
# How the message of pyserial's error begins, outside Windows, if a port cannot use a baud rate.
REFUSED_BAUD_MESSAGES = (
    "Failed to set custom baud rate",
    "Invalid baud rate",
    f"({errno.EINVAL}, ",
)
# Windows' error codes, with the names that Microsoft gives them.
WINDOWS_ERRORS = {
    2: Cause.MISSING,  # FILE_NOT_FOUND
    3: Cause.MISSING,  # PATH_NOT_FOUND
    5: Cause.BUSY,  # ACCESS_DENIED
    22: Cause.UNPLUGGED,  # BAD_COMMAND
    31: Cause.DRIVER,  # GEN_FAILURE
    32: Cause.BUSY,  # SHARING_VIOLATION
    87: Cause.REFUSED_BAUD,  # INVALID_PARAMETER
    433: Cause.UNPLUGGED,  # NO_SUCH_DEVICE
    995: Cause.UNPLUGGED,  # OPERATION_ABORTED
    1167: Cause.UNPLUGGED,  # DEVICE_NOT_CONNECTED
}
USUAL_SERIAL_GROUP = "dialout"  # on Linux, its members may open serial ports
ROOT_GROUP_ID = 0


def problem_from_error(device: str, error: Exception) -> Problem:
    """Return the problem behind an error from opening a port or from changing its baud rate."""
    message = str(error)
    quoted = QUOTED_ERROR.search(message)
    if quoted and quoted["windows_code"]:
        was_opening = message.startswith("could not open")
        code = int(quoted["windows_code"])
        return _windows_problem(code, quoted["text"], was_opening=was_opening)
    if message.startswith(REFUSED_BAUD_MESSAGES):
        return Problem(Cause.REFUSED_BAUD)
    error_number = int(quoted["errno"]) if quoted else getattr(error, "errno", None)
    if not error_number:
        return Problem(Cause.BROKEN, message)
    return _errno_problem(error_number, device)


def _windows_problem(code: int, text: str, *, was_opening: bool) -> Problem:
    """Return the problem that one of Windows' error codes stands for."""
    if code not in WINDOWS_ERRORS:
        return Problem(Cause.BROKEN, text.rstrip("."))
    cause = WINDOWS_ERRORS[code]
    if cause is Cause.BUSY and not was_opening:
        # No other program can take a port that the game has open, so the board was unplugged.
        return Problem(Cause.UNPLUGGED)
    return Problem(cause)


def _errno_problem(error_number: int, device: str) -> Problem:
    """Return the problem that an error number from Linux or macOS stands for."""
    if error_number in (errno.ENOENT, errno.ENODEV, errno.ENXIO):  # no such file, or device
        return Problem(Cause.MISSING)
    if error_number in (errno.EBUSY, errno.EAGAIN):
        return Problem(Cause.BUSY)
    if error_number in (errno.EACCES, errno.EPERM):
        return Problem(Cause.PERMISSION, _permission_advice(device))
    if error_number == errno.EIO:  # input/output error
        return Problem(Cause.BROKEN, "it does not answer, and may have been unplugged")
    if error_number == errno.ENOTTY:  # "not a terminal"; a serial port counts as a terminal
        return Problem(Cause.BROKEN, "it is a file, or another kind of device")
    return Problem(Cause.BROKEN, os.strerror(error_number))


def _permission_advice(device: str) -> str:
    """Return advice to join the group of users that owns this port."""
    group = USUAL_SERIAL_GROUP
    if sys.platform != "win32":
        import grp  # Windows has no such module

        with suppress(OSError, KeyError):  # the port has gone, or its group has no name
            group_id = os.stat(device).st_gid
            if group_id != ROOT_GROUP_ID:  # joining root's group would be unsafe
                group = grp.getgrgid(group_id).gr_name
    return f"Join the group {group} (sudo usermod -aG {group} $USER), then log out and in."
