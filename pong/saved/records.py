"""The top tens, and wins against each computer level. play/record_keeper.py judges what counts."""

from pong.saved.contents import Score
from pong.saved.store import Store

PLACES = 10


class Records:
    def __init__(self, store: Store) -> None:
        self.store = store

    def top_ten(self, mode: str) -> list[Score]:
        return _best(self.store.data.scores.get(mode, []))

    def wins(self, level: str) -> int:
        return self.store.data.wins.get(level, 0)

    def offer_score(self, mode: str, score: Score) -> None:
        """In place of the same game's earlier one. It is kept if it is among the best."""
        others = [each for each in self.top_ten(mode) if each.began != score.began]
        with self.store.edit() as saved:
            saved.scores[mode] = _best([*others, score])
            saved.last_name = score.name or saved.last_name

    def add_win(self, level: str) -> None:
        with self.store.edit() as saved:
            saved.wins[level] = saved.wins.get(level, 0) + 1


def _best(scores: list[Score]) -> list[Score]:
    """Of two that are equal, the earlier is the better."""
    return sorted(scores, key=lambda score: (-score.points, score.began))[:PLACES]
