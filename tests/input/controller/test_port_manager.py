"""Which ports get opened: finding boards, asking first, and remembering the answer."""

import os
import sys
import time

import pytest

from pong.decoding.protocol import Reading, encode
from pong.input.controller import ports
from tests.rig.game import MANUAL, write_state


def test_a_board_is_offered_within_two_seconds_and_never_opened_until_accepted(
    start, usb, cable, uno
):
    game = start(MANUAL)
    game.run(0.3)
    game.cables.append(wire := usb.plug(cable(uno)))
    game.until(lambda: f"Found Arduino Uno on {wire.device}. Is it your" in game.notice, seconds=2)
    game.tap("space", "enter", "q", "f", "c", "escape", "escape")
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
    assert game.notice == ""
    assert not wire.ever_opened


def test_the_accept_key_only_skips_a_replay_that_hides_the_offer(start, usb, cable, sketch):
    one_rally = "match.winning_score = 1\nball.steepness = 0.4\npaddle.height = 300"
    game = start(one_rally, cables=[wire := usb.plug(cable(sketch()))])
    game.until(lambda: game.replaying, seconds=30)
    game.tap("y")
    game.run(1)
    assert game.at_end
    assert not wire.ever_opened


def test_pressing_enter_again_and_again_on_the_list_opens_nothing(start, usb, cable, sketch):
    game = start(cables=[wire := usb.plug(cable(sketch()))])
    game.tap("c", *["enter"] * 9)
    game.run(1)
    assert game.asks_to_connect
    assert not wire.ever_opened


def test_a_board_is_offered_even_while_another_has_a_problem(plugged, usb, cable, sketch):
    game = plugged(sketch(lambda s: b""), connect=False)
    game.run(20)
    game.cables.append(usb.plug(cable(sketch())))
    game.accept()
    game.connect()


def test_a_board_that_only_greets_with_numbers_is_not_remembered(start, usb, cable, sketch):
    game = start(cables=[usb.plug(cable(board := sketch()))])
    game.accept()
    game.connect()
    board.rate = 0
    game.run(3)
    assert game.remembered_boards() == []


@pytest.mark.parametrize("baud", [9600, 115200])
def test_a_raw_format_does_not_make_a_printer_trusted(start, usb, cable, sketch, baud):
    game = start('controller.format = "byte"', cables=[usb.plug(cable(printer(sketch, baud)))])
    game.accept()
    game.until(lambda: game.setting_up)
    assert game.remembered_boards() == []


