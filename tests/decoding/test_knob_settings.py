"""Tests the saved settings of one knob."""

from dataclasses import FrozenInstanceError, asdict
from typing import get_type_hints

import pytest

from pong.decoding.knob_settings import KnobSettings, RawValue
from pong.support.limits import Between


def test_by_default_the_whole_turn_is_used():
    assert asdict(KnobSettings()) == {"ends": None, "reverse": False, "turn": 100, "off": False}


def test_the_ends_may_be_three_apart():
    assert KnobSettings(ends=(10, 13)).ends == (10, 13)


@pytest.mark.parametrize("ends", [(10, 12), (10, 10), (900, 100)])
def test_ends_that_are_closer_or_in_the_wrong_order_are_refused(ends):
    with pytest.raises(ValueError, match=r"^a knob's ends are too close together$"):
        KnobSettings(ends=ends)


def test_the_limits_on_saved_values():
    hints = get_type_hints(KnobSettings, include_extras=True)
    assert hints["turn"].__metadata__ == (Between(20, 100),)
    assert RawValue.__metadata__ == (Between(0, 65535),)


def test_it_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        KnobSettings().turn = 50
