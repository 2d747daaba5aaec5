"""The right-hand half of the controller screens, which shows what the knobs and buttons do.

At the top are the sources. Below them is a *meter* for each knob: its latest reading, a lamp for
its button, and a bar for its paddle's position. A *trace* is a graph of the recent positions.

Lengths are in court units.
"""

from collections import deque

from pong.decoding.formats import OWN_PROTOCOL
from pong.game.collision import Rect
from pong.input.controller.connection import SerialConnection
from pong.input.controller.controller import Controller
from pong.input.controller.messages import NO_BOARD_MESSAGE
from pong.input.controller.source import Source
from pong.input.knob import Knob
from pong.screens.hints import ROLE_NAMES
from pong.screens.menu import SplitMenu
from pong.screens.screen import Context
from pong.view.canvas import Canvas

TRACE_TICKS = 240  # two seconds
MAX_SOURCES_SHOWN = 2
METERS_X = 196  # the x of the middle of the meters
METERS_WIDTH = 324
METERS_LEFT = METERS_X - METERS_WIDTH / 2
METERS_RIGHT = METERS_LEFT + METERS_WIDTH
SOURCE_HEIGHT = 42  # for a source's name and its status
FIRST_METER_OFFSET = 104  # down from the bottom of the screen's heading
ALL_METERS_HEIGHT = 248  # the knobs share this equally


class MenuWithMeters(SplitMenu):
    """A menu with the sources beside it, and a bar, a trace and a button lamp for each knob."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.controllers = context.controllers
        self.port_manager = context.port_manager
        self.traces: list[deque[float]] = [deque(maxlen=TRACE_TICKS) for _ in ROLE_NAMES]

    def on_frame(self, now: float) -> None:
        # The wizard opens by itself when a board needs it. Delay that while there are offers, as
        # the player may want to pick a second board.
        self.wizard_may_open = not self.port_manager.offers

    def sources(self) -> list[Source]:
        """Return every serial connection, and the joysticks that are used as controllers.

        A joystick gives no readings until it has been set up as a controller, so an ordinary
        gamepad is left out.
        """
        sources = self.controllers.sources
        return [each for each in sources if isinstance(each, SerialConnection) or each.has_worked]

    def tick(self) -> None:
        for role, _, knob in self.controllers.working_knobs:
            self.traces[role].append(knob.position or 0)

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        top = panel.top + self.header_height
        live_first = sorted(self.sources(), key=lambda source: not source.is_live)
        sources = live_first[:MAX_SOURCES_SHOWN]
        if not sources or not sources[0].is_live:
            box = Rect(METERS_X, top + 170, METERS_WIDTH, height=340)
            canvas.draw_panel(box)
            canvas.draw_paragraph(
                self._status(sources), box.x, box.y, size=18, width=box.width - 24
            )
            return
        for index, source in enumerate(sources):
            self._draw_source(canvas, source, y=top + 10 + SOURCE_HEIGHT * index)
        by_role = self.controllers.by_role
        for role, (controller, knob) in by_role.items():
            y = top + FIRST_METER_OFFSET + ALL_METERS_HEIGHT * role / len(by_role)
            self._draw_meter(canvas, role, controller, knob, y)
            if len(by_role) == 2:  # there is no room for four traces
                self._draw_trace(canvas, [] if knob.raw is None else list(self.traces[role]), y)

    def _status(self, sources: list[Source]) -> str:
        """Return the reason why there are no meters to show."""
        if self.port_manager.released_boards:
            return "The port is free for an upload."
        if sources:
            return sources[0].problem_message or f"Connecting to {sources[0].board}..."
        if self.port_manager.unopened_boards:  # plugged in, but not to be opened without asking
            return "Pick your controller from the list."
        # The options may name a port, such as "COM3", that the game is not connected to now.
        if port := self.port_manager.disconnected_port:
            return f"{port} is disconnected."
        return NO_BOARD_MESSAGE

    def _draw_source(self, canvas: Canvas, source: Source, y: float) -> None:
        status = source.summary if source.is_live else (source.problem_summary or "Connecting")
        canvas.draw_text(str(source.board), METERS_X, y, size=16, width=METERS_WIDTH)
        canvas.draw_text(
            status, METERS_X, y + 19, size=14, colour=canvas.theme.faint, width=METERS_WIDTH + 16
        )

    def _draw_meter(
        self, canvas: Canvas, role: int, controller: Controller, knob: Knob, y: float
    ) -> None:
        """Draw one knob's meter."""
        theme = canvas.theme
        reading = str(knob.raw)
        if knob.position is None:
            reading = "no knob" if knob.raw is None else "off"
        canvas.draw_text(
            f"{ROLE_NAMES[role]}: {reading}", METERS_LEFT, y - 2, size=18, align=0, width=250
        )
        if controller.source.format is OWN_PROTOCOL:  # only the game's own sketch reports buttons
            canvas.draw_text("Button", METERS_RIGHT - 24, y, size=13, colour=theme.faint, align=1)
            lamp = Rect(METERS_RIGHT - 8, y, width=16, height=16)
            button = controller.knobs.index(knob)  # button 0 goes with knob 0, and 1 with 1
            if controller.is_down(button):
                canvas.draw_rect(lamp, theme.accent)
            else:
                canvas.draw_panel(lamp, theme.accent)
        outline = Rect(METERS_X, y + 21, METERS_WIDTH, height=14)
        canvas.draw_panel(outline)
        if knob.position is not None:
            length = (METERS_WIDTH - 6) * knob.position
            bar = Rect(METERS_LEFT + 3 + length / 2, outline.y, width=length, height=8)
            canvas.draw_rect(bar, theme.accent)

    def _draw_trace(self, canvas: Canvas, trace: list[float], y: float) -> None:
        canvas.draw_panel(Rect(METERS_X, y + 60, METERS_WIDTH, height=56))
        if trace:
            # Until there are two seconds of positions, repeat the oldest to fill the graph.
            padded = trace[:1] * (TRACE_TICKS - len(trace)) + trace
            canvas.draw_graph(
                Rect(METERS_X, y + 60, METERS_WIDTH - 6, height=50), padded, canvas.theme.accent
            )
