"""Soccer: end walls with goal mouths, and a keeper and a forward for each side."""

from pong.game.collision import overlap
from pong.game.court import OUTER_Y, Court, bottom_wall, end_walls, top_wall
from pong.game.objects import FACING_LEFT, FACING_RIGHT, LEFT, RIGHT, Paddle
from pong.game.rules import Rules
from pong.game.state import MatchState

END_WALL = 10  # how much of it shows
KEEPER_RAIL = 340
FORWARD_RAIL = 215


class Soccer(Rules):
    def court(self) -> Court:
        court = super().court()
        # A paddle is solid only from the front, so a pass goes through one's own forward.
        court.paddles = [
            Paddle(LEFT, FACING_RIGHT, -KEEPER_RAIL),
            Paddle(RIGHT, FACING_LEFT, KEEPER_RAIL),
            Paddle(LEFT, FACING_RIGHT, FORWARD_RAIL, partner=True),
            Paddle(RIGHT, FACING_LEFT, -FORWARD_RAIL, partner=True),
        ]
        return court

    def fit_court(self, match: MatchState) -> None:
        super().fit_court(match)
        post = match.setup.goal_height / 2
        ends = end_walls(END_WALL, -OUTER_Y, -post) + end_walls(END_WALL, post, OUTER_Y)
        match.court.walls = [top_wall(), bottom_wall(), *ends]
        if any(overlap(match.ball, wall) for wall in ends):
            match.ball.y = 0  # the mouth has narrowed with the ball in it
