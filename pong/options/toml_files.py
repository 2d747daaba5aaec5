"""Reading TOML as people save and type it. Options, themes and courts are all read through this."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from pong.options.kinds import SettingKind, Switch, Text
from pong.support.text import describe_character, is_visible, printable

LONGEST_LINE = 1000  # the parser's work grows with the square of a dotted key's length
MAX_NESTING = 100  # levels; Python cannot print, for a message, a value that is much deeper
CURLY = "“”‘’"  # quotes, which have their own advice
TOO_DEEP = "its brackets or names are nested too deeply"
# A text or a comment, which stays as it is; or else True or False.
QUOTED = r'''"""[\s\S]*?"""|\'{3}[\s\S]*?\'{3}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*'''
SWITCH = re.compile(rf"{QUOTED}|\b(true|false)\b", re.IGNORECASE)

Kinds = Mapping[str, SettingKind]
KindFinder = Callable[[str, list[str]], SettingKind | None]  # from a name, and the lines up to it


class InvalidFileError(ValueError):
    """What is wrong, and what is allowed. Whoever knows the file adds its name."""


def read_toml(data: bytes, kind_of: KindFinder) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidFileError("it is not UTF-8 text; save it as UTF-8") from None
    if "\r" in text and "\n" not in text:
        raise InvalidFileError("its lines end in a bare CR; save it with LF or CRLF line ends")
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        if len(line) > LONGEST_LINE:
            raise InvalidFileError(f"line {number} is longer than {LONGEST_LINE} characters")
    try:
        document = tomllib.loads(lowercase_booleans(text))
    except RecursionError:
        raise InvalidFileError(TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).rpartition(" (at ")
        number = int(found[0]) if (found := re.search(r"\d+", place)) else len(lines)
        raise InvalidFileError(
            f"line {number} ({short(lines[number - 1].strip())}) is not valid TOML:"
            f" {problem}. {_advice(lines[:number], problem, kind_of)}"
        ) from None
    if not _fits(document, MAX_NESTING):
        raise InvalidFileError(TOO_DEEP)
    return document


def lowercase_booleans(text: str) -> str:
    """TOML has only true and false, and everyone who has learnt Python types True and False."""
    return SWITCH.sub(lambda found: found[1].lower() if found[1] else found[0], text)


def _fits(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inside = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_fits(each, levels - 1) for each in inside)


def _advice(lines: list[str], problem: str, kind_of: KindFinder) -> str:
    """On the last of these lines."""
    line = lines[-1]
    if "\0" in line:
        return "Save the file as UTF-8"
    if odd := _odd_character(re.sub(QUOTED, "", line)) or _odd_character(line, in_text=True):
        return f"It has {odd}; type the line afresh"
    if "twice" in problem or "overwrite" in problem:
        return "Each section and each setting may appear only once"
    if "\\" in line:
        return "Put text that has a backslash in 'single quotes'"
    if colour := re.search(r"[=\[,]\s*(#[0-9a-fA-F]{6})\b", line):
        return f'A colour needs quotes: "{colour[1]}"'
    name, _, value = (part.strip() for part in line.partition("#")[0].partition("="))
    if re.fullmatch(r"[-+]?\d+,\d+", value):
        return "Write a number with a point, and with no comma"
    kind = kind_of(name, lines)
    if kind and re.fullmatch(r"""[^"'“”‘’]+""", value):
        try:
            kind.parse(value)
        except ValueError:
            return f"{short(name)} must be {kind.allowed}"
    if isinstance(kind, Switch):
        return "Write true or false"
    if re.fullmatch(r"[\w/][\w/. -]*", value):
        return f'Text needs quotes: {short(name)} = "{short(value)}"'
    return 'Write name = value, with text in "straight quotes"'


def _odd_character(text: str, *, in_text: bool = False) -> str:
    """The first that is invisible or, outside a text, that only looks like a sign or a space."""
    for char in text.replace("\t", "").replace("\r", ""):
        if not is_visible(char) or not (
            in_text or char.isascii() or char.isalpha() or char in CURLY
        ):
            return f"the character {describe_character(char)}"
    return ""


def read_entries(
    table: Mapping[str, Any], kinds: Kinds, required: Collection[str] = (), where: str = ""
) -> dict[str, Any]:
    """The table's checked values, by their proper names. `where` says which table it is."""
    values = {}
    for written, value in table.items():
        name = normalize_name(written)
        if name not in kinds:
            advice = suggestion(written, kinds)
            raise InvalidFileError(
                f"{where or 'it'} has no entry called {short(written)}; {advice}"
            )
        if name in values:
            raise InvalidFileError(f"{where} {name} is set twice".lstrip())
        values[name] = checked_value(f"{where} {name}".lstrip(), kinds[name], value)
    for name in required:
        if name not in values:
            raise InvalidFileError(
                f"{where or 'it'} needs {name}, which must be {kinds[name].allowed}"
            )
    return values


def checked_value(name: str, kind: SettingKind, value: object) -> Any:
    try:
        return kind.parse(value)
    except ValueError:
        odd = (
            _odd_character(value, in_text=isinstance(kind, Text)) if isinstance(value, str) else ""
        )
        shown = short(as_toml(value)) + (f", with {odd}" if odd else "")
        raise InvalidFileError(f"{name} is {shown}; it must be {kind.allowed}") from None


def setting_kinds(record: type) -> dict[str, SettingKind]:
    """From a NamedTuple whose fields are each `Annotated` with a kind."""
    return {name: hint.__metadata__[0] for name, hint in record.__annotations__.items()}


def normalize_name(name: str) -> str:
    """People write Speed, win-by-two and "max speed"."""
    return re.sub(r"[- ]", "_", name.strip().lower())


def as_toml(value: object) -> str:
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return str(value).lower() if isinstance(value, bool) else str(value)


def suggestion(name: str, known: Iterable[str]) -> str:
    close = get_close_matches(normalize_name(name), list(known), n=1)
    return f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"


def short(text: str) -> str:
    """Fit to be quoted in a message: brief, and with nothing that a terminal would obey."""
    return printable(text[:40], "?") + ("..." if len(text) > 40 else "")
