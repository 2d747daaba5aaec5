"""Best scores, and wins against each computer level. The referee judges which results count."""

from pong.saved.store import Store


class Records:
    def __init__(self, store: Store) -> None:
        self.store = store

    def best_score(self, mode: str) -> int:
        return self.store.now.best_scores.get(mode, 0)

    def wins(self, level: str) -> int:
        return self.store.now.wins.get(level, 0)

    def offer_score(self, mode: str, score: int) -> bool:
        """Keep it if it is a new record, and say whether it was."""
        if score <= self.best_score(mode):
            self.store.sync()  # to learn of a better score from another copy of the game
            return False
        with self.store.edit() as saved:
            saved.best_scores[mode] = score
        return True

    def add_win(self, level: str) -> None:
        with self.store.edit() as saved:
            saved.wins[level] = saved.wins.get(level, 0) + 1
