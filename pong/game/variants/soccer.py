"""Defines Soccer, in which each side has two paddles: a goalkeeper and a forward.

Each end of the court is a wall with an opening, which is the goal. The forward stands in the
opponent's half. Lengths are in court units.
"""

from pong.game.collision import overlap
from pong.game.court import OUTER_Y, Court, bottom_wall, end_walls, top_wall
from pong.game.objects import FACING_LEFT, FACING_RIGHT, LEFT, RIGHT, Paddle
from pong.game.rules import Rules
from pong.game.state import MatchState

END_WALL_INSET = 10  # how much of each end wall is visible
KEEPER_X = 340  # distances from the centre of the court
FORWARD_X = 215


class Soccer(Rules):
    """The rules of Soccer.

    One player moves both paddles of a side together. If a partner joins that side, the partner
    moves the forward.
    """

    def court(self) -> Court:
        court = super().court()
        # A paddle is solid only from the front, so a keeper's pass goes through its own forward.
        court.paddles = [
            Paddle(LEFT, FACING_RIGHT, -KEEPER_X),
            Paddle(RIGHT, FACING_LEFT, KEEPER_X),
            Paddle(LEFT, FACING_RIGHT, FORWARD_X, partner=True),
            Paddle(RIGHT, FACING_LEFT, -FORWARD_X, partner=True),
        ]
        return court

    def fit_court(self, match: MatchState) -> None:
        """Apply the sizes in the settings to the paddles, and build the walls around the goals."""
        super().fit_court(match)
        half_goal = match.setup.goal_height / 2
        above_goals = end_walls(END_WALL_INSET, top=-OUTER_Y, bottom=-half_goal)
        below_goals = end_walls(END_WALL_INSET, top=half_goal, bottom=OUTER_Y)
        match.court.walls = [top_wall(), bottom_wall(), *above_goals, *below_goals]
        if any(overlap(match.ball, wall) for wall in above_goals + below_goals):
            # The goal was made smaller while the ball was in its opening, so the ball is now
            # inside a wall. Move it to the middle of the opening.
            match.ball.y = 0
