"""From the bytes of an options file to checked values, or to one sentence on what is wrong."""

import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

from pong.options.conflicts import find_conflict
from pong.options.kinds import SettingKind
from pong.options.schema import SECTIONS, Setting, Values, build_options, setting_name
from pong.options.toml_files import (
    InvalidFileError,
    as_toml,
    checked_value,
    normalize_name,
    read_toml,
    short,
    suggestion,
)
from pong.support.files import PongError, read_file

MAX_KB = 64


class OptionsError(PongError):
    pass


def read_bytes(path: Path, *, missing_ok: bool = True) -> bytes:
    try:
        return read_file(path, MAX_KB)
    except OSError as error:
        if missing_ok and isinstance(error, FileNotFoundError | NotADirectoryError):
            return b""
        raise OptionsError(f"{path}: cannot be read: {error.strerror}.") from error


def parse(data: bytes, path: Path) -> Values:
    try:
        values = _values(read_toml(data, _kind_of))
        if clash := find_conflict(build_options(values)):
            raise OptionsError(clash)
    except (OptionsError, InvalidFileError) as error:
        sentence = str(error)
        raise OptionsError(f"{path}: {sentence}{'' if sentence[-1] == '?' else '.'}") from None
    return values


def parse_setting(setting: Setting, value: object) -> Any:
    try:
        return checked_value(str(setting), setting.kind, value)
    except InvalidFileError as mistake:
        raise OptionsError(mistake) from None


def is_blank(data: bytes) -> bool:
    """An editor may empty the file for a moment as it saves."""
    return not data.removeprefix(BOM_UTF8).strip()


def _kind_of(name: str, lines: list[str]) -> SettingKind | None:
    """Of the setting that has this name after these lines."""
    section, _, name = name.rpartition(".")
    headings = re.findall(r"(?m)^[ \t]*\[(.*?)\]", "\n".join(lines))
    section = section or (headings[-1] if headings else "")
    homes = [SECTIONS.get(normalize_name(section), {})] if section else list(SECTIONS.values())
    return next((home[setting_name(name)] for home in homes if setting_name(name) in home), None)


def _values(tables: dict[str, Any]) -> Values:
    values: Values = {}
    for written_section, table in tables.items():
        section = normalize_name(written_section)
        if section not in SECTIONS:
            raise OptionsError(_unknown_section(written_section, table))
        if not isinstance(table, dict):
            raise OptionsError(
                f"{section} is {short(as_toml(table))}; it must be a section, [{section}],"
                f" with any of {', '.join(SECTIONS[section])} on the lines below it"
            )
        for written_name, value in table.items():
            setting = Setting(section, setting_name(written_name))
            if setting.name not in SECTIONS[section]:
                raise OptionsError(_unknown_setting(section, written_name))
            if setting in values:
                raise OptionsError(f"{setting} is set twice")
            values[setting] = parse_setting(setting, value)
    return values


def _unknown_section(name: str, value: object) -> str:
    if not isinstance(value, dict) and (homes := _homes(name)):
        return f"{name} is outside any section; put it under {homes}"
    return f"there is no section [{short(name)}]; {suggestion(name, SECTIONS)}"


def _unknown_setting(section: str, name: str) -> str:
    advice = f"it belongs under {homes}" if (homes := _homes(name)) else ""
    return f"[{section}] has no {short(name)}; {advice or suggestion(name, SECTIONS[section])}"


def _homes(name: str) -> str:
    homes = [home for home, names in SECTIONS.items() if setting_name(name) in names]
    return " or ".join(f"[{home}]" for home in homes)
