"""The search for a baud rate and a format, with no port."""

from itertools import cycle

import pytest

from pong.decoding import protocol
from pong.decoding.baud_search import TIMEOUT
from pong.decoding.problems import Cause
from pong.decoding.protocol import Reading
from pong.decoding.requests import RequestTimer
from pong.decoding.stats import ReadingStats
from pong.input.controller.connection import MAX_NONSENSE_BYTES
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.ports import Board
from pong.input.controller.search_plan import make_baud_search
from pong.options.schema import ControllerOptions
from pong.saved.store import Store

OURS = protocol.encode(Reading((2046, None)))


def new_search(format, baud="auto"):
    settings = ControllerOptions("", baud, format)
    return make_baud_search(KnownBoards(Store()), Board("COM3", "Uno", "uno"), settings)


def listen(search, line, baud, seconds=TIMEOUT + 2, starts_at=0):
    """A board that prints `line` 50 times a second. Returns the first reading, if any comes."""
    for step in range(round(seconds * 50)):
        now, tuned_to = step / 50, search.baud
        data = line if tuned_to == baud else b"\xf8\x80\0" * len(line)
        if readings := search.feed(data * (now >= starts_at), now):
            return readings[0].knobs
        if search.baud != tuned_to:
            search.on_baud_changed(now)
    return None


@pytest.mark.parametrize("baud", [9600, 115200, 57600, 250000, 4800])
def test_plain_numbers_are_found_at_any_usual_rate_within_a_second(baud):
    assert listen(search := new_search("auto"), b"512\r\n", baud, seconds=1) == (512, None)
    assert search.baud == baud


def test_a_board_that_takes_four_seconds_to_start_is_found_with_no_complaint():
    assert listen(search := new_search("auto"), OURS, 115200, starts_at=4) == (2046, None)
    assert search.problem is None


def test_a_rate_that_was_set_is_the_only_one_tried():
    assert listen(new_search("auto", 57600), b"512\n", 57600) == (512, None)
    assert listen(new_search("auto", 57600), b"512\n", 9600) is None


def test_the_search_stays_at_a_rate_that_gives_text():
    listen(search := new_search("auto"), b"Hello\n", 9600)
    assert search.baud == 9600


def test_a_raw_format_gives_way_to_a_board_that_now_sends_text():
    assert listen(new_search("nibbles"), b"\xf3", 9600) == (15, 3)
    assert listen(new_search("nibbles"), OURS, 115200) == (2046, None)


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
)
def test_a_search_that_finds_nothing_says_why(line, baud, cause):
    assert listen(search := new_search("auto"), line, baud) is None
    assert search.problem.cause is cause


def test_the_pace_of_a_sketch_that_sends_on_change_is_taken_afresh_when_its_knob_turns():
    stats = ReadingStats(0, 0)
    for second in range(1, 9):  # noise at rest
        stats.add([Reading((500 + second, None))], second)
    for step in (1, 2):
        stats.add([Reading((600 + step, None))], 8 + step / 50)
    assert stats.rate == pytest.approx(50)


def test_a_request_that_a_quick_sketch_misses_is_soon_made_again():
    requests = RequestTimer(b"P", for_each_reading=True)
    assert requests.is_due(b"", now=3, live=False)
    assert requests.is_due(b"512\n", now=3.01, live=True)
    assert not requests.is_due(b"", now=3.03, live=True)
    assert requests.is_due(b"", now=3.07, live=True)


def test_a_rate_that_garbled_only_a_greeting_is_tried_again_after_a_silence():
    search = new_search("auto")
    first = search.baud
    search.feed(b"\xf8\x80\0" * 8, now=0)
    assert search.baud != first
    tried = set()
    for tenth in range(100):
        search.feed(b"", tenth / 10)
        tried.add(search.baud)
    assert first in tried


def test_noise_between_good_readings_never_adds_up_to_another_sketch(plugged, sketch):
    game = plugged(board := sketch())
    noise = b"\xf8" * (MAX_NONSENSE_BYTES // 2) + b"\n"
    frames = cycle([noise, b"500\n"])
    board.run = lambda *_: next(frames)
    game.tap("c")
    assert all(game.run(0.5, lambda: game.working_controllers))
