"""Direct tests of how the devices are combined into paddle positions and input events."""

import pygame
import pytest
from pygame.event import Event

from pong.game.objects import LEFT, RIGHT
from pong.input.controller.simulated import SimulatedController
from pong.input.controls import Controls
from pong.input.events import KEYBOARD, KNOB, MOUSE, Action, InputEvent
from tests.rig.inputs import FakeControllers, key_down, key_up, make_options, make_paddle


def make_controls(*knob_positions, seats=(LEFT, RIGHT), **settings):
    pygame.display.init()
    controllers = FakeControllers(*knob_positions)
    controls = Controls(make_options(**settings), controllers, lambda pixel: pixel)
    controls.assign_paddles([make_paddle(seat) for seat in seats])
    frame(controls)
    return controls


def frame(controls, *pygame_events, now=1, elapsed=0.01):
    """Read one frame, and return the actions of its input events."""
    return [event.action for event in controls.read(list(pygame_events), now, elapsed)]


def turn(controls, *positions, now=1):
    controls.controllers.turn_to(*positions)
    return frame(controls, now=now)


@pytest.mark.parametrize(
    "reach", [{0: (0,), 1: (1,)}, {0: (0, 1)}, {1: (1, 0)}, {0: (0,), 1: (1,), 2: (2, 3)}]
)
def test_a_player_with_nobody_opposite_may_use_both_sides_devices(reach):
    assert make_controls(seats=reach).device_roles == reach


def test_only_a_players_first_paddle_is_assigned():
    controls, first = make_controls(), make_paddle(LEFT)
    controls.assign_paddles([first, make_paddle(LEFT)])
    assert list(controls.paddles) == [LEFT]
    assert controls.mouse.paddles[LEFT] is first


@pytest.mark.parametrize(
    ("seat_count", "gamepads_avoid_knobs", "order"),
    [(3, True, [1, 2, 3, 0]), (2, True, [0, 1, 2, 3]), (3, False, [0, 1, 2, 3])],
)
def test_gamepads_avoid_knobs_only_with_more_than_two_seats(
    seat_count, gamepads_avoid_knobs, order
):
    controls = make_controls(0.5)
    controls.gamepads.avoid_roles([0, 1])
    paddles = [make_paddle(seat) for seat in range(seat_count)]
    controls.assign_paddles(paddles, gamepads_avoid_knobs=gamepads_avoid_knobs)
    frame(controls)
    assert controls.gamepads.role_by_number == order


def test_a_hint_names_a_knob_before_the_mouse_and_the_mouse_before_the_keys():
    controls = make_controls(0.5, left_mouse=True, right_mouse=True)
    assert [controls.device_kind_for(seat) for seat in range(3)] == [KNOB, MOUSE, KEYBOARD]
    assert controls.device_kind_for(2, LEFT) is KNOB


def test_the_mouse_is_in_use_for_either_side_or_for_the_simulated_knob():
    assert make_controls(left_mouse=True).uses_mouse
    assert make_controls(right_mouse=True).uses_mouse
    controls = make_controls()
    assert not controls.uses_mouse
    controls.controllers.simulated = SimulatedController()
    assert controls.uses_mouse


def test_a_held_key_moves_its_paddle_every_tick_and_a_tap_moves_it_once():
    controls = make_controls()
    frame(controls, key_down("q"), key_down("l"), key_up("l"))
    for _ in range(3):
        controls.tick()
    assert [seat.position for seat in controls.seats] == pytest.approx([0.47, 0.51, 0.5, 0.5])


def test_a_held_key_beats_a_turning_knob():
    controls = make_controls(0.5)
    frame(controls, key_down("q"))
    for position in (0.6, 0.8, 1):
        turn(controls, position)
        for _ in range(20):
            controls.tick()
    frame(controls, key_up("q"))
    controls.tick()
    assert (controls.seats[LEFT].owner, controls.seats[LEFT].position) == (None, 0)


