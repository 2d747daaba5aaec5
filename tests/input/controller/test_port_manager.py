"""Tests, through the whole game, of which ports get opened and when the player is asked first.

Opening a port restarts the device behind it, which may be a 3D printer. The game "offers" a new
board in a notice, and Y accepts it. A "named port" is the one in the options. A "clone" is a board
with no serial number, which the game can recognise only by its USB socket. An "exhibit" is the
game left running in public. `start(None)` starts the game again with the same options file.
"""

import os
import sys
import time
from functools import partial

import pytest

from pong.decoding.protocol import Reading, encode
from pong.input.controller import ports
from tests.rig.game import BOTTOM, MANUAL, write_state


@pytest.fixture
def start(start):
    """Start games at a low frame rate, because these tests wait for many simulated seconds."""
    return partial(start, fps=15)


def make_printer(sketch, baud=115200, rate=2):
    """Return a simulated 3D printer, which keeps reporting its temperature."""
    return sketch(lambda _: b"ok T:200.0 /200.0\n", rate=rate, baud=baud)


def test_a_board_is_offered_within_two_seconds_and_never_opened_until_accepted(
    start, usb, cable, uno
):
    game = start(MANUAL)
    game.run(0.3)
    usb_cable = usb.plug(cable(uno))
    game.cables.append(usb_cable)
    game.until(
        lambda: f"Found Arduino Uno on {usb_cable.device}. Is it your" in game.notice, seconds=2
    )
    game.tap("space", "enter", "q", "f", "c", "escape", "escape")
    game.run(3)
    assert not usb_cable.ever_opened
    game.tap("y")
    game.connect()
    assert usb_cable.ever_opened


def test_the_accept_key_does_nothing_once_the_offer_has_left_the_screen(start, usb, cable, sketch):
    usb_cable = usb.plug(cable(sketch()))
    game = start(MANUAL, cables=[usb_cable])
    game.run(12)
    game.tap("y")
    game.run(1)
    assert game.notice == ""
    assert not usb_cable.ever_opened


def test_the_accept_key_only_skips_a_replay_that_hides_the_offer(start, usb, cable, sketch):
    one_rally = "match.winning_score = 1\nball.steepness = 0.4\npaddle.height = 300"
    usb_cable = usb.plug(cable(sketch()))
    game = start(one_rally, cables=[usb_cable])
    game.until(lambda: game.replaying, seconds=30)
    game.tap("y")
    game.run(1)
    assert game.at_end
    assert not usb_cable.ever_opened


def test_pressing_enter_again_and_again_on_the_list_opens_nothing(start, usb, cable, sketch):
    usb_cable = usb.plug(cable(sketch()))
    game = start(cables=[usb_cable])
    game.tap("c", *["enter"] * 9)
    game.run(1)
    assert game.asks_to_connect
    assert not usb_cable.ever_opened


def test_a_board_is_offered_even_while_another_has_a_problem(plugged, usb, cable, sketch):
    game = plugged(sketch(lambda _: b""), connect=False)
    game.run(20)
    game.cables.append(usb.plug(cable(sketch())))
    game.accept()
    game.connect()


def test_a_board_that_prints_numbers_only_at_startup_is_not_remembered(start, usb, cable, sketch):
    board = sketch()
    game = start(cables=[usb.plug(cable(board))])
    game.accept()
    game.connect()
    board.rate = 0
    game.run(3)
    assert game.remembered_boards() == []


@pytest.mark.parametrize("baud", [9600, 115200])
def test_a_raw_byte_format_does_not_make_the_game_remember_a_printer(
    start, usb, cable, sketch, baud
):
    game = start('controller.format = "byte"', cables=[usb.plug(cable(make_printer(sketch, baud)))])
    game.accept()
    game.until(lambda: game.setting_up)
    assert game.remembered_boards() == []


