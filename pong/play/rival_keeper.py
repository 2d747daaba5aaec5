"""Saves what two people can try to beat: the longest rally, and their wins against each other.

Unlike the records in record_keeper.py, these count whatever the settings are. Two people who like
long paddles can still try to beat their own longest rally.
"""

from collections.abc import Sequence

from pong.game.match import Match
from pong.game.objects import Event, EventKind, opposite_side
from pong.saved.contents import Rivalry
from pong.saved.records import Records


class RivalKeeper:
    """Watches one match, and saves its longest rally and its result if they count."""

    def __init__(self, records: Records, mode: str, match: Match) -> None:
        self.records = records
        self.mode = mode
        self.match = match
        self.rally_to_beat: int | None = None  # the mode's longest at the serve, if rallies count
        self.rivalry: Rivalry | None = None  # the two players' results, once this one is saved

    def after_events(self, events: list[Event], names: Sequence[str]) -> None:
        """Save whatever counts. `names` has one for each person who is playing, left first.

        A name is empty if that person has given none.
        """
        match = self.match
        # In a mode for one, the score counts the returns. The 1972 machine counted none.
        rallies_count = (
            bool(names) and len(match.paddles_by_side) == 2 and not match.court.is_arcade
        )
        for event in events:
            if event.kind is EventKind.SERVE:
                longest = self.records.longest_rallies().get(self.mode, 0)
                self.rally_to_beat = longest if rallies_count else None
            elif event.kind is EventKind.PADDLE and self.rally_to_beat is not None:
                # Save at every return, so that the rally is kept even if the players quit in it.
                self.records.save_if_longest_rally(self.mode, match.return_count)
            elif event.kind is EventKind.END:
                self._save_result(names)

    def _save_result(self, names: Sequence[str]) -> None:
        winner = self.match.scoreboard.winner
        different_names = {name.casefold() for name in names if name}
        if winner is not None and len(different_names) == 2:
            loser = opposite_side(winner)
            self.rivalry = self.records.add_win_between(names[winner], names[loser])
