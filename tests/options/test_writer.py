"""Tests for writing options as TOML, and for saving changes to a file."""

from pathlib import Path

import pytest

from pong.options.reader import parse_options
from pong.options.schema import DEFAULTS, SECTIONS, Setting, build_options
from pong.options.writer import commented_defaults, format_report, save

FILE = Path("options.toml")
SPEED = Setting("ball", "speed")
NAME = Setting("left", "name")
EVERY_SETTING = {Setting(section, name) for section in SECTIONS for name in SECTIONS[section]}


def test_the_commented_file_has_every_setting_at_its_default():
    values = parse_options(commented_defaults().encode(), FILE)
    assert set(values) == EVERY_SETTING
    assert build_options(values) == DEFAULTS


def test_the_report_gives_each_value_with_its_source():
    options = build_options({SPEED: 333})
    lines = format_report(options, lambda setting: setting.name.upper()).split("\n")
    assert lines[:3] == ["", "[ball]", "speed = 333                 # SPEED"]
    assert len(lines) == len(EVERY_SETTING) + 2 * len(SECTIONS)


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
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
def test_saving_changes_one_value_and_keeps_everything_else(bom, line_end, before, after):
    FILE.write_bytes((bom + before.replace("\n", line_end)).encode())
    save(FILE, {SPEED: 500})
    assert FILE.read_bytes() == (bom + after.replace("\n", line_end)).encode()


@pytest.mark.parametrize(
    "text",
    [
        "ball.size = 9",
        "ball = {size = 9}",
        "ball.size = 9\nsound.mute = true\nball.bounce = 'edges'\n[left]",
    ],
)
def test_a_new_setting_can_be_added_to_a_file_of_any_layout(text):
    FILE.write_text(text)
    save(FILE, {SPEED: 500, NAME: '"\\ #]'})
    assert parse_options(FILE.read_bytes(), FILE) == parse_options(text.encode(), FILE) | {
        SPEED: 500,
        NAME: '"\\ #]',
    }


def test_saving_keeps_a_link_and_the_files_permissions(linux):
    Path("real.toml").write_text("")
    Path("real.toml").chmod(0o600)
    FILE.symlink_to("real.toml")
    save(FILE, {SPEED: 500})
    assert FILE.is_symlink()
    assert "500" in FILE.read_text()
    assert FILE.stat().st_mode & 0o777 == 0o600
