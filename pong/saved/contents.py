"""Defines what the game remembers between runs: boards, knobs, records and the party.

These classes are written to state.json as they are, so their field names must not change. Their
limits are checked on loading.

A *board* is a device on a serial port, usually an Arduino. It is stored under its identity.

A board may run different sketches on different days. The game tells them apart by what they print,
and stores one entry for each, under its format's key. For example, a sketch that prints
`pot 512 pot 300` has the key `pot#pot#`. decoding/formats.py makes the keys.
"""

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal

from pong.decoding.knob_settings import KnobSettings
from pong.decoding.sketch_calibration import Baud, SketchCalibration
from pong.options.schema import MAX_NAME_LENGTH
from pong.saved.party import Party
from pong.support.limits import Between

VERSION: Final = 5  # of the file's layout

Count = Annotated[int, Between(0, 10**9)]
PlayerName = Annotated[str, Between(0, MAX_NAME_LENGTH)]


@dataclass(frozen=True)
class KnownSketch:
    """All that is known about one sketch that a board has run."""

    calibration: SketchCalibration | None = None  # which of its numbers are knobs
    knobs: tuple[KnobSettings, KnobSettings] = (KnobSettings(), KnobSettings())
    baud: Baud | None = None  # the baud rate at which it sends, if that is known
    on_change: bool = False  # it sends on change
    # Who gets which knob. Each of these applies in one case, and leaves the other case alone.
    swapped: bool = False  # as the only controller, its second knob plays on the left
    partner_first: bool = False  # as one of two, its first knob is the partner's in doubles


@dataclass
class KnownBoard:
    """What is known about a board, or about a USB socket if the board has no serial number."""

    declined: bool = False  # the game asked "Is it your controller?", and the player said no
    silent: bool = False  # the last time that its port was opened, it sent no knob readings
    # These three are chosen on screen, and override the options file:
    request: str = ""  # the text to send to a sketch that waits to be asked for each reading
    firmata: bool = False  # it runs StandardFirmata, an example sketch from the Arduino IDE
    chosen_baud: Baud | None = None
    # The game learns the rest from what the board sends:
    format: str = ""  # the format key of the sketch that it last played with
    sketches: dict[str, KnownSketch] = field(default_factory=dict)  # by format key, oldest first


@dataclass(frozen=True)
class Score:
    """One entry in the top ten of a one-player game."""

    points: Count
    name: PlayerName = ""
    # When the game began, such as 2025-01-31T18:05:00.123456. It also serves as the game's id.
    began: Annotated[str, Between(0, 32)] = ""


@dataclass(frozen=True)
class Rivalry:
    """How often each of two named people has beaten the other."""

    names: tuple[PlayerName, PlayerName]  # in alphabetical order
    wins: tuple[Count, Count] = (0, 0)
    last_played: Annotated[str, Between(0, 32)] = ""  # in the same form as `Score.began`


def merge_rivalries(old: Rivalry | None, mine: Rivalry, theirs: Rivalry | None) -> Rivalry:
    """Add up the wins that two running copies of the game have each added to `old`."""
    old = old or Rivalry(mine.names)
    theirs = theirs or old
    first, second = (mine.wins[index] + theirs.wins[index] - old.wins[index] for index in (0, 1))
    return Rivalry(mine.names, (first, second), max(mine.last_played, theirs.last_played))


@dataclass
class SavedState:
    """The whole of state.json.

    To save something new, add a field with a type and a default. No other code has to change.
    """

    version: Literal[5] = VERSION
    # The identities of the boards that have been played with. The game may connect to these
    # without asking the player first.
    boards: list[str] = field(default_factory=list)
    known: dict[str, KnownBoard] = field(default_factory=dict)  # facts about any board, by identity
    # The player can choose a port, such as COM3, in the options. For each such port, this has the
    # USB ids (and any serial number) of the board that worked there, or "" if it sent no readings.
    # If another device gets that port later, the game does not open it without asking.
    port_owners: dict[str, str] = field(default_factory=dict)
    controllers_swapped: bool = False  # with two controllers, the second plays on the left
    party: Party | None = None  # the one in progress
    last_party: Party | None = None  # the one that ended most recently
    scores: dict[str, list[Score]] = field(default_factory=dict)  # each mode's top ten, by its name
    last_name: PlayerName = ""  # the name that was most recently entered for a high score
    wins: dict[str, Count] = field(default_factory=dict)  # over the computer, by level: "easy", ...
    rallies: dict[str, Count] = field(default_factory=dict)  # each mode's longest, in returns
    rivalries: dict[str, Rivalry] = field(default_factory=dict)  # records.py makes the keys
