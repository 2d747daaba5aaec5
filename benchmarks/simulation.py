"""Measures how much faster than real time a match runs when nothing is drawn.

A match moves in *ticks*, which are fixed steps of `TICK_SECONDS` seconds. This also checks that a
tick does not get much slower with many bricks or many walls.
"""

import time
from statistics import median

from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, TICK_SECONDS
from pong.game.variants.breakout import Breakout
from pong.game.variants.layout import Area, LayoutRules
from pong.play.modes import load_rules
from tests.rig.matches import GAMES, BallFollower, make_player, new_match

LONG_RUN = 30_000  # ticks
SHORT_RUN = 7200
SETUP = new_match(winning_score=99, lives=9).setup  # the options, chosen to make a match last


def seconds_per_tick(rules, max_ticks, seed):
    """Play one match, and return the average time of a tick, including the players' thinking."""
    match = Match(rules, SETUP, seed)
    if len(match.paddles_by_side) == 2:
        players = [make_player("hard", side, seed) for side in (LEFT, RIGHT)]
    else:
        players = [BallFollower(LEFT, seed)]  # it just keeps its paddle under the ball
    ticks = 0
    start = time.perf_counter()
    while ticks < max_ticks and not match.is_over:
        match.step([driver.command(match) for driver in players])
        ticks += 1
    return (time.perf_counter() - start) / ticks


def median_seconds_per_tick(make_rules, *arguments, max_ticks=SHORT_RUN, matches=5):
    """Return the median over several matches, each with new rules from `make_rules(*arguments)`."""
    return median(
        seconds_per_tick(make_rules(*arguments), max_ticks, seed) for seed in range(matches)
    )


def breakout_with_bricks(columns, rows):
    """Return the rules of Breakout with one full wall of this size."""
    wall = ("#" * columns,) * rows
    return Breakout([wall])


def hockey_with_walls(count):
    """Return the rules of hockey, with its walls replaced by small squares in rows of ten."""
    walls = []
    for index in range(count):
        row, column = divmod(index, 10)
        walls.append(Area(x=column * 50 - 225, y=row * 56 - 252, width=8, height=8))
    layout = load_rules("hockey").layout._replace(walls=tuple(walls))
    return LayoutRules(layout, largest_ball=12)


def run(folder):
    """Print the speed of every mode. This benchmark writes no files, so `folder` is not used."""
    for mode in GAMES:
        seconds = median_seconds_per_tick(load_rules, mode, max_ticks=LONG_RUN, matches=3)
        print(f"{mode}: {TICK_SECONDS / seconds:.0f} x real time")

    few = median_seconds_per_tick(breakout_with_bricks, 12, 5)
    many = median_seconds_per_tick(breakout_with_bricks, 40, 15)
    print(f"600 bricks cost {many / few:.2f} x what 60 do, per tick")

    few = median_seconds_per_tick(hockey_with_walls, 10)
    many = median_seconds_per_tick(hockey_with_walls, 100)
    print(
        f"100 walls cost {many / few:.2f} x what 10 do, per tick;"
        f" {TICK_SECONDS / many:.0f} x real time"
    )
