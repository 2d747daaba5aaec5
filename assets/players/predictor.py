"""A computer player that works out where the ball will arrive, and waits there."""


def arrival(ball, x):
    """Return the y at which the ball will reach this x."""
    y = ball.y + ball.vy * (x - ball.x) / ball.vx  # if there were no walls
    wall = 300 - ball.size / 2  # the walls are at y = -300 and y = 300
    while abs(y) > wall:  # a ball that would go 10 past a wall bounces to 10 inside it
        y = 2 * wall - y if y > 0 else -2 * wall - y
    return y


def move(view):
    """Return the y where the middle of the paddle should be."""
    if view.ball.vx >= 0:
        return 0  # it is going away, so wait in the middle
    return arrival(view.ball, view.paddle.x + view.ball.size / 2)
