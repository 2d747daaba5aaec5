"""Tests of `pong new`, and of editing the new files while the game is running."""

import sys
from pathlib import Path

import pytest

from pong.cli.main import main
from pong.view.theme import load_theme, parse_theme
from tests.rig.game import MANUAL


def new(capsys, kind, name):
    """Run `pong new`, and return the path of the file that it wrote."""
    assert main(["new", kind, name]) == 0
    return Path(capsys.readouterr().out.splitlines()[0].removeprefix("Wrote "))


def court_colour(game):
    return game.pixels((100, 20, 1, 1)).hex()


def test_a_new_theme_is_offered_in_settings_and_saving_it_changes_the_running_game(start, capsys):
    game = start(MANUAL)
    path = new(capsys, "theme", "Dusk")
    game.tap("escape")
    game.choose("Settings", "Display")
    game.tap("right", "right", "escape", "escape", "escape")
    assert court_colour(game) == "1b1035"
    path.write_text(path.read_text().replace("#1b1035", "#102030"))
    game.until(lambda: court_colour(game) == "102030", seconds=2)
    path.write_text(path.read_text().replace("glow = 8", "glow = 80"))
    game.until(lambda: "Dusk.toml: glow is 80; it must be a number from 0 to 30" in game.notice)
    assert court_colour(game) == "102030"


def test_a_theme_accepts_the_same_loose_spelling_as_the_options(capsys):
    text = new(capsys, "theme", "mine").read_text()
    loose = text.replace("scan_lines = 0", "Scan-Lines = '0'").replace(
        "round = true", "ROUND = 'True'"
    )
    loose = "\ufeff" + loose.replace('"#ffb347"', '" FFB347"').replace("\n", "\r\n")
    assert parse_theme(loose.encode()) == load_theme("mine")


def test_a_new_wall_is_played_first_and_saving_it_changes_the_running_game(start, capsys):
    path = new(capsys, "wall", "heart")
    game = start(MANUAL, "breakout")
    assert len(game.match.court.bricks.cells) == 42
    game.run(0.5)
    path.write_text("###")
    game.until(lambda: len(game.match.court.bricks.cells) == 3, seconds=2)
    path.write_text("#x#")
    game.until(lambda: "heart.txt: line 1 has 'x'" in game.notice)
    assert game.playing


@pytest.mark.parametrize("kind", ["theme", "wall"])
def test_pong_new_never_overwrites(capsys, kind):
    path = new(capsys, kind, "mine")
    path.write_text("my work")
    assert main(["new", kind, "MINE"]) == 1
    assert "already exists" in capsys.readouterr().err
    assert path.read_text() == "my work"


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("theme", "../x"),
        ("theme", "classic"),
        ("court", "solo"),
        ("player", "random"),
        ("wall", ""),
        ("wall", "COM1"),
    ],
)
def test_an_unsafe_or_taken_name_is_refused(tmp_path, capsys, kind, name):
    assert main(["new", kind, name]) == 1
    assert "name" in capsys.readouterr().err
    written = [path for path in tmp_path.rglob("*") if path.is_file() and path.stat().st_size]
    assert {path.name for path in written} <= {"pong.log"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name for a folder")
def test_a_control_character_in_the_path_is_not_printed(tmp_path, monkeypatch, capsys):
    folder = tmp_path / "a\x1b[2Jb"
    folder.mkdir()
    monkeypatch.chdir(folder)
    assert new(capsys, "player", "bot").parent.name == "a?[2Jb"
    assert (folder / "bot.py").exists()


def test_saving_a_theme_with_an_error_reports_the_error_and_not_a_reload(start, tmp_path):
    assert main(["new", "theme", "dusk"]) == 0
    game = start("display.theme = 'dusk'")
    game.run(1)
    (tmp_path / "config/themes/dusk.toml").write_text("ball = #00ff00")
    game.until(lambda: game.notice)
    assert "Cannot use the theme" in game.notice
