"""A randomised test: devices come and go, and each opening of a port is checked against the rules.

A simulated user plugs in controllers and 3D printers, uploads sketches and presses keys at random.
The checker, `Computer`, knows what each device really is. It follows the rules for opening ports
in docs/reference.md, and shares no code with the game. The "named port" is the one in the options.

Set the environment variable PONG_ROOMS to try more seeds.
"""

import errno
import os
from collections import Counter
from math import inf
from random import Random

import pytest
import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from pong.decoding.protocol import Reading, encode
from tests.rig.effort import slow

SKETCHES = {  # the baud rate, and a function that gives the bytes for one read
    "ours": (115200, lambda knob: encode(Reading((4 * knob, None))) * 5),
    "numbers": (9600, lambda knob: b"%d\r\n" % knob * 5),
    "logger": (9600, lambda knob: b"Temp: 21\r\n" * 5),
    "printer": (115200, lambda knob: b"ok T:200.0 /200.0\n"),
    "silent": (9600, lambda knob: b""),
    "on change": (9600, lambda knob: b"%d\r\n" % knob * 5),
}
KNOB_SKETCHES = ("ours", "numbers", "on change")
PORT_NAMES = ["/model/tty0", "/model/tty1", "/model/tty2"]
USB_SOCKETS = ["a", "b", "c"]
SEED_COUNT = int(os.environ.get("PONG_ROOMS", 4))
FPS = 5

# The game's own time limits, with a small margin, in seconds:
LISTENING_PERIOD = 6
REPLUG_LIMIT = 10.5
LISTING_INTERVAL = 1.4


class Device:
    """A USB serial device, which may be plugged in or not."""

    def __init__(self, sketch, serial_number, vendor_id):
        self.sketch = sketch
        self.serial_number = serial_number
        self.vendor_id = vendor_id
        self.port_name = None  # while it is plugged in
        self.socket = None
        self.port = None  # while the game has it open
        self.knob = 500
        self.accepted = False  # by the user, since it was plugged in
        self.has_moved = False  # since it last sent anything
        self.played_sketch = None  # the sketch with which its knob was turned

    @property
    def kind(self):
        """Return what the game can see of this device, whichever socket it is in."""
        return self.vendor_id, self.serial_number

    @property
    def identity(self):
        """Return all that the game has to tell this device from another."""
        return self.vendor_id, self.serial_number or self.socket


class FakePort:
    """A replacement for an open `serial.Serial`."""

    def __init__(self, computer, device, baudrate):
        self.computer = computer
        self.device = device
        self.baudrate = baudrate
        self.opened_at = computer.now
        self.read_at = computer.now
        self.gave_numbers = False

    @property
    def has_had_listening_period(self):
        return self.computer.now - self.opened_at > LISTENING_PERIOD

    def read(self, size):
        device = self.device
        if device.port is not self:
            raise OSError(errno.EIO, "gone")
        if self.read_at == self.computer.now:
            return b""
        self.read_at = self.computer.now
        baud, make_bytes = SKETCHES[device.sketch]
        if self.has_had_listening_period and not self.gave_numbers:
            self.computer.silent.add(device.identity)
        if device.sketch == "on change" and not device.has_moved:
            return b""
        if baud != self.baudrate:
            return b"\xf8" * len(make_bytes(0))
        self.computer.on_bytes_sent(device)
        device.has_moved = False
        return make_bytes(device.knob)

    def write(self, data):
        if self.device.port is self and self.device.sketch != "ours":
            self.computer.violations.append(f"wrote {data} to {self.device.sketch}")

    def close(self):
        if self.device.port is self:
            self.device.port = None

    def reset_input_buffer(self):
        pass

    def set_low_latency_mode(self, on):
        pass


