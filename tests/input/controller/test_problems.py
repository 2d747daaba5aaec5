"""Tests of the notices that say why a board does not work, and what to do about it."""

import os

import pytest
import serial

from pong.decoding import protocol
from pong.input.controller import ports
from pong.input.controller.messages import full_message
from pong.input.controller.port_errors import problem_from_error


def test_a_slow_board_is_shown_as_connecting_and_the_keys_work_meanwhile(plugged, uno):
    game = plugged(uno, connect=False)
    game.cables[0].alter_bytes = lambda data: b""
    game.hold("q", 4)
    assert game.notice.startswith("Connecting")
    assert game.paddle_top() == 0
    game.cables[0].alter_bytes = lambda data: data
    game.until(lambda: game.notice.startswith("Connected"), seconds=1.7)


@pytest.mark.parametrize(
    ("sketch_arguments", "options", "expected_text"),
    [
        ({"line": lambda _: b""}, "", "sends nothing. Press F to set it up."),
        ({"baud": 12345}, "", "has not been set up for what it sends. Press F"),
        ({}, "controller.baud = 57600", "has not been set up for what it sends. Press F"),
        ({"line": lambda _: b"Hello\r\n", "rate": 1}, "", "has not been set up"),
        ({"line": lambda _: b"512"}, "", "has not been set up"),
    ],
)
def test_after_set_up_is_skipped_a_notice_says_what_is_wrong(
    plugged, sketch, sketch_arguments, options, expected_text
):
    game = plugged(sketch(**sketch_arguments), options, connect=False, fps=20)
    game.skip_set_up()
    game.until(lambda: expected_text in game.notice, seconds=7)
    assert all(expected_text in notice for notice in game.run(4, lambda: game.notice))
    assert game.cables[0].received == b""


def test_a_newer_sketch_asks_for_an_update_and_not_for_set_up(plugged, sketch):
    game = plugged(
        sketch(lambda _: protocol.with_checksum(b"P2|1|"), baud=115200), connect=False, fps=20
    )
    assert not any(game.run(6, lambda: game.setting_up))
    assert "Update the game" in game.notice


@pytest.mark.parametrize(
    ("port", "expected_text"), [("nowhere", "no port nowhere"), ("options.toml", "not a working")]
)
def test_a_missing_or_invalid_port_gets_a_notice_and_the_keys_still_work(
    start, linux, port, expected_text
):
    game = start(f'controller.port = "{port}"')
    game.hold("q", 3)
    assert expected_text in game.notice
    assert game.paddle_top() == 0
    assert game.match.in_play


def test_a_busy_port_is_reported_and_retried_until_it_is_free(start, cable, sketch):
    usb_cable = cable(sketch())
    with serial.Serial(usb_cable.device, exclusive=True):
        game = start(f'controller.port = "{usb_cable.device}"', cables=[usb_cable])
        game.until(lambda: "is busy. Close the Serial Monitor" in game.notice)
    game.connect()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_permission_denied_names_the_group_to_join(cable):
    import grp

    device = cable().device
    os.chmod(device, 0)
    gid = os.stat(device).st_gid
    group = grp.getgrgid(gid).gr_name if gid else "dialout"
    # The port is opened in a child process, which can give up root's rights if it has them.
    child_pid = os.fork()
    if child_pid == 0:
        try:
            if os.getuid() == 0:
                os.setuid(65534)  # the user "nobody"
            ports.open_port(device, 9600)
        except OSError as error:
            message = full_message(problem_from_error(device, error), device)
            os._exit(0 if f"sudo usermod -aG {group} " in message else 1)
        finally:
            os._exit(2)
    _, status = os.waitpid(child_pid, 0)
    assert status == 0
