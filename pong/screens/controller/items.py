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
from pong.screens.hints import SEAT_NAMES
from pong.screens.list_screen import MenuItem
from pong.screens.screen import Context
from pong.screens.settings import change_setting

PORT, BAUD, REQUEST = (Setting("controller", name) for name in ("port", "baud", "request"))
BAUD_ENTRY = Text("Baud rate", "", max_length=7)


def switch_item(
    label: str, help: str, change: Callable[[bool], object], *, is_on: bool
) -> MenuItem:
    """Return a row that is either on or off. A controller's button must be held to change it."""
    value = "on" if is_on else "off"
    return MenuItem(label, None, help, value, (False, True), is_on, change, needs_long_press=True)


def reverse_item(seat: int, controller: Controller, knob: Knob) -> MenuItem:
    """Return the row that reverses one knob."""
    return switch_item(
        f"Reverse {SEAT_NAMES[seat].lower()}",
        "If the paddle goes down when you want it to go up.",
        lambda is_on: controller.calibrate(knob, reverse=is_on),
        is_on=knob.calibration.reverse,
    )


def always_use_port_items(context: Context) -> list[MenuItem]:
    """Return a row for each working board that the game would otherwise ask about in every run."""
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


def listening_items(context: Context, connection: SerialConnection) -> list[MenuItem]:
    """Return the rows for a request, Firmata and a baud rate. Each is kept for this board only."""
    change = partial(context.port_manager.change_board_settings, connection)
    settings = connection.settings

    def set_request(text: object) -> bool:
        change(request=str(text))
        return True

    def set_baud(text: object) -> bool:
        try:
            baud = parse_setting(BAUD, str(text).strip() or AUTO)
        except OptionsError:
            context.notices.show(f"The baud rate must be {BAUD.kind.allowed}.", 5)
            return False
        change(baud=None if baud == AUTO else baud)
        return True

    def enter(kind: Text, text: str, accept: Callable[[object], bool]) -> None:
        context.screens.open(TextEntry(context, kind, text, accept))

    assert isinstance(REQUEST.kind, Text)
    return [
        MenuItem(
            "Request",
            partial(enter, REQUEST.kind, settings.request, set_request),
            "If the sketch waits to be asked: the text to send it for each reading.",
            value=settings.request or "none",
            needs_long_press=True,
        ),
        switch_item(
            "Firmata",
            "If the board runs StandardFirmata. The game asks it for A0 and A1.",
            lambda is_on: change(firmata=is_on),
            is_on=settings.format == FIRMATA,
        ),
        MenuItem(
            "Baud rate",
            partial(enter, BAUD_ENTRY, "", set_baud),
            "The number in the sketch's Serial.begin. Leave it empty for auto.",
            value=str(settings.baud),
            needs_long_press=True,
        ),
    ]
