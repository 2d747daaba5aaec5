"""Defines Blockers: Pong with a blocker in each half. Lengths are in court units."""

from pong.game.collision import Contact, Rect, overlap
from pong.game.court import Court
from pong.game.objects import HEIGHT, Block, clamp
from pong.game.rules import Rules
from pong.game.state import MatchState

BLOCKER_X = 205  # the distance from the centre of the court
BLOCKER_WIDTH = 16
WALL_CLEARANCE = 72  # more than the largest ball, so that a blocker never crushes it on a wall


class Blockers(Rules):
    """The rules of Pong, with two moving blockers that the ball bounces off."""

    def court(self) -> Court:
        court = super().court()
        court.score_style = "close to the net"  # so that no blocker crosses a name
        # `fit_court` sets their height.
        court.blockers = [
            Block(Rect(x, y=0, width=BLOCKER_WIDTH, height=0)) for x in (-BLOCKER_X, BLOCKER_X)
        ]
        return court

    def fit_court(self, match: MatchState) -> None:
        """Apply the sizes in the settings to the paddles and the blockers."""
        super().fit_court(match)
        ball = match.ball
        for blocker in match.court.blockers:
            blocker.height = match.setup.blocker_height
            blocker.y = clamp(blocker.y, -_max_y(blocker), _max_y(blocker))
            if overlap(ball, blocker):
                # The blocker has grown around the ball. Put the ball just past it.
                direction = 1 if ball.vx > 0 else -1
                ball.x = blocker.x + direction * (BLOCKER_WIDTH + ball.width) / 2

    def steer_blockers(self, match: MatchState) -> None:
        """Keep each blocker moving, and reverse it before it goes too near a wall."""
        for blocker in match.court.blockers:
            blocker.patrol(match.setup.blocker_speed, centre_y=0, max_offset=_max_y(blocker))

    def is_foul(self, match: MatchState, block: Block) -> bool:
        """Return whether a player hit the ball into a blocker while the penalty is switched on.

        Such a foul gives a point to the other side.
        """
        if match.last_hitter is None:  # no paddle has hit the ball since the serve
            return False
        return match.setup.blocker_penalty and block in match.court.blockers

    def hit_block(self, match: MatchState, block: Block, contact: Contact) -> None:
        """Give the ball a random angle off the side of a blocker, if the settings ask for it."""
        hit_left_or_right = contact.normal_x != 0  # it is 0 for a hit on the top or the bottom
        if match.setup.random_deflection and hit_left_or_right and block in match.court.blockers:
            self.deflect(match)


def _max_y(blocker: Block) -> float:
    """Return how far above or below the middle of the court the blocker's centre may go."""
    return HEIGHT / 2 - WALL_CLEARANCE - blocker.height / 2
