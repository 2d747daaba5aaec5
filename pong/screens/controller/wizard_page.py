"""The base classes of the wizard's pages.

The pages share one `Wizard`, which does the searching. wizard_knob.py has the main page.
wizard_help.py and wizard_done.py have the pages with a menu.
"""

from pong.game.collision import Rect
from pong.input.controller.wizard import Wizard
from pong.input.events import Action, InputEvent
from pong.screens.controller.wizard_layout import HEADING, PAGE, Backdrop, draw_heading
from pong.screens.hints import choose_button_names
from pong.screens.list_screen import MenuItem
from pong.screens.menu import Menu
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas

SKIPPED_NOTICE_SECONDS = 5
# On other screens, turning a knob moves through a menu, and turning it back and forth acts as a
# button. The wizard's pages ignore both.
KNOB_ACTIONS = (Action.TURN, Action.BACK_AND_FORTH)


class WizardPage(Screen):
    """A page of the wizard. It waits for as long as it takes. Esc or Space leaves it."""

    heading = HEADING
    max_fps = 60
    is_part_of_wizard = True

    def __init__(self, context: Context, wizard: Wizard) -> None:
        super().__init__(context)
        self.wizard = wizard
        self.backdrop = Backdrop(context)  # the empty page, with a paddle at each side

    def on_input(self, event: InputEvent) -> None:
        if event.action in KNOB_ACTIONS:  # a knob that is being tested must not work the menu
            return
        if event.action is Action.BACK or event.key == "space":
            self.leave()
        else:
            self.handle(event)

    def handle(self, event: InputEvent) -> None:
        """Act on an event that `on_input` has not dealt with. Each page defines this."""
        raise NotImplementedError

    def on_frame(self, now: float) -> None:
        self.wizard.listen(now)

    def leave(self) -> None:
        """Skip the rest of the wizard."""
        self.wizard.stop()
        self.context.controls.release_all()  # each paddle will follow the next device to move
        self.context.screens.close_wizard()
        key = self.context.key_label("set_up")
        self.context.notices.show(
            f"Controller set-up was skipped. Press {key} to open it again.", SKIPPED_NOTICE_SECONDS
        )


class WizardMenu(WizardPage, Menu):
    """A page of the wizard that has a list to choose from."""

    # The menu's layout, in court units. list_screen.py explains each.
    list_width = 380
    centres_labels = False
    row_height = 30
    help_height = 30
    hint_height = 52

    def handle(self, event: InputEvent) -> None:
        # A click that misses every row acts like Enter, as it does on the wizard's main page.
        if event.action is Action.CLICK and self.row_at(event.at) is None:
            event = event._replace(action=Action.SELECT)
        Menu.on_input(self, event)

    def back(self) -> None:
        self.leave()

    def panel_rect(self, count: int) -> Rect:
        """Return the menu's area. It fills the page, whatever the `count` of rows."""
        return PAGE

    def hint_text(self, item: MenuItem) -> str:
        buttons = choose_button_names(self.context, needs_long_press=item.needs_long_press)
        return f"{buttons}: choose  ·  Esc: close"

    def draw_backdrop(self, canvas: Canvas, tick_fraction: float) -> None:
        self.backdrop.draw(canvas, positions={})

    def draw_heading(self, canvas: Canvas, panel: Rect) -> None:
        draw_heading(canvas)
