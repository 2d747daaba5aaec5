"""Reads state.json as releases 1.0.0, 2.0.0 and 3.0.0 wrote it, and converts it to today's form.

contents.py describes today's form, and the fields that the old files share with it. Most of the
changes are in what the game remembers about Arduino boards:

- A board is stored under its *identity*: its USB ids, and its serial number or its USB socket.
- Each sketch that it has run is stored under a *format key*, which describes what the sketch
  prints. In a key, `#` stands for a number. decoding/formats.py makes the keys.
- A `SketchCalibration` (a "lesson" in the file) says where the knobs are in a sketch's output.
  It comes from *controller set-up*, the screens on which the player turns each knob.
- A `KnobCalibration` has one knob's settings: its lowest and highest reading (`ends`), `reverse`,
  the percentage of its `turn` that is used, and whether it is switched `off`.

Old releases played with *plain numbers*, such as `512,300`, without controller set-up. If such a
sketch was in use, it is marked as `calibrated`, so that the player need not set it up now.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pong.decoding.formats import (
    ANY_NUMBERS_KEY,
    CALIBRATED_KEY_PREFIX,
    FIRMATA,
    USUAL_SCALES,
    FormatKind,
    calibrated_key,
    kind_of_key,
    plain_numbers_key,
)
from pong.decoding.knob_calibration import KnobCalibration
from pong.decoding.sketch_calibration import Baud, SketchCalibration
from pong.decoding.splitters import shape_of
from pong.saved.contents import VERSION, Count, KnownBoard, KnownSketch, SavedState, Score
from pong.saved.party import Party
from pong.support.limits import Between
from pong.support.typed_data import load_valid_fields

UNO_SCALE = USUAL_SCALES[0]  # 1023, the highest value of analogRead on an Arduino Uno

Scale = Annotated[int, Between(1, 65535)]  # a knob's highest reading


def upgrade(raw: dict[str, Any], damaged: list[str]) -> SavedState:
    """Return the contents of an older file. The names of damaged entries are added to `damaged`."""
    # The version number itself may be damaged. Versions 1 and 2 never had a field called "known".
    if "known" in raw or raw.get("version") == 3:
        return _from_version_3(raw, damaged)
    return _from_version_2(load_valid_fields(raw, SavedVersion2, damaged))


# ---- Version 3 ----


def _from_version_3(raw: dict[str, Any], damaged: list[str]) -> SavedState:
    """Convert version 3, which differs only in how it says that a sketch is calibrated."""
    if raw.get("version") == 3:
        raw["version"] = VERSION
    for _, board in _dicts_in(raw.get("known")):
        for key, sketch in _dicts_in(board.get("sketches")):
            if "calibrated" not in sketch:
                _upgrade_sketch(key, sketch)
    saved: SavedState = load_valid_fields(raw, SavedState, damaged)
    return saved


def _upgrade_sketch(key: str, sketch: dict[str, Any]) -> None:
    """Give a sketch's entry today's "calibrated", in place of its knobs' "guessed" and "proved".

    Release 3.0.0 could guess a knob's ends from its readings. It marked the guess as "proved" once
    the knob's movement had confirmed it.
    """
    has_second_knob = sketch.get("second_knob") is True
    sketch["calibrated"] = has_second_knob
    for index, knob in _dicts_in(sketch.get("knobs")):
        range_was_guessed = knob.pop("guessed", False) is True
        range_was_confirmed = knob.pop("proved", False) is True
        has_own_range = bool(knob.get("ends")) and not range_was_guessed
        was_adjusted = knob.get("reverse") or knob.get("off") or knob.get("turn", 100) != 100
        if range_was_confirmed or has_own_range or was_adjusted:
            sketch["calibrated"] = True
        is_second = index == 1
        if key == FIRMATA and is_second and not has_second_knob:
            knob["off"] = True  # the StandardFirmata sketch reports pin A1 even with no knob on it


def _dicts_in(container: object) -> Iterable[tuple[Any, dict[str, Any]]]:
    """Return the dicts inside a dict or a list, each with its key or index. Skip anything else."""
    if isinstance(container, list):
        container = dict(enumerate(container))
    if not isinstance(container, dict):
        return []
    return [(key, value) for key, value in container.items() if isinstance(value, dict)]


# ---- Versions 1 and 2 ----


@dataclass
class SketchVersion2:
    """What release 2.0.0 had noticed about a sketch."""

    baud: Baud | None = None
    scales: tuple[Scale, Scale] = (UNO_SCALE, UNO_SCALE)
    second_knob: bool = False  # the board has two knobs
    on_change: bool = False  # it sends only while a knob turns


@dataclass
class SavedVersion2:
    """The whole of a version 2 file. Version 1 has some of the same fields.

    In the comments, "board" is an identity, "format" is a format key, and "knob" is 1 or 2.
    """

    version: Literal[1, 2] = 2
    boards: list[str] = field(default_factory=list)  # those that have been played with
    declined: list[str] = field(default_factory=list)  # boards that the player said no to
    port_owners: dict[str, str] = field(default_factory=dict)  # the board on a port, such as COM3
    formats: dict[str, str] = field(default_factory=dict)  # the latest format, by board
    lessons: dict[str, SketchCalibration] = field(default_factory=dict)  # by board
    habits: dict[str, SketchVersion2] = field(default_factory=dict)  # by "board/format"
    calibrations: dict[str, KnobCalibration] = field(default_factory=dict)  # by "board/format/knob"
    swapped: bool = False  # the left and right players have swapped knobs
    party: Party | None = None  # a group of people who take turns to play
    best_scores: dict[str, Count] = field(default_factory=dict)  # one for each mode
    wins: dict[str, Count] = field(default_factory=dict)  # against the computer, by its level


def _from_version_2(old: SavedVersion2) -> SavedState:
    # If a board has no serial number, Windows reports the name of its USB socket instead, and that
    # name has "&" in it. Old releases took it for a serial number: "2341:0043 5&2399&0&6". Today,
    # that identity is "2341:0043 at 5&2399&0&6", and `port_owners` has only "2341:0043".
    known = {
        identity.replace(" ", " at ", 1) if "&" in identity else identity: board
        for identity, board in _known_boards(old).items()
    }
    port_owners = {
        port: owner.split()[0] if "&" in owner else owner for port, owner in old.port_owners.items()
    }
    return SavedState(
        boards=old.boards,
        known=known,
        port_owners=port_owners,
        swapped=old.swapped,
        party=old.party,
        scores={mode: [Score(points)] for mode, points in old.best_scores.items()},
        wins=old.wins,
    )


def _known_boards(old: SavedVersion2) -> dict[str, KnownBoard]:
    """Gather the facts about each board, which the old file kept in five separate tables."""
    known: dict[str, KnownBoard] = defaultdict(KnownBoard)
    for board in old.declined:
        known[board].declined = True
    for board, old_key in old.formats.items():
        known[board].format = _new_key(old_key, old.lessons.get(board))
    for board, calibration in old.lessons.items():
        known[board].lessons[calibrated_key(calibration)] = calibration
    for path, old_sketch in old.habits.items():
        board, _, old_key = path.rpartition("/")
        key = _new_key(old_key, old.lessons.get(board))
        known[board].sketches[key] = _known_sketch(key, old_sketch)
    for path, knob_calibration in old.calibrations.items():
        board_and_key, _, knob_number = path.rpartition("/")
        board, _, old_key = board_and_key.rpartition("/")
        sketches = known[board].sketches
        keys = [_new_key(old_key, old.lessons.get(board))]
        if old_key == ANY_NUMBERS_KEY:
            # Release 1.0.0 did not note which plain numbers a knob's settings were for. Give them
            # to each of the board's sketches whose key has no spaces and ends in a number.
            keys = [key for key in sketches if re.fullmatch(r"\S*#", key)] or keys
        for key in keys:
            sketch = sketches.get(key, KnownSketch())
            sketches[key] = _with_knob(sketch, knob_calibration, is_second=knob_number == "2")
    return known


def _new_key(old_key: str, calibration: SketchCalibration | None) -> str:
    """Return today's key for an old format key. `calibration` is the board's, if it has one."""
    if old_key == CALIBRATED_KEY_PREFIX and calibration:  # "taught" becomes, say, "taught #,#"
        return calibrated_key(calibration)
    if kind_of_key(old_key) is FormatKind.PLAIN_NUMBERS:  # "pot1:#,pot2:#" becomes "pot##pot##"
        return plain_numbers_key(shape_of(old_key.encode()))
    return old_key


def _known_sketch(key: str, old: SketchVersion2) -> KnownSketch:
    """Convert a sketch's entry. A knob that read above 1023 gets (0, its highest) as its ends."""
    first = second = KnobCalibration()
    if kind_of_key(key) is FormatKind.PLAIN_NUMBERS:
        first, second = (
            KnobCalibration(ends=(0, scale) if scale > UNO_SCALE else None) for scale in old.scales
        )
    elif key == FIRMATA:
        second = KnobCalibration(off=not old.second_knob)
    return KnownSketch(
        baud=old.baud,
        on_change=old.on_change,
        knobs=(first, second),
        calibrated=old.second_knob,
        second_knob=old.second_knob,
    )


def _with_knob(sketch: KnownSketch, knob: KnobCalibration, *, is_second: bool) -> KnownSketch:
    """Return a sketch with one knob as the player had calibrated it."""
    first, second = sketch.knobs
    if is_second:
        second = replace(knob, ends=knob.ends or second.ends)
    else:
        first = replace(knob, ends=knob.ends or first.ends)
    has_second_knob = sketch.second_knob or is_second
    return replace(sketch, knobs=(first, second), calibrated=True, second_knob=has_second_knob)
