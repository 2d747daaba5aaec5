"""Tests each rule of the search for a baud rate. Times are in seconds."""

import pytest

from pong.decoding import protocol
from pong.decoding.baud_search import (
    BAUD_RATES,
    TUTORIAL_BAUD,
    Attempt,
    BaudSearch,
    WizardBaudSearch,
)
from pong.decoding.lines import LineDecoder
from pong.decoding.problems import Cause
from tests.rig.streams import P1_LINE, READING

NONSENSE = b"\xf8\x80\0" * 2
KNOB_BYTES = bytes(range(200, 206))
END_STOP_BYTES = b"\xff" * 6
JUMPY_BYTES = b"\x11\xd5" * 3


def make_decoder():
    return LineDecoder([])


FIRST = Attempt(115200, make_decoder)
SECOND = Attempt(9600, make_decoder)
THIRD = Attempt(57600, make_decoder)
BINARY = Attempt(115200, make_decoder, is_binary=True)


def new_search(**options):
    return BaudSearch([FIRST, SECOND, THIRD], **options)


def new_set_up_search(trusts_first_attempt=True):
    return WizardBaudSearch([FIRST, SECOND, THIRD], trusts_first_attempt=trusts_first_attempt)


def feed(search, polls):
    """Feed a dictionary of times and bytes to a search, and return its baud rate afterwards."""
    for now, data in polls.items():
        assert search.feed(data, now) == []
    return search.baud


def switches_in_silence(search, start=0):
    """Return the time and the new baud rate of each switch, up to 12 seconds."""
    switches = []
    for eighths in range(start * 8, 12 * 8):
        baud = search.baud
        search.feed(b"", eighths / 8)
        if search.baud != baud:
            switches.append((eighths / 8, search.baud))
    return switches


def test_the_rates_are_those_in_the_docs():
    in_docs = "115200 9600 57600 250000 38400 19200 230400 500000 1000000 74880 4800 2000000"
    assert [str(baud) for baud in BAUD_RATES] == in_docs.split()
    assert TUTORIAL_BAUD == 9600


def test_readings_are_returned_however_late_they_come():
    search = new_search()
    assert search.feed(b"\n" + P1_LINE, 9) == [READING]
    assert (search.baud, search.problem) == (115200, None)


def test_silence_alternates_ever_more_slowly_between_the_two_likeliest_rates():
    expected = [(0.75, 9600), (2.25, 115200), (5.25, 9600), (8.25, 115200), (11.25, 9600)]
    assert switches_in_silence(new_search()) == expected


def test_the_first_listening_period_can_be_longer():
    switches = switches_in_silence(new_search(first_listen_time=2))
    assert switches[:2] == [(2, 9600), (3.5, 115200)]


def test_silence_does_not_move_a_search_off_a_trusted_rate():
    assert switches_in_silence(new_search(trusts_first_attempt=True)) == []


def test_a_trusted_rate_that_garbled_only_a_greeting_is_returned_to():
    search = new_search(trusts_first_attempt=True)
    assert feed(search, {0: NONSENSE}) == 9600
    assert switches_in_silence(search) == [(0.75, 57600), (2.25, 9600), (5.25, 115200)]


@pytest.mark.parametrize(("now", "baud"), [(3.5, 57600), (3.51, 115200)])
def test_a_rate_that_failed_is_tried_again_after_a_long_silence(now, baud):
    assert feed(new_search(), {1: NONSENSE, now: b""}) == baud


def test_nonsense_goes_through_every_rate_and_starts_again():
    search = new_search()
    assert [feed(search, {0: NONSENSE}) for _ in range(4)] == [9600, 57600, 115200, 9600]


def test_under_six_bytes_of_nonsense_are_judged_only_when_the_time_is_up():
    search = new_search()
    assert feed(search, {0: NONSENSE[:5], 0.74: b""}) == 115200
    assert search.is_receiving_nonsense
    assert feed(search, {0.75: b""}) == 9600
    assert search.failed == [FIRST]
    assert not search.is_receiving_nonsense


def test_the_last_64_bytes_are_kept():
    search = new_search()
    feed(search, {0: b"a" * 60, 0.1: b"b" * 10})
    assert search.recent == b"a" * 54 + b"b" * 10


