"""Holds the settings of one knob, which the game saves in state.json for each controller."""

from dataclasses import dataclass
from typing import Annotated

from pong.support.limits import Between

# `Between` gives the limits that a value is checked against when state.json is loaded.
RawValue = Annotated[int, Between(0, 65535)]
MIN_RANGE = 3  # from the low end to the high end


@dataclass(frozen=True)
class KnobCalibration:
    """Describes how one knob's readings are turned into a paddle's position."""

    ends: tuple[RawValue, RawValue] | None = None  # lowest and highest; None for the full scale
    reverse: bool = False
    turn: Annotated[int, Between(20, 100)] = 100  # the percentage of its turn that is used
    off: bool = False  # the game ignores this knob

    def __post_init__(self) -> None:
        if self.ends and self.ends[1] - self.ends[0] < MIN_RANGE:
            raise ValueError("a knob's ends are too close together")
