"""Tests when a sketch that waits to be asked gets a request."""

import pytest

from pong.decoding.requests import RequestTimer


def timer_that_has_asked(for_each_reading=True):
    """Return a timer that sent its first request at 2 seconds."""
    timer = RequestTimer(b"P", for_each_reading=for_each_reading)
    assert timer.is_due(b"", 2, live=False)
    return timer


def is_next_due_at(timer, time, live=True):
    """Return whether, in silence, the next request comes within a millisecond of this time."""
    is_early = timer.is_due(b"", time - 0.001, live=live)
    return not is_early and timer.is_due(b"", time + 0.001, live=live)


def test_nothing_is_sent_for_two_seconds_and_then_one_request_every_300_ms():
    timer = RequestTimer(b"P", for_each_reading=True)
    assert timer.message == b"P"
    assert timer.is_due(b"", 1.999, live=False) is False
    assert timer.is_due(b"", 2, live=False) is True
    assert is_next_due_at(timer, 2.3, live=False)


def test_a_board_that_sends_by_itself_is_left_alone():
    timer = RequestTimer(b"P", for_each_reading=True)
    assert not timer.is_due(b"512\n", 1, live=True)
    assert not timer.is_due(b"512\n", 3, live=True)
    assert not timer.is_due(b"", 9, live=True)


@pytest.mark.parametrize(("arrival", "is_asked"), [(0.49, True), (0.5, False)])
def test_an_answer_left_over_from_the_previous_run_does_not_stop_the_requests(arrival, is_asked):
    timer = RequestTimer(b"P", for_each_reading=True)
    assert not timer.is_due(b"512\n", arrival, live=True)
    assert timer.is_due(b"", 2, live=True) is is_asked


def test_a_board_that_has_stopped_giving_readings_is_asked():
    timer = RequestTimer(b"P", for_each_reading=True)
    timer.is_due(b"512\n", 1, live=True)
    assert timer.is_due(b"", 3, live=False)


def test_a_board_that_has_sent_only_a_greeting_and_zeros_is_asked():
    timer = RequestTimer(b"P", for_each_reading=False)
    assert not timer.is_due(b"Ready\n", 1, live=False)
    assert timer.is_due(b"0,0; 0\t0\r\n", 2, live=True)


def test_an_answer_ends_with_a_line_end():
    timer = timer_that_has_asked()
    assert not timer.is_due(b"5", 2.01, live=True)
    assert not timer.is_due(b"1", 2.02, live=True)
    assert timer.is_due(b"2\n", 2.03, live=True)
    assert not timer.is_due(b"", 2.04, live=True)


def test_an_answer_with_no_line_end_ends_with_an_empty_poll():
    timer = timer_that_has_asked()
    assert not timer.is_due(b"\x80", 2.01, live=True)
    assert timer.is_due(b"", 2.02, live=True)
    assert not timer.is_due(b"", 2.03, live=True)


@pytest.mark.parametrize(("answer_time", "wait"), [(0.01, 0.05), (0.1, 0.23), (0.2, 0.3)])
def test_a_missed_request_is_repeated_sooner_for_a_board_that_answers_quickly(answer_time, wait):
    timer = timer_that_has_asked()
    assert timer.is_due(b"512\n", 2 + answer_time, live=True)
    assert is_next_due_at(timer, 2 + answer_time + wait)


def test_an_answer_after_two_requests_says_nothing_about_the_speed_of_the_board():
    timer = timer_that_has_asked()
    assert timer.is_due(b"", 3, live=False)
    assert timer.is_due(b"512\n", 3.01, live=True)
    assert is_next_due_at(timer, 3.31)


def test_after_five_requests_with_no_answer_the_wait_is_long_again():
    timer = timer_that_has_asked()
    assert timer.is_due(b"512\n", 2.01, live=True)
    for time in (2.1, 2.2, 2.3, 2.4):
        assert timer.is_due(b"", time, live=True)
    assert is_next_due_at(timer, 2.7)


def test_a_start_command_is_repeated_only_when_the_readings_stop():
    timer = timer_that_has_asked(for_each_reading=False)
    assert not timer.is_due(b"512\n", 2.1, live=True)
    assert not timer.is_due(b"512\n", 3, live=True)
    assert is_next_due_at(timer, 3.3)


def test_bytes_that_give_no_readings_do_not_delay_a_start_command():
    timer = timer_that_has_asked(for_each_reading=False)
    timer.is_due(b"512\n", 2.1, live=True)
    assert timer.is_due(b"\xf8", 3, live=False)
