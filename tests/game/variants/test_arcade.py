"""The arcade game, checked against the 1972 machine's own figures in columns and lines."""

import pygame
import pytest
from pytest import approx  # noqa: PT013

from pong.game.objects import LEFT, RIGHT, TICK_SECONDS, Command, Event, EventKind, direction_of
from pong.view.digits import SCORE_LAYOUTS
from tests.rig.matches import (
    NO_COMMANDS,
    event_kinds,
    match_snapshot,
    new_match,
    next_events,
    place_ball,
    play_for,
    served_match,
    ticks_until,
)

COLUMN, LINE, FRAME = 800 / 375, 600 / 246, 1 / 60.05


def edges(rect):
    """Return a rectangle's first and last column, and its first and last line."""
    left = 80 + (rect.x + 400 - rect.width / 2) / COLUMN
    top = 16 + (rect.y + 300 - rect.height / 2) / LINE
    figures = left, left + rect.width / COLUMN - 1, top, top + rect.height / LINE - 1
    return tuple(round(figure, 6) for figure in figures)


def outline(rects):
    """Return the edges of the smallest rectangle around all of these."""
    lefts, rights, tops, bottoms = zip(*map(edges, rects), strict=True)
    return min(lefts), max(rights), min(tops), max(bottoms)


def velocity_per_frame(ball):
    """Return the ball's velocity in columns and lines per frame."""
    return round(ball.vx * FRAME / COLUMN, 6), round(ball.vy * FRAME / LINE, 6)


def test_the_ball_and_paddles_have_the_machines_sizes_places_and_gap():
    match = new_match("arcade")
    assert (match.ball.width, match.ball.height) == approx((4 * COLUMN, 4 * LINE))
    match.step([Command(0), Command(1)])
    assert [edges(paddle) for paddle in match.court.paddles] == [
        (128, 131, 29, 43),
        (384, 387, 247, 261),
    ]


def test_a_ball_slips_through_the_gap_at_the_top():
    match = served_match("arcade")
    place_ball(match, 200, -290, 256, 0)
    assert play_for(match, 100 * TICK_SECONDS, [Command(0)] * 2) == [EventKind.POINT]


def test_the_net_is_off_centre_with_four_lines_on_and_four_off():
    dashes = [edges(dash) for dash in new_match("arcade").court.net.dashes()]
    assert dashes == [(256, 256, v, v + 3) for v in range(16, 262, 8)]


def test_the_digits_stand_where_they_did_and_six_and_nine_have_no_tails():
    board = SCORE_LAYOUTS[new_match("arcade").court.score_style]
    assert outline(board.rects(LEFT, 8)) == (176, 191, 32, 63)
    assert outline(board.rects(RIGHT, 8)) == (368, 383, 32, 63)
    assert outline(board.rects(LEFT, 88)) == (144, 191, 32, 63)
    assert outline(board.rects(RIGHT, 88)) == (336, 383, 32, 63)
    assert outline(board.rects(LEFT, 1)) == (188, 191, 32, 63)
    top_bar, bottom_bar = (176, 191, 32, 35), (176, 191, 60, 63)
    eight, six, nine = ({edges(rect) for rect in board.rects(LEFT, n)} for n in (8, 6, 9))
    assert len(eight) == 7
    assert top_bar in eight - six
    assert bottom_bar in eight - nine


@pytest.mark.parametrize("incoming", [-3, 0, 2])
@pytest.mark.parametrize(
    ("row", "lines"), list(enumerate([-3, -3, -2, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 3]))
)
def test_the_row_under_the_balls_last_line_decides_the_return(row, lines, incoming):
    match = served_match("arcade")
    paddle = match.court.paddles[RIGHT]
    y = paddle.y - paddle.height / 2 + (row + 1 - 2) * LINE
    place_ball(match, paddle.rail - 2 * COLUMN, y, 256, incoming * LINE / FRAME)
    match.step(NO_COMMANDS)
    assert velocity_per_frame(match.ball) == (-2, lines)


def test_there_are_three_speeds_from_the_serve_the_4th_hit_and_the_12th():
    match, speeds, times = served_match("arcade"), [], []
    assert abs(velocity_per_frame(match.ball)[0]) == 2
    place_ball(match, 0, match.court.paddles[0].y, match.ball.vx, 0)
    for _ in ticks_until(lambda: len(speeds) == 14):
        if match.step(NO_COMMANDS):
            speeds.append(abs(velocity_per_frame(match.ball)[0]))
            times.append(match.ticks * TICK_SECONDS / FRAME)
    assert speeds == [2] * 3 + [3] * 8 + [4] * 3
    assert [times[n + 1] - times[n] for n in (0, 4, 12)] == approx([125, 84, 63], abs=1.6)


