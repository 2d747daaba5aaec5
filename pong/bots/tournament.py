"""Plays the scheduled matches of the command `pong duel`, and enters the results in the standings.

A bot's player number is its index in the list of bots. standings.py says what a fault costs it.

The table must be the same on any number of cores, though matches end in any order. Two rules see
to that. A user's program plays its matches one at a time, in the schedule's order, because it may
keep files between them. And results are entered and reported in the schedule's order.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from pong.bots.bot import Bot
from pong.bots.duel import Duel, Fault, Result, play_duel
from pong.bots.schedule import ScheduledMatch
from pong.bots.standings import Standings
from pong.bots.workers import Workers
from pong.game.objects import opposite_side
from pong.game.rules import Rules
from pong.game.setup import Setup


class Tournament:
    """Some bots, the matches that they are to play, and the mode."""

    def __init__(
        self,
        bots: Sequence[Bot],
        schedule: Sequence[ScheduledMatch],
        rules: Rules,
        setup: Setup,
        paddle_speed: float,
    ) -> None:
        self.bots = bots
        self.schedule = schedule
        self.rules = rules
        self.setup = setup
        self.paddle_speed = paddle_speed  # court units per second
        self.standings = Standings(len(bots), schedule)
        self._files = {  # of the users' programs, by player number
            player: bot.path.resolve()
            for player, bot in enumerate(bots)
            if bot.path and not bot.is_built_in
        }
        self._unstarted = list(schedule)
        self._unentered: dict[ScheduledMatch, Result] = {}  # results that wait for earlier ones
        # Each is a player number and the place of its fault, such as (2, "ann.py, line 7").
        self._reported_faults: set[tuple[int, str]] = set()

    def play(
        self, cores: int, on_fault: Callable[[Fault], object], on_progress: Callable[[], object]
    ) -> None:
        """Play the whole tournament, up to `cores` matches at a time.

        Call `on_progress` after each match. Call `on_fault` for each fault, unless the same bot
        has already failed at the same line.
        """
        with closing(Workers(cores)) as workers:
            for match in self.schedule:
                if not self.standings.is_decided(match):
                    while match not in self._unentered:
                        self._start_matches(workers)
                        self._unentered |= workers.wait_for_results()
                    result = self.standings.results[match] = self._unentered[match]
                    self._handle_fault(match.players, result, on_fault)
                    on_progress()
                self._unentered.pop(match, None)

        remaining = set(range(len(self.bots))) - self.standings.disqualified
        if len(remaining) == 1:
            # Every other bot is disqualified, so the last bot may have won all of its matches
            # without making a move. It could be broken too, so test it against the computer.
            player = remaining.pop()
            duel = self._make_duel((self.bots[player], Bot("easy", None)), self.schedule[0].seed)
            self._handle_fault((player, player), play_duel(duel), on_fault)

    def final(self) -> ScheduledMatch | None:
        """Return a match to watch between the best two users' bots, if there is one.

        If there are fewer than two of those, the built-in bots are considered too.
        """
        students = {player for player, bot in enumerate(self.bots) if not bot.is_built_in}
        students -= self.standings.disqualified
        return self.standings.final(students if len(students) >= 2 else range(len(self.bots)))

    def _start_matches(self, workers: Workers) -> None:
        """Give each free worker the first match whose programs have no earlier match left."""
        # A program that is about to be disqualified must not start another match either.
        failed = [match for match, result in self._unentered.items() if result.disqualifies]
        busy_files: set[Path] = set()
        for match in workers.matches + failed:
            busy_files |= self._files_of(match)
        for match in self._unstarted.copy():
            if len(workers.busy) == workers.count:
                return
            if self.standings.is_decided(match):
                self._unstarted.remove(match)
                continue
            files = self._files_of(match)
            if busy_files.isdisjoint(files):
                left, right = (self.bots[player] for player in match.players)
                workers.start(match, self._make_duel((left, right), match.seed))
                self._unstarted.remove(match)
            busy_files |= files

    def _files_of(self, match: ScheduledMatch) -> set[Path]:
        """Return the files of the users' programs that play in a match."""
        return {self._files[player] for player in match.players if player in self._files}

    def _make_duel(self, bots: tuple[Bot, Bot], seed: int) -> Duel:
        return Duel(bots, seed, self.rules, self.setup, self.paddle_speed)

    def _handle_fault(
        self, players: tuple[int, int], result: Result, on_fault: Callable[[Fault], object]
    ) -> None:
        """If the loser forfeited, report its fault, and disqualify it if the fault says so."""
        fault = result.fault
        if fault is None or result.winner is None:
            return
        loser = players[opposite_side(result.winner)]
        if result.disqualifies:
            self.standings.disqualified.add(loser)
        if (loser, fault.location) not in self._reported_faults:
            self._reported_faults.add((loser, fault.location))
            on_fault(fault)
