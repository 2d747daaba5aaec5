"""Drives the real game for tests, one frame at a time, on a simulated clock.

Tests check what a player would see. The knowledge of the game's internals, and of the text by
which each screen is recognised, is kept in this file.
"""

import ctypes
import json
import re
from concurrent.futures import Future
from itertools import count
from math import cos, pi
from pathlib import Path
from threading import Event
from typing import NamedTuple

import pygame
from serial.tools.list_ports_common import ListPortInfo

from pong.app import App
from pong.game.objects import LEFT
from pong.input.controller.connection import State
from pong.options.keys import SCANCODES
from pong.options.live import LiveOptions
from pong.play.referee import MatchPlan
from pong.screens.controller.wizard_page import WizardPage
from pong.screens.ending import EndScreen
from pong.screens.high_score_entry import HighScoreNameEntry
from pong.screens.menu import Menu
from pong.screens.notices import text_of
from pong.screens.screen import LaunchOptions
from pong.support import disk
from pong.support.files import ASSETS, list_files
from pong.support.worker import Worker
from pong.view.canvas import Canvas
from pong.view.court_view import CourtView
from tests.rig.matches import place_ball

THEMES = [path.stem for path in list_files(ASSETS / "themes", ".toml")]  # the built-in ones
BOTTOM = 520  # where a paddle's top is at the lower wall
UNWATCHED_FPS = 5  # drawing is half of the cost of a frame
MANUAL = 'match.serve = "manual"\n'
EASY = "computer.level = 'easy'\nmatch.replay = false\n"


def write_state(state):
    """Write state.json in the place where conftest.py makes the game look for it."""
    Path("state").mkdir(exist_ok=True)
    Path("state/state.json").write_text(json.dumps(state))


def end_match(game, winner, wait=1.6):
    """Make one side win the match with its eleventh point, and then wait for some seconds."""
    game.rally()
    game.match.scoreboard.scores[winner] = 10
    behind_loser = 420 if winner == LEFT else -420
    place_ball(game.match, behind_loser, 0, 1, 0)
    game.run(wait)


class DrawnText(NamedTuple):
    text: str
    x: float
    y: float
    size: float


class ControllerStatus(NamedTuple):
    format: str
    rate: float
    damaged: int


# What the latest frame drew. There is one window, so there is one of each.
drawn_texts = []
courts = []
blocks = []  # of lines


def _noting_words(draw):
    def noting(canvas, text, x, y, size, *more, **details):
        before = len(drawn_texts)
        draw(canvas, text, x, y, size, *more, **details)
        drawn_texts[before:] = [DrawnText(text, x, y, size)]  # a paragraph replaces its lines

    return noting


def _noting_court(draw):
    def noting(view, *more, **details):
        courts.append(view.match)
        draw(view, *more, **details)

    return noting


def _noting_lines(draw):
    def noting(canvas, lines, *more):
        blocks.append(lines)
        draw(canvas, lines, *more)

    return noting


Canvas.draw_lines = _noting_lines(Canvas.draw_lines)
Canvas.draw_text = _noting_words(Canvas.draw_text)
Canvas.draw_paragraph = _noting_words(Canvas.draw_paragraph)
CourtView.draw = _noting_court(CourtView.draw)


class Usb:
    """Stands in for the system's list of USB ports. The ports themselves are real terminals."""

    def __init__(self):
        self.sockets = {}
        self.numbers = count(1)

    def plug(self, cable, serial="95736323632351E0", name="Arduino Uno", socket=None, maker=0x2341):
        self.sockets[cable] = (serial, name, socket or f"1-{next(self.numbers)}", maker)
        return cable

    def comports(self):
        ports = []
        for cable, details in list(self.sockets.items()):
            if cable.master is not None:
                ports.append(port := ListPortInfo(cable.device))
                port.pid = 0x0043
                port.serial_number, port.product, port.location, port.vid = details
        return ports