def test_on_windows_port_names_are_compared_without_touching_the_ports(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.delattr(os.path, "realpath")
        same = [ports.is_same_port("com3", other) for other in (r"\\.\COM3", "COM30")]
    assert same == [True, False]


def test_a_connected_board_that_appears_under_the_named_port_keeps_one_connection(
    accepted, start, cable, sketch
):
    usb_cable = accepted(cable(sketch())).cables[0]
    game = start('controller.port = "by-id"', cables=[usb_cable])
    game.connect()
    os.symlink(usb_cable.device, "by-id")
    game.run(3)
    game.tap("c")
    assert len(game.ports_in_use) == len(game.working_controllers) == 1


def test_a_named_port_can_be_disconnected_and_connected_again(plugged, sketch):
    game = plugged(sketch())
    game.tap("c")
    game.choose("Advanced", "Disconnect")
    game.run(6)
    assert not game.cables[0].is_open
    game.choose("Use", "Connect")
    game.connect()


def test_an_accepted_board_connects_by_itself_under_any_name(accepted, start, usb, cable, sketch):
    usb_cable = accepted(cable(sketch())).cables[0]
    old_name = usb_cable.device
    game = start(None)
    assert len(game.remembered_boards()) == 1
    usb_cable.unplug()
    printer_cable = usb.plug(cable(sketch()), serial="A-PRINTER")
    usb_cable.plug()
    assert printer_cable.device == old_name
    game.cables += [printer_cable, usb_cable]
    game.connect()
    game.tap("c")
    assert game.ports_in_use == [usb_cable.device]
    assert not printer_cable.ever_opened


@pytest.mark.parametrize("serial", [None, "0001", "00000000", "A50285BI"])
def test_a_board_with_no_unique_serial_number_is_known_for_this_run_only(
    accepted, start, usb, cable, sketch, serial
):
    usb_cable = cable(sketch())
    game = accepted(usb_cable, serial=serial, socket="1-1")
    assert game.remembered_boards() == []
    twin = usb.plug(cable(sketch()), serial=serial, socket="1-2")
    usb_cable.unplug()
    game.run(2)
    usb_cable.plug()
    game.connect()
    assert not twin.ever_opened
    game = start(None, cables=[usb_cable])
    game.run(2)
    assert not usb_cable.is_open


def test_two_boards_with_the_same_serial_are_both_asked_about(accepted, start, usb, cable, sketch):
    usb_cable = accepted(cable(sketch())).cables[0]
    twin = usb.plug(cable(sketch()))
    game = start(None, cables=[usb_cable, twin])
    game.run(2)
    assert not usb_cable.is_open
    assert not twin.ever_opened


def test_a_remembered_board_that_now_sends_something_else_is_forgotten(
    accepted, start, cable, sketch
):
    usb_cable = accepted(cable(sketch())).cables[0]
    usb_cable.board = make_printer(sketch)
    game = start(None, cables=[usb_cable])
    game.until(lambda: "has closed its port" in game.notice)
    assert game.remembered_boards() == []
    assert usb_cable.received == b""
    usb_cable.unplug()
    game.run(0.1)
    usb_cable.plug()
    game.run(3)
    assert not usb_cable.ever_opened


def test_a_named_board_is_followed_to_a_new_port_and_its_old_port_is_not_opened(
    plugged, start, usb, cable, sketch
):
    usb_cable = usb.plug(cable(sketch()), serial=None)
    game = start(f'{MANUAL}controller.port = "{usb_cable.device}"', cables=[usb_cable])
    game.connect()
    usb_cable.unplug()
    game.run(0.1)
    printer_cable = usb.plug(cable(sketch()), serial=None)
    usb_cable.plug()
    game.connect()
    assert not printer_cable.ever_opened


def test_a_named_board_that_is_also_remembered_is_opened_once(accepted, start, cable, sketch):
    usb_cable = accepted(cable(sketch())).cables[0]
    os.symlink(usb_cable.device, "by-id")
    game = start('controller.port = "by-id"', cables=[usb_cable])
    game.connect()
    game.run(2)
    game.tap("c")
    assert len(game.ports_in_use) == 1
    assert game.boards_on_offer == []


def test_disconnecting_frees_the_port_and_asks_again(accepted, cable, sketch):
    usb_cable = cable(sketch())
    game = accepted(usb_cable)
    game.tap("c")
    game.choose("Advanced", "Disconnect")
    game.run(2)
    assert not usb_cable.is_open
    assert game.labels[0].startswith("Use Arduino Uno")


def test_opening_sets_dtr_and_asks_for_low_latency(cable, monkeypatch):
    import fcntl
    import termios

    calls = []
    real_ioctl = fcntl.ioctl

    def recording_ioctl(descriptor, *arguments):
        calls.append(arguments)
        return real_ioctl(descriptor, *arguments)

    monkeypatch.setattr(fcntl, "ioctl", recording_ioctl)
    ports.open_port(cable().device, 9600).close()  # a pseudo-terminal refuses both
    assert (termios.TIOCMBIS, termios.TIOCM_DTR.to_bytes(4, sys.byteorder)) in calls
    assert termios.TIOCGSERIAL in [call[0] for call in calls]


def test_while_a_controller_works_y_opens_no_other_board(accepted, usb, cable, sketch):
    game = accepted(cable(sketch()))
    other = usb.plug(cable(make_printer(sketch)), serial="A-PRINTER")
    game.cables.append(other)
    for key in ("y", "space", "y", "escape", "y"):
        game.until(lambda: "Found" in game.notice)
        game.tap(key)
        game.run(0.3)
    assert not other.ever_opened


def test_during_a_rally_the_offer_says_to_pause_first(start, usb, cable, sketch):
    usb_cable = usb.plug(cable(sketch()))
    game = start(MANUAL + "ball.speed = 50", cables=[usb_cable])
    game.tap("space")
    game.until(lambda: "pause first" in game.notice)
    game.tap("y")
    game.run(1)
    assert not usb_cable.ever_opened
    game.tap("escape", "y")
    game.connect()


@pytest.mark.parametrize(("serial", "offered_next_time"), [("SERIAL-1", False), (None, True)])
def test_a_declined_board_is_not_offered_again_but_the_controller_screen_lists_it(
    start, usb, cable, sketch, serial, offered_next_time
):
    game = start(mode=None, cables=[usb.plug(cable(sketch()), serial=serial)])
    game.until(lambda: "press N" in game.notice)
    game.tap("n")
    assert set(game.run(2, lambda: game.notice)) == {""}
    game = start(None, None, cables=game.cables)
    game.run(1)
    assert ("Found" in game.notice) == offered_next_time
    game.tap("c")
    game.choose("Use Arduino Uno", "Connect")
    game.connect()


def test_a_file_that_uses_n_for_a_paddle_still_loads_and_n_moves_it(start, usb, cable, sketch):
    game = start(MANUAL + "keys.left_up = 'n'", cables=[usb.plug(cable(sketch()))])
    game.until(lambda: "Found" in game.notice)
    game.hold("n", 1)
    assert game.paddle_top() == 0
    assert game.notice.endswith("keeps its sketch.")


@pytest.mark.parametrize("seconds", [10.5, 30])
def test_a_printer_in_the_socket_that_a_clone_left_long_ago_is_asked_about(
    accepted, usb, cable, sketch, seconds
):
    usb_cable = cable(sketch())
    game = accepted(usb_cable, serial=None, socket="1-1")
    usb_cable.unplug()
    game.run(seconds)
    other = usb.plug(cable(make_printer(sketch)), serial=None, socket="1-1")
    game.cables.append(other)
    game.until(lambda: "Found" in game.notice)
    game.run(3)
    assert not other.ever_opened


def test_a_printer_that_was_accepted_by_mistake_is_not_opened_after_a_power_cycle(
    start, usb, cable, sketch
):
    usb_cable = usb.plug(cable(make_printer(sketch)))
    game = start(mode=None, cables=[usb_cable])
    game.accept()
    game.run(2)
    usb_cable.unplug()
    game.run(0.1)
    usb_cable.plug()
    game.run(3)
    assert not usb_cable.ever_opened


def test_always_use_this_port_lets_a_clone_come_back_at_any_time(accepted, start, cable, sketch):
    usb_cable = cable(sketch())
    game = accepted(usb_cable, serial=None)
    game.tap("c")
    game.choose("Always use this port")
    game.tap("escape")
    usb_cable.unplug()
    game.run(15)
    usb_cable.plug()
    game.connect()
    start(None, cables=[usb_cable]).connect()


@pytest.mark.parametrize(
    ("controller_ids", "printer_ids"),
    [({}, {"serial": "A-PRINTER"}), ({"serial": None}, {"serial": None, "maker": 0x1A86})],
)
def test_a_named_port_that_now_belongs_to_another_device_is_asked_about(
    start, usb, cable, sketch, controller_ids, printer_ids
):
    usb_cable = usb.plug(cable(sketch()), **controller_ids)
    start(f'controller.port = "{usb_cable.device}"', cables=[usb_cable]).connect()
    game = start(None, None)
    usb_cable.unplug()
    printer_cable = usb.plug(cable(make_printer(sketch)), **printer_ids)
    game.cables.append(printer_cable)
    game = start(None, None, cables=game.cables)
    game.run(3)
    assert printer_cable.device == usb_cable.device
    assert "Found" in game.notice
    assert not printer_cable.ever_opened


def test_a_printer_on_a_named_port_is_opened_once_and_not_followed(start, usb, cable, sketch):
    usb_cable = usb.plug(cable(make_printer(sketch)))
    game = start(f'controller.port = "{usb_cable.device}"', None, cables=[usb_cable])
    game.run(7)
    usb_cable.unplug()
    other_cable = cable()  # takes its old name
    usb_cable.plug()
    game.run(3)
    assert not usb_cable.ever_opened
    usb_cable.unplug()
    other_cable.unplug()
    usb_cable.plug()
    start(None, None, cables=[usb_cable]).run(3)
    assert not usb_cable.ever_opened


@pytest.mark.parametrize("line", [b"", b"Temp: 21\r\n"])
def test_a_remembered_board_with_another_sketch_is_opened_once_and_closed(
    accepted, start, cable, sketch, line
):
    usb_cable = accepted(cable(sketch())).cables[0]
    usb_cable.board = sketch(lambda _: line)
    game = start(None, None, cables=[usb_cable])
    notices = game.run(7, lambda: game.notice)
    assert not [notice for notice in notices if "Connected" in notice]
    assert "has closed its port" in game.notice
    assert not usb_cable.is_open
    usb_cable.unplug()
    usb_cable.plug()
    game = start(None, None, cables=[usb_cable])
    game.run(2)
    assert "Found" in game.notice
    assert not usb_cable.ever_opened


def test_a_board_whose_numbers_never_change_is_not_remembered(start, usb, cable, sketch):
    game = start(cables=[usb.plug(cable(sketch(lambda _: b"Temp: 21\n")))])
    game.accept()
    game.connect()
    game.run(5)
    assert game.remembered_boards() == []


@pytest.mark.parametrize("options", ["", "controller.format = 'byte'"])
@pytest.mark.parametrize(("baud", "rate"), [(115200, 0.5), (115200, 5), (9600, 1)])
def test_a_board_remembered_as_raw_bytes_that_now_sends_text_is_closed(
    start, usb, cable, sketch, options, baud, rate
):
    usb_cable = usb.plug(cable(make_printer(sketch, baud, rate)))
    identity = "2341:0043 95736323632351E0"
    write_state({"version": 1, "boards": [identity], "formats": {identity: "byte"}})
    game = start(options, None, cables=[usb_cable])
    game.until(lambda: "has closed its port" in game.notice, seconds=12)
    assert game.remembered_boards() == []


def test_remembered_controllers_keep_their_sides_whichever_is_plugged_in_first(
    start, usb, cable, sketch
):
    write_state({"version": 1, "boards": ["2341:0043 SERIAL-A", "2341:0043 SERIAL-B"]})
    right_cable = usb.plug(cable(sketch()), serial="SERIAL-B")
    game = start(MANUAL, cables=[right_cable])
    game.connect()
    left_cable = usb.plug(cable(sketch()), serial="SERIAL-A")
    game.cables.append(left_cable)
    game.connect()
    left_cable.board.turn(0, 0)
    right_cable.board.turn(0, 1023)
    game.run(1)
    assert (game.paddle_top(0), game.paddle_top(1)) == (0, BOTTOM)


def test_a_disconnected_named_port_is_not_called_unplugged(plugged, sketch):
    game = plugged(sketch())
    game.tap("c")
    game.choose("Advanced", "Disconnect")
    game.run(2)
    assert game.boards_on_offer == [game.cables[0].device]
    assert not game.shows("unplugged")


def test_a_board_remembered_by_release_1_is_forgotten_until_its_numbers_change(
    start, usb, cable, sketch
):
    write_state({"version": 1, "boards": ["2341:0043 95736323632351E0"]})
    board = sketch(lambda board: b"Temp: %d\n" % board.knobs[0])
    game = start(cables=[usb.plug(cable(board))])
    game.run(5)
    assert game.remembered_boards() == []
    game.wiggle(board)  # it was a knob after all
    assert len(game.remembered_boards()) == 1


def test_a_silent_device_on_a_new_named_port_is_opened_only_once(start, usb, cable, sketch):
    usb_cable = usb.plug(cable(sketch(lambda _: b"")))
    start(f'controller.port = "{usb_cable.device}"', cables=[usb_cable]).run(7)
    assert usb_cable.is_open
    usb_cable.unplug()
    usb_cable.plug()
    start(None, cables=[usb_cable]).run(2)
    assert not usb_cable.ever_opened


def test_a_named_clone_is_not_followed_to_another_port_after_ten_seconds(start, usb, cable, sketch):
    usb_cable = usb.plug(cable(sketch()), serial=None, socket="1-1")
    game = start(f'controller.port = "{usb_cable.device}"', cables=[usb_cable])
    game.connect()
    other = cable(make_printer(sketch))
    usb_cable.unplug()
    game.run(11)
    game.cables.append(usb.plug(other, serial=None, socket="1-1"))
    game.run(3)
    assert not other.ever_opened


def test_a_clone_that_is_swapped_while_the_computer_sleeps_is_asked_about(
    accepted, cable, sketch, monkeypatch
):
    usb_cable = cable(sketch())
    game = accepted(usb_cable, serial=None)
    real_time = time.time
    monkeypatch.setattr(time, "time", lambda: real_time() + 3600)  # as after an hour's sleep
    usb_cable.unplug()
    usb_cable.plug()
    game.run(3)
    assert not usb_cable.ever_opened


def test_a_printer_that_gets_a_clones_named_port_is_opened_once_and_then_asked_about(
    accepted, start, usb, cable, sketch
):
    usb_cable = cable(sketch())
    game = accepted(usb_cable, serial=None)
    game.tap("c")
    game.choose("Always use this port")
    game.run(0.5)
    game.quit()
    usb_cable.unplug()
    banner = [b"start\n", b"echo:Marlin 2.1\n"]
    other = cable(sketch(lambda _: banner.pop(0) if banner else b"", baud=115200))
    game = start(None, None, cables=[usb.plug(other, serial=None)], fps=10)
    game.until(lambda: "Found" in game.notice)
    assert other.ever_opened
    for socket in ("1-8", "1-9"):
        other.unplug()
        usb.plug(other, serial=None, socket=socket)
        other.plug()
        game.run(3)
        game = start(None, None, cables=[other], fps=10)
        game.run(3)
        assert not other.ever_opened


@pytest.mark.parametrize("swapped", [False, True])
def test_after_an_upload_u_reopens_a_clone_only_if_it_stayed_plugged_in(
    accepted, usb, cable, sketch, swapped
):
    usb_cable = cable(sketch())
    game = accepted(usb_cable, serial=None, socket="1-1")
    game.tap("u")
    if swapped:
        usb_cable.unplug()
        game.run(2)
        usb_cable = usb.plug(cable(make_printer(sketch)), serial=None, socket="1-1")
        game.cables.append(usb_cable)
    game.run(15)
    game.tap("u")
    game.run(2)
    assert (usb_cable.ever_opened, "Found" in game.notice) == (not swapped, swapped)
    assert usb_cable.is_open != swapped


@pytest.mark.parametrize("exhibit", [False, True])
def test_an_on_change_sketch_that_was_silent_for_a_whole_run_is_asked_about(
    start, usb, cable, boards, exhibit
):
    board = boards.NoisySketch(lambda knob, _: b"%d\n" % knob, on_change=5)
    usb_cable = usb.plug(cable(board))
    game = start(MANUAL, cables=[usb_cable], fps=20)
    game.accept()
    game.swing(board, 0, seconds=0.5)
    game.run(2)
    board.rate = 0
    start(None, cables=[usb_cable], fps=10).run(8)
    assert usb_cable.is_open
    game = start(None, None, cables=[usb_cable], exhibit=exhibit)
    game.run(1)
    assert (usb_cable.is_open, "Found" in game.notice) == (exhibit, not exhibit)


def test_a_request_that_is_chosen_in_the_game_is_for_that_board_alone(
    start, usb, cable, sketch, boards
):
    first_cable = usb.plug(
        cable(boards.RequestSketch(lambda knob, _: b"%d\n" % knob, b"P")), serial="BOARD-A"
    )
    game = start(MANUAL, cables=[first_cable], fps=20)
    game.accept()
    game.run(1)
    game.tap("c")
    game.choose("Advanced", "Request")
    game.type("P")
    game.tap("enter", "escape", "escape")
    game.connect()
    game.wiggle(first_cable.board)
    game = start(None, cables=[first_cable], fps=20)
    game.connect()
    first_cable.unplug()
    second_cable = usb.plug(cable(sketch(lambda _: b"")), serial="BOARD-B")
    game.cables.append(second_cable)
    game.accept()
    game.run(8)
    assert second_cable.is_open
    assert second_cable.received == b""


def test_a_socket_that_windows_reports_as_a_serial_number_is_not_trusted(
    accepted, start, cable, sketch
):
    usb_cable = accepted(cable(sketch()), serial="5&239973E5&0&6").cables[0]
    game = start(None, cables=[usb_cable])
    game.run(2)
    assert not usb_cable.is_open


def test_a_baud_rate_that_the_port_refuses_is_skipped(plugged, sketch, monkeypatch):
    import termios

    import serial

    def refuse(port, baud):
        raise termios.error(22, "Invalid argument")

    monkeypatch.setattr(serial.Serial, "_set_special_baudrate", refuse)
    game = plugged(sketch(baud=4800), fps=60)  # which is tried after 250000 and 74880
    assert game.cables[0].is_open
    game.path.write_text(game.path.read_text() + "controller.baud = 250000")
    game.until(lambda: "refuses this baud rate" in game.notice)


@pytest.mark.parametrize("baud", [9600, 115200, 57600])
def test_a_board_that_restarts_at_each_change_of_baud_rate_connects(plugged, sketch, baud):
    board = sketch(baud=baud, rate=0)
    game = plugged(board, connect=False, fps=20)
    port_baud = restarted_at = None
    for _ in range(5 * game.fps):
        if game.cables[0].port_baud != port_baud:
            port_baud = game.cables[0].port_baud
            restarted_at = game.now
        has_started = game.now - restarted_at > 1  # its setup() has a delay(1000)
        board.rate = 100 if has_started else 0
        game.frame()
    assert port_baud == baud
    game.connect()


def test_y_opens_nothing_if_the_ball_was_served_after_the_offer_was_drawn(
    start, usb, cable, sketch
):
    usb_cable = usb.plug(cable(sketch()))
    game = start(MANUAL, cables=[usb_cable])
    game.until(lambda: "Press Y" in game.notice)
    game.tap("space")
    assert game.match.in_play
    assert "Press Y" in game.notice
    game.tap("y")
    game.run(1)
    assert not usb_cable.ever_opened


def test_the_game_waits_for_a_remembered_controller_that_is_silent_for_long(
    accepted, start, cable, sketch
):
    usb_cable = cable(
        sketch(lambda board: encode(Reading((4 * board.knobs[0], None))), baud=115200)
    )
    accepted(usb_cable)
    game = start(None, cables=[usb_cable], fps=20)
    game.connect()
    usb_cable.board.rate = 0
    game.run(9)
    assert "stopped sending" in game.notice
    usb_cable.board.rate = 100
    game.connect()


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("exhibit", [False, True])
@pytest.mark.parametrize("interruption", ["quit", "unplug"])
def test_a_remembered_uno_that_is_interrupted_as_it_boots_still_connects(
    accepted, start, cable, boards, interruption, exhibit, is_named
):
    board = boards.NoisySketch(lambda knob, _: b"%d\n" % knob)
    usb_cable = cable(board)
    accepted(usb_cable).calibrate(board)
    usb_cable.board = boards.BootingBoard(board)
    options = f'controller.port = "{usb_cable.device}"' if is_named else ""
    game = start(options, None, cables=[usb_cable], exhibit=exhibit, fps=20)
    game.run(1)
    assert usb_cable.is_open
    if interruption == "quit":
        game = start(None, None, cables=[usb_cable], exhibit=exhibit, fps=20)
    else:
        usb_cable.unplug()
        game.run(0.5)
        usb_cable.plug()
    usb_cable.board = boards.BootingBoard(board)
    game.connect()
    assert not any("Found" in notice for notice in game.notices_so_far)


def test_a_clone_that_has_gone_silent_is_not_reopened_by_a_quick_replug(accepted, cable, sketch):
    usb_cable = cable(sketch())
    game = accepted(usb_cable, serial=None)
    usb_cable.board.rate = 0
    for is_opened in (True, False):
        usb_cable.unplug()
        game.run(0.5)
        usb_cable.plug()
        game.run(2)
        assert usb_cable.ever_opened == is_opened
