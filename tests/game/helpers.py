"""Small helpers that the game's tests share."""

from pong.game.objects import TICK, Command, direction_of
from tests.rig.matches import STILL, kinds, throw

BUTTON = [Command(button=True)] * 2


def fix_random(match, *values):
    """Make `match.random_signed` return these values in turn, and fail if it is called again."""
    match.random_signed = iter(values).__next__


def geometry(rect):
    return rect.x, rect.y, rect.width, rect.height


def edges(rect):
    """Return a rectangle's left, top, right and bottom."""
    return rect.x - rect.width / 2, rect.top, rect.x + rect.width / 2, rect.bottom


def velocity(ball):
    return ball.vx, ball.vy


def play_for(match, seconds, commands=STILL):
    """Play for this long, and return the kinds of the events."""
    event_kinds = []
    for _ in range(round(seconds / TICK)):
        event_kinds += kinds(match.step(commands))
    return event_kinds


def lose_rally(match, side):
    """Serve, put the ball in this side's goal, and return the kinds of that tick's events."""
    match.step(BUTTON)
    throw(match, direction_of(side) * 405, 200, direction_of(side) * 600, 0)
    return kinds(match.step(STILL))
