"""What the game says when a board does not work, and the cures that it offers."""

import os

import pytest
import serial

from pong.decoding import protocol
from pong.decoding.problems import failure_to_open
from pong.input.controller import ports


def test_a_board_that_is_slow_to_start_is_connecting_and_the_keys_work(plugged, uno):
    game = plugged(uno, connect=False)
    game.cables[0].damage = lambda data: b""
    game.hold("q", 4)
    assert game.notice[:10] == "Connecting"
    assert game.top() == 0
    game.cables[0].damage = lambda data: data
    game.until(lambda: game.notice.startswith("Connected"), seconds=1.7)


@pytest.mark.parametrize(
    ("details", "options", "words"),
    [
        ({"line": lambda s: b""}, "", "sends nothing. Press F to set it up."),
        ({"baud": 12345}, "", "has not been set up for what it sends. Press F"),
        ({}, "controller.baud = 57600", "has not been set up for what it sends. Press F"),
        ({"line": lambda s: b"Hello\r\n", "rate": 1}, "", "has not been set up"),
        ({"line": lambda s: b"512"}, "", "has not been set up"),
    ],
)
def test_after_set_up_is_skipped_a_notice_says_what_is_wrong(
    plugged, sketch, details, options, words
):
    game = plugged(sketch(**details), options, connect=False, fps=20)
    game.skip_set_up()
    game.until(lambda: words in game.notice, seconds=7)
    assert all(words in notice for notice in game.run(4, lambda: game.notice))
    assert game.cables[0].received == b""


def test_a_newer_sketch_asks_for_an_update_and_not_for_set_up(plugged, sketch):
    game = plugged(
        sketch(lambda s: protocol.with_checksum(b"P2|1|"), baud=115200), connect=False, fps=20
    )
    assert not any(game.run(6, lambda: game.setting_up))
    assert "Update the game" in game.notice


@pytest.mark.parametrize(
    ("port", "words"), [("nowhere", "no port nowhere"), ("options.toml", "not a working")]
)
def test_a_missing_or_useless_port_gets_a_notice_and_the_keys_play_on(start, linux, port, words):
    game = start(f'controller.port = "{port}"')
    game.hold("q", 3)
    assert words in game.notice
    assert game.top() == 0
    assert game.match.in_play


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
            os._exit(
                f"sudo usermod -aG {group} " not in failure_to_open(device, error).message(device)
            )
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
