"""The thread that reads and writes files during play, so that no frame waits for the disk.

It is not the ports' thread, which can hang in a driver.
"""

import atexit
from collections.abc import Callable
from functools import cache
from threading import Event
from typing import TypeVar

from pong.support.worker import Job, Worker

LOOK_EVERY = 0.4  # seconds; a change counts once two looks agree, and so the save is complete
RETRY_EVERY = 2  # seconds, after a write has failed
LONGEST_WAIT = 10  # seconds; a disk that hangs must not keep the game from quitting

T = TypeVar("T")


def submit(work: Callable[[], T]) -> Job[T]:
    return _worker().submit(work)


def wait() -> None:
    """Until everything that was submitted is done."""
    done = Event()
    submit(done.set)
    done.wait(LONGEST_WAIT)


@cache
def _worker() -> Worker:
    atexit.register(wait)
    return Worker("disk")
