"""Runs slow work on a second thread, so that the game can keep drawing in the meantime.

The caller gets a *future* for each piece of work: an object whose `done()` says whether its
`result()` is ready.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


class Worker:
    """One background thread that runs functions in the order in which they were submitted.

    It is like `ThreadPoolExecutor(max_workers=1)`, except that its thread is a *daemon*: one that
    Python does not wait for when it exits. This matters because opening a USB serial port can
    hang. With an ordinary thread, the game could then never quit.

    Nothing stops both threads from using one object at the same time. So after you submit a
    function, don't use the objects that it works on until its future is done.
    """

    def __init__(self, name: str) -> None:
        self.jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()  # None means stop
        self.thread = Thread(target=self._run_jobs, name=name, daemon=True)
        self.thread.start()

    def submit(self, function: Callable[[], T]) -> Future[T]:
        """Queue a function. Return a future that will hold its result or its exception."""
        future: Future[T] = Future()
        self.jobs.put(partial(self._run, function, future))
        return future

    def stop(self) -> None:
        """End the thread after the queued functions, and wait up to one second for that."""
        self.jobs.put(None)
        self.thread.join(timeout=1)

    def _run_jobs(self) -> None:
        while job := self.jobs.get():
            job()

    def _run(self, function: Callable[[], T], future: Future[T]) -> None:
        try:
            future.set_result(function())
        except Exception as error:
            # Logged here as well, because some callers never ask for the result.
            is_bug = not isinstance(error, OSError)  # a busy port needs no traceback
            log.info("A job on the %s thread failed: %s", self.thread.name, error, exc_info=is_bug)
            future.set_exception(error)
