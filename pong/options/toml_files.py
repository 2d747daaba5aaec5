"""Parses the TOML files that users edit: options, themes and courts.

Python's `tomllib` does the parsing. This module adds what a beginner needs: it accepts `True`
for `true`, and it turns a syntax error into advice, such as "Text needs quotes". tables.py then
checks the names and the values.
"""

import re
import tomllib
from collections.abc import Callable
from typing import Any

from pong.options.kinds import SettingKind, Switch
from pong.support.text import describe_character, is_printable_char, make_printable

# tomllib is very slow to read a name with thousands of dots (a.b.c...), so long lines are refused.
MAX_LINE_LENGTH = 1000  # characters
MAX_NESTING = 100  # levels; Python cannot print a much deeper value in an error message
MAX_QUOTED_LENGTH = 40  # characters of the user's text that an error message repeats
CURLY_QUOTES = "“”‘’"
TOO_DEEP_MESSAGE = "its brackets or names are nested too deeply"

STRING_OR_COMMENT = "|".join(
    [
        r'"""[\s\S]*?"""',  # a string of several lines, in double quotes
        r"'''[\s\S]*?'''",  # the same in single quotes
        r'"(?:\\.|[^"\\\n])*"',  # a string in double quotes, which may contain \"
        r"'[^'\n]*'",  # a string in single quotes
        r"#.*",  # a comment
    ]
)
# This matches strings and comments as well, so that a "True" inside one is skipped over.
BOOLEAN = re.compile(rf"{STRING_OR_COMMENT}|\b(?P<boolean>true|false)\b", re.IGNORECASE)

# Common mistakes:
UNQUOTED_COLOUR = re.compile(r"[=\[,]\s*(#[0-9a-fA-F]{6})\b")  # ball = #ff0000
DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+")  # 3,5
UNQUOTED_VALUE = re.compile(r"""[^"'“”‘’]+""")  # anything with no quotes in it
UNQUOTED_TEXT = re.compile(r"[\w/][\w/. -]*")  # COM3 or /dev/ttyACM0

# A function that returns the kind of the entry on a line with a syntax error, or None if it is
# unknown. It is given the entry's name, and the file's lines up to and including that line.
KindFinder = Callable[[str, list[str]], SettingKind | None]


class InvalidFileError(ValueError):
    """A file has a mistake in it.

    The message says what is wrong and what is allowed. The caller adds the name of the file.
    """


class RepeatedSectionError(InvalidFileError):
    """A heading such as `[wall]` appears twice, which TOML does not allow.

    It has its own class so that the code that reads court files can catch it and add advice.
    """


def read_toml(data: bytes, find_kind: KindFinder) -> dict[str, Any]:
    """Parse the bytes of a TOML file. Raise InvalidFileError, with advice, for a mistake."""
    text = _decode(data)
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE_LENGTH:
            raise InvalidFileError(f"line {number} is longer than {MAX_LINE_LENGTH} characters")
    try:
        document = tomllib.loads(lowercase_booleans(text))
    except RecursionError:
        raise InvalidFileError(TOO_DEEP_MESSAGE) from None
    except tomllib.TOMLDecodeError as error:
        raise _explain_syntax_error(error, lines, find_kind) from None
    if _is_deeper_than(document, MAX_NESTING):
        raise InvalidFileError(TOO_DEEP_MESSAGE)
    return document


def lowercase_booleans(text: str) -> str:
    """Change Python's `True` and `False` to TOML's `true` and `false`.

    Strings and comments stay as they are.
    """

    def replace(match: re.Match[str]) -> str:
        return match[0].lower() if match["boolean"] else match[0]

    return BOOLEAN.sub(replace, text)


def as_toml(value: object) -> str:
    """Return a string, a bool or a number as it is written in a TOML file."""
    if isinstance(value, str):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        return f'"{escaped}"'
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value)


def shorten(text: str) -> str:
    """Return the user's text, cut short and made safe to show in an error message."""
    start = make_printable(text[:MAX_QUOTED_LENGTH], "?")
    return start + "..." if len(text) > MAX_QUOTED_LENGTH else start


