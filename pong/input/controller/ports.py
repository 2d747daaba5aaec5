"""Lists the USB serial devices that are plugged in, and opens their ports with pyserial.

A port's name, such as COM3, can change whenever a board is plugged in. So each board also gets an
*identity*, by which the game remembers it. That is its USB ID (its vendor and product numbers) and
its serial number, as in `2341:0043 95736323632351E0`. Many cheap boards have no serial number of
their own. Their identity has the USB socket instead, as in `1a86:7523 at 1-3`.

Listing and opening can each take seconds, so the game calls these functions on a worker thread.
"""

import errno
import logging
import os
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pong.input.controller.names import device_name, usb_id_of

if TYPE_CHECKING:
    from serial.tools.list_ports_common import ListPortInfo

# The exceptions that pyserial raises when a port fails.
if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS = (OSError, ValueError, termios.error)

R4_WIFI_USB_ID = "2341:1002"  # the Arduino Uno R4 WiFi
R4_BOOTLOADER_BAUD = 2400  # its USB chip treats this baud rate as a command to start the bootloader
APPLE_PORT_PREFIXES = ("/dev/cu.usbserial", "/dev/cu.usbmodem")  # the ports of macOS's own drivers
WINDOWS_PORT_PREFIX = "\\\\.\\"  # COM3 can also be written as \\.\COM3
MIN_SERIAL_NUMBER_LENGTH = 5  # without leading zeros; a shorter one, like 0001, is a default
# Serial numbers that begin like this are given to whole batches of boards.
SHARED_SERIAL_PREFIXES = ("A50285BI", "0123456789", "123456789", "HID")

log = logging.getLogger(__name__)


class Port(Protocol):
    """The parts of pyserial's `Serial` class that the game uses."""

    baudrate: int

    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> int | None: ...
    def reset_input_buffer(self) -> None: ...
    def close(self) -> None: ...


class Board(NamedTuple):
    """A device on a serial port. It may be a knob controller, or something else like a printer."""

    device: str  # the port's current name, such as COM3 or /dev/ttyACM0
    name: str  # what the player sees, such as Arduino Uno
    identity: str  # what the game remembers it by, whatever its port is called
    has_unique_serial: bool = False  # whether it has a serial number that no other device has
    # The same as `identity`, but without the USB socket: "1a86:7523" for "1a86:7523 at 1-3".
    # It is empty if the port is not USB.
    usb_identity: str = ""
    alias: str = ""  # another name for the same port, if macOS has two USB drivers for it

    def is_on_port(self, port: str) -> bool:
        """Return whether `port` is one of the names of this board's port."""
        if not port:
            return False
        return any(is_same_port(name, port) for name in (self.device, self.alias) if name)

    def supports_baud(self, baud: int | None) -> bool:
        """Return whether it is safe to open this board at this baud rate."""
        return not (baud == R4_BOOTLOADER_BAUD and self.usb_identity.startswith(R4_WIFI_USB_ID))

    def __str__(self) -> str:
        return self.device if self.name == self.device else f"{self.name} on {self.device}"


def list_boards(preferred_port: str = "") -> list[Board]:
    """Return the USB serial devices that are plugged in, without opening any of them.

    A board whose port has two names is listed once. It gets `preferred_port` if that is one of
    the two, or else the name from the driver of its chip's maker.
    """
    from serial.tools import list_ports  # imported here so that the game starts sooner

    _log_pyserial_version()
    try:
        # `vid` and `pid` are the vendor and product numbers. Only USB devices have them.
        ports = sorted(port for port in list_ports.comports() if port.vid is not None)
    except (OSError, TypeError):  # pyserial fails if a device is unplugged while it is listing
        return []
    aliases = _find_aliases(ports, preferred_port)
    ports = [port for port in ports if port.device not in aliases.values()]
    boards = []
    for port in ports:
        unique = _has_unique_serial_number(port, ports)
        if unique:
            usb_identity = f"{usb_id_of(port)} {port.serial_number}"
            identity = usb_identity
        else:
            usb_identity = usb_id_of(port)
            identity = f"{usb_identity} at {port.location or port.device}"
        board = Board(
            device=port.device,
            name=device_name(port),
            identity=identity,
            has_unique_serial=unique,
            usb_identity=usb_identity,
            alias=aliases.get(port.device, ""),
        )
        boards.append(board)
    return boards


