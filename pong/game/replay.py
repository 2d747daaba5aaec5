"""Records the latest rally, so that it can be shown again.

No pictures or ball positions are stored. The same inputs always give the same match, so it is
enough to keep a copy of the match at the serve, and the input of every tick after that. An input
is either the commands of one tick, or a new `Setup` if the settings were changed during the rally.

A long rally is recorded in segments, and only the last two are kept. That limits both the memory
that is used and the length of the replay.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy, deepcopy
from typing import NamedTuple

from pong.game.match import Match
from pong.game.objects import TICKS_PER_SECOND, Command, Event, EventKind
from pong.game.setup import Setup

INPUTS_PER_SEGMENT = 10 * TICKS_PER_SECOND  # about ten seconds
MAX_SEGMENTS = 2

MatchInput = Setup | tuple[Command, ...]  # changed settings, or the commands of one tick


class Segment(NamedTuple):
    """A part of a rally: a copy of the match at its start, and the inputs that followed."""

    start: Match
    inputs: list[MatchInput]


class ReplayBuffer:
    """Keeps what is needed to replay the latest rally. It must be given every input."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.segments: deque[Segment] = deque(maxlen=MAX_SEGMENTS)  # drops the oldest when full
        self._start_segment()

    def record(self, match_input: MatchInput, events: Sequence[Event] = ()) -> None:
        """Record an input that the match has just handled. `events` are what it caused."""
        inputs = self.segments[-1].inputs
        inputs.append(match_input)
        if events and any(event.kind is EventKind.SERVE for event in events):
            self.segments.clear()
            self._start_segment()
        elif len(inputs) >= INPUTS_PER_SEGMENT:
            self._start_segment()

    def replay(self) -> tuple[Match, Iterator[list[Event]]]:
        """Return a copy of the match at the start of the recording, and an iterator to play it.

        Each `next()` on the iterator advances the copy by one tick, and gives that tick's events.
        """
        match = deepcopy(self.segments[0].start)
        inputs: list[MatchInput] = []
        for segment in self.segments:
            inputs.extend(segment.inputs)
        return match, _play_inputs(match, inputs)

    def _start_segment(self) -> None:
        # `deepcopy` would slowly copy the random generator's 625 numbers, so give it a ready copy.
        copies = {id(self.match.random): copy(self.match.random)}
        self.segments.append(Segment(start=deepcopy(self.match, copies), inputs=[]))


def _play_inputs(match: Match, inputs: list[MatchInput]) -> Iterator[list[Event]]:
    for match_input in inputs:
        if isinstance(match_input, Setup):
            match.configure(match_input)
        else:
            yield match.step(match_input)
