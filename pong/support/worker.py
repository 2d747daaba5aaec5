"""A second thread for what can take seconds, so that no frame has to wait for it."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")


class Job(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self.work = work
        self.done = False
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.value = self.work()
        except Exception as error:  # raised again in the thread that asks for the result
            self.error = error
        self.done = True

    def result(self) -> T:
        if self.error:
            raise self.error
        return self.value


class Worker:
    """One thread, which does its jobs in order. What a job uses is its own until it is done."""

    def __init__(self, name: str) -> None:
        self.jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        # A daemon, so that a driver that hangs cannot keep the game from quitting.
        self.thread = Thread(target=self._work, name=name, daemon=True)
        self.thread.start()

    def submit(self, work: Callable[[], T]) -> Job[T]:
        job = Job(work)
        self.jobs.put(job.run)
        return job

    def stop(self) -> None:
        self.jobs.put(None)
        self.thread.join(timeout=1)

    def _work(self) -> None:
        while run := self.jobs.get():
            run()
