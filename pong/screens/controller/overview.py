"""The controller screen, which has what most people need: connect, set up, swap and reverse.

Opening a serial port restarts the board on it, which might be a 3D printer and not a controller.
So a board that the game does not recognise stays closed until the player chooses it.
"""

from functools import partial

from pong.input.controller.ports import Board
from pong.screens.controller.advanced import AdvancedScreen
from pong.screens.controller.items import always_use_port_items, reverse_item, switch_item
from pong.screens.controller.meters import MenuWithMeters
from pong.screens.list_screen import MenuItem
from pong.screens.menu import Menu
from pong.screens.screen import Context


class ControllerScreen(MenuWithMeters):
    """Lists the boards that could be connected, and the everyday choices for those that are."""

    heading = "Controller"

    def items(self) -> list[MenuItem]:
        context = self.context
        controllers = self.controllers
        items = self._connect_items()
        if controllers.can_open_wizard:
            help = "Calibrate the knobs. Do this if a paddle does not move, or misses a wall."
            items.append(MenuItem("Set up", context.screens.open_wizard, help))
        if controllers.working_knobs:
            help = "Exchange the left and the right player's knobs."
            swap = controllers.set_swapped
            items.append(switch_item("Swap players", help, swap, is_on=controllers.is_swapped))
        for role, controller, knob in controllers.working_knobs:
            items.append(reverse_item(role, controller, knob))
        items += always_use_port_items(context)
        if self.sources():  # there is a connected board, or a joystick that is a controller
            help = "Use part of a knob's turn, upload a sketch, set a baud rate, or disconnect."
            items.append(MenuItem("Advanced", self._open_advanced, help))
        return [*items, MenuItem("Back", self.back)]

    def _connect_items(self) -> list[MenuItem]:
        """Return the rows that open a port which is closed now."""
        port_manager = self.port_manager
        items = []
        if port_manager.released_boards:
            help = "Choose this when the upload has finished."
            items.append(MenuItem("Connect again", port_manager.reopen_released_ports, help))
        for board in port_manager.unopened_boards:
            items.append(MenuItem(f"Use {board}", partial(self._ask_about, board)))
        # The options may name a port, such as "COM3". Offer it if it is closed and has no row yet.
        if port := port_manager.disconnected_port:
            connect = partial(port_manager.choose_port, port, accept=True)
            items.append(MenuItem(f"Connect {port} again", connect))
        return items

    def _open_advanced(self) -> None:
        self.context.screens.open(AdvancedScreen(self.context))

    def _ask_about(self, board: Board) -> None:
        self.context.screens.open(ConfirmConnect(self.context, board))


class ConfirmConnect(Menu):
    """Asks before opening a port.

    The rows of the controller screen move when a board is plugged in or unplugged. If that happens
    just before the player presses Enter, they may have chosen the wrong board.
    """

    heading = "Is this your controller?"
    panel_width = 640  # in court units
    help_height = 76  # room for the warning

    def __init__(self, context: Context, board: Board) -> None:
        super().__init__(context)
        self.board = board

    def items(self) -> list[MenuItem]:
        warning = f"{self.board}\nConnecting restarts it, which would ruin a 3D printer's job."
        return [MenuItem("Cancel", self.back, warning), MenuItem("Connect", self._connect, warning)]

    def _connect(self) -> None:
        self.context.port_manager.accept(self.board)
        self.back()
