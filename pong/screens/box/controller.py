"""The controller screen: which boards there are, what their knobs say, and what can be done."""

from collections import deque
from collections.abc import Callable
from functools import partial

from pong.game.collision import Rect
from pong.input.box.box import Box
from pong.input.box.link import Link, State
from pong.input.box.ports import Board
from pong.input.box.source import Source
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
from pong.sketches.lesson import TAUGHT
from pong.sketches.lines import OURS
from pong.sketches.problems import NO_BOARD
from pong.view.canvas import Canvas

TRACE_TICKS = 240
TURNS = range(20, 101, 5)  # percent
METERS_X, METERS_WIDTH = 196, 324


class ControllerScreen(SplitMenu):
    """Beside the list are the ports, and a bar, a trace and a button lamp for each knob."""

    heading = "Controller"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.boxes = context.boxes
        self.traces: list[deque[float]] = [deque(maxlen=TRACE_TICKS) for _ in SIDES]

    def working(self) -> list[tuple[int, Box, Knob]]:
        places = enumerate(self.boxes.places)
        return [(side, box, knob) for side, (box, knob) in places if knob.raw is not None]

    def tick(self) -> None:
        for side, _, knob in self.working():
            self.traces[side].append(knob.position or 0)

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        top = panel.top + self.head
        links = sorted(self._sources(), key=lambda link: not link.live)[:2]
        if not links or not links[0].live:
            canvas.panel(Rect(METERS_X, top + 170, METERS_WIDTH, 340))
            canvas.paragraph(self._trouble(links), METERS_X, top + 170, 18, METERS_WIDTH - 24)
            return
        for n, link in enumerate(links):
            y = top + 10 + 42 * n
            canvas.text(str(link.board), METERS_X, y, 16, width=METERS_WIDTH)
            status = link.summary if link.live else "Not working: its row in the list says why"
            canvas.text(status, METERS_X, y + 19, 14, canvas.theme.faint, width=METERS_WIDTH + 16)
        places = self.boxes.places
        for seat, (box, knob) in enumerate(places):
            y = top + 104 + 248 * seat / len(places)
            self._draw_meter(canvas, seat, box, knob, y)
            if len(places) == 2:  # there is no room for four
                self._draw_trace(canvas, list(self.traces[seat]) if knob.raw is not None else [], y)

    def _sources(self) -> list[Source]:
        links = self.boxes.hub.links
        return [each for each in self.boxes.sources if each in links or each.style.name]

    def _trouble(self, links: list[Source]) -> str:
        if self.boxes.hub.released:
            return "The port is free for an upload."
        if links:
            return links[0].trouble or f"Connecting to {links[0].board}..."
        hub = self.boxes.hub
        if hub.unused:
            return "Pick your controller from the list."
        if hub.settings.port:
            return f"{hub.settings.port} is disconnected."
        return NO_BOARD

    def _draw_meter(self, canvas: Canvas, side: int, box: Box, knob: Knob, y: float) -> None:
        theme, left = canvas.theme, METERS_X - METERS_WIDTH / 2
        reading = str(knob.raw)
        if knob.position is None:
            reading = "no knob" if knob.raw is None else "off"
        elif box.is_unproved(knob):
            reading += ", unproved"
        canvas.text(f"{SIDES[side]}: {reading}", left, y - 2, 18, align=0, width=250)
        if box.source.style is OURS:  # other sketches have no buttons
            canvas.text("Button", left + METERS_WIDTH - 24, y, 13, theme.faint, align=1)
            lamp = Rect(left + METERS_WIDTH - 8, y, 16, 16)
            if box.is_down(box.knobs.index(knob)):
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
        context, hub = self.context, self.boxes.hub
        items = [Item(f"Use {board}", partial(self._ask, board)) for board in hub.unused]
        in_use = [link.board for link in hub.links if link.state is not State.CLOSED]
        port = hub.settings.port.lower() if hub.simulated else hub.settings.port  # SIM is sim too
        if port and not any(board.has_name(port) for board in in_use + hub.unused):
            connect = partial(hub.name_port, port, sure=True)
            items.append(Item(f"Connect {hub.settings.port} again", connect))
        if self.boxes.can_be_taught:
            help = "Show the game your knobs: if a paddle misses a wall, or nothing moves."
            items.append(Item("Teach", context.screens.open_teach, help))
        for link in hub.links:
            if link.is_open and (not link.live or link.requests):
                items += self._asking_items(link)
        if self.working():
            swapped = context.store.now.swapped
            items.append(_switch("Swap players", swapped, self.boxes.swap, "Exchange the sides."))
        for side, box, knob in self.working():
            items += _knob_items(SIDES[side], box, knob)
        if hub.released:
            items.insert(0, Item("Take the port back", hub.take_back, "After the upload."))
        elif hub.holds_a_port:
            help = "So that you can upload a sketch. For ours, run: pong controller sketch DIR"
            items.append(Item("Free the port", hub.release, help))
        for source in self._sources():
            known = self.boxes.memory.sketch(source.board, source.style)
            if source.style.name == TAUGHT or known != KnownSketch():
                help = f"Undo all that was taught, calibrated or noticed for {source.board}."
                items.append(
                    Item("Forget its knobs", partial(self.boxes.teach, source, None), help)
                )
        for link in hub.links:
            items += self._link_items(link)
        return [*items, Item("Back", self.back)]

    def _link_items(self, link: Link) -> list[Item]:
        hub, board, device = self.boxes.hub, link.board, link.board.device
        why = link.trouble or "Frees the port, and forgets the board."
        items = [Item(f"Disconnect {device}", partial(hub.disconnect, link), why)]
        if link.live and board.kind and not board.unique and not board.has_name(hub.settings.port):
            always = partial(change_setting, self.context, Setting("controller", "port"), device)
            help = f"It has no serial number. From now on, open {device} without asking."
            items.insert(0, Item("Always use this port", always, help))
        return items

    def _asking_items(self, link: Link) -> list[Item]:
        context, hub, known = self.context, self.boxes.hub, self.boxes.memory.known(link.board)
        kind = Setting("controller", "request").kind
        assert isinstance(kind, Request)

        def request(text: object) -> bool:
            hub.ask_with(link, str(text), known.firmata)
            return True

        def enter() -> None:
            context.screens.open(TextEntry(context, kind, known.request, request))

        only = f"Only for {link.board.device}."
        help = f"For a board that runs StandardFirmata. The game asks it for A0 and A1. {only}"
        firmata = partial(hub.ask_with, link, known.request)
        return [
            Item(kind.label, enter, f"{kind.help}. {only}", link.settings.request or "none"),
            _switch("Firmata", link.settings.format == "firmata", firmata, help),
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
        self.context.boxes.hub.accept(self.board)
        self.back()


def _switch(label: str, on: bool, change: Callable[[bool], object], help: str) -> Item:
    return Item(label, None, help, "on" if on else "off", (False, True), on, change)


def _knob_items(side: str, box: Box, knob: Knob) -> list[Item]:
    now = knob.calibration
    return [
        _switch(
            f"{side}: reverse",
            now.reverse,
            lambda on: box.calibrate(knob, reverse=on),
            "For a knob that is wired backwards.",
        ),
        Item(
            f"{side}: turn used",
            help="With less of the turn, the paddle crosses the court in a flick of the wrist.",
            value=f"{now.turn}%",
            steps=TURNS,
            current=now.turn,
            change=lambda turn: box.calibrate(knob, turn=turn),
        ),
        _switch(
            f"{side}: ignore",
            now.off,
            lambda on: box.calibrate(knob, off=on),
            "For a sketch that reads an empty pin, or whose second number is no knob.",
        ),
    ]
