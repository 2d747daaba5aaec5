"""Makes pictures of the shapes that are more than a plain rectangle. All lengths are in pixels.

Each picture is made at the size at which it is shown, so it is never stretched or blurred.

Every function is cached, so the same arguments give the very same `Surface` object. That saves
making it again in each frame. Also, window.py compares each frame with the one before, and does
not repaint a place that has the same object in both. Never draw on a picture that you get from
here, because it is shared.

A colour is a string such as "#ff8800". A surface made with `pygame.SRCALPHA` starts transparent.
"""

from functools import lru_cache

import pygame

OVERSAMPLE = 4  # a round shape is drawn this many times larger and scaled down, for a smooth edge
GLOW_OPACITY = 0.3  # next to the shape, as a fraction of the shape's own opacity
GLOW_FALLOFF = 2.5  # an exponent; the higher it is, the sooner the glow fades
SCAN_LINE_COUNT = 250  # roughly how many dark lines `scan_lines` draws
MIN_SCAN_LINE_SPACING = 3


def _with_opacity(colour: str, opacity: int) -> pygame.Color:
    result = pygame.Color(colour)
    result.a = opacity
    return result


@lru_cache(maxsize=256)
def rectangle(
    width: int, height: int, colour: str, opacity: int, radius: int, glow: int
) -> pygame.Surface:
    """Return a rectangle whose corners have this `radius`. `opacity` is from 0 to 255.

    The picture is `glow` pixels larger on every side, and has a soft halo there.
    """
    picture = pygame.Surface((width + 2 * glow, height + 2 * glow), pygame.SRCALPHA)
    body = pygame.Rect(glow, glow, width, height)
    # The halo is a stack of rectangles, from the largest and faintest inward.
    for distance in range(glow, 0, -1):
        closeness = 1 - distance / (glow + 1)
        halo_colour = _with_opacity(colour, round(GLOW_OPACITY * opacity * closeness**GLOW_FALLOFF))
        halo = body.inflate(2 * distance, 2 * distance)
        pygame.draw.rect(picture, halo_colour, halo, border_radius=distance + radius)

    body_colour = _with_opacity(colour, opacity)
    if radius:
        large = pygame.Surface((width * OVERSAMPLE, height * OVERSAMPLE), pygame.SRCALPHA)
        # Scaling down mixes each edge pixel with the transparent pixels next to it. Those are
        # black at first, which would darken the edge, so give them the shape's colour.
        large.fill(_with_opacity(colour, 0))
        pygame.draw.rect(large, body_colour, large.get_rect(), border_radius=radius * OVERSAMPLE)
        picture.blit(pygame.transform.smoothscale(large, body.size), body)
    else:
        picture.fill(body_colour, body)
    return picture


@lru_cache(maxsize=2)
def scan_lines(width: int, height: int, darkness: float) -> pygame.Surface:
    """Return horizontal dark lines like those of an old television. `darkness` is from 0 to 1."""
    picture = pygame.Surface((width, height), pygame.SRCALPHA)
    # If the spacing were not a whole number of pixels, the lines would form light and dark bands.
    spacing = max(MIN_SCAN_LINE_SPACING, round(height / SCAN_LINE_COUNT))
    thickness = spacing // 3
    for y in range(0, height, spacing):
        picture.fill((0, 0, 0, round(255 * darkness)), (0, y, width, thickness))
    return picture


@lru_cache(maxsize=2)
def line_graph(
    y_values: tuple[int, ...], width: int, height: int, thickness: int, colour: str
) -> pygame.Surface:
    """Return a line through two or more y values, spread evenly from the left edge to the right."""
    picture = pygame.Surface((width, height), pygame.SRCALPHA)
    last_index = len(y_values) - 1
    points = [(index * (width - 1) / last_index, y) for index, y in enumerate(y_values)]
    pygame.draw.lines(picture, colour, closed=False, points=points, width=thickness)
    return picture


@lru_cache(maxsize=16)
def outline(width: int, height: int, colour: str, thickness: int, radius: int) -> pygame.Surface:
    """Return the outline of a rectangle whose corners have this `radius`. It is empty inside."""
    picture = pygame.Surface((width, height), pygame.SRCALPHA)
    pygame.draw.rect(picture, colour, picture.get_rect(), thickness, radius)
    return picture


@lru_cache(maxsize=8)
def stripes(width: int, height: int, colour: str, background: str, spacing: int) -> pygame.Surface:
    """Return a rectangle with diagonal stripes, like a road barrier."""
    picture = pygame.Surface((width, height))
    picture.fill(background)
    stripe_height = spacing // 2 + 1
    for x in range(width):
        # In each column of pixels, the stripes are one pixel higher than in the column before.
        first_y = -x % spacing - spacing  # above the top edge, so that a part-stripe is drawn too
        for y in range(first_y, height, spacing):
            picture.fill(colour, pygame.Rect(x, y, 1, stripe_height).clip(picture.get_rect()))
    return picture
