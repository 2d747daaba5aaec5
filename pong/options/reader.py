"""Reads options.toml into checked values, or explains in one sentence what is wrong with it.

People may write a name in several ways. "Max Speed" is a *written* name, and "max_speed" is its
standard form. `normalize_name` gives that form, and is used for the names of sections.
`setting_name` does the same for settings, and also replaces a setting's old name with its new one.
Values have a standard form too: the text "300" becomes the number 300.
"""

import re
from codecs import BOM_UTF8
from functools import partial
from pathlib import Path
from typing import Any

from pong.options.conflicts import ConflictError, check_conflicts
from pong.options.kinds import SettingKind
from pong.options.schema import SECTIONS, Setting, SettingValues, build_options, setting_name
from pong.options.tables import (
    check_table,
    check_value,
    normalize_name,
    set_twice_error,
    suggest_name,
)
from pong.options.toml_files import InvalidFileError, as_toml, read_toml, shorten
from pong.support.files import PongError, read_file

MAX_FILE_KB = 64  # kilobytes; a larger file is refused
SECTION_HEADING = re.compile(r"^[ \t]*\[(.*?)\]", re.MULTILINE)  # such as [ball]


class OptionsError(PongError):
    """A setting is not valid, or the options file cannot be read or saved."""


def read_options_file(path: Path, *, missing_ok: bool = True) -> bytes:
    """Return the bytes of an options file. Raise OptionsError if it cannot be read.

    With `missing_ok`, a file that does not exist counts as an empty one.
    """
    try:
        return read_file(path, MAX_FILE_KB)
    except OSError as error:
        if missing_ok and isinstance(error, FileNotFoundError | NotADirectoryError):
            return b""
        raise OptionsError(f"{path}: cannot be read: {error.strerror}.") from error


def parse_options(data: bytes, path: Path) -> SettingValues:
    """Return the settings that the bytes of an options file contain, and their values.

    Raise OptionsError for the first mistake. `path` is used only in the message.
    """
    try:
        values = _check_sections(read_toml(data, _find_kind))
        # Add the defaults, and look for settings that clash, such as two actions on one key.
        check_conflicts(build_options(values))
    except (InvalidFileError, ConflictError) as error:
        message = f"{path}: {error}"
        if not message.endswith("?"):  # it may end with "did you mean speed?"
            message += "."
        raise OptionsError(message) from None
    return values


def parse_setting(setting: Setting, value: object) -> Any:
    """Return one setting's value in its standard form. Raise OptionsError if it is not allowed."""
    try:
        return check_value(str(setting), setting.kind, value)
    except InvalidFileError as error:
        raise OptionsError(error) from None


def is_blank(data: bytes) -> bool:
    """Return whether a file has no text. An editor may empty a file for a moment as it saves."""
    # The BOM (byte order mark) is three invisible bytes that Notepad may put at the start.
    return not data.removeprefix(BOM_UTF8).strip()


def _check_sections(document: dict[str, Any]) -> SettingValues:
    """Check every section of a parsed file, and return the values from all of them."""
    values: SettingValues = {}
    for written_section, table in document.items():
        section = normalize_name(written_section)
        if section not in SECTIONS:
            raise InvalidFileError(_explain_unknown_section(written_section, table))
        for name, value in _check_section(section, table).items():
            setting = Setting(section, name)
            if setting in values:  # the file has both [ball] and [Ball], for example
                raise set_twice_error(str(setting))
            values[setting] = value
    return values


def _check_section(section: str, table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InvalidFileError(
            f"{section} is {shorten(as_toml(table))}; it must be a section, [{section}],"
            f" with any of {', '.join(SECTIONS[section])} on the lines below it"
        )
    return check_table(
        table,
        SECTIONS[section],
        table_name=f"[{section}]",
        standard_name=setting_name,
        explain_unknown=partial(_explain_unknown_setting, section),
    )


def _explain_unknown_section(name: str, value: object) -> str:
    headings = _headings_for(name)
    if headings and not isinstance(value, dict):
        return f"{name} is outside any section; put it under {headings}"
    return f"there is no section [{shorten(name)}]; {suggest_name(name, SECTIONS)}"


def _explain_unknown_setting(section: str, name: str) -> str:
    headings = _headings_for(name)
    advice = f"it belongs under {headings}" if headings else suggest_name(name, SECTIONS[section])
    return f"[{section}] has no {shorten(name)}; {advice}"


def _headings_for(name: str) -> str:
    """Return the sections that have a setting of this name, as in "[left] or [right]", or ""."""
    sections = [section for section, kinds in SECTIONS.items() if setting_name(name) in kinds]
    return " or ".join(f"[{section}]" for section in sections)


def _find_kind(written_name: str, lines: list[str]) -> SettingKind | None:
    """Return the kind of the setting on a line with a syntax error, or None if it is unknown.

    `read_toml` calls this, so that its advice can say which values are allowed. `lines` is the
    file up to and including the wrong line, so the last heading in it gives the section.
    """
    section, _, name = written_name.rpartition(".")  # the line may be like ball.speed = 300
    name = setting_name(name)
    headings = SECTION_HEADING.findall("\n".join(lines))
    if not section and headings:
        section = headings[-1]
    if section:
        return SECTIONS.get(normalize_name(section), {}).get(name)
    # The line is outside any section, so take the first setting that has this name.
    for kinds in SECTIONS.values():
        if name in kinds:
            return kinds[name]
    return None
