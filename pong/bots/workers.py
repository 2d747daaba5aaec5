"""Plays several duels at once, each in a child process called a *worker*, to use every core."""

import os
import sys
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from threading import Thread

from pong.bots.child import ChildProcess, children
from pong.bots.duel import Duel, Result, play_duel
from pong.bots.pipe import Pipe, connect_to_parent
from pong.bots.schedule import ScheduledMatch

MAX_WAIT = 0.2  # seconds; Windows does not notice Ctrl-C until a wait has ended


def count_cores() -> int:
    """Return the number of processor cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Up to `count` workers, which are started as they are needed. Call `close` to end them."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.idle: list[ChildProcess] = []
        self.busy: dict[Future[Result], tuple[ChildProcess, ScheduledMatch, Duel]] = {}
        self.threads = ThreadPoolExecutor(count)  # each waits for one worker's answer

    @property
    def matches(self) -> list[ScheduledMatch]:
        """The matches that are being played."""
        return [match for _, match, _ in self.busy.values()]

    def start(self, match: ScheduledMatch, duel: Duel) -> None:
        """Give a match to a worker."""
        worker = self.idle.pop() if self.idle else ChildProcess(__name__, output=None)
        worker.pipe.send(duel)
        self.busy[self.threads.submit(worker.pipe.receive)] = (worker, match, duel)

    def wait_for_results(self) -> dict[ScheduledMatch, Result]:
        """Wait a moment for a match to end, and return the results of any that have."""
        results = {}
        for answer in wait(self.busy, MAX_WAIT, FIRST_COMPLETED).done:
            worker, match, duel = self.busy.pop(answer)
            if answer.exception():
                # The worker was killed, or a rule has an error. In this process, the match either
                # ends properly, or raises that error where it can be reported.
                worker.close()
                results[match] = play_duel(duel)
            else:
                self.idle.append(worker)
                results[match] = answer.result()
        return results

    def close(self) -> None:
        """End the workers, and any matches that they are playing."""
        for worker in children.copy():
            worker.close()
        self.threads.shutdown()


# ---- The rest runs in a worker ----


def main() -> None:
    """Play each duel that arrives. Another thread does that, so that this one can still listen."""
    pipe = connect_to_parent()
    try:
        while duel := pipe.receive():
            Thread(target=_play_and_answer, args=(duel, pipe)).start()
    finally:
        _exit_with_programs()


def _play_and_answer(duel: Duel, pipe: Pipe) -> None:
    try:
        pipe.send(play_duel(duel))
    except Exception:
        _exit_with_programs()


def _exit_with_programs() -> None:
    for program in children.copy():
        program.kill()
    os._exit(0)
