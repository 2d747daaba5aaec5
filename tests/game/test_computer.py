"""Solo, soccer, blockers, Breakout and the computer."""

from itertools import groupby, pairwise

import pytest

from pong.game.computer import LEVELS, BallSnapshot, ComputerDriver, predict_arrival
from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, TICK, Command, EventKind
from pong.game.variants.breakout import Breakout, build_bricks, parse_wall
from pong.play.modes import load_walls
from pong.support import files
from tests.rig.matches import (
    STILL,
    TWO_SIDED,
    Follower,
    duel,
    kinds,
    new_match,
    next_events,
    play_out,
    served,
    throw,
    until,
)


def happenings(match, seconds, commands=STILL):
    return [kind for _ in range(round(seconds / TICK)) for kind in kinds(match.step(commands))]


@pytest.mark.parametrize("bounce", ["angle", "mirror", "edges"])
def test_in_solo_the_ball_flies_at_45_degrees_and_each_return_scores(bounce):
    match, hand, returns = served("solo", bounce=bounce), Follower(LEFT, 1, wobble=0.4), 0
    for _ in range(3000):
        returns += kinds(match.step([hand.command(match)])).count(EventKind.PADDLE)
        assert abs(match.ball.vx) == abs(match.ball.vy)
    assert match.scoreboard.scores[0] == returns > 5


@pytest.mark.parametrize("mode", ["solo", "breakout"])
def test_three_misses_end_a_game_on_the_floor(mode):
    match = new_match(mode)
    for lives in (2, 1, 0):
        match.step([Command(button=True)])
        throw(match, 300, 305, 0, 600)
        match.step(STILL)
        assert (match.scoreboard.lives, match.over) == (lives, lives == 0)


def test_in_soccer_one_control_moves_keeper_and_forward():
    match = new_match("soccer")
    match.step([Command(0), Command(1)])
    places = sorted((paddle.x, paddle.y) for paddle in match.court.paddles)
    assert [y for _, y in places] == [-260, 260, -260, 260]


def test_in_soccer_a_pass_goes_through_ones_own_forward_and_only_the_mouth_scores():
    match, keeper_away = served("soccer"), [Command(0.5), Command(0)]
    throw(match, 150, 0, 400, 0)
    assert happenings(match, 0.7, keeper_away) == [EventKind.POINT]
    match = served("soccer")
    throw(match, 150, 200, 400, 0)
    assert happenings(match, 0.7, keeper_away) == [EventKind.WALL]
    assert happenings(match, 0.1, [Command(0), Command(0.88)]) == []  # back past the keeper


def at_a_blocker(**changes):
    match = served("blockers", blocker_speed=20, **changes)
    throw(match, 349, 0, 400, 0)
    return match, happenings(match, 0.4)


def test_a_plain_blocker_reflects_and_a_random_one_scatters():
    assert at_a_blocker()[1] == [EventKind.PADDLE, EventKind.WALL]
    assert at_a_blocker()[0].ball.vy == 0
    balls = [at_a_blocker(random_deflection=True, seed=seed)[0].ball for seed in range(9)]
    assert len({ball.vy for ball in balls}) == 9
    assert all(ball.vx > 0 for ball in balls)


def test_with_the_penalty_hitting_a_blocker_costs_the_point_but_a_serve_is_nobodys_fault():
    match, _ = at_a_blocker(blocker_penalty=True)
    assert match.scoreboard.scores == [1, 0]
    next_events(match)
    throw(match, 180, match.court.blockers[1].y, 400, 0)
    assert happenings(match, 0.2) == [EventKind.WALL]


@pytest.mark.parametrize(("mode", "y"), [("blockers", 0), ("soccer", 280)])
def test_a_ball_that_goes_to_and_fro_untouched_is_set_free(mode, y):
    match = served(mode, blocker_height=250, blocker_speed=20, ball_speed=1500)
    throw(match, 0, y, 1500, 0)
    assert {EventKind.PADDLE, EventKind.POINT} & set(happenings(match, 8))


def test_bricks_are_worth_more_toward_the_top():
    worths = [brick.worth for brick in build_bricks(parse_wall("#\n#\n#")).cells.values()]
    assert worths == [3, 2, 1]


