"""Recording a rally and playing it again."""

from dataclasses import replace

import pytest

from pong.game.objects import (
    TICK_SECONDS,
    EventKind,
)
from pong.game.replay import INPUTS_PER_SEGMENT, Recorder
from pong.game.setup import Setup
from tests.game.helpers import BUTTON
from tests.rig.matches import (
    GAMES,
    NO_COMMANDS,
    BallFollower,
    event_kinds,
    match_snapshot,
    new_match,
    place_ball,
    served_match,
    ticks_until,
)


@pytest.mark.parametrize("mode", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_replay_ends_like_the_rally_even_if_the_settings_changed(mode, seed):
    match = new_match(mode, seed, winning_score=2, lives=2, bounce="spin" if seed else "angle")
    recorder = Recorder(match)
    players = [BallFollower(side, seed, wobble=0.8) for side in range(len(match.paddles_by_side))]
    for _ in ticks_until(lambda: match.is_over):
        if match.ticks % 97 == 20:
            size, speed = 5 + match.ticks % 40, 300 + match.ticks % 500
            match.configure(replace(match.setup, ball_size=size, ball_speed=speed))
            recorder.record(match.setup)
        commands = tuple(player.command(match) for player in players)
        recorder.record(commands, match.step(commands))
    replay, steps = recorder.replay()
    assert replay.in_play
    assert event_kinds(list(steps)[-1])[-1] is EventKind.END
    assert match_snapshot(replay) == match_snapshot(match)


def test_an_endless_rally_is_recorded_in_bounded_memory():
    match = served_match()
    recorder = Recorder(match)
    place_ball(match, 0, 0, 400, 0)
    for _ in range(round(60 / TICK_SECONDS)):
        recorder.record(NO_COMMANDS, match.step(NO_COMMANDS))
    replay, steps = recorder.replay()
    assert INPUTS_PER_SEGMENT <= len(list(steps)) <= 2 * INPUTS_PER_SEGMENT
    assert match_snapshot(replay) == match_snapshot(match)


def record(recorder, ticks, commands=NO_COMMANDS):
    for _ in range(ticks):
        recorder.record(tuple(commands), recorder.match.step(commands))


def test_a_replay_starts_at_the_latest_serve():
    recorder = Recorder(new_match())
    record(recorder, 5)
    record(recorder, 1, BUTTON)
    record(recorder, 3)
    replay, steps = recorder.replay()
    assert (replay.in_play, replay.ticks) == (True, 0)
    assert list(steps) == [[], [], []]
    assert match_snapshot(replay) == match_snapshot(recorder.match)


def test_a_rally_can_be_replayed_twice():
    recorder = Recorder(served_match())
    record(recorder, 3)
    for _ in range(2):
        replay, steps = recorder.replay()
        list(steps)
        assert replay.ticks == 3


def test_changed_settings_are_replayed_but_take_no_tick():
    recorder = Recorder(served_match())
    recorder.record(Setup(ball_size=30))
    replay, steps = recorder.replay()
    assert list(steps) == []
    assert replay.ball.width == 30


@pytest.mark.parametrize(("recorded", "replayed"), [(2399, 2399), (2400, 1200)])
def test_the_first_ten_seconds_are_dropped_after_twenty(recorded, replayed):
    recorder = Recorder(new_match(manual_serve=True))
    record(recorder, recorded)
    _, steps = recorder.replay()
    assert len(list(steps)) == replayed
