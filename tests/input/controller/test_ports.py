"""Tests of ports on Windows and macOS, and of other things that differ on those systems.

They run anywhere, because they imitate the fields and messages that pyserial 3.5 gives there.
"""

import errno
import os
import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pygame
import pytest
import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from pong.cli.main import main
from pong.input.controller import ports
from pong.input.controller.messages import full_message
from pong.input.controller.port_errors import problem_from_error
from tests.rig.game import MANUAL

SERIAL_NUMBER = "95736323632351E0"


def make_port(device, usb_id, manufacturer, location, serial_number):
    """Return a port as pyserial lists it. `usb_id` is vendor:product, in hexadecimal."""
    port = ListPortInfo(device, skip_link_detection=True)
    port.vid, port.pid = (int(half, 16) for half in usb_id.split(":"))
    port.manufacturer = manufacturer
    port.location = location
    port.serial_number = serial_number
    return port


def windows_port(usb_id, driver, manufacturer="Microsoft"):
    """Return a port as Windows lists it, with its driver's name in place of its own."""
    port = make_port("COM3", usb_id, manufacturer, "1-2", "")
    port.description = f"{driver} (COM3)"
    return port


def unix_port(
    usb_id,
    product,
    manufacturer=None,
    device="/dev/cu.usbmodem1101",
    location="1-1",
    serial_number=None,
):
    """Return a port as macOS or Linux lists it."""
    port = make_port(device, usb_id, manufacturer, location, serial_number)
    port.product = product
    port.apply_usb_info()
    return port


@pytest.fixture
def listed_ports(monkeypatch):
    """The ports that pyserial will list. It starts empty."""
    found = []
    monkeypatch.setattr(list_ports, "comports", lambda: found)
    return found


@pytest.mark.parametrize(
    ("port", "name"),
    [
        (windows_port("2341:0043", "USB Serial Device"), "Arduino Uno"),
        (unix_port("2c99:0002", "Original Prusa i3 MK3", "Prusa"), "Original Prusa i3 MK3"),
        (unix_port("1a86:7523", "n/a"), "CH340 adapter"),
        (unix_port("2341:0043", None, "Arduino (www.arduino.cc)", "/dev/ttyACM0"), "Arduino Uno"),
    ],
)
def test_the_notice_about_a_new_board_gives_its_name_and_its_port(start, listed_ports, port, name):
    listed_ports.append(port)
    game = start(MANUAL)
    game.until(lambda: f"Found {name} on {port.device}." in game.notice, seconds=2)


@pytest.mark.skipif(sys.platform == "win32", reason="its paths are not those of macOS")
@pytest.mark.parametrize(
    ("apple_name", "vendor_name"),
    [("usbserial-0170E926", "SLAB_USBtoUART"), ("usbserial-410", "wchusbserial410")],
)
def test_a_board_that_two_macos_drivers_list_is_one_board_under_all_its_names(
    listed_ports, apple_name, vendor_name
):
    for name in (apple_name, vendor_name):
        listed_ports.append(
            unix_port("10c4:ea60", "CP2104", device=f"/dev/cu.{name}", serial_number="0170E926")
        )
    [board] = ports.list_boards()
    assert (board.identity, board.has_unique_serial) == ("10c4:ea60 0170E926", True)
    for name in (apple_name, vendor_name):
        assert board.is_on_port(f"/dev/cu.{name}")
        assert board.is_on_port(f"/dev/tty.{name}")
        [named_board] = ports.list_boards(f"/dev/tty.{name}")
        assert named_board.device == f"/dev/cu.{name}"
    assert not board.is_on_port("/dev/tty.usbmodem1101")


@pytest.mark.parametrize(
    "locations",
    [
        {"usbmodem144443121": "1-1", "usbmodem144443123": "1-1"},
        {"usbserial-410": "1-1", "wchusbserial420": "1-2"},
    ],
)
def test_two_separate_ports_are_not_merged_into_one_board(listed_ports, locations):
    for name, location in locations.items():
        listed_ports.append(
            unix_port("1a86:7523", "USB", device=f"/dev/cu.{name}", location=location)
        )
    assert len(ports.list_boards()) == 2


