"""A party: who is here, who plays next, and the standings. It is kept in state.json.

The guests are one queue. The first two who are here play next, on the left and on the right.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pong.options.schema import Options
from pong.support.limits import Between
from pong.support.typed_data import merge

MIN_GUESTS, MAX_GUESTS = 3, 16
MAX_NAME_LENGTH = 12
MAX_IN_A_ROW = 3  # matches, for a winner who stays on

Count = Annotated[int, Between(0, 10**6)]


@dataclass
class Guest:
    name: Annotated[str, Between(1, MAX_NAME_LENGTH)]
    here: bool = True  # someone who has left keeps their place in the standings
    paddle_size: Annotated[float, Between(50, 300)] = 100  # percent
    head_start: Annotated[int, Between(0, 98)] = 0
    wins: Count = 0
    losses: Count = 0
    lead: int = 0  # points won, less points lost
    in_a_row: Count = 0  # matches that they have just played

    @property
    def rank(self) -> tuple[int, int, int]:
        """The lower, the better."""
        return -self.wins, self.losses, -self.lead


@dataclass
class Party:
    mode: str = "two-player"
    guests: list[Guest] = field(default_factory=list)
    champion: str = ""  # the winner of its final

    @property
    def queue(self) -> list[Guest]:
        return [guest for guest in self.guests if guest.here]

    @property
    def has_begun(self) -> bool:
        return any(guest.wins for guest in self.guests)

    @property
    def can_play(self) -> bool:
        return len(self.queue) >= (2 if self.has_begun else MIN_GUESTS)

    @property
    def standings(self) -> list[Guest]:
        by_rank = sorted(self.guests, key=lambda guest: (guest.rank, guest.name.casefold()))
        return sorted(by_rank, key=lambda guest: guest.name != self.champion)

    @property
    def finalists(self) -> list[Guest]:
        """The best two of those who are here."""
        return [guest for guest in self.standings if guest.here][:2]

    @property
    def champions(self) -> list[Guest]:
        """More than one only if there was no final, and nothing at all parts them."""
        if self.champion:
            return self.standings[:1]
        best = min((guest.rank for guest in self.guests), default=None)
        return [guest for guest in self.standings if guest.wins and guest.rank == best]

    def named(self, name: str) -> Guest | None:
        return next((each for each in self.guests if each.name.casefold() == name.casefold()), None)

    def join(self, name: str) -> None:
        """At the back of the queue. Raises ValueError, with the reason."""
        guest = self.named(name) or Guest(name, here=False)
        if guest.here:
            raise ValueError(f"{guest.name} is here already. Add an initial to tell them apart.")
        if len(self.queue) >= MAX_GUESTS:
            raise ValueError(f"A party has room for {MAX_GUESTS}.")
        guest.here = True
        self.guests = [*(other for other in self.guests if other is not guest), guest]

    def leave(self, guest: Guest) -> None:
        queue = self.queue
        if guest is queue[0] and len(queue) > 2:  # so that whoever is on the right stays there
            queue[1], queue[2] = queue[2], queue[1]
        guest.here, guest.in_a_row = False, 0
        played = [other for other in self.guests if not other.here and other.wins + other.losses]
        self.guests = [other for other in queue if other.here] + played

    def note_result(self, names: Sequence[str], winning_side: int, margin: int) -> None:
        """`names` are who played on the left and on the right."""
        left, right = (self.named(name) or Guest(name) for name in names)
        waiting = [guest for guest in self.queue if guest not in (left, right)]
        winner, loser = (right, left) if winning_side else (left, right)
        winner.wins, winner.lead = winner.wins + 1, winner.lead + margin
        loser.losses, loser.lead = loser.losses + 1, loser.lead - margin
        left.in_a_row, right.in_a_row = left.in_a_row + 1, right.in_a_row + 1
        waiting.append(loser)
        if winner.in_a_row >= MAX_IN_A_ROW:
            waiting.append(winner)
        else:
            waiting.insert(winning_side, winner)  # on the same side
        for guest in waiting[2:]:
            guest.in_a_row = 0
        self.guests = waiting + [guest for guest in self.guests if guest not in waiting]


def merged_party(old: Party | None, mine: Party | None, theirs: Party | None) -> Party | None:
    """When two games that run at once have both changed it. Every result and every guest stays."""
    if not (mine and theirs):
        return mine or theirs  # one has ended it while the other played on, so it goes on
    old = old or Party()
    was, my, their = ({guest.name: guest for guest in each.guests} for each in (old, mine, theirs))
    guests = merge(was, my, their, join=_merged_guest)
    i_reordered = [name for name in my if name in was] != [name for name in was if name in my]
    order = [*my, *their] if i_reordered else [*their, *my]
    mode = merge(old.mode, mine.mode, theirs.mode)
    return Party(mode, sorted(guests.values(), key=lambda guest: order.index(guest.name)))


def _merged_guest(old: Guest | None, mine: Guest, theirs: Guest | None) -> Guest:
    old = old or Guest(mine.name)
    theirs = theirs or old
    results = ("wins", "losses", "lead")
    sums = {name: vars(mine)[name] + vars(theirs)[name] - vars(old)[name] for name in results}
    return Guest(**merge(vars(old), vars(mine), vars(theirs)) | sums)


def options_for(guests: Sequence[Guest], options: Options) -> Options:
    """Each guest brings their own name and handicap to whichever side they play on."""
    left, right = (
        side._replace(
            name=guest.name,
            paddle_size=guest.paddle_size,
            head_start=min(guest.head_start, options.match.winning_score - 1),
        )
        for side, guest in zip((options.left, options.right), guests, strict=True)
    )
    return options._replace(left=left, right=right, computer=options.computer._replace(side="none"))
