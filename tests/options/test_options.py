"""options.toml: reading it as people save it, refusing it clearly, following it, and saving it."""

import os
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong.cli.main import main
from pong.options.live import LiveOptions
from pong.options.reader import OptionsError, parse
from pong.options.schema import DEFAULTS, SECTIONS, Setting, build_options
from pong.options.writer import commented_defaults, save
from pong.play.courts import parse_court
from pong.support import files
from pong.view.theme import parse_theme

FILE = Path("options.toml")
SPEED, SIZE, NAME = Setting("ball", "speed"), Setting("ball", "size"), Setting("left", "name")
EVERY_SETTING = {Setting(section, name) for section in SECTIONS for name in SECTIONS[section]}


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
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert parse(text.encode(), FILE) == {SPEED: 333, Setting("match", "serve"): "manual"}


def test_keys_switches_and_names_may_be_written_loosely():
    text = b'keys = {left_up = "W", left_down = 7, serve = "Left Shift", pause = "Esc"}\n'
    options = build_options(parse(text + b'match.win-by-two = "True"\ndisplay.fps = "144"', FILE))
    assert options.keys[:2] == ("w", "7")
    assert options.keys.serve == "left-shift"
    assert options.keys.pause == "escape"
    assert options.match.win_by_two
    assert options.display.fps == 144


@pytest.mark.parametrize(
    ("data", "words"),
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
        (b"# words\n" * 500_000, "larger than the 64 kB"),
        (b"a = " + b"[" * 5000, "longer than 1000 characters"),
        (b"a = " + b"[\n" * 5000, "nested too deeply"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_wrong_file_gets_exit_2_and_one_line_that_names_the_cause(data, words, capsys):
    FILE.write_bytes(data)
    assert main([]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "options.toml: " in line
    assert words in line


@pytest.mark.parametrize(
    ("entry", "read"),
    [
        (b"ball.speed", lambda data: parse(data, FILE)),
        (b"court", parse_theme),
        (b"title", parse_court),
    ],
)
def test_names_nested_past_the_recursion_limit_are_refused(entry, read):
    deep = b".a" * 450
    with pytest.raises((OptionsError, ValueError), match="nested too deeply"):
        read(b"[%s%s]\na%s = [\n{a%s = 1}]" % (entry, deep, deep, deep))


@given(st.binary() | st.text("[]{}.=,\"'\n#ballsped 019").map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    try:
        assert set(parse(data, FILE)) <= EVERY_SETTING
    except OptionsError as error:
        assert str(error).startswith("options.toml: ")  # noqa: PT017


def test_the_commented_file_has_every_setting_at_its_default():
    values = parse(commented_defaults().encode(), FILE)
    assert set(values) == EVERY_SETTING
    assert build_options(values) == DEFAULTS


def test_pong_options_prints_toml_that_says_where_each_value_came_from(capsys):
    FILE.write_text("ball.speed = 333\nleft.name = 'Я \"\\\\'", "utf-8")
    assert main(["--level", "hard", "options", "--port", "COM3"]) == 0
    out = capsys.readouterr().out
    lines = {" ".join(line.split()) for line in out.splitlines()}
    assert {"speed = 333 # file", "size = 12 # default", 'port = "COM3" # command line'} <= lines
    assert "options.toml" in out.splitlines()[0]
    assert tomllib.loads(out)["computer"]["level"] == "hard"
    assert parse(out.encode(), FILE)[NAME] == 'Я "\\\\'


def test_the_file_in_force_is_the_named_one_then_the_one_here_then_the_users(tmp_path):
    assert LiveOptions().current == DEFAULTS
    (tmp_path / "config").mkdir()
    for speed, path in enumerate([tmp_path / "config" / FILE, FILE], start=101):
        path.write_text(f"ball.speed = {speed}")
        assert LiveOptions().current.ball.speed == speed
    Path("mine.toml").write_text("ball.speed = 103")
    assert LiveOptions(Path("mine.toml")).current.ball.speed == 103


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
    assert game.top() == 0


@pytest.mark.parametrize("half_saved", ["[ball]\nspeed = ", "ball.speed = 1", "", "\ufeff\n", None])
def test_the_match_goes_on_with_the_last_good_settings(start, half_saved):
    game = start("ball.speed = 60")
    game.tap("space")
    game.path.unlink() if half_saved is None else game.path.write_text(half_saved, "utf-8")
    game.run(2)
    assert game.playing
    assert round(game.match.ball.speed) == 60
    assert ("options.toml" in game.notice) == ("speed" in (half_saved or ""))
    game.path.write_text("ball.speed = 70")
    game.until(lambda: round(game.match.ball.speed) == 70, seconds=2)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "# é\n[Ball]\nSpeed = 300  # slow\n\n# b\nsize='9'\n",
            "# é\n[Ball]\nSpeed = 500  # slow\n\n# b\nsize='9'\n",
        ),
        (
            "ball.speed = 300 # a\nsound.mute = true\nball.size = 9\n",
            "ball.speed = 500 # a\nsound.mute = true\nball.size = 9\n",
        ),
        ("[ball]\nsize = 9 # a\n", "[ball]\nsize = 9 # a\nspeed = 500\n"),
        ("# a\n[sound]\nmute = true\n", "# a\n[sound]\nmute = true\n\n[ball]\nspeed = 500\n"),
    ],
)
def test_saving_changes_one_value_and_keeps_everything_else(mark, end, before, after):
    FILE.write_bytes((mark + before.replace("\n", end)).encode())
    save(FILE, {SPEED: 500})
    assert FILE.read_bytes() == (mark + after.replace("\n", end)).encode()


@pytest.mark.parametrize(
    "text",
    [
        "ball.size = 9",
        "ball = {size = 9}",
        "ball.size = 9\nsound.mute = true\nball.bounce = 'edges'\n[left]",
    ],
)
def test_a_new_setting_finds_its_place_in_any_layout(text):
    FILE.write_text(text)
    save(FILE, {SPEED: 500, NAME: '"\\ #]'})
    assert parse(FILE.read_bytes(), FILE) == parse(text.encode(), FILE) | {
        SPEED: 500,
        NAME: '"\\ #]',
    }


def test_an_edit_made_meanwhile_in_an_editor_is_not_lost():
    FILE.write_text("[ball]\nsize = 9\n")
    options = LiveOptions()
    options.change(SPEED, 500)
    FILE.write_text("# mine\n[ball]\nsize = 20\n")
    options.save()
    assert FILE.read_text() == "# mine\n[ball]\nsize = 20\nspeed = 500\n"
    assert options.current.ball.size == 20
    assert options.current.ball.speed == 500


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("")])
def test_saving_while_an_editor_has_emptied_the_file_keeps_its_settings(spoil):
    FILE.write_text("ball.size = 9 # mine\n")
    options = LiveOptions()
    options.change(SPEED, 500)
    spoil(FILE)
    options.save()
    assert FILE.read_text().startswith("ball.size = 9 # mine\n")
    assert options.current.ball.size == 9
    assert options.current.ball.speed == 500


