"""Text from a file or a device, made safe to show."""

from unicodedata import category, name, normalize

JOINERS = "\u200c\u200d"  # part of a word in Persian and other scripts, and of some emoji


def is_visible(char: str) -> bool:
    """Any kind of space is; what shows nothing, or a terminal would obey, is not."""
    return char.isprintable() or category(char) == "Zs" or char in JOINERS


def printable(text: str, instead: str = "") -> str:
    return "".join(char if is_visible(char) else instead for char in text)


def describe_character(char: str) -> str:
    """For a character that is invisible, or looks like another."""
    return f"U+{ord(char):04X} {name(char, '')}".rstrip()


def normalize_text(text: str) -> str:
    """The same for names that people take to be the same. macOS stores é as e and an accent."""
    return normalize("NFC", text.strip().lower())