class Game:
    """A running game, with methods that act as a player and read the screen."""

    def __init__(self, path, mode="two-player", cables=(), fps=60, seed=1, **more):
        self.path, self.cables, self.fps = path, list(cables), fps
        self.app = App(LiveOptions(path), LaunchOptions(mode, seed, **more))
        self.now = 1000.0
        self.waits_for_ports = self.waits_for_disk = True
        self.running = True
        self.notices_so_far = set()
        self._new_connection_count = (
            0  # of controllers that began to work, since the last `connect`
        )
        pygame.event.clear()
        self.frame()

    def frame(self, seconds=None, draw=True):
        """Run one frame, and wait for the background work that it starts."""
        seconds = 1 / self.fps if seconds is None else seconds
        for cable in self.cables:
            cable.run(seconds)
        self.now += seconds
        working_before = self._working_connections()
        if draw or self.app.notices.on_screen:  # a notice times out only while it is drawn
            drawn_texts.clear()
            courts.clear()
            blocks.clear()
        else:
            self.app.draw = lambda: None
        given_jobs = self._frame_with_jobs_held()
        vars(self.app).pop("draw", None)
        self.notices_so_far.add(self.notice)
        self._new_connection_count += len(self._working_connections() - working_before)
        if self.waits_for_ports and self._ports_are_busy(given_jobs):
            self.wait_for_ports()
        if self.waits_for_disk and self._disk_is_busy():
            disk.wait()

    def poll_knobs(self, seconds):
        """Read the knobs, as the game does between two frames."""
        for cable in self.cables:
            cable.run(seconds)
        self.now += seconds
        self.app.poll_knobs(self.now)

    def run(self, seconds, each=None):
        """Run for so many seconds. Return what `each` returned after every frame."""
        seen = []
        for frames_left in reversed(range(round(seconds * self.fps))):
            self.frame(draw=each is not None or self._is_drawn(frames_left))
            seen.append(each and each())
        return seen

    def _is_drawn(self, frames_left):
        """Choose a few frames to draw, the last among them, while the test is not looking."""
        return frames_left % max(1, self.fps // UNWATCHED_FPS) == 0

    def until(self, condition, seconds=10):
        for _ in range(round(seconds * self.fps)):
            if condition():
                return
            self.frame()
        raise AssertionError(f"not within {seconds} s; the notice is {self.notice!r}")

    def connect(self, controllers=1, skip_set_up=True):
        """Wait until so many more controllers give readings."""
        self.until(lambda: self._new_connection_count >= controllers)
        if skip_set_up and self.setting_up:
            self.skip_set_up()
        self.run(0.4)
        self._new_connection_count = 0

    def skip_set_up(self):
        """Wait for controller set-up to open, and leave it."""
        self.until(lambda: self.setting_up)
        self.tap("escape")
        self.app.notices.clear()

    def accept(self):
        """Say yes to the board that is on offer, or is about to be."""
        self.until(lambda: "Found" in self.notice, seconds=2)
        self.tap("y")

    # ---- What the player does ----

    def wiggle(self, board):
        """Turn its first knob a long way, and back to the middle."""
        for counts in (900, 512):
            board.turn(0, counts)
            self.run(0.5)

    def turn(self, board, knob, to, seconds):
        at, frames = board.knobs[knob], round(seconds * self.fps)
        for frame in range(1, frames + 1):
            board.turn(knob, round(at + (to - at) * (1 - cos(pi * frame / frames)) / 2))
            self.frame(draw=self._is_drawn(frames - frame))

    def swing(self, board, knob, seconds=1.0, up=0, rest=0):
        """Turn a knob fully back and forth twice, resting for `rest` seconds at each end."""
        for end in (1023 - up, up, 1023 - up, up):
            self.turn(board, knob, end, seconds)
            self.run(rest)
        self.run(0.4)

    def turn_to_both_ends(self, board, knob, up=0, seconds=0.7):
        """Do as a step of set-up says: turn down, wait for a tick, turn up, wait for the other."""
        if abs(board.knobs[knob] - (1023 - up)) < 100:  # where it starts is not an end
            self.turn(board, knob, 512, seconds)
        for ticks, end in enumerate((1023 - up, up), start=1):
            self.turn(board, knob, end, seconds)
            self.wait_up_to(3, lambda ticks=ticks: self.ticks >= ticks)
            self.run(0.2)

    def wait_up_to(self, seconds, condition):
        for _ in range(round(seconds * self.fps)):
            if condition():
                return
            self.frame()

    def set_up(self, board, left=0, right=1, **manner):
        """Go through set-up as far as its last page, or its help page.

        `left` and `right` are the board's knobs, and None is a step in which nothing is turned.
        """
        if not self.setting_up:
            self.tap("f")
        self.run(1)  # to read the page
        for knob in (left, right):
            if self.set_up_page == "step":
                if knob is not None:
                    self.turn_to_both_ends(board, knob, **manner)
                    if self.ticks == 1:  # the page asks for another move
                        self.turn_to_both_ends(board, knob, **manner)
                self.tap("enter")
                if self.shows("First turn it"):
                    self.tap("enter")

    def calibrate(self, board, *knobs, **manner):
        """Go through set-up, which must succeed, and leave it."""
        self.set_up(board, *knobs, **manner)
        assert self.set_up_page == "done", self.texts
        self.tap("escape")

    def plays(self, board, knobs, slack=26, settle=1.2):
        """Whether so many knobs each drive their own paddle from wall to wall, and nothing else."""
        for knob in range(2):
            seen = []
            for counts in (1023, 0, 1023):
                self.turn(board, knob, counts, seconds=0.4)
                self.run(settle)
                seen.append((self.paddle_top(knob), self.paddle_top(1 - knob)))
            own, other = zip(*seen[1:], strict=True)
            moved, stray = abs(own[0] - own[1]), abs(other[0] - other[1])
            if stray > slack or (moved < BOTTOM - slack if knob < knobs else moved):
                return False
        return True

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

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frame()

    def hold(self, key, seconds):
        self.down(key)
        self.run(seconds)
        self.up(key)
        self.frame()

    def point(self, x, y):
        self.post(pygame.MOUSEMOTION, pos=(x, y))
        self.frame()

    def click(self, x=400, y=300, button=pygame.BUTTON_LEFT, seconds=0):
        self.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=button)
        self.run(seconds)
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
            self.hold("enter", 1.1 if self.shows("Hold Enter") else 0)

    def rally(self):
        """Serve, and move the left paddle a little, as a record needs."""
        self.tap("space")
        self.hold("q" if self.match.court.paddles[0].is_vertical else "left", 0.1)

    # ---- What the player sees ----

    @property
    def texts(self):
        """Each piece of text in the latest frame, in the order of drawing."""
        return [writing.text for writing in drawn_texts]

    @property
    def text(self):
        return "\n".join(self.texts)

    @property
    def large_text(self):
        """All that can be read from across a room."""
        return " ".join(writing.text for writing in drawn_texts if writing.size >= 24)

    def shows(self, text):
        return text in self.text

    def beside(self, label):
        """The value in this row of a list."""
        return self.texts[self.texts.index(label) + 1]

    def place_of(self, text):
        """In a window of 800 x 600."""
        writing = drawn_texts[self.texts.index(text)]
        return 400 + writing.x, 300 + writing.y

    @property
    def heading(self):
        heading = self.app.screens.top.heading if self.in_a_menu else ""
        return heading if heading in self.texts else ""

    @property
    def surface(self):
        return self.app.window.backend.surface

    def pixels(self, area=None):
        return pygame.image.tobytes(self.surface.subsurface(area) if area else self.surface, "RGB")

    def paddle_top(self, side=0):
        """The row of pixels at which a white paddle begins."""
        return self.pixels((762 if side else 38, 0, 1, 600)).index(b"\xff\xff\xff" * 40) // 3

    def ball(self):
        return self.match.ball.x, self.match.ball.y

    def saved(self):
        """The state file, which conftest.py puts beside the options."""
        disk.wait()
        path = self.path.parent / "state/state.json"
        return json.loads(path.read_bytes()) if path.exists() else {}

    def best_scores(self):
        tables = self.saved().get("scores", {}).items()
        return {mode: max(score["points"] for score in scores) for mode, scores in tables}

    def calibrations(self):
        known = self.saved().get("known", {}).values()
        sketches = [sketch for board in known for sketch in board["sketches"].values()]
        return [sketch["calibration"] for sketch in sketches if sketch["calibration"]]

    def remembered_boards(self):
        return self.saved().get("boards", [])

    # ---- Screens that are recognised by their text ----

    @property
    def at_title(self):
        if self.setting_up:
            return False
        return any(
            text.endswith(" to play") and "back and forth" not in text for text in self.texts
        )

    @property
    def in_a_menu(self):
        return isinstance(self.app.screens.top, Menu | WizardPage)

    @property
    def setting_up(self):
        return self.heading == "Controller set-up"

    @property
    def set_up_page(self):
        """Which page of set-up is showing: step, help, done, or an empty string."""
        if not self.setting_up:
            return ""
        return (
            "done" if self.shows("Ready to play") else "help" if self.shows("Try again") else "step"
        )

    @property
    def ticks(self):
        """How many ends of the bar in set-up have a tick."""
        if "Down" not in self.texts:
            return 0
        return 2 if self.shows("Now press") else 1

    @property
    def in_main_menu(self):
        return "Title screen" in self.texts

    @property
    def paused(self):
        return self.heading == "Paused"

    @property
    def playing(self):
        return not (self.at_title or self.in_a_menu or self.match.is_over)

    @property
    def counting_down(self):
        return self.playing and any(w.text in ("3", "2", "1") and not w.x for w in drawn_texts)

    @property
    def replaying(self):
        return "Replay" in self.texts

    @property
    def at_end(self):
        return isinstance(self.app.screens.top, EndScreen | HighScoreNameEntry)

    @property
    def asks_to_connect(self):
        return self.heading == "Is this your controller?"

    @property
    def working_controllers(self):
        """As the controller screen, which must be open, describes them."""
        assert self.heading in ("Controller", "Advanced")
        lines = re.findall(r"(.+), ([\d.]+) readings per second, (\d+) damaged", self.text)
        return [
            ControllerStatus(format, float(rate), int(damaged)) for format, rate, damaged in lines
        ]

    @property
    def ports_in_use(self):
        """Working or not, in the list of the controller screen's Advanced page."""
        self.choose("Advanced")
        rows = [label.partition(" ") for label in self.labels]
        self.tap("escape")
        return [port for verb, _, port in rows if verb == "Disconnect"]

    @property
    def boards_on_offer(self):
        """In the controller screen's list."""
        return [label.removeprefix("Use ") for label in self.labels if label.startswith("Use ")]

    # ---- The game's internals ----

    @property
    def match(self):
        play = self.app.screens.play_screen
        return play and play.match

    @property
    def has_quit(self):
        return not self.app.screens.running

    @property
    def mode(self):
        return self.app.screens.play_screen.referee.mode

    @property
    def pictured_match(self):
        """The one that is drawn, which may be a replay, a preview or the title's."""
        return courts[-1]

    @property
    def labels(self):
        """Also those that have scrolled out of sight."""
        return [item.label for item in self.app.screens.top.items()]

    @property
    def selected(self):
        return self.labels[self.app.screens.top.selected]

    @property
    def notice(self):
        return text_of(self.app.notices.on_screen)

    @property
    def notice_lines(self):
        return blocks[-1] if self.notice else []

    @property
    def court_area(self):
        return self.app.window.court_area

    @property
    def polls_per_frame(self):
        self.app.draw_time = 0  # however busy this machine is
        return self.app.polls_per_frame(self.fps)

    @property
    def wanted_fps(self):
        return self.app.fps

    def start(self, mode):
        self.app.screens.start_match(MatchPlan(mode))

    def quit(self):
        if self.running:
            self.app.shut_down()
        self.running = False

    def wait_for_ports(self):
        idle = Event()
        self.app.controllers.port_manager.worker.submit(idle.set)
        assert idle.wait(30)

    def _frame_with_jobs_held(self):
        """No job begins until the frame is over, or a quick one might be collected a frame early.

        Returns the workers that were given one.
        """
        submit, over, given_jobs = Worker.submit, Event(), set()

        watchers = (self.app.options.watcher, self.app.asset_watcher)
        reads = []

        def hold(worker, work):
            if self.waits_for_disk and any(work is watcher.read for watcher in watchers):
                reads.append((worker, work, future := Future()))
                return future
            given_jobs.add(worker)
            return submit(worker, lambda: over.wait() and work())

        Worker.submit = hold
        try:
            self.app.frame(self.now)
        finally:
            Worker.submit = submit
            over.set()
        for worker, work, future in reads:  # these come so often that a thread would slow the tests
            worker._run(work, future)
        return given_jobs

    def _working_connections(self):
        return {
            connection
            for connection in self.app.controllers.port_manager.connections
            if connection.is_live
        }

    def _disk_is_busy(self):
        app = self.app
        reads = (app.options.watcher.read_job, app.asset_watcher.read_job)
        return (
            app.store._job or app.options.save_job or any(job and not job.done() for job in reads)
        )

    def _ports_are_busy(self, given_jobs):
        port_manager = self.app.controllers.port_manager
        return (
            port_manager.worker in given_jobs  # the only sign of a port that is being closed
            or port_manager.listing
            or any(
                connection.state in (State.OPENING, State.TUNING)
                for connection in port_manager.connections
            )
        )


class _VirtualPad(ctypes.Structure):
    """SDL_VirtualJoystickDesc"""

    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("version", "kind", "axes", "buttons", "hats")),
        ("unused", ctypes.c_uint16 * 7),
        ("name", ctypes.c_char_p),
        ("callbacks", ctypes.c_void_p * 7),
    )


def virtual_pads():
    """SDL itself, with `plug` for a virtual gamepad; or, with kind 0, a plain joystick."""
    paths = [line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines()]
    sdl = ctypes.CDLL(next(path for path in paths if "libSDL2-2" in path))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p

    def plug(kind=1, name=None):
        index = sdl.SDL_JoystickAttachVirtualEx(
            ctypes.byref(_VirtualPad(1, kind, 6, 15, 1, name=name))
        )
        return ctypes.c_void_p(sdl.SDL_JoystickOpen(index))

    sdl.plug = plug
    return sdl
