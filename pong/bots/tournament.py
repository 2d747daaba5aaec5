"""Plays the scheduled matches of `pong duel`, and enters their results in the standings.

A *bot* is a computer player, and its player number is its index in the list of bots. A *fault* is
an error or a hang in a bot that a user wrote.
"""

from collections.abc import Callable, Iterator, Sequence

from pong.bots.bot import Bot
from pong.bots.duel import Duel, Fault, Result, play_duels
from pong.bots.schedule import ScheduledMatch
from pong.bots.standings import Standings
from pong.game.rules import Rules
from pong.game.setup import Setup


class Tournament:
    """Some bots, the matches that they are to play, and the game that they play."""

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
        self._reported_faults: set[tuple[int, str]] = set()  # each is a player and a location

    def play(
        self, cores: int, on_fault: Callable[[Fault], object], on_progress: Callable[[], object]
    ) -> None:
        """Play the whole tournament, up to `cores` matches at a time.

        Call `on_progress` after each match. Call `on_fault` for each fault, unless the same bot
        has already failed at the same line.
        """
        for match, result in play_duels(self._undecided_duels(), cores):
            self.standings.results[match] = result
            self._handle_fault(match, result, on_fault)
            on_progress()

        remaining = set(range(len(self.bots))) - self.standings.disqualified
        if len(remaining) == 1:
            # The last bot may have won without ever running, and be as broken as the others.
            # A match against itself finds out.
            player = remaining.pop()
            test_match = ScheduledMatch((player, player), self.schedule[0].seed)
            test_duels = iter([(test_match, self._make_duel(test_match))])
            for match, result in play_duels(test_duels, cores):
                self._handle_fault(match, result, on_fault)

    def _undecided_duels(self) -> Iterator[tuple[ScheduledMatch, Duel]]:
        """Yield the matches one at a time, skipping those of bots disqualified in the meantime."""
        for match in self.schedule:
            if not self.standings.is_decided(match):
                yield match, self._make_duel(match)

    def _make_duel(self, match: ScheduledMatch) -> Duel:
        left, right = match.players
        bots = (self.bots[left], self.bots[right])
        return Duel(bots, match.seed, self.rules, self.setup, self.paddle_speed)

    def _handle_fault(
        self, match: ScheduledMatch, result: Result, on_fault: Callable[[Fault], object]
    ) -> None:
        """If the loser forfeited, report its fault, and disqualify it if the fault says so."""
        fault = result.fault
        if fault is None or result.winner is None:
            return
        loser = match.players[1 - result.winner]
        if fault.disqualifies:
            self.standings.disqualified.add(loser)
        if (loser, fault.location) not in self._reported_faults:
            self._reported_faults.add((loser, fault.location))
            on_fault(fault)
