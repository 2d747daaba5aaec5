"""Converts the state.json of an earlier release to today's form, which is in contents.py.

A file of version 1, 2 or 3 first becomes version 4, and that becomes today's. Nearly all the
changes are in what the game remembers about boards. No other file knows the old layouts.

Up to release 3.0.0, a sketch that prints plain numbers could be calibrated without the wizard. Its
key has no punctuation, so the file does not say whether "##" was `512,300` or `512;300`. Such a
calibration keeps an empty shape, until `finish_calibration` is given one of the sketch's lines.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pong.decoding.formats import (
    CALIBRATED_KEY_PREFIX,
    FIRMATA,
    OWN_PROTOCOL_KEY,
    USUAL_SCALES,
    FormatKind,
    calibrated_key,
    kind_of_key,
    plain_numbers_key,
)
from pong.decoding.knob_settings import KnobSettings
from pong.decoding.sketch_calibration import Baud, KnobField, SketchCalibration
from pong.decoding.splitters import Row, label_places, shape_of
from pong.saved.contents import VERSION, Count, KnownBoard, KnownSketch, SavedState, Score
from pong.saved.party import Party
from pong.support.limits import Between
from pong.support.typed_data import load_valid_fields

UNO_SCALE = USUAL_SCALES[0]  # 1023, the highest value of analogRead on an Arduino Uno
ANY_NUMBERS_KEY = "numbers"  # release 1.0.0 had this one key for all plain numbers

Scale = Annotated[int, Between(1, 65535)]  # a knob's highest reading


def upgrade(raw: dict[str, Any], damaged: list[str]) -> SavedState:
    """Return the contents of an older file. The names of damaged entries are added to `damaged`."""
    # The version number itself may be damaged, so look at the names of the fields too.
    version = raw.get("version")
    if version not in (3, 4) and not raw.keys() & {"known", "controllers_swapped"}:
        return _from_version_2(load_valid_fields(raw, SavedVersion2, damaged))
    if version in (3, 4):
        raw["version"] = VERSION
    old_fields = {}
    if "controllers_swapped" not in raw:
        old_fields = {name: raw.pop(name) for name in ("known", "swapped") if name in raw}
    if version != 4:
        _mark_calibrated_sketches(old_fields.get("known"))
    saved: SavedState = load_valid_fields(raw, SavedState, damaged)
    if old_fields:
        _add_boards(saved, load_valid_fields(old_fields, BoardsVersion4, damaged))
    return saved


def finish_calibration(known: KnownBoard, key: str, row: Row) -> KnownSketch | None:
    """Return an old calibration of plain numbers with the shape of `row`, if the board has one.

    Its entry is removed from `known`, so that the caller can save it under its proper key.
    """
    if key not in known.sketches and ANY_NUMBERS_KEY in known.sketches:
        known.sketches[key] = known.sketches.pop(ANY_NUMBERS_KEY)
    sketch = known.sketches.get(key)
    if not sketch or not sketch.calibration:
        return None
    places = [place for place in range(len(row.numbers)) if place not in label_places(row.shape)]
    first, second = (
        replace(old, shape=row.shape, place=places[old.place])
        if old and old.place < len(places)
        else None
        for old in sketch.calibration.knobs
    )
    del known.sketches[key]
    return replace(sketch, calibration=SketchCalibration("lines", (first, second)))


# ---- Version 4 ----


@dataclass(frozen=True)
class Lesson(SketchCalibration):
    """A calibration, as versions 2 to 4 stored it."""

    baud: Baud = 9600


@dataclass(frozen=True)
class SketchVersion4:
    """What release 4.0.0 knew about a sketch, apart from its lesson."""

    baud: Baud | None = None
    on_change: bool = False
    partner_first: bool = False
    knobs: tuple[KnobSettings, KnobSettings] = (KnobSettings(), KnobSettings())
    calibrated: bool = False  # its plain numbers do not need the wizard
    second_knob: bool = False  # the second of its plain numbers is a knob too


@dataclass
class BoardVersion4:
    """What release 4.0.0 knew about a board."""

    declined: bool = False
    silent: bool = False
    request: str = ""
    firmata: bool = False
    baud: Baud | None = None
    format: str = ""
    sketches: dict[str, SketchVersion4] = field(default_factory=dict)
    lessons: dict[str, Lesson | None] = field(default_factory=dict)  # None if it was forgotten


@dataclass
class BoardsVersion4:
    """The two fields of a version 4 file that have changed since."""

    known: dict[str, BoardVersion4] = field(default_factory=dict)
    swapped: bool = False  # for every board, and for two controllers as well


def _add_boards(saved: SavedState, old: BoardsVersion4) -> None:
    """Give `saved` the boards of a version 4 file, with one record for each sketch."""
    saved.controllers_swapped = old.swapped
    boards = {identity: BoardVersion4() for identity in saved.boards if old.swapped} | old.known
    for identity, board in boards.items():
        lessons = _borrowed_lessons(identity, old.known) | board.lessons
        keys = [*(key for key in board.sketches if key not in board.lessons), *board.lessons]
        if old.swapped:  # it also applied to the sketches that had no entry
            last_key = board.format or OWN_PROTOCOL_KEY
            keys.insert(0, last_key)
        sketches = {}
        for key in keys:
            sketch = _convert_sketch(key, board.sketches.get(key), lessons.get(key))
            sketches[key] = replace(sketch, swapped=old.swapped)
        saved.known[identity] = KnownBoard(
            declined=board.declined,
            silent=board.silent,
            request=board.request,
            firmata=board.firmata,
            chosen_baud=board.baud,
            format=board.format,
            sketches=sketches,
        )


def _borrowed_lessons(identity: str, known: dict[str, BoardVersion4]) -> dict[str, Lesson]:
    """Return the lessons that a board with no serial number used from its other USB sockets."""
    usb_id, _, _ = identity.partition(" at ")
    return {
        key: lesson
        for other, board in reversed(known.items())
        if other.startswith(f"{usb_id} at ")
        for key, lesson in board.lessons.items()
        if lesson
    }


def _convert_sketch(key: str, old: SketchVersion4 | None, lesson: Lesson | None) -> KnownSketch:
    old = old or SketchVersion4()
    sketch = KnownSketch(
        knobs=old.knobs, baud=old.baud, on_change=old.on_change, partner_first=old.partner_first
    )
    if lesson:
        calibration = SketchCalibration(lesson.encoding, lesson.knobs)
        return replace(sketch, calibration=calibration, baud=old.baud or lesson.baud)
    if key != ANY_NUMBERS_KEY and kind_of_key(key) is not FormatKind.PLAIN_NUMBERS:
        return sketch
    first, second = old.knobs
    # Today, the second of some plain numbers is a knob if it has ends.
    second = replace(second, ends=(second.ends or (0, UNO_SCALE)) if old.second_knob else None)
    if not old.calibrated:
        return replace(sketch, knobs=(first, second))
    fields = (_plain_field(0, first), _plain_field(1, second) if old.second_knob else None)
    knobs = (replace(first, ends=None), replace(second, ends=None))  # the fields have them now
    return replace(sketch, calibration=SketchCalibration("lines", fields), knobs=knobs)


def _plain_field(place: int, knob: KnobSettings) -> KnobField:
    low, high = knob.ends or (0, UNO_SCALE)
    noise = 2 * max(high, UNO_SCALE) / UNO_SCALE  # what the knob filter had assumed
    return KnobField("", place, top=low, bottom=high, steps=high - low, noise=noise)


# ---- Version 3 ----


def _mark_calibrated_sketches(known: object) -> None:
    """Give each sketch version 4's "calibrated", in place of its knobs' "guessed" and "proved".

    Release 3.0.0 could guess a knob's ends from its readings. It marked the guess as "proved" once
    the knob's movement had confirmed it. A sketch needs the wizard if a knob has only a guess.
    """
    for _, board in _dicts_in(known):
        for key, sketch in _dicts_in(board.get("sketches")):
            if "calibrated" in sketch:
                continue
            knob_count = 2 if sketch.get("second_knob") is True else 1
            sure_count = 0
            for index, knob in _dicts_in(sketch.get("knobs")):
                was_guessed = knob.pop("guessed", False) is True
                was_proved = knob.pop("proved", False) is True
                has_own_range = bool(knob.get("ends")) and not was_guessed
                was_adjusted = (
                    knob.get("reverse") or knob.get("off") or knob.get("turn", 100) != 100
                )
                if index in range(knob_count) and (was_proved or has_own_range or was_adjusted):
                    sure_count += 1
                if key == FIRMATA and index == knob_count == 1:
                    knob["off"] = True  # StandardFirmata reports pin A1 even with no knob on it
            sketch["calibrated"] = sure_count == knob_count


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
    on_change: bool = False  # it sends on change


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
    lessons: dict[str, Lesson] = field(default_factory=dict)  # by board
    habits: dict[str, SketchVersion2] = field(default_factory=dict)  # by "board/format"
    calibrations: dict[str, KnobSettings] = field(default_factory=dict)  # by "board/format/knob"
    swapped: bool = False  # the left and right players have swapped knobs
    party: Party | None = None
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
    saved = SavedState(
        boards=old.boards,
        port_owners=port_owners,
        party=old.party,
        scores={mode: [Score(points)] for mode, points in old.best_scores.items()},
        wins=old.wins,
    )
    _add_boards(saved, BoardsVersion4(known, old.swapped))
    return saved


def _known_boards(old: SavedVersion2) -> dict[str, BoardVersion4]:
    """Gather the facts about each board, which the old file kept in five separate tables."""
    known: dict[str, BoardVersion4] = defaultdict(BoardVersion4)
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
    for path, knob_settings in old.calibrations.items():
        board_and_key, _, knob_number = path.rpartition("/")
        board, _, old_key = board_and_key.rpartition("/")
        sketches = known[board].sketches
        keys = [_new_key(old_key, old.lessons.get(board))]
        if old_key == ANY_NUMBERS_KEY:
            # Release 1.0.0 did not note which plain numbers a knob's settings were for. Give them
            # to each of the board's sketches whose key has no spaces and ends in a number.
            keys = [key for key in sketches if re.fullmatch(r"\S*#", key)] or keys
        for key in keys:
            sketch = sketches.get(key, SketchVersion4())
            sketches[key] = _with_knob(sketch, knob_settings, is_second=knob_number == "2")
    return known


def _new_key(old_key: str, calibration: SketchCalibration | None) -> str:
    """Return today's key for an old format key. `calibration` is the board's, if it has one."""
    if old_key == CALIBRATED_KEY_PREFIX and calibration:  # "taught" becomes, say, "taught #,#"
        return calibrated_key(calibration)
    if kind_of_key(old_key) is FormatKind.PLAIN_NUMBERS:  # "pot1:#,pot2:#" becomes "pot##pot##"
        return plain_numbers_key(shape_of(old_key.encode()))
    return old_key


def _known_sketch(key: str, old: SketchVersion2) -> SketchVersion4:
    """Convert a sketch's entry. A knob that read above 1023 gets (0, its highest) as its ends."""
    first = second = KnobSettings()
    if kind_of_key(key) is FormatKind.PLAIN_NUMBERS:
        first, second = (
            KnobSettings(ends=(0, scale) if scale > UNO_SCALE else None) for scale in old.scales
        )
    elif key == FIRMATA:
        second = KnobSettings(off=not old.second_knob)
    return SketchVersion4(
        baud=old.baud,
        on_change=old.on_change,
        knobs=(first, second),
        calibrated=old.second_knob,
        second_knob=old.second_knob,
    )


def _with_knob(sketch: SketchVersion4, knob: KnobSettings, *, is_second: bool) -> SketchVersion4:
    """Return a sketch with the settings that the player had given one knob."""
    first, second = sketch.knobs
    if is_second:
        second = replace(knob, ends=knob.ends or second.ends)
    else:
        first = replace(knob, ends=knob.ends or first.ends)
    has_second_knob = sketch.second_knob or is_second
    return replace(sketch, knobs=(first, second), calibrated=True, second_knob=has_second_knob)
