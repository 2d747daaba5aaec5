"""The 1972 machine. Its figures count columns (H) and lines (V) of a television picture."""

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

FRAMES_A_SECOND = 60.05
COLUMN, LINE = WIDTH / 375, HEIGHT / 246  # in units; the picture is H 80-454 by V 16-261
PADDLE_ROWS = 15
TOP_GAP = 13  # lines that the paddles cannot reach; 10 to 16, from machine to machine
LINES_A_FRAME = (-3, -2, -1, 0, 0, 1, 2, 3)  # for each pair of the paddle's rows, from the top
TONES = {EventKind.PADDLE: (492, 16), EventKind.WALL: (246, 17), EventKind.POINT: (246, 242)}


def x_at(h: float) -> float:
    """The left edge of a column."""
    return (h - 80) * COLUMN - WIDTH / 2


def y_at(v: float) -> float:
    """The top edge of a line."""
    return (v - 16) * LINE - HEIGHT / 2


class Arcade(Rules):
    serves_on_button = False
    serves_again = False
    ball_never_rests = True

    def court(self) -> Court:
        ends = (y_at(16 + TOP_GAP), HEIGHT / 2)
        return Court(
            [
                Paddle(LEFT, FACING_RIGHT, x_at(132), ends),
                Paddle(RIGHT, FACING_LEFT, x_at(384), ends),
            ],
            [top_wall(), bottom_wall()],
            end_goals(touch_counts=True),
            Net(x_at(256.5), COLUMN, dash=4 * LINE, gap=4 * LINE, top=y_at(16)),
            digits="1972",
            pixel=(COLUMN, LINE),
        )

    def fit_court(self, match: MatchState) -> None:
        for paddle in match.court.paddles:
            paddle.resize(PADDLE_ROWS * LINE, 4 * COLUMN)

    def ball_size(self, setup: Setup) -> tuple[float, float]:
        return 4 * COLUMN, 4 * LINE

    def serve_wait(self, match: MatchState) -> float:
        return 1.7

    def hold_ball(self, match: MatchState) -> None:
        """Unseen, the ball goes on bouncing up and down, so nobody knows where it will appear."""
        ball = match.ball
        ball.visible = False
        ball.x, ball.vx = x_at(261) + ball.width / 2, 0
        if match.serves == 0 and ball.vy == 0:
            ball.vy = (3 if match.spread() > 0 else -3) * LINE * FRAMES_A_SECOND

    def serve(self, match: MatchState) -> None:
        match.ball.vx = direction_of(match.receiver) * self.speed(match)

    def speed(self, match: MatchState) -> float:
        """Across the court, whatever the angle."""
        if match.returns < 4:
            columns = 2
        elif match.returns < 12:
            columns = 3
        else:
            columns = 4
        return columns * COLUMN * FRAMES_A_SECOND

    def return_ball(self, match: MatchState, paddle: Paddle) -> None:
        ball = match.ball
        depth = ball.bottom - paddle.top
        lowest_row = int(clamp(ceil(depth / LINE - 1e-6) - 1, 0, PADDLE_ROWS - 1))
        ball.vx = paddle.facing[0] * self.speed(match)
        ball.vy = LINES_A_FRAME[lowest_row // 2] * LINE * FRAMES_A_SECOND

    def lead(self, setup: Setup) -> int:
        return 1

    def tone(self, event: Event) -> Tone | None:
        return TONES.get(event.kind)

    def after_game(self, match: MatchState) -> None:
        """Attract mode: no paddles, no sound, and the ball bounces off all four edges."""
        court, ball = match.court, match.ball
        if court.paddles:
            court.paddles = []
            court.walls += end_walls()
            room = (WIDTH - ball.width) / 2
            ball.x = clamp(ball.x, -room, room)
            ball.vy = (3 if ball.vy > 0 else -3) * LINE * FRAMES_A_SECOND
            ball.visible = True
