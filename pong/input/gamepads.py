"""Reads gamepads. The left stick and the direction pad move a paddle, and work the menus.

pygame is built on a library called SDL, which has a table of gamepad models. Thanks to that table,
"A" is the button with that letter, even on a Nintendo pad, or else the bottom one. SDL's word for a
gamepad is "controller", so in this file pygame's `CONTROLLER` names have nothing to do with knob
controllers. A device that is not in the table, such as a cheap pad or an arcade encoder, is
*unmapped*. SDL treats it as a plain joystick.

A stick's *tilt* goes from -1 (fully up or left) to 1 (fully down or right). Its push has the same
scale.

A gamepad is known by three different values:

    index    Its place in pygame's list of joysticks. It can change when another is unplugged.
    id       What pygame's events call it. It stays the same until the gamepad is unplugged.
    number   From 0 to 3, given by this file. It decides which role the gamepad has.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import copysign
from typing import Any

import pygame

from pong.game.objects import Role
from pong.input.device import Device, Roles
from pong.input.events import GAMEPAD, Action, InputEvent

AXIS_FULL_SCALE = 32768  # the size of SDL's value for a full tilt

# As fractions of a full tilt:
DEAD_ZONE = 0.3  # a smaller tilt is ignored, because a good Xbox stick may rest 0.27 off centre
MAX_DRIFT = 0.5  # a worn stick may rest anywhere within this
MAX_JITTER = 0.05  # a stick that moves by no more than this counts as still
MENU_TILT = 0.6  # a bigger tilt counts as pressing an arrow

# In seconds. A thumb cannot hold a slight tilt perfectly still for this long. So such a tilt is a
# worn stick at rest, and it stops moving the paddle.
REST_TIME = 2

BUTTON_ACTIONS = {
    pygame.CONTROLLER_BUTTON_A: Action.BUTTON,
    pygame.CONTROLLER_BUTTON_B: Action.BACK,
    pygame.CONTROLLER_BUTTON_START: Action.BACK,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Action.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Action.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Action.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Action.RIGHT,
}
# The actions for a negative tilt and for a positive tilt.
AXIS_ACTIONS = {
    pygame.CONTROLLER_AXIS_LEFTX: (Action.LEFT, Action.RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (Action.UP, Action.DOWN),
}
GAMEPAD_EVENTS = {
    pygame.CONTROLLERAXISMOTION,
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
}

# An unmapped device's axes 0 and 1 act as the left stick, whose axes have the same numbers. Its
# *hat* is its direction pad.
JOYSTICK_BUTTON_ACTIONS = {0: Action.BUTTON, 1: Action.BACK}
JOYSTICK_EVENTS = {
    pygame.JOYAXISMOTION,
    pygame.JOYHATMOTION,
    pygame.JOYBUTTONDOWN,
    pygame.JOYBUTTONUP,
}


class Axis:
    """A stick's tilt along x or y. It can tell a worn stick at rest from one that is pushed."""

    def __init__(self) -> None:
        self.tilt = 0.0
        self.still_tilt = 0.0  # the tilt after the last move that was more than jitter
        self.still_time = 0.0  # seconds since that move

    def move(self, tilt: float) -> None:
        """Record a new tilt."""
        self.tilt = tilt
        if abs(tilt - self.still_tilt) > MAX_JITTER:
            self.still_tilt = tilt
            self.still_time = 0

    @property
    def push(self) -> float:
        """Return the speed that this gives a paddle: 0 in the dead zone, and up to -1 or 1."""
        if abs(self.tilt) < MAX_DRIFT and self.still_time > REST_TIME:
            return 0
        beyond_dead_zone = max(0, abs(self.tilt) - DEAD_ZONE)
        return copysign(beyond_dead_zone / (1 - DEAD_ZONE), self.tilt)


