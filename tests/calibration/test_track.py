"""Tests the rules by which set-up recognises a knob in a series of numbers."""

from math import sin

import pytest

from pong.calibration.track import Pause, Sample, goes_one_way, without_idle_value
from tests.rig.series import RATE, down_and_up, hold, sweep, timed_track, track

AT_FIRST_END = hold(400) + sweep(400, 1000) + hold(1000)


def slow_travel(values):
    """Return the travel of values that come too slowly for any to be a spike."""
    return track(values, rate=1)


@pytest.mark.parametrize(
    ("values", "ends"),
    [
        (down_and_up(), (1023, 0)),
        (down_and_up(down=61, up=962), (61, 962)),
        (down_and_up(start=3, down=6, up=1), (6, 1)),  # six values are enough
        (down_and_up(start=3, down=5, up=1), (1,)),
        (down_and_up(start=1023), (0,)),  # where it started is not an end
        (down_and_up() + sweep(0, 1023) + [1023], (0, 1023)),  # it was left at 1023
        (down_and_up() + sweep(0, 512) + hold(512), (1023, 0)),  # a stick springs back
        ([*hold(400), *sweep(400, 900), *hold(900), 4000, *hold(900)], (900,)),  # a spike
        ([value % 256 for value in down_and_up()], (0,)),  # a byte that wraps
        (hold(400) + sweep(400, 1023) + sweep(1023, 0) + sweep(0, 400), ()),  # no pause
        (list(range(0, 9000, 50)), ()),  # a clock
        ([round(512 + 500 * sin(index / 8)) for index in range(200)], ()),  # hum
        (down_and_up(start=1004, down=1009, up=1000), ()),  # drift in the last digit
        ([400, 600] * 20 + [1023, 600] * 20 + [0, 600] * 20, ()),  # two knobs, unlabelled
        (AT_FIRST_END + hold(0), (0,)),  # a switch
        ([*AT_FIRST_END, 500, *hold(0)], (1000, 0)),
        ([*AT_FIRST_END, 700, 400, 400, 650, 650, 300, *hold(0)], (1000, 0)),
        ([*AT_FIRST_END, 700, 400, 400, 651, 651, 300, *hold(0)], (0,)),  # it turned far back
    ],
)
def test_the_ends_are_where_a_knob_paused(values, ends):
    assert track(values).ends == ends


@pytest.mark.parametrize(
    ("values", "ends"),
    [
        ([*hold(4), 5, 6, *[7, 7, 6] * 6, 5, 4, 3, 2, *hold(1)], (6, 1)),
        ([*hold(7), 6, 5, 4, 3, 2, *[1, 1, 2] * 6, 1], (2,)),
        ([*hold(1), 2, 4, *hold(7), 6, 7], (6,)),
        ([*hold(1), 2, 4, *hold(7), 6], (6,)),  # it may be about to flicker back
        ([*hold(4), 5, 6, *hold(7), 6, 5, 4, 3, 2, *hold(1)], (7, 1)),  # it only passed 6
        ([*hold(1), 2, 4, *hold(7), 6, 5], (7,)),
        ([*hold(7), 5, 4, 3, 2, 1, 2, 3, 4, 5, *hold(6), 5], (6,)),
    ],
)
def test_a_coarse_number_that_flickers_at_an_end_stops_at_the_inner_value(values, ends):
    assert track(values).ends == ends


def test_silence_counts_as_keeping_still_and_as_a_pause():
    first_turn = [*sweep(400, 1023), 1023]
    second_turn = [*sweep(1023, 0), 0]
    samples = {1 + index / RATE: value for index, value in enumerate(first_turn)}
    samples |= {2.1 + index / RATE: value for index, value in enumerate(second_turn)}
    assert timed_track(samples, now=3.15).ends == (1023, 0)
    assert timed_track(samples, now=3.15, task_began=1, listening_since=1).ends == ()


def test_a_step_begins_with_the_last_value_before_it():
    result = timed_track({0: 99, 1: 30, 2: 10, 3: 20}, now=4, task_began=2)
    assert result.values == [30, 10, 20]
    assert (result.low, result.high, result.span) == (10, 30, 20)


