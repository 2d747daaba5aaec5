"""The real App, on a clock that the test turns by hand."""

from itertools import count
from threading import Event

import pygame
from serial.tools.list_ports_common import ListPortInfo

from pong.app import App
from pong.options.keys import SCANCODES
from pong.options.live import LiveOptions


class Usb:
    """What the system would list. Only the listing is made up; the ports themselves are real."""

    def __init__(self):
        self.sockets = {}
        self.numbers = count(1)

    def plug(self, cable, serial="95736323632351E0", name="Arduino Uno", socket=None):
        self.sockets[cable] = (serial, name, socket or f"1-{next(self.numbers)}")
        return cable

    def comports(self):
        ports = []
        for cable, details in list(self.sockets.items()):
            if cable.master is not None:
                ports.append(port := ListPortInfo(cable.device))
                port.vid, port.pid = 0x2341, 0x0043
                port.serial_number, port.product, port.location = details
        return ports


class Game:
    def __init__(self, path, mode="two-player", cables=(), fps=60, seed=1):
        self.path, self.cables, self.fps = path, list(cables), fps
        self.app = App(LiveOptions(path), mode, seed)
        self.now = 1000.0
        self.waits_for_ports = True
        pygame.event.clear()
        self.frame()

    def frame(self, seconds=None):
        seconds = seconds or 1 / self.fps
        for cable in self.cables:
            cable.run(seconds)
        self.now += seconds
        self.app.frame(self.now)
        hub = self.app.hub
        if self.waits_for_ports and (hub.listing or any(link.job for link in hub.links)):
            self.wait_for_ports()

    def wait_for_ports(self):
        idle = Event()
        self.app.hub.worker.submit(idle.set)
        assert idle.wait(30)

    def run(self, seconds, each=None):
        """Returns what `each` gave after every frame."""
        seen = []
        for _ in range(round(seconds * self.fps)):
            self.frame()
            seen.append(each and each())
        return seen

    def until(self, condition, seconds=10):
        for _ in range(round(seconds * self.fps)):
            if condition():
                return
            self.frame()
        raise AssertionError(f"not within {seconds} s; the notice is {self.notice!r}")

    def connect(self, boxes=1):
        self.until(lambda: sum(link.live for link in self.app.hub.links) >= boxes)
        self.run(0.4)

    # ---- Hands ----

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))

    def down(self, key):
        self.post(pygame.KEYDOWN, scancode=SCANCODES[key], key=0)

    def up(self, key):
        self.post(pygame.KEYUP, scancode=SCANCODES[key], key=0)

    def tap(self, *keys):
        for key in keys:
            self.down(key)
            self.up(key)
            self.frame()

    def hold(self, key, seconds):
        self.down(key)
        self.run(seconds)
        self.up(key)
        self.frame()

    def point(self, x, y):
        self.post(pygame.MOUSEMOTION, pos=(x, y))
        self.frame()

    def click(self, x=400, y=300, button=pygame.BUTTON_LEFT):
        self.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=(x, y), button=button)
        self.frame()

    def select(self, label):
        for _ in self.labels:
            if self.selected.startswith(label):
                return
            self.tap("down")
        raise AssertionError(f"no {label} in {self.labels}")

    def choose(self, *labels):
        for label in labels:
            self.select(label)
            self.tap("enter")

    # ---- Eyes ----

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def play(self):
        return self.app.screens[0]

    @property
    def match(self):
        return self.play.match

    @property
    def labels(self):
        return [item.label for item in self.app.screen.items()]

    @property
    def selected(self):
        return self.labels[self.app.screen.selected]

    @property
    def notice(self):
        return self.app.notices.showing

    def ball(self):
        return self.match.ball.x, self.match.ball.y

    def top(self, side=0):
        """The row of pixels at which a white paddle begins, read from the window."""
        column = self.app.window.surface.subsurface((762 if side else 38, 0, 1, 600))
        return pygame.image.tobytes(column, "RGB").index(b"\xff\xff\xff" * 40) // 3