def test_a_board_in_use_as_dev_tty_is_not_offered_as_dev_cu(
    start, listed_ports, cable, sketch, monkeypatch
):
    usb_cable = cable(sketch())
    open_port = ports.open_port
    monkeypatch.setattr(ports, "open_port", lambda _, baud: open_port(usb_cable.device, baud))
    listed_ports.append(unix_port("2341:0043", "IOUSBHostDevice", serial_number=SERIAL_NUMBER))
    game = start(MANUAL + 'controller.port = "/dev/tty.usbmodem1101"', cables=[usb_cable])
    game.connect()
    game.wiggle(usb_cable.board)
    game.tap("c")
    assert (game.boards_on_offer, len(game.ports_in_use)) == ([], 1)
    assert game.remembered_boards() == [f"2341:0043 {SERIAL_NUMBER}"]


# Parts of pyserial's error messages. Windows words its own part in the user's language.
CANNOT_OPEN = "could not open port 'COM3': "
CANNOT_CONFIGURE = "Cannot configure port, something went wrong. Original message: "
NOT_FUNCTIONING = (
    "PermissionError(13, 'A device attached to the system is not functioning.', None, 31)"
)
LONG_MESSAGE = (
    "Le délai de temporisation de sémaphore a expiré avant que l'appareil ne donne sa réponse"
)


@pytest.mark.parametrize(
    ("message", "expected_text"),
    [
        (CANNOT_OPEN + "PermissionError(13, 'Access is denied.', None, 5)", "COM3 is busy."),
        (CANNOT_OPEN + "PermissionError(13, 'Accès refusé.', None, 5)", "COM3 is busy."),
        (CANNOT_OPEN + "FileNotFoundError(2, 'Introuvable.', None, 2)", "There is no port COM3."),
        (CANNOT_OPEN + NOT_FUNCTIONING, "install version 3.5 of its driver."),
        (CANNOT_CONFIGURE + NOT_FUNCTIONING, "install version 3.5 of its driver."),
        (
            CANNOT_CONFIGURE + "OSError(22, 'The parameter is incorrect.', None, 87)",
            "refuses this baud rate",
        ),
        (CANNOT_CONFIGURE + "PermissionError(13, 'Access is denied.', None, 5)", "was unplugged."),
        (
            CANNOT_CONFIGURE
            + "PermissionError(13, 'The device does not recognize the command.', None, 22)",
            "was unplugged.",
        ),
        (
            CANNOT_OPEN + "OSError(22, 'A device which does not exist was specified.', None, 433)",
            "was unplugged.",
        ),
        (CANNOT_OPEN + f"OSError(22, {LONG_MESSAGE + '.'!r}, None, 121)", f"({LONG_MESSAGE})."),
        ("Could not configure port: (6, 'Device not configured')", "There is no port"),
        ("Could not configure port: (5, 'Input/output error')", "may have been unplugged"),
        ("Could not configure port: (25, 'Inappropriate ioctl for device')", "it is a file"),
    ],
)
def test_an_error_is_shown_whole_and_in_plain_words(start, monkeypatch, message, expected_text):
    monkeypatch.setattr(serial, "Serial", MagicMock(side_effect=serial.SerialException(message)))
    game = start(MANUAL + 'controller.port = "COM3"')
    game.until(lambda: expected_text in game.notice, seconds=2)
    assert "Error(" not in game.notice


def test_the_busy_error_of_macos_is_reported_as_a_busy_port():
    error = serial.SerialException(errno.EBUSY, "could not open port x: [Errno 16] Resource busy")
    assert "is busy" in full_message(problem_from_error("x", error), "x")


def test_on_windows_a_write_neither_waits_nor_is_cut_short(monkeypatch):
    """This runs pyserial's own Windows code, with a mock in place of the system's calls."""
    win32 = MagicMock(MAXDWORD=2**32 - 1, ERROR_SUCCESS=0, ERROR_IO_PENDING=997)
    win32.WriteFile.return_value = 0  # the write has begun, but has not finished
    win32.GetLastError.return_value = win32.ERROR_IO_PENDING
    with monkeypatch.context() as patch:
        patch.setattr(serial, "win32", win32, raising=False)
        patch.setitem(sys.modules, "ctypes", MagicMock())
        windows_module = runpy.run_path(str(Path(serial.__file__).with_name("serialwin32.py")))
        patch.setattr(serial, "Serial", windows_module["Serial"])
        patch.setattr(sys, "platform", "win32")
        port = ports.open_port("COM3", 9600)
    assert port.write(b"0123456789") == 10
    assert win32.COMMTIMEOUTS().WriteTotalTimeoutConstant == win32.MAXDWORD
    win32.GetOverlappedResult.assert_not_called()


