"""The one-player games, with a paddle on the floor: solo, and what Breakout shares with it."""

from pong.game.court import Court, end_walls, top_wall
from pong.game.objects import FACING_UP, HEIGHT, LEFT, WIDTH, Goal, Paddle, clamp
from pong.game.rules import Rules
from pong.game.scoreboard import Scoreboard
from pong.game.setup import Setup
from pong.game.state import MatchState

WALL = 10  # how much of it shows
INSIDE = WIDTH / 2 - WALL
RAIL = 256
PARKED = 0.01  # of the travel: a paddle that is this near where it last was has not moved


class FloorGame(Rules):
    serves_again = False  # the serve leaves the player's own paddle, so it is never unfair
    digits = "in the middle"

    def court(self) -> Court:
        paddle = Paddle(LEFT, FACING_UP, RAIL, ends=(-INSIDE, INSIDE))
        floor = Goal(LEFT, FACING_UP, HEIGHT / 2)
        return Court([paddle], [top_wall(WALL), *end_walls(WALL)], [floor], digits=self.digits)

    def scoreboard(self, setup: Setup) -> Scoreboard:
        return Scoreboard((0,), setup.lives)

    def hold_ball(self, match: MatchState) -> None:
        ball = match.ball
        room = INSIDE - ball.width / 2
        ball.x, ball.y = clamp(match.court.paddles[0].x, -room, room), RAIL - ball.height / 2

    def deflect(self, match: MatchState) -> None:
        """No loop to break here: only a brick keeps the ball from coming down, and bricks go."""


class Solo(FloorGame):
    points_for_a_return = 1

    def serve(self, match: MatchState) -> None:
        self.hold_ball(match)
        match.ball.launch(FACING_UP, 1 if match.spread() > 0 else -1, self.speed(match))

    def return_ball(self, match: MatchState, paddle: Paddle) -> None:
        """A parked paddle does not steer, or it could send the ball round one path for ever."""
        before = match.returned_from
        parked = before is not None and abs(paddle.position - before) < PARKED
        direction = (0 if parked else self.return_slope(match, paddle)) or match.ball.vx
        match.ball.launch(FACING_UP, 1 if direction > 0 else -1, self.speed(match))
