"""Tests that play goes on when a cable is pulled, a controller falls silent or a port hangs.

They run the whole game. `game.run(seconds, game.ball)` returns the ball's position in each frame,
so a set of one position means that the ball stood still.
"""

import os
import threading

import pytest
import serial
from serial.tools import list_ports

from pong.decoding.protocol import Reading, encode
from pong.input.controller import ports
from tests.rig.effort import by_effort, slow
from tests.rig.game import BOTTOM


@slow
def test_a_board_that_comes_back_in_another_socket_is_offered_during_the_pause(
    accepted, usb, cable, uno
):
    usb_cable = cable(uno)
    game = accepted(usb_cable, serial=None)
    uno.turn(0, 100)
    game.tap("space")
    game.run(0.1)
    usb_cable.unplug()
    game.run(15)
    usb.plug(usb_cable, serial=None)
    usb_cable.plug()
    game.accept()
    game.connect()
    assert len(set(game.run(3, game.ball))) > 1


def test_a_new_sketch_is_recognised_while_the_port_stays_open(plugged, sketch, uno):
    game = plugged(uno)
    game.cables[0].board = sketch(baud=115200)
    game.skip_set_up()
    game.tap("c")
    assert [controller.format for controller in game.working_controllers] == ["numbers"]


@pytest.fixture
def rally(accepted, cable, uno):
    """A game with the ball in play, and a simulated Uno that moves the left paddle."""
    game = accepted(cable(uno))
    uno.turn(0, 300)
    game.tap("space")
    game.run(0.2)
    return game


def test_unplugging_pauses_the_rally_and_plugging_in_starts_a_countdown(rally, cable):
    rally.cables[0].unplug()
    rally.frame()
    assert set(rally.run(3, rally.ball)) == {rally.ball()}
    assert "was unplugged" in rally.notice
    cable()  # another cable takes the name that its port had
    rally.cables[0].plug()
    rally.until(lambda: rally.counting_down, seconds=2)
    rally.cables[0].board.turn(0, 1023)
    assert len(set(rally.run(2.8, rally.ball))) == 1
    assert rally.paddle_top() == BOTTOM
    assert len(set(rally.run(0.4, rally.ball))) > 1


@pytest.mark.parametrize("key", ["space", "q"])
@slow
def test_a_silent_controller_pauses_the_rally_and_a_key_resumes_it(rally, key):
    rally.cables[0].alter_bytes = lambda data: b""
    rally.run(0.3)
    rally.hold("p", 0.2)  # the other player's keys do not end the pause
    assert len(set(rally.run(2, rally.ball))) == 1
    assert "stopped sending" in rally.notice
    rally.tap(key)
    assert len(set(rally.run(3.3, rally.ball))) > 1


def test_a_new_match_does_not_wait_for_a_controller_that_has_gone(rally):
    rally.cables[0].unplug()
    rally.tap("escape")
    rally.choose("Restart")
    rally.tap("space")
    assert rally.match.in_play


def test_unplugging_an_unused_controller_does_not_pause(rally):
    rally.tap("q")
    rally.cables[0].unplug()
    assert len(set(rally.run(0.2, rally.ball))) == 12


def count_threads_and_open_files():
    return threading.active_count(), len(os.listdir("/proc/self/fd"))