def test_the_settings_menu_skips_2400_baud(start):
    game = start()
    game.tap("escape")
    game.choose("Settings", "Serial port")
    game.select("Baud rate")
    game.tap("right")
    assert game.beside("Baud rate") == "4800"


@pytest.mark.parametrize(("usb_id", "baud"), [("2341:1002", 115200), ("2341:0043", 2400)])
def test_2400_baud_in_the_options_is_ignored_only_for_an_r4_wifi(
    start, listed_ports, cable, sketch, monkeypatch, usb_id, baud
):
    rates_used = set()
    real_configure = serial.Serial._reconfigure_port

    def record_baud(port, **options):
        rates_used.add(port.baudrate)
        real_configure(port, **options)

    monkeypatch.setattr(serial.Serial, "_reconfigure_port", record_baud)
    usb_cable = cable(sketch(baud=baud, rate=30))
    listed_ports.append(
        unix_port(usb_id, "Uno", device=usb_cable.device, serial_number=SERIAL_NUMBER)
    )
    options = f'{MANUAL}controller.port = "{usb_cable.device}"\n'
    game = start(options + "controller.baud = 2400", cables=[usb_cable])
    game.connect()
    for setting in (baud, 2400):  # on the open port, too
        game.path.write_text(f"{options}controller.baud = {setting}")
        game.run(2)
    assert rates_used == {baud}


@pytest.mark.parametrize(
    ("command", "expected_text"),
    [
        ("duel 山田.py easy --matches 1", "山田.py won"),
        ("new court 山田", "--mode 山田"),
        ("new player 山田", "山田.py already exists"),
        ("options", 'name = "山田"'),
        ("controller sketch 山田", "山田"),
        ("--help", "富士"),
    ],
)
def test_commands_can_print_names_that_the_code_page_lacks(linux, tmp_path, command, expected_text):
    Path("山田.py").write_text("def move(view): return 300")
    Path("options.toml").write_text('left.name = "山田"\nmatch.winning_score = 1', "utf-8")
    Path("knob-pong/courts").mkdir(parents=True)
    Path("knob-pong/courts/富士.toml").touch()
    env = os.environ | {"PYTHONIOENCODING": "cp1252", "XDG_CONFIG_HOME": str(tmp_path)}
    full_command = [sys.executable, "-m", "pong", *command.split()]
    result = subprocess.run(full_command, env=env, capture_output=True)
    assert expected_text in (result.stdout + result.stderr).decode()
    assert b"Traceback" not in result.stderr


@pytest.mark.parametrize("name", ["con", "NUL", "com3", "lpt1.py"])
def test_a_file_name_that_windows_reserves_is_refused(capsys, name):
    assert main(["new", "player", name]) == 1
    assert f"Windows reserves the name {name.removesuffix('.py')}" in capsys.readouterr().err


def test_pong_new_prints_the_real_path_of_the_file(linux, tmp_path, capsys):
    (tmp_path / "private").mkdir()
    (tmp_path / "config").symlink_to("private")
    assert main(["new", "wall", "mine"]) == 0
    assert str(tmp_path / "private/walls/mine.txt") in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "is_fullscreen"), [("", True), ("keys.left_up = 'left-alt'", False)]
)
def test_alt_and_enter_fill_the_screen_unless_alt_moves_a_paddle(start, options, is_fullscreen):
    game = start(options)
    game.down("left-alt")
    game.tap("enter")
    assert bool(game.surface.get_flags() & pygame.FULLSCREEN) == is_fullscreen


def test_with_no_board_the_advice_names_the_usual_drivers(start, capsys):
    main(["controller"])
    assert "CH340 or a CP210x" in capsys.readouterr().out
    game = start()
    game.tap("c")
    assert game.shows("CH340 or a CP210x")
