"""The menu behind Esc, and its page for games."""

from functools import partial

from pong.options.schema import Setting
from pong.play.modes import computer_sides, describe, mode_names
from pong.play.referee import MatchPlan, Referee
from pong.screens.list_screen import MenuItem
from pong.screens.menu import Menu
from pong.screens.records import RecordsPage
from pong.screens.screen import Context
from pong.screens.settings import MenuWithPreview, SettingsScreen, setting_item

COMPUTER_PLAYS = {
    "auto": "if needed",
    "left": "left",
    "right": "right",
    "both": "both sides",
    "none": "its own game",
}


class MainMenu(Menu):
    over_court = allows_set_up = True
    width, list_width, head, row, help = 340, 300, 70, 30, 0
    keys_size = 14
    middle = 62  # under the score

    def __init__(self, context: Context, referee: Referee | None) -> None:
        super().__init__(context)
        self.referee = referee  # of the match underneath, if there is one
        self.heading = "Paused" if referee and not referee.match.over else "Knob Pong"
        self.under_way = bool(referee and referee.match.serves and not referee.match.over)

    def items(self) -> list[MenuItem]:
        context, screens, under_way = self.context, self.context.screens, self.under_way
        referee = self.referee
        if not referee:
            items = [MenuItem("Play", partial(screens.start, context.launch.title_plan))]
        elif not referee.match.over:
            afresh = referee.plan._replace(touched=frozenset(), stand_in=None)
            restart = partial(screens.start, afresh)
            items = [
                MenuItem("Resume", self.back),
                MenuItem("Restart", restart, ends_match=under_way),
            ]
        elif referee.plan.party:
            items = []
        else:
            items = [MenuItem("Rematch", partial(screens.start, referee.plan))]
        if not context.launch.one_game_only:
            items.append(
                MenuItem("Games", lambda: screens.open(GamesScreen(context, under_way=under_way)))
            )
        records = MenuItem("Records", lambda: screens.open(RecordsPage(context)))
        title = MenuItem("Title screen", screens.show_title, ends_match=under_way)
        if context.exhibit:
            return [*items, records, title]
        return [
            *items,
            MenuItem("Party", screens.show_party, guarded=True, ends_match=under_way),
            MenuItem("Settings", lambda: screens.open(SettingsScreen(context)), guarded=True),
            MenuItem("Controller", screens.open_controller, guarded=True),
            records,
            title,
            MenuItem("Quit", screens.quit, guarded=True, ends_match=under_way),
        ]


class GamesScreen(MenuWithPreview):
    heading = "Games"

    def __init__(self, context: Context, *, under_way: bool) -> None:
        super().__init__(context)
        self.under_way = under_way  # whether there is a match to lose
        self.reload()

    def reload(self) -> None:
        self.modes = {name: describe(name) for name in mode_names()}
        self.mode = ""  # so that the preview is made afresh

    def items(self) -> list[MenuItem]:
        context = self.context
        games = [
            MenuItem(
                mode.title,
                partial(context.screens.start, MatchPlan(name)),
                self._summary(name),
                ends_match=self.under_way,
            )
            for name, mode in self.modes.items()
        ]
        side = setting_item(context, Setting("computer", "side"))
        opponent = side._replace(
            label="Computer plays",
            value=COMPUTER_PLAYS[side.current],
            help="In the games for two. If needed: in its own game, and where nobody has joined.",
            guarded=True,
        )
        level = setting_item(context, Setting("computer", "level"))
        settings = [opponent, level._replace(label="Computer's level", guarded=True)]
        return [*games, *([] if context.exhibit else settings), MenuItem("Back", self.back)]

    def tick(self) -> None:
        if self.selected < len(self.modes):
            self.preview(list(self.modes)[self.selected])
        super().tick()

    def _summary(self, name: str) -> str:
        """With who will play, so that the computer is no surprise."""
        mode, sides = self.modes[name], computer_sides(name, self.context.options.current)
        if sides == mode.computer:
            return mode.summary
        where = "both sides" if len(sides) == 2 else ("the left", "the right")[sides[0]]
        return f"{'' if mode.computer else mode.summary}\nThe computer plays {where}.".strip()
