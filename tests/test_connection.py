"""Finding boards, asking before opening them, and what happens when cables and ports fail."""

import errno
import os
import signal
import subprocess
import sys
import threading
from random import Random

import pytest
import serial
from serial.tools import list_ports

from pong.__main__ import main
from pong.controller import ports, protocol
from pong.controller.problems import Cause, failure_to_open
from pong.files import SKETCH

MANUAL = 'match.serve = "manual"\n'


def accept(game):
    game.until(lambda: "Found" in game.notice, seconds=2)
    game.tap("y")


def remembered(start, usb, wire, **identity):
    game = start(MANUAL, cables=[usb.plug(wire, **identity)])
    accept(game)
    game.connect()
    game.run(1)
    return game


def test_a_board_is_offered_within_two_seconds_and_never_opened_until_accepted(
    start, usb, cable, uno
):
    game = start(MANUAL)
    game.run(0.3)
    game.cables.append(wire := usb.plug(cable(uno)))
    game.until(lambda: f"Found Arduino Uno on {wire.device}. Press Y" in game.notice, seconds=2)
    game.tap("space", "enter", "q", "f", "c", "escape")
    game.run(3)
    assert not wire.ever_opened
    game.tap("y")
    game.connect()
    assert wire.ever_opened


def test_the_accept_key_does_nothing_once_the_offer_has_left_the_screen(start, usb, cable, sketch):
    game = start(MANUAL, cables=[wire := usb.plug(cable(sketch()))])
    game.run(12)
    game.tap("y")
    game.run(1)
    assert (game.notice, wire.ever_opened) == ("", False)


def test_the_accept_key_only_skips_a_replay_that_hides_the_offer(start, usb, cable, sketch):
    game = start("match.winning_score = 1", cables=[wire := usb.plug(cable(sketch()))])
    game.until(lambda: game.screen == "Replay", seconds=9)
    game.frame()
    game.tap("y")
    game.run(1)
    assert (game.screen, wire.ever_opened) == ("Winner", False)


def test_pressing_enter_again_and_again_on_the_list_opens_nothing(start, usb, cable, sketch):
    game = start(cables=[wire := usb.plug(cable(sketch()))])
    game.tap("c", *["enter"] * 9)
    game.run(1)
    assert (game.screen, wire.ever_opened) == ("Confirm", False)


def test_a_board_is_offered_even_while_another_has_a_problem(plugged, usb, cable, sketch):
    game = plugged(sketch(lambda s: b""), connect=False)
    game.run(20)
    game.cables.append(usb.plug(cable(sketch())))
    accept(game)
    game.connect()


def test_a_board_that_comes_back_in_another_socket_is_offered_in_the_paused_rally(
    start, usb, cable, uno
):
    game = remembered(start, usb, wire := cable(uno), serial=None)
    uno.turn(0, 100)
    game.tap("space")
    game.run(0.1)
    wire.unplug()
    game.run(15)
    usb.plug(wire, serial=None).plug()
    accept(game)
    game.connect()
    assert len(set(game.run(3, game.ball))) > 1


def test_a_board_that_only_greets_with_numbers_is_not_remembered(start, usb, cable, sketch):
    game = start(cables=[usb.plug(cable(board := sketch()))])
    accept(game)
    game.connect()
    board.rate = 0
    game.run(3)
    assert game.app.store.now.boards == []


@pytest.mark.parametrize("named", [True, False])
def test_a_raw_format_does_not_by_itself_make_a_board_trusted(start, usb, cable, sketch, named):
    wire = usb.plug(cable(sketch(lambda s: b"T:201.3 /200.0\n")))
    game = start(f'controller = {{format = "byte", port = "{wire.device * named}"}}', cables=[wire])
    named or accept(game)
    game.run(6)
    assert (game.app.hub.links[0].live, game.app.store.now.boards) == (True, [])
    game.tap("y")
    game.frame()
    assert bool(game.app.store.now.boards) != named


