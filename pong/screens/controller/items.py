"""The menu rows that several of the controller's pages share."""

from collections.abc import Callable
from functools import partial

from pong.decoding.formats import AUTO, FIRMATA
from pong.input.controller.connection import SerialConnection
from pong.input.controller.controller import Controller
from pong.input.knob import Knob
from pong.options.kinds import Text
from pong.options.reader import OptionsError, parse_setting
from pong.options.schema import Setting
from pong.screens.entry import TextEntry
from pong.screens.hints import ROLE_NAMES
from pong.screens.list_screen import MenuItem
from pong.screens.screen import Context
from pong.screens.settings import change_setting

PORT, BAUD, REQUEST = (Setting("controller", name) for name in ("port", "baud", "request"))
BAUD_ENTRY = Text(label="Baud rate", help="", max_length=7)  # describes the box for typing it in
ERROR_NOTICE_SECONDS = 5


def switch_item(
    label: str, help: str, change: Callable[[bool], object], *, is_on: bool
) -> MenuItem:
    """Return a row that is either on or off. A controller's button must be held to change it."""
    return MenuItem(
        label,
        help=help,
        value="on" if is_on else "off",
        menu_values=(False, True),
        current=is_on,
        change=change,
        needs_long_press=True,
    )


def reverse_item(role: int, controller: Controller, knob: Knob) -> MenuItem:
    """Return the row that reverses one player's knob."""
    return switch_item(
        f"Reverse {ROLE_NAMES[role].lower()}",
        "If the paddle goes down when you want it to go up.",
        lambda is_on: controller.change_knob(knob, reverse=is_on),
        is_on=knob.settings.reverse,
    )


def always_use_port_items(context: Context) -> list[MenuItem]:
    """Return a row for each working board that the game would otherwise ask about in every run.

    Opening a port restarts its board, so the game asks first unless it recognises the board. It
    cannot recognise one that has no USB serial number. This row saves the port in the options.
    """
    port_manager = context.port_manager
    return [
        MenuItem(
            "Always use this port",
            partial(change_setting, context, PORT, connection.board.device),
            f"From now on, connect to {connection.board.device} without asking.",
            needs_long_press=True,
        )
        for connection in port_manager.connections
        if connection.is_live and port_manager.must_ask_each_time(connection.board)
    ]


def serial_setting_items(context: Context, connection: SerialConnection) -> list[MenuItem]:
    """Return the three rows that change how the game listens to this one board.

    Firmata is a standard sketch, from the Arduino IDE's examples, that lets a computer read pins.
    """
    change = partial(context.port_manager.change_board_settings, connection)
    settings = connection.settings

    # `TextEntry` calls one of these two with what was typed, and closes if it returns True.
    def set_request(text: object) -> bool:
        change(request=str(text))
        return True

    def set_baud(text: object) -> bool:
        try:
            baud = parse_setting(BAUD, str(text).strip() or AUTO)
        except OptionsError:
            context.notices.show(
                f"The baud rate must be {BAUD.kind.allowed}.", ERROR_NOTICE_SECONDS
            )
            return False
        change(chosen_baud=None if baud == AUTO else baud)
        return True

    def open_text_entry(kind: Text, initial_text: str, accept: Callable[[object], bool]) -> None:
        context.screens.open(TextEntry(context, kind, initial_text, accept))

    assert isinstance(REQUEST.kind, Text)
    return [
        MenuItem(
            "Request",
            partial(open_text_entry, REQUEST.kind, settings.request, set_request),
            "If the sketch waits to be asked: the text to send it for each reading.",
            value=settings.request or "none",
            needs_long_press=True,
        ),
        switch_item(
            "Firmata",
            "If the board runs StandardFirmata. Set-up then looks for knobs on A0 to A5.",
            lambda is_on: change(firmata=is_on),
            is_on=settings.format == FIRMATA,
        ),
        MenuItem(
            "Baud rate",
            partial(open_text_entry, BAUD_ENTRY, initial_text="", accept=set_baud),
            "The number in the sketch's Serial.begin. Leave it empty for auto.",
            value=str(settings.baud),
            needs_long_press=True,
        ),
    ]
