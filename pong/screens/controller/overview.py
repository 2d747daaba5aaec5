"""The controller screen: which boards there are, what their knobs say, and what can be done."""

from collections import deque
from collections.abc import Callable
from functools import partial

from pong.decoding.lines import P1
from pong.decoding.problems import NO_BOARD
from pong.decoding.sketch_calibration import TAUGHT
from pong.game.collision import Rect
from pong.input.controller.connection import SerialConnection, State
from pong.input.controller.controller import Controller
from pong.input.controller.ports import Board
from pong.input.controller.source import Source
from pong.input.knob import Knob
from pong.options.kinds import Request
from pong.options.schema import Setting
from pong.saved.contents import KnownSketch
from pong.screens.entry import TextEntry
from pong.screens.hints import SIDES
from pong.screens.list_screen import Item
from pong.screens.menu import Menu, SplitMenu
from pong.screens.screen import Context
from pong.screens.settings import change_setting
from pong.view.canvas import Canvas

TRACE_TICKS = 240
TURNS = range(20, 101, 5)  # percent
METERS_X, METERS_WIDTH = 196, 324


class ControllerScreen(SplitMenu):
    """Beside the list are the ports, and a bar, a trace and a button lamp for each knob."""

    heading = "Controller"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.controllers = context.controllers
        self.traces: list[deque[float]] = [deque(maxlen=TRACE_TICKS) for _ in SIDES]

    def working(self) -> list[tuple[int, Controller, Knob]]:
        places = enumerate(self.controllers.places)
        return [
            (side, controller, knob) for side, (controller, knob) in places if knob.raw is not None
        ]

    def tick(self) -> None:
        for side, _, knob in self.working():
            self.traces[side].append(knob.position or 0)

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        top = panel.top + self.head
        connections = sorted(self._sources(), key=lambda connection: not connection.live)[:2]
        if not connections or not connections[0].live:
            canvas.panel(Rect(METERS_X, top + 170, METERS_WIDTH, 340))
            canvas.paragraph(self._trouble(connections), METERS_X, top + 170, 18, METERS_WIDTH - 24)
            return
        for n, connection in enumerate(connections):
            y = top + 10 + 42 * n
            canvas.text(str(connection.board), METERS_X, y, 16, width=METERS_WIDTH)
            status = (
                connection.summary
                if connection.live
                else "Not working: its row in the list says why"
            )
            canvas.text(status, METERS_X, y + 19, 14, canvas.theme.faint, width=METERS_WIDTH + 16)
        places = self.controllers.places
        for seat, (controller, knob) in enumerate(places):
            y = top + 104 + 248 * seat / len(places)
            self._draw_meter(canvas, seat, controller, knob, y)
            if len(places) == 2:  # there is no room for four
                self._draw_trace(canvas, list(self.traces[seat]) if knob.raw is not None else [], y)

    def _sources(self) -> list[Source]:
        connections = self.controllers.port_manager.connections
        return [each for each in self.controllers.sources if each in connections or each.style.name]

    def _trouble(self, connections: list[Source]) -> str:
        if self.controllers.port_manager.released:
            return "The port is free for an upload."
        if connections:
            return connections[0].trouble or f"Connecting to {connections[0].board}..."
        port_manager = self.controllers.port_manager
        if port_manager.unused:
            return "Pick your controller from the list."
        if port_manager.settings.port:
            return f"{port_manager.settings.port} is disconnected."
        return NO_BOARD

    def _draw_meter(
        self, canvas: Canvas, side: int, controller: Controller, knob: Knob, y: float
    ) -> None:
        theme, left = canvas.theme, METERS_X - METERS_WIDTH / 2
        reading = str(knob.raw)
        if knob.position is None:
            reading = "no knob" if knob.raw is None else "off"
        elif controller.is_unproved(knob):
            reading += ", unproved"
        canvas.text(f"{SIDES[side]}: {reading}", left, y - 2, 18, align=0, width=250)
        if controller.source.style is P1:  # other sketches have no buttons
            canvas.text("Button", left + METERS_WIDTH - 24, y, 13, theme.faint, align=1)
            lamp = Rect(left + METERS_WIDTH - 8, y, 16, 16)
            if controller.is_down(controller.knobs.index(knob)):
                canvas.fill(lamp, theme.accent)
            else:
                canvas.panel(lamp, theme.accent)
        canvas.panel(Rect(METERS_X, y + 21, METERS_WIDTH, 14))
        if knob.position is not None:
            length = (METERS_WIDTH - 6) * knob.position
            canvas.fill(Rect(left + 3 + length / 2, y + 21, length, 8), theme.accent)

    def _draw_trace(self, canvas: Canvas, trace: list[float], y: float) -> None:
        canvas.panel(Rect(METERS_X, y + 60, METERS_WIDTH, 56))
        if trace:
            trace = trace[:1] * (TRACE_TICKS - len(trace)) + trace
            canvas.trace(Rect(METERS_X, y + 60, METERS_WIDTH - 6, 50), trace, canvas.theme.accent)

    # ---- The list ----

    def items(self) -> list[Item]:
        context, port_manager = self.context, self.controllers.port_manager
        items = [Item(f"Use {board}", partial(self._ask, board)) for board in port_manager.unused]
        in_use = [
            connection.board
            for connection in port_manager.connections
            if connection.state is not State.CLOSED
        ]
        port = (
            port_manager.settings.port.lower()
            if port_manager.simulated
            else port_manager.settings.port
        )  # SIM is sim too
        if port and not any(board.has_name(port) for board in in_use + port_manager.unused):
            connect = partial(port_manager.name_port, port, sure=True)
            items.append(Item(f"Connect {port_manager.settings.port} again", connect))
        if self.controllers.can_be_taught:
            help = "Show the game your knobs: if a paddle misses a wall, or nothing moves."
            items.append(Item("Teach", context.screens.open_teach, help))
        for connection in port_manager.connections:
            if connection.is_open and (not connection.live or connection.requests):
                items += self._asking_items(connection)
        if self.working():
            swapped = context.store.now.swapped
            items.append(
                _switch("Swap players", swapped, self.controllers.swap, "Exchange the sides.")
            )
        for side, controller, knob in self.working():
            items += _knob_items(SIDES[side], controller, knob)
        if port_manager.released:
            items.insert(0, Item("Take the port back", port_manager.take_back, "After the upload."))
        elif port_manager.holds_a_port:
            help = "So that you can upload a sketch. For ours, run: pong controller sketch DIR"
            items.append(Item("Free the port", port_manager.release, help))
        for source in self._sources():
            known = self.controllers.known_boards.sketch(source.board, source.style)
            if source.style.name == TAUGHT or known != KnownSketch():
                help = f"Undo all that was taught, calibrated or noticed for {source.board}."
                items.append(
                    Item("Forget its knobs", partial(self.controllers.teach, source, None), help)
                )
        for connection in port_manager.connections:
            items += self._link_items(connection)
        return [*items, Item("Back", self.back)]

    def _link_items(self, connection: SerialConnection) -> list[Item]:
        port_manager, board, device = (
            self.controllers.port_manager,
            connection.board,
            connection.board.device,
        )
        why = connection.trouble or "Frees the port, and forgets the board."
        items = [Item(f"Disconnect {device}", partial(port_manager.disconnect, connection), why)]
        if (
            connection.live
            and board.kind
            and not board.unique
            and not board.has_name(port_manager.settings.port)
        ):
            always = partial(change_setting, self.context, Setting("controller", "port"), device)
            help = f"It has no serial number. From now on, open {device} without asking."
            items.insert(0, Item("Always use this port", always, help))
        return items

    def _asking_items(self, connection: SerialConnection) -> list[Item]:
        context, port_manager, known = (
            self.context,
            self.controllers.port_manager,
            self.controllers.known_boards.known(connection.board),
        )
        kind = Setting("controller", "request").kind
        assert isinstance(kind, Request)

        def request(text: object) -> bool:
            port_manager.ask_with(connection, str(text), known.firmata)
            return True

        def enter() -> None:
            context.screens.open(TextEntry(context, kind, known.request, request))

        only = f"Only for {connection.board.device}."
        help = f"For a board that runs StandardFirmata. The game asks it for A0 and A1. {only}"
        firmata = partial(port_manager.ask_with, connection, known.request)
        return [
            Item(kind.label, enter, f"{kind.help}. {only}", connection.settings.request or "none"),
            _switch("Firmata", connection.settings.format == "firmata", firmata, help),
        ]

    def _ask(self, board: Board) -> None:
        self.context.screens.open(Confirm(self.context, board))


