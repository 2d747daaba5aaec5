"""Whole matches, with their replays and records, and no pygame."""

import subprocess
import sys
from pathlib import Path

from pong.game.objects import LEFT, TICK
from pong.input.seat import AbsoluteInput, Seat
from pong.options.reader import parse
from pong.options.schema import build_options
from pong.play.referee import MatchPlan, Referee
from pong.saved.records import Records
from pong.saved.store import Store
from tests.rig.matches import Follower, state_of, until


class Table:
    """A referee, and a knob in the left player's hand."""

    def __init__(self, mode, options="", store=None):
        self.store = store or Store()
        self.seat, self.knob = Seat(), AbsoluteInput()
        seats = (self.seat, Seat())
        self.referee = Referee(
            MatchPlan(mode), self.options(options), seats, Records(self.store), seed=1
        )
        self.match = self.referee.match

    def options(self, text):
        return build_options(parse(text.encode(), Path("options.toml")))

    def tick(self, position):
        self.knob.position = position
        self.seat.watch([self.knob], pushed=False)
        self.seat.tick(0)
        return self.referee.tick()

    def play_out(self, wobble=0.4):
        hand = Follower(LEFT, seed=1, wobble=wobble)
        for _ in until(lambda: self.match.over):
            self.tick(hand.command(self.match).position)
        return self


def beat_the_computer(path):
    table = Table("computer", "computer.level = 'easy'", Store(Path(path))).play_out()
    replay, steps = table.referee.recorder.replay()
    assert len(list(steps)) > 100
    assert state_of(replay) == state_of(table.match)


def test_a_whole_match_with_its_replay_and_its_record_needs_no_pygame(tmp_path):
    script = (
        "import sys; sys.modules['pygame'] = None;"  # so that importing it fails
        "from tests.play.test_referee import beat_the_computer; beat_the_computer(sys.argv[1])"
    )
    command = [sys.executable, "-c", script, tmp_path / "state.json"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    assert Records(Store(tmp_path / "state.json")).wins("easy") == 1


def test_a_win_is_counted_once_however_long_the_end_is_looked_at():
    table = Table("computer", "computer.level = 'easy'").play_out()
    for _ in range(100):
        table.tick(0.5)
    assert table.referee.record_keeper.records.wins("easy") == 1


def test_the_match_waits_for_a_knob_that_has_gone_and_then_counts_down():
    table = Table("two-player")
    for position in (0.5, 0.9):
        table.tick(position)
    assert {table.tick(None) for _ in range(1000)} == {None}
    waited = len(list(until(lambda: table.tick(0.9) is not None)))
    assert round(waited * TICK) == 3
