"""Plays *duels*, which are matches between two bots with no window.

Each duel runs in its own child process. That uses every core, and a user's program that crashes
or hangs cannot spoil any other match. The child sends its result to the parent through a pipe.
The child's watchdog ends the process if a program hangs, or if the parent has gone.
"""

import os
import signal
import sys
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import islice
from multiprocessing import connection, get_context, resource_tracker
from typing import Any, Generic, NamedTuple, TypeVar

from pong.bots.bot import Bot
from pong.bots.programs import ProgramError, TooSlowError
from pong.bots.seeding import seed_programs
from pong.bots.time_limits import MAX_CLOCK_STEP, MAX_OVERRUN
from pong.bots.watchdog import start_watchdog
from pong.game.match import Match
from pong.game.objects import TICKS_PER_SECOND, Command, opposite_side
from pong.game.rules import Rules
from pong.game.runner import Driver, MatchRunner
from pong.game.setup import Setup
from pong.game.state import MatchState
from pong.support.files import PongError
from pong.support.text import make_printable

# Two good bots may never miss, so a match that goes on too long is a draw: nobody wins.
DRAW_AFTER_RETURNS = 200  # in one rally
# Two hours of play. If the options demand a lead of two points to win, two bots that take turns
# to score would never finish.
DRAW_AFTER_TICKS = 2 * 3600 * TICKS_PER_SECOND

# A child's watchdog thread sends this message ten times per second. One huge calculation, such as
# 9**9**9, blocks that thread too, so the parent treats a long silence as a hang.
HEARTBEAT = "alive"
MAX_SILENCE = MAX_OVERRUN.clock  # seconds

