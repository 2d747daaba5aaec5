"""The computer player."""

from itertools import groupby, pairwise

import pytest

from pong.game.computer import (
    LEVELS,
    BallSnapshot,
    ComputerDriver,
    Level,
    levels_above,
    predict_arrival,
)
from pong.game.objects import LEFT, RIGHT, TICK_SECONDS, Command, direction_of
from tests.rig.effort import by_effort, slow
from tests.rig.matches import (
    TWO_SIDED_GAMES,
    new_match,
    place_ball,
    play_duel,
    served_match,
    ticks_until,
)


@slow
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(weaker, stronger):
    assert sum(play_duel(stronger, weaker, seed)[0] for seed in range(5)) >= 4


def test_a_beginner_beats_easy_more_often_than_not():
    assert sum(play_duel("beginner", "easy", seed)[0] for seed in range(9)) >= 5


@pytest.mark.parametrize("mode", TWO_SIDED_GAMES)
@pytest.mark.parametrize("level", by_effort(quick=["normal"], thorough=LEVELS))
@slow
def test_a_computer_match_ends(mode, level):
    assert max(play_duel(level, level, 7, mode)[1].scoreboard.scores) == 11


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_keeps_to_its_top_speed_and_never_jitters(level):
    match = new_match(winning_score=3)
    players = [ComputerDriver(side, LEVELS[level], 3) for side in (LEFT, RIGHT)]
    paddle, moves = match.court.paddles[RIGHT], []
    for _ in ticks_until(lambda: match.is_over):
        before = paddle.y
        match.step([player.command(match) for player in players])
        moves.append(paddle.y - before)
    assert max(map(abs, moves)) == pytest.approx(LEVELS[level].max_speed * TICK_SECONDS)
    moving_ticks = [tick for tick, move in enumerate(moves) if abs(move) > 1e-9]
    runs_in_one_direction = groupby(moving_ticks, key=lambda tick: moves[tick] > 0)
    turns = [next(run) for _, run in runs_in_one_direction]
    assert min(later - earlier for earlier, later in pairwise(turns)) * TICK_SECONDS > 0.15


def test_the_computer_sees_the_ball_late():
    match, computer = served_match(), ComputerDriver(RIGHT, LEVELS["normal"], 1)
    place_ball(match, 0, 200, 300, 0)
    positions = [computer.command(match).position for _ in range(40)]
    assert positions.count(0.5) * TICK_SECONDS == pytest.approx(0.26, abs=TICK_SECONDS)


def aim_errors(level, vy, opponent=0.5):
    """Return where the computer means to meet a ball that will arrive at y = 0, for many seeds."""
    errors = []
    for seed in range(150):
        match, computer = served_match(), ComputerDriver(RIGHT, LEVELS[level], seed)
        match.players[LEFT].move_to(opponent)
        place_ball(match, -350, 0, 700, vy)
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
    assert max(aim_errors("expert", 0, opponent=0)) < 0 < min(aim_errors("expert", 0, opponent=1))


def test_levels_above_lists_the_harder_levels():
    assert levels_above("normal") == ["hard", "expert"]
    assert levels_above("expert") == []


# The centre of a ball that is 20 high turns round at y = -290 and y = 290.
@pytest.mark.parametrize(
    ("vy", "expected"),
    [(0, (50, 0)), (50, (150, 0)), (150, (230, 1)), (-200, (-230, 1)), (450, (-210, 2))],
)
def test_predict_arrival_folds_the_path_at_the_walls(vy, expected):
    assert predict_arrival(BallSnapshot(100, 50, 100, vy), 300, 20) == expected


def instant_computer(side=RIGHT, error=0, aim=0):
    """Return a computer with no delay, whose random numbers add up to a noise of 0.75."""
    computer = ComputerDriver(side, Level(0, 624, error, aim), seed=0)  # 0.01 position per tick
    computer.random.random = lambda: 0.625
    return computer


def target_y(computer, match, paddle_index=RIGHT):
    computer.command(match)
    return match.court.paddles[paddle_index].centre_at(computer.target)[1]


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_a_perfect_computer_meets_the_ball_at_the_front_of_its_paddle(side):
    match = served_match()
    place_ball(match, 0, 20, direction_of(side) * 350, 100)
    assert target_y(instant_computer(side), match, side) == pytest.approx(120)


