"""Tests for reading and writing files safely."""

import os
import sys
import time
from pathlib import Path

import pytest

from pong.support import files
from tests.rig.effort import slow

FILE = Path("options.toml")


def test_list_files_is_sorted_and_skips_hidden_files_and_other_suffixes(tmp_path):
    for name in ("b.TXT", "a.txt", "._a.txt", "c.toml"):
        (tmp_path / name).touch()
    assert [path.name for path in files.list_files(tmp_path, ".txt")] == ["a.txt", "b.TXT"]
    assert files.list_files(tmp_path / "missing", ".txt") == []


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(13, "Permission denied"), "Permission denied."),
        (ValueError("it is wrong."), "it is wrong."),
        (ValueError("did you mean glow?"), "did you mean glow?"),
        (ValueError("a\x1bb"), "a?b."),
        (UnicodeError(), "it is not UTF-8 text; save it as UTF-8."),
    ],
)
def test_a_file_error_is_one_sentence(error, cause):
    message = str(files.file_error("theme", Path("a.toml"), error))
    assert message == f"Cannot use the theme a.toml: {cause}"


def test_only_this_files_old_temporary_files_are_removed():
    kept = [Path(".other.toml.1.tmp"), Path(".options.toml.backup.tmp")]
    removed = Path(".options.toml.1.tmp")
    two_minutes_ago = time.time() - 120
    for path in [*kept, removed]:
        path.touch()
        os.utime(path, (two_minutes_ago, two_minutes_ago))
    recent = Path(".options.toml.2.tmp")
    recent.touch()
    files.remove_temp_files(FILE)
    assert set(Path().glob(".*.tmp")) == {*kept, recent}


@slow
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_write_that_is_killed_at_any_point_leaves_a_whole_file(linux):
    def write_and_die_at(step):
        def count_down(frame, event, argument):
            nonlocal step
            step -= 1
            if step < 0:
                os._exit(9)

        sys.setprofile(count_down)  # at every call and return, in Python and in C
        files.write_atomically(FILE, b"new" * 9000)
        os._exit(0)

    outcomes = set()
    for step in range(5000):
        FILE.write_bytes(b"old")
        child = os.fork()
        if child == 0:  # this is the child process
            write_and_die_at(step)
        killed = os.waitpid(child, 0)[1] != 0
        outcomes.add((killed, FILE.read_bytes()))
        if not killed:
            break
    assert outcomes == {(True, b"old"), (True, b"new" * 9000), (False, b"new" * 9000)}
