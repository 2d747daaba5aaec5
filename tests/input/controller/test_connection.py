"""Cables that are pulled, boxes that fall silent, ports that hang, and how play goes on."""

import os
import threading

import pytest
import serial
from serial.tools import list_ports

from pong.decoding.protocol import Reading, encode
from pong.input.controller import ports


def test_a_board_that_comes_back_in_another_socket_is_offered_in_the_paused_rally(
    accepted, usb, cable, uno
):
    game = accepted(wire := cable(uno), serial=None)
    uno.turn(0, 100)
    game.tap("space")
    game.run(0.1)
    wire.unplug()
    game.run(15)
    usb.plug(wire, serial=None).plug()
    game.accept()
    game.connect()
    assert len(set(game.run(3, game.ball))) > 1


def test_a_box_that_is_flashed_with_another_sketch_while_open_is_understood(plugged, sketch, uno):
    game = plugged(uno)
    game.cables[0].board = sketch(baud=115200)
    game.skip_set_up()
    game.tap("c")
    assert [controller.format for controller in game.working_controllers] == ["numbers"]


@pytest.fixture
def rally(accepted, cable, uno):
    game = accepted(cable(uno))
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
    rally.until(lambda: rally.counting_down, seconds=2)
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
    assert "stopped sending" in rally.notice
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


def test_a_hundred_replugs_and_a_stall_leak_nothing(accepted, cable, uno):
    game = accepted(wire := cable(uno))
    game.tap("c")
    game.wait_for_ports()
    before = threading.active_count(), len(os.listdir("/proc/self/fd"))
    for _ in range(100):
        wire.unplug()
        game.frame()
        assert not game.working_controllers
        wire.plug()
        game.until(lambda: game.working_controllers, seconds=2)
    uno.turn(0, 0)
    wire.run(0.5)
    game.frame(3)  # all that time's readings are waiting, and stale
    assert game.working_controllers
    wire.damage = lambda data: b""
    game.tap("escape")
    assert set(game.run(0.15, game.top)) == {260}
    wire.damage = lambda data: data
    uno.turn(0, 1023)
    assert game.run(0.3, game.top)[-1] == 520
    assert (threading.active_count(), len(os.listdir("/proc/self/fd"))) == before


def test_no_frame_waits_for_a_slow_listing_opening_or_closing(start, monkeypatch, cable, sketch):
    game, wire, release = start(), cable(sketch()), threading.Event()
    game.waits_for_ports, waiters = False, set()

    def hang(*_):
        waiters.add(threading.current_thread())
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
    assert game.top() == 0
    release.set()
    game.waits_for_ports, game.cables = True, [wire]
    game.connect()
    wire.unplug()
    game.run(1)
    assert waiters
    assert threading.current_thread() not in waiters


def test_a_box_that_takes_no_commands_does_not_hold_up_the_game(plugged, uno):
    game = plugged(uno)
    wire = game.cables.pop()  # from now on, nothing reads what the game writes
    game.tap("c")
    with open(os.open(wire.device, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY), "wb", 0) as port:
        for _ in range(2 * game.fps):  # the game repeats its command for the LEDs every second
            taken = [port.write(b"x" * 4000) for _ in range(100)]
            assert None in taken  # the port is full
            os.write(wire.master, uno.run(1 / game.fps))
            game.frame()
            assert game.working_controllers


def test_a_write_to_a_full_port_waits_a_millisecond_at_most(cable):
    with ports.open_port(cable().device, 9600) as port:
        assert 0 < port.write_timeout <= 0.001


def test_a_box_that_resets_and_has_yet_to_notice_its_knob_is_waited_for(rally, new_uno):
    top = rally.top()
    rally.cables[0].unplug()
    rally.run(0.5)
    rally.cables[0].board = new_uno(985, 512)
    rally.cables[0].plug()
    assert set(rally.run(4, lambda: (rally.ball(), rally.top()))) == {(rally.ball(), top)}
    assert "Turn the knob to both ends" in rally.notice
    rally.cables[0].board.turn(0, 0)
    assert len(set(rally.run(3.5, rally.ball))) > 1
    assert rally.top() == 0


def test_at_the_start_the_screen_says_why_a_knob_is_dead(plugged, new_uno):
    game = plugged(uno := new_uno(1023), fps=20)
    assert "both ends, so that the board notices it" in game.notice
    uno.turn(0, 500)
    game.run(0.2)
    assert game.notice.endswith("If it has another knob, turn that to both ends.")


def in_lumps(size=3968):
    """As FTDI's driver delivers a stream that is too fast for its latency timer."""
    held = bytearray()

    def deliver(data):
        held.extend(data)
        lump = bytes(held[:size]) if len(held) >= size else b""
        del held[: len(lump)]
        return lump

    return deliver


@pytest.mark.parametrize("size", [3968, 2800])
def test_readings_that_come_in_lumps_do_not_pause_the_game_and_the_notice_says_why(
    plugged, sketch, size
):
    box = sketch(lambda s: encode(Reading((4 * s.knobs[0], None))), rate=500, baud=115200)
    game = plugged(box, "ball.speed = 50", connect=False)
    game.cables[0].damage = in_lumps(size)
    game.connect()
    game.swing(box, 0, seconds=0.5)
    game.tap("space")
    balls = game.run(6, game.ball)
    assert len(set(balls)) == len(balls)
    assert "in bursts" in game.notice
    assert "latency timer" in game.notice


def test_u_frees_the_port_for_an_upload_and_takes_it_back(start, usb, cable, sketch, uno):
    game = start(mode=None, cables=[wire := usb.plug(cable(sketch(lambda s: b"")))])
    game.accept()
    game.skip_set_up()
    game.tap("u")
    game.run(1)
    assert not wire.is_open
    wire.unplug()  # as a Leonardo does, on its way through the bootloader
    game.run(2)
    wire.board = uno
    wire.plug()
    game.run(15)
    assert not wire.ever_opened
    assert "press U to take it back" in game.notice
    game.tap("u")
    game.connect()


def test_u_frees_a_working_box_too_but_not_while_the_ball_flies(rally):
    rally.tap("u")
    rally.run(0.1)
    assert rally.cables[0].is_open
    rally.tap("escape", "u")
    rally.run(3)
    assert not rally.cables[0].is_open
