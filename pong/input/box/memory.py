"""What the game knows of each board's sketch, and so how it listens to that board."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

from pong.input.box.ports import Board
from pong.options.schema import ControllerOptions
from pong.saved.contents import Calibration, Habits
from pong.saved.store import Store
from pong.sketches.formats import AUTO, FORMATS
from pong.sketches.lesson import IN_LINES, Lesson
from pong.sketches.lines import Lines
from pong.sketches.numbers import Numbers
from pong.sketches.requests import START_AFTER
from pong.sketches.search import LISTEN_FOR, Attempt, Search
from pong.sketches.sense import BAUDS, HOBBY_BAUD
from pong.sketches.taught import TAUGHT, Taught

NO_HABITS = Habits()


class Memory:
    def __init__(self, store: Store) -> None:
        self.store = store

    def format(self, board: Board) -> str:
        """The one that it had when its knob last turned."""
        return self.store.now.formats.get(board.identity, "")

    def keep_format(self, board: Board, format: str) -> None:
        if format != self.format(board):
            with self.store.edit() as saved:
                saved.formats[board.identity] = format

    def habits(self, board: Board, format: str) -> Habits:
        return self.store.now.habits.get(f"{board.identity}/{format}", NO_HABITS)

    def keep_habits(self, board: Board, format: str, **changes: Any) -> None:
        old = self.habits(board, format)
        if (new := replace(old, **changes)) != old:
            with self.store.edit() as saved:
                saved.habits[f"{board.identity}/{format}"] = new

    def lesson(self, board: Board) -> Lesson | None:
        return self.store.now.lessons.get(board.identity)

    def knows(self, board: Board) -> bool:
        saved, its = self.store.now, f"{board.identity}/"
        keys = (*saved.habits, *saved.calibrations)
        return bool(self.lesson(board)) or any(key.startswith(its) for key in keys)

    def teach(self, board: Board, lesson: Lesson | None) -> None:
        """In place of all that was known of its sketch. With no lesson, it starts afresh."""
        its = f"{board.identity}/"
        with self.store.edit() as saved:
            saved.lessons.pop(board.identity, None)
            saved.formats.pop(board.identity, None)
            for table in (saved.habits, saved.calibrations):
                for key in [key for key in table if key.startswith(its)]:
                    del table[key]
            if lesson:
                saved.lessons[board.identity], saved.formats[board.identity] = lesson, TAUGHT

    def follow_to_another_socket(self, board: Board, plugged_in: Collection[str]) -> None:
        """A board with no serial number is known by its socket, but its owner may use another."""
        lessons = self.store.now.lessons
        alike = [known for known in lessons if known.startswith(f"{board.kind} at ")]
        if len(alike) == 1 and alike[0] not in plugged_in and not self.format(board):
            with self.store.edit() as saved:
                saved.lessons[board.identity] = saved.lessons.pop(alike[0])
                saved.formats[board.identity] = saved.formats.pop(alike[0], TAUGHT)

    def search(
        self,
        board: Board,
        settings: ControllerOptions,
        only: str = "",
        teach_from: int | None = None,
    ) -> Search:
        """A lesson comes before any format. With `only`, no other is read but our sketch's."""
        format, lesson, name = only or self.format(board), self.lesson(board), TAUGHT
        if not lesson:
            name = format if settings.format == AUTO and format in FORMATS else settings.format
            lesson = FORMATS[name].lesson
        habits = self.habits(board, name if lesson else format)
        baud = settings.baud if settings.baud != AUTO and board.can_take(settings.baud) else None
        known = baud or teach_from or (lesson.baud if lesson else habits.baud)
        first = known or (HOBBY_BAUD if settings.request else BAUDS[0])
        bauds = [baud] if baud else sorted(BAUDS, key=lambda each: each != first)

        def text() -> Lines:
            if lesson and lesson.encoding in IN_LINES:
                return Lines(Taught(lesson))
            if "#" in format:
                return Lines(Numbers(format, habits.scales, bool(only)))
            return Lines(None if only else Numbers())

        attempts = [Attempt(each, text) for each in bauds]
        if lesson and lesson.encoding not in IN_LINES and not teach_from:
            # The others are for a board that has since been given a sketch that sends text.
            raw = lesson.encoding != "run-on"
            attempts.insert(0, Attempt(baud or lesson.baud, partial(Taught, lesson, name), raw))
        # A request is first tried at the likeliest rate: at a wrong one, it is other letters.
        wait = START_AFTER + LISTEN_FOR if settings.request else LISTEN_FOR
        return Search(attempts, bool(known), habits.on_change, wait, bool(teach_from))

    def calibration(self, key: str) -> Calibration | None:
        return self.store.now.calibrations.get(key)

    def calibrate(self, key: str, calibration: Calibration) -> None:
        with self.store.edit() as saved:
            saved.calibrations[key] = calibration
