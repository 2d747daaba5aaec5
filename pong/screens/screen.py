"""What every screen can be asked to do."""

from typing import TYPE_CHECKING

from pong.input.press import Press
from pong.view.canvas import Canvas

if TYPE_CHECKING:
    from pong.app import App


class Screen:
    most_fps = 1000  # a screen on which little moves needs few frames
    takes_text = False
    takes_every_key = False  # so that the keys for mute, full screen and so on do nothing
    hides_pointer = False

    def __init__(self, app: "App") -> None:
        self.app = app

    def press(self, press: Press) -> None:
        """Someone did something."""

    def tick(self) -> None:
        """Called 120 times a second."""

    def draw(self, canvas: Canvas, alpha: float) -> None:
        raise NotImplementedError

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw what should show around a menu that was opened over this screen."""

    def configure(self) -> None:
        """The options changed."""

    def resume(self) -> None:
        """The screen over this one was closed, or the whole program had stood still."""

    def lose_focus(self) -> None:
        """The player went to another window."""

    def leave(self) -> None:
        """This screen is being closed."""

    def serving_side(self) -> int | None:
        """Whose LED should be lit."""
        return None
