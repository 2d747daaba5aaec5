"""A theme in which every part has its own colour, and a canvas that needs no window."""

import pygame

from pong.view.canvas import Canvas
from pong.view.theme import Theme

THEME = Theme(
    court="#000000",
    surround="#010101",
    ball="#ffffff",
    paddles=("#ff0000", "#0000ff"),
    lines="#020202",
    score="#00ff00",
    bricks=("#100000", "#200000", "#300000"),
    panel="#030303",
    text="#c8c8c8",
    faint="#040404",
    accent="#050505",
)


def make_canvas(scale=1, **theme_changes):
    """Return an empty canvas. At scale 1, the court's (0, 0) is at pixel (400, 300)."""
    pygame.font.init()
    return Canvas([], THEME._replace(**theme_changes), (0, 0, 800 * scale, 600 * scale))


def drawn(canvas):
    """Return the area and the colour or picture of each sprite."""
    return [(area, content) for area, content, _, _ in canvas.sprites]


def areas(canvas):
    return [area for area, _ in drawn(canvas)]
