"""Writes what happens to one board's serial port into the log (see support/log_file.py).

People are asked to send their log to others, and a board may print anything, such as a Wi-Fi
password. So the log has only the shape of what arrives: `ssid=Home 5` is logged as `a=a #`.
"""

import logging
import re

from pong.decoding.plausibility import is_text
from pong.decoding.problems import Problem
from pong.input.controller.messages import describe

SAMPLE_BYTES = 48

log = logging.getLogger(__name__)


class ConnectionLog:
    """The log entries of one connection, with a sample of the latest bytes from its board."""

    def __init__(self, device: str) -> None:
        self.device = device  # the port's name
        self.sample = b""  # the latest bytes at the current baud rate
        self.last_problem: Problem | None = None

    def add(self, message: str, *, with_sample: bool = False) -> None:
        """Log a message, after the port's name."""
        detail = f" {describe_sample(self.sample)}" if with_sample else ""
        log.info("%s: %s", self.device, message, extra={"detail": detail})

    def keep_sample(self, received: bytes) -> None:
        """Add newly received bytes to the sample."""
        self.sample = (self.sample + received)[-SAMPLE_BYTES:]

    def report_problem(self, problem: Problem | None) -> None:
        """Log the connection's current problem, if it is a new one."""
        if problem and problem != self.last_problem:
            summary, _ = describe(problem, self.device)
            self.add(summary, with_sample=problem.may_be_another_device)
        self.last_problem = problem


def describe_sample(sample: bytes) -> str:
    """Return a sentence about the latest bytes, with `a` for each word and `#` for each number."""
    if not sample:
        return "Nothing arrived."
    if not is_text(sample):
        return "It sent bytes that are not text: raw bytes, or else the baud rate is wrong."
    text = sample[-SAMPLE_BYTES:].decode(errors="replace")
    shape = re.sub(r"\w+", lambda word: "#" if word[0].isdigit() else "a", text)
    return f"It sent text with the shape {shape!r}."
