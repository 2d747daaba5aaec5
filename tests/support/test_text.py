"""Tests for cleaning up text."""

import pytest

from pong.support.text import (
    describe_character,
    is_printable,
    is_printable_char,
    make_printable,
    normalize_text,
)


@pytest.mark.parametrize("char", ["a", "Я", " ", "\u00a0", "\u3000", "\u200c", "\u200d"])
def test_letters_spaces_and_joiners_are_printable(char):
    assert is_printable_char(char)


@pytest.mark.parametrize("char", ["\n", "\t", "\x1b", "\0", "\u200b", "\u2028", "\udc80"])
def test_control_and_zero_width_characters_are_not_printable(char):
    assert not is_printable_char(char)


def test_text_is_printable_only_if_every_character_is():
    assert is_printable("")
    assert is_printable("a b")
    assert not is_printable("a\nb")


def test_printable_removes_or_replaces_invisible_characters():
    assert make_printable("a\x1b b\n") == "a b"
    assert make_printable("a\x1b b\n", "?") == "a? b?"


def test_a_character_is_described_by_its_number_and_any_name():
    assert describe_character("\u00a0") == "U+00A0 NO-BREAK SPACE"
    assert describe_character("\x1b") == "U+001B"


def test_normalize_text_ignores_case_outer_spaces_and_how_accents_are_stored():
    assert normalize_text("  My Cafe\u0301 ") == "my caf\u00e9"
    assert normalize_text("x²") == "x²"
