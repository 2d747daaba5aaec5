"""Writes what happens to one board's serial port into the log (see support/log_file.py).

The game tries a busy port twice per second, and goes round the baud rates of a silent board for as
long as it is plugged in. That would soon fill the log. So each message is logged only once, until
the board next gives readings.
"""

import logging

from pong.decoding.problems import Problem

SAMPLE_BYTES = 48

log = logging.getLogger(__name__)


class ConnectionLog:
    """The log entries of one connection, with a sample of the latest bytes from its board."""

    def __init__(self, device: str) -> None:
        self.device = device  # the port's name
        self.sample = b""  # the latest bytes at the current baud rate
        self.logged: set[str] = set()
        self.last_problem: Problem | None = None

    def add(self, message: str, *, with_sample: bool = False) -> None:
        """Log a message, unless it has been logged since `start_afresh` was last called."""
        if message in self.logged:
            return
        self.logged.add(message)
        if with_sample:
            message += f" It sent {self.sample!r}." if self.sample else " Nothing arrived."
        log.info("%s: %s", self.device, message)

    def start_afresh(self) -> None:
        """Allow every message to be logged again."""
        self.logged.clear()

    def keep_sample(self, received: bytes) -> None:
        """Add newly received bytes to the sample."""
        self.sample = (self.sample + received)[-SAMPLE_BYTES:]

    def report_problem(self, problem: Problem | None) -> None:
        """Log the connection's current problem, if it is a new one."""
        if problem and problem != self.last_problem:
            self.add(problem.summary(self.device), with_sample=problem.may_be_another_device)
        self.last_problem = problem
