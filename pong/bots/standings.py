"""Adds up the results of a tournament, and ranks the players.

Players have the numbers that schedule.py gives them. A match's `players` and a result's `scores`
are indexed by side.

A player whose code raises an error *forfeits* (loses) that match, and the result then has a
`fault`. A player whose code hangs, is too slow or cannot be loaded is *disqualified*: it forfeits
all of its matches, even those that it has already played.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from pong.bots.duel import Result
from pong.bots.schedule import ScheduledMatch
from pong.game.objects import opposite_side


@dataclass
class Totals:
    """One player's row in the standings."""

    player: int
    won: int = 0
    drawn: int = 0
    lost: int = 0  # including the forfeits
    forfeits: int = 0
    point_difference: int = 0  # points won minus points lost

    @property
    def sort_key(self) -> tuple[int, int, int, int]:
        """Return a key that sorts the best player first."""
        return -self.won, -self.drawn, self.forfeits, -self.point_difference

    def add_result(self, result: Result, side: int) -> None:
        """Count a match in which this player had this side."""
        if result.winner is None:
            self.drawn += 1
        elif result.winner == side:
            self.won += 1
        else:
            self.lost += 1
            if result.fault:
                self.forfeits += 1
        self.point_difference += result.scores[side] - result.scores[opposite_side(side)]


class Standings:
    """The results of a tournament so far. tournament.py fills in `results` and `disqualified`."""

    def __init__(self, player_count: int, schedule: Sequence[ScheduledMatch]) -> None:
        self.player_count = player_count
        self.schedule = schedule
        self.results: dict[ScheduledMatch, Result] = {}
        self.disqualified: set[int] = set()

    def is_decided(self, match: ScheduledMatch) -> bool:
        """Return whether a match has been played, or one of its players is disqualified."""
        return match in self.results or not self.disqualified.isdisjoint(match.players)

    def count_decided(self) -> int:
        """Return how many of the scheduled matches are decided."""
        return sum(self.is_decided(match) for match in self.schedule)

    def totals(self) -> list[Totals]:
        """Return every player's totals, in the order of the players' numbers."""
        rows = [Totals(player) for player in range(self.player_count)]
        for match in self.schedule:
            result = self.results.get(match)
            for side, player in enumerate(match.players):
                row = rows[player]
                opponent = match.players[opposite_side(side)]
                if player in self.disqualified:
                    row.lost += 1
                    row.forfeits += 1
                elif opponent in self.disqualified:
                    row.won += 1
                elif result is not None:
                    row.add_result(result, side)
        return rows

    def ranking(self) -> list[tuple[int, Totals]]:
        """Return each player's place and totals, best first. Equal players share a place."""
        rows = sorted(self.totals(), key=lambda row: row.sort_key)
        keys = [row.sort_key for row in rows]
        # `index` finds the first row with an equal key, so the places can be 1, 2, 2, 4.
        return [(keys.index(row.sort_key) + 1, row) for row in rows]

    def final(self, candidates: Container[int]) -> ScheduledMatch | None:
        """Return a match between the best two candidates that is worth watching, if there is one.

        No extra match is played. `pong duel` calls this one the final, and prints the command that
        shows it again. Draws and forfeits are left out, and a win by the best player is preferred.
        """
        best, second_best, *_ = (
            row.player for _, row in self.ranking() if row.player in candidates
        )
        if best in self.disqualified or second_best in self.disqualified:
            return None
        won_by: dict[int, list[ScheduledMatch]] = {best: [], second_best: []}
        for match, result in self.results.items():
            is_between_them = set(match.players) == {best, second_best}
            if is_between_them and result.winner is not None and not result.fault:
                won_by[match.players[result.winner]].append(match)
        return min(won_by[best] or won_by[second_best], default=None)
