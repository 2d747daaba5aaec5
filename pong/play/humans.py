"""People in a match: a player, a partner who drops in and out, and a seat that nobody has taken."""

from collections.abc import Sequence

from pong.game.objects import PARTNER, TICK, Command
from pong.game.state import MatchState
from pong.input.seat import ActivityTracker, Seat

TO_JOIN = 0.25  # of the travel, so that a bump or a slipped finger takes no paddle
# In seconds.
BUMP_IS_OVER = 1
LEAVES_AFTER = 20  # of play


class HumanDriver:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.button = self.serve_again = False  # pressed since the last tick

    def command(self, match: MatchState) -> Command:
        command = Command(self.seat.position, self.button, self.serve_again)
        self.button = self.serve_again = False
        return command


class PartnerDriver:
    """Their paddle moves with their teammate's until they join, and again once they have left."""

    def __init__(self, seats: Sequence[Seat], number: int) -> None:
        self.seat, self.teammate = seats[number], seats[number - PARTNER]
        self.use_count = self.seat.use_count
        self.leave()

    def leave(self) -> None:
        self.joined, self.untouched_for = False, 0.0
        self.left_at = self.seat.travelled

    def command(self, match: MatchState, teammates: Command) -> Command:
        if self.seat.use_count != self.use_count:
            self.use_count, self.untouched_for = self.seat.use_count, 0
        elif match.in_play or not self.joined:
            self.untouched_for += TICK
        if self.untouched_for > (LEAVES_AFTER if self.joined else BUMP_IS_OVER):
            self.leave()
        elif not self.joined and abs(self.seat.travelled - self.left_at) >= TO_JOIN:
            self.joined = True
            self.seat.start_from(teammates.position)
            self.teammate.touch()  # so that the computer does not stand in for this side
        return Command(self.seat.position if self.joined else teammates.position)


class StandIn:
    """Nobody plays against an empty seat: which side, if any, the computer stands in for."""

    def __init__(self, seats: Sequence[Seat], touched: frozenset[int], empty: int | None) -> None:
        """`touched` are the sides whose controls began the match. `empty` is from the last one."""
        self.activity = ActivityTracker(seats, touched)
        self.empty = None if empty in touched else empty
        self.wanted = self.possible = self.box_was_pulled = False

    def allow(self, *, wanted: bool, two_people: bool) -> None:
        self.wanted, self.possible = wanted, two_people

    @property
    def side(self) -> int | None:
        return self.empty if self.possible and (self.wanted or self.box_was_pulled) else None

    def tick(self) -> None:
        """A touch takes over at once."""
        if self.empty is not None and self.empty in self.activity.sides():
            self.empty = None

    def take(self, side: int) -> None:
        """Its box has been pulled, and there is nobody to put it back."""
        self.activity = ActivityTracker(self.activity.seats, frozenset([1 - side]))
        self.empty, self.box_was_pulled = side, True

    def after_point(self) -> None:
        touched = self.activity.sides()
        if len(touched) == 1:
            self.empty = 1 - min(touched)
