"""Why a controller is not working, and what to do about it, in plain words."""

import errno
import os
import re
import sys
from enum import Enum, auto
from typing import NamedTuple


class Cause(Enum):
    MISSING = auto()
    UNPLUGGED = auto()
    PERMISSION = auto()
    BUSY = auto()
    BROKEN = auto()
    DRIVER = auto()
    REFUSED_BAUD = auto()
    SILENCE = auto()
    FELL_SILENT = auto()
    WRONG_BAUD = auto()
    RAW = auto()
    UNKNOWN_FORMAT = auto()
    NEWER_SKETCH = auto()
    LET_GO = auto()
    RESTING = auto()
    WAITING = auto()
    NO_NUMBER = auto()
    LONG_LINES = auto()
    SLOW = auto()
    LUMPS = auto()


class Problem(NamedTuple):
    cause: Cause
    detail: str = ""

    def words(self, device: str) -> str:
        return WORDS[self.cause].format(device=device, detail=self.detail)

    @property
    def teach_may_help(self) -> bool:
        return self.cause in (Cause.UNKNOWN_FORMAT, Cause.WRONG_BAUD, Cause.RAW)

    @property
    def is_silence(self) -> bool:
        return self.cause in (Cause.SILENCE, Cause.WAITING)

    @property
    def is_no_controller(self) -> bool:
        unreadable = (Cause.NO_NUMBER, Cause.LONG_LINES, Cause.REFUSED_BAUD, Cause.LET_GO)
        return self.teach_may_help or self.is_silence or self.cause in unreadable


NO_BOARD = (
    "No USB serial board is plugged in. If one is, try another cable, since some only carry power;"
    " or install the driver for its USB chip, such as a CH340 or a CP210x."
)
# Each fits in two lines of the court, and its first sentence can stand alone.
WORDS = {
    Cause.MISSING: "There is no port {device}. Plug the board in, or check the name.",
    Cause.UNPLUGGED: "{device} was unplugged.",
    Cause.PERMISSION: "No permission to open {device}. {detail}",
    Cause.BUSY: "{device} is busy. Close the Serial Monitor, or whatever else has it open;"
    " the game keeps trying.",
    Cause.BROKEN: "{device} is no working serial port ({detail}). Check the name, or replug it.",
    Cause.DRIVER: "Windows says that {device} is not functioning. Replug it. If it is a CH340"
    " board, install version 3.5 of its driver.",
    Cause.REFUSED_BAUD: "{device} refuses this baud rate. Set [controller] baud to the number in"
    " its sketch's Serial.begin.",
    Cause.SILENCE: "{device} sends nothing. Turn the knob. If nothing comes, the board needs a"
    " sketch, or its sketch may be waiting to be asked.",
    Cause.RESTING: "{device} is open. Turn the knob to play.",
    Cause.WAITING: "{device} sends only zeros. Turn the knob. If nothing changes, its sketch may"
    " be waiting to be asked.",
    Cause.SLOW: "{device} sends a reading only every {detail} seconds, so the paddle trails the"
    " knob. Shorten the delay in its sketch to delay(20).",
    Cause.LUMPS: "{device} delivers its readings in lumps, {detail} seconds apart. Upload this"
    " version's sketch, or set the port's latency timer to 1 ms.",
    Cause.FELL_SILENT: "{device} fell silent. Check its cable, and close any"
    " other program that reads the port.",
    Cause.WRONG_BAUD: "{device} sends no text at {detail} baud. Check [controller] baud against"
    " its Serial.begin.",
    Cause.RAW: "{device} sends raw bytes, or at a rare baud rate. Bytes in groups need our sketch.",
    Cause.UNKNOWN_FORMAT: "{device} sends {detail}, which is no known format.",
    Cause.NO_NUMBER: "{device} sends {detail}, which has no position in it. Upload our sketch, or"
    " print the knob's number.",
    Cause.LONG_LINES: "{device} sends lines of more than {detail} characters. Print less on each.",
    Cause.NEWER_SKETCH: "{device} has a newer sketch than this game can read. Update the game.",
    Cause.LET_GO: "{device} no longer sends what it did, so the game has let go of it.",
}


# pyserial gives most errors no errno, and only quotes the system's within a message of its own:
# "...: PermissionError(13, 'Access is denied.', None, 5)", or "...: (5, 'Input/output error')".
QUOTED_ERROR = re.compile(
    r"""\((?P<errno>\d+), ['"](?P<words>.*)['"](, None, (?P<windows>\d+))?\)"""
)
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


def failure_to_open(device: str, error: Exception) -> Problem:
    """Or to change the baud rate of a port that is open."""
    message, quoted = str(error), QUOTED_ERROR.search(str(error))
    if quoted and quoted["windows"]:
        cause = WINDOWS_ERRORS.get(int(quoted["windows"]), Cause.BROKEN)
        if cause is Cause.BUSY and not message.startswith("could not open"):
            cause = Cause.UNPLUGGED  # a port that we hold is denied us only once it has gone
        return Problem(cause, quoted["words"].rstrip(".") if cause is Cause.BROKEN else "")
    refused = ("Failed to set custom baud rate", "Invalid baud rate", f"({errno.EINVAL}, ")
    if message.startswith(refused):
        return Problem(Cause.REFUSED_BAUD)
    code = int(quoted["errno"]) if quoted else getattr(error, "errno", None)
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO):
        return Problem(Cause.MISSING)
    if code in (errno.EBUSY, errno.EAGAIN):
        return Problem(Cause.BUSY)
    if code in (errno.EACCES, errno.EPERM):
        return Problem(Cause.PERMISSION, _how_to_get_permission(device))
    if code == errno.EIO:
        return Problem(Cause.BROKEN, "it does not answer, and may have been unplugged")
    if code == errno.ENOTTY:
        return Problem(Cause.BROKEN, "it is a file, or another kind of device")
    return Problem(Cause.BROKEN, os.strerror(code) if code else message)


def _how_to_get_permission(device: str) -> str:
    group = "dialout"
    if sys.platform != "win32":
        import grp

        try:
            owner = os.stat(device).st_gid
            group = grp.getgrgid(owner).gr_name if owner else group  # never advise joining root
        except (OSError, KeyError):
            pass
    return f"Join the group {group} (sudo usermod -aG {group} $USER), then log out and in."
