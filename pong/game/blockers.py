"""Blockers: a block patrols each half and turns the ball."""

from pong.game.collision import Box, Contact, overlap
from pong.game.court import Court
from pong.game.match import Match
from pong.game.objects import HEIGHT, TICK, Block, clamp
from pong.game.rules import Rules

POST = 205  # from the centre
THICKNESS = 16
CLEARANCE = 72  # from the walls: more than the largest ball, so that none is ever crushed


class Blockers(Rules):
    name = "blockers"
    title = "Blockers"
    summary = "A moving blocker in each half turns the ball."

    def court(self) -> Court:
        court = super().court()
        court.blockers = [Block(Box(x, 0, THICKNESS, 0)) for x in (-POST, POST)]
        return court

    def fit_court(self, match: Match) -> None:
        super().fit_court(match)
        ball = match.ball
        for blocker in match.court.blockers:
            blocker.height = match.setup.blocker_height
            blocker.y = clamp(blocker.y, -_reach(blocker), _reach(blocker))
            if overlap(ball, blocker):  # it has grown around the ball, which goes on past it
                ball.x = blocker.x + (1 if ball.vx > 0 else -1) * (THICKNESS + ball.width) / 2

    def steer_blockers(self, match: Match) -> None:
        for blocker in match.court.blockers:
            blocker.vy = match.setup.blocker_speed * (-1 if blocker.vy < 0 else 1)
            if abs(blocker.y + blocker.vy * TICK) > _reach(blocker):
                blocker.vy = -blocker.vy

    def hit_block(self, match: Match, block: Block, contact: Contact) -> None:
        if block not in match.court.blockers:
            return
        if match.setup.blocker_penalty and match.last_hitter is not None:
            self.lose_point(match, match.last_hitter)
        elif match.setup.random_deflection and contact.normal_x:
            self.deflect(match)


def _reach(blocker: Block) -> float:
    return HEIGHT / 2 - CLEARANCE - blocker.height / 2
