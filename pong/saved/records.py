"""Reads and updates the saved records: the high scores, and the wins against the computer.

Whether a result deserves a record is decided elsewhere, in play/record_keeper.py.
"""

from pong.saved.contents import Score
from pong.saved.store import Store

MAX_HIGH_SCORES = 10  # in each table of high scores


class Records:
    """The top ten of each game mode, and the number of wins against each computer level."""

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


def _best_scores(scores: list[Score]) -> list[Score]:
    """Return the top ten, best first. Of two equal scores, the earlier one ranks higher."""
    return sorted(scores, key=lambda score: (-score.points, score.began))[:MAX_HIGH_SCORES]
