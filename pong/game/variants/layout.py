"""Plays Pong on a custom court, such as the hockey court.

A `Layout` describes such a court as plain data. play/court_files.py reads one from a TOML file,
playable.py checks it, and `LayoutRules` builds the real paddles and walls from it.

Lengths are in court units. A goal here is a solid rectangle, which the ball only has to touch.
"""

from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.court import Court, bottom_wall, end_walls, top_wall
from pong.game.objects import TICK_SECONDS, Block, Net, Paddle
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.game.state import MatchState

# A custom court can trap the ball. Past either of these limits, it is served again.
MAX_UNPLAYED_DISTANCE = 8000  # units that the ball flies without anyone playing it
MAX_RETURNS = 500  # paddle hits in one rally; only paddles that cannot miss make so many


class Area(NamedTuple):
    """Describes a rectangle by its centre and size: a wall, a goal, or the lane of a blocker."""

    x: float
    y: float
    width: float
    height: float
    defending_side: int | None = None  # for a goal, the side that defends it

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


class PaddleSpec(NamedTuple):
    """Describes a paddle and its rail."""

    side: int
    x: float  # of the paddle's front
    facing: int  # 1 if it hits the ball to the right, and -1 if to the left
    top: float  # the y of the rail's upper end
    bottom: float  # the y of the rail's lower end
    size: float  # the paddle's length, as a multiple of the paddle length in the settings
    partner: bool = False  # if true, the side's partner moves it in doubles

    @property
    def length(self) -> float:
        """Return the length of the rail, not of the paddle."""
        return self.bottom - self.top


class BlockerSpec(NamedTuple):
    """Describes a blocker."""

    lane: Area  # its *lane* is the whole area that it covers as it moves up and down
    height: float
    speed: float  # units per second


class Layout(NamedTuple):
    """Describes everything on a custom court."""

    walls: tuple[Area, ...]
    goals: tuple[Area, ...]
    paddles: tuple[PaddleSpec, ...]
    blockers: tuple[BlockerSpec, ...] = ()
    net: bool = True  # whether a net is drawn
    serve_y: float = 0  # the ball is served from x = 0 and this y


def boundary_walls() -> list[Block]:
    """Return the four walls that enclose every custom court, just outside the visible area."""
    return [top_wall(), bottom_wall(), *end_walls()]


class LayoutRules(Rules):
    """The rules of Pong, on any layout that playable.py accepts.

    `largest_ball` is the size of the largest ball that fits the layout. playable.py finds it.
    """

    def __init__(self, layout: Layout, largest_ball: float) -> None:
        # All of a player's paddles go from end to end in the same time, so the one with the
        # longest rail moves fastest. A setting says how fast a paddle moves while an up or down
        # key is held, and the game applies it to the first of the player's paddles in this list.
        # With the longest rail first, none of the others can be faster than that setting.
        longest_first = sorted(layout.paddles, key=lambda spec: spec.length, reverse=True)
        self.layout = layout._replace(paddles=tuple(longest_first))
        self.largest_ball = largest_ball

    def court(self) -> Court:
        layout = self.layout
        paddles = []
        for spec in layout.paddles:
            facing = (spec.facing, 0)
            rail_ends = (spec.top, spec.bottom)
            paddles.append(Paddle(spec.side, facing, spec.x, rail_ends, partner=spec.partner))

        # A `Court` can have two kinds of goal. Its `goals` are lines that the ball must cross, as
        # in plain Pong. A custom court has none of those. Its goals are blocks that the ball must
        # touch, and they go in the same list as the walls.
        blocks = [
            Block(area.rect, defending_side=area.defending_side)
            for area in layout.walls + layout.goals
        ]
        net = Net() if layout.net else None
        court = Court(paddles, boundary_walls() + blocks, goals=[], net=net)
        for blocker_spec in layout.blockers:
            lane = blocker_spec.lane
            court.blockers.append(Block(Rect(lane.x, lane.y, lane.width, blocker_spec.height)))
        # This tells the computer player that the ball may be turned on its way across the court.
        court.has_obstacles = bool(layout.walls or layout.blockers)
        return court

    def fit_court(self, match: MatchState) -> None:
        """Apply the paddle sizes in the settings, up to a limit that lets a ball get past."""
        setup = match.setup
        _, ball_height = self.ball_size(setup)
        for paddle, spec in zip(match.court.paddles, self.layout.paddles, strict=True):
            # A paddle of this length, moved to one end of its rail, just fails to reach a ball at
            # the middle of the rail. A longer one would block that ball wherever it stood.
            max_length = (spec.length - ball_height) / 2
            length = min(setup.paddle_lengths[spec.side] * spec.size, max_length)
            paddle.resize(length, setup.paddle_thickness)

    def ball_size(self, setup: Setup) -> tuple[float, float]:
        size = min(setup.ball_size, self.largest_ball)
        return size, size

    def steer_blockers(self, match: MatchState) -> None:
        """Keep each blocker moving, and reverse it before it leaves its lane."""
        for blocker, spec in zip(match.court.blockers, self.layout.blockers, strict=False):
            max_offset = (spec.lane.height - spec.height) / 2
            blocker.patrol(spec.speed, spec.lane.y, max_offset)

    def hold_ball(self, match: MatchState) -> None:
        """Put the ball where it waits for the serve."""
        match.ball.x = 0
        match.ball.y = self.layout.serve_y

    def is_stuck(self, match: MatchState) -> bool:
        """Return whether the ball seems to be trapped, and should be served again."""
        seconds_unplayed = (match.ticks - match.last_played_tick) * TICK_SECONDS
        distance = seconds_unplayed * self.speed(match)
        return distance > MAX_UNPLAYED_DISTANCE or match.return_count >= MAX_RETURNS
