"""Has the base class of the menus that show a small match beside their rows."""

from contextlib import suppress

from pong.game.collision import Rect
from pong.play.modes import DEFAULT_MODE, load_rules
from pong.screens.demo import DemoMatch
from pong.screens.menu import SplitMenu
from pong.screens.screen import Context
from pong.support.files import PongError
from pong.view.canvas import Canvas

# In court units:
PREVIEW_X = 196
PREVIEW_WIDTH = 320
PREVIEW_HEIGHT = 240
BORDER = 2


class MenuWithPreview(SplitMenu):
    """A menu beside a match that plays itself, in which a changed setting shows at once.

    `mode` is the name of the game to show first, such as "breakout".
    """

    # The rows are close together, so that all the games and all the settings' pages fit.
    min_rows = max_rows = 14
    row_height = 25

    def __init__(self, context: Context, mode: str = DEFAULT_MODE) -> None:
        super().__init__(context)
        self.previewed_mode: str | None = mode
        self.demo = self._make_demo(mode)

    def preview(self, mode: str) -> None:
        """Show this mode. If its files cannot be loaded, go on showing the one before."""
        if mode != self.previewed_mode:
            self.previewed_mode = mode
            with suppress(PongError):  # the player sees the error if they start that mode
                self.demo = self._make_demo(mode)

    def tick(self) -> None:
        self.demo.tick(self.context.theme)

    def apply_options(self) -> None:
        self.demo.configure(self.context.options.current)

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        """Draw the match in a frame, level with the top of the rows."""
        frame_width = PREVIEW_WIDTH + 2 * BORDER
        frame_height = PREVIEW_HEIGHT + 2 * BORDER
        y = panel.top + self.header_height + frame_height / 2
        canvas.draw_panel(Rect(PREVIEW_X, y, frame_width, frame_height), border=BORDER)
        small_canvas = canvas.inset(PREVIEW_X, y, PREVIEW_WIDTH)  # shrinks the whole court to fit
        self.demo.view.draw(small_canvas, tick_fraction)

    def _make_demo(self, mode: str) -> DemoMatch:
        return DemoMatch(load_rules(mode), self.context.options.current, seed=1)