def test_a_half_typed_file_is_not_overwritten():
    FILE.write_text("")
    options = LiveOptions()
    options.change(SPEED, 500)
    FILE.write_text("[ball]\nsize =")
    with pytest.raises(OptionsError, match="line 2"):
        options.save()
    assert FILE.read_text() == "[ball]\nsize ="
    assert options.current.ball.speed == 500


def test_with_no_file_saving_makes_a_commented_one_in_the_users_folder(tmp_path):
    options = LiveOptions(overrides={Setting("controller", "port"): "sim"})
    options.change(SIZE, 13)
    options.save()
    saved = (tmp_path / "config" / FILE).read_text()
    assert saved == commented_defaults().replace("\nsize = 12", "\nsize = 13")


def test_saving_keeps_a_link_and_the_files_permissions(linux):
    Path("real.toml").write_text("")
    Path("real.toml").chmod(0o600)
    FILE.symlink_to("real.toml")
    save(FILE, {SPEED: 500})
    assert FILE.is_symlink()
    assert "500" in FILE.read_text()
    assert FILE.stat().st_mode & 0o777 == 0o600


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_write_that_is_killed_at_any_point_leaves_a_whole_file(linux):
    def write_and_die_at(step):
        def count_down(frame, event, argument):
            nonlocal step
            if (step := step - 1) < 0:
                os._exit(9)

        sys.setprofile(count_down)  # at every call and return, in Python and in C
        files.write_atomically(FILE, b"new" * 9000)
        os._exit(0)

    outcomes = set()
    for step in range(5000):
        FILE.write_bytes(b"old")
        if not (child := os.fork()):
            write_and_die_at(step)
        killed = os.waitpid(child, 0)[1] != 0
        outcomes.add((killed, FILE.read_bytes()))
        if not killed:
            break
    assert outcomes == {(True, b"old"), (True, b"new" * 9000), (False, b"new" * 9000)}


def test_a_file_that_says_next_format_keeps_its_key_and_its_spelling(plugged, sketch):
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
