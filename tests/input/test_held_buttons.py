"""Direct tests of holding a button to confirm, and of key repeat."""

import pytest

from pong.input.events import GAMEPAD, KEYBOARD, KNOB, MOUSE, Action, InputEvent
from pong.input.held_buttons import HoldTimer, KeyRepeater


def held_press(action=Action.UP, **details):
    return InputEvent(action, is_still_down=lambda: True, **details)


@pytest.mark.parametrize(
    ("device", "seconds"), [(KEYBOARD, 1), (MOUSE, 1), (KNOB, 2), (GAMEPAD, 2)]
)
def test_a_button_that_is_held_for_long_enough_gives_one_event(device, seconds):
    timer = HoldTimer()
    assert timer.progress == 0
    assert timer.update(5) == []
    timer.begin(held_press(device=device, side=1))
    for fraction in (0.25, 0.5, 0.75):
        assert timer.update(seconds / 4) == []
        assert timer.progress == fraction
    assert timer.update(seconds / 4) == [InputEvent(Action.HELD, device=device, side=1)]
    assert timer.progress == 0
    assert timer.update(5) == []


def test_releasing_the_button_cancels_the_hold():
    timer, is_down = HoldTimer(), True
    timer.begin(InputEvent(Action.SELECT, is_still_down=lambda: is_down))
    timer.update(0.5)
    is_down = False
    assert timer.update(5) == []
    assert timer.progress == 0
    is_down = True
    assert timer.update(5) == []


def test_a_new_press_starts_the_hold_again():
    timer = HoldTimer()
    timer.begin(held_press())
    timer.update(0.5)
    timer.begin(held_press())
    assert timer.progress == 0


@pytest.mark.parametrize("action", [Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT])
def test_a_held_arrow_repeats_after_a_delay_without_its_key_name(action):
    repeater, press = KeyRepeater(), held_press(action, key="arrow", side=1)
    repeat = press._replace(key="")
    assert repeater.update([press], 0) == []
    results = [repeater.update([], now) for now in (0.349, 0.35, 0.409, 0.411)]
    assert results == [[], [repeat], [], [repeat]]


def test_backspace_repeats_with_its_key_name():
    repeater, press = KeyRepeater(), held_press(Action.OTHER, key="backspace")
    repeater.update([press], 10)
    assert repeater.update([], 10.3) == []
    assert repeater.update([], 10.4) == [press]


def test_other_keys_do_not_repeat():
    repeater = KeyRepeater()
    repeater.update([held_press(Action.BACK, key="escape")], 0)
    assert repeater.update([], 1) == []


def test_a_released_arrow_does_not_repeat_even_if_it_seems_to_be_down_later():
    repeater, is_down = KeyRepeater(), False
    repeater.update([InputEvent(Action.UP, is_still_down=lambda: is_down)], 0)
    assert repeater.update([], 1) == []
    is_down = True
    assert repeater.update([], 2) == []
