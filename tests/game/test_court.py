"""The walls, the goals and the grid of bricks."""

import pytest

from pong.game.collision import Rect
from pong.game.court import BrickGrid, Court, bottom_wall, end_goals, end_walls, top_wall
from pong.game.objects import FACING_LEFT, FACING_RIGHT, LEFT, RIGHT, Ball, Block, Paddle
from tests.rig.matches import edges, geometry


def full_grid():
    """Return bricks of 20 by 10, in 4 columns from x = 60 and 3 rows from y = 35."""
    grid = BrickGrid(Rect(100, 50, 80, 30), columns=4, rows=3)
    for column in range(4):
        for row in range(3):
            grid.add(column, row, points=7)
    return grid


def ball_at(x):
    ball = Ball(10, 10)
    ball.x = x
    return ball


def test_the_walls_lie_just_outside_the_court():
    assert edges(top_wall()) == (-600, -500, 600, -300)
    assert edges(bottom_wall()) == (-600, 300, 600, 500)
    assert list(map(edges, end_walls())) == [(-600, -500, -400, 500), (400, -500, 600, 500)]


def test_an_inset_wall_reaches_into_the_court():
    assert edges(top_wall(10)) == (-600, -500, 600, -290)
    assert list(map(edges, end_walls(10, -5, 7))) == [(-600, -5, -390, 7), (390, -5, 600, 7)]


def test_each_side_defends_its_own_end():
    assert end_goals() == [(LEFT, FACING_RIGHT, -400, False), (RIGHT, FACING_LEFT, 400, False)]
    assert [goal.touch_counts for goal in end_goals(touch_counts=True)] == [True, True]


def test_bricks_fill_their_cells():
    cells = full_grid().cells
    assert geometry(cells[0, 0]) == (70, 40, 20, 10)
    assert geometry(cells[3, 2]) == (130, 60, 20, 10)
    assert cells[3, 2].points == 7


def test_remove_takes_out_only_that_brick():
    grid = full_grid()
    grid.remove(grid.cells[2, 1])
    assert set(full_grid().cells) - set(grid.cells) == {(2, 1)}


@pytest.mark.parametrize(
    ("centre", "move", "cells"),
    [
        ((90, 50), (0, 0), [(1, 1)]),
        ((90, 50), (7.9, 1.9), [(1, 1)]),
        ((90, 50), (-8.1, 0), [(0, 1), (1, 1), (2, 1)]),
        ((90, 50), (0, -2.1), [(1, 0), (1, 1), (1, 2)]),
        ((100, 55), (0, 0), [(1, 1), (2, 1), (1, 2), (2, 2)]),
        ((90, 67.9), (0, 0), [(1, 2)]),
        ((90, 68.1), (0, 0), []),
        ((90, 32), (0, 0), [(1, 0)]),
        ((0, 50), (0, 0), []),
    ],
)
def test_near_finds_the_bricks_within_one_unit_of_the_move(centre, move, cells):
    grid = full_grid()
    assert grid.near(Rect(*centre, 2, 4), *move) == [grid.cells[cell] for cell in cells]


def test_a_new_court_has_no_extras():
    court = Court([], [], [])
    assert (court.net, court.pixel_size, court.bricks, court.blockers) == (None, None, None, [])
    assert (court.score_style, court.has_obstacles) == ("beside the net", False)


def test_blocks_near_has_every_wall_and_blocker_but_only_nearby_bricks():
    wall, blocker, ball = top_wall(), Block(Rect(0, 0, 1, 1)), Rect(90, 70, 2, 4)
    court = Court([], [wall], [])
    court.blockers = [blocker]
    assert court.blocks_near(ball, 0, -5) == [wall, blocker]
    court.bricks = full_grid()
    assert court.blocks_near(ball, 0, -5) == [wall, blocker, court.bricks.cells[1, 2]]


@pytest.mark.parametrize(
    ("x", "expected"), [(-95.1, False), (-95, True), (195, True), (195.1, False)]
)
def test_only_the_outermost_paddles_decide_whether_the_ball_is_between_them(x, expected):
    court = Court([Paddle(LEFT, FACING_RIGHT, rail) for rail in (0, 200, -100)], [], [])
    assert court.is_between_paddles(ball_at(x)) is expected


def test_goal_containing_finds_either_goal_or_none():
    left, right = end_goals()
    court = Court([], [], [left, right])
    assert [court.goal_containing(ball_at(x)) for x in (-410, 0, 410)] == [left, None, right]
