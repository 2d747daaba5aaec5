"""Defines the court, which holds the paddles, walls, goals and bricks, in court units."""

from pong.game.collision import SEARCH_MARGIN, Rect
from pong.game.objects import (
    FACING_LEFT,
    FACING_RIGHT,
    HEIGHT,
    LEFT,
    RIGHT,
    WIDTH,
    Ball,
    Block,
    Goal,
    Net,
    Paddle,
)
from pong.game.pick_up import PickUp

# The walls extend this far outside the visible court, so that the ball never reaches their ends.
WALL_OVERHANG = 200
OUTER_X = WIDTH / 2 + WALL_OVERHANG
OUTER_Y = HEIGHT / 2 + WALL_OVERHANG


def top_wall(inset: float = 0) -> Block:
    """Return the wall along the top. It reaches `inset` units into the visible court."""
    return Block(Rect.between(-OUTER_X, -OUTER_Y, OUTER_X, inset - HEIGHT / 2))


def bottom_wall() -> Block:
    """Return the wall just below the visible court."""
    return Block(Rect.between(-OUTER_X, HEIGHT / 2, OUTER_X, OUTER_Y))


def end_walls(inset: float = 0, top: float = -OUTER_Y, bottom: float = OUTER_Y) -> list[Block]:
    """Return a left and a right wall. They reach `inset` units into the visible court."""
    return [
        Block(Rect.between(-OUTER_X, top, inset - WIDTH / 2, bottom)),
        Block(Rect.between(WIDTH / 2 - inset, top, OUTER_X, bottom)),
    ]


def end_goals(*, touch_counts: bool = False) -> list[Goal]:
    """Return goal lines along the left and right edges of the court.

    With `touch_counts`, the ball scores as soon as it reaches a line, without crossing it.
    """
    return [
        Goal(side=LEFT, facing=FACING_RIGHT, line=-WIDTH / 2, touch_counts=touch_counts),
        Goal(side=RIGHT, facing=FACING_LEFT, line=WIDTH / 2, touch_counts=touch_counts),
    ]


class BrickGrid:
    """The wall of bricks that the player knocks out in Breakout, stored by column and row.

    The ball's position tells which few cells to check, so a large wall is as fast as a small one.
    """

    def __init__(self, area: Rect, columns: int, rows: int) -> None:
        self.area = area
        self.columns = columns
        self.brick_width = area.width / columns
        self.brick_height = area.height / rows
        self.left = area.x - area.width / 2
        self.top = area.top
        self.cells: dict[tuple[int, int], Block] = {}  # the unbroken bricks, by (column, row)

    def add(self, column: int, row: int, points: int) -> None:
        """Add a brick that is worth this many points. Column 0, row 0 is at the top left."""
        # x is measured from the middle, so that rounding is the same on the left and the right.
        middle_column = (self.columns - 1) / 2
        x = self.area.x + (column - middle_column) * self.brick_width
        y = self.top + (row + 0.5) * self.brick_height
        self.cells[column, row] = Block(Rect(x, y, self.brick_width, self.brick_height), points)

    def remove(self, brick: Block) -> None:
        del self.cells[self._cell_at(brick.x, brick.y)]

    def near(self, ball: Rect, dx: float, dy: float) -> list[Block]:
        """Return the bricks that are close enough for the ball to hit in a move of (dx, dy)."""
        range_x = ball.width / 2 + abs(dx) + SEARCH_MARGIN
        range_y = ball.height / 2 + abs(dy) + SEARCH_MARGIN
        if abs(ball.y - self.area.y) > range_y + self.area.height / 2:
            return []
        first_column, first_row = self._cell_at(ball.x - range_x, ball.y - range_y)
        last_column, last_row = self._cell_at(ball.x + range_x, ball.y + range_y)
        bricks = []
        for row in range(first_row, last_row + 1):
            for column in range(first_column, last_column + 1):
                if (column, row) in self.cells:
                    bricks.append(self.cells[column, row])
        return bricks

    def _cell_at(self, x: float, y: float) -> tuple[int, int]:
        column = int((x - self.left) // self.brick_width)
        row = int((y - self.top) // self.brick_height)
        return column, row


class Court:
    """Everything on the court except the balls. Each mode's rules build their own."""

    def __init__(
        self,
        paddles: list[Paddle],
        walls: list[Block],
        goals: list[Goal],
        net: Net | None = None,
        score_style: str = "beside the net",
        pixel_size: tuple[float, float] | None = None,
    ) -> None:
        self.paddles = paddles
        self.walls = walls
        self.goals = goals
        self.net = net
        # How the score is drawn: one of the names in `SCORE_LAYOUTS`, in pong/view/digits.py.
        self.score_style = score_style
        # Only the game that imitates the Pong machine of 1972 sets this. It is the (width, height)
        # of that machine's pixels in court units, and pong/view/court_view.py draws on that grid.
        self.pixel_size = pixel_size
        self.blockers: list[Block] = []
        self.bricks: BrickGrid | None = None
        self.pick_ups: list[PickUp] = []  # those that are waiting to be won
        self.won_pick_ups: list[PickUp] = []  # oldest first
        # If true, the computer player expects the ball to be turned on its way across the court,
        # and predicts its path again whenever that has happened.
        self.has_obstacles = False

    @property
    def is_arcade(self) -> bool:
        """Return whether this court imitates the machine of 1972, and so gets no modern extras."""
        return self.pixel_size is not None

    def blocks_near(self, ball: Rect, dx: float, dy: float) -> list[Block]:
        """Return all walls and blockers, and the bricks that a move of (dx, dy) could reach."""
        bricks = self.bricks.near(ball, dx, dy) if self.bricks else []
        return self.walls + self.blockers + bricks

    def is_between_paddles(self, ball: Ball) -> bool:
        """Return whether no part of the ball has passed the leftmost or the rightmost paddle."""
        paddle_xs = [paddle.rail for paddle in self.paddles]
        ball_left = ball.x - ball.width / 2
        ball_right = ball.x + ball.width / 2
        return min(paddle_xs) <= ball_left and ball_right <= max(paddle_xs)

    def goal_containing(self, ball: Ball) -> Goal | None:
        """Return the goal that the ball is in, or None."""
        for goal in self.goals:
            if goal.contains(ball):
                return goal
        return None
