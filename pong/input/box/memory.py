"""What the game knows of each board's sketch, and so how it listens to that board."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

from pong.input.box.ports import Board
from pong.saved.contents import Habits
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

    def voice(self, board: Board) -> str:
        """The one that it had when its knob last turned."""
        return self.store.now.formats.get(board.identity, "")

    def keep_voice(self, board: Board, voice: str) -> None:
        if voice != self.voice(board):
            with self.store.edit() as saved:
                saved.formats[board.identity] = voice

    def habits(self, board: Board, voice: str) -> Habits:
        return self.store.now.habits.get(f"{board.identity}/{voice}", NO_HABITS)

    def keep_habits(self, board: Board, voice: str, **changes: Any) -> None:
        old = self.habits(board, voice)
        if (new := replace(old, **changes)) != old:
            with self.store.edit() as saved:
                saved.habits[f"{board.identity}/{voice}"] = new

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
        if len(alike) == 1 and alike[0] not in plugged_in and not self.voice(board):
            with self.store.edit() as saved:
                saved.lessons[board.identity] = saved.lessons.pop(alike[0])
                saved.formats[board.identity] = saved.formats.pop(alike[0], TAUGHT)

    def search(self, board: Board, format: str, baud: int | None, asking: bool) -> Search:
        """With the format and baud rate in the options. A lesson comes before any format."""
        voice, lesson, name = self.voice(board), self.lesson(board), TAUGHT
        if not lesson:
            name = voice if format == AUTO and voice in FORMATS else format
            lesson = FORMATS[name].lesson
        habits = self.habits(board, name if lesson else voice)
        baud = baud if board.can_take(baud) else None
        known = baud or (lesson.baud if lesson else habits.baud)
        first = known or (HOBBY_BAUD if asking else BAUDS[0])
        bauds = [baud] if baud else sorted(BAUDS, key=lambda each: each != first)

        def text() -> Lines:
            if lesson and lesson.encoding in IN_LINES:
                return Lines(Taught(lesson))
            return Lines(Numbers(voice, habits.scales) if "#" in voice else None)

        attempts = [Attempt(each, text) for each in bauds]
        if lesson and lesson.encoding not in IN_LINES:
            # The others are for a board that has since been given a sketch that sends text.
            raw = lesson.encoding != "run-on"
            attempts.insert(0, Attempt(baud or lesson.baud, partial(Taught, lesson, name), raw))
        # A request is first tried at the likeliest rate: at a wrong one, it is other letters.
        wait = START_AFTER + LISTEN_FOR if asking else LISTEN_FOR
        return Search(attempts, bool(known), habits.on_change, first_wait=wait)
