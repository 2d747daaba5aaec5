"""A computer player. The game calls `move` 120 times per second.

You always seem to be on the left. The middle of the court is (0, 0); x goes from -400 to 400, and
y from -300 at the top to 300 at the bottom. You can look at:

    view.ball.x, view.ball.y      where the ball is
    view.ball.vx, view.ball.vy    how far it moves per second; vx is negative when it comes at you
    view.paddle.y, view.rival.y   the middle of your paddle, and of your opponent's

Try it against `normal`, and then against the stronger `predictor`, `aimer` and `planner`.
"""


def move(view):
    """Return the y where the middle of your paddle should be. It goes there as fast as it can."""
    return view.ball.y
