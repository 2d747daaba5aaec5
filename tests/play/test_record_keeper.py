"""Tests of which results count as records."""

from dataclasses import replace

import pytest

from pong.game.objects import LEFT, RIGHT, Command, Event, EventKind
from pong.play.modes import setup_from_options
from pong.play.record_keeper import RecordKeeper
from pong.saved.contents import Score
from pong.saved.records import Records
from tests.rig.matches import (
    NO_COMMANDS,
    TICKS_PER_MINUTE,
    event_kinds,
    new_match,
    next_events,
    place_ball,
    served_match,
    ticks_until,
)
from tests.rig.memory_store import MemoryStore
from tests.rig.referee import RefereedMatch, options_from

EASY = "computer.level = 'easy'\n"
SERVE = Event(EventKind.SERVE, 0, 0)

# Settings that make a game easier or different, each with a part of the reason that is shown.
EASIER_EVERYWHERE = {
    "paddle.height = 85": "paddle is longer",
    "left.paddle_size = 110": "paddle is longer",
    "ball.size = 13": "ball is larger",
    "ball.speed = 410": "ball is slower",
    "ball.speed_up = 20": "ball is slower",
    "ball.max_speed = 900": "ball is slower",
    "paddle.speed = 3000": "paddle is faster",
    "ball.steepness = 0.2": "steepness",
    "ball.bounce = 'mirror'": "bounce",
}
EASIER_ALONE = {"match.lives = 4": "more lives"}
EASIER_AGAINST_COMPUTER = {
    "left.head_start = 1": "head start",
    "right.paddle_size = 90": "paddle is shorter",
    "match.winning_score = 10": "match is shorter",
    "match.win_by_two = true": "winning by two",
}
HARDER_EVERYWHERE = [
    "left.paddle_size = 90",
    "ball.size = 8",
    "paddle.speed = 400",
    "ball = {speed = 1000, speed_up = 0}",
]


def make_keeper(mode, options="", side=LEFT, uses_custom_files=False):
    """Return a record keeper for one person, who plays alone or against the easy computer."""
    records = Records(MemoryStore())
    keeper = RecordKeeper(records, mode, new_match(mode), uses_custom_files=uses_custom_files)
    change_options(keeper, options, side)
    return keeper


def change_options(keeper, options, side=LEFT):
    options = options_from(options)
    keeper.match.configure(setup_from_options(options))
    computer_count = len(keeper.match.paddles_by_side) - 1
    keeper.configure([side], computer_count, "easy", options.paddle.speed)


def serve_and_move(keeper, distance=0.25):
    keeper.match.step([Command(0, button=True)])
    keeper.after_tick([SERVE], was_in_play=False)
    keeper.match.players[keeper.side].move_to(distance)
    keeper.after_tick([], was_in_play=True)


def reach_score(keeper, points):
    """Set the score, and return the points in the top ten."""
    keeper.match.scoreboard.scores[LEFT] = points
    keeper.after_tick([], was_in_play=True)
    return [score.points for score in keeper.records.top_ten(keeper.mode)]


def finish(keeper, winner=LEFT):
    """End the match, and return the number of recorded wins."""
    keeper.match.scoreboard.declare_winner(winner)
    keeper.after_tick([], was_in_play=True)
    return keeper.records.wins("easy")


@pytest.mark.parametrize("mode", ["solo", "breakout"])
@pytest.mark.parametrize(("setting", "reason"), (EASIER_EVERYWHERE | EASIER_ALONE).items())
def test_a_score_with_an_easier_setting_does_not_count(mode, setting, reason):
    keeper = make_keeper(mode, setting)
    serve_and_move(keeper)
    assert reach_score(keeper, 5) == []
    assert reason in keeper.why_not_a_record


@pytest.mark.parametrize("mode", ["solo", "breakout"])
@pytest.mark.parametrize(
    "setting", ["", *HARDER_EVERYWHERE, "match.lives = 2", *EASIER_AGAINST_COMPUTER]
)
def test_a_score_counts_if_nothing_makes_it_easier(mode, setting):
    keeper = make_keeper(mode, setting)
    serve_and_move(keeper)
    assert reach_score(keeper, 5) == [5]
    assert keeper.why_not_a_record == ""


@pytest.mark.parametrize(
    ("setting", "reason"), (EASIER_EVERYWHERE | EASIER_AGAINST_COMPUTER).items()
)
@pytest.mark.parametrize("when", ["throughout", "at first", "for a moment"])
def test_a_win_with_an_easier_setting_at_any_time_does_not_count(setting, reason, when):
    keeper = make_keeper("computer", "" if when == "for a moment" else setting)
    serve_and_move(keeper)
    if when != "throughout":
        change_options(keeper, setting)
        change_options(keeper, "")
    assert finish(keeper) == 0
    assert reason in keeper.broken_rule


