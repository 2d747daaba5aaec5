"""The rules of two-player Pong."""

from dataclasses import replace
from hashlib import sha256

import pytest

from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, TICK, Command, EventKind
from pong.game.replay import INPUTS_PER_SEGMENT, Recorder
from pong.game.rules import Rules
from tests.rig.matches import (
    GAMES,
    STILL,
    Follower,
    duel,
    kinds,
    new_match,
    next_events,
    served,
    state_of,
    throw,
    until,
)


def lose(match, side):
    match.step([Command(button=True)] * 2)
    throw(match, (-1, 1)[side] * 405, 200, (-1, 1)[side] * 600, 0)
    return kinds(match.step(STILL))


def returned(offset, vy=100, **changes):
    match = served(**changes)
    throw(match, 350, offset, 400, vy)
    match.step(STILL)
    return match.ball.vy / -match.ball.vx


def test_the_first_serve_goes_to_either_player_and_is_never_steep():
    balls = [served(seed=seed).ball for seed in range(200)]
    assert 80 < sum(ball.vx > 0 for ball in balls) < 120
    assert {(ball.x, ball.y) for ball in balls} == {(0, 0)}
    assert 0.5 < max(abs(ball.vy / ball.vx) for ball in balls) < 0.58
    assert len({ball.vy for ball in balls}) == 200


@pytest.mark.parametrize("loser", [LEFT, RIGHT])
def test_the_next_serve_waits_a_second_and_goes_to_whoever_lost_the_point(loser):
    match = new_match()
    assert lose(match, loser) == [EventKind.POINT]
    assert match.scoreboard.scores[1 - loser] == 1
    assert [kinds(match.step(STILL)) for _ in range(120)] == [[]] * 119 + [[EventKind.SERVE]]
    assert (match.ball.vx > 0) == (loser == RIGHT)


def test_a_manual_serve_waits_for_a_button():
    match = new_match(manual_serve=True)
    assert not any(match.step(STILL) for _ in range(2000))
    assert kinds(match.step([Command(), Command(button=True)])) == [EventKind.SERVE]


def test_a_serve_can_be_taken_again_until_the_first_return():
    match, again = served(), [Command(serve_again=True), Command()]
    throw(match, 300, 0, 400, 0)
    assert kinds(match.step(again)) == [EventKind.SERVE]
    assert (match.ball.x, match.scoreboard.scores) == (0, [0, 0])
    throw(match, 349, 0, 400, 0)
    assert kinds(match.step(STILL)) == [EventKind.PADDLE]
    assert match.step(again) == []


def test_paddles_stop_at_the_walls():
    match = new_match()
    match.step([Command(-3), Command(7)])
    assert [paddle.y for paddle in match.court.paddles] == [-260, 260]


def test_the_ball_speeds_up_to_a_cap():
    match, speeds = served(ball_speed=400, speed_up=100, max_speed=750), []
    hands = [Follower(side, side, wobble=0.1) for side in (LEFT, RIGHT)]
    for _ in until(lambda: len(speeds) == 6):
        if EventKind.PADDLE in kinds(match.step([hand.command(match) for hand in hands])):
            speeds.append(round(match.ball.speed))
    assert speeds == [500, 600, 700, 750, 750, 750]
    assert match.longest_rally == 6


def test_a_serve_faster_than_the_cap_keeps_its_speed():
    assert served(ball_speed=2000, max_speed=1000).ball.speed == pytest.approx(2000)


@pytest.mark.parametrize(
    ("bounce", "offset", "slope"),
    [
        ("angle", 0, 0),
        ("angle", -23, -0.6),
        ("angle", 23, 0.6),
        ("mirror", -39, 0.25),
        ("edges", 29, 0.25),
        ("edges", 31, -0.25),
        ("edges", -31, -0.25),
    ],
)
def test_each_kind_of_bounce(bounce, offset, slope):
    assert returned(offset, bounce=bounce) == pytest.approx(slope)


def test_the_first_to_eleven_wins():
    match = new_match(head_starts=(10, 10))
    assert lose(match, LEFT) == [EventKind.POINT, EventKind.END]
    assert match.scoreboard.winner == RIGHT


