"""Tests of measuring, wrapping and rendering ordinary text."""

from math import ceil

import pygame
import pytest

from pong.view import body_text
from pong.view.body_text import _shrink_to_fit, _split_into_letters, _split_into_pieces
from pong.view.fonts import DEFAULT_FONT

RED = "#ff0000"
DIGIT_WIDTH = 0.556  # ems, in the default font


@pytest.fixture(autouse=True)
def _fonts():
    pygame.font.init()


def test_width_is_in_ems():
    assert body_text.width_in_ems("") == 0
    assert body_text.width_in_ems("000") == pytest.approx(3 * DIGIT_WIDTH)


def test_kerning_pulls_letters_together_but_never_pushes_them_apart():
    assert body_text.width_in_ems("To") < body_text.width_in_ems("T") + body_text.width_in_ems("o")
    assert body_text.width_in_ems("ax") <= body_text.width_in_ems("a") + body_text.width_in_ems("x")


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("e\u0301", ["é"]),
        ("ax\u0301", ["a", "x\u0301"]),  # an accent that has no combined form
        ("\u0301a", [" \u0301", "a"]),
        ("a\u200db", ["a\u200d", "b"]),  # a joiner
        ("a\ufe0f", ["a"]),  # a variation selector
        ("\t\x01", [" ", "?"]),
    ],
)
def test_splitting_into_letters(text, letters):
    assert _split_into_letters(text) == letters


@pytest.mark.parametrize(("max_width", "lines"), [(126, ("00 00", "0")), (125, ("00", "00 0"))])
def test_wrap_fills_each_line(max_width, lines):
    assert body_text.wrap("00 00 0", 50, max_width) == lines  # "00 00" is 125.1 pixels wide


def test_wrap_keeps_blank_lines_and_long_words():
    assert body_text.wrap("abcdef gh\n\ni", 50, 10) == ("abcdef", "gh", "", "i")


@pytest.mark.parametrize(
    ("max_width", "text", "size"),
    [
        (167, "0" * 10, 30),
        (166, "0" * 10, 29),
        (112, "0" * 10, 20),
        (111, "0" * 8 + "…", 20),
        (1, "…", 20),
    ],
)
def test_wide_text_first_shrinks_and_then_is_cut(max_width, text, size):
    assert _shrink_to_fit("0" * 10, 30, max_width) == (text, size)  # it is 166.8 pixels wide


@pytest.mark.parametrize("size", [10, 30, 100])
def test_capitals_are_in_the_middle_of_the_picture(size):
    picture = body_text.render_line("HH", size, RED, 999)
    assert picture.get_size() == (
        ceil((body_text.width_in_ems("HH") + 0.12) * size),
        ceil(1.4 * size),
    )
    ink = picture.get_bounding_rect(min_alpha=64)
    assert ink.bottom == round(1.06 * size)
    assert ink.height == pytest.approx(0.73 * size, abs=1)
    assert ink.center == pytest.approx(picture.get_rect().center, abs=1)


def test_the_soft_edges_of_small_text_are_not_darker():
    picture = body_text.render_line("o", 10, RED, 99)
    width, height = picture.get_size()
    assert min(picture.get_at((x, y)).r for x in range(width) for y in range(height)) > 250


def test_words_in_a_fallback_font_stay_in_one_piece(monkeypatch):
    # The same file under another path counts as another font.
    fallback = DEFAULT_FONT.replace("freesansbold", "./freesansbold")
    monkeypatch.setattr(
        body_text, "find_font", lambda letter: fallback if letter == "8" else DEFAULT_FONT
    )
    pieces = _split_into_pieces.__wrapped__("8 8 ab")  # __wrapped__ leaves the cache alone
    assert [piece.text for piece in pieces] == ["8 8", " ", "a", "b"]
    assert pieces[0].width == pytest.approx(2.5 * DIGIT_WIDTH, abs=0.02)

    picture, x_offset, ascent = body_text._render_piece(pieces[0], 50, RED)
    assert picture.get_width() == pytest.approx(50 * pieces[0].width, abs=1)
    assert x_offset == 0
    assert picture.get_bounding_rect(min_alpha=128).bottom == pytest.approx(ascent, abs=2)


def test_a_paragraph_does_not_end_with_one_word_on_its_own_line():
    width = round(20 * body_text.width_in_ems("one two three four")) + 1
    assert body_text.wrap("one two three four five", 20, width) == ("one two three", "four five")
