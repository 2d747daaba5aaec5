"""Users' files: a bad one is named at once, and costs only itself."""

import os
import re
import shutil
from pathlib import Path
from unicodedata import normalize

import pytest

from pong.cli.main import main
from pong.options.schema import Setting
from pong.play import modes
from pong.play.courts import parse_rules
from pong.support import files
from pong.view import theme as themes
from tests.rig.courts import PLAIN

THEME = Setting("display", "theme")


def huge(path):
    with path.open("wb") as file:
        file.truncate(2 * 1024**3)  # sparse, so it takes no room


NO_FILES = [
    (huge, "larger than"),
    (lambda path: os.mkfifo(path), "not a file"),
    (Path.mkdir, "not a file"),
    (lambda path: path.write_text("##", "utf-16"), "save it as UTF-8"),
]


@pytest.fixture
def assets(tmp_path, monkeypatch, linux):
    folder = shutil.copytree(files.ASSETS, tmp_path / "assets")
    monkeypatch.setattr(files, "ASSETS", folder)
    return folder


@pytest.fixture
def shut(monkeypatch):
    """Takes away a folder's permissions. It is acted, because chmod does not stop root."""

    def shut(folder):
        def guarded(call):
            def refusing(path, *more, **details):
                if str(path).startswith(str(folder)):
                    raise PermissionError(13, "Permission denied")
                return call(path, *more, **details)

            return refusing

        for name in ("stat", "open", "iterdir", "mkdir"):
            monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))

    return shut


@pytest.mark.parametrize(
    ("make", "cause"), [*NO_FILES, (lambda path: path.write_text("##\n#x"), "line 2 has 'x'")]
)
def test_a_bad_wall_is_named_and_the_others_are_played(start, assets, make, cause):
    walls = modes.load_walls()
    make(assets / "walls/0.txt")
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
    start, assets, shut, tmp_path, folder
):
    shut(tmp_path / folder)
    game = start(mode="breakout")
    assert folder in game.notice
    assert "Permission denied" in game.notice
    assert game.at_title == ("walls" in folder)


def classic_with(old, new):
    return lambda path: path.write_text(path.with_stem("classic").read_text().replace(old, new))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        *NO_FILES,
        (classic_with('"#000000"', '"#000000\\n"'), 'it must be a colour in quotes: "#rrggbb", or'),
        (lambda path: path.write_text("markings = 1"), ": markings is 1; it must be a colour"),
        (lambda path: path.write_text("ball = #ffffff"), 'A colour needs quotes: "#ffffff"'),
        (lambda path: path.write_text("glow = 31"), "it must be a number from 0 to 30"),
        (lambda path: path.write_text("sparks = 1.5"), "it must be a whole number"),
        (lambda path: path.write_text("round = 'yes'"), "it must be true or false."),
        (lambda path: path.write_text("paddles = ['#ffffff']"), "must be a list of 2"),
        (classic_with("ball =", "# ball ="), ": it needs ball, which must be a colour"),
        (lambda path: path.write_text("glwo = 1"), "has no entry called glwo; did you mean glow?"),
        (lambda path: path.write_text("a = " + "[\n" * 2000), "nested too deeply"),
        (lambda path: None, "No such file"),
    ],
)
def test_a_broken_theme_at_launch_gets_a_notice_and_classic(start, assets, make, cause):
    make(assets / "themes/mine.toml")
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


def test_a_broken_theme_picked_in_settings_is_not_saved_and_can_be_passed(start, assets):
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


@pytest.mark.parametrize(("make", "cause"), NO_FILES)
def test_options_that_cannot_be_read_are_refused_by_name(linux, capsys, make, cause):
    make(Path("options.toml"))
    assert main(["options"]) == 2
    message = capsys.readouterr().err
    assert "options.toml" in message
    assert cause in message


def test_a_config_folder_without_permission_is_named(shut, tmp_path, capsys):
    shut(tmp_path / "config")
    assert main(["options"]) == 2
    assert "options.toml: cannot be read: Permission denied" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["options.toml", "state/state.json"])
