"""Teach from end to end: listening to every open board and joystick, and keeping the result."""

from pong.input.box.box import Source
from pong.input.box.boxes import Boxes
from pong.input.box.hub import Hub
from pong.input.box.link import Link
from pong.input.box.sticks import Stick
from pong.sketches.fields import Row
from pong.sketches.lines import OURS
from pong.sketches.recording import as_field
from pong.sketches.sense import HOBBY_BAUD, Tuner
from pong.sketches.teaching import Found, Listener, best_knob, lesson

LOOK_EVERY = 0.25  # seconds


class Teacher:
    def __init__(self, hub: Hub, boxes: Boxes) -> None:
        self.hub = hub
        self.boxes = boxes
        self.listeners: dict[Source, Listener] = {}
        self.tuners: dict[Link, Tuner] = {}
        self.ours: set[Link] = set()
        self.chosen: list[Found | None] = []  # for each player who has had their turn
        self.best: Found | None = None  # so far, in this turn
        self.now = self.look_at = 0.0

    def listen(self, now: float) -> None:
        """Once a frame."""
        self.now = now
        for link in self.hub.links:
            if link.is_open:
                self._listen_to(link)
        for stick in self.boxes.sticks.known.values():
            if stick not in self.listeners:
                self.listeners[stick] = Listener(["joystick"])
            self.listeners[stick].see(stick.rows(), now)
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
        chosen = self.chosen if len(self.chosen) == 2 else [None, None]
        taught = []
        for source, listener in self.listeners.items():
            left, right = (
                found if found and found.listener is listener else None for found in chosen
            )
            if left or right:
                taught.append(source)
                self._teach(source, left, right)
            elif isinstance(source, Link) and source in self.tuners:
                self.hub.listen(source)
        if taught:
            self._seat_the_players(taught)

    def _listen_to(self, link: Link) -> None:
        if link not in self.listeners:
            self._enrol(link)
        listener, tuner = self.listeners[link], self.tuners.get(link)
        if link.style is OURS and link not in self.ours:
            self.ours.add(link)
            self.listeners[link] = listener = Listener(["lines"])
        if link in self.ours:
            rows = (Row(OURS.name, (one or 0, other or 0)) for (one, other), _ in link.readings)
            listener.see(rows, self.now)
            return
        listener.hear(link.received, self.now)
        settled = any(found and found.listener is listener for found in (*self.chosen, self.best))
        if tuner and not settled and tuner.hear(link.received, self.now):
            listener.start_over()
            self.hub.listen(link, tuner.baud)

    def _enrol(self, link: Link) -> None:
        link.unasked, link.expected = False, None  # the user has claimed it, so it is not let go
        firmata = self.hub.format == "firmata"
        self.listeners[link] = Listener(
            ["firmata"] if firmata else ["bytes", "hex", "lines", "run-on"]
        )
        if not (link.live or firmata or self.hub.baud):
            sure = link.search.text or link.search.sure
            self.tuners[link] = Tuner(link.search.baud if sure else HOBBY_BAUD)
            self.hub.listen(link, self.tuners[link].baud)

    def _look(self) -> None:
        left = self.chosen[0] if self.chosen else None
        self.best = best_knob(self.listeners.values(), self.now, left)
        self.look_at = self.now + LOOK_EVERY

    def _teach(self, source: Source, left: Found | None, right: Found | None) -> None:
        box = next((box for box in self.boxes.in_use if box.source is source), None)
        if isinstance(source, Stick):
            self.boxes.sticks.teach(source, lesson(left, right, HOBBY_BAUD))
        elif source not in self.ours:
            self.hub.teach(source, lesson(left, right, source.search.baud))
        elif box:  # our own sketch needs no lesson, and so keeps its buttons and LEDs
            fields = {
                found.key.place: as_field(found.key, found.swing)
                for found in (left, right)
                if found
            }
            for n, knob in enumerate(box.knobs):
                if field := fields.get(n):
                    ends = tuple(sorted((round(field.top), round(field.bottom))))
                    box.calibrate(knob, ends=ends, reverse=field.top > field.bottom, off=False)
                elif box.wired[n]:
                    box.calibrate(knob, off=True)
            return
        if box:
            box.start_afresh()

    def _seat_the_players(self, taught: list[Source]) -> None:
        """Swap them, if the knob that was shown for the left would land on the right."""
        side, found = next((side, found) for side, found in enumerate(self.chosen) if found)
        source = next(each for each in taught if self.listeners[each] is found.listener)
        self.boxes.update(0)
        in_use = [box.source for box in self.boxes.in_use]
        if len(in_use) == 2 and source in in_use:
            place = in_use.index(source)
        else:
            place = found.key.place if source in self.ours else side
        with self.hub.store.edit() as saved:
            saved.swapped = place != side
