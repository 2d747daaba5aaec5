"""A match, and whoever plays in it. The window, the title's demo and a duel all tick one."""

from collections.abc import Sequence
from typing import Protocol

from pong.game.match import Match
from pong.game.objects import Command, Event
from pong.game.state import MatchState


class Driver(Protocol):
    """Whatever plays one side: a person, the computer, or somebody's program."""

    def command(self, match: MatchState) -> Command: ...


class MatchRunner:
    def __init__(self, match: Match, drivers: Sequence[Driver] = ()) -> None:
        self.match = match
        self.drivers = list(drivers)  # left, right
        self.commands: list[Command] = []  # of the latest tick

    def step(self) -> list[Event]:
        self.commands = self._commands()
        return self.match.step(self.commands)

    def _commands(self) -> list[Command]:
        return [driver.command(self.match) for driver in self.drivers]
