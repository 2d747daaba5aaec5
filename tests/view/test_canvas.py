"""Tests of how the canvas turns court units into sprites."""

import pytest

from pong.game.collision import Rect
from pong.view import body_text, letters, pictures
from pong.view.canvas import Canvas, RectBatch
from tests.rig.canvas import THEME, areas, drawn, make_canvas

RED = "#ff0000"
RECT = Rect(10, 20, 30, 40)
RECT_AREA = (790, 600, 60, 80)  # at scale 2


@pytest.fixture
def canvas():
    return make_canvas(scale=2)


def test_the_origin_is_the_middle_of_the_court_area():
    canvas = Canvas([], THEME, (100, 50, 400, 300))
    canvas.draw_rect(Rect(20, -40, 8, 12), RED)
    assert canvas.sprites == [((308, 177, 4, 6), RED, 0, 0)]


@pytest.mark.parametrize(("length", "pixels"), [(0, 1), (0.7, 1), (0.8, 2), (10, 20)])
def test_lengths_round_to_at_least_one_pixel(canvas, length, pixels):
    assert canvas.to_pixels(length) == pixels


def test_a_tiny_still_rectangle_is_one_pixel(canvas):
    canvas.draw_rect(Rect(0, 0, 0.1, 0.1), RED)
    assert areas(canvas) == [(800, 600, 1, 1)]


def test_still_edges_on_a_half_pixel_all_round_up():
    canvas = make_canvas()
    canvas.draw_rect(Rect.between(0.5, 0.5, 4.5, 6.5), RED)
    assert areas(canvas) == [(401, 301, 4, 6)]


def test_only_a_moving_rectangle_keeps_its_size_wherever_it_is():
    canvas = make_canvas()
    for x in (0, 0.5):
        canvas.draw_rect(Rect(x, 0, 2.4, 2), RED)
        canvas.draw_fixed_size_rect(Rect(x, 0, 2.4, 2), RED)
    assert [width for _, _, width, _ in areas(canvas)] == [2, 2, 3, 2]


def test_sprites_are_cut_off_at_the_edge_of_the_court():
    canvas = make_canvas()
    canvas.draw_rect(Rect.between(-404, -306, -399, -299), RED)
    canvas.draw_rect(Rect.between(400, 0, 410, 10), RED)
    assert canvas.sprites == [((0, 0, 1, 1), RED, 4, 6)]


def test_inset_draws_a_small_court_on_the_same_list(canvas):
    canvas.inset(100, 50, 200).draw_rect(Rect(0, 0, 9000, 9000), RED)
    assert areas(canvas) == [(800, 550, 400, 300)]


def test_shifted_moves_only_the_new_canvas(canvas):
    canvas.shifted(3, -4).draw_rect(RECT, RED)
    canvas.draw_rect(RECT, RED)
    assert areas(canvas) == [(796, 592, 60, 80), RECT_AREA]


def test_glow_round_corners_and_opacity_each_need_a_picture(canvas):
    canvas.draw_fixed_size_rect(RECT, RED)
    canvas.draw_rect(RECT, RED, glow=3)
    canvas.draw_rect(RECT, RED, radius=4)
    canvas.draw_fixed_size_rect(RECT, RED, opacity=254)
    assert drawn(canvas) == [
        (RECT_AREA, RED),
        ((784, 594, 72, 92), pictures.rectangle(60, 80, RED, 255, 0, 6)),
        (RECT_AREA, pictures.rectangle(60, 80, RED, 255, 8, 0)),
        (RECT_AREA, pictures.rectangle(60, 80, RED, 254, 0, 0)),
    ]


def test_squares_become_one_sprite_that_covers_them_all(canvas):
    canvas.draw_squares([], RED)
    canvas.draw_squares([(0, 0, 1.5), (10, 20, 2.5)], RED)
    batch = RectBatch(RED, ((798, 598, 4, 4), (817, 637, 6, 6)))
    assert drawn(canvas) == [((798, 598, 25, 45), batch)]


def test_outlines_stripes_and_graphs_are_scaled_to_pixels(canvas):
    canvas.draw_outline(RECT, RED, 2)
    canvas.draw_outline(RECT, RED, 2, radius=3)
    canvas.draw_striped_rect(RECT, RED, 8)
    canvas.draw_graph(RECT, [0, 0.2, 1], RED)
    assert drawn(canvas) == [
        (RECT_AREA, pictures.outline(60, 80, RED, 4, 0)),
        (RECT_AREA, pictures.outline(60, 80, RED, 4, 6)),
        (RECT_AREA, pictures.stripes(60, 80, RED, THEME.court, 16)),
        (RECT_AREA, pictures.line_graph((2, 17, 77), 60, 80, 4, RED)),
    ]


def test_a_panel_is_a_border_with_a_smaller_rectangle_on_top(canvas):
    canvas.draw_panel(RECT)
    canvas.draw_panel(RECT, RED, border=5)
    assert drawn(canvas) == [
        (RECT_AREA, THEME.faint),
        ((793, 603, 54, 74), THEME.panel),
        (RECT_AREA, RED),
        ((800, 610, 40, 60), THEME.panel),
    ]


def test_a_dashed_line_fills_its_width():
    canvas = make_canvas()
    canvas.draw_dashed_line(10, 20, 48)
    assert drawn(canvas) == [((left, 319, 12, 2), THEME.faint) for left in (386, 404, 422)]


def test_erase_fills_with_the_court_or_another_colour(canvas):
    canvas.erase(RECT)
    canvas.erase(RECT, RED)
    assert drawn(canvas) == [(RECT_AREA, THEME.court), (RECT_AREA, RED)]


def test_erase_restores_the_matching_part_of_the_scan_lines():
    canvas = Canvas([], THEME._replace(scan_lines=0.5), (7, 9, 80, 60))
    canvas.draw_rect(RECT, RED)
    canvas.draw_rect(RECT, RED)
    canvas.erase(Rect(0, 0, 100, 200))
    assert canvas.sprites[3:] == [((42, 29, 10, 20), pictures.scan_lines(80, 60, 0.5), 35, 20)]


@pytest.mark.parametrize(("align", "left"), [(0, 820), (0.5, 817), (1, 814)])
def test_text_is_aligned_on_x_and_centred_on_y(canvas, align, left):
    canvas.draw_text(
        "I", 10, 20, 10.5, RED, align, block_letters=True
    )  # 2 by 7 blocks, of 3 pixels each
    assert drawn(canvas) == [((left, 630, 6, 21), letters.render_line("I", 21, RED, 1600))]


@pytest.mark.parametrize(("text", "options"), [("I", {}), ("é", {"block_letters": True})])
def test_the_ordinary_font_is_the_default_and_the_fallback(canvas, text, options):
    canvas.draw_text(text, 0, 0, 10, width=50, **options)
    [(_, picture)] = drawn(canvas)
    assert picture is body_text.render_line(text, 20, THEME.text, 100)


def test_a_paragraph_is_wrapped_and_centred(canvas):
    canvas.draw_paragraph("one two six", 10, 20, 10, 25, RED)
    expected = make_canvas(scale=2)
    for word, y in (("one", 7), ("two", 20), ("six", 33)):
        expected.draw_text(word, 10, y, 10, RED, align=0.5, width=25)
    assert canvas.sprites == expected.sprites
