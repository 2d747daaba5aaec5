"""The match alone, with no window: how much faster than real time it runs."""

import time
from statistics import median

from pong.game.match import Match
from pong.game.objects import TICK
from pong.game.variants.breakout import Breakout
from pong.game.variants.layout import Area, LayoutRules
from pong.play.modes import load_rules
from tests.rig.matches import GAMES, Follower, new_match, player

TICKS = 30_000
SETUP = new_match(winning_score=99, lives=9).setup


def seconds_a_tick(rules, ticks=TICKS, seed=1):
    """With the players' own work, which is the computer's in a two-sided game."""
    match = Match(rules, SETUP, seed)
    hands = (
        [player("hard", side, seed) for side in (0, 1)]
        if len(match.teams) == 2
        else [Follower(0, seed)]
    )
    start = time.perf_counter()
    for done in range(1, ticks + 1):  # noqa: B007
        match.step([hand.command(match) for hand in hands])
        if match.over:
            break
    return (time.perf_counter() - start) / done


def with_walls(count):
    """Hockey's goals and paddles, with small walls in rows of ten."""
    walls = [Area(n % 10 * 50 - 225, n // 10 * 56 - 252, 8, 8) for n in range(count)]
    return LayoutRules(load_rules("hockey").layout._replace(walls=tuple(walls)), 12)


def run(folder):
    for mode in GAMES:
        cost = median(seconds_a_tick(load_rules(mode), seed=seed) for seed in range(3))
        print(f"{mode}: {TICK / cost:.0f} x real time")
    few, many = (
        median(seconds_a_tick(Breakout([("#" * columns,) * rows]), 7200, seed) for seed in range(5))
        for columns, rows in ((12, 5), (40, 15))
    )
    print(f"600 bricks cost {many / few:.2f} x what 60 do, a tick")
    few, many = (
        median(seconds_a_tick(with_walls(count), 7200, seed) for seed in range(5))
        for count in (10, 100)
    )
    print(f"100 walls cost {many / few:.2f} x what 10 do, a tick; {TICK / many:.0f} x real time")
