"""A computer player that tries 21 paddle positions, and picks the hardest return for its rival.

This player always seems to be on the left, (0, 0) is the middle of the court, and y grows downward.
"""

from predictor import arrival

WALL_Y = 300  # the walls are at -300 and 300
STEEPNESS = 1.2  # the slope of a return from the very end of a paddle, with the default options


def move(view):
    """Return the y where the middle of the paddle should be."""
    ball, paddle, rival = view
    if ball.vx >= 0:
        return 0  # the ball is going away, so wait in the middle
    ball_y = arrival(ball, paddle.x + ball.size / 2)  # when it reaches the paddle
    reach = (paddle.length + ball.size) / 2  # a ball further from the paddle's middle is missed
    max_paddle_y = WALL_Y - paddle.length / 2

    def distance_from_rival(paddle_y):
        """Return how far from the rival the ball would arrive, if the paddle hit it from here."""
        slope = STEEPNESS * (ball_y - paddle_y) / reach
        returned_ball = ball._replace(x=paddle.x, y=ball_y, vx=1, vy=slope)
        return abs(arrival(returned_ball, rival.x) - rival.y)

    candidates = []
    for step in range(-10, 11):
        paddle_y = ball_y + reach * 0.09 * step  # up to 90% of the reach, so that it never misses
        candidates.append(max(-max_paddle_y, min(max_paddle_y, paddle_y)))  # between the walls
    return max(candidates, key=distance_from_rival)
