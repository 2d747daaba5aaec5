"""Tests of how a program's time is measured. The clocks are injected, so nothing really waits."""

import sys
from contextlib import suppress
from itertools import count
from math import inf
from pathlib import Path
from unittest.mock import Mock

import pytest

from pong.bots import program_process, programs
from pong.bots.programs import Program, TooSlowError
from pong.bots.time_limits import PER_MOVE_IN_DUEL, PER_MOVE_IN_WINDOW, TimeAccount
from pong.bots.watchdog import HangDetector

MOVES_IN_A_MATCH = 20_000


def loaded_here(monkeypatch):
    """Return a program that runs in the test's own process, where the clocks can be replaced."""
    monkeypatch.setitem(sys.modules, programs.MODULE_NAME, None)
    program = Program(Path("bot.py"), PER_MOVE_IN_WINDOW)
    program.load(b"def move(view): return 0")
    return program


def moves_until_too_slow(moves, per_move=PER_MOVE_IN_DUEL):
    """Each move is (CPU seconds, clock seconds). Return None if they are all accepted."""
    account = TimeAccount(per_move)
    for number, move in enumerate(moves, start=1):
        try:
            account.add_move(*move)
        except TimeoutError:
            return number
    return None


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        pytest.param([(0.0005, 0.0005)] * MOVES_IN_A_MATCH, None, id="fast"),
        pytest.param([(0.0009, 0.0045)] * MOVES_IN_A_MATCH, None, id="fast, on a fifth of a core"),
        pytest.param([(0.0037, 0.0037)] * MOVES_IN_A_MATCH, 1112, id="slow"),
        pytest.param([(0.0037, 0.0111)] * MOVES_IN_A_MATCH, 1112, id="slow, on a busy core"),
        pytest.param([(0, 0.0121)] * MOVES_IN_A_MATCH, 2113, id="sleeping"),
        pytest.param([(0, 3600), *[(0, 0)] * 200] * 99, None, id="suspended again and again"),
        pytest.param([(2.9, 2.9), *[(0, 0)] * 2900] * 5, None, id="a slow move now and then"),
        pytest.param([*[(0, 0)] * 9999, (3.1, 3.1)], 10_000, id="unused time is not saved up"),
    ],
)
def test_only_a_programs_own_slowness_counts(moves, expected):
    assert moves_until_too_slow(moves) == expected


def test_in_the_window_a_program_only_has_to_keep_up_with_the_game():
    assert moves_until_too_slow([(0.008, 0.008)] * MOVES_IN_A_MATCH, PER_MOVE_IN_WINDOW) is None
    assert moves_until_too_slow([(0, 0.05)] * MOVES_IN_A_MATCH, PER_MOVE_IN_WINDOW) < 400


@pytest.mark.parametrize(
    ("clock", "reason"), [("process_time", "it is too slow"), ("perf_counter", "it waits too long")]
)
def test_each_move_is_timed_and_the_message_gives_the_limit(monkeypatch, clock, reason):
    monkeypatch.setattr(programs, clock, count(step=0.5).__next__)
    program = loaded_here(monkeypatch)
    with pytest.raises(TooSlowError, match=rf"^bot\.py, line 1: {reason}.* 8\.3 ms on average"):
        list(map(program.ask_for_target, range(40)))


@pytest.mark.parametrize(("seconds_between_moves", "moves"), [(0.1, 33), (9999, 4)])
def test_time_between_moves_counts_but_one_long_pause_does_no_harm(
    monkeypatch, seconds_between_moves, moves
):
    now = 0
    monkeypatch.setattr(programs, "process_time", lambda: now)
    program = loaded_here(monkeypatch)
    with suppress(TooSlowError):
        for _ in range(99):
            now += seconds_between_moves
            program.ask_for_target(None)
    assert program.move_count == moves


def checks_until_hang(move_counts, cpu_per_check):
    detector = HangDetector()
    for check, move_count in enumerate(move_counts):
        if detector.is_hanging(move_count, check * cpu_per_check):
            return check
    return None


@pytest.mark.parametrize(
    ("move_counts", "cpu_per_check", "expected"),
    [
        pytest.param([7] * 999, 0.11, 28, id="a loop in a move"),
        pytest.param([7] * 999, 0, 150, id="a sleep in a move"),
        pytest.param([0] * 999, 0.11, 91, id="a loop while loading"),
        pytest.param([0] * 999, 0, 500, id="a sleep while loading"),
        pytest.param(range(1, 999), 0.11, None, id="running at every check, but in a new move"),
    ],
)
def test_the_watchdog_acts_only_on_a_call_that_does_not_end(move_counts, cpu_per_check, expected):
    assert checks_until_hang(move_counts, cpu_per_check) == expected


@pytest.mark.parametrize(("max_silence", "checks"), [(20, 201), (inf, 999)])
def test_the_game_counts_its_checks_so_a_suspension_is_not_a_silence(max_silence, checks):
    program = Mock(max_silence=max_silence, answer_count=0)
    program.child.process.poll.return_value = None
    program.closed.wait.side_effect = [False] * 998 + [True]  # each of which may take hours
    program_process.ProgramProcess._guard(program)
    assert program.closed.wait.call_count == pytest.approx(checks, abs=1)
    assert program.child.kill.called == program.has_hung == (max_silence < inf)
