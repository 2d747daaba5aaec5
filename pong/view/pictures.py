"""Small pictures, made for the size in pixels at which they are shown, and never stretched.

They are cached, which also lets the window see that a sprite has not changed.
"""

from functools import lru_cache
from pathlib import Path

import pygame

OVERSAMPLE = 4  # for a smooth edge on a round shape
EVEN_FROM = 60  # pixels
FONT = Path(pygame.__file__).with_name("freesansbold.ttf")  # by path, which loads 4 ms sooner
FONT_LIMIT = "the font has only Latin, Greek and Cyrillic letters."
NO_SUCH_CHARACTER = "\ue000"


def _tinted(colour: str, alpha: int) -> pygame.Color:
    tint = pygame.Color(colour)
    tint.a = alpha
    return tint


@lru_cache(maxsize=256)
def shape(
    width: int, height: int, colour: str, alpha: int, radius: int, glow: int
) -> pygame.Surface:
    """A box with rounded corners, and `glow` pixels of halo on every side."""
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


@lru_cache(maxsize=24)
def font(pixels: int) -> pygame.font.Font:
    return pygame.font.Font(FONT, max(2, pixels))


@lru_cache(maxsize=128)
def text(words: str, pixels: int, colour: str, most_width: int) -> pygame.Surface:
    """One line. If it is too wide, it is drawn smaller, and at last cut short."""
    words, smallest = _safe(words), max(1, pixels * 2 // 3)
    while _width(words, pixels) > most_width and len(words) > 1:
        if pixels > smallest:
            pixels -= max(1, pixels // 12)
        else:
            words = words[:-2] + "…"
    if not _width(words, pixels):
        return pygame.Surface((0, 0))
    zoom = _zoom(pixels)
    large = font(pixels * zoom).render(words, True, colour)
    return pygame.transform.smoothscale(large, [round(side / zoom) for side in large.get_size()])


@lru_cache(maxsize=32)
def wrap(words: str, pixels: int, most_width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in words.splitlines():
        lines.append("")
        for word in paragraph.split():
            joined = f"{lines[-1]} {word}".lstrip()
            if not lines[-1] or _width(_safe(joined), pixels) <= most_width:
                lines[-1] = joined
            else:
                lines.append(word)
    return tuple(lines)


@lru_cache(maxsize=16)
def can_draw(words: str) -> bool:
    def look(char: str) -> bytes:  # after a letter, because pygame cannot draw an accent alone
        return pygame.image.tobytes(font(20).render("x" + char, True, "white"), "RGBA")

    return _safe(words) == words and look(NO_SUCH_CHARACTER) not in map(look, words)


def _zoom(pixels: int) -> int:
    """The font spaces its letters unevenly at small sizes, so those are drawn large and reduced."""
    return min(OVERSAMPLE, max(1, EVEN_FROM // pixels))


def _width(words: str, pixels: int) -> float:
    return font(pixels * _zoom(pixels)).size(words)[0] / _zoom(pixels)


def _safe(words: str) -> str:
    """Without the characters that make pygame raise."""
    return "".join(char if char.isprintable() and char <= "\uffff" else "?" for char in words)
