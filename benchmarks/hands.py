"""How long a sketch's second knob waits for its paddle, with modelled hands."""

from random import Random

from benchmarks.common import FRAME, percentile
from pong.decoding.second_knob import SecondKnob
from tests.rig.hands import one_hand, playing_hands, trying_hands

PAIRS = 200


def wait(hands, random):
    """In seconds from when the right knob first moves."""
    trial, seconds = SecondKnob(), 0
    for knobs in hands:
        trial.see(*((knob + random.randint(-2, 2)) / 1023 for knob in knobs), FRAME)
        seconds += FRAME * bool(seconds or knobs[1] != 512)
        if trial.is_certain or seconds > 300:
            return seconds
    raise AssertionError("the hands stopped")


def run(folder):
    for model in (one_hand, trying_hands, playing_hands):
        waits = [wait(model(seed), Random(seed)) for seed in range(PAIRS)]
        print(
            f"{model.__name__}: median {percentile(waits, 0.5):.1f} s,"
            f" 95th percentile {percentile(waits, 0.95):.1f} s, worst {max(waits):.1f} s"
        )