def test_on_windows_port_names_are_compared_without_touching_the_ports(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.delattr(os.path, "realpath")
        same = [ports.same_device("com3", other) for other in (r"\\.\COM3", "COM30")]
    assert same == [True, False]


def test_a_connected_board_that_turns_up_under_the_named_port_keeps_one_link(
    accepted, start, cable, sketch
):
    wire = accepted(cable(sketch())).cables[0]
    game = start('controller.port = "by-id"', cables=[wire])
    game.connect()
    os.symlink(wire.device, "by-id")
    game.run(3)
    game.tap("c")
    assert len(game.ports_in_use) == len(game.working_controllers) == 1


def test_a_named_port_can_be_disconnected_and_connected_again(plugged, sketch):
    game = plugged(sketch())
    game.tap("c")
    game.choose("Advanced", "Disconnect")
    game.run(6)
    assert not game.cables[0].is_open
    game.choose("Connect")
    game.connect()


def test_an_accepted_board_connects_by_itself_under_any_name(accepted, start, usb, cable, sketch):
    wire = accepted(cable(sketch())).cables[0]
    old_name = wire.device
    game = start(None)
    assert len(game.remembered_boards()) == 1
    wire.unplug()
    printer = usb.plug(cable(sketch()), serial="A-PRINTER")
    wire.plug()
    assert printer.device == old_name
    game.cables += [printer, wire]
    game.connect()
    game.tap("c")
    assert game.ports_in_use == [wire.device]
    assert not printer.ever_opened


@pytest.mark.parametrize("serial", [None, "0001", "00000000", "A50285BI"])
def test_a_board_with_no_serial_of_its_own_is_known_for_this_run_only(
    accepted, start, usb, cable, sketch, serial
):
    game = accepted(wire := cable(sketch()), serial=serial, socket="1-1")
    assert game.remembered_boards() == []
    twin = usb.plug(cable(sketch()), serial=serial, socket="1-2")
    wire.unplug()
    game.run(2)
    wire.plug()
    game.connect()
    assert not twin.ever_opened
    game = start(None, cables=[wire])
    game.run(2)
    assert not wire.is_open


def test_two_boards_with_the_same_serial_are_both_asked_about(accepted, start, usb, cable, sketch):
    wire = accepted(cable(sketch())).cables[0]
    twin = usb.plug(cable(sketch()))
    game = start(None, cables=[wire, twin])
    game.run(2)
    assert not wire.is_open
    assert not twin.ever_opened


def test_a_board_that_now_speaks_something_else_is_forgotten(accepted, start, cable, sketch):
    wire = accepted(cable(sketch())).cables[0]
    wire.board = sketch(lambda s: b"ok T:200.0 /200.0\n", rate=2, baud=115200)
    game = start(None, cables=[wire])
    game.until(lambda: "has closed its port" in game.notice)
    assert game.remembered_boards() == []
    assert wire.received == b""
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


def test_a_named_board_that_is_also_remembered_is_opened_once(accepted, start, cable, sketch):
    wire = accepted(cable(sketch())).cables[0]
    os.symlink(wire.device, "by-id")
    game = start('controller.port = "by-id"', cables=[wire])
    game.connect()
    game.run(2)
    game.tap("c")
    assert len(game.ports_in_use) == 1
    assert game.boards_on_offer == []


def test_disconnecting_frees_the_port_and_asks_again(accepted, cable, sketch):
    game = accepted(wire := cable(sketch()))
    game.tap("c")
    game.choose("Advanced", "Disconnect")
    game.run(2)
    assert not wire.is_open
    assert game.labels[0].startswith("Use Arduino Uno")


def test_opening_sets_dtr_and_asks_for_low_latency(cable, monkeypatch):
    import fcntl
    import termios

    calls, ioctl = [], fcntl.ioctl
    monkeypatch.setattr(fcntl, "ioctl", lambda *a: calls.append(a[1:]) or ioctl(*a))
    ports.open_port(cable().device, 9600).close()  # a pseudo-terminal refuses both
    assert (termios.TIOCMBIS, termios.TIOCM_DTR.to_bytes(4, sys.byteorder)) in calls
    assert termios.TIOCGSERIAL in [call[0] for call in calls]


def printer(sketch, baud=115200, rate=2):
    return sketch(lambda s: b"ok T:200.0 /200.0\n", rate=rate, baud=baud)


def test_while_a_controller_works_y_opens_no_other_board(accepted, usb, cable, sketch):
    game = accepted(cable(sketch()))
    game.cables.append(other := usb.plug(cable(printer(sketch)), serial="A-PRINTER"))
    for key in ("y", "space", "y", "escape", "y"):
        game.until(lambda: "Found" in game.notice)
        game.tap(key)
        game.run(0.3)
    assert not other.ever_opened


def test_while_the_ball_flies_the_offer_says_to_pause_first(start, usb, cable, sketch):
    game = start(MANUAL + "ball.speed = 50", cables=[wire := usb.plug(cable(sketch()))])
    game.tap("space")
    game.until(lambda: "pause first" in game.notice)
    game.tap("y")
    game.run(1)
    assert not wire.ever_opened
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
    assert game.top() == 0
    assert game.notice.endswith("keeps its sketch.")


@pytest.mark.parametrize("seconds", [10.5, 30])
def test_a_printer_in_the_socket_that_a_clone_left_long_ago_is_asked_about(
    accepted, usb, cable, sketch, seconds
):
    game = accepted(wire := cable(sketch()), serial=None, socket="1-1")
    wire.unplug()
    game.run(seconds)
    game.cables.append(other := usb.plug(cable(printer(sketch)), serial=None, socket="1-1"))
    game.until(lambda: "Found" in game.notice)
    game.run(3)
    assert not other.ever_opened


def test_a_printer_that_was_accepted_by_mistake_is_not_opened_after_a_power_cycle(
    start, usb, cable, sketch
):
    game = start(mode=None, cables=[wire := usb.plug(cable(printer(sketch)))])
    game.accept()
    game.run(2)
    wire.unplug()
    game.run(0.1)
    wire.plug()
    game.run(3)
    assert not wire.ever_opened


def test_always_use_this_port_lets_a_clone_come_back_at_any_time(accepted, start, cable, sketch):
    game = accepted(wire := cable(sketch()), serial=None)
    game.tap("c")
    game.choose("Always use this port")
    game.tap("escape")
    wire.unplug()
    game.run(15)
    wire.plug()
    game.connect()
    start(None, cables=[wire]).connect()


@pytest.mark.parametrize(
    ("box", "other"),
    [({}, {"serial": "A-PRINTER"}), ({"serial": None}, {"serial": None, "maker": 0x1A86})],
)
def test_a_named_port_that_now_belongs_to_another_device_is_asked_about(
    start, usb, cable, sketch, box, other
):
    wire = usb.plug(cable(sketch()), **box)
    start(f'controller.port = "{wire.device}"', cables=[wire]).connect()
    game = start(None, None)
    wire.unplug()
    game.cables.append(taker := usb.plug(cable(printer(sketch)), **other))
    game = start(None, None, cables=game.cables)
    game.run(3)
    assert taker.device == wire.device
    assert "Found" in game.notice
    assert not taker.ever_opened


def test_a_printer_on_a_named_port_is_opened_once_and_not_followed(start, usb, cable, sketch):
    wire = usb.plug(cable(printer(sketch)))
    game = start(f'controller.port = "{wire.device}"', None, cables=[wire])
    game.run(7)
    wire.unplug()
    holder = cable()  # takes its old name
    wire.plug()
    game.run(3)
    assert not wire.ever_opened
    wire.unplug()
    holder.unplug()
    wire.plug()
    start(None, None, cables=[wire]).run(3)
    assert not wire.ever_opened


@pytest.mark.parametrize("line", [b"", b"Temp: 21\r\n"])
def test_a_remembered_board_with_another_sketch_is_opened_once_and_let_go(
    accepted, start, cable, sketch, line
):
    wire = accepted(cable(sketch())).cables[0]
    wire.board = sketch(lambda s: line)
    game = start(None, None, cables=[wire])
    notices = game.run(7, lambda: game.notice)
    assert not [notice for notice in notices if "Connected" in notice]
    assert "has closed its port" in game.notice
    assert not wire.is_open
    wire.unplug()
    wire.plug()
    game = start(None, None, cables=[wire])
    game.run(2)
    assert "Found" in game.notice
    assert not wire.ever_opened


def test_a_board_whose_numbers_never_move_is_not_remembered(start, usb, cable, sketch):
    game = start(cables=[usb.plug(cable(sketch(lambda s: b"Temp: 21\n")))])
    game.accept()
    game.connect()
    game.run(5)
    assert game.remembered_boards() == []


@pytest.mark.parametrize("options", ["", "controller.format = 'byte'"])
@pytest.mark.parametrize(("baud", "rate"), [(115200, 0.5), (115200, 5), (9600, 1)])
def test_a_board_kept_as_bytes_that_now_sends_a_printers_text_is_let_go(
    start, usb, cable, sketch, options, baud, rate
):
    wire = usb.plug(cable(printer(sketch, baud, rate)))
    identity = "2341:0043 95736323632351E0"
    write_state({"version": 1, "boards": [identity], "formats": {identity: "byte"}})
    game = start(options, None, cables=[wire])
    game.until(lambda: "has closed its port" in game.notice, seconds=12)
    assert game.remembered_boards() == []


def test_remembered_boxes_keep_their_sides_whichever_is_plugged_in_first(start, usb, cable, sketch):
    write_state({"version": 1, "boards": ["2341:0043 SERIAL-A", "2341:0043 SERIAL-B"]})
    game = start(MANUAL, cables=[b := usb.plug(cable(sketch()), serial="SERIAL-B")])
    game.connect()
    game.cables.append(a := usb.plug(cable(sketch()), serial="SERIAL-A"))
    game.connect()
    a.board.turn(0, 0)
    b.board.turn(0, 1023)
    game.run(1)
    assert (game.top(0), game.top(1)) == (0, 520)


def test_a_disconnected_named_port_is_not_called_unplugged(plugged, sketch):
    game = plugged(sketch())
    game.tap("c")
    game.choose("Advanced", "Disconnect")
    game.run(2)
    assert game.shows(f"{game.cables[0].device} is disconnected")


def test_a_board_that_release_1_remembered_and_whose_numbers_stay_put_is_opened_once(
    start, usb, cable, sketch
):
    write_state({"version": 1, "boards": ["2341:0043 95736323632351E0"]})
    game = start(cables=[usb.plug(cable(board := sketch(lambda s: b"Temp: %d\n" % s.knobs[0])))])
    game.run(5)
    assert game.remembered_boards() == []
    game.wiggle(board)  # it was a knob after all
    assert len(game.remembered_boards()) == 1


def test_a_silent_device_on_a_named_port_where_nothing_has_played_is_opened_once(
    start, usb, cable, sketch
):
    wire = usb.plug(cable(sketch(lambda s: b"")))
    start(f'controller.port = "{wire.device}"', cables=[wire]).run(7)
    assert wire.is_open
    wire.unplug()
    wire.plug()
    start(None, cables=[wire]).run(2)
    assert not wire.ever_opened


def test_a_named_clone_is_not_followed_to_another_name_long_after(start, usb, cable, sketch):
    wire = usb.plug(cable(sketch()), serial=None, socket="1-1")
    game = start(f'controller.port = "{wire.device}"', cables=[wire])
    game.connect()
    other = cable(printer(sketch))
    wire.unplug()
    game.run(11)
    game.cables.append(usb.plug(other, serial=None, socket="1-1"))
    game.run(3)
    assert not other.ever_opened


def test_a_clone_that_is_swapped_while_the_computer_sleeps_is_asked_about(
    accepted, cable, sketch, monkeypatch
):
    game = accepted(wire := cable(sketch()), serial=None)
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 3600)
    wire.unplug()
    wire.plug()
    game.run(3)
    assert not wire.ever_opened


