"""A computer player that aims the ball away from its rival.

A ball that hits a paddle off centre leaves at an angle. This player always seems to be on the
left, (0, 0) is the middle of the court, and y grows downward.
"""

from predictor import arrival


def move(view):
    """Return the y where the middle of the paddle should be."""
    if view.ball.vx >= 0:
        return 0  # the ball is going away, so wait in the middle
    ball_y = arrival(view.ball, view.paddle.x + view.ball.size / 2)  # when it reaches the paddle
    offset = view.paddle.length / 3
    if view.rival.y > 0:
        return ball_y + offset  # the rival is low, so send the ball up with the paddle's top half
    return ball_y - offset
