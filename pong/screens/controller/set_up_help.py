"""The page of controller set-up that says why no knob was found, and offers what could help."""

from functools import partial

from pong.calibration.diagnosis import Diagnosis, Fault
from pong.game.collision import Rect
from pong.input.controller.connection import SerialConnection
from pong.input.controller.set_up import SetUpSession
from pong.screens.controller import set_up_layout as layout
from pong.screens.controller.items import listening_items
from pong.screens.controller.set_up_page import SetUpMenu
from pong.screens.list_screen import MenuItem
from pong.screens.screen import Context
from pong.view.canvas import Canvas

NO_AXIS = Diagnosis(
    Fault.NO_KNOB,
    "No axis followed the knob",
    "Move one stick or knob all the way down and all the way up, and hold it for a moment at each.",
)
HEADING_Y, ADVICE_Y, MONITOR_Y = -196, -138, -36


class SetUpHelp(SetUpMenu):
    """Shows the diagnosis and what the board is sending."""

    header_height = 312

    def __init__(self, context: Context, set_up: SetUpSession) -> None:
        super().__init__(context, set_up)
        self.listener = set_up.main_listener
        source = self.listener.source if self.listener else None
        self.connection = source if isinstance(source, SerialConnection) else None
        self.diagnosis = self.listener.diagnose() if self.listener and self.connection else NO_AXIS
        self.settings = self.connection.settings if self.connection else None

    def on_frame(self, now: float) -> None:
        super().on_frame(now)
        if self.connection and self.connection.settings != self.settings:
            # Firmata would count as set up, so make sure that its knobs still get their steps.
            self.context.screens.open_set_up()
        elif self.context.port_manager.are_ports_released or self._has_come_to_life():
            self._try_again()

    def _has_come_to_life(self) -> bool:
        """Return whether a number that was stuck, wandering or missing now follows a hand."""
        best = self.set_up.likeliest_knob
        return self.diagnosis.fault is not Fault.NO_KNOB and bool(best and best.candidate.progress)

    def items(self) -> list[MenuItem]:
        items = [MenuItem("Try again", self._try_again, "Check the wires, and then try again.")]
        if self.connection:
            port_manager = self.context.port_manager
            upload_help = "Let go of the port, so that the Arduino IDE can use it."
            disconnect = partial(self._disconnect, self.connection)
            items += [
                MenuItem(
                    "Upload a sketch", port_manager.release, upload_help, needs_long_press=True
                ),
                *listening_items(self.context, self.connection),
                MenuItem(
                    "Disconnect",
                    disconnect,
                    "If this board is not a controller.",
                    needs_long_press=True,
                ),
            ]
        return items

    def leave(self) -> None:
        self.set_up.ignore_restless_numbers()
        super().leave()

    def _try_again(self) -> None:
        self.context.screens.open_set_up(is_automatic=self.set_up.is_automatic)

    def _disconnect(self, connection: SerialConnection) -> None:
        self.context.port_manager.disconnect(connection)
        self.leave()
        self.context.notices.clear()

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        canvas.draw_text(self.diagnosis.heading, 0, HEADING_Y, 30, width=layout.TEXT_WIDTH)
        canvas.draw_paragraph(self.diagnosis.advice, 0, ADVICE_Y, 18, layout.TEXT_WIDTH)
        layout.draw_monitor(canvas, self.listener, MONITOR_Y)