def test_a_printer_that_gets_a_clones_named_port_is_opened_once_and_then_asked_about(
    accepted, start, usb, cable, sketch
):
    game = accepted(wire := cable(sketch()), serial=None)
    game.tap("c")
    game.choose("Always use this port")
    game.run(0.5)
    game.quit()
    wire.unplug()
    banner = [b"start\n", b"echo:Marlin 2.1\n"]
    other = cable(sketch(lambda s: banner.pop(0) if banner else b"", baud=115200))
    game = start(None, None, cables=[usb.plug(other, serial=None)], fps=10)
    game.until(lambda: "Found" in game.notice)
    assert other.ever_opened
    for socket in ("1-8", "1-9"):
        other.unplug()
        usb.plug(other, serial=None, socket=socket).plug()
        game.run(3)
        game = start(None, None, cables=[other], fps=10)
        game.run(3)
        assert not other.ever_opened


@pytest.mark.parametrize("swapped", [False, True])
def test_u_takes_a_clone_back_only_if_it_has_stayed_plugged_in(
    accepted, usb, cable, sketch, swapped
):
    game = accepted(wire := cable(sketch()), serial=None, socket="1-1")
    game.tap("u")
    if swapped:
        wire.unplug()
        game.run(2)
        game.cables.append(wire := usb.plug(cable(printer(sketch)), serial=None, socket="1-1"))
    game.run(15)
    game.tap("u")
    game.run(2)
    assert (wire.ever_opened, "Found" in game.notice) == (not swapped, swapped)
    assert wire.is_open != swapped


