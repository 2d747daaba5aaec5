"""A match's serves, rallies, bounces and changes of settings."""

from dataclasses import replace
from hashlib import sha256

import pytest

from pong.game.collision import Rect
from pong.game.match import Match
from pong.game.objects import (
    LEFT,
    RIGHT,
    Block,
    Command,
    Event,
    EventKind,
    direction_of,
)
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.game.state import Phase
from pong.game.variants.breakout import Breakout
from tests.rig.matches import (
    BUTTON,
    NO_COMMANDS,
    event_kinds,
    fix_random,
    geometry,
    lose_rally,
    match_snapshot,
    new_match,
    next_events,
    place_ball,
    play_duel,
    play_for,
    served_match,
    velocity,
)


@pytest.mark.parametrize("loser", [LEFT, RIGHT])
def test_the_next_serve_waits_a_second_and_goes_to_whoever_lost_the_point(loser):
    match = new_match()
    assert lose_rally(match, loser) == [EventKind.POINT]
    assert match.scoreboard.scores[1 - loser] == 1
    assert [event_kinds(match.step(NO_COMMANDS)) for _ in range(120)] == [[]] * 119 + [
        [EventKind.SERVE]
    ]
    assert (match.ball.vx > 0) == (loser == RIGHT)


def test_a_manual_serve_waits_for_a_button():
    match = new_match(manual_serve=True)
    assert not any(match.step(NO_COMMANDS) for _ in range(2000))
    assert event_kinds(match.step([Command(), Command(button=True)])) == [EventKind.SERVE]


def test_a_serve_can_be_taken_again_until_the_first_return():
    match, again = served_match(), [Command(serve_again=True), Command()]
    place_ball(match, 300, 0, 400, 0)
    assert event_kinds(match.step(again)) == [EventKind.SERVE]
    assert (match.ball.x, match.scoreboard.scores) == (0, [0, 0])
    place_ball(match, 349, 0, 400, 0)
    assert event_kinds(match.step(NO_COMMANDS)) == [EventKind.PADDLE]
    assert match.step(again) == []


def test_paddles_stop_at_the_walls():
    match = new_match()
    match.step([Command(-3), Command(7)])
    assert [paddle.y for paddle in match.court.paddles] == [-260, 260]


def test_the_first_to_eleven_wins():
    match = new_match(head_starts=(10, 10))
    assert lose_rally(match, LEFT) == [EventKind.POINT, EventKind.END]
    assert match.scoreboard.winner == RIGHT


def test_win_by_two_plays_on():
    match = new_match(head_starts=(10, 10), win_by_two=True)
    ended = [EventKind.END in lose_rally(match, side) for side in (LEFT, RIGHT, RIGHT, RIGHT)]
    assert ended == [False, False, False, True]
    assert match.scoreboard.scores == [13, 11]


def test_lowering_the_winning_score_in_mid_match_gives_it_to_the_leader():
    match = served_match(head_starts=(8, 2))
    match.configure(replace(match.setup, winning_score=3))
    lose_rally(match, LEFT)
    assert match.scoreboard.winner == LEFT


def test_a_seed_gives_the_same_match_on_every_machine():
    _, match = play_duel("hard", "normal", seed=4, mode="blockers")
    assert sha256(repr(match_snapshot(match)).encode()).hexdigest()[:12] == "25649a14d364"


class Shrinking(Rules):
    def return_ball(self, match, paddle):
        super().return_ball(match, paddle)
        match.ball.width /= 2
        match.ball.height /= 2


def test_a_rule_can_shrink_the_ball_and_it_has_its_full_size_again_at_the_serve():
    match, sizes = Match(Shrinking(), new_match().setup, seed=1), []
    next_events(match)
    place_ball(match, 0, 0, 400, 0)
    for _ in range(3):
        next_events(match)
        match.configure(replace(match.setup, winning_score=5))  # other options leave it alone
        match.step(NO_COMMANDS)
        sizes.append(match.ball.width)
    lose_rally(match, LEFT)
    next_events(match)
    assert [*sizes, match.ball.width] == [6, 3, 1.5, 12]


