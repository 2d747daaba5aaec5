"""Lets the player use a menu with the keys, the mouse, a gamepad, or a knob and its button.

list_screen.py draws the menu, and defines its rows and its layout attributes. Two things take
more than one press:

- Some rows are chosen only if the button is held down, so that a stray press does no harm. A row
  with `needs_long_press` asks this only of a controller's or a gamepad's button. A row with
  `always_needs_long_press` asks it of Enter and the mouse too. `item.needs_holding(event)` applies
  both rules.
- Choosing a row that has many values starts *adjusting* it. Until the next press, the knob and
  the arrow keys change the value and do not move to other rows.
"""

from pong.game.objects import clamp
from pong.input.events import ARROWS, Action, InputEvent
from pong.screens.hints import choose_button_names, has_keyboard
from pong.screens.list_screen import HeldRow, ListScreen, MenuItem, value_x
from pong.screens.screen import Context
from pong.view.sound import MENU_CHOOSE_TONE, MENU_MOVE_TONE

# A click hits one of the arrows beside a value if its distance from the value's middle is between
# these two. Both are in court units.
MIN_ARROW_DISTANCE = 30
MAX_ARROW_DISTANCE = 85
MAX_VALUES_TO_CYCLE = 4  # choosing a row with so few values simply moves it on to the next one
# The selection moves when the knob is this fraction of a row past halfway to the next row.
# Without it, a knob that rested just halfway would make the selection flicker between two rows.
HYSTERESIS = 0.15
MIN_ROWS_PER_TURN = 8  # without it, a list of two rows would need half a turn for each
LISTS_PER_TURN = 1.1  # a full turn passes every row, with a little to spare


