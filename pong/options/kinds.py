"""The kinds of setting. Each can check a value, say what it allows, and list its steps."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any
from unicodedata import normalize

from pong.options.keys import ALIASES, NO_KEY, SCANCODES
from pong.support.asset_folders import AssetFolder
from pong.support.text import normalize_text, printable


class SettingKind:
    allowed = ""
    unit = ""

    def __init__(self, label: str, help: str) -> None:
        self.label = label
        self.help = help

    @property
    def description(self) -> str:
        """For the settings screen, where the court's units would mean nothing to a player."""
        plain_unit = self.unit and not self.unit.startswith("units")
        return f"{self.help} ({self.unit})" if plain_unit else self.help

    @cached_property
    def steps(self) -> Sequence[Any]:
        """What the settings screen offers, in order."""
        return ()

    def parse(self, value: object) -> Any:
        """The value in its clean form. Raises ValueError if it is not allowed."""
        raise NotImplementedError


class Number(SettingKind):
    def __init__(
        self,
        label: str,
        help: str,
        low: float,
        high: float,
        step: float = 1,
        *,
        unit: str = "",
        whole: bool = False,
        offered: Sequence[int] = (),  # in place of even steps; with these, "auto" is allowed too
    ) -> None:
        super().__init__(label, help)
        self.low, self.high, self.step, self.whole, self.offered = low, high, step, whole, offered
        self.unit = unit
        self.allowed = f"{'a whole number' if whole else 'a number'} from {low} to {high}"
        self.allowed += f" ({unit})" if unit else ""
        self.allowed += ', or "auto"' if offered else ""

    @cached_property
    def steps(self) -> Sequence[Any]:
        if self.offered:
            return ["auto", *self.offered]
        count = round((self.high - self.low) / self.step) + 1
        return [self.parse(round(self.low + n * self.step, 2)) for n in range(count)]

    def parse(self, value: object) -> float | str:
        if self.offered and _word(value) == "auto":
            return "auto"
        number = float(str(value))  # through str, so that true is not taken for 1
        if not self.low <= number <= self.high or (self.whole and not number.is_integer()):
            raise ValueError
        return int(number) if number.is_integer() else number


class Choice(SettingKind):
    def __init__(self, label: str, help: str, *choices: str) -> None:
        super().__init__(label, help)
        self.steps = choices
        self.allowed = "one of " + ", ".join(f'"{choice}"' for choice in choices)

    def parse(self, value: object) -> Any:
        return self.steps[[_word(choice) for choice in self.steps].index(_word(value))]


class FileName(SettingKind):
    """A file on a shelf. One that is missing is a matter for whoever loads it."""

    def __init__(self, label: str, help: str, shelf: AssetFolder) -> None:
        super().__init__(label, help)
        self.shelf = shelf
        self.allowed = f'the name of a {shelf.kind}, such as "classic"'

    @property
    def steps(self) -> Sequence[Any]:
        return sorted(self.shelf.paths())

    def parse(self, value: object) -> str:
        if (
            not isinstance(value, str)
            or not re.fullmatch(r"[^/\\.][^/\\]{0,99}", value.strip())
            or printable(value) != value
        ):
            raise ValueError
        return _word(value)


class ListOf(SettingKind):
    def __init__(self, kind: SettingKind, fewest: int, most: int) -> None:
        super().__init__(kind.label, kind.help)
        self.kind, self.fewest, self.most = kind, fewest, most
        count = f"{fewest}" if fewest == most else f"{fewest} to {most}"
        self.allowed = f"a list of {count} in [brackets], each {kind.allowed}"

    def parse(self, value: object) -> tuple[Any, ...]:
        if not isinstance(value, list) or not self.fewest <= len(value) <= self.most:
            raise ValueError
        return tuple(map(self.kind.parse, value))


class Switch(SettingKind):
    allowed = "true or false"
    steps = (False, True)

    def parse(self, value: object) -> bool:
        return bool(("false", "true").index(_word(value)))


class Text(SettingKind):
    def __init__(self, label: str, help: str, longest: int) -> None:
        super().__init__(label, help)
        self.longest = longest
        self.allowed = f"one line of text in quotes, at most {longest} characters"

    def parse(self, value: object) -> str:
        if not isinstance(value, str) or printable(value) != value:
            raise ValueError
        if len(text := normalize("NFC", value)) > self.longest:
            raise ValueError
        return text.strip()


class Request(Text):
    def parse(self, value: object) -> str:
        """A line end is kept as the two characters with which it is written, so it can be seen."""
        if isinstance(value, str):
            value = value.replace("\n", "\\n").replace("\r", "\\r")
        super().parse(value)
        return str(value)  # with its spaces


class Key(SettingKind):
    allowed = 'the name of a key, such as "w", "7", "up", "space", "left-shift" or "keypad-8"'

    def __init__(self, label: str, *, yields: bool = False) -> None:
        super().__init__(label, "")
        self.yields = yields  # whether the game does without it, if a file gives its key away

    def parse(self, value: object) -> str:
        name = (_word(value) or str(value)).replace("_", "-")
        name = ALIASES.get(name, name.replace(" ", "-"))
        if name not in SCANCODES and not (self.yields and name == NO_KEY):
            raise ValueError
        return name


def _word(value: object) -> str:
    return normalize_text(str(value))
