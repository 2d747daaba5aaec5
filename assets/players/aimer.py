"""Meets the ball off centre, which sends it off at an angle: away from the rival."""

from predictor import arrival


def move(view):
    if view.ball.vx >= 0:
        return 0  # it is going away, so wait in the middle
    y = arrival(view.ball, view.paddle.x + view.ball.size / 2)
    off_centre = view.paddle.length / 3
    return y + off_centre if view.rival.y > 0 else y - off_centre
