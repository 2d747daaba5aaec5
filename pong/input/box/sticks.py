"""USB joysticks. Once one of its axes has been taught, a joystick is a box like any other."""

from contextlib import suppress
from itertools import count

import pygame

from pong.input.box.memory import Memory
from pong.input.box.names import LONGEST_NAME
from pong.input.box.ports import Board
from pong.sketches.decoder import Style
from pong.sketches.fields import MOST_FIELDS, Row
from pong.sketches.lesson import Lesson
from pong.sketches.pace import Pace
from pong.sketches.protocol import Reading
from pong.sketches.taught import Taught
from pong.support.text import printable

AXIS_SCALE = 32768


class Stick:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.device: pygame.joystick.JoystickType | None = None
        self.decoder: Taught | None = None
        self.readings: list[Reading] = []
        self.pace = Pace(0, 0)

    @property
    def live(self) -> bool:
        return bool(self.device and self.decoder)

    @property
    def style(self) -> Style:
        return self.decoder.style if self.decoder else Style()

    @property
    def trouble(self) -> str:
        return "" if self.device else f"{self.board} was unplugged."

    @property
    def summary(self) -> str:
        return "a joystick, taught"

    def rows(self) -> list[Row]:
        if not (device := self.device):
            return []
        axes = range(min(device.get_numaxes(), MOST_FIELDS))
        return [Row("axes", tuple(round(AXIS_SCALE * device.get_axis(axis)) for axis in axes))]

    def poll(self, now: float, with_buttons: bool) -> None:
        self.readings = []
        if self.device and self.decoder:
            numbers = range(min(2, self.device.get_numbuttons()) if with_buttons else 0)
            buttons = sum(self.device.get_button(n) << n for n in numbers)
            self.readings = [
                Reading(each.knobs, buttons) for each in self.decoder.read(self.rows())
            ]
        if self.readings:
            self.pace.note(self.readings, now)

    def light(self, leds: int) -> None:
        """It has no LEDs."""

    def send(self, command: bytes) -> None:
        """It has no piezo."""


class Sticks:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.known: dict[str, Stick] = {}  # by identity; one that is pulled keeps its place

    @property
    def taught(self) -> list[Stick]:
        return [stick for stick in self.known.values() if stick.decoder]

    def is_taught(self, instance_id: int) -> bool:
        devices = (stick.device for stick in self.taught)
        return any(device and device.get_instance_id() == instance_id for device in devices)

    def handle(self, event: pygame.event.Event) -> None:
        """A joystick has been plugged in, or pulled."""
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # it was pulled just now
                self._add(pygame.joystick.Joystick(event.device_index))
            return
        for stick in self.known.values():
            if stick.device and stick.device.get_instance_id() == event.instance_id:
                stick.device.quit()
                stick.device = None

    def teach(self, stick: Stick, lesson: Lesson | None) -> None:
        """With no lesson, it forgets what it was taught."""
        self.memory.teach(stick.board, lesson)
        self._load_lesson(stick)

    def _load_lesson(self, stick: Stick) -> None:
        lesson = self.memory.lesson(stick.board)
        stick.decoder = Taught(lesson) if lesson else None

    def _add(self, device: pygame.joystick.JoystickType) -> None:
        """Two of the same make are told apart by the order in which they were plugged in."""
        if any(stick.device is device for stick in self.known.values()):
            return
        identities = (f"joystick {device.get_guid()} {n}" for n in count(1))
        identity = next(
            one for one in identities if one not in self.known or not self.known[one].device
        )
        name = printable(device.get_name() or "Joystick")[:LONGEST_NAME]
        stick = self.known.setdefault(identity, Stick(Board(name, name, identity)))
        stick.device = device
        self._load_lesson(stick)
