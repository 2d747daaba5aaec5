"""Reads and updates the saved records: high scores, wins and the longest rallies.

Whether a result deserves a record is decided elsewhere, in play/record_keeper.py.
"""

from datetime import datetime
from zlib import crc32

from pong.saved.contents import Rivalry, Score
from pong.saved.store import Store

MAX_HIGH_SCORES = 10  # in each table of high scores
MAX_RALLIES = 50  # modes; past this, the shortest of their longest rallies is dropped
MAX_RIVALRIES = 120  # every pair of the largest party; past this, the least recent is dropped


class Records:
    """The records in the saved data."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def top_ten(self, mode: str) -> list[Score]:
        """Return the high scores of a game mode, best first."""
        return _best_scores(self.store.data.scores.get(mode, []))

    def wins(self, level: str) -> int:
        """Return how many times a person has beaten the computer at this level."""
        return self.store.data.wins.get(level, 0)

    def save_if_top_ten(self, mode: str, score: Score) -> None:
        """Save a score if it is in the top ten.

        This is called whenever a match's score rises, so it replaces that match's earlier entry.
        """
        other_games = [old for old in self.top_ten(mode) if old.began != score.began]
        with self.store.edit() as saved:
            saved.scores[mode] = _best_scores([*other_games, score])
            if score.name:
                saved.last_name = score.name  # the name that was entered most recently

    def add_win(self, level: str) -> None:
        """Count one more win against the computer at this level."""
        with self.store.edit() as saved:
            saved.wins[level] = saved.wins.get(level, 0) + 1

    def longest_rallies(self) -> dict[str, int]:
        """Return the number of returns in each mode's longest rally, with the longest first."""
        return dict(sorted(self.store.data.rallies.items(), key=lambda item: -item[1]))

    def save_if_longest_rally(self, mode: str, returns: int) -> None:
        """Save a rally's number of returns, if it is the most so far in this mode."""
        if returns > self.store.data.rallies.get(mode, 0):
            with self.store.edit() as saved:
                saved.rallies[mode] = returns
                saved.rallies = dict(list(self.longest_rallies().items())[:MAX_RALLIES])

    def rivalries(self) -> list[Rivalry]:
        """Return every pair of named people who have played each other, the most recent first."""
        rivalries = self.store.data.rivalries.values()
        return sorted(rivalries, key=lambda rivalry: rivalry.last_played, reverse=True)

    def add_win_between(self, winner: str, loser: str) -> Rivalry:
        """Count a win of one named person over another, and return the pair's results so far."""
        first, second = sorted((winner, loser), key=str.casefold)
        key = _rivalry_key(first, second)
        with self.store.edit() as saved:
            first_wins, second_wins = saved.rivalries.get(key, Rivalry((first, second))).wins
            wins = (first_wins + (winner == first), second_wins + (winner == second))
            rivalry = Rivalry((first, second), wins, datetime.now().isoformat())
            saved.rivalries[key] = rivalry
            kept = self.rivalries()[:MAX_RIVALRIES]
            saved.rivalries = {_rivalry_key(*each.names): each for each in kept}
        return rivalry


def _rivalry_key(first: str, second: str) -> str:
    """Return the key for two names, ignoring case.

    It is a checksum, because the key of a damaged entry goes into the log, and names must not.
    """
    return str(crc32(f"{first}\n{second}".casefold().encode()))


def _best_scores(scores: list[Score]) -> list[Score]:
    """Return the top ten, best first. Of two equal scores, the earlier one ranks higher."""
    return sorted(scores, key=lambda score: (-score.points, score.began))[:MAX_HIGH_SCORES]
