"""Tests the measurements of how readings arrive."""

from math import exp

import pytest

from pong.decoding.protocol import Reading
from pong.decoding.stats import BurstDetector, ReadingStats


def readings(*values):
    return [Reading((value, None)) for value in values]


def steady_stats(seconds=1, rate=64, repeats=True):
    """Return the stats of a sketch that has been sending at a steady rate since time 0."""
    stats = ReadingStats(0, 0)
    for index in range(1, round(seconds * rate) + 1):
        stats.add(readings(500 if repeats else index), index / rate)
    return stats


def test_before_any_reading():
    stats = ReadingStats(now=5, last_poll=4)
    assert (stats.began_at, stats.last_received_at, stats.rate) == (5, 4, 60)
    assert (stats.latest, stats.repeats, stats.longest_pause) == (None, 0, 0)


def test_the_rate_is_an_average_in_which_older_readings_count_less():
    stats = ReadingStats(now=1.02, last_poll=1)
    stats.add(readings(1), 1.02)
    assert stats.rate == pytest.approx(50)
    stats.add(readings(2, 3), 1.04)
    weight = exp(-0.02)
    assert stats.rate == pytest.approx((weight + 2) / (0.02 * weight + 0.02))


@pytest.mark.parametrize(("count", "gap", "rate"), [(1, 0, 10000), (1, 9, 10), (4, 9, 20)])
def test_a_very_short_or_very_long_gap_has_a_limited_effect_on_the_rate(count, gap, rate):
    stats = ReadingStats(0, 0)
    stats.add(readings(*range(count)), gap)
    assert stats.rate == pytest.approx(rate)


def test_the_rate_of_a_sketch_that_sends_on_change_is_measured_afresh_when_its_knob_turns():
    stats = ReadingStats(0, 0)
    for second in range(1, 9):  # noise at rest
        stats.add(readings(500 + second), second)
    for step in (1, 2):
        stats.add(readings(600 + step), 8 + step / 50)
    assert stats.rate == pytest.approx(50)


@pytest.mark.parametrize(
    ("repeats", "count", "is_afresh"), [(False, 5, True), (False, 4, False), (True, 5, False)]
)
def test_it_takes_over_four_times_the_rate_and_no_repeats_to_measure_afresh(
    repeats, count, is_afresh
):
    stats = steady_stats(repeats=repeats)
    stats.add(readings(*range(100, 100 + count)), 1 + 1 / 63)
    assert stats.rate == (pytest.approx(63 * count) if is_afresh else pytest.approx(70, abs=3))


def test_a_sketch_that_has_paused_is_measured_afresh_even_if_it_repeats():
    stats = steady_stats()
    stats.add(readings(1), 2)
    stats.add(readings(2), 2.001)
    assert stats.rate == pytest.approx(1000)


def test_a_repeat_is_a_poll_whose_last_reading_equals_the_one_before_it():
    stats = ReadingStats(0, 0)
    counts = []
    for time, values in enumerate([(1,), (1,), (2, 1), (3, 3), (4, 5, 5), (6, 6, 5)]):
        stats.add(readings(*values), time)
        counts.append(stats.repeats)
    assert counts == [0, 1, 1, 2, 3, 3]
    assert stats.latest == Reading((5, None))


@pytest.mark.parametrize(
    ("seconds", "gap", "pause"),
    [(1, 4.9 / 64, 0), (1, 5.1 / 64, 5.1 / 64), (0.625, 2, 0), (0.75, 2, 2)],
)
def test_a_pause_is_a_gap_of_five_readings_once_the_rate_is_known(seconds, gap, pause):
    stats = steady_stats(seconds)
    stats.add(readings(1), seconds + gap)
    assert stats.longest_pause == pytest.approx(pause)


def test_a_shorter_pause_does_not_replace_the_longest():
    stats = steady_stats()
    stats.add(readings(1), 3)
    stats.add(readings(2), 4)
    assert stats.longest_pause == 2


@pytest.mark.parametrize(
    ("gap", "has_paused", "sends_on_change"),
    [(0.5, False, False), (0.51, True, False), (1.5, True, False), (1.51, True, True)],
)
def test_short_and_long_pauses(gap, has_paused, sends_on_change):
    stats = steady_stats()
    stats.add(readings(1), 1 + gap)
    assert stats.has_paused is has_paused
    assert stats.sends_on_change(1 + gap) is sends_on_change


def test_a_quiet_sketch_sends_on_change_unless_it_has_repeated_a_reading():
    assert not steady_stats(repeats=False).sends_on_change(2.5)
    assert steady_stats(repeats=False).sends_on_change(2.51)
    assert not steady_stats(repeats=True).sends_on_change(9)


@pytest.mark.parametrize(
    ("rate", "repeats", "expected"), [(2.9, 2, True), (3, 2, False), (2.9, 1, False)]
)
def test_a_slow_sketch_repeats_itself_and_sends_under_three_per_second(rate, repeats, expected):
    stats = ReadingStats(0, 0)
    stats.rate = rate
    stats.repeats = repeats
    assert stats.is_slow is expected


def test_a_new_burst_detector_has_seen_no_burst():
    bursts = BurstDetector()
    assert (bursts.count, bursts.gap) == (0, 0)
    assert not bursts.is_recent(0)


@pytest.mark.parametrize(
    ("reading_count", "now", "count"), [(386, 0.151, 1), (385, 0.25, 0), (386, 0.15, 0)]
)
def test_a_burst_is_too_many_readings_after_a_gap(reading_count, now, count):
    bursts = BurstDetector()
    bursts.add(1, 0, last_poll=0)
    # In half a second our sketch sends 250 lines. Half as many again, plus 10, is 385.
    bursts.add(reading_count, now, last_poll=now - 0.5)
    assert bursts.count == count


def test_bursts_are_counted_while_they_are_under_ten_seconds_apart():
    bursts = BurstDetector()
    bursts.add(200, 1, last_poll=1)
    assert (bursts.count, bursts.gap) == (1, 1.5)
    bursts.add(200, 1.5, last_poll=1.5)
    assert (bursts.count, bursts.gap) == (2, 0.5)
    assert bursts.is_recent(11.49)
    assert not bursts.is_recent(11.5)
    bursts.add(200, 11.5, last_poll=11.5)
    assert bursts.count == 1
