"""Options as TOML: the commented file, the report of `pong options`, and saving changes."""

from codecs import BOM_UTF8
from collections.abc import Callable, MutableMapping
from pathlib import Path
from textwrap import wrap
from typing import Any

from pong.options.kinds import Key
from pong.options.reader import OptionsError, is_blank, parse, read_bytes
from pong.options.schema import DEFAULTS, SECTIONS, Options, Setting, Values, setting_name
from pong.options.toml_files import as_toml, lowercase_booleans, normalize_name
from pong.support.files import write_atomically

INTRODUCTION = """\
# Knob Pong's options. Save this file while the game runs, and the game follows.
# The court is 800 x 600 units. Whatever you leave out keeps its default.
"""
KEY_NOTE = "A key is named for its place on a US keyboard; docs/options.md lists the names."


def commented_defaults() -> str:
    lines = [INTRODUCTION]
    for section, kinds in SECTIONS.items():
        lines += [f"[{section}]", *([f"# {KEY_NOTE}"] if section == "keys" else [])]
        for name, kind in kinds.items():
            line = f"{name} = {as_toml(Setting(section, name).value_in(DEFAULTS))}"
            if isinstance(kind, Key):
                lines.append(f"{line:26}# {kind.label}")
            else:
                note = f"{kind.help}. {kind.allowed[0].upper()}{kind.allowed[1:]}."
                lines += [*wrap(note, 96, initial_indent="# ", subsequent_indent="# "), line]
        lines.append("")
    return "\n".join(lines)


def report(options: Options, source: Callable[[Setting], str]) -> str:
    lines = []
    for section, kinds in SECTIONS.items():
        lines += ["", f"[{section}]"]
        for setting in (Setting(section, name) for name in kinds):
            line = f"{setting.name} = {as_toml(setting.value_in(options))}"
            lines.append(f"{line:27} # {source(setting)}")
    return "\n".join(lines)


def save(path: Path, changes: Values, last_good: bytes = b"") -> bytes:
    """Change only these values, in the file as it is now, so that no other edit is lost."""
    import tomlkit  # here, so that the first frame does not wait for it
    from tomlkit.exceptions import TOMLKitError

    old = read_bytes(path)
    if is_blank(old):
        old = commented_defaults().encode() if is_blank(last_good) else last_good
    expected = parse(old, path) | changes
    text = lowercase_booleans(old.decode("utf-8-sig"))
    windows_ends = text.count("\r\n") == text.count("\n") > 0
    try:
        document = tomlkit.parse(text.replace("\r\n", "\n") if windows_ends else text)
        for setting, value in changes.items():
            _put(document, setting, value)
    except TOMLKitError as error:
        raise OptionsError(f"{path}: cannot be edited: {error}.") from error
    text = document.as_string().replace("\n", "\r\n" if windows_ends else "\n")
    new = (BOM_UTF8 if old.startswith(BOM_UTF8) else b"") + text.encode()
    if parse(new, path) != expected:
        raise OptionsError(f"{path}: cannot be edited without changing its other settings.")
    try:
        write_atomically(path, new)
    except OSError as error:
        raise OptionsError(f"{path}: cannot be written: {error.strerror}.") from error
    return new


def _put(document: MutableMapping[str, Any], setting: Setting, value: object) -> None:
    """Set a value under the spelling that the file already uses."""
    tables = [document[name] for name in document if normalize_name(name) == setting.section]
    for table in tables:
        for name in table:
            if setting_name(name) == setting.name:
                table[name] = value
                return
    if tables:
        tables[0][setting.name] = value
    else:
        document[setting.section] = {setting.name: value}
