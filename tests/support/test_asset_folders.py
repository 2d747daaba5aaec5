"""Tests for finding and loading themes, walls and courts."""

import pytest

from pong.support import asset_folders
from pong.support.asset_folders import COURTS, THEMES, WALLS
from pong.support.files import PongError


def write_user_theme(file_name, data=b"mine"):
    THEMES.user_folder.mkdir(parents=True, exist_ok=True)
    path = THEMES.user_folder / file_name
    path.write_bytes(data)
    return path


def test_a_users_file_comes_first_and_hides_a_built_in_one():
    path = write_user_theme("Table.TOML")
    paths = THEMES.paths()
    assert list(paths) == ["table", "classic", "contrast", "phosphor", "twilight"]
    assert paths["table"] == path
    assert THEMES.load(" TABLE ", bytes.decode) == "mine"


def test_a_file_with_an_invisible_character_in_its_name_is_ignored():
    path = write_user_theme("a\u200bb.toml")
    assert path not in THEMES.paths().values()


def test_the_error_for_a_missing_asset_says_where_its_file_should_be():
    with pytest.raises(PongError) as error:
        THEMES.load("mine", bytes.decode)
    assert str(error.value).startswith(f"Cannot use the theme {THEMES.user_folder / 'mine.toml'}: ")


def test_the_size_limit_of_a_theme_is_8_kb():
    write_user_theme("mine.toml", b"#" * 8192)
    assert THEMES.load("mine", len) == 8192
    write_user_theme("mine.toml", b"#" * 8193)
    with pytest.raises(PongError, match="larger than the 8 kB"):
        THEMES.load("mine", len)


def test_modification_times_include_each_files_size():
    path = write_user_theme("mine.toml")
    write_user_theme(".mine.toml")  # as editors make
    write_user_theme("mine.toml~")
    times = asset_folders.modification_times()
    assert times[THEMES, str(path)] == (path.stat().st_mtime_ns, 4)
    assert sum(str(path.parent) in file for _, file in times) == 1


def test_a_folder_has_changed_if_a_file_was_added_edited_or_removed():
    theme, wall, court = (THEMES, "a.toml"), (WALLS, "a.txt"), (COURTS, "a.toml")
    before = {theme: (1, 10), wall: (1, 10)}
    assert asset_folders.changed_folders(before, before) == set()
    assert asset_folders.changed_folders(before, before | {court: (1, 10)}) == {COURTS}
    assert asset_folders.changed_folders(before, before | {theme: (2, 10)}) == {THEMES}
    assert asset_folders.changed_folders(before, {theme: (1, 10)}) == {WALLS}
