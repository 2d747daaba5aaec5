"""USB joysticks. Once one of its axes has been taught, a joystick is a box like any other."""

from array import array
from contextlib import suppress
from itertools import count

import pygame

from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.decoder import DetectedFormat
from pong.decoding.protocol import Reading
from pong.decoding.sketch_calibration import SketchCalibration
from pong.decoding.splitters import MOST_FIELDS
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.names import LONGEST_NAME
from pong.input.controller.ports import Board
from pong.input.controller.source import Source
from pong.support.text import printable

AXIS_SCALE = 32768


class JoystickSource(Source):
    encodings = ("joystick",)
    summary = "a joystick, taught"

    def __init__(self, board: Board, known_boards: KnownBoards) -> None:
        super().__init__(board)
        self.known_boards = known_boards
        self.device: pygame.joystick.JoystickType | None = None
        self.buttons = 0  # how many of them are a box's
        self.start_over()

    @property
    def is_open(self) -> bool:
        return bool(self.device)

    @property
    def live(self) -> bool:
        return bool(self.device and self.decoder)

    @property
    def trouble(self) -> str:
        return "" if self.device else f"{self.board} was unplugged."

    def has_id(self, instance_id: int) -> bool:
        return self.device is not None and self.device.get_instance_id() == instance_id

    def start_over(self, lesson: SketchCalibration | None = None) -> None:
        self.decoder = next(map(CalibratedDecoder, self.known_boards.lessons(self.board)), None)
        self.style = self.decoder.style if self.decoder else DetectedFormat()

    def poll(self, now: float) -> None:
        self.received, self.readings = b"", []
        if not (device := self.device):
            return
        axes = range(min(device.get_numaxes(), MOST_FIELDS))
        self.received = bytes(array("h", (round(AXIS_SCALE * device.get_axis(n)) for n in axes)))
        if self.decoder and (readings := self.decoder.feed(self.received)):
            buttons = sum(device.get_button(n) << n for n in range(self.buttons))
            self.readings = [Reading(each.knobs, buttons) for each in readings]
            self.stats.note(self.readings, now)


class Joysticks:
    def __init__(self, known_boards: KnownBoards) -> None:
        self.known_boards = known_boards
        self.known: dict[
            str, JoystickSource
        ] = {}  # by identity; one that is pulled keeps its place

    def handle(self, event: pygame.event.Event) -> None:
        """A joystick has been plugged in, or pulled."""
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # it was pulled just now
                self._add(event.device_index)
            return
        for stick in self.known.values():
            if stick.device and stick.has_id(event.instance_id):
                stick.device.quit()
                stick.device = None

    def _add(self, index: int) -> None:
        """Two of the same make are told apart by the order in which they were plugged in."""
        from pygame._sdl2 import controller  # a megabyte, which most people do not need

        device = pygame.joystick.Joystick(index)
        if any(stick.device is device for stick in self.known.values()):
            return
        identities = (f"joystick {device.get_guid()} {n}" for n in count(1))
        identity = next(
            one for one in identities if one not in self.known or not self.known[one].device
        )
        name = printable(device.get_name() or "Joystick")[:LONGEST_NAME]
        stick = self.known.setdefault(
            identity, JoystickSource(Board(name, name, identity), self.known_boards)
        )
        stick.device = device
        controller.init()
        is_a_gamepad = controller.is_controller(index)  # whose buttons have their meanings already
        stick.buttons = 0 if is_a_gamepad else min(2, device.get_numbuttons())
