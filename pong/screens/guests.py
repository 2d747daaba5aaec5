"""Has the screens that add guests to a party, give them handicaps, and let them leave.

A *handicap* makes a match fairer by giving one guest another paddle size or some points to start
with. The party is saved after every change.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from pong.game.collision import Rect
from pong.options.kinds import Text
from pong.options.schema import MAX_NAME_LENGTH, Setting
from pong.saved.party import Guest, Party
from pong.screens.entry import TextEntry
from pong.screens.list_screen import MenuItem
from pong.screens.menu import Menu
from pong.screens.screen import Context
from pong.view.canvas import Canvas

MAX_RECENT_NAMES = 5  # shown while names are being entered


def current_party(context: Context) -> Party:
    """Return the party that is going on, or an empty one. Use `edit_party` to change it."""
    return context.store.data.party or Party()


@contextmanager
def edit_party(context: Context) -> Iterator[Party]:
    """Give a `with` block the party to change, and then save it. Start a party if there is none."""
    with context.store.edit() as saved:
        if saved.party is None:
            saved.party = Party()
        yield saved.party


class GuestNameEntry(TextEntry):
    """Asks for one name after another. Enter adds a name, and Enter with no name closes it."""

    typing_hint = "Type a name and press Enter. After the last name, press it again."

    def __init__(self, context: Context) -> None:
        name_field = Text(label="Who is playing?", help="", max_length=MAX_NAME_LENGTH)
        super().__init__(context, name_field, text="", accept=self._add_guest)

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        """Draw the name so far, and the latest names that were added."""
        super().draw_extras(canvas, panel, tick_fraction)
        recent_guests = current_party(self.context).queue[-MAX_RECENT_NAMES:]
        names = ", ".join(guest.name for guest in recent_guests)
        canvas.draw_text(
            names, 0, panel.bottom - 60, size=22, colour=canvas.theme.accent, width=720
        )

    def _add_guest(self, text: object) -> bool:
        """Add a guest, or show why not. Return True, to close the screen, if there is no name."""
        name = str(text).strip()
        if not name:
            return True
        try:
            with edit_party(self.context) as party:
                party.join(name)
            self.text = ""
        except ValueError as error:
            self.context.notices.show(str(error), seconds=4)
        return False


class GuestListScreen(Menu):
    """Lists the guests in alphabetical order. Choosing one opens that guest's screen."""

    heading = "Guests"
    centres_labels = False

    def items(self) -> list[MenuItem]:
        names = [guest.name for guest in current_party(self.context).queue]
        names.sort(key=str.casefold)
        items = [MenuItem(name, partial(self._open_guest, name)) for name in names]
        items.append(MenuItem("Back", self.back))
        return items

    def _open_guest(self, name: str) -> None:
        self.context.screens.open(GuestScreen(self.context, name))


class GuestScreen(Menu):
    """Sets one guest's handicaps, which are a paddle size and a head start, or lets them leave."""

    centres_labels = False

    def __init__(self, context: Context, guest_name: str) -> None:
        super().__init__(context)
        # If the game is running twice and the other copy saves the party, the store loads new
        # `Guest` objects. So keep only the name, and look the guest up each time.
        self.guest_name = guest_name
        self.heading = guest_name

    def items(self) -> list[MenuItem]:
        guest = current_party(self.context).find_guest(self.guest_name) or Guest(self.guest_name)
        # The head starts are 0, 1, 2 and so on, and must stop short of the winning score.
        winning_score = self.context.options.current.match.winning_score
        leave_help = "Their results are kept. To bring them back, add the name again."
        return [
            self._handicap_item("paddle_size", guest.paddle_size),
            self._handicap_item("head_start", guest.head_start, max_count=winning_score),
            MenuItem("Leave the party", self._leave, leave_help),
            MenuItem("Back", self.back),
        ]

    def _handicap_item(self, field: str, value: float, max_count: int | None = None) -> MenuItem:
        """Return the row that changes one attribute of `Guest`, such as "head_start".

        The options file has a setting of the same name for each player. This row uses that
        setting's label, help and values. With a `max_count` of 3, it offers only the first 3.
        """
        kind = Setting(section="left", name=field).kind  # the right player's would do as well
        return MenuItem(
            kind.label,
            help=kind.description,
            value=f"{value:g}",
            menu_values=kind.menu_values[:max_count],
            current=value,
            change=partial(self._set_handicap, field),
        )

    def _set_handicap(self, field: str, value: float) -> None:
        with edit_party(self.context) as party:
            guest = party.find_guest(self.guest_name)
            if guest:
                setattr(guest, field, value)

    def _leave(self) -> None:
        with edit_party(self.context) as party:
            guest = party.find_guest(self.guest_name)
            if guest and guest.here:
                party.leave(guest)
        self.back()
