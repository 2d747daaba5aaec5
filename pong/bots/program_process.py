"""Starts a user's program in a process of its own, and asks it for moves.

This is the game's end of the pipe. program_main.py is the other end. The messages are:

    The game sends                  The program's process answers
    `Request`, once                 True, when the file has been loaded
    A view, in each tick            The y that `move` returned
    None, at the end of the match   Nothing

In place of any answer it may send a `ProgramError`, and then it makes no more moves.
"""

import subprocess
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from math import inf
from pathlib import Path
from threading import Event, Thread
from typing import Any

from pong.bots.child import ChildProcess
from pong.bots.pipe import STDOUT
from pong.bots.program_main import Request
from pong.bots.programs import HangError, ProgramError
from pong.bots.time_limits import (
    CHECK_INTERVAL,
    MAX_SILENCE_IN_LOAD,
    MAX_SILENCE_IN_MOVE,
    PER_MOVE_IN_DUEL,
    PER_MOVE_IN_WINDOW,
)
from pong.support.files import file_error, read_file
from pong.support.text import make_printable

MAX_FILE_KB = 256


class ProgramProcess:
    """A program that is loaded for one match. Call `close` when the match ends."""

    def __init__(self, path: Path, seed: int, *, in_duel: bool = False) -> None:
        """Start the process, and wait until the file has run. Raise PongError if that fails."""
        source = _read_source(path)
        self.name = make_printable(str(path), replacement="?")
        self.answer_count = 0
        self.max_silence = inf  # seconds; there is a limit only while an answer is being waited for
        self.has_hung = False
        self.closed = Event()
        # In a duel, what programs print would be mixed up with the results.
        output = subprocess.DEVNULL if in_duel else STDOUT
        self.child = ChildProcess("pong.bots.program_main", output)
        Thread(target=self._guard, name="program guard", daemon=True).start()
        try:
            self.send(
                Request(path, source, seed, PER_MOVE_IN_DUEL if in_duel else PER_MOVE_IN_WINDOW)
            )
            self._receive(MAX_SILENCE_IN_LOAD)
        except BaseException:
            self.close()
            raise

    def send(self, message: object) -> None:
        """Send the program a view, without waiting for its answer."""
        self.child.pipe.send(message)

    def receive_target(self) -> float:
        """Wait for the y where the program wants its paddle. Raise ProgramError if it fails."""
        return float(self._receive(MAX_SILENCE_IN_MOVE))

    def close(self) -> None:
        """End the program and its helpers. Closing it again does nothing."""
        if not self.closed.is_set():
            self.closed.set()
            self.child.close()

    def _receive(self, max_seconds: float) -> Any:
        self.max_silence = max_seconds
        try:
            answer = self.child.pipe.receive()
        except EOFError:
            if self.has_hung:
                reason = "it hangs in a single operation, such as a huge calculation"
                raise HangError(f"{self.name}: {reason}", self.name) from None
            raise ProgramError(f"{self.name}: it made Python exit or crash", self.name) from None
        self.max_silence = inf
        self.answer_count += 1
        if isinstance(answer, ProgramError):
            raise answer
        return answer

    def _guard(self) -> None:
        """Kill a process that can never answer, which ends the wait in `_receive`.

        One huge calculation, such as 9**9**9, blocks the program's own watchdog. And after a crash,
        a helper may keep the pipe open. Counting checks leaves out the time of a suspension.
        """
        silence = 0.0
        answer_count = 0
        while not self.closed.wait(CHECK_INTERVAL):
            is_waiting = self.max_silence < inf and self.answer_count == answer_count
            answer_count = self.answer_count
            silence = silence + CHECK_INTERVAL if is_waiting else 0
            self.has_hung = silence > self.max_silence
            if self.has_hung or self.child.process.poll() is not None:
                self.child.kill()
                return


def _read_source(path: Path) -> bytes:
    """Return the contents of a program's file. Raise PongError if it cannot be used."""
    try:
        source = read_file(path, MAX_FILE_KB)
        # A file made in PowerShell with `command > bot.py` is in UTF-16, which Python cannot run.
        # Such a file begins with a byte order mark (BOM).
        if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise UnicodeError
    except (OSError, UnicodeError) as error:
        raise file_error("player", path, error) from error
    return source
