"""Helpers that play matches with no window, and simulated players for them.

A match advances in ticks of 1/120 of a second. Positions are in court units: the court is 800 by
600, with (0, 0) in its middle. Side 0 is the left, and side 1 is the right.
"""

from collections import deque
from dataclasses import replace
from random import Random

from pong.game.computer import LEVELS, ComputerDriver
from pong.game.match import Match
from pong.game.objects import HEIGHT, TICK_SECONDS, TICKS_PER_SECOND, Command, clamp, direction_of
from pong.options.schema import DEFAULTS
from pong.play.modes import MODES, load_rules, setup_from_options
from pong.support.files import ASSETS, list_files

SHIPPED_COURTS = [path.stem for path in list_files(ASSETS / "courts", ".toml")]
GAMES = [*MODES, *SHIPPED_COURTS]
TWO_SIDED_GAMES = [name for name in GAMES if MODES[name].side_count == 2]
NO_COMMANDS = (Command(), Command())  # neither player does anything
BUTTON = [Command(button=True)] * 2  # both players press their button
TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND  # in ticks
TICKS_PER_HOUR = 60 * TICKS_PER_MINUTE  # in ticks


def new_match(mode="two-player", seed=0, **changes):
    """Return a match with the default options, apart from `changes` to its `Setup`."""
    return Match(load_rules(mode), replace(setup_from_options(DEFAULTS), **changes), seed)


def served_match(mode="two-player", seed=0, **changes):
    """Return a new match in which the ball has just been served."""
    match = new_match(mode, seed, **changes)
    next_events(match, BUTTON)
    return match


def next_events(match, commands=NO_COMMANDS):
    """Step until something happens. Return its events, and the number of ticks that it took."""
    for ticks in range(1, TICKS_PER_MINUTE):
        if events := match.step(commands):
            return events, ticks
    raise AssertionError("nothing happened for a minute")


def ticks_until(condition, max_ticks=TICKS_PER_HOUR):
    """Yield tick numbers until `condition()` is true, and fail if that takes too long.

    Use it for a loop that must end: `for _ in ticks_until(lambda: match.is_over)`.
    """
    for tick in range(max_ticks):
        if condition():
            return
        yield tick
    raise AssertionError(f"the condition was not met within {max_ticks} ticks")


def place_ball(match, x, y, vx, vy):
    """Put the ball at (x, y), with a velocity in court units per second."""
    match.ball.x = x
    match.ball.y = y
    match.ball.vx = vx
    match.ball.vy = vy


def give_power(match, kind, side):
    """Put a pick-up on the ball, so that this side wins it in the next tick of the rally."""
    match.ball.last_hitter = side
    match.court.pick_ups.append(kind(match.ball.x, match.ball.y))


def play_for(match, seconds, commands=NO_COMMANDS):
    """Play for this long, and return the kinds of the events."""
    kinds = []
    for _ in range(round(seconds / TICK_SECONDS)):
        kinds += event_kinds(match.step(commands))
    return kinds


def lose_rally(match, side):
    """Serve, put the ball in this side's goal, and return the kinds of that tick's events."""
    match.step(BUTTON)
    place_ball(match, direction_of(side) * 405, 200, direction_of(side) * 600, 0)
    return event_kinds(match.step(NO_COMMANDS))


def fix_random(match, *values):
    """Make `match.random_signed` return these values in turn, and fail if it is called again."""
    match.random_signed = iter(values).__next__


def geometry(rect):
    return rect.x, rect.y, rect.width, rect.height


def edges(rect):
    """Return a rectangle's left, top, right and bottom."""
    return rect.x - rect.width / 2, rect.top, rect.x + rect.width / 2, rect.bottom


def velocity(ball):
    return ball.vx, ball.vy


def event_kinds(events):
    """Return the kind of each event."""
    return [event.kind for event in events]


