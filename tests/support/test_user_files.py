"""Tests that a user's bad file gets a clear message, and does not stop the rest of the game."""

import os
import re
import shutil
from pathlib import Path
from unicodedata import normalize

import pytest

from pong.cli.main import main
from pong.play import modes
from pong.play.court_files import parse_rules
from pong.support import files
from pong.view import theme as themes
from tests.rig.courts import PLAIN_COURT


def make_huge_file(path):
    with path.open("wb") as file:
        file.truncate(2 * 1024**3)  # sparse, so it takes no room


# Ways to make a file that cannot be read, each with a part of the expected message.
UNREADABLE_FILES = [
    (make_huge_file, "larger than"),
    (lambda path: os.mkfifo(path), "not a file"),
    (Path.mkdir, "not a file"),
    (lambda path: path.write_text("##", "utf-16"), "save it as UTF-8"),
]


@pytest.fixture
def assets(tmp_path, monkeypatch, linux):
    """Make the game use a copy of its assets folder, and return the copy."""
    folder = shutil.copytree(files.ASSETS, tmp_path / "assets")
    monkeypatch.setattr(files, "ASSETS", folder)
    return folder


@pytest.fixture
def deny_access(monkeypatch):
    """Return a function that makes a folder unreadable. chmod would not stop the root user."""

    def deny_access(folder):
        def guard(method):
            def guarded_method(path, *args, **kwargs):
                if str(path).startswith(str(folder)):
                    raise PermissionError(13, "Permission denied")
                return method(path, *args, **kwargs)

            return guarded_method

        for name in ("stat", "open", "iterdir", "mkdir"):
            monkeypatch.setattr(Path, name, guard(getattr(Path, name)))

    return deny_access


@pytest.mark.parametrize(
    ("make_file", "cause"),
    [*UNREADABLE_FILES, (lambda path: path.write_text("##\n#x"), "line 2 has 'x'")],
)
def test_a_bad_wall_is_named_and_the_others_are_played(start, assets, make_file, cause):
    walls = modes.load_walls()
    make_file(assets / "walls/0.txt")
    game = start(mode="breakout")
    assert "0.txt" in game.notice
    assert cause in game.notice
    assert game.match.rules.walls == walls


def test_hidden_files_are_ignored(start, assets):
    (assets / "walls/._7.txt").write_bytes(b"\0\5\x16\7\xff")
    game = start(mode="breakout")
    assert game.playing
    assert not game.notice


@pytest.mark.parametrize("folder", ["assets/walls", "assets/themes", "state"])
def test_a_folder_without_permission_is_named_and_the_game_starts(
    start, assets, deny_access, tmp_path, folder
):
    deny_access(tmp_path / folder)
    game = start(mode="breakout")
    assert folder in game.notice
    assert "Permission denied" in game.notice
    assert game.at_title == ("walls" in folder)


@pytest.mark.parametrize(
    ("make_file", "cause"),
    [
        *UNREADABLE_FILES,
        (lambda path: path.write_text("markings = 1"), ": markings is 1; it must be a colour"),
        (lambda path: path.write_text("round = 'yes'"), "it must be true or false."),
        (lambda path: None, "No such file"),
    ],
)
def test_a_broken_theme_at_launch_gets_a_notice_and_classic(start, assets, make_file, cause):
    make_file(assets / "themes/mine.toml")
    game = start("display.theme = 'mine'")
    assert "mine.toml" in game.notice
    assert cause in game.notice
    assert game.app.context.theme == themes.load_theme("classic")


def test_the_game_starts_even_if_classic_and_a_wall_are_both_broken(start, assets):
    (assets / "themes/classic.toml").write_text("")
    (assets / "walls/0.txt").write_text("x")
    game = start('match.serve = "manual"', "breakout", fps=20)
    notices = " ".join(set(game.run(12, lambda: game.notice)))
    assert "classic.toml" in notices
    assert "0.txt" in notices


def test_a_broken_theme_picked_in_settings_is_not_saved_and_can_be_skipped(start, assets):
    (assets / "themes/contrast.toml").write_text("court = 1")
    game = start("# mine\n")
    game.tap("escape")
    game.choose("Settings", "Display")
    game.tap("right")
    game.run(1)
    assert "contrast.toml" in game.notice
    assert game.path.read_text() == "# mine\n"
    game.tap("right")
    assert 'theme = "phosphor"' in game.path.read_text()


