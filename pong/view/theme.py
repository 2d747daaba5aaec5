"""Loads themes. A *theme* is a TOML file of colours and effects, described in docs/themes.md.

Each entry in the file, such as `ball = "#ff8800"`, has a kind that checks its value. A theme is
found by its name, among the built-in themes and the user's own.
"""

import re
from contextlib import suppress
from typing import Annotated, NamedTuple

from pygame.colordict import THECOLORS

from pong.options.kinds import LENGTH_UNIT, ListOf, Number, SettingKind, Switch
from pong.options.tables import check_table, field_kinds, normalize_name
from pong.options.toml_files import read_toml
from pong.support.asset_folders import THEMES
from pong.support.files import PongError

DEFAULT_THEME_NAME = "classic"
HEX_COLOUR = re.compile(r" *#?([0-9a-f]{6}) *")  # such as #ff8800; the # may be left out


class Colour(SettingKind):
    """Checks a colour in a theme file. It is written in hexadecimal, or by its pygame name."""

    allowed = 'a colour in quotes: "#rrggbb", or a name such as "red"'  # for error messages

    def parse(self, value: object) -> str:
        """Return the colour as "#rrggbb". Raise ValueError if the value is not a colour."""
        if not isinstance(value, str):
            raise ValueError
        if match := HEX_COLOUR.fullmatch(value.lower()):
            return f"#{match[1]}"
        name = value.lower().replace(" ", "")
        if name not in THECOLORS:
            raise ValueError
        red, green, blue, _alpha = THECOLORS[name]
        return f"#{red:02x}{green:02x}{blue:02x}"


COLOUR = Colour()


class Theme(NamedTuple):
    """The colours and effects that the game is drawn with.

    Each field is one entry of a theme file. It is annotated with its type and its kind. A file
    must give every field that has no default. Lengths are in court units.
    """

    court: Annotated[str, COLOUR]  # the background of the playing area
    surround: Annotated[str, COLOUR]  # the part of the window that is outside the court
    ball: Annotated[str, COLOUR]
    paddles: Annotated[tuple[str, str], ListOf(COLOUR, min_length=2, max_length=2)]  # left, right
    lines: Annotated[str, COLOUR]  # the net and the walls
    score: Annotated[str, COLOUR]
    # The rows of bricks in Breakout, from the bottom up. Also the confetti.
    bricks: Annotated[tuple[str, ...], ListOf(COLOUR, min_length=1, max_length=999)]
    panel: Annotated[str, COLOUR]  # the background of menus and notices
    text: Annotated[str, COLOUR]
    faint: Annotated[str, COLOUR]  # less important text
    accent: Annotated[str, COLOUR]  # headings and banners
    markings: Annotated[str | None, COLOUR] = None  # the lines of a table-tennis table
    round: Annotated[bool, Switch()] = False  # a round ball, and rounded corners
    glow: Annotated[float, Number(low=0, high=30, unit=LENGTH_UNIT)] = 0  # the width of the halo
    scan_lines: Annotated[float, Number(low=0, high=0.8, unit="how dark")] = 0  # as on an old TV
    trail: Annotated[float, Number(low=0, high=0.25, unit="seconds")] = 0  # behind the ball
    sparks: Annotated[int, Number(low=0, high=30, unit="for each hit", whole=True)] = 0
    shake: Annotated[float, Number(low=0, high=8, unit=LENGTH_UNIT)] = 0  # when a point is scored

    def without_effects(self) -> "Theme":
        """Return a copy of this theme with no trail, sparks or shake."""
        return self._replace(trail=0, sparks=0, shake=0)


ENTRY_KINDS = field_kinds(Theme)
REQUIRED_ENTRIES = [name for name in ENTRY_KINDS if name not in Theme._field_defaults]

BLACK = "#000000"
GREY = "#999999"
WHITE = "#ffffff"
# The game falls back on this if even the default theme's file is broken.
FALLBACK_THEME = Theme(
    court=BLACK,
    surround=BLACK,
    ball=WHITE,
    paddles=(WHITE, WHITE),
    lines=GREY,
    score=WHITE,
    bricks=(GREY,),
    panel=BLACK,
    text=WHITE,
    faint=GREY,
    accent=WHITE,
)


def parse_theme(data: bytes) -> Theme:
    """Return the theme that a file's bytes describe. Raise ValueError for a mistake."""
    table = read_toml(data, _find_kind)
    return Theme(**check_table(table, ENTRY_KINDS, required=REQUIRED_ENTRIES))


def load_theme(name: str) -> Theme:
    """Read the theme with this name. Raise PongError if its file is missing or has a mistake."""
    return THEMES.load(name, parse_theme)


def _find_kind(name: str, lines: list[str]) -> SettingKind | None:
    """Return the kind of the entry with this name, or None if there is no such entry.

    `read_toml` calls this to give advice about a syntax error. It also passes the file's `lines`,
    for finding a heading such as `[ball]`. A theme has no headings, so they are not used here.
    """
    return ENTRY_KINDS.get(normalize_name(name))


class ThemeLoader:
    """Holds the theme to draw with, and keeps a usable one while a theme's file is broken."""

    def __init__(self) -> None:
        self.current_name = ""
        self.current = FALLBACK_THEME

    def load(self, name: str) -> None:
        """Make the named theme the `current` one. Raise PongError if its file is broken.

        After an error, `current` is still a usable theme. If the broken file is that of the theme
        in use, someone is probably editing it, so its last good version is kept. If it is another
        theme's, `current` becomes the default theme.
        """
        try:
            self._load_and_remember(name)
        except PongError:
            if name not in (self.current_name, DEFAULT_THEME_NAME):
                with suppress(PongError):
                    self._load_and_remember(DEFAULT_THEME_NAME)
            raise

    def _load_and_remember(self, name: str) -> None:
        self.current = load_theme(name)
        self.current_name = name
