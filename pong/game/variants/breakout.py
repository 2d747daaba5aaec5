"""Breakout: knock out wall after wall of bricks."""

from collections.abc import Sequence

from pong.game.collision import Rect
from pong.game.court import Bricks, Court
from pong.game.objects import FACING_UP, Event, EventKind, Paddle
from pong.game.rules import SERVE_SLOPE, STEERED, Tone
from pong.game.state import MatchState
from pong.game.variants.solo import INSIDE, FloorGame

BRICK, GAP, COMMENT = "#", ".", ";"
MAX_COLUMNS, MAX_ROWS = 64, 24
WALL_TOP = -205  # leaves room for the largest ball to run along above the bricks
BRICK_HEIGHT, WALL_HEIGHT = 22, 220  # a wall of many rows gets thinner bricks
LEAST_SLOPE = 0.08  # a ball that went straight up would dig the same hole for ever

Wall = tuple[str, ...]


def parse_wall(text: str) -> Wall:
    """Rows of bricks from the top down. Raises ValueError, naming the line."""
    rows: list[str] = []
    for number, line in enumerate(text.splitlines(), start=1):
        if line.lstrip().startswith(COMMENT):
            continue
        row = line.rstrip().replace(" ", GAP)
        if strays := set(row) - {BRICK, GAP}:
            raise ValueError(f"line {number} has {min(strays)!r}; use # for a brick, . for a gap")
        if len(row) > MAX_COLUMNS or (row and len(rows) >= MAX_ROWS):
            raise ValueError(f"line {number} is past {MAX_COLUMNS} columns or {MAX_ROWS} rows")
        rows.append(row)
    while rows and BRICK not in rows[-1]:
        rows.pop()
    if not rows:
        raise ValueError("it has no bricks")
    return tuple(rows)


def build(wall: Wall) -> Bricks:
    height = min(WALL_HEIGHT, BRICK_HEIGHT * len(wall))
    area = Rect.between(-INSIDE, WALL_TOP, INSIDE, WALL_TOP + height)
    bricks = Bricks(area, columns=max(map(len, wall)), rows=len(wall))
    for row, line in enumerate(wall):
        for column, mark in enumerate(line):
            if mark == BRICK:
                bricks.add(column, row, worth=len(wall) - row)
    return bricks


class Breakout(FloorGame):
    digits = "in the corner"

    def __init__(self, walls: Sequence[Wall]) -> None:
        self.walls = walls

    def court(self) -> Court:
        court = super().court()
        court.bricks = self.bricks(0)
        return court

    def bricks(self, number: int) -> Bricks | None:
        return build(self.walls[number]) if number < len(self.walls) else None

    def speed_ups(self, match: MatchState) -> float:
        """A third as fast as Pong, because a wall takes many returns; each wall starts faster."""
        return match.returns / 3 + match.wall_number

    def serve(self, match: MatchState) -> None:
        self.hold_ball(match)
        match.ball.launch(FACING_UP, SERVE_SLOPE * match.spread(), self.speed(match))

    def return_slope(self, match: MatchState, paddle: Paddle) -> float:
        slope = super().return_slope(match, paddle)
        way, slant = (1 if (slope or match.ball.vx) > 0 else -1), abs(slope)
        if match.setup.bounce not in STEERED:  # with no aiming, a fixed angle could miss for ever
            slant += 2 * LEAST_SLOPE * match.spread()
        return way * (slant if slant >= LEAST_SLOPE else LEAST_SLOPE * (2 + match.spread()))

    def tone(self, event: Event) -> Tone | None:
        if event.kind is EventKind.BRICK:
            return 560 + 55 * event.worth, 45
        return super().tone(event)
