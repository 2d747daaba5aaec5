"""Cleans up text from a file or a device, so that it is safe to show and easy to compare."""

import unicodedata

# The zero-width non-joiner and joiner. They show nothing themselves, but they are part of words
# in Persian and other languages, and part of some emoji.
JOINERS = "\u200c\u200d"
SPACE_CATEGORY = "Zs"  # Unicode's code for every kind of space, such as the no-break space


def is_printable_char(char: str) -> bool:
    """Return whether a character is safe to show.

    Spaces and `JOINERS` count as safe. Other characters that show nothing do not, and
    neither do control characters, which a terminal would take as commands.
    """
    return char.isprintable() or unicodedata.category(char) == SPACE_CATEGORY or char in JOINERS


def is_printable(text: str) -> bool:
    """Return whether every character of the text is safe to show."""
    return all(is_printable_char(char) for char in text)


def make_printable(text: str, replacement: str = "") -> str:
    """Return the text with `replacement` in place of each character that is not safe to show."""
    return "".join(char if is_printable_char(char) else replacement for char in text)


def describe_character(char: str) -> str:
    """Return a character's Unicode number and name, such as `U+00A0 NO-BREAK SPACE`.

    Messages use this for a character that is invisible, or that looks like another one.
    """
    name = unicodedata.name(char, "")
    return f"U+{ord(char):04X} {name}".rstrip()


def normalize_text(text: str) -> str:
    """Return the text in a standard form for comparing: in lower case, with no outer spaces.

    Accents are standardized too, because macOS stores é as two characters, an e and an accent.
    Unicode's form "NFC" joins those into one.
    """
    return unicodedata.normalize("NFC", text.strip().lower())