@pytest.mark.parametrize("loser", [LEFT, RIGHT])
def test_a_miss_counts_at_the_edge_and_the_unseen_ball_bounces_on_until_the_serve(loser):
    match = served_match("arcade")
    direction = direction_of(loser)
    place_ball(match, direction * 380, 200, direction * 256, 2 * LINE / FRAME)
    events, _ = next_events(match)
    assert 400 <= abs(events[0].x) + 2 * COLUMN < 403
    assert not match.ball.visible
    match.step([Command(button=True)] * 2)
    assert not match.ball.visible
    events, waited = next_events(match, [Command(button=True)] * 2)
    assert (event_kinds(events), (1 + waited) * TICK_SECONDS) == ([EventKind.SERVE], approx(1.7))
    assert edges(match.ball)[0] == 261
    assert velocity_per_frame(match.ball) == (2 * direction, -2)
    assert match.ball.y < 0


def test_the_first_serve_is_the_steepest():
    assert {velocity_per_frame(served_match("arcade", seed).ball)[1] for seed in range(20)} == {
        -3,
        3,
    }


def test_the_options_change_nothing_but_the_winning_score():
    odd = {"ball_size": 50, "ball_speed": 900, "paddle_lengths": (300, 20), "bounce": "mirror"}
    plain, other = new_match("arcade"), new_match("arcade", manual_serve=True, **odd)
    for _ in range(2000):
        plain.step(NO_COMMANDS)
        other.step(NO_COMMANDS)
    assert match_snapshot(plain) == match_snapshot(other)


def test_the_game_ends_without_win_by_two_and_attract_mode_follows():
    match = served_match("arcade", winning_score=15, head_starts=(14, 14), win_by_two=True)
    place_ball(match, 395, 0, 256, 0)
    assert event_kinds(match.step(NO_COMMANDS)) == [EventKind.POINT, EventKind.END]
    path = []
    for _ in range(2000):
        assert match.step(NO_COMMANDS) == []
        path.append(edges(match.ball))
    lefts, rights, tops, bottoms = zip(*path, strict=True)
    assert (min(lefts), max(rights), min(tops), max(bottoms)) == approx((80, 454, 16, 261), abs=1)
    assert (match.court.paddles, match.ball.visible) == ([], True)
    assert match.scoreboard.scores == [15, 14]


def test_a_serve_cannot_be_repeated():
    assert not served_match("arcade").can_serve_again


@pytest.mark.parametrize("direction", [-1, 1])
def test_attract_mode_starts_inside_the_court_at_the_steepest_angle(direction):
    match = served_match("arcade")
    place_ball(match, direction * 399, 0, 256, direction * 0.5)
    match.rules.after_game(match)
    assert match.ball.x == approx(direction * (400 - 2 * COLUMN))
    assert velocity_per_frame(match.ball)[1] == direction * 3
    match.rules.after_game(match)
    assert len(match.court.walls) == 4


def test_a_level_ball_stays_level_while_it_waits_for_a_later_serve():
    match = served_match("arcade")
    place_ball(match, 399, 0, 256, 0)
    assert event_kinds(match.step(NO_COMMANDS)) == [EventKind.POINT]
    assert (match.ball.vx, match.ball.vy) == (0, 0)
    next_events(match)
    assert match.ball.visible


def test_the_tones():
    tone = new_match("arcade").rules.tone
    tones = [
        tone(Event(kind, 0, 0))
        for kind in (EventKind.PADDLE, EventKind.WALL, EventKind.POINT, EventKind.SERVE)
    ]
    assert tones == [(492, 16), (246, 17), (246, 242), None]


def test_on_screen_the_score_is_dimmer_and_the_ball_keeps_to_the_grid(start):
    game = start(mode="arcade")
    game.until(lambda: game.match.in_play)
    surface = game.surface
    assert 160 < surface.get_at((208, 80)).r < 255
    balls_seen = 0
    for _ in range(40):
        game.frame()
        white = pygame.mask.from_threshold(surface, (255, 255, 255), (1, 1, 1))
        for rect in white.get_bounding_rects():
            if rect.size == (9, 10):  # the ball, when it is clear of the net
                assert rect.x / COLUMN == approx(round(rect.x / COLUMN), abs=0.35)
                assert rect.y / LINE == approx(round(rect.y / LINE), abs=0.3)
                balls_seen += 1
    assert balls_seen > 20
