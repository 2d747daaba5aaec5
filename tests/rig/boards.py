"""Boards on the far side of real pseudo-terminals."""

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

TCGETS2 = 0x802C542A
MAX_UNREAD = 4095  # bytes that a terminal shows to its reader at a time
NEVER_SET = 300  # baud: what a new cable has here, and pyserial changes
ROOT = Path(__file__).parents[2]
SKETCH = ROOT / "firmware/knob_pong/knob_pong.ino"
TWO_KNOBS_SKETCH = ROOT / "firmware/two_knobs/two_knobs.ino"
NANO, MEGA, LEONARDO = "nano:cpu=atmega328", "mega:cpu=atmega2560", "leonardo"

# Ports get their names here, the lowest free one first, as in /dev. A pseudo-terminal's own name
# could pass to a test that runs at the same time, and the game would then open that test's port.
PORTS = Path(tempfile.mkdtemp(prefix="dev"))
PORTS.chmod(0o755)
atexit.register(shutil.rmtree, PORTS)


@cache
def simulator():
    folder = Path(tempfile.mkdtemp(prefix="rig"))
    atexit.register(shutil.rmtree, folder)
    compile_rig = ["cc", "-O2", "-I/usr/include/simavr", Path(__file__).with_name("uno.c")]
    subprocess.run([*compile_rig, "-o", folder / "rig", "-lsimavr", "-lelf", "-lm"], check=True)
    return folder / "rig"


def build_uno(folder, board="uno", sketch=SKETCH):
    """Compile the sketch for an AVR board. Returns the command that runs it on the simulator."""
    build = ["sh", ROOT / "firmware/build.sh", folder, board]
    subprocess.run(build, check=True, capture_output=True, env=os.environ | {"SKETCH": str(sketch)})
    name = board.partition(":")[0]
    return [simulator(), name, folder / name / f"{sketch.name}.elf"]


