"""Tests of adding up a tournament's results and ranking its players."""

import pytest

from pong.bots.duel import Result
from pong.bots.standings import Totals
from tests.rig.standings import DRAW, LEFT_WINS, RIGHT_FORFEITS, RIGHT_WINS, standings_after

EVERYONE = range(9)


def places(standings):
    return [(place, row.player) for place, row in standings.ranking()]


def test_totals_count_every_kind_of_result():
    matches = [(0, 1, LEFT_WINS), (1, 0, RIGHT_WINS), (0, 1, DRAW), (1, 0, RIGHT_FORFEITS)]
    assert standings_after(2, *matches * 2, (0, 1, None)).totals() == [
        Totals(0, won=4, drawn=2, lost=2, forfeits=2, point_difference=20),
        Totals(1, won=2, drawn=2, lost=4, forfeits=0, point_difference=-20),
    ]


def test_a_disqualified_player_forfeits_even_the_matches_that_it_won():
    matches = [(0, 1, LEFT_WINS), (1, 0, None), (0, 2, LEFT_WINS)]
    assert standings_after(3, *matches, disqualified={0, 2}).totals() == [
        Totals(0, lost=3, forfeits=3),
        Totals(1, won=2),
        Totals(2, lost=1, forfeits=1),
    ]


def test_a_match_is_decided_by_its_result_or_by_a_disqualification():
    standings = standings_after(3, (0, 1, DRAW), (1, 0, None), (0, 2, None), disqualified={2})
    assert [standings.is_decided(match) for match in standings.schedule] == [True, False, True]
    assert standings.count_decided() == 2


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (Totals(0, won=1, forfeits=9, point_difference=-9), Totals(1, drawn=9)),
        (Totals(0, drawn=1, forfeits=9, point_difference=-9), Totals(1)),
        (Totals(0, point_difference=-9), Totals(1, forfeits=1)),
    ],
)
def test_wins_count_before_draws_and_draws_before_forfeits_and_points(better, worse):
    assert better.sort_key < worse.sort_key


def test_with_equal_wins_the_better_point_difference_ranks_higher():
    standings = standings_after(2, (0, 1, Result(0, (11, 9))), (1, 0, Result(0, (11, 0))))
    assert places(standings) == [(1, 1), (2, 0)]


def test_equal_players_share_a_place_and_the_next_place_is_skipped():
    standings = standings_after(3, (2, 0, LEFT_WINS), (1, 0, LEFT_WINS))
    assert places(standings) == [(1, 1), (1, 2), (3, 0)]


def test_the_final_is_a_win_by_the_best_player_over_the_second_best():
    standings = standings_after(
        3, (2, 0, LEFT_WINS), (1, 2, LEFT_WINS), (2, 1, LEFT_WINS), (2, 1, LEFT_WINS)
    )
    assert standings.final(EVERYONE) == ((2, 1), 2)
    standings.results = dict(reversed(standings.results.items()))
    assert standings.final(EVERYONE) == ((2, 1), 2)


def test_the_final_is_a_loss_for_the_best_player_if_it_won_only_by_forfeits():
    standings = standings_after(2, *[(0, 1, RIGHT_FORFEITS)] * 2, (0, 1, RIGHT_WINS))
    assert standings.final(EVERYONE) == ((0, 1), 2)


def test_there_is_no_final_after_only_draws_and_forfeits():
    assert standings_after(2, (0, 1, DRAW), (0, 1, RIGHT_FORFEITS)).final(EVERYONE) is None


def test_there_is_no_final_with_a_disqualified_player():
    assert standings_after(2, (0, 1, LEFT_WINS), disqualified={1}).final(EVERYONE) is None
