"""Tests of pong.log: what it says, and that it can never disturb the game."""

import os
import re
import time
from pathlib import Path
from threading import Thread

import pytest
import serial

from pong.cli import main as cli
from pong.decoding.protocol import Reading, encode
from pong.support import disk, log_file
from pong.support.log_file import log, start_logging
from pong.support.worker import Worker
from tests.rig.game import MANUAL

LOG = Path("log/pong.log")


@pytest.fixture(autouse=True)
def logging_on(usb):
    start_logging(verbose=False)


def read_log():
    disk.wait()
    return LOG.read_text("utf-8")


def test_it_starts_with_the_versions_and_the_drivers(start, capsys):
    cli.main(["options", "--verbose"])
    assert re.search(r"Knob Pong [\d.]+ started.*\n.*Python 3\.\d+", capsys.readouterr().err)
    start().run(0.1)
    for expected in ("Python 3", "SDL 2", "Video driver: dummy", "Audio driver", "boards: none"):
        assert expected in read_log()


def test_playing_adds_nothing(plugged, boards):
    game = plugged(board := boards.Sketch())
    game.run(1)
    before = read_log()
    game.rally()
    game.swing(board, 0, seconds=0.3)
    assert read_log() == before


def test_a_busy_port_is_logged_twice_and_then_counted(start, cable, boards):
    wire = cable(boards.Sketch())
    with serial.Serial(wire.device, exclusive=True):
        start(f"{MANUAL}controller.port = '{wire.device}'", cables=[wire], fps=10).run(15)
    assert read_log().count("Opening the port, because it is the port in the options.") == 3
    assert "in the options. (20 times so far)" in read_log()
    assert read_log().count(f"{wire.device}: {wire.device} is busy.") == 1


def test_a_board_that_fails_over_and_over_gets_a_few_lines_and_a_count(plugged, boards):
    board = boards.Sketch(lambda board: encode(Reading((2000, 2000))), rate=500, baud=115200)
    game = plugged(board, fps=5)
    before = read_log()
    for _ in range(180):
        board.rate = 0
        game.run(0.6)
        board.rate = 500
        game.run(0.4)
    added = read_log().removeprefix(before)
    assert "has stopped sending. (20 times so far)" in added
    assert len(added.splitlines()) <= 8


def test_a_message_is_logged_afresh_after_a_minute_without_it(monkeypatch):
    for now in (0, 1, 2, 70):
        monkeypatch.setattr(time, "time", lambda now=now: 1e9 + now)
        monkeypatch.setattr(time, "time_ns", lambda now=now: int(1e18) + now * 10**9)
        log.info("Unplugged.")
    assert re.findall("Unplugged.*", read_log()) == [
        "Unplugged.",
        "Unplugged. (2 times so far)",
        "Unplugged.",
    ]


def test_a_wrong_baud_rate_is_logged_with_the_shape_of_what_arrived(plugged, boards):
    plugged(boards.Sketch(baud=9600))
    assert "Trying 9600 baud, after no readings at 115200. It sent bytes that are not" in read_log()
    assert re.search(r"Readings arrive at 9600 baud: .* the shape '.*#\\r\\n", read_log())


def test_nothing_that_a_board_prints_is_logged(plugged, boards):
    line = b"lat=52.5163 password=Hunter2x!\r\n"
    game = plugged(boards.Sketch(lambda board: line, rate=2, baud=115200), connect=False, fps=10)
    game.run(12)
    game.tap("enter", "escape")
    assert "a=#.# a=a!" in read_log()
    assert not re.search(r"lat=|\.516|password|Hunter|2x", read_log())


def test_no_name_of_a_player_or_of_the_home_folder_is_logged(start, monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "zelda"))
    Path("long.toml").write_text('left.name = "Quentin Longname"')
    assert cli.main(["--options", "long.toml", "--left", "quentin.py"]) == 2
    game = start(mode=None)
    game.tap("escape")
    game.choose("Party")
    for _ in range(2):
        game.type("Quentin")
        game.tap("enter")
    assert "Quentin is already" in game.notice
    log.info("%s and %r", Path.home() / "pong", "C:\\Users\\zelda")
    assert not re.search("(?i)quentin|zelda", read_log())


