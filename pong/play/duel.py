"""`pong duel`: two computer players, many matches, and no window."""

import random
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pong.game.computer import LEVELS, Computer
from pong.game.match import Match
from pong.game.objects import TICKS_A_SECOND
from pong.options.schema import Options, PlayerOptions
from pong.play.contest import Contest, Driver
from pong.play.modes import MODES, load_rules, setup_from
from pong.play.programs import Program, ProgramPlayer
from pong.support.files import PongError

DRAW_AFTER_RETURNS = 200  # in one rally
DRAW_AFTER_TICKS = 2 * 3600 * TICKS_A_SECOND  # as with win_by_two, between two that take turns
MOST_MATCHES = 10_000


def duel(names: Sequence[str], mode: str, matches: int, seed: int, options: Options) -> str:
    """Each name is a level or a file. Returns the result, in words."""
    if MODES[mode].sides != 2:
        raise PongError(f"A duel needs a game for two, and {mode} is for one.")
    rules, rivals = load_rules(mode), [_rival(name) for name in names]
    no_handicaps = options._replace(left=PlayerOptions(), right=PlayerOptions())
    setup = setup_from(no_handicaps)._replace(manual_serve=False)
    random.seed(seed)  # for a program that uses it
    wins: Counter[int | None] = Counter()
    for number in range(matches):
        seats = (0, 1) if number % 2 == 0 else (1, 0)  # who is on the left, and on the right
        drivers = [
            _driver(rivals[who], side, seed + number, options) for side, who in enumerate(seats)
        ]
        winner = play_out(Contest(Match(rules, setup, seed + number), drivers))
        wins[None if winner is None else seats[winner]] += 1
        ending = "\r" if sys.stderr.isatty() and number + 1 < matches else "\n"
        progress = f"Match {number + 1} of {matches}: {wins[0]} to {wins[1]}"
        print(progress, end=ending, file=sys.stderr, flush=True)
    lines = [f"{name} won {wins[who]} of {matches}" for who, name in enumerate(names)]
    if wins[None]:
        lines.append(f"{wins[None]} drawn")
    return "\n".join(lines)


def play_out(contest: Contest) -> int | None:
    """The winner's side, or None for a draw."""
    match = contest.match
    for _ in range(DRAW_AFTER_TICKS):
        events = contest.step()
        if events and (match.over or match.returns >= DRAW_AFTER_RETURNS):
            break
    return match.scoreboard.winner


def _rival(name: str) -> Program | str:
    if name in LEVELS:
        return name
    if not (name.endswith(".py") or Path(name).exists() or Path(f"{name}.py").exists()):
        raise PongError(f"{name} is neither a .py file nor a level: {', '.join(LEVELS)}.")
    return Program(Path(name))


def _driver(rival: Program | str, side: int, seed: int, options: Options) -> Driver:
    if isinstance(rival, str):
        return Computer(side, LEVELS[rival], seed)
    return ProgramPlayer(side, rival, options.paddle.speed)