def test_a_button_serves_only_while_the_match_waits():
    match = new_match()
    assert match.awaits_button
    assert match.step(BUTTON) == [Event(EventKind.SERVE, 0, 0)]
    assert not match.awaits_button
    assert match.step(BUTTON) == []


def test_a_serve_resets_the_counters_of_the_rally():
    match = served_match()
    place_ball(match, 349, 0, 400, 0)
    match.step(NO_COMMANDS)
    lose_rally(match, LEFT)
    assert (match.phase, match.ticks, match.return_count) == (Phase.WAITING, 0, 0)
    assert (match.ball.x, match.ball.y) == (0, 0)
    match.idle_bounces = 5
    match.step(BUTTON)
    assert (match.serve_count, match.ticks, match.idle_bounces, match.last_played_tick) == (
        2,
        0,
        0,
        0,
    )
    assert (match.last_hitter, match.last_return_position, match.longest_rally) == (None, None, 1)


def test_a_serve_cannot_be_repeated_before_it_is_made_or_once_it_has_passed_a_paddle():
    assert not new_match().can_serve_again
    match = served_match()
    assert match.can_serve_again
    place_ball(match, 351, 200, 400, 0)
    assert not match.can_serve_again


def test_partners_have_their_own_commands_if_there_are_four():
    match = new_match("soccer")
    match.step([Command(position) for position in (0, 0.25, 0.75, 1)])
    assert [player.position for player in match.players] == [0, 0.25, 0.75, 1]


def test_nothing_happens_after_the_end():
    match = new_match(winning_score=1)
    lose_rally(match, LEFT)
    assert (match.is_over, match.ball.visible) == (True, False)
    assert (match.step(BUTTON), match.ball.x) == ([], -410)


# ---- Flight. At 120 units per second, the ball moves 1 unit per tick. ----


def test_the_ball_flies_in_a_straight_line():
    match = served_match()
    place_ball(match, 10, 20, 240, -360)
    assert match.step(NO_COMMANDS) == []
    assert (match.ball.x, match.ball.y) == (12, 17)


@pytest.mark.parametrize("direction", [-1, 1])
def test_after_a_bounce_the_ball_flies_on_for_the_rest_of_the_tick(direction):
    match = served_match()
    place_ball(match, 10, direction * 293, 240, direction * 480)
    assert match.step(NO_COMMANDS) == [Event(EventKind.WALL, 10.5, direction * 294)]
    assert (match.ball.x, match.ball.y) == (12, direction * 291)
    assert velocity(match.ball) == (240, direction * -480)


def test_the_ball_hits_only_the_nearer_of_two_blocks():
    match = served_match()
    match.court.walls += [
        Block(Rect(14, 0, 10, 100), defending_side=LEFT),
        Block(Rect(12, 0, 10, 100)),
    ]
    place_ball(match, 0, 0, 480, 0)
    assert match.step(NO_COMMANDS) == [Event(EventKind.WALL, 1, 0)]


def test_a_ball_that_meets_a_corner_exactly_comes_straight_back():
    match = served_match()
    match.court.walls.append(Block(Rect(12, 12, 10, 10)))
    place_ball(match, 0, 0, 240, 240)
    match.step(NO_COMMANDS)
    assert velocity(match.ball) == (-240, -240)


def test_a_ball_in_a_gap_of_its_own_width_does_not_hang_the_game():
    match = served_match()
    match.court.walls = [Block(Rect(0, y, 100, 10)) for y in (-11, 11)]
    place_ball(match, 0, 0, 0, 240)
    assert event_kinds(match.step(NO_COMMANDS)) == [EventKind.WALL] * 16


@pytest.mark.parametrize(("side", "scores"), [(LEFT, [0, 1]), (RIGHT, [1, 0])])
def test_touching_a_goal_block_ends_the_rally_there(side, scores):
    match = served_match()
    match.court.walls.append(Block(Rect(12, 0, 10, 100), defending_side=side))
    place_ball(match, 0, 0, 480, 0)
    assert match.step(NO_COMMANDS) == [Event(EventKind.POINT, 1, 0)]
    assert match.scoreboard.scores == scores


def add_blocker(match, y, vy):
    blocker = Block(Rect(0, y, 200, 20))
    blocker.vy = vy
    match.court.blockers.append(blocker)
    return blocker


