"""Boxes and printers come and go at random, and every opening is checked against the manual.

The checker here knows what each device really is, and shares no code with the game's rules.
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

SKETCHES = {  # the baud rate, and what is sent in a tenth of a second
    "ours": (115200, lambda knob: encode(Reading((4 * knob, None))) * 5),
    "numbers": (9600, lambda knob: b"%d\r\n" % knob * 5),
    "logger": (9600, lambda knob: b"Temp: 21\r\n" * 5),
    "printer": (115200, lambda knob: b"ok T:200.0 /200.0\n"),
    "silent": (9600, lambda knob: b""),
    "on change": (9600, lambda knob: b"%d\r\n" % knob * 5),
}
KNOB_SKETCHES = ("ours", "numbers", "on change")
NAMES = [f"/model/tty{n}" for n in range(5)]
SEEDS = int(os.environ.get("PONG_ROOMS", 4))


class Device:
    def __init__(self, sketch, serial_number, maker):
        self.sketch, self.serial_number, self.maker = sketch, serial_number, maker
        self.name = self.socket = self.port = None
        self.knob = 500
        self.accepted = False  # since it was plugged in
        self.moved = False  # since it last sent
        self.played_as = None  # the sketch with which its knob was turned

    @property
    def kind(self):
        return self.maker, self.serial_number

    @property
    def looks(self):
        """All that tells it from another device."""
        return self.maker, self.serial_number or self.socket


class Port:
    def __init__(self, room, device, baudrate):
        self.room, self.device, self.baudrate = room, device, baudrate
        self.opened_at = self.read_at = room.now
        self.gave_numbers = False

    def read(self, size):
        if self.device.port is not self:
            raise OSError(errno.EIO, "gone")
        if self.read_at == self.room.now:
            return b""
        self.read_at = self.room.now
        baud, line = SKETCHES[self.device.sketch]
        if self.room.now - self.opened_at > 6 and not self.gave_numbers:
            self.room.mute.add(self.device.looks)
        if self.device.sketch == "on change" and not self.device.moved:
            return b""
        if baud != self.baudrate:
            return b"\xf8" * len(line(0))
        self.room.heard(self.device)
        self.device.moved = False
        return line(self.device.knob)

    def write(self, data):
        if self.device.port is self and self.device.sketch != "ours":
            self.room.faults.append(f"wrote {data} to {self.device.sketch}")

    def close(self):
        if self.device.port is self:
            self.device.port = None

    def reset_input_buffer(self):
        pass

    def set_low_latency_mode(self, on):
        pass


class Room:
    def __init__(self, named):
        self.devices = [
            Device("ours", "SERIAL-A", 1),
            Device("numbers", "SERIAL-B", 1),
            Device("printer", "SERIAL-C", 1),
            Device("ours", None, 2),
            Device("printer", None, 2),
            Device("printer", None, 3),
        ]
        self.named, self.named_owners = named, set()
        self.now, self.faults, self.open_reason = 0, [], Counter()
        self.mute = set()  # the looks of those that gave nothing when they were last opened
        self.have_worked = set()
        self.restart()

    def restart(self):
        self.working_until, self.followed = {}, set()
        for device in self.devices:
            device.accepted = False

    def comports(self):
        ports = []
        for device in self.devices:
            if device.name:
                ports.append(port := ListPortInfo(device.name))
                port.vid, port.pid, port.product = device.maker, 1, "Board"
                port.serial_number, port.location = device.serial_number, device.socket
        return ports

    def at(self, name):
        return next((device for device in self.devices if device.name == name), None)

    def open(self, name, baudrate, **_):
        if not (device := self.at(name)):
            raise OSError(errno.ENOENT, "no such port")
        open_reason = self.why_allowed(device)
        self.open_reason[open_reason] += 1
        if not open_reason or device.port:
            self.faults.append(f"opened {vars(device)} at {self.now:.1f}")
        if open_reason != "accepted" and device.looks in self.mute:
            self.faults.append(f"opened {vars(device)} again, though it gave no readings")
        # One that has surely worked before may be given a whole listening period.
        if not (device.serial_number and device.looks in self.have_worked):
            self.mute.add(device.looks)
        device.port = Port(self, device, baudrate)
        return device.port

    def why_allowed(self, device):
        if device.accepted:
            return "accepted"
        if device.serial_number and device.played_as:
            return "remembered"
        if self.now - self.working_until.get(device.looks, -inf) < 10.5:
            return "just back"
        its_port = not self.named_owners or device.kind in self.named_owners
        followed = device.looks in self.followed and (
            device.serial_number or device.name == self.named
        )
        if (device.name == self.named and its_port) or followed:
            return "named"
        return None

    def heard(self, device):
        if device.sketch in (*KNOB_SKETCHES, "logger"):
            self.working_until[device.looks] = self.now
            self.mute.discard(device.looks)
            self.have_worked.add(device.looks)
            # The game needs a few lines, which it may not get before the next step.
            if device.name == self.named:
                self.followed.add(device.looks)
                sure = device.port.gave_numbers and self.now - device.port.opened_at > 6
                if sure or self.named_owners:
                    self.named_owners = {device.kind} | (set() if sure else self.named_owners)
            device.port.gave_numbers = True


@pytest.mark.parametrize(("seed", "named"), [(n, NAMES[0] * (n % 2)) for n in range(SEEDS)])
def test_no_device_is_opened_or_written_to_that_the_rules_do_not_allow(
    start, monkeypatch, seed, named
):
    room, random = Room(named), Random(seed)
    monkeypatch.setattr(list_ports, "comports", room.comports)
    monkeypatch.setattr(serial, "Serial", room.open)
    options = f'controller.port = "{named}"\nmatch.winning_score = 99\nball.speed = 200'
    game = start(options, fps=5)

    def wait(seconds):
        for _ in range(round(seconds * game.fps)):
            room.now += 1 / game.fps
            game.frame()

    def plug_or_unplug(device):
        if device.name:
            device.name = device.port = None
            device.accepted = False
            wait(1.4)  # no hand swaps two plugs between two of the game's looks
        else:
            taken = [(other.name, other.socket) for other in room.devices if other.name]
            names = [name for name in NAMES[:3] if name not in dict(taken)]
            sockets = [socket for socket in "abc" if socket not in dict(taken).values()]
            if names:
                device.name, device.socket = random.choice(names), random.choice(sockets)

    def reflash(device):
        if not device.port and device.sketch != "printer" and device.serial_number:
            device.sketch = random.choice(
                ["ours", "ours", "numbers", "logger", "silent", "on change"]
            )

    def turn(_):
        for device in room.devices:
            device.knob, device.moved = random.randrange(1024), True
            if device.port and device.sketch in KNOB_SKETCHES:
                device.played_as = device.sketch

    def say_yes(_):
        flying = game.playing and len(set(game.run(0.4, game.ball))) > 1 and game.match.in_play
        for device in room.devices:
            if device.name and f"on {device.name}. Is it your" in game.notice and not flying:
                device.accepted = True
        game.tap("y")

    def upload(device):
        holding = [each for each in room.devices if each.port]
        game.tap("u")
        if "is free" in game.notice:
            for each in holding:
                each.accepted = True
            for step in random.choices([reflash, plug_or_unplug], k=3):
                step(random.choice([device, *holding]))
            wait(1.4)
            for each in holding:
                each.accepted |= bool(each.serial_number and each.name)
            game.tap("u")
            room.open_reason["U"] += 1

    def stray_key(_):
        keys = ["q", "p", "r", "escape", "escape", "x"]
        game.tap(random.choice(keys + ["space"] * (game.heading != "Controller")))  # no stray there

    def restart(_):
        nonlocal game
        game.quit()
        room.restart()
        game = start(None, random.choice([None, "two-player"]), fps=5)

    def let_time_pass(_):
        open_before = [device for device in room.devices if device.port]
        wait(12)
        for device in open_before:
            changed = device.played_as and device.sketch not in (device.played_as, "ours")
            may_rest = device.played_as == "on change"
            if (
                changed
                and not (device.accepted or may_rest)
                and room.why_allowed(device) == "remembered"
            ):
                if device.port and device.looks not in room.followed and device.name != named:
                    room.faults.append(f"held on to {vars(device)}")
                device.played_as = device.played_as if device.port else None

    steps = {plug_or_unplug: 9, reflash: 2, turn: 4, say_yes: 6, stray_key: 4, restart: 1}
    steps[upload] = 1
    steps[let_time_pass] = 0.8
    for _ in range(800):
        [step] = random.choices(list(steps), list(steps.values()))
        step(random.choice(room.devices))
        wait(0.4)
        assert room.faults == []
    if seed < 4:  # not every seed takes every way
        assert set(room.open_reason) >= {"accepted", "remembered", "U", *["named"] * bool(named)}
