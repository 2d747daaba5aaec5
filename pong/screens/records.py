"""Shows the Records page: the best scores, the wins, the longest rallies, and the last party."""

from typing import NamedTuple

from pong.game.collision import Rect
from pong.play.modes import MODES
from pong.saved.records import MAX_HIGH_SCORES, Records
from pong.screens.hints import choose_button_names
from pong.screens.list_screen import MenuItem
from pong.screens.menu import SplitMenu
from pong.screens.screen import Context
from pong.screens.tables import (
    MIN_ROWS,
    TableRow,
    computer_level_rows,
    draw_table,
    party_rows,
    rally_rows,
    rivalry_rows,
    score_rows,
)
from pong.view.canvas import Canvas

# In court units:
TABLE_X = 108
TABLE_WIDTH = 500
TABLE_HEIGHT = 340
TABLE_GAP = 8  # between two that share a page


class Page(NamedTuple):
    """One page of records, with the label and the help of the menu row that shows it."""

    title: str
    description: str
    tables: list[list[TableRow]]  # each is drawn below the one before


class RecordsPage(SplitMenu):
    """Lists the pages on the left, and shows the selected one on the right."""

    heading = "Records"
    max_fps = 25
    list_x = -262
    list_width = 192

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.store.sync()  # if the game is running twice, load what the other copy has saved

    def pages(self) -> list[Page]:
        """Return the pages in the order of the menu. Only a mode for one has a top ten."""
        records = Records(self.context.store)
        # An exhibit is in a public place, so it does not show people's names.
        shows_names = not self.context.is_exhibit
        rallies = rally_rows(records)[: 2 * MIN_ROWS]
        rivalries = rivalry_rows(records)[: 2 * MIN_ROWS] if shows_names else []
        description = "Each game's longest rally, and the wins of players who have given names."
        pages = [Page("Two players", description, [rallies, rivalries] if rivalries else [rallies])]
        for name, mode in MODES.items():
            if mode.side_count == 1:
                rows = score_rows(records.top_ten(name))
                pages.append(Page(mode.title, "The ten best scores.", [rows]))
        rows = computer_level_rows(records)
        pages.append(Page("The computer", "Your wins against each level.", [rows]))
        party = self.context.store.data.last_party
        if party and shows_names:
            pages.append(Page("Last party", "Matches won and lost.", [party_rows(party)]))
        return pages

    def items(self) -> list[MenuItem]:
        # Selecting a row is enough to show its page, so choosing any row goes back.
        items = [MenuItem(page.title, self.back, help=page.description) for page in self.pages()]
        items.append(MenuItem("Back", self.back))
        return items

    def hint_text(self, item: MenuItem) -> str:
        return f"{choose_button_names(self.context)}: back"

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        """Draw the selected page. While Back is selected, draw the last one."""
        pages = self.pages()
        tables = pages[min(self.selected, len(pages) - 1)].tables
        spacing = (TABLE_HEIGHT + TABLE_GAP) / len(tables)
        height = spacing - TABLE_GAP
        for index, rows in enumerate(tables):
            y = panel.top + self.header_height + index * spacing + height / 2
            area = Rect(TABLE_X, y, TABLE_WIDTH, height)
            draw_table(canvas, rows, area, max_rows=MAX_HIGH_SCORES // len(tables))
            if not rows:
                canvas.draw_text("No scores yet", TABLE_X, y, size=21, colour=canvas.theme.faint)
