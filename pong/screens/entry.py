"""Has two screens that ask for something: a key to be pressed, or a line of text.

Both are menus (see menu.py). Lengths are in court units.
"""

from collections.abc import Callable
from functools import partial

from pong.game.collision import Rect
from pong.input.events import Action, InputEvent
from pong.options.kinds import Text
from pong.options.schema import DEFAULTS, Setting
from pong.screens.hints import choose_button_names
from pong.screens.list_screen import HEADING_HEIGHT, MenuItem
from pong.screens.menu import Menu
from pong.screens.screen import Context
from pong.support.text import make_printable
from pong.view.canvas import Canvas

# The keyboard on the screen has four rows of characters, and one of commands such as Done.
CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-./_"
GRID_COLUMNS = 10
GRID_ROWS = 5
CELL_WIDTH = 62  # of a character; a command is twice as wide
MAX_VISIBLE_CHARACTERS = 40  # of a longer text, only the end is shown
WARNING_SECONDS = 3


class KeyEntry(Menu):
    """Asks for the new key for a setting, such as the key that serves.

    `accept` is called with the name of the key. The screen closes if it returns True.
    """

    takes_every_key = True  # even the keys that would mute the sound or go to full screen
    heading = "Press a key"
    list_width = 280
    header_height = HEADING_HEIGHT + 64  # with room for the name of the setting
    help_height = 0

    def __init__(
        self, context: Context, setting: Setting, accept: Callable[[object], bool]
    ) -> None:
        super().__init__(context)
        self.setting = setting
        self.accept = accept
        # Esc usually cancels. But it is the default key for pausing, and a player who changed that
        # key must be able to choose Esc again.
        self.escape_cancels = setting.value_in(DEFAULTS) != "escape"

    def items(self) -> list[MenuItem]:
        return [MenuItem("Cancel", self.back)]

    def on_input(self, event: InputEvent) -> None:
        is_cancel = event.key == "escape" and self.escape_cancels
        if event.key and not is_cancel:
            if self.accept(event.key):
                self.back()
        elif event.action is Action.OTHER:  # OTHER with an empty `key`: the game has no name for it
            self.context.notices.show("The game cannot use that key.", WARNING_SECONDS)
        else:
            super().on_input(event)

    def hint_text(self, item: MenuItem) -> str:
        return "Esc: cancel" if self.escape_cancels else "Click: cancel"

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        """Draw the name of the setting, and the key that it has now."""
        current_key = self.context.key_label(self.setting.name)
        text = f"{self.setting.kind.label} (now {current_key})"
        canvas.draw_text(text, 0, panel.top + HEADING_HEIGHT + 22, size=24, width=panel.width - 30)


