"""A rally, kept as the match at its serve plus everything that was fed in afterwards."""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import deepcopy

from pong.game.match import Match
from pong.game.objects import TICKS_PER_SECOND, Command, Event, EventKind
from pong.game.setup import Setup

# A long rally is kept as its last two stretches, so that neither memory nor the replay is endless.
STRETCH = 10 * TICKS_PER_SECOND

Input = Setup | tuple[Command, ...]  # a change of options, or one tick


class Recorder:
    """Tell it all that goes into the match, and the latest rally can be played again."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.stretches: deque[tuple[Match, list[Input]]] = deque(maxlen=2)
        self._begin_stretch()

    def note(self, entry: Input, events: Sequence[Event] = ()) -> None:
        """Just after the match has taken it in."""
        self.stretches[-1][1].append(entry)
        if served := any(event.kind is EventKind.SERVE for event in events):
            self.stretches.clear()
        if served or len(self.stretches[-1][1]) >= STRETCH:
            self._begin_stretch()

    def replay(self) -> tuple[Match, Iterator[list[Event]]]:
        """A copy of the match as the rally began, and an iterator that advances it by a tick."""
        match = deepcopy(self.stretches[0][0])
        inputs = [entry for _, entries in self.stretches for entry in entries]

        def ticks() -> Iterator[list[Event]]:
            for entry in inputs:
                if isinstance(entry, Setup):
                    match.configure(entry)
                else:
                    yield match.step(entry)

        return match, ticks()

    def _begin_stretch(self) -> None:
        self.stretches.append((deepcopy(self.match), []))