class Computer:
    """The devices as pyserial would show them, and a record of each rule that the game breaks."""

    def __init__(self, named_port):
        self.devices = [
            Device("ours", "SERIAL-A", vendor_id=1),
            Device("numbers", "SERIAL-B", vendor_id=1),
            Device("printer", "SERIAL-C", vendor_id=1),
            Device("ours", None, vendor_id=2),
            Device("printer", None, vendor_id=2),
            Device("printer", None, vendor_id=3),
        ]
        self.named_port = named_port
        self.named_port_owners = set()  # the kinds of device that the game may think belong there
        self.now = 0
        self.violations = []
        self.reasons_seen = Counter()  # why ports were opened
        self.silent = set()  # the identities that gave no readings when they were last opened
        self.have_worked = set()  # identities
        self.on_game_started()

    def on_game_started(self):
        """Forget the facts that hold for only one run of the game."""
        self.last_worked_at = {}  # by identity
        self.worked_on_named_port = set()  # identities
        for device in self.devices:
            device.accepted = False

    def plugged_in_devices(self):
        return [device for device in self.devices if device.port_name]

    def open_devices(self):
        return [device for device in self.devices if device.port]

    def comports(self):
        """List the ports, in place of pyserial's function of this name."""
        ports = []
        for device in self.plugged_in_devices():
            port = ListPortInfo(device.port_name)
            port.vid = device.vendor_id
            port.pid = 1
            port.product = "Board"
            port.serial_number = device.serial_number
            port.location = device.socket
            ports.append(port)
        return ports

    def open(self, name, baudrate, **_):
        """Open a port, in place of `serial.Serial`. Record a violation if that is not allowed."""
        device = next((device for device in self.devices if device.port_name == name), None)
        if not device:
            raise OSError(errno.ENOENT, "no such port")
        reason = self.why_allowed(device)
        self.reasons_seen[reason] += 1
        if not reason or device.port:
            self.violations.append(f"opened {vars(device)} at {self.now:.1f}")
        if reason != "accepted" and device.identity in self.silent:
            self.violations.append(f"opened {vars(device)} again, though it gave no readings")
        # A device that has surely worked before may be given a whole listening period.
        if not (device.serial_number and device.identity in self.have_worked):
            self.silent.add(device.identity)
        device.port = FakePort(self, device, baudrate)
        return device.port

    def why_allowed(self, device):
        """Return the reason why the game may open this device now, or None if it may not."""
        if device.accepted:
            return "accepted"
        if device.serial_number and device.played_sketch:
            return "remembered"
        if self.now - self.last_worked_at.get(device.identity, -inf) < REPLUG_LIMIT:
            return "just back"
        is_on_named_port = device.port_name == self.named_port
        may_own_port = not self.named_port_owners or device.kind in self.named_port_owners
        if is_on_named_port and may_own_port:
            return "named"
        is_recognisable = device.serial_number or is_on_named_port
        if is_recognisable and device.identity in self.worked_on_named_port:
            return "named"
        return None

    def on_bytes_sent(self, device):
        """Take note that the game is reading this device at the right baud rate."""
        if device.sketch not in (*KNOB_SKETCHES, "logger"):
            return
        self.last_worked_at[device.identity] = self.now
        self.silent.discard(device.identity)
        self.have_worked.add(device.identity)
        if device.sketch == "ours":  # speaking its protocol is enough to be remembered
            device.played_sketch = device.sketch
        if device.port_name == self.named_port:
            self.worked_on_named_port.add(device.identity)
            # The game needs a few lines, so at first it may or may not have noticed a new owner.
            if device.port.gave_numbers and device.port.has_had_listening_period:
                self.named_port_owners = {device.kind}
            elif self.named_port_owners:
                self.named_port_owners.add(device.kind)
        device.port.gave_numbers = True


