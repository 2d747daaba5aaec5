"""Lists the matches of a tournament, in which every player meets every other player.

In each *round*, every pair of players has one match. The players are bots, numbered from 0 in the
order in which they were named on the command line.
"""

from itertools import combinations
from typing import NamedTuple

from pong.options.reader import OptionsError

MAX_PLAYERS = 30
MAX_MATCHES = 10_000  # in the whole tournament

# Unless the user says otherwise, each pair plays fewer matches when there are many players.
MAX_SMALL_GROUP = 6  # players
SMALL_GROUP_MATCHES = 10  # per pair
LARGE_GROUP_MATCHES = 2  # per pair


class ScheduledMatch(NamedTuple):
    """One match of a tournament."""

    players: tuple[int, int]  # left, right
    seed: int  # for the match's random numbers


def make_schedule(
    player_count: int, matches_per_pair: int | None, seed: int
) -> list[ScheduledMatch]:
    """Return every match, round by round. Each pair swaps left and right after every round.

    The first round's matches use `seed`, the second round's use `seed + 1`, and so on.
    `matches_per_pair` is None for the default. Raise OptionsError if a number is out of range.
    """
    if not 2 <= player_count <= MAX_PLAYERS:
        raise OptionsError(f"A duel takes 2 to {MAX_PLAYERS} players, and not {player_count}.")
    if matches_per_pair is None:
        is_small_group = player_count <= MAX_SMALL_GROUP
        matches_per_pair = SMALL_GROUP_MATCHES if is_small_group else LARGE_GROUP_MATCHES
    pairs = list(combinations(range(player_count), 2))
    max_per_pair = MAX_MATCHES // len(pairs)
    if not 1 <= matches_per_pair <= max_per_pair:
        raise OptionsError(f"--matches must be from 1 to {max_per_pair}.")

    schedule = []
    for round_number in range(matches_per_pair):
        for first, second in pairs:
            players = (first, second) if round_number % 2 == 0 else (second, first)
            schedule.append(ScheduledMatch(players, seed + round_number))
    return schedule
