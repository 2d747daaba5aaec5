"""Recording a rally and playing it again."""

from dataclasses import replace

import pytest

from pong.game.objects import (
    TICK_SECONDS,
    EventKind,
)
from pong.game.replay import INPUTS_PER_SEGMENT, ReplayBuffer
from pong.game.setup import Setup
from tests.rig.matches import (
    BUTTON,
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
    replay_buffer = ReplayBuffer(match)
    players = [BallFollower(side, seed, wobble=0.8) for side in range(len(match.paddles_by_side))]
    for _ in ticks_until(lambda: match.is_over):
        if match.ticks % 97 == 20:
            size, speed = 5 + match.ticks % 40, 300 + match.ticks % 500
            match.configure(replace(match.setup, ball_size=size, ball_speed=speed))
            replay_buffer.record(match.setup)
        commands = tuple(player.command(match) for player in players)
        replay_buffer.record(commands, match.step(commands))
    replay, steps = replay_buffer.replay()
    assert replay.in_play
    assert event_kinds(list(steps)[-1])[-1] is EventKind.END
    assert match_snapshot(replay) == match_snapshot(match)


def test_an_endless_rally_is_recorded_in_bounded_memory():
    match = served_match()
    replay_buffer = ReplayBuffer(match)
    place_ball(match, 0, 0, 400, 0)
    for _ in range(round(60 / TICK_SECONDS)):
        replay_buffer.record(NO_COMMANDS, match.step(NO_COMMANDS))
    replay, steps = replay_buffer.replay()
    assert INPUTS_PER_SEGMENT <= len(list(steps)) <= 2 * INPUTS_PER_SEGMENT
    assert match_snapshot(replay) == match_snapshot(match)


def record(replay_buffer, ticks, commands=NO_COMMANDS):
    for _ in range(ticks):
        replay_buffer.record(tuple(commands), replay_buffer.match.step(commands))


def test_a_replay_starts_at_the_latest_serve():
    replay_buffer = ReplayBuffer(new_match())
    record(replay_buffer, 5)
    record(replay_buffer, 1, BUTTON)
    record(replay_buffer, 3)
    replay, steps = replay_buffer.replay()
    assert (replay.in_play, replay.ticks) == (True, 0)
    assert list(steps) == [[], [], []]
    assert match_snapshot(replay) == match_snapshot(replay_buffer.match)


def test_a_rally_can_be_replayed_twice():
    replay_buffer = ReplayBuffer(served_match())
    record(replay_buffer, 3)
    for _ in range(2):
        replay, steps = replay_buffer.replay()
        list(steps)
        assert replay.ticks == 3


def test_changed_settings_are_replayed_but_take_no_tick():
    replay_buffer = ReplayBuffer(served_match())
    replay_buffer.record(Setup(ball_size=30))
    replay, steps = replay_buffer.replay()
    assert list(steps) == []
    assert replay.ball.width == 30


@pytest.mark.parametrize(("recorded", "replayed"), [(2399, 2399), (2400, 1200)])
def test_the_first_ten_seconds_are_dropped_after_twenty(recorded, replayed):
    replay_buffer = ReplayBuffer(new_match(manual_serve=True))
    record(replay_buffer, recorded)
    _, steps = replay_buffer.replay()
    assert len(list(steps)) == replayed