@pytest.mark.parametrize("direction", [-1, 1])
def test_a_blocker_pushes_the_ball_away_and_the_total_speed_stays_limited(direction):
    match = served_match(max_speed=1000)
    blocker = add_blocker(match, direction * -18, direction * 480)
    place_ball(match, 0, 0, 960, 0)
    assert match.step(NO_COMMANDS) == [Event(EventKind.WALL, 4, 0)]
    assert velocity(match.ball) == (800, direction * 600)
    assert blocker.y == direction * -14


def test_a_blocker_that_moves_away_does_not_speed_the_ball_up():
    match = served_match()
    add_blocker(match, 16.25, 420)
    place_ball(match, 0, 0, 0, 480)
    match.step(NO_COMMANDS)
    assert velocity(match.ball) == (0, -480)


def test_after_a_bounce_the_ball_meets_a_blocker_where_it_is_by_then():
    match = served_match()
    add_blocker(match, 272, 240)  # its lower edge goes from y = 282 to 284
    place_ball(match, 0, 292, 0, 960)  # at the wall after 1/4 tick, 5.5 units from the blocker
    events = match.step(NO_COMMANDS)
    assert [event.y for event in events] == pytest.approx([294, 294 - 8 * 0.55])


def test_a_fixed_wall_does_not_limit_the_speed():
    match = served_match(max_speed=1000)
    place_ball(match, 0, 293, 2000, 240)
    match.step(NO_COMMANDS)
    assert velocity(match.ball) == (2000, -240)


@pytest.mark.parametrize(("before", "after", "vy"), [(8, 9, 0), (9, 0, 300)])
def test_the_tenth_idle_bounce_deflects_the_ball(before, after, vy):
    match = served_match(ball_speed=500, steepness=0.75)
    match.court.walls.append(Block(Rect(12, 0, 10, 100)))
    match.idle_bounces = before
    fix_random(match, 1)
    place_ball(match, 0, 0, 500, 0)
    match.step(NO_COMMANDS)
    assert (match.idle_bounces, match.ball.vy) == (after, vy)


def test_the_top_and_bottom_walls_never_deflect_the_ball():
    match = served_match()
    match.idle_bounces = 9
    place_ball(match, 0, 293, 240, 240)
    match.step(NO_COMMANDS)
    assert (match.idle_bounces, velocity(match.ball)) == (10, (240, -240))


@pytest.mark.parametrize(("mode", "y"), [("blockers", 0), ("soccer", 280)])
def test_a_ball_that_bounces_back_and_forth_untouched_is_freed(mode, y):
    match = served_match(mode, blocker_height=250, blocker_speed=20, ball_speed=1500)
    place_ball(match, 0, y, 1500, 0)
    assert {EventKind.PADDLE, EventKind.POINT} & set(play_for(match, 8))


def hit_paddle(match, side, position=0.5):
    place_ball(match, direction_of(side) * 349, 0, direction_of(side) * 400, 0)
    assert event_kinds(match.step([Command(position)] * 2)) == [EventKind.PADDLE]


def test_a_return_is_counted_but_scores_nothing():
    match = served_match()
    match.idle_bounces = 5
    hit_paddle(match, RIGHT, 0.52)
    assert (match.return_count, match.idle_bounces, match.scoreboard.scores) == (1, 0, [0, 0])
    assert (match.last_hitter, match.last_return_position) == (RIGHT, 0.52)


def test_a_repeated_hit_by_a_paddle_that_has_not_moved_does_not_count_as_playing():
    match = served_match()
    ticks = []
    for side, position in [(RIGHT, 0.5), (RIGHT, 0.5), (RIGHT, 0.51), (LEFT, 0.51)]:
        hit_paddle(match, side, position)
        ticks.append(match.last_played_tick)
    assert ticks == [1, 1, 3, 4]


class AlwaysStuck(Rules):
    def is_stuck(self, match):
        return True


def test_a_stuck_ball_is_served_the_other_way_with_no_point():
    match = Match(AlwaysStuck(), Setup(), seed=0)
    match.receiver = RIGHT
    match.step(BUTTON)
    assert match.step(NO_COMMANDS) == []
    assert (match.phase, match.receiver, match.scoreboard.scores) == (Phase.WAITING, LEFT, [0, 0])


