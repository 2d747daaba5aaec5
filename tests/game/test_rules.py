"""The rules of two-player Pong."""

from math import inf

import pytest

from pong.game.objects import (
    FACING_LEFT,
    FACING_RIGHT,
    LEFT,
    RIGHT,
    TICK_SECONDS,
    Command,
    Event,
    EventKind,
    Net,
    direction_of,
)
from pong.game.rules import Rules
from pong.game.setup import Setup
from tests.rig.matches import (
    NO_COMMANDS,
    BallFollower,
    event_kinds,
    fix_random,
    geometry,
    new_match,
    place_ball,
    served_match,
    ticks_until,
    velocity,
)


def test_the_court_has_two_paddles_two_walls_two_goals_and_a_net():
    court = Rules().court()
    paddles = [(paddle.side, paddle.facing, paddle.rail) for paddle in court.paddles]
    assert paddles == [(LEFT, FACING_RIGHT, -356), (RIGHT, FACING_LEFT, 356)]
    assert [wall.y for wall in court.walls] == [-400, 400]
    assert [goal.line for goal in court.goals] == [-400, 400]
    assert court.net == Net()


def test_the_sizes_come_from_the_settings():
    match = new_match(paddle_lengths=(40, 100), paddle_thickness=8, ball_size=20)
    assert [geometry(paddle) for paddle in match.court.paddles] == [
        (-360, 0, 8, 40),
        (360, 0, 8, 100),
    ]
    assert geometry(match.ball) == (0, 0, 20, 20)


def test_pong_has_no_bricks_fouls_or_stuck_balls():
    match = served_match()
    assert match.rules.bricks(0) is None
    assert match.rules.is_foul(match, match.court.walls[0]) is False
    assert match.rules.is_stuck(match) is False


def test_only_the_first_serve_has_an_extra_wait():
    assert Rules().serve_wait(new_match(serve_wait=2)) == 3.5
    assert Rules().serve_wait(served_match(serve_wait=2)) == 2
    assert Rules().serve_wait(served_match(manual_serve=True)) == inf


@pytest.mark.parametrize(("steepness", "slope"), [(1.2, -0.275), (0.2, -0.1)])
@pytest.mark.parametrize(("receiver", "direction"), [(LEFT, -1), (RIGHT, 1)])
def test_a_serve_goes_from_the_centre_to_the_receiver(receiver, direction, steepness, slope):
    match = new_match(steepness=steepness)
    match.receiver = receiver
    place_ball(match, 50, 50, 0, 0)
    fix_random(match, -0.5)
    match.rules.serve(match)
    ball = match.ball
    assert (ball.x, ball.y) == (0, 0)
    assert (ball.speed, ball.vy / (direction * ball.vx)) == pytest.approx((420, slope))


def test_the_first_serve_goes_to_either_player_and_is_never_steep():
    balls = [served_match(seed=seed).ball for seed in range(200)]
    assert 80 < sum(ball.vx > 0 for ball in balls) < 120
    assert {(ball.x, ball.y) for ball in balls} == {(0, 0)}
    assert 0.5 < max(abs(ball.vy / ball.vx) for ball in balls) < 0.58
    assert len({ball.vy for ball in balls}) == 200


def test_the_ball_speeds_up_to_the_maximum():
    match, speeds = served_match(ball_speed=400, speed_up=100, max_speed=750), []
    players = [BallFollower(side, side, wobble=0.1) for side in (LEFT, RIGHT)]
    for _ in ticks_until(lambda: len(speeds) == 6):
        if EventKind.PADDLE in event_kinds(
            match.step([player.command(match) for player in players])
        ):
            speeds.append(round(match.ball.speed))
    assert speeds == [500, 600, 700, 750, 750, 750]
    assert match.longest_rally == 6


def test_a_serve_faster_than_the_maximum_keeps_its_speed():
    assert served_match(ball_speed=2000, max_speed=1000).ball.speed == pytest.approx(2000)


def test_between_bots_the_serve_and_each_return_are_faster_with_no_limit():
    match = new_match(bots_only=True, ball_speed=1000, max_speed=1000)
    match.return_count = 2
    assert match.rules.speed(match) == pytest.approx(1815)


