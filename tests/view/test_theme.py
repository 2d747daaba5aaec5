"""Tests for reading a theme's file, and for falling back when it is broken."""

import re

import pytest

from pong.support import files
from pong.support.asset_folders import THEMES
from pong.support.files import PongError
from pong.view.theme import FALLBACK_THEME, Theme, ThemeLoader, load_theme, parse_theme

REQUIRED = {
    "court": "'#000001'",
    "surround": "'#000002'",
    "ball": "'#000003'",
    "paddles": "['#000004', '#000005']",
    "lines": "'#000006'",
    "score": "'#000007'",
    "bricks": "['#000008']",
    "panel": "'#000009'",
    "text": "'#00000a'",
    "faint": "'#00000b'",
    "accent": "'#00000c'",
}


def theme_text(**changes):
    """Return a valid theme file with some entries changed. An entry set to None is left out."""
    entries = REQUIRED | changes
    return "\n".join(f"{name} = {value}" for name, value in entries.items() if value is not None)


def theme_with(**changes):
    return parse_theme(theme_text(**changes).encode())


def save_theme(name, text):
    THEMES.user_folder.mkdir(parents=True, exist_ok=True)
    (THEMES.user_folder / f"{name}.toml").write_text(text)


def test_a_theme_with_only_colours_has_no_effects():
    assert theme_with() == Theme(
        court="#000001",
        surround="#000002",
        ball="#000003",
        paddles=("#000004", "#000005"),
        lines="#000006",
        score="#000007",
        bricks=("#000008",),
        panel="#000009",
        text="#00000a",
        faint="#00000b",
        accent="#00000c",
        markings=None,
        round=False,
        glow=0,
        scan_lines=0,
        trail=0,
        sparks=0,
        shake=0,
    )


@pytest.mark.parametrize(
    ("written", "colour"),
    [
        ("red", "#ff0000"),
        ("Light Blue", "#add8e6"),
        (" #AbCdEf ", "#abcdef"),
        ("123456", "#123456"),
    ],
)
def test_a_colour_may_be_a_name_or_hexadecimal(written, colour):
    assert theme_with(ball=f"'{written}'").ball == colour


@pytest.mark.parametrize(
    ("name", "highest"),
    [("glow", 30), ("scan_lines", 0.8), ("trail", 0.25), ("sparks", 30), ("shake", 8)],
)
def test_the_limits_of_each_effect(name, highest):
    for value in (0, highest):
        assert getattr(theme_with(**{name: value}), name) == value
    with pytest.raises(ValueError, match=re.escape(f"number from 0 to {highest} (")):
        theme_with(**{name: highest + 1})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"court": '"#000000\\n"'}, 'it must be a colour in quotes: "#rrggbb", or'),
        ({"court": "'#fff'"}, 'court is "#fff"; it must be a colour'),
        ({"markings": 1}, "markings is 1; it must be a colour"),
        ({"ball": "#ffffff"}, 'A colour needs quotes: "#ffffff"'),
        ({"Glow": "lots"}, "Glow must be a number from 0 to 30"),
        ({"sparks": 1.5}, "it must be a whole number"),
        ({"round": "'yes'"}, "it must be true or false"),
        ({"paddles": "['#ffffff']"}, "must be a list of 2 in"),
        ({"bricks": "[]"}, "must be a list of 1 to 999 in"),
        ({"ball": None}, "it needs ball, which must be a colour"),
        ({"glwo": 1}, "has no entry called glwo; did you mean glow?"),
        ({"a": "[\n" * 2000}, "nested too deeply"),
    ],
)
def test_a_mistake_is_explained(changes, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        theme_with(**changes)


def test_without_effects_removes_only_what_moves():
    theme = theme_with(glow=5, trail=0.1, sparks=5, shake=5)
    assert theme.without_effects() == theme_with(glow=5)


def test_the_theme_in_use_keeps_its_last_good_version_while_it_is_broken():
    themes = ThemeLoader()
    save_theme("mine", theme_text())
    themes.load("mine")
    assert themes.current == theme_with()
    save_theme("mine", "ball =")
    with pytest.raises(PongError, match=r"mine\.toml: line 1"):
        themes.load("mine")
    assert themes.current == theme_with()


def test_any_other_broken_theme_falls_back_to_classic():
    themes = ThemeLoader()
    themes.load("table")
    with pytest.raises(PongError, match=r"missing\.toml"):
        themes.load("missing")
    assert themes.current == load_theme("classic")


@pytest.mark.parametrize("name", ["classic", "table"])
def test_there_is_a_plain_theme_for_when_classic_is_missing_too(name, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "ASSETS", tmp_path)
    themes = ThemeLoader()
    with pytest.raises(PongError, match=rf"{name}\.toml"):
        themes.load(name)
    assert themes.current == FALLBACK_THEME
