"""Points, lives and winning."""

import pytest

from pong.game.objects import LEFT, RIGHT
from pong.game.scoreboard import Scoreboard


def test_a_new_scoreboard_has_no_result():
    board = Scoreboard((3, 4))
    assert (board.scores, board.lives, board.winner, board.is_final) == ([3, 4], 0, None, False)


def test_adding_points_does_not_end_the_match():
    board = Scoreboard((3, 4))
    board.add(RIGHT, 50)
    assert (board.scores, board.is_final) == ([3, 54], False)


@pytest.mark.parametrize(
    ("before", "loser", "min_lead", "after", "winner"),
    [
        ((9, 0), RIGHT, 1, [10, 0], None),
        ((10, 0), RIGHT, 1, [11, 0], LEFT),
        ((10, 10), LEFT, 1, [10, 11], RIGHT),
        ((10, 10), LEFT, 2, [10, 11], None),
        ((10, 11), LEFT, 2, [10, 12], RIGHT),
        ((12, 11), LEFT, 1, [12, 12], None),
        ((15, 2), LEFT, 1, [15, 3], LEFT),
    ],
)
def test_winning_takes_the_score_and_the_lead(before, loser, min_lead, after, winner):
    board = Scoreboard(before)
    board.lose_rally(loser, winning_score=11, min_lead=min_lead)
    assert (board.scores, board.winner, board.is_final) == (after, winner, winner is not None)


def test_a_single_player_loses_lives_and_nobody_wins():
    board = Scoreboard((20,), lives=3)
    for lives, final in [(2, False), (1, False), (0, True)]:
        board.lose_rally(LEFT, winning_score=11, min_lead=1)
        assert (board.scores, board.lives, board.is_final, board.winner) == (
            [20],
            lives,
            final,
            None,
        )
