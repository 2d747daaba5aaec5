"""Tests of the pick-ups, of each power, and of matches with any combination of them."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from pong.bots.bot import close_programs, find_bot
from pong.game.collision import Rect
from pong.game.objects import HEIGHT, LEFT, RIGHT, WIDTH, Ball, Command, EventKind
from pong.game.replay import ReplayBuffer
from pong.game.variants import powers
from pong.game.variants.powers import POWERS
from tests.rig.effort import by_effort
from tests.rig.matches import (
    NO_COMMANDS,
    TICKS_PER_HOUR,
    BallFollower,
    event_kinds,
    geometry,
    give_power,
    make_player,
    match_snapshot,
    next_events,
    place_ball,
    play_for,
    served_match,
    ticks_until,
    velocity,
)


def match_with(*kinds, side=LEFT):
    match = served_match("power-ups")
    place_ball(match, -100, 0, 420, 0)
    for kind in kinds:
        give_power(match, kind, side)
    match.step(NO_COMMANDS)
    return match


def lengths(match):
    return [paddle.length for paddle in match.court.paddles]


def return_by(match, side):
    """Send the ball to the lower half of this side's paddle, and wait for the return."""
    direction = -1 if side == LEFT else 1
    place_ball(match, 340 * direction, 20, 420 * direction, 0)
    events, _ = next_events(match)
    assert event_kinds(events) == [EventKind.PADDLE]


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_a_pick_up_goes_to_the_side_that_hit_the_ball_last(side):
    match = served_match("power-ups")
    return_by(match, side)
    (pick_up,) = match.court.pick_ups
    place_ball(match, pick_up.x - 60, pick_up.y, 420, 0)
    (event,), _ = next_events(match)
    assert (event.kind, event.pick_up, pick_up.side) == (EventKind.PICK_UP, pick_up, side)
    assert (match.court.pick_ups, match.court.won_pick_ups) == ([], [pick_up])


def test_a_serve_wins_nothing():
    match = served_match("power-ups")
    give_power(match, powers.LongPaddle, side=None)
    assert play_for(match, 0.2) == []


@pytest.mark.parametrize("seed", range(5))
def test_each_kind_comes_once_in_a_rally_one_at_a_time_and_clear_of_the_scores(seed):
    match = served_match("power-ups", seed)
    allowed = Rect.between(-160, -140, 160, 200)
    for _ in POWERS:
        return_by(match, LEFT)
        return_by(match, RIGHT)
        (pick_up,) = match.court.pick_ups
        assert allowed.contains_point(abs(pick_up.x) + pick_up.width / 2, pick_up.top)
        place_ball(match, pick_up.x, pick_up.y, 420, 0)
        match.step(NO_COMMANDS)
        del match.balls[1:]  # a second ball might win the next pick-up too soon
    return_by(match, LEFT)
    assert match.court.pick_ups == []
    assert {type(power) for power in match.court.won_pick_ups} == set(POWERS)


def test_each_power_has_its_own_name_picture_and_tune():
    for attribute in ("name", "picture", "tune"):
        assert len({getattr(kind, attribute) for kind in POWERS}) == len(POWERS)


def test_a_changed_length_outlasts_a_change_of_settings():
    match = match_with(powers.LongPaddle, powers.ShrinkRival)
    assert lengths(match) == [128, 56]
    match.configure(replace(match.setup, paddle_lengths=(100, 50)))
    assert lengths(match) == [160, 35]


def test_only_the_winner_has_fast_shots():
    match = match_with(powers.FastShots)
    return_by(match, LEFT)
    assert (match.ball.speed, match.ball.trail) == (pytest.approx(444 * 1.35), 0.15)
    return_by(match, RIGHT)
    assert (match.ball.speed, match.ball.trail) == (pytest.approx(468), 0)


@pytest.mark.parametrize(
    ("x", "y", "kind"), [(1, 250, "WALL"), (1, 100, "POINT"), (-1, 250, "POINT")]
)
def test_goal_walls_close_only_the_winners_corners(x, y, kind):
    match = match_with(powers.GoalWalls, side=RIGHT)
    place_ball(match, 300 * x, y, 420 * x, 0)
    events, _ = next_events(match)
    assert event_kinds(events) == [EventKind[kind]]


