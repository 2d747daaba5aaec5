"""Direct tests of the fixed timestep, and of the wait between frames on a fake clock."""

import pytest

from pong import pacing
from pong.pacing import Pacer, Ticker, polls_per_frame


class FakeClock:
    """Replaces the `time` module. Each sleep lasts `oversleep` seconds too long."""

    def __init__(self):
        self.now = 100.0
        self.oversleep = 0
        self.sleeps = []

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.sleeps.append(seconds)
        self.now += seconds + self.oversleep


@pytest.fixture
def clock(monkeypatch):
    clock = FakeClock()
    monkeypatch.setattr(pacing, "time", clock)
    return clock


def test_a_new_ticker_has_no_time_left_over_and_has_not_stalled():
    ticker = Ticker()
    assert ticker.tick_fraction == 0
    assert ticker.stalled is False


def test_the_example_in_the_docstring():
    ticker = Ticker()
    for ticks, tick_fraction in [(2, 0.4), (2, 0.8), (3, 0.2), (2, 0.6), (3, 0)]:
        assert ticker.ticks_in(0.020) == ticks
        assert ticker.tick_fraction == pytest.approx(tick_fraction)


def test_at_144_fps_one_frame_in_six_has_no_tick():
    ticker = Ticker()
    assert [ticker.ticks_in(1 / 144) for _ in range(12)] == [0, 1, 1, 1, 1, 1] * 2


@pytest.mark.parametrize("fps", [10, 30, 60, 75, 144, 240])
def test_one_second_has_120_ticks_at_any_frame_rate(fps):
    ticker = Ticker()
    assert sum(ticker.ticks_in(1 / fps) for _ in range(fps)) == 120


def test_a_rounding_error_does_not_lose_a_tick_or_make_alpha_negative():
    ticker = Ticker()
    assert ticker.ticks_in(1.9999999 / 120) == 2
    assert ticker.tick_fraction == 0
    assert Ticker().ticks_in(1.99999 / 120) == 1


@pytest.mark.parametrize(
    ("elapsed", "ticks", "stalled"),
    [(0.1, 12, False), (0.101, 0, False), (0.3, 0, False), (0.301, 0, True)],
)
def test_a_single_long_frame_is_dropped_and_a_very_long_one_is_a_stall(elapsed, ticks, stalled):
    ticker = Ticker()
    assert ticker.ticks_in(elapsed) == ticks
    assert ticker.stalled is stalled


def test_a_stall_is_over_in_the_next_frame():
    ticker = Ticker()
    ticker.ticks_in(5)
    assert ticker.ticks_in(1 / 60) == 2
    assert ticker.stalled is False


def test_long_frames_that_keep_coming_give_slow_motion():
    ticker = Ticker()
    assert [ticker.ticks_in(0.5) for _ in range(8)] == [0] + [12] * 7
    assert ticker.stalled is False


@pytest.mark.parametrize(("short_frames", "ticks"), [(24, 12), (25, 0)])
def test_a_long_frame_more_than_two_seconds_after_the_last_is_dropped(short_frames, ticks):
    ticker = Ticker()
    ticker.ticks_in(0.5)
    for _ in range(short_frames):  # 24 of these and the long frame make exactly 2 seconds
        ticker.ticks_in(1 / 16)
    assert ticker.ticks_in(0.5) == ticks


def test_the_pacer_sleeps_for_the_rest_of_the_frame(clock):
    pacer = Pacer()
    clock.now += 0.005
    assert pacer.wait(50) == pytest.approx(100.02)
    assert pacer.wait(50, frames=0.25) == pytest.approx(100.025)
    assert clock.sleeps == pytest.approx([0.015, 0.005])


def test_the_pacer_hides_a_small_error_and_makes_up_for_it(clock):
    pacer = Pacer()
    clock.oversleep = 0.002
    assert [pacer.wait(50), pacer.wait(50)] == pytest.approx([100.02, 100.04])
    assert clock.sleeps == pytest.approx([0.02, 0.018])


def test_the_pacer_starts_again_after_a_long_oversleep(clock):
    pacer = Pacer()
    clock.oversleep = 1
    assert pacer.wait(4) == 101.25


@pytest.mark.parametrize(
    ("now", "result"), [(100.25, 100.25), (100.375, 100.25), (100.376, 100.376)]
)
def test_the_pacer_makes_up_for_no_more_than_half_a_frame(clock, now, result):
    pacer = Pacer()
    clock.now = now
    assert pacer.wait(4) == result
    assert clock.sleeps == []


@pytest.mark.parametrize(
    ("fps", "draw_time", "polls"),
    [
        (1, 0, 180),
        (50, 0, 4),
        (144, 0, 1),
        (500, 0, 1),
        (60, 0.001, 3),
        (60, 0.004, 2),
        (60, 0.0042, 1),
        (60, 0.016, 1),
    ],
)
def test_knobs_are_polled_180_times_per_second_unless_drawing_is_slow(fps, draw_time, polls):
    assert polls_per_frame(fps, draw_time) == polls
