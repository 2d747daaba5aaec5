"""Breakout: wall files, bricks and rules."""

import pytest

from pong.game.match import Match
from pong.game.objects import LEFT, Event, EventKind
from pong.game.setup import Setup
from pong.game.variants.breakout import Breakout, build_bricks, parse_wall
from pong.play.modes import load_walls
from pong.support import files
from tests.rig.matches import (
    BUTTON,
    NO_COMMANDS,
    BallFollower,
    edges,
    event_kinds,
    fix_random,
    new_match,
    place_ball,
    play_to_end,
    served_match,
)


def test_parse_wall_skips_comments_and_drops_empty_rows_at_the_bottom():
    assert parse_wall("; a note\n\n # #  \n  ; another\n##\n..\n\n") == ("", ".#.#", "##")


def test_the_largest_wall_is_accepted_even_with_blank_lines_after_it():
    assert parse_wall(("#" * 64 + "\n") * 24 + "\n\n") == ("#" * 64,) * 24


@pytest.mark.parametrize("text", ["", "...", "#" * 65, "#\n" * 25])
def test_an_empty_or_oversized_wall_is_refused(text):
    with pytest.raises(ValueError, match=r"no bricks|past 64 columns or 24 rows"):
        parse_wall(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("; a note\n#zx", "^line 2 has 'x'"),
        ("#\n" + "#" * 65, "^line 2 is past"),
        ("#\n" * 25, "^line 25 is past"),
    ],
)
def test_an_error_names_its_line(text, message):
    with pytest.raises(ValueError, match=message):
        parse_wall(text)


def test_a_wall_saved_on_windows_is_the_same_wall(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "ASSETS", tmp_path)
    (tmp_path / "walls").mkdir()
    (tmp_path / "walls/a.txt").write_bytes(b"\xef\xbb\xbf## # \r\n.##\r\n\r\n")
    assert load_walls() == [("##.#", ".##")]


def test_bricks_are_worth_more_toward_the_top():
    worths = [brick.points for brick in build_bricks(parse_wall("#\n#\n#")).cells.values()]
    assert worths == [3, 2, 1]


def test_the_longest_row_fills_the_width_of_the_court():
    cells = build_bricks(("#", ".#")).cells
    assert {cell: edges(brick) for cell, brick in cells.items()} == {
        (0, 0): (-390, -205, 0, -183),
        (1, 1): (0, -183, 390, -161),
    }


@pytest.mark.parametrize(("rows", "height"), [(10, 22), (11, 20), (20, 11)])
def test_a_tall_wall_has_thinner_bricks(rows, height):
    assert build_bricks(("#",) * rows).cells[0, 0].height == height


def two_wall_match(**settings):
    return Match(Breakout([("#",), ("##",)]), Setup(**settings), seed=0)


def test_the_walls_come_in_order_and_then_end():
    match = two_wall_match()
    assert (len(match.court.bricks.cells), match.court.score_style) == (1, "in the corner")
    assert len(match.rules.bricks(1).cells) == 2
    assert match.rules.bricks(2) is None


def test_the_ball_speeds_up_with_three_returns_or_one_wall():
    match = two_wall_match()
    match.return_count, match.wall_index = 6, 1
    assert match.rules.speed_ups(match) == 3


def test_the_serve_goes_up_at_a_random_angle():
    match = two_wall_match()
    fix_random(match, 0.5)
    match.step(BUTTON)
    assert (match.ball.speed, match.ball.vx / -match.ball.vy) == pytest.approx((420, 0.275))


@pytest.mark.parametrize(
    ("bounce", "offset", "vx", "randoms", "slope"),
    [
        ("angle", 23, -100, [], 0.6),
        ("angle", -23, 100, [], -0.6),
        ("angle", 1, -100, [0.5], 0.2),
        ("angle", 0, 0.5, [-1], 0.08),
        ("angle", 0, -0.5, [1], -0.24),
        ("mirror", 0, -200, [0.5], -0.58),
        ("mirror", 0, 32, [0], 0.08),
        ("mirror", 0, 40, [-1, 0], 0.16),
    ],
)
def test_a_return_is_never_vertical_and_varies_if_it_cannot_be_aimed(
    bounce, offset, vx, randoms, slope
):
    match = two_wall_match(bounce=bounce)
    place_ball(match, offset, 250, vx, 400)
    fix_random(match, *randoms)
    assert match.rules.return_slope(match, match.court.paddles[0]) == pytest.approx(slope)


def test_a_brick_that_is_worth_more_has_a_higher_tone():
    rules = Breakout([])
    assert rules.tone(Event(EventKind.BRICK, 0, 0, 2)) == (670, 45)
    assert rules.tone(Event(EventKind.WALL, 0, 0)) == (245, 35)


@pytest.mark.parametrize("past_the_seam", [-6, -3, 0, 3, 6])
def test_the_seam_between_two_bricks_is_a_flat_face(past_the_seam):
    match = served_match("breakout")
    underside = max(brick.y + brick.height / 2 for brick in match.court.bricks.cells.values())
    place_ball(match, past_the_seam - 1, underside + 6 + 1, 240, -240)
    assert set(event_kinds(match.step(NO_COMMANDS))) == {EventKind.BRICK}
    assert (match.ball.vx, match.ball.vy) == (240, 240)


@pytest.mark.parametrize("wall", load_walls())
@pytest.mark.parametrize(("bounce", "size"), [("angle", 12), ("mirror", 12), ("edges", 60)])
def test_every_wall_can_be_cleared(wall, bounce, size):
    setup = new_match(bounce=bounce, ball_size=size).setup
    match = play_to_end(Match(Breakout([wall]), setup, 1), [BallFollower(LEFT, 1, wobble=0.4)])
    assert match.scoreboard.winner == LEFT
    assert match.scoreboard.scores[0] == sum(
        brick.points for brick in build_bricks(wall).cells.values()
    )


def test_breakout_goes_through_at_least_five_walls_and_the_ball_speeds_up():
    match = play_to_end(new_match("breakout"), [BallFollower(LEFT, 2, wobble=0.4)])
    assert (match.scoreboard.winner, match.wall_index + 1) == (LEFT, len(load_walls()))
    assert len(load_walls()) >= 5
    assert match.rules.speed(match) > 1.5 * match.setup.ball_speed
