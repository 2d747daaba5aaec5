"""Tests of how a row of a menu steps through its values."""

import pytest

from pong.game.collision import Rect
from pong.input.events import GAMEPAD, KEYBOARD, KNOB, MOUSE, Action, InputEvent
from pong.screens.list_screen import MenuItem, value_x

STEPS = ("auto", 10, 20, 30)


def make_item(current):
    """Return a row, and the list of the values that it is changed to."""
    changes = []
    return MenuItem("Speed", menu_values=STEPS, current=current, change=changes.append), changes


@pytest.mark.parametrize(("current", "index"), [("auto", 0), (20, 2), (5, 1), (15, 2), (35, 4)])
def test_a_value_between_two_steps_has_the_index_of_the_higher_one(current, index):
    item, _ = make_item(current)
    assert item.current_index() == index


@pytest.mark.parametrize(
    ("current", "direction", "expected"),
    [
        (10, 1, [20]),
        (10, -1, ["auto"]),
        (15, 1, [20]),
        (15, -1, [10]),
        (35, 1, [30]),
        (30, 1, []),
        ("auto", -1, []),
    ],
)
def test_a_step_goes_to_the_next_value_and_stops_at_the_ends(current, direction, expected):
    item, changes = make_item(current)
    item.move_value(direction)
    assert changes == expected


@pytest.mark.parametrize(("current", "direction", "expected"), [(30, 1, "auto"), ("auto", -1, 30)])
def test_a_step_can_wrap_from_one_end_to_the_other(current, direction, expected):
    item, changes = make_item(current)
    item.move_value(direction, wrap=True)
    assert changes == [expected]


@pytest.mark.parametrize(
    ("device", "holds_guarded"), [(KEYBOARD, False), (MOUSE, False), (KNOB, True), (GAMEPAD, True)]
)
def test_which_devices_must_hold_their_button(device, holds_guarded):
    event = InputEvent(Action.SELECT, device=device)
    assert not MenuItem("Games").needs_holding(event)
    assert MenuItem("Settings", needs_long_press=True).needs_holding(event) == holds_guarded
    assert MenuItem("Restart", always_needs_long_press=True).needs_holding(event)


def test_a_value_is_80_units_from_the_right_edge_of_its_row():
    assert value_x(Rect(10, 0, 300, 34)) == 80
