"""One thing that someone did, on any device, in the words that screens use."""

from enum import Enum, auto
from typing import NamedTuple


class Action(Enum):
    OTHER = auto()  # a key with no meaning in menus
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    SELECT = auto()
    BACK = auto()
    BUTTON = auto()  # on a box, or the main one on a gamepad
    TURN = auto()  # a knob, from at[0] to at[1]
    POINT = auto()  # the mouse, to at
    CLICK = auto()
    TEXT = auto()


ARROWS = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT)


class Press(NamedTuple):
    action: Action
    key: str = ""  # its name, if it was a key
    at: tuple[float, float] = (0, 0)
    text: str = ""
