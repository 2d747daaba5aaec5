"""The game's own block letters, which are drawn in assets/letters.txt."""

from functools import cache, lru_cache

import pygame

from pong.support.files import ASSETS, file_error, read_file

ROWS = 7
BLOCK, GAP = "#", "."
SPACE = (GAP * 2,) * ROWS
MAX_KB = 16

Letter = tuple[str, ...]  # its rows, from the top


def parse_letters(text: str) -> dict[str, Letter]:
    """A line of characters, then their rows side by side, and so on. Raises ValueError."""
    lines = [(n, line.split()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    letters = {" ": SPACE}
    for first in range(0, len(lines), ROWS + 1):
        (number, names), *rows = lines[first : first + ROWS + 1]
        if len(rows) < ROWS or any(len(row) != len(names) for _, row in rows):
            raise ValueError(f"each character in line {number} needs {ROWS} rows under it")
        for place, name in enumerate(names):
            letter = letters[name] = tuple(row[place] for _, row in rows)
            if len(set(map(len, letter))) > 1 or set("".join(letter)) - {BLOCK, GAP}:
                raise ValueError(f"the rows of {name} must be equally long, and only # and .")
    return letters


@cache
def load_letters() -> tuple[dict[str, Letter], str]:
    """With what is wrong, if anything is. Then there are none, and the body font stands in."""
    path = ASSETS / "letters.txt"
    try:
        return parse_letters(read_file(path, MAX_KB).decode("utf-8-sig")), ""
    except (OSError, ValueError) as error:
        return {}, str(file_error("letters", path, error))


@lru_cache(maxsize=48)
def line(words: str, pixels: int, colour: str, most_width: int) -> pygame.Surface | None:
    """In capitals about `pixels` high, or None if a letter is lacking or they cannot fit."""
    letters, _ = load_letters()
    if not words or not set(words.upper()) <= letters.keys():
        return None
    rows = [GAP.join(letters[char][row] for char in words.upper()) for row in range(ROWS)]
    cell = min(round(pixels / ROWS), most_width // len(rows[0]))  # whole pixels stay sharp
    if cell < 1:
        return None
    picture = pygame.Surface((len(rows[0]) * cell, ROWS * cell), pygame.SRCALPHA)
    ink = pygame.Color(colour)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark == BLOCK:
                picture.fill(ink, (x * cell, y * cell, cell, cell))
    return picture
