"""The options that reach a match. options/schema.py has their defaults and limits."""

from typing import NamedTuple


class Setup(NamedTuple):
    ball_size: float
    ball_speed: float
    speed_up: float
    max_speed: float
    bounce: str
    steepness: float
    paddle_lengths: tuple[float, float]  # left, right
    paddle_thickness: float
    head_starts: tuple[int, int]
    winning_score: int
    win_by_two: bool
    manual_serve: bool
    serve_wait: float
    lives: int
    goal_height: float
    blocker_height: float
    blocker_speed: float
    random_deflection: bool
    blocker_penalty: bool
    bots_only: bool = False  # programs never miss by themselves, so then the rules end each rally

    def speed_after(self, speed_ups: float) -> float:
        gained = self.speed_up * speed_ups
        return max(self.ball_speed, min(self.ball_speed + gained, self.max_speed))
