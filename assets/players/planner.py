"""Tries 21 points of contact, for the return that lands furthest from the rival."""

from predictor import arrival

STEEPNESS = 1.2  # of a return from the very end of a paddle, unless the options change it


def move(view):
    ball, paddle, rival = view
    if ball.vx >= 0:
        return 0  # it is going away, so wait in the middle
    y = arrival(ball, paddle.x + ball.size / 2)
    reach = (paddle.length + ball.size) / 2
    lowest = 300 - paddle.length / 2

    def distance_from_rival(paddle_y):
        slope = STEEPNESS * (y - paddle_y) / reach
        returned = ball._replace(x=paddle.x, y=y, vx=1, vy=slope)
        return abs(arrival(returned, rival.x) - rival.y)

    places = [y + reach * 0.09 * n for n in range(-10, 11)]
    return max((max(-lowest, min(lowest, place)) for place in places), key=distance_from_rival)
