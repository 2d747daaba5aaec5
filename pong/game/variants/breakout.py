"""Defines Breakout, in which one player knocks out one wall of bricks after another.

Each wall is drawn in a text file, with `#` for a brick and `.` or a space for a gap:

    ; A line that starts with a semicolon is a comment.
    ##..##
    .####.

Lengths are in court units.
"""

from collections.abc import Sequence

from pong.game.collision import Rect
from pong.game.court import BrickGrid, Court
from pong.game.objects import FACING_UP, Event, EventKind, Paddle
from pong.game.rules import AIMED_BOUNCES, MAX_SERVE_SLOPE, Tone
from pong.game.state import MatchState
from pong.game.variants.solo import SIDE_WALL_X, OnePlayerRules

BRICK = "#"
GAP = "."
COMMENT = ";"
MAX_COLUMNS = 64
MAX_ROWS = 24

WALL_TOP = -205  # the y of the bricks' top; even the largest ball fits above them
BRICK_HEIGHT = 22
MAX_WALL_HEIGHT = 220  # a wall with many rows gets thinner bricks
MIN_SLOPE = 0.08  # a ball that went straight up would go up and down in the same hole forever
# In Pong the ball speeds up at every return. Clearing a wall takes many more returns than a rally
# of Pong, so here it takes this many to gain the same speed.
RETURNS_PER_SPEED_UP = 3

# A brick that is worth more points has a higher beep.
BRICK_TONE_HZ = 560
BRICK_TONE_HZ_PER_POINT = 55
BRICK_TONE_MS = 45

Wall = tuple[str, ...]  # the rows from the top down, such as ("##..##", ".####.")


def parse_wall(text: str) -> Wall:
    """Return the rows of bricks in the text of a wall file.

    Raise ValueError if there are no bricks, or if a line has another character or makes the wall
    too large. The message gives the number of that line.
    """
    rows: list[str] = []
    for number, line in enumerate(text.splitlines(), start=1):
        if line.lstrip().startswith(COMMENT):
            continue
        row = line.rstrip().replace(" ", GAP)
        invalid = set(row) - {BRICK, GAP}
        if invalid:
            raise ValueError(f"line {number} has {min(invalid)!r}; use # for a brick, . for a gap")
        too_wide = len(row) > MAX_COLUMNS
        too_tall = row != "" and len(rows) >= MAX_ROWS  # blank lines at the end are harmless
        if too_wide or too_tall:
            raise ValueError(f"line {number} is past {MAX_COLUMNS} columns or {MAX_ROWS} rows")
        rows.append(row)
    while rows and BRICK not in rows[-1]:  # drop empty rows at the bottom
        rows.pop()
    if not rows:
        raise ValueError("it has no bricks")
    return tuple(rows)


def build_bricks(wall: Wall) -> BrickGrid:
    """Return a wall's bricks, stretched to the width of the court.

    A brick in the bottom row is worth 1 point, one in the row above it 2, and so on.
    """
    row_count = len(wall)
    column_count = max(len(line) for line in wall)
    height = min(MAX_WALL_HEIGHT, BRICK_HEIGHT * row_count)
    area = Rect.between(-SIDE_WALL_X, WALL_TOP, SIDE_WALL_X, WALL_TOP + height)
    bricks = BrickGrid(area, column_count, row_count)
    for row, line in enumerate(wall):
        for column, character in enumerate(line):
            if character == BRICK:
                bricks.add(column, row, points=row_count - row)
    return bricks


class Breakout(OnePlayerRules):
    """The rules of Breakout. The player wins by clearing all the walls, in the order given."""

    score_style = "in the corner"  # where the score is drawn

    def __init__(self, walls: Sequence[Wall]) -> None:
        self.walls = walls

    def court(self) -> Court:
        court = super().court()
        court.bricks = self.bricks(0)
        return court

    def bricks(self, number: int) -> BrickGrid | None:
        """Build the wall with this number, counting from 0. Return None after the last one."""
        if number >= len(self.walls):
            return None
        return build_bricks(self.walls[number])

    def speed_ups(self, match: MatchState) -> float:
        """Return how many times the `speed_up` setting is added to the speed of the serve.

        The returns since the serve add to it, and so does each wall that has been cleared.
        """
        return match.return_count / RETURNS_PER_SPEED_UP + match.wall_index

    def serve(self, match: MatchState) -> None:
        """Send the ball up from the paddle, at a random angle."""
        self.hold_ball(match)
        slope = MAX_SERVE_SLOPE * match.random_signed()
        match.ball.launch(FACING_UP, slope, self.speed(match))

    def return_slope(self, match: MatchState, paddle: Paddle) -> float:
        """Return the same slope as in Pong, adjusted so that the ball cannot repeat one path."""
        slope = super().return_slope(match, paddle)
        goes_right = slope > 0 or (slope == 0 and match.ball.vx > 0)
        magnitude = abs(slope)
        if match.setup.bounce not in AIMED_BOUNCES:
            # With this `bounce` setting, the ball keeps its angle wherever it hits the paddle. The
            # player cannot aim, so without some randomness it could miss the last brick forever.
            magnitude += 2 * MIN_SLOPE * match.random_signed()
        if magnitude < MIN_SLOPE:
            magnitude = MIN_SLOPE * (2 + match.random_signed())  # 1 to 3 times the minimum
        return magnitude if goes_right else -magnitude

    def tone(self, event: Event) -> Tone | None:
        """Return the beep for an event, as (hertz, milliseconds), or None if it is silent."""
        if event.kind is EventKind.BRICK:
            return BRICK_TONE_HZ + BRICK_TONE_HZ_PER_POINT * event.points, BRICK_TONE_MS
        return super().tone(event)
