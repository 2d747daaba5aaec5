"""Works out which `Problem` is behind an error from pyserial, on each operating system."""

import errno
import os
import re
import sys
from contextlib import suppress

from pong.decoding.problems import Cause, Problem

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
