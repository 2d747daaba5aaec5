"""Tests of the text that `pong duel` prints. No match is played here."""

import sys
from pathlib import Path

import pytest

from pong.bots.bot import Bot
from pong.cli.duel import expand_wildcards, format_command, format_final, format_standings
from tests.rig.standings import DRAW, LEFT_WINS, RIGHT_FORFEITS, RIGHT_WINS, standings_after


def bots(*names):
    return [Bot(name, None) for name in names]


def test_two_players_get_a_line_each_and_a_command_for_the_final():
    standings = standings_after(2, (0, 1, DRAW), (1, 0, RIGHT_WINS))
    assert format_standings(standings, bots("a.py", "hard"), 7).splitlines() == [
        "a.py won 1 of 2",
        "hard won 0 of 2",
        "1 drawn",
        "Seed: 7",
    ]
    final = standings.final([0, 1])
    assert format_final(final, bots("a.py", "hard"), ["--mode", "soccer"]).splitlines() == [
        "Watch the final, hard against a:",
        "pong --left hard --right a.py --seed 1 --mode soccer",
    ]


def test_more_players_get_a_table_with_the_best_first():
    standings = standings_after(3, (1, 0, RIGHT_FORFEITS), (2, 0, LEFT_WINS), (1, 2, DRAW))
    assert format_standings(standings, bots("a\x1b", "b", "c"), 7).splitlines() == [
        "Place  Won  Drawn  Lost  Points  Player",
        "    1    1      1     0      +6  c",
        "    2    1      1     0      +1  b",
        "    3    0      0     2      -7  a?  (1 forfeited)",
        "Seed: 7",
    ]


@pytest.mark.parametrize(
    ("platform", "expected"),
    [
        ("linux", r"""pong 'a\b.py' 'my bot' '$x%"?'"""),
        ("win32", r'''pong a\b.py "my bot" "?x???"'''),
    ],
)
def test_a_command_is_quoted_for_the_systems_shell(monkeypatch, platform, expected):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        command = format_command(["pong", r"a\b.py", "my bot", '$x%"\x1b'])
    assert command == expected


def test_only_a_star_that_matches_some_files_is_expanded():
    for name in ("b.py", "a.py"):
        Path(name).touch()
    arguments = ["*.py", "*.txt", "[ab].py", "easy"]
    assert expand_wildcards(arguments) == ["a.py", "b.py", "*.txt", "[ab].py", "easy"]
