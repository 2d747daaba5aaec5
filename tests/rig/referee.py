"""Runs a match through the real referee, with options and records. It must not import pygame."""

from pathlib import Path

from pong.game.objects import LEFT, Role
from pong.input.seat import AbsoluteInput, Seat
from pong.options.reader import parse_options
from pong.options.schema import build_options
from pong.play.referee import MatchPlan, Referee
from pong.saved.records import Records
from pong.saved.store import Store
from tests.rig.matches import BallFollower, match_snapshot, place_ball, ticks_until
from tests.rig.memory_store import MemoryStore


def options_from(text):
    return build_options(parse_options(text.encode(), Path("options.toml")))


class RefereedMatch:
    """A referee with four seats, and a knob for the left player."""

    def __init__(self, mode, options="", store=None, bots=(), **plan):
        self.seats = [Seat(role) for role in Role]
        self.knob = AbsoluteInput()
        self.records = Records(store or MemoryStore())
        self.referee = Referee(
            MatchPlan(mode, **plan), options_from(options), self.seats, self.records, 1, dict(bots)
        )
        self.match = self.referee.match

    def tick(self, position):
        """Turn the knob to this position, or unplug it with None, and run one tick."""
        self.knob.position = position
        self.seats[LEFT].update([self.knob], pushed=False)
        self.seats[LEFT].tick(0)
        return self.referee.tick()

    def score_point(self):
        """Serve, and put the ball into the right player's goal."""
        self.referee.serve()
        self.tick(self.knob.position)
        place_ball(self.match, 420, 0, 400, 0)
        self.tick(self.knob.position)

    def play_out(self):
        hand = BallFollower(LEFT, seed=1, wobble=0.4)
        for _ in ticks_until(lambda: self.match.is_over):
            self.tick(hand.command(self.match).position)
        return self


def beat_the_computer(path):
    game = RefereedMatch("computer", "computer.level = 'easy'", Store(Path(path))).play_out()
    replay, steps = game.referee.replay_buffer.replay()
    assert len(list(steps)) > 100
    assert match_snapshot(replay) == match_snapshot(game.match)
