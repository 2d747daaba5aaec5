"""Ports on Windows and macOS, with the fields and the messages that pyserial 3.5 gives there."""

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
from pong.decoding.problems import failure_to_open
from pong.input.controller import ports
from tests.rig.game import MANUAL

SERIAL = "95736323632351E0"


def listed(device, make, maker, location, number):
    port = ListPortInfo(device, skip_link_detection=True)
    port.vid, port.pid = (int(half, 16) for half in make.split(":"))
    port.manufacturer, port.location, port.serial_number = maker, location, number
    return port


def windows(make, driver, maker="Microsoft"):
    port = listed("COM3", make, maker, "1-2", "")
    port.description = f"{driver} (COM3)"
    return port


def unix(make, product, maker=None, device="/dev/cu.usbmodem1101", location="1-1", number=None):
    port = listed(device, make, maker, location, number)
    port.product = product
    port.apply_usb_info()
    return port


@pytest.fixture
def listing(monkeypatch):
    found = []
    monkeypatch.setattr(list_ports, "comports", lambda: found)
    return found


@pytest.mark.parametrize(
    ("port", "name"),
    [
        (windows("2341:0043", "USB Serial Device"), "Arduino Uno"),
        (windows("2341:1002", "Serielles USB-Gerät"), "Arduino Uno R4 WiFi"),
        (windows("2341:0042", "Arduino Mega 2560", "Arduino LLC (www.arduino.cc)"),
         "Arduino Mega 2560"),
        (windows("1a86:7523", "USB-SERIAL CH340", "wch.cn"), "USB-SERIAL CH340"),
        (windows("2c99:0002", "USB Serial Device"), "Prusa 3D printer"),
        (windows("1d50:6029", "USB Serial Device"), "Marlin 3D printer"),
        (windows("0483:5740", "USB Serial Device"), "USB device 0483:5740"),
        (unix("2341:0043", "IOUSBHostDevice", "Arduino (www.arduino.cc)"), "Arduino Uno"),
        (unix("2c99:0002", "Original Prusa i3 MK3", "Prusa Research"), "Original Prusa i3 MK3"),
        (unix("1a86:7523", "n/a"), "CH340 adapter"),
        (unix("1234:5678", "IOUSBHostDevice", "Acme"), "Acme 1234:5678"),
        (unix("2341:0043", None, "Arduino (www.arduino.cc)", "/dev/ttyACM0"), "Arduino Uno"),
    ],
)  # fmt: skip
def test_the_offer_tells_a_controller_from_a_printer(start, listing, port, name):
    listing.append(port)
    game = start(MANUAL)
    game.until(lambda: f"Found {name} on {port.device}." in game.notice, seconds=2)


@pytest.mark.skipif(sys.platform == "win32", reason="its paths are not those of macOS")
@pytest.mark.parametrize(
    ("apples", "makers"),
    [("usbserial-0170E926", "SLAB_USBtoUART"), ("usbserial-410", "wchusbserial410")],
)
def test_a_board_that_two_macos_drivers_list_is_one_board_under_all_its_names(
    listing, apples, makers
):
    for name in (apples, makers):
        listing.append(unix("10c4:ea60", "CP2104", device=f"/dev/cu.{name}", number="0170E926"))
    [board] = ports.list_boards()
    assert (board.identity, board.unique) == ("10c4:ea60 0170E926", True)
    for name in (apples, makers):
        assert board.has_name(f"/dev/cu.{name}")
        assert board.has_name(f"/dev/tty.{name}")
        assert [each.device for each in ports.list_boards(f"/dev/tty.{name}")] == [
            f"/dev/cu.{name}"
        ]
    assert not board.has_name("/dev/tty.usbmodem1101")


