"""What Teach finds out about a board, in the form in which it is saved."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pong.support.entries import Between

Place = Annotated[int, Between(0, 99)]
Value = Annotated[float, Between(-1e13, 1e13)]
Encoding = Literal["lines", "hex", "run-on", "bytes", "firmata", "joystick", "ours"]
Baud = Annotated[int, Between(2400, 2_000_000)]
TAUGHT = "taught"
IN_LINES = ("hex", "lines")
MOST_STEPS = 65535  # from end to end; a finer knob is rounded to this many


@dataclass(frozen=True)
class KnobField:
    """Where one knob is in what a board sends, and the numbers that it gives at its ends."""

    shape: str
    place: Place
    top: Value
    bottom: Value
    steps: Annotated[int, Between(3, MOST_STEPS)]
    noise: Annotated[float, Between(0, MOST_STEPS)] = 0  # in steps, either way
    label: tuple[Place, Value] | None = None  # only in rows that have this number at this place

    def __post_init__(self) -> None:
        if self.top == self.bottom:
            raise ValueError("a knob's ends are the same")


@dataclass(frozen=True)
class SketchCalibration:
    encoding: Encoding
    knobs: tuple[KnobField | None, KnobField | None]  # the left player's, and the right's
    baud: Baud = 9600

    def __post_init__(self) -> None:
        if not any(self.knobs):
            raise ValueError("a lesson has no knob")

    @property
    def format(self) -> str:
        """The same for any lesson about the same lines."""
        return f"{TAUGHT} {min(field.shape for field in self.knobs if field)}"
