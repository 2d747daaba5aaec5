"""What the game remembers between runs: boards, knobs, the party and records."""

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal

from pong.saved.party import Party
from pong.sketches.lesson import Lesson
from pong.support.entries import Between

VERSION: Final = 2

RawValue = Annotated[int, Between(0, 65535)]
Scale = Annotated[int, Between(1, 65535)]
Count = Annotated[int, Between(0, 10**9)]


@dataclass(frozen=True)
class Calibration:
    ends: tuple[RawValue, RawValue] | None = None  # the lowest and highest that the knob gives
    reverse: bool = False
    turn: Annotated[int, Between(20, 100)] = 100  # percent of it in use
    off: bool = False

    def __post_init__(self) -> None:
        if self.ends and self.ends[1] - self.ends[0] < 3:
            raise ValueError("a knob's ends are too close together")


@dataclass(frozen=True)
class Habits:
    """What the game has noticed about somebody else's sketch."""

    baud: Annotated[int, Between(2400, 2_000_000)] | None = None
    scales: tuple[Scale, Scale] = (1023, 1023)
    second_knob: bool = False
    on_change: bool = False


@dataclass
class Saved:
    """A new field needs a type and a default, and nothing else."""

    version: Literal[2] = VERSION
    boards: list[str] = field(default_factory=list)  # those that may be opened without asking
    declined: list[str] = field(default_factory=list)  # boards that are not offered again
    port_owners: dict[str, str] = field(default_factory=dict)  # by named port: a board's kind
    formats: dict[str, str] = field(default_factory=dict)  # by board: its format
    lessons: dict[str, Lesson] = field(default_factory=dict)  # by board
    habits: dict[str, Habits] = field(default_factory=dict)  # by board and what it spoke
    calibrations: dict[str, Calibration] = field(default_factory=dict)  # by board, format and knob
    swapped: bool = False
    party: Party | None = None  # until it is ended
    best_scores: dict[str, Count] = field(default_factory=dict)  # by mode
    wins: dict[str, Count] = field(default_factory=dict)  # by computer level