CHILD_ENVIRONMENT_VARIABLES = {
    # A loop over a `set` goes in the same order in every run, so that a match can be repeated.
    "PYTHONHASHSEED": "0",
    # A user's file, such as random.py, is not imported in place of one of Python's modules.
    "PYTHONSAFEPATH": "1",
    # numpy does its work in the program's own thread, where it is timed, and not on other cores.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}

# "spawn" starts each child as a fresh Python, which takes a fifth as long as a match. "forkserver"
# copies a process that has already imported the game, but it is only known to be safe on Linux.
if sys.platform == "linux":
    PROCESSES = get_context("forkserver")
    PROCESSES.set_forkserver_preload([__name__, "pong.cli.main"])
else:
    PROCESSES = get_context("spawn")
STDOUT, STDERR = 1, 2  # file descriptors

Tag = TypeVar("Tag")  # any value by which the caller tells its duels apart


class Duel(NamedTuple):
    """Everything that a child process needs to play one match."""

    bots: tuple[Bot, Bot]  # left, right
    seed: int  # for the match's random numbers
    rules: Rules
    setup: Setup
    paddle_speed: float  # court units per second


class Fault(NamedTuple):
    """An error or a hang in a user's program, which makes it forfeit (lose) the match."""

    message: str
    location: str  # the file and the line, as far as they are known
    disqualifies: bool  # it hung, was too slow or could not be loaded: it forfeits every match


class Result(NamedTuple):
    """How a duel ended."""

    winner: int | None = None  # a side, or None for a draw
    scores: tuple[int, ...] = (0, 0)  # left, right
    fault: Fault | None = None  # the loser's, if it forfeited


def count_cores() -> int:
    """Return the number of processor cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_duels(
    duels: Iterator[tuple[Tag, Duel]], cores: int
) -> Generator[tuple[Tag, Result], None, None]:
    """Play up to `cores` duels at a time, and yield each one's tag and result.

    The results come in the order of `duels`, whichever match ends first. Closing the generator
    stops the matches that are still being played.
    """
    os.environ.update(CHILD_ENVIRONMENT_VARIABLES)
    started: deque[_ChildProcess[Tag]] = deque()  # those whose results have not been yielded yet
    running: list[_ChildProcess[Tag]] = []
    try:
        while True:
            for tag, duel in islice(duels, cores - len(running)):
                with _signals_delayed():
                    child = _ChildProcess(tag, duel)
                    running.append(child)
                started.append(child)
            if not running:
                return
            # Sleep until a child sends something, or for one second at most.
            connection.wait([child.pipe for child in running], timeout=1)
            for child in running.copy():
                child.result = child.poll()
                if child.result is not None:
                    child.stop()
                    running.remove(child)
            while started and (result := started[0].result) is not None:
                yield started.popleft().tag, result
    finally:
        for child in running:
            child.stop()


@contextmanager
def _signals_delayed() -> Iterator[None]:
    """Hold back Ctrl-C and other requests to stop until a `with` block ends, except on Windows.

    That way no child is left half started.
    """
    if sys.platform == "win32":
        yield
        return
    signals = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
    resource_tracker.ensure_running()  # multiprocessing's helper, whose start unblocks signals
    # A child inherits the blocked signals, so only the parent reacts to them. But they can still
    # reach the parent through its other threads, so it notes them and repeats them afterwards.
    received: list[int] = []
    handlers = [signal.signal(each, lambda number, _: received.append(number)) for each in signals]
    signal.pthread_sigmask(signal.SIG_BLOCK, signals)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, signals)
        for each, handler in zip(signals, handlers, strict=True):
            signal.signal(each, handler)
        for number in received:
            signal.raise_signal(number)


class _ChildProcess(Generic[Tag]):
    """Starts the process for one duel, and listens to it."""

    def __init__(self, tag: Tag, duel: Duel) -> None:
        self.tag = tag
        self.duel = duel
        self.result: Result | None = None  # None until the match has ended
        self.silent_seconds = 0.0  # since the child's last message
        self.last_poll_at = time.monotonic()
        # One byte ("b") of memory that both processes share. The child writes there which side's
        # bot is running, so that the parent knows which bot to blame if the child dies.
        self.active_side = PROCESSES.RawValue("b")
        self.pipe, child_end = PROCESSES.Pipe(duplex=False)
        self.process = PROCESSES.Process(
            target=_child_main, args=(duel, child_end, self.active_side)
        )
        self.process.start()
        child_end.close()

    def poll(self) -> Result | None:
        """Return the result, or None if the duel is still being played. Never wait."""
        now = time.monotonic()
        self.silent_seconds += min(now - self.last_poll_at, MAX_CLOCK_STEP)
        self.last_poll_at = now
        try:
            while self.pipe.poll():
                self.silent_seconds = 0
                message = self.pipe.recv()
                if isinstance(message, Result):
                    return message
        except (EOFError, OSError):
            return self._forfeit("it made Python exit or crash", disqualifies=False)
        if self.silent_seconds > MAX_SILENCE:
            return self._forfeit(
                "it hangs in a single operation, such as a huge calculation", disqualifies=True
            )
        return None

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()

    def _forfeit(self, reason: str, *, disqualifies: bool) -> Result:
        """Return a result in which the bot that was running last loses."""
        loser = self.active_side.value
        name = self.duel.bots[loser].name
        message = make_printable(f"{name}: {reason}", replacement="?")
        fault = Fault(message, location=name, disqualifies=disqualifies)
        return Result(winner=opposite_side(loser), fault=fault)


# ---- The rest runs in the child process ----


class _TrackedDriver(NamedTuple):
    """Wraps one side's driver, and writes its side into the shared memory before each move."""

    driver: Driver
    side: int
    active_side: Any

    def command(self, match: MatchState) -> Command:
        self.active_side.value = self.side
        return self.driver.command(match)


def _child_main(duel: Duel, pipe: Any, active_side: Any) -> None:
    """Load both bots, play the match, and send its Result through the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # only the parent reacts to Ctrl-C
    _discard_output()

    def forfeit(error: PongError, *, disqualifies: bool) -> None:
        location = error.location if isinstance(error, ProgramError) else ""
        fault = Fault(str(error), location, disqualifies)
        pipe.send(Result(winner=opposite_side(active_side.value), fault=fault))

    start_watchdog(
        on_hang=lambda error: forfeit(error, disqualifies=True),
        on_check=lambda: pipe.send(HEARTBEAT),  # this fails if the parent has gone
    )
    seed_programs(duel.seed)
    drivers: list[Driver] = []
    try:
        for side, bot in enumerate(duel.bots):
            active_side.value = side
            driver = bot.make_driver(side, duel.seed, duel.paddle_speed, in_duel=True)
            drivers.append(_TrackedDriver(driver, side, active_side))
        match = Match(duel.rules, duel.setup, duel.seed)
        pipe.send(play_to_end(MatchRunner(match, drivers)))
    except PongError as error:
        failed_to_load = len(drivers) < len(duel.bots)
        forfeit(error, disqualifies=failed_to_load or isinstance(error, TooSlowError))


def _discard_output() -> None:
    """Throw away what the programs print. It would be mixed up with the tournament's results."""
    # Python's own `sys.stdout` may be unable to encode some letters, and in a Windows console it
    # stops working after `dup2`. Either would make `print` raise an exception.
    nowhere = open(os.devnull, "w", encoding="utf-8", errors="ignore")  # noqa: SIM115
    sys.stdout = sys.stderr = nowhere
    for descriptor in (STDOUT, STDERR):  # for libraries that are written in C
        os.dup2(nowhere.fileno(), descriptor)


def play_to_end(runner: MatchRunner) -> Result:
    """Play a match at full speed until one side wins, or until it is so long that it is a draw."""
    match = runner.match
    for _ in range(DRAW_AFTER_TICKS):
        events = runner.step()
        # Each return and each point is an event, so a tick without events cannot end the match.
        if events and (match.is_over or match.return_count >= DRAW_AFTER_RETURNS):
            break
    return Result(match.scoreboard.winner, tuple(match.scoreboard.scores))
