"""Soccer: two paddles per side, and goals in the end walls."""

from dataclasses import replace

import pytest

from pong.game.objects import (
    FACING_LEFT,
    FACING_RIGHT,
    LEFT,
    RIGHT,
    Command,
    EventKind,
)
from tests.rig.matches import (
    NO_COMMANDS,
    edges,
    new_match,
    place_ball,
    play_for,
    served_match,
)


def test_each_side_has_a_keeper_and_a_forward_that_a_partner_can_take():
    paddles = new_match("soccer").court.paddles
    assert [(paddle.side, paddle.role, paddle.facing, paddle.rail) for paddle in paddles] == [
        (LEFT, 0, FACING_RIGHT, -340),
        (RIGHT, 1, FACING_LEFT, 340),
        (LEFT, 2, FACING_RIGHT, 215),
        (RIGHT, 3, FACING_LEFT, -215),
    ]


def test_the_end_walls_leave_goals_of_the_chosen_height():
    walls = new_match("soccer", goal_height=200).court.walls
    assert [edges(wall) for wall in walls[2:]] == [
        (-600, -500, -390, -100),
        (390, -500, 600, -100),
        (-600, 100, -390, 500),
        (390, 100, 600, 500),
    ]


@pytest.mark.parametrize(("y", "new_y"), [(94, 94), (95, 0), (-95, 0)])
def test_a_smaller_goal_does_not_trap_the_ball_in_a_wall(y, new_y):
    match = served_match("soccer")
    place_ball(match, 395, y, 400, 0)
    match.configure(replace(match.setup, goal_height=200))
    assert match.ball.y == new_y


def test_one_command_moves_keeper_and_forward():
    match = new_match("soccer")
    match.step([Command(0), Command(1)])
    places = sorted((paddle.x, paddle.y) for paddle in match.court.paddles)
    assert [y for _, y in places] == [-260, 260, -260, 260]


def test_a_pass_goes_through_the_forward_and_only_the_opening_scores():
    match, keeper_away = served_match("soccer"), [Command(0.5), Command(0)]
    place_ball(match, 150, 0, 400, 0)
    assert play_for(match, 0.7, keeper_away) == [EventKind.POINT]
    match = served_match("soccer")
    place_ball(match, 150, 200, 400, 0)
    assert play_for(match, 0.7, keeper_away) == [EventKind.WALL]
    assert play_for(match, 0.1, [Command(0), Command(0.88)]) == []  # back past the keeper


def test_a_goal_post_returns_the_ball_from_its_face_and_deflects_it_from_its_end():
    match = served_match("soccer")
    place_ball(match, 383, -157, 240, 0)
    match.step(NO_COMMANDS)
    assert match.ball.vx == -240
    place_ball(match, 392, -153, 240, -240)
    match.step(NO_COMMANDS)
    assert (match.ball.vx, match.ball.vy) == (240, 240)
