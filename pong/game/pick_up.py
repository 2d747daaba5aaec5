"""Defines the pick-up, which a side wins by hitting the ball through it."""

from pong.game.collision import Rect

PICK_UP_WIDTH = 80  # court units
PICK_UP_HEIGHT = 56


class PickUp(Rect):
    """A *pick-up* waits on the court until a ball touches it, and goes to that ball's last hitter.

    It does nothing by itself: the rules say what it is worth. A subclass sets the three attributes
    below, which tell the players what it is.
    """

    name = "Surprise"
    # Rows of # and ., with spaces or line breaks between them. If there are none, it shows a "?".
    picture = ""
    # Played when it is won. Each note is (hertz, milliseconds).
    tune: tuple[tuple[int, int], ...] = ((660, 60), (880, 60), (1320, 120))

    side: int  # the side that has won it; `Match` sets this

    def __init__(self, x: float, y: float, colour_number: int = 0) -> None:
        super().__init__(x, y, PICK_UP_WIDTH, PICK_UP_HEIGHT)
        self.colour_number = colour_number  # an index into the theme's list of brick colours
        self.age = 0  # ticks since it appeared or, once it has been won, since then
