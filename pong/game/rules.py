"""Defines the rules of Pong: what is on the court, how the ball is served, and how it bounces.

To make another mode, write a subclass of `Rules` and override only what is different. The folder
variants/ has examples.

Lengths are in court units. An angle is a *slope*: how far the ball moves sideways for each unit
forward. A slope of 0 is straight ahead, and 1 is 45 degrees.
"""

from math import inf

from pong.game.collision import Contact
from pong.game.court import BrickGrid, Court, bottom_wall, end_goals, top_wall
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
from pong.game.pick_up import PickUp
from pong.game.scoreboard import Scoreboard
from pong.game.setup import Setup
from pong.game.state import MatchState

PADDLE_X = 356  # the distance from the centre of the court to the front of a paddle
MAX_SERVE_SLOPE = 0.55  # about 29 degrees
FIRST_SERVE_EXTRA_WAIT = 1.5  # seconds, so that the players can read which keys to use

AIMED_BOUNCES = ("angle", "spin")  # the values of `Setup.bounce` that let a player aim
EDGE_ZONE_START = 3 / 8  # of a paddle's length, from its centre; the last 1/8 is the edge
# In units per second. With "spin", a paddle that moves this fast gives the steepest slope even to
# a ball that hits its centre.
FULL_SPIN_SPEED = 1500

# Two bots might never miss, so when no person is playing, the serve is faster, every return is
# faster than the one before, and its slope is slightly random.
BOT_SERVE_FACTOR = 1.5
BOT_SPEED_FACTOR = 1.1
BOT_SLOPE_NOISE = 0.05

Tone = tuple[int, int]  # a beep: its frequency in hertz, and its length in milliseconds
TONES = {
    EventKind.SERVE: (330, 40),
    EventKind.PADDLE: (490, 45),
    EventKind.WALL: (245, 35),
    EventKind.POINT: (164, 260),
}


