"""Tests the copy of the Serial Monitor that controller set-up shows."""

import pytest

from pong.decoding.monitor import SerialMonitor


def monitor_after(*polls):
    monitor = SerialMonitor()
    for data in polls:
        monitor.add(data, 9600)
    return monitor


def test_a_new_monitor_shows_nothing():
    monitor = SerialMonitor()
    assert monitor.latest(3) == []
    assert monitor.baud == 0
    assert not monitor.has_lines
    assert not monitor.has_line_over_limits


def test_the_latest_six_lines_are_kept():
    monitor = monitor_after(b"\n1\n2\n3\n4\n", b"5\n6\n7", b"\n8")
    assert monitor.latest(9) == ["2", "3", "4", "5", "6", "7"]
    assert monitor.latest(2) == ["6", "7"]
    assert monitor_after(b"\n1\n2\n3\n4\n5\n6\n7\n").latest(9) == ["2", "3", "4", "5", "6", "7"]


def test_a_line_that_is_not_text_is_left_out():
    assert monitor_after(b"\nfirst\n\x01\x02\nsecond\n").latest(3) == ["first", "second"]


def test_what_is_shown_is_ascii():
    assert monitor_after("\na\tAngle 90°\x1b here\n".encode()).latest(1) == [
        "a   Angle 90\\xb0\\x1b here"
    ]
    assert monitor_after(b"\xb0 degrees").latest(1) == ["\\ufffd degrees"]


def test_without_lines_the_last_16_bytes_are_shown():
    assert monitor_after(b"abcdefghijklmnopqrstuvwxyz").latest(3) == ["klmnopqrstuvwxyz"]
    assert monitor_after(b"\x00\xf8\x41").latest(3) == ["bytes 00 f8 41"]


def test_a_line_is_shown_while_it_is_in_the_last_400_bytes():
    assert monitor_after(b"\n512\n", b"x" * 396).has_lines
    assert not monitor_after(b"\n512\n", b"x" * 397).has_lines
    assert monitor_after(b"\n512\n", b"x" * 397, b"\n7\n").has_lines


def test_lines_are_shown_while_three_quarters_of_the_last_64_bytes_are_text():
    lines = b"512\n" * 50
    assert monitor_after(lines, b"\0" * 16).has_lines
    assert not monitor_after(lines, b"\0" * 17).has_lines
    assert monitor_after(b"\0" * 50, b"\n" + b"512\n" * 12).has_lines


def test_a_new_baud_rate_clears_the_monitor_once_something_arrives():
    monitor = monitor_after(b"\n512\n10")
    monitor.add(b"", 115200)
    assert monitor.latest(3) == ["512"]
    monitor.add(b"23\n7\n", 115200)
    assert monitor.latest(3) == ["7"]
    assert (monitor.baud, monitor.tail) == (115200, b"23\n7\n")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (b"1," * 16, False),
        (b"1," * 17, True),
        (b"1".rjust(201), True),
        (b"x" * 201, False),
        ("Posición".encode(), False),
    ],
)
def test_a_line_with_numbers_that_cannot_be_read_is_noticed(line, expected):
    assert monitor_after(b"\n" + line + b"\n5\n").has_line_over_limits is expected
