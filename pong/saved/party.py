"""Keeps the queue and the standings of a *party*: a group of *guests* who take turns to play.

The first two guests in the queue play next, on the left and on the right. The winner stays, and
the loser goes to the back. The party can end with a *final*: one match between its best two guests.
The *standings* list all the guests, best first.

A party is saved in state.json, so the field names must not change.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pong.game.objects import LEFT
from pong.options.schema import MAX_NAME_LENGTH, Options, PlayerOptions
from pong.support.limits import Between
from pong.support.typed_data import merge

MIN_GUESTS = 3  # to begin; after the first match, two are enough
MAX_GUESTS = 16
MAX_IN_A_ROW = 3  # matches; after that, even the winner goes to the back of the queue

Count = Annotated[int, Between(0, 10**6)]


@dataclass
class Guest:
    """One person at a party, with their results. A weaker player can be given some help."""

    name: Annotated[str, Between(1, MAX_NAME_LENGTH)]
    here: bool = True  # false once they have left the party; they stay in the standings
    paddle_size: Annotated[float, Between(50, 300)] = 100  # percent of the usual length
    head_start: Annotated[int, Between(0, 98)] = 0  # the score with which they begin a match
    wins: Count = 0
    losses: Count = 0
    lead: int = 0  # points won minus points lost
    in_a_row: Count = 0  # how many matches they have just played without a break

    @property
    def sort_key(self) -> tuple[int, int, int]:
        """Return a key that sorts the best guest first."""
        return -self.wins, self.losses, -self.lead


@dataclass
class Party:
    """The guests of a party, and the game that they play."""

    mode: str = "two-player"  # the name of the game; see play/modes.py
    guests: list[Guest] = field(default_factory=list)  # those who are here are in queue order
    champion: str = ""  # the name of the final's winner, if a final has been played

    @property
    def queue(self) -> list[Guest]:
        """Return the guests who are here, in the order in which they will play."""
        return [guest for guest in self.guests if guest.here]

    @property
    def has_begun(self) -> bool:
        """Return whether any match has been finished."""
        return any(guest.wins for guest in self.guests)

    @property
    def can_play(self) -> bool:
        """Return whether enough guests are here for the next match."""
        guests_needed = 2 if self.has_begun else MIN_GUESTS
        return len(self.queue) >= guests_needed

    @property
    def standings(self) -> list[Guest]:
        """Return all guests, best first. The winner of the final comes before everyone else."""

        def sort_key(guest: Guest) -> tuple[int, tuple[int, int, int], str]:
            group = 0 if guest.name == self.champion else 1
            return group, guest.sort_key, guest.name.casefold()

        return sorted(self.guests, key=sort_key)

    @property
    def finalists(self) -> list[Guest]:
        """Return the best two of the guests who are here."""
        return [guest for guest in self.standings if guest.here][:2]

    @property
    def champions(self) -> list[Guest]:
        """Return the winner of the final or, with no final, everyone who shares first place."""
        standings = self.standings
        if self.champion:
            return standings[:1]
        if not self.has_begun:
            return []
        return [guest for guest in standings if guest.sort_key == standings[0].sort_key]

    def find_guest(self, name: str) -> Guest | None:
        """Return the guest with this name, ignoring case, or None if there is none."""
        for guest in self.guests:
            if guest.name.casefold() == name.casefold():
                return guest
        return None

    def join(self, name: str) -> None:
        """Put a new or returning guest at the back of the queue.

        Raise ValueError, with a message for the players, if the name is taken or there is no room.
        """
        guest = self.find_guest(name) or Guest(name, here=False)
        if guest.here:
            raise ValueError(
                f"{guest.name} is already in the party. Add an initial to tell them apart."
            )
        if len(self.queue) >= MAX_GUESTS:
            raise ValueError(f"A party can have at most {MAX_GUESTS} people.")
        guest.here = True
        others = [other for other in self.guests if other is not guest]
        self.guests = [*others, guest]

    def leave(self, guest: Guest) -> None:
        """Take a guest out of the queue. They stay in the standings only if they have played."""
        queue = self.queue
        if guest is queue[0] and len(queue) > 2:
            # The guest who would play next on the left is leaving. If that is Ann, the queue Ann,
            # Bob, Cat becomes Cat, Bob. So Bob stays on the right, and keeps the same knob.
            queue[1], queue[2] = queue[2], queue[1]
        guest.here = False
        guest.in_a_row = 0
        present = [other for other in queue if other.here]
        absent = [other for other in self.guests if not other.here]
        self.guests = present + [other for other in absent if other.wins or other.losses]

    def record_result(self, names: Sequence[str], winning_side: int, margin: int) -> None:
        """Record a match, and move the queue on.

        `names` are the left and the right player, and `margin` is the difference in points.
        """
        # If the game is open in two windows, the other one may have removed a guest during this
        # match. That guest is then added again.
        left, right = (self.find_guest(name) or Guest(name) for name in names)
        queue = [guest for guest in self.queue if guest not in (left, right)]
        winner, loser = (left, right) if winning_side == LEFT else (right, left)
        winner.wins += 1
        winner.lead += margin
        winner.in_a_row += 1
        loser.losses += 1
        loser.lead -= margin
        loser.in_a_row += 1

        queue.append(loser)
        if winner.in_a_row >= MAX_IN_A_ROW:
            queue.append(winner)
        else:
            queue.insert(winning_side, winner)  # index 0 plays on the left, and 1 on the right
        for guest in queue[2:]:
            guest.in_a_row = 0
        self.guests = queue + [guest for guest in self.guests if guest not in queue]


def merge_parties(old: Party | None, mine: Party | None, theirs: Party | None) -> Party | None:
    """Combine the changes that two running copies of the game have made to the party `old`.

    The game may be open in two windows, which share state.json. `mine` is this copy's version,
    and `theirs` is the other's. None means no party. No result or new guest is lost.
    """
    if mine is None or theirs is None:
        return mine or theirs  # one copy ended the party while the other played on, so it goes on
    old = old or Party()
    old_guests = _guests_by_name(old)
    my_guests = _guests_by_name(mine)
    their_guests = _guests_by_name(theirs)
    # `merge` keeps the changes of both. It calls `_merge_guests` for a guest that both changed.
    guests = merge(old_guests, my_guests, their_guests, resolve_conflict=_merge_guests)

    # The queue keeps my order if I changed it, and otherwise takes theirs.
    my_order = [name for name in my_guests if name in old_guests]
    old_order = [name for name in old_guests if name in my_guests]
    order = [*my_guests, *their_guests] if my_order != old_order else [*their_guests, *my_guests]
    queue = sorted(guests.values(), key=lambda guest: order.index(guest.name))
    mode = merge(old.mode, mine.mode, theirs.mode)
    champion = merge(old.champion, mine.champion, theirs.champion)
    return Party(mode=mode, guests=queue, champion=champion)


def _guests_by_name(party: Party) -> dict[str, Guest]:
    return {guest.name: guest for guest in party.guests}


def _merge_guests(old: Guest | None, mine: Guest, theirs: Guest | None) -> Guest:
    """Combine two versions of one guest, adding up the results that each version has gained."""
    old = old or Guest(mine.name)
    theirs = theirs or old
    guest = Guest(**merge(vars(old), vars(mine), vars(theirs)))  # vars gives a dict of the fields
    guest.wins = mine.wins + theirs.wins - old.wins
    guest.losses = mine.losses + theirs.losses - old.losses
    guest.lead = mine.lead + theirs.lead - old.lead
    return guest


def options_for_guests(guests: Sequence[Guest], options: Options) -> Options:
    """Return the options for a match between two guests, who are given as left, right.

    Each gets their own name, paddle size and head start, and the computer plays neither side.
    """
    max_head_start = options.match.winning_score - 1

    def with_guest(player: PlayerOptions, guest: Guest) -> PlayerOptions:
        head_start = min(guest.head_start, max_head_start)
        return player._replace(
            name=guest.name, paddle_size=guest.paddle_size, head_start=head_start
        )

    left_guest, right_guest = guests
    return options._replace(
        left=with_guest(options.left, left_guest),
        right=with_guest(options.right, right_guest),
        computer=options.computer._replace(side="none"),
    )
