"""The ball, the paddles and the other objects on the court."""

import pytest

from pong.game.collision import Rect
from pong.game.objects import (
    FACING_LEFT,
    FACING_RIGHT,
    FACING_UP,
    LEFT,
    RIGHT,
    Ball,
    Block,
    Command,
    Event,
    EventKind,
    Goal,
    Net,
    Paddle,
    Player,
    clamp,
    direction_of,
    opposite_side,
)
from tests.rig.matches import geometry, velocity


def moving_ball(vx, vy):
    ball = Ball(10, 20)
    ball.vx, ball.vy = vx, vy
    return ball


def sized_paddle(facing=FACING_RIGHT):
    """Return a paddle that is 40 long, so that its centre can go from 120 to 280."""
    paddle = Paddle(LEFT, facing, rail=50, rail_ends=(100, 300))
    paddle.resize(40, 10)
    return paddle


def test_clamp_limits_a_value_at_both_ends():
    assert [clamp(value, 2, 5) for value in (1, 2, 3, 5, 6)] == [2, 2, 3, 5, 5]


def test_each_side_has_a_direction_and_an_opposite():
    assert (direction_of(LEFT), direction_of(RIGHT)) == (-1, 1)
    assert (opposite_side(LEFT), opposite_side(RIGHT)) == (RIGHT, LEFT)


def test_the_defaults_of_a_command_and_an_event():
    assert Command() == (0.5, False, False)
    assert Event(EventKind.WALL, 1, 2).points == 0


def test_a_new_ball_is_visible_and_at_rest_in_the_centre():
    ball = Ball(10, 20)
    assert (geometry(ball), velocity(ball), ball.visible) == ((0, 0, 10, 20), (0, 0), True)


def test_printing_a_ball_shows_its_values():
    assert str(moving_ball(3, -4.5)) == "Ball(x=0, y=0, width=10, height=20, vx=3, vy=-4.5)"


def test_printing_a_paddle_shows_its_values():
    expected = "Paddle(x=45.0, y=200.0, width=10, height=40, side=0, position=0.5)"
    assert str(sized_paddle()) == expected


def test_the_speed_is_measured_along_the_path():
    assert moving_ball(-3, 4).speed == 5


@pytest.mark.parametrize(
    ("direction", "slope", "expected"),
    [
        (FACING_RIGHT, 0, (500, 0)),
        (FACING_RIGHT, 0.75, (400, 300)),
        (FACING_LEFT, -0.75, (-400, -300)),
        (FACING_UP, 0.75, (300, -400)),
    ],
)
def test_launch_splits_the_speed_by_the_slope(direction, slope, expected):
    ball = Ball(10, 10)
    ball.launch(direction, slope, 500)
    assert velocity(ball) == expected


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param((400, -300), (800, -600), id="same direction"),
        pytest.param((400, 100), (800, 200), id="slower than expected"),
        pytest.param((400, 900), (800, 600), id="pushed down"),
        pytest.param((400, -900), (800, -600), id="pushed up"),
        pytest.param((600, 50), (1200, 0), id="too fast horizontally"),
    ],
)
def test_scale_speed_drops_extra_vertical_speed(before, after):
    ball = moving_ball(*before)
    ball.scale_speed(500, 1000)
    assert velocity(ball) == after


@pytest.mark.parametrize(
    ("vx", "vy", "new_vx"), [(100, 300, 100), (450, 300, 400), (-450, 300, -400), (450, 900, 250)]
)
def test_the_horizontal_speed_is_limited_but_not_below_half(vx, vy, new_vx):
    ball = moving_ball(vx, vy)
    ball.limit_horizontal_speed(500)
    assert velocity(ball) == (new_vx, vy)


def test_a_new_paddle_has_no_size_and_can_cover_the_whole_height():
    paddle = Paddle(RIGHT, FACING_LEFT, 356)
    assert (geometry(paddle), paddle.rail_ends) == ((0, 0, 0, 0), (-300, 300))
    paddle.resize(length=80, thickness=12)
    assert paddle.travel == 520


def test_partners_have_seats_two_and_three():
    assert [Paddle(side, FACING_LEFT, 0).role for side in (LEFT, RIGHT)] == [0, 1]
    assert [Paddle(side, FACING_LEFT, 0, partner=True).role for side in (LEFT, RIGHT)] == [2, 3]


@pytest.mark.parametrize(
    ("facing", "expected"),
    [
        (FACING_RIGHT, (45, 200, 10, 40)),
        (FACING_LEFT, (55, 200, 10, 40)),
        (FACING_UP, (200, 55, 40, 10)),
    ],
)
def test_a_paddle_lies_behind_its_rail(facing, expected):
    assert geometry(sized_paddle(facing)) == expected


@pytest.mark.parametrize(
    ("wanted", "position", "y"), [(-1, 0, 120), (0.25, 0.25, 160), (1, 1, 280), (2, 1, 280)]
)
def test_a_paddle_moves_between_the_ends_of_its_rail(wanted, position, y):
    paddle = sized_paddle()
    paddle.move_to(wanted)
    assert (paddle.position, paddle.x, paddle.y) == (position, 45, y)


def test_resizing_keeps_a_paddle_on_its_rail():
    paddle = sized_paddle()
    paddle.move_to(1)
    paddle.resize(100, 10)
    assert paddle.bottom == 300


def test_position_at_gives_the_nearest_possible_position():
    assert [sized_paddle().position_at(y) for y in (0, 160, 200, 900)] == [0, 0.25, 0.5, 1]


def test_a_plain_block_stands_still_and_is_neither_brick_nor_goal():
    block = Block(Rect(1, 2, 3, 4))
    assert (geometry(block), block.points, block.defending_side, block.vy) == (
        (1, 2, 3, 4),
        0,
        None,
        0,
    )


def test_a_player_moves_only_the_paddles_of_that_seat():
    paddles = [sized_paddle(), Paddle(LEFT, FACING_RIGHT, 0, partner=True), sized_paddle()]
    player = Player(LEFT, paddles)
    assert player.position == 0.5
    player.move_to(7)
    assert [paddle.position for paddle in paddles] == [1, 0.5, 1]
    player.move_to(-7)
    assert list(player.positions) == [0.5, 1, 0]
    assert player.position == 0


def test_a_players_speed_is_averaged_over_six_ticks():
    player = Player(LEFT, [])
    speeds = []
    for _ in range(7):
        player.move_to(0.75)
        speeds.append(player.speed)
    assert speeds == pytest.approx([5] * 6 + [0])  # 0.25 in 0.05 seconds


@pytest.mark.parametrize(
    ("goal", "just_outside", "just_inside"),
    [
        (Goal(LEFT, FACING_RIGHT, -400), (-405, 0), (-405.1, 0)),
        (Goal(RIGHT, FACING_LEFT, 400), (405, 0), (405.1, 0)),
        (Goal(LEFT, FACING_UP, 300), (0, 310), (0, 310.1)),
        (Goal(RIGHT, FACING_LEFT, 400, touch_counts=True), (395, 0), (395.1, 0)),
    ],
)
def test_where_a_goal_begins(goal, just_outside, just_inside):
    ball = Ball(10, 20)
    ball.x, ball.y = just_outside
    assert not goal.contains(ball)
    ball.x, ball.y = just_inside
    assert goal.contains(ball)


def test_the_net_is_twenty_evenly_spaced_dashes():
    dashes = [geometry(dash) for dash in Net().dashes()]
    assert dashes == [(0, y, 4, 16) for y in range(-285, 286, 30)]
