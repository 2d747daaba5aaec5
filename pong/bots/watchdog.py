"""Ends a program's process when the program hangs, or when the game has gone.

A program that is in an endless loop never returns to the game's code, so only another thread can
notice it. That thread, the *watchdog*, checks ten times per second whether the same call is still
running.
"""

import os
import signal
import sys
import traceback
from collections.abc import Callable
from threading import Thread, main_thread
from time import process_time, sleep

from pong.bots.process_group import exit_with_helpers
from pong.bots.programs import HangError, Program, ProgramError, SourceLine
from pong.bots.time_limits import CHECK_INTERVAL, MAX_OVERRUN, MAX_SILENCE_IN_LOAD, MAX_TO_LOAD

MAX_BLOCKED_CPU_SECONDS = MAX_SILENCE_IN_LOAD + 5  # so a game that is still there acts first


class HangDetector:
    """Measures how long the current call to a program has been running."""

    def __init__(self) -> None:
        self.move_count: int | None = None  # the number of that move; 0 stands for loading
        self.cpu_at_start = 0.0
        # Counting checks, instead of reading a clock, leaves out any time for which the process
        # was suspended.
        self.checks = 0

    def is_hanging(self, move_count: int, cpu_time: float) -> bool:
        """Return whether the program has been in one call for too long.

        Call this every `CHECK_INTERVAL` seconds, with the CPU time that the process has used.
        """
        if move_count != self.move_count:
            self.move_count = move_count
            self.cpu_at_start = cpu_time
            self.checks = 0
        self.checks += 1
        limit = MAX_TO_LOAD if move_count == 0 else MAX_OVERRUN
        cpu_seconds = cpu_time - self.cpu_at_start
        return cpu_seconds > limit.cpu or self.checks * CHECK_INTERVAL > limit.clock


def start_watchdog(program: Program, on_hang: Callable[[ProgramError], object]) -> None:
    """Start the watchdog. If the program hangs, it calls `on_hang` before it ends the process."""
    parent_id = os.getppid()

    def watch() -> None:
        detector = HangDetector()
        while os.getppid() == parent_id:  # a process whose parent has gone is given a new one
            if sys.platform != "win32":
                # If a huge calculation blocks this thread, and the game is no longer there to end
                # the process, the system does so after this much CPU time.
                signal.setitimer(signal.ITIMER_PROF, MAX_BLOCKED_CPU_SECONDS)
            sleep(CHECK_INTERVAL)
            if program.is_running and detector.is_hanging(program.move_count, process_time()):
                on_hang(program.make_error(_main_thread_stack(), "it hangs here", HangError))
                break
        exit_with_helpers()

    Thread(target=watch, name="watchdog", daemon=True).start()


def _main_thread_stack() -> list[SourceLine]:
    """Return the lines that the main thread is running, with the innermost call last."""
    # A frame here is Python's record of one function call, and not a picture on the screen.
    thread_id = main_thread().ident or 0  # never None here, but the type checker cannot know that
    current_frame = sys._current_frames()[thread_id]
    stack = traceback.extract_stack(current_frame)
    return [SourceLine(frame.filename, frame.lineno) for frame in stack]
