"""Defines the settings that affect a match, and their defaults."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setup:
    """Holds the sizes, speeds and scores that a match is played with.

    `Setup()` is the standard game. The defaults in options.toml are taken from here, and
    options/schema.py explains each setting and gives its limits. Lengths are in court units,
    and speeds in units per second.
    """

    ball_size: float = 12
    ball_speed: float = 420  # of a serve
    speed_up: float = 24  # added each time a paddle returns the ball
    max_speed: float = 1000
    bounce: str = "angle"  # how the ball leaves a paddle; see `Rules.return_slope`
    # The steepest that the ball can leave a paddle, in units sideways for each unit forward.
    steepness: float = 1.2  # 1 would be 45 degrees
    paddle_lengths: tuple[float, float] = (80, 80)  # left, right
    paddle_thickness: float = 12
    head_starts: tuple[int, int] = (0, 0)  # the starting scores: left, right
    winning_score: int = 11
    win_by_two: bool = False
    manual_serve: bool = False  # if true, a serve waits for a button
    serve_wait: float = 1  # seconds
    lives: int = 3  # in one-player modes
    goal_height: float = 320  # of the opening in each end wall, in the Soccer game
    blocker_height: float = 70  # in the Blockers game
    blocker_speed: float = 130
    random_deflection: bool = False  # if true, the ball leaves a blocker at a random angle
    blocker_penalty: bool = False  # if true, hitting the ball into a blocker loses the point
    # True if no person is playing. Two bots might never miss, so the ball then keeps getting
    # faster, with no limit.
    bots_only: bool = False

    def speed_after(self, speed_ups: float) -> float:
        """Return the ball's speed after it has been sped up this many times.

        It stops at `max_speed`, unless the serve is already faster than that.
        """
        gained = self.speed_up * speed_ups
        return max(self.ball_speed, min(self.ball_speed + gained, self.max_speed))