@pytest.mark.parametrize(
    ("data", "expected"),
    [(b"Hello!", True), (b"Hello", False), (b"Hi\n", True), (b"\r\n", False), (b"\xf8\n", False)],
)
def test_six_bytes_or_a_line_are_enough_text(data, expected):
    search = new_search()
    feed(search, {0: data})
    assert search.has_received_text is expected


def test_text_keeps_the_search_at_its_rate_until_nonsense_comes():
    search = new_search()
    feed(search, {0: b"Hello, world! " * 4})
    assert switches_in_silence(search) == []
    assert search.has_received_text
    # The last listening period began at 11.25.
    assert feed(search, {11.9: b"\xf8"}) == 115200
    assert feed(search, {12: b""}) == 9600
    assert not search.has_received_text


def test_a_binary_attempt_stays_through_nonsense_but_not_through_silence():
    assert feed(BaudSearch([BINARY, SECOND]), {0: NONSENSE, 1: b"", 9: b""}) == 115200
    assert feed(BaudSearch([BINARY, SECOND]), {1: b""}) == 9600


def test_a_decoder_can_fail_its_own_attempt():
    search = BaudSearch([BINARY, SECOND])
    search.decoder.is_wrong_format = True
    assert feed(search, {0: b""}) == 9600
    assert not search.decoder.is_wrong_format


@pytest.mark.parametrize(
    ("times", "expected"),
    [([], False), ([0, 0.6, 0.75], True), ([0, 0.61, 0.75], False), ([1, 1.5, 1.74], False)],
)
def test_an_unknown_stream_is_bytes_with_no_long_gap_for_a_listening_period(times, expected):
    search = new_search()
    feed(search, dict.fromkeys(times, b"Hello!"))
    assert search.is_receiving_unknown_stream is expected


def test_a_refused_rate_is_dropped_with_all_its_attempts():
    search = BaudSearch([BINARY, FIRST, SECOND, THIRD])
    search.fail_attempt(0)
    assert search.drop_baud(1) is True
    assert (search.attempts, search.failed) == ([SECOND, THIRD], [])
    assert switches_in_silence(search, start=1)[0] == (1.75, 57600)


def test_after_a_refused_rate_one_that_has_not_failed_comes_first():
    search = new_search()
    search.fail_attempt(0)
    assert search.drop_baud(0) is True
    assert search.baud == 57600
    assert search.drop_baud(0) is True
    assert search.baud == 115200
    assert search.drop_baud(0) is False
    assert search.attempts == [FIRST]


def test_a_rate_that_is_kept_is_never_left():
    search = new_search()
    search.fail_attempt(0)
    search.keep_baud()
    assert feed(search, {0: NONSENSE, 1: NONSENSE, 9: b""}) == 9600


def test_a_problem_is_reported_five_seconds_after_a_restart():
    search = new_search()
    feed(search, {4.99: b""})
    assert search.problem is None
    feed(search, {5: b""})
    assert search.problem.cause is Cause.SILENCE
    search.restart(10)
    feed(search, {14.99: b""})
    assert search.problem is None
    feed(search, {15: b""})
    assert search.problem.cause is Cause.SILENCE


def test_a_restart_keeps_the_rate_but_forgets_failures():
    search = new_search()
    search.fail_attempt(0)
    search.restart(1, listen_time=4)
    assert (search.baud, search.failed) == (9600, [])
    assert switches_in_silence(search, start=1)[:2] == [(5, 115200), (6.5, 9600)]


