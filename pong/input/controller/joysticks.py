"""USB joysticks and gamepads. Once an axis has been through set-up, it is a knob like any other."""

from array import array
from contextlib import suppress
from itertools import count

import pygame

from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.formats import DetectedFormat
from pong.decoding.problems import Cause, Problem
from pong.decoding.protocol import Reading
from pong.decoding.sketch_calibration import SketchCalibration
from pong.decoding.splitters import MAX_FIELDS
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.names import MAX_NAME_LENGTH
from pong.input.controller.ports import Board
from pong.input.controller.source import Source
from pong.support.text import make_printable

AXIS_SCALE = 32768  # pygame gives -1 to 1, and SDL has this many steps each way


class JoystickSource(Source):
    """One joystick, whose axes are read as if they were a sketch's numbers."""

    encodings = ("joystick",)
    summary = "a calibrated joystick"

    def __init__(self, board: Board, known_boards: KnownBoards) -> None:
        super().__init__(board)
        self.known_boards = known_boards
        self.device: pygame.joystick.JoystickType | None = None  # None while it is unplugged
        self.button_count = 0  # of those that act as a controller's buttons
        self.restart()

    @property
    def is_open(self) -> bool:
        return self.device is not None

    @property
    def is_live(self) -> bool:
        return self.device is not None and self.decoder is not None

    def has_id(self, instance_id: int) -> bool:
        """Return whether this is the joystick that pygame's events call by this id."""
        return self.device is not None and self.device.get_instance_id() == instance_id

    def restart(self, calibration: SketchCalibration | None = None) -> None:
        calibrations = self.known_boards.calibrations(self.board)
        self.decoder = CalibratedDecoder(calibrations[0]) if calibrations else None
        self.format = self.decoder.format if self.decoder else DetectedFormat()

    def poll(self, now: float) -> None:
        """Read the axes and buttons."""
        self.received = b""
        self.readings = []
        device = self.device
        if device is None:
            return
        axis_count = min(device.get_numaxes(), MAX_FIELDS)
        axes = [round(AXIS_SCALE * device.get_axis(axis)) for axis in range(axis_count)]
        self.received = bytes(array("h", axes))
        if self.decoder and (readings := self.decoder.feed(self.received)):
            buttons = sum(device.get_button(bit) << bit for bit in range(self.button_count))
            self.readings = [Reading(reading.knobs, buttons) for reading in readings]
            self.stats.add(self.readings, now)


class Joysticks:
    """Every joystick that has been plugged in during this run."""

    def __init__(self, known_boards: KnownBoards) -> None:
        self.known_boards = known_boards
        self.known: dict[str, JoystickSource] = {}  # by identity; an unplugged one keeps its place

    def handle(self, event: pygame.event.Event) -> None:
        """Follow a JOYDEVICEADDED or JOYDEVICEREMOVED event."""
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # it was unplugged again just now
                self._add(event.device_index)
            return
        for joystick in self.known.values():
            if joystick.device and joystick.has_id(event.instance_id):
                joystick.device.quit()
                joystick.device = None
                joystick.problem = Problem(Cause.UNPLUGGED)

    def _add(self, index: int) -> None:
        from pygame._sdl2 import controller  # a megabyte, which most people do not need

        device = pygame.joystick.Joystick(index)
        if any(joystick.device is device for joystick in self.known.values()):
            return
        identity = self._free_identity(device.get_guid())
        if identity not in self.known:
            name = make_printable(device.get_name() or "Joystick")[:MAX_NAME_LENGTH]
            self.known[identity] = JoystickSource(Board(name, name, identity), self.known_boards)
        joystick = self.known[identity]
        joystick.device = device
        joystick.problem = None
        controller.init()
        is_gamepad = controller.is_controller(index)  # its buttons have their meanings already
        joystick.button_count = 0 if is_gamepad else min(2, device.get_numbuttons())

    def _free_identity(self, make: str) -> str:
        """Return an identity. Two of one make are told apart by the order of plugging them in."""
        identities = (f"joystick {make} {number}" for number in count(1))
        return next(
            identity
            for identity in identities
            if identity not in self.known or not self.known[identity].is_open
        )
