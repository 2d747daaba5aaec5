"""Reading a court's file. docs/courts.md describes it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from pong.game.objects import HEIGHT, LEFT, RIGHT, WIDTH
from pong.game.variants.layout import Area, Layout, LayoutRules, Patrol, Rail
from pong.game.variants.playable import largest_ball
from pong.options.kinds import Choice, ListOf, Number, SettingKind, Switch, Text
from pong.options.toml_files import InvalidFileError, Kinds, normalize_name, read_entries, read_toml
from pong.support.text import printable

SHORTEST_RAIL = 100
SHORTEST_PATROL = 20  # more than a blocker moves in two ticks
SIDES = {"left": LEFT, "right": RIGHT}

T = TypeVar("T")
Entries = dict[str, Any]


class Thing(NamedTuple):
    most: int  # in the file, before any mirroring
    kinds: Kinds
    defaults: Entries  # any other entry must be given


class Words(Text):
    def parse(self, value: object) -> str:
        """Pasted text has odd spaces in it, and characters that show nothing."""
        if isinstance(value, str):
            value = printable(" ".join(value.split()))
        return super().parse(value)


def _number(low: int, high: int, unit: str = "") -> Number:
    return Number("", "", low, high, unit=unit)


X, Y = _number(-WIDTH // 2, WIDTH // 2), _number(-HEIGHT // 2, HEIGHT // 2)
SIDE, TRAVEL = Choice("", "", *SIDES), ListOf(Y, 2, 2)
THINGS = {
    "wall": Thing(
        50, {"x": X, "y": Y, "width": _number(4, WIDTH), "height": _number(4, HEIGHT)}, {"y": 0}
    ),
    "goal": Thing(
        8,
        {
            "player": SIDE,
            "x": X,
            "y": Y,
            "width": _number(16, WIDTH),
            "height": _number(16, HEIGHT),
        },
        {"y": 0},
    ),
    "paddle": Thing(
        16,
        {
            "player": SIDE,
            "x": _number(10 - WIDTH // 2, WIDTH // 2 - 10),
            "facing": SIDE,
            "travel": TRAVEL,
            "size": _number(20, 300, "percent"),
            "partner": Switch("", ""),
        },
        {"facing": None, "travel": (Y.low, Y.high), "size": 100, "partner": False},
    ),
    "blocker": Thing(
        8,
        {
            "x": X,
            "width": _number(4, 200),
            "height": _number(4, 400),
            "travel": TRAVEL,
            "speed": _number(20, 600, "units a second"),
        },
        {"width": 16, "height": 70, "travel": (-220, 220), "speed": 130},
    ),
}
HEAD: Kinds = {
    "title": Words("", "", 24),
    "summary": Words("", "", 80),
    "mirror": Switch("", ""),
    "net": Switch("", ""),
    "serve_y": Y,
}


class CourtFile(NamedTuple):
    title: str
    summary: str
    layout: Layout


def parse_rules(data: bytes) -> LayoutRules:
    """Raises ValueError for a mistake, or for a court that cannot be played."""
    layout = parse_court(data).layout
    return LayoutRules(layout, largest_ball(layout))


def parse_court(data: bytes) -> CourtFile:
    head, things = _read(data)

    def build(name: str, make: Callable[[Entries, str], T]) -> tuple[T, ...]:
        made = []
        for number, table in enumerate(things[name], start=1):
            where = f"[[{name}]] number {number}:"
            entries = _entries(THINGS[name], table, where)
            made.append(make(entries, where))
            if head.get("mirror") and (entries["x"] or "player" in entries):
                made.append(make(_mirrored(entries), where))
        return tuple(made)

    layout = Layout(
        build("wall", _area),
        build("goal", _area),
        build("paddle", _rail),
        build("blocker", _patrol),
        head.get("net", True),
        head.get("serve_y", 0),
    )
    return CourtFile(head.get("title", ""), head.get("summary", ""), layout)


def _read(data: bytes) -> tuple[Entries, dict[str, list[Entries]]]:
    """The checked entries at the top, and the tables of each kind of thing."""
    head: Entries = {}
    things: dict[str, list[Entries]] = {name: [] for name in THINGS}
    try:
        document = read_toml(data, _kind_of)
    except InvalidFileError as mistake:
        if "Cannot declare" not in str(mistake):
            raise
        raise InvalidFileError(
            f"{mistake}; for several, use two brackets, as in [[wall]]"
        ) from None
    for written, value in document.items():
        name = normalize_name(written).removesuffix("s")  # [[walls]] can mean only one thing
        tables = value if isinstance(value, list) else [value]
        are_tables = all(isinstance(table, dict) for table in tables)
        if name in THINGS and are_tables:
            things[name] += tables
            if len(things[name]) > THINGS[name].most:
                raise InvalidFileError(
                    f"it has more than the {THINGS[name].most} {name}s that it may have"
                )
        elif name in THINGS:
            raise InvalidFileError(
                f"begin each {name} with a line [[{name}]], and put its entries below"
            )
        else:
            head[written] = value
    # The things' names are among the kinds only so that a misspelt one is suggested.
    return read_entries(head, {**HEAD, **dict.fromkeys(THINGS, SettingKind("", ""))}), things


def _kind_of(name: str, lines: list[str]) -> SettingKind | None:
    """Of the entry on the last of these lines."""
    headings = [
        line.partition("#")[0].strip("[] \t\r") for line in lines if line.strip()[:1] == "["
    ]
    thing = THINGS.get(normalize_name(headings[-1]).removesuffix("s")) if headings else None
    return (thing.kinds if thing else HEAD).get(normalize_name(name))


def _entries(thing: Thing, table: Entries, where: str) -> Entries:
    for name in map(normalize_name, table):
        if name in HEAD:
            raise InvalidFileError(
                f"{where} {name} belongs at the top of the file, above every [[...]]"
            )
    required = [name for name in thing.kinds if name not in thing.defaults]
    return thing.defaults | read_entries(table, thing.kinds, required, where)


def _mirrored(entries: Entries) -> Entries:
    other = {"left": "right", "right": "left"}
    return {name: other.get(value, value) for name, value in entries.items()} | {"x": -entries["x"]}


def _area(entries: Entries, where: str) -> Area:
    side = SIDES.get(entries.get("player", ""))
    return Area(entries["x"], entries["y"], entries["width"], entries["height"], side)


def _rail(entries: Entries, where: str) -> Rail:
    top, bottom = _travel(entries, SHORTEST_RAIL, where)
    faces_right = entries["facing"] == "right" if entries["facing"] else entries["player"] == "left"
    side, size = SIDES[entries["player"]], entries["size"] / 100
    return Rail(side, entries["x"], 1 if faces_right else -1, top, bottom, size, entries["partner"])


def _patrol(entries: Entries, where: str) -> Patrol:
    top, bottom = _travel(entries, entries["height"] + SHORTEST_PATROL, where)
    lane = Area(entries["x"], (top + bottom) / 2, entries["width"], bottom - top)
    return Patrol(lane, entries["height"], entries["speed"])


def _travel(entries: Entries, least: float, where: str) -> tuple[float, float]:
    top, bottom = sorted(entries["travel"])
    if bottom - top < least:
        raise InvalidFileError(
            f"{where} travel is [{top}, {bottom}]; its ends must be {least} or more apart"
        )
    return top, bottom