@pytest.mark.parametrize(
    ("values", "kept"),
    [
        ([5], [5]),
        ([5, 900], [5, 900]),
        ([100, 101, 900, 102], [100, 101, 102]),
        ([900, 100, 901], [900, 901]),
        ([100, 350, 100, 1100], [100, 350, 100, 1100]),  # a quarter of the range is no spike
        ([100, 351, 100, 1100], [100, 100, 1100]),
    ],
)
def test_spikes_are_left_out(values, kept):
    assert track(values).values == kept


@pytest.mark.parametrize(
    ("values", "kept"),
    [
        ([65, 65, 22, 23, 40, 30], [22, 23, 40, 30]),
        ([4, 4, 5, 6, 7], [4, 4, 5, 6, 7]),
        ([0, 0, 1023], [0, 0, 1023]),
        ([100, 255, 150, 50], [100, 255, 150, 50]),  # the knob has passed that value since
        ([65, 65], [65, 65]),
    ],
)
def test_a_first_value_is_left_out_if_the_number_jumps_away_from_it_for_good(values, kept):
    samples = [Sample(time, value) for time, value in enumerate(values)]
    assert [sample.value for sample in without_idle_value(samples)] == kept


def test_a_jump_that_lasts_half_a_second_is_no_spike():
    assert timed_track({0: 0, 1: 900, 1.5: 0}, now=2).values == [0, 900, 0]
    assert timed_track({0: 0, 1: 900, 1.49: 0}, now=2).values == [0, 0]


@pytest.mark.parametrize(("gap", "count", "expected"), [(2, 4, False), (3, 5, True), (4, 9, False)])
def test_a_number_is_jumpy_if_over_three_spikes_closely_follow_another(gap, count, expected):
    one_spike = [0] * (gap - 1) + [900]
    assert track(one_spike * count + [0]).is_jumpy is expected


@pytest.mark.parametrize(
    ("values", "resolution"),
    [([1, 5, 11], 2), ([0.5, 0.52, 0.55], 0.01), ([0, 0.000001], 0.000001), ([5, 5], 1)],
)
def test_the_resolution_is_the_smallest_step(values, resolution):
    assert slow_travel(values).resolution == resolution


def test_a_number_with_up_to_30_steps_is_coarse():
    assert slow_travel([0, 2, 60]).is_coarse
    assert not slow_travel([0, 2, 62]).is_coarse


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0, 0.1, 0.3], True),
        ([0, 2, 4], False),
        ([0, 1023], False),
        ([949, 951, 1000], True),
        ([950, 951, 1000], False),
        ([-950, -951, -1000], False),
        ([50000, 50001, 50501], True),
        ([50000, 50001, 50500], False),
    ],
)
def test_a_move_is_three_steps_and_over_5_percent_of_the_number_or_500(values, expected):
    assert slow_travel(values).has_moved is expected


@pytest.mark.parametrize(
    ("samples", "now", "expected"),
    [
        ({0: 0}, 0.9, True),
        ({0: 0}, 0.89, False),
        ({0: 0, 0.9: 999, 0.95: 1000}, 1, True),
        ({0: 0, 0.89: 999, 0.95: 1000}, 1, False),
        ({0: 1, 0.5: 31, 0.9: 1000, 0.95: 1001}, 1, True),  # within 3%
        ({0: 1, 0.5: 32, 0.9: 1000, 0.95: 1001}, 1, False),
        ({0: 32, 0.5: 1, 0.9: 1000, 0.95: 1001}, 1, False),
        ({0: 0, 0.5: 2, 0.9: 20}, 1, True),  # within one step
        ({0: 0, 0.5: 4, 0.9: 22}, 1, False),
        ({0: 0, 0.1: 500, 0.5: 501, 1.1: 1000}, 1.2, True),
    ],
)
def test_keeping_still_takes_900_ms(samples, now, expected):
    assert timed_track(samples, now).has_kept_still is expected


def test_a_jumpy_number_does_not_move_like_a_hand():
    assert track(down_and_up()).moves_like_a_hand
    assert not track(down_and_up() + [900, 0] * 5).moves_like_a_hand


