"""Connects a match to whoever plays in it.

The demo on the title screen and a match between two bots use `MatchRunner`.
"""

from collections.abc import Sequence
from typing import Protocol

from pong.game.match import Match
from pong.game.objects import Command, Event
from pong.game.state import MatchState


class Driver(Protocol):
    """A *driver* is whatever plays a role: a person, the built-in computer player, or a program.

    This is a `Protocol`, so any class with a `command` method counts, without inheriting from it.
    """

    def command(self, match: MatchState) -> Command:
        """Return what this player does in the next tick.

        `MatchState` is the base class of `Match`. It has the ball, the paddles and the score, but
        not the methods that advance the match, because a driver should only look.
        """


class MatchRunner:
    """Asks each driver for its command, and passes the commands to the match."""

    def __init__(self, match: Match, drivers: Sequence[Driver]) -> None:
        self.match = match
        self.drivers = list(drivers)  # left, right

    def step(self) -> list[Event]:
        """Play one tick, and return what happened in it."""
        return self.match.step([driver.command(self.match) for driver in self.drivers])
