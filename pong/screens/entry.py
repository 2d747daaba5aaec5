"""Entering a key by pressing it, and text by typing it or by picking its letters."""

from collections.abc import Callable
from functools import partial

from pong.game.collision import Rect
from pong.input.events import Action, InputEvent
from pong.options.kinds import Text
from pong.options.schema import DEFAULTS, Setting
from pong.screens.hints import to_choose
from pong.screens.list_screen import HEAD, MenuItem
from pong.screens.menu import Menu
from pong.screens.screen import Context
from pong.support.text import printable
from pong.view.canvas import Canvas

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-./_"
COLUMNS = 10


class KeyEntry(Menu):
    takes_every_key = True
    heading = "Press a key"
    list_width, head, help = 280, HEAD + 64, 0

    def __init__(
        self, context: Context, setting: Setting, accept: Callable[[object], bool]
    ) -> None:
        super().__init__(context)
        self.setting = setting
        self.accept = accept
        self.escape_cancels = setting.value_in(DEFAULTS) != "escape"

    def items(self) -> list[MenuItem]:
        return [MenuItem("Cancel", self.back)]

    def on_input(self, event: InputEvent) -> None:
        if event.key and not (event.key == "escape" and self.escape_cancels):
            if self.accept(event.key):
                self.back()
        elif event.action is Action.OTHER:
            self.context.notices.show("The game cannot use that key.", 3)
        else:
            super().on_input(event)

    def keys(self, item: MenuItem) -> str:
        return "Esc: cancel" if self.escape_cancels else "Click: cancel"

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        now = self.context.key(self.setting.name)
        y = panel.top + HEAD + 22
        canvas.text(f"{self.setting.kind.label} (now {now})", 0, y, 24, width=panel.width - 30)


class TextEntry(Menu):
    takes_text = takes_every_key = True
    how_to_type = "Type, and press Enter  ·  Esc: cancel"
    width, least_rows = 648, 5
    head, row, help = HEAD + 84, 44, 44

    def __init__(
        self, context: Context, kind: Text, text: str, accept: Callable[[object], bool]
    ) -> None:
        super().__init__(context)
        self.heading = kind.label
        self.longest = kind.longest
        self.text = text
        self.accept = accept
        self.capitals = True
        self.selected = len(self.items()) - 1

    def items(self) -> list[MenuItem]:
        letters = LETTERS if self.capitals else LETTERS.lower()
        return [
            *(MenuItem(letter, partial(self.type, letter)) for letter in letters),
            MenuItem("abc" if self.capitals else "ABC", self._shift),
            MenuItem("Space", partial(self.type, " ")),
            MenuItem("Delete", self._delete),
            MenuItem("Cancel", self.back),
            MenuItem("Done", self.done),
        ]

    def on_input(self, event: InputEvent) -> None:
        if event.action is Action.TEXT:
            self.type(event.text)
            self.selected = len(self.items()) - 1
        elif event.key == "backspace":
            self._delete()
        elif event.action is not Action.OTHER and event.key != "space":  # those come as text
            super().on_input(event)

    def vertically(self, count: int, by: int) -> None:
        places = self.places(count)
        here = places[self.selected]
        y = here.y + by * self.row
        self.selected = min(
            places, key=lambda n: abs(places[n].y - y) * 99 + abs(places[n].x - here.x)
        )

    def sideways(self, item: MenuItem, by: int) -> None:
        self.selected = (self.selected + by) % len(self.items())

    def panel(self, count: int) -> Rect:
        return super().panel(self.least_rows)

    def places(self, count: int) -> dict[int, Rect]:
        panel, cell = self.panel(count), 62
        top = panel.top + self.head + self.row / 2
        places = {}
        for index in range(count):
            row, column = divmod(index, COLUMNS)
            width = cell if index < len(LETTERS) else 2 * cell
            places[index] = Rect(
                (column + 0.5) * width - COLUMNS * cell / 2, top + row * self.row, width, self.row
            )
        return places

    def keys(self, item: MenuItem) -> str:
        if self.context.controls.devices_with_buttons:
            return f"Type, or pick letters  ·  {to_choose(self.context)}: choose"
        return self.how_to_type

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        y = panel.top + HEAD + 34
        canvas.panel(Rect(0, y, 620, 64), border=2)
        canvas.text(self.text[-40:] + "_", 0, y, 38, width=596)

    def type(self, text: str) -> None:
        if printable(text) != text:
            self.context.notices.show("That is not a printable character.", 3)
        elif len(self.text + text) > self.longest:
            self.context.notices.show(f"It can be at most {self.longest} characters long.", 3)
        else:
            self.text += text

    def _shift(self) -> None:
        self.capitals = not self.capitals

    def _delete(self) -> None:
        self.text = self.text[:-1]

    def done(self) -> None:
        if self.accept(self.text):
            self.back()
