"""state.json as releases 1.0.0 and 2.0.0 wrote it, and the way from there to today's."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pong.decoding.plain_numbers import NUMBERS, SCALES, format_of
from pong.decoding.sketch_calibration import TAUGHT, Baud, SketchCalibration
from pong.saved.contents import Calibration, Count, KnownBoard, KnownSketch, Saved, Score
from pong.saved.party import Party
from pong.support.entries import Between

Scale = Annotated[int, Between(1, 65535)]


@dataclass
class Habits:
    baud: Baud | None = None
    scales: tuple[Scale, Scale] = (1023, 1023)
    second_knob: bool = False
    on_change: bool = False


@dataclass
class OldSaved:
    """Version 2 only added fields to version 1."""

    version: Literal[1, 2] = 2
    boards: list[str] = field(default_factory=list)
    declined: list[str] = field(default_factory=list)
    port_owners: dict[str, str] = field(default_factory=dict)
    formats: dict[str, str] = field(default_factory=dict)  # by board
    lessons: dict[str, SketchCalibration] = field(default_factory=dict)  # by board
    habits: dict[str, Habits] = field(default_factory=dict)  # by board/format
    calibrations: dict[str, Calibration] = field(default_factory=dict)  # by board/name/knob
    swapped: bool = False
    party: Party | None = None
    best_scores: dict[str, Count] = field(default_factory=dict)
    wins: dict[str, Count] = field(default_factory=dict)


def upgraded(old: OldSaved) -> Saved:
    known: dict[str, KnownBoard] = defaultdict(KnownBoard)

    def renamed(board: str, format: str) -> str:
        if format == TAUGHT and board in old.lessons:
            return old.lessons[board].format
        return format_of(format.encode()) if "#" in format else format

    for board in old.declined:
        known[board].declined = True
    for board, format in old.formats.items():
        known[board].format = renamed(board, format)
    for board, lesson in old.lessons.items():
        known[board].lessons[lesson.format] = lesson
    for key, habits in old.habits.items():
        board, _, format = key.rpartition("/")
        scales = habits.scales if "#" in format else (SCALES[0],) * 2
        one, two = (
            Calibration((0, s), guessed=True) if s > SCALES[0] else Calibration() for s in scales
        )
        sketch = KnownSketch(habits.baud, habits.on_change, habits.second_knob, knobs=(one, two))
        known[board].sketches[renamed(board, format)] = sketch
    for key, calibration in old.calibrations.items():
        rest, _, knob = key.rpartition("/")
        board, _, name = rest.rpartition("/")
        sketches = known[board].sketches
        shapes = [each for each in sketches if name == NUMBERS and re.fullmatch(r"\S*#", each)]
        for format in (renamed(board, name), *shapes):
            sketches[format] = _calibrated(sketches.get(format, KnownSketch()), knob, calibration)

    # Windows gives a board with no serial number its socket's, such as 5&239973E5&0&6.
    boards = {b.replace(" ", " at ", 1) if "&" in b else b: each for b, each in known.items()}
    owners = {port: k.split()[0] if "&" in k else k for port, k in old.port_owners.items()}
    return Saved(
        boards=old.boards,
        known=boards,
        port_owners=owners,
        swapped=old.swapped,
        party=old.party,
        scores={mode: [Score(points)] for mode, points in old.best_scores.items()},
        wins=old.wins,
    )


def _calibrated(sketch: KnownSketch, knob: str, new: Calibration) -> KnownSketch:
    one, two = sketch.knobs
    before = two if knob == "2" else one
    if not new.ends:
        new = replace(new, ends=before.ends, guessed=before.guessed)
    if knob == "2":
        return replace(sketch, knobs=(one, new), second_knob=True)
    return replace(sketch, knobs=(new, two))
