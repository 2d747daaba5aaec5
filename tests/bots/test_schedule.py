"""Tests of the list of a tournament's matches."""

import pytest

from pong.bots.schedule import make_schedule
from pong.options.reader import OptionsError


def test_each_round_has_every_pair_with_the_next_seed_and_the_sides_swapped():
    assert make_schedule(3, 3, seed=7) == [
        *(((0, 1), 7), ((0, 2), 7), ((1, 2), 7)),
        *(((1, 0), 8), ((2, 0), 8), ((2, 1), 8)),
        *(((0, 1), 9), ((0, 2), 9), ((1, 2), 9)),
    ]


@pytest.mark.parametrize(("players", "matches"), [(2, 10), (6, 150), (7, 42), (30, 870)])
def test_each_pair_plays_ten_matches_or_two_with_more_than_six_players(players, matches):
    schedule = make_schedule(players, None, seed=1)
    assert len(schedule) == matches
    pairs = {match.players for match in schedule}
    assert {(right, left) for left, right in pairs} == pairs


@pytest.mark.parametrize("players", [1, 31])
def test_too_few_or_too_many_players_are_refused(players):
    with pytest.raises(OptionsError, match=f"2 to 30 players, and not {players}"):
        make_schedule(players, None, seed=1)


@pytest.mark.parametrize(("players", "matches", "limit"), [(2, 0, 10000), (30, 23, 22)])
def test_too_few_or_too_many_matches_are_refused(players, matches, limit):
    with pytest.raises(OptionsError, match=rf"from 1 to {limit}\.$"):
        make_schedule(players, matches, seed=1)


@pytest.mark.parametrize(("matches", "total"), [(1, 10), (1000, 10_000)])
def test_the_limits_themselves_are_allowed(matches, total):
    assert len(make_schedule(5, matches, seed=1)) == total