@pytest.mark.parametrize(
    ("polls", "usual_cause", "on_change_cause"),
    [
        ({}, Cause.SILENCE, Cause.WAITING_FOR_TURN),
        ({0: b"\n" + b"Hello\n" * 3}, Cause.SILENCE, Cause.WAITING_FOR_TURN),
        ({0: b"\n" + b"Hello\n" * 4}, Cause.UNRECOGNISED, Cause.WAITING_FOR_TURN),
        ({2.49: b"\nHello\n"}, Cause.SILENCE, Cause.WAITING_FOR_TURN),
        ({2.5: b"\nHello\n"}, Cause.UNRECOGNISED, Cause.UNRECOGNISED),
        ({4.9: b"512\n"}, Cause.UNRECOGNISED, Cause.WAITING_FOR_TURN),
        ({4.9: NONSENSE}, Cause.UNRECOGNISED, Cause.UNRECOGNISED),
        (dict.fromkeys([3, 3.5, 4], b"512512"), Cause.UNRECOGNISED, Cause.UNRECOGNISED),
        ({0: b"\n" + protocol.with_checksum(b"P2|")}, Cause.NEWER_SKETCH, Cause.NEWER_SKETCH),
    ],
)
def test_the_problem_depends_on_what_arrived(polls, usual_cause, on_change_cause):
    usual = new_search()
    on_change = new_search(sends_on_change=True)
    for search in (usual, on_change):
        feed(search, {**polls, 5: b""})
    assert usual.problem.cause is usual_cause
    assert on_change.problem.cause is on_change_cause


def test_in_set_up_silence_moves_only_a_search_that_has_heard_nothing_at_an_untrusted_rate():
    assert switches_in_silence(new_set_up_search()) == []
    assert switches_in_silence(new_set_up_search(trusts_first_attempt=False))[0] == (0.75, 9600)
    search = new_set_up_search(trusts_first_attempt=False)
    feed(search, {0: b"5"})
    assert switches_in_silence(search) == []


def test_in_set_up_a_restart_can_listen_for_longer():
    search = new_set_up_search(trusts_first_attempt=False)
    search.restart(1, listen_time=4)
    assert switches_in_silence(search, start=1)[0] == (5, 9600)


@pytest.mark.parametrize("data", [KNOB_BYTES, b"Hello!"])
def test_in_set_up_smooth_raw_bytes_and_text_keep_the_rate(data):
    assert feed(new_set_up_search(), dict.fromkeys(range(9), data)) == 115200


def set_up_search_from_9600():
    bauds = sorted(BAUD_RATES, key=lambda baud: baud != TUTORIAL_BAUD)
    attempts = [FIRST._replace(baud=baud) for baud in bauds]
    return WizardBaudSearch(attempts, trusts_first_attempt=True)


def test_set_up_tries_six_rates_for_text_before_it_stays_with_raw_bytes():
    search = set_up_search_from_9600()
    bauds = [feed(search, {0: KNOB_BYTES}) for _ in range(7)]
    assert bauds == [115200, 57600, 250000, 38400, 19200, 9600, 9600]


@pytest.mark.parametrize(
    ("polls", "baud"),
    [
        ({0.1: b"Hello!", 9: b""}, 115200),
        ({0.1: bytes(6), 0.2: KNOB_BYTES}, 9600),  # the board is much slower
        ({2.5: b""}, 115200),
        ({2.51: b""}, 9600),  # the knob has stopped
    ],
)
def test_set_up_goes_back_to_9600_after_zeros_or_silence(polls, baud):
    assert feed(set_up_search_from_9600(), {0: KNOB_BYTES, **polls}) == baud


def test_in_set_up_six_jumpy_bytes_fail_the_rate():
    search = new_set_up_search()
    assert feed(search, {0: JUMPY_BYTES[:5]}) == 115200
    assert feed(search, {0.1: JUMPY_BYTES[5:]}) == 9600


def test_in_set_up_only_the_last_24_bytes_are_judged():
    assert feed(new_set_up_search(), {0: JUMPY_BYTES * 6 + KNOB_BYTES * 4}) == 115200


@pytest.mark.parametrize(
    ("polls", "fails_at"),
    [
        ({1: END_STOP_BYTES, 1.75: b""}, 3),
        ({1: END_STOP_BYTES, 2: b""}, 4),  # the board went quiet
        ({2: b"\xff"}, 4),  # too few bytes to judge
        ({2: b"\xfd" * 6}, 4),  # not typical of a wrong rate
    ],
)
def test_in_set_up_bytes_typical_of_a_wrong_rate_may_last_two_seconds(polls, fails_at):
    search = new_set_up_search()
    search.restart(1)
    assert feed(search, {**polls, fails_at - 0.01: END_STOP_BYTES * 4}) == 115200
    assert feed(search, {fails_at: END_STOP_BYTES}) == 9600
