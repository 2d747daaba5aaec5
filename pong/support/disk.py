"""Reads and writes files on a background thread, so that no frame has to wait for the disk.

The whole game shares this one *disk thread*. Work on the serial ports has a different thread.
Opening a USB port can hang, and that must not stop files from being saved.
"""

import atexit
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from threading import Event
from typing import Generic, TypeVar

from pong.support.worker import Worker

# In seconds:
WATCH_INTERVAL = 0.4  # between two reads by a Watcher
RETRY_INTERVAL = 2  # how long options/live.py and saved/store.py wait to repeat a failed save
MAX_WAIT = 10  # for `wait`, so that a disk that hangs does not keep the game from quitting

T = TypeVar("T")


def submit(function: Callable[[], T]) -> Future[T]:
    """Queue a function for the disk thread. Return a future that will hold its result."""
    return _worker().submit(function)


def wait() -> None:
    """Wait until every function submitted so far has finished, or for `MAX_WAIT` seconds."""
    # Functions run in order, so when this last one has run, all the earlier ones have finished.
    done = Event()
    submit(done.set)
    done.wait(MAX_WAIT)


class Watcher(Generic[T]):
    """Watches files by calling a `read` function on the disk thread at regular intervals.

    It reports a result only when two reads in a row agree. That way, the game does not use a
    file that an editor has only half saved.
    """

    def __init__(self, read: Callable[[], T]) -> None:
        self.read = read
        self.read_job: Future[T] | None = None  # the read that is in progress
        self.last_result: T | None = None
        self.next_read_time = 0.0

    def poll(self, now: float) -> T | None:
        """Start or finish a read, without waiting. `now` is the time in seconds.

        Return the result of a read that has just finished, if it equals the result before it.
        Otherwise return None.
        """
        if self.read_job is None:
            if now >= self.next_read_time:
                self.read_job = submit(self.read)
                self.next_read_time = now + WATCH_INTERVAL
            return None
        if not self.read_job.done():
            return None
        previous_result = self.last_result
        self.last_result = self.read_job.result()
        self.read_job = None
        return previous_result if previous_result == self.last_result else None

    def reset(self) -> None:
        """Forget the reads so far. Call this before changing the files that are watched.

        Otherwise `poll` could still report what the files held before the change.
        """
        self.read_job = None
        self.last_result = None


@cache
def _worker() -> Worker:
    """Return the disk thread's worker. The first call starts it."""
    atexit.register(wait)
    return Worker("disk")
