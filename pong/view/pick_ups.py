"""Draws the pick-ups: those that are waiting, and those that have been won.

One that is won flies into its winner's half, and shows its name there in large letters. That is
where the ball has just come from, so it hides nothing. Then it shrinks into the corner, and stays.

Every movement is worked out from the pick-up's age, so nothing is remembered between frames.
Lengths are in court units, and times in ticks.
"""

from pong.game.collision import Rect
from pong.game.court import Court
from pong.game.objects import LEFT, RIGHT, direction_of
from pong.game.pick_up import PickUp
from pong.view.canvas import Canvas

CAPTION_WIDTH = 124  # under one that is waiting

GROW_TICKS = 18  # for one that has just appeared
FLIGHT_TICKS = 24
SHOW_TICKS = 150  # from being won until it leaves for the corner

SHOW_X = 185  # each x is a distance to the left or to the right of the net
SHOW_Y = 150
SHOW_SCALE = 1.4
NAME_WIDTH = 330
CORNER_X = 322
CORNER_Y = 276
CORNER_SCALE = 0.55
CORNER_SPACING = 47

PICTURE_SCALE = 0.84  # leaves a margin around the picture
CORNER_RADIUS = 8  # in a theme with round shapes
QUESTION_MARK = ".###. ##.## ...## ..##. ..##. ..... ..##."


def draw_pick_ups(canvas: Canvas, court: Court) -> None:
    """Draw all of a court's pick-ups."""
    for side in (LEFT, RIGHT):
        won = [pick_up for pick_up in court.won_pick_ups if pick_up.side == side]
        for place, pick_up in enumerate(won):
            _draw_won(canvas, pick_up, place, is_newest=pick_up is won[-1])
    for pick_up in court.pick_ups:
        dot = _scaled(pick_up, pick_up.x, pick_up.y, scale=0.1)
        _draw_tile(canvas, pick_up, _glide(dot, pick_up, pick_up.age / GROW_TICKS))
        if pick_up.age >= GROW_TICKS:
            name_y = pick_up.bottom + 17
            canvas.draw_text(pick_up.name, pick_up.x, name_y, size=20, width=CAPTION_WIDTH)


def _draw_won(canvas: Canvas, pick_up: PickUp, place: int, *, is_newest: bool) -> None:
    """Draw a pick-up that has been won. `place` is 0 for the first one that its side won."""
    direction = direction_of(pick_up.side)
    shown = _scaled(pick_up, direction * SHOW_X, SHOW_Y, SHOW_SCALE)
    corner_x = direction * max(0, CORNER_X - place * CORNER_SPACING)
    in_corner = _scaled(pick_up, corner_x, CORNER_Y, CORNER_SCALE)
    if not is_newest or pick_up.age >= SHOW_TICKS + FLIGHT_TICKS:
        # It has no tile now, which could hide the ball.
        _draw_picture(canvas, pick_up, in_corner, _colour_of(canvas, pick_up))
    elif pick_up.age >= SHOW_TICKS:
        fraction = (pick_up.age - SHOW_TICKS) / FLIGHT_TICKS
        _draw_tile(canvas, pick_up, _glide(shown, in_corner, fraction))
    else:
        _draw_tile(canvas, pick_up, _glide(pick_up, shown, pick_up.age / FLIGHT_TICKS))
        colour = _colour_of(canvas, pick_up)
        name_y = shown.bottom + 28
        canvas.draw_text(
            pick_up.name, shown.x, name_y, 28, colour, width=NAME_WIDTH, block_letters=True
        )


def _draw_tile(canvas: Canvas, pick_up: PickUp, rect: Rect) -> None:
    """Draw a pick-up's picture on a bright rectangle."""
    theme = canvas.theme
    radius = CORNER_RADIUS if theme.round else 0
    canvas.draw_fixed_size_rect(rect, _colour_of(canvas, pick_up), radius=radius)
    _draw_picture(canvas, pick_up, rect, theme.panel)


def _draw_picture(canvas: Canvas, pick_up: PickUp, rect: Rect, colour: str) -> None:
    area = _scaled(rect, rect.x, rect.y, PICTURE_SCALE)
    canvas.draw_blocks(pick_up.picture.strip() or QUESTION_MARK, area, colour)


def _colour_of(canvas: Canvas, pick_up: PickUp) -> str:
    """Return one of the theme's brick colours. The ball's own is left out, as it would hide it."""
    theme = canvas.theme
    colours = [colour for colour in theme.bricks if colour != theme.ball] or [theme.faint]
    return colours[pick_up.colour_number % len(colours)]


def _scaled(rect: Rect, x: float, y: float, scale: float) -> Rect:
    return Rect(x, y, rect.width * scale, rect.height * scale)


def _glide(start: Rect, end: Rect, fraction: float) -> Rect:
    """Return a rectangle on its way from `start` (at 0) to `end` (at 1). It slows as it arrives."""
    rest = (1 - min(1, fraction)) ** 2
    return Rect(
        end.x + (start.x - end.x) * rest,
        end.y + (start.y - end.y) * rest,
        end.width + (start.width - end.width) * rest,
        end.height + (start.height - end.height) * rest,
    )
