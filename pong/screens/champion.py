"""Shows the champion at the end of a party.

If there was no final, everyone who shares first place is a champion. Lengths are in court units.
"""

from pong.game.collision import Rect
from pong.game.objects import HEIGHT
from pong.saved.party import Party
from pong.screens.celebration import Celebration
from pong.screens.list_screen import HEADING_HEIGHT, MenuItem
from pong.screens.menu import Menu
from pong.screens.screen import Context
from pong.screens.tables import MAX_ROWS_IN_ONE_COLUMN, draw_table, party_rows
from pong.view.canvas import Canvas
from pong.view.sound import CHAMPION_TUNE

# On the champion's screen. Each offset is the distance down from the heading to the middle.
NAME_OFFSET = 52
NAME_WIDTH = 716
HEADING_WIDTH = 400
TABLE_OFFSET = 228
TABLE_HEIGHT = 224
ONE_COLUMN_WIDTH = 340
TWO_COLUMNS_WIDTH = 600


class ChampionScreen(Menu):
    """Shows the champion's name and everyone's results, with confetti and a tune."""

    max_fps = 60
    panel_width = 744
    list_width = 280
    header_height = HEADING_HEIGHT + 356  # with room for the name and the table
    help_height = 0

    def __init__(self, context: Context, party: Party) -> None:
        super().__init__(context)
        self.party = party
        self.heading = "Champion" if len(party.champions) == 1 else "Champions"
        self.celebration = Celebration(context)
        self.celebration.add_confetti()
        self.celebration.play_tune(CHAMPION_TUNE)

    def items(self) -> list[MenuItem]:
        return [MenuItem("Done", self.back)]

    def tick(self) -> None:
        self.celebration.tick()

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        """Draw the confetti, the champion's name and the standings."""
        top = panel.top + HEADING_HEIGHT
        names = " and ".join(guest.name for guest in self.party.champions)
        canvas.draw_text(
            names,
            0,
            top + NAME_OFFSET,
            size=84,
            colour=canvas.theme.accent,
            width=NAME_WIDTH,
            block_letters=True,
        )
        fits_one_column = len(self.party.guests) <= MAX_ROWS_IN_ONE_COLUMN
        table_width = ONE_COLUMN_WIDTH if fits_one_column else TWO_COLUMNS_WIDTH
        table_area = Rect(0, top + TABLE_OFFSET, table_width, TABLE_HEIGHT)
        draw_table(canvas, party_rows(self.party), table_area)
        name_area = Rect(0, top + NAME_OFFSET, NAME_WIDTH, 100)
        middle_area = Rect(0, 0, max(table_width, HEADING_WIDTH), HEIGHT)
        self.celebration.draw(canvas, keep_clear=[name_area, middle_area])
