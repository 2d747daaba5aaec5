"""What the pages of controller set-up have in common."""

from pong.game.collision import Rect
from pong.input.controller.set_up import SetUpSession
from pong.input.events import Action, InputEvent
from pong.screens.controller.set_up_layout import HEADING, PAGE, Backdrop, draw_heading
from pong.screens.hints import name_choose_buttons
from pong.screens.list_screen import MenuItem
from pong.screens.menu import Menu
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas

IDLE_TIMEOUT = 25  # seconds; then set-up is skipped, so that nobody is trapped in it
KNOB_ACTIONS = (Action.TURN, Action.BACK_AND_FORTH)


class SetUpPage(Screen):
    """A page of controller set-up. Esc or Space leaves it, and so does doing nothing."""

    heading = HEADING
    idle_timeout = IDLE_TIMEOUT
    max_fps = 60
    is_part_of_set_up = True

    def __init__(self, context: Context, set_up: SetUpSession) -> None:
        super().__init__(context)
        self.set_up = set_up
        self.backdrop = Backdrop(context)
        self.touched_at = 0.0

    @property
    def last_input_at(self) -> float:
        """Return the time of the last press. A floating pin would pass for a hand on a knob."""
        return self.touched_at

    def on_input(self, event: InputEvent) -> None:
        if event.action in KNOB_ACTIONS:  # here a turn of a knob chooses nothing
            return
        self.touched_at = self.set_up.now
        if event.action is Action.BACK or event.key == "space":
            self.leave()
        else:
            self.handle(event)

    def handle(self, event: InputEvent) -> None:
        """Act on any press but one that leaves set-up."""
        raise NotImplementedError

    def on_frame(self, now: float) -> None:
        self.set_up.listen(now)

    def on_idle_timeout(self) -> None:
        self.set_up.ignore_restless_numbers()
        self.leave()

    def leave(self) -> None:
        """Skip the rest of set-up."""
        self.set_up.stop()
        self.context.controls.release_all()
        self.context.screens.close_set_up()
        key = self.context.key_label("set_up")
        self.context.notices.show(
            f"Controller set-up was skipped. Press {key} to open it again.", 5
        )


class SetUpMenu(SetUpPage, Menu):
    """A page of controller set-up that has a list to choose from."""

    list_width, centres_labels = 380, False
    row_height, help_height, hint_height = 30, 30, 52

    def handle(self, event: InputEvent) -> None:
        if event.action is Action.CLICK and self.row_at(event.at) is None:
            event = event._replace(action=Action.SELECT)
        Menu.on_input(self, event)

    def back(self) -> None:
        self.leave()

    def panel_rect(self, count: int) -> Rect:
        return PAGE

    def hint_text(self, item: MenuItem) -> str:
        buttons = name_choose_buttons(self.context, needs_long_press=item.needs_long_press)
        return f"{buttons}: choose  ·  Esc: close"

    def draw_backdrop(self, canvas: Canvas, tick_fraction: float) -> None:
        self.backdrop.draw(canvas, {})

    def draw_heading(self, canvas: Canvas, panel: Rect) -> None:
        draw_heading(canvas)
