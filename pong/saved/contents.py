"""Defines what the game remembers between runs: boards, knobs, the party and records.

These classes are written to state.json as they are, so their field names must not change. A
`Between` gives the limits of a number, or of a string's length. They are checked on loading.

A board's *identity* is its USB vendor and product ids, with its serial number or its USB socket.
A *format key* names one kind of output from a sketch; decoding/formats.py has examples.
"""

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal

from pong.decoding.knob_calibration import KnobCalibration
from pong.decoding.sketch_calibration import Baud, SketchCalibration
from pong.saved.party import MAX_NAME_LENGTH, Party
from pong.support.limits import Between

VERSION: Final = 4  # of the file's layout

Count = Annotated[int, Between(0, 10**9)]
PlayerName = Annotated[str, Between(0, MAX_NAME_LENGTH)]


@dataclass(frozen=True)
class KnownSketch:
    """What is known about one format that a board has sent."""

    baud: Baud | None = None
    on_change: bool = False  # it sends only while a knob turns
    # In doubles with two controllers, this one's first knob belongs to the team's second player.
    partner_first: bool = False
    knobs: tuple[KnobCalibration, KnobCalibration] = (KnobCalibration(), KnobCalibration())
    # These two are for plain numbers that an older release calibrated:
    calibrated: bool = False  # they can be used without controller set-up
    second_knob: bool = False  # the second number is a knob too


@dataclass
class KnownBoard:
    """What is known about a board, or about a USB socket if the board has no serial number."""

    declined: bool = False  # the player said that it is not a controller, so it is not offered
    silent: bool = False  # it has given no readings since it was last opened
    # These three are chosen on screen, and override the options file:
    request: str = ""  # the text to send to a sketch that waits to be asked for each reading
    firmata: bool = False  # it runs the StandardFirmata sketch
    baud: Baud | None = None
    format: str = ""  # the format key of what it sent when its knob last turned
    sketches: dict[str, KnownSketch] = field(default_factory=dict)  # by format key
    # The results of controller set-up, by format key. None is one that the player has undone.
    lessons: dict[str, SketchCalibration | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Score:
    """One entry in the top ten of a one-player game."""

    points: Count
    name: PlayerName = ""
    # When the game began, such as 2025-01-31T18:05:00.123456. It also serves as the game's id.
    began: Annotated[str, Between(0, 32)] = ""


@dataclass
class SavedState:
    """The whole of state.json.

    To save something new, add a field with a type and a default. No other code has to change.
    """

    version: Literal[4] = VERSION
    boards: list[str] = field(default_factory=list)  # identities that are opened without asking
    known: dict[str, KnownBoard] = field(default_factory=dict)  # by identity
    # For each port that the options have named, the kind of board that was found on it.
    port_owners: dict[str, str] = field(default_factory=dict)
    swapped: bool = False  # the left and right players have swapped knobs
    party: Party | None = None  # the one in progress
    last_party: Party | None = None  # the one that ended most recently
    scores: dict[str, list[Score]] = field(default_factory=dict)  # the top ten of each game mode
    last_name: PlayerName = ""  # the name that was most recently entered for a high score
    wins: dict[str, Count] = field(default_factory=dict)  # against the computer, by its level
