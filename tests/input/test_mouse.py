"""Direct tests of the mouse."""

import pygame
import pytest
from pygame.event import Event

from pong.game.objects import LEFT, RIGHT
from pong.input.controller.simulated import SimulatedController
from pong.input.events import Action, InputEvent
from pong.input.mouse import Mouse
from tests.rig.inputs import FakeControllers, make_options, make_paddle


def make_mouse(*paddles, simulated=None, **settings):
    controllers = FakeControllers()
    controllers.simulated = simulated
    by_role = {paddle.role: paddle for paddle in paddles}
    return Mouse(make_options(**settings), controllers, by_role, to_court)


def to_court(pixel):
    return pixel[0] - 400, pixel[1] - 300


def move(mouse, x, y, now=0):
    return mouse.handle(Event(pygame.MOUSEMOTION, pos=(x, y)), now)


def press(mouse, button=pygame.BUTTON_LEFT, now=0):
    return mouse.handle(Event(pygame.MOUSEBUTTONDOWN, pos=(410, 320), button=button), now)


def release(mouse, button=pygame.BUTTON_LEFT):
    return mouse.handle(Event(pygame.MOUSEBUTTONUP, pos=(410, 320), button=button), 0)


@pytest.mark.parametrize(("left", "right"), [(True, False), (False, True)])
def test_the_settings_say_whose_mouse_it_is(left, right):
    mouse = make_mouse(left_mouse=left, right_mouse=right)
    assert [mouse.is_available_to(role) for role in range(4)] == [left, right, False, False]


def test_the_mouse_gives_a_position_along_each_paddles_own_direction():
    paddles = make_paddle(LEFT), make_paddle(RIGHT, is_vertical=False)
    mouse = make_mouse(*paddles, right_mouse=True)
    assert move(mouse, 275, 425, now=7) == InputEvent(Action.MOUSE_MOVE, at=(-125, 125))
    assert mouse.moved_at == 7
    assert mouse.absolute_inputs((LEFT,)) == []
    assert [device.position for device in mouse.absolute_inputs((LEFT, RIGHT))] == [0.75]
    assert [device.position for device in mouse.absolute_inputs((RIGHT,))] == [0.25]


@pytest.mark.parametrize("event_type", [pygame.WINDOWENTER, pygame.WINDOWFOCUSGAINED])
def test_a_move_just_after_the_window_appears_does_not_point(event_type):
    mouse = make_mouse()
    mouse.handle(Event(event_type), 10)
    assert move(mouse, 0, 0, now=10.25) is None
    assert move(mouse, 0, 0, now=10.26).action is Action.MOUSE_MOVE


def test_the_click_that_gives_the_window_the_focus_is_ignored():
    mouse = make_mouse()
    mouse.handle(Event(pygame.WINDOWFOCUSGAINED), 10)
    assert press(mouse, now=10.25) is None
    assert press(mouse, now=10.26).action is Action.CLICK


def test_a_click_lasts_until_the_button_is_released_or_the_focus_is_lost():
    mouse = make_mouse()
    click = press(mouse)
    assert (click.action, click.at, click.is_still_down()) == (Action.CLICK, (10, 20), True)
    assert release(mouse) is None
    assert not click.is_still_down()
    click = press(mouse)
    mouse.handle(Event(pygame.WINDOWFOCUSLOST), 0)
    assert not click.is_still_down()


def test_the_right_button_goes_back_and_the_middle_one_does_nothing():
    mouse = make_mouse()
    assert press(mouse, pygame.BUTTON_RIGHT) == InputEvent(Action.BACK, at=(10, 20))
    assert release(mouse, pygame.BUTTON_RIGHT) is None
    assert press(mouse, pygame.BUTTON_MIDDLE) is None


def test_the_wheel_steps_up_and_down():
    events = [make_mouse().handle(Event(pygame.MOUSEWHEEL, y=y), 0) for y in (1, -1, 0)]
    assert events == [InputEvent(Action.UP), InputEvent(Action.DOWN), None]


@pytest.mark.parametrize(
    ("is_vertical", "pixel", "position"),
    [(True, (0, 435), 0.75), (True, (0, 0), 0), (True, (0, 600), 1), (False, (220, 0), 0.25)],
)
def test_moving_the_mouse_turns_the_simulated_knob(is_vertical, pixel, position):
    simulated = SimulatedController()
    move(make_mouse(make_paddle(LEFT, is_vertical), simulated=simulated), *pixel)
    assert simulated.knob_position == pytest.approx(position)


def test_the_right_button_is_the_simulated_controllers_button():
    simulated = SimulatedController()
    mouse = make_mouse(simulated=simulated)
    assert press(mouse, pygame.BUTTON_RIGHT) is None
    assert simulated.is_button_down
    release(mouse, pygame.BUTTON_RIGHT)
    assert not simulated.is_button_down
