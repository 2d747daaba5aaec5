"""The rules of two-player Pong. Every other mode overrides a few of these methods.

Rules hold no state of their own: all that changes is in the Match that they are handed.
"""

from math import inf

from pong.game.collision import Contact
from pong.game.court import Court, bottom_wall, top_wall
from pong.game.match import Match
from pong.game.objects import (
    FACING_LEFT,
    FACING_RIGHT,
    LEFT,
    RIGHT,
    WIDTH,
    Block,
    Event,
    Kind,
    Net,
    Paddle,
    Player,
    clamp,
    toward,
)
from pong.game.scoreboard import Scoreboard
from pong.game.setup import Setup

RAIL = 356  # from the centre to a paddle's face
SERVE_SLOPE = 0.55  # about 29 degrees
FIRST_SERVE_EXTRA = 1.5  # seconds to read the keys
EDGE = 3 / 8  # of a paddle's length, from its middle to where the outer eighths begin

Tone = tuple[int, int]  # hertz, milliseconds
TONES = {Kind.PADDLE: (490, 45), Kind.WALL: (245, 35), Kind.POINT: (164, 260)}


class Rules:
    name = "two-player"
    title = "Two players"
    summary = "The ball, two paddles, and nothing else."
    sides = 2
    usual_computer: tuple[int, ...] = ()  # the sides that it plays unless the options name others
    serves_on_button = True
    serves_again = True

    # ---- What is on the court ----

    def court(self) -> Court:
        paddles = [Paddle(LEFT, FACING_RIGHT, -RAIL), Paddle(RIGHT, FACING_LEFT, RAIL)]
        return Court(paddles, [top_wall(), bottom_wall()], Scoreboard(), Net())

    def fit_court(self, match: Match) -> None:
        """Size things to the options, at the start and whenever those change."""
        for paddle in match.court.paddles:
            paddle.resize(match.setup.paddle_lengths[paddle.side], match.setup.paddle_thickness)

    def players(self, setup: Setup) -> list[Player]:
        return [Player(score) for score in setup.head_starts]

    def ball_size(self, setup: Setup) -> tuple[float, float]:
        return setup.ball_size, setup.ball_size

    def steer_blockers(self, match: Match) -> None:
        """Set each blocker's speed for the coming tick."""

    # ---- The serve ----

    def serve_wait(self, match: Match) -> float:
        if match.setup.manual_serve:
            return inf
        return match.setup.serve_wait + (0 if match.serves else FIRST_SERVE_EXTRA)

    def hold_ball(self, match: Match) -> None:
        match.ball.x = match.ball.y = 0

    def serve(self, match: Match) -> None:
        self.hold_ball(match)
        slope = min(SERVE_SLOPE, match.setup.steepness) * match.spread()
        match.ball.launch((toward(match.receiver), 0), slope, self.speed(match))

    # ---- The rally ----

    def speed(self, match: Match) -> float:
        setup = match.setup
        gained = setup.speed_up * self.speed_ups(match)
        return max(setup.ball_speed, min(setup.ball_speed + gained, setup.max_speed))

    def speed_ups(self, match: Match) -> float:
        return match.returns

    def return_ball(self, match: Match, paddle: Paddle) -> None:
        match.ball.launch(paddle.facing, self.return_slope(match, paddle), self.speed(match))

    def return_slope(self, match: Match, paddle: Paddle) -> float:
        ball, setup = match.ball, match.setup
        if paddle.upright:
            offset, slope = ball.y - paddle.y, ball.vy / abs(ball.vx)
        else:
            offset, slope = ball.x - paddle.x, ball.vx / abs(ball.vy)
        if setup.bounce == "angle":
            slope = setup.steepness * offset / ((paddle.length + ball.width) / 2)
        elif setup.bounce == "edges" and abs(offset) > EDGE * paddle.length:
            slope = -slope
        return clamp(slope, -setup.steepness, setup.steepness)

    def hit_block(self, match: Match, block: Block, contact: Contact) -> None:
        """Whatever follows the plain reflection off a wall, a blocker or a brick."""

    def deflect(self, match: Match) -> None:
        """Send the ball, which has just left an upright face, onward at a random angle."""
        ball = match.ball
        slope = match.setup.steepness * match.spread()
        ball.launch(FACING_RIGHT if ball.vx > 0 else FACING_LEFT, slope, self.speed(match))

    def tone(self, event: Event) -> Tone | None:
        return TONES.get(event.kind)

    # ---- The score ----

    def judge(self, match: Match) -> None:
        """After each tick of flight: is the rally over?"""
        if match.in_play and abs(match.ball.x) > self.goal_line(match):
            self.lose_point(match, LEFT if match.ball.x < 0 else RIGHT)

    def goal_line(self, match: Match) -> float:
        return (WIDTH + match.ball.width) / 2

    def lose_point(self, match: Match, loser: int) -> None:
        match.players[1 - loser].score += 1
        match.receiver = loser
        match.report(Kind.POINT)
        left, right = (player.score for player in match.players)
        if max(left, right) >= match.setup.winning_score and abs(left - right) >= self.lead(match):
            match.finish(LEFT if left > right else RIGHT)
        else:
            match.wait_for_serve()

    def lead(self, match: Match) -> int:
        """How far ahead the winner must be."""
        return 2 if match.setup.win_by_two else 1

    def after_game(self, match: Match) -> None:
        """What the court does in each tick after the end."""


class AgainstComputer(Rules):
    name = "computer"
    title = "Against the computer"
    summary = "You on the left, the computer on the right."
    usual_computer = (RIGHT,)
