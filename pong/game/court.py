"""What stands where, and what the ball can run into."""

from pong.game.collision import Rect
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

BEYOND = 200  # walls reach this far past the picture, so that no ball finds their ends
OUTER_X, OUTER_Y = WIDTH / 2 + BEYOND, HEIGHT / 2 + BEYOND


def top_wall(inset: float = 0) -> Block:
    return Block(Rect.between(-OUTER_X, -OUTER_Y, OUTER_X, inset - HEIGHT / 2))


def bottom_wall() -> Block:
    return Block(Rect.between(-OUTER_X, HEIGHT / 2, OUTER_X, OUTER_Y))


def end_walls(inset: float = 0, top: float = -OUTER_Y, bottom: float = OUTER_Y) -> list[Block]:
    return [
        Block(Rect.between(-OUTER_X, top, inset - WIDTH / 2, bottom)),
        Block(Rect.between(WIDTH / 2 - inset, top, OUTER_X, bottom)),
    ]


def end_goals(*, touch_counts: bool = False) -> list[Goal]:
    return [
        Goal(LEFT, FACING_RIGHT, -WIDTH / 2, touch_counts),
        Goal(RIGHT, FACING_LEFT, WIDTH / 2, touch_counts),
    ]


class Bricks:
    """Bricks on a grid, so that finding those near the ball takes no longer in a large wall."""

    def __init__(self, area: Rect, columns: int, rows: int) -> None:
        self.area = area
        self.columns = columns
        self.width, self.height = area.width / columns, area.height / rows
        self.left, self.top = area.x - area.width / 2, area.top
        self.cells: dict[tuple[int, int], Block] = {}

    def add(self, column: int, row: int, worth: int) -> None:
        x = self.area.x + (column - (self.columns - 1) / 2) * self.width  # the same on both sides
        y = self.top + (row + 0.5) * self.height
        self.cells[column, row] = Block(Rect(x, y, self.width, self.height), worth)

    def remove(self, brick: Block) -> None:
        del self.cells[self._cell(brick.x, brick.y)]

    def near(self, ball: Rect, dx: float, dy: float) -> list[Block]:
        reach_x, reach_y = ball.width / 2 + abs(dx) + 1, ball.height / 2 + abs(dy) + 1
        if abs(ball.y - self.area.y) > reach_y + self.area.height / 2:
            return []
        first_column, first_row = self._cell(ball.x - reach_x, ball.y - reach_y)
        last_column, last_row = self._cell(ball.x + reach_x, ball.y + reach_y)
        return [
            self.cells[column, row]
            for row in range(first_row, last_row + 1)
            for column in range(first_column, last_column + 1)
            if (column, row) in self.cells
        ]

    def _cell(self, x: float, y: float) -> tuple[int, int]:
        return int((x - self.left) // self.width), int((y - self.top) // self.height)


class Court:
    def __init__(
        self,
        paddles: list[Paddle],
        walls: list[Block],
        goals: list[Goal],
        net: Net | None = None,
        digits: str = "beside the net",
        pixel: tuple[float, float] | None = None,
    ) -> None:
        self.paddles = paddles
        self.walls = walls
        self.goals = goals
        self.net = net
        self.digits = digits  # where and how the score is shown: a name in view/digits.py
        self.pixel = pixel  # of a machine whose picture is a coarse grid, in units
        self.blockers: list[Block] = []
        self.bricks: Bricks | None = None
        self.has_obstacles = False  # whether the computer must watch for bounces in mid-court

    def blocks_near(self, ball: Rect, dx: float, dy: float) -> list[Block]:
        bricks = self.bricks.near(ball, dx, dy) if self.bricks else []
        return self.walls + self.blockers + bricks

    def between_paddles(self, ball: Ball) -> bool:
        """Whether no part of the ball is past the outermost rail on either side."""
        rails = [paddle.rail for paddle in self.paddles]
        return min(rails) <= ball.x - ball.width / 2 and ball.x + ball.width / 2 <= max(rails)

    def goal_holding(self, ball: Ball) -> Goal | None:
        for goal in self.goals:
            if goal.holds(ball):
                return goal
        return None
