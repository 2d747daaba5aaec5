"""Defines Solo, a one-player game, and the base class that it shares with Breakout.

In Solo the player keeps the ball in play, and in Breakout they knock out bricks with it. Both have
a paddle that moves sideways along the floor (the bottom of the court), and walls on the other three
edges. Each miss costs a life. The only player counts as the LEFT side.

Lengths are in court units.
"""

from pong.game.court import Court, end_walls, top_wall
from pong.game.objects import FACING_UP, HEIGHT, LEFT, WIDTH, Goal, Paddle, clamp
from pong.game.rules import Rules
from pong.game.scoreboard import Scoreboard
from pong.game.setup import Setup
from pong.game.state import MatchState

WALL_INSET = 10  # how much of each wall is visible
SIDE_WALL_X = WIDTH / 2 - WALL_INSET  # the distance from the centre to the left and right walls
PADDLE_Y = 256  # of the paddle's top
MIN_PADDLE_MOVE = 0.01  # a smaller change of position counts as standing still


class OnePlayerRules(Rules):
    """The rules that Solo and Breakout share."""

    # In Pong, a player who was not ready can ask for the serve to be repeated. Here the serve
    # flies away from the player's own paddle, so there is no need.
    serves_again = False
    score_style = "in the middle"  # where the score is drawn

    def court(self) -> Court:
        paddle = Paddle(LEFT, FACING_UP, rail=PADDLE_Y, rail_ends=(-SIDE_WALL_X, SIDE_WALL_X))
        walls = [top_wall(WALL_INSET), *end_walls(WALL_INSET)]
        floor = Goal(LEFT, FACING_UP, line=HEIGHT / 2)  # crossing this line costs a life
        return Court([paddle], walls, [floor], score_style=self.score_style)

    def scoreboard(self, setup: Setup) -> Scoreboard:
        return Scoreboard(scores=(0,), lives=setup.lives)

    def hold_ball(self, match: MatchState) -> None:
        """Keep the ball on top of the paddle until the serve, and clear of the walls."""
        ball = match.ball
        max_x = SIDE_WALL_X - ball.width / 2
        ball.x = clamp(match.court.paddles[0].x, -max_x, max_x)
        ball.y = PADDLE_Y - ball.height / 2

    def deflect(self, match: MatchState) -> None:
        """Do nothing. In Pong, this gives a random angle to a ball that keeps repeating one path.

        That cannot happen in these modes. Only a brick can keep the ball from coming down to the
        paddle, and a brick breaks when it is hit.
        """


class Solo(OnePlayerRules):
    """The rules of Solo. The ball always flies at 45 degrees, and each hit scores a point."""

    points_for_a_return = 1

    def serve(self, match: MatchState) -> None:
        """Send the ball up from the paddle, to the left or the right at random."""
        self.hold_ball(match)
        slope = 1 if match.random_signed() > 0 else -1  # 1 is up and to the right
        match.ball.launch(FACING_UP, slope, self.speed(match))

    def return_ball(self, match: MatchState, paddle: Paddle) -> None:
        """Send the ball up at 45 degrees. Pong's `return_slope` only chooses left or right.

        A paddle that has not moved since its last hit does not steer the ball. Otherwise the ball
        could keep coming back to the same place, and score forever with nobody playing.
        """
        previous = match.last_return_position
        has_moved = previous is None or abs(paddle.position - previous) >= MIN_PADDLE_MOVE
        steering = self.return_slope(match, paddle) if has_moved else 0
        if steering == 0:
            steering = match.ball.vx  # it carries on in the same direction
        slope = 1 if steering > 0 else -1
        match.ball.launch(FACING_UP, slope, self.speed(match))
