"""How a menu is laid out and drawn. menu.py adds what the controls do to it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, WIDTH, clamp
from pong.input.events import InputEvent
from pong.screens import notices
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas

ROW = 34  # its height
MAX_ROWS = 10  # a longer list scrolls
HEAD, HELP, FOOT = 84, 56, 44  # the heights of a panel's other parts
ARROW_X = 66  # from the middle of a value


class MenuItem(NamedTuple):
    """One row: what it says, and what choosing or changing it does."""

    label: str
    choose: Callable[[], object] | None = None
    help: str = ""
    value: str = ""
    # For an item that has a range of values:
    steps: Sequence[Any] = ()
    current: Any = None
    change: Callable[[Any], object] | None = None
    reset: Callable[[], object] | None = None
    # For an item that must not be chosen by accident:
    guarded: bool = False  # a box's or a gamepad's button must be held
    ends_match: bool = False  # so must Enter, or the mouse's

    def needs_holding(self, event: InputEvent) -> bool:
        return self.ends_match or (self.guarded and not event.device.is_keyboard_or_mouse)

    def step(self, by: int, *, wrap: bool = False) -> None:
        # For a number between two steps, typed into the file, `place` is already the next one up.
        index = self.place() + (by if self.current in self.steps else min(by, 0))
        self.set(index % len(self.steps) if wrap else index)

    def place(self) -> int:
        """Of the current value among the steps. Words, such as "auto", come before numbers."""
        if self.current in self.steps:
            return self.steps.index(self.current)
        return sum(isinstance(step, str) or step < self.current for step in self.steps)

    def set(self, index: int) -> None:
        value = self.steps[int(clamp(index, 0, len(self.steps) - 1))]
        if self.change and value != self.current:
            self.change(value)


class ListScreen(Screen):
    max_fps = 25
    heading = ""
    width = 520.0  # of the panel
    list_x, list_width = 0.0, 492.0
    least_rows = 0
    over_court = False  # whether the match shows around the panel
    centred = True  # the labels
    middle = -16.0  # leaves the foot of the screen to notices
    head, row, help, foot = HEAD, ROW, HELP, FOOT  # heights
    keys_size = 15  # of the last line's text

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.selected = 0
        self.first_shown = 0
        self.adjusting: float | None = None  # while a knob sets a value: 0 to 1 through its steps
        self.to_hold: str | None = None  # the label of the item that has asked to be held

    def items(self) -> list[MenuItem]:
        raise NotImplementedError

    def keys(self, item: MenuItem) -> str:
        """The last line, which says what the controls do."""
        raise NotImplementedError

    def panel(self, count: int) -> Rect:
        rows = max(self.least_rows, min(count, MAX_ROWS))
        return Rect(0, self.middle, self.width, self.head + rows * self.row + self.help + self.foot)

    def places(self, count: int) -> dict[int, Rect]:
        """Where the items are. A long list scrolls, to keep the selected one in view."""
        first = clamp(self.first_shown, self.selected - MAX_ROWS + 1, self.selected)
        self.first_shown = int(clamp(first, 0, max(0, count - MAX_ROWS)))
        panel = self.panel(count)
        top = panel.top + self.head + self.row / 2
        return {
            self.first_shown + n: Rect(self.list_x, top + n * self.row, self.list_width, self.row)
            for n in range(min(count, MAX_ROWS))
        }

    def draw(self, canvas: Canvas, alpha: float) -> None:
        items, theme = self.items(), canvas.theme
        self.selected = min(self.selected, len(items) - 1)
        panel, places = self.panel(len(items)), self.places(len(items))
        top, bottom = panel.top, panel.bottom
        self.draw_backdrop(canvas, alpha)
        self.draw_heading(canvas, panel)
        for index, rect in places.items():
            self.draw_item(canvas, items[index], rect, selected=index == self.selected)
        if len(places) < len(items):
            share = len(places) / len(items)
            y = top + self.head + self.row * (self.first_shown * share + len(places) * share / 2)
            x = self.list_x + self.list_width / 2 + 10
            middle = top + self.head + self.row * len(places) / 2
            canvas.draw_moving_rect(Rect(x, middle, 1, self.row * len(places)), theme.faint)
            canvas.draw_moving_rect(Rect(x, y, 5, self.row * len(places) * share), theme.accent)
        item = items[self.selected]
        canvas.paragraph(item.help, 0, bottom - self.foot - self.help / 2 + 6, 16, panel.width - 20)
        colour = theme.accent if item.label == self.to_hold else theme.faint
        canvas.paragraph(
            self.keys(item), 0, bottom - self.foot / 2, self.keys_size, panel.width - 24, colour
        )
        self.draw_extras(canvas, panel, alpha)
        on_floor = not all(paddle.is_vertical for paddle in self.context.controls.paddles.values())
        foot_is_taken = self.over_court and (on_floor or bottom > 230)  # by a paddle, or by rows
        self.context.notices.draw(canvas, notices.FOOT if foot_is_taken else bottom - 10)

    def draw_backdrop(self, canvas: Canvas, alpha: float) -> None:
        if self.over_court:
            self.context.screens.draw_court(canvas)
        else:
            canvas.erase(Rect(0, 0, WIDTH, HEIGHT), canvas.theme.panel)

    def draw_heading(self, canvas: Canvas, panel: Rect) -> None:
        """Over a court the menu is a framed card. Elsewhere it is the whole page."""
        accent, room = canvas.theme.accent, panel.width - 28
        if self.over_court:
            canvas.panel(panel, accent, border=3)
            canvas.text(self.heading, 0, panel.top + 38, 35, accent, width=room - 22, block=True)
        else:
            canvas.text(self.heading, 0, panel.top + 28, 42, accent, width=room, block=True)
            canvas.rule(0, panel.top + 67, room)

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        """Whatever the panel holds besides the list."""

    def draw_item(self, canvas: Canvas, item: MenuItem, rect: Rect, *, selected: bool) -> None:
        theme = canvas.theme
        waiting = selected and item.label == self.to_hold
        lit = selected and self.adjusting is None and not waiting
        if lit:
            canvas.fill(rect, theme.accent)
        elif selected:
            canvas.panel(rect, theme.accent)
        if waiting:
            self._draw_wait(canvas, item, rect)
        colour = theme.panel if lit else theme.text
        if not item.value and self.centred:
            canvas.text(item.label, rect.x, rect.y, 21, colour, width=rect.width - 6)
            return
        room = rect.width - (170 if item.value else 20)
        canvas.text(item.label, rect.x - rect.width / 2 + 12, rect.y, 19, colour, 0, room)
        canvas.text(item.value, value_x(rect), rect.y, 19, colour, width=116)
        if selected and item.steps:
            canvas.text("‹", value_x(rect) - ARROW_X, rect.y - 1, 26, colour)
            canvas.text("›", value_x(rect) + ARROW_X, rect.y - 1, 26, colour)

    def _draw_wait(self, canvas: Canvas, item: MenuItem, rect: Rect) -> None:
        """A bar that grows along the foot of the row."""
        left, share = rect.x - rect.width / 2, self.context.controls.hold.share
        bar = Rect.between(left, rect.bottom - 4, left + rect.width * share, rect.bottom)
        canvas.fill(bar, canvas.theme.accent)
        right = left + rect.width - (160 if item.value else 10)
        canvas.text("hold", right, rect.y, 14, canvas.theme.accent, align=1)


def value_x(row: Rect) -> float:
    return row.x + row.width / 2 - 80
