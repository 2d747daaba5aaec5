"""Direct tests of a knob's filter, dead band, scaling and glide."""

from math import exp, inf, pi, sqrt
from random import Random

import pytest

from pong.decoding.knob_settings import KnobSettings
from pong.input.knob import Knob
from pong.input.seat import Seat

UNO_RANGE = 1023 - 2 * (0.015 * 1023 + 2.1)  # the steps from wall to wall, without the margins


def resting_knob(reading, period, full_scale=1023, noise=0, **settings):
    """Return a knob that has had time to settle on one reading."""
    knob = Knob()
    knob.full_scale = full_scale
    knob.noise = noise
    knob.settings = KnobSettings(**settings)
    knob.feed([reading] * (round(0.3 / period) + 1), period, inf)
    return knob


def low_pass_fraction(cutoff, period):
    """Return the smoothing factor of a low-pass filter, from its time constant."""
    return period / (period + 1 / (2 * pi * cutoff))


def test_a_knob_has_no_position_until_its_first_reading():
    knob = Knob()
    knob.feed([], 0.01, 0.01)
    assert (knob.raw, knob.position, knob.ends) == (None, None, (0, 1023))
    knob.feed([800], 0.01, 0.01)
    assert (knob.raw, knob.smoothed, knob.steady) == (800, 800, 800)
    assert knob.position == pytest.approx(0.5 + 288.5 / UNO_RANGE)


def test_the_filter_starts_at_the_first_reading_and_raw_is_the_last():
    knob = Knob()
    knob.feed([500, 500, 501], 0.01, 0.03)
    smoothed = 500 + low_pass_fraction(1, 0.01)
    assert (knob.raw, knob.smoothed) == (501, pytest.approx(smoothed))
    assert knob.steady == pytest.approx(500 + (smoothed - 500) / 6)  # it is still settling


def test_a_lost_knob_forgets_its_position_and_its_speed():
    knob = resting_knob(0, 0.01)
    knob.feed([1000], 0.01, 0.01)
    knob.clear()
    assert (knob.raw, knob.position) == (None, None)
    knob.feed([300, 301], 0.01, 0.01)
    assert knob.smoothed == pytest.approx(300 + low_pass_fraction(1, 0.01))


def test_a_knob_that_is_switched_off_has_a_reading_but_no_position():
    knob = resting_knob(500, 0.01)
    knob.settings = KnobSettings(off=True)
    knob.feed([600], 0.01, 0.01)
    assert (knob.raw, knob.position) == (600, None)


def test_the_filter_example_in_the_docstring():
    knob = resting_knob(500, 0.01)
    for readings, smoothed, steady, position in [
        ([502], 500.1, 500.0, 0.488),
        ([498], 500.0, 500.0, 0.488),
        ([600], 582.4, 580.1, 0.569),
        ([700], 688.9, 686.6, 0.677),
        ([700], 698.8, 696.5, 0.687),
        ([700] * 30, 700.0, 700.0, 0.691),
    ]:
        knob.feed(readings, 0.01, 0.01)
        assert (round(knob.smoothed, 1), round(knob.steady, 1)) == (smoothed, steady)
        assert round(knob.position, 3) == position


def test_the_glide_example_in_the_docstring():
    knob = resting_knob(400, 0.05)
    positions = [knob.position]
    for readings in ([600], [], [], [600]):
        knob.feed(readings, 0.05, 1 / 60)
        positions.append(knob.position)
    assert positions == pytest.approx([0.39, 0.44, 0.48, 0.51, 0.53], abs=0.005)


@pytest.mark.parametrize("direction", [-1, 1])
@pytest.mark.parametrize("count_size", [1, 4])
def test_a_flick_raises_the_cutoff_and_drags_the_band(direction, count_size):
    start, change = 500 * count_size, direction * 100 * count_size
    knob = resting_knob(start, 0.01, full_scale=1023 * count_size)
    knob.feed([start + change], 0.01, 0.01)

    speed_fraction = low_pass_fraction(4, 0.01)
    speed = speed_fraction * 10_000  # 100 counts in 0.01 seconds
    cutoff = 1 + 0.04 * (speed - 500 * sqrt(speed_fraction / 2))
    smoothed = start + change * low_pass_fraction(cutoff, 0.01)
    assert knob.smoothed == pytest.approx(smoothed)
    assert knob.steady == pytest.approx(smoothed - direction * 0.98 * 2.35 * count_size)


