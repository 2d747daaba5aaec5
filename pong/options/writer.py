"""Writes options as TOML: a new commented file, the output of `pong options`, or saved changes."""

from codecs import BOM_UTF8
from collections.abc import Callable, MutableMapping
from pathlib import Path
from textwrap import wrap
from typing import Any

from pong.options.kinds import Key, Number, Switch
from pong.options.reader import OptionsError, is_blank, parse_options, read_options_file
from pong.options.schema import DEFAULTS, SECTIONS, Options, Setting, SettingValues, setting_name
from pong.options.tables import normalize_name
from pong.options.toml_files import as_toml, lowercase_booleans
from pong.support.files import write_atomically

INTRODUCTION = """\
# Knob Pong's options. If you save this file while the game is running, it uses the changes.
# The court is 800 x 600 units. A setting that you leave out keeps its default.
"""
KEY_NOTE = "Keys are named by their position on a US keyboard. docs/options.md lists the names."

# In characters:
COMMENT_WIDTH = 96
KEY_COMMENT_COLUMN = 26  # where the comments line up in the section [keys] of a new file
REPORT_COMMENT_COLUMN = 27  # the same for the output of the command `pong options`


def commented_defaults() -> str:
    """Return the text of an options file that explains every setting and gives its default."""
    lines = [INTRODUCTION]
    for section, kinds in SECTIONS.items():
        lines.append(f"[{section}]")
        if section == "keys":
            lines.append(f"# {KEY_NOTE}")
        for name in kinds:
            lines += _commented_default(Setting(section, name))
        lines.append("")
    return "\n".join(lines)


def format_report(options: Options, source_of: Callable[[Setting], str]) -> str:
    """Return every setting as TOML, each with a comment that says where its value came from.

    `source_of` gives the text of that comment: "command line", "file" or "default".
    """
    lines = []
    for section, kinds in SECTIONS.items():
        lines += ["", f"[{section}]"]
        for name in kinds:
            setting = Setting(section, name)
            line = _format_setting(setting, options).ljust(REPORT_COMMENT_COLUMN)
            lines.append(f"{line} # {source_of(setting)}")
    return "\n".join(lines)


def save(path: Path, changes: SettingValues, last_good_data: bytes = b"") -> bytes:
    """Write some changed settings into an options file, and return the file's new contents.

    The file is read again first, so that the user's own edits and comments are kept. If it is
    blank or missing, the changes are made to `last_good_data`, which is what the file held when
    it was last loaded without a mistake. If that is blank too, the commented defaults are used.

    Raise OptionsError, and leave the file as it is, if it has a mistake or cannot be written.
    """
    old_data = read_options_file(path)
    if is_blank(old_data):
        old_data = last_good_data
    if is_blank(old_data):
        old_data = commented_defaults().encode()
    expected_values = parse_options(old_data, path) | changes
    new_data = _apply_changes(old_data, changes, path)
    # As a safety check, read the new text back. Only the changed settings may be different.
    if parse_options(new_data, path) != expected_values:
        raise OptionsError(f"{path}: cannot be edited without changing its other settings.")
    try:
        write_atomically(path, new_data)
    except OSError as error:
        raise OptionsError(f"{path}: cannot be written: {error.strerror}.") from error
    return new_data


def _format_setting(setting: Setting, options: Options) -> str:
    return f"{setting.name} = {as_toml(setting.value_in(options))}"


def _commented_default(setting: Setting) -> list[str]:
    """Return the lines that explain one setting and give its default."""
    kind = setting.kind
    line = _format_setting(setting, DEFAULTS)
    if isinstance(kind, Key):
        return [f"{line.ljust(KEY_COMMENT_COLUMN)}# {kind.label}"]
    if isinstance(kind, Number):
        comment = f"{kind.help}, {kind.range_text}."
    elif isinstance(kind, Switch):
        comment = f"{kind.help}: {kind.allowed}."
    else:
        comment = f"{kind.help}. It must be {kind.allowed}."
    return [*wrap(comment, COMMENT_WIDTH, initial_indent="# ", subsequent_indent="# "), line]


def _apply_changes(data: bytes, changes: SettingValues, path: Path) -> bytes:
    """Return a file's bytes with some settings changed, and with its comments and layout kept."""
    # tomlkit can edit TOML without losing the comments. It is slow to import, so importing it at
    # the top of this file would make the game start later.
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    # Users may write True, but TOML allows only true. "utf-8-sig" skips a byte order mark (BOM):
    # three invisible bytes that Notepad may put at the start of a file.
    text = lowercase_booleans(data.decode("utf-8-sig"))
    has_windows_line_ends = "\n" in text and text.count("\r\n") == text.count("\n")
    if has_windows_line_ends:
        text = text.replace("\r\n", "\n")
    try:
        document = tomlkit.parse(text)
        for setting, value in changes.items():
            _set_value(document, setting, value)
    except TOMLKitError as error:
        raise OptionsError(f"{path}: cannot be edited: {error}.") from error
    text = document.as_string()
    if has_windows_line_ends:
        text = text.replace("\n", "\r\n")
    byte_order_mark = BOM_UTF8 if data.startswith(BOM_UTF8) else b""
    return byte_order_mark + text.encode()


def _set_value(document: MutableMapping[str, Any], setting: Setting, value: object) -> None:
    """Set a value in a TOML document, under the spelling that the document already uses.

    For example, if the user wrote `Max-Speed`, that line is changed and no `max_speed` is added.
    """
    # One section may have several tables, such as [ball] and [Ball].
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
