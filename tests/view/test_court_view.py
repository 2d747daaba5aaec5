"""Tests of the sprites that show a match. The court's (0, 0) is at pixel (400, 300)."""

import pytest

from pong.game.collision import Rect
from pong.game.objects import LEFT, RIGHT, Block, Command, Event, EventKind
from pong.view import letters, pictures
from pong.view.court_view import CourtView, dimmed, text_colour
from pong.view.digits import SCORE_LAYOUTS
from tests.rig.canvas import THEME, drawn, make_canvas
from tests.rig.matches import new_match, served_match

LEFT_COLOUR, RIGHT_COLOUR = THEME.paddles
LEFT_PADDLE = (32, 260, 12, 80)
RIGHT_PADDLE = (756, 260, 12, 80)
TOP_OF_LEFT_SCORE = (282, 36, 48, 12)
TOPS_OF_NARROW_SCORES = ((334, 36, 40, 10), (426, 36, 40, 10))


def draw(view, *args, **theme_changes):
    canvas = make_canvas(**theme_changes)
    view.draw(canvas, *args)
    return drawn(canvas)


def draw_match(match, **theme_changes):
    return draw(CourtView(match), **theme_changes)


def place_ball(match, x, y):
    match.ball.x = x
    match.ball.y = y


def test_an_ordinary_court_before_the_serve():
    match = new_match()
    place_ball(match, 10, 20)
    sprites = draw_match(match)
    assert sprites[0] == ((0, 0, 800, 600), THEME.court)
    assert ((398, 7, 4, 16), THEME.lines) in sprites  # the net's first dash
    assert (TOP_OF_LEFT_SCORE, THEME.score) in sprites
    assert sprites[-3:] == [
        (LEFT_PADDLE, LEFT_COLOUR),
        (RIGHT_PADDLE, RIGHT_COLOUR),
        ((404, 314, 12, 12), THEME.ball),
    ]


def test_glow_and_round_shapes():
    match = new_match()
    place_ball(match, 0, 0)
    sprites = draw_match(match, glow=10, round=True)
    assert ((393, 2, 14, 26), pictures.rectangle(4, 16, THEME.lines, 255, 0, 5)) in sprites
    assert ((275, 29, 62, 26), pictures.rectangle(48, 12, THEME.score, 255, 0, 7)) in sprites
    assert sprites[-2:] == [
        ((746, 250, 32, 100), pictures.rectangle(12, 80, RIGHT_COLOUR, 255, 4, 10)),
        ((384, 284, 32, 32), pictures.rectangle(12, 12, THEME.ball, 255, 6, 10)),
    ]


@pytest.mark.parametrize(
    ("mode", "centre_line"), [("two-player", [(0, 299, 800, 2)]), ("breakout", [])]
)
def test_markings_have_a_centre_line_only_with_a_net(mode, centre_line):
    sprites = draw_match(new_match(mode), markings="#123456")
    border = [(0, 0, 4, 600), (0, 0, 800, 4), (796, 0, 4, 600), (0, 596, 800, 4)]
    assert [area for area, colour in sprites if colour == "#123456"] == border + centre_line


def test_scores_are_dim_and_do_not_glow_in_a_rally():
    assert (TOP_OF_LEFT_SCORE, "#005400") in draw_match(served_match(), glow=10)


def test_the_1972_scores_are_darker_but_never_dimmed():
    match = new_match("arcade")
    while not match.in_play:
        match.step([Command(), Command()])
    assert "#00cc00" in [colour for _, colour in draw_match(match)]


def test_lives_look_like_the_ball_and_are_dim_in_a_rally():
    picture = pictures.rectangle(12, 12, THEME.ball, 255, 6, 5)
    match = new_match("solo")
    top = round(300 + SCORE_LAYOUTS[match.court.score_style].top + 15)
    assert ((749, top - 5, 22, 22), picture) in draw_match(match, glow=10, round=True)
    assert ((754, top, 12, 12), dimmed(THEME, THEME.ball)) in draw_match(
        served_match("solo"), glow=10
    )