class Gamepad:
    """One gamepad that is plugged in."""

    def __init__(self, index: int, device: Any) -> None:
        """Wrap `device`, pygame's `Controller` object for the joystick at this index."""
        self.device = device
        # `device.as_joystick()` would be wrong here. It uses the index that the gamepad had at
        # first, which may belong to another gamepad by now.
        joystick = pygame.joystick.Joystick(index)
        self.id = joystick.get_instance_id()
        self.model = joystick.get_guid()  # the same for every gamepad of one model
        self.axes = {axis: Axis() for axis in AXIS_ACTIONS}
        # The actions of the buttons that are down. A stick that is tilted far counts as an arrow.
        self.held: set[Action] = set()

    def handle(self, event: pygame.event.Event) -> Action | None:
        """Apply one of this gamepad's events. Return the action that it starts, or None."""
        held_before = set(self.held)
        self._apply(event)
        started = self.held - held_before
        return started.pop() if started else None

    def is_down(self, action: Action) -> bool:
        """Return whether the button for this action is held, and the gamepad is still there."""
        return action in self.held and self.is_attached()

    def is_attached(self) -> bool:
        """Return whether it is still plugged in."""
        return bool(self.device.attached())

    def push(self, *, is_vertical: bool) -> float:
        """Return a paddle's speed, from -1 to 1, from the stick or else from the direction pad."""
        axis = pygame.CONTROLLER_AXIS_LEFTY if is_vertical else pygame.CONTROLLER_AXIS_LEFTX
        if stick_push := self.axes[axis].push:
            return stick_push
        negative, positive = AXIS_ACTIONS[axis]
        push = 0
        if negative in self.held:
            push -= 1
        if positive in self.held:
            push += 1
        return push

    def release_all(self) -> None:
        """Treat the stick as centred and the buttons as up, until they next change."""
        self.axes = {axis: Axis() for axis in AXIS_ACTIONS}
        self.held = set()

    def _apply(self, event: pygame.event.Event) -> None:
        if event.type == pygame.CONTROLLERAXISMOTION and event.axis in AXIS_ACTIONS:
            self._move_axis(event.axis, event.value / AXIS_FULL_SCALE)
        elif event.type != pygame.CONTROLLERAXISMOTION and event.button in BUTTON_ACTIONS:
            is_down = event.type == pygame.CONTROLLERBUTTONDOWN
            self._set_held(BUTTON_ACTIONS[event.button], is_down=is_down)

    def _set_held(self, action: Action, *, is_down: bool) -> None:
        if is_down:
            self.held.add(action)
        else:
            self.held.discard(action)

    def _move_axis(self, axis: int, tilt: float) -> None:
        """Record a tilt, and press or release the arrow that it stands for.

        The arrow is pressed beyond `MENU_TILT`, but released only on the way back past
        `MAX_DRIFT`. So a stick that shakes near either limit does not press it again and again.
        """
        previous_tilt = self.axes[axis].tilt
        self.axes[axis].move(tilt)
        negative, positive = AXIS_ACTIONS[axis]
        for action, sign in ((negative, -1), (positive, 1)):
            if sign * tilt > MENU_TILT:
                self.held.add(action)
            elif sign * tilt < MAX_DRIFT <= sign * previous_tilt:
                self.held.discard(action)


class UnmappedGamepad(Gamepad):
    """A gamepad that SDL has no names for. It plays by its first axes, its hat and two buttons."""

    def __init__(self, index: int) -> None:
        super().__init__(index, pygame.joystick.Joystick(index))
        # Any other axis may be a knob, which would push for ever from wherever it rests.
        self.axes_seen_at_centre: set[int] = set()

    def is_attached(self) -> bool:
        return bool(self.device.get_init())  # joysticks.py closes it when it is unplugged

    def _apply(self, event: pygame.event.Event) -> None:
        if event.type == pygame.JOYAXISMOTION:
            if abs(event.value) < MAX_DRIFT:
                self.axes_seen_at_centre.add(event.axis)
            if event.axis in AXIS_ACTIONS and event.axis in self.axes_seen_at_centre:
                self._move_axis(event.axis, event.value)
        elif event.type == pygame.JOYHATMOTION:
            x, y = event.value  # each is -1, 0 or 1; unlike a stick's, y is 1 for up
            self._set_held(Action.LEFT, is_down=x < 0)
            self._set_held(Action.RIGHT, is_down=x > 0)
            self._set_held(Action.UP, is_down=y > 0)
            self._set_held(Action.DOWN, is_down=y < 0)
        elif event.button in JOYSTICK_BUTTON_ACTIONS:
            is_down = event.type == pygame.JOYBUTTONDOWN
            self._set_held(JOYSTICK_BUTTON_ACTIONS[event.button], is_down=is_down)


