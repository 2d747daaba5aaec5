"""Tests for options that go through the command line or the running game."""

import tomllib
from pathlib import Path

import pytest

from pong.cli.main import main
from pong.options.reader import parse_options
from pong.options.schema import Setting

FILE = Path("options.toml")
NAME = Setting("left", "name")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[ball]\nsped = 3", "[ball] has no sped; did you mean speed?"),
        (b"[ball]\nspeed = 3,5", "line 2 (speed = 3,5)"),
        (b"left.head_start = 11", "less than [match] winning_score"),
        (b"# words\n" * 500_000, "larger than the 64 kB"),
    ],
    ids=["name", "syntax", "conflict", "size"],
)
def test_a_wrong_file_gets_exit_2_and_one_line_that_names_the_cause(data, cause, capsys):
    FILE.write_bytes(data)
    assert main([]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "options.toml: " in line
    assert cause in line


def test_pong_options_prints_toml_that_says_where_each_value_came_from(capsys):
    FILE.write_text("ball.speed = 333\nleft.name = 'Я \"\\\\'", "utf-8")
    assert main(["--level", "hard", "options", "--port", "COM3"]) == 0
    out = capsys.readouterr().out
    lines = {" ".join(line.split()) for line in out.splitlines()}
    assert {"speed = 333 # file", "size = 12 # default", 'port = "COM3" # command line'} <= lines
    assert "options.toml" in out.splitlines()[0]
    assert tomllib.loads(out)["computer"]["level"] == "hard"
    assert parse_options(out.encode(), FILE)[NAME] == 'Я "\\\\'


@pytest.mark.parametrize("flags", [["--options", "no.toml"], ["--options", "."], ["--level", "x"]])
def test_a_wrong_command_line_gets_exit_2(flags, capsys):
    assert main(flags) == 2
    assert flags[1] in capsys.readouterr().err


def test_saving_the_file_changes_the_running_game_within_two_seconds(start):
    game = start()
    game.tap("space")
    game.path.write_text("ball = {speed = 100, size = 30}\npaddle.height = 200\nkeys.left_up = 'w'")
    game.until(lambda: game.match.court.paddles[0].height == 200, seconds=1)
    game.hold("w", 0.5)
    assert round(game.match.ball.speed) == 100
    assert game.match.ball.width == 30
    assert game.paddle_top() == 0


@pytest.mark.parametrize("half_saved", ["[ball]\nspeed = ", "ball.speed = 1", "", "\ufeff\n", None])
def test_the_match_goes_on_with_the_last_good_settings(start, half_saved):
    game = start("ball.speed = 60")
    game.tap("space")
    if half_saved is None:
        game.path.unlink()
    else:
        game.path.write_text(half_saved, "utf-8")
    game.run(2)
    assert game.playing
    assert round(game.match.ball.speed) == 60
    has_mistake = half_saved is not None and "speed" in half_saved  # a blank file gets no notice
    assert ("options.toml" in game.notice) == has_mistake
    game.path.write_text("ball.speed = 70")
    game.until(lambda: round(game.match.ball.speed) == 70, seconds=2)


def test_the_old_name_next_format_still_works_and_is_kept_when_saving(plugged, sketch):
    game = plugged(sketch(), 'keys.next_format = "g"')
    game.tap("f")
    assert not game.setting_up
    game.tap("g")
    assert game.setting_up
    game.tap("escape", "escape")
    game.choose("Settings", "Keys", "Set up a controller")
    game.tap("h")
    game.quit()
    assert 'next_format = "h"' in game.path.read_text()
    assert "set_up" not in game.path.read_text()