@pytest.mark.parametrize("wall", load_walls())
@pytest.mark.parametrize(("bounce", "size"), [("angle", 12), ("mirror", 12), ("edges", 60)])
def test_every_wall_can_be_cleared(wall, bounce, size):
    setup = new_match(bounce=bounce, ball_size=size).setup
    match = play_out(Match(Breakout([wall]), setup, 1), [Follower(LEFT, 1, wobble=0.4)])
    assert match.scoreboard.winner == LEFT
    assert match.scoreboard.scores[0] == sum(
        brick.worth for brick in build_bricks(wall).cells.values()
    )


def test_breakout_goes_through_at_least_five_walls_and_the_ball_speeds_up():
    match = play_out(new_match("breakout"), [Follower(LEFT, 2, wobble=0.4)])
    assert (match.scoreboard.winner, match.wall_number + 1) == (LEFT, len(load_walls()))
    assert len(load_walls()) >= 5
    assert match.rules.speed(match) > 1.5 * match.setup.ball_speed


def test_a_wall_saved_on_windows_is_the_same_wall(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "ASSETS", tmp_path)
    (tmp_path / "walls").mkdir()
    (tmp_path / "walls/a.txt").write_bytes(b"\xef\xbb\xbf## # \r\n.##\r\n\r\n")
    assert load_walls() == [("##.#", ".##")]


@pytest.mark.parametrize("text", ["", "...", "#" * 65, "#\n" * 25])
def test_an_empty_or_oversized_wall_is_refused(text):
    with pytest.raises(ValueError, match=r"no bricks|past 64 columns or 24 rows"):
        parse_wall(text)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(weaker, stronger):
    assert sum(duel(stronger, weaker, seed)[0] for seed in range(5)) >= 4


def test_a_beginner_beats_easy_more_often_than_not():
    assert sum(duel("beginner", "easy", seed)[0] for seed in range(9)) >= 5


@pytest.mark.parametrize("mode", TWO_SIDED)
@pytest.mark.parametrize("level", LEVELS)
def test_a_computer_match_ends(mode, level):
    assert max(duel(level, level, 7, mode)[1].scoreboard.scores) == 11


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_keeps_to_its_top_speed_and_never_jitters(level):
    match = new_match(winning_score=3)
    players = [ComputerDriver(side, LEVELS[level], 3) for side in (LEFT, RIGHT)]
    paddle, moves = match.court.paddles[RIGHT], []
    for _ in until(lambda: match.over):
        before = paddle.y
        match.step([player.command(match) for player in players])
        moves.append(paddle.y - before)
    assert max(map(abs, moves)) == pytest.approx(LEVELS[level].max_speed * TICK)
    turns = [n for n, _ in enumerate(moves) if abs(moves[n]) > 1e-9]
    turns = [next(run) for _, run in groupby(turns, key=lambda n: moves[n] > 0)]
    assert min(later - earlier for earlier, later in pairwise(turns)) * TICK > 0.15


def test_the_computer_sees_the_ball_late():
    match, computer = served(), ComputerDriver(RIGHT, LEVELS["normal"], 1)
    throw(match, 0, 200, 300, 0)
    positions = [computer.command(match).position for _ in range(40)]
    assert positions.count(0.5) * TICK == pytest.approx(0.26, abs=TICK)


def aim_errors(level, vy, rival=0.5):
    errors = []
    for seed in range(150):
        match, computer = served(), ComputerDriver(RIGHT, LEVELS[level], seed)
        match.players[LEFT].move_to(rival)
        throw(match, -350, 0, 700, vy)
        for _ in range(50):
            computer.command(match)
        errors.append(match.court.paddles[RIGHT].centre_at(computer.target)[1])
    return errors


def test_the_computer_misjudges_more_after_a_wall_bounce():
    assert predict_arrival(BallSnapshot(-350, 0, 700, 588), 350, 12) == (0, 1)
    straight, bounced = (sum(map(abs, aim_errors("easy", vy))) for vy in (0, 588))
    assert bounced > 1.3 * straight


def test_the_expert_aims_away_from_its_opponent():
    # A paddle that stands above the ball sends it down.
    assert max(aim_errors("expert", 0, rival=0)) < 0 < min(aim_errors("expert", 0, rival=1))
