"""Small helpers that the game's tests share."""

from pong.game.objects import TICK_SECONDS, Command, direction_of
from tests.rig.matches import NO_COMMANDS, event_kinds, place_ball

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


def play_for(match, seconds, commands=NO_COMMANDS):
    """Play for this long, and return the kinds of the events."""
    kinds = []
    for _ in range(round(seconds / TICK_SECONDS)):
        kinds += event_kinds(match.step(commands))
    return kinds


def lose_rally(match, side):
    """Serve, put the ball in this side's goal, and return the kinds of that tick's events."""
    match.step(BUTTON)
    place_ball(match, direction_of(side) * 405, 200, direction_of(side) * 600, 0)
    return event_kinds(match.step(NO_COMMANDS))