class Rules:
    """The rules of two-player Pong, and the base class of every other mode.

    `Match` calls these methods. At any moment, they may:

    - change a ball's position, velocity, size, `visible`, `speed_factor` and `trail`;
    - add a `Ball` to `match.balls`, or remove any but the first. The extra ones go when the rally
      ends, which it does as soon as one ball is out;
    - change a paddle's `length`;
    - add, remove, move or resize the court's `walls`, `blockers` and `pick_ups`, and replace its
      `goals` and its `net`. A ball that is left inside a wall flies through it;
    - in Breakout, call `add` and `remove` on the court's `bricks`.

    A change lasts for the whole match, unless `resets_court` is true. But each serve gives the ball
    its usual size and velocity.

    Only `court` may choose the paddles and their rails. No method may change the score, or start or
    end a rally. Nor may it store anything on `self`, because several matches can share one `Rules`.
    Take random numbers from `match.random`, so that a replay gets the same ones.

    Some methods do nothing in plain Pong. They are there for other modes to override.
    """

    serves_on_button = True  # a button ends the wait for a serve
    serves_again = True  # a player who was not ready may have the serve repeated
    ball_never_rests = False  # if true, the ball keeps moving between rallies
    resets_court = False  # if true, each rally has a new court and a new ball
    points_for_a_return = 0  # scored each time a paddle hits the ball

    # ---- What is on the court ----

    def court(self) -> Court:
        """Build a new court. `fit_court` gives the paddles their size afterwards."""
        paddles = [Paddle(LEFT, FACING_RIGHT, -PADDLE_X), Paddle(RIGHT, FACING_LEFT, PADDLE_X)]
        return Court(paddles, walls=[top_wall(), bottom_wall()], goals=end_goals(), net=Net())

    def fit_court(self, match: MatchState) -> None:
        """Apply the sizes in the settings. This is called at the start and when they change."""
        for paddle in match.court.paddles:
            paddle.resize(match.setup.paddle_lengths[paddle.side], match.setup.paddle_thickness)

    def bricks(self, number: int) -> BrickGrid | None:
        """Build Breakout's wall of bricks with this number (the first is 0), or return None."""
        return None

    def ball_size(self, setup: Setup) -> tuple[float, float]:
        """Return the width and height that the ball is given at each serve."""
        return setup.ball_size, setup.ball_size

    def steer_blockers(self, match: MatchState) -> None:
        """Set the `vy` of each blocker. This is called in every tick."""

    # ---- The serve ----

    def serve_wait(self, match: MatchState) -> float:
        """Return how many seconds to wait before serving. Infinity means: wait for a button."""
        if match.setup.manual_serve:
            return inf
        if match.serve_count == 0:
            return match.setup.serve_wait + FIRST_SERVE_EXTRA_WAIT
        return match.setup.serve_wait

    def hold_ball(self, match: MatchState) -> None:
        """Put the ball where it waits for the serve. This is called in every tick of the wait."""
        match.ball.x = 0
        match.ball.y = 0

    def serve(self, match: MatchState) -> None:
        """Send the ball toward the receiving side, at a random angle."""
        self.hold_ball(match)
        direction = (direction_of(match.receiver), 0)
        max_slope = min(MAX_SERVE_SLOPE, match.setup.steepness)
        slope = max_slope * match.random_signed()
        match.ball.launch(direction, slope, self.speed(match))

    # ---- The rally ----

    def tick(self, match: MatchState) -> None:
        """Do anything that is needed in every tick of a rally, before the balls move."""

    def speed(self, match: MatchState) -> float:
        """Return the speed that the ball should have now, in units per second."""
        setup = match.setup
        if setup.bots_only:
            # This is a loop because `**` can round differently on another computer.
            speed = setup.ball_speed * BOT_SERVE_FACTOR
            for _ in range(match.return_count):
                speed *= BOT_SPEED_FACTOR
        else:
            speed = setup.speed_after(self.speed_ups(match))
        return speed * match.ball.speed_factor

    def speed_ups(self, match: MatchState) -> float:
        """Return how many times `Setup.speed_up` is added to the speed of the serve."""
        return match.return_count

    def return_ball(self, match: MatchState, paddle: Paddle) -> None:
        """Send the ball away from the paddle that it has just hit."""
        slope = self.return_slope(match, paddle)
        if match.setup.bots_only:
            slope += BOT_SLOPE_NOISE * match.random_signed()
        match.ball.launch(paddle.facing, slope, self.speed(match))

    def return_slope(self, match: MatchState, paddle: Paddle) -> float:
        """Return the slope at which the ball leaves the paddle. It depends on `Setup.bounce`.

        "angle"    The further from the paddle's centre the ball hits, the steeper it leaves.
        "spin"     The same, and a moving paddle also drags the ball its own way.
        "mirror"   The ball bounces as it would off a wall.
        "edges"    The same, but the ends of the paddle send it back the way it came.
        """
        ball = match.ball
        setup = match.setup
        if paddle.is_vertical:
            offset = ball.y - paddle.y
            incoming_slope = ball.vy / abs(ball.vx)
        else:
            offset = ball.x - paddle.x
            incoming_slope = ball.vx / abs(ball.vy)

        if setup.bounce in AIMED_BOUNCES:
            max_offset = (paddle.length + ball.width) / 2  # any further, and the ball would miss
            slope = setup.steepness * offset / max_offset
            if setup.bounce == "spin":
                # The player's speed is in fractions of the paddle's whole `travel` per second.
                player = match.players[paddle.role]
                paddle_speed = player.speed * paddle.travel  # units per second
                slope += setup.steepness * paddle_speed / FULL_SPIN_SPEED
        elif setup.bounce == "edges" and abs(offset) > EDGE_ZONE_START * paddle.length:
            slope = -incoming_slope
        else:
            slope = incoming_slope
        return clamp(slope, -setup.steepness, setup.steepness)

    def hit_block(self, match: MatchState, block: Block, contact: Contact) -> None:
        """Do anything extra, after the ball has bounced off a wall, a blocker or a brick."""

    def win_pick_up(self, match: MatchState, pick_up: PickUp) -> None:
        """Give `pick_up.side` whatever this pick-up is worth. The ball has just touched it."""

    def deflect(self, match: MatchState) -> None:
        """Give the ball a random slope, after it has bounced off a vertical surface.

        `Match` calls this when the ball seems to be repeating the same path forever.
        """
        direction = FACING_RIGHT if match.ball.vx > 0 else FACING_LEFT
        slope = match.setup.steepness * match.random_signed()
        match.ball.launch(direction, slope, self.speed(match))

    def is_stuck(self, match: MatchState) -> bool:
        """Return whether to give up on this rally and serve again, with no point scored."""
        return False

    def tone(self, event: Event) -> Tone | None:
        """Return the beep for an event, or None if it is silent."""
        return TONES.get(event.kind)

    # ---- The score ----

    def scoreboard(self, setup: Setup) -> Scoreboard:
        """Return the scoreboard for the start of a match."""
        return Scoreboard(scores=setup.head_starts)

    def is_foul(self, match: MatchState, block: Block) -> bool:
        """Return whether hitting this block is a *foul*, which loses the last hitter the rally."""
        return False

    def lead(self, setup: Setup) -> int:
        """Return how many points ahead a side must be to win."""
        return 2 if setup.win_by_two else 1

    def after_game(self, match: MatchState) -> None:
        """Update the court in every tick after the match is over, as variants/arcade.py does."""
