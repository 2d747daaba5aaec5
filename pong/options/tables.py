"""Checks the names and values in a TOML table.

This is used for options.toml, and for themes and court files.

A *table* is TOML's word for a dict, such as the lines under `[ball]`. Each `name = value` in it
is an *entry*. The caller gives every allowed name a kind, from kinds.py, which checks its value:

    >>> check_table({"Max Speed": "300"}, {"max_speed": Number(low=50, high=3000)})
    {'max_speed': 300}

The result is in *standard form*: each name has one spelling, and each value has its proper type.
"""

import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from typing import Any

from pong.options.kinds import SettingKind, Text
from pong.options.toml_files import InvalidFileError, as_toml, find_odd_character, shorten

Kinds = Mapping[str, SettingKind]  # by the entry's name


def normalize_name(name: str) -> str:
    """Return the standard spelling of a name: "Max Speed" and "max-speed" give "max_speed"."""
    return re.sub(r"[- ]", "_", name.strip().lower())


def check_table(
    table: Mapping[str, Any],
    kinds: Kinds,
    *,
    table_name: str = "",
    required: Collection[str] = (),
    standard_name: Callable[[str], str] = normalize_name,
    explain_unknown: Callable[[str], str] | None = None,
) -> dict[str, Any]:
    """Return a table's entries, with their names and their values in standard form.

    Raise InvalidFileError if a name is unknown or repeated, if a value is not allowed, or if a
    `required` name is missing. The message begins with `table_name`, which is empty for the
    entries at the top of a file. `explain_unknown` can supply the message for an unknown name.
    """
    # The caller puts the file's name before the message, as in "red.toml: it needs ball, ...".
    subject = table_name or "it"
    values = {}
    for written_name, value in table.items():
        name = standard_name(written_name)
        if name not in kinds:
            if explain_unknown:
                raise InvalidFileError(explain_unknown(written_name))
            advice = suggest_name(written_name, kinds)
            raise InvalidFileError(
                f"{subject} has no entry called {shorten(written_name)}; {advice}"
            )
        full_name = f"{table_name} {name}".lstrip()
        if name in values:  # TOML allows this if the spellings differ, as in speed and Speed
            raise set_twice_error(full_name)
        values[name] = check_value(full_name, kinds[name], value)
    for name in required:
        if name not in values:
            raise InvalidFileError(f"{subject} needs {name}, which must be {kinds[name].allowed}")
    return values


def check_value(name: str, kind: SettingKind, value: object) -> Any:
    """Return a value in its standard form, or raise InvalidFileError saying what is allowed."""
    try:
        return kind.parse(value)
    except ValueError:
        shown_value = shorten(as_toml(value))
        if isinstance(value, str):
            # Pasted text can hold a character that is invisible, or only looks like a minus sign.
            # Name it, because the value would look correct. Free `Text` may contain any symbol.
            odd_character = find_odd_character(value, allow_symbols=isinstance(kind, Text))
            if odd_character:
                shown_value += f", with {odd_character}"
        raise InvalidFileError(f"{name} is {shown_value}; it must be {kind.allowed}") from None


def set_twice_error(name: str) -> InvalidFileError:
    """Return the error for an entry that a file gives more than once."""
    return InvalidFileError(f"{name} is set twice")


def suggest_name(unknown_name: str, known_names: Collection[str]) -> str:
    """Return advice for a misspelt name: the closest known name, or else a list of them all."""
    matches = get_close_matches(normalize_name(unknown_name), known_names, n=1)
    if matches:
        return f"did you mean {matches[0]}?"
    return f"choose from {', '.join(known_names)}"


def field_kinds(cls: type) -> dict[str, SettingKind]:
    """Return the kinds of a class's fields, which are written like `Annotated[bool, Switch()]`."""
    # `__metadata__` is a tuple of everything that follows the type inside `Annotated[...]`.
    return {name: annotation.__metadata__[0] for name, annotation in cls.__annotations__.items()}
