"""The knob controllers that are connected, and which player each knob belongs to.

Each source that becomes live gets a `Controller`, which has two knobs and up to two buttons.

device.py describes the methods that have no docstring here. All times are in seconds.
"""

from functools import partial

import pygame

from pong.decoding import protocol
from pong.decoding.sketch_calibration import SketchCalibration
from pong.game.objects import Role
from pong.input.controller.controller import Controller
from pong.input.controller.joysticks import Joysticks
from pong.input.controller.port_manager import PortManager
from pong.input.controller.simulated import SimulatedController
from pong.input.controller.source import Source
from pong.input.device import Device, Roles
from pong.input.events import KNOB, MOUSE, Action, DeviceKind, InputEvent
from pong.input.knob import Knob
from pong.input.seat import AbsoluteInput
from pong.saved.contents import KnownSketch
from pong.saved.store import Store

MAX_CONTROLLERS = 2


class Controllers(Device):
    """All the knob controllers, as one input device.

    One controller serves both players, with a knob each. Two controllers serve a side each, and
    their second knobs are the partners'.
    """

    def __init__(self, store: Store, port_manager: PortManager) -> None:
        self.store = store
        self.port_manager = port_manager
        self.known_boards = port_manager.known_boards
        self.joysticks = Joysticks(self.known_boards)
        self.in_use: list[Controller] = []  # at most MAX_CONTROLLERS
        # Each controller in use fills two roles, even if it has only one knob.
        self.by_role: dict[Role, tuple[Controller, Knob]] = {}
        self.pending_presses: list[InputEvent] = []  # button presses that `read` has yet to return
        self.polled_at = 0.0

    # ---- For the rest of the game ----

    @property
    def kind(self) -> DeviceKind:
        return MOUSE if self.simulated else KNOB

    @property
    def simulated(self) -> SimulatedController | None:
        """Return the pretend controller that the mouse moves with `--port sim`, or else None."""
        return self.port_manager.simulated

    def handle(self, event: pygame.event.Event, now: float) -> None:
        """Notice a joystick being plugged in or unplugged."""
        if event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            self.joysticks.handle(event)

    def poll(self, now: float) -> None:
        """Bring the knobs up to date. It never waits, and can be called between frames too."""
        self.port_manager.poll(now)
        for joystick in self.joysticks.known.values():
            joystick.poll(now)
        self._update(now - (self.polled_at or now))
        self.polled_at = now

    def read(self, now: float) -> list[InputEvent]:
        """Poll the controllers, and return the button presses since the last call."""
        self.poll(now)
        presses = self.pending_presses
        self.pending_presses = []
        return presses

    def drop_unplugged(self) -> None:
        """If one of two controllers has been unplugged, let the other serve both players.

        Do not call this during a match, in which everyone must keep their knob.
        """
        connected = [controller for controller in self.in_use if controller.source.is_open]
        if connected and connected != self.in_use:
            self.in_use = connected
            self._assign_roles()

    def knobs(self, *roles: int) -> list[Knob]:
        """Return the knobs of these roles, leaving out any that are switched off."""
        return [
            knob
            for role, (_, knob) in self.by_role.items()
            if role in roles and not knob.settings.off
        ]

    def absolute_inputs(self, roles: Roles) -> list[AbsoluteInput]:
        return [*self.knobs(*roles)]

    def is_available_to(self, role: int) -> bool:
        """Return whether this role has a knob whose position is known."""
        return any(knob.position is not None for knob in self.knobs(role))

    @property
    def roles_with_knobs(self) -> list[Role]:
        """Return the roles that have a knob, even if its controller is unplugged just now."""
        by_role = self.by_role.items()
        return [role for role, (controller, knob) in by_role if controller.is_knob_enabled(knob)]

    @property
    def has_knob_out_of_range(self) -> bool:
        """Return whether any knob's readings are staying far beyond its calibrated ends."""
        return any(controller.is_out_of_range for controller in self.in_use)

    def is_knob_controller(self, joystick_id: int) -> bool:
        """Return whether this joystick has been set up as a knob controller.

        gamepads.py asks this, so that it does not read the same axis as a gamepad's stick too.
        """
        joysticks = self.joysticks.known.values()
        return any(joystick.is_live and joystick.has_id(joystick_id) for joystick in joysticks)

    @property
    def last_received_at(self) -> float | None:
        """Return the time of the newest reading, or None if there is no controller."""
        return max(
            (controller.source.stats.last_received_at for controller in self.in_use), default=None
        )

    def light(self, side: int | None) -> None:
        """Light the LED beside this side's knob, and no other. None turns them all off."""
        lit_knob = None
        if self.by_role and side is not None:
            _, lit_knob = self.by_role[Role(side)]
        for controller in self.in_use:
            has_it = lit_knob in controller.knobs
            # Bit 0 is the first knob's LED, and bit 1 is the second knob's.
            controller.source.set_leds(1 << controller.knobs.index(lit_knob) if has_it else 0)

    def play(self, hertz: int, milliseconds: int) -> None:
        """Play a tone on each controller's piezo buzzer."""
        for controller in self.in_use:
            controller.source.send(protocol.tone_command(hertz, milliseconds))

    # ---- For the screens that show and set up controllers ----

    @property
    def sources(self) -> list[Source]:
        """Return every serial connection and joystick, whether or not it is working."""
        return [*self.port_manager.connections, *self.joysticks.known.values()]

    @property
    def can_open_wizard(self) -> bool:
        """Return whether there is any board or joystick to listen to."""
        return any(source.is_open for source in self.sources)

    @property
    def working_knobs(self) -> list[tuple[Role, Controller, Knob]]:
        """Return each knob that is giving readings, with its role and its controller."""
        by_role = self.by_role.items()
        return [(role, owner, knob) for role, (owner, knob) in by_role if knob.raw is not None]

    def controller_of(self, source: Source) -> Controller | None:
        """Return the controller that reads this source, if it has given readings."""
        return next((each for each in self.in_use if each.source is source), None)

    def take_newly_connected(self) -> list[Controller]:
        """Return the controllers that have begun to work since the last call.

        Each is marked as announced, so that the player is told about it only once.
        """
        connected = []
        for controller in self.in_use:
            source = controller.source
            is_ready = source.is_live and any(controller.is_knob_wired) and not source.needs_wizard
            if is_ready and not controller.is_announced:
                controller.is_announced = True
                connected.append(controller)
        return connected

    @property
    def is_swapped(self) -> bool:
        """Return whether the left and right players' knobs are exchanged."""
        if len(self.in_use) == 1:
            return self.in_use[0].sketch.swapped
        return self.store.data.controllers_swapped

    def set_swapped(self, swapped: bool) -> None:  # noqa: FBT001 - menus call it without `swapped=`
        """Exchange the knobs of the only controller, or else the two controllers, or undo that."""
        if len(self.in_use) == 1:
            self.in_use[0].save_settings(swapped=swapped)
        else:
            with self.store.edit() as saved:
                saved.controllers_swapped = swapped
        self._assign_roles()

    def has_calibration(self, source: Source) -> bool:
        """Return whether anything is stored about the sketch that this source is sending."""
        return self.known_boards.sketch(source.board, source.format.key) != KnownSketch()

    def forget_calibration(self, source: Source) -> None:
        """Forget a source's calibration, and all else that is stored about its sketch."""
        if len(self.in_use) == MAX_CONTROLLERS:
            self.set_swapped(False)
        self.known_boards.forget_sketch(source.board, source.format.key)
        self.restart(source, calibration=None)

    def restart(self, source: Source, calibration: SketchCalibration | None) -> None:
        """Read a source afresh, because its calibration has just been saved or forgotten."""
        source.restart(calibration)
        source.readings = []  # they were decoded by the old calibration
        self._update(elapsed=0)
        if controller := self.controller_of(source):
            controller.reset()

    # ---- Who has which knob ----

    def _update(self, elapsed: float) -> None:
        """Give new sources a controller, update every controller, and collect button presses."""
        sources = [source for source in self.sources if source.has_worked]
        if not (sources or self.in_use):
            return
        self.in_use = [controller for controller in self.in_use if controller.source in sources]
        for source in sources:
            if source.is_live and not self.controller_of(source):
                self._add_controller(source, sources)
        pressed = [(each, button) for each in self.in_use for button in each.update(elapsed)]
        self._assign_roles()
        self.pending_presses += [self._button_press(each, button) for each, button in pressed]

    def _assign_roles(self) -> None:
        direction = -1 if self.is_swapped else 1  # [::-1] reverses a list, and [::1] does not
        if len(self.in_use) == 1:
            [controller] = self.in_use
            knobs = [(controller, knob) for knob in controller.knobs[::direction]]
        else:
            sides = self.in_use[::direction]
            # A controller's `team` is its main player's knob, and then the partner's.
            players = [(controller, controller.team[0]) for controller in sides]
            partners = [(controller, controller.team[1]) for controller in sides]
            knobs = players + partners
        self.by_role = dict(zip(Role, knobs, strict=False))

    def _button_press(self, controller: Controller, button: int) -> InputEvent:
        """Return the event for a press of button 0 or 1, with the side that pressed it.

        With two controllers, each belongs to a side. With one, each button goes with the knob of
        the same number. If there is only one button, both players share it, so the side is None.
        """
        side = None
        if len(self.in_use) == MAX_CONTROLLERS or controller.has_two_buttons:
            sides = {knob: role.side for role, (_, knob) in self.by_role.items()}
            side = sides[controller.knobs[button]]
        still_down = partial(controller.is_down, button)
        return InputEvent(Action.BUTTON, device=KNOB, side=side, is_still_down=still_down)

    def _add_controller(self, source: Source, order: list[Source]) -> None:
        """Add a controller for a source, if there is room. `order` has the left source first.

        If a controller has stopped working, the new one takes its place. The player whose
        controller still works then stays on the same side.
        """
        gone = [index for index, each in enumerate(self.in_use) if not each.source.is_live]
        if gone:
            self.in_use[gone[0]] = Controller(source, self.known_boards)
        elif len(self.in_use) < MAX_CONTROLLERS:
            self.in_use.append(Controller(source, self.known_boards))
            self.in_use.sort(key=lambda controller: order.index(controller.source))
