"""The controller screen's second page, for the choices that few people need."""

from collections.abc import Callable
from functools import partial

from pong.input.controller.controller import Controller
from pong.input.knob import Knob
from pong.screens.controller.items import serial_setting_items, switch_item
from pong.screens.controller.meters import MenuWithMeters
from pong.screens.hints import ROLE_NAMES
from pong.screens.list_screen import MenuItem

TURN_PERCENTAGES = range(20, 101, 5)  # how much of a knob's full turn crosses the whole court


class AdvancedScreen(MenuWithMeters):
    """Lists the rarer choices for each knob and each board."""

    heading = "Advanced"
    min_rows = max_rows = 11  # all the rows of one controller with two knobs
    row_height = 31

    def items(self) -> list[MenuItem]:
        port_manager = self.port_manager
        items = []
        for role, controller, knob in self.controllers.working_knobs:
            items += _knob_items(ROLE_NAMES[role], controller, knob)
        # Only one program can use a port, so the game must close it before the Arduino IDE uploads.
        if port_manager.holds_a_port:
            help = "So that you can upload a sketch. For ours, run: pong controller sketch DIR"
            items.append(MenuItem("Free the port", self._then_back(port_manager.release), help))
        for connection in port_manager.connections:
            if connection.is_open:
                # These are the rows Request, Firmata and Baud rate.
                for item in serial_setting_items(self.context, connection):
                    items.append(item._replace(help=f"{item.help}\nFor {connection.board} only."))
        for source in self.sources():
            if self.controllers.has_calibration(source):
                forget = partial(self.controllers.forget_calibration, source)
                help = f"Undo set-up, Swap players and each knob's settings.\nFor {source.board}."
                items.append(MenuItem("Forget calibration", forget, help))
        for connection in port_manager.connections:
            disconnect = self._then_back(partial(port_manager.disconnect, connection))
            help = connection.problem_message or "Close the port, and ask before opening it again."
            items.append(MenuItem(f"Disconnect {connection.board.device}", disconnect, help))
        return [*items, MenuItem("Back", self.back)]

    def _then_back(self, action: Callable[[], None]) -> Callable[[], None]:
        """Return an action that also goes back to the first page, where it can be undone."""

        def act_and_go_back() -> None:
            action()
            self.back()

        return act_and_go_back


def _knob_items(player_name: str, controller: Controller, knob: Knob) -> list[MenuItem]:
    """Return the two rows for one knob. `player_name` is a name such as "Left"."""
    settings = knob.settings
    return [
        MenuItem(
            f"{player_name}: turn used",
            help="With less of the turn, the paddle crosses the court in a flick of the wrist.",
            value=f"{settings.turn}%",
            menu_values=TURN_PERCENTAGES,
            current=settings.turn,
            change=lambda turn: controller.change_knob(knob, turn=turn),
        ),
        switch_item(
            f"{player_name}: ignore",
            "Switch this knob off, so that it moves no paddle.",
            lambda is_on: controller.change_knob(knob, off=is_on),
            is_on=settings.off,
        ),
    ]
