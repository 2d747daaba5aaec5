"""Teach from end to end: listening to every open board and joystick, and keeping the result."""

from pong.decoding.sketch_calibration import SketchCalibration
from pong.decoding.teaching import NO_SWING, REASONS, Found, Listener, best_knob
from pong.game.objects import PARTNER
from pong.input.controller.controllers import Controllers
from pong.input.controller.source import Source
from pong.input.seat import SEATS

LOOK_EVERY = 0.25  # seconds


class Teacher:
    def __init__(self, controllers: Controllers) -> None:
        self.controllers = controllers
        self.sources: dict[str, Source] = {}  # by identity, so that a replug changes nothing
        self.listeners: dict[str, Listener] = {}
        self.chosen: list[Found | None] = []  # for each player who has had their turn
        self.best: Found | None = None  # so far, in this turn
        self.now = self.look_at = 0.0

    def listen(self, now: float) -> None:
        """Once a frame."""
        self.now = now
        for source in self.controllers.sources:
            if source.is_open:
                self._listen_to(source)
        if now >= self.look_at:
            self._look()

    @property
    def is_done(self) -> bool:
        """Partners have a turn only if the two players have a box each."""
        two_controllers = len({found.listener for found in self.chosen if found}) == 2
        return len(self.chosen) == (len(SEATS) if two_controllers else PARTNER)

    def next_player(self) -> None:
        self._look()
        if self.best:
            self.best.listener.chosen.append(self.best)
        self.chosen.append(self.best)
        self.best = None

    def keep(self) -> str:
        """What was found, once everyone has had their turn. Returns why not, if it is not kept."""
        found = {name: each for name, each in self.listeners.items() if each.chosen}
        if not found:
            reasons = (listener.why_no_knob(self.now) for listener in self.listeners.values())
            return min(reasons, key=REASONS.index, default=NO_SWING)
        lessons = {name: listener.lesson() for name, listener in found.items()}
        for name, lesson in lessons.items():
            if fault := found[name].check(lesson, self.now):
                return fault
        for name, lesson in lessons.items():
            self._teach(self.sources[name], found[name], lesson)
        first = next(filter(None, self.chosen))
        source = next(self.sources[name] for name in found if found[name] is first.listener)
        knob = first.key.place if first.encoding == "ours" else first.listener.slots[0]
        self.controllers.seat(source, knob, side=first.turn)
        return ""

    def stop(self) -> None:
        for source in self.sources.values():
            if not source.live:
                source.start_over()

    def _listen_to(self, source: Source) -> None:
        name, how = source.board.identity, (source.encodings, source.baud)
        if self.sources.get(name) is not source:
            self.sources[name] = source
            source.begin_teaching()
        listener = self.listeners.get(name)
        if not listener or (how != (listener.encodings, listener.baud) and not listener.chosen):
            listener = self.listeners[name] = Listener(*how)
        if source.baud == listener.baud:
            listener.hear(source.received, len(self.chosen), self.now)
            if listener.chosen or (self.best and self.best.listener is listener):
                source.hold_baud()

    def _look(self) -> None:
        turn, listeners = len(self.chosen), list(self.listeners.values())
        if turn >= PARTNER and (teammates := self.chosen[turn - PARTNER]):
            listeners = [teammates.listener]
        self.best = best_knob(listeners, turn, self.now)
        self.look_at = self.now + LOOK_EVERY

    def _teach(self, source: Source, listener: Listener, lesson: SketchCalibration) -> None:
        if lesson.encoding == "ours":  # it needs no lesson, and so keeps its buttons and LEDs
            if controller := self.controllers.box_of(source):
                controller.calibrate_by(lesson)
            return
        self.controllers.teach(source, lesson)
        if controller := self.controllers.box_of(source):
            for slot, found in zip(listener.slots, listener.chosen, strict=True):
                controller.prove_by(
                    slot, listener.played(lesson, found.turn, slot), found.swing.now
                )