class TextEntry(Menu):
    """Asks for a line of text, which can be typed or picked from a keyboard on the screen.

    That keyboard is a menu whose items are laid out as a grid. `field` gives the heading and the
    longest text allowed, and `text` is the text to begin with. When the player chooses Done,
    `accept` is called with the text. The screen closes if it returns True.
    """

    takes_text = True  # typed characters arrive as `Action.TEXT` events
    takes_every_key = True  # so that typing a letter cannot mute the sound, for example
    typing_hint = "Type, and press Enter  ·  Esc: cancel"
    panel_width = 648
    header_height = HEADING_HEIGHT + 84  # with room for the text
    row_height = 44
    help_height = 44

    def __init__(
        self, context: Context, field: Text, text: str, accept: Callable[[object], bool]
    ) -> None:
        super().__init__(context)
        self.heading = field.label
        self.max_length = field.max_length
        self.text = text
        self.accept = accept
        self.is_upper_case = True
        self._select_done()

    def items(self) -> list[MenuItem]:
        characters = CHARACTERS if self.is_upper_case else CHARACTERS.lower()
        items = [MenuItem(character, partial(self.add_text, character)) for character in characters]
        items += [
            MenuItem("abc" if self.is_upper_case else "ABC", self._toggle_case),
            MenuItem("Space", partial(self.add_text, " ")),
            MenuItem("Delete", self._delete_last_character),
            MenuItem("Cancel", self.back),
            MenuItem("Done", self.submit),
        ]
        return items

    # ---- Input ----

    def on_input(self, event: InputEvent) -> None:
        # A key that types a character gives two events: a key press and a TEXT event. Use only the
        # second. Here, `Action.OTHER` is usually a letter.
        is_character_key = event.action is Action.OTHER or event.key == "space"
        if event.action is Action.TEXT:
            self.add_text(event.text)
            self._select_done()
        elif event.key == "backspace":
            self._delete_last_character()
        elif not is_character_key:
            super().on_input(event)

    def on_up_or_down(self, item_count: int, direction: int) -> None:
        """Select the nearest cell in the row above or below."""
        cells = self.item_rects(item_count)
        current = cells[self.selected]
        target_y = current.y + direction * self.row_height

        def distance(index: int) -> tuple[float, float]:
            # Tuples are compared by their first value first, so the row matters most.
            return abs(cells[index].y - target_y), abs(cells[index].x - current.x)

        self.selected = min(cells, key=distance)

    def on_left_or_right(self, item: MenuItem, direction: int) -> None:
        """Select the previous or the next cell."""
        self.selected = (self.selected + direction) % len(self.items())

    def add_text(self, text: str) -> None:
        """Add characters to the end of the text, or show a notice that says why not."""
        if make_printable(text) != text:
            self.context.notices.show("That is not a printable character.", WARNING_SECONDS)
        elif len(self.text + text) > self.max_length:
            warning = f"It can be at most {self.max_length} characters long."
            self.context.notices.show(warning, WARNING_SECONDS)
        else:
            self.text += text

    def submit(self) -> None:
        """Pass the text to `accept`, and close the screen if that returns True."""
        if self.accept(self.text):
            self.back()

    def _select_done(self) -> None:
        """Select the last item, so that Enter submits the text."""
        self.selected = len(self.items()) - 1

    def _toggle_case(self) -> None:
        self.is_upper_case = not self.is_upper_case

    def _delete_last_character(self) -> None:
        self.text = self.text[:-1]

    # ---- Drawing ----

    def panel_rect(self, item_count: int) -> Rect:
        return super().panel_rect(GRID_ROWS)

    def item_rects(self, item_count: int) -> dict[int, Rect]:
        """Return the cell of each item in the grid, by the item's index."""
        first_row_y = self.panel_rect(item_count).top + self.header_height + self.row_height / 2
        grid_left = -GRID_COLUMNS * CELL_WIDTH / 2
        cells = {}
        for index in range(item_count):
            row_number, column = divmod(index, GRID_COLUMNS)
            width = CELL_WIDTH if index < len(CHARACTERS) else 2 * CELL_WIDTH
            x = grid_left + (column + 0.5) * width
            y = first_row_y + row_number * self.row_height
            cells[index] = Rect(x, y, width, self.row_height)
        return cells

    def hint_text(self, item: MenuItem) -> str:
        # This lists the kinds of device (knob controller, gamepad) whose button has been pressed.
        if self.context.controls.devices_with_buttons:
            return f"Type, or pick letters  ·  {choose_button_names(self.context)}: choose"
        return self.typing_hint

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        """Draw the text so far in a frame, with an underscore as the cursor."""
        frame = Rect(0, panel.top + HEADING_HEIGHT + 34, GRID_COLUMNS * CELL_WIDTH, 64)
        canvas.draw_panel(frame, border=2)
        draft = make_printable(self.context.controls.keyboard.composition)  # from an input method
        text = f"{self.text}[{draft}]" if draft else self.text
        visible_text = text[-MAX_VISIBLE_CHARACTERS:] + "_"
        canvas.draw_text(visible_text, 0, frame.y, size=38, width=frame.width - 24)