@pytest.mark.parametrize(("make_file", "cause"), UNREADABLE_FILES)
def test_options_that_cannot_be_read_are_refused_by_name(linux, capsys, make_file, cause):
    make_file(Path("options.toml"))
    assert main(["options"]) == 2
    message = capsys.readouterr().err
    assert "options.toml" in message
    assert cause in message


def test_a_config_folder_without_permission_is_named(deny_access, tmp_path, capsys):
    deny_access(tmp_path / "config")
    assert main(["options"]) == 2
    assert "options.toml: cannot be read: Permission denied" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["options.toml", "state/state.json"])
def test_a_pipe_in_place_of_a_file_does_not_stop_a_running_game(linux, start, tmp_path, name):
    game = start(mode="solo")
    (tmp_path / "state").mkdir()
    (tmp_path / name).unlink(missing_ok=True)
    os.mkfifo(tmp_path / name)
    game.rally()
    game.match.scoreboard.scores[0] = 1
    game.run(1)
    assert name in game.notice
    assert "not a file" in game.notice


def test_another_programs_options_file_gets_advice_on_choosing_a_file(capsys):
    Path("options.toml").write_text("[server]\nthreads = 4")
    assert main(["options"]) == 2
    assert "another folder, or name yours with --options" in capsys.readouterr().err
    assert main(["options", "--options", "options.toml"]) == 2
    assert "--options" not in capsys.readouterr().err


# ---- Different ways of saving and typing a file ----


@pytest.mark.parametrize(
    "text", ["[match]\nwin_by_two = True # True", "match = {replay = FALSE, win_by_two=True}"]
)
def test_true_and_false_are_read_as_python_writes_them_and_the_file_can_be_edited(start, text):
    game = start("left.name = 'True'\nright.name = \"False #\"\n" + text)
    assert game.shows("Win by two")
    game.tap("escape")
    game.choose("Settings", "Paddle")
    game.tap("right", "escape")
    assert {"True", "False #", "Win by two"} <= set(start(None).texts)
    assert "height = 85" in game.path.read_text()


@pytest.mark.parametrize(
    "name", ["山田\u3000太郎", "Ann\u00a0Lee", "علی\u200cرضا", "Zoe\u0308" * 4]
)
def test_a_name_with_another_kind_of_space_is_read(start, name):
    assert normalize("NFC", name) in start(f'left.name = "{name}"').texts


@pytest.mark.parametrize("saved", ["NFC", "NFD"])
@pytest.mark.parametrize("typed", ["NFC", "NFD"])
def test_a_court_plays_however_its_accent_is_written(capsys, saved, typed):
    Path("options.toml").write_text("match.winning_score = 1")
    Path("config/courts").mkdir(parents=True)
    Path("config/courts", normalize(saved, "Café.toml")).write_text(PLAIN_COURT)
    assert main(["duel", "easy", "easy", "--matches", "1", "--mode", normalize(typed, "Café")]) == 0
    assert "easy won 1 of 1" in capsys.readouterr().out


def test_a_file_that_ends_in_toml_txt_gets_a_warning(start, capsys):
    Path("config/courts").mkdir(parents=True)
    Path("config/courts/arena.toml.txt").write_text(PLAIN_COURT)
    with pytest.raises(SystemExit):
        main(["--mode", "arena"])
    assert "arena.toml.txt is ignored: remove the .txt" in capsys.readouterr().err
    Path("options.toml.txt").write_text("ball.size = 20")
    for arguments, status in ((["options"], 0), (["options", "--options", "options.toml"], 2)):
        assert main(arguments) == status
        assert "options.toml.txt" in capsys.readouterr().err
    assert "options.toml.txt is ignored" in start().notice


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("−356", "U+2212 MINUS SIGN"),
        ("'−356'", "U+2212"),
        ("-356,5", "a point, and with no comma"),
        ("\u00a0-356", "NO-BREAK SPACE"),
        ("－３５６", "FULLWIDTH"),
    ],
)
def test_a_wrong_character_in_a_number_is_named(typed, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        parse_rules(PLAIN_COURT.replace("-356", typed).encode())


def test_the_docs_use_no_unicode_minus_sign_that_users_might_copy():
    pages = Path(__file__).parents[2].glob("docs/*.md")
    assert not [page.name for page in pages if "−" in page.read_text("utf-8")]