@pytest.mark.parametrize(
    ("vx", "vy", "returns", "reaches"),
    [(500, 0, 0, 0.3), (1000, 0, 0, 0.45), (500, 840, 0, 0.435), (500, 0, 100, 0.75)],
)
def test_the_error_grows_with_speed_bounces_and_returns(vx, vy, returns, reaches):
    match = served_match()
    match.return_count = returns
    place_ball(match, 0, 0, vx, vy)  # it will arrive at y = 0
    assert target_y(instant_computer(error=0.4), match) == pytest.approx(46 * reaches)


@pytest.mark.parametrize(
    ("opponent", "y", "expected"),
    [(0.501, -100, -77), (0.499, 100, 77), (0.5, 0.5, 23.5), (0.5, 0, -23), (0.5, -100, -123)],
)
def test_it_hits_off_centre_to_send_the_ball_away_from_its_opponent(opponent, y, expected):
    match = served_match()
    match.players[LEFT].move_to(opponent)
    place_ball(match, 0, y, 500, 0)
    assert target_y(instant_computer(aim=0.5), match) == pytest.approx(expected)


@pytest.mark.parametrize(("y", "position"), [(200, 0.51), (-200, 0.49), (2.6, 0.505)])
def test_it_moves_toward_its_target_at_no_more_than_its_top_speed(y, position):
    match = served_match()
    place_ball(match, 0, y, 500, 0)
    assert instant_computer().command(match).position == pytest.approx(position)


@pytest.mark.parametrize(("x", "vx"), [(0, -500), (0, 0), (356, 500), (370, -500)])
def test_it_goes_slowly_back_to_the_middle_unless_the_ball_is_coming(x, vx):
    match = served_match()
    match.players[RIGHT].move_to(1)
    place_ball(match, x, 260, vx, 0)
    assert instant_computer().command(match).position == pytest.approx(1 - 0.0045)


def test_it_ignores_the_ball_between_rallies():
    match = new_match()
    place_ball(match, 0, 200, 500, 0)
    assert instant_computer().command(match) == Command(0.5)


def test_it_reacts_after_exactly_its_delay():
    match = served_match()
    computer = ComputerDriver(RIGHT, Level(0.025, 624, 0, 0), seed=0)  # 3 ticks
    place_ball(match, 0, 200, 500, 0)
    positions = [computer.command(match).position for _ in range(4)]
    assert positions == pytest.approx([0.5, 0.5, 0.5, 0.51])


@pytest.mark.parametrize(
    ("has_obstacles", "y", "vx", "expected"),
    [
        (False, 150, 500, 100),
        (False, 150, 600, 150),
        (True, 101, 500, 100),
        (True, 101.5, 500, 101.5),
    ],
)
def test_it_predicts_again_only_if_the_ball_has_been_turned(has_obstacles, y, vx, expected):
    match, computer = served_match(), instant_computer()
    match.court.has_obstacles = has_obstacles
    place_ball(match, 0, 100, 500, 0)
    computer.command(match)
    place_ball(match, 50, y, vx, 0)
    assert target_y(computer, match) == pytest.approx(expected)


def test_it_predicts_again_when_the_ball_comes_back():
    match, computer = served_match(), instant_computer()
    for y, vx, expected in [(100, 500, 100), (100, -500, 0), (150, 500, 150)]:
        place_ball(match, 0, y, vx, 0)
        assert target_y(computer, match) == pytest.approx(expected)


@pytest.mark.parametrize(("x", "expected"), [(-321, 10), (-166, 50)])
def test_with_two_paddles_it_uses_the_next_one_that_the_ball_will_reach(x, expected):
    match = served_match(
        "soccer"
    )  # the ball meets the forward at x = -221, and the keeper at x = 334
    place_ball(match, x, 0, 500, 50)
    assert target_y(instant_computer(), match) == pytest.approx(expected)


def test_it_skips_a_paddle_whose_rail_is_too_short_to_reach_the_ball():
    match = served_match("soccer")
    match.court.paddles[3].rail_ends = (100, 300)
    place_ball(match, -321, 0, 500, 50)
    assert target_y(instant_computer(), match) == pytest.approx(65.5)


def test_each_side_and_seed_has_its_own_random_numbers():
    computers = [ComputerDriver(side, LEVELS["easy"], seed) for side in (0, 1) for seed in (0, 1)]
    assert len({computer.random.random() for computer in computers}) == 4
