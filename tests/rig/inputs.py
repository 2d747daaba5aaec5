"""Small replacements for the objects that the input devices depend on."""

from types import SimpleNamespace

import pygame

from pong.game.objects import FACING_RIGHT, FACING_UP, LEFT, Paddle, Role
from pong.input.device import Device
from pong.input.events import KNOB
from pong.input.knob import Knob
from pong.options.keys import SCANCODES
from pong.options.schema import KeyOptions


class FakeControllers(Device):
    """Has a knob at each of the given positions, in the order of the seats."""

    kind = KNOB

    def __init__(self, *positions):
        self.all_knobs = [Knob() for _ in positions]
        self.roles_with_knobs = list(range(len(positions)))
        self.simulated = None
        self.pending_events = []
        self.polled_at = None
        self.turn_to(*positions)

    def turn_to(self, *positions):
        for knob, position in zip(self.all_knobs, positions, strict=True):
            knob.position = position

    def knobs(self, *roles):
        return [knob for role, knob in enumerate(self.all_knobs) if role in roles]

    def absolute_inputs(self, roles):
        return self.knobs(*roles)

    def is_available_to(self, role):
        return bool(self.knobs(role))

    def is_knob_controller(self, joystick_id):
        return False

    def poll(self, now):
        self.polled_at = now

    def read(self, now):
        events, self.pending_events = self.pending_events, []
        return events


def make_options(left_mouse=False, right_mouse=False, **keys):
    """Return settings in which keys move a paddle by 5 units per tick."""
    current = SimpleNamespace(
        keys=KeyOptions(**keys),
        left=SimpleNamespace(mouse=left_mouse),
        right=SimpleNamespace(mouse=right_mouse),
        paddle=SimpleNamespace(speed=600),
    )
    return SimpleNamespace(current=current)


def make_paddle(role=LEFT, is_vertical=True):
    """Return a paddle that has 500 units of travel."""
    facing = FACING_RIGHT if is_vertical else FACING_UP
    paddle = Paddle(Role(role).side, facing, 0, partner=Role(role).is_partner)
    paddle.resize(100, 10)
    return paddle


def key_down(name):
    return pygame.event.Event(pygame.KEYDOWN, scancode=SCANCODES[name])


def key_up(name):
    return pygame.event.Event(pygame.KEYUP, scancode=SCANCODES[name])
