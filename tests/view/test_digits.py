"""Tests of the rectangles that show a score."""

import pytest

from pong.game.variants.arcade import column_to_x, line_to_y
from pong.view.digits import SCORE_LAYOUTS, ScoreLayout, score_layout
from tests.rig.matches import TWO_SIDED_GAMES, edges, new_match

# A digit of 3 by 5 units, whose top left corner is at (0, 0).
TINY = ScoreLayout(((0, 0),), 0, 3, 5, 1, 1, gap=1, middle_bar_offset=2)


def as_text(layout, score, columns):
    """Return the score as rows of text, with # for each lit square."""
    lit = set()
    for rect in layout.rects(0, score):
        left, top, right, bottom = map(int, edges(rect))
        lit |= {(x, y) for x in range(left, right) for y in range(top, bottom)}
    return ["".join("#" if (x, y) in lit else " " for x in range(columns)) for y in range(5)]


def test_the_shape_of_every_digit():
    assert as_text(TINY, 1234567890, 39) == [
        "##  ### ### # # ### ### ### ### ### ###",
        " #    #   # # # #   #     # # # # # # #",
        " #  ### ### ### ### ###   # ### ### # #",
        " #  #     #   #   # # #   # # #   # # #",
        "### ### ###   # ### ###   # ### ### ###",
    ]


def test_the_1972_six_and_nine_have_no_tails():
    assert as_text(TINY._replace(segments=SCORE_LAYOUTS["1972"].segments), 56789, 19) == [
        "### #   ### ### ###",
        "#   #     # # # # #",
        "### ###   # ### ###",
        "  # # #   # # #   #",
        "### ###   # ###   #",
    ]


@pytest.mark.parametrize(
    ("layout", "side", "score", "expected"),
    [
        ("beside the net", 0, 8, (-118, -264, -70, -180)),
        ("beside the net", 1, 8, (70, -264, 118, -180)),
        ("beside the net", 0, 11, (-188, -264, -70, -180)),
        ("beside the net", 1, 10, (70, -264, 188, -180)),
        ("in the middle", 0, 88, (-59, -264, 59, -180)),
        ("in the corner", 0, 81, (-366, -272, -307, -230)),
        ("1972", 0, 10, (column_to_x(156), line_to_y(32), column_to_x(192), line_to_y(64))),
        ("1972", 1, 11, (column_to_x(348), line_to_y(32), column_to_x(384), line_to_y(64))),
    ],
)
def test_area_of_a_score(layout, side, score, expected):
    assert edges(SCORE_LAYOUTS[layout].area(side, score)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("layout", "top", "bottom"),
    [
        ("beside the net", -228, -216),
        ("in the corner", -254, -248),
        ("1972", line_to_y(44), line_to_y(48)),
    ],
)
def test_position_of_the_middle_bar(layout, top, bottom):
    bar = SCORE_LAYOUTS[layout].rects(0, 8)[-1]
    assert (bar.top, bar.bottom) == pytest.approx((top, bottom))


def test_names_go_under_the_scores():
    assert [ScoreLayout().name_position(side) for side in (0, 1)] == [(-70, -153), (70, -153)]


@pytest.mark.parametrize("mode", [mode for mode in TWO_SIDED_GAMES if mode != "arcade"])
def test_no_paddle_or_blocker_can_cross_a_score_or_a_name(mode):
    court = new_match(mode).court
    layout = score_layout(court)
    name_x, _ = layout.name_position(1)
    _, _, score_right, _ = edges(layout.area(1, 88))
    nearest = min(abs(rect.x) - rect.width / 2 for rect in court.paddles + court.blockers)
    assert max(score_right, name_x + layout.name_width) < nearest


def test_lives_go_from_right_to_left():
    assert [edges(rect) for rect in ScoreLayout().life_rects(2)] == [
        (354, -249, 366, -237),
        (332, -249, 344, -237),
    ]
