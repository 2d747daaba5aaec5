"""The right-hand half of the controller screens, which shows what the knobs and buttons do."""

from collections import deque

from pong.decoding.formats import OWN_PROTOCOL
from pong.decoding.problems import NO_BOARD_MESSAGE
from pong.game.collision import Rect
from pong.input.controller.connection import SerialConnection
from pong.input.controller.controller import Controller
from pong.input.controller.source import Source
from pong.input.knob import Knob
from pong.screens.hints import SEAT_NAMES
from pong.screens.menu import SplitMenu
from pong.screens.screen import Context
from pong.view.canvas import Canvas

TRACE_TICKS = 240  # two seconds
METERS_X, METERS_WIDTH = 196, 324
METERS_LEFT = METERS_X - METERS_WIDTH / 2


class MenuWithMeters(SplitMenu):
    """A menu with the ports beside it, and a bar, a trace and a button lamp for each knob."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.controllers = context.controllers
        self.port_manager = context.port_manager
        self.traces: list[deque[float]] = [deque(maxlen=TRACE_TICKS) for _ in SEAT_NAMES]

    def on_frame(self, now: float) -> None:
        # Wait while the player may still want to pick a second board from the list.
        self.set_up_may_open = not self.port_manager.offers

    def sources(self) -> list[Source]:
        """Return the serial connections, and the joysticks that have been set up."""
        sources = self.controllers.sources
        return [each for each in sources if isinstance(each, SerialConnection) or each.has_worked]

    def tick(self) -> None:
        for seat, _, knob in self.controllers.working_knobs:
            self.traces[seat].append(knob.position or 0)

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        top = panel.top + self.header_height
        sources = sorted(self.sources(), key=lambda source: not source.is_live)[:2]
        if not sources or not sources[0].is_live:
            canvas.draw_panel(Rect(METERS_X, top + 170, METERS_WIDTH, 340))
            canvas.draw_paragraph(self._status(sources), METERS_X, top + 170, 18, METERS_WIDTH - 24)
            return
        for index, source in enumerate(sources):
            self._draw_source(canvas, source, top + 10 + 42 * index)
        by_seat = self.controllers.by_seat
        for seat, (controller, knob) in enumerate(by_seat):
            y = top + 104 + 248 * seat / len(by_seat)
            self._draw_meter(canvas, seat, controller, knob, y)
            if len(by_seat) == 2:  # there is no room for four traces
                self._draw_trace(canvas, [] if knob.raw is None else list(self.traces[seat]), y)

    def _status(self, sources: list[Source]) -> str:
        """Return the reason why there are no meters to show."""
        if self.port_manager.are_ports_released:
            return "The port is free for an upload."
        if sources:
            return sources[0].problem_message or f"Connecting to {sources[0].board}..."
        if self.port_manager.unused:
            return "Pick your controller from the list."
        if port := self.port_manager.disconnected_port:
            return f"{port} is disconnected."
        return NO_BOARD_MESSAGE

    def _draw_source(self, canvas: Canvas, source: Source, y: float) -> None:
        if source.is_live:
            status = source.summary
        else:
            status = source.problem.summary(source.board.device) if source.problem else "Connecting"
        canvas.draw_text(str(source.board), METERS_X, y, 16, width=METERS_WIDTH)
        canvas.draw_text(status, METERS_X, y + 19, 14, canvas.theme.faint, width=METERS_WIDTH + 16)

    def _draw_meter(
        self, canvas: Canvas, seat: int, controller: Controller, knob: Knob, y: float
    ) -> None:
        theme = canvas.theme
        reading = str(knob.raw)
        if knob.position is None:
            reading = "no knob" if knob.raw is None else "off"
        canvas.draw_text(
            f"{SEAT_NAMES[seat]}: {reading}", METERS_LEFT, y - 2, 18, align=0, width=250
        )
        if controller.format is OWN_PROTOCOL:  # other sketches have no buttons
            canvas.draw_text("Button", METERS_LEFT + METERS_WIDTH - 24, y, 13, theme.faint, align=1)
            lamp = Rect(METERS_LEFT + METERS_WIDTH - 8, y, 16, 16)
            if controller.is_down(controller.knobs.index(knob)):
                canvas.draw_rect(lamp, theme.accent)
            else:
                canvas.draw_panel(lamp, theme.accent)
        canvas.draw_panel(Rect(METERS_X, y + 21, METERS_WIDTH, 14))
        if knob.position is not None:
            length = (METERS_WIDTH - 6) * knob.position
            canvas.draw_rect(Rect(METERS_LEFT + 3 + length / 2, y + 21, length, 8), theme.accent)

    def _draw_trace(self, canvas: Canvas, trace: list[float], y: float) -> None:
        canvas.draw_panel(Rect(METERS_X, y + 60, METERS_WIDTH, 56))
        if trace:
            padded = trace[:1] * (TRACE_TICKS - len(trace)) + trace
            canvas.draw_graph(
                Rect(METERS_X, y + 60, METERS_WIDTH - 6, 50), padded, canvas.theme.accent
            )
