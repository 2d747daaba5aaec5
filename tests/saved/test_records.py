"""Tests of the high scores, and of the count of wins against the computer."""

import pytest

from pong.saved.contents import Score
from pong.saved.records import MAX_RALLIES, MAX_RIVALRIES, Records
from pong.saved.store import Store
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


def test_a_pair_is_the_same_on_either_side_and_in_any_case(records):
    for winner, loser in (("Bo", "Ann"), ("ann", "BO"), ("Bo", "Cy"), ("Bo", "Ann")):
        records.add_win_between(winner, loser)
    assert [(each.names, each.wins) for each in records.rivalries()] == [
        (("Ann", "Bo"), (1, 2)),
        (("Bo", "Cy"), (1, 0)),
    ]
    assert all(key.isdigit() for key in records.store.data.rivalries)


def test_only_so_many_pairs_and_rallies_are_kept(records):
    for number in range(MAX_RIVALRIES + 5):
        records.add_win_between("Ann", f"Guest {number}")
        records.save_if_longest_rally(f"court {number}", number)
    assert len(records.rivalries()) == MAX_RIVALRIES
    assert records.rivalries()[0].names == ("Ann", f"Guest {number}")
    assert list(records.longest_rallies().values()) == list(range(number, 0, -1))[:MAX_RALLIES]


@pytest.mark.parametrize("earlier_wins", [0, 2])
def test_two_running_games_add_up_their_wins_and_keep_the_longer_rally(earlier_wins):
    first = Records(Store())
    for _ in range(earlier_wins):
        first.add_win_between("Ann", "Bo")
    second = Records(Store())
    for records, winner, loser, rally in ((first, "Ann", "Bo", 30), (second, "Bo", "Ann", 20)):
        records.add_win_between(winner, loser)
        records.add_win_between("Ann", "Bo")
        records.save_if_longest_rally("two-player", rally)
        records.store.flush()
    merged = Records(Store())
    assert [each.wins for each in merged.rivalries()] == [(earlier_wins + 3, 1)]
    assert merged.longest_rallies() == {"two-player": 30}