class Uno:
    """The real compiled sketch, on simavr or a stand-in core. Unless `live`, it runs when told."""

    baud = protocol.BAUD

    def __init__(self, command, port=None):
        self.near, far = socket.socketpair()
        self.near.setblocking(False)
        port = far.fileno() if port is None else port
        self.process = subprocess.Popen(
            [*command, str(port)],
            pass_fds=[port],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        far.close()
        self.knobs = [512, 512]
        self.microseconds = 0
        self.line_ends = []  # times
        self.edges = defaultdict(list)  # by pin: (time, level)

    def say(self, *words):
        print(*words, file=self.process.stdin, flush=True)

    def turn(self, knob, counts):
        self.knobs[knob] = counts
        self.say("knob", knob, counts)

    def lit(self, pin):
        return bool(self.edges[pin] and self.edges[pin][-1][1])

    def run(self, seconds, received=b""):
        self.near.sendall(received)
        sent = b""
        for start in range(0, round(seconds * 1e6), 10_000):  # the socket holds few small writes
            self.say("run", min(10_000, round(seconds * 1e6) - start))
            self._read_reports()
            with suppress(BlockingIOError):
                sent += self.near.recv(65536)
        return sent

    def _read_reports(self):
        for line in self.process.stdout:
            word, *numbers = line.split()
            if word == "line":
                self.line_ends.append(int(numbers[0]))
            elif word == "pin":
                self.edges[int(numbers[1])].append((int(numbers[0]), int(numbers[2])))
            elif word == "done":
                self.microseconds = int(numbers[0])
                return
        raise RuntimeError("the simulated Uno crashed")

    def close(self):
        self.process.kill()
        self.process.communicate()
        self.near.close()


class Sketch:
    """Somebody else's sketch: it sends `line(sketch)`, `rate` times a second."""

    def __init__(
        self, line=lambda s: b"%d\r\n" % s.knobs[0], rate=100, baud=9600, knobs=(512, 512)
    ):
        self.line, self.rate, self.baud, self.knobs = line, rate, baud, list(knobs)
        self.owed = 0.0

    def turn(self, knob, counts):
        self.knobs[knob] = counts

    def run(self, seconds, received=b""):
        count, self.owed = divmod(self.owed + seconds * self.rate, 1)
        return b"".join(self.line(self) for _ in range(int(count)))


class Noisy(Sketch):
    """`line` gets the knobs as an ADC reads them. With `on_change`, only news is sent."""

    def __init__(self, line, rate=100, baud=9600, on_change=0, noise=2, knobs=(400, 600)):
        super().__init__(self.read, rate, baud, knobs)
        self.format, self.on_change, self.noise = line, on_change, noise
        self.random, self.sent, self.lines = Random(1), None, 0

    def read(self, _):
        self.lines += 1
        noisy = (knob + self.random.randint(-self.noise, self.noise) for knob in self.knobs)
        values = [min(1023, max(0, value)) for value in noisy]
        news = (
            not self.sent
            or max(abs(a - b) for a, b in zip(values, self.sent, strict=True)) >= self.on_change
        )
        self.sent = values if news else self.sent
        return self.format(*values) if news else b""


class Asked(Sketch):
    """Answers each `request` byte, or any byte if that is None; until then it sends `idle`."""

    def __init__(self, line, request, idle=b""):
        super().__init__(lambda s: idle, rate=3)
        self.answer, self.request = line, request

    def run(self, seconds, received=b""):
        asked = received.count(self.request) if self.request else len(received)
        self.rate *= not asked
        return super().run(seconds) + self.answer(*self.knobs) * asked


class Firmata(Sketch):
    """The part of StandardFirmata that reports the analog pins that it has been asked for."""

    def __init__(self):
        super().__init__(self.report, rate=53, baud=57600)
        self.heard = b""

    def report(self, _):
        pins = [pin for pin in (0, 1) if bytes([0xC0 + pin, 1]) in self.heard]
        return b"".join(bytes([0xE0 + n, self.knobs[n] & 127, self.knobs[n] >> 7]) for n in pins)

    def run(self, seconds, received=b""):
        self.heard += received
        return super().run(seconds)


class Booting:
    """A board that, like an Uno, restarts when its port is opened, and is silent for a while."""

    def __init__(self, board, seconds=1.6):
        self.board, self.seconds_left = board, seconds
        self.baud, self.knobs, self.turn = board.baud, board.knobs, board.turn

    def run(self, seconds, received=b""):
        self.seconds_left -= seconds
        return self.board.run(seconds, received) if self.seconds_left < 0 else b""


class Cable:
    """A pseudo-terminal, with a board at one end and `device` at the other."""

    def __init__(self, board=None):
        self.board = board
        self.received = b""  # all that the game has written
        self.damage = lambda data: data
        self.waits_for_arrival = False  # only for a game that never reads during `run`
        self.master = None
        self.plug()

    def plug(self):
        self.master, slave = os.openpty()
        tty.setraw(slave)
        settings = termios.tcgetattr(slave)
        termios.tcsetattr(
            slave, termios.TCSANOW, [*settings[:4], termios.B300, termios.B300, settings[6]]
        )
        names = (PORTS / f"tty{n}" for n in range(100))
        self.device = str(next(name for name in names if not name.is_symlink()))
        os.symlink(os.ttyname(slave), self.device)
        os.close(slave)
        os.set_blocking(self.master, False)

    def unplug(self):
        if self.master is not None:
            os.unlink(self.device)
            os.close(self.master)
        self.master = None

    @property
    def ever_opened(self):
        return self._baud() != NEVER_SET

    @property
    def is_open(self):
        poller = select.poll()
        poller.register(self.master, 0)
        return not poller.poll(0)  # with nobody at the other end, it reports a hang-up

    def receive(self):
        """What the game has written since the last time."""
        received = b""
        with suppress(OSError):  # nothing to read, or the game has closed it just now
            received = os.read(self.master, 65536)
        self.received += received
        return received

    def run(self, seconds):
        if self.master is None or not self.is_open:
            return
        data = self.damage(self.board.run(seconds, self.receive()))
        if self.board.baud and self._baud() != self.board.baud:
            data = bytes(b"\x00\x80\xf8\xfe"[byte % 4] for byte in data)  # as a UART hears it
        with suppress(BlockingIOError):
            self._deliver(data) if self.waits_for_arrival else os.write(self.master, data)

    def _deliver(self, data):
        """The kernel passes bytes on in its own time. A read waits for that only if it has none."""
        slave = os.open(self.device, os.O_RDONLY | os.O_NOCTTY)

        def unread():
            return struct.unpack("I", fcntl.ioctl(slave, termios.FIONREAD, bytes(4)))[0]

        try:
            due = min(unread() + os.write(self.master, data), MAX_UNREAD)
            give_up_at = time.monotonic() + 30
            while unread() < due:
                assert time.monotonic() < give_up_at
                time.sleep(0)
        finally:
            os.close(slave)

    def _baud(self):
        """Through termios2, which also knows odd rates such as 250000."""
        return struct.unpack_from("I", fcntl.ioctl(self.master, TCGETS2, bytes(44)), 40)[0]
