"""What must hold for every mode, at every size and speed that the options allow."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pong.game.collision import Rect, sweep, sweep_face
from pong.game.match import Match
from pong.game.objects import FACING_LEFT, RIGHT, TICK, Command, EventKind
from pong.options.kinds import Number
from pong.options.schema import SECTIONS, Setting, build_options
from pong.play.modes import load_rules, setup_from
from tests.rig.courts import random_court
from tests.rig.matches import GAMES, STILL, Follower, kinds, served, throw

HAIR = 1e-6


def allowed(kind):
    if isinstance(kind, Number):
        return st.sampled_from([kind.low, kind.high]) | st.floats(kind.low, kind.high)
    return st.sampled_from(kind.steps)


SIZES_AND_SPEEDS = [
    *(Setting(s, name) for s in ("ball", "paddle", "soccer", "blockers") for name in SECTIONS[s]),
    Setting("left", "paddle_size"),
    Setting("right", "paddle_size"),
]
setups = st.fixed_dictionaries({each: allowed(each.kind) for each in SIZES_AND_SPEEDS}).map(
    lambda values: replace(setup_from(build_options(values)), serve_wait=0, winning_score=99)
)
seeds = st.integers(0, 10**6)


def hands(match, random):
    """Knobs that mostly meet the ball, often by a corner, and sometimes jump anywhere."""
    commands = []
    for side in range(len(match.teams)):
        position = Follower(side, random.random(), wobble=0.6).command(match).position
        position = random.random() if random.random() < 0.1 else position
        commands.append(Command(round(position * 1024) / 1024, button=True))  # 1 - p is exact
    return commands


def inside(x, y, ball, rect):
    return (
        abs(x - rect.x) < (ball.width + rect.width) / 2 - HAIR
        and abs(y - rect.y) < (ball.height + rect.height) / 2 - HAIR
    )


def seen_from(paddle, ball, x, y):
    """How far the ball is in front of the paddle's face, and how far it is from touching it."""
    if paddle.is_vertical:
        front = (x - paddle.rail) * paddle.facing[0] - ball.width / 2
        return front, (y - paddle.y) / ((paddle.length + ball.height) / 2)
    front = (y - paddle.rail) * paddle.facing[1] - ball.height / 2
    return front, (x - paddle.x) / ((paddle.length + ball.width) / 2)


def check_tick(match, start, events):
    """Follow the ball's path, from contact to contact, without the collision module."""
    ball, court = match.ball, match.court
    path = [start, *((event.x, event.y) for event in events), (ball.x, ball.y)]
    fixed = court.walls + (list(court.bricks.cells.values()) if court.bricks else [])
    fixed = [rect for rect in fixed if inside(*start, Rect(0, 0, 140, 140), rect)]
    paddles = list(court.paddles)  # that have not yet returned the ball in this tick
    for ((x0, y0), (x1, y1)), event in zip(pairwise(path), [*events, None], strict=True):
        for share in (0.25, 0.5, 0.75, 1):
            x, y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
            assert not any(inside(x, y, ball, rect) for rect in fixed), "in a wall or a brick"
        for paddle in list(paddles):
            (front0, off0), (front1, off1) = (
                seen_from(paddle, ball, x0, y0),
                seen_from(paddle, ball, x1, y1),
            )
            if front0 >= 0 > front1 + HAIR:
                off = off0 + (off1 - off0) * front0 / (front0 - front1)
                assert abs(off) > 1 - HAIR, "through a paddle's face"
            if (
                event
                and event.kind is EventKind.PADDLE
                and abs(front1) < HAIR
                and abs(off1) < 1 + HAIR
            ):
                paddles.remove(paddle)
    for event in events:
        if event.kind is EventKind.PADDLE:
            views = [seen_from(paddle, ball, event.x, event.y) for paddle in court.paddles]
            assert any(abs(front) < HAIR and abs(off) < 1 + HAIR for front, off in views), "behind"
    assert not any(inside(ball.x, ball.y, ball, rect) for rect in court.blockers), "in a blocker"
    flown = sum(abs(complex(*one) - complex(*other)) for one, other in pairwise(path))
    assert flown > 0.99 * TICK * min(match.setup.ball_speed, 256), "stuck"


@pytest.mark.parametrize("mode", GAMES)
@settings(max_examples=40)
@given(setups, setups, seeds)
def test_the_ball_never_tunnels_sticks_or_bounces_behind_a_paddle(mode, setup, later, seed):
    check_play(load_rules(mode), setup, later, seed)


@settings(max_examples=80)
@given(setups, setups, seeds)
def test_nor_does_it_on_any_court_that_is_accepted(setup, later, seed):
    check_play(random_court(seed), setup, later, seed)


def check_play(rules, setup, later, seed):
    match, random = Match(rules, setup, seed), Random(seed)
    for tick in range(500):
        if tick == 300:
            match.configure(later)  # the file is saved in mid-flight
        start, flying = (match.ball.x, match.ball.y), match.in_play
        events = match.step(hands(match, random))
        if flying and match.in_play:
            check_tick(match, start, events)


