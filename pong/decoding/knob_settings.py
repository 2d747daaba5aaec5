"""Holds the settings of one knob, which the game saves in state.json for each controller.

They apply to a knob's readings, such as 0 to 1023. To get those readings out of a sketch's text is
an earlier job, which uses the calibration in sketch_calibration.py.
"""

from dataclasses import dataclass
from typing import Annotated

from pong.support.limits import Between

RawValue = Annotated[int, Between(0, 65535)]
MIN_RANGE = 3  # the least difference between a knob's lowest and highest readings


@dataclass(frozen=True)
class KnobSettings:
    """Describes how one knob's readings are turned into a paddle's position."""

    # The lowest and highest readings. None means all that the board can send, such as 0 to 1023.
    ends: tuple[RawValue, RawValue] | None = None
    reverse: bool = False  # turning the knob moves the paddle the other way
    # The percentage of the knob's rotation that moves the paddle from one wall to the other.
    turn: Annotated[int, Between(20, 100)] = 100
    off: bool = False  # the game ignores this knob

    def __post_init__(self) -> None:
        if self.ends:
            lowest, highest = self.ends
            if highest - lowest < MIN_RANGE:
                raise ValueError("a knob's ends are too close together")
