"""Direct tests of the listener, which passes a board's bytes on during controller set-up."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from pong.calibration.diagnosis import Fault
from pong.input.controller import listener as listener_module
from pong.input.controller.listener import Listener


@pytest.fixture
def source():
    """An open board that sends lines of text at 9600 baud, and needs no set-up."""
    return Mock(
        encodings=("lines",),
        baud=9600,
        received=b"",
        is_open=True,
        is_live=True,
        needs_wizard=False,
    )


@pytest.fixture
def fake_finder(monkeypatch):
    """Replace the knob finder with one that finds only what the test tells it to."""

    def make_finder(encodings, baud, now):
        return Mock(encodings=encodings, baud=baud, made_at=now, knobs=[], likeliest_candidate=None)

    monkeypatch.setattr(listener_module, "KnobFinder", make_finder)


def test_the_last_three_lines_are_shown_and_are_refreshed_every_150_ms(source):
    listener = Listener(source, now=0)
    assert listener.latest_lines == []
    source.received = b"\n1\n2\n3\n4\n"
    listener.listen(now=0)
    assert listener.latest_lines == ["2", "3", "4"]
    source.received = b"5\n"
    listener.listen(now=0.149)
    assert listener.latest_lines == ["2", "3", "4"]
    source.received = b"6\n"
    listener.listen(now=0.15)
    assert listener.latest_lines == ["4", "5", "6"]


def test_the_bytes_go_to_the_same_finder_while_the_source_is_unchanged(source, fake_finder):
    listener = Listener(source, now=1)
    source.received = b"512\n"
    listener.listen(now=2)
    source.listen_for_wizard.assert_called_once_with()
    assert listener.monitor.baud == 9600
    assert listener.finder.made_at == 1
    listener.finder.listen.assert_called_once_with(b"512\n", 2)


@pytest.mark.parametrize(("encodings", "baud"), [(("lines",), 57600), (("ours",), 9600)])
def test_another_rate_or_encoding_gets_a_new_finder(source, fake_finder, encodings, baud):
    listener = Listener(source, now=1)
    source.encodings = encodings
    source.baud = baud
    listener.listen(now=2)
    finder = listener.finder
    assert (finder.encodings, finder.baud, finder.made_at) == (encodings, baud, 2)
    finder.listen.assert_called_once_with(b"", 2)


def test_a_finder_that_has_a_knob_is_kept_and_gets_no_bytes_at_another_rate(source, fake_finder):
    listener = Listener(source, now=1)
    listener.finder.knobs = ["a knob"]
    source.baud = 57600
    listener.listen(now=2)
    assert listener.finder.made_at == 1
    listener.finder.listen.assert_not_called()
    source.keep_baud.assert_not_called()


@pytest.mark.parametrize(
    ("knobs", "best", "keeps_rate"),
    [
        ([], None, False),
        ([], SimpleNamespace(ends=()), False),
        ([], SimpleNamespace(ends=(1023,)), True),
        (["a knob"], None, True),
    ],
)
def test_the_rate_is_kept_once_a_knob_has_reached_an_end(
    source, fake_finder, knobs, best, keeps_rate
):
    listener = Listener(source, now=0)
    listener.finder.knobs = knobs
    listener.finder.likeliest_candidate = best
    listener.listen(now=0)
    assert source.keep_baud.called is keeps_rate


def test_the_diagnosis_is_about_what_has_arrived(source):
    listener = Listener(source, now=0)
    assert listener.diagnose().fault is Fault.NOTHING_ARRIVES
    source.received = b"1023\n" * 5
    for step in range(20):
        listener.listen(now=step / 10)
    assert "1023" in str(listener.diagnose())


@pytest.mark.parametrize(("encoding", "is_board"), [("lines", True), ("joystick", False)])
def test_a_joystick_is_not_a_board(source, encoding, is_board):
    source.encodings = (encoding,)
    assert Listener(source, now=0).is_board is is_board


@pytest.mark.parametrize(
    ("changes", "lacks_calibration"),
    [
        ({}, False),
        ({"needs_wizard": True}, True),
        ({"is_live": False}, True),
        ({"is_live": False, "is_open": False}, False),
        ({"is_live": False, "encodings": ("joystick",)}, False),
    ],
)
def test_an_open_board_lacks_calibration_until_it_can_be_played_with(
    source, changes, lacks_calibration
):
    source.configure_mock(**changes)
    assert Listener(source, now=0).lacks_calibration is lacks_calibration
