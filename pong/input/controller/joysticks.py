"""Lets a USB joystick or a gamepad be used as a knob controller.

In the wizard, the player moves an axis from end to end, as if it were a knob. Once it has a
calibration, the joystick is live. So that the same code can handle joysticks and Arduinos, a
joystick is described by a `Board`, and its axes are packed into bytes as if they had come from a
serial port.

source.py describes the inherited attributes, and the methods that have no docstring here.
"""

import logging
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

AXIS_SCALE = 32768  # pygame gives an axis as -1 to 1; this turns it back into a 16-bit integer
MAX_BUTTONS = 2  # a knob controller has no more than this

log = logging.getLogger(__name__)


class JoystickSource(Source):
    """One joystick, whose axes are read as if they were a sketch's numbers."""

    encodings = ("joystick",)  # tells the wizard how to split this source's bytes into numbers
    summary = "a calibrated joystick"

    def __init__(self, board: Board, known_boards: KnownBoards) -> None:
        super().__init__(board)
        self.known_boards = known_boards
        self.device: pygame.joystick.JoystickType | None = None  # None while it is unplugged
        self.button_count = 0  # how many of its buttons are used as a knob controller's buttons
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
        """Load the newest saved calibration. The argument is not needed, as it has been saved."""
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
        axis_count = min(device.get_numaxes(), MAX_FIELDS)  # the most numbers that a decoder takes
        axes = [round(AXIS_SCALE * device.get_axis(axis)) for axis in range(axis_count)]
        self.received = bytes(array("h", axes))  # "h" stores each as a signed 16-bit integer
        if self.decoder and (readings := self.decoder.feed(self.received)):
            # One bit for each button that is down: 1 is the first, 2 the second, and 3 both.
            buttons = sum(device.get_button(bit) << bit for bit in range(self.button_count))
            self.readings = [Reading(reading.knobs, buttons) for reading in readings]
            self.stats.add(self.readings, now)


class Joysticks:
    """Every joystick that has been plugged in during this run."""

    def __init__(self, known_boards: KnownBoards) -> None:
        self.known_boards = known_boards
        # By identity (see `_free_identity`). An unplugged joystick stays here, so that it belongs
        # to the same player when it is plugged in again.
        self.known: dict[str, JoystickSource] = {}

    def handle(self, event: pygame.event.Event) -> None:
        """Follow a JOYDEVICEADDED or JOYDEVICEREMOVED event."""
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # it was unplugged again just now
                self._add(event.device_index)
            return
        for joystick in self.known.values():
            if joystick.device and joystick.has_id(event.instance_id):
                log.info("Joystick unplugged: %s.", joystick.board)
                joystick.device.quit()
                joystick.device = None
                joystick.problem = Problem(Cause.UNPLUGGED)

    def _add(self, index: int) -> None:
        # This is pygame's module for gamepads. It takes a megabyte of memory, so it is imported
        # only when a joystick is plugged in.
        from pygame._sdl2 import controller

        device = pygame.joystick.Joystick(index)
        if any(joystick.device is device for joystick in self.known.values()):
            return
        identity = self._free_identity(device.get_guid())
        if identity not in self.known:
            name = make_printable(device.get_name() or "Joystick")[:MAX_NAME_LENGTH]
            board = Board(device=name, name=name, identity=identity)
            self.known[identity] = JoystickSource(board, self.known_boards)
        joystick = self.known[identity]
        joystick.device = device
        joystick.problem = None
        controller.init()
        # A gamepad's buttons are handled by gamepads.py, so they must not be read here as well.
        is_gamepad = controller.is_controller(index)
        log.info("%s plugged in: %s.", "Gamepad" if is_gamepad else "Joystick", joystick.board)
        joystick.button_count = 0 if is_gamepad else min(MAX_BUTTONS, device.get_numbuttons())

    def _free_identity(self, model_id: str) -> str:
        """Return a name to save a joystick under, which no connected joystick is using.

        Joysticks of one model have the same id, so they are numbered in the order of plugging in.
        """
        identities = (f"joystick {model_id} {number}" for number in count(1))
        return next(
            identity
            for identity in identities
            if identity not in self.known or not self.known[identity].is_open
        )
