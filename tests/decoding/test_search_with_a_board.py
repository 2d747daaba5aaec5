"""Tests the baud search as the game sets it up, against an imitation of a board."""

from itertools import cycle

import pytest

from pong.decoding import protocol
from pong.decoding.baud_search import TIMEOUT
from pong.decoding.problems import Cause
from pong.decoding.protocol import Reading
from pong.input.controller.connection import MAX_NONSENSE_BYTES
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.ports import Board
from pong.input.controller.search_plan import make_baud_search
from pong.options.schema import ControllerOptions
from pong.saved.store import Store

P1_LINE = protocol.encode(Reading((2046, None)))
LINES_PER_SECOND = 50


def new_search(format="auto", baud="auto"):
    settings = ControllerOptions("", baud, format)
    return make_baud_search(KnownBoards(Store()), Board("COM3", "Uno", "uno"), settings)


def first_knobs(search, line, baud, seconds=TIMEOUT + 2, starts_at=0):
    """Listen to a board that repeats a line. Return the knobs of its first reading, or None."""
    for step in range(round(seconds * LINES_PER_SECOND)):
        now = step / LINES_PER_SECOND
        port_baud = search.baud
        data = line if port_baud == baud else b"\xf8\x80\0" * len(line)
        if readings := search.feed(data if now >= starts_at else b"", now):
            return readings[0].knobs
        if search.baud != port_baud:
            search.on_baud_changed(now)
    return None


@pytest.mark.parametrize("baud", [9600, 115200, 57600, 250000, 4800])
def test_plain_numbers_are_found_at_any_usual_rate_within_a_second(baud):
    search = new_search()
    assert first_knobs(search, b"512\r\n", baud, seconds=1) == (512, None)
    assert search.baud == baud


def test_a_board_that_takes_four_seconds_to_start_is_found_with_no_problem():
    search = new_search()
    assert first_knobs(search, P1_LINE, 115200, starts_at=4) == (2046, None)
    assert search.problem is None


def test_a_rate_that_was_set_is_the_only_one_tried():
    assert first_knobs(new_search(baud=57600), b"512\n", 57600) == (512, None)
    assert first_knobs(new_search(baud=57600), b"512\n", 9600) is None


def test_the_search_stays_at_a_rate_that_gives_text():
    search = new_search()
    first_knobs(search, b"Hello\n", 9600)
    assert search.baud == 9600


def test_a_raw_format_gives_way_to_a_board_that_now_sends_text():
    assert first_knobs(new_search("nibbles"), b"\xf3", 9600) == (15, 3)
    assert first_knobs(new_search("nibbles"), P1_LINE, 115200) == (2046, None)


@pytest.mark.parametrize(
    ("line", "baud", "cause"),
    [
        (b"", 9600, Cause.SILENCE),
        (b"512\n", 12345, Cause.UNRECOGNISED),
        (b"LEFT\n", 9600, Cause.UNRECOGNISED),
        (b"1 " * 150 + b"\n", 9600, Cause.UNRECOGNISED),
        (b"512", 9600, Cause.UNRECOGNISED),
        (protocol.with_checksum(b"P2|1|"), 115200, Cause.NEWER_SKETCH),
    ],
    ids=["silence", "odd rate", "words", "long line", "no line end", "newer protocol"],
)
def test_a_search_that_finds_nothing_says_why(line, baud, cause):
    search = new_search()
    assert first_knobs(search, line, baud) is None
    assert search.problem.cause is cause


def test_noise_between_good_readings_never_adds_up_to_another_sketch(plugged, sketch):
    board = sketch()
    game = plugged(board)
    noise = b"\xf8" * (MAX_NONSENSE_BYTES // 2) + b"\n"
    frames = cycle([noise, b"500\n"])
    board.run = lambda *_: next(frames)
    game.tap("c")
    assert all(game.run(0.5, lambda: game.working_controllers))