@pytest.mark.parametrize("mode", ["two-player", "soccer", "blockers", "hockey", "foozpong"])
@settings(max_examples=25)
@given(setups, seeds)
def test_mirrored_play_gives_exactly_the_mirrored_result(mode, setup, seed):
    one, random = Match(load_rules(mode), setup, seed), Random(seed)
    other = Match(load_rules(mode), replace(setup, paddle_lengths=setup.paddle_lengths[::-1]), seed)
    other.receiver = 1 - one.receiver
    for _ in range(1000):
        commands = hands(one, random)
        assert kinds(one.step(commands)) == kinds(other.step(commands[::-1]))
        assert (one.ball.x, one.ball.y) == (-other.ball.x, other.ball.y)
    assert one.scoreboard.scores == other.scoreboard.scores[::-1]


@pytest.mark.parametrize("mode", ["solo", "breakout"])
@settings(max_examples=25)
@given(setups, seeds)
def test_a_mirrored_rally_on_the_floor_gives_the_mirrored_result(mode, setup, seed):
    one, other = (served(mode, seed, **vars(setup)) for _ in range(2))
    other.ball.vx *= -1
    random = Random(seed)
    for _ in range(1000):
        if one.in_play:
            [command] = hands(one, random)
            assert kinds(one.step([command])) == kinds(other.step([Command(1 - command.position)]))
            assert (one.ball.x, one.ball.y) == (-other.ball.x, other.ball.y)


def test_a_ball_that_has_only_reached_the_paddle_bounces_in_the_next_step():
    match = served(ball_size=10, paddle_lengths=(50, 50), bounce="mirror")
    paddle = match.court.paddles[RIGHT]
    paddle.rail = 620 - 400
    paddle.resize(50, 10)
    commands = [Command(), Command(paddle.position_at(135 + 25 - 300))]
    throw(match, 580 + 5 - 400, 125 + 5 - 300, 6 / TICK, 6 / TICK)
    assert [match.step(commands) for _ in range(5)] == [[]] * 5
    assert (match.ball.x + 400 - 5, match.ball.y + 300 - 5) == (610, 155)
    assert kinds(match.step(commands)) == [EventKind.PADDLE]
    assert match.ball.vx < 0 < match.ball.vy


def test_a_paddle_that_slides_onto_a_passed_ball_still_loses_the_point():
    match = served()
    throw(match, 352, 0, 50, 0)
    events = [kind for _ in range(150) for kind in kinds(match.step(STILL))]
    assert events == [EventKind.POINT]


def test_a_ball_that_meets_wall_and_paddle_in_one_tick_bounces_off_both():
    match = served(bounce="mirror")
    throw(match, 348, 293, 600, 600)
    assert kinds(match.step([Command(1)] * 2)) == [EventKind.WALL, EventKind.PADDLE]
    assert match.ball.vx < 0
    assert match.ball.vy < 0


def test_a_ball_that_meets_a_corner_exactly_comes_straight_back():
    assert sweep(Rect(0, 0, 2, 2), 8, 8, Rect(10, 10, 10, 10)) == (0.5, -1, -1)


def test_only_the_front_of_a_paddle_is_solid():
    paddle = Rect(10, 0, 2, 20)
    assert sweep_face(Rect(0, 0, 2, 2), 16, 0, paddle, FACING_LEFT) == (0.5, -1, 0)
    assert sweep_face(Rect(20, 0, 2, 2), -16, 0, paddle, FACING_LEFT) is None
    assert sweep_face(Rect(10, -20, 2, 2), 0, 16, paddle, FACING_LEFT) is None


@pytest.mark.parametrize("past_the_seam", [-6, -3, 0, 3, 6])
def test_the_seam_between_two_bricks_is_a_flat_face(past_the_seam):
    match = served("breakout")
    underside = max(brick.y + brick.height / 2 for brick in match.court.bricks.cells.values())
    throw(match, past_the_seam - 1, underside + 6 + 1, 240, -240)
    assert set(kinds(match.step(STILL))) == {EventKind.BRICK}
    assert (match.ball.vx, match.ball.vy) == (240, 240)


def test_a_goal_post_returns_the_ball_from_its_face_and_deflects_it_from_its_end():
    match = served("soccer")
    throw(match, 383, -157, 240, 0)
    match.step(STILL)
    assert match.ball.vx == -240
    throw(match, 392, -153, 240, -240)
    match.step(STILL)
    assert (match.ball.vx, match.ball.vy) == (240, 240)


def test_a_blocker_that_catches_up_with_the_ball_pushes_it_ahead():
    match = served("blockers", blocker_speed=600)
    blocker = match.court.blockers[0]
    throw(match, blocker.x, blocker.y + 35 + 6 + 1, 50, 0)
    assert kinds(match.step(STILL)) == [EventKind.WALL]
    assert match.ball.vy > 600
