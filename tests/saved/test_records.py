"""Tests of the high scores, and of the count of wins against the computer."""

import pytest

from pong.saved.contents import Score
from pong.saved.records import Records
from tests.rig.memory_store import MemoryStore


@pytest.fixture
def records():
    return Records(MemoryStore())


def test_there_are_no_records_at_first(records):
    assert records.top_ten("solo") == []
    assert records.wins("easy") == 0


def test_only_the_best_ten_scores_are_stored_best_first(records):
    for points in (5, 1, 9, 11, 3, 7, 2, 10, 4, 8, 6):
        records.save_if_top_ten("solo", Score(points, began=f"game {points}"))
    stored = records.store.data.scores["solo"]
    assert [score.points for score in stored] == [11, 10, 9, 8, 7, 6, 5, 4, 3, 2]
    assert records.top_ten("breakout") == []


def test_scores_merged_from_two_games_are_sorted_and_cut_when_read(records):
    records.store.data.scores["solo"] = [Score(points) for points in range(12)]
    assert [score.points for score in records.top_ten("solo")] == [11, 10, 9, 8, 7, 6, 5, 4, 3, 2]


@pytest.mark.parametrize("days", [("01", "02"), ("02", "01")])
def test_the_earlier_of_two_equal_scores_ranks_higher(records, days):
    for day in days:
        records.save_if_top_ten("solo", Score(5, began=f"2025-01-{day}"))
    assert [score.began for score in records.top_ten("solo")] == ["2025-01-01", "2025-01-02"]


def test_a_score_replaces_the_earlier_score_of_the_same_game(records):
    for score in (Score(1, "", "first"), Score(2, "", "second"), Score(3, "Ann", "first")):
        records.save_if_top_ten("solo", score)
    assert records.top_ten("solo") == [Score(3, "Ann", "first"), Score(2, "", "second")]


def test_the_last_name_is_kept_until_another_name_is_entered(records):
    for name, expected in (("Ann", "Ann"), ("", "Ann"), ("Bo", "Bo")):
        records.save_if_top_ten("solo", Score(1, name))
        assert records.store.data.last_name == expected


def test_wins_are_counted_and_saved_for_each_level(records):
    for level in ("easy", "hard", "easy"):
        records.add_win(level)
    assert (records.wins("easy"), records.wins("hard")) == (2, 1)
    assert records.store.edit_count == 3
