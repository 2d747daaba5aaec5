"""Reads the keyboard, for moving paddles and for the menus.

A key is identified by its *scancode*, which is its place on the keyboard, and is named after what
a US keyboard has there. So the key named "q" is always the first of the top row of letters, even
on a French keyboard, where it is labelled A. The layout and Caps Lock do not change the game.
"""

from functools import lru_cache
from itertools import chain

import pygame

from pong.game.objects import LEFT, RIGHT, Role
from pong.input.device import Device, Roles
from pong.input.events import KEYBOARD, Action, InputEvent
from pong.options.keys import KEY_NAMES, NO_KEY, SCANCODES
from pong.options.live import LiveOptions
from pong.options.schema import KeyOptions

MENU_ACTIONS = {
    "up": Action.UP,
    "down": Action.DOWN,
    "left": Action.LEFT,
    "right": Action.RIGHT,
    "enter": Action.SELECT,
    "keypad-enter": Action.SELECT,
    "space": Action.SELECT,
    "escape": Action.BACK,
}
# Many people try these first. They also move each side's paddle, unless they have another job.
EXTRA_PADDLE_KEYS = {LEFT: {"w": -1, "s": 1}, RIGHT: {"up": -1, "down": 1}}
ENTER_KEYS = ("enter", "keypad-enter")
ALT_KEYS = ("left-alt", "right-alt")
SCANCODE_COUNT = 512  # pygame's scancodes go from 0 to 511

# The Unicode characters that the game's font can draw.
LATIN = range(0x21, 0x250)
GREEK_AND_CYRILLIC = range(0x370, 0x500)


class Keyboard(Device):
    """The keyboard, which all the players share."""

    kind = KEYBOARD

    def __init__(self, options: LiveOptions) -> None:
        self.options = options
        self.held: list[str] = []  # the names of the keys that are down, oldest first
        # The keys pressed since the last tick. Even one that is already up again moves its paddle
        # for one tick, so a quick tap is never lost. `Controls.tick` empties this list.
        self.tapped: list[str] = []
        # Menu keys that were down when the screen changed. If Down is still held as a menu closes,
        # it must not move a paddle until it is pressed again.
        self.used_by_menu: set[str] = set()
        # Chinese and Japanese are typed with an *input method*: several keys make a draft, and
        # Enter confirms it. This is the draft.
        self.composition = ""
        self.court_has_partners = False  # if so, the partners need their own keys
        self.is_in_menu = False  # if so, the arrows move through the menu, and not a paddle
        self.read_layout()

    def read_layout(self) -> None:
        """Find out which character each key has in the current keyboard layout."""
        # pygame can find a character's key, but not a key's character, so try every character.
        # A ScancodeWrapper is indexed by character, and returns the item at that key's scancode.
        # Here each item is its own index, so it returns the scancode itself.
        scancodes = pygame.key.ScancodeWrapper(range(SCANCODE_COUNT))  # type: ignore[arg-type]
        self.character_by_scancode = {
            int(scancodes[code]): chr(code) for code in chain(LATIN, GREEK_AND_CYRILLIC)
        }

    def label(self, name: str) -> str:
        """Return what is printed on the key with this name, such as "Q" or "Page up"."""
        if name == NO_KEY:  # a setting that has no key
            return "none"
        if character := self.character_by_scancode.get(SCANCODES[name]):
            capital = character.upper()
            return capital if len(capital) == 1 else character  # the capital of ß is SS
        if name == "escape":
            return "Esc"
        return name.replace("-", " ").capitalize()

    def is_available_to(self, role: int) -> bool:
        return True

    def handle(self, event: pygame.event.Event, now: float) -> InputEvent | None:
        match event.type:
            case pygame.KEYDOWN if not self.composition:  # if there is a draft, the key is for that
                return self._on_key_down(KEY_NAMES.get(event.scancode, ""))
            case pygame.KEYUP:
                self._on_key_up(KEY_NAMES.get(event.scancode, ""))
            case pygame.TEXTEDITING:
                self.composition = event.text
            case pygame.TEXTINPUT:
                self.composition = ""
                return InputEvent(Action.TEXT, text=event.text)
            case pygame.KEYMAPCHANGED:
                self.read_layout()
            case pygame.WINDOWFOCUSLOST:  # another window will get the KEYUP events
                self.composition = ""
                self.held = []
                self.tapped = []
                self.used_by_menu = set()
        return None

    def push(self, roles: Roles, *, is_vertical: bool) -> float:
        """Return which way the keys of these roles move their paddle.

        It is -1 for up or left, 1 for down or right, and 0 for neither. If two keys are down, the
        one that was pressed later wins.
        """
        if not (self.held or self.tapped):
            return 0
        keys = self.options.current.keys
        if is_vertical:
            directions = _paddle_keys(
                keys, roles, has_partners=self.court_has_partners, is_in_menu=self.is_in_menu
            )
        else:  # the paddle of a one-player game, which moves along the bottom (the "floor")
            directions = {keys.floor_left: -1, keys.floor_right: 1}
        for key in reversed(self.held + self.tapped):
            if key in directions and key not in self.used_by_menu:
                return directions[key]
        return 0

    def ignore_held_menu_keys(self) -> None:
        """Forget all taps, and keep the menu keys that are down now from moving a paddle."""
        self.composition = ""
        self.tapped = []
        self.used_by_menu = {key for key in self.held if key in MENU_ACTIONS}

    def _on_key_down(self, name: str) -> InputEvent | None:
        """Return the event for a key press. `name` is empty for a key that the game cannot use."""
        if name in self.held:
            return None  # the operating system is repeating the key
        if name in ENTER_KEYS and self._is_alt_held():
            # The usual full-screen key is F11, but macOS keeps that for itself. So Alt+Enter is
            # reported as a press of the full-screen key.
            return InputEvent(Action.OTHER, key=self.options.current.keys.fullscreen)
        if name:
            self.held.append(name)
            if name in self.tapped:
                self.tapped.remove(name)
            self.tapped.append(name)
        action = MENU_ACTIONS.get(name, Action.OTHER)
        return InputEvent(action, key=name, is_still_down=lambda: name in self.held)

    def _on_key_up(self, name: str) -> None:
        if name in self.held:
            self.held.remove(name)
        self.used_by_menu.discard(name)

    def _is_alt_held(self) -> bool:
        """Return whether an Alt key is down, unless the settings have given it another job."""
        assigned_keys = self.options.current.keys
        return any(alt in self.held and alt not in assigned_keys for alt in ALT_KEYS)


@lru_cache(maxsize=8)
def _paddle_keys(
    keys: KeyOptions, roles: Roles, *, has_partners: bool, is_in_menu: bool
) -> dict[str, int]:
    """Return the keys that move these roles' paddle, each with -1 for up or 1 for down."""
    keys_with_jobs = set(keys)
    if not has_partners:
        for partner in (Role.LEFT_PARTNER, Role.RIGHT_PARTNER):
            keys_with_jobs -= set(keys.for_role(partner))
    if is_in_menu:
        keys_with_jobs.update(MENU_ACTIONS)

    directions: dict[str, int] = {}
    for role in roles:
        up_key, down_key = keys.for_role(role)
        directions |= {up_key: -1, down_key: 1}
        for key, direction in EXTRA_PADDLE_KEYS.get(role, {}).items():
            if key not in keys_with_jobs:
                directions[key] = direction
    return directions
