"""Asks for the player's name when a score has got into the top ten.

A player whose controller has no button can finish by turning a knob back and forth.
"""

from pong.game.collision import Rect
from pong.input.events import Action, InputEvent
from pong.options.kinds import Text
from pong.options.schema import MAX_NAME_LENGTH
from pong.play.record_keeper import RecordKeeper
from pong.screens.entry import TextEntry
from pong.screens.hints import has_knobs_but_no_button
from pong.screens.list_screen import MenuItem
from pong.screens.screen import Context
from pong.view.canvas import Canvas

IGNORE_INPUT_SECONDS = 0.5  # at first, because a late press may be meant for the match


class HighScoreNameEntry(TextEntry):
    """Starts with the name that was entered last time. The first new letter replaces it."""

    idle_timeout = 45  # seconds without input before the title screen comes back

    def __init__(self, context: Context, record_keeper: RecordKeeper) -> None:
        self.record_keeper = record_keeper
        self.suggested_name = context.store.data.last_name  # saved between runs
        name_field = Text(label="Your name", help="", max_length=MAX_NAME_LENGTH)
        super().__init__(context, name_field, text=self.suggested_name, accept=self._save_name)

    def on_input(self, event: InputEvent) -> None:
        if self.seconds_on_top < IGNORE_INPUT_SECONDS:
            # The first knob that turns gets control of the menu. But a player may still be turning
            # theirs from the match, so make the menu wait again: `follow(None)` means no knob yet.
            self.context.controls.menu_knob.follow(None)
        elif event.action is not Action.BACK_AND_FORTH:
            super().on_input(event)
        elif has_knobs_but_no_button(self.context):
            self.submit()  # turning a knob back and forth takes the place of a button

    def add_text(self, text: str) -> None:
        if self.text == self.suggested_name:
            self.text = ""
            self.suggested_name = ""
        super().add_text(text)

    def hint_text(self, item: MenuItem) -> str:
        if has_knobs_but_no_button(self.context):
            return "Type your name on the keyboard.\nOr turn a knob back and forth to finish."
        return super().hint_text(item)

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        """Draw the name so far, and the score with its place."""
        super().draw_extras(canvas, panel, tick_fraction)
        keeper = self.record_keeper
        text = f"Score: {keeper.score.points}  ·  number {keeper.top_ten_rank} of the top ten"
        canvas.draw_text(text, 0, panel.bottom - 64, size=22, colour=canvas.theme.accent)

    def _save_name(self, name: object) -> bool:
        """Put the name beside the score. Return True, because any name will do."""
        self.record_keeper.save_score(str(name).strip())
        return True
