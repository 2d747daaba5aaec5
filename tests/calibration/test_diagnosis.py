"""Tests what set-up tells the player to check when it finds no knob."""

import pytest

from pong.calibration.diagnosis import Fault, diagnose
from pong.calibration.fields import FieldId
from pong.calibration.knob_finder import Candidate
from pong.decoding.monitor import SerialMonitor
from tests.rig.series import down_and_up, hold, timed_track, track


def diagnosis_for(*travels, data=b"\n512\n", encoding="lines"):
    monitor = SerialMonitor()
    monitor.add(data, 9600)
    candidates = [Candidate(encoding, FieldId("#", 0), moves, []) for moves in travels]
    return diagnose(monitor, candidates)


def test_the_faults_are_in_order_of_how_much_they_tell():
    assert list(Fault) == [Fault.NOTHING_ARRIVES, Fault.NO_KNOB, Fault.STUCK, Fault.WANDERS]


def test_nothing_arrives():
    diagnosis = diagnosis_for(data=b"")
    assert diagnosis.fault is Fault.NOTHING_ARRIVES
    assert "Nothing" in diagnosis.heading
    assert "Firmata" in diagnosis.advice
    assert "two_knobs" in diagnosis.advice


@pytest.mark.parametrize(
    ("data", "hint"),
    [
        (b"\xf8\x80", "baud rate"),
        (b"\n" + b"1," * 17 + b"\n", "16 numbers and 200 characters"),
        (b"\nHello\n", "three wires"),
    ],
)
def test_with_no_number_the_advice_depends_on_what_arrived(data, hint):
    diagnosis = diagnosis_for(data=data)
    assert diagnosis.fault is Fault.NO_KNOB
    assert "No number" in diagnosis.heading
    assert hint in diagnosis.advice
    assert "two_knobs" in diagnosis.advice


@pytest.mark.parametrize(
    ("values", "wire"),
    [
        ([3.3, 5, 4.91, 250, 255, 1003, 1023, 1043, 4095, 65535], "GND"),
        ([0, 20, -20, 0.1, 5.6], "5V"),
        ([21, 249, 512, 1002, 1044, -512, 0.11, 5.5, -5.5], "middle"),
    ],
)
def test_the_value_at_which_a_number_is_stuck_says_which_wire_is_loose(values, wire):
    for value in values:
        diagnosis = diagnosis_for(track(hold(value)))
        assert diagnosis.fault is Fault.STUCK
        assert str(value) in diagnosis.heading
        assert wire in diagnosis.advice, value


@pytest.mark.parametrize(("baud", "is_ours"), [(115200, True), (9600, False)])
def test_lines_like_our_two_knob_sketchs_get_its_pin_and_no_advice_to_upload_it(baud, is_ours):
    monitor = SerialMonitor()
    monitor.add(b"\n512,300\r\n", baud)
    advice = diagnose(monitor, []).advice
    assert ("A0" in advice) is is_ours
    assert ("upload" in advice) is not is_ours


def test_a_stuck_number_is_reported_by_its_median():
    assert diagnosis_for(track([499.0, 500.0, 501.0, 502.0])).heading.endswith(" 500")


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ([500, 520] * 20, Fault.STUCK),  # within 2% of the scale
        ([500, 521] * 20, Fault.NO_KNOB),
        ([0, 0.1], Fault.STUCK),
        ([0, 0.11], Fault.NO_KNOB),
        ([-1000, -1030], Fault.STUCK),
        ([1000, 1030], Fault.STUCK),
        (hold(0) + hold(1), Fault.NO_KNOB),  # a code for a direction
        ([0, 1, 255, 255] * 8, Fault.WANDERS),  # steps of up to a quarter of the scale
        ([0, 1, 256, 256] * 8, Fault.NO_KNOB),
        ([0, 0.01, 1.25, 1.25] * 8, Fault.WANDERS),
        ([0, 50, 100, 99, 150], Fault.WANDERS),
        ([150, 99, 100, 50, 0], Fault.WANDERS),
        ([0, 51, 51, 100, 150], Fault.NO_KNOB),  # a clock
        ([150, 100, 51, 51, 0], Fault.NO_KNOB),
        ([*hold(1000), 980, 976, 976, 1000, 1000], Fault.NO_KNOB),  # it has kept still
        ([0, 1, 100, 100, 50, 50] + [150, 50] * 5, Fault.NO_KNOB),  # it is jumpy
    ],
)
def test_what_the_number_did_decides_the_fault(values, fault):
    assert diagnosis_for(track(values)).fault is fault


@pytest.mark.parametrize(
    ("changed_at", "now", "fault"),
    [(0.9, 5, Fault.NO_KNOB), (0.89, 5, Fault.STUCK), (1, 1.89, Fault.STUCK)],
)
def test_a_number_that_holds_two_values_for_900_ms_each_is_not_stuck(changed_at, now, fault):
    assert diagnosis_for(timed_track({0: 0, changed_at: 1}, now)).fault is fault


def test_a_wandering_number_points_to_the_middle_leg():
    diagnosis = diagnosis_for(track([0, 1, 255, 255] * 8))
    assert "wanders" in diagnosis.heading
    assert "middle leg" in diagnosis.advice


def test_only_the_first_printed_number_is_judged_and_only_if_none_is_being_turned():
    stuck = track(hold(512))
    clock = track(range(0, 900, 50))
    assert diagnosis_for(stuck, clock).fault is Fault.STUCK
    assert diagnosis_for(clock, stuck).fault is Fault.NO_KNOB
    assert diagnosis_for(stuck, track(down_and_up())).fault is Fault.NO_KNOB
    assert diagnosis_for(stuck, encoding="bytes").fault is Fault.NO_KNOB