def test_win_by_two_plays_on():
    match = new_match(head_starts=(10, 10), win_by_two=True)
    assert [EventKind.END in lose(match, side) for side in (0, 1, 1, 1)] == [
        False,
        False,
        False,
        True,
    ]
    assert match.scoreboard.scores == [13, 11]


def test_lowering_the_winning_score_in_mid_match_gives_it_to_the_leader():
    match = served(head_starts=(8, 2))
    match.configure(replace(match.setup, winning_score=3))
    lose(match, LEFT)
    assert match.scoreboard.winner == LEFT


def test_a_seed_gives_the_same_match_on_every_machine():
    _, match = duel("hard", "normal", seed=4, mode="blockers")
    assert sha256(repr(state_of(match)).encode()).hexdigest()[:12] == "25649a14d364"


@pytest.mark.parametrize("mode", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_replay_ends_as_the_rally_did_though_the_options_changed(mode, seed):
    match = new_match(mode, seed, winning_score=2, lives=2, bounce="spin" if seed else "angle")
    recorder = Recorder(match)
    hands = [Follower(side, seed, wobble=0.8) for side in range(len(match.teams))]
    for _ in until(lambda: match.over):
        if match.ticks % 97 == 20:
            size, speed = 5 + match.ticks % 40, 300 + match.ticks % 500
            match.configure(replace(match.setup, ball_size=size, ball_speed=speed))
            recorder.note(match.setup)
        commands = tuple(hand.command(match) for hand in hands)
        recorder.note(commands, match.step(commands))
    replay, steps = recorder.replay()
    assert replay.in_play
    assert kinds(list(steps)[-1])[-1] is EventKind.END
    assert state_of(replay) == state_of(match)


def test_an_endless_rally_is_recorded_in_bounded_memory():
    recorder = Recorder(match := served())
    throw(match, 0, 0, 400, 0)
    for _ in range(round(60 / TICK)):
        recorder.note(STILL, match.step(STILL))
    replay, steps = recorder.replay()
    assert INPUTS_PER_SEGMENT <= len(list(steps)) <= 2 * INPUTS_PER_SEGMENT
    assert state_of(replay) == state_of(match)


class Shrinking(Rules):
    def return_ball(self, match, paddle):
        super().return_ball(match, paddle)
        match.ball.width /= 2
        match.ball.height /= 2


def test_a_rule_can_shrink_the_ball_and_it_is_whole_again_at_the_serve():
    match, sizes = Match(Shrinking(), new_match().setup, seed=1), []
    next_events(match)
    throw(match, 0, 0, 400, 0)
    for _ in range(3):
        next_events(match)
        match.configure(replace(match.setup, winning_score=5))  # other options leave it alone
        match.step(STILL)
        sizes.append(match.ball.width)
    lose(match, LEFT)
    next_events(match)
    assert [*sizes, match.ball.width] == [6, 3, 1.5, 12]


def flicked(speed, side=RIGHT, offset=0, **changes):
    """The slope of a return from a paddle that has been moving down at this speed."""
    match, way = served(**changes), (-1, 1)[side]
    for tick in range(-8, 1):
        throw(match, way * (349 if tick == 0 else 0), offset, way * 400, 0)
        match.step([Command(0.5 + tick * TICK * speed / 520)] * 2)
    return match.ball.vy / abs(match.ball.vx)


def test_with_spin_a_flick_cuts_the_ball_up_to_the_steepness():
    slopes = [flicked(speed, bounce="spin") for speed in (0, 750, -750, 5000)]
    assert slopes == pytest.approx([0, 0.6, -0.6, 1.2])
    assert flicked(5000, bounce="spin", steepness=0.5) == pytest.approx(0.5)


def test_spin_adds_to_the_angle_alike_on_both_sides_and_only_if_it_is_chosen():
    for side in (LEFT, RIGHT):
        assert flicked(375, side, offset=23, bounce="spin") == pytest.approx(0.9)
        assert flicked(375, side, offset=23) == pytest.approx(0.6)
