"""Tests for parsing TOML, and for the advice on a syntax error."""

import pytest

from pong.options.kinds import Number, Switch, Text
from pong.options.toml_files import (
    InvalidFileError,
    RepeatedSectionError,
    as_toml,
    find_odd_character,
    lowercase_booleans,
    read_toml,
    shorten,
)

KINDS = {"size": Number(low=1, high=9), "mute": Switch(), "name": Text("", "", 12)}
GENERAL_ADVICE = 'Write name = value, with text in "straight quotes"'


def read(text, encoding="utf-8"):
    return read_toml(text.encode(encoding), lambda name, lines: KINDS.get(name))


def error_for(text, encoding="utf-8"):
    with pytest.raises(InvalidFileError) as error:
        read(text, encoding)
    return error.value


def test_a_byte_order_mark_windows_line_ends_and_pythons_booleans_are_accepted():
    assert read("\ufeffa = True\r\n[b]\r\nc = FALSE\r\n") == {"a": True, "b": {"c": False}}


@pytest.mark.parametrize(
    "text", ['"True"', "'True'", '"\\" True"', '"""\nTrue"""', "'''\nTrue'''", "# True", "Trued"]
)
def test_true_keeps_its_case_in_a_string_a_comment_or_a_longer_word(text):
    assert lowercase_booleans(f"True {text}\nFalse") == f"true {text}\nfalse"


def test_a_wrong_encoding_or_line_end_is_named():
    assert str(error_for("# é", "cp1252")) == "it is not UTF-8 text; save it as UTF-8"
    assert str(error_for("a = 1\r")) == (
        "its lines end in a bare CR; save it with LF or CRLF line ends"
    )


def test_a_line_may_have_1000_characters():
    assert read("#" * 1000) == {}
    assert str(error_for("\n" + "#" * 1001)) == "line 2 is longer than 1000 characters"


def test_values_may_be_nested_100_levels_deep():
    def nested_lists(count):
        return "b = 1\na = " + "[" * count + "]" * count

    assert "a" in read(nested_lists(99))  # the document itself is the first level
    for text in (nested_lists(100), "a = " + "[\n" * 5000):
        assert str(error_for(text)) == "its brackets or names are nested too deeply"


def test_a_syntax_error_gives_the_line_the_problem_and_advice():
    assert str(error_for("a = 1\n  name = Ann\nb = 2")) == (
        'line 2 (name = Ann) is not valid TOML: Invalid value. Text needs quotes: name = "Ann"'
    )


def test_an_error_at_the_end_of_the_file_is_on_the_last_line():
    assert str(error_for('\n\nname = "Ann')).startswith('line 3 (name = "Ann) is not valid')


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a\0 = 1", "Save the file as UTF-8"),
        ("size = −3", "It has the character U+2212 MINUS SIGN; type the line again"),
        ('name = "\x1b"', "It has the character U+001B; type the line again"),
        ("name = Ann # −", 'Text needs quotes: name = "Ann"'),
        ("a = 1\na = 2", "Each section and each setting may appear only once"),
        ("[a]\n[a]", "Each section and each setting may appear only once"),
        ('name = "C:\\x"', "Put text that has a backslash in 'single quotes'"),
        ("ball = #00Ff00", 'A colour needs quotes: "#00Ff00"'),
        ("size = -3,5", "Write a number with a point, and with no comma"),
        ("size = big # a # b", "size must be a number from 1 to 9"),
        ("size = a=b", "size must be a number from 1 to 9"),
        ("mute = yes", "mute must be true or false"),
        ("mute = 'true", "Write true or false"),
        ("port = /dev/ttyACM0", 'Text needs quotes: port = "/dev/ttyACM0"'),
        ("name = “Ann”", GENERAL_ADVICE),
        ("size = 'big", GENERAL_ADVICE),
        ("size", GENERAL_ADVICE),
    ],
)
def test_the_advice_for_a_common_mistake(text, advice):
    assert str(error_for(text)).endswith(f". {advice}")


def test_the_kind_finder_gets_the_name_and_the_lines_up_to_the_mistake():
    calls = []
    with pytest.raises(InvalidFileError):
        read_toml(b"[a]\n b = x\n[c]", lambda name, lines: calls.append((name, lines)))
    assert calls == [("b", ["[a]", " b = x"])]


def test_only_a_repeated_heading_raises_repeated_section_error():
    assert type(error_for("[a]\n[a]")) is RepeatedSectionError
    assert type(error_for("a = 1\na = 2")) is InvalidFileError


def test_find_odd_character():
    assert find_odd_character("a = é\t“”‘’\r") is None
    assert find_odd_character("\t€") == "the character U+20AC EURO SIGN"
    assert find_odd_character("€", allow_symbols=True) is None
    assert find_odd_character("€\x07", allow_symbols=True) == "the character U+0007"


@pytest.mark.parametrize(
    ("value", "text"),
    [(True, "true"), (False, "false"), (1, "1"), (2.5, "2.5"), ('A"\\', r'"A\"\\"')],
)
def test_as_toml(value, text):
    assert as_toml(value) == text


def test_shorten_keeps_40_characters_and_hides_control_characters():
    assert shorten("a" * 40) == "a" * 40
    assert shorten("a" * 41) == "a" * 40 + "..."
    assert shorten("a\x1b") == "a?"
