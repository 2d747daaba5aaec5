"""Small pictures, made for the size in pixels at which they are shown, and never stretched.

They are cached, which also lets the window see that a sprite has not changed.
"""

from functools import lru_cache

import pygame

OVERSAMPLE = 4  # for a smooth edge on a round shape


def _tinted(colour: str, alpha: int) -> pygame.Color:
    tint = pygame.Color(colour)
    tint.a = alpha
    return tint


@lru_cache(maxsize=256)
def shape(
    width: int, height: int, colour: str, alpha: int, radius: int, glow: int
) -> pygame.Surface:
    """A rectangle with rounded corners, and `glow` pixels of halo on every side."""
    picture = pygame.Surface((width + 2 * glow, height + 2 * glow), pygame.SRCALPHA)
    body = pygame.Rect(glow, glow, width, height)
    for spread in range(glow, 0, -1):
        strength = round(0.3 * alpha * (1 - spread / (glow + 1)) ** 2.5)
        halo = body.inflate(2 * spread, 2 * spread)
        pygame.draw.rect(picture, _tinted(colour, strength), halo, border_radius=spread + radius)
    if radius:
        large = pygame.Surface((width * OVERSAMPLE, height * OVERSAMPLE), pygame.SRCALPHA)
        large.fill(_tinted(colour, 0))
        pygame.draw.rect(large, _tinted(colour, alpha), large.get_rect(), 0, radius * OVERSAMPLE)
        picture.blit(pygame.transform.smoothscale(large, body.size), body)
    else:
        picture.fill(_tinted(colour, alpha), body)
    return picture


@lru_cache(maxsize=2)
def scan_lines(width: int, height: int, darkness: float) -> pygame.Surface:
    picture = pygame.Surface((width, height), pygame.SRCALPHA)
    pitch = max(3, round(height / 250))  # whole pixels, or the lines would form bands
    for y in range(0, height, pitch):
        picture.fill((0, 0, 0, round(255 * darkness)), (0, y, width, max(1, pitch // 3)))
    return picture


@lru_cache(maxsize=2)
def trace(
    points: tuple[int, ...], width: int, height: int, pen: int, colour: str
) -> pygame.Surface:
    picture = pygame.Surface((width, height), pygame.SRCALPHA)
    across = [(n * (width - 1) / (len(points) - 1), y) for n, y in enumerate(points)]
    pygame.draw.lines(picture, colour, False, across, pen)
    return picture


@lru_cache(maxsize=16)
def outline(width: int, height: int, colour: str, pen: int, radius: int) -> pygame.Surface:
    picture = pygame.Surface((width, height), pygame.SRCALPHA)
    pygame.draw.rect(picture, colour, picture.get_rect(), pen, radius)
    return picture


@lru_cache(maxsize=8)
def stripes(width: int, height: int, colour: str, between: str, pitch: int) -> pygame.Surface:
    """Slanting, like those of a road barrier."""
    picture = pygame.Surface((width, height))
    picture.fill(between)
    for x in range(width):
        for y in range(-x % pitch - pitch, height, pitch):
            picture.fill(colour, pygame.Rect(x, y, 1, pitch // 2 + 1).clip(picture.get_rect()))
    return picture
