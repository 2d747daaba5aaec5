"""Tests of the rows in the tables of results."""

from types import SimpleNamespace

import pytest

from pong.saved.contents import Score
from pong.saved.party import Guest, Party
from pong.screens.tables import computer_level_rows, party_rows, score_rows


def test_scores_are_numbered_and_dated_and_one_place_is_highlighted():
    scores = [Score(12, "Ada", "2026-03-04T10:11:12"), Score(7, "", "2026-05-06T01:02:03")]
    assert score_rows(scores, highlighted_place=2) == [
        ("1. Ada", "12", "2026-03-04", False),
        ("2. No name", "7", "2026-05-06", True),
    ]
    assert [row.is_highlighted for row in score_rows(scores)] == [False, False]


def test_a_partys_rows_mark_the_champion_and_the_guests_who_have_left():
    guests = [
        Guest("Ada", wins=3, losses=1),
        Guest("Bo", here=False, wins=2, losses=2),
        Guest("Cy", here=False, losses=4),
    ]
    assert party_rows(Party(guests=guests, champion="Bo")) == [
        ("Bo", "2–2", "champion", True),
        ("Ada", "3–1", "", False),
        ("Cy", "0–4", "gone", False),
    ]


def test_only_the_best_sixteen_guests_get_a_row():
    guests = [Guest(f"Guest {wins}", wins=wins) for wins in range(17)]
    rows = party_rows(Party(guests=guests))
    assert (len(rows), rows[0].name, rows[-1].name) == (16, "Guest 16", "Guest 1")


def rows_after(wins):
    records = SimpleNamespace(wins=lambda level: wins.get(level, 0))
    return computer_level_rows(records)


def test_the_next_level_to_beat_is_the_one_above_the_hardest_that_was_beaten():
    assert rows_after({"easy": 2, "hard": 1}) == [
        ("Easy", "2", "beaten", False),
        ("Normal", "0", "", False),
        ("Hard", "1", "beaten", False),
        ("Expert", "0", "next to beat", True),
    ]


@pytest.mark.parametrize(
    ("wins", "highlighted"), [({}, ["Easy"]), ({"easy": 1}, ["Normal"]), ({"expert": 1}, [])]
)
def test_at_most_one_level_is_highlighted(wins, highlighted):
    assert [row.name for row in rows_after(wins) if row.is_highlighted] == highlighted
