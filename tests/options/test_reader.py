"""Tests for reading options.toml as people write it, and for explaining their mistakes."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong.options.reader import (
    OptionsError,
    is_blank,
    parse_options,
    parse_setting,
    read_options_file,
)
from pong.options.schema import SECTIONS, Setting, build_options
from pong.play.court_files import parse_court
from pong.view.theme import parse_theme

FILE = Path("options.toml")
SPEED = Setting("ball", "speed")
SIZE = Setting("ball", "size")
EVERY_SETTING = {Setting(section, name) for section in SECTIONS for name in SECTIONS[section]}


def error_for(data):
    with pytest.raises(OptionsError) as error:
        parse_options(data, FILE)
    return str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        '[ball]\nspeed = 333\n[match]\nserve = "manual"',
        '\ufeff# vitesse élevée\r\n[ball]\r\nspeed = 333\r\n[match]\r\nserve = "manual"\r\n',
        'ball.speed = 333\nmatch.serve = "manual"',
        '[Ball]\nSpeed = 333.0\n[MATCH]\nserve = "Manual"',
        "ball = {speed = '333'}\n[ match ]\n\tserve = ' manual '",
    ],
)
def test_different_ways_of_writing_a_file_give_the_same_values(text):
    assert parse_options(text.encode(), FILE) == {SPEED: 333, Setting("match", "serve"): "manual"}


def test_keys_switches_and_names_may_be_written_loosely():
    text = b'keys = {left_up = "W", left_down = 7, serve = "Left Shift", pause = "Esc"}\n'
    options = build_options(
        parse_options(text + b'match.win-by-two = "True"\ndisplay.fps = "144"', FILE)
    )
    assert options.keys[:2] == ("w", "7")
    assert options.keys.serve == "left-shift"
    assert options.keys.pause == "escape"
    assert options.match.win_by_two
    assert options.display.fps == 144


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[ball]\nsped = 3", "[ball] has no sped; did you mean speed?"),
        (b"[bal]\nspeed = 300", "did you mean ball?"),
        (b"speed = 300", "put it under [ball] or [paddle]"),
        (b"[ball]\nwinning_score = 3", "it belongs under [match]"),
        *(
            (b"ball.speed = " + value, f"speed is {value.decode()}; it must be a number from 50 to")
            for value in (b"nan", b"inf", b"-1", b"true", b'"fast"', b"[300]", b'"3,5"')
        ),
        (b"ball.speed = " + b"9" * 900, "it must be a number from 50 to 3000"),
        (b"ball.size = 0", "[ball] size is 0; it must be a number from 2 to 60"),
        (b"paddle.height = 601", "[paddle] height is 601; it must be a number from 10 to 500"),
        (b"match.winning_score = 2.5", "a whole number from 1 to 99"),
        (b'match.serve = "me"', 'one of "auto", "manual"'),
        (b"controller.baud = 1200", "baud is 1200; it must be a whole number from 2400"),
        (b"ball = 4", "ball is 4; it must be a section, [ball]"),
        (b"[ball]\nspeed = 3,5", "line 2 (speed = 3,5)"),
        (b"[controller]\n\nport = COM3\n", "line 3 (port = COM3)"),
        (b"[controller]\nport = COM3 # mine", 'Text needs quotes: port = "COM3"'),
        *(
            (line, "speed must be a number from 50 to 3000")
            for line in (b"[ball]\nspeed = fast", b"speed = fast", b"ball.speed = on")
        ),
        (b"[blockers]\nspeed = 30px", "speed must be a number from 20 to 600"),
        (b"[match]\nserve = me", 'serve must be one of "auto", "manual"'),
        (b"[left]\nname = No", 'Text needs quotes: name = "No"'),
        (b'[left]\nname = "Ann', "line 2"),
        (b"[ball]\nspeed = 300\nSpeed = 400", "[ball] speed is set twice"),
        (b"[ball]\n[ball]", "only once"),
        (b"[ball]\rspeed = 300\r", "bare CR"),
        ("ball.speed =\u00a0300".encode(), "U+00A0 NO-BREAK SPACE"),
        (b'keys.left_up = "a"', 'left_up and [keys] left_down are both "a"'),
        (b'keys.mute = "enter"', "which the menus need"),
        (b"left.head_start = 11", "less than [match] winning_score"),
        ("# é\nball.speed = 300".encode("cp1252"), "save it as UTF-8"),
        ("ball.speed = 300".encode("utf-16"), "save it as UTF-8"),
        ("ball.speed = 300".encode("utf-16-le"), "as UTF-8"),
        (b"a = " + b"[" * 5000, "longer than 1000 characters"),
        (b"a = " + b"[\n" * 5000, "nested too deeply"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_mistake_gets_one_line_that_names_the_file_and_the_cause(data, cause):
    [line] = error_for(data).splitlines()
    assert line.startswith("options.toml: ")
    assert cause in line


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"ball.sped = 3", "[ball] has no sped; did you mean speed?"),
        (b"ball.Mouse = true", "[ball] has no Mouse; it belongs under [left] or [right]."),
        (b"sound.z = 3", "[sound] has no z; choose from volume, mute."),
        (b"lives = 3", "lives is outside any section; put it under [match]."),
        (b"bal = 3", "there is no section [bal]; did you mean ball?"),
        (b"[controller_]", "there is no section [controller_]; did you mean controller?"),
        (b"ball.size = 9\nBall.size = 9", "[ball] size is set twice."),
        (b"keys = {set_up = 'g', next_format = 'h'}", "[keys] set_up is set twice."),
        (
            b"sound = 'on'",
            'sound is "on"; it must be a section, [sound],'
            " with any of volume, mute on the lines below it.",
        ),
    ],
)
def test_the_message_for_a_wrong_name(data, message):
    assert error_for(data) == f"options.toml: {message}"


def test_a_section_with_the_name_of_a_setting_is_an_unknown_section():
    assert "there is no section [lives]" in error_for(b"[lives]")


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"[ball]\n[sound]\n  [Paddle]\nHeight = x", "Height must be a number from 10 to 500"),
        (b"[paddle]\nsoccer.goal_height = x", "must be a number from 100 to 560"),
        (b"height = x", "height must be a number from 10 to 500"),
        (b"[ball]\nheight = x", "Text needs quotes"),
        (b"[unknown]\nheight = x", "Text needs quotes"),
        (b"unknown = x", "Text needs quotes"),
    ],
)
def test_advice_on_a_syntax_error_is_for_the_setting_in_that_section(data, advice):
    assert advice in error_for(data)


def test_parse_setting_checks_one_value():
    assert parse_setting(SIZE, "20") == 20
    with pytest.raises(OptionsError, match=r"^\[ball\] size is 61; it must be a number from 2"):
        parse_setting(SIZE, 61)


def test_a_file_with_only_spaces_or_a_byte_order_mark_is_blank():
    assert is_blank(b"")
    assert is_blank("\ufeff \r\n".encode())
    assert not is_blank(b"#")


def test_a_missing_file_is_empty_unless_it_is_required():
    assert read_options_file(FILE) == b""
    with pytest.raises(OptionsError, match=r"^options\.toml: cannot be read: "):
        read_options_file(FILE, missing_ok=False)


@pytest.mark.parametrize(
    ("entry", "read"),
    [
        (b"ball.speed", lambda data: parse_options(data, FILE)),
        (b"court", parse_theme),
        (b"title", parse_court),
    ],
)
def test_names_nested_past_the_recursion_limit_are_refused(entry, read):
    path = b".a" * 450
    with pytest.raises((OptionsError, ValueError), match="nested too deeply"):
        read(b"[%s%s]\na%s = [\n{a%s = 1}]" % (entry, path, path, path))


@given(st.binary() | st.text("[]{}.=,\"'\n#ballsped 019").map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    try:
        assert set(parse_options(data, FILE)) <= EVERY_SETTING
    except OptionsError as error:
        assert str(error).startswith("options.toml: ")  # noqa: PT017
