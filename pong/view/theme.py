"""A theme is a file of colours and effects."""

import re
from typing import Annotated, NamedTuple

from pygame.colordict import THECOLORS

from pong.options.kinds import ListOf, Number, SettingKind, Switch
from pong.options.toml_files import normalize_name, read_entries, read_toml, setting_kinds
from pong.support.asset_folders import THEMES
from pong.support.files import PongError


class Colour(SettingKind):
    allowed = 'a colour in quotes: "#rrggbb", or a name such as "red"'

    def parse(self, value: object) -> str:
        if not isinstance(value, str):
            raise ValueError
        if found := re.fullmatch(r" *#?([0-9a-f]{6}) *", value.lower()):
            return f"#{found[1]}"
        if (name := value.lower().replace(" ", "")) not in THECOLORS:
            raise ValueError
        return "#" + bytes(THECOLORS[name][:3]).hex()


COLOUR = Colour("", "")


class Theme(NamedTuple):
    court: Annotated[str, COLOUR]
    surround: Annotated[str, COLOUR]
    ball: Annotated[str, COLOUR]
    paddles: Annotated[tuple[str, str], ListOf(COLOUR, 2, 2)]
    lines: Annotated[str, COLOUR]
    score: Annotated[str, COLOUR]
    bricks: Annotated[tuple[str, ...], ListOf(COLOUR, 1, 999)]
    panel: Annotated[str, COLOUR]
    text: Annotated[str, COLOUR]
    faint: Annotated[str, COLOUR]
    accent: Annotated[str, COLOUR]
    markings: Annotated[str | None, COLOUR] = None
    round: Annotated[bool, Switch("", "")] = False
    glow: Annotated[float, Number("", "", 0, 30, unit="units")] = 0
    scan_lines: Annotated[float, Number("", "", 0, 0.8, unit="how dark")] = 0
    trail: Annotated[float, Number("", "", 0, 0.25, unit="seconds")] = 0
    sparks: Annotated[int, Number("", "", 0, 30, unit="for each hit", whole=True)] = 0
    shake: Annotated[float, Number("", "", 0, 8, unit="units")] = 0

    def without_effects(self) -> "Theme":
        return self._replace(trail=0, sparks=0, shake=0)


KINDS = setting_kinds(Theme)
BLACK, GREY, WHITE = "#000000", "#999999", "#ffffff"
# For when even the file of `classic` is broken.
PLAIN = Theme(BLACK, BLACK, WHITE, (WHITE, WHITE), GREY, WHITE, (GREY,), BLACK, WHITE, GREY, WHITE)


def parse_theme(data: bytes) -> Theme:
    table = read_toml(data, lambda name, _: KINDS.get(normalize_name(name)))
    required = [name for name in KINDS if name not in Theme._field_defaults]
    return Theme(**read_entries(table, KINDS, required))


def load_theme(name: str) -> Theme:
    return THEMES.load(name, parse_theme)


class Themes:
    """Keeps the last good form of the theme in use, for while its file is half edited."""

    def __init__(self) -> None:
        self.name, self.last_good = "", PLAIN

    def load(self, name: str) -> tuple[Theme, str]:
        """With what is wrong, if anything is."""
        try:
            self.name, self.last_good = name, load_theme(name)
        except PongError as error:
            if name not in (self.name, "classic"):
                self.load("classic")
            return self.last_good, str(error)
        return self.last_good, ""
