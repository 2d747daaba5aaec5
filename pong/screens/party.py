"""Shows a party between its matches: who plays next, the standings, and a menu.

pong/saved/party.py has the party's rules. Lengths are in court units.
"""

from functools import cache

from pong.game.collision import Rect
from pong.game.objects import direction_of
from pong.input.events import KNOB, Action, InputEvent
from pong.options.schema import Setting
from pong.play.modes import DEFAULT_MODE, MODES, describe_mode, mode_names
from pong.play.referee import MatchPlan
from pong.saved.party import MAX_GUESTS, MIN_GUESTS, Guest, Party
from pong.screens.guests import GuestListScreen, GuestNameEntry, current_party, edit_party
from pong.screens.hints import ROLE_NAMES, device_kind
from pong.screens.list_screen import HEADING_HEIGHT, MenuItem
from pong.screens.menu import SplitMenu
from pong.screens.screen import Context
from pong.screens.settings import setting_item
from pong.screens.tables import draw_table, party_rows
from pong.view.canvas import Canvas

NEXT_PLAYER_X = 190  # each name is this far to the left or the right
NEXT_PLAYERS_OFFSET = 42  # down from the heading
STANDINGS_X = 196
STANDINGS_WIDTH = 324


class PartyScreen(SplitMenu):
    """The party's main screen. It shows who plays next, and the standings."""

    heading = "Party"
    wizard_may_open = True
    min_rows = 8
    row_height = 30
    header_height = HEADING_HEIGHT + 106  # with room for the next players' names
    hint_text_size = 17

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.store.sync()  # if the game is running twice, load what the other copy has saved
        self.reload_game_files()

    def reload_game_files(self) -> None:
        self.modes = [name for name in mode_names() if _is_for_two_people(name)]
        # Describing a mode may read its file, and `items` asks in every frame. So keep the results.
        self.describe_mode = cache(describe_mode)

    @property
    def mode(self) -> str:
        """The name of the party's mode, or the default if the chosen mode's file was deleted."""
        mode = current_party(self.context).mode
        return mode if mode in self.modes else DEFAULT_MODE

    def items(self) -> list[MenuItem]:
        party = current_party(self.context)
        game = self.describe_mode(self.mode)
        items = []
        if party.can_play:
            items.append(MenuItem("Play", self._play))
        if party.has_begun and len(party.finalists) == 2:
            names = " against ".join(guest.name for guest in party.finalists)
            help = f"{names}. The winner is the champion, and the party ends."
            items.append(MenuItem("Play the final", self._play_final, help, needs_long_press=True))
        items.append(MenuItem("Add people", self._open_name_entry, needs_long_press=True))
        if party.queue:
            items.append(
                MenuItem("Handicaps and leaving", self._open_guest_list, needs_long_press=True)
            )
        points_item = setting_item(self.context, Setting("match", "winning_score"))
        items += [
            MenuItem(
                "Game",
                help=game.summary,
                value=game.title,
                menu_values=self.modes,
                current=self.mode,
                change=self._set_mode,
                needs_long_press=True,
            ),
            points_item._replace(label="Points per match", needs_long_press=True),
            MenuItem(
                "End the party",
                self._end_party,
                needs_long_press=True,
                always_needs_long_press=party.has_begun,
                warning="With no final, the standings decide the champion"
                if party.has_begun
                else "",
            ),
            MenuItem("Back", self.back, "The party is kept, even if you quit."),
        ]
        return items

    def on_input(self, event: InputEvent) -> None:
        """Handle the menu as usual, and start the match when a knob is turned back and forth."""
        if event.action is not Action.BACK_AND_FORTH:
            super().on_input(event)
        elif current_party(self.context).can_play:
            self._play()

    def hint_text(self, item: MenuItem) -> str:
        can_play = current_party(self.context).can_play
        if can_play and device_kind(self.context) is KNOB and not item.always_needs_long_press:
            return "Turn a knob back and forth to play"
        return super().hint_text(item)

    def _play(self) -> None:
        self.context.screens.start_match(MatchPlan(self.mode, is_party=True))

    def _play_final(self) -> None:
        self.context.screens.start_match(MatchPlan(self.mode, is_party=True, is_final=True))

    def _open_name_entry(self) -> None:
        self.context.screens.open(GuestNameEntry(self.context))

    def _open_guest_list(self) -> None:
        self.context.screens.open(GuestListScreen(self.context))

    def _set_mode(self, mode: str) -> None:
        with edit_party(self.context) as party:
            party.mode = mode

    def _end_party(self) -> None:
        """End the party with no final. If no match has been played, there is no champion."""
        has_begun = current_party(self.context).has_begun
        with self.context.store.edit() as saved:
            if has_begun:
                saved.last_party = saved.party  # the champion's screen shows this one
            saved.party = None
        if has_begun:
            self.context.screens.show_champion()
        else:
            self.back()

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        """Draw who plays next above the rows, and the standings beside them."""
        party = current_party(self.context)
        y = panel.top + HEADING_HEIGHT + NEXT_PLAYERS_OFFSET
        if party.can_play:
            _draw_next_players(canvas, party.queue, y)
        elif party.has_begun:
            canvas.draw_text("Add people to continue, or end the party.", 0, y, size=28)
        else:
            canvas.draw_text(f"A party is for {MIN_GUESTS} to {MAX_GUESTS} people.", 0, y, size=28)
        height = self.min_rows * self.row_height
        area = Rect(
            STANDINGS_X, panel.top + self.header_height + height / 2, STANDINGS_WIDTH, height
        )
        _draw_standings(canvas, party, area)


def _is_for_two_people(mode_name: str) -> bool:
    mode = MODES[mode_name]
    is_against_computer = bool(mode.default_computer_sides)
    return mode.side_count == 2 and not is_against_computer


def _draw_next_players(canvas: Canvas, queue: list[Guest], y: float) -> None:
    theme = canvas.theme
    for side, guest in enumerate(queue[:2]):
        x = direction_of(side) * NEXT_PLAYER_X
        canvas.draw_text(ROLE_NAMES[side], x, y - 36, size=16, colour=theme.faint)
        canvas.draw_text(guest.name, x, y, size=46, colour=theme.accent, width=290)
    canvas.draw_text("vs", 0, y + 2, size=21, block_letters=True)
    if len(queue) > 2:
        canvas.draw_text(f"After that: {queue[2].name}", 0, y + 41, size=18, colour=theme.faint)


def _draw_standings(canvas: Canvas, party: Party, area: Rect) -> None:
    draw_table(canvas, party_rows(party), area)
    right = area.x + area.width / 2
    canvas.draw_text(
        "Won–lost", right - 8, area.top - 11, size=14, colour=canvas.theme.faint, align=1
    )
