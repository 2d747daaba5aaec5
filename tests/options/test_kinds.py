"""Tests for the kinds of setting: what each accepts, refuses, says and offers."""

import pytest

from pong.options.kinds import (
    LENGTH_UNIT,
    SLOPE_UNIT,
    SPEED_UNIT,
    Choice,
    FileName,
    Key,
    ListOf,
    Number,
    RequestText,
    Switch,
    Text,
)
from pong.support.asset_folders import THEMES

NUMBER = Number(low=1, high=9)
WHOLE = Number(low=1, high=9, whole=True)
RATE = Number(low=20, high=500, unit="Hz", whole=True, presets=(30, 60))
CHOICE = Choice(choices=["easy", "Hard"])
THEME = FileName("", "", THEMES)
PAIR = ListOf(WHOLE, min_length=2, max_length=2)
FEW = ListOf(Switch(), min_length=1, max_length=3)
TEXT = Text("", "", 4)
REQUEST = RequestText("", "", 4)
KEY = Key("")
OPTIONAL_KEY = Key("", optional=True)


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        (NUMBER, 1, 1),
        (NUMBER, 9.0, 9),
        (NUMBER, " 2.5 ", 2.5),
        (WHOLE, "3", 3),
        (RATE, " Auto", "auto"),
        (RATE, 45, 45),
        (CHOICE, " EASY ", "easy"),
        (CHOICE, "hard", "Hard"),
        (THEME, " My.Theme ", "my.theme"),
        (THEME, "a", "a"),
        (THEME, "a" * 100, "a" * 100),
        (PAIR, [1, "2"], (1, 2)),
        (FEW, [True], (True,)),
        (FEW, [True, "false", True], (True, False, True)),
        (Switch(), "TRUE", True),
        (Switch(), False, False),
        (TEXT, " Ab ", "Ab"),
        (TEXT, "", ""),
        (TEXT, "e\u0301" * 4, "\u00e9" * 4),
        (REQUEST, " P ", " P "),
        (REQUEST, "\r\n", "\\r\\n"),
        (KEY, "W", "w"),
        (KEY, 7, "7"),
        (KEY, "Left Shift", "left-shift"),
        (KEY, "page_up", "page-up"),
        (KEY, " ", "space"),
        (KEY, "Esc", "escape"),
        (KEY, "return", "enter"),
        (KEY, "\\", "backslash"),
        (OPTIONAL_KEY, "", ""),
        (OPTIONAL_KEY, "w", "w"),
    ],
)
def test_an_allowed_value_is_returned_in_its_standard_form(kind, value, expected):
    result = kind.parse(value)
    assert result == expected
    assert type(result) is type(expected)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        *[(NUMBER, value) for value in (0.99, 9.01, True, "nan", "auto", [3])],
        (WHOLE, 2.5),
        (RATE, "fast"),
        (CHOICE, "normal"),
        *[(THEME, value) for value in (3, "", " .a", "/a", "a/b", "a\\b", "a\tb", "a" * 101)],
        *[(PAIR, value) for value in ("12", [1], [1, 2, 3], [1, 10])],
        (FEW, []),
        (FEW, [True] * 4),
        (Switch(), 1),
        (Switch(), "yes"),
        *[(TEXT, value) for value in (3, "abcde", "a\nb")],
        *[(REQUEST, value) for value in (3, "abc\n", "\t")],
        (KEY, ""),
        (KEY, "f13"),
        (OPTIONAL_KEY, "f13"),
    ],
)
def test_any_other_value_raises(kind, value):
    with pytest.raises(ValueError):  # noqa: PT011 (the caller writes the message)
        kind.parse(value)


@pytest.mark.parametrize(
    ("kind", "allowed"),
    [
        (NUMBER, "a number from 1 to 9"),
        (RATE, 'a whole number from 20 to 500 (Hz), or "auto"'),
        (CHOICE, 'one of "easy", "Hard"'),
        (THEME, 'the name of a theme, such as "classic"'),
        (PAIR, "a list of 2 in [brackets], each a whole number from 1 to 9"),
        (FEW, "a list of 1 to 3 in [brackets], each true or false"),
        (TEXT, "one line of text in quotes, at most 4 characters"),
    ],
)
def test_a_kind_says_what_it_allows(kind, allowed):
    assert kind.allowed == allowed


@pytest.mark.parametrize(
    ("kind", "menu_values"),
    [
        (Number(low=2, high=4), [2, 3, 4]),
        (Number(low=0.1, high=0.4, increment=0.1), [0.1, 0.2, 0.3, 0.4]),
        (Number(low=0, high=0.5, increment=0.25), [0, 0.25, 0.5]),
        (RATE, ["auto", 30, 60]),
        (CHOICE, ["easy", "Hard"]),
        (Switch(), [False, True]),
        (THEME, ["classic", "contrast", "phosphor", "table", "twilight"]),
        (TEXT, []),
    ],
)
def test_the_steps_for_the_settings_screen(kind, menu_values):
    assert list(kind.menu_values) == menu_values


@pytest.mark.parametrize(
    ("unit", "description"),
    [
        ("seconds", "Help (seconds)"),
        ("", "Help"),
        (LENGTH_UNIT, "Help"),
        (SPEED_UNIT, "Help"),
        (SLOPE_UNIT, "Help"),
    ],
)
def test_the_description_gives_any_unit_except_court_units(unit, description):
    assert Number("Label", "Help", low=0, high=1, unit=unit).description == description


@pytest.mark.parametrize(
    "kind",
    [
        Number("Label", "Help", low=0, high=1),
        Choice("Label", "Help", choices=["a"]),
        FileName("Label", "Help", THEMES),
        ListOf(Switch("Label", "Help"), min_length=1, max_length=1),
        Text("Label", "Help", 1),
    ],
)
def test_a_kind_keeps_its_label_and_help(kind):
    assert (kind.label, kind.description) == ("Label", "Help")
