"""Reads a court file, which describes a court in TOML. docs/courts.md explains the format.

The file begins with a *header*, which has entries such as `title` and `mirror`. Then comes one
table for each *item* on the court. An item is a wall, a goal, a paddle or a blocker:

    mirror = true

    [[paddle]]
    player = "left"
    x = -350

Each entry has a kind, which checks its value. The checked items are collected in a `Layout`.
Lengths are in court units.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from pong.game.objects import HEIGHT, LEFT, RIGHT, WIDTH
from pong.game.variants.layout import Area, BlockerSpec, Layout, LayoutRules, PaddleSpec
from pong.game.variants.playable import largest_ball
from pong.options.kinds import SPEED_UNIT, Choice, ListOf, Number, SettingKind, Switch, Text
from pong.options.tables import Kinds, check_table, normalize_name
from pong.options.toml_files import InvalidFileError, RepeatedSectionError, read_toml
from pong.support.text import make_printable

MAX_X = WIDTH // 2
MAX_Y = HEIGHT // 2
MAX_PADDLE_X = MAX_X - 10  # a paddle's x is that of its front, so this leaves room behind it
MIN_PADDLE_TRAVEL = 100  # court units between the two ends of a paddle's path
# A blocker's path must be this many court units longer than the blocker itself. The game moves it
# up to 5 units in a tick, and it needs room for a few such moves before it turns round.
MIN_BLOCKER_MOVEMENT = 20

SIDES = {"left": LEFT, "right": RIGHT}
OPPOSITE_SIDES = {"left": "right", "right": "left"}

T = TypeVar("T")
Entries = dict[str, Any]  # the names and values in one TOML table


class ItemFormat(NamedTuple):
    """What a court file may say about one type of item, such as walls."""

    max_count: int  # in the file; mirrored copies do not count
    kinds: Kinds  # the kind of each allowed entry, by its name
    defaults: Entries  # an entry that has no default is required


class MenuText(Text):
    """A court's title or summary. Pasted text is cleaned up instead of being refused."""

    def __init__(self, max_length: int) -> None:
        super().__init__(label="", help="", max_length=max_length)

    def parse(self, value: object) -> str:
        """Return the text with ordinary single spaces, and without invisible characters."""
        if isinstance(value, str):
            value = make_printable(" ".join(value.split()))
        return super().parse(value)


X_POSITION = Number(low=-MAX_X, high=MAX_X)
Y_POSITION = Number(low=-MAX_Y, high=MAX_Y)
SIDE = Choice(choices=SIDES)
TRAVEL = ListOf(Y_POSITION, min_length=2, max_length=2)  # the two ends of a vertical path

HEADER_KINDS: Kinds = {
    "title": MenuText(max_length=24),
    "summary": MenuText(max_length=80),
    "mirror": Switch(),  # copy every item to the other half of the court, for the other player
    "net": Switch(),  # draw the dashed line down the middle
    "serve_y": Y_POSITION,  # the ball is served from x = 0 and this y
}
HEADER_DEFAULTS: Entries = {"title": "", "summary": "", "mirror": False, "net": True, "serve_y": 0}

ITEM_FORMATS = {
    "wall": ItemFormat(
        max_count=50,
        kinds={
            "x": X_POSITION,
            "y": Y_POSITION,
            "width": Number(low=4, high=WIDTH),
            "height": Number(low=4, high=HEIGHT),
        },
        defaults={"y": 0},
    ),
    "goal": ItemFormat(
        max_count=8,
        kinds={
            "player": SIDE,
            "x": X_POSITION,
            "y": Y_POSITION,
            "width": Number(low=16, high=WIDTH),
            "height": Number(low=16, high=HEIGHT),
        },
        defaults={"y": 0},
    ),
    "paddle": ItemFormat(
        max_count=16,
        kinds={
            "player": SIDE,
            "x": Number(low=-MAX_PADDLE_X, high=MAX_PADDLE_X),
            "facing": SIDE,  # the way that it hits the ball; by default, toward the opponent
            "travel": TRAVEL,
            "size": Number(low=20, high=300, unit="percent"),  # of the usual length
            "partner": Switch(),  # the side's partner can take this paddle
        },
        defaults={"facing": None, "travel": (-MAX_Y, MAX_Y), "size": 100, "partner": False},
    ),
    "blocker": ItemFormat(
        max_count=8,
        kinds={
            "x": X_POSITION,
            "width": Number(low=4, high=200),
            "height": Number(low=4, high=400),
            "travel": TRAVEL,
            "speed": Number(low=20, high=600, unit=SPEED_UNIT),
        },
        defaults={"width": 16, "height": 70, "travel": (-220, 220), "speed": 130},
    ),
}


