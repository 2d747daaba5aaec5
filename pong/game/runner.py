"""Connects a match to whoever plays in it.

The demo on the title screen and a match between two bots use `MatchRunner`.
It advances the match by one *tick* at a time, which is 1/120 of a second.

A *bot* is a program that somebody wrote to play the game. A `Command` says where a player wants
their paddle, and whether they are pressing a button. An `Event` is something that happened, such
as a bounce or a point.
"""

from collections.abc import Sequence
from typing import Protocol

from pong.game.match import Match
from pong.game.objects import Command, Event
from pong.game.state import MatchState


class Driver(Protocol):
    """Anything that plays one side: a person, the built-in computer player, or a bot.

    This is a `Protocol`, so any class with a `command` method counts, without inheriting from it.
    """

    def command(self, match: MatchState) -> Command:
        """Return what this side does in the next tick.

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
