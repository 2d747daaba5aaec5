"""The thread that reads and writes files during play, so that no frame waits for the disk.

It is not the ports' thread, which can hang in a driver.
"""

import atexit
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from threading import Event
from typing import Generic, TypeVar

from pong.support.worker import Worker

LOOK_EVERY = 0.4  # seconds
RETRY_EVERY = 2  # seconds, after a write has failed
LONGEST_WAIT = 10  # seconds; a disk that hangs must not keep the game from quitting

T = TypeVar("T")


def submit(work: Callable[[], T]) -> Future[T]:
    return _worker().submit(work)


def wait() -> None:
    """Until everything that was submitted is done."""
    done = Event()
    submit(done.set)
    done.wait(LONGEST_WAIT)


class Watcher(Generic[T]):
    """Looks at some files again and again, on the disk's thread."""

    def __init__(self, look: Callable[[], T]) -> None:
        self.look = look
        self.looking: Future[T] | None = None
        self.last_seen: T | None = None
        self.next_look = 0.0

    def poll(self, now: float) -> T | None:
        """What it has just seen, if that is what it saw last time, so any save is complete."""
        if self.looking and self.looking.done():
            before, self.last_seen, self.looking = self.last_seen, self.looking.result(), None
            return before if before == self.last_seen else None
        if not self.looking and now >= self.next_look:
            self.looking, self.next_look = submit(self.look), now + LOOK_EVERY
        return None

    def look_afresh(self) -> None:
        """What it saw is about to be out of date."""
        self.looking = self.last_seen = None


@cache
def _worker() -> Worker:
    atexit.register(wait)
    return Worker("disk")