@pytest.mark.parametrize(
    "places",
    [
        {"usbmodem144443121": "1-1", "usbmodem144443123": "1-1"},
        {"usbserial-410": "1-1", "wchusbserial420": "1-2"},
    ],
)
def test_two_real_ports_stay_two(listing, places):
    for name, location in places.items():
        listing.append(unix("1a86:7523", "USB", device=f"/dev/cu.{name}", location=location))
    assert len(ports.list_boards()) == 2


def test_a_board_in_use_as_dev_tty_is_not_offered_as_dev_cu(
    start, listing, cable, sketch, monkeypatch
):
    wire, open_port = cable(sketch()), ports.open_port
    monkeypatch.setattr(ports, "open_port", lambda _, baud: open_port(wire.device, baud))
    listing.append(unix("2341:0043", "IOUSBHostDevice", number=SERIAL))
    game = start(MANUAL + 'controller.port = "/dev/tty.usbmodem1101"', cables=[wire])
    game.connect()
    game.wiggle(wire.board)
    game.tap("c")
    assert (game.boards_on_offer, len(game.ports_in_use)) == ([], 1)
    assert game.remembered_boards() == [f"2341:0043 {SERIAL}"]


OPEN = "could not open port 'COM3': "
SET = "Cannot configure port, something went wrong. Original message: "
NOT_FUNCTIONING = (
    "PermissionError(13, 'A device attached to the system is not functioning.', None, 31)"
)
LONG = "Le délai de temporisation de sémaphore a expiré avant que l'appareil ne donne sa réponse"


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (OPEN + "PermissionError(13, 'Access is denied.', None, 5)", "COM3 is busy."),
        (OPEN + "PermissionError(13, 'Accès refusé.', None, 5)", "COM3 is busy."),
        (OPEN + "FileNotFoundError(2, 'Introuvable.', None, 2)", "There is no port COM3."),
        (OPEN + NOT_FUNCTIONING, "install version 3.5 of its driver."),
        (SET + NOT_FUNCTIONING, "install version 3.5 of its driver."),
        (SET + "OSError(22, 'The parameter is incorrect.', None, 87)", "refuses this baud rate"),
        (SET + "PermissionError(13, 'Access is denied.', None, 5)", "was unplugged."),
        (SET + "PermissionError(13, 'The device does not recognize the command.', None, 22)",
         "was unplugged."),
        (OPEN + "OSError(22, 'A device which does not exist was specified.', None, 433)",
         "was unplugged."),
        (OPEN + f"OSError(22, {LONG + '.'!r}, None, 121)", f"({LONG})."),
        ("Could not configure port: (6, 'Device not configured')", "There is no port"),
        ("Could not configure port: (5, 'Input/output error')", "may have been unplugged"),
        ("Could not configure port: (25, 'Inappropriate ioctl for device')", "it is a file"),
    ],
)  # fmt: skip
def test_an_error_is_shown_whole_and_in_plain_words(start, monkeypatch, message, words):
    monkeypatch.setattr(serial, "Serial", MagicMock(side_effect=serial.SerialException(message)))
    game = start(MANUAL + 'controller.port = "COM3"')
    game.until(lambda: words in game.notice, seconds=2)
    assert "Error(" not in game.notice


def test_a_port_that_macos_calls_busy_is_busy():
    error = serial.SerialException(errno.EBUSY, "could not open port x: [Errno 16] Resource busy")
    assert "is busy" in failure_to_open("x", error).message("x")


def test_on_windows_a_write_neither_waits_nor_is_cut_short(monkeypatch):
    """pyserial's own Windows code, on a stand-in for the system's calls."""
    system = MagicMock(MAXDWORD=2**32 - 1, ERROR_SUCCESS=0, ERROR_IO_PENDING=997)
    system.WriteFile.return_value, system.GetLastError.return_value = 0, 997  # under way
    with monkeypatch.context() as patch:
        patch.setattr(serial, "win32", system, raising=False)
        patch.setitem(sys.modules, "ctypes", MagicMock())
        on_windows = runpy.run_path(str(Path(serial.__file__).with_name("serialwin32.py")))
        patch.setattr(serial, "Serial", on_windows["Serial"])
        patch.setattr(sys, "platform", "win32")
        port = ports.open_port("COM3", 9600)
    assert port.write(b"0123456789") == 10
    assert system.COMMTIMEOUTS().WriteTotalTimeoutConstant == system.MAXDWORD
    system.GetOverlappedResult.assert_not_called()


