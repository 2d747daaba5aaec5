"""Reads all the input devices, and turns them into paddle positions and input events.

The main loop calls `read` once per frame, and `tick` once per tick.
"""

from collections.abc import Callable, Iterable

import pygame

from pong.game.objects import LEFT, RIGHT, TICK_SECONDS, Paddle, Role
from pong.input.controller.controllers import Controllers
from pong.input.device import Device, Roles
from pong.input.events import DeviceKind, InputEvent
from pong.input.gamepads import Gamepads
from pong.input.gestures import BackAndForthDetector, MenuKnob
from pong.input.held_buttons import HoldTimer, KeyRepeater
from pong.input.keyboard import Keyboard
from pong.input.knob import Knob
from pong.input.mouse import Mouse, Point
from pong.input.seat import AbsoluteInput, Seat
from pong.options.live import LiveOptions

# In seconds:
# One frame adds at most this to the time for which a button has been held. Otherwise a short press
# would count as a long one if the game froze just then.
MAX_HOLD_PER_FRAME = 0.25
SIMULATED_KNOB_LAG = 0.5  # the simulated knob may go on moving for this long after the mouse stops

# A fraction of a paddle's travel, about 4 pixels in a window of 800 by 600.
MIN_REDRAW_DISTANCE = 0.008  # a smaller move can wait for the next frame