def find_odd_character(text: str, *, allow_symbols: bool = False) -> str | None:
    """Describe the first character that probably came from pasting, or return None.

    Text that is copied from a web page can hold characters that look right but are not. Those are
    called *odd* here. An invisible character is always odd. Unless `allow_symbols` is true, so is
    anything outside ASCII that is not a letter, such as a long dash in place of a minus sign.
    """
    for char in text:
        if char in "\t\r" or char in CURLY_QUOTES:  # curly quotes get their own advice
            continue
        is_symbol = not char.isascii() and not char.isalpha()
        if not is_printable_char(char) or (is_symbol and not allow_symbols):
            return f"the character {describe_character(char)}"
    return None


def _decode(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")  # this skips the byte order mark that Notepad may add
    except UnicodeDecodeError:
        raise InvalidFileError("it is not UTF-8 text; save it as UTF-8") from None
    if "\r" in text and "\n" not in text:
        raise InvalidFileError("its lines end in a bare CR; save it with LF or CRLF line ends")
    return text


def _is_deeper_than(value: object, levels: int) -> bool:
    """Return whether a value has more levels of lists and dicts than this. `[[1]]` has two."""
    if not isinstance(value, dict | list):
        return False
    if levels == 0:
        return True
    items = value.values() if isinstance(value, dict) else value
    return any(_is_deeper_than(item, levels - 1) for item in items)


def _explain_syntax_error(
    error: tomllib.TOMLDecodeError, lines: list[str], find_kind: KindFinder
) -> InvalidFileError:
    """Return an error that quotes the wrong line, and says how to correct it."""
    # tomllib gives the details only as text, such as "Invalid value (at line 2, column 9)" or
    # "Unterminated string (at end of document)".
    problem, _, position = str(error).rpartition(" (at ")
    digits = re.search(r"\d+", position)
    line_number = int(digits[0]) if digits else len(lines)
    line = lines[line_number - 1]
    advice = _advise_on_line(line, problem) or _advise_on_value(lines[:line_number], find_kind)
    message = f"line {line_number} ({shorten(line.strip())}) is not valid TOML: {problem}. {advice}"
    if problem.startswith("Cannot declare"):  # tomllib's words for a repeated heading
        return RepeatedSectionError(message)
    return InvalidFileError(message)


def _advise_on_line(line: str, problem: str) -> str | None:
    """Return advice for a mistake that can be seen without knowing the entry, or else None."""
    if "\0" in line:  # UTF-16 text has many zero bytes
        return "Save the file as UTF-8"
    # Symbols are fine inside strings and comments, so look for those only in the rest of the line.
    # Then look for invisible characters in the whole line.
    odd_character = find_odd_character(re.sub(STRING_OR_COMMENT, "", line))
    if not odd_character:
        odd_character = find_odd_character(line, allow_symbols=True)
    if odd_character:
        return f"It has {odd_character}; type the line again"
    if "twice" in problem or "overwrite" in problem:
        return "Each section and each setting may appear only once"
    if "\\" in line:
        return "Put text that has a backslash in 'single quotes'"
    if colour := UNQUOTED_COLOUR.search(line):
        return f'A colour needs quotes: "{colour[1]}"'
    return None


def _advise_on_value(lines: list[str], find_kind: KindFinder) -> str:
    """Return advice on how to write the value on the last of these lines."""
    without_comment = lines[-1].partition("#")[0]
    name, _, value = without_comment.partition("=")
    name = name.strip()
    value = value.strip()
    if DECIMAL_COMMA.fullmatch(value):
        return "Write a number with a point, and with no comma"
    kind = find_kind(name, lines)
    if kind and UNQUOTED_VALUE.fullmatch(value):
        try:
            kind.parse(value)
        except ValueError:  # the value would be wrong even in quotes, so don't suggest them
            return f"{shorten(name)} must be {kind.allowed}"
    if isinstance(kind, Switch):
        return "Write true or false"
    if UNQUOTED_TEXT.fullmatch(value):
        return f'Text needs quotes: {shorten(name)} = "{shorten(value)}"'
    return 'Write name = value, with text in "straight quotes"'