class Menu(ListScreen):
    """The base class of the menus. A subclass sets `heading`, and returns its rows from `items`."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.rows_turned = 0.0  # how far the knob has gone from the middle of the selected row

    def back(self) -> None:
        """Close the menu."""
        self.context.screens.close(self)

    def on_input(self, event: InputEvent) -> None:
        items = self.items()
        self.selected = min(self.selected, len(items) - 1)  # the list may have become shorter
        item = items[self.selected]
        if not item.menu_values:
            self.adjust_fraction = None
        if event.action is not Action.TURN:
            self.rows_turned = 0

        selected_before = self.selected
        if event.action in (Action.MOUSE_MOVE, Action.CLICK):
            self._on_mouse(event, items)
        elif self.adjust_fraction is not None:
            self._adjust_value(event, item, self.adjust_fraction)
        else:
            self._navigate(event, item, len(items))
        if self.selected != selected_before:
            self.context.play_quiet_tone(MENU_MOVE_TONE)

        if not self.is_selected_row_held(len(items)):  # moving to another row cancels a long press
            self.held_row = None
            self.context.controls.hold_timer.cancel()

    def on_up_or_down(self, item_count: int, direction: int) -> None:
        """Select the row above (-1) or below (1). The first row comes after the last."""
        self.selected = (self.selected + direction) % item_count

    def on_left_or_right(self, item: MenuItem, direction: int) -> None:
        """Change the selected row to its previous value (-1) or its next one (1)."""
        if item.menu_values:
            item.move_value(direction)

    def row_at(self, point: tuple[float, float]) -> int | None:
        """Return the index of the row that is drawn at this (x, y), or None."""
        x, y = point
        for index, rect in self.item_rects(len(self.items())).items():
            if rect.contains_point(x, y):
                return index
        return None

    def hint_text(self, item: MenuItem) -> str:
        """Return the hint that says what the controls do while `item` is selected."""
        if self.adjust_fraction is not None:
            return f"Arrows or a knob: change  ·  {choose_button_names(self.context)}: done"
        if item.always_needs_long_press:
            return f"Hold {choose_button_names(self.context)}: {item.label}\n{item.warning}"
        choose_hint = (
            f"{choose_button_names(self.context, needs_long_press=item.needs_long_press)}: choose"
        )
        if item.warning:
            return f"{choose_hint}\n{item.warning}"
        if not has_keyboard(self.context):
            return choose_hint
        hints = ["Left/Right: change" if item.menu_values else choose_hint]
        if item.reset:
            hints.append("Delete: default")
        hints.append("Esc: back")
        return "  ·  ".join(hints)

    def _navigate(self, event: InputEvent, item: MenuItem, item_count: int) -> None:
        """Handle a key, a button or a knob while no value is being adjusted."""
        if event.action in (Action.LEFT, Action.RIGHT):
            if not item.needs_holding(event):
                self.on_left_or_right(item, 1 if event.action is Action.RIGHT else -1)
        elif event.action in (Action.UP, Action.DOWN):
            self.on_up_or_down(item_count, 1 if event.action is Action.DOWN else -1)
        elif event.action is Action.TURN:
            knob_before, knob_after = event.at
            self._select_by_knob(item_count, knob_after - knob_before)
        elif event.action in (Action.SELECT, Action.BUTTON):
            self._choose_or_wait_for_hold(event, item, item_count)
        elif event.action is Action.HELD and self.is_selected_row_held(item_count):
            self.held_row = None
            # Start adjusting, however few values there are. Moving on by only one value would
            # make the player hold the button again for each of the others.
            self._choose(item, may_cycle=False)
        elif event.action is Action.BACK or event.key == self.context.options.current.keys.pause:
            self.back()
        elif event.key in ("delete", "backspace") and item.reset:
            item.reset()

    def _select_by_knob(self, item_count: int, fraction_turned: float) -> None:
        rows_per_turn = max(LISTS_PER_TURN * item_count, MIN_ROWS_PER_TURN)
        self.rows_turned += fraction_turned * rows_per_turn
        if abs(self.rows_turned) > 0.5 + HYSTERESIS:
            whole_rows = round(self.rows_turned)
            self.selected = (self.selected + whole_rows) % item_count
            self.rows_turned -= whole_rows

    def _choose_or_wait_for_hold(self, event: InputEvent, item: MenuItem, item_count: int) -> None:
        if item.needs_holding(event):
            # Remember the number of rows too. If a row comes or goes during the wait, the same
            # index may mean another row. The count is then different, which cancels the press.
            self.held_row = HeldRow(self.selected, item_count)
            self.context.controls.hold_timer.begin(event)  # a HELD event follows if it stays down
        else:
            self._choose(item, may_cycle=True)

    def _choose(self, item: MenuItem, *, may_cycle: bool) -> None:
        """Run the row's action, move it on to its next value, or start adjusting it."""
        self.context.play_quiet_tone(MENU_CHOOSE_TONE)
        if item.choose:
            item.choose()
        elif item.menu_values:
            if may_cycle and len(item.menu_values) <= MAX_VALUES_TO_CYCLE:
                item.move_value(1, wrap=True)
            else:
                last_index = len(item.menu_values) - 1
                self.adjust_fraction = min(1, item.current_index() / last_index)

    def _adjust_value(self, event: InputEvent, item: MenuItem, fraction: float) -> None:
        """Handle an event while adjusting. The row is `fraction` of the way through its values."""
        last_index = len(item.menu_values) - 1
        if event.action is Action.TURN:
            # If the knob covers a third of the distance that is left to its end, the value covers a
            # third of the distance that is left to its own end. That way the value does not jump at
            # the first touch, and it reaches its end when the knob does.
            knob_before, knob_after = event.at
            end = 1 if knob_after > knob_before else 0
            change = (end - fraction) * (knob_after - knob_before) / (end - knob_before)
            self.adjust_fraction = fraction + change
            item.set_index(round(self.adjust_fraction * last_index))
        elif event.action in ARROWS:
            direction = 1 if event.action in (Action.UP, Action.RIGHT) else -1
            self.adjust_fraction = clamp((item.current_index() + direction) / last_index, 0, 1)
            item.move_value(direction)
        elif event.action in (Action.SELECT, Action.BUTTON, Action.BACK):
            self.adjust_fraction = None

    def _on_mouse(self, event: InputEvent, items: list[MenuItem]) -> None:
        """Select the row under the pointer. On a click, choose it or use one of its arrows."""
        index = self.row_at(event.at)
        if index is None:
            return
        item = items[index]
        mouse_x, _ = event.at
        offset_from_value = mouse_x - value_x(self.item_rects(len(items))[index])
        if index != self.selected:
            self.selected = index
            self.adjust_fraction = None
        if event.action is not Action.CLICK:
            return
        if item.menu_values and MIN_ARROW_DISTANCE < abs(offset_from_value) < MAX_ARROW_DISTANCE:
            direction = 1 if offset_from_value > 0 else -1
            item.move_value(direction, wrap=len(item.menu_values) <= MAX_VALUES_TO_CYCLE)
        else:
            self._choose_or_wait_for_hold(event, item, len(items))


class SplitMenu(Menu):
    """A menu with its rows on the left, and room on the right for a picture or a table."""

    max_fps = 60  # more frames per second than other menus, because the picture may move
    centres_labels = False
    panel_width = 744
    list_x = -176
    list_width = 364
    min_rows = ListScreen.max_rows
    help_height = 50
