"""Tests for keeping the options of a running game in step with their file."""

from pathlib import Path

import pytest

from pong.options import writer
from pong.options.live import LiveOptions
from pong.options.reader import OptionsError, parse_options
from pong.options.schema import DEFAULTS, Setting
from pong.options.writer import commented_defaults
from pong.support import disk

FILE = Path("options.toml")
SPEED = Setting("ball", "speed")
SIZE = Setting("ball", "size")
NAME = Setting("left", "name")


class Clock:
    """Polls some options with a pretend time, and waits for the disk after each poll."""

    def __init__(self, options):
        self.options = options
        self.now = 0

    def run(self, seconds=3):
        """Return a list of what happened: "reloaded", or the message of an error."""
        events = []
        for _ in range(round(seconds * 4)):
            self.now += 0.25
            try:
                if self.options.poll(self.now):
                    events.append("reloaded")
            except OptionsError as error:
                events.append(str(error))
            disk.wait()
        return events


def test_the_chosen_file_comes_first_then_the_local_one_then_the_users(tmp_path):
    assert LiveOptions().current == DEFAULTS
    (tmp_path / "config").mkdir()
    for speed, path in enumerate([tmp_path / "config" / FILE, FILE], start=101):
        path.write_text(f"ball.speed = {speed}")
        assert LiveOptions().current.ball.speed == speed
    Path("mine.toml").write_text("ball.speed = 103")
    assert LiveOptions(Path("mine.toml")).current.ball.speed == 103


def test_an_override_beats_the_file_until_the_file_changes_that_setting():
    FILE.write_text("ball.speed = 100")
    options = LiveOptions(overrides={SPEED: 200, SIZE: 20})
    assert options.current.ball.speed == 200
    FILE.write_text("ball.speed = 300")
    assert Clock(options).run() == ["reloaded"]
    assert (options.current.ball.speed, options.current.ball.size) == (300, 20)
    sources = [options.source_of(setting) for setting in (SPEED, SIZE, NAME)]
    assert sources == ["file", "command line", "default"]


def test_a_mistake_in_an_edit_is_reported_once_and_changes_nothing():
    FILE.write_text("ball.speed = 100")
    options = LiveOptions()
    FILE.write_text("ball.speed = 1")
    [message] = Clock(options).run()
    assert message.endswith("The previous settings are still in use.")
    assert options.current.ball.speed == 100


def test_current_stays_the_same_object_if_nothing_changes():
    options = LiveOptions()
    before = options.current
    options.override(SIZE, before.ball.size)
    assert options.current is before


def test_a_change_that_conflicts_is_refused_with_the_labels_from_the_screen():
    options = LiveOptions()
    with pytest.raises(OptionsError, match=r"^Left paddle up and Mute are both"):
        options.change(Setting("keys", "mute"), "q")
    assert options.current == DEFAULTS


def test_an_edit_that_conflicts_with_an_unsaved_change_replaces_it():
    FILE.write_text("")
    options = LiveOptions()
    options.change(Setting("left", "head_start"), 5)
    FILE.write_text("match.winning_score = 3")
    events = Clock(options).run()
    assert "replaces your unsaved settings, because [left] head_start is 5" in events[-1]
    assert (options.current.left.head_start, options.current.match.winning_score) == (0, 3)


def test_a_failed_save_is_reported_once_and_tried_again(monkeypatch):
    def disk_is_full(path, data):
        raise OSError(28, "No space left")

    FILE.write_text("# mine\n")
    options = LiveOptions()
    clock = Clock(options)
    with monkeypatch.context() as patch:
        patch.setattr(writer, "write_atomically", disk_is_full)
        options.change(SPEED, 500)
        [message] = clock.run(seconds=6)
    assert message.endswith("cannot be written: No space left.")
    assert clock.run() == []
    assert parse_options(FILE.read_bytes(), FILE) == {SPEED: 500}


def test_saving_keeps_an_edit_that_the_user_has_just_made():
    FILE.write_text("[ball]\nsize = 9\n")
    options = LiveOptions()
    options.change(SPEED, 500)
    FILE.write_text("# mine\n[ball]\nsize = 20\n")
    options.save()
    assert FILE.read_text() == "# mine\n[ball]\nsize = 20\nspeed = 500\n"
    assert options.current.ball.size == 20
    assert options.current.ball.speed == 500


@pytest.mark.parametrize("empty", [Path.unlink, lambda path: path.write_text("")])
def test_saving_while_an_editor_has_emptied_the_file_keeps_its_settings(empty):
    FILE.write_text("ball.size = 9 # mine\n")
    options = LiveOptions()
    options.change(SPEED, 500)
    empty(FILE)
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
