"""The data of a match."""

import pytest

from pong.game.court import Court
from pong.game.objects import FACING_RIGHT, LEFT, RIGHT, Ball, Paddle
from pong.game.scoreboard import Scoreboard
from pong.game.setup import Setup
from pong.game.state import MatchState, Phase

LEFT_PADDLE = Paddle(LEFT, FACING_RIGHT, 0)
RIGHT_PADDLE = Paddle(RIGHT, FACING_RIGHT, 0)


def new_state(paddles=(LEFT_PADDLE, RIGHT_PADDLE), scores=(0, 0), seed=0):
    return MatchState(Court(list(paddles), [], []), Ball(1, 1), Scoreboard(scores), Setup(), seed)


def test_a_new_match_waits_with_its_counters_at_zero():
    state = new_state()
    assert state.phase is Phase.WAITING
    assert (state.wall_index, state.serve_count, state.ticks, state.return_count) == (0, 0, 0, 0)
    assert (state.longest_rally, state.last_played_tick) == (0, 0)
    assert (state.last_hitter, state.last_return_position) == (None, None)


@pytest.mark.parametrize(
    ("phase", "in_play", "over"),
    [(Phase.WAITING, False, False), (Phase.RALLY, True, False), (Phase.OVER, False, True)],
)
def test_in_play_and_over_follow_the_phase(phase, in_play, over):
    state = new_state()
    state.phase = phase
    assert (state.in_play, state.is_over) == (in_play, over)


def test_paddles_are_grouped_by_side_and_by_seat():
    partner = Paddle(LEFT, FACING_RIGHT, 0, partner=True)
    state = new_state([partner, LEFT_PADDLE, RIGHT_PADDLE])
    assert state.paddles_by_side == [[partner, LEFT_PADDLE], [RIGHT_PADDLE]]
    paddles_by_role = [player.paddles for player in state.players]
    assert paddles_by_role == [[LEFT_PADDLE], [RIGHT_PADDLE], [partner]]


# The first number of Random(1) is 0.134, and that of Random(0) is 0.844.
@pytest.mark.parametrize(("seed", "receiver", "server"), [(1, LEFT, RIGHT), (0, RIGHT, LEFT)])
def test_the_seed_decides_who_serves_first(seed, receiver, server):
    state = new_state(seed=seed)
    assert (state.receiver, state.server) == (receiver, server)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_single_player_always_serves(seed):
    assert new_state([LEFT_PADDLE], scores=(0,), seed=seed).server == LEFT


def test_random_signed_goes_from_minus_one_to_one():
    state = new_state()
    state.random.random = iter([0, 0.25, 1]).__next__
    assert [state.random_signed() for _ in range(3)] == [-1, -0.5, 1]
