"""Blockers: a block patrols each half and turns the ball."""

from pong.game.collision import Contact, Rect, overlap
from pong.game.court import Court
from pong.game.objects import HEIGHT, TICK, Block, clamp
from pong.game.rules import Rules
from pong.game.state import MatchState

POST = 205  # from the centre
THICKNESS = 16
CLEARANCE = 72  # from the walls: more than the largest ball, so that none is ever crushed


class Blockers(Rules):
    def court(self) -> Court:
        court = super().court()
        court.blockers = [Block(Rect(x, 0, THICKNESS, 0)) for x in (-POST, POST)]
        return court

    def fit_court(self, match: MatchState) -> None:
        super().fit_court(match)
        ball = match.ball
        for blocker in match.court.blockers:
            blocker.height = match.setup.blocker_height
            blocker.y = clamp(blocker.y, -_reach(blocker), _reach(blocker))
            if overlap(ball, blocker):  # it has grown around the ball, which goes on past it
                ball.x = blocker.x + (1 if ball.vx > 0 else -1) * (THICKNESS + ball.width) / 2

    def steer_blockers(self, match: MatchState) -> None:
        for blocker in match.court.blockers:
            blocker.vy = match.setup.blocker_speed * (-1 if blocker.vy < 0 else 1)
            if abs(blocker.y + blocker.vy * TICK) > _reach(blocker):
                blocker.vy = -blocker.vy

    def is_foul(self, match: MatchState, block: Block) -> bool:
        someone_hit_it = match.last_hitter is not None  # a serve is nobody's fault
        return match.setup.blocker_penalty and someone_hit_it and block in match.court.blockers

    def hit_block(self, match: MatchState, block: Block, contact: Contact) -> None:
        if match.setup.random_deflection and contact.normal_x and block in match.court.blockers:
            self.deflect(match)


def _reach(blocker: Block) -> float:
    """How far from the middle it may go."""
    return HEIGHT / 2 - CLEARANCE - blocker.height / 2
