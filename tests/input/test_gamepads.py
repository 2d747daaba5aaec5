"""Direct tests of gamepads, with fakes in place of pygame's joysticks."""

import pygame
import pytest
from pygame._sdl2 import controller
from pygame.event import Event

from pong.input.events import GAMEPAD, Action
from pong.input.gamepads import Axis, Gamepads

X_AXIS, Y_AXIS = pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY
SET_UP_AS_KNOB = 99  # the id of a gamepad whose stick is used as a knob


class FakeJoystick:
    """Acts as both pygame's `Joystick` and its `Controller`."""

    def __init__(self, joysticks, instance_id, model):
        self.joysticks = joysticks
        self.instance_id = instance_id
        self.model = model

    def get_instance_id(self):
        if self.model == "just unplugged":
            raise pygame.error("no such joystick")
        return self.instance_id

    def get_guid(self):
        return self.model

    def attached(self):
        return self in self.joysticks

    get_init = attached


class Rig:
    """A `Gamepads` object, and the joysticks that are plugged in."""

    def __init__(self):
        self.joysticks = []
        self.gamepads = Gamepads(lambda instance_id: instance_id == SET_UP_AS_KNOB)

    def plug(self, *instance_ids, model="usual"):
        for instance_id in instance_ids:
            self.joysticks.append(FakeJoystick(self.joysticks, instance_id, model))
            self.gamepads.handle(Event(pygame.JOYDEVICEADDED), 0)

    def unplug_first(self):
        del self.joysticks[0]
        self.gamepads.handle(Event(pygame.JOYDEVICEREMOVED), 0)

    def tilt(self, tilt, axis=Y_AXIS, instance_id=10):
        details = {"instance_id": instance_id, "axis": axis, "value": tilt * 32768}
        return self.gamepads.handle(Event(pygame.CONTROLLERAXISMOTION, details), 0)

    def button(self, button, down=True, instance_id=10):
        event_type = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
        return self.gamepads.handle(Event(event_type, instance_id=instance_id, button=button), 0)

    def push(self, seats=(0,), is_vertical=True):
        return self.gamepads.push(seats, is_vertical=is_vertical)

    def ids_by_number(self):
        return {number: gamepad.id for number, gamepad in self.gamepads.by_number.items()}


@pytest.fixture
def rig(monkeypatch):
    """Return a rig with one gamepad, whose id is 10."""
    rig = Rig()
    joysticks = rig.joysticks
    monkeypatch.setattr(pygame.joystick, "Joystick", lambda index: joysticks[index])
    monkeypatch.setattr(controller, "Controller", lambda index: joysticks[index])
    monkeypatch.setattr(controller, "init", lambda: None)
    monkeypatch.setattr(controller, "get_count", lambda: len(joysticks))
    monkeypatch.setattr(
        controller, "is_controller", lambda index: joysticks[index].model != "wheel"
    )
    rig.plug(10)
    return rig


@pytest.mark.parametrize(
    ("tilt", "still_time", "push"),
    [(0.2, 0, 0), (0.3, 0, 0), (0.4, 2, 1 / 7), (0.49, 2.01, 0), (0.5, 9, 2 / 7), (1, 9, 1)],
)
@pytest.mark.parametrize("sign", [-1, 1])
def test_a_stick_pushes_unless_it_is_near_the_centre_or_at_rest(tilt, still_time, push, sign):
    axis = Axis()
    axis.move(sign * tilt)
    axis.still_time = still_time
    assert axis.push == pytest.approx(sign * push)


def test_jitter_does_not_count_as_moving_a_stick():
    axis = Axis()
    assert (axis.tilt, axis.still_time) == (0, 0)
    for tilt, still_time in [(0.05, 1), (0.051, 0), (0.1, 1), (0, 0)]:
        axis.still_time = 1
        axis.move(tilt)
        assert axis.still_time == still_time


def test_a_slight_tilt_pushes_gently_until_it_has_been_still_for_two_seconds(rig):
    assert rig.gamepads.read(10) == []
    rig.tilt(0.4)
    for now, push in [(11, 1 / 7), (12, 1 / 7), (12.1, 0)]:
        rig.gamepads.read(now)
        assert rig.push() == pytest.approx(push)