def test_on_windows_port_names_are_compared_without_touching_the_ports(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.delattr(os.path, "realpath")
        same = [ports.same_device("com3", other) for other in (r"\\.\COM3", "COM30")]
    assert same == [True, False]


def test_a_connected_board_that_turns_up_under_the_named_port_keeps_one_link(
    start, usb, cable, sketch
):
    wire = remembered(start, usb, cable(sketch())).cables[0]
    game = start('controller.port = "by-id"', cables=[wire])
    game.connect()
    os.symlink(wire.device, "by-id")
    game.run(3)
    assert [link.live for link in game.app.hub.links] == [True]


def test_a_box_that_is_flashed_with_another_sketch_while_open_is_understood(plugged, sketch, uno):
    game = plugged(uno)
    game.cables[0].board = sketch(baud=115200)
    game.until(lambda: game.app.hub.links[0].parser.format == "numbers")


def test_a_named_port_can_be_disconnected_and_connected_again(plugged, sketch):
    game = plugged(sketch())
    game.tap("c")
    game.choose("Disconnect")
    game.run(2)
    assert not game.cables[0].is_open
    game.choose("Connect")
    game.connect()


def test_an_accepted_board_connects_by_itself_under_any_name(start, usb, cable, sketch):
    wire = remembered(start, usb, cable(sketch())).cables[0]
    old_name = wire.device
    game = start(None)
    wire.unplug()
    printer = usb.plug(cable(sketch()), serial="A-PRINTER")
    wire.plug()
    assert printer.device == old_name
    game.cables += [printer, wire]
    game.connect()
    assert (game.app.hub.links[0].board.device, printer.ever_opened) == (wire.device, False)


@pytest.mark.parametrize("serial", [None, "0001", "00000000", "A50285BI"])
def test_a_board_with_no_serial_of_its_own_is_known_for_this_run_only(
    start, usb, cable, sketch, serial
):
    game = remembered(start, usb, wire := cable(sketch()), serial=serial, socket="1-1")
    twin = usb.plug(cable(sketch()), serial=serial, socket="1-2")
    wire.unplug()
    game.run(2)
    wire.plug()
    game.connect()
    assert not twin.ever_opened
    game = start(None, cables=[wire])
    game.run(2)
    assert not wire.is_open


def test_two_boards_with_the_same_serial_are_both_asked_about(start, usb, cable, sketch):
    wire = remembered(start, usb, cable(sketch())).cables[0]
    twin = usb.plug(cable(sketch()))
    game = start(None, cables=[wire, twin])
    game.run(2)
    assert (wire.is_open, twin.ever_opened) == (False, False)


def test_a_board_that_now_speaks_something_else_is_forgotten(start, usb, cable, sketch):
    wire = remembered(start, usb, cable(sketch())).cables[0]
    wire.board = sketch(lambda s: b"ok T:200.0 /200.0\n", rate=2, baud=115200)
    game = start(None, cables=[wire])
    game.until(lambda: "no known format" in game.notice)
    assert (game.app.store.now.boards, wire.received) == ([], b"")
    wire.unplug()
    game.run(0.1)
    wire.plug()
    game.run(3)
    assert not wire.ever_opened


def test_a_named_board_is_followed_and_its_old_name_is_left_alone(
    plugged, start, usb, cable, sketch
):
    wire = usb.plug(cable(sketch()), serial=None)
    game = start(f'{MANUAL}controller.port = "{wire.device}"', cables=[wire])
    game.connect()
    wire.unplug()
    game.run(0.1)
    printer = usb.plug(cable(sketch()), serial=None)
    wire.plug()
    game.connect()
    assert not printer.ever_opened


def test_a_named_board_that_is_also_remembered_is_opened_once(start, usb, cable, sketch):
    wire = remembered(start, usb, cable(sketch())).cables[0]
    os.symlink(wire.device, "by-id")
    game = start('controller.port = "by-id"', cables=[wire])
    game.connect()
    game.run(2)
    assert (len(game.app.hub.links), game.app.hub.offers) == (1, [])


def test_disconnecting_frees_the_port_and_asks_again(start, usb, cable, sketch):
    game = remembered(start, usb, wire := cable(sketch()))
    game.tap("c")
    game.choose("Disconnect")
    game.run(2)
    assert not wire.is_open
    assert game.labels[0].startswith("Use Arduino Uno")


@pytest.fixture
def rally(start, usb, cable, uno):
    game = remembered(start, usb, cable(uno))
    uno.turn(0, 300)
    game.tap("space")
    game.run(0.2)
    return game


def test_a_pulled_cable_pauses_the_rally_and_its_return_counts_down(rally, cable):
    rally.cables[0].unplug()
    rally.frame()
    assert set(rally.run(3, rally.ball)) == {rally.ball()}
    assert "was unplugged" in rally.notice
    cable()  # takes its old name
    rally.cables[0].plug()
    rally.until(lambda: rally.app.hub.links[0].live, seconds=2)
    rally.cables[0].board.turn(0, 1023)
    assert len(set(rally.run(2.8, rally.ball))) == 1
    assert rally.top() == 520
    assert len(set(rally.run(0.4, rally.ball))) > 1


@pytest.mark.parametrize("key", ["space", "q"])
def test_a_silent_box_pauses_the_rally_and_the_keys_can_go_on(rally, key):
    rally.cables[0].damage = lambda data: b""
    rally.run(0.3)
    rally.hold("p", 0.2)  # the other player cannot decide that
    assert len(set(rally.run(2, rally.ball))) == 1
    assert "fell silent" in rally.notice
    rally.tap(key)
    assert len(set(rally.run(3.3, rally.ball))) > 1


def test_a_new_match_does_not_wait_for_a_box_that_has_gone(rally):
    rally.cables[0].unplug()
    rally.tap("escape")
    rally.choose("Restart")
    rally.tap("space")
    assert rally.match.in_play


def test_pulling_a_box_that_nobody_uses_does_not_pause(rally):
    rally.tap("q")
    rally.cables[0].unplug()
    assert len(set(rally.run(0.2, rally.ball))) == 12


def test_a_hundred_replugs_and_a_stall_leak_nothing(start, usb, cable, uno):
    game = remembered(start, usb, wire := cable(uno))
    game.wait_for_ports()
    before = threading.active_count(), len(os.listdir("/proc/self/fd"))
    for _ in range(100):
        wire.unplug()
        game.frame()
        assert not game.app.hub.links[0].live
        wire.plug()
        game.until(lambda: game.app.hub.links[0].live, seconds=2)
    uno.turn(0, 0)
    wire.run(0.5)
    game.frame(3)  # all that time's readings are waiting, and stale
    assert (game.top(), game.app.hub.links[0].live) == (260, True)
    uno.turn(0, 1023)
    game.frame(0.001)
    assert game.app.hub.links[0].readings == []
    assert game.run(0.3, game.top)[-1] == 520
    assert (threading.active_count(), len(os.listdir("/proc/self/fd"))) == before


def test_a_board_that_is_slow_to_start_is_connecting_and_the_keys_work(plugged, uno):
    game = plugged(uno, connect=False)
    game.cables[0].damage = lambda data: b""
    game.hold("q", 4)
    assert (game.notice[:10], game.top()) == ("Connecting", 0)
    game.cables[0].damage = lambda data: data
    game.until(lambda: game.notice.startswith("Connected"), seconds=1.7)


@pytest.mark.parametrize(
    ("details", "options", "words"),
    [
        ({"line": lambda s: b""}, "", "sends nothing. Flash the sketch"),
        ({"baud": 57600}, "", "no text at 9600 or 115200 baud. Set [controller] baud"),
        ({}, "controller.baud = 57600", "no text at 57600 baud"),
        (
            {"line": lambda s: b"Hello\r\n", "rate": 1},
            "",
            "sends 'Hello', which is no known format",
        ),
        ({"line": lambda s: b"512"}, "", "bytes that do not form lines"),
        ({"line": lambda s: protocol.sealed(b"P2|1|"), "baud": 115200}, "", "Update the game"),
    ],
)
def test_each_failure_gets_its_cause_and_its_cure(plugged, sketch, details, options, words):
    game = plugged(sketch(**details), options, connect=False)
    game.until(lambda: words in game.notice, seconds=7)
    assert all(words in notice for notice in game.run(4, lambda: game.notice))
    assert game.cables[0].received == b""


@pytest.mark.parametrize(
    ("port", "words"), [("nowhere", "no port nowhere"), ("options.toml", "no working")]
)
def test_a_missing_or_useless_port_gets_a_notice_and_the_keys_play_on(start, linux, port, words):
    game = start(f'controller.port = "{port}"')
    game.hold("q", 3)
    assert (words in game.notice, game.top(), game.match.in_play) == (True, 0, True)


def test_a_busy_port_is_named_and_tried_until_it_is_free(start, cable, sketch):
    wire = cable(sketch())
    with serial.Serial(wire.device, exclusive=True):
        game = start(f'controller.port = "{wire.device}"', cables=[wire])
        game.until(lambda: "is busy. Close the Serial Monitor" in game.notice)
    game.connect()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_permission_denied_names_the_group_to_join(cable):
    import grp

    device = cable().device
    os.chmod(device, 0)
    gid = os.stat(device).st_gid
    group = grp.getgrgid(gid).gr_name if gid else "dialout"
    if not (child := os.fork()):
        try:
            if os.getuid() == 0:
                os.setuid(65534)  # root ignores permissions
            ports.open_port(device, 9600)
        except OSError as error:
            os._exit(f"sudo usermod -aG {group} " not in failure_to_open(device, error).words)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        ("could not open port 'COM3': PermissionError(13, 'Refusé', None, 5)", Cause.BUSY),
        ("could not open port 'COM3': FileNotFoundError(2, 'Introuvable', None, 2)", Cause.MISSING),
        ("Cannot configure port: PermissionError(13, 'A device', None, 31)", Cause.BROKEN),
    ],
)  # fmt: skip
def test_windows_errors_are_understood_without_an_errno(error, cause):
    assert failure_to_open("COM3", serial.SerialException(error)).cause is cause
    assert failure_to_open("x", serial.SerialException(errno.EBUSY, "")).cause is Cause.BUSY


