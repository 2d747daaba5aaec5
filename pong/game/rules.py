"""The rules of Pong. Another game is a subclass that overrides whatever it does differently.

Rules keep nothing between calls. They may move or change the ball and what is on the court, and
the change stays. The score and the phase belong to Match, which asks the rules and then acts.
"""

from math import inf

from pong.game.collision import Contact
from pong.game.court import Bricks, Court, bottom_wall, end_goals, top_wall
from pong.game.objects import (
    FACING_LEFT,
    FACING_RIGHT,
    LEFT,
    RIGHT,
    Block,
    Event,
    EventKind,
    Net,
    Paddle,
    clamp,
    direction_of,
)
from pong.game.scoreboard import Scoreboard
from pong.game.setup import Setup
from pong.game.state import MatchState

RAIL = 356  # from the centre to a paddle's face
SERVE_SLOPE = 0.55  # about 29 degrees
FIRST_SERVE_EXTRA = 1.5  # seconds to read the keys
EDGE = 3 / 8  # of a paddle's length, from its middle to where the outer eighths begin
STEERED = ("angle", "spin")  # the bounces with which a player can aim
FULL_SPIN = 1500  # units a second: a paddle this fast turns a level return into the steepest
EVER_FASTER, NUDGE = 1.06, 0.05  # of each return's speed and slope, where no person plays

Tone = tuple[int, int]  # hertz, milliseconds
TONES = {EventKind.PADDLE: (490, 45), EventKind.WALL: (245, 35), EventKind.POINT: (164, 260)}


class Rules:
    serves_on_button = True
    serves_again = True  # on request, until the ball has reached a paddle
    ball_never_rests = False  # whether it flies on between rallies
    points_for_a_return = 0

    # ---- What is on the court ----

    def court(self) -> Court:
        paddles = [Paddle(LEFT, FACING_RIGHT, -RAIL), Paddle(RIGHT, FACING_LEFT, RAIL)]
        return Court(paddles, [top_wall(), bottom_wall()], end_goals(), Net())

    def fit_court(self, match: MatchState) -> None:
        """Size things to the options, at the start and whenever those change."""
        for paddle in match.court.paddles:
            paddle.resize(match.setup.paddle_lengths[paddle.side], match.setup.paddle_thickness)

    def bricks(self, number: int) -> Bricks | None:
        """The wall of bricks with this number, or None after the last."""
        return None

    def ball_size(self, setup: Setup) -> tuple[float, float]:
        """At each serve."""
        return setup.ball_size, setup.ball_size

    def steer_blockers(self, match: MatchState) -> None:
        """Set each blocker's speed for the coming tick."""

    # ---- The serve ----

    def serve_wait(self, match: MatchState) -> float:
        if match.setup.manual_serve:
            return inf
        return match.setup.serve_wait + (0 if match.serves else FIRST_SERVE_EXTRA)

    def hold_ball(self, match: MatchState) -> None:
        match.ball.x = match.ball.y = 0

    def serve(self, match: MatchState) -> None:
        self.hold_ball(match)
        slope = min(SERVE_SLOPE, match.setup.steepness) * match.spread()
        match.ball.launch((direction_of(match.receiver), 0), slope, self.speed(match))

    # ---- The rally ----

    def speed(self, match: MatchState) -> float:
        setup = match.setup
        if setup.bots_only:
            speed = setup.ball_speed
            for _ in range(match.returns):  # and not **, which may round otherwise elsewhere
                speed *= EVER_FASTER
            return speed
        return setup.speed_after(self.speed_ups(match))

    def speed_ups(self, match: MatchState) -> float:
        return match.returns

    def return_ball(self, match: MatchState, paddle: Paddle) -> None:
        slope = self.return_slope(match, paddle)
        if match.setup.bots_only:
            slope += NUDGE * match.spread()
        match.ball.launch(paddle.facing, slope, self.speed(match))

    def return_slope(self, match: MatchState, paddle: Paddle) -> float:
        ball, setup = match.ball, match.setup
        if paddle.is_vertical:
            offset, slope = ball.y - paddle.y, ball.vy / abs(ball.vx)
        else:
            offset, slope = ball.x - paddle.x, ball.vx / abs(ball.vy)
        if setup.bounce in STEERED:
            slope = setup.steepness * offset / ((paddle.length + ball.width) / 2)
            if setup.bounce == "spin":
                speed = match.players[paddle.seat].speed * paddle.travel
                slope += setup.steepness * speed / FULL_SPIN
        elif setup.bounce == "edges" and abs(offset) > EDGE * paddle.length:
            slope = -slope
        return clamp(slope, -setup.steepness, setup.steepness)

    def hit_block(self, match: MatchState, block: Block, contact: Contact) -> None:
        """Whatever follows the plain reflection off a wall, a blocker or a brick."""

    def deflect(self, match: MatchState) -> None:
        """Send the ball, which has just left an upright face, onward at a random angle."""
        ball = match.ball
        slope = match.setup.steepness * match.spread()
        ball.launch(FACING_RIGHT if ball.vx > 0 else FACING_LEFT, slope, self.speed(match))

    def is_stuck(self, match: MatchState) -> bool:
        """Whether the rally is getting nowhere, and is to be served again."""
        return False

    def tone(self, event: Event) -> Tone | None:
        return TONES.get(event.kind)

    # ---- The score ----

    def scoreboard(self, setup: Setup) -> Scoreboard:
        return Scoreboard(setup.head_starts)

    def is_foul(self, match: MatchState, block: Block) -> bool:
        """Whether the player who last hit the ball loses the rally, because it met this block."""
        return False

    def lead(self, setup: Setup) -> int:
        """How far ahead the winner must be."""
        return 2 if setup.win_by_two else 1

    def after_game(self, match: MatchState) -> None:
        """What the court does in each tick after the end."""