def test_a_goal_in_its_own_half_has_no_letter_and_a_whole_end_is_a_line():
    match = new_match()
    match.court.net = None
    match.court.walls = [
        Block(Rect(-392, 0, 16, 600), defending_side=LEFT),
        Block(Rect(392, 0, 16, 200), defending_side=RIGHT),
        Block(Rect(0, 0, 20, 40)),
    ]
    areas = [area for area, _ in draw_match(match)[1:4]]
    assert areas == [(15, 0, 2, 600), (784, 200, 16, 200), (390, 280, 20, 40)]


def test_walls_and_goals_in_the_opponents_half():
    match = new_match()
    match.court.walls = [
        Block(Rect(0, 0, 20, 40)),
        Block(Rect(-400, -300, 40, 60), defending_side=RIGHT),
        Block(Rect(400, 300, 14, 60), defending_side=LEFT),
    ]
    wall, left_goal, left_letter, right_goal, right_letter = draw_match(match)[1:6]
    assert wall == ((390, 280, 20, 40), THEME.lines)
    assert left_goal == ((0, 0, 20, 30), pictures.rectangle(40, 60, RIGHT_COLOUR, 70, 0, 0))
    assert right_goal == ((793, 570, 7, 30), pictures.rectangle(14, 60, LEFT_COLOUR, 70, 0, 0))
    assert left_letter == ((0, 0, 17, 19), letters.render_line("R", 21, THEME.text, 800))
    assert right_letter == ((786, 585, 12, 14), letters.render_line("L", 14, THEME.text, 800))


def test_bricks_have_gaps_and_a_colour_for_their_points():
    match = new_match("breakout")
    match.court.bricks.cells = {(0, 0): Block(Rect(0, 0, 43, 23), points=5)}
    view = CourtView(match)
    area = (380, 290, 40, 20)
    assert (area, pictures.rectangle(40, 20, "#200000", 255, 3, 0)) in draw(view, round=True)
    assert (area, "#200000") in draw(view)
    match.court.bricks.cells.clear()
    assert (area, "#200000") not in draw(view)


def test_the_background_is_reused_until_the_score_changes():
    view = CourtView(new_match())
    first = draw(view)
    background = view.background
    assert draw(view) == first
    assert view.background is background
    view.match.scoreboard.scores[LEFT] = 1
    assert (TOP_OF_LEFT_SCORE, THEME.score) not in draw(view)


def test_moving_objects_are_drawn_between_two_ticks():
    match = new_match()
    place_ball(match, 10, 20)
    blocker = Block(Rect(0, 100, 10, 40))
    match.court.blockers = [blocker]
    view = CourtView(match)
    place_ball(match, 50, 100)
    blocker.y = 140
    for paddle in match.court.paddles:
        paddle.move_to(1)
    assert draw(view, 0.25, {RIGHT: 0})[-4:] == [
        ((395, 390, 10, 40), pictures.stripes(10, 40, THEME.accent, THEME.court, 16)),
        ((32, 325, 12, 80), LEFT_COLOUR),
        ((756, 0, 12, 80), RIGHT_COLOUR),  # a person's paddle is exactly where they put it
        ((414, 334, 12, 12), THEME.ball),
    ]
    assert draw(view)[-1] == ((444, 394, 12, 12), THEME.ball)


@pytest.mark.parametrize(
    ("kind", "visible", "left"),
    [
        (EventKind.WALL, True, 394),
        (EventKind.WALL, False, 494),
        (EventKind.SERVE, True, 494),
        (EventKind.POINT, True, 494),
    ],
)
def test_a_ball_that_jumped_is_not_interpolated(kind, visible, left):
    match = new_match()
    place_ball(match, 0, 0)
    view = CourtView(match)
    place_ball(match, 100, 0)
    match.ball.visible = visible
    view.after_tick([Event(kind, 0, 0)], THEME)
    match.ball.visible = True
    assert draw(view, 0)[-1] == ((left, 294, 12, 12), THEME.ball)


