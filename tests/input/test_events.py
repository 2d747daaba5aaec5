"""Direct tests of the defaults of an input event, and of the text for each kind of device."""

from pong.input.events import GAMEPAD, KEYBOARD, KNOB, MOUSE, Action, InputEvent


def test_a_plain_event_is_from_the_keyboard_belongs_to_no_side_and_is_not_held():
    event = InputEvent(Action.UP)
    assert (event.key, event.at, event.text) == ("", (0, 0), "")
    assert (event.device, event.side) == (KEYBOARD, None)
    assert event.is_still_down() is False


def test_each_kind_of_device_names_its_parts():
    assert KEYBOARD == ("", "Enter", "Esc", True)
    assert MOUSE == ("Move the mouse", "Click", "Right click", True)
    assert KNOB == ("Turn the knob", "Button", "Button", False)
    assert GAMEPAD == ("Move the stick", "A", "Start", False)
