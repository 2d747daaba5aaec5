"""The settings of a match."""

from dataclasses import FrozenInstanceError

import pytest

from pong.game.setup import Setup


def test_the_speed_rises_by_steps_up_to_the_maximum():
    setup = Setup(ball_speed=400, speed_up=100, max_speed=750)
    assert [setup.speed_after(count) for count in (0, 0.5, 3, 4)] == [400, 450, 700, 750]


def test_a_serve_faster_than_the_maximum_is_not_slowed_down():
    assert Setup(ball_speed=2000, max_speed=1000).speed_after(5) == 2000


def test_a_setup_cannot_be_changed_so_a_replay_can_keep_it():
    with pytest.raises(FrozenInstanceError):
        Setup().ball_size = 1
