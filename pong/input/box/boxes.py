"""The door to the knob hardware: the boxes that are connected, and which player each one serves.

The rest of the game uses only the first group of methods. The second is for the controller's own
pages, in screens/box/.
"""

from functools import partial

import pygame

from pong.game.objects import PARTNER
from pong.input.box.box import Box
from pong.input.box.hub import Hub
from pong.input.box.simulated import SimulatedBox
from pong.input.box.source import Source
from pong.input.box.sticks import Sticks
from pong.input.device import Device, Seats
from pong.input.knob import Knob
from pong.input.press import KNOB, MOUSE, Action, DeviceKind, Press
from pong.input.seat import Pointer
from pong.options.schema import ControllerOptions
from pong.saved.store import Store
from pong.sketches import protocol
from pong.sketches.decoder import Style
from pong.sketches.lesson import Lesson


class Boxes(Device):
    """One box serves both players, a knob each. Two boxes serve a side each, with its partner."""

    def __init__(self, store: Store, exhibit: bool) -> None:
        self.store = store
        self.hub = Hub(store, exhibit)
        self.memory = self.hub.memory
        self.sticks = Sticks(self.memory)
        self.in_use: list[Box] = []
        self.places: list[tuple[Box, Knob]] = []  # by seat, as far as they go
        self.presses: list[Press] = []  # that wait for the next frame
        self.polled_at = 0.0

    # ---- For the rest of the game ----

    def configure(self, settings: ControllerOptions, typed: bool) -> None:
        """`typed` is for a port on the command line."""
        self.hub.configure(settings, typed)

    @property
    def kind(self) -> DeviceKind:
        return MOUSE if self.simulated else KNOB

    @property
    def simulated(self) -> SimulatedBox | None:
        return self.hub.simulated

    def handle(self, event: pygame.event.Event, now: float) -> None:
        if event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            self.sticks.handle(event)

    def poll(self, now: float) -> None:
        """Bring the knobs up to date. It never waits."""
        self.hub.poll(now)
        for stick in self.sticks.known.values():
            stick.poll(now)
        self._update(now - (self.polled_at or now))
        self.polled_at = now

    def read(self, now: float) -> list[Press]:
        self.poll(now)
        presses, self.presses = self.presses, []
        return presses

    def knobs(self, *seats: int) -> list[Knob]:
        """A partner's counts only once it is proved."""
        return [
            knob
            for seat, (box, knob) in enumerate(self.places)
            if seat in seats
            and not (knob.calibration.off or (seat >= PARTNER and box.is_unproved(knob)))
        ]

    def pointers(self, seats: Seats) -> list[Pointer]:
        return [*self.knobs(*seats)]

    def serves(self, seat: int) -> bool:
        return any(knob.position is not None for knob in self.knobs(seat))

    @property
    def seats_with_knobs(self) -> list[int]:
        """Also while their box is unplugged."""
        wired = (box.wired[box.knobs.index(knob)] for box, knob in self.places)
        return [seat for seat, is_wired in enumerate(wired) if is_wired and self.knobs(seat)]

    def is_a_knob(self, joystick_id: int) -> bool:
        return any(each.live and each.has_id(joystick_id) for each in self.sticks.known.values())

    @property
    def heard_at(self) -> float | None:
        return max((box.source.pace.heard_at for box in self.in_use), default=None)

    def light(self, side: int | None) -> None:
        """Light the LED that goes with this side's knob, and no other."""
        lit_box, knob = self.places[side] if self.places and side is not None else (None, None)
        for box in self.in_use:
            box.source.light(1 << box.knobs.index(knob) if box is lit_box else 0)

    def play(self, hertz: int, milliseconds: int) -> None:
        for box in self.in_use:
            box.source.send(protocol.tone_command(hertz, milliseconds))

    def close(self) -> None:
        self.hub.close()

    # ---- For the controller's own pages ----

    @property
    def sources(self) -> list[Source]:
        return [*self.hub.links, *self.sticks.known.values()]

    @property
    def can_be_taught(self) -> bool:
        return any(source.is_open for source in self.sources)

    def box_of(self, source: Source) -> Box | None:
        return next((box for box in self.in_use if box.source is source), None)

    def take_news(self) -> list[Box]:
        """Those that have begun to work, once all that the game guessed about them is proved."""
        news = []
        for box in self.in_use:
            unproved = (box.is_unproved(knob) for its, knob in self.places[:PARTNER] if its is box)
            if not box.announced and box.source.live and any(box.wired) and not any(unproved):
                box.announce()
                news.append(box)
        return news

    def swap(self, swapped: bool) -> None:
        with self.store.edit() as saved:
            saved.swapped = swapped

    def teach(self, source: Source, lesson: Lesson | None) -> None:
        """With no lesson, what is known of its knobs is forgotten."""
        in_use = source.style if source.live or not lesson else Style()  # it may be reflashed
        self.memory.teach(source.board, in_use, lesson)
        source.start_over(lesson)
        self.swap(False)
        self._update(0)
        if box := self.box_of(source):
            box.start_afresh()

    def seat(self, source: Source, knob: int, side: int) -> None:
        """After Teach: swap the players, if this knob would land on the other side."""
        in_use = [box.source for box in self.in_use]
        place = in_use.index(source) if len(in_use) == 2 and source in in_use else knob
        self.swap(place != side)

    # ---- Who has which box ----

    def _update(self, elapsed: float) -> None:
        sources = [source for source in self.sources if source.style.name]  # that have worked
        if not (sources or self.in_use):
            return
        self.in_use = [box for box in self.in_use if box.source in sources]
        for source in sources:
            if source.live and not self.box_of(source):
                self._welcome(source, sources)
        pressed = [(box, button) for box in self.in_use for button in box.update(elapsed)]
        order = -1 if self.store.now.swapped else 1
        if len(self.in_use) == 1:
            self.places = [(self.in_use[0], knob) for knob in self.in_use[0].knobs[::order]]
        else:
            self.places = [(box, box.team[n]) for n in (0, 1) for box in self.in_use[::order]]
        self.presses += [self._press(box, button) for box, button in pressed]

    def _press(self, box: Box, button: int) -> Press:
        """A button goes with the knob beside it, but the only one on a shared box is nobody's."""
        side = None
        if len(self.in_use) == 2:
            side = self.places.index((box, box.team[0]))
        elif box.has_two_buttons:
            side = self.places.index((box, box.knobs[button]))
        still_down = partial(box.is_down, button)
        return Press(Action.BUTTON, device=KNOB, side=side, still_down=still_down)

    def _welcome(self, source: Source, order: list[Source]) -> None:
        """A new box takes the place of one that has gone, so that the other player keeps theirs."""
        gone = [n for n, box in enumerate(self.in_use) if not box.source.live]
        if gone:
            self.in_use[gone[0]] = Box(source, self.memory)
        elif len(self.in_use) < 2:
            self.in_use.append(Box(source, self.memory))
            self.in_use.sort(key=lambda box: order.index(box.source))
