"""Measures, wraps and renders ordinary text. (The game's block letters are in letters.py.)

*Kerning* is a font's rule for the gap between two particular letters. In pygame's default font,
it pushes pairs such as "ax" and "kn" a tenth of a letter apart, and pygame cannot turn it off. So
this module places that font's letters itself, one by one. Letters that the default font lacks are
drawn in a fallback font.

This is too slow to do in every frame, so the results are cached. Some lengths are in *ems*: one
em is the size of the text, so 0.5 em is 10 pixels if the text is 20 pixels high.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

import pygame

from pong.support.text import JOINERS, make_printable
from pong.view.fonts import DEFAULT_FONT, FALLBACK_SIZE, find_font, load_fallback_font, load_font

MEASURING_SIZE = 500  # pixels; at small sizes, the width of a letter is rounded too much
# Small text is drawn larger and then scaled down, so that its letters are evenly spaced.
# The *zoom* is the smallest whole number that brings the text up to DRAWING_SIZE or more. For
# example, text of 20 pixels has a zoom of 3, and is drawn at 60 pixels.
DRAWING_SIZE = 56  # pixels
MAX_ZOOM = 4

# The layout of the picture of one line, in ems. It puts capital letters in the middle.
PICTURE_HEIGHT = 1.4
BASELINE = 1.06  # from the top down to the line that the letters stand on
MARGIN = 0.06  # at the left and at the right

VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f]")  # invisible; they choose a style of emoji

# `Font.metrics` gives a tuple of measurements for each character, or None if it has none. These
# are indexes into that tuple.
MIN_X = 0  # where the character's left edge is
MAX_Y = 3  # how far its top is above the baseline
ADVANCE = 4  # how far to move right before drawing the next character


class Piece(NamedTuple):
    """A part of a line that pygame renders in one call.

    In the default font, a piece is one letter. Neighbouring letters that use the same fallback
    font form one piece, because their shapes may be connected, as they are in Arabic.
    """

    text: str
    font_path: str
    width: float  # ems


@lru_cache(maxsize=192)
def render_line(text: str, size: int, colour: str, max_width: int) -> pygame.Surface:
    """Return a picture of one line of text. `size` and `max_width` are in pixels.

    Text that is too wide is drawn smaller, down to two thirds of `size`. If it still doesn't fit,
    its end is replaced with "…".
    """
    text, size = _shrink_to_fit(text, size, max_width)
    picture_width = ceil((width_in_ems(text) + 2 * MARGIN) * size)
    picture_height = ceil(PICTURE_HEIGHT * size)

    zoom = min(MAX_ZOOM, ceil(DRAWING_SIZE / size))
    zoomed_size = size * zoom
    zoomed = pygame.Surface((picture_width * zoom, picture_height * zoom), pygame.SRCALPHA)
    # The background is transparent but has the text's colour. Black would darken the edges of
    # the letters when they are scaled down.
    zoomed.fill((*pygame.Color(colour)[:3], 0))

    baseline = round(BASELINE * size) * zoom
    x = MARGIN  # ems
    for piece in _split_into_pieces(text):
        picture, x_offset, ascent = _render_piece(piece, zoomed_size, colour)
        zoomed.blit(picture, (round(x * zoomed_size + x_offset), baseline - ascent))
        x += piece.width
    return pygame.transform.smoothscale(zoomed, (picture_width, picture_height))


@lru_cache(maxsize=32)
def wrap(text: str, size: int, max_width: int) -> tuple[str, ...]:
    """Split text into lines that fit in `max_width` pixels, when it is `size` pixels high.

    A word is never split, so one that is too long gets a line of its own.
    """
    lines: list[str] = []
    for paragraph in text.splitlines():
        lines.append("")
        words = paragraph.split()
        # Keep the last two words together, because one word looks lost on a line of its own.
        ending = " ".join(words[-2:])
        if len(words) > 3 and width_in_ems(ending) * size <= max_width:
            words[-2:] = [ending]
        for word in words:
            longer_line = f"{lines[-1]} {word}".lstrip()
            if not lines[-1] or width_in_ems(longer_line) * size <= max_width:
                lines[-1] = longer_line
            else:
                lines.append(word)
    return tuple(lines)


def width_in_ems(text: str) -> float:
    """Return the width of one line of text, in ems. Multiply it by the size to get pixels."""
    return sum(piece.width for piece in _split_into_pieces(text))


def _shrink_to_fit(text: str, size: int, max_width: int) -> tuple[str, int]:
    """Return the text and its size, reduced if necessary so that it fits in `max_width` pixels."""
    if width_in_ems(text) * size > max_width:
        min_size = max(1, size * 2 // 3)
        size = max(min_size, int(max_width / width_in_ems(text)))
    while width_in_ems(text) * size > max_width and len(text) > 1:
        text = text[:-2] + "…"  # one character shorter each time: "Hello", "Hel…", "He…"
    return text, size


@lru_cache(maxsize=16)
def _split_into_pieces(text: str) -> list[Piece]:
    """Choose a font for each letter of a line, and return the line as measured pieces."""
    letters = _split_into_letters(text)
    font_paths = [find_font(letter) for letter in letters]
    # A space between two words in one font gets that font too. Words that are read from right to
    # left then stay in one piece, which keeps them in the right order.
    for index in range(1, len(letters) - 1):
        if letters[index] == " " and font_paths[index - 1] == font_paths[index + 1]:
            font_paths[index] = font_paths[index - 1]

    pieces: list[Piece] = []
    for path, pairs in groupby(zip(font_paths, letters, strict=True), key=lambda pair: pair[0]):
        same_font_letters = [letter for _, letter in pairs]
        if path == DEFAULT_FONT:
            next_letters = [*same_font_letters[1:], ""]
            pieces += map(_default_font_piece, same_font_letters, next_letters)
        else:
            pieces.append(_fallback_font_piece("".join(same_font_letters), path))
    return pieces


def _split_into_letters(text: str) -> list[str]:
    """Split text into letters. A letter can be several characters, such as "x" and an accent."""
    letters: list[str] = []
    # NFC is the form of Unicode in which "e" and an accent become the single character "é".
    for char in VARIATION_SELECTORS.sub("", unicodedata.normalize("NFC", text)):
        is_accent = unicodedata.category(char).startswith("M")  # Unicode calls it a mark
        # Like an accent, a joiner belongs to the letter before it.
        if is_accent or char in JOINERS:
            previous = letters.pop() if letters else " "
            letters.append(previous + char)
        elif char.isspace():
            letters.append(" ")
        else:
            letters.append(make_printable(char, "?"))
    return letters


@lru_cache(maxsize=2048)
def _default_font_piece(letter: str, next_letter: str) -> Piece:
    """Measure a letter. Kerning may pull the next one closer, as in "To", but not push it away."""
    font = load_font(DEFAULT_FONT, MEASURING_SIZE)
    metrics = font.metrics(letter)[0]
    plain_width = metrics[ADVANCE] if metrics else font.size(letter)[0]
    kerned_width = font.size(letter + next_letter)[0] - font.size(next_letter)[0]
    return Piece(letter, DEFAULT_FONT, min(plain_width, kerned_width) / MEASURING_SIZE)


def _fallback_font_piece(text: str, font_path: str) -> Piece:
    """Measure text in a fallback font. Those are always loaded at `FALLBACK_SIZE` pixels."""
    width_in_pixels, _ = load_fallback_font(font_path, text).size(text)
    return Piece(text, font_path, width_in_pixels / FALLBACK_SIZE)


@lru_cache(maxsize=32)  # a line of text has the same letters many times
def _render_piece(piece: Piece, size: int, colour: str) -> tuple[pygame.Surface, float, int]:
    """Return a picture of a piece, and two distances in pixels that say where it goes.

    The first distance is an x offset: 0, or negative if the letter sticks out to the left, as "j"
    can. The second is the *ascent*: how far the top of the picture is above the baseline.
    """
    in_default_font = piece.font_path == DEFAULT_FONT
    if in_default_font:
        font = load_font(DEFAULT_FONT, size)
    else:
        font = load_fallback_font(piece.font_path, piece.text)
    if font.size(piece.text)[0] == 0:  # pygame refuses to render text that has no width
        return pygame.Surface((0, 0)), 0, 0

    smooth_edges = True
    picture = font.render(piece.text, smooth_edges, colour)
    all_metrics = [metrics for metrics in font.metrics(piece.text) if metrics]
    ascent = max([font.get_ascent(), *(metrics[MAX_Y] for metrics in all_metrics)])
    if in_default_font:
        x_offset = min(0, all_metrics[0][MIN_X]) if all_metrics else 0
        return picture, x_offset, ascent
    scale = size / FALLBACK_SIZE
    return pygame.transform.smoothscale_by(picture, scale), 0, round(ascent * scale)
