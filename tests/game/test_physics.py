"""Checks the physics of whole matches, in every game and at any size and speed allowed."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pong.game.collision import Rect
from pong.game.match import Match
from pong.game.objects import RIGHT, TICK_SECONDS, Command, EventKind
from pong.options.kinds import Number
from pong.options.schema import SECTIONS, Setting, build_options
from pong.play.modes import load_rules, setup_from_options
from tests.rig.courts import random_court
from tests.rig.effort import by_effort
from tests.rig.matches import (
    GAMES,
    NO_COMMANDS,
    BallFollower,
    event_kinds,
    place_ball,
    served_match,
)

MARGIN = 1e-6  # for rounding errors


def allowed_values(kind):
    """Return a strategy for the values of a setting, which favours its limits."""
    if isinstance(kind, Number):
        return st.sampled_from([kind.low, kind.high]) | st.floats(kind.low, kind.high)
    return st.sampled_from(kind.menu_values)


SIZES_AND_SPEEDS = [
    *(Setting(s, name) for s in ("ball", "paddle", "soccer", "blockers") for name in SECTIONS[s]),
    Setting("left", "paddle_size"),
    Setting("right", "paddle_size"),
]
setups = st.fixed_dictionaries(
    {setting: allowed_values(setting.kind) for setting in SIZES_AND_SPEEDS}
).map(
    lambda values: replace(
        setup_from_options(build_options(values)), serve_wait=0, winning_score=99
    )
)
seeds = st.integers(0, 10**6)


def random_commands(match, random):
    """Return commands that mostly meet the ball, often with a corner, and sometimes jump away."""
    commands = []
    for side in range(len(match.paddles_by_side)):
        position = BallFollower(side, random.random(), wobble=0.6).command(match).position
        position = random.random() if random.random() < 0.1 else position
        position = round(position * 1024) / 1024  # so that 1 - position is exact
        commands.append(Command(position, button=True))
    return commands


def inside(x, y, ball, rect):
    """Return whether the ball would overlap the rectangle if it were at (x, y)."""
    return (
        abs(x - rect.x) < (ball.width + rect.width) / 2 - MARGIN
        and abs(y - rect.y) < (ball.height + rect.height) / 2 - MARGIN
    )


def relative_to(paddle, ball, x, y):
    """Return how far the ball is in front of the paddle, and its offset along the paddle.

    The offset is -1 or 1 where the ball would only just touch one end.
    """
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
        for fraction in (0.25, 0.5, 0.75, 1):
            x, y = x0 + (x1 - x0) * fraction, y0 + (y1 - y0) * fraction
            assert not any(inside(x, y, ball, rect) for rect in fixed), "in a wall or a brick"
        for paddle in list(paddles):
            (front0, offset0), (front1, offset1) = (
                relative_to(paddle, ball, x0, y0),
                relative_to(paddle, ball, x1, y1),
            )
            if front0 >= 0 > front1 + MARGIN:
                offset = offset0 + (offset1 - offset0) * front0 / (front0 - front1)
                assert abs(offset) > 1 - MARGIN, "through a paddle's face"
            if (
                event
                and event.kind is EventKind.PADDLE
                and abs(front1) < MARGIN
                and abs(offset1) < 1 + MARGIN
            ):
                paddles.remove(paddle)
    for event in events:
        if event.kind is EventKind.PADDLE:
            views = [relative_to(paddle, ball, event.x, event.y) for paddle in court.paddles]
            assert any(
                abs(front) < MARGIN and abs(offset) < 1 + MARGIN for front, offset in views
            ), "behind"
    assert not any(inside(ball.x, ball.y, ball, rect) for rect in court.blockers), "in a blocker"
    flown = sum(abs(complex(*one) - complex(*other)) for one, other in pairwise(path))
    assert flown > 0.99 * TICK_SECONDS * min(match.setup.ball_speed, 256), "stuck"


@pytest.mark.parametrize("mode", GAMES)
@settings(max_examples=by_effort(quick=10, thorough=40))
@given(setups, setups, seeds)
def test_the_ball_never_tunnels_sticks_or_bounces_behind_a_paddle(mode, setup, later, seed):
    check_play(load_rules(mode), setup, later, seed)


@settings(max_examples=by_effort(quick=20, thorough=80))
@given(setups, setups, seeds)
def test_the_physics_also_holds_on_any_playable_custom_court(setup, later, seed):
    check_play(random_court(seed), setup, later, seed)


def check_play(rules, setup, later, seed):
    match, random = Match(rules, setup, seed), Random(seed)
    for tick in range(500):
        if tick == 300:
            match.configure(later)  # the settings change while the ball is flying
        start, flying = (match.ball.x, match.ball.y), match.in_play
        events = match.step(random_commands(match, random))
        if flying and match.in_play and len(match.balls) == 1:  # events do not name their ball
            check_tick(match, start, events)


@pytest.mark.parametrize("mode", ["two-player", "soccer", "blockers", "hockey", "foozpong"])
@settings(max_examples=by_effort(quick=6, thorough=25))
@given(setups, seeds)
def test_mirrored_play_gives_exactly_the_mirrored_result(mode, setup, seed):
    one, random = Match(load_rules(mode), setup, seed), Random(seed)
    other = Match(load_rules(mode), replace(setup, paddle_lengths=setup.paddle_lengths[::-1]), seed)
    other.receiver = 1 - one.receiver
    for _ in range(1000):
        commands = random_commands(one, random)
        assert event_kinds(one.step(commands)) == event_kinds(other.step(commands[::-1]))
        assert (one.ball.x, one.ball.y) == (-other.ball.x, other.ball.y)
    assert one.scoreboard.scores == other.scoreboard.scores[::-1]


@pytest.mark.parametrize("mode", ["solo", "breakout"])
@settings(max_examples=by_effort(quick=6, thorough=25))
@given(setups, seeds)
def test_a_mirrored_one_player_rally_gives_the_mirrored_result(mode, setup, seed):
    one, other = (served_match(mode, seed, **vars(setup)) for _ in range(2))
    other.ball.vx *= -1
    random = Random(seed)
    for _ in range(1000):
        if one.in_play:
            [command] = random_commands(one, random)
            assert event_kinds(one.step([command])) == event_kinds(
                other.step([Command(1 - command.position)])
            )
            assert (one.ball.x, one.ball.y) == (-other.ball.x, other.ball.y)


def test_a_ball_that_has_only_reached_the_paddle_bounces_in_the_next_step():
    match = served_match(ball_size=10, paddle_lengths=(50, 50), bounce="mirror")
    paddle = match.court.paddles[RIGHT]
    paddle.rail = 620 - 400
    paddle.resize(50, 10)
    commands = [Command(), Command(paddle.position_at(135 + 25 - 300))]
    place_ball(match, 580 + 5 - 400, 125 + 5 - 300, 6 / TICK_SECONDS, 6 / TICK_SECONDS)
    assert [match.step(commands) for _ in range(5)] == [[]] * 5
    assert (match.ball.x + 400 - 5, match.ball.y + 300 - 5) == (610, 155)
    assert event_kinds(match.step(commands)) == [EventKind.PADDLE]
    assert match.ball.vx < 0 < match.ball.vy


def test_a_paddle_that_slides_onto_a_passed_ball_still_loses_the_point():
    match = served_match()
    place_ball(match, 352, 0, 50, 0)
    events = [kind for _ in range(150) for kind in event_kinds(match.step(NO_COMMANDS))]
    assert events == [EventKind.POINT]


def test_a_ball_that_meets_wall_and_paddle_in_one_tick_bounces_off_both():
    match = served_match(bounce="mirror")
    place_ball(match, 348, 293, 600, 600)
    assert event_kinds(match.step([Command(1)] * 2)) == [EventKind.WALL, EventKind.PADDLE]
    assert match.ball.vx < 0
    assert match.ball.vy < 0
