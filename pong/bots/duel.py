"""Matches with no window, on every core. Each has its own process, so no program spoils another."""

import os
import random
import signal
import time
from collections.abc import Iterator
from multiprocessing import connection, get_context
from typing import Any, NamedTuple

from pong.bots.bot import Bot
from pong.bots.programs import Program, watch_programs
from pong.game.match import Match
from pong.game.objects import TICKS_PER_SECOND, Command
from pong.game.rules import Rules
from pong.game.runner import Driver, MatchRunner
from pong.game.setup import Setup
from pong.game.state import MatchState
from pong.support.files import PongError
from pong.support.text import printable

DRAW_AFTER_RETURNS = 200  # in one rally
DRAW_AFTER_TICKS = 2 * 3600 * TICKS_PER_SECOND  # as with win_by_two, between two that take turns
LONGEST_SILENCE = 12  # seconds; a sum such as 9**9**9 holds up even a process's watchdog
PACE = 0.001  # seconds for each move; a match can have 60,000
PROCESSES = get_context("spawn")  # the only kind that every system has


class Duel(NamedTuple):
    bots: tuple[Bot, Bot]  # left, right
    seed: int
    rules: Rules
    setup: Setup
    paddle_speed: float


class Result(NamedTuple):
    winner: int | None = None  # a side; None for a draw
    scores: tuple[int, ...] = (0, 0)
    fault: str = ""  # of the loser, who forfeits
    forfeits_all: bool = False  # for hanging, or failing to load


def play_all(duels: Iterator[tuple[Any, Duel]], cores: int) -> Iterator[tuple[Any, Result]]:
    """As they end, each with the tag that it came with."""
    # So that a program's sets have one order, and its files hide none of Python's.
    os.environ.update(PYTHONHASHSEED="0", PYTHONSAFEPATH="1")
    running: dict[Any, _Running] = {}  # by pipe
    try:
        while True:
            while len(running) < cores and (tagged := next(duels, None)):
                each = _Running(*tagged)
                running[each.pipe] = each
            if not running:
                return
            connection.wait(running, timeout=1)
            for each in list(running.values()):
                if result := each.result():
                    running.pop(each.pipe).stop()
                    yield each.tag, result
    finally:
        for each in running.values():
            each.stop()


class _Running:
    def __init__(self, tag: Any, duel: Duel) -> None:
        self.tag, self.duel, self.heard_at = tag, duel, time.monotonic()
        self.turn = PROCESSES.RawValue("b")  # whose program is running, in case the process dies
        self.pipe, far = PROCESSES.Pipe(duplex=False)
        self.process = PROCESSES.Process(target=_play, args=(duel, far, self.turn))
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for this process alone
        self.process.start()
        signal.signal(signal.SIGINT, before)
        far.close()

    def result(self) -> Result | None:
        try:
            while self.pipe.poll():
                self.heard_at = time.monotonic()
                if isinstance(message := self.pipe.recv(), Result):
                    return message
        except (EOFError, OSError):
            return self._blame("it ended Python itself, or crashed it", forfeits_all=False)
        if time.monotonic() - self.heard_at > LONGEST_SILENCE:
            return self._blame("it hangs in a single step, such as a huge sum", forfeits_all=True)
        return None

    def _blame(self, reason: str, *, forfeits_all: bool) -> Result:
        side = self.turn.value
        fault = printable(f"{self.duel.bots[side].name}: {reason}", "?")
        return Result(1 - side, fault=fault, forfeits_all=forfeits_all)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


# ---- In a match's own process ----


class _Marked(NamedTuple):
    """A driver that notes when it is its turn."""

    driver: Driver
    side: int
    turn: Any

    def command(self, match: MatchState) -> Command:
        self.turn.value = self.side
        return self.driver.command(match)


def _play(duel: Duel, pipe: Any, turn: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stream in (1, 2):  # prints would bury the table
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)

    def forfeit(fault: str, *, all: bool = True) -> None:
        pipe.send(Result(1 - turn.value, fault=fault, forfeits_all=all))

    Program.seconds_per_move = PACE
    watch_programs(on_hang=forfeit, on_look=lambda: pipe.send("alive"))
    random.seed(duel.seed)
    drivers: list[Driver] = []
    try:
        for side, rival in enumerate(duel.bots):
            turn.value = side
            drivers.append(_Marked(rival.driver(side, duel.seed, duel.paddle_speed), side, turn))
        pipe.send(play_out(MatchRunner(Match(duel.rules, duel.setup, duel.seed), drivers)))
    except PongError as error:
        forfeit(str(error), all=len(drivers) < 2)


def play_out(contest: MatchRunner) -> Result:
    match = contest.match
    for _ in range(DRAW_AFTER_TICKS):
        if contest.step() and (match.over or match.returns >= DRAW_AFTER_RETURNS):
            break
    return Result(match.scoreboard.winner, tuple(match.scoreboard.scores))
