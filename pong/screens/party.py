"""The party's screens: between matches, and the guests."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

from pong.game.collision import Rect
from pong.game.objects import direction_of
from pong.input.events import KNOB, Action, InputEvent
from pong.input.gestures import GESTURE_DELAY
from pong.options.kinds import Text
from pong.options.schema import Setting
from pong.play.modes import DEFAULT_MODE, MODES, describe, mode_names
from pong.play.referee import MatchPlan
from pong.saved.party import MAX_GUESTS, MAX_NAME_LENGTH, MIN_GUESTS, Guest, Party
from pong.screens.champion import EndPartyScreen
from pong.screens.entry import TextEntry
from pong.screens.hints import SIDES, device
from pong.screens.list_screen import HEAD, ROW, MenuItem
from pong.screens.menu import Menu, SplitMenu
from pong.screens.records import draw_table, party_rows
from pong.screens.screen import Context
from pong.view.canvas import Canvas


def current(context: Context) -> Party:
    return context.store.data.party or Party()


@contextmanager
def editing(context: Context) -> Iterator[Party]:
    with context.store.edit() as saved:
        saved.party = saved.party or Party()
        yield saved.party


class PartyScreen(SplitMenu):
    heading = "Party"
    allows_set_up = True
    least_rows, head, keys_size = 7, HEAD + 106, 19

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.store.sync()  # another game may have results to add
        self.reload()

    def reload(self) -> None:
        self.modes = [n for n in mode_names() if MODES[n].sides == 2 and not MODES[n].computer]
        self.describe = cache(describe)  # a court's file is read once, when it is first shown

    @property
    def mode(self) -> str:
        """The party's game, unless its court's file has gone."""
        mode = current(self.context).mode
        return mode if mode in self.modes else DEFAULT_MODE

    def items(self) -> list[MenuItem]:
        context, show = self.context, self.context.screens.open
        party, game = current(context), self.describe(self.mode)
        items = [MenuItem("Play", self._play)] if party.can_play else []
        items.append(MenuItem("Add people", lambda: show(GuestNameEntry(context)), guarded=True))
        if party.queue:
            items.append(
                MenuItem(
                    "Handicaps and leaving", lambda: show(GuestListScreen(context)), guarded=True
                )
            )
        return [
            *items,
            MenuItem(
                "Game",
                help=game.summary,
                value=game.title,
                steps=self.modes,
                current=self.mode,
                change=self._set_mode,
                guarded=True,
            ),
            MenuItem(
                "End the party", self._end, "With a final between the best two.", guarded=True
            ),
            MenuItem("Back", self.back, "The party is kept, even if you quit."),
        ]

    def on_input(self, event: InputEvent) -> None:
        if event.action is not Action.BACK_AND_FORTH:
            super().on_input(event)
        elif current(self.context).can_play and self.age > GESTURE_DELAY:
            self._play()

    def keys(self, item: MenuItem) -> str:
        a_turn_plays = current(self.context).can_play and device(self.context) is KNOB
        if a_turn_plays:
            return "Turn a knob to and fro to play"
        return super().keys(item)

    def _play(self) -> None:
        self.context.screens.start(MatchPlan(self.mode, party=True))

    def _set_mode(self, mode: str) -> None:
        with editing(self.context) as party:
            party.mode = mode

    def _end(self) -> None:
        if current(self.context).has_begun:
            self.context.screens.open(EndPartyScreen(self.context, self.mode))
            return
        with self.context.store.edit() as saved:
            saved.party = None
        self.back()

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        party, theme, y = current(self.context), canvas.theme, panel.top + HEAD + 42
        if party.can_play:
            for side, guest in enumerate(party.queue[:2]):
                x = direction_of(side) * 190
                canvas.text(SIDES[side], x, y - 36, 16, theme.faint)
                canvas.text(guest.name, x, y, 46, theme.accent, width=290)
            canvas.text("vs", 0, y + 2, 21, block=True)
            if waiting := party.queue[2:]:
                canvas.text(f"After that: {waiting[0].name}", 0, y + 41, 18, theme.faint)
        elif party.has_begun:
            canvas.text("Add people to go on, or end the party.", 0, y, 28)
        else:
            canvas.text(f"A party is for {MIN_GUESTS} to {MAX_GUESTS} people.", 0, y, 28)
        table = Rect(196, panel.top + self.head + 3.5 * ROW, 324, 7 * ROW)
        draw_table(canvas, party_rows(party), table)
        canvas.text("Won–lost", table.x + table.width / 2 - 8, table.top - 11, 14, theme.faint, 1)


class GuestNameEntry(TextEntry):
    """One after another: Enter adds a name, and Enter with none ends."""

    how_to_type = "Type a name and press Enter. When all are in, press it again."

    def __init__(self, context: Context) -> None:
        super().__init__(context, Text("Who is playing?", "", MAX_NAME_LENGTH), "", self._add)

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        super().draw_extras(canvas, panel, alpha)
        names = ", ".join(guest.name for guest in current(self.context).queue[-5:])
        canvas.text(names, 0, panel.bottom - 60, 22, canvas.theme.accent, width=720)

    def _add(self, name: object) -> bool:
        if not (name := str(name).strip()):
            return True
        try:
            with editing(self.context) as party:
                party.join(name)
            self.text = ""
        except ValueError as error:
            self.context.notices.show(str(error), 4)
        return False


class GuestListScreen(Menu):
    heading = "Guests"
    centred = False

    def items(self) -> list[MenuItem]:
        context = self.context
        names = sorted((guest.name for guest in current(context).queue), key=str.casefold)
        return [
            *(MenuItem(name, partial(self._open, name)) for name in names),
            MenuItem("Back", self.back),
        ]

    def _open(self, name: str) -> None:
        self.context.screens.open(GuestScreen(self.context, name))


class GuestScreen(Menu):
    centred = False

    def __init__(self, context: Context, name: str) -> None:
        super().__init__(context)
        self.heading = name

    def items(self) -> list[MenuItem]:
        guest = current(self.context).named(self.heading) or Guest(self.heading)
        winning_score = self.context.options.current.match.winning_score
        stays = "Their results stay. To come back, add the name."
        return [
            self._handicap("paddle_size", guest.paddle_size),
            self._handicap("head_start", guest.head_start, most_steps=winning_score),
            MenuItem("Leave the party", self._leave, stays),
            MenuItem("Back", self.back),
        ]

    def _handicap(self, name: str, value: float, most_steps: int | None = None) -> MenuItem:
        """It has the words and the steps of a player's setting of that name."""
        kind, change = Setting("left", name).kind, partial(self._set, name)
        steps = kind.steps[:most_steps]
        return MenuItem(kind.label, None, kind.description, f"{value:g}", steps, value, change)

    def _set(self, name: str, value: float) -> None:
        with editing(self.context) as party:
            if guest := party.named(self.heading):
                setattr(guest, name, value)

    def _leave(self) -> None:
        with editing(self.context) as party:
            if (guest := party.named(self.heading)) and guest.here:
                party.leave(guest)
        self.back()