@pytest.mark.parametrize(
    "setting",
    [
        *HARDER_EVERYWHERE,
        *EASIER_ALONE,
        "right.head_start = 1",
        "right.paddle_size = 110",
        "match.winning_score = 12",
    ],
)
def test_a_win_counts_if_nothing_makes_it_easier(setting):
    keeper = make_keeper("computer", setting)
    serve_and_move(keeper)
    assert finish(keeper) == 1


@pytest.mark.parametrize(("winner", "wins"), [(RIGHT, 1), (LEFT, 0)])
def test_a_person_on_the_right_is_judged_by_that_side(winner, wins):
    keeper = make_keeper("computer", "left = {paddle_size = 110, head_start = 1}", RIGHT)
    serve_and_move(keeper)
    assert finish(keeper, winner) == wins
    assert keeper.records.top_ten("computer") == []


def test_the_arcade_game_ignores_the_options_for_sizes_and_speeds():
    keeper = make_keeper("arcade", "paddle.height = 200\nball.speed = 50\nright.paddle_size = 50")
    assert keeper.broken_rule == ""


def test_the_users_own_files_give_no_record():
    assert "your own" in make_keeper("breakout", uses_custom_files=True).broken_rule


@pytest.mark.parametrize(("distance", "top_ten"), [(0.02, []), (0.03, [5])])
def test_the_paddle_must_move_further_than_a_knobs_noise(distance, top_ten):
    keeper = make_keeper("solo")
    serve_and_move(keeper, distance)
    assert reach_score(keeper, 5) == top_ten
    assert ("never moved" in keeper.why_not_a_record) == (top_ten == [])


def test_a_score_is_saved_only_when_it_changes_and_can_be_signed():
    keeper = make_keeper("solo")
    keeper.records.store.data.scores["solo"] = [Score(3, "Old", "2001")]
    serve_and_move(keeper)
    assert keeper.top_ten_rank is None
    assert (reach_score(keeper, 2), keeper.top_ten_rank) == ([3, 2], 2)
    reach_score(keeper, 2)
    assert keeper.records.store.edit_count == 1
    assert (reach_score(keeper, 4), keeper.top_ten_rank) == ([4, 3], 1)
    assert keeper.score.name == ""
    keeper.save_score("Ann")
    assert keeper.records.top_ten("solo")[0] == Score(4, "Ann", keeper.score.began)


def test_points_from_before_a_rule_was_broken_still_count_and_the_first_reason_is_kept():
    keeper = make_keeper("solo")
    serve_and_move(keeper)
    reach_score(keeper, 2)
    keeper.after_tick([SERVE], was_in_play=True)
    change_options(keeper, "ball.size = 13")
    assert reach_score(keeper, 9) == [2]
    keeper.save_score("Ann")
    assert keeper.score.points == 2
    assert "served again" in keeper.broken_rule


@pytest.mark.parametrize(("people", "computers"), [([LEFT, RIGHT], 0), ([], 2), ([LEFT], 0)])
def test_only_one_person_against_the_built_in_computer_can_set_a_record(people, computers):
    keeper = make_keeper("two-player")
    keeper.configure(people, computers, "easy", 560)
    assert keeper.side is None
    assert finish(keeper) == 0


@pytest.mark.parametrize(("side", "level"), [(RIGHT, "easy"), (LEFT, "hard")])
def test_changing_the_side_or_the_level_after_the_first_serve_rules_out_a_win(side, level):
    keeper = make_keeper("computer")
    keeper.match.serve_count = 1
    keeper.configure([side], 1, level, 560)
    assert "opponent changed" in keeper.broken_rule


@pytest.mark.parametrize(
    ("serves", "in_play", "counts"), [(1, False, True), (1, True, False), (2, False, False)]
)
def test_the_computer_may_take_over_only_just_after_the_first_point(serves, in_play, counts):
    keeper = make_keeper("two-player")
    keeper.configure([LEFT, RIGHT], 0, "easy", 560)
    if in_play:
        keeper.match.step([Command(button=True)])
    keeper.match.serve_count = serves
    keeper.configure([LEFT], 1, "easy", 560)
    assert (keeper.broken_rule == "") is counts


# ---- Together with the referee ----


def start_rally(options=EASY):
    game = RefereedMatch("computer", options)
    game.referee.serve()
    game.tick(0.5)
    return game


def win(game, knob_position=0.9):
    """Turn the knob, win the match, and return the number of recorded wins."""
    for _ in range(5):
        game.tick(knob_position)
    game.match.scoreboard.scores[LEFT] = 10
    game.score_point()
    assert game.match.scoreboard.winner == LEFT
    return game.records.wins("easy")


def test_a_win_does_not_count_after_serving_again():
    game = start_rally()
    game.referee.serve_again()
    assert win(game) == 0
    assert win(start_rally()) == 1


