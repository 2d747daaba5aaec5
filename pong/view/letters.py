"""Reads the game's own block letters from assets/letters.txt, and renders text with them.

In that file, a line names some characters, and the next seven lines show them side by side:

    L    T
    #..  ###
    #..  .#.
    (five more rows)

Each # is drawn as a small square, and each dot is left empty. More groups of eight lines follow.
Blank lines are ignored.
"""

from functools import cache, lru_cache

import pygame

from pong.support.files import ASSETS, PongError, file_error, read_file

ROWS = 7  # in every letter
FILLED = "#"
EMPTY = "."
SPACE = (EMPTY * 2,) * ROWS  # the letter for " ": two empty columns
MAX_FILE_KB = 16  # kilobytes; a larger file is refused

Letter = tuple[str, ...]  # its rows, from the top


def parse_letters(text: str) -> dict[str, Letter]:
    """Return the letter for each character in the text of a letters file, and one for a space.

    Raise `ValueError` if the text does not have the form shown at the top of this module.
    """
    numbered_lines = [
        (number, line.split())
        for number, line in enumerate(text.splitlines(), start=1)
        if line.strip()
    ]
    letters = {" ": SPACE}
    for start in range(0, len(numbered_lines), ROWS + 1):
        line_number, characters = numbered_lines[start]
        rows = [row for _, row in numbered_lines[start + 1 : start + 1 + ROWS]]
        if len(rows) < ROWS or any(len(row) != len(characters) for row in rows):
            raise ValueError(f"each character in line {line_number} needs {ROWS} rows under it")
        for column, character in enumerate(characters):
            letter = tuple(row[column] for row in rows)
            if not _is_valid(letter):
                raise ValueError(f"the rows of {character} must be equally long, and only # and .")
            letters[character] = letter
    return letters


def _is_valid(letter: Letter) -> bool:
    row_lengths = {len(row) for row in letter}
    symbols = set("".join(letter))
    return len(row_lengths) == 1 and symbols <= {FILLED, EMPTY}


@cache
def load_letters() -> dict[str, Letter]:
    """Return the letters from assets/letters.txt. Raise PongError if it is missing or broken."""
    path = ASSETS / "letters.txt"
    try:
        # "utf-8-sig" is UTF-8, but skips the invisible mark that Notepad may put at the start.
        return parse_letters(read_file(path, MAX_FILE_KB).decode("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise file_error("letters", path, error) from error


@cache
def _available_letters() -> dict[str, Letter]:
    """Return the letters, or none if their file is broken, so that the ordinary font is used."""
    try:
        return load_letters()
    except PongError:
        return {}


@lru_cache(maxsize=48)
def render_line(text: str, size: int, colour: str, max_width: int) -> pygame.Surface | None:
    """Return a picture of text in capitals, about `size` pixels high, or less if it is too wide.

    Return None if the text is empty, has a character with no block letter, or cannot fit in
    `max_width` pixels. The result is cached, because the same text is drawn in every frame.
    """
    letters = _available_letters()
    text = text.upper()
    if not text or any(char not in letters for char in text):
        return None
    # Put the letters side by side, with one empty column between each two.
    rows = [EMPTY.join(letters[char][row] for char in text) for row in range(ROWS)]
    # Whole pixels keep the edges sharp.
    block_size = min(round(size / ROWS), max_width // len(rows[0]))
    return _render_blocks(rows, block_size, colour) if block_size >= 1 else None


@lru_cache(maxsize=64)
def render_picture(text: str, max_width: int, max_height: int, colour: str) -> pygame.Surface:
    """Return the largest picture that fits, from rows of # and . with white space between them."""
    rows = text.split()
    columns = max(len(row) for row in rows)
    block_size = max(1, min(max_width // columns, max_height // len(rows)))
    return _render_blocks(rows, block_size, colour)


def _render_blocks(rows: list[str], block_size: int, colour: str) -> pygame.Surface:
    columns = max(len(row) for row in rows)
    picture = pygame.Surface((columns * block_size, len(rows) * block_size), pygame.SRCALPHA)
    parsed_colour = pygame.Color(colour)  # once, rather than in every call of `fill`
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol == FILLED:
                block = (x * block_size, y * block_size, block_size, block_size)
                picture.fill(parsed_colour, block)
    return picture
