"""Listing, opening and closing serial ports. Each can take seconds, so a Worker does them."""

import errno
import os
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pong.input.controller.names import make_of, name_of

if TYPE_CHECKING:
    from serial.tools.list_ports_common import ListPortInfo

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS = (OSError, ValueError, termios.error)

R4_WIFI, R4_BOOTLOADER_BAUD = "2341:1002", 2400  # its USB chip takes that rate for a command
APPLES_DRIVERS = ("/dev/cu.usbserial", "/dev/cu.usbmodem")  # how their ports' names begin
SHORTEST_SERIAL = 5  # characters; a shorter number, such as 0001, is a factory default
# Serial numbers that begin like this are given to whole batches of boards.
SHARED_SERIALS = ("A50285BI", "0123456789", "123456789", "HID")


class Port(Protocol):
    """The little that the game uses of pyserial's Serial."""

    baudrate: int

    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> int | None: ...
    def reset_input_buffer(self) -> None: ...
    def close(self) -> None: ...


class Board(NamedTuple):
    device: str  # the port's name today
    name: str
    identity: str  # what it is known by under any port name
    unique: bool = False  # whether no other device can have this identity
    kind: str = ""  # its identity in any socket; empty for a port that is not USB
    alias: str = ""  # the same port, through a second driver

    def has_name(self, port: str) -> bool:
        names = filter(None, (self.device, self.alias))
        return bool(port) and any(same_device(name, port) for name in names)

    def can_take(self, baud: int | None) -> bool:
        return not (baud == R4_BOOTLOADER_BAUD and self.kind.startswith(R4_WIFI))

    def __str__(self) -> str:
        return self.device if self.name == self.device else f"{self.name} on {self.device}"


def list_boards(named: str = "") -> list[Board]:
    """The USB serial devices that are plugged in. None is opened.

    A board with two ports gets the `named` one, or else the one from its chip's maker.
    """
    from serial.tools import list_ports  # here, so that the first frame does not wait for it

    try:
        ports = sorted(port for port in list_ports.comports() if port.vid is not None)
    except (OSError, TypeError):  # pyserial trips over a device that is pulled as it looks
        return []
    aliases = _listed_twice(ports, named)
    ports = [port for port in ports if port.device not in aliases.values()]
    serials = Counter((port.vid, port.pid, port.serial_number) for port in ports)
    boards = []
    for port in ports:
        number = port.serial_number or ""
        unique = (
            len(number.lstrip("0")) >= SHORTEST_SERIAL
            and not number.startswith(SHARED_SERIALS)
            and "&" not in number  # for want of one, Windows gives the socket: 5&239973E5&0&6
            and serials[port.vid, port.pid, number] == 1
        )
        make = make_of(port)
        identity = f"{make} {number}" if unique else f"{make} at {port.location or port.device}"
        kind, alias = identity if unique else make, aliases.get(port.device, "")
        boards.append(Board(port.device, name_of(port), identity, unique, kind, alias))
    return boards


def _listed_twice(ports: Sequence["ListPortInfo"], named: str) -> dict[str, str]:
    """On macOS, a chip maker's driver adds a port beside Apple's. Gives the spare names."""
    aliases = {}
    for location in {port.location for port in ports if port.location}:
        names = [port.device for port in ports if port.location == location]
        apples = [name for name in names if name.startswith(APPLES_DRIVERS)]
        makers = [name for name in names if name not in apples]
        if len(apples) == len(makers):  # an adapter can have several real ports
            for pair in zip(makers, apples, strict=True):
                used, spare = reversed(pair) if same_device(pair[1], named) else pair
                aliases[used] = spare
    return aliases


def same_device(one: str, other: str) -> bool:
    if sys.platform == "win32":  # there, realpath opens what it is asked about
        return one.upper().removeprefix("\\\\.\\") == other.upper().removeprefix("\\\\.\\")
    # macOS has every port as both /dev/tty.X and /dev/cu.X, and pyserial lists the second.
    one, other = (os.path.realpath(name).replace("/dev/tty.", "/dev/cu.") for name in (one, other))
    return one == other


def open_board(board: Board, baud: int) -> Port:
    """Looks again first: by now, its name may belong to something else."""
    there = [found for found in list_boards(board.device) if found.has_name(board.device)]
    if there != ([board] if board.kind else []):
        raise OSError(errno.ENOENT, "not plugged in")
    return open_port(board.device, baud)


def open_port(device: str, baud: int) -> Port:
    """This resets most boards. pyserial sets DTR, without which a Leonardo stays silent."""
    import serial

    # A write must never wait. On Windows, 0 leaves it to finish by itself, where any other limit
    # would cut it in half. Elsewhere, 0 makes pyserial spin until a full port has room.
    write_timeout = 0 if sys.platform == "win32" else 0.001
    port = serial.Serial(device, baud, timeout=0, write_timeout=write_timeout, exclusive=True)
    if sys.platform == "linux":
        with suppress(ValueError):  # not every driver has it
            port.set_low_latency_mode(True)  # or an FTDI adapter delivers in 16 ms batches
    return port
