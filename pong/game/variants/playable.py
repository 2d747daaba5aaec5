"""Checks that a custom court can be played on, and finds the largest ball that fits it.

The court is described by a `Layout`, from layout.py. It is playable if:

- each side has a goal and a paddle, and no goal overlaps one of the other side;
- there is room for the serve;
- no blocker can crush the ball against anything;
- the ball can reach every goal.

The error messages are for the person who wrote the court's file. Lengths are in court units.
"""

from itertools import combinations, pairwise
from typing import NamedTuple

from pong.game.collision import Rect, overlap
from pong.game.objects import HEIGHT, LEFT, RIGHT, WIDTH
from pong.game.variants.layout import Area, Layout, boundary_walls

# From the default size to the largest that the settings allow. If one fits, so does any smaller.
BALL_SIZES: tuple[float, ...] = (12, 16, 20, 30, 40, 50, 60)
GAP_CLEARANCE = 4  # a gap must be this much wider than the ball to count as a way through
BLOCKER_CLEARANCE = 12  # the same, for the gap between a blocker and anything solid
TOUCH_MARGIN = 0.01  # added to a goal's size, so that touching it counts as an overlap


class Obstacle(NamedTuple):
    """A rectangle on the court, and what an error message calls it."""

    name: str
    rect: Rect


class Gap(NamedTuple):
    """A range of y in which nothing is in the way."""

    top: float
    bottom: float


def largest_ball(layout: Layout) -> float:
    """Return the largest of `BALL_SIZES` that can be used on this layout.

    Raise ValueError, with the reason, if the layout is not playable even with the smallest.
    """
    _check_sides(layout)
    _check_room(layout, BALL_SIZES[0])
    for size in reversed(BALL_SIZES[1:]):
        try:
            _check_room(layout, size)
        except ValueError:
            continue
        return size
    return BALL_SIZES[0]


def _check_sides(layout: Layout) -> None:
    """Raise ValueError unless each side has its own goal, and a paddle for its main player."""
    for side, name in ((LEFT, "left"), (RIGHT, "right")):
        # In a court's file, `mirror = true` copies what is on one side to the other side.
        advice = f'with player = "{name}", or write mirror = true at the top'
        if not any(goal.defending_side == side for goal in layout.goals):
            raise ValueError(f"the {name} player has no goal; add a [[goal]] {advice}")
        paddles = [paddle for paddle in layout.paddles if paddle.side == side]
        if not paddles:
            raise ValueError(f"the {name} player has no paddle; add a [[paddle]] {advice}")
        if all(paddle.partner for paddle in paddles):
            raise ValueError(
                f"all of the {name} side's paddles are the partner's; leave one to the player"
            )
    for first, second in combinations(layout.goals, 2):
        if first.defending_side != second.defending_side and overlap(first.rect, second.rect):
            raise ValueError(
                f"{_describe('goal', first)} overlaps a goal of the other player; move them apart"
            )


def _check_room(layout: Layout, ball_size: float) -> None:
    """Raise ValueError if a ball of this size does not have enough room."""
    walls = [Obstacle(_describe("wall", wall), wall.rect) for wall in layout.walls]
    goals = [Obstacle(_describe("goal", goal), goal.rect) for goal in layout.goals]
    edges = [Obstacle("the edge of the court", wall) for wall in boundary_walls()]
    lanes = []
    for blocker in layout.blockers:
        lanes.append(Obstacle(f"the blocker at x = {blocker.lane.x:g}", blocker.lane.rect))

    padded_size = ball_size + GAP_CLEARANCE
    served_ball = Rect(x=0, y=layout.serve_y, width=padded_size, height=padded_size)
    _check_serve(served_ball, walls + goals + lanes + edges)
    _check_blockers(lanes, walls + edges, ball_size)
    _check_goals_reachable(served_ball, goals, walls + goals + edges)


def _check_serve(ball: Rect, obstacles: list[Obstacle]) -> None:
    for obstacle in obstacles:
        if overlap(ball, obstacle.rect):
            raise ValueError(
                f"the serve, at x = 0, y = {ball.y:g}, would hit {obstacle.name}; "
                "make room there, or move the serve with serve_y"
            )


