"""Defines the base class of the input devices: keyboard, mouse, gamepads and knob controllers.

To add a new kind of device, write a subclass and add it to `Controls.devices` in controls.py.
"""

import pygame

from pong.input.events import DeviceKind, InputEvent
from pong.input.seat import AbsoluteInput

# The roles whose devices can move one paddle. The paddle's own role is first. There is a second
# when nobody plays on the other side, because the player may then use that side's devices too.
Roles = tuple[int, ...]


class Device:
    """One kind of input device. A subclass overrides `kind`, and the methods that apply to it."""

    @property
    def kind(self) -> DeviceKind:
        """Return the text that hints use for this device, such as the names of its buttons."""
        raise NotImplementedError

    def is_available_to(self, role: int) -> bool:
        """Return whether this role has a working device of this kind, so that hints can name it."""
        return False

    def handle(self, event: pygame.event.Event, now: float) -> InputEvent | None:
        """Return the input event that a pygame event means, or None. `now` is in seconds.

        Every device is given every pygame event, and ignores those that are not its own.
        """
        return None

    def read(self, now: float) -> list[InputEvent]:
        """Return the input events that do not come from pygame. It is called once per frame."""
        return []

    def absolute_inputs(self, roles: Roles) -> list[AbsoluteInput]:
        """Return this device's absolute inputs that belong to these roles."""
        return []

    def push(self, roles: Roles, *, is_vertical: bool) -> float:
        """Return the speed that these roles give their paddle, as a key does.

        -1 is full speed up, 1 is full speed down, and 0 is no push. For a paddle that is not
        vertical, -1 is left and 1 is right.
        """
        return 0
