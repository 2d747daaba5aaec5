"""Tests how a second knob is told from a copy of the first."""

import pytest

from pong.calibration.copies import follows
from tests.rig.series import RATE, down_and_up, hold, timed_track, track


def staircase(*levels, delay=0):
    """Return the travel of a number that stays at each level for a second, after some delay."""
    samples = {0: levels[0]}
    for index, level in enumerate(levels[1:], start=1):
        samples[index + delay - 0.025] = level  # half way between two checks
    return timed_track(samples, now=len(levels) + 1)


@pytest.mark.parametrize(
    ("other", "is_copy"),
    [
        ([value * value // 1023 for value in down_and_up()], True),
        ([1023 - value for value in down_and_up()], True),
        (hold(400, 0.25) + down_and_up(), True),  # delayed
        (down_and_up(start=700), False),
        (hold(400, 0.8) + down_and_up(), False),
    ],
)
def test_a_copy_follows_the_knob_and_a_second_hand_does_not(other, is_copy):
    knob = down_and_up() + hold(0)
    other = (other + other[-1:] * RATE)[: len(knob)]
    assert follows(track(knob), track(other)) == is_copy


@pytest.mark.parametrize(("delay", "expected"), [(0.4, True), (0.45, False)])
@pytest.mark.parametrize("levels", [(20, 30, 20), (30, 20, 30)], ids=["same way", "upside down"])
def test_a_copy_may_lag_by_400_ms(levels, delay, expected):
    knob = staircase(100, 900, 100)
    copy = staircase(*levels, delay=delay)
    assert follows(knob, copy) is expected
    assert follows(copy, knob) is expected


@pytest.mark.parametrize(
    ("middle", "expected"), [(424, False), (426, True), (574, True), (576, False)]
)
def test_a_lagging_copy_may_be_out_by_7_and_a_half_percent(middle, expected):
    assert follows(staircase(0, 500, 1000, 0), staircase(0, middle, 1000, 0, delay=0.2)) is expected


@pytest.mark.parametrize(("third", "expected"), [(751, True), (749, False)])
def test_a_function_of_the_knob_may_turn_back_by_15_percent(third, expected):
    knob = staircase(0, 300, 600, 1000)
    other = staircase(0, 900, third, 1000)
    assert follows(knob, other) is expected
    assert follows(other, knob) is expected


def test_only_the_time_since_both_numbers_began_is_compared():
    early = timed_track({10: 300, 11: 1000, 12: 0, 13: 500, 14: 1000}, now=15)
    late = timed_track({12: 0, 13: 500, 14: 1000}, now=15)
    assert follows(early, late)
    assert follows(late, early)


def test_the_comparison_goes_on_until_now():
    knob = {10: 0, 11: 500, 12: 1000, 13: 250}
    assert not follows(timed_track(knob, 14.01), timed_track(knob | {13.99: 750}, 14.01))
    assert follows(timed_track(knob, 14.03), timed_track(knob | {14.02: 750}, 14.03))