@pytest.mark.parametrize(
    ("button", "action", "pushes"),
    [
        (pygame.CONTROLLER_BUTTON_A, Action.BUTTON, (0, 0)),
        (pygame.CONTROLLER_BUTTON_B, Action.BACK, (0, 0)),
        (pygame.CONTROLLER_BUTTON_START, Action.BACK, (0, 0)),
        (pygame.CONTROLLER_BUTTON_DPAD_UP, Action.UP, (0, -1)),
        (pygame.CONTROLLER_BUTTON_DPAD_DOWN, Action.DOWN, (0, 1)),
        (pygame.CONTROLLER_BUTTON_DPAD_LEFT, Action.LEFT, (-1, 0)),
        (pygame.CONTROLLER_BUTTON_DPAD_RIGHT, Action.RIGHT, (1, 0)),
    ],
)
def test_each_button_has_its_action_and_the_direction_pad_pushes(rig, button, action, pushes):
    event = rig.button(button)
    assert (event.action, event.device, event.side) == (action, GAMEPAD, 0)
    assert event.is_still_down()
    assert (rig.push(is_vertical=False), rig.push()) == pushes
    assert rig.button(button, down=False) is None
    assert not event.is_still_down()


def test_other_buttons_sticks_and_gamepads_are_ignored(rig):
    assert rig.button(pygame.CONTROLLER_BUTTON_X) is None
    assert rig.tilt(1, pygame.CONTROLLER_AXIS_RIGHTX) is None
    assert rig.tilt(1, instance_id=11) is None


@pytest.mark.parametrize(
    ("axis", "sign", "action"),
    [
        (X_AXIS, -1, Action.LEFT),
        (X_AXIS, 1, Action.RIGHT),
        (Y_AXIS, -1, Action.UP),
        (Y_AXIS, 1, Action.DOWN),
    ],
)
def test_a_stick_presses_an_arrow_past_60_percent_and_releases_it_below_50(rig, axis, sign, action):
    assert rig.tilt(sign * 0.6, axis) is None
    event = rig.tilt(sign * 0.61, axis)
    assert event.action is action
    assert rig.tilt(sign * 0.5, axis) is None
    assert event.is_still_down()
    rig.tilt(sign * 0.49, axis)
    assert not event.is_still_down()


def test_a_shaking_stick_does_not_release_the_direction_pad_but_a_tilted_one_beats_it(rig):
    rig.button(pygame.CONTROLLER_BUTTON_DPAD_DOWN)
    rig.tilt(0.1)
    assert rig.push() == 1
    rig.tilt(-0.44)
    assert rig.push() == pytest.approx(-0.2)
    rig.gamepads.release_all()
    assert rig.push() == 0


def test_the_strongest_push_of_the_given_seats_wins(rig):
    rig.plug(11)
    rig.tilt(0.65)
    rig.tilt(-1, instance_id=11)
    assert [rig.push((0,)), rig.push((0, 1)), rig.push((2,))] == pytest.approx([0.5, -1, 0])


def test_a_stick_that_is_set_up_as_a_knob_does_not_push_but_its_buttons_work(rig):
    rig.plug(SET_UP_AS_KNOB)
    assert rig.tilt(1, instance_id=SET_UP_AS_KNOB) is None
    assert rig.push((1,)) == 0
    assert rig.button(pygame.CONTROLLER_BUTTON_A, instance_id=SET_UP_AS_KNOB).side == 1


def test_gamepads_take_the_avoided_seats_last(rig):
    rig.gamepads.avoid_roles([0, 1, 2])
    assert rig.gamepads.role_by_number == [3, 0, 1, 2]
    assert [rig.gamepads.is_available_to(seat) for seat in range(4)] == [False, False, False, True]
    assert rig.tilt(1).side == 1
    assert rig.push((3,)) == 1


def test_a_fifth_gamepad_waits_for_a_free_number(rig):
    rig.plug(11, 12, 13, 14)
    assert rig.ids_by_number() == {0: 10, 1: 11, 2: 12, 3: 13}
    event = rig.button(pygame.CONTROLLER_BUTTON_A)
    rig.unplug_first()
    assert not event.is_still_down()
    assert rig.ids_by_number() == {0: 14, 1: 11, 2: 12, 3: 13}


def test_a_gamepad_gets_the_number_that_its_model_had_before(rig):
    rig.plug(11, model="other")
    rig.unplug_first()
    rig.unplug_first()
    rig.plug(12, model="other")
    assert rig.ids_by_number() == {1: 12}


@pytest.mark.parametrize("model", ["wheel", "just unplugged"])
def test_a_joystick_that_is_not_a_working_gamepad_gets_no_number(rig, model):
    rig.plug(11, model=model)
    rig.plug(12)
    assert rig.ids_by_number() == {0: 10, 1: 12}
