"""Gamepads, through SDL's table of makes, so that A is the bottom button on all of them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import copysign
from typing import Any

import pygame

from pong.game.objects import PARTNER
from pong.input.device import Device, Seats
from pong.input.events import GAMEPAD, Action, InputEvent
from pong.input.seat import SEATS

# Shares of a stick's reach.
DEAD_ZONE = 0.3  # XInput allows a stick to rest 0.27 off centre
MAX_DRIFT = 0.5  # a worn one may rest anywhere within this
TREMBLE = 0.05
MENU_TILT = 0.6

RESTS_AFTER = 2  # seconds; no thumb holds a slight tilt still for so long
BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: Action.BUTTON,
    pygame.CONTROLLER_BUTTON_B: Action.BACK,
    pygame.CONTROLLER_BUTTON_START: Action.BACK,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Action.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Action.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Action.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Action.RIGHT,
}
AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: (Action.LEFT, Action.RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (Action.UP, Action.DOWN),
}
GAMEPAD_EVENTS = {
    pygame.CONTROLLERAXISMOTION,
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
}


class Axis:
    """One direction of a stick. It tells a worn stick at rest from one that is being pushed."""

    def __init__(self) -> None:
        self.tilt = self.still_at = 0.0
        self.still_for = 0.0  # seconds

    def move(self, tilt: float) -> None:
        self.tilt = tilt
        if abs(tilt - self.still_at) > TREMBLE:
            self.still_at, self.still_for = tilt, 0

    @property
    def push(self) -> float:
        resting = abs(self.tilt) < MAX_DRIFT and self.still_for > RESTS_AFTER
        beyond = 0 if resting else max(0, abs(self.tilt) - DEAD_ZONE)
        return copysign(beyond / (1 - DEAD_ZONE), self.tilt)


class Gamepad:
    def __init__(self, index: int, device: Any) -> None:
        self.device = device
        # Not as_joystick(): that goes by the index that the pad first had, which may be another's.
        joystick = pygame.joystick.Joystick(index)
        self.id, self.make = joystick.get_instance_id(), joystick.get_guid()
        self.axes = {axis: Axis() for axis in AXES}
        self.held: set[Action] = set()  # buttons, and a stick that is well over

    def handle(self, event: pygame.event.Event) -> Action | None:
        """What has just gone down, if anything."""
        before = set(self.held)
        if event.type == pygame.CONTROLLERAXISMOTION:
            if event.axis in AXES:
                was, tilt = self.axes[event.axis].tilt, event.value / 32768
                self.axes[event.axis].move(tilt)
                for action, sign in zip(AXES[event.axis], (-1, 1), strict=True):
                    if sign * tilt > MENU_TILT:
                        self.held.add(action)
                    elif sign * tilt < MAX_DRIFT <= sign * was:
                        self.held.discard(action)
        elif event.button in BUTTONS and event.type == pygame.CONTROLLERBUTTONDOWN:
            self.held.add(BUTTONS[event.button])
        elif event.button in BUTTONS:
            self.held.discard(BUTTONS[event.button])
        return next(iter(self.held - before), None)

    def is_down(self, action: Action) -> bool:
        return action in self.held and self.device.attached()

    def push(self, *, is_vertical: bool) -> float:
        """-1 to 1: the stick, as far as it is tilted, or else the direction pad."""
        axis = pygame.CONTROLLER_AXIS_LEFTY if is_vertical else pygame.CONTROLLER_AXIS_LEFTX
        back, forth = AXES[axis]
        return self.axes[axis].push or (forth in self.held) - (back in self.held)


class Gamepads(Device):
    """They are numbered as they are plugged in, and each keeps its number if another goes."""

    kind = GAMEPAD

    def __init__(self, is_a_knob: Callable[[int], bool]) -> None:
        self.is_a_knob = is_a_knob  # by id: its stick has been taught, and so gives no speed
        self.by_number: dict[int, Gamepad] = {}
        self.makes: dict[int, str] = {}  # of the one that had each number last
        self.read_at = 0.0
        self.seats = list(SEATS)  # by number

    def serves(self, seat: int) -> bool:
        return self.seats.index(seat) in self.by_number

    def give_way(self, taken: list[int]) -> None:
        """They go to these seats last."""
        self.seats = sorted(SEATS, key=lambda seat: seat in taken)

    def handle(self, event: pygame.event.Event, now: float) -> InputEvent | None:
        if event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            self._take_stock()
        if event.type not in GAMEPAD_EVENTS:
            return None
        if event.type == pygame.CONTROLLERAXISMOTION and self.is_a_knob(event.instance_id):
            return None
        for number, pad in self.by_number.items():
            if pad.id == event.instance_id and (action := pad.handle(event)):
                still_down, side = partial(pad.is_down, action), self.seats[number] % PARTNER
                return InputEvent(action, device=GAMEPAD, side=side, still_down=still_down)
        return None

    def push(self, seats: Seats, *, is_vertical: bool) -> float:
        pushes = [
            pad.push(is_vertical=is_vertical)
            for n, pad in self.by_number.items()
            if self.seats[n] in seats
        ]
        return max(pushes, key=abs) if pushes else 0

    def read(self, now: float) -> list[InputEvent]:
        for pad in self.by_number.values():
            for axis in pad.axes.values():
                axis.still_for += now - self.read_at
        self.read_at = now
        return []

    def release_all(self) -> None:
        """Take every stick as centred, until it next moves."""
        for pad in self.by_number.values():
            pad.axes, pad.held = {axis: Axis() for axis in AXES}, set()

    def _take_stock(self) -> None:
        """A joystick of some kind has come or gone."""
        from pygame._sdl2 import controller  # a megabyte, which most people do not need

        controller.init()
        self.by_number = {n: pad for n, pad in self.by_number.items() if pad.device.attached()}
        for index in filter(controller.is_controller, range(controller.get_count())):
            free = [number for number in SEATS if number not in self.by_number]
            with suppress(RuntimeError):  # pygame's error, for one that was pulled just now
                pad = Gamepad(index, controller.Controller(index))
                if free and all(pad.id != other.id for other in self.by_number.values()):
                    number = next((n for n in free if self.makes.get(n) == pad.make), free[0])
                    self.by_number[number], self.makes[number] = pad, pad.make
