"""Lists the names that options.toml uses for the keys of the keyboard.

A name means a position on the keyboard, and is taken from the US layout. So "q" is always the
key to the right of Tab, although a French keyboard has an A printed on it. The number for such
a position is called a *scancode*.
"""


def _assign_scancodes(first_scancode: int, names: str) -> dict[str, int]:
    """Give consecutive scancodes to some names: 4 and "a b" give `{"a": 4, "b": 5}`."""
    return {name: scancode for scancode, name in enumerate(names.split(), start=first_scancode)}


# These numbers come from the USB standard. pygame uses the same ones.
SCANCODES = {
    **_assign_scancodes(
        4, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0"
    ),
    **_assign_scancodes(40, "enter escape backspace tab space - = [ ] backslash"),
    **_assign_scancodes(51, "; ' ` , . /"),
    **_assign_scancodes(58, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"),
    **_assign_scancodes(72, "pause insert home page-up delete end page-down right left down up"),
    **_assign_scancodes(84, "keypad-divide keypad-times keypad-minus keypad-plus keypad-enter"),
    **_assign_scancodes(89, "keypad-1 keypad-2 keypad-3 keypad-4 keypad-5 keypad-6 keypad-7"),
    **_assign_scancodes(96, "keypad-8 keypad-9 keypad-0 keypad-dot"),
    **_assign_scancodes(224, "left-ctrl left-shift left-alt"),
    **_assign_scancodes(228, "right-ctrl right-shift right-alt"),
}
# The other way round. input/keyboard.py uses this to name the key that was pressed.
KEY_NAMES = {scancode: name for name, scancode in SCANCODES.items()}

# Other ways to write a key's name.
ALIASES = {"esc": "escape", "return": "enter", "\\": "backslash", " ": "space"}
# The keys that operate the menus, which are always the same. conflicts.py keeps them from being
# given to an action that also works in the menus, such as mute.
MENU_KEYS = {"up", "down", "left", "right", "enter", "keypad-enter", "space", "escape", "delete"}
# Written in place of a key's name, to leave an action with no key. For example, after
# `left_partner_up = ""`, no key moves the left partner's paddle up.
NO_KEY = ""