class Gamepads(Device):
    """All the gamepads, as one input device.

    They are numbered from 0 as they are plugged in. Each keeps its number if another is unplugged.
    An unmapped device gets a number only when someone uses it, because some mice and keyboards
    also claim to be joysticks.
    """

    kind = GAMEPAD

    def __init__(self, is_knob_controller: Callable[[int], bool]) -> None:
        # Some boards with knobs appear to the computer as a gamepad, with a knob as the stick.
        # Given a gamepad's id, this says whether the player has set it up as such a board. Its
        # "stick" then gives the paddle a position, so it must not give it a speed as well.
        self.is_knob_controller = is_knob_controller
        self.by_number: dict[int, Gamepad] = {}
        self.unmapped: dict[int, UnmappedGamepad] = {}  # by id, with or without a number
        self.last_models: dict[int, str] = {}  # the model of the gamepad that last had each number
        self.role_by_number = list(Role)  # until `avoid_roles` changes the order
        self.last_read_at = 0.0

    def is_available_to(self, role: int) -> bool:
        return self.role_by_number.index(Role(role)) in self.by_number

    def avoid_roles(self, taken: list[Role]) -> None:
        """Give the gamepads the other roles first, and the `taken` roles last.

        For example, if knobs have taken roles 0 and 1, the first two gamepads get roles 2 and 3.
        """
        free_roles = [role for role in Role if role not in taken]
        taken_roles = [role for role in Role if role in taken]
        self.role_by_number = free_roles + taken_roles

    def handle(self, event: pygame.event.Event, now: float) -> InputEvent | None:
        if event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            self._rescan()
        gamepad = self._gamepad_for(event)
        action = gamepad.handle(event) if gamepad else None
        if not gamepad or not action:
            return None
        self._add(gamepad)  # an unmapped one may have no number yet
        for number, numbered_gamepad in self.by_number.items():
            if numbered_gamepad is gamepad:
                side = self.role_by_number[number].side
                still_down = partial(gamepad.is_down, action)
                return InputEvent(action, device=GAMEPAD, side=side, is_still_down=still_down)
        return None

    def push(self, roles: Roles, *, is_vertical: bool) -> float:
        """Return the strongest push of these roles' gamepads, from -1 to 1."""
        pushes = [
            gamepad.push(is_vertical=is_vertical)
            for number, gamepad in self.by_number.items()
            if self.role_by_number[number] in roles
        ]
        return max(pushes, key=abs, default=0)

    def read(self, now: float) -> list[InputEvent]:
        """Count how long each stick has been still. Return no events: those come from `handle`."""
        for gamepad in self.by_number.values():
            for axis in gamepad.axes.values():
                axis.still_time += now - self.last_read_at
        self.last_read_at = now
        return []

    def release_all(self) -> None:
        """Treat every stick as centred and every button as up, until it next changes."""
        for number, gamepad in list(self.by_number.items()):
            gamepad.release_all()
            # It may just have been set up as a knob controller, which needs no number.
            if gamepad.id in self.unmapped and self.is_knob_controller(gamepad.id):
                del self.by_number[number]

    def _gamepad_for(self, event: pygame.event.Event) -> Gamepad | None:
        """Return the gamepad that should handle this event, if any."""
        # SDL reports a mapped gamepad twice: as a joystick, and as a gamepad.
        if event.type in JOYSTICK_EVENTS and not self.is_knob_controller(event.instance_id):
            return self.unmapped.get(event.instance_id)
        if event.type not in GAMEPAD_EVENTS:
            return None
        if event.type == pygame.CONTROLLERAXISMOTION and self.is_knob_controller(event.instance_id):
            return None
        return next((pad for pad in self.by_number.values() if pad.id == event.instance_id), None)

    def _rescan(self) -> None:
        """Drop the gamepads that have been unplugged, and add the new ones."""
        # Imported here because it uses a megabyte of memory, and most people have no gamepad.
        from pygame._sdl2 import controller

        controller.init()
        self.by_number = {
            number: gamepad for number, gamepad in self.by_number.items() if gamepad.is_attached()
        }
        self.unmapped = {id: pad for id, pad in self.unmapped.items() if pad.is_attached()}
        for index in range(controller.get_count()):
            with suppress(RuntimeError):  # pygame raises it if the gamepad was just unplugged
                if controller.is_controller(index):
                    self._add(Gamepad(index, controller.Controller(index)))
                else:
                    gamepad = UnmappedGamepad(index)
                    self.unmapped.setdefault(gamepad.id, gamepad)

    def _add(self, gamepad: Gamepad) -> None:
        """Give a gamepad a number, unless it has one already or all four are in use.

        A free number that the same model had before is preferred, so that a player who plugs
        their gamepad back in gets their own role again.
        """
        free_numbers = [number for number in range(len(Role)) if number not in self.by_number]
        has_number = any(gamepad.id == other.id for other in self.by_number.values())
        if has_number or not free_numbers:
            return
        same_model = [
            number for number in free_numbers if self.last_models.get(number) == gamepad.model
        ]
        number = same_model[0] if same_model else free_numbers[0]
        self.by_number[number] = gamepad
        self.last_models[number] = gamepad.model