@pytest.mark.parametrize("exhibit", [False, True])
def test_after_a_whole_run_of_silence_a_board_that_sent_on_change_is_asked_about(
    start, usb, cable, exhibit
):
    from tests.rig.boards import Noisy

    board = Noisy(lambda a, _: b"%d\n" % a, on_change=5)
    game = start(MANUAL, cables=[wire := usb.plug(cable(board))], fps=20)
    game.accept()
    game.swing(board, 0, seconds=0.5)
    game.run(2)
    board.rate = 0
    start(None, cables=[wire], fps=10).run(8)
    assert wire.is_open
    game = start(None, None, cables=[wire], exhibit=exhibit)
    game.run(1)
    assert (wire.is_open, "Found" in game.notice) == (exhibit, not exhibit)


def test_a_request_that_is_chosen_in_the_game_is_for_that_board_alone(start, usb, cable, sketch):
    from tests.rig.boards import Asked

    a = usb.plug(cable(Asked(lambda a, b: b"%d\n" % a, b"P")), serial="BOARD-A")
    game = start(MANUAL, cables=[a], fps=20)
    game.accept()
    game.run(1)
    game.tap("c")
    game.choose("Advanced", "Request")
    game.type("P")
    game.tap("enter", "escape", "escape")
    game.connect()
    game.wiggle(a.board)
    game = start(None, cables=[a], fps=20)
    game.connect()
    a.unplug()
    game.cables.append(b := usb.plug(cable(sketch(lambda s: b"")), serial="BOARD-B"))
    game.accept()
    game.run(8)
    assert b.is_open
    assert b.received == b""


