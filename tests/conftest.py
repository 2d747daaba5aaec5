import gc
import logging
import os
import shutil
import signal
import sys
import threading
from pathlib import Path
from unittest.mock import patch

import platformdirs
import pygame
import pytest
from hypothesis import HealthCheck, settings
from serial.tools import list_ports

import pong.options.live
import pong.saved.store
from pong.bots.program_process import ProgramProcess
from tests.rig.game import MANUAL, Game, Usb, virtual_pads
from tests.rig.tools import need, private_folders

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ.update(
    SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1"
)
# Many tests start the game in a new process, and each would otherwise compile all of it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A shell ignores Ctrl-C in what it runs in the background, and the games started here would too.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    """Use two more processes than there are cores, because some tests mostly wait."""
    return min(os.cpu_count() + 2, 8)


def pytest_collection_finish():
    """Keep the garbage collector from searching everything that was imported, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def usb(tmp_path, monkeypatch):
    """No test sees the user's own boards, options or records."""
    usb = Usb()
    monkeypatch.setattr(list_ports, "comports", usb.comports)
    monkeypatch.setattr(pong.saved.store, "user_state_path", lambda *_, **__: tmp_path / "state")
    monkeypatch.setattr(platformdirs, "user_config_path", lambda *_, **__: tmp_path / "config")
    monkeypatch.setattr(platformdirs, "user_log_path", lambda *_, **__: tmp_path / "log")
    monkeypatch.setattr(pong.options.live, "GAME_OPTIONS_PATH", tmp_path / "game/options.toml")
    for name, value in private_folders(tmp_path).items():  # for games in other processes
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(logging.getLogger("pong"), "handlers", [])
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    monkeypatch.chdir(tmp_path)
    with patch.dict(os.environ):  # the window sets some for SDL
        yield usb


@pytest.fixture
def linux():
    need(sys.platform == "linux", "Linux")


@pytest.fixture
def start(tmp_path):
    """Starts the game with these options. A second start first ends the one before."""
    games = []

    def start(options="", mode="two-player", **details):
        for game in games:
            game.quit()
        if options is not None:
            (tmp_path / "options.toml").write_bytes(options.encode())
        games.append(Game(tmp_path / "options.toml", mode, **details))
        return games[-1]

    yield start
    for game in games:
        game.quit()
    if games and pygame.display.get_init():  # or pygame 2.6 gives the next test a full-size window
        games[-1].app.window.set_fullscreen(fullscreen=False)


@pytest.fixture
def cable(linux):
    from tests.rig.boards import Cable

    cables = []

    def cable(board=None):
        cables.append(Cable(board))
        return cables[-1]

    yield cable
    for each in cables:
        each.unplug()


@pytest.fixture
def sketch(linux):
    from tests.rig.boards import Sketch

    return Sketch


@pytest.fixture
def boards(linux):
    """The module of imitation boards, which can be imported only on Linux."""
    from tests.rig import boards

    return boards


@pytest.fixture
def plugged(start, cable):
    """Starts the game with this board on a named port. It waits for the serve key."""

    def plugged(board, more="", mode="two-player", connect=True, **details):
        wire = cable(board)
        options = f'{MANUAL}controller.port = "{wire.device}"\n{more}'
        game = start(options, mode, cables=[wire], **details)
        if connect:
            game.connect()
        return game

    return plugged


@pytest.fixture
def accepted(start, usb):
    """Starts the game, accepts the board on this cable, and turns its knob and back."""

    def accepted(wire, **identity):
        game = start(MANUAL, cables=[usb.plug(wire, **identity)])
        game.accept()
        game.connect()
        game.wiggle(wire.board)
        return game

    return accepted


def build_once(tmp_path_factory, sketch):
    """Compile a sketch for an Uno, once for all the test processes. Return its command."""
    import fcntl

    from tests.rig.boards import build_for_avr

    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / sketch.stem
    folder.mkdir(exist_ok=True)
    command_file = folder / "command.txt"
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not command_file.exists():
            simulator, board, program = build_for_avr(folder / "build", sketch=sketch)
            # The original is deleted when this process ends, which may be before the others.
            command_file.write_text(f"{shutil.copy(simulator, folder)}\n{board}\n{program}")
    return command_file.read_text().splitlines()


@pytest.fixture(scope="session")
def uno_command(tmp_path_factory):
    tools = shutil.which("arduino-builder") and shutil.which("cc")
    need(tools and Path("/usr/include/simavr").is_dir(), "Debian's Arduino tools and simavr")
    from tests.rig.boards import KNOB_PONG_SKETCH

    return build_once(tmp_path_factory, KNOB_PONG_SKETCH)


@pytest.fixture(scope="session")
def two_knobs_command(uno_command, tmp_path_factory):
    from tests.rig.boards import TWO_KNOBS_SKETCH

    return build_once(tmp_path_factory, TWO_KNOBS_SKETCH)


@pytest.fixture
def new_uno(uno_command):
    from tests.rig.boards import SimulatedArduino

    boards = []

    def new_uno(*knobs, port=None, command=uno_command):
        boards.append(board := SimulatedArduino(command, port))
        board.send_command("noise", 2)
        for knob, counts in enumerate(knobs):
            board.turn(knob, counts)
        return board

    yield new_uno
    for board in boards:
        board.close()


@pytest.fixture
def uno(new_uno):
    return new_uno(512, 512)


@pytest.fixture
def desktop(tmp_path, linux, request):
    tools = ("Xvfb", "xdotool", "setxkbmap", "openbox")
    need(all(map(shutil.which, tools)), ", ".join(tools))
    from tests.rig.desktop import Desktop

    desktop = Desktop(tmp_path, *getattr(request, "param", ()))
    yield desktop
    desktop.close()


@pytest.fixture
def sdl(linux):
    """SDL's own virtual gamepads, which arrive and leave as real ones do."""
    sdl = virtual_pads()
    if sdl.SDL_NumJoysticks() > 0:
        pytest.skip("needs no real gamepad to be plugged in")
    yield sdl
    for _ in range(sdl.SDL_NumJoysticks()):
        sdl.SDL_JoystickDetachVirtual(0)


@pytest.fixture
def load_program():
    """Starts the program at this path in its process, which ends with the test."""
    programs = []

    def load_program(path, seed=1):
        programs.append(ProgramProcess(Path(path), seed))
        return programs[-1]

    yield load_program
    for program in programs:
        program.close()
