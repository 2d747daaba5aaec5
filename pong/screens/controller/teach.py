"""The screen on which the players show the game their knobs."""

from pong.decoding.recording import as_field
from pong.decoding.teaching import Found
from pong.game.collision import Rect
from pong.game.objects import clamp
from pong.input.controller.teacher import Teacher
from pong.input.press import Action, Press
from pong.screens.hints import SIDES, to_choose
from pong.screens.list_screen import HEAD, Item
from pong.screens.menu import Menu
from pong.screens.screen import Context
from pong.view.canvas import Canvas

BAR = 420
OUR_SKETCH = "Our sketch works: pong controller sketch DIR"


class Teach(Menu):
    most_fps = 60
    list_width = 320
    width, head, help = 700, HEAD + 216, 0

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.teacher = Teacher(context.controllers)
        self.heading = "Teach the left knob"

    @property
    def side(self) -> str:
        """Whose turn it is."""
        return SIDES[len(self.teacher.chosen)].lower()

    def items(self) -> list[Item]:
        label = "That is it" if self.teacher.best else f"There is no {self.side} knob"
        return [Item(label, self._next)]

    def keys(self, item: Item) -> str:
        return f"{to_choose(self.context)}: go on  ·  Esc: cancel"

    def frame(self, now: float) -> None:
        self.teacher.listen(now)

    def press(self, press: Press) -> None:
        if press.action is not Action.TURN:  # here a turn is not a choice
            super().press(press)

    def back(self) -> None:
        self.teacher.stop()
        self.context.controls.let_go()
        super().back()

    def _next(self) -> None:
        self.teacher.next_player()
        if not self.teacher.is_done:
            self.heading = f"Teach the {self.side} knob"
            return
        sides = [SIDES[side].lower() for side, found in enumerate(self.teacher.chosen) if found]
        if fault := self.teacher.keep():
            self.context.notices.say(f"Not learnt: {fault}. {OUR_SKETCH}", 15)
        else:
            self.context.notices.say(f"Learnt the {' and the '.join(sides)} knob.", 3)
        self.back()

    def draw(self, canvas: Canvas, alpha: float) -> None:
        if self.context.controllers.can_be_taught:
            self.context.notices.hold_advice()  # it would only say to teach the game
        super().draw(canvas, alpha)

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        teacher, top = self.teacher, panel.top + HEAD
        words = (
            f"Turn the {self.side} knob fully to and fro twice, pausing at each end. Stop at the"
            " end that means up, and press Enter."
        )
        canvas.paragraph(words, 0, top + 28, 21, panel.width - 60)
        for row, (seat, found) in enumerate([*enumerate([*teacher.chosen, teacher.best])][-2:]):
            missing = "no knob" if seat < len(teacher.chosen) else "no knob has gone to and fro yet"
            self._draw_bar(canvas, f"{SIDES[seat]}: ", found, missing, top + 92 + 60 * row)

    def _draw_bar(
        self, canvas: Canvas, name: str, found: Found | None, missing: str, y: float
    ) -> None:
        canvas.panel(Rect(0, y + 24, BAR, 18))
        if not found:
            canvas.text(name + missing, 0, y, 17, canvas.theme.faint)
            return
        swing, field = found.swing, as_field(found.key, found.swing)
        canvas.text(f"{name}from {field.top:g} to {field.bottom:g}", 0, y, 17)
        share = clamp((found.latest - swing.low) / swing.range, 0, 1)
        canvas.mover(Rect((share - 0.5) * (BAR - 26), y + 24, 20, 12), canvas.theme.accent)
