"""Matches and players with no window."""

from collections import deque
from dataclasses import replace
from random import Random

from pong.game.computer import LEVELS, ComputerDriver
from pong.game.match import Match
from pong.game.objects import HEIGHT, TICK, TICKS_PER_SECOND, Command, clamp
from pong.options.schema import DEFAULTS
from pong.play.modes import MODES, load_rules, setup_from
from pong.support.files import ASSETS, list_files

SHIPPED_COURTS = [path.stem for path in list_files(ASSETS / "courts", ".toml")]
GAMES = [*MODES, *SHIPPED_COURTS]
TWO_SIDED = [name for name in GAMES if MODES[name].sides == 2]
STILL = (Command(), Command())
MINUTE = 60 * TICKS_PER_SECOND
HOUR = 60 * MINUTE


def new_match(mode="two-player", seed=0, **changes):
    return Match(load_rules(mode), replace(setup_from(DEFAULTS), **changes), seed)


def served(mode="two-player", seed=0, **changes):
    match = new_match(mode, seed, **changes)
    next_events(match, [Command(button=True)] * 2)
    return match


def next_events(match, commands=STILL):
    """Steps until something happens. Returns that, and how many ticks it took."""
    for ticks in range(1, MINUTE):
        if events := match.step(commands):
            return events, ticks
    raise AssertionError("nothing happened for a minute")


def until(condition, most_ticks=HOUR):
    """For a loop that must end:  for _ in until(lambda: match.over)"""
    for tick in range(most_ticks):
        if condition():
            return
        yield tick
    raise AssertionError("it did not happen")


def throw(match, x, y, vx, vy):
    match.ball.x, match.ball.y, match.ball.vx, match.ball.vy = x, y, vx, vy


def kinds(events):
    return [event.kind for event in events]


def state_of(match):
    ball, court = match.ball, match.court
    return (
        (ball.x, ball.y, ball.vx, ball.vy, ball.width),
        [(thing.x, thing.y, thing.height) for thing in court.paddles + court.blockers],
        [(score, match.scoreboard.lives) for score in match.scoreboard.scores],
        (match.over, match.scoreboard.winner, match.returns, match.random.getstate()),
    )


def play_out(match, players, most_ticks=HOUR):
    for _ in range(most_ticks):
        match.step([player.command(match) for player in players])
        if match.over:
            break
    return match


class Follower:
    """A knob that is always under the ball, off centre by a random share of the paddle."""

    def __init__(self, side, seed, wobble=0.45):
        self.side, self.random, self.wobble = side, Random(seed), wobble

    def command(self, match):
        paddle = next((each for each in match.court.paddles if each.side == self.side), None)
        if not paddle:
            return Command()
        along = match.ball.y if paddle.is_vertical else match.ball.x
        miss = self.random.uniform(-self.wobble, self.wobble) * paddle.length
        return Command(paddle.position_at(along + miss))


class Beginner:
    """A model of a new player on the keys.

    It sees the ball 300 ms late, does not foresee bounces, misjudges by about 25 units, and
    changes keys at most ten times a second.
    """

    def __init__(self, side, seed):
        self.side, self.random = side, Random(seed)
        self.seen = deque(maxlen=round(0.3 / TICK))
        self.key = self.error = self.ticks = 0
        self.judged = None

    def command(self, match):
        ball, paddle = match.ball, match.court.paddles[self.side]
        self.seen.append((ball.x, ball.y, ball.vx * match.in_play, ball.vy))
        x, y, vx, vy = self.seen[0]
        self.ticks += 1
        if self.ticks % 12 == 0:
            if vx != self.judged:
                self.judged, self.error = vx, self.random.gauss(0, 25)
            coming = vx * paddle.facing[0] < 0
            guess = y + vy * (paddle.rail - x) / vx + self.error if coming else paddle.y
            gap = clamp(guess, -HEIGHT / 2, HEIGHT / 2) - paddle.y
            self.key = 0 if abs(gap) < 30 else 1 if gap > 0 else -1
        return Command(paddle.position + self.key * DEFAULTS.paddle.speed * TICK / paddle.travel)


def player(name, side, seed):
    return Beginner(side, seed) if name == "beginner" else ComputerDriver(side, LEVELS[name], seed)


def duel(one, other, seed, mode="two-player"):
    """Whether `one` wins. It plays on the left for even seeds, and on the right for odd."""
    side = seed % 2
    names = (other, one) if side else (one, other)
    players = [player(name, n, seed) for n, name in enumerate(names)]
    match = play_out(new_match(mode, seed), players)
    assert match.over
    return match.scoreboard.winner == side, match
