"""What every kind of device can be asked. A new kind is a subclass, and a line in controls.py."""

import pygame

from pong.input.events import DeviceKind, InputEvent
from pong.input.seat import AbsoluteInput

Seats = tuple[int, ...]  # whose devices move one paddle, its own first


class Device:
    @property
    def kind(self) -> DeviceKind:
        raise NotImplementedError

    def serves(self, seat: int) -> bool:
        """Whether this player has one that works, for the hints."""
        return False

    def handle(self, event: pygame.event.Event, now: float) -> InputEvent | None:
        """It is shown each of the window's events."""
        return None

    def read(self, now: float) -> list[InputEvent]:
        """Once a frame, for a device that does not send events."""
        return []

    def absolute_inputs(self, seats: Seats) -> list[AbsoluteInput]:
        """For a device whose place is the paddle's place."""
        return []

    def push(self, seats: Seats, *, is_vertical: bool) -> float:
        """For one that gives the paddle a speed: -1 is up or left, and 1 down or right."""
        return 0