def test_the_socket_that_windows_gives_as_a_serial_number_is_none(accepted, start, cable, sketch):
    wire = accepted(cable(sketch()), serial="5&239973E5&0&6").cables[0]
    game = start(None, cables=[wire])
    game.run(2)
    assert not wire.is_open


def test_a_baud_rate_that_the_port_refuses_is_skipped(plugged, sketch, monkeypatch):
    import termios

    import serial

    def refuse(port, baud):
        raise termios.error(22, "Invalid argument")

    monkeypatch.setattr(serial.Serial, "_set_special_baudrate", refuse)
    game = plugged(sketch(baud=4800))  # which is tried after 250000 and 74880
    assert game.cables[0].is_open
    game.path.write_text(game.path.read_text() + "controller.baud = 250000")
    game.until(lambda: "refuses this baud rate" in game.notice)


@pytest.mark.parametrize("baud", [9600, 115200, 57600])
def test_a_board_that_restarts_at_each_change_of_baud_rate_connects(plugged, sketch, baud):
    game = plugged(board := sketch(baud=baud, rate=0), connect=False, fps=20)
    rate = restarted_at = None
    for _ in range(5 * game.fps):
        if game.cables[0].port_baud != rate:
            rate, restarted_at = game.cables[0].port_baud, game.now
        board.rate = 100 * (game.now - restarted_at > 1)  # delay(1000) in its setup
        game.frame()
    assert rate == baud
    game.connect()


def test_y_opens_nothing_if_the_ball_was_served_after_the_offer_was_drawn(
    start, usb, cable, sketch
):
    game = start(MANUAL, cables=[wire := usb.plug(cable(sketch()))])
    game.until(lambda: "Press Y" in game.notice)
    game.tap("space")
    assert game.match.in_play
    assert "Press Y" in game.notice
    game.tap("y")
    game.run(1)
    assert not wire.ever_opened


def test_a_remembered_box_that_falls_silent_for_long_is_waited_for(accepted, start, cable, sketch):
    wire = cable(sketch(lambda s: encode(Reading((4 * s.knobs[0], None))), baud=115200))
    accepted(wire)
    game = start(None, cables=[wire], fps=20)
    game.connect()
    wire.board.rate = 0
    game.run(9)
    assert "stopped sending" in game.notice
    wire.board.rate = 100
    game.connect()


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("exhibit", [False, True])
@pytest.mark.parametrize("interruption", ["quit", "unplug"])
def test_a_remembered_uno_that_is_interrupted_as_it_boots_still_connects(
    accepted, start, cable, boards, interruption, exhibit, is_named
):
    wire = cable(board := boards.Noisy(lambda a, _: b"%d\n" % a))
    accepted(wire).calibrate(board)
    wire.board = boards.Booting(board)
    options = f'controller.port = "{wire.device}"' if is_named else ""
    game = start(options, None, cables=[wire], exhibit=exhibit, fps=20)
    game.run(1)
    assert wire.is_open
    if interruption == "quit":
        game = start(None, None, cables=[wire], exhibit=exhibit, fps=20)
    else:
        wire.unplug()
        game.run(0.5)
        wire.plug()
    wire.board = boards.Booting(board)
    game.connect()
    assert not any("Found" in notice for notice in game.notices_so_far)


def test_a_clone_that_has_gone_silent_is_not_reopened_by_a_quick_replug(accepted, cable, sketch):
    game = accepted(wire := cable(sketch()), serial=None)
    wire.board.rate = 0
    for is_opened in (True, False):
        wire.unplug()
        game.run(0.5)
        wire.plug()
        game.run(2)
        assert wire.ever_opened == is_opened