def test_an_invisible_ball_is_not_drawn():
    match = new_match()
    match.ball.visible = False
    assert draw_match(match)[-1] == (RIGHT_PADDLE, RIGHT_COLOUR)


def test_sparks_are_drawn_after_a_hit():
    view = CourtView(new_match())
    sprite_count = len(draw(view, sparks=3))
    view.after_tick([Event(EventKind.PADDLE, 0, 0)], THEME._replace(sparks=3))
    assert len(draw(view, sparks=3)) == sprite_count + 3


def test_the_overlay_is_under_the_paddles_and_does_not_shake():
    view = CourtView(new_match())
    view.effects.shake_time_left = 0.1
    view.effects.shake_offset = (2, 3)
    sprites = draw(view, 1, None, lambda canvas: canvas.draw_rect(Rect(0, 0, 2, 2), "#123456"))
    assert ((284, 39, 48, 12), THEME.score) in sprites
    assert sprites[-4:-2] == [((399, 299, 2, 2), "#123456"), ((34, 263, 12, 80), LEFT_COLOUR)]


def test_the_paddle_of_a_partner_has_two_notches():
    view = CourtView(new_match())
    view.joined_roles = [RIGHT]
    assert draw(view)[-5:-1] == [
        (LEFT_PADDLE, LEFT_COLOUR),
        (RIGHT_PADDLE, RIGHT_COLOUR),
        ((756, 285, 12, 4), THEME.court),
        ((756, 311, 12, 4), THEME.court),
    ]


def test_the_breakout_ball_follows_the_paddle_only_before_the_serve():
    for make_match, expected_left in ((new_match, 394), (served_match, 494)):
        match = make_match("breakout")
        place_ball(match, 100, 0)
        (left, _, _, _), _ = draw(CourtView(match), 1, {LEFT: 0.5})[-1]
        assert left == expected_left


def test_large_pixels_put_the_corner_of_the_ball_on_a_grid():
    match = new_match()
    match.court.pixel_size = (7, 11)
    place_ball(match, 0, 0)  # its corner is at (394, 294)
    assert draw_match(match)[-1] == ((392, 297, 12, 12), THEME.ball)


def test_mixed_paddles_in_clearly_different_colours_give_the_scores_those_colours():
    sprites = draw_match(new_match("soccer"), paddles=("#000010", "#0000b0"))  # 160 apart
    assert (TOPS_OF_NARROW_SCORES[0], "#000010") in sprites
    assert (TOPS_OF_NARROW_SCORES[1], "#0000b0") in sprites
    assert [colour for _, colour in sprites].count(THEME.court) == 1


def test_mixed_paddles_in_similar_colours_are_hollow_on_the_right():
    match = new_match("soccer")
    sprites = draw_match(match, paddles=("#000010", "#0000af"))  # 159 apart
    assert (TOPS_OF_NARROW_SCORES[1], "#0000af") in sprites
    assert ((429, 39, 34, 4), THEME.court) in sprites
    assert ((337, 39, 34, 4), THEME.court) not in sprites
    paddle = match.court.paddles[-1]
    outline = pictures.outline(round(paddle.width), round(paddle.height), "#0000af", 3, 0)
    assert [content for _, content in sprites].count(outline) == 2


def test_paddles_in_their_own_halves_are_never_hollow():
    assert (RIGHT_PADDLE, "#ffffff") in draw_match(new_match(), paddles=("#ffffff", "#ffffff"))


@pytest.mark.parametrize(
    ("colour", "expected"),
    [
        ("#640000", "#210000"),  # 33% of its own contrast, which is the lowest
        ("#ffffff", "#313131"),  # 33% of a paddle's: 0.33 * 255 / sqrt(3) is 49
        ("#000000", "#000000"),
    ],
)
def test_dimmed(colour, expected):
    assert dimmed(THEME, colour) == expected


def test_text_is_dim_only_in_a_rally():
    assert text_colour(new_match(), THEME) == THEME.text
    assert text_colour(served_match(), THEME) == "#313131"
