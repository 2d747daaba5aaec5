"""Blockers: Pong with a moving block in each half."""

from dataclasses import replace

import pytest

from pong.game.collision import Contact
from pong.game.objects import (
    LEFT,
    EventKind,
)
from tests.rig.matches import (
    NO_COMMANDS,
    event_kinds,
    geometry,
    new_match,
    next_events,
    place_ball,
    play_for,
    served_match,
    velocity,
)


def test_there_is_a_blocker_in_each_half():
    blockers = new_match("blockers", blocker_height=100).court.blockers
    assert [geometry(blocker) for blocker in blockers] == [(-205, 0, 16, 100), (205, 0, 16, 100)]


# A blocker 100 high can go to y = 178. At this speed, it moves 1 unit per tick.
@pytest.mark.parametrize(
    ("y", "vy", "new_vy"),
    [(0, 0, 120), (0, -0.5, -120), (177, 5, 120), (177.1, 5, -120), (-177.1, -5, 120)],
)
def test_a_blocker_turns_round_before_it_gets_near_a_wall(y, vy, new_vy):
    match = new_match("blockers", blocker_height=100, blocker_speed=120)
    blocker = match.court.blockers[1]
    blocker.y, blocker.vy = y, vy
    match.rules.steer_blockers(match)
    assert blocker.vy == new_vy


def test_a_blocker_that_grows_is_moved_away_from_the_wall():
    match = new_match("blockers")
    first, second = match.court.blockers
    first.y, second.y = -190, 190
    match.configure(replace(match.setup, blocker_height=200))
    assert (first.y, second.y) == (-128, 128)


@pytest.mark.parametrize(("y", "vx", "x"), [(80, 0.5, 219), (80, -0.5, 191), (120, 400, 205)])
def test_a_blocker_that_grows_around_the_ball_lets_it_out_ahead(y, vx, x):
    match = served_match("blockers")
    place_ball(match, 205, y, vx, 0)
    match.configure(replace(match.setup, blocker_height=200))
    assert match.ball.x == x


def return_into_blocker(**changes):
    """Let the right paddle hit the ball into a blocker. Return the match and the event kinds."""
    match = served_match("blockers", blocker_speed=20, **changes)
    place_ball(match, 349, 0, 400, 0)
    return match, play_for(match, 0.4)


def test_a_plain_blocker_reflects_and_a_random_one_scatters():
    assert return_into_blocker()[1] == [EventKind.PADDLE, EventKind.WALL]
    assert return_into_blocker()[0].ball.vy == 0
    balls = [return_into_blocker(random_deflection=True, seed=seed)[0].ball for seed in range(9)]
    assert len({ball.vy for ball in balls}) == 9
    assert all(ball.vx > 0 for ball in balls)


def test_with_the_penalty_hitting_a_blocker_costs_the_point_but_a_serve_is_nobodys_fault():
    match, _ = return_into_blocker(blocker_penalty=True)
    assert match.scoreboard.scores == [1, 0]
    next_events(match)
    place_ball(match, 180, match.court.blockers[1].y, 400, 0)
    assert play_for(match, 0.2) == [EventKind.WALL]


def test_hitting_a_wall_is_never_a_foul():
    match = served_match("blockers", blocker_penalty=True)
    match.ball.last_hitter = LEFT
    assert match.rules.is_foul(match, match.court.blockers[0])
    assert not match.rules.is_foul(match, match.court.walls[0])


def test_only_the_side_of_a_blocker_deflects_the_ball():
    match = served_match("blockers", random_deflection=True)
    place_ball(match, 0, 0, 400, 10)
    match.rules.hit_block(match, match.court.blockers[0], Contact(0, 0, 1))
    match.rules.hit_block(match, match.court.walls[0], Contact(0, 1, 0))
    assert velocity(match.ball) == (400, 10)


def test_a_blocker_that_catches_up_with_the_ball_pushes_it_ahead():
    match = served_match("blockers", blocker_speed=600)
    blocker = match.court.blockers[0]
    place_ball(match, blocker.x, blocker.y + 35 + 6 + 1, 50, 0)
    assert event_kinds(match.step(NO_COMMANDS)) == [EventKind.WALL]
    assert match.ball.vy > 600
