"""A silent match that plays itself, behind the title and beside the games and the settings."""

from math import sin

from pong.game.computer import LEVELS, Computer
from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, Command
from pong.game.rules import Rules
from pong.options.schema import Options
from pong.play.modes import setup_from
from pong.view.court import CourtView
from pong.view.theme import Theme


class Demo:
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
        serve = self.match.ticks > 60  # nobody is there to press the serve key
        commands = [Command(position, serve) for position in self._positions()]
        self.view.hold()
        self.view.follow(self.match.step(commands), theme)

    def _positions(self) -> list[float]:
        match = self.match
        if len(match.players) == 2:
            return [each.command(match).position for each in self.computers]
        paddle = match.court.paddles[0]  # no computer plays on the floor: just stay under the ball
        off_centre = paddle.length / 4 * sin(match.ticks / 70) if match.in_play else 0
        return [paddle.position_at(match.ball.x + off_centre)]

    def _begin(self) -> None:
        self.match = Match(self.rules, setup_from(self.options), self.seed)
        self.view = CourtView(self.match)
        self.computers = [Computer(side, LEVELS["hard"], self.seed) for side in (LEFT, RIGHT)]
