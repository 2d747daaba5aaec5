"""Playing on a custom court."""

import pytest

from pong.game.match import Match
from pong.game.objects import FACING_LEFT, FACING_RIGHT, LEFT, RIGHT, Net
from pong.game.setup import Setup
from pong.game.variants.layout import Area, BlockerSpec, Layout, LayoutRules, PaddleSpec
from tests.rig.matches import geometry

GOALS = (Area(-392, 0, 16, 600, LEFT), Area(392, 0, 16, 600, RIGHT))
RAILS = (PaddleSpec(LEFT, -356, 1, -300, 300, 1), PaddleSpec(RIGHT, 356, -1, -300, 300, 1))
PLAIN = Layout(walls=(), goals=GOALS, paddles=RAILS)
PATROL = BlockerSpec(
    lane=Area(100, 50, 16, 200), height=60, speed=120
)  # its centre: y = -20 to 120


def match_on(layout, **settings):
    return Match(LayoutRules(layout, largest_ball=20), Setup(**settings), seed=0)


def test_a_plain_layout_is_enclosed_and_its_goals_are_blocks():
    court = match_on(PLAIN).court
    assert [(wall.x, wall.y, wall.defending_side) for wall in court.walls] == [
        (0, -400, None),
        (0, 400, None),
        (-500, 0, None),
        (500, 0, None),
        (-392, 0, LEFT),
        (392, 0, RIGHT),
    ]
    assert (court.goals, court.blockers, court.net, court.has_obstacles) == ([], [], Net(), False)


def test_the_net_is_optional():
    assert match_on(PLAIN._replace(net=False)).court.net is None


def test_walls_and_blockers_are_obstacles():
    court = match_on(PLAIN._replace(walls=(Area(1, 200, 3, 4),))).court
    assert (geometry(court.walls[4]), court.has_obstacles) == ((1, 200, 3, 4), True)
    court = match_on(PLAIN._replace(blockers=(PATROL,))).court
    assert (geometry(court.blockers[0]), court.has_obstacles) == ((100, 50, 16, 60), True)


def test_paddles_are_built_from_the_rails_with_the_longest_first():
    short = PaddleSpec(LEFT, 100, -1, 50, 250, 0.5, partner=True)
    paddles = match_on(
        PLAIN._replace(paddles=(short, *RAILS)), paddle_lengths=(80, 60)
    ).court.paddles
    assert [
        (item.role, item.facing, item.rail, item.rail_ends, item.length) for item in paddles
    ] == [
        (0, FACING_RIGHT, -356, (-300, 300), 80),
        (1, FACING_LEFT, 356, (-300, 300), 60),
        (2, FACING_LEFT, 100, (50, 250), 40),
    ]


def test_a_paddle_is_kept_short_enough_for_the_ball_to_pass():
    paddle = match_on(PLAIN, paddle_lengths=(400, 400), paddle_thickness=8).court.paddles[0]
    assert (paddle.width, paddle.height) == (8, (600 - 12) / 2)


@pytest.mark.parametrize(("setting", "size"), [(19, 19), (21, 20)])
def test_the_ball_is_no_larger_than_the_court_allows(setting, size):
    assert geometry(match_on(PLAIN, ball_size=setting).ball) == (0, 0, size, size)


def test_the_ball_waits_at_the_layouts_serve_position():
    ball = match_on(PLAIN._replace(serve_y=-70)).ball
    assert (ball.x, ball.y) == (0, -70)


@pytest.mark.parametrize(
    ("y", "vy", "new_vy"),
    [(50, 0, 120), (119, 5, 120), (119.1, 5, -120), (-19, -0.5, -120), (-19.1, -5, 120)],
)
def test_a_blocker_turns_round_at_the_ends_of_its_lane(y, vy, new_vy):
    match = match_on(PLAIN._replace(blockers=(PATROL,)))
    [blocker] = match.court.blockers
    blocker.y, blocker.vy = y, vy
    match.rules.steer_blockers(match)
    assert blocker.vy == new_vy


@pytest.mark.parametrize(
    ("ticks", "returns", "stuck"),
    [(960, 0, False), (961, 0, True), (0, 499, False), (0, 500, True)],
)
def test_the_ball_is_stuck_after_8000_unplayed_units_or_500_returns(ticks, returns, stuck):
    match = match_on(PLAIN, ball_speed=1000)
    match.last_played_tick = 50
    match.ticks = 50 + ticks
    match.return_count = returns
    assert match.rules.is_stuck(match) is stuck
