"""Simulated Arduino boards, and the cables that connect them to the game. Linux only.

A board has a `baud` rate, a list of `knobs`, a method `turn(knob, counts)`, and a method
`run(seconds, received)` that returns the bytes that it sends in that time. Counts are what
analogRead gives, from 0 to 1023. A `Cable` is a pseudo-terminal, which the game opens exactly
as it would open a real serial port.
"""

import atexit
import fcntl
import os
import select
import shutil
import socket
import struct
import subprocess
import tempfile
import termios
import time
import tty
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from pong.decoding import protocol

# The ioctl that reads a port's settings, the size of its answer, and where the baud rate is in it.
TCGETS2 = 0x802C542A
TERMIOS2_SIZE = 44
TERMIOS2_BAUD_OFFSET = 40

MAX_STEP_US = 10_000  # a socket holds only a few small writes, so it is emptied this often
# The levels on the wire for each byte: a start bit, eight bits from the lowest, and a stop bit.
UART_FRAMES = ["0" + f"{byte:08b}"[::-1] + "1" for byte in range(256)]
MAX_UNREAD_BYTES = 4095  # the most that a terminal offers to its reader at a time
UNOPENED_BAUD = 300  # a new cable has this rate until pyserial opens it
ROOT = Path(__file__).parents[2]
KNOB_PONG_SKETCH = ROOT / "firmware/knob_pong/knob_pong.ino"
TWO_KNOBS_SKETCH = ROOT / "firmware/two_knobs/two_knobs.ino"

# The boards' names for firmware/build.sh.
NANO = "nano:cpu=atmega328"
MEGA = "mega:cpu=atmega2560"
LEONARDO = "leonardo"

# Ports get their names here, the lowest free one first, as in /dev. A pseudo-terminal's own name
# could pass to a test that runs at the same time, and the game would then open that test's port.
PORT_FOLDER = Path(tempfile.mkdtemp(prefix="dev"))
PORT_FOLDER.chmod(0o755)
atexit.register(shutil.rmtree, PORT_FOLDER)


@cache
def build_simulator():
    """Compile uno.c, which runs a sketch on the simavr emulator. Return the program's path."""
    folder = Path(tempfile.mkdtemp(prefix="rig"))
    atexit.register(shutil.rmtree, folder)
    compile_command = ["cc", "-O2", "-I/usr/include/simavr", Path(__file__).with_name("uno.c")]
    subprocess.run([*compile_command, "-o", folder / "rig", "-lsimavr", "-lelf", "-lm"], check=True)
    return folder / "rig"


def build_for_avr(folder, board="uno", sketch=KNOB_PONG_SKETCH):
    """Compile a sketch for an AVR board. Return the command that runs it on the simulator."""
    build = ["sh", ROOT / "firmware/build.sh", folder, board]
    subprocess.run(build, check=True, capture_output=True, env=os.environ | {"SKETCH": str(sketch)})
    name = board.partition(":")[0]
    return [build_simulator(), name, folder / name / f"{sketch.name}.elf"]


