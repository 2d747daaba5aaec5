"""Whether a layout can be played on, and with how large a ball."""

from itertools import combinations, pairwise

from pong.game.collision import Rect, overlap
from pong.game.objects import HEIGHT, LEFT, RIGHT, WIDTH
from pong.game.variants.layout import Area, Layout, edges

# From the usual size to the largest that the options allow. Where one fits, so does any smaller.
BALL_SIZES = (12, 16, 20, 30, 40, 50, 60)
PLAY = 4  # a gap must be this much wider than the ball to count as a way through
HEADROOM = 12  # the same, for a gap that a blocker closes in on
TOUCH = 0.01

Span = tuple[float, float]


def largest_ball(layout: Layout) -> float:
    """Raises ValueError, with the reason, if not even the usual ball can play here."""
    if problem := _missing(layout) or _no_room(layout, BALL_SIZES[0]):
        raise ValueError(problem)
    return next(size for size in reversed(BALL_SIZES) if not _no_room(layout, size))


def _missing(layout: Layout) -> str:
    for side, name in ((LEFT, "left"), (RIGHT, "right")):
        advice = f'with player = "{name}", or write mirror = true at the top'
        if not any(goal.goal_of == side for goal in layout.goals):
            return f"the {name} player has no goal; add a [[goal]] {advice}"
        if not any(rail.side == side for rail in layout.rails):
            return f"the {name} player has no paddle; add a [[paddle]] {advice}"
        if all(rail.partner for rail in layout.rails if rail.side == side):
            return f"all of the {name} side's paddles are the partner's; leave one to the player"
    for one, other in combinations(layout.goals, 2):
        if one.goal_of != other.goal_of and overlap(one.rect, other.rect):
            return f"{_named('goal', one)} overlaps a goal of the other player; move them apart"
    return ""


def _no_room(layout: Layout, ball: float) -> str:
    walls = [(_named("wall", wall), wall.rect) for wall in layout.walls]
    goals = [(_named("goal", goal), goal.rect) for goal in layout.goals]
    lanes = [(f"the blocker at x = {lane.x:g}", lane.rect) for lane, _, _ in layout.patrols]
    outside = [("the edge of the court", edge) for edge in edges()]

    serve = Rect(0, layout.serve_y, ball + PLAY, ball + PLAY)
    for name, rect in walls + goals + lanes + outside:
        if overlap(serve, rect):
            advice = "make room there, or move the serve with serve_y"
            return f"the serve, at x = 0, y = {serve.y:g}, would hit {name}; {advice}"
    for number, (blocker, lane) in enumerate(lanes):
        for name, rect in walls + outside + lanes[:number]:
            if overlap(_grown(lane, 2 * (ball + HEADROOM)), rect):
                gap = ball + HEADROOM
                return f"{blocker} could crush the ball against {name}; keep them {gap} apart"
    reached = _reached(serve, [rect for _, rect in walls + goals + outside])
    for name, rect in goals:
        target = _grown(rect, serve.width + TOUCH)
        if not any(overlap(target, place) for place in reached):
            return f"no ball can reach {name}; leave a way to it, at least {serve.width + 1} wide"
    return ""


def _reached(ball: Rect, solids: list[Rect]) -> list[Rect]:
    """Everywhere that the ball's middle can get to.

    Growing each solid by the ball's size makes the ball a point. Cut the court into upright strips
    at every solid's sides, and each strip is a few clear spans; spread from span to touching span.
    """
    grown = [_grown(rect, ball.width) for rect in solids]
    sides = {rect.x + way * rect.width / 2 for rect in grown for way in (-1, 1)}
    strips = list(pairwise(sorted(x for x in sides if abs(x) < WIDTH / 2)))
    clear = [_clear_spans(grown, (left + right) / 2) for left, right in strips]
    first = next(n for n, (left, right) in enumerate(strips) if left <= ball.x <= right)
    waiting = [(first, span) for span in clear[first] if span[0] <= ball.y <= span[1]]
    found = set(waiting)
    while waiting:
        strip, (top, bottom) = waiting.pop()
        for beside in (strip - 1, strip + 1):
            for span in clear[beside] if 0 <= beside < len(strips) else ():
                if span[0] < bottom and top < span[1] and (beside, span) not in found:
                    found.add((beside, span))
                    waiting.append((beside, span))
    return [Rect.between(strips[n][0], top, strips[n][1], bottom) for n, (top, bottom) in found]


def _clear_spans(solids: list[Rect], x: float) -> list[Span]:
    spans, y = [], -HEIGHT / 2
    in_the_way = ((rect.top, rect.bottom) for rect in solids if abs(x - rect.x) <= rect.width / 2)
    for top, bottom in sorted(in_the_way):
        if top > y:
            spans.append((y, top))
        y = max(y, bottom)
    return spans


def _grown(rect: Rect, by: float) -> Rect:
    return Rect(rect.x, rect.y, rect.width + by, rect.height + by)


def _named(kind: str, area: Area) -> str:
    return f"the {kind} at x = {area.x:g}, y = {area.y:g}"
