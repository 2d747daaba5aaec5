"""Defines the kinds of value that a setting can have, such as a number, a choice or a key.

A *kind* checks the values that people write in a TOML file, and says in words what it allows:

    >>> lives = Number(label="Lives", help="Number of lives", low=1, high=9, whole=True)
    >>> lives.parse("3")
    3
    >>> lives.allowed
    'a whole number from 1 to 9'

schema.py gives every setting a kind. Kinds also check the entries of themes and court files.

`parse` raises a ValueError with no message. tables.py catches it, and makes one from `allowed`.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from pong.options.keys import ALIASES, NO_KEY, SCANCODES
from pong.support.asset_folders import AssetFolder
from pong.support.text import is_printable, normalize_text

LENGTH_UNIT = "units"  # court units
SPEED_UNIT = "units per second"
# For the angle at which the ball leaves a paddle: 0 is straight across, and 1 is 45 degrees.
SLOPE_UNIT = "units sideways for each unit forward"
# Court units would mean nothing to a player, so the settings screen does not show these.
HIDDEN_UNITS = (LENGTH_UNIT, SPEED_UNIT, SLOPE_UNIT)

MENU_DECIMALS = 2  # so that a menu shows 0.3 and not 0.30000000000000004
# From 1 to 100 characters, with no slash or backslash, and not starting with a dot.
FILE_NAME_PATTERN = re.compile(r"[^/\\.][^/\\]{0,99}")


class SettingKind:
    """The base class of the kinds.

    `label` is the setting's name on the settings screen, and `help` explains the setting. The
    entries of themes and courts are not on that screen, so they need neither.
    """

    allowed = ""  # completes the sentence "it must be ..."
    unit = ""

    def __init__(self, label: str = "", help: str = "") -> None:
        self.label = label
        self.help = help

    @property
    def description(self) -> str:
        """The help text for the settings screen, with the unit if a player would know it."""
        if self.unit and self.unit not in HIDDEN_UNITS:
            return f"{self.help} ({self.unit})"
        return self.help

    @cached_property
    def menu_values(self) -> Sequence[Any]:
        """The values that the arrow keys go through on the settings screen."""
        return ()

    def parse(self, value: object) -> Any:
        """Return a value in its standard form. Raise ValueError if it is not allowed."""
        raise NotImplementedError


class Number(SettingKind):
    """A number from `low` to `high`. With `whole=True`, it must be a whole number.

    The settings screen changes it by `increment`. If there are `presets`, the screen offers "auto"
    and those numbers instead, as it does for the baud rate. The file may then say "auto" too,
    which lets the game choose the number.
    """

    def __init__(
        self,
        label: str = "",
        help: str = "",
        *,
        low: float,
        high: float,
        increment: float = 1,
        unit: str = "",
        whole: bool = False,
        presets: Sequence[int] = (),
    ) -> None:
        super().__init__(label, help)
        self.low = low
        self.high = high
        self.increment = increment
        self.unit = unit
        self.whole = whole
        self.presets = presets
        noun = "a whole number" if whole else "a number"
        self.allowed = f"{noun} from {low} to {high}"
        # A shorter form of `allowed`, which writer.py puts in a new options.toml's comments.
        self.range_text = f"{low} to {high} {unit}".strip()
        if unit:
            self.allowed += f" ({unit})"
        if presets:
            self.allowed += ', or "auto"'
            self.range_text += ', or "auto"'

    @cached_property
    def menu_values(self) -> Sequence[Any]:
        if self.presets:
            return ["auto", *self.presets]
        count = round((self.high - self.low) / self.increment) + 1
        numbers = [self.low + index * self.increment for index in range(count)]
        return [self.parse(round(number, MENU_DECIMALS)) for number in numbers]

    def parse(self, value: object) -> float | str:
        if self.presets and _normalize(value) == "auto":
            return "auto"
        number = float(str(value))  # without str(), True would be taken for 1
        if not self.low <= number <= self.high:
            raise ValueError
        if number.is_integer():
            return int(number)
        if self.whole:
            raise ValueError
        return number


class Choice(SettingKind):
    """One word from a fixed list, written in upper or lower case."""

    def __init__(self, label: str = "", help: str = "", *, choices: Iterable[str]) -> None:
        super().__init__(label, help)
        self.menu_values = tuple(choices)
        self.allowed = "one of " + ", ".join(f'"{choice}"' for choice in self.menu_values)

    def parse(self, value: object) -> Any:
        for choice in self.menu_values:
            if _normalize(choice) == _normalize(value):
                return choice
        raise ValueError


class FileName(SettingKind):
    """The name of a file, such as a theme, without its folder or its suffix.

    `folder` lists the files that there are to choose from, and `folder.kind` is a word for them,
    such as "theme". Whether the named file exists is checked later, when it is loaded.
    """

    def __init__(self, label: str, help: str, folder: AssetFolder) -> None:
        super().__init__(label, help)
        self.folder = folder
        self.allowed = f'the name of a {folder.kind}, such as "classic"'

    @property
    def menu_values(self) -> Sequence[Any]:
        """The names of the files. This is not cached, because the user may add a file."""
        return sorted(self.folder.paths())

    def parse(self, value: object) -> str:
        if not isinstance(value, str) or not is_printable(value):
            raise ValueError
        if not FILE_NAME_PATTERN.fullmatch(value.strip()):
            raise ValueError
        return _normalize(value)


class ListOf(SettingKind):
    """A list whose items are all of one kind. `parse` returns it as a tuple."""

    def __init__(self, item_kind: SettingKind, *, min_length: int, max_length: int) -> None:
        super().__init__(item_kind.label, item_kind.help)
        self.item_kind = item_kind
        self.min_length = min_length
        self.max_length = max_length
        count = f"{min_length}" if min_length == max_length else f"{min_length} to {max_length}"
        self.allowed = f"a list of {count} in [brackets], each {item_kind.allowed}"

    def parse(self, value: object) -> tuple[Any, ...]:
        if not isinstance(value, list) or not self.min_length <= len(value) <= self.max_length:
            raise ValueError
        return tuple(self.item_kind.parse(item) for item in value)


class Switch(SettingKind):
    """A setting that is either true or false."""

    allowed = "true or false"
    menu_values = (False, True)

    def parse(self, value: object) -> bool:
        text = _normalize(value)
        if text not in ("true", "false"):
            raise ValueError
        return text == "true"


class Text(SettingKind):
    """One line of text, at most `max_length` characters long. Spaces at its ends are removed."""

    def __init__(self, label: str, help: str, max_length: int) -> None:
        super().__init__(label, help)
        self.max_length = max_length
        self.allowed = f"one line of text in quotes, at most {max_length} characters"

    def parse(self, value: object) -> str:
        if not isinstance(value, str) or not is_printable(value):
            raise ValueError
        text = unicodedata.normalize("NFC", value)  # a letter and its accent become one character
        if len(text) > self.max_length:
            raise ValueError
        return text.strip()


class RequestText(Text):
    """A request, such as "P". It must be sent exactly, so spaces at its ends are kept."""

    def parse(self, value: object) -> str:
        if not isinstance(value, str):
            raise ValueError
        # Store a line end as a backslash and a letter, so that it can be shown on the screen.
        text = value.replace("\n", "\\n").replace("\r", "\\r")
        super().parse(text)  # raises if it is not allowed; the result is stripped, so don't use it
        return text


class Key(SettingKind):
    """The name of a key on the keyboard, from keys.py.

    An `optional` key is for an action that the game can do without. Its name may be `NO_KEY`, the
    empty string. If the user gives an optional action's default key to another action, then
    `build_options` in schema.py sets the optional one to `NO_KEY`.
    """

    allowed = 'the name of a key, such as "w", "7", "up", "space", "left-shift" or "keypad-8"'

    def __init__(self, label: str, *, optional: bool = False) -> None:
        super().__init__(label)
        self.optional = optional

    def parse(self, value: object) -> str:
        name = _normalize(value)
        if not name:
            name = str(value)  # " " means the space bar, so it must not be stripped
        name = ALIASES.get(name, name)  # for example, "esc" becomes "escape"
        name = name.replace("_", "-").replace(" ", "-")
        if name in SCANCODES or (self.optional and name == NO_KEY):
            return name
        raise ValueError


def _normalize(value: object) -> str:
    """Return any value as text in lower case, with no spaces at its ends."""
    return normalize_text(str(value))
