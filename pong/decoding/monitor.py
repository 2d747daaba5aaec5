"""Keeps the newest of what a board sends, to show it as the Arduino IDE's Serial Monitor would."""

import re

from pong.decoding.plausibility import is_text
from pong.decoding.splitters import LineSplitter, parse_row

MAX_LINES = 6  # that are kept
SHOWN_BYTES = 16  # when what arrives is not lines of text
KEPT_BYTES = 400  # room for two lines of 200 bytes, the longest that the game reads
LATEST_BYTES = 64  # if these are not text, the board has stopped sending lines


class SerialMonitor:
    """The latest few lines from one board, or its latest bytes if they are not lines of text."""

    def __init__(self) -> None:
        self.baud = 0
        self.splitter = LineSplitter()
        self.lines: list[bytes] = []  # oldest first
        self.tail = b""  # the latest bytes, whether or not they are lines

    def add(self, data: bytes, baud: int) -> None:
        """Take the bytes that were just read from the port, at this baud rate.

        After a change of rate, the old lines are still shown until the first new bytes arrive.
        """
        if not data:
            return
        if baud != self.baud:
            self.baud = baud
            self.splitter = LineSplitter()
            self.lines = []
            self.tail = b""
        self.tail = (self.tail + data)[-KEPT_BYTES:]
        new_lines = self.splitter.lines(data)[-MAX_LINES:]
        text_lines = [line for line in new_lines if is_text(line)]
        self.lines = (self.lines + text_lines)[-MAX_LINES:]

    @property
    def has_lines(self) -> bool:
        """Return whether the board is sending text, and that text has line ends in it."""
        has_recent_line = bool(self.lines) and self.lines[-1] in self.tail
        return has_recent_line and is_text(self.tail[-LATEST_BYTES:])

    @property
    def has_line_over_limits(self) -> bool:
        """Return whether a recent line has numbers, but is too long or has too many to be read."""
        return any(_has_digit(line) and not parse_row(line) for line in self.lines)

    def latest(self, count: int) -> list[str]:
        """Return up to `count` lines to show, oldest first. They are ASCII, so safe to print."""
        if self.has_lines:
            return [_escape(line) for line in self.lines[-count:]]
        if not self.tail:
            return []
        latest = self.tail[-SHOWN_BYTES:]
        return [_escape(latest) if is_text(self.tail) else f"bytes {latest.hex(' ')}"]


def _has_digit(line: bytes) -> bool:
    return re.search(rb"\d", line) is not None


def _escape(data: bytes) -> str:
    """Return bytes as text, with a backslash code for each character that is not plain ASCII."""
    text = data.decode(errors="replace").expandtabs(4)
    return text.encode("unicode_escape").decode()
