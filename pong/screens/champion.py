"""The end of a party, and the table of its results."""

from math import ceil

from pong.game.collision import Rect
from pong.saved.party import MOST_GUESTS, Party
from pong.screens.celebration import Celebration
from pong.screens.list_screen import HEAD, Item
from pong.screens.menu import Menu
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.sound import CHAMPION

ONE_COLUMN = 8  # guests


class Champion(Menu):
    most_fps = 60
    width, list_width, head, help = 744, 280, HEAD + 356, 0

    def __init__(self, context: Context, party: Party) -> None:
        super().__init__(context)
        self.party = party
        self.heading = "Champion" if len(party.champions) == 1 else "Champions"
        self.celebration = Celebration(context)
        self.celebration.confetti()
        self.celebration.play(CHAMPION)

    def items(self) -> list[Item]:
        return [Item("Done", self.back)]

    def tick(self) -> None:
        self.celebration.tick()

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        self.celebration.draw(canvas)
        names, top = " and ".join(guest.name for guest in self.party.champions), panel.top + HEAD
        canvas.text(names, 0, top + 52, 84, canvas.theme.accent, width=716, block=True)
        width = 340 if len(self.party.guests) <= ONE_COLUMN else 600
        draw_table(canvas, self.party, Rect(0, top + 228, width, 224))


def draw_table(canvas: Canvas, party: Party, area: Rect) -> None:
    """Wins and losses, in two columns if there are many."""
    guests = party.standings[:MOST_GUESTS]
    columns = 1 if len(guests) <= ONE_COLUMN else 2
    rows = max(6, ceil(len(guests) / columns))
    width, height = (area.width - 8) / columns, (area.height - 12) / rows
    size = min(0.66 * height, width / 9.5)
    canvas.panel(area)
    if columns == 2:
        canvas.mover(Rect(area.x, area.y, 1, area.height), canvas.theme.faint)
    for n, guest in enumerate(guests):
        left = area.x + (n // rows - columns / 2) * width
        y = area.top + 6 + (n % rows + 0.5) * height
        colour = canvas.theme.text if guest.here else canvas.theme.faint
        canvas.text(guest.name, left + size / 2, y, size, colour, 0, width - 3.4 * size)
        canvas.text(f"{guest.wins}–{guest.losses}", left + width - size / 2, y, size, colour, 1)
