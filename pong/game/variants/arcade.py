"""Imitates the original Pong arcade machine of 1972.

The machine drew on a television, so its measurements are in *columns* (counted from the left)
and *scan lines* (counted from the top). Its speeds are per frame of the television's picture.
The visible picture was columns 80 to 454 and lines 16 to 261. Descriptions of the circuit call the
column H and the line V. This file converts them to court units, so that the picture fills the
court.

The figures come from emulators that recreate the circuit, such as MAME, not from a real machine.
The settings for sizes, speeds and bounces have no effect in this mode.
"""

from math import ceil

from pong.game.court import Court, bottom_wall, end_goals, end_walls, top_wall
from pong.game.objects import (
    FACING_LEFT,
    FACING_RIGHT,
    HEIGHT,
    LEFT,
    RIGHT,
    WIDTH,
    Event,
    EventKind,
    Net,
    Paddle,
    clamp,
    direction_of,
)
from pong.game.rules import Rules, Tone
from pong.game.setup import Setup
from pong.game.state import MatchState

FRAMES_PER_SECOND = 60.05
FIRST_VISIBLE_COLUMN = 80
FIRST_VISIBLE_LINE = 16
VISIBLE_COLUMNS = 375
VISIBLE_LINES = 246
COLUMN_WIDTH = WIDTH / VISIBLE_COLUMNS  # the width of one column, in court units
LINE_HEIGHT = HEIGHT / VISIBLE_LINES  # the height of one line, in court units

# Places, as column numbers:
LEFT_PADDLE_FRONT = 132
RIGHT_PADDLE_FRONT = 384
NET_CENTRE = 256.5  # the middle of column 256, which is a little left of the picture's centre
SERVE_COLUMN = 261  # where the ball's left edge appears

# Sizes:
BALL_COLUMNS = 4
BALL_LINES = 4
PADDLE_COLUMNS = 4
PADDLE_LINES = 15
NET_DASH_LINES = 4  # and the same between two dashes
# The paddles cannot reach this many lines at the top. It was 10 to 16, depending on the machine.
TOP_GAP_LINES = 13

# The ball's vertical speed after a hit, for each pair of the paddle's lines, from the top down.
RETURN_LINES_PER_FRAME = (-3, -2, -1, 0, 0, 1, 2, 3)
MAX_LINES_PER_FRAME = 3
MEDIUM_SPEED_HITS = 4  # the ball speeds up at this hit of a rally
TOP_SPEED_HITS = 12  # and again at this one
SERVE_WAIT_SECONDS = 1.7
ROUNDING_MARGIN = 1e-6  # lines; a rounding error must not count as overlapping the next line

# Each is (hertz, milliseconds).
TONES = {EventKind.PADDLE: (492, 16), EventKind.WALL: (246, 17), EventKind.POINT: (246, 242)}


def column_to_x(column: float) -> float:
    """Return the x of a column's left edge, in court units."""
    return (column - FIRST_VISIBLE_COLUMN) * COLUMN_WIDTH - WIDTH / 2


def line_to_y(line: float) -> float:
    """Return the y of a line's top edge, in court units."""
    return (line - FIRST_VISIBLE_LINE) * LINE_HEIGHT - HEIGHT / 2


def _vertical_speed(lines_per_frame: int) -> float:
    """Convert lines per frame to court units per second."""
    return lines_per_frame * LINE_HEIGHT * FRAMES_PER_SECOND


