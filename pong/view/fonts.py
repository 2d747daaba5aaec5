"""Loads fonts, and finds one that has a given letter.

Most text uses the *default font*, which comes with pygame. For a letter that it lacks, such as a
Chinese character or an emoji in a player's name, a *fallback font* is found among the fonts that
are installed on the computer.

A letter here is what a reader sees as one. It can be several characters, such as "x" and an
accent. A *script* is a writing system, such as Latin or Arabic.
"""

import os
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import pygame

from pong.support.text import JOINERS

# Loading it by its path is 4 ms faster than asking pygame for its default font.
DEFAULT_FONT = str(Path(pygame.__file__).with_name("freesansbold.ttf"))
# Coloured emoji fonts come in one size only. So every fallback font is loaded at that size, and
# body_text.py scales the picture of the text afterwards.
FALLBACK_SIZE = 109  # pixels
MIN_FONT_SIZE = 2  # pixels
# The default font has these, which the game's own text uses. Looking them up would slow the start.
KNOWN_SYMBOLS = set("·‹›…–")

# A script has a four-letter code. That is usually the start of its name, as "Arab" is for Arabic.
# These are the exceptions: Tamil, Gujarati, Gurmukhi, Kannada and Malayalam.
SCRIPT_CODES = {"Tami": "Taml", "Guja": "Gujr", "Gurm": "Guru", "Kann": "Knda", "Mala": "Mlym"}


@lru_cache(maxsize=40)
def load_font(path: str, size: int) -> pygame.font.Font:
    """Return the font in this file at a size in pixels. The file is read only the first time."""
    # Given a string, pygame would assume that the names of files are in UTF-8.
    return pygame.font.Font(os.fsencode(path), max(MIN_FONT_SIZE, size))


def load_fallback_font(path: str, text: str) -> pygame.font.Font:
    """Return a fallback font, set up for the script and the direction of this text."""
    font = load_font(path, FALLBACK_SIZE)
    # A character's name begins with its script, as in "ARABIC LETTER ALEF".
    script = unicodedata.name(text[0], "Unknown")[:4].ljust(4).title()
    font.set_script(SCRIPT_CODES.get(script, script))  # without it, Arabic letters would not join
    if hasattr(font, "set_direction"):  # pygame 2.6 does not have it
        direction = pygame.DIRECTION_RTL if _is_right_to_left(text) else pygame.DIRECTION_LTR
        font.set_direction(direction)
    return font


@lru_cache(maxsize=1024)
def find_font(letter: str) -> str:
    """Return the path of a font that has this letter.

    If no font has it, return the default font, which draws an empty rectangle in its place.
    """
    if letter.isascii() or letter in KNOWN_SYMBOLS:
        return DEFAULT_FONT
    # body_text.py places the default font's letters one by one, from left to right. A Hebrew word
    # would come out backwards, so it always needs a fallback font.
    if _has_letter(DEFAULT_FONT, letter) and not _is_right_to_left(letter):
        return DEFAULT_FONT
    # Try the sans-serif fonts first, because they look most like the default font.
    for name in sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, name)):
        path = pygame.font.match_font(name, bold=True)
        with suppress(pygame.error, OSError):  # pygame can't load every installed font
            if path and _has_letter(path, letter) and load_font(path, FALLBACK_SIZE):
                return path
    return DEFAULT_FONT


def _is_right_to_left(text: str) -> bool:
    # Unicode's codes: "R" is a right-to-left letter, as in Hebrew, and "AL" is an Arabic letter.
    return unicodedata.bidirectional(text[0]) in ("R", "AL")


def _has_letter(path: str, letter: str) -> bool:
    # Unlike pygame.font, pygame.freetype can tell that a letter is missing. It is seldom needed,
    # so it is not imported at start-up.
    import pygame.freetype

    pygame.freetype.init()
    # `get_metrics` gives each character's measurements, or None if the font lacks it. `JOINERS`
    # are invisible characters that say whether letters join up, so the font need not have them.
    font = pygame.freetype.Font(os.fsencode(path), FALLBACK_SIZE)
    return all(font.get_metrics(letter.strip(JOINERS)))
