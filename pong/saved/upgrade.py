"""Reads state.json as releases 1.0.0, 2.0.0 and 3.0.0 wrote it, and converts it to today's form."""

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

Scale = Annotated[int, Between(1, 65535)]


def upgrade(raw: dict[str, Any], damaged: list[str]) -> SavedState:
    """Return the contents of an older file. The names of damaged entries are added to `damaged`."""
    # The version number itself may be damaged, so the layout counts too.
    if "known" in raw or raw.get("version") == 3:
        return _from_version_3(raw, damaged)
    return _from_version_2(load_valid_fields(raw, SavedVersion2, damaged))


# ---- Version 3 ----


def _from_version_3(raw: dict[str, Any], damaged: list[str]) -> SavedState:
    """Convert version 3, which differs only in how it says that a sketch is calibrated."""
    if raw.get("version") == 3:
        raw["version"] = VERSION
    for _, board in _tables_in(raw.get("known")):
        for key, sketch in _tables_in(board.get("sketches")):
            if "calibrated" not in sketch:
                _upgrade_sketch(key, sketch)
    saved: SavedState = load_valid_fields(raw, SavedState, damaged)
    return saved


def _upgrade_sketch(key: str, sketch: dict[str, Any]) -> None:
    has_second_knob = sketch.get("second_knob") is True
    sketch["calibrated"] = has_second_knob
    for index, knob in _tables_in(sketch.get("knobs")):
        range_was_guessed = knob.pop("guessed", False) is True
        range_was_confirmed = knob.pop("proved", False) is True
        has_own_range = bool(knob.get("ends")) and not range_was_guessed
        was_adjusted = knob.get("reverse") or knob.get("off") or knob.get("turn", 100) != 100
        if range_was_confirmed or has_own_range or was_adjusted:
            sketch["calibrated"] = True
        if key == FIRMATA and index == 1 and not has_second_knob:
            knob["off"] = True  # Firmata reports A1 even if nothing is wired to it


def _tables_in(container: object) -> Iterable[tuple[Any, dict[str, Any]]]:
    """Return the JSON objects in an object or a list, each with its key or index."""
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
    scales: tuple[Scale, Scale] = (1023, 1023)
    second_knob: bool = False
    on_change: bool = False


@dataclass
class SavedVersion2:
    """The whole of a version 2 file. Version 1 has some of the same fields."""

    version: Literal[1, 2] = 2
    boards: list[str] = field(default_factory=list)
    declined: list[str] = field(default_factory=list)
    port_owners: dict[str, str] = field(default_factory=dict)
    formats: dict[str, str] = field(default_factory=dict)  # by board
    lessons: dict[str, SketchCalibration] = field(default_factory=dict)  # by board
    habits: dict[str, SketchVersion2] = field(default_factory=dict)  # by "board/format"
    calibrations: dict[str, KnobCalibration] = field(default_factory=dict)  # by "board/format/knob"
    swapped: bool = False
    party: Party | None = None
    best_scores: dict[str, Count] = field(default_factory=dict)
    wins: dict[str, Count] = field(default_factory=dict)


def _from_version_2(old: SavedVersion2) -> SavedState:
    # Windows gives a board with no serial number its socket's name, such as 5&239973E5&0&6.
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
            keys = [key for key in sketches if re.fullmatch(r"\S*#", key)] or keys
        for key in keys:
            sketch = sketches.get(key, KnownSketch())
            sketches[key] = _with_knob(sketch, knob_calibration, is_second=knob_number == "2")
    return known


def _new_key(old_key: str, calibration: SketchCalibration | None) -> str:
    if old_key == CALIBRATED_KEY_PREFIX and calibration:
        return calibrated_key(calibration)
    if kind_of_key(old_key) is FormatKind.PLAIN_NUMBERS:
        return plain_numbers_key(shape_of(old_key.encode()))
    return old_key


def _known_sketch(key: str, old: SketchVersion2) -> KnownSketch:
    first = second = KnobCalibration()
    if kind_of_key(key) is FormatKind.PLAIN_NUMBERS:
        first, second = (
            KnobCalibration(ends=(0, scale) if scale > USUAL_SCALES[0] else None)
            for scale in old.scales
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