class Confirm(Menu):
    """The list shifts as boards come and go, so no single press on it may open a port."""

    heading = "Is this your controller?"
    width, help = 640, 76

    def __init__(self, context: Context, board: Board) -> None:
        super().__init__(context)
        self.board = board

    def items(self) -> list[Item]:
        warning = f"{self.board}\nConnecting resets it, which ruins the job of a printer at work."
        return [Item("Cancel", self.back, warning), Item("Connect", self._connect, warning)]

    def _connect(self) -> None:
        self.context.controllers.port_manager.accept(self.board)
        self.back()


def _switch(label: str, on: bool, change: Callable[[bool], object], help: str) -> Item:
    return Item(label, None, help, "on" if on else "off", (False, True), on, change)


def _knob_items(side: str, controller: Controller, knob: Knob) -> list[Item]:
    now = knob.calibration
    return [
        _switch(
            f"{side}: reverse",
            now.reverse,
            lambda on: controller.calibrate(knob, reverse=on),
            "For a knob that is wired backwards.",
        ),
        Item(
            f"{side}: turn used",
            help="With less of the turn, the paddle crosses the court in a flick of the wrist.",
            value=f"{now.turn}%",
            steps=TURNS,
            current=now.turn,
            change=lambda turn: controller.calibrate(knob, turn=turn),
        ),
        _switch(
            f"{side}: ignore",
            now.off,
            lambda on: controller.calibrate(knob, off=on),
            "For a sketch that reads an empty pin, or whose second number is no knob.",
        ),
    ]
