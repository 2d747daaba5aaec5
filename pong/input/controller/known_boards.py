"""What the game knows of each board and its sketches, and so how it listens to that board.

All of it is kept by the format of what the board sends, so one sketch never displaces another.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from pong.decoding.baud_search import LISTEN_FOR, Attempt, BaudSearch
from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.decoder import DetectedFormat
from pong.decoding.formats import AUTO, FORMATS
from pong.decoding.lines import LineDecoder
from pong.decoding.plain_numbers import PlainNumberDecoder
from pong.decoding.plausibility import BAUDS, HOBBY_BAUD
from pong.decoding.requests import START_AFTER
from pong.decoding.sketch_calibration import IN_LINES, TAUGHT, SketchCalibration
from pong.input.controller.ports import Board
from pong.options.schema import ControllerOptions
from pong.saved.contents import KnownBoard, KnownSketch
from pong.saved.store import Store

UNKNOWN = KnownSketch()


class KnownBoards:
    def __init__(self, store: Store) -> None:
        self.store = store

    def known(self, board: Board) -> KnownBoard:
        return self.store.now.known.get(board.identity) or KnownBoard()

    def note(self, board: Board, **changes: Any) -> None:
        if replace(self.known(board), **changes) != self.known(board):
            with self._editing(board) as known:
                vars(known).update(changes)

    def sketch(self, board: Board, style: DetectedFormat) -> KnownSketch:
        """Release 1.0.0 calibrated plain numbers without noting their format."""
        sketches = self.known(board).sketches
        return sketches.get(style.format) or sketches.get(style.name, UNKNOWN)

    def note_sketch(self, board: Board, style: DetectedFormat, **changes: Any) -> None:
        old = self.sketch(board, style)
        if (new := replace(old, **changes)) != old:
            with self._editing(board) as known:
                known.sketches[style.format] = new

    def last_sketch(self, board: Board) -> KnownSketch:
        known = self.known(board)
        return known.sketches.get(known.format, UNKNOWN)

    def lessons(self, board: Board) -> list[SketchCalibration]:
        """Its own, the newest first. One with no serial number may have had another socket."""
        own = self.known(board).lessons
        theirs = (each for other in self._alike(board) for each in other.lessons.values())
        borrowed = [lesson for lesson in theirs if lesson and lesson.format not in own]
        return [*filter(None, reversed(own.values())), *borrowed]

    def teach(self, board: Board, style: DetectedFormat, lesson: SketchCalibration | None) -> None:
        """In place of what was known of the sketch in use. With no lesson, it starts afresh."""
        with self._editing(board) as known:
            known.format = lesson.format if lesson else ""
            for format in (style.format, style.name, known.format):
                known.sketches.pop(format, None)
            if style.name == TAUGHT:
                known.lessons[style.format] = None  # so that none is borrowed in its place
            if lesson:
                known.lessons.pop(lesson.format, None)
                known.lessons[lesson.format] = lesson
                for other in self._alike(board):
                    if lesson.format not in other.lessons:  # its proof was of the old lesson
                        other.sketches.pop(lesson.format, None)

    def settings_for(self, board: Board, settings: ControllerOptions) -> ControllerOptions:
        """What was chosen for this board comes before the options."""
        known = self.known(board)
        format = "firmata" if known.firmata else settings.format
        return settings._replace(request=known.request or settings.request, format=format)

    def search(
        self, board: Board, settings: ControllerOptions, only: str = "", teach_from: int = 0
    ) -> BaudSearch:
        """With `only`, no other format is read but our sketch's."""
        last, sketch = only or self.known(board).format, self.last_sketch(board)
        lessons = [lesson for lesson in self.lessons(board) if only in ("", lesson.format)]
        # Likeliest is the lesson that it last played by, and then the format in the options.
        name, likeliest = TAUGHT, next((each for each in lessons if each.format == last), None)
        if not likeliest:
            name = last if settings.format == AUTO and last in FORMATS else settings.format
            likeliest = FORMATS[name].lesson
        baud = settings.baud if settings.baud != AUTO and board.can_take(settings.baud) else None
        known = baud or teach_from or (likeliest.baud if likeliest else sketch.baud)
        first = known or (HOBBY_BAUD if settings.request else BAUDS[0])
        plain = "#" in last and not last.startswith(TAUGHT)

        def text() -> LineDecoder:
            taught = [
                CalibratedDecoder(lesson) for lesson in lessons if lesson.encoding in IN_LINES
            ]
            numbers = PlainNumberDecoder(last if plain else "", bool(only))
            return LineDecoder([*taught, numbers] if plain or not only else taught)

        bauds = [baud] if baud else sorted(BAUDS, key=lambda each: each != first)
        attempts = [Attempt(each, text) for each in bauds]
        for lesson in dict.fromkeys([] if teach_from else [*lessons, likeliest]):
            if lesson and lesson.encoding not in IN_LINES:
                # Any bytes can pass for these, so text has its chance first unless they are likely.
                decoder = partial(
                    CalibratedDecoder, lesson, name if lesson is likeliest else TAUGHT
                )
                attempt = Attempt(baud or lesson.baud, decoder, raw=lesson.encoding != "run-on")
                attempts.insert(0 if lesson is likeliest else 2, attempt)
        # A request is first tried at the likeliest rate: at a wrong one, it is other letters.
        wait = START_AFTER + LISTEN_FOR if settings.request else LISTEN_FOR
        return BaudSearch(attempts, bool(known), sketch.on_change, wait, bool(teach_from))

    def _alike(self, board: Board) -> list[KnownBoard]:
        """Those of its make that cannot be told from it, in any socket."""
        known = self.store.now.known.items()
        return [each for identity, each in known if identity.startswith(f"{board.kind} at ")]

    @contextmanager
    def _editing(self, board: Board) -> Iterator[KnownBoard]:
        with self.store.edit() as saved:
            yield saved.known.setdefault(board.identity, KnownBoard())
