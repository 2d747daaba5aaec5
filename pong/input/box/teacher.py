"""Teach from end to end: listening to every open board and joystick, and keeping the result."""

from pong.input.box.boxes import Boxes
from pong.input.box.source import Source
from pong.sketches.teaching import Found, Listener, best_knob, lesson

LOOK_EVERY = 0.25  # seconds


class Teacher:
    def __init__(self, boxes: Boxes) -> None:
        self.boxes = boxes
        self.listeners: dict[Source, Listener] = {}
        self.chosen: list[Found | None] = []  # for each player who has had their turn
        self.best: Found | None = None  # so far, in this turn
        self.now = self.look_at = 0.0

    def listen(self, now: float) -> None:
        """Once a frame."""
        self.now = now
        for source in self.boxes.sources:
            if source.is_open:
                self._listen_to(source)
        if now >= self.look_at:
            self._look()

    def next_player(self) -> None:
        self._look()
        self.chosen.append(self.best)
        self.best = None
        if len(self.chosen) == 1:
            for listener in self.listeners.values():
                listener.next_player()

    def finish(self) -> None:
        """Keep what was found, if both players have had their turn."""
        chosen: list[Found | None] = self.chosen if len(self.chosen) == 2 else [None, None]
        first = next(filter(None, chosen), None)
        seating = None
        for source, listener in self.listeners.items():
            left, right = (each if each and each.listener is listener else None for each in chosen)
            if left or right:
                self._teach(source, left, right)
            elif not source.live:
                source.start_over()
            if first and first.listener is listener:
                side = chosen.index(first)
                seating = source, first.key.place if first.encoding == "ours" else side, side
        if seating:
            self.boxes.seat(*seating)

    def _listen_to(self, source: Source) -> None:
        listener = self.listeners.get(source)
        if not listener:
            source.begin_teaching()
        if not listener or (listener.encodings, listener.baud) != (source.encodings, source.baud):
            listener = self.listeners[source] = Listener(source.encodings, source.baud)
        listener.hear(source.received, self.now)
        if any(found and found.listener is listener for found in (*self.chosen, self.best)):
            source.hold_baud()

    def _look(self) -> None:
        left = self.chosen[0] if self.chosen else None
        self.best = best_knob(self.listeners.values(), self.now, left)
        self.look_at = self.now + LOOK_EVERY

    def _teach(self, source: Source, left: Found | None, right: Found | None) -> None:
        box = next((box for box in self.boxes.in_use if box.source is source), None)
        learnt = lesson(left, right, self.listeners[source].baud)
        if learnt.encoding != "ours":
            self.boxes.memory.teach(source.board, learnt)
            source.start_over(just_taught=True)
            if box:
                box.start_afresh()
        elif box:  # our own sketch needs no lesson, and so keeps its buttons and LEDs
            fields = {field.place: field for field in learnt.knobs if field}
            for n, knob in enumerate(box.knobs):
                if field := fields.get(n):
                    ends = tuple(sorted((round(field.top), round(field.bottom))))
                    box.calibrate(knob, ends=ends, reverse=field.top > field.bottom, off=False)
                elif box.wired[n]:
                    box.calibrate(knob, off=True)
