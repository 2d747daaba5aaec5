"""One thing that someone did, on any device, in the words that screens use."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

ON_THE_DESK, ELSEWHERE = 1, 2  # seconds that a button must be held


class Action(Enum):
    OTHER = auto()  # a key with no meaning in menus
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    SELECT = auto()
    BACK = auto()
    BUTTON = auto()  # on a box, or the main one on a gamepad
    HELD = auto()  # what a menu was waiting for has stayed down for long enough
    TURN = auto()  # a knob, from at[0] to at[1]
    BACK_AND_FORTH = auto()  # a knob, well over and back
    POINT = auto()  # the mouse, to at
    CLICK = auto()
    TEXT = auto()


ARROWS = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT)


class DeviceKind(NamedTuple):
    """A kind of device, and what hints call its parts."""

    move: str  # how it moves a paddle; empty for keys, which are drawn
    button: str  # what chooses and serves
    menu: str  # what opens the menu
    is_keyboard_or_mouse: bool = (
        False  # so only the host can reach it, and it is not pressed by accident
    )


KEYS = DeviceKind("", "Enter", "Esc", is_keyboard_or_mouse=True)
MOUSE = DeviceKind("Move the mouse", "Click", "Right click", is_keyboard_or_mouse=True)
KNOB = DeviceKind("Turn the knob", "Button", "Button")
GAMEPAD = DeviceKind("Move the stick", "A", "Start")


class InputEvent(NamedTuple):
    action: Action
    key: str = ""  # its name, if it was a key
    at: tuple[float, float] = (0, 0)
    text: str = ""
    device: DeviceKind = KEYS
    side: int | None = None  # whose it was; None if both players can reach it
    still_down: Callable[[], bool] = lambda: False


class Hold:
    """The wait while a button is held down, for a choice that must not be made by accident."""

    def __init__(self) -> None:
        self.press: InputEvent | None = None
        self.share = 0.0  # of the wait that has passed

    def begin(self, press: InputEvent) -> None:
        self.press, self.share = press, 0

    def cancel(self) -> None:
        self.press, self.share = None, 0

    def update(self, elapsed: float) -> list[InputEvent]:
        """Once a frame. When the wait is over, this gives a HELD press."""
        press = self.press
        if not press or not press.still_down():
            self.cancel()
            return []
        self.share += elapsed / (ON_THE_DESK if press.device.is_keyboard_or_mouse else ELSEWHERE)
        if self.share < 1:
            return []
        self.cancel()
        return [InputEvent(Action.HELD, device=press.device, side=press.side)]
