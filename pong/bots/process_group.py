"""Ends a process together with any helpers that it has started.

On Linux and macOS, they form a *process group*, which one signal ends. Windows has *jobs* instead.
"""

import os
import signal
import sys
from contextlib import suppress
from functools import cache

# From the Windows API:
CURRENT_PROCESS = -1
EXTENDED_LIMIT_INFORMATION = 9
LIMITS_LAYOUT = "2qI2NIP2I6Q4N"  # the fields of JOBOBJECT_EXTENDED_LIMIT_INFORMATION
LIMIT_FLAGS_OFFSET = 16  # bytes
KILL_ON_JOB_CLOSE = 0x2000


def kill_group(leader_id: int) -> None:
    """End the group that this process leads. Do nothing on Windows, or if none of it is left."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(leader_id, signal.SIGKILL)


def exit_with_helpers() -> None:
    """End this process and its helpers at once. It works from any thread."""
    kill_group(os.getpid())
    os._exit(1)


@cache  # once is enough
def start_job() -> None:
    """On Windows, make every process that this one starts from now on end when this one does."""
    if sys.platform == "win32":
        import ctypes
        import struct

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))  # only our exit closes it
        limits = ctypes.create_string_buffer(struct.calcsize(LIMITS_LAYOUT))
        struct.pack_into("I", limits, LIMIT_FLAGS_OFFSET, KILL_ON_JOB_CLOSE)
        kernel.SetInformationJobObject(job, EXTENDED_LIMIT_INFORMATION, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(CURRENT_PROCESS))
