"""The door to the knob hardware: the boxes that are connected, and which player each one serves.

The rest of the game uses only the first group of methods. The second is for the controller's own
pages, in screens/box/.
"""

from functools import partial

import pygame

from pong.decoding import protocol
from pong.decoding.decoder import DetectedFormat
from pong.decoding.sketch_calibration import SketchCalibration
from pong.game.objects import PARTNER
from pong.input.controller.controller import Controller
from pong.input.controller.joysticks import Joysticks
from pong.input.controller.port_manager import PortManager
from pong.input.controller.simulated import SimulatedController
from pong.input.controller.source import Source
from pong.input.device import Device, Seats
from pong.input.knob import Knob
from pong.input.press import KNOB, MOUSE, Action, DeviceKind, Press
from pong.input.seat import Pointer
from pong.options.schema import ControllerOptions
from pong.saved.store import Store


class Controllers(Device):
    """One box serves both players, a knob each. Two boxes serve a side each, with its partner."""

    def __init__(self, store: Store, exhibit: bool) -> None:
        self.store = store
        self.port_manager = PortManager(store, exhibit)
        self.known_boards = self.port_manager.known_boards
        self.joysticks = Joysticks(self.known_boards)
        self.in_use: list[Controller] = []
        self.places: list[tuple[Controller, Knob]] = []  # by seat, as far as they go
        self.presses: list[Press] = []  # that wait for the next frame
        self.polled_at = 0.0

    # ---- For the rest of the game ----

    def configure(self, settings: ControllerOptions, typed: bool) -> None:
        """`typed` is for a port on the command line."""
        self.port_manager.configure(settings, typed)

    @property
    def kind(self) -> DeviceKind:
        return MOUSE if self.simulated else KNOB

    @property
    def simulated(self) -> SimulatedController | None:
        return self.port_manager.simulated

    def handle(self, event: pygame.event.Event, now: float) -> None:
        if event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            self.joysticks.handle(event)

    def poll(self, now: float) -> None:
        """Bring the knobs up to date. It never waits."""
        self.port_manager.poll(now)
        for stick in self.joysticks.known.values():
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
            for seat, (controller, knob) in enumerate(self.places)
            if seat in seats
            and not (knob.calibration.off or (seat >= PARTNER and controller.is_unproved(knob)))
        ]

    def pointers(self, seats: Seats) -> list[Pointer]:
        return [*self.knobs(*seats)]

    def serves(self, seat: int) -> bool:
        return any(knob.position is not None for knob in self.knobs(seat))

    @property
    def seats_with_knobs(self) -> list[int]:
        """Also while their box is unplugged."""
        wired = (controller.wired[controller.knobs.index(knob)] for controller, knob in self.places)
        return [seat for seat, is_wired in enumerate(wired) if is_wired and self.knobs(seat)]

    def is_a_knob(self, joystick_id: int) -> bool:
        return any(each.live and each.has_id(joystick_id) for each in self.joysticks.known.values())

    @property
    def heard_at(self) -> float | None:
        return max((controller.source.stats.heard_at for controller in self.in_use), default=None)

    def light(self, side: int | None) -> None:
        """Light the LED that goes with this side's knob, and no other."""
        lit_box, knob = self.places[side] if self.places and side is not None else (None, None)
        for controller in self.in_use:
            controller.source.light(
                1 << controller.knobs.index(knob) if controller is lit_box else 0
            )

    def play(self, hertz: int, milliseconds: int) -> None:
        for controller in self.in_use:
            controller.source.send(protocol.tone_command(hertz, milliseconds))

    def close(self) -> None:
        self.port_manager.close()

    # ---- For the controller's own pages ----

    @property
    def sources(self) -> list[Source]:
        return [*self.port_manager.connections, *self.joysticks.known.values()]

    @property
    def can_be_taught(self) -> bool:
        return any(source.is_open for source in self.sources)

    def box_of(self, source: Source) -> Controller | None:
        return next((controller for controller in self.in_use if controller.source is source), None)

    def take_news(self) -> list[Controller]:
        """Those that have begun to work, once all that the game guessed about them is proved."""
        news = []
        for controller in self.in_use:
            unproved = (
                controller.is_unproved(knob)
                for its, knob in self.places[:PARTNER]
                if its is controller
            )
            if (
                not controller.announced
                and controller.source.live
                and any(controller.wired)
                and not any(unproved)
            ):
                controller.announce()
                news.append(controller)
        return news

    def swap(self, swapped: bool) -> None:
        with self.store.edit() as saved:
            saved.swapped = swapped

    def teach(self, source: Source, lesson: SketchCalibration | None) -> None:
        """With no lesson, what is known of its knobs is forgotten."""
        in_use = (
            source.style if source.live or not lesson else DetectedFormat()
        )  # it may be reflashed
        self.known_boards.teach(source.board, in_use, lesson)
        source.start_over(lesson)
        self.swap(False)
        self._update(0)
        if controller := self.box_of(source):
            controller.start_afresh()

    def seat(self, source: Source, knob: int, side: int) -> None:
        """After Teach: swap the players, if this knob would land on the other side."""
        in_use = [controller.source for controller in self.in_use]
        place = in_use.index(source) if len(in_use) == 2 and source in in_use else knob
        self.swap(place != side)

    # ---- Who has which box ----

    def _update(self, elapsed: float) -> None:
        sources = [source for source in self.sources if source.style.name]  # that have worked
        if not (sources or self.in_use):
            return
        self.in_use = [controller for controller in self.in_use if controller.source in sources]
        for source in sources:
            if source.live and not self.box_of(source):
                self._welcome(source, sources)
        pressed = [
            (controller, button)
            for controller in self.in_use
            for button in controller.update(elapsed)
        ]
        order = -1 if self.store.now.swapped else 1
        if len(self.in_use) == 1:
            self.places = [(self.in_use[0], knob) for knob in self.in_use[0].knobs[::order]]
        else:
            self.places = [
                (controller, controller.team[n])
                for n in (0, 1)
                for controller in self.in_use[::order]
            ]
        self.presses += [self._press(controller, button) for controller, button in pressed]

    def _press(self, controller: Controller, button: int) -> Press:
        """A button goes with the knob beside it, but the only one on a shared box is nobody's."""
        side = None
        if len(self.in_use) == 2:
            side = self.places.index((controller, controller.team[0]))
        elif controller.has_two_buttons:
            side = self.places.index((controller, controller.knobs[button]))
        still_down = partial(controller.is_down, button)
        return Press(Action.BUTTON, device=KNOB, side=side, still_down=still_down)

    def _welcome(self, source: Source, order: list[Source]) -> None:
        """A new box takes the place of one that has gone, so that the other player keeps theirs."""
        gone = [n for n, controller in enumerate(self.in_use) if not controller.source.live]
        if gone:
            self.in_use[gone[0]] = Controller(source, self.known_boards)
        elif len(self.in_use) < 2:
            self.in_use.append(Controller(source, self.known_boards))
            self.in_use.sort(key=lambda controller: order.index(controller.source))