class Arcade(Rules):
    """The rules of the 1972 machine. It serves by itself, and its ball never stops moving."""

    serves_on_button = False  # a button does not shorten the wait for a serve
    serves_again = False  # a player cannot ask for a serve to be repeated
    ball_never_rests = True

    def court(self) -> Court:
        # The highest and the lowest y that a paddle can reach.
        top_and_bottom = (line_to_y(FIRST_VISIBLE_LINE + TOP_GAP_LINES), HEIGHT / 2)
        paddles = [
            Paddle(LEFT, FACING_RIGHT, column_to_x(LEFT_PADDLE_FRONT), top_and_bottom),
            Paddle(RIGHT, FACING_LEFT, column_to_x(RIGHT_PADDLE_FRONT), top_and_bottom),
        ]
        net = Net(
            x=column_to_x(NET_CENTRE),
            width=COLUMN_WIDTH,
            dash_length=NET_DASH_LINES * LINE_HEIGHT,
            gap=NET_DASH_LINES * LINE_HEIGHT,
            top=line_to_y(FIRST_VISIBLE_LINE),
        )
        walls = [top_wall(), bottom_wall()]
        goals = end_goals(touch_counts=True)  # the ball scores as soon as it touches an edge
        return Court(
            paddles, walls, goals, net, score_style="1972", pixel_size=(COLUMN_WIDTH, LINE_HEIGHT)
        )

    def fit_court(self, match: MatchState) -> None:
        for paddle in match.court.paddles:
            paddle.resize(
                length=PADDLE_LINES * LINE_HEIGHT, thickness=PADDLE_COLUMNS * COLUMN_WIDTH
            )

    def ball_size(self, setup: Setup) -> tuple[float, float]:
        return BALL_COLUMNS * COLUMN_WIDTH, BALL_LINES * LINE_HEIGHT

    def serve_wait(self, match: MatchState) -> float:
        return SERVE_WAIT_SECONDS

    def hold_ball(self, match: MatchState) -> None:
        """Hide the ball, but let it bounce up and down, so nobody knows where it will appear."""
        ball = match.ball
        ball.visible = False
        ball.x = column_to_x(SERVE_COLUMN) + ball.width / 2
        ball.vx = 0
        if match.serve_count == 0 and ball.vy == 0:  # the first serve is as steep as possible
            direction = 1 if match.random_signed() > 0 else -1
            ball.vy = _vertical_speed(direction * MAX_LINES_PER_FRAME)

    def serve(self, match: MatchState) -> None:
        """Send the ball toward the receiver. It keeps the vertical speed that it already has."""
        match.ball.vx = direction_of(match.receiver) * self.speed(match)

    def speed(self, match: MatchState) -> float:
        """Return the horizontal speed, in units per second. It is the same at every angle."""
        if match.return_count < MEDIUM_SPEED_HITS:
            columns_per_frame = 2
        elif match.return_count < TOP_SPEED_HITS:
            columns_per_frame = 3
        else:
            columns_per_frame = 4
        return columns_per_frame * COLUMN_WIDTH * FRAMES_PER_SECOND

    def return_ball(self, match: MatchState, paddle: Paddle) -> None:
        """Send the ball back. The lowest line of the paddle that it touches decides the angle."""
        ball = match.ball
        lines_below_top = (ball.bottom - paddle.top) / LINE_HEIGHT
        lowest_line = ceil(lines_below_top - ROUNDING_MARGIN) - 1  # the paddle's top line is 0
        lowest_line = int(clamp(lowest_line, 0, PADDLE_LINES - 1))
        facing_x, _ = paddle.facing
        ball.vx = facing_x * self.speed(match)
        ball.vy = _vertical_speed(RETURN_LINES_PER_FRAME[lowest_line // 2])

    def lead(self, setup: Setup) -> int:
        """Return how many points ahead the winner must be. The machine had no "win by two" rule."""
        return 1

    def tone(self, event: Event) -> Tone | None:
        return TONES.get(event.kind)

    def after_game(self, match: MatchState) -> None:
        """Start *attract mode*, which the machine showed while it waited for a coin.

        There are no paddles and no sound, and the ball bounces off all four edges.
        """
        court = match.court
        if not court.paddles:  # this is called again and again, and attract mode has started
            return
        court.paddles = []
        court.walls += end_walls()
        ball = match.ball
        max_x = (WIDTH - ball.width) / 2
        ball.x = clamp(ball.x, -max_x, max_x)  # out of the goal, where a wall now stands
        direction = 1 if ball.vy > 0 else -1
        ball.vy = _vertical_speed(direction * MAX_LINES_PER_FRAME)
        ball.visible = True