class CourtFile(NamedTuple):
    """The contents of a court file. The title and the summary are for the menus."""

    title: str
    summary: str
    layout: Layout


def parse_rules(data: bytes) -> LayoutRules:
    """Return the rules for playing on the court that a file's bytes describe.

    Raise ValueError if the file has a mistake, or if the court cannot be played on.
    """
    layout = parse_court(data).layout
    max_ball_size = largest_ball(layout)  # this raises ValueError if not even a small ball fits
    return LayoutRules(layout, max_ball_size)


def parse_court(data: bytes) -> CourtFile:
    """Return the contents of a court file. Raise ValueError if it has a mistake.

    Unlike `parse_rules`, this does not check that the court can be played on.
    """
    header_table, item_tables = _split_document(_read_document(data))
    header = _check_header(header_table)
    mirror = header["mirror"]
    walls = _build_items("wall", item_tables, _make_area, mirror=mirror)
    goals = _build_items("goal", item_tables, _make_area, mirror=mirror)
    paddles = _build_items("paddle", item_tables, _make_paddle, mirror=mirror)
    blockers = _build_items("blocker", item_tables, _make_blocker, mirror=mirror)
    layout = Layout(walls, goals, paddles, blockers, net=header["net"], serve_y=header["serve_y"])
    return CourtFile(header["title"], header["summary"], layout)


# ---- Reading and checking the tables ----


def _read_document(data: bytes) -> Entries:
    try:
        return read_toml(data, _find_kind)
    except RepeatedSectionError as error:
        raise InvalidFileError(f"{error}; for several, use two brackets, as in [[wall]]") from None


def _find_kind(name: str, lines: list[str]) -> SettingKind | None:
    """Return the kind of the entry called `name`, or None if there is no such entry.

    `read_toml` calls this after a syntax error, so that its message can say what is allowed.
    `lines` are the file's lines up to the error. The last heading in them, such as [[wall]], says
    which type of item the entry belongs to.
    """
    kinds = HEADER_KINDS
    headings = [line for line in lines if line.strip().startswith("[")]
    if headings:
        without_comment = headings[-1].partition("#")[0]
        item_type = _item_type(without_comment.strip("[] \t\r"))
        if item_type in ITEM_FORMATS:
            kinds = ITEM_FORMATS[item_type].kinds
    return kinds.get(normalize_name(name))


def _item_type(heading: str) -> str:
    """Return the type of item that a heading means: both "wall" and "Walls" give "wall"."""
    return normalize_name(heading).removesuffix("s")


def _split_document(document: Entries) -> tuple[Entries, dict[str, list[Entries]]]:
    """Return the header's entries, and the list of tables for each type of item."""
    header_table: Entries = {}
    item_tables: dict[str, list[Entries]] = {item_type: [] for item_type in ITEM_FORMATS}
    for name, value in document.items():
        item_type = _item_type(name)
        if item_type not in ITEM_FORMATS:
            header_table[name] = value
            continue
        tables = value if isinstance(value, list) else [value]  # [[wall]] is a list; [wall] is not
        if not all(isinstance(table, dict) for table in tables):
            raise InvalidFileError(
                f"begin each {item_type} with a line [[{item_type}]], and put its entries below"
            )
        item_tables[item_type] += tables
        max_count = ITEM_FORMATS[item_type].max_count
        if len(item_tables[item_type]) > max_count:
            raise InvalidFileError(
                f"it has more than the {max_count} {item_type}s that are allowed"
            )
    return header_table, item_tables