@pytest.mark.parametrize(("hitter", "vy"), [(LEFT, -100), (RIGHT, 100)])
def test_only_the_winners_shots_bend_and_only_once(hitter, vy):
    match = match_with(powers.BentShots)
    match.ball.last_hitter = hitter
    place_ball(match, -35, 0, 420, 100)
    play_for(match, 0.3)
    assert velocity(match.ball) == (420, vy)


def test_the_second_ball_stays_slow_and_can_decide_the_point():
    match = match_with(powers.SecondBall)
    first, second = match.balls
    second.x, second.y, second.vy = 345, 0, 0
    next_events(match)
    assert (match.ball, first.last_hitter, second.last_hitter) == (first, LEFT, RIGHT)
    assert second.speed == pytest.approx(0.7 * 444)
    second.x = -404
    (point,), _ = next_events(match)
    assert point.x < -400
    assert (match.scoreboard.scores, len(match.balls)) == ([0, 1], 1)


def test_the_computer_and_programs_watch_the_ball_that_will_arrive_first():
    match = served_match("power-ups")
    place_ball(match, 200, 200, 100, 0)
    match.balls.append(second := Ball(12, 12))
    second.x, second.y, second.vx = -100, -200, 500
    assert match.next_ball(RIGHT) is second
    assert match.next_ball(LEFT) is second  # it will be back before the slow one
    for driver in (
        make_player("expert", RIGHT, 0),
        find_bot("predictor").make_driver(RIGHT, 0, 500),
    ):
        positions = [driver.command(match).position for _ in range(30)]
        close_programs([driver])
        assert positions[-1] < 0.5


def test_a_point_resets_everything_but_where_the_paddles_are():
    match = match_with(*POWERS)
    held = [Command(0.2), Command(0.9)]
    place_ball(match, 404, 0, 420, 0)
    next_events(match, held)
    court = match.court
    assert (court.blockers, court.pick_ups, court.won_pick_ups) == ([], [], [])
    assert [(paddle.length, paddle.position) for paddle in court.paddles] == [(80, 0.2), (80, 0.9)]
    assert [geometry(ball) for ball in match.balls] == [(0, 0, 12, 12)]


EXTREMES = {
    "ball_size": (2, 60),
    "ball_speed": (50, 3000),
    "max_speed": (50, 3000),
    "steepness": (0.2, 2),
    "bounce": ("angle", "spin", "mirror", "edges"),
    "paddle_lengths": ((10, 10), (500, 500), (10, 500)),
    "paddle_thickness": (2, 40),
}
COMBINATIONS = [kinds for count in range(7) for kinds in combinations(POWERS, count)]


def whole_snapshot(match):
    balls = [(geometry(ball), velocity(ball)) for ball in match.balls]
    pick_ups = match.court.pick_ups + match.court.won_pick_ups
    return match_snapshot(match), balls, [(each.name, geometry(each)) for each in pick_ups]


@pytest.mark.parametrize("seed", by_effort(quick=range(3, 64, 4), thorough=range(640)))
def test_with_any_powers_and_settings_the_balls_stay_in_and_the_replay_is_the_same(seed):
    random = Random(seed)
    settings = {name: random.choice(values) for name, values in EXTREMES.items()}
    match = served_match("power-ups", seed, winning_score=1, bots_only=True, **settings)
    for kind in COMBINATIONS[seed % len(COMBINATIONS)]:
        give_power(match, kind, random.choice((LEFT, RIGHT)))
        match.step(NO_COMMANDS)
    players = [BallFollower(LEFT, seed), make_player("hard", RIGHT, seed)]
    buffer = ReplayBuffer(match)
    for _ in ticks_until(lambda: match.is_over, TICKS_PER_HOUR):
        for ball in match.balls:
            assert abs(ball.y) + ball.height / 2 <= HEIGHT / 2 + 1e-6
            assert abs(ball.x) <= (WIDTH + ball.width) / 2
        commands = tuple(player.command(match) for player in players)
        buffer.record(commands, match.step(commands))
    copy, ticks = buffer.replay()
    list(ticks)
    assert whole_snapshot(copy) == whole_snapshot(match)
