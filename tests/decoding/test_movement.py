"""Tests of judging a number that has not been through set-up."""

import pytest

from pong.decoding.movement import Movement

AT_REST = [400] * 10


def after(values, scale=1023):
    """Return the movement of a number that has these values, ten per second."""
    movement = Movement(values[0], scale, now=0)
    for index, value in enumerate(values):
        movement.add(value, now=index / 10)
    return movement


@pytest.mark.parametrize(
    ("values", "has_turned"),
    [
        ([741, 400], True),
        ([59, 400], True),
        ([740, 400], False),
        ([1023], False),
        ([1023, 700], False),
        ([1500, 400], False),  # a third of 4095 is further
        ([1800, 400], True),
    ],
)
def test_a_turn_is_a_third_of_the_scale_and_back(values, has_turned):
    assert after(AT_REST + values).has_turned is has_turned


@pytest.mark.parametrize(
    ("values", "is_restless"),
    [
        ([400, 440, 400, 440], False),
        ([400, 440, 400, 440, 400], True),
        ([400, 440] * 9 + AT_REST, False),
        (AT_REST + [400, 440] * 30, False),
        (range(0, 600, 20), False),
        (range(0, 620, 20), True),
    ],
)
def test_a_number_is_restless_if_it_moves_a_lot_before_it_has_kept_still(values, is_restless):
    assert after(values).is_restless is is_restless


def test_a_restless_number_has_not_turned_however_far_it_swings():
    assert not after([0, 1023] * 9).has_turned