@pytest.mark.parametrize(("period", "pause"), [(0.5, 0.9), (3, 2.4)])
def test_a_pause_is_400_ms_plus_the_time_between_readings_up_to_two_seconds(period, pause):
    samples = {1 + index * period: value for index, value in enumerate([0, 301, 600, 1000])}
    last_time = 1 + 3 * period
    assert timed_track(samples, now=last_time + pause - 0.01).pauses == []
    assert timed_track(samples, now=last_time + pause + 0.01).pauses == [Pause(True, 1000, 3, 3)]


def test_a_pause_ends_when_the_number_leaves_the_end():
    samples = {1: 0, 1.1: 301, 1.2: 600, 1.3: 1000, 1.4: 1000}
    assert timed_track(samples | {1.79: 900}, now=9).pauses == []
    assert timed_track(samples | {1.81: 900}, now=9).pauses == [Pause(True, 1000, 3, 4)]


def test_a_pause_may_begin_with_the_second_sample():
    result = timed_track({1: 900, 2: 1000, 9: 601, 9.1: 300, 9.2: 0}, now=9.3)
    assert result.pauses == [Pause(True, 1000, 1, 1)]


def test_an_end_is_within_5_percent_of_the_furthest_value():
    assert track([*hold(0), 301, 600, 1000, *hold(950)]).ends == (950,)
    assert track([*hold(0), 301, 600, 1000, *hold(949)]).ends == ()
    assert track([*hold(1000), 601, 300, 0, *hold(50)]).ends == (50,)
    assert track([*hold(1000), 601, 300, 0, *hold(51)]).ends == ()


def test_the_value_of_a_pause_is_the_one_half_way_through_it():
    assert track([*hold(0), 301, 600, *range(980, 1001)]).pauses == [Pause(True, 990, 22, 42)]


def test_the_last_sweep_joins_the_latest_pauses_at_opposite_ends():
    values = [*AT_FIRST_END, 700, 700, *hold(990), 500, *hold(0), 300, 300, *hold(10)]
    result = track(values)
    assert [pause.value for pause in result.pauses] == [1000, 990, 0, 10]
    assert [pause.value for pause in result.last_sweep] == [990, 10]
    assert track([*AT_FIRST_END, 700, 700, *hold(990)]).ends == (990,)


@pytest.mark.parametrize(
    ("wobbles", "noise"),
    [
        ([996, 1000] * 5, 2),
        ([996, 996, 1000, 1000] * 5, 2),
        ([999, 1000] * 5, 0.5),
        ([996, 1000] * 4 + [996], 0),  # it takes ten
        ([961, 1000] * 5, 19.5),
        ([960, 1000] * 5, 0),  # 4% is the player's hand
        ([998, 1000] * 9 + [990, 1000], 1),  # the largest tenth is left out
        ([998, 1000] * 8 + [990, 1000, 990, 1000], 5),
        (list(range(1001, 1020)), 0),
    ],
)
def test_the_noise_is_half_of_the_usual_wobble(wobbles, noise):
    assert slow_travel([0, 500, 1000, *wobbles]).noise == noise


def test_the_changes_before_a_time_leave_out_small_ones():
    result = slow_travel([0, 15, 16, 31, 0, 500, 1000])
    assert result.changes_before(5) == [(0, 0), (2, 16), (4, 0)]
    assert result.changes_before(0.5) == [(0, 0)]
    assert result.changes_before(0) == []


def test_the_value_at_a_time_is_the_latest_that_had_arrived():
    result = slow_travel([10, 20, 30])
    assert [result.value_at(time) for time in (-1, 0.9, 1, 1.9, 9)] == [10, 10, 20, 20, 30]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0, 5, 3, 9], True),
        ([0, 5, 4, 3, 2, 9], False),
        ([9, 4, 6, 0], True),
        ([9, 4, 7, 0], False),
        ([5, 2, 9], False),
        ([0, 0.5, -2, 9], False),
    ],
)
def test_going_one_way_allows_a_small_step_back(values, expected):
    assert goes_one_way(values, max_backtrack=2) is expected
