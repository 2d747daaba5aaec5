"""Ends the process when a user's program (a computer player in a .py file) hangs or is too slow.

The game calls a program again and again for its next move, and allows it a certain time per move.
The program's `seconds_behind` estimates how much more time than that it has used.

A second thread checks ten times per second whether a program's code is running. If it is, the
thread adds a tenth of a second to `seconds_behind`. At each move, programs.py subtracts the allowed
time. So one slow move does no harm, but a program that is too slow on average falls ever further
behind.
"""

import os
import sys
import traceback
from collections.abc import Callable
from threading import Thread, main_thread
from time import sleep

from pong.bots.programs import Program, ProgramError, SourceLine

CHECK_INTERVAL = 0.1  # seconds
MAX_SECONDS_BEHIND = 3


def start_watchdog(
    on_hang: Callable[[ProgramError], object], on_check: Callable[[], object] = lambda: None
) -> None:
    """Start the thread that watches every program in this process.

    It calls `on_check` at every check. If a program falls too far behind, it calls `on_hang` and
    then ends the whole process, because Python cannot stop a single thread.
    """

    def watch() -> None:
        while True:
            sleep(CHECK_INTERVAL)
            on_check()
            program = Program.running  # None while the game's own code is running
            if program is None:
                continue
            program.seconds_behind += CHECK_INTERVAL
            if program.seconds_behind > MAX_SECONDS_BEHIND:
                reason = "it hangs here, or is far too slow"
                on_hang(program.make_error(_main_thread_stack(), reason))
                os._exit(1)  # sys.exit would end only this thread

    Thread(target=watch, name="watchdog", daemon=True).start()


def _main_thread_stack() -> list[SourceLine]:
    """Return the lines that the main thread is running, with the innermost call last."""
    # A frame here is Python's record of one function call, and not a picture on the screen.
    thread_id = main_thread().ident or 0  # never None here, but the type checker cannot know that
    current_frame = sys._current_frames()[thread_id]
    stack = traceback.extract_stack(current_frame)
    return [SourceLine(frame.filename, frame.lineno) for frame in stack]
