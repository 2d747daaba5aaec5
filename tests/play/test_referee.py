"""Tests of the referee, which runs a match without pygame."""

import subprocess
import sys
from pathlib import Path

import pytest

from pong.bots.bot import find_bot
from pong.game.computer import LEVELS
from pong.game.objects import LEFT, RIGHT, TICK_SECONDS, Role
from pong.saved.records import Records
from pong.saved.store import Store
from tests.rig.matches import ticks_until
from tests.rig.referee import RefereedMatch, options_from


def test_a_whole_match_with_its_replay_and_its_record_needs_no_pygame(tmp_path):
    script = (
        "import sys; sys.modules['pygame'] = None;"  # so that importing it fails
        "from tests.rig.referee import beat_the_computer; beat_the_computer(sys.argv[1])"
    )
    command = [sys.executable, "-c", script, tmp_path / "state.json"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    assert Records(Store(tmp_path / "state.json")).wins("easy") == 1


def test_a_win_is_counted_once_however_long_the_end_screen_is_shown():
    game = RefereedMatch("computer", "computer.level = 'easy'")
    game.match.scoreboard.scores[LEFT] = 10
    game.play_out()
    for _ in range(100):
        game.tick(0.5)
    assert game.referee.record_keeper.records.wins("easy") == 1


def test_the_match_waits_for_an_unplugged_knob_and_then_counts_down_for_three_seconds():
    game = RefereedMatch("two-player")
    for position in (0.5, 0.9):
        game.tick(position)
    assert {game.tick(None) for _ in range(1000)} == {None}
    waited = len(list(ticks_until(lambda: game.tick(0.9) is not None)))
    assert round(waited * TICK_SECONDS) == 3


def test_after_a_pause_the_countdown_takes_a_second_and_a_half_and_drops_requests():
    game = RefereedMatch("two-player")
    game.referee.serve()
    game.referee.start_countdown()
    assert (game.referee.countdown, game.referee.seconds_per_count) == (1.5, 0.5)
    waited = len(list(ticks_until(lambda: game.tick(0.5) is not None)))
    assert waited == pytest.approx(180, abs=1)
    assert game.match.serve_count == 0


def test_serving_skips_the_countdown():
    game = RefereedMatch("two-player")
    game.referee.start_countdown()
    game.referee.serve()
    game.tick(0.5)
    assert game.match.in_play


def test_there_is_no_countdown_while_the_match_waits_for_a_manual_serve():
    game = RefereedMatch("two-player", "match.serve = 'manual'")
    game.referee.start_countdown()
    assert game.referee.countdown == 0
    game.referee.serve()
    game.tick(0.5)
    game.referee.start_countdown()
    assert game.referee.countdown == 1.5


def test_serving_again_is_ignored_during_a_countdown():
    referee = RefereedMatch("two-player").referee
    referee.serve_again()
    assert referee.drivers[LEFT].wants_serve_again
    referee.start_countdown()
    referee.serve_again()
    assert not referee.drivers[LEFT].wants_serve_again


def test_the_players_can_go_on_without_an_unplugged_knob():
    game = RefereedMatch("two-player")
    for position in (0.5, 0.9, None):
        game.tick(position)
    assert game.referee.unplugged_seats == [game.seats[LEFT]]
    game.referee.go_on_without_knobs()
    assert game.referee.unplugged_seats == []


def test_in_an_unattended_match_the_computer_replaces_an_unplugged_knob():
    game = RefereedMatch("two-player", unattended=True)
    for position in (0.5, 0.9, None):
        game.tick(position)
    assert game.tick(None) == []
    assert game.referee.stand_in.side == LEFT


@pytest.mark.parametrize(
    ("may_use_stand_in", "side", "stands_in"),
    [(True, "auto", True), (False, "auto", False), (True, "none", False)],
)
def test_the_computer_stands_in_only_in_a_match_from_the_title(may_use_stand_in, side, stands_in):
    options = f"computer.side = '{side}'"
    game = RefereedMatch(
        "two-player", options, may_use_stand_in=may_use_stand_in, active_sides=frozenset([LEFT])
    )
    game.score_point()
    game.tick(None)
    assert game.referee.is_computer(RIGHT) is stands_in
    assert list(game.referee.human_positions(1)) == ([LEFT] if stands_in else [LEFT, RIGHT])
    assert game.referee.record_keeper.side == (LEFT if stands_in else None)


def test_the_plans_level_applies_until_another_is_chosen_in_the_options():
    referee = RefereedMatch("computer", level="hard").referee
    computer = referee.drivers[RIGHT]
    referee.configure(options_from("ball.size = 9"))
    assert (referee.level, referee.match.setup.ball_size) == ("hard", 9)
    referee.configure(options_from("computer.level = 'easy'"))
    assert referee.level == "easy"
    assert referee.drivers[RIGHT] is computer
    assert computer.level == LEVELS["easy"]


@pytest.mark.parametrize(
    ("mode", "level", "winner", "expected"),
    [
        ("computer", "easy", LEFT, "normal"),
        ("computer", "easy", RIGHT, ""),
        ("computer", "easy", None, ""),
        ("computer", "expert", LEFT, ""),
        ("two-player", "easy", LEFT, ""),
    ],
)
def test_the_next_level_is_offered_after_beating_the_computer(mode, level, winner, expected):
    game = RefereedMatch(mode, level=level)
    game.match.scoreboard.winner = winner
    assert game.referee.next_level == expected


@pytest.mark.parametrize(
    ("mode", "party", "plays"),
    [("two-player", False, True), ("two-player", True, False), ("solo", False, False)],
)
def test_a_bot_plays_only_in_a_game_for_two_outside_a_party(mode, party, plays):
    referee = RefereedMatch(mode, bots={LEFT: find_bot("easy")}, is_party=party).referee
    assert referee.is_computer(LEFT) is plays
    assert not referee.match.setup.bots_only


def test_a_partners_paddle_copies_the_teammate_until_the_partner_joins():
    game = RefereedMatch("doubles", "computer.side = 'right'")
    assert [partner.seat.role for partner in game.referee.partners] == [Role.LEFT_PARTNER]
    game.seats[LEFT].start_from(0.25)
    game.referee.tick()
    assert game.referee.human_positions(1) == {0: 0.25, 2: 0.25}
    assert game.referee.joined_partner_roles == []
    for _ in range(2):  # the first movement joins, and the second moves the paddle
        game.seats[2].tick(0.25)
        game.referee.tick()
    game.referee.configure(options_from("computer.side = 'right'"))
    assert game.referee.joined_partner_roles == [2]
    assert game.referee.human_positions(1) == {0: 0.25, 2: 0.5}
    assert [player.position for player in game.match.players[::2]] == [0.25, 0.5]


def test_people_can_still_move_their_paddles_after_the_end():
    game = RefereedMatch("two-player", "match.winning_score = 1")
    game.score_point()
    assert game.match.is_over
    game.seats[RIGHT].start_from(0.25)
    game.referee.tick()
    assert game.match.players[RIGHT].position == 0.25
