"""Passing the drivers' commands to a match."""

from pong.game.objects import Command, EventKind
from pong.game.runner import MatchRunner
from tests.rig.matches import event_kinds, new_match


class FixedDriver:
    def __init__(self, command):
        self.fixed_command = command
        self.matches_seen = []

    def command(self, match):
        self.matches_seen.append(match)
        return self.fixed_command


def test_a_step_asks_each_driver_once_and_returns_the_events():
    match = new_match()
    left, right = FixedDriver(Command(0)), FixedDriver(Command(1, button=True))
    runner = MatchRunner(match, [left, right])
    assert event_kinds(runner.step()) == [EventKind.SERVE]
    assert [player.position for player in match.players] == [0, 1]
    assert left.matches_seen == right.matches_seen == [match]