def test_settings_never_steps_through_2400_baud(start):
    game = start()
    game.tap("escape")
    game.choose("Settings", "Serial port")
    game.select("Baud rate")
    game.tap("right")
    assert game.beside("Baud rate") == "4800"


@pytest.mark.parametrize(("make", "baud"), [("2341:1002", 115200), ("2341:0043", 2400)])
def test_a_file_that_says_2400_baud_spares_only_an_r4_wifi(
    start, listing, cable, sketch, monkeypatch, make, baud
):
    rates, configure = set(), serial.Serial._reconfigure_port

    def noting(port, **details):
        rates.add(port.baudrate)
        configure(port, **details)

    monkeypatch.setattr(serial.Serial, "_reconfigure_port", noting)
    wire = cable(sketch(baud=baud, rate=30))
    listing.append(unix(make, "Uno", device=wire.device, number=SERIAL))
    options = f'{MANUAL}controller.port = "{wire.device}"\n'
    game = start(options + "controller.baud = 2400", cables=[wire])
    game.connect()
    for setting in (baud, 2400):  # on the open port, too
        game.path.write_text(f"{options}controller.baud = {setting}")
        game.run(2)
    assert rates == {baud}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("duel 山田.py easy --matches 1", "山田.py won"),
        ("new court 山田", "--mode 山田"),
        ("new player 山田", "山田.py exists"),
        ("options", 'name = "山田"'),
        ("controller sketch 山田", "山田"),
        ("--help", "富士"),
    ],
)
def test_every_command_can_be_redirected_in_a_code_page_that_lacks_a_name(
    linux, tmp_path, command, words
):
    Path("山田.py").write_text("def move(view): return 300")
    Path("options.toml").write_text('left.name = "山田"\nmatch.winning_score = 1', "utf-8")
    Path("knob-pong/courts").mkdir(parents=True)
    Path("knob-pong/courts/富士.toml").touch()
    env = os.environ | {"PYTHONIOENCODING": "cp1252", "XDG_CONFIG_HOME": str(tmp_path)}
    pong = [sys.executable, "-m", "pong", *command.split()]
    result = subprocess.run(pong, env=env, capture_output=True)
    assert words in (result.stdout + result.stderr).decode()
    assert b"Traceback" not in result.stderr


@pytest.mark.parametrize("name", ["con", "NUL", "com3", "lpt1.py"])
def test_a_name_that_windows_keeps_is_refused_by_name(capsys, name):
    assert main(["new", "player", name]) == 1
    assert f"Windows keeps the name {name.removesuffix('.py')}" in capsys.readouterr().err


def test_pong_new_prints_the_path_at_which_the_file_really_is(linux, tmp_path, capsys):
    (tmp_path / "private").mkdir()
    (tmp_path / "config").symlink_to("private")
    assert main(["new", "wall", "mine"]) == 0
    assert str(tmp_path / "private/walls/mine.txt") in capsys.readouterr().out


@pytest.mark.parametrize(("options", "fills"), [("", True), ("keys.left_up = 'left-alt'", False)])
def test_alt_and_enter_fill_the_screen_unless_alt_moves_a_paddle(start, options, fills):
    game = start(options)
    game.down("left-alt")
    game.tap("enter")
    assert bool(game.surface.get_flags() & pygame.FULLSCREEN) == fills


def test_with_no_board_the_driver_is_named(start, capsys):
    main(["controller"])
    assert "CH340 or a CP210x" in capsys.readouterr().out
    game = start()
    game.tap("c")
    assert game.shows("CH340 or a CP210x")
