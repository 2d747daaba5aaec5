"""Settings that are each allowed, but cannot stand together."""

from itertools import combinations

from pong.options.keys import MENU_KEYS
from pong.options.schema import Options

UPRIGHT_KEYS = {"left_up", "left_down", "right_up", "right_down"}
FLOOR_KEYS = {"floor_left", "floor_right"}
EVERYWHERE_KEYS = ("fullscreen", "mute", "timings", "controller", "accept", "next_format")


def find_clash(options: Options) -> str | None:
    keys = options.keys._asdict()
    for one, other in combinations(keys, 2):
        never_together = one in UPRIGHT_KEYS and other in FLOOR_KEYS
        if keys[one] == keys[other] and not never_together:
            return f'[keys] {one} and {other} are both "{keys[one]}"; give each its own key'
    for name in EVERYWHERE_KEYS:
        if keys[name] in MENU_KEYS:
            return f'[keys] {name} is "{keys[name]}", which the menus need; choose another key'
    for side, player in (("left", options.left), ("right", options.right)):
        if player.head_start >= options.match.winning_score:
            return (
                f"[{side}] head_start is {player.head_start}; it must be less than"
                f" [match] winning_score, which is {options.match.winning_score}"
            )
    return None