class SimulatedArduino:
    """A really compiled sketch, running in another process.

    The process is simavr, or else the sketch built against an imitation Arduino core from cores/.
    Its time passes only during `run`, unless it has been sent the command "live".
    """

    baud = protocol.BAUD

    def __init__(self, command, port=None):
        """Start the board. `port` is a file descriptor to use as its serial port, if any."""
        self.host_socket, board_socket = socket.socketpair()
        self.host_socket.setblocking(False)
        port = board_socket.fileno() if port is None else port
        self.process = subprocess.Popen(
            [*command, str(port)],
            pass_fds=[port],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        board_socket.close()
        self.knobs = [512, 512]
        self.microseconds = 0  # the board's clock
        self.line_end_times = []  # the times at which it finished sending a line
        self.pin_changes = defaultdict(list)  # by pin: a (time, level) for each change

    def send_command(self, *command):
        """Send the simulator one of the commands that are listed at the top of uno.c."""
        print(*command, file=self.process.stdin, flush=True)

    def turn(self, knob, counts):
        """Put knob 0 or 1 at a position from 0 to 1023. Until then its pin is not wired."""
        self.knobs[knob] = counts
        self.send_command("knob", knob, counts)

    def is_pin_high(self, pin):
        """Return whether an output pin is high."""
        return bool(self.pin_changes[pin] and self.pin_changes[pin][-1][1])

    def run(self, seconds, received=b""):
        """Give the board some bytes, run it for some time, and return the bytes that it sent."""
        self.host_socket.sendall(received)
        sent = b""
        total_us = round(seconds * 1e6)
        for elapsed_us in range(0, total_us, MAX_STEP_US):
            self.send_command("run", min(MAX_STEP_US, total_us - elapsed_us))
            self._read_reports()
            with suppress(BlockingIOError):
                sent += self.host_socket.recv(65536)
        return sent

    def _read_reports(self):
        """Record what the simulator reports, until it says that the run is done."""
        for line in self.process.stdout:
            kind, *fields = line.split()
            if kind == "line":
                self.line_end_times.append(int(fields[0]))
            elif kind == "pin":
                microseconds, pin, level = map(int, fields)
                self.pin_changes[pin].append((microseconds, level))
            elif kind == "done":
                self.microseconds = int(fields[0])
                return
        raise RuntimeError("the simulated Uno crashed")

    def close(self):
        """Stop the simulator's process."""
        self.process.kill()
        self.process.communicate()
        self.host_socket.close()


def first_knob_line(board):
    """Return what `Serial.println(analogRead(A0))` sends."""
    return b"%d\r\n" % board.knobs[0]


class Sketch:
    """A sketch imitated in Python. It sends `line(self)`, `rate` times per second."""

    def __init__(self, line=first_knob_line, rate=100, baud=9600, knobs=(512, 512)):
        self.line = line
        self.rate = rate
        self.baud = baud
        self.knobs = list(knobs)
        self.partial_line = 0.0  # the fraction of a line that is due, but has not been sent

    def turn(self, knob, counts):
        """Put knob 0 or 1 at a position from 0 to 1023."""
        self.knobs[knob] = counts

    def run(self, seconds, received=b""):
        """Return the bytes that the sketch sends in this time."""
        lines_due, self.partial_line = divmod(self.partial_line + seconds * self.rate, 1)
        return b"".join(self.line(self) for _ in range(int(lines_due)))


class NoisySketch(Sketch):
    """A sketch that sends `line(left, right)`, where each value is off by up to `noise` counts.

    With `on_change`, it sends a line only when a value has changed by that many counts.
    """

    def __init__(self, line, rate=100, baud=9600, on_change=0, noise=2, knobs=(400, 600)):
        super().__init__(self._next_line, rate, baud, knobs)
        self.format = line  # a test may replace it, as if another sketch had been uploaded
        self.on_change = on_change
        self.noise = noise
        self.random = Random(1)
        self.last_sent = None

    def _next_line(self, _board):
        values = [self._read_adc(counts) for counts in self.knobs]
        if self.last_sent:
            changes = [abs(new - old) for new, old in zip(values, self.last_sent, strict=True)]
            if max(changes) < self.on_change:
                return b""
        self.last_sent = values
        return self.format(*values)

    def _read_adc(self, counts):
        return min(1023, max(0, counts + self.random.randint(-self.noise, self.noise)))


class RequestSketch(Sketch):
    """A sketch that answers each `request` with `line(left, right)`.

    If `request` is None, every byte is a request. Until the first one, the sketch sends `idle`
    three times per second.
    """

    def __init__(self, line, request, idle=b""):
        super().__init__(lambda _: idle, rate=3)
        self.answer = line
        self.request = request

    def run(self, seconds, received=b""):
        request_count = received.count(self.request) if self.request else len(received)
        if request_count:
            self.rate = 0
        return super().run(seconds) + self.answer(*self.knobs) * request_count


class Firmata(Sketch):
    """The part of StandardFirmata that reports the analog pins that it has been asked for."""

    # The first bytes of two of Firmata's messages. The pin's number is added to each.
    REPORT_ANALOG = 0xC0
    ANALOG_MESSAGE = 0xE0

    def __init__(self):
        super().__init__(self._report_pins, rate=53, baud=57600)
        self.all_received = b""  # every byte that it has received

    def _report_pins(self, _board):
        data = b""
        for pin in (0, 1):
            if bytes([self.REPORT_ANALOG + pin, 1]) in self.all_received:
                high_bits, low_bits = divmod(self.knobs[pin], 128)
                data += bytes([self.ANALOG_MESSAGE + pin, low_bits, high_bits])
        return data

    def run(self, seconds, received=b""):
        self.all_received += received
        return super().run(seconds)


class BootingBoard:
    """A wrapper that keeps a board silent at first, like an Uno whose port has just been opened."""

    def __init__(self, board, seconds=1.6):
        self.board = board
        self.seconds_left = seconds
        self.baud = board.baud
        self.knobs = board.knobs
        self.turn = board.turn

    def run(self, seconds, received=b""):
        self.seconds_left -= seconds
        return self.board.run(seconds, received) if self.seconds_left < 0 else b""


def receive_at_wrong_baud(data: bytes, seconds: float, board_baud: int, port_baud: int) -> bytes:
    """Return what a UART at `port_baud` makes of bytes that were sent at `board_baud`.

    The lines, or the bytes if there is no line end, are sent at even intervals over `seconds`.
    Like an Uno's USB chip, the UART passes a byte on even if its stop bit is missing.
    """
    if not data:
        return b""
    has_lines = b"\n" in data or b"\r" in data
    messages = data.splitlines(keepends=True) if has_lines else [[byte] for byte in data]
    bit_length = board_baud / port_baud  # of one of the port's bits, in the board's bits
    middles = [int((bit + 0.5) * bit_length) for bit in range(10)]  # where the UART samples
    idle_bits = int((seconds * board_baud - 10 * len(data)) / len(messages))
    gap = "1" * min(idle_bits, middles[-1])  # a longer gap would make no difference
    wire = "".join(gap + "".join(UART_FRAMES[byte] for byte in message) for message in messages)
    wire = "1" + wire + "1" * middles[-1]
    received = bytearray()
    position = 0
    while start := wire.find("10", position) + 1:  # a falling edge begins a start bit
        if wire[start + middles[0]] == "0":
            received.append(int("".join(wire[start + at] for at in middles[8:0:-1]), 2))
            position = start + middles[-1]
        else:
            position = start + middles[0]  # too short for a start bit
    return bytes(received)


class Cable:
    """A simulated USB cable, which starts out plugged in.

    It is a pseudo-terminal. The `board` is at its master end, and the game opens the other end,
    whose name is `device`.
    """

    def __init__(self, board=None):
        self.board = board
        self.received = b""  # all that the game has written
        self.alter_bytes = lambda data: (
            data
        )  # a test may replace it, to change what the board sends
        # Whether `run` waits until the bytes can be read. Nothing may read them meanwhile.
        self.waits_for_arrival = False
        self.master = None  # a file descriptor, or None while unplugged
        self.plug()

    def plug(self):
        """Plug the cable in. Its port gets the lowest free name, which may be a new one."""
        self.master, slave = os.openpty()
        tty.setraw(slave)
        settings = termios.tcgetattr(slave)
        settings[tty.ISPEED] = termios.B300
        settings[tty.OSPEED] = termios.B300
        termios.tcsetattr(slave, termios.TCSANOW, settings)
        names = (PORT_FOLDER / f"tty{number}" for number in range(100))
        self.device = str(next(name for name in names if not name.is_symlink()))
        os.symlink(os.ttyname(slave), self.device)
        os.close(slave)
        os.set_blocking(self.master, False)

    def unplug(self):
        """Pull the cable out, if it is plugged in."""
        if self.master is not None:
            os.unlink(self.device)
            os.close(self.master)
        self.master = None

    @property
    def ever_opened(self):
        """Return whether the port has been opened since the cable was last plugged in."""
        return self.port_baud != UNOPENED_BAUD

    @property
    def is_open(self):
        """Return whether any program has the port open now."""
        poller = select.poll()
        poller.register(self.master, 0)
        return not poller.poll(0)  # with nobody at the other end, it reports a hang-up

    def receive(self):
        """Return the bytes that the game has written since the last call."""
        received = b""
        with suppress(OSError):  # nothing to read, or the game has closed it just now
            received = os.read(self.master, 65536)
        self.received += received
        return received

    def run(self, seconds):
        """If the port is open, run the board for some time and pass bytes both ways."""
        if self.master is None or not self.is_open:
            return
        data = self.alter_bytes(self.board.run(seconds, self.receive()))
        if self.board.baud and self.port_baud != self.board.baud:
            data = receive_at_wrong_baud(data, seconds, self.board.baud, self.port_baud)
        with suppress(BlockingIOError):
            if self.waits_for_arrival:
                self._write_and_wait(data)
            else:
                os.write(self.master, data)

    def _write_and_wait(self, data):
        """Write some bytes, and wait until all of them can be read at the other end.

        The kernel passes bytes on a little later. A read waits for that only if it finds none.
        """
        slave = os.open(self.device, os.O_RDONLY | os.O_NOCTTY)

        def count_unread():
            return struct.unpack("I", fcntl.ioctl(slave, termios.FIONREAD, bytes(4)))[0]

        try:
            expected = min(count_unread() + os.write(self.master, data), MAX_UNREAD_BYTES)
            deadline = time.monotonic() + 30
            while count_unread() < expected:
                assert time.monotonic() < deadline
                time.sleep(0)
        finally:
            os.close(slave)

    @property
    def port_baud(self):
        """Return the baud rate that the port is set to."""
        # Unlike Python's termios module, this also knows unusual rates such as 250000.
        settings = fcntl.ioctl(self.master, TCGETS2, bytes(TERMIOS2_SIZE))
        return struct.unpack_from("I", settings, TERMIOS2_BAUD_OFFSET)[0]
