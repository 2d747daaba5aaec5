"""Defines input events, which tell a screen what a player did, whichever device they used.

For example, the Up key, a gamepad's direction pad and the mouse wheel all give `Action.UP`.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple


class Action(Enum):
    """What an input event means."""

    OTHER = auto()  # a key that has no meaning in menus
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    SELECT = auto()  # a key such as Enter, which chooses a menu's row
    BACK = auto()
    BUTTON = auto()  # a knob controller's button, or a gamepad's A; like SELECT, but also pauses
    HELD = auto()  # a button that a menu asked the player to hold has been down for long enough
    TURN = auto()  # a knob was turned from position `at[0]` to position `at[1]`
    BACK_AND_FORTH = auto()  # a knob was turned a long way and back, which means "yes"
    MOUSE_MOVE = auto()  # the mouse was moved to `at`
    CLICK = auto()  # the left mouse button was pressed at `at`
    TEXT = auto()  # `text` was typed


ARROWS = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT)


class DeviceKind(NamedTuple):
    """A kind of input device, with the text that the hints on the screen use for it."""

    move_hint: str  # how to move a paddle; empty for the keyboard, whose keys are drawn as pictures
    button_name: str  # the name of the button that selects and serves
    menu_button_name: str  # the name of the button that opens the menu
    # The keyboard and the mouse are seldom pressed by accident, unlike a button that a player has
    # in their hand. So their buttons need not be held for as long to confirm a choice.
    is_keyboard_or_mouse: bool = False


KEYBOARD = DeviceKind(
    move_hint="", button_name="Enter", menu_button_name="Esc", is_keyboard_or_mouse=True
)
MOUSE = DeviceKind(
    move_hint="Move the mouse",
    button_name="Click",
    menu_button_name="Right click",
    is_keyboard_or_mouse=True,
)
KNOB = DeviceKind(move_hint="Turn the knob", button_name="Button", menu_button_name="Button")
GAMEPAD = DeviceKind(move_hint="Move the stick", button_name="A", menu_button_name="Start")


class InputEvent(NamedTuple):
    """One thing that a player did, such as pressing a key or turning a knob."""

    action: Action
    key: str = ""  # the key's name, if it was a key
    # For the mouse, x and y in court units. For a knob, its positions before and after the turn.
    at: tuple[float, float] = (0, 0)
    text: str = ""  # what was typed
    # Mouse events say KEYBOARD too, as both are treated alike. MOUSE only supplies text for hints.
    device: DeviceKind = KEYBOARD
    side: int | None = None  # who did it; None could be either player
    is_still_down: Callable[[], bool] = lambda: False  # call it later to see if the button is held
