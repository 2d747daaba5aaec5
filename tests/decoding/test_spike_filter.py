"""Tests the filter that drops single wild readings."""

import pytest

from pong.decoding.spike_filter import SpikeFilter, is_spike


def run(spike_filter, values, scale=1000, period=0.02, elapsed=0.01):
    return spike_filter.filter(values, scale, period, elapsed)


@pytest.mark.parametrize(("after", "expected"), [(90, True), (150, True), (151, False)])
def test_it_was_a_spike_if_the_next_reading_is_at_least_half_way_back(after, expected):
    assert is_spike(100, 200, after) is expected


@pytest.mark.parametrize(
    ("values", "accepted"),
    [
        ([500, 501, 1023, 502], [500, 501, 502]),  # a spike
        ([500, 501, 1023, 1020], [500, 501, 1023, 1020]),  # a quick turn
        ([500, 1000, 0, 501], [500, 501]),  # two spikes
        ([500, 530], [500, 530]),  # 3% is not held back
        ([500, 531], [500]),
        ([500, 469], [500]),
        ([500, 510, 560], [500, 510, 560]),  # 3%, plus twice the last step
        ([500, 510, 561], [500, 510]),
        ([500, 490, 440], [500, 490, 440]),
    ],
)
def test_a_jump_waits_for_the_next_reading(values, accepted):
    assert run(SpikeFilter(), values) == accepted
    one_per_frame = SpikeFilter()
    assert [result for value in values for result in run(one_per_frame, [value])] == accepted


def test_a_coarse_knob_may_always_move_by_one():
    assert run(SpikeFilter(), [7, 8], scale=15) == [7, 8]
    assert run(SpikeFilter(), [7, 9], scale=15) == [7]


@pytest.mark.parametrize(("period", "wait"), [(0.02, 0.1), (0.25, 0.375), (1, 0.5)])
def test_a_jump_is_accepted_if_no_reading_follows_it(period, wait):
    spike_filter = SpikeFilter()
    assert run(spike_filter, [], period=period, elapsed=9) == []
    assert run(spike_filter, [500, 900], period=period, elapsed=9) == [500]
    assert run(spike_filter, [], period=period, elapsed=wait) == []
    assert run(spike_filter, [], period=period, elapsed=0.001) == [900]
    assert run(spike_filter, [], period=period, elapsed=9) == []


def test_a_jump_that_was_accepted_by_waiting_does_not_count_as_speed():
    spike_filter = SpikeFilter()
    run(spike_filter, [500, 900])
    run(spike_filter, [], elapsed=1)
    assert run(spike_filter, [931]) == []