# ---- Bricks ----


def break_lowest_brick(match):
    match.step(BUTTON)
    brick = max(match.court.bricks.cells.values(), key=lambda brick: brick.y)
    place_ball(match, brick.x, brick.bottom + 7, 0, -240)
    return match.step(NO_COMMANDS)


def test_breaking_every_brick_brings_the_next_wall_and_then_wins():
    match = Match(Breakout([("#", "#"), ("#",)]), Setup(), seed=0)
    match.step(BUTTON)
    match.idle_bounces = 5
    assert break_lowest_brick(match) == [Event(EventKind.BRICK, 0, -155, 1)]
    assert (match.phase, match.wall_index, match.idle_bounces) == (Phase.RALLY, 0, 0)
    assert break_lowest_brick(match) == [Event(EventKind.BRICK, 0, -177, 2)]
    assert (match.phase, match.wall_index, match.scoreboard.scores) == (Phase.WAITING, 1, [3])
    assert event_kinds(break_lowest_brick(match)) == [EventKind.BRICK, EventKind.END]
    assert (match.scoreboard.winner, match.scoreboard.scores) == (LEFT, [4])


# ---- Changes during a match ----


def test_head_starts_can_change_only_before_the_first_serve():
    for match, scores in [(new_match(), [3, 4]), (served_match(), [0, 0])]:
        match.configure(Setup(head_starts=(3, 4)))
        assert match.scoreboard.scores == scores


def test_a_new_speed_and_paddle_length_apply_at_once():
    match = served_match(ball_speed=500)
    place_ball(match, 0, 0, 400, -300)
    match.configure(Setup(ball_speed=1000, paddle_lengths=(30, 50)))
    assert velocity(match.ball) == (800, -600)
    assert [paddle.length for paddle in match.court.paddles] == [30, 50]


def test_other_settings_leave_the_velocity_alone():
    match = served_match()
    place_ball(match, 0, 0, 400, 900)
    match.configure(Setup(winning_score=5))
    assert velocity(match.ball) == (400, 900)


@pytest.mark.parametrize(
    ("mode", "x", "y", "size"),
    [
        ("two-player", 0, 280, 40),
        ("two-player", 0, 281, 12),
        ("two-player", 336, 200, 40),
        ("two-player", 337, 200, 12),
        ("solo", 200, 236, 40),
        ("solo", 200, 237, 12),
    ],
)
def test_the_ball_grows_only_when_it_is_clear_of_walls_and_rails(mode, x, y, size):
    match = served_match(mode)
    place_ball(match, x, y, 400, 0)
    match.configure(Setup(ball_size=40))
    assert geometry(match.ball) == (x, y, size, size)
    place_ball(match, 0, 0, 400, 0)
    match.step(NO_COMMANDS)
    assert (match.ball.width, match.resize_pending) == (40, False)


def test_a_ball_that_waits_on_the_paddle_grows_at_once():
    match = new_match("solo")
    match.configure(Setup(ball_size=40))
    assert match.ball.width == 40


def test_new_rules_restart_the_rally_on_a_new_court_and_keep_the_score():
    match = served_match()
    match.scoreboard.add(LEFT, 5)
    rules = new_match("soccer").rules
    match.change_rules(rules)
    assert (match.rules, match.phase, match.scoreboard.scores) == (rules, Phase.WAITING, [5, 0])
    assert [player.paddles[0].length for player in match.players] == [80] * 4


@pytest.mark.parametrize(
    ("walls", "wall_number", "brick_count"), [([("##",), ("###",)], 1, 3), ([("##",)], 0, 2)]
)
def test_edited_walls_restart_the_score_on_the_same_wall_if_it_exists(
    walls, wall_number, brick_count
):
    match = Match(Breakout([("#",), ("#",)]), Setup(), seed=0)
    break_lowest_brick(match)
    match.change_rules(Breakout(walls))
    assert (match.wall_index, len(match.court.bricks.cells)) == (wall_number, brick_count)
    assert match.scoreboard.scores == [0]
