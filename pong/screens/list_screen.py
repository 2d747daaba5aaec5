"""Lays out and draws a menu. menu.py adds what the keys, the mouse and the knobs do to it.

A menu is a *panel* with four parts. From the top, they are the heading, the rows, the help for
the selected row, and a hint. Lengths are in court units.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, WIDTH, clamp
from pong.input.events import InputEvent
from pong.screens import notices
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas

HEADING_HEIGHT = 84
ROW_HEIGHT = 34
HELP_HEIGHT = 56
HINT_HEIGHT = 44

VALUE_INSET = 80  # from the right edge of a row to the middle of its value
VALUE_WIDTH = 116
ARROW_OFFSET = 66  # from the middle of a value to the arrow on each side of it
MAX_BOTTOM_ABOVE_NOTICE = 230  # a y; if the panel ends lower, no notice fits under it


class MenuItem(NamedTuple):
    """One row of a menu: what it says, and what choosing it or changing its value does."""

    label: str
    choose: Callable[[], object] | None = None  # called when the row is chosen
    help: str = ""  # shown while the row is selected
    value: str = ""  # shown at the right of the row
    # For a row that has a range of values:
    menu_values: Sequence[Any] = ()  # the values that the menu offers, in order
    current: Any = None  # the value now, which need not be one of those
    change: Callable[[Any], object] | None = None  # called with the new value
    reset: Callable[[], object] | None = None  # called to go back to the default
    # For a row that must not be chosen by accident:
    needs_long_press: bool = False  # a controller's or a gamepad's button must be held down
    always_needs_long_press: bool = False  # stricter: even Enter or a click must be held
    warning: str = ""  # what is lost by choosing it; shown under the hint

    def needs_holding(self, event: InputEvent) -> bool:
        """Return whether the key or button of this event must be held down to choose the row."""
        return self.always_needs_long_press or (
            self.needs_long_press and not event.device.is_keyboard_or_mouse
        )

    def current_index(self) -> int:
        """Return the index of the current value in `menu_values`.

        A number that was typed into the options file may lie between two of them. Then this is the
        index of the higher one. Words, such as "auto", come before all the numbers.
        """
        if self.current in self.menu_values:
            return self.menu_values.index(self.current)
        earlier_values = [
            value for value in self.menu_values if isinstance(value, str) or value < self.current
        ]
        return len(earlier_values)

    def move_value(self, direction: int, *, wrap: bool = False) -> None:
        """Change to the next value (1) or the previous one (-1). `wrap` joins the two ends."""
        index = self.current_index()
        # From between two of the menu's values, `index` is already that of the higher one.
        if self.current in self.menu_values or direction < 0:
            index += direction
        if wrap:
            index %= len(self.menu_values)
        self.set_index(index)

    def set_index(self, index: int) -> None:
        """Change to the value that has this index, or to the nearest end if there is none."""
        value = self.menu_values[int(clamp(index, 0, len(self.menu_values) - 1))]
        if self.change and value != self.current:
            self.change(value)


class HeldRow(NamedTuple):
    """The row for which a button must be held down, and how many rows there were at the press.

    If a row comes or goes during the wait, as when a board is unplugged, the index may mean
    another row. The number of rows is then different too, so the press is cancelled.
    """

    row_index: int
    row_count: int


class ListScreen(Screen):
    """A screen with a list of rows. A subclass changes the layout with the attributes below."""

    max_fps = 25
    heading = ""
    is_over_court = False  # whether the court shows around the panel
    centres_labels = True  # if False, even a label with no value is at the left of its row
    panel_width = 520.0
    panel_y = -16.0  # a little above the centre, to leave room for notices below
    list_x = 0.0  # the x of the middle of the rows
    list_width = 492.0
    max_rows = 10  # a longer list scrolls
    min_rows = 0  # the panel has room for this many, even if the list is shorter
    header_height = HEADING_HEIGHT  # the height of everything above the rows
    row_height = ROW_HEIGHT
    help_height = HELP_HEIGHT
    hint_height = HINT_HEIGHT
    hint_text_size = 15

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.selected = 0  # the index of the selected row
        self.first_visible = 0  # the index of the top row, once a long list has scrolled
        # Choosing a row that has many values lets a knob adjust it. This is then how far through
        # those values it is, from 0 to 1. At other times it is None.
        self.adjust_fraction: float | None = None
        self.held_row: HeldRow | None = None

    def items(self) -> list[MenuItem]:
        """Return the rows. This is called in every frame, so they are always up to date."""
        raise NotImplementedError

    def hint_text(self, item: MenuItem) -> str:
        """Return the hint that says what the controls do while `item` is selected."""
        raise NotImplementedError

    def is_selected_row_held(self, item_count: int) -> bool:
        """Return whether the selected row was pressed, and is waiting for a long press."""
        return self.held_row == HeldRow(self.selected, item_count)

    # ---- Layout ----

    def panel_rect(self, item_count: int) -> Rect:
        """Return the area of the whole menu."""
        row_count = max(self.min_rows, min(item_count, self.max_rows))
        height = (
            self.header_height + row_count * self.row_height + self.help_height + self.hint_height
        )
        return Rect(0, self.panel_y, self.panel_width, height)

    def item_rects(self, item_count: int) -> dict[int, Rect]:
        """Scroll the selected row into view, and return the area of each visible row by index."""
        first = clamp(self.first_visible, self.selected - self.max_rows + 1, self.selected)
        self.first_visible = int(clamp(first, 0, max(0, item_count - self.max_rows)))
        first_row_y = self.panel_rect(item_count).top + self.header_height + self.row_height / 2
        rects = {}
        for position in range(min(item_count, self.max_rows)):
            y = first_row_y + position * self.row_height
            rects[self.first_visible + position] = Rect(
                self.list_x, y, self.list_width, self.row_height
            )
        return rects

    # ---- Drawing ----

    def draw(self, canvas: Canvas, tick_fraction: float) -> None:
        items = self.items()
        self.selected = min(self.selected, len(items) - 1)  # the list may have become shorter
        panel = self.panel_rect(len(items))
        rects = self.item_rects(len(items))
        is_held = self.is_selected_row_held(len(items))

        self.draw_backdrop(canvas, tick_fraction)
        self.draw_heading(canvas, panel)
        for index, rect in rects.items():
            if index == self.selected:
                self._draw_selected_row(canvas, items[index], rect, is_held=is_held)
            else:
                self._draw_row_text(canvas, items[index], rect, canvas.theme.text)
        if len(rects) < len(items):
            self._draw_scroll_bar(canvas, panel, len(rects), len(items))
        self._draw_help_and_hint(canvas, panel, items[self.selected], is_held=is_held)
        self.draw_extras(canvas, panel, tick_fraction)
        self._draw_notices(canvas, panel)

    def draw_backdrop(self, canvas: Canvas, tick_fraction: float) -> None:
        """Draw what is behind the panel: the court, or a plain colour."""
        if self.is_over_court:
            self.context.screens.draw_court(canvas)
        else:
            canvas.erase(Rect(0, 0, WIDTH, HEIGHT), canvas.theme.panel)

    def draw_heading(self, canvas: Canvas, panel: Rect) -> None:
        """Draw the heading. Over a court, frame the panel too. Elsewhere, underline the heading."""
        accent = canvas.theme.accent
        width = panel.width - 28
        if self.is_over_court:
            canvas.draw_panel(panel, accent, border=3)
            canvas.draw_text(
                self.heading,
                0,
                panel.top + 38,
                size=35,
                colour=accent,
                width=width - 22,
                block_letters=True,
            )
        else:
            canvas.draw_text(
                self.heading,
                0,
                panel.top + 28,
                size=42,
                colour=accent,
                width=width,
                block_letters=True,
            )
            canvas.draw_dashed_line(0, panel.top + 67, width)

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        """Draw whatever else the panel holds, such as a table. A subclass may override this."""

    def _draw_selected_row(
        self, canvas: Canvas, item: MenuItem, rect: Rect, *, is_held: bool
    ) -> None:
        """Draw the row filled in, or only outlined while it is being held or adjusted."""
        theme = canvas.theme
        if is_held or self.adjust_fraction is not None:
            canvas.draw_panel(rect, theme.accent)
            colour = theme.text
        else:
            canvas.draw_rect(rect, theme.accent)
            colour = theme.panel
        if is_held:
            self._draw_hold_progress(canvas, item, rect)
        self._draw_row_text(canvas, item, rect, colour)
        if item.menu_values and not self._has_centred_label(item):
            canvas.draw_text("‹", value_x(rect) - ARROW_OFFSET, rect.y - 1, size=26, colour=colour)
            canvas.draw_text("›", value_x(rect) + ARROW_OFFSET, rect.y - 1, size=26, colour=colour)

    def _has_centred_label(self, item: MenuItem) -> bool:
        return self.centres_labels and not item.value

    def _draw_row_text(self, canvas: Canvas, item: MenuItem, rect: Rect, colour: str) -> None:
        if self._has_centred_label(item):
            canvas.draw_text(
                item.label, rect.x, rect.y, size=21, colour=colour, width=rect.width - 6
            )
            return
        label_x = rect.x - rect.width / 2 + 12
        label_width = rect.width - (170 if item.value else 20)  # clear of the value's arrows
        canvas.draw_text(
            item.label, label_x, rect.y, size=19, colour=colour, align=0, width=label_width
        )
        canvas.draw_text(
            item.value, value_x(rect), rect.y, size=19, colour=colour, width=VALUE_WIDTH
        )

    def _draw_hold_progress(self, canvas: Canvas, item: MenuItem, rect: Rect) -> None:
        """Draw the word "hold", and a bar that grows along the bottom of the row."""
        left = rect.x - rect.width / 2
        fraction_done = self.context.controls.hold_timer.progress  # from 0 to 1
        bar = Rect.between(left, rect.bottom - 4, left + rect.width * fraction_done, rect.bottom)
        canvas.draw_rect(bar, canvas.theme.accent)
        text_right = left + rect.width - (160 if item.value else 10)  # clear of the value
        canvas.draw_text("hold", text_right, rect.y, size=14, colour=canvas.theme.accent, align=1)

    def _draw_scroll_bar(
        self, canvas: Canvas, panel: Rect, visible_count: int, item_count: int
    ) -> None:
        """Draw a thin line beside the rows, and a handle on it that shows the visible part."""
        x = self.list_x + self.list_width / 2 + 10
        top = panel.top + self.header_height
        height = self.row_height * visible_count
        fraction = visible_count / item_count
        # The line stands for the whole list, so everything on it is shrunk by `fraction`. The
        # handle's middle is level with the middle of the visible rows in that shrunken list.
        rows_to_handle = self.first_visible * fraction + visible_count * fraction / 2
        handle = Rect(x, top + self.row_height * rows_to_handle, 5, height * fraction)
        # Unlike `draw_rect`, this method keeps a thin shape the same width wherever it is drawn.
        canvas.draw_fixed_size_rect(Rect(x, top + height / 2, 1, height), canvas.theme.faint)
        canvas.draw_fixed_size_rect(handle, canvas.theme.accent)

    def _draw_help_and_hint(
        self, canvas: Canvas, panel: Rect, item: MenuItem, *, is_held: bool
    ) -> None:
        help_y = panel.bottom - self.hint_height - self.help_height / 2 + 6
        canvas.draw_paragraph(item.help, 0, help_y, size=16, width=panel.width - 20)
        hint_y = panel.bottom - self.hint_height / 2
        colour = canvas.theme.accent if is_held else canvas.theme.faint
        canvas.draw_paragraph(
            self.hint_text(item), 0, hint_y, self.hint_text_size, panel.width - 24, colour
        )

    def _draw_notices(self, canvas: Canvas, panel: Rect) -> None:
        """Draw any notice under the panel, or at the top if it would cover a row or a paddle."""
        paddles = self.context.controls.paddles.values()
        # A floor paddle slides along the bottom of the court, as in Breakout.
        has_floor_paddle = not all(paddle.is_vertical for paddle in paddles)
        stay_below = panel.bottom - 10  # a notice that does not fit below this y goes to the top
        if self.is_over_court and (has_floor_paddle or panel.bottom > MAX_BOTTOM_ABOVE_NOTICE):
            stay_below = notices.BOTTOM_Y  # the bottom edge, so no notice can fit
        self.context.notices.draw(canvas, stay_below)


def value_x(row_rect: Rect) -> float:
    """Return the x of the middle of a row's value."""
    return row_rect.x + row_rect.width / 2 - VALUE_INSET