@cache  # so that it runs only once
def _log_pyserial_version() -> None:
    import serial

    log.info("pyserial %s.", serial.__version__)


def _has_unique_serial_number(port: "ListPortInfo", all_ports: Sequence["ListPortInfo"]) -> bool:
    number = port.serial_number or ""
    if len(number.lstrip("0")) < MIN_SERIAL_NUMBER_LENGTH:
        return False
    if number.startswith(SHARED_SERIAL_PREFIXES):
        return False
    if "&" in number:  # for a board that has none, Windows reports the socket: 5&239973E5&0&6
        return False
    counts = Counter((other.vid, other.pid, other.serial_number) for other in all_ports)
    return counts[port.vid, port.pid, number] == 1


def _find_aliases(ports: Sequence["ListPortInfo"], preferred_port: str) -> dict[str, str]:
    """Find the ports that are listed twice. Return a map from the name to use to the other name.

    That happens on macOS when the driver of a chip's maker is installed as well as Apple's own.
    """
    aliases = {}
    for usb_socket in {port.location for port in ports if port.location}:
        names = [port.device for port in ports if port.location == usb_socket]
        apple_names = [name for name in names if name.startswith(APPLE_PORT_PREFIXES)]
        maker_names = [name for name in names if name not in apple_names]
        if len(apple_names) != len(maker_names):
            continue  # these are not pairs; one adapter can have several real ports
        for maker_name, apple_name in zip(maker_names, apple_names, strict=True):
            if is_same_port(apple_name, preferred_port):
                aliases[apple_name] = maker_name
            else:
                aliases[maker_name] = apple_name
    return aliases


def is_same_port(first: str, second: str) -> bool:
    """Return whether two port names mean the same port, as com3 and COM3 do on Windows."""
    return _normalize_port_name(first) == _normalize_port_name(second)


def _normalize_port_name(name: str) -> str:
    if sys.platform == "win32":  # `realpath` must not be used here, because it would open the port
        return name.upper().removeprefix(WINDOWS_PORT_PREFIX)
    # macOS has every port as both /dev/tty.X and /dev/cu.X, and pyserial lists the second.
    return os.path.realpath(name).replace("/dev/tty.", "/dev/cu.")


def open_board(board: Board, baud: int) -> Port:
    """Open a board's port, after checking that the port does not belong to another device by now.

    Raise `OSError` if the board has gone, or one of `PORT_ERRORS` if the port cannot be opened.
    """
    on_this_port = [found for found in list_boards(board.device) if found.is_on_port(board.device)]
    expected = [board] if board.usb_identity else []  # a port that is not USB is never listed
    if on_this_port != expected:
        raise OSError(errno.ENOENT, "not plugged in")
    return open_port(board.device, baud)


def open_port(device: str, baud: int) -> Port:
    """Open the port with this name, so that reading never waits. It may raise any of `PORT_ERRORS`.

    This restarts most boards, because pyserial turns on the port's DTR (Data Terminal Ready)
    signal. It has to stay on: without it, an Arduino Leonardo sends nothing.
    """
    import serial

    # Writing must not wait either. On Windows, a timeout of 0 lets a write finish in the
    # background, while any other timeout could cut it short. On other systems, 0 would freeze the
    # game whenever the port's output buffer is full, so they get a millisecond.
    write_timeout = 0 if sys.platform == "win32" else 0.001
    port = serial.Serial(device, baud, timeout=0, write_timeout=write_timeout, exclusive=True)
    if sys.platform == "linux":
        with suppress(ValueError):  # not every driver has this mode
            port.set_low_latency_mode(True)  # without it, an FTDI adapter sends only every 16 ms
    return port
