"""Has the menu that Esc opens, and its page for choosing a mode.

Some rows must not be chosen by accident, such as those that end a match, so they need a long press
(see menu.py). An exhibit leaves out the rows that visitors should not have.
"""

from functools import partial

from pong.game.objects import LEFT
from pong.options.schema import Setting
from pong.play.modes import computer_sides, describe_mode, mode_names
from pong.play.referee import MatchPlan, Referee
from pong.screens.list_screen import MenuItem
from pong.screens.menu import Menu
from pong.screens.preview_menu import MenuWithPreview
from pong.screens.records import RecordsPage
from pong.screens.screen import Context
from pong.screens.settings import SettingsScreen, setting_item

# What the "Computer plays" row shows for each value of the setting computer.side.
COMPUTER_SIDE_LABELS = {
    "auto": "if needed",
    "left": "left",
    "right": "right",
    "both": "both sides",
    "none": "no side",  # it still plays in the mode that is always against the computer
}


def _with_warning(item: MenuItem) -> MenuItem:
    """Return a copy of a row that ends the match, which is then harder to choose by accident."""
    return item._replace(needs_long_press=True, warning="This ends the current match")


class MainMenu(Menu):
    """A small menu over the court. `referee` runs the match under it, or is None at the title."""

    is_over_court = True
    wizard_may_open = True
    panel_width = 340
    panel_y = 62  # below the score
    list_width = 300
    header_height = 70
    row_height = 30
    help_height = 0
    hint_height = 54  # with room for a warning
    hint_text_size = 14

    def __init__(self, context: Context, referee: Referee | None) -> None:
        super().__init__(context)
        self.referee = referee
        if referee and not referee.match.is_over:
            self.heading = "Paused"
            # Before the first serve, the players lose nothing by leaving the match.
            self.match_in_progress = referee.match.serve_count > 0
        else:
            self.heading = "Knob Pong"
            self.match_in_progress = False

    def items(self) -> list[MenuItem]:
        screens = self.context.screens
        items = self._match_items()
        if not self.context.launch.one_game_only:  # true in an exhibit started with --mode
            items.append(MenuItem("Games", self._open_games))
        if not self.context.is_exhibit:
            items += [
                self._leaving(MenuItem("Party", screens.show_party, needs_long_press=True)),
                MenuItem("Settings", self._open_settings, needs_long_press=True),
                MenuItem("Controller", screens.open_controller_screen, needs_long_press=True),
            ]
        items.append(MenuItem("Records", self._open_records))
        items.append(self._leaving(MenuItem("Title screen", screens.show_title)))
        if not self.context.is_exhibit:
            items.append(self._leaving(MenuItem("Quit", screens.quit, needs_long_press=True)))
        return items

    def _leaving(self, item: MenuItem) -> MenuItem:
        """Return a row that leaves the match, with a warning if the match has begun."""
        return _with_warning(item) if self.match_in_progress else item

    def _match_items(self) -> list[MenuItem]:
        """Return the first rows, which start, resume or repeat the match."""
        start = self.context.screens.start_match
        referee = self.referee
        if not referee:
            return [MenuItem("Play", partial(start, self.context.launch.title_plan))]
        if not referee.match.is_over:
            # A restart forgets whose controls started the match, and who needed a stand-in.
            fresh_plan = referee.plan._replace(active_sides=frozenset(), stand_in_side=None)
            return [
                MenuItem("Resume", self.back),
                self._leaving(MenuItem("Restart", partial(start, fresh_plan))),
            ]
        if referee.plan.is_party:
            return []  # the party decides who plays next
        return [MenuItem("Rematch", partial(start, referee.rematch_plan))]

    def _open_games(self) -> None:
        games = GamesScreen(self.context, match_in_progress=self.match_in_progress)
        self.context.screens.open(games)

    def _open_settings(self) -> None:
        self.context.screens.open(SettingsScreen(self.context))

    def _open_records(self) -> None:
        self.context.screens.open(RecordsPage(self.context))


class GamesScreen(MenuWithPreview):
    """Lists the modes, which players see as games, and shows the selected one being played."""

    heading = "Games"

    def __init__(self, context: Context, *, match_in_progress: bool) -> None:
        super().__init__(context)
        self.match_in_progress = match_in_progress  # if so, choosing a mode would end it
        self.reload_game_files()

    def reload_game_files(self) -> None:
        self.modes = {name: describe_mode(name) for name in mode_names()}
        self.previewed_mode = None  # so that the next tick loads the preview again

    def items(self) -> list[MenuItem]:
        items = []
        for name, mode in self.modes.items():
            start = partial(self.context.screens.start_match, MatchPlan(name))
            item = MenuItem(mode.title, start, self._help_for(name))
            items.append(_with_warning(item) if self.match_in_progress else item)
        if not self.context.is_exhibit:
            items += self._computer_items()
        items.append(MenuItem("Back", self.back))
        return items

    def tick(self) -> None:
        if self.selected < len(self.modes):  # the modes are the first rows
            self.preview(list(self.modes)[self.selected])
        super().tick()

    def _computer_items(self) -> list[MenuItem]:
        """Return the rows of the computer's two settings, with labels that suit this page."""
        side_item = setting_item(self.context, Setting("computer", "side"))
        level_item = setting_item(self.context, Setting("computer", "level"))
        help = 'Its side in games for two. "If needed" means a side that nobody has joined.'
        return [
            level_item._replace(label="Computer's level", needs_long_press=True),
            side_item._replace(
                label="Computer plays",
                value=COMPUTER_SIDE_LABELS[side_item.current],
                help=help,
                needs_long_press=True,
            ),
        ]

    def _help_for(self, mode_name: str) -> str:
        """Return a mode's summary. Say which side the computer plays, if the options change it."""
        mode = self.modes[mode_name]
        sides = computer_sides(mode_name, self.context.options.current)
        if sides == mode.default_computer_sides:  # as is usual for this mode
            return mode.summary
        if len(sides) == 2:
            where = "both sides"
        elif sides[0] == LEFT:
            where = "the left"
        else:
            where = "the right"
        note = f"The computer plays {where}."
        # The summary of a mode against the computer names its usual side, so leave the summary out.
        if mode.default_computer_sides:
            return note
        return f"{mode.summary}\n{note}".strip()