def test_a_win_does_not_count_after_an_easier_setting_in_mid_match():
    game = start_rally()
    for options in (EASY + "ball.size = 13", EASY):
        game.referee.configure(options_from(options))
    assert win(game) == 0


def test_a_win_without_moving_the_paddle_does_not_count():
    assert win(start_rally(), knob_position=0.5) == 0


@pytest.mark.parametrize("mode", ["solo", "breakout"])
def test_moving_the_paddle_only_before_the_serve_gives_no_record(mode):
    game = RefereedMatch(mode)
    game.tick(0.5)
    game.match.scoreboard.scores[LEFT] = 5
    for _ in ticks_until(lambda: game.match.is_over):
        game.tick(0)
    assert game.records.top_ten(mode) == []


def test_a_handicap_that_is_removed_before_the_first_serve_does_not_matter():
    game = RefereedMatch("computer", EASY + "left.head_start = 1")
    game.referee.configure(options_from(EASY))
    assert game.match.scoreboard.scores == [0, 0]
    game.referee.serve()
    game.tick(0.5)
    assert win(game) == 1


def test_the_winner_is_told_why_a_win_did_not_count(start):
    game = start("match = {winning_score = 11, replay = false}\nleft.head_start = 10", "computer")
    assert game.shows("This will not count as a record: you have a head start")
    game.rally()
    place_ball(game.match, 420, 0, 1, 0)
    game.until(lambda: game.at_end)
    assert game.shows("Not a record: you have a head start")


# ---- The rules themselves leave no easy way to a record ----


def play_with_still_paddle(match, position):
    """Play one ball without moving the paddle. Return the slope of each return, as |vx / vy|."""
    lives, commands, slopes = match.scoreboard.lives, [Command(position)], []
    for _ in ticks_until(lambda: match.scoreboard.lives < lives, 5 * TICKS_PER_MINUTE):
        if EventKind.PADDLE in event_kinds(match.step(commands)):
            slopes.append(abs(match.ball.vx / match.ball.vy))
    return slopes


def test_in_solo_a_ball_that_repeats_its_path_is_lost_after_two_returns():
    match = new_match("solo")
    match.step([Command(button=True)])
    place_ball(match, -149, 249, 297, -297)
    assert play_with_still_paddle(match, match.court.paddles[0].position_at(-168)) == [1, 1]


@pytest.mark.parametrize("mode", ["solo", "breakout"])
def test_a_still_paddle_never_keeps_a_ball_in_play_for_five_minutes(mode):
    returns = 0
    for place in range(101):
        for offset in (-30, 0, 19):  # the ball is about to land there, so every place has a rally
            match = served_match(mode, seed=place)
            x = match.court.paddles[0].centre_at(place / 100)[0] + offset
            place_ball(match, x, 249, 297 if place % 2 else -297, 297)
            slopes = play_with_still_paddle(match, place / 100)
            assert mode == "breakout" or set(slopes) == {1}
            returns += len(slopes)
    assert returns >= 303


@pytest.mark.parametrize("mode", ["computer", "soccer", "blockers"])
def test_a_serve_that_has_passed_the_paddle_cannot_be_taken_again(mode):
    match = served_match(mode)
    place_ball(match, -352, 100, -400, 0)
    events, _ = next_events(match, [Command(serve_again=True), Command()])
    assert event_kinds(events) == [EventKind.POINT]
    assert match.scoreboard.scores == [0, 1]


@pytest.mark.parametrize("seed", range(4))
def test_in_blockers_the_top_speed_holds_however_often_the_options_change(seed):
    match = served_match("blockers", seed, blocker_speed=600, blocker_height=250, winning_score=99)
    speeds = []
    for tick in range(TICKS_PER_MINUTE):
        if tick % 20 == 0:
            match.configure(replace(match.setup, ball_speed=(50, 1000)[tick // 20 % 2]))
        match.step(NO_COMMANDS)
        speeds.append(match.ball.speed * match.in_play)
    assert max(speeds) == pytest.approx(1000)


@pytest.mark.parametrize(
    ("setting", "its_mode"),
    [
        ("soccer.goal_height = 100", "soccer"),
        ("blockers.height = 250", "blockers"),
        ("blockers.speed = 600", "blockers"),
        ("blockers.deflection = 'random'", "blockers"),
        ("blockers.penalty = true", "blockers"),
    ],
)
@pytest.mark.parametrize("mode", ["computer", "soccer", "blockers", "arcade"])
def test_one_games_own_setting_rules_out_a_record_only_in_that_game(setting, its_mode, mode):
    keeper = make_keeper(mode, setting)
    serve_and_move(keeper)
    assert finish(keeper) == (mode != its_mode)
    assert keeper.broken_rule.endswith("was changed") == (mode == its_mode)
