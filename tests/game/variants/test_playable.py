"""Which custom courts are playable, and with how large a ball."""

import pytest

from pong.game.objects import LEFT, RIGHT
from pong.game.variants.layout import Area, BlockerSpec, Layout, PaddleSpec
from pong.game.variants.playable import largest_ball

GOALS = (Area(-392, 0, 16, 600, LEFT), Area(392, 0, 16, 600, RIGHT))
RAILS = (PaddleSpec(LEFT, -356, 1, -300, 300, 1), PaddleSpec(RIGHT, 356, -1, -300, 300, 1))
PLAIN = Layout(walls=(), goals=GOALS, paddles=RAILS)


def with_walls(*walls):
    return PLAIN._replace(walls=walls)


def with_lanes(*lanes, walls=()):
    return PLAIN._replace(blockers=tuple(BlockerSpec(lane, 20, 100) for lane in lanes), walls=walls)


def barrier(x, gap_top, gap_bottom):
    """Return two walls that close the court at `x`, except for one gap."""
    return (
        Area(x, (gap_top - 300) / 2, 10, gap_top + 300),
        Area(x, (gap_bottom + 300) / 2, 10, 300 - gap_bottom),
    )


def assert_refused(layout, message):
    with pytest.raises(ValueError, match=message):
        largest_ball(layout)


def test_an_open_court_takes_the_largest_ball():
    assert largest_ball(PLAIN) == 60


@pytest.mark.parametrize(("side", "name"), [(LEFT, "left"), (RIGHT, "right")])
def test_each_side_needs_a_goal_and_a_paddle_for_its_first_player(side, name):
    other = 1 - side
    assert_refused(
        PLAIN._replace(goals=(GOALS[other],)), f'the {name} player has no goal.*"{name}"'
    )
    assert_refused(PLAIN._replace(paddles=(RAILS[other],)), f"the {name} player has no paddle")
    partner = RAILS[side]._replace(partner=True)
    assert_refused(PLAIN._replace(paddles=(RAILS[other], partner)), f"all of the {name} side's")
    assert largest_ball(PLAIN._replace(paddles=(*RAILS, partner))) == 60


def test_only_goals_of_the_same_side_may_overlap():
    assert largest_ball(PLAIN._replace(goals=(*GOALS, Area(-380, 5, 20, 20, LEFT)))) == 60
    layout = PLAIN._replace(goals=(*GOALS, Area(-380, 5, 20, 20, RIGHT)))
    assert_refused(layout, "the goal at x = -392, y = 0 overlaps")


@pytest.mark.parametrize(("space", "size"), [(8, 12), (9.9, 12), (10, 16), (31.9, 50), (32, 60)])
def test_the_serve_needs_room_for_the_ball_and_four_more_units(space, size):
    assert largest_ball(with_walls(Area(space + 5, 0, 10, 10))) == size


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        (with_walls(Area(12.9, 0, 10, 10)), "y = 0, would hit the wall at x = 12.9, y = 0"),
        (PLAIN._replace(goals=(*GOALS, Area(0, 3, 9, 9, LEFT))), "hit the goal at x = 0, y = 3"),
        (with_lanes(Area(5, 0, 10, 100)), "would hit the blocker at x = 5"),
        (PLAIN._replace(serve_y=293), "y = 293, would hit the edge of the court"),
    ],
)
def test_nothing_may_be_in_the_way_of_the_serve(layout, message):
    assert_refused(layout, message)


@pytest.mark.parametrize(("gap", "size"), [(24, 12), (27.9, 12), (28, 16), (72, 60)])
def test_a_blocker_needs_room_for_the_ball_and_twelve_more_units(gap, size):
    assert largest_ball(with_lanes(Area(200, 0, 10, 600 - 2 * gap))) == size


def test_a_blocker_must_not_crush_the_ball_against_anything():
    lane, too_near = Area(200, 0, 10, 100), Area(233, 0, 10, 100)
    assert_refused(with_lanes(Area(200, 0, 10, 553)), "x = 200 could crush .* edge .* 24 apart")
    assert_refused(with_lanes(lane, walls=(too_near,)), "against the wall at x = 233")
    assert_refused(with_lanes(lane, too_near), "x = 233 could crush .* blocker at x = 200")


@pytest.mark.parametrize("x", [-200, 200])
@pytest.mark.parametrize(
    ("gap", "size"), [(17, 12), (20, 12), (21, 16), (25, 20), (35, 30), (45, 40)]
)
def test_the_narrowest_gap_on_the_way_to_a_goal_limits_the_ball(x, gap, size):
    assert largest_ball(with_walls(*barrier(x, 100, 100 + gap))) == size


@pytest.mark.parametrize(("x", "goal_x"), [(-200, -392), (200, 392)])
def test_a_goal_behind_too_narrow_a_gap_is_refused(x, goal_x):
    message = f"no ball can reach the goal at x = {goal_x}, y = 0.* 17 wide"
    assert_refused(with_walls(*barrier(x, 100, 116)), message)


def test_the_ball_can_zigzag_to_a_goal():
    assert largest_ball(with_walls(*barrier(100, -250, -150), *barrier(200, 150, 250))) == 60


@pytest.mark.parametrize("offset", [-100, 100])
def test_two_gaps_that_do_not_line_up_are_no_way_through(offset):
    walls = (*barrier(200, 0, 100), *barrier(210, offset, offset + 100))
    assert_refused(with_walls(*walls), "no ball can reach")


def test_a_wall_inside_another_wall_does_not_make_a_gap():
    walls = (Area(200, 0, 10, 600), Area(200, -100, 10, 10), Area(200, 100, 10, 10))
    assert_refused(with_walls(*walls), "no ball can reach")


@pytest.mark.parametrize("direction", [-1, 1])
def test_the_ball_only_reaches_goals_in_the_part_of_the_court_where_it_is_served(direction):
    y = direction * 200
    goals = (Area(-300, y, 20, 20, LEFT), Area(300, y, 20, 20, RIGHT))
    divided = PLAIN._replace(walls=(Area(0, 0, 800, 10),), goals=goals)
    assert largest_ball(divided._replace(serve_y=y)) == 60
    assert_refused(divided._replace(serve_y=-y), "no ball can reach")


def test_a_goal_just_behind_a_wall_is_out_of_reach():
    assert_refused(with_walls(Area(383.9, 0, 0.2, 600)), "no ball can reach the goal at x = 392")


def test_one_goal_can_hide_another():
    layout = PLAIN._replace(goals=(*GOALS, Area(200, 0, 10, 600, RIGHT)))
    assert_refused(layout, "no ball can reach the goal at x = 392")
