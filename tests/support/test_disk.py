"""Tests for watching files on the disk thread."""

from concurrent.futures import Future

from pong.support import disk


def watcher_of(*results):
    """Return a watcher whose reads give these results, one after another."""
    return disk.Watcher(iter(results).__next__)


def read_once(watcher, now):
    """Start a read, wait for it, and return what the watcher then reports."""
    assert watcher.poll(now) is None
    disk.wait()
    return watcher.poll(now)


def test_a_result_is_reported_only_when_two_reads_in_a_row_agree():
    watcher = watcher_of("a", "a", "half saved", "b", "b")
    assert [read_once(watcher, now) for now in range(5)] == [None, "a", None, None, "b"]


def test_reads_are_four_tenths_of_a_second_apart():
    watcher = watcher_of("a", "a")
    read_once(watcher, 0)
    assert read_once(watcher, 0.39) is None
    assert read_once(watcher, 0.4) == "a"


def test_reset_forgets_the_earlier_read():
    watcher = watcher_of("a", "a", "a")
    read_once(watcher, 0)
    watcher.reset()
    assert [read_once(watcher, now) for now in (1, 2)] == [None, "a"]


def test_poll_neither_waits_for_a_slow_read_nor_starts_another(monkeypatch):
    jobs = []

    def never_finish(function):
        jobs.append(function)
        return Future()

    monkeypatch.setattr(disk, "submit", never_finish)
    watcher = watcher_of()
    assert [watcher.poll(now) for now in range(3)] == [None, None, None]
    assert len(jobs) == 1
