"""A court as plain data, and the game that is played on one. play/courts.py reads the file."""

from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.court import Court, bottom_wall, end_walls, top_wall
from pong.game.objects import TICK, Block, Net, Paddle
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.game.state import MatchState

LONGEST_FLIGHT = 8000  # units, without anyone playing the ball
MAX_RETURNS = 500  # only paddles that cannot miss make so many


class Area(NamedTuple):
    """A wall, or a goal."""

    x: float
    y: float
    width: float
    height: float
    goal_of: int | None = None  # the side that defends it

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


class Rail(NamedTuple):
    """A paddle, and where it slides."""

    side: int
    x: float
    facing: int  # along x: 1 or -1
    top: float
    bottom: float
    size: float  # as a share of the height that the options give
    partner: bool = False


class Patrol(NamedTuple):
    """A blocker, which goes up and down in its lane."""

    lane: Area
    height: float
    speed: float


class Layout(NamedTuple):
    walls: tuple[Area, ...]
    goals: tuple[Area, ...]
    rails: tuple[Rail, ...]
    patrols: tuple[Patrol, ...] = ()
    net: bool = True
    serve_y: float = 0


def edges() -> list[Block]:
    """Every such court is closed, just outside the picture."""
    return [top_wall(), bottom_wall(), *end_walls()]


class LayoutRules(Rules):
    """Pong on any layout that playable.py accepts, which also finds its `largest_ball`."""

    def __init__(self, layout: Layout, largest_ball: float) -> None:
        # The keys' speed is that of a player's first paddle, so that must be the fastest one.
        rails = sorted(layout.rails, key=lambda rail: rail.top - rail.bottom)
        self.layout = layout._replace(rails=tuple(rails))
        self.largest_ball = largest_ball

    def court(self) -> Court:
        walls, goals, rails, patrols, net, _ = self.layout
        paddles = [
            Paddle(
                rail.side, (rail.facing, 0), rail.x, (rail.top, rail.bottom), partner=rail.partner
            )
            for rail in rails
        ]
        blocks = [Block(area.rect, goal_of=area.goal_of) for area in walls + goals]
        court = Court(paddles, edges() + blocks, goals=[], net=Net() if net else None)
        court.blockers = [Block(lane._replace(height=height).rect) for lane, height, _ in patrols]
        court.has_obstacles = bool(walls or patrols)
        return court

    def fit_court(self, match: MatchState) -> None:
        setup = match.setup
        for paddle, rail in zip(match.court.paddles, self.layout.rails, strict=True):
            # Any longer, and no ball could ever pass the middle of its rail.
            longest = (rail.bottom - rail.top - self.ball_size(setup)[1]) / 2
            length = min(setup.paddle_lengths[rail.side] * rail.size, longest)
            paddle.resize(length, setup.paddle_thickness)

    def ball_size(self, setup: Setup) -> tuple[float, float]:
        size = min(setup.ball_size, self.largest_ball)
        return size, size

    def steer_blockers(self, match: MatchState) -> None:
        for blocker, (lane, height, speed) in zip(
            match.court.blockers, self.layout.patrols, strict=True
        ):
            blocker.vy = -speed if blocker.vy < 0 else speed
            if abs(blocker.y + blocker.vy * TICK - lane.y) > (lane.height - height) / 2:
                blocker.vy = -blocker.vy

    def hold_ball(self, match: MatchState) -> None:
        match.ball.x, match.ball.y = 0, self.layout.serve_y

    def is_stuck(self, match: MatchState) -> bool:
        flown = (match.ticks - match.played_at) * TICK * self.speed(match)
        return flown > LONGEST_FLIGHT or match.returns >= MAX_RETURNS
