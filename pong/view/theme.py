"""A theme is a file of colours and effects in assets/themes."""

import tomllib
from functools import cache
from typing import Annotated

import msgspec

from pong.files import ASSETS, PongError

Colour = Annotated[str, msgspec.Meta(pattern="^#[0-9a-fA-F]{6}$")]


class Theme(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    court: Colour
    surround: Colour
    ball: Colour
    paddles: tuple[Colour, Colour]
    lines: Colour
    score: Colour
    bricks: Annotated[tuple[Colour, ...], msgspec.Meta(min_length=1)]
    panel: Colour
    text: Colour
    faint: Colour
    accent: Colour
    markings: Colour | None = None
    round: bool = False
    glow: Annotated[float, msgspec.Meta(ge=0, le=30)] = 0  # units
    scan_lines: Annotated[float, msgspec.Meta(ge=0, le=0.8)] = 0  # how dark
    trail: Annotated[float, msgspec.Meta(ge=0, le=0.25)] = 0  # seconds
    sparks: Annotated[int, msgspec.Meta(ge=0, le=30)] = 0  # for each hit
    shake: Annotated[float, msgspec.Meta(ge=0, le=8)] = 0  # units


@cache
def load_theme(name: str, effects: bool = True) -> Theme:
    path = ASSETS / "themes" / f"{name}.toml"
    try:
        theme = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Theme)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise PongError(f"Cannot use the theme {path}: {error}.") from error
    return theme if effects else msgspec.structs.replace(theme, trail=0, sparks=0, shake=0)
