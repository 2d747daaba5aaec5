"""Checks for *conflicts*: settings that are valid one by one, but cannot be used together.

For example, two actions may have the same key, or a head start may be enough to win the match.
"""

from collections.abc import Callable
from itertools import combinations

from pong.options.keys import MENU_KEYS, NO_KEY
from pong.options.schema import Options, Setting

FLOOR_ACTIONS = {"floor_left", "floor_right"}
# These actions work on every screen, so they cannot have a key that the menus use.
GLOBAL_ACTIONS = (
    "fullscreen",
    "mute",
    "timings",  # show the frame rate
    "controller",  # open the screen about the Arduino controller
    "accept",  # answer yes when the game asks whether a board is the controller
    "decline",  # answer no
    "release",  # close the serial port, so that the Arduino IDE can use it
    "set_up",  # open the wizard
)

NameFunction = Callable[[Setting], str]


class ConflictError(ValueError):
    """Some settings cannot be used together. The message says which, and what to change."""


def check_conflicts(options: Options, name_of: NameFunction = str) -> None:
    """Raise ConflictError for the first conflict in the options, if there is one.

    `name_of` gives a setting's name for the message. By default, that is like `[keys] mute`.
    """
    _check_duplicate_keys(options, name_of)
    _check_menu_keys(options, name_of)
    _check_head_starts(options, name_of)


def _check_duplicate_keys(options: Options, name_of: NameFunction) -> None:
    keys = options.keys._asdict()  # such as {"mute": "m"}
    for first, second in combinations(keys, 2):
        key = keys[first]
        if key == keys[second] and key != NO_KEY and not _may_share_a_key(first, second):
            first_name = name_of(Setting("keys", first))
            second_name = name_of(Setting("keys", second))
            raise ConflictError(
                f'{first_name} and {second_name} are both "{key}"; give each its own key'
            )


def _may_share_a_key(first_action: str, second_action: str) -> bool:
    """Return whether two actions are never needed in the same mode, and so may have one key.

    A mode has either paddles that move up and down, or the floor paddle. So "left_up" and
    "floor_left" may share a key. The floor action of such a pair is always `second_action`,
    because the pairs keep the order of `KeyOptions` in schema.py, where it comes later.
    """
    return first_action.endswith(("_up", "_down")) and second_action in FLOOR_ACTIONS


def _check_menu_keys(options: Options, name_of: NameFunction) -> None:
    for action in GLOBAL_ACTIONS:
        setting = Setting("keys", action)
        key = setting.value_in(options)
        if key in MENU_KEYS:
            raise ConflictError(
                f'{name_of(setting)} is "{key}", which the menus need; choose another key'
            )


def _check_head_starts(options: Options, name_of: NameFunction) -> None:
    """Check that nobody's head start has already won the match."""
    winning_score = options.match.winning_score
    for side, player in (("left", options.left), ("right", options.right)):
        if player.head_start >= winning_score:
            raise ConflictError(
                f"{name_of(Setting(side, 'head_start'))} is {player.head_start};"
                f" it must be less than {name_of(Setting('match', 'winning_score'))},"
                f" which is {winning_score}"
            )
