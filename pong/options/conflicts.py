"""Settings that are each allowed, but cannot stand together."""

from collections.abc import Callable
from itertools import combinations

from pong.options.keys import MENU_KEYS, NO_KEY
from pong.options.schema import Options, Setting

FLOOR_KEYS = {"floor_left", "floor_right"}
EVERYWHERE_KEYS = (
    "fullscreen",
    "mute",
    "timings",
    "controller",
    "accept",
    "decline",
    "release",
    "set_up",
)


def find_conflict(options: Options, called: Callable[[Setting], str] = str) -> str | None:
    def key(name: str) -> str:
        return called(Setting("keys", name))

    keys = options.keys._asdict()
    for one, other in combinations(keys, 2):
        never_together = one.endswith(("_up", "_down")) and other in FLOOR_KEYS
        if keys[one] == keys[other] != NO_KEY and not never_together:
            return f'{key(one)} and {key(other)} are both "{keys[one]}"; give each its own key'
    for name in EVERYWHERE_KEYS:
        if keys[name] in MENU_KEYS:
            return f'{key(name)} is "{keys[name]}", which the menus need; choose another key'
    for side, player in (("left", options.left), ("right", options.right)):
        if player.head_start >= options.match.winning_score:
            return (
                f"{called(Setting(side, 'head_start'))} is {player.head_start};"
                f" it must be less than {called(Setting('match', 'winning_score'))},"
                f" which is {options.match.winning_score}"
            )
    return None
