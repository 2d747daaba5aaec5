"""Tests the saved result of controller set-up."""

from dataclasses import FrozenInstanceError, asdict
from typing import get_args, get_type_hints

import pytest

from pong.decoding.sketch_calibration import Encoding, KnobField, SketchCalibration
from pong.decoding.splitters import SPLITTERS
from pong.support.limits import Between

KNOB = KnobField("#,#", 1, 5, 1020, 1015)


def test_the_saved_names_and_defaults():
    knob = {"shape": "#,#", "place": 1, "top": 5, "bottom": 1020, "steps": 1015}
    assert asdict(SketchCalibration("lines", (None, KNOB))) == {
        "encoding": "lines",
        "knobs": (None, {**knob, "noise": 0, "label": None}),
    }


def test_a_knob_must_have_two_different_ends():
    with pytest.raises(ValueError, match=r"^a knob's ends are the same$"):
        KnobField("#", 0, top=7, bottom=7, steps=10)


def test_a_calibration_must_have_a_knob():
    with pytest.raises(ValueError, match=r"^a calibration has no knob$"):
        SketchCalibration("lines", (None, None))


@pytest.mark.parametrize(
    ("saved_class", "name", "limits"),
    [
        (KnobField, "place", Between(0, 99)),
        (KnobField, "top", Between(-1e13, 1e13)),
        (KnobField, "steps", Between(3, 65535)),
        (KnobField, "noise", Between(0, 65535)),
    ],
)
def test_the_limits_on_saved_values(saved_class, name, limits):
    assert get_type_hints(saved_class, include_extras=True)[name].__metadata__ == (limits,)


def test_every_encoding_has_a_splitter():
    assert set(get_args(Encoding)) == set(SPLITTERS)


def test_a_calibration_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        KNOB.top = 0
    with pytest.raises(FrozenInstanceError):
        SketchCalibration("lines", (KNOB, None)).baud = 4800
