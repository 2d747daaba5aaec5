"""Holds a *calibration*, the wizard's result: where a sketch prints its knobs, and their ends.

These classes are saved in state.json as they stand, so their field names must not change.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pong.support.limits import Between

Place = Annotated[int, Between(0, 99)]
Value = Annotated[float, Between(-1e13, 1e13)]
Baud = Annotated[int, Between(2400, 2_000_000)]
# How a sketch writes its numbers. splitters.py has a class to read each encoding.
#   lines      decimal numbers on lines of text, such as 512,300
#   hex        the same in hexadecimal, such as 3FF
#   run-on     text with no line ends, such as <512><513>
#   bytes      one byte for each reading, from Serial.write
#   firmata    the messages of StandardFirmata, an example sketch in the Arduino IDE
#   joystick   the axes of a USB joystick
#   ours       the lines of the game's own sketch
Encoding = Literal["lines", "hex", "run-on", "bytes", "firmata", "joystick", "ours"]

# The encodings whose numbers come as lines of ordinary text, from `Serial.println`.
LINE_ENCODINGS: tuple[Encoding, ...] = ("hex", "lines")
# A *step* is the smallest change in a knob's number, so 0.00 to 5.00 volts is 500 steps.
# A knob with more steps than the maximum is scaled down to it.
MIN_STEPS = 3
MAX_STEPS = 65535


@dataclass(frozen=True)
class KnobField:
    """Where one knob's number is in what a sketch sends, and its value at each end.

    For the second knob in `512,300`, the shape is `#,#` and the place is 1.
    """

    shape: str
    place: Place
    top: Value  # the number that puts the paddle at the top wall
    bottom: Value
    steps: Annotated[int, Between(MIN_STEPS, MAX_STEPS)]  # from `top` to `bottom`
    noise: Annotated[float, Between(0, MAX_STEPS)] = 0  # its wobble at rest, in steps up or down
    # Some sketches print `1,512` for one knob and `2,300` for the other. The second knob then has
    # the label (0, 2): its lines are those in which the number at place 0 is 2.
    label: tuple[Place, Value] | None = None

    def __post_init__(self) -> None:
        if self.top == self.bottom:
            raise ValueError("a knob's ends are the same")


@dataclass(frozen=True)
class SketchCalibration:
    """All that is needed to read one or two knobs from one sketch."""

    encoding: Encoding
    knobs: tuple[KnobField | None, KnobField | None]  # the board's first knob, and its second

    def __post_init__(self) -> None:
        if not any(self.knobs):
            raise ValueError("a calibration has no knob")
