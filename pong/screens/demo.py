"""A silent match that plays itself, behind the title and beside the games and the settings."""

from math import sin

from pong.game.computer import LEVELS, ComputerDriver
from pong.game.match import Match
from pong.game.objects import Command
from pong.game.rules import Rules
from pong.game.runner import MatchRunner
from pong.game.state import MatchState
from pong.options.schema import Options
from pong.play.modes import setup_from
from pong.view.court import CourtView
from pong.view.theme import Theme


class DemoDriver:
    def __init__(self, side: int, seed: int) -> None:
        self.computer = ComputerDriver(side, LEVELS["hard"], seed)

    def command(self, match: MatchState) -> Command:
        serve, paddle = match.ticks > 60, match.court.paddles[0]  # nobody else is there to serve
        if paddle.is_vertical:
            return Command(self.computer.command(match).position, serve)
        off_centre = paddle.length / 4 * sin(match.ticks / 70) if match.in_play else 0
        return Command(paddle.position_at(match.ball.x + off_centre), serve)  # under the ball


class DemoMatch(MatchRunner):
    def __init__(self, rules: Rules, options: Options, seed: int) -> None:
        self.rules = rules
        self.seed = seed
        self.options = options
        self._begin()

    def configure(self, options: Options) -> None:
        self.options = options
        self.match.configure(setup_from(options))

    def tick(self, theme: Theme) -> None:
        if self.match.over:
            self.seed += 1
            self._begin()
        self.view.save_previous_positions()
        self.view.follow(self.step(), theme)

    def _begin(self) -> None:
        self.match = Match(self.rules, setup_from(self.options), self.seed)
        self.drivers = [DemoDriver(side, self.seed) for side in range(len(self.match.teams))]
        self.view = CourtView(self.match)
