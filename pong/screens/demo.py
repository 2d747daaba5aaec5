"""Runs the *demo*: a silent match that plays itself, behind the title and beside some menus."""

from math import sin

from pong.game.computer import LEVELS, ComputerDriver
from pong.game.match import Match
from pong.game.objects import Command
from pong.game.rules import Rules
from pong.game.state import MatchState
from pong.options.schema import Options
from pong.play.modes import setup_from_options
from pong.view.court_view import CourtView
from pong.view.theme import Theme

SERVE_DELAY_TICKS = 60
# A paddle at the bottom sways in a sine wave. One wave is 2 * pi * 70 ticks, or 3.7 seconds.
SWAY_TICKS_PER_RADIAN = 70


class DemoDriver:
    """Plays one side of a demo match. Unlike the usual computer player, it also serves."""

    def __init__(self, side: int, seed: int) -> None:
        self.computer = ComputerDriver(side, LEVELS["hard"], seed)

    def command(self, match: MatchState) -> Command:
        """Return where the paddle should be in this tick, and whether to serve."""
        # Between rallies, `match.ticks` counts from when the wait for the serve began.
        should_serve = match.ticks > SERVE_DELAY_TICKS
        paddle = match.court.paddles[0]  # in a mode for one player, this is the only paddle
        if paddle.is_vertical:
            return Command(self.computer.command(match).position, should_serve)
        # This paddle slides along the bottom, as in Breakout. It stays under the ball, but sways
        # by a quarter of its length each way, so that the ball bounces off at different angles.
        sway = 0.0
        if match.in_play:
            sway = paddle.length / 4 * sin(match.ticks / SWAY_TICKS_PER_RADIAN)
        return Command(paddle.position_at(match.ball.x + sway), should_serve)


class DemoMatch:
    """Plays one match after another, for ever. Draw it with its `view`."""

    def __init__(self, rules: Rules, options: Options, seed: int) -> None:
        self.rules = rules
        self.seed = seed
        self.options = options
        self._start_match()

    def configure(self, options: Options) -> None:
        """Apply changed options to this match and to the ones after it."""
        self.options = options
        self.match.configure(setup_from_options(options))

    def tick(self, theme: Theme) -> None:
        """Play one tick. If the match is over, start the next one first."""
        if self.match.is_over:
            self.seed += 1  # different random numbers, so that the next match is different
            self._start_match()
        self.view.save_previous_positions()  # frames are drawn between these and the new ones
        events = self.match.step([driver.command(self.match) for driver in self.drivers])
        self.view.after_tick(events, theme)  # advances the trail, sparks and shake by one tick

    def _start_match(self) -> None:
        self.match = Match(self.rules, setup_from_options(self.options), self.seed)
        self.drivers = [
            DemoDriver(side, self.seed) for side in range(len(self.match.paddles_by_side))
        ]
        self.view = CourtView(self.match)