class User:
    """A person who acts at random. Every action is given a device, though some ignore it."""

    def __init__(self, computer, start, seed):
        self.computer = computer
        self.start = start
        self.random = Random(seed)
        options = f'controller.port = "{computer.named_port}"\n'
        self.game = start(options + "match.winning_score = 99\nball.speed = 200", fps=FPS)

    def act(self):
        """Do one thing, and wait for a moment."""
        weights = {
            self.plug_or_unplug: 9,
            self.change_sketch: 2,
            self.turn_knobs: 4,
            self.press_yes: 6,
            self.press_other_key: 4,
            self.restart_game: 1,
            self.free_ports_and_upload: 1,
            self.wait_long: 0.8,
        }
        [action] = self.random.choices(list(weights), list(weights.values()))
        action(self.random.choice(self.computer.devices))
        self.wait(0.4)

    def wait(self, seconds):
        for _ in range(round(seconds * FPS)):
            self.computer.now += 1 / FPS
            self.game.frame()

    def plug_or_unplug(self, device):
        if device.port_name:
            device.port_name = None
            device.port = None
            device.accepted = False
            self.wait(LISTING_INTERVAL)  # nobody can swap two plugs faster than the game lists them
            return
        others = self.computer.plugged_in_devices()
        used_names = {other.port_name for other in others}
        used_sockets = {other.socket for other in others}
        free_names = [name for name in PORT_NAMES if name not in used_names]
        free_sockets = [socket for socket in USB_SOCKETS if socket not in used_sockets]
        if free_names:
            device.port_name = self.random.choice(free_names)
            device.socket = self.random.choice(free_sockets)

    def change_sketch(self, device):
        if not device.port and device.sketch != "printer" and device.serial_number:
            sketches = ["ours", "ours", "numbers", "logger", "silent", "on change"]
            device.sketch = self.random.choice(sketches)

    def turn_knobs(self, _device):
        for device in self.computer.devices:
            device.knob = self.random.randrange(1024)
            device.has_moved = True
            if device.port and device.sketch in KNOB_SKETCHES:
                device.played_sketch = device.sketch

    def press_yes(self, _device):
        """Press Y, which accepts the board in the notice, except during a rally."""
        game = self.game
        is_ball_moving = game.playing and len(set(game.run(0.4, game.ball))) > 1
        if not (is_ball_moving and game.match.in_play):
            for device in self.computer.plugged_in_devices():
                if f"on {device.port_name}. Is it your" in game.notice:
                    device.accepted = True
        game.tap("y")

    def free_ports_and_upload(self, other_device):
        """Press U to free the ports, change some sketches or plugs, and press U again."""
        freed = self.computer.open_devices()
        self.game.tap("u")
        if "Upload your sketch to" not in self.game.notice:
            return
        for device in freed:
            device.accepted = True
        for action in self.random.choices([self.change_sketch, self.plug_or_unplug], k=3):
            action(self.random.choice([other_device, *freed]))
        self.wait(LISTING_INTERVAL)
        for device in freed:
            if device.serial_number and device.port_name:
                device.accepted = True
        self.game.tap("u")
        self.computer.reasons_seen["upload"] += 1

    def press_other_key(self, _device):
        keys = ["q", "p", "r", "escape", "escape", "x"]
        if self.game.heading != "Controller":  # on that screen, Space could choose a board
            keys.append("space")
        self.game.tap(self.random.choice(keys))

    def restart_game(self, _device):
        self.game.quit()
        self.computer.on_game_started()
        self.game = self.start(None, self.random.choice([None, "two-player"]), fps=FPS)

    def wait_long(self, _device):
        """Wait, and check that the game closes any remembered board that now has another sketch."""
        computer = self.computer
        open_before = computer.open_devices()
        self.wait(2 * LISTENING_PERIOD)
        for device in open_before:
            has_same_sketch = device.sketch in (device.played_sketch, "ours")
            may_be_resting = device.played_sketch == "on change"
            if has_same_sketch or may_be_resting or computer.why_allowed(device) != "remembered":
                continue
            is_named = (
                device.port_name == computer.named_port
                or device.identity in computer.worked_on_named_port
            )
            if not device.port:
                device.played_sketch = None  # the game has forgotten it
            elif not is_named:
                computer.violations.append(f"did not close {vars(device)}")


@pytest.mark.parametrize("seed", range(SEED_COUNT))
@slow
def test_the_game_opens_and_writes_to_only_the_devices_that_the_rules_allow(
    start, monkeypatch, seed
):
    named_port = PORT_NAMES[0] if seed % 2 else ""
    computer = Computer(named_port)
    monkeypatch.setattr(list_ports, "comports", computer.comports)
    monkeypatch.setattr(serial, "Serial", computer.open)
    user = User(computer, start, seed)
    for _ in range(800):
        user.act()
        assert computer.violations == []

    if seed < 2:  # another seed may not meet every reason
        assert set(computer.reasons_seen) >= {"accepted", "remembered", "upload"}
        if named_port:
            assert "named" in computer.reasons_seen