def match_snapshot(match):
    """Return a snapshot for comparing two matches.

    Its four parts are the ball, the paddles and blockers, the scores, and everything else.
    """
    ball = match.ball
    court = match.court
    return (
        (ball.x, ball.y, ball.vx, ball.vy, ball.width),
        [(rect.x, rect.y, rect.height) for rect in court.paddles + court.blockers],
        [(score, match.scoreboard.lives) for score in match.scoreboard.scores],
        (match.is_over, match.scoreboard.winner, match.return_count, match.random.getstate()),
    )


def play_to_end(match, players, max_ticks=TICKS_PER_HOUR):
    """Let the players play until the match is over or `max_ticks` have passed. Return it."""
    for _ in range(max_ticks):
        match.step([player.command(match) for player in players])
        if match.is_over:
            break
    return match


class BallFollower:
    """A player who always keeps the paddle in line with the ball.

    The paddle is off centre by a random amount, of up to `wobble` times its length.
    """

    def __init__(self, side, seed, wobble=0.45):
        self.side = side
        self.random = Random(seed)
        self.wobble = wobble

    def command(self, match):
        """Return this player's command for the next tick."""
        paddle = next((paddle for paddle in match.court.paddles if paddle.side == self.side), None)
        if not paddle:
            return Command()
        ball_coordinate = match.ball.y if paddle.is_vertical else match.ball.x
        offset = self.random.uniform(-self.wobble, self.wobble) * paddle.length
        return Command(paddle.position_at(ball_coordinate + offset))


class Beginner:
    """A model of a new player on the keyboard, who reacts late and does not foresee bounces."""

    REACTION_SECONDS = 0.3
    TICKS_PER_DECISION = 12  # so the keys change at most ten times per second
    TYPICAL_ERROR = 25  # court units
    CLOSE_ENOUGH = 30  # court units

    def __init__(self, side, seed):
        self.side = side
        self.random = Random(seed)
        self.ball_history = deque(maxlen=round(self.REACTION_SECONDS / TICK_SECONDS))
        self.direction = 0  # of the key that is held: -1 for up, 1 for down, 0 for none
        self.ticks = 0
        self.error = 0
        self.last_vx = None  # a new error is drawn whenever the ball's vx changes

    def command(self, match):
        """Return this player's command for the next tick."""
        ball = match.next_ball(self.side)
        paddle = match.court.paddles[self.side]
        vx = ball.vx if match.in_play else 0
        self.ball_history.append((ball.x, ball.y, vx, ball.vy))
        self.ticks += 1
        if self.ticks % self.TICKS_PER_DECISION == 0:
            self.direction = self._choose_direction(paddle)
        step = self.direction * DEFAULTS.paddle.speed * TICK_SECONDS / paddle.travel
        return Command(paddle.position + step)

    def _choose_direction(self, paddle):
        x, y, vx, vy = self.ball_history[0]
        if vx != self.last_vx:
            self.last_vx = vx
            self.error = self.random.gauss(0, self.TYPICAL_ERROR)
        is_approaching = vx * paddle.facing[0] < 0
        target_y = y + vy * (paddle.rail - x) / vx + self.error if is_approaching else paddle.y
        gap = clamp(target_y, -HEIGHT / 2, HEIGHT / 2) - paddle.y
        if abs(gap) < self.CLOSE_ENOUGH:
            return 0
        return 1 if gap > 0 else -1


def make_player(name, side, seed):
    """Return a simulated player. `name` is "beginner", or a level of the computer."""
    return Beginner(side, seed) if name == "beginner" else ComputerDriver(side, LEVELS[name], seed)


def play_duel(one, other, seed, mode="two-player"):
    """Play a match between two named players. Return whether `one` won, and the match.

    `one` plays on the left if the seed is even, and on the right if it is odd.
    """
    side = seed % 2
    names = (other, one) if side else (one, other)
    players = [make_player(name, index, seed) for index, name in enumerate(names)]
    match = play_to_end(new_match(mode, seed), players)
    assert match.is_over
    return match.scoreboard.winner == side, match
