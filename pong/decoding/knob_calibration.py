"""The settings of one knob, which the game saves for each controller."""

from dataclasses import dataclass
from typing import Annotated

from pong.support.limits import Between

RawValue = Annotated[int, Between(0, 65535)]


@dataclass(frozen=True)
class KnobCalibration:
    """Describes how one knob's readings are turned into a paddle's position."""

    ends: tuple[RawValue, RawValue] | None = None  # its range, if not the usual one of its format
    reverse: bool = False
    turn: Annotated[int, Between(20, 100)] = 100  # the percentage of its turn that is used
    off: bool = False

    def __post_init__(self) -> None:
        if self.ends and self.ends[1] - self.ends[0] < 3:
            raise ValueError("a knob's ends are too close together")
