"""Ordinary text, in the font that pygame ships and, for letters that it lacks, the system's.

That font's kerning table pushes pairs such as "ax" and "kn" a tenth of a letter apart, and pygame
cannot turn kerning off. So its letters are placed here, one by one.
"""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import NamedTuple

import pygame

from pong.support.text import JOINERS, printable

SHIPPED = str(Path(pygame.__file__).with_name("freesansbold.ttf"))  # by path: 4 ms sooner
MEASURED_AT = 500  # pixels; at small sizes a letter's width is rounded too coarsely
BORROWED_AT = 109  # pixels; fonts of coloured emoji come in this size only
DRAWN_AT, MAX_ZOOM = 56, 4  # small text is drawn near this many pixels high, and reduced
# A script's code is mostly the start of its name, as "Arab" is. These are not.
SCRIPTS = {"Tami": "Taml", "Guja": "Gujr", "Gurm": "Guru", "Kann": "Knda", "Mala": "Mlym"}
# Of a line's picture, times the size of the text. Capitals come out in its middle.
HEIGHT, BASELINE, MARGIN = 1.4, 1.06, 0.06


class Piece(NamedTuple):
    """One letter of the shipped font, or a run of another's, whose letters may join."""

    words: str
    path: str
    width: float  # times the size of the text


@lru_cache(maxsize=192)
def line(words: str, pixels: int, colour: str, most_width: int) -> pygame.Surface:
    """If it is too wide, it is drawn smaller, and at last cut short."""
    if width(words) * pixels > most_width:
        pixels = max(1, pixels * 2 // 3, int(most_width / width(words)))
    while width(words) * pixels > most_width and len(words) > 1:
        words = words[:-2] + "…"
    zoom = min(MAX_ZOOM, ceil(DRAWN_AT / pixels))
    across, down = ceil((width(words) + 2 * MARGIN) * pixels), ceil(HEIGHT * pixels)
    large = pygame.Surface((across * zoom, down * zoom), pygame.SRCALPHA)
    large.fill((*pygame.Color(colour)[:3], 0))  # or reducing it would darken the edges
    size, x = pixels * zoom, MARGIN
    for piece in _pieces(words):
        picture, left, top = _draw(piece, size, colour)
        large.blit(picture, (round(x * size + left), round(BASELINE * pixels) * zoom - top))
        x += piece.width
    return pygame.transform.smoothscale(large, (across, down))


@lru_cache(maxsize=32)
def wrap(words: str, pixels: int, most_width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in words.splitlines():
        lines.append("")
        for word in paragraph.split():
            joined = f"{lines[-1]} {word}".lstrip()
            if not lines[-1] or width(joined) * pixels <= most_width:
                lines[-1] = joined
            else:
                lines.append(word)
    return tuple(lines)


def width(words: str) -> float:
    """As a multiple of the size of the text."""
    return sum(piece.width for piece in _pieces(words))


@lru_cache(maxsize=16)
def _pieces(words: str) -> list[Piece]:
    letters = _letters(words)
    paths = [_font_with(letter) for letter in letters]
    for n in range(1, len(letters) - 1):
        if letters[n] == " " and paths[n - 1] == paths[n + 1]:
            paths[n] = paths[n - 1]  # words that read from the right must stay in one run
    pieces: list[Piece] = []
    for path, group in groupby(zip(paths, letters, strict=True), key=lambda pair: pair[0]):
        run = [letter for _, letter in group]
        if path == SHIPPED:
            pieces += map(_shipped, run, [*run[1:], ""])
        else:
            joined = "".join(run)
            pieces.append(Piece(joined, path, _borrow(joined, path).size(joined)[0] / BORROWED_AT))
    return pieces


def _letters(words: str) -> list[str]:
    """Each with its accents, and without the marks that only choose a style of emoji."""
    letters: list[str] = []
    for char in re.sub("[\ufe00-\ufe0f]", "", unicodedata.normalize("NFC", words)):
        if unicodedata.category(char).startswith("M") or char in JOINERS:
            letters.append((letters.pop() if letters else " ") + char)
        else:
            letters.append(" " if char.isspace() else printable(char, "?"))
    return letters


@lru_cache(maxsize=2048)
def _shipped(letter: str, following: str) -> Piece:
    """Kerning may draw the following letter closer, as in "To", but not push it away."""
    font = _font(SHIPPED, MEASURED_AT)
    metrics = font.metrics(letter)[0]
    alone = metrics[4] if metrics else font.size(letter)[0]
    kerned = font.size(letter + following)[0] - font.size(following)[0]
    return Piece(letter, SHIPPED, min(alone, kerned) / MEASURED_AT)


def _draw(piece: Piece, size: int, colour: str) -> tuple[pygame.Surface, float, int]:
    """With where the picture begins: to the right of the pen, and above the baseline."""
    shipped = piece.path == SHIPPED
    font = _font(SHIPPED, size) if shipped else _borrow(piece.words, piece.path)
    if not font.size(piece.words)[0]:  # pygame would raise
        return pygame.Surface((0, 0)), 0, 0
    picture = font.render(piece.words, True, colour)
    metrics = list(filter(None, font.metrics(piece.words)))
    top = max([font.get_ascent(), *(each[3] for each in metrics)])
    if shipped:
        return picture, min(0, metrics[0][0]) if metrics else 0, top
    scale = size / BORROWED_AT
    return pygame.transform.smoothscale_by(picture, scale), 0, round(top * scale)


@lru_cache(maxsize=40)
def _font(path: str, pixels: int) -> pygame.font.Font:
    return pygame.font.Font(path, max(2, pixels))


def _borrow(words: str, path: str) -> pygame.font.Font:
    font = _font(path, BORROWED_AT)
    script = unicodedata.name(words[0], "Unknown")[:4].ljust(4).title()
    font.set_script(SCRIPTS.get(script, script))  # or Arabic letters, for one, would not join
    if hasattr(font, "set_direction"):  # not in pygame 2.6
        font.set_direction(pygame.DIRECTION_RTL if _from_right(words) else pygame.DIRECTION_LTR)
    return font


def _from_right(words: str) -> bool:
    return unicodedata.bidirectional(words[0]) in ("R", "AL")


@lru_cache(maxsize=1024)
def _font_with(letter: str) -> str:
    """If no font has it, the shipped one draws a box in its place."""
    if letter.isascii() or (_has(SHIPPED, letter) and not _from_right(letter)):
        return SHIPPED
    for name in sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, name)):
        path = pygame.font.match_font(name, bold=True)
        with suppress(pygame.error, OSError):  # not every font of a system can be used
            if path and _has(path, letter) and _font(path, BORROWED_AT):
                return path
    return SHIPPED


def _has(path: str, letter: str) -> bool:
    import pygame.freetype  # unlike pygame.font, it can tell a missing letter; few runs need it

    pygame.freetype.init()
    return all(pygame.freetype.Font(path, BORROWED_AT).get_metrics(letter.strip(JOINERS)))