def test_opening_sets_dtr_and_asks_for_low_latency(cable, monkeypatch):
    import fcntl
    import termios

    calls, ioctl = [], fcntl.ioctl
    monkeypatch.setattr(fcntl, "ioctl", lambda *a: calls.append(a[1:]) or ioctl(*a))
    ports.open_port(cable().device, 9600).close()  # a pseudo-terminal refuses both
    assert (termios.TIOCMBIS, termios.TIOCM_DTR.to_bytes(4, sys.byteorder)) in calls
    assert termios.TIOCGSERIAL in [call[0] for call in calls]


def test_raw_formats_are_offered_on_a_key_and_the_kept_one_is_remembered(
    start, usb, cable, sketch, uno
):
    board = sketch(lambda s: bytes([s.knobs[0] // 64 << 4 | 3]))
    game = start(MANUAL, cables=[wire := usb.plug(cable(board))])
    accept(game)
    game.until(lambda: "Press F to try raw bytes" in game.notice)
    for format in ("byte", "nibbles"):
        game.tap("f")
        game.run(2)
        assert f"Trying the {format} format" in game.notice
    assert game.app.store.now.boards == []
    game.tap("y", "q")

    for wire.board, format in ((board, "nibbles"), (uno, "Knob Pong")):
        game = start(None, cables=[wire])
        game.connect()
        assert game.app.hub.links[0].parser.format == format


def test_no_frame_waits_for_a_slow_listing_opening_or_closing(start, monkeypatch, cable, sketch):
    game, wire, release = start(), cable(sketch()), threading.Event()
    game.waits_for_ports, waiters = False, set()

    def hang(*_):
        waiters.add(threading.current_thread().name)
        release.wait(20)
        return []

    monkeypatch.setattr(list_ports, "comports", hang)
    close = serial.Serial.close

    def slow_close(port):
        if port.is_open:  # the garbage collector closes earlier tests' ports once more
            hang()
        close(port)

    monkeypatch.setattr(serial.Serial, "close", slow_close)
    game.path.write_text(f'controller.port = "{wire.device}"')
    game.hold("q", 3)
    assert (game.top(), game.notice[:10]) == (0, "Connecting")
    release.set()
    game.waits_for_ports, game.cables = True, [wire]
    game.connect()
    wire.unplug()
    game.run(1)
    assert waiters == {"ports"}


def test_a_box_that_takes_no_commands_does_not_hold_up_the_game(plugged, uno):
    game = plugged(uno)
    link = game.app.hub.links[0]
    assert 0 < link.port.write_timeout <= 0.001
    for _ in range(100):
        link.send(Random(0).randbytes(4000))  # far more than the port can hold
    assert game.run(0.1, lambda: link.live) == [True] * 6


def test_pong_controller_lists_boards_without_opening_them(usb, cable, capsys):
    assert main(["controller"]) == 0
    assert "No USB serial board" in capsys.readouterr().out
    wire = usb.plug(cable())
    assert main(["controller"]) == 0
    assert f"{wire.device}  Arduino Uno" in capsys.readouterr().out
    assert not wire.ever_opened


def test_pong_controller_watch_shows_live_readings_until_ctrl_c(cable, new_uno, tmp_path):
    wire = cable()
    new_uno(1023 / 2, port=wire.master).say("live")
    command = [sys.executable, "-m", "pong", "controller", "watch", "--port", wire.device]
    env = os.environ | {"XDG_STATE_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as watch:
        lines = (watch.stdout.readline() for _ in range(30))
        line = next((line for line in lines if "#" in line or "sends" in line), "")
        watch.send_signal(signal.SIGINT)
    assert line.startswith("[#####.....  20")
    assert ("not wired" in line, "readings a second" in line, watch.returncode) == (True, True, 0)


def test_pong_controller_sketch_writes_it_out_but_not_over_an_edited_one(tmp_path, capsys):
    written = tmp_path / "knob_pong/knob_pong.ino"
    assert [main(["controller", "sketch", folder]) for folder in (".", "knob_pong")] == [0, 0]
    assert written.read_bytes() == SKETCH.read_bytes()
    written.write_text("mine")
    assert (main(["controller", "sketch", "."]), written.read_text()) == (1, "mine")
    assert "exists and differs" in capsys.readouterr().err