def test_between_bots_a_return_has_a_slightly_random_slope():
    match = served_match(bots_only=True)
    place_ball(match, 350, 23, 400, 0)
    fix_random(match, 0.5)
    match.step(NO_COMMANDS)
    assert match.ball.vy / -match.ball.vx == pytest.approx(0.6 + 0.025)


def slope_after_hit(offset, vy=100, **changes):
    """Return the slope of a return that hits this far below the centre of the paddle."""
    match = served_match(**changes)
    place_ball(match, 350, offset, 400, vy)
    match.step(NO_COMMANDS)
    return match.ball.vy / -match.ball.vx


@pytest.mark.parametrize(
    ("bounce", "offset", "slope"),
    [
        ("angle", 0, 0),
        ("angle", -23, -0.6),
        ("angle", 23, 0.6),
        ("mirror", -39, 0.25),
        ("edges", 29, 0.25),
        ("edges", 30, 0.25),
        ("edges", 31, -0.25),
        ("edges", -31, -0.25),
    ],
)
def test_each_kind_of_bounce(bounce, offset, slope):
    assert slope_after_hit(offset, bounce=bounce) == pytest.approx(slope)


@pytest.mark.parametrize(("vy", "slope"), [(4000, 1.2), (-4000, -1.2)])
def test_no_return_is_steeper_than_the_setting(vy, slope):
    assert slope_after_hit(0, vy, bounce="mirror") == pytest.approx(slope)


@pytest.mark.parametrize(("bounce", "slope"), [("angle", 0.6), ("mirror", -0.25)])
@pytest.mark.parametrize("mode", ["two-player", "solo"])
def test_the_slope_is_the_same_for_a_vertical_and_a_horizontal_paddle(mode, bounce, slope):
    match = served_match(mode, bounce=bounce)
    paddle = match.court.paddles[0]
    paddle.move_to(0.75)
    if paddle.is_vertical:
        place_ball(match, -350, paddle.y + 23, -400, -100)
    else:
        place_ball(match, paddle.x + 23, 250, -100, 400)
    assert match.rules.return_slope(match, paddle) == pytest.approx(slope)


def slope_after_flick(speed, side=RIGHT, offset=0, **changes):
    """Return the slope of a return from a paddle that has been moving down at this speed."""
    match = served_match(**changes)
    direction = direction_of(side)
    for tick in range(-8, 1):
        place_ball(match, direction * (349 if tick == 0 else 0), offset, direction * 400, 0)
        position = 0.5 + tick * TICK_SECONDS * speed / 520  # a paddle can move 520 units
        match.step([Command(position)] * 2)
    return match.ball.vy / abs(match.ball.vx)


def test_with_spin_a_moving_paddle_turns_the_ball_up_to_the_steepness():
    slopes = [slope_after_flick(speed, bounce="spin") for speed in (0, 750, -750, 5000)]
    assert slopes == pytest.approx([0, 0.6, -0.6, 1.2])
    assert slope_after_flick(5000, bounce="spin", steepness=0.5) == pytest.approx(0.5)


def test_spin_adds_to_the_angle_on_both_sides_and_only_if_it_is_chosen():
    for side in (LEFT, RIGHT):
        assert slope_after_flick(375, side, offset=23, bounce="spin") == pytest.approx(0.9)
        assert slope_after_flick(375, side, offset=23) == pytest.approx(0.6)


@pytest.mark.parametrize(("vx", "new_vx"), [(0.5, 400), (-0.5, -400)])
def test_deflect_keeps_the_horizontal_direction(vx, new_vx):
    match = served_match(ball_speed=500, steepness=1.5)
    place_ball(match, 0, 0, vx, 0)
    fix_random(match, 0.5)
    match.rules.deflect(match)
    assert velocity(match.ball) == (new_vx, 300)


def test_the_tones():
    event_kinds = (EventKind.PADDLE, EventKind.WALL, EventKind.POINT, EventKind.SERVE)
    tones = [Rules().tone(Event(kind, 0, 0)) for kind in event_kinds]
    assert tones == [(490, 45), (245, 35), (164, 260), (330, 40)]


def test_the_lead_needed_to_win():
    assert (Rules().lead(Setup()), Rules().lead(Setup(win_by_two=True))) == (1, 2)