def test_a_silent_board_is_logged(plugged, boards):
    plugged(boards.Sketch(rate=0), connect=False, fps=10).run(6)
    assert "sends nothing. Nothing arrived." in read_log()


@pytest.mark.parametrize("action", [lambda game: game.skip_set_up(), lambda game: game.run(3)])
def test_a_stuck_pin_is_logged_whether_the_player_skips_set_up_or_waits(plugged, boards, action):
    game = plugged(boards.Sketch(lambda board: b"1023\r\n"), connect=False, fps=20)
    game.run(4)
    action(game)
    assert "Set-up listened at 9600 baud. It sent text with the shape '#" in read_log()
    assert "Set-up has found no knob so far. The number is stuck at #." in read_log()
    assert "the GND wire" in read_log()


def test_a_finished_set_up_and_a_pulled_cable_are_logged(plugged, boards):
    game = plugged(board := boards.Sketch(), fps=20)
    game.calibrate(board, 0, None)
    assert "Set-up found knob 1, from 1023 to 0." in read_log()
    game.cables[0].unplug()
    game.run(0.2)
    assert re.search(r"The controller was unplugged.\n.*Closed the port", read_log())


def test_a_failed_save_is_logged(start):
    game = start()
    Path("state").write_text("a file, where the folder should be")
    game.app.controllers.set_swapped(True)
    game.run(0.1)
    assert "state.json cannot be used" in read_log()


def test_a_crash_is_logged_and_the_player_is_told_where(monkeypatch, capsys):
    monkeypatch.setattr(cli, "_run_options", lambda arguments: 1 / 0)
    assert cli.main(["options"]) == 1
    *_, what, where = capsys.readouterr().err.splitlines()
    assert what.endswith("crashed, because of this error: ZeroDivisionError: division by zero")
    assert where.endswith(str(LOG.absolute()))
    assert re.search(r"Crashed.\n    Traceback.*in <lambda>.*ZeroDivisionError", read_log(), re.S)


def test_exceptions_on_other_threads_are_logged():
    start_logging(verbose=False)  # pytest has replaced the hook since the fixture ran
    thread = Thread(target=lambda: {}["lost"], name="helper")
    thread.start()
    thread.join()
    worker = Worker("test")
    worker.submit(lambda: [].pop())
    worker.stop()
    assert re.search("thread helper crashed.*KeyError.*test thread.*IndexError", read_log(), re.S)


def test_text_from_a_device_cannot_forge_an_entry_or_command_the_terminal():
    log.info("Found %s.", "Uno\n2027-01-01 forged\x1b[2J\r\x9b")
    assert read_log().endswith("Found Uno\n    2027-01-01 forged?[2J??.\n")


def test_a_full_log_is_rotated(monkeypatch):
    monkeypatch.setattr(log_file, "MAX_FILE_BYTES", 1000)
    for number in range(100):
        log.info("Entry %d", number)
    assert read_log().endswith("Entry 99\n")
    sizes = {path.name: path.stat().st_size for path in LOG.parent.iterdir()}
    assert sizes.keys() == {"pong.log", "pong.log.1"}
    assert max(sizes.values()) <= 1000


def test_if_windows_refuses_the_rotation_the_log_does_not_grow(monkeypatch, capsys):
    def refuse(*paths):
        raise PermissionError(13, "The file is being used by another process")

    monkeypatch.setattr(log_file, "MAX_FILE_BYTES", 100)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        for number in range(9):
            log.info("Entry %d", number)
        assert len(read_log()) <= 100
    log.info("The other game has let go of the file")
    assert "has let go" in read_log()
    assert capsys.readouterr() == ("", "")


def test_the_file_is_not_kept_open_so_another_game_can_rotate_it(linux):
    log.info("An entry")
    disk.wait()
    open_files = {os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()}
    assert str(LOG.resolve()) not in open_files


def test_a_log_that_cannot_be_written_does_not_disturb_play(start, capsys):
    LOG.mkdir(parents=True)
    game = start()
    game.rally()
    assert game.match.in_play
    assert not game.notice
    assert capsys.readouterr().err == ""
