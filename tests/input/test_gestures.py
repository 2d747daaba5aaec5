"""Direct tests of working a menu with a knob."""

import pytest

from pong.decoding.knob_settings import KnobSettings
from pong.game.objects import LEFT, RIGHT
from pong.input.events import KNOB, Action, InputEvent
from pong.input.gestures import BackAndForthDetector, MenuKnob
from tests.rig.inputs import FakeControllers


def make_menu_knob(*positions, side=None):
    menu_knob = MenuKnob(FakeControllers(*positions))
    menu_knob.follow(side)
    assert menu_knob.update() == []
    return menu_knob


def turn(menu_knob, *positions):
    menu_knob.controllers.turn_to(*positions)
    return menu_knob.update()


def test_only_the_followed_knob_gives_turn_events():
    menu_knob = make_menu_knob(0.5, 0.5, side=RIGHT)
    assert turn(menu_knob, 0.9, 0.5) == []
    assert turn(menu_knob, 0.1, 0.51) == [InputEvent(Action.TURN, at=(0.5, 0.51), device=KNOB)]
    assert turn(menu_knob, 0.1, 0.4) == [InputEvent(Action.TURN, at=(0.51, 0.4), device=KNOB)]


@pytest.mark.parametrize(
    ("position", "threshold", "claims"),
    [(0.05, 0.02, False), (0.051, 0.02, True), (0.1, 0.1, False), (0.11, 0.1, True)],
)
def test_a_knob_must_turn_far_enough_to_take_the_menu(position, threshold, claims):
    menu_knob = make_menu_knob(0, 0)
    knob = menu_knob.controllers.all_knobs[RIGHT]
    knob.threshold = threshold
    assert turn(menu_knob, 0, position) == []
    assert menu_knob.followed is (knob if claims else None)


@pytest.mark.parametrize(("position", "start"), [(0.7, 0.55), (0.3, 0.45)])
def test_the_first_part_of_a_turn_only_takes_the_menu(position, start):
    menu_knob = make_menu_knob(0.5, 0.5)
    turn(menu_knob, position, 1)
    [event] = menu_knob.update()
    assert event.at == pytest.approx((start, position))


def test_any_knob_can_take_the_menu_if_the_player_has_none_or_it_is_unplugged():
    assert make_menu_knob(0.5, side=RIGHT).followed is None
    menu_knob = make_menu_knob(0.5, 0.5, side=LEFT)
    assert turn(menu_knob, None, 0.5) == []
    assert menu_knob.followed is None


def test_a_new_calibration_is_not_a_turn():
    menu_knob = make_menu_knob(0.1, side=LEFT)
    menu_knob.followed.settings = KnobSettings(reverse=True)
    assert turn(menu_knob, 0.9) == []
    assert turn(menu_knob, 0.8)[0].at == (0.9, 0.8)


def test_following_a_knob_forgets_its_earlier_movement():
    menu_knob = make_menu_knob(0.1, side=LEFT)
    menu_knob.follow(LEFT)
    assert turn(menu_knob, 0.9) == []


def detected_frames(positions, seconds_per_frame=0.125):
    """Turn one of two knobs through these positions. Return the frames that gave an event."""
    detector, controllers = BackAndForthDetector(), FakeControllers(0.5, 0.5)
    frames = []
    for frame, position in enumerate(positions):
        controllers.turn_to(0.5, position)
        if events := detector.update(controllers.all_knobs, 100 + frame * seconds_per_frame):
            assert events == [InputEvent(Action.BACK_AND_FORTH, device=KNOB)]
            frames.append(frame)
    return frames


@pytest.mark.parametrize(
    ("positions", "frames"),
    [
        ([0, 0.31, 0], [2]),
        ([1, 0.6, 1], [2]),
        ([0, 0.3, 0, 0.3, 0], []),
        ([0.6, 0, 0.3], []),
        ([0, 0.31, 0.02], []),
        ([0, 0.4, 0.8], []),
        ([0, 0.2, 0.4, 0.6, 0.4, 0.25], [5]),
        ([1, 0.6, 0.4, 0.6, 0.75], [4]),
        ([0, 0.5, None, 0, 0, 0.5], [3, 5]),
    ],
)
def test_a_turn_back_and_forth_needs_two_long_swings_in_opposite_directions(positions, frames):
    assert detected_frames(positions) == frames


@pytest.mark.parametrize(("seconds", "frames"), [(1.99, [2]), (2, [])])
def test_the_swing_back_must_take_less_than_two_seconds(seconds, frames):
    assert detected_frames([0, 1, 0], seconds) == frames