@slow
def test_many_replugs_and_a_stall_leak_nothing(accepted, cable, uno):
    usb_cable = cable(uno)
    game = accepted(usb_cable)
    game.tap("c")
    game.wait_for_ports()
    before = count_threads_and_open_files()
    for _ in range(by_effort(quick=20, thorough=100)):
        usb_cable.unplug()
        game.frame()
        assert not game.working_controllers
        usb_cable.plug()
        game.until(lambda: game.working_controllers, seconds=2)
    uno.turn(0, 0)
    usb_cable.run(0.5)
    game.frame(3)  # a stall of 3 s, so the readings that are waiting are out of date
    assert game.working_controllers
    usb_cable.alter_bytes = lambda data: b""
    game.tap("escape")
    assert set(game.run(0.15, game.paddle_top)) == {BOTTOM // 2}
    usb_cable.alter_bytes = lambda data: data
    uno.turn(0, 1023)
    assert game.run(0.3, game.paddle_top)[-1] == BOTTOM
    assert count_threads_and_open_files() == before


def test_no_frame_waits_for_a_slow_listing_opening_or_closing(start, monkeypatch, cable, sketch):
    game = start()
    usb_cable = cable(sketch())
    unblock = threading.Event()
    game.waits_for_ports = False
    blocked_threads = set()

    def hang(*_):
        blocked_threads.add(threading.current_thread())
        unblock.wait(20)
        return []

    monkeypatch.setattr(list_ports, "comports", hang)
    real_close = serial.Serial.close

    def slow_close(port):
        if port.is_open:  # the garbage collector closes earlier tests' ports once more
            hang()
        real_close(port)

    monkeypatch.setattr(serial.Serial, "close", slow_close)
    game.path.write_text(f'controller.port = "{usb_cable.device}"')
    game.hold("q", 3)
    assert game.paddle_top() == 0
    unblock.set()
    game.waits_for_ports = True
    game.cables = [usb_cable]
    game.connect()
    usb_cable.unplug()
    game.run(1)
    assert blocked_threads
    assert threading.current_thread() not in blocked_threads


def test_a_controller_that_reads_no_commands_does_not_block_the_game(plugged, uno):
    game = plugged(uno)
    usb_cable = game.cables.pop()  # from now on, nothing reads what the game writes
    game.tap("c")
    descriptor = os.open(usb_cable.device, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
    with open(descriptor, "wb", buffering=0) as port:
        for _ in range(2 * game.fps):  # the game repeats its command for the LEDs every second
            bytes_written = [port.write(b"x" * 4000) for _ in range(100)]
            assert None in bytes_written  # the port is full
            os.write(usb_cable.master, uno.run(1 / game.fps))
            game.frame()
            assert game.working_controllers


def test_a_write_to_a_full_port_waits_a_millisecond_at_most(cable):
    with ports.open_port(cable().device, 9600) as port:
        assert 0 < port.write_timeout <= 0.001


@slow
def test_after_a_reset_the_game_waits_until_the_sketch_has_detected_its_knob(rally, new_uno):
    top = rally.paddle_top()
    rally.cables[0].unplug()
    rally.run(0.5)
    rally.cables[0].board = new_uno(985, 512)
    rally.cables[0].plug()
    assert set(rally.run(4, lambda: (rally.ball(), rally.paddle_top()))) == {(rally.ball(), top)}
    assert "Turn the knob to both ends" in rally.notice
    rally.cables[0].board.turn(0, 0)
    assert len(set(rally.run(3.5, rally.ball))) > 1
    assert rally.paddle_top() == 0


def test_at_the_start_a_notice_says_why_a_knob_does_nothing(plugged, new_uno):
    uno = new_uno(1023)
    game = plugged(uno, fps=20)
    assert "both ends, so that the board notices it" in game.notice
    uno.turn(0, 500)
    game.run(0.2)
    assert game.notice.endswith("If it has another knob, turn that to both ends.")


def in_bursts(size):
    """Return a function that holds bytes back until it has `size` of them, as FTDI's driver can."""
    waiting = bytearray()

    def deliver(data):
        waiting.extend(data)
        if len(waiting) < size:
            return b""
        burst = bytes(waiting[:size])
        del waiting[:size]
        return burst

    return deliver


@pytest.mark.parametrize("size", [3968, 2800])
def test_readings_that_come_in_bursts_cause_a_notice_but_no_pause(plugged, sketch, size):
    controller = sketch(
        lambda board: encode(Reading((4 * board.knobs[0], None))), rate=500, baud=115200
    )
    game = plugged(controller, "ball.speed = 50", connect=False)
    game.cables[0].alter_bytes = in_bursts(size)
    game.connect()
    game.swing(controller, 0, seconds=0.5)
    game.tap("space")
    ball_positions = game.run(6, game.ball)
    assert len(set(ball_positions)) == len(ball_positions)
    assert "in bursts" in game.notice
    assert "latency timer" in game.notice


def test_u_frees_the_port_for_an_upload_and_then_reopens_it(start, usb, cable, sketch, uno):
    usb_cable = usb.plug(cable(sketch(lambda _: b"")))
    game = start(mode=None, cables=[usb_cable])
    game.accept()
    game.skip_set_up()
    game.tap("u")
    game.run(1)
    assert not usb_cable.is_open
    usb_cable.unplug()  # as a Leonardo does, on its way through the bootloader
    game.run(2)
    usb_cable.board = uno
    usb_cable.plug()
    game.run(15)
    assert not usb_cable.ever_opened
    assert "press U to connect again" in game.notice
    game.tap("u")
    game.connect()


def test_u_frees_a_working_controller_too_but_not_during_a_rally(rally):
    rally.tap("u")
    rally.run(0.1)
    assert rally.cables[0].is_open
    rally.tap("escape", "u")
    rally.run(3)
    assert not rally.cables[0].is_open


def test_a_match_that_waits_for_an_upload_does_not_ask_for_the_knob_to_be_turned(rally):
    rally.tap("escape", "u", "escape")
    rally.run(0.5)
    port = rally.cables[0].device
    assert rally.notice == f"Upload your sketch to {port} now. Then press U to connect again."
