"""Plays the scheduled matches of the command `pong duel`, and enters the results in the standings.

A bot's player number is its index in the list of bots. standings.py says what a fault costs it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from pong.bots.bot import Bot
from pong.bots.duel import Duel, Fault, Result, play_duels
from pong.bots.schedule import ScheduledMatch
from pong.bots.standings import Standings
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
        # Each is a player number and the place of its fault, such as (2, "ann.py, line 7").
        self._reported_faults: set[tuple[int, str]] = set()

    def play(
        self, cores: int, on_fault: Callable[[Fault], object], on_progress: Callable[[], object]
    ) -> None:
        """Play the whole tournament, up to `cores` matches at a time.

        Call `on_progress` after each match. Call `on_fault` for each fault, unless the same bot
        has already failed at the same line.
        """
        with closing(play_duels(self._undecided_duels(), cores)) as results:
            for match, result in results:
                # With several cores, a match can start just before one of its bots is disqualified.
                # With one core it would not have been played, and the table must be the same.
                if self.standings.is_decided(match):
                    continue
                self.standings.results[match] = result
                self._handle_fault(match, result, on_fault)
                on_progress()

        remaining = set(range(len(self.bots))) - self.standings.disqualified
        if len(remaining) == 1:
            # Every other bot is disqualified, so the last bot may have won all of its matches
            # without making a move. It could be broken too, so test it in a match against itself.
            player = remaining.pop()
            test_match = ScheduledMatch((player, player), self.schedule[0].seed)
            test_duels = iter([(test_match, self._make_duel(test_match))])
            for match, result in play_duels(test_duels, cores):
                self._handle_fault(match, result, on_fault)

    def final(self) -> ScheduledMatch | None:
        """Return a match to watch between the best two users' bots, if there is one.

        If there are fewer than two of those, the built-in bots are considered too.
        """
        students = {player for player, bot in enumerate(self.bots) if not bot.is_built_in}
        students -= self.standings.disqualified
        return self.standings.final(students if len(students) >= 2 else range(len(self.bots)))

    def _undecided_duels(self) -> Iterator[tuple[ScheduledMatch, Duel]]:
        """Yield each scheduled match with its duel, unless one of its bots is disqualified.

        `play_duels` asks for the next match only when a processor core is free. So a bot that is
        disqualified halfway through the tournament starts no more matches.
        """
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
        loser = match.players[opposite_side(result.winner)]
        if fault.disqualifies:
            self.standings.disqualified.add(loser)
        if (loser, fault.location) not in self._reported_faults:
            self._reported_faults.add((loser, fault.location))
            on_fault(fault)