@pytest.mark.parametrize(
    ("period", "details", "band"),
    [
        (0.002, {}, 2.15),
        (0.1, {}, 4.6),
        (0.002, {"noise": 6}, 3 * 2.15),
        (0.002, {"ends": (0, 2046)}, 2 * 2.15),
        (0.002, {"ends": (0, 500)}, 2.15),
        (0.012, {"full_scale": 100}, 0.55),
        (0.013, {"full_scale": 100}, 1.1),
        (0.013, {"full_scale": 100, "ends": (10, 60)}, 1.1),
        (0.013, {"full_scale": 100, "ends": (10, 59)}, 0.55),
    ],
)
def test_the_size_of_the_dead_band(period, details, band):
    knob = resting_knob(0, period, **details)
    knob.feed([100], period, period)
    assert knob.smoothed - knob.steady == pytest.approx(0.98 * band)


def test_the_band_settles_for_a_quarter_of_a_second_and_then_stays_still():
    period = 1 / 16
    knob = resting_knob(0, period)
    knob.feed([1000], period, period)
    target = round(knob.smoothed) - 1  # inside the band
    for is_settling in [True] * 4 + [False] * 2:
        before = knob.steady
        knob.feed([target], period, period)
        fraction = period / (period + 0.05) if is_settling else 0
        assert knob.steady - before == pytest.approx(fraction * (knob.smoothed - before))


@pytest.mark.parametrize(("reading", "steady"), [(504, 500), (505, 505), (496, 500), (495, 495)])
@pytest.mark.parametrize("period", [0.101, 1])
def test_very_rare_readings_pass_only_through_the_band(period, reading, steady):
    knob = resting_knob(500, period)
    knob.feed([reading], period, inf)
    assert (knob.smoothed, knob.steady) == (steady, steady)


@pytest.mark.parametrize(
    ("reading", "details", "position"),
    [
        (17, {}, 0),
        (18, {}, 0.5 - 493.5 / UNO_RANGE),
        (1006, {}, 1),
        (800, {"reverse": True}, 0.5 - 288.5 / UNO_RANGE),
        (400, {"ends": (100, 500)}, 0.5 + 100 / (400 - 2 * (6 + 2.1))),
        (400, {"ends": (100, 500), "turn": 75}, 0.5 + 100 / (300 - 2 * (4.5 + 2.1))),
        (400, {"ends": (100, 500), "noise": 4}, 0.5 + 100 / (400 - 2 * (6 + 4.2))),
        (10, {"full_scale": 15}, 0.5 + 2.5 / (15 - 2 * (0.225 + 0.55))),
        (105, {"ends": (100, 108)}, 0.75),  # each margin is limited to 2 of the 8 steps
    ],
)
def test_a_reading_is_scaled_to_a_position(reading, details, position):
    assert resting_knob(reading, 0.002, **details).position == pytest.approx(position)


@pytest.mark.parametrize(("full_scale", "threshold"), [(1023, 0.02), (15, 1.1 / 13.45)])
def test_a_coarse_knob_must_turn_more_than_one_step_to_take_a_paddle(full_scale, threshold):
    assert resting_knob(5, 0.002, full_scale).threshold == pytest.approx(threshold)


@pytest.mark.parametrize("direction", [-1, 1])
@pytest.mark.parametrize(
    ("period", "full_scale", "lag"),
    [
        (0.012, 1023, 0),
        (0.013, 1023, 0.013),
        (1, 1023, 0.15),
        (0.002, 106, 0),  # 101.72 steps from wall to wall
        (0.002, 104, 0.9 / 99.78),
        (0.05, 15, 0.9 / 13.45),
    ],
)
def test_slow_or_coarse_readings_glide(period, full_scale, lag, direction):
    knob = resting_knob(full_scale // 2, period, full_scale)
    target = knob.position
    knob.position = target + direction * 0.25
    knob.feed([], period, 0.01)
    remaining = 0.25 * exp(-0.01 / lag) if lag else 0
    assert knob.position == pytest.approx(target + direction * remaining)


def test_a_glide_has_a_minimum_speed_and_does_not_overshoot():
    knob = resting_knob(500, 1)
    target = knob.position
    knob.position = target + 0.0015
    knob.feed([], 1, 0.01)
    assert knob.position == pytest.approx(target + 0.0005)
    knob.feed([], 1, 0.01)
    assert knob.position == target


@pytest.mark.parametrize("rate", [20, 100, 500])
def test_readings_that_jitter_by_two_give_a_still_position(rate):
    random, knob, period = Random(rate), Knob(), 1 / rate
    positions = []
    for _ in range(7 * rate):
        knob.feed([700 + random.randint(-2, 2)], period, period)
        positions.append(knob.position)
    assert len(set(positions[-5 * rate :])) == 1


def test_a_coarse_knob_that_flickers_between_two_steps_never_takes_the_paddle():
    random, knob, seat = Random(1), resting_knob(7, 0.01, full_scale=15), Seat()
    for _ in range(300):
        knob.feed([random.choice([7, 8])], 0.01, 0.01)
        seat.update([knob], pushed=False)
        assert seat.owner is None