def test_a_pipe_in_a_files_place_does_not_stop_a_running_game(linux, start, tmp_path, name):
    game = start(mode="solo")
    (tmp_path / "state").mkdir()
    (tmp_path / name).unlink(missing_ok=True)
    os.mkfifo(tmp_path / name)
    game.rally()
    game.match.scoreboard.scores[0] = 1
    game.run(1)
    assert name in game.notice
    assert "not a file" in game.notice


def test_another_programs_options_get_the_advice_that_cures_it(capsys):
    Path("options.toml").write_text("[server]\nthreads = 4")
    assert main(["options"]) == 2
    assert "another folder, or name yours with --options" in capsys.readouterr().err
    assert main(["options", "--options", "options.toml"]) == 2
    assert "--options" not in capsys.readouterr().err


# ---- Files as people save and type them ----


@pytest.mark.parametrize(
    "text", ["[match]\nwin_by_two = True # True", "match = {replay = FALSE, win_by_two=True}"]
)
def test_true_and_false_are_read_as_python_writes_them_and_the_file_can_be_edited(start, text):
    game = start("left.name = 'True'\nright.name = \"False #\"\n" + text)
    assert game.shows("Win by two")
    game.tap("escape")
    game.choose("Settings", "Paddle")
    game.tap("right", "escape")
    assert {"True", "False #", "Win by two"} <= set(start(None).words)
    assert "height = 85" in game.path.read_text()


@pytest.mark.parametrize(
    "name", ["山田\u3000太郎", "Ann\u00a0Lee", "علی\u200cرضا", "Zoe\u0308" * 4]
)
def test_a_name_with_another_kind_of_space_is_read(start, name):
    assert normalize("NFC", name) in start(f'left.name = "{name}"').words


@pytest.mark.parametrize("saved", ["NFC", "NFD"])
@pytest.mark.parametrize("typed", ["NFC", "NFD"])
def test_a_court_plays_however_its_accent_is_written(capsys, saved, typed):
    Path("options.toml").write_text("match.winning_score = 1")
    Path("config/courts").mkdir(parents=True)
    Path("config/courts", normalize(saved, "Café.toml")).write_text(PLAIN)
    assert main(["duel", "easy", "easy", "--matches", "1", "--mode", normalize(typed, "Café")]) == 0
    assert "easy won 1 of 1" in capsys.readouterr().out


def test_a_file_that_notepad_has_given_a_txt_is_named(start, capsys):
    Path("config/courts").mkdir(parents=True)
    Path("config/courts/arena.toml.txt").write_text(PLAIN)
    with pytest.raises(SystemExit):
        main(["--mode", "arena"])
    assert "arena.toml.txt is ignored: take off the .txt" in capsys.readouterr().err
    Path("options.toml.txt").write_text("ball.size = 20")
    for words, status in ((["options"], 0), (["options", "--options", "options.toml"], 2)):
        assert main(words) == status
        assert "options.toml.txt" in capsys.readouterr().err
    assert "options.toml.txt is ignored" in start().notice


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("−356", "U+2212 MINUS SIGN"), ("'−356'", "U+2212"), ("-356,5", "a point, and with no comma"),
     ("\u00a0-356", "NO-BREAK SPACE"), ("－３５６", "FULLWIDTH")],
)  # fmt: skip
def test_a_number_with_a_wrong_character_has_it_named(typed, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        parse_rules(PLAIN.replace("-356", typed).encode())


def test_the_manuals_numbers_can_be_copied():
    pages = Path(__file__).parents[2].glob("docs/*.md")
    assert not [page.name for page in pages if "−" in page.read_text("utf-8")]


@pytest.mark.parametrize(("name", "colour"), [("red", "#ff0000"), ("Light Blue", "#add8e6")])
def test_a_colour_may_have_a_name(name, colour):
    text = (files.ASSETS / "themes/classic.toml").read_text()
    text = text.replace('ball = "#ffffff"', f'ball = "{name}"')
    assert themes.parse_theme(text.encode()).ball == colour
