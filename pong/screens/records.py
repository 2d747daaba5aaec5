"""The Records page, and the tables that it shares with the end of a game and with a party."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.computer import LEVELS, levels_above
from pong.play.modes import MODES
from pong.saved.contents import Score
from pong.saved.party import MAX_GUESTS, Party
from pong.saved.records import PLACES, Records
from pong.screens.hints import to_choose
from pong.screens.list_screen import MenuItem
from pong.screens.menu import SplitMenu
from pong.screens.screen import Context
from pong.view.canvas import Canvas

MIN_ROWS = 5


class Row(NamedTuple):
    name: str
    figure: str
    note: str = ""  # between the two
    lit: bool = False


def score_rows(scores: Sequence[Score], lit: int | None = None) -> list[Row]:
    return [
        Row(
            f"{place}. {score.name or 'No name'}", str(score.points), score.began[:10], place == lit
        )
        for place, score in enumerate(scores, start=1)
    ]


def party_rows(party: Party) -> list[Row]:
    return [
        Row(
            each.name,
            f"{each.wins}–{each.losses}",
            "champion" if each.name == party.champion else "" if each.here else "gone",
            each.name == party.champion,
        )
        for each in party.standings[:MAX_GUESTS]
    ]


def ladder_rows(records: Records) -> list[Row]:
    beaten = [level for level in LEVELS if records.wins(level)]
    above = levels_above(beaten[-1]) if beaten else list(LEVELS)
    notes = dict.fromkeys(beaten, "beaten") | dict.fromkeys(above[:1], "next to beat")
    return [
        Row(
            level.capitalize(), str(records.wins(level)), notes.get(level, ""), [level] == above[:1]
        )
        for level in LEVELS
    ]


def draw_table(canvas: Canvas, table: Sequence[Row], area: Rect, most_rows: int = 8) -> None:
    """In two columns if there are many."""
    theme, columns = canvas.theme, 1 if len(table) <= most_rows else 2
    rows = max(MIN_ROWS, ceil(len(table) / columns))
    width, height = (area.width - 8) / columns, (area.height - 12) / rows
    size = min(0.66 * height, width / 12, 24)
    canvas.panel(area)
    if columns == 2:
        canvas.draw_moving_rect(Rect(area.x, area.y, 1, area.height), theme.faint)
    for n, row in enumerate(table):
        left = area.x + (n // rows - columns / 2) * width + size / 2
        right, y = left + width - size, area.top + 6 + (n % rows + 0.5) * height
        if row.lit:
            canvas.fill(Rect((left + right) / 2, y, width - 4, height), theme.accent)
        ink, faint = (theme.panel,) * 2 if row.lit else (theme.text, theme.faint)
        note = 0.42 * size * len(row.note)  # roughly its width
        canvas.text(row.name, left, y, size, ink, 0, width - 3.8 * size - note)
        canvas.text(row.note, right - 2.7 * size, y, 0.7 * size, faint, 1)
        canvas.text(row.figure, right, y, size, ink, 1, 2.6 * size)


class RecordsPage(SplitMenu):
    heading = "Records"
    max_fps = 25
    list_x, list_width = -262, 192

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.store.sync()  # another game may have added some

    def tables(self) -> list[tuple[str, str, list[Row]]]:
        """Each with its name, and a line about it."""
        records, party = Records(self.context.store), self.context.store.data.last_party
        tables = [
            (mode.title, "The ten best scores.", score_rows(records.top_ten(name)))
            for name, mode in MODES.items()
            if mode.sides == 1
        ]
        tables.append(("The computer", "Your wins against each level.", ladder_rows(records)))
        if party and not self.context.exhibit:
            tables.append(("Last party", "Matches won and lost.", party_rows(party)))
        return tables

    def items(self) -> list[MenuItem]:
        return [
            *(MenuItem(name, self.back, help) for name, help, _ in self.tables()),
            MenuItem("Back", self.back),
        ]

    def keys(self, item: MenuItem) -> str:
        return f"{to_choose(self.context)}: back"

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        *_, rows = (tables := self.tables())[min(self.selected, len(tables) - 1)]
        area = Rect(108, panel.top + self.head + 170, 500, 340)
        draw_table(canvas, rows, area, most_rows=PLACES)
        if not rows:
            canvas.text("No scores yet", area.x, area.y, 21, canvas.theme.faint)
