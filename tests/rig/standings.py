"""Makes the standings of a tournament from ready-made results, without playing a match."""

from pong.bots.duel import Fault, Result
from pong.bots.schedule import ScheduledMatch
from pong.bots.standings import Standings

LEFT_WINS = Result(0, (11, 4))
RIGHT_WINS = Result(1, (9, 11))
DRAW = Result(None, (3, 2))
RIGHT_FORFEITS = Result(0, fault=Fault("it crashed", "bot.py", disqualifies=False))


def standings_after(player_count, *matches, disqualified=()):
    """Each match is (left, right, result), with None if it is unplayed. Its index is its seed."""
    schedule = [ScheduledMatch(match[:2], seed) for seed, match in enumerate(matches)]
    standings = Standings(player_count, schedule)
    for scheduled, (_, _, result) in zip(schedule, matches, strict=True):
        if result is not None:
            standings.results[scheduled] = result
    standings.disqualified.update(disqualified)
    return standings
