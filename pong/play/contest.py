"""A match, and whoever plays in it. The window, the title's demo and a duel all tick one."""

from collections.abc import Sequence
from typing import Protocol

from pong.game.match import Match
from pong.game.objects import Command, Event
from pong.game.state import MatchState
from pong.input.seat import Seat, Touches


class Driver(Protocol):
    """Whatever plays one side: a person, the computer, or somebody's program."""

    def command(self, match: MatchState) -> Command: ...


class Contest:
    def __init__(self, match: Match, drivers: Sequence[Driver] = ()) -> None:
        self.match = match
        self.drivers = list(drivers)  # left, right
        self.commands: list[Command] = []  # of the latest tick

    def step(self) -> list[Event]:
        self.commands = [driver.command(self.match) for driver in self.drivers]
        return self.match.step(self.commands)


class StandIn:
    """Nobody plays against an empty seat: which side, if any, the computer stands in for."""

    def __init__(self, seats: Sequence[Seat], touched: frozenset[int], empty: int | None) -> None:
        """`touched` are the sides whose controls began the match. `empty` is from the last one."""
        self.touches = Touches(seats, touched)
        self.empty = None if empty in touched else empty
        self.allowed = False

    @property
    def side(self) -> int | None:
        return self.empty if self.allowed else None

    def tick(self) -> None:
        """A touch takes over at once."""
        if self.empty is not None and self.empty in self.touches.sides():
            self.empty = None

    def after_point(self) -> None:
        touched = self.touches.sides()
        if len(touched) == 1:
            self.empty = 1 - min(touched)
