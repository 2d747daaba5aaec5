"""Ends the process when a user's program hangs.

A program that is in an endless loop never returns to the game's code, so only another thread can
notice it. That thread, the *watchdog*, checks ten times per second whether the same call is still
running. time_limits.py has the limits, and explains CPU time and clock time.
"""

import os
import sys
import traceback
from collections.abc import Callable
from threading import Thread, main_thread
from time import process_time, sleep

from pong.bots import programs
from pong.bots.programs import Program, ProgramError, SourceLine
from pong.bots.time_limits import MAX_OVERRUN, MAX_TO_LOAD

CHECK_INTERVAL = 0.1  # seconds


class HangDetector:
    """Measures how long the current call to a program has been running."""

    def __init__(self) -> None:
        self.call: tuple[Program, int] | None = None  # the program, and the number of its move
        self.cpu_at_start = 0.0
        # Counting checks, instead of reading a clock, leaves out any time for which the process
        # was suspended.
        self.checks = 0

    def is_hanging(self, program: Program, cpu_time: float) -> bool:
        """Return whether the running program has been in one call for too long.

        Call this every `CHECK_INTERVAL` seconds, with the CPU time that the process has used.
        """
        call = (program, program.move_count)
        if call != self.call:
            self.call = call
            self.cpu_at_start = cpu_time
            self.checks = 0
        self.checks += 1
        limit = MAX_TO_LOAD if program.move_count == 0 else MAX_OVERRUN
        cpu_seconds = cpu_time - self.cpu_at_start
        return cpu_seconds > limit.cpu or self.checks * CHECK_INTERVAL > limit.clock


def start_watchdog(
    on_hang: Callable[[ProgramError], object], on_check: Callable[[], object] = lambda: None
) -> None:
    """Start the thread that watches every program in this process.

    It calls `on_check` at every check. If a program hangs, it calls `on_hang` and then ends the
    whole process, because Python cannot stop a single thread. It also ends the process if either
    of those functions raises an exception.
    """

    def watch() -> None:
        detector = HangDetector()
        try:
            while True:
                sleep(CHECK_INTERVAL)
                on_check()
                program = programs.running  # None while the game's own code is running
                if program and detector.is_hanging(program, process_time()):
                    on_hang(program.make_error(_main_thread_stack(), "it hangs here"))
                    return
        finally:
            os._exit(1)  # sys.exit would end only this thread

    Thread(target=watch, name="watchdog", daemon=True).start()


def _main_thread_stack() -> list[SourceLine]:
    """Return the lines that the main thread is running, with the innermost call last."""
    # A frame here is Python's record of one function call, and not a picture on the screen.
    thread_id = main_thread().ident or 0  # never None here, but the type checker cannot know that
    current_frame = sys._current_frames()[thread_id]
    stack = traceback.extract_stack(current_frame)
    return [SourceLine(frame.filename, frame.lineno) for frame in stack]