def _check_blockers(lanes: list[Obstacle], walls: list[Obstacle], ball_size: float) -> None:
    min_gap = ball_size + BLOCKER_CLEARANCE
    for index, lane in enumerate(lanes):
        space_needed = _enlarged(lane.rect, 2 * min_gap)  # a gap on each side
        earlier_lanes = lanes[:index]  # so that each pair of blockers is checked once
        for obstacle in walls + earlier_lanes:
            if overlap(space_needed, obstacle.rect):
                raise ValueError(
                    f"{lane.name} could crush the ball against {obstacle.name}; "
                    f"keep them {min_gap} apart"
                )


def _check_goals_reachable(ball: Rect, goals: list[Obstacle], obstacles: list[Obstacle]) -> None:
    reachable = _reachable_areas(ball, [obstacle.rect for obstacle in obstacles])
    for goal in goals:
        # The ball touches the goal when its centre is inside this rectangle.
        scoring_area = _enlarged(goal.rect, ball.width + TOUCH_MARGIN)
        if not any(overlap(scoring_area, area) for area in reachable):
            raise ValueError(
                f"no ball can reach {goal.name}; leave a way to it, at least {ball.width + 1} wide"
            )


def _reachable_areas(ball: Rect, obstacles: list[Rect]) -> list[Rect]:
    """Return rectangles that cover every place that the ball's centre can get to.

    1. Enlarge each obstacle by the ball's size. Then the ball can be treated as a point.
    2. Cut the court into vertical strips, at the left and right edge of every obstacle. Each
       strip then has a few gaps between obstacles, and each gap is a rectangle.
    3. Start in the ball's gap, and spread to every gap that joins it. This is a flood fill.
    """
    enlarged = [_enlarged(rect, ball.width) for rect in obstacles]
    strips = _vertical_strips(enlarged)
    gaps_by_strip = [_gaps_at((left + right) / 2, enlarged) for left, right in strips]

    start = next(index for index, (left, right) in enumerate(strips) if left <= ball.x <= right)
    to_visit = [(start, gap) for gap in gaps_by_strip[start] if gap.top <= ball.y <= gap.bottom]
    found = set(to_visit)
    areas = []
    while to_visit:
        index, gap = to_visit.pop()
        left, right = strips[index]
        areas.append(Rect.between(left, gap.top, right, gap.bottom))
        for neighbour in (index - 1, index + 1):
            if not 0 <= neighbour < len(strips):
                continue
            for other_gap in gaps_by_strip[neighbour]:
                gaps_join = other_gap.top < gap.bottom and gap.top < other_gap.bottom
                if gaps_join and (neighbour, other_gap) not in found:
                    found.add((neighbour, other_gap))
                    to_visit.append((neighbour, other_gap))
    return areas


def _vertical_strips(obstacles: list[Rect]) -> list[tuple[float, float]]:
    """Return the (left, right) of each strip between the obstacles' edges, from left to right."""
    edges = set()
    for rect in obstacles:
        edges.add(rect.x - rect.width / 2)
        edges.add(rect.x + rect.width / 2)
    edges_in_court = [x for x in edges if abs(x) < WIDTH / 2]
    return list(pairwise(sorted(edges_in_court)))


def _gaps_at(x: float, obstacles: list[Rect]) -> list[Gap]:
    """Return the gaps between the obstacles on the vertical line at `x`, from the top down."""
    in_the_way = [rect for rect in obstacles if abs(x - rect.x) <= rect.width / 2]
    gaps = []
    y = -HEIGHT / 2  # everything above this has been dealt with
    for rect in sorted(in_the_way, key=lambda rect: rect.top):
        if rect.top > y:
            gaps.append(Gap(y, rect.top))
        y = max(y, rect.bottom)
    return gaps


def _enlarged(rect: Rect, amount: float) -> Rect:
    """Return a rectangle with the same centre that is `amount` wider and `amount` higher."""
    return Rect(rect.x, rect.y, rect.width + amount, rect.height + amount)


def _describe(kind: str, area: Area) -> str:
    return f"the {kind} at x = {area.x:g}, y = {area.y:g}"