def _check_header(table: Entries) -> Entries:
    """Return the header's checked entries, with defaults for the missing ones."""
    kinds = dict(HEADER_KINDS)
    for item_type in ITEM_FORMATS:
        # A misspelt heading such as [[padle]] ends up in the header's table. `check_table` then
        # suggests the closest name in `kinds`, so "paddle" has to be there too. Only the name is
        # needed, so its kind is an empty one.
        kinds[item_type] = SettingKind()
    return HEADER_DEFAULTS | check_table(table, kinds)


def _check_item(table: Entries, item_format: ItemFormat, table_name: str) -> Entries:
    """Return an item's checked entries, with defaults for the missing ones."""
    for written_name in table:
        name = normalize_name(written_name)
        if name in HEADER_KINDS:
            raise InvalidFileError(
                f"{table_name} {name} belongs at the top of the file, above every [[...]]"
            )
    required = [name for name in item_format.kinds if name not in item_format.defaults]
    entries = check_table(table, item_format.kinds, table_name=table_name, required=required)
    return item_format.defaults | entries


# ---- Making the items ----


def _build_items(
    item_type: str,
    item_tables: dict[str, list[Entries]],
    make_item: Callable[[Entries], T],
    *,
    mirror: bool,
) -> tuple[T, ...]:
    """Make every item of one type. With `mirror`, each is followed by its mirror image."""
    items = []
    for number, table in enumerate(item_tables[item_type], start=1):
        table_name = f"[[{item_type}]] number {number}:"
        entries = _check_item(table, ITEM_FORMATS[item_type], table_name)
        try:
            items.append(make_item(entries))
        except InvalidFileError as error:
            raise InvalidFileError(f"{table_name} {error}") from None
        # A wall or a blocker in the middle of the court would be copied onto itself.
        is_own_mirror_image = entries["x"] == 0 and "player" not in entries
        if mirror and not is_own_mirror_image:
            items.append(make_item(_mirror_image(entries)))
    return tuple(items)


def _mirror_image(entries: Entries) -> Entries:
    """Return the entries for the same item on the other side of the court."""
    mirrored = dict(entries)
    mirrored["x"] = -entries["x"]
    for name in ("player", "facing"):
        if entries.get(name):
            mirrored[name] = OPPOSITE_SIDES[entries[name]]
    return mirrored


def _make_area(entries: Entries) -> Area:
    """Make a wall or a goal. Only a goal has a player, who defends it."""
    defender = SIDES[entries["player"]] if "player" in entries else None
    return Area(entries["x"], entries["y"], entries["width"], entries["height"], defender)


def _make_paddle(entries: Entries) -> PaddleSpec:
    """Make the description of a paddle, and of the path that it slides along."""
    top, bottom = _travel_ends(entries, MIN_PADDLE_TRAVEL)
    side = SIDES[entries["player"]]
    facing = entries["facing"]
    if facing is None:
        facing = OPPOSITE_SIDES[entries["player"]]
    x_direction = 1 if facing == "right" else -1
    size = entries["size"] / 100  # from percent
    return PaddleSpec(
        side=side,
        x=entries["x"],
        facing=x_direction,
        top=top,
        bottom=bottom,
        size=size,
        partner=entries["partner"],
    )


def _make_blocker(entries: Entries) -> BlockerSpec:
    """Make the description of a blocker."""
    top, bottom = _travel_ends(entries, entries["height"] + MIN_BLOCKER_MOVEMENT)
    lane = Area(x=entries["x"], y=(top + bottom) / 2, width=entries["width"], height=bottom - top)
    return BlockerSpec(lane, entries["height"], entries["speed"])


def _travel_ends(entries: Entries, min_distance: float) -> tuple[float, float]:
    """Return the top and bottom of an item's path. Raise InvalidFileError if it is too short."""
    top, bottom = sorted(entries["travel"])
    if bottom - top < min_distance:
        raise InvalidFileError(
            f"travel is [{top}, {bottom}]; its ends must be {min_distance} or more apart"
        )
    return top, bottom
