"""Says what a match needs from whoever plays in it."""

from typing import Protocol

from pong.game.objects import Command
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
