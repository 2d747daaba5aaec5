"""Tests of reading and rendering the block letters."""

import pytest

from pong.view.letters import parse_letters, render_line

RED = "#ff0000"


def test_letters_are_read_from_columns_and_blank_lines_are_ignored():
    text = "A B\n" + "#. #\n" * 6 + ".# .\n\nC\n" + "###\n" * 7
    assert parse_letters(text) == {
        " ": ("..",) * 7,
        "A": ("#.",) * 6 + (".#",),
        "B": ("#",) * 6 + (".",),
        "C": ("###",) * 7,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A\n" + "#\n" * 6, "line 1 needs 7 rows"),
        ("\nA\n" + "#\n" * 6 + "# #\n", "line 2 needs 7 rows"),
        ("A\n" + "#\n" * 6 + "##\n", "rows of A"),
        ("A\n" + "x\n" * 7, "rows of A"),
    ],
)
def test_a_broken_file_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        parse_letters(text)


@pytest.mark.parametrize(
    ("size", "max_width", "picture_size"),
    [(21, 15, (15, 21)), (21, 14, (10, 14)), (17, 99, (10, 14)), (21, 5, (5, 7))],
)
def test_blocks_are_whole_pixels_and_shrink_to_fit(size, max_width, picture_size):
    assert render_line("II", size, RED, max_width).get_size() == picture_size


@pytest.mark.parametrize(("text", "max_width"), [("", 99), ("Ié", 99), ("II", 4)])
def test_text_that_cannot_be_shown_gives_none(text, max_width):
    assert render_line(text, 21, RED, max_width) is None


def test_lower_case_is_drawn_in_capitals_with_transparent_gaps():
    picture = render_line("ii", 14, RED, 99)
    ink, gap = (255, 0, 0, 255), (0, 0, 0, 0)
    for y in range(14):
        assert [picture.get_at((x, y)) for x in range(10)] == [ink] * 4 + [gap] * 2 + [ink] * 4