class Controls:
    """All the input devices together. The screens get their input only from here."""

    def __init__(
        self, options: LiveOptions, controllers: Controllers, to_court: Callable[[Point], Point]
    ) -> None:
        """Create the devices. `to_court` converts a pixel of the window to a point on the court."""
        self.options = options
        self.seats = [Seat(role) for role in Role]
        # These three dictionaries have an entry for each role that a person is playing.
        self.paddles: dict[Role, Paddle] = {}
        # Whose devices can move this role's paddle. It is {0: (0,), 1: (1,)} for two players. It is
        # {0: (0, 1)} for one player on the left, who may use the right player's keys and knob too.
        self.device_roles: dict[int, Roles] = {}
        self.pushes: dict[Role, float] = {}  # in this frame
        self.gamepads_avoid_knobs = False  # see `assign_paddles`

        self.controllers = controllers
        self.keyboard = Keyboard(options)
        # Some boards with knobs appear to the computer as a gamepad. The function
        # `is_knob_controller` tells `Gamepads` which ones, so that it does not also read their
        # knobs as sticks.
        self.gamepads = Gamepads(controllers.is_knob_controller)
        self.mouse = Mouse(options, controllers, self.paddles, to_court)
        # The order matters. A hint names the first of these that the player has. If two of them
        # push one paddle, the later one wins.
        self.devices: list[Device] = [controllers, self.gamepads, self.mouse, self.keyboard]
        # KNOB and GAMEPAD are each added to this list when one of their buttons is first pressed.
        # Until then, the game cannot know whether a knob controller has a button at all.
        self.devices_with_buttons: list[DeviceKind] = []

        self.menu_knob = MenuKnob(controllers)  # lets a knob move a menu's selection
        self.back_and_forth = BackAndForthDetector()  # a knob turned there and back means "yes"
        self.hold_timer = HoldTimer()  # for choices that are confirmed by holding a button
        self.repeater = KeyRepeater()  # repeats an arrow that is held down
        self.last_input_at = 0.0  # when anyone last did anything on purpose

    def assign_paddles(
        self, paddles: Iterable[Paddle], *, gamepads_avoid_knobs: bool = False
    ) -> None:
        """Set which paddles are moved by people from now on.

        Normally the first gamepad has role 0, the second has role 1, and so on. With
        `gamepads_avoid_knobs`, and more than two roles, they first take the roles that have no
        knob. So in doubles with two knobs and two gamepads, the gamepads go to the partners.
        """
        self.paddles.clear()  # not a new dictionary, because the mouse shares this one
        for paddle in paddles:
            # A player may have several paddles. They move together, so keep only the first.
            self.paddles.setdefault(paddle.role, paddle)
        for role in self.paddles:
            if role.opponent in self.paddles:
                self.device_roles[role] = (role,)
            else:  # someone who plays alone may use the devices of either side
                self.device_roles[role] = (role, role.opponent)
        self.keyboard.court_has_partners = any(role.is_partner for role in self.paddles)
        self.pushes = {}
        self.gamepads_avoid_knobs = gamepads_avoid_knobs and len(self.paddles) > 2
        self.gamepads.avoid_roles([])

    def device_kind_for(self, *roles: int) -> DeviceKind:
        """Return the kind of device that a hint for these roles should name."""
        for device in self.devices:
            if any(device.is_available_to(role) for role in roles):
                return device.kind
        return self.keyboard.kind

    @property
    def uses_mouse(self) -> bool:
        """Return whether the mouse can move a paddle, directly or as the simulated knob."""
        if self.controllers.simulated:
            return True
        return self.mouse.is_available_to(LEFT) or self.mouse.is_available_to(RIGHT)

    @property
    def knob_in_use(self) -> bool:
        """Return whether any paddle is following a knob."""
        return any(isinstance(self.seats[role].owner, Knob) for role in self.paddles)

    def read(
        self, pygame_events: list[pygame.event.Event], now: float, elapsed: float
    ) -> list[InputEvent]:
        """Poll every device, update the seats, and return this frame's input events.

        `elapsed` is the time since the previous frame. Both times are in seconds.
        """
        if self.gamepads_avoid_knobs:
            self.gamepads.avoid_roles(self.controllers.roles_with_knobs)
        events = self._read_devices(pygame_events, now)
        for event in events:
            self._record_use(event, now)
        for role in self.paddles:
            self._update_seat(role, now)

        # Two kinds of turn must not move a menu's selection. Pressing a button shakes the knob
        # beside it, and pointing with the mouse also turns the simulated knob.
        mouse_just_moved = now - self.mouse.moved_at < SIMULATED_KNOB_LAG
        if events or (self.controllers.simulated and mouse_just_moved):
            self.menu_knob.reset()

        events += self.repeater.update(events, now)
        if knobs := self.controllers.knobs(LEFT, RIGHT):
            events += self.menu_knob.update()
            events += self.back_and_forth.update(knobs, now)
        events += self.hold_timer.update(min(elapsed, MAX_HOLD_PER_FRAME))
        return events

    def poll_knobs(self, now: float) -> bool:
        """Read the knobs between two frames. Return whether a paddle moved enough to redraw it."""
        self.controllers.poll(now)
        any_moved = False
        for role in self.paddles:
            # Move the paddle to where its knob is now, unless the change is too small to redraw.
            if self.seats[role].follow_owner(MIN_REDRAW_DISTANCE):
                any_moved = True
        return any_moved

    def tick(self) -> None:
        """Move each player's paddle as far as their keys or gamepad push it in one tick."""
        full_speed_distance = self.options.current.paddle.speed * TICK_SECONDS
        for role, push in self.pushes.items():
            fraction_of_travel = 0.0
            if push:
                fraction_of_travel = push * full_speed_distance / self.paddles[role].travel
            self.seats[role].tick(fraction_of_travel)
        if self.keyboard.tapped:
            # A key that was pressed and released between two ticks pushes for one tick, so that
            # a quick tap is not lost. That tick is over, so now only the held keys push.
            self.keyboard.tapped.clear()
            self.pushes = {role: self._read_push(role) for role in self.paddles}

    def clear_pending_input(self) -> None:
        """Forget input that was meant for the previous screen, so the new one does not get it."""
        self.keyboard.ignore_held_menu_keys()
        self.pushes = {}
        self.repeater.cancel()
        self.back_and_forth = BackAndForthDetector()
        for seat in self.seats:
            # This detector adds up a knob's movement until it is enough to show that a player is
            # there. Movement on the previous screen must not count.
            seat.use_detector.reset()
        self.menu_knob.reset()
        self.hold_timer.cancel()

    def release_all(self) -> None:
        """Make every paddle stop following its knob, mouse or gamepad until that moves again.

        The wizard's pages call this, because they can give a knob to another player.
        """
        self.gamepads.release_all()
        for seat in self.seats:
            seat.release()

    def give_paddles_to_knobs(self) -> None:
        """Give each player's paddle to their knob at once, without waiting for it to turn."""
        self.release_all()
        for role in (LEFT, RIGHT):
            for knob in self.controllers.knobs(role):
                self.seats[role].give_to(knob)

    def _read_devices(
        self, pygame_events: list[pygame.event.Event], now: float
    ) -> list[InputEvent]:
        events = []
        for pygame_event in pygame_events:
            for device in self.devices:
                if event := device.handle(pygame_event, now):
                    events.append(event)
        for device in self.devices:
            events += device.read(now)
        return events

    def _record_use(self, event: InputEvent, now: float) -> None:
        """Record who made this event and when, and that their kind of device has a button."""
        self.last_input_at = now
        if event.side is not None:
            # An event knows only its side, so it counts for that side's main player, whose role
            # has the same number. The game uses the count to tell which sides have someone playing.
            self.seats[event.side].record_use()
        if not event.device.is_keyboard_or_mouse and event.device not in self.devices_with_buttons:
            self.devices_with_buttons.append(event.device)

    def _update_seat(self, role: Role, now: float) -> None:
        """Show a seat what its devices are doing, so that it can choose which one to follow."""
        self.pushes[role] = self._read_push(role)
        pushed = self.pushes[role] != 0
        absolute_inputs: list[AbsoluteInput] = []
        for device in self.devices:
            absolute_inputs += device.absolute_inputs(self.device_roles[role])
        moved = self.seats[role].update(absolute_inputs, pushed=pushed)
        if moved or pushed:
            self.last_input_at = now

    def _read_push(self, role: Role) -> float:
        is_vertical = self.paddles[role].is_vertical
        for device in reversed(self.devices):
            if push := device.push(self.device_roles[role], is_vertical=is_vertical):
                return push
        return 0
