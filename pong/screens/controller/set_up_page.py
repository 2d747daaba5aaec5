"""What the pages of controller set-up have in common."""

from pong.game.collision import Rect
from pong.input.controller.set_up import SetUp
from pong.input.press import Action, Press
from pong.screens.controller.set_up_layout import HEADING, PAGE, Backdrop, draw_heading
from pong.screens.hints import to_choose
from pong.screens.list_screen import Item
from pong.screens.menu import Menu
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas

IDLE_TIMEOUT = 25  # seconds; then set-up is skipped, so that nobody is trapped in it
KNOB_ACTIONS = (Action.TURN, Action.TO_AND_FRO)


class SetUpPage(Screen):
    """A page of controller set-up. Esc or Space leaves it, and so does doing nothing."""

    heading = HEADING
    patience = IDLE_TIMEOUT
    most_fps = 60
    is_part_of_set_up = True

    def __init__(self, context: Context, set_up: SetUp) -> None:
        super().__init__(context)
        self.set_up = set_up
        self.backdrop = Backdrop(context)
        self.touched_at = 0.0

    @property
    def used_at(self) -> float:
        """Return the time of the last press. A floating pin would pass for a hand on a knob."""
        return self.touched_at

    def press(self, press: Press) -> None:
        if press.action in KNOB_ACTIONS:  # here a turn of a knob chooses nothing
            return
        self.touched_at = self.set_up.now
        if press.action is Action.BACK or press.key == "space":
            self.leave()
        else:
            self.handle(press)

    def handle(self, press: Press) -> None:
        """Act on any press but one that leaves set-up."""
        raise NotImplementedError

    def frame(self, now: float) -> None:
        self.set_up.listen(now)

    def time_out(self) -> None:
        self.set_up.stop_preview_of_restless_numbers()
        self.leave()

    def leave(self) -> None:
        """Skip the rest of set-up."""
        self.set_up.stop()
        self.context.controls.let_go()
        self.context.screens.close_set_up()
        key = self.context.key("set_up")
        self.context.notices.say(f"Controller set-up was skipped. Press {key} to open it again.", 5)


class SetUpMenu(SetUpPage, Menu):
    """A page of controller set-up that has a list to choose from."""

    list_width, centred = 380, False
    row, help, foot = 30, 30, 52

    def handle(self, press: Press) -> None:
        if press.action is Action.CLICK and self.row_at(press.at) is None:
            press = press._replace(action=Action.SELECT)
        Menu.press(self, press)

    def back(self) -> None:
        self.leave()

    def panel(self, count: int) -> Rect:
        return PAGE

    def keys(self, item: Item) -> str:
        return f"{to_choose(self.context, item.guarded)}: choose  ·  Esc: close"

    def draw_backdrop(self, canvas: Canvas, alpha: float) -> None:
        self.backdrop.draw(canvas, {})

    def draw_heading(self, canvas: Canvas, panel: Rect) -> None:
        draw_heading(canvas)
