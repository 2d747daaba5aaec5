"""Shows the Records page: the best scores, the wins against the computer, and the last party."""

from typing import NamedTuple

from pong.game.collision import Rect
from pong.play.modes import MODES
from pong.saved.records import MAX_HIGH_SCORES, Records
from pong.screens.hints import choose_button_names
from pong.screens.list_screen import MenuItem
from pong.screens.menu import SplitMenu
from pong.screens.screen import Context
from pong.screens.tables import TableRow, computer_level_rows, draw_table, party_rows, score_rows
from pong.view.canvas import Canvas

# In court units:
TABLE_X = 108
TABLE_WIDTH = 500
TABLE_HEIGHT = 340


class Table(NamedTuple):
    """One table of records, with the label and the help of the menu row that shows it."""

    title: str
    description: str
    rows: list[TableRow]


class RecordsPage(SplitMenu):
    """Lists the tables on the left, and shows the selected one on the right."""

    heading = "Records"
    max_fps = 25
    list_x = -262
    list_width = 192

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.store.sync()  # if the game is running twice, load what the other copy has saved

    def tables(self) -> list[Table]:
        """Return the tables in the order of the menu. Only a mode for one has a top ten."""
        records = Records(self.context.store)
        tables = []
        for name, mode in MODES.items():
            if mode.side_count == 1:
                rows = score_rows(records.top_ten(name))
                tables.append(Table(mode.title, "The ten best scores.", rows))
        rows = computer_level_rows(records)
        tables.append(Table("The computer", "Your wins against each level.", rows))
        party = self.context.store.data.last_party
        # An exhibit is in a public place, so it does not show the guests' names.
        if party and not self.context.is_exhibit:
            tables.append(Table("Last party", "Matches won and lost.", party_rows(party)))
        return tables

    def items(self) -> list[MenuItem]:
        # Selecting a row is enough to show its table, so choosing any row goes back.
        items = [
            MenuItem(table.title, choose=self.back, help=table.description)
            for table in self.tables()
        ]
        items.append(MenuItem("Back", self.back))
        return items

    def hint_text(self, item: MenuItem) -> str:
        return f"{choose_button_names(self.context)}: back"

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        """Draw the selected table. While Back is selected, draw the last one."""
        tables = self.tables()
        table = tables[min(self.selected, len(tables) - 1)]
        area = Rect(
            TABLE_X, panel.top + self.header_height + TABLE_HEIGHT / 2, TABLE_WIDTH, TABLE_HEIGHT
        )
        draw_table(canvas, table.rows, area, max_rows=MAX_HIGH_SCORES)
        if not table.rows:
            canvas.draw_text("No scores yet", area.x, area.y, size=21, colour=canvas.theme.faint)
