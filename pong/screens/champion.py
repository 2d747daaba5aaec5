"""Has the two screens that end a party: one offers a final, and one shows the champion.

A *party* is a series of matches between named guests (see party.py). Its *standings* are the guests
in order, best first, and the *finalists* are the best two who have not left. If there is no final,
everyone who shares first place is a champion.

Both screens are menus, and list_screen.py describes their layout attributes. Sizes are in court
units, in which the window is 800 x 600.
"""

from functools import partial

from pong.game.collision import Rect
from pong.play.referee import MatchPlan
from pong.saved.party import Party
from pong.screens.celebration import Celebration
from pong.screens.guests import current_party
from pong.screens.list_screen import HEADING_HEIGHT, MenuItem
from pong.screens.menu import Menu
from pong.screens.screen import Context
from pong.screens.tables import MAX_ROWS_IN_ONE_COLUMN, draw_table, party_rows
from pong.view.canvas import Canvas
from pong.view.sound import CHAMPION_TUNE

# On the champion's screen. Each offset is the distance down from the heading to the middle.
NAME_OFFSET = 52
TABLE_OFFSET = 228
TABLE_HEIGHT = 224
ONE_COLUMN_WIDTH = 340
TWO_COLUMNS_WIDTH = 600


class EndPartyScreen(Menu):
    """Asks whether to end the party with a final or without one. `mode` is the final's game."""

    heading = "End the party"
    hold_warning = "The standings decide the champion"  # shown for "End with no final"
    panel_width = 640
    list_width = 612

    def __init__(self, context: Context, mode: str) -> None:
        super().__init__(context)
        self.mode = mode

    def items(self) -> list[MenuItem]:
        items = []
        finalists = current_party(self.context).finalists
        if len(finalists) == 2:
            plan = MatchPlan(self.mode, is_party=True, is_final=True)
            play_final = partial(self.context.screens.start_match, plan)
            names = " against ".join(guest.name for guest in finalists)
            help = f"{names}\nThe winner is the champion."
            items.append(MenuItem("Play the final", play_final, help=help))
        # No match is running, but `always_needs_long_press` also makes the player hold the button
        # down and shows `hold_warning`. So this row is not chosen by accident.
        items.append(
            MenuItem("End with no final", self._end_without_final, always_needs_long_press=True)
        )
        items.append(MenuItem("Back", self.back))
        return items

    def _end_without_final(self) -> None:
        with self.context.store.edit() as saved:
            # If the game is running twice, the other copy may have ended the party already.
            if saved.party:
                saved.last_party = saved.party  # the champion's screen shows this one
            saved.party = None
        self.context.screens.show_champion()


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
        self.celebration.draw(canvas)
        top = panel.top + HEADING_HEIGHT
        names = " and ".join(guest.name for guest in self.party.champions)
        canvas.draw_text(
            names,
            0,
            top + NAME_OFFSET,
            size=84,
            colour=canvas.theme.accent,
            width=716,
            block_letters=True,
        )
        fits_one_column = len(self.party.guests) <= MAX_ROWS_IN_ONE_COLUMN
        table_width = ONE_COLUMN_WIDTH if fits_one_column else TWO_COLUMNS_WIDTH
        table_area = Rect(0, top + TABLE_OFFSET, table_width, TABLE_HEIGHT)
        draw_table(canvas, party_rows(self.party), table_area)
