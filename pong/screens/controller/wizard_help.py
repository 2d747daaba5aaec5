"""The wizard's page that says why no knob was found, and offers what could help.

If no number from the board follows the knob, Enter opens this page. It shows a diagnosis, such as
"The number wanders by itself", and what to try. When the player has changed something, the wizard
starts again.
"""

from functools import partial

from pong.calibration.diagnosis import Diagnosis, Fault
from pong.game.collision import Rect
from pong.input.controller.connection import SerialConnection
from pong.input.controller.wizard import Wizard
from pong.screens.controller import wizard_layout as layout
from pong.screens.controller.items import serial_setting_items
from pong.screens.controller.wizard_page import WizardMenu
from pong.screens.list_screen import MenuItem
from pong.screens.screen import Context
from pong.view.canvas import Canvas

# The diagnosis for a joystick, which has no wires or sketch to give advice about.
NO_AXIS = Diagnosis(
    Fault.NO_KNOB,
    "No axis followed the knob",
    "Move one stick or knob all the way down and all the way up, and hold it for a moment at each.",
)
# In court units:
HEADING_Y, ADVICE_Y, MONITOR_Y = -196, -138, -36


class WizardHelp(WizardMenu):
    """Shows the diagnosis and what the board is sending."""

    header_height = 312  # the room above the menu's rows, which `draw_extras` fills

    def __init__(self, context: Context, wizard: Wizard) -> None:
        super().__init__(context, wizard)
        self.listener = wizard.main_listener  # for the source that the player seems to be using
        source = self.listener.source if self.listener else None
        self.connection = source if isinstance(source, SerialConnection) else None
        self.diagnosis = self.listener.diagnose() if self.listener and self.connection else NO_AXIS
        if self.listener:
            self.listener.log_sample()
        self.settings_at_first = self.connection.settings if self.connection else None

    def on_frame(self, now: float) -> None:
        super().on_frame(now)
        if self.connection and self.connection.settings != self.settings_at_first:
            # The player changed how the game listens to the board, such as its baud rate. Start
            # again as if they had asked for the wizard. One that the game opened by itself closes
            # as soon as the board works. A board with the standard sketch Firmata works at once, so
            # that wizard would close before any knob had been turned.
            self.context.screens.open_wizard()
        elif self.context.port_manager.released_boards or self._has_started_working():
            # The row "Upload a sketch" releases the ports. The main page then says what to do next.
            self._try_again()

    def _has_started_working(self) -> bool:
        """Return whether a number that was stuck, wandering or missing now moves like a knob.

        That happens when the player pushes a loose wire back in. The answer is always False for
        the fault NO_KNOB. With that fault, a number may have been moving all along, so True would
        close this page before the player could read it.
        """
        knob = self.wizard.likeliest_knob
        # Its `progress` is 0 until it moves as if a hand were turning it.
        is_being_turned = knob is not None and knob.candidate.progress > 0
        return self.diagnosis.fault is not Fault.NO_KNOB and is_being_turned

    def items(self) -> list[MenuItem]:
        items = [MenuItem("Try again", self._try_again, "Check the wires, and then try again.")]
        if self.connection:
            port_manager = self.context.port_manager
            upload_help = "Free the port, so that the Arduino IDE can use it."
            disconnect = partial(self._disconnect, self.connection)
            items += [
                MenuItem(
                    "Upload a sketch", port_manager.release, upload_help, needs_long_press=True
                ),
                MenuItem(
                    "Other sketches",
                    self._open_other_sketches,
                    "If the sketch is not one of ours: set a request, Firmata or a baud rate.",
                ),
                MenuItem(
                    "Disconnect",
                    disconnect,
                    "If this board is not a controller.",
                    needs_long_press=True,
                ),
            ]
        return items

    def _open_other_sketches(self) -> None:
        self.context.screens.open(OtherSketches(self.context, self.wizard))

    def _try_again(self) -> None:
        self.context.screens.open_wizard(is_automatic=self.wizard.is_automatic)

    def _disconnect(self, connection: SerialConnection) -> None:
        self.context.port_manager.disconnect(connection)
        self.leave()
        self.context.notices.clear()  # remove the message from `leave` about reopening the wizard

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        canvas.draw_text(self.diagnosis.heading, x=0, y=HEADING_Y, size=30, width=layout.TEXT_WIDTH)
        canvas.draw_paragraph(
            self.diagnosis.advice, x=0, y=ADVICE_Y, size=18, width=layout.TEXT_WIDTH
        )
        layout.draw_monitor(canvas, self.listener, MONITOR_Y)


class OtherSketches(WizardHelp):
    """The same page, with the rows that only other people's sketches need."""

    def items(self) -> list[MenuItem]:
        items = serial_setting_items(self.context, self.connection) if self.connection else []
        return [*items, MenuItem("Back", self.leave)]

    def leave(self) -> None:
        self.context.screens.close(self)
