"""Solo, and the rules that it shares with Breakout."""

import pytest

from pong.game.objects import FACING_UP, LEFT, Command, EventKind
from tests.rig.matches import (
    BUTTON,
    NO_COMMANDS,
    BallFollower,
    edges,
    event_kinds,
    fix_random,
    new_match,
    place_ball,
    served_match,
    velocity,
)


def test_the_court_has_a_paddle_on_the_floor_and_three_walls():
    court = new_match("solo").court
    [paddle] = court.paddles
    assert (paddle.facing, paddle.rail, paddle.rail_ends) == (FACING_UP, 256, (-390, 390))
    top, left, right = map(edges, court.walls)
    assert (top[3], left[2], right[0]) == (-290, -390, 390)
    assert court.goals == [(LEFT, FACING_UP, 300, False)]
    assert (court.net, court.score_style) == (None, "in the middle")


def test_there_is_one_score_and_it_has_no_head_start():
    board = new_match("solo", lives=5, head_starts=(3, 3)).scoreboard
    assert (board.scores, board.lives) == ([0], 5)


@pytest.mark.parametrize(("position", "x"), [(0, -360), (0.75, 190), (1, 360)])
def test_the_ball_waits_on_the_paddle_and_clear_of_the_walls(position, x):
    match = new_match("solo", ball_size=60, paddle_lengths=(20, 20))
    match.step([Command(position)])
    assert (match.ball.x, match.ball.y) == (x, 226)


@pytest.mark.parametrize(("random", "direction"), [(0.1, 1), (0, -1), (-0.1, -1)])
def test_the_serve_goes_up_at_45_degrees_either_way(random, direction):
    match = new_match("solo")
    fix_random(match, random)
    match.step(BUTTON)
    assert velocity(match.ball) == pytest.approx((direction * 297, -297), abs=0.1)
    assert not match.can_serve_again


@pytest.mark.parametrize(
    ("previous_position", "offset", "vx", "direction"),
    [
        (None, -10, 300, -1),
        (None, 10, -300, 1),
        (None, 0, 300, 1),
        (None, 0, -300, -1),
        (0.489, -10, 300, -1),
        (0.511, -10, 300, -1),
        (0.491, -10, 300, 1),
        (0.509, 10, -300, -1),
    ],
)
def test_only_a_paddle_that_has_moved_steers_the_ball(previous_position, offset, vx, direction):
    match = served_match("solo")
    match.last_return_position = previous_position
    place_ball(match, offset, 250, vx, 300)
    match.rules.return_ball(match, match.court.paddles[0])
    assert velocity(match.ball) == pytest.approx((direction * 297, -297), abs=0.1)


def test_the_ball_is_never_deflected():
    match = served_match("solo")
    place_ball(match, 0, 0, 300, 10)
    match.rules.deflect(match)
    assert velocity(match.ball) == (300, 10)


@pytest.mark.parametrize("bounce", ["angle", "mirror", "edges"])
def test_the_ball_flies_at_45_degrees_and_each_return_scores(bounce):
    match = served_match("solo", bounce=bounce)
    player = BallFollower(LEFT, 1, wobble=0.4)
    returns = 0
    for _ in range(3000):
        returns += event_kinds(match.step([player.command(match)])).count(EventKind.PADDLE)
        assert abs(match.ball.vx) == abs(match.ball.vy)
    assert match.scoreboard.scores[0] == returns > 5


@pytest.mark.parametrize("mode", ["solo", "breakout"])
def test_three_misses_end_a_one_player_game(mode):
    match = new_match(mode)
    for lives in (2, 1, 0):
        match.step([Command(button=True)])
        place_ball(match, 300, 305, 0, 600)
        match.step(NO_COMMANDS)
        assert (match.scoreboard.lives, match.is_over) == (lives, lives == 0)
