"""What the game remembers between runs: boards, knobs, the party and records."""

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal

from pong.decoding.knob_calibration import KnobCalibration
from pong.decoding.sketch_calibration import Baud, SketchCalibration
from pong.saved.party import MAX_NAME_LENGTH, Party
from pong.support.limits import Between

VERSION: Final = 4

Count = Annotated[int, Between(0, 10**9)]


@dataclass(frozen=True)
class KnownSketch:
    """What is known about one format that a board has sent."""

    baud: Baud | None = None
    on_change: bool = False  # it sends only while a knob turns
    partner_first: bool = False  # with two controllers, this one's first knob is the partner's
    knobs: tuple[KnobCalibration, KnobCalibration] = (KnobCalibration(), KnobCalibration())
    # For plain numbers that were calibrated before controller set-up existed:
    calibrated: bool = False  # so they need no set-up
    second_knob: bool = False  # the second number is a knob too


@dataclass
class KnownBoard:
    """What is known about a board, or about a USB socket if the board has no serial number."""

    declined: bool = False  # so it is not offered again
    silent: bool = False  # it has given no readings since it was last opened
    # These three are chosen on screen, and come before the options:
    request: str = ""
    firmata: bool = False
    baud: Baud | None = None
    format: str = ""  # the key of what it sent when its knob last turned
    sketches: dict[str, KnownSketch] = field(default_factory=dict)  # by format key
    # The results of controller set-up, by format key. None is one that the player has undone.
    lessons: dict[str, SketchCalibration | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Score:
    points: Count
    name: Annotated[str, Between(0, MAX_NAME_LENGTH)] = ""
    began: Annotated[str, Between(0, 32)] = ""  # in ISO form; it also tells one game from another


@dataclass
class Saved:
    """A new field needs a type and a default, and nothing else."""

    version: Literal[4] = VERSION
    boards: list[str] = field(default_factory=list)  # those that may be opened without asking
    known: dict[str, KnownBoard] = field(default_factory=dict)  # by identity
    port_owners: dict[str, str] = field(default_factory=dict)  # by named port: a board's kind
    swapped: bool = False
    party: Party | None = None  # until it is ended
    last_party: Party | None = None
    scores: dict[str, list[Score]] = field(default_factory=dict)  # by mode: the top ten
    last_name: Annotated[str, Between(0, MAX_NAME_LENGTH)] = ""  # that was given to a score
    wins: dict[str, Count] = field(default_factory=dict)  # by computer level
