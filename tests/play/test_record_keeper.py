"""No record is had with no hands, by serving again, or with anything easier than the defaults."""

from dataclasses import replace

import pytest

from pong.game.objects import LEFT, Command, EventKind
from tests.play.test_referee import Table
from tests.rig.matches import MINUTE, STILL, kinds, new_match, next_events, served, throw, until

EASY = "computer.level = 'easy'\n"


def parked(match, position):
    """Plays one ball with the paddle there. Returns the angle of each return, as |vx / vy|."""
    lives, commands, slopes = match.scoreboard.lives, [Command(position)], []
    for _ in until(lambda: match.scoreboard.lives < lives, 5 * MINUTE):
        if EventKind.PADDLE in kinds(match.step(commands)):
            slopes.append(abs(match.ball.vx / match.ball.vy))
    return slopes


def test_in_solo_the_path_that_comes_back_to_its_start_does_not_last():
    match = new_match("solo")
    match.step([Command(button=True)])
    throw(match, -149, 249, 297, -297)
    assert parked(match, match.court.paddles[0].position_at(-168)) == [1, 1]


@pytest.mark.parametrize("mode", ["solo", "breakout"])
def test_no_parked_paddle_keeps_a_ball_in_play_for_five_minutes(mode):
    returns = 0
    for place in range(101):
        for offset in (-30, 0, 19):  # the ball is about to land there, so every place has a rally
            match = served(mode, seed=place)
            x = match.court.paddles[0].centre_at(place / 100)[0] + offset
            throw(match, x, 249, 297 if place % 2 else -297, 297)
            slopes = parked(match, place / 100)
            assert mode == "breakout" or set(slopes) == {1}
            returns += len(slopes)
    assert returns >= 303


@pytest.mark.parametrize("mode", ["solo", "breakout"])
def test_a_score_made_with_no_hands_is_no_record(mode):
    table = Table(mode)
    table.tick(0.5)
    table.match.scoreboard.scores[LEFT] = 5
    for _ in until(lambda: table.match.over):
        table.tick(0)  # put there before the serve
    assert table.referee.record_keeper.records.top_ten(mode) == []


@pytest.mark.parametrize("mode", ["computer", "soccer", "blockers"])
def test_a_serve_that_has_passed_the_paddle_cannot_be_taken_again(mode):
    match = served(mode)
    throw(match, -352, 100, -400, 0)
    events, _ = next_events(match, [Command(serve_again=True), Command()])
    assert kinds(events) == [EventKind.POINT]
    assert match.scoreboard.scores == [0, 1]


def wins(table):
    table.match.scoreboard.scores[LEFT] = 9
    table.play_out()
    assert table.match.scoreboard.winner == LEFT
    return table.referee.record_keeper.records.wins("easy")


def in_a_rally(options=EASY):
    table = Table("computer", options)
    for _ in until(lambda: table.match.in_play):
        table.tick(0.5)
    return table


def test_a_win_does_not_count_after_serving_again():
    table = in_a_rally()
    table.referee.serve_again()
    assert wins(table) == 0
    assert wins(in_a_rally()) == 1


def test_a_win_with_no_hands_does_not_count():
    table = in_a_rally()
    table.match.scoreboard.scores[LEFT] = 10
    throw(table.match, 420, 0, 400, 0)
    table.tick(0.5)
    assert table.match.scoreboard.winner == LEFT
    assert table.referee.record_keeper.records.wins("easy") == 0


EASIER = ["paddle.height = 85", "left.paddle_size = 110", "ball.size = 13", "ball.speed = 410"]
EASIER += ["ball.speed_up = 20", "ball.max_speed = 900"]
HARDER = ["left.paddle_size = 90", "ball.size = 8", "ball = {speed = 1000, speed_up = 0}"]


@pytest.mark.parametrize(
    "setting",
    [*HARDER[:2], "right.head_start = 1", "right.paddle_size = 110", "match.winning_score = 12"],
)
def test_a_win_with_harder_settings_counts(setting):
    assert wins(in_a_rally(EASY + setting)) == 1


def test_in_the_arcade_game_sizes_and_speeds_play_no_part():
    table = Table("arcade", "computer.side = 'right'\npaddle.height = 200\nball.speed = 50")
    assert table.referee.record_keeper.no_record_reason == ""


@pytest.mark.parametrize("mode", ["solo", "breakout"])
@pytest.mark.parametrize("setting", [*EASIER, "match.lives = 4", *HARDER, "match.lives = 2"])
def test_a_score_counts_only_if_nothing_is_easier_than_usual(mode, setting):
    table = Table(mode, setting)
    table.match.scoreboard.scores[LEFT] = 5
    for tick in until(lambda: table.match.in_play and table.match.ticks > 20):
        table.tick(tick % 50 / 50)
    counts = setting in [*HARDER, "match.lives = 2"]
    assert bool(table.referee.record_keeper.records.top_ten(mode)) == counts


@pytest.mark.parametrize(
    "setting",
    [*EASIER, "left.head_start = 1", "right.paddle_size = 90", "match.winning_score = 10"],
)
@pytest.mark.parametrize("when", ["throughout", "at first", "for a moment"])
def test_a_win_with_anything_easier_at_any_time_does_not_count(setting, when):
    options = EASY + setting
    table = in_a_rally(EASY if when == "for a moment" else options)
    if when != "throughout":
        for text in (options, EASY):
            table.referee.configure(table.options(text))
    assert wins(table) == 0


def test_a_handicap_that_is_taken_off_before_the_first_serve_does_not_matter():
    table = Table("computer", EASY + "left.head_start = 1")
    table.referee.configure(table.options(EASY))
    assert table.match.scoreboard.scores == [0, 0]
    assert wins(table) == 1


def test_the_winner_is_told_why_a_win_did_not_count(start):
    game = start("match = {winning_score = 11, replay = false}\nleft.head_start = 10", "computer")
    assert game.shows("This will not count as a record: you have a head start")
    game.rally()
    throw(game.match, 420, 0, 1, 0)
    game.until(lambda: game.at_end)
    assert game.shows("Not a record: you have a head start")


@pytest.mark.parametrize("seed", range(4))
def test_in_blockers_the_top_speed_holds_however_often_the_options_change(seed):
    match = served("blockers", seed, blocker_speed=600, blocker_height=250, winning_score=99)
    speeds = []
    for tick in range(MINUTE):
        if tick % 20 == 0:
            match.configure(replace(match.setup, ball_speed=(50, 1000)[tick // 20 % 2]))
        match.step(STILL)
        speeds.append(match.ball.speed * match.in_play)
    assert max(speeds) == pytest.approx(1000)