def test_only_deliberate_input_counts_as_the_latest_input():
    controls = make_controls(0.5)
    turn(controls, 0.51, now=2)
    assert controls.last_input_at == 0
    turn(controls, 0.6, now=3)
    assert controls.last_input_at == 3
    frame(controls, key_down("z"), now=4)
    assert controls.last_input_at == 4
    frame(controls, key_down("l"), now=5)
    frame(controls, now=6)
    assert controls.last_input_at == 6


def test_a_button_press_counts_for_its_side_and_shows_that_there_is_a_button():
    controls = make_controls()
    press = InputEvent(Action.BUTTON, device=KNOB, side=LEFT)
    controls.controllers.pending_events = [press, press]
    assert frame(controls, key_down("enter")) == [Action.SELECT, Action.BUTTON, Action.BUTTON]
    assert [seat.use_count for seat in controls.seats] == [2, 0, 0, 0]
    assert controls.devices_with_buttons == [KNOB]


def test_knobs_can_be_given_the_paddles_and_lose_them_again():
    controls = make_controls(0.2, 0.8)
    assert not controls.knob_in_use
    controls.give_paddles_to_knobs()
    assert [seat.owner for seat in controls.seats[:2]] == controls.controllers.all_knobs
    assert controls.knob_in_use
    controls.release_all()
    assert not controls.knob_in_use


def test_between_frames_only_a_visible_move_asks_for_a_new_picture():
    controls = make_controls(0, 0)
    controls.give_paddles_to_knobs()
    controls.controllers.turn_to(0.008, 0)
    assert controls.poll_knobs(5) is False
    assert controls.controllers.polled_at == 5
    controls.controllers.turn_to(0.009, 0.5)
    assert controls.poll_knobs(6) is True
    assert [seat.base for seat in controls.seats[:2]] == [0.009, 0.5]


def test_a_knob_works_the_menu_except_in_a_frame_with_a_press():
    controls = make_controls(0)
    controls.menu_knob.follow(LEFT)
    frame(controls)
    assert turn(controls, 0.5) == [Action.TURN]
    assert turn(controls, 0) == [Action.TURN, Action.BACK_AND_FORTH]
    controls.controllers.turn_to(0.1)
    assert frame(controls, key_down("enter")) == [Action.SELECT]


@pytest.mark.parametrize(
    ("is_simulated", "now", "actions"),
    [(True, 10.49, []), (True, 10.5, [Action.TURN]), (False, 10.1, [Action.TURN])],
)
def test_the_simulated_knob_is_ignored_just_after_the_mouse_moves(is_simulated, now, actions):
    controls = make_controls(0)
    controls.controllers.simulated = SimulatedController() if is_simulated else None
    controls.menu_knob.follow(LEFT)
    frame(controls, Event(pygame.MOUSEMOTION, pos=(0, 0)), now=10)
    assert turn(controls, 0.1, now=now) == actions


def test_a_long_frame_adds_only_a_quarter_of_a_second_to_a_hold():
    controls = make_controls()
    [press] = controls.read([key_down("enter")], 1, 0.01)
    controls.hold_timer.begin(press)
    assert [frame(controls, elapsed=9) for _ in range(4)] == [[], [], [], [Action.HELD]]


def test_input_for_the_previous_screen_does_not_reach_the_next_one():
    controls = make_controls(0.5, 0, left_up="up")
    controls.menu_knob.follow(RIGHT)
    [press] = controls.read([key_down("up")], 1, 0.01)
    assert turn(controls, 0.5, 0.5, now=2) == [Action.UP, Action.TURN]
    controls.hold_timer.begin(press)
    controls.controllers.turn_to(0.5, 0)
    use_counts = [seat.use_count for seat in controls.seats]

    controls.clear_pending_input()
    controls.tick()
    assert frame(controls, now=3) == []
    assert controls.hold_timer.press is None
    assert controls.seats[LEFT].position == 0.5
    assert [seat.use_count for seat in controls.seats] == use_counts
