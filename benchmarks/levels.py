"""Checks that each of the computer's levels beats the one below it, and that every match ends.

It also plays each level against itself, where the left side should win about half of the matches.
For Power-ups, it measures how often a pick-up is won, and how much each power helps.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple
from unittest.mock import patch

from pong.game.computer import LEVELS
from pong.game.objects import LEFT, TICK_SECONDS, EventKind
from pong.game.variants.powers import POWERS
from tests.rig.matches import (
    SHIPPED_COURTS,
    TWO_SIDED_GAMES,
    Beginner,
    event_kinds,
    give_power,
    new_match,
    play_duel,
)

MANY_MATCHES = 200  # for a percentage
FEW_MATCHES = 20  # for a rough check
POWER_UPS_MATCHES = 500
LEVEL_MATCHES = 40  # in Power-ups


class Result(NamedTuple):
    """How one match ended. The two players change sides from one match to the next."""

    first_player_won: bool
    left_won: bool
    longest_rally: int  # how often the ball was returned


def play_match(first, second, mode, seed):
    """Play one match. Raise `AssertionError` if it has not ended after an hour of game time."""
    first_player_won, match = play_duel(first, second, seed, mode)
    return Result(first_player_won, match.scoreboard.winner == LEFT, match.longest_rally)


def play_matches(first, second, count, mode="two-player"):
    """Play `count` matches between two levels, on all CPU cores, and return their results."""
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(play_match, first, second, mode), range(count)))


def count_wins(first, second, count, mode="two-player"):
    """Return how many of `count` matches the first player wins."""
    return sum(result.first_player_won for result in play_matches(first, second, count, mode))


def left_win_fraction(level, mode="two-player"):
    """Return the fraction of matches that the left side wins when a level plays itself."""
    results = play_matches(level, level, MANY_MATCHES, mode)
    return sum(result.left_won for result in results) / MANY_MATCHES


def compare_levels():
    """Print how the levels do in ordinary Pong. "beginner" is a model of a new human player."""
    for weaker, stronger in pairwise(LEVELS):
        wins = count_wins(stronger, weaker, MANY_MATCHES)
        print(f"{stronger} beats {weaker}: {wins / MANY_MATCHES:.1%}", flush=True)
    for level in LEVELS:
        print(f"{level} against itself: the left wins {left_win_fraction(level):.1%}")
    wins = count_wins("beginner", "easy", MANY_MATCHES)
    print(f"beginner beats easy: {wins / MANY_MATCHES:.1%}", flush=True)


def check_that_matches_end():
    """Play each level against itself in every two-sided mode that is not a court file."""
    for mode in TWO_SIDED_GAMES:
        if mode in SHIPPED_COURTS:
            continue
        results = []
        for level in LEVELS:
            results += play_matches(level, level, FEW_MATCHES, mode)
        longest = max(result.longest_rally for result in results)
        print(f"{mode}: all {len(results)} matches ended; the longest rally was {longest}")


def compare_levels_on_court_files():
    """Print how the levels do on the courts in assets/courts/, such as hockey."""
    for court in SHIPPED_COURTS:
        for weaker, stronger in pairwise(LEVELS):
            wins = count_wins(stronger, weaker, FEW_MATCHES, court)
            print(f"{court}: {stronger} beats {weaker} in {wins} of {FEW_MATCHES}", flush=True)
    for level, court in product(LEVELS, SHIPPED_COURTS):
        fraction = left_win_fraction(level, court)
        print(f"{court}: {level} against itself: the left wins {fraction:.1%}", flush=True)


def play_beginners(seed, kind=None):
    """Play Power-ups between two beginners. Return the scores, the seconds of play and the wins.

    With a `kind`, there are no other pick-ups, and the left wins that one with its first return of
    each rally.
    """
    match = new_match("power-ups", seed)
    players = [Beginner(side, 2 * seed + side) for side in (0, 1)]
    seconds = pick_ups = 0
    with patch("pong.game.variants.power_ups.POWERS", [] if kind else POWERS):
        while not match.is_over:
            events = match.step([player.command(match) for player in players])
            seconds += TICK_SECONDS * match.in_play
            pick_ups += event_kinds(events).count(EventKind.PICK_UP)
            is_left_shot_near_net = match.last_hitter == LEFT and abs(match.ball.x) < 100
            if kind and match.in_play and is_left_shot_near_net and not match.court.won_pick_ups:
                give_power(match, kind, LEFT)
    return *match.scoreboard.scores, seconds, pick_ups


def measure_power_ups():
    """Print how often beginners win a pick-up, what each power is worth, and how the levels do."""
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(play_beginners, range(POWER_UPS_MATCHES)))
        _, _, seconds, pick_ups = map(sum, zip(*results, strict=True))
        left_wins = sum(left > right for left, right, _, _ in results)
        print(f"power-ups: beginners win a pick-up every {seconds / pick_ups:.1f} s of play")
        print(f"power-ups: the left wins {left_wins / len(results):.1%}", flush=True)
        for kind in POWERS:
            results = pool.map(partial(play_beginners, kind=kind), range(MANY_MATCHES))
            left, right, _, _ = map(sum, zip(*results, strict=True))
            print(f"power-ups: {kind.name} wins {left / (left + right):.0%} of points", flush=True)
    for weaker, stronger in pairwise(LEVELS):
        wins = count_wins(stronger, weaker, LEVEL_MATCHES, "power-ups")
        print(f"power-ups: {stronger} beats {weaker} in {wins} of {LEVEL_MATCHES}", flush=True)


def run(folder):
    """Play all the matches. This benchmark writes no files, so `folder` is not used."""
    compare_levels()
    measure_power_ups()
    check_that_matches_end()
    compare_levels_on_court_files()
