"""Keys by their place on the keyboard, so that every layout and Caps Lock give the same game."""

from itertools import chain

import pygame

from pong.input.device import Device, Seats
from pong.input.events import KEYS, Action, InputEvent
from pong.options.keys import KEY_NAMES, NO_KEY, SCANCODES
from pong.options.live import LiveOptions

ACTIONS = {
    "up": Action.UP,
    "down": Action.DOWN,
    "left": Action.LEFT,
    "right": Action.RIGHT,
    "enter": Action.SELECT,
    "keypad-enter": Action.SELECT,
    "space": Action.SELECT,
    "escape": Action.BACK,
}
ALT_KEYS = ("left-alt", "right-alt")
ALPHABETS = (range(0x21, 0x250), range(0x370, 0x500))  # that the font can draw


class Keyboard(Device):
    kind = KEYS

    def __init__(self, options: LiveOptions) -> None:
        self.options = options
        self.held: list[str] = []  # oldest first
        self.tapped: list[str] = []  # since the last tick, even if they are up again
        self.used_by_menu: set[str] = set()  # still held, but they must move no paddle
        self.read_layout()

    def read_layout(self) -> None:
        # pygame can only say where a character is, so ask that of every likely character.
        place_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
        self.characters = {int(place_of[code]): chr(code) for code in chain(*ALPHABETS)}

    def label(self, name: str) -> str:
        """What is printed on this key."""
        if name == NO_KEY:
            return "none"
        if character := self.characters.get(SCANCODES[name]):
            return character.upper() if len(character.upper()) == 1 else character
        return "Esc" if name == "escape" else name.replace("-", " ").capitalize()

    def serves(self, seat: int) -> bool:
        return True

    def handle(self, event: pygame.event.Event, now: float) -> InputEvent | None:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                return self._key(event)
            case pygame.TEXTINPUT:
                return InputEvent(Action.TEXT, text=event.text)
            case pygame.KEYMAPCHANGED:
                self.read_layout()
            case pygame.WINDOWFOCUSLOST:
                self.held, self.tapped, self.used_by_menu = [], [], set()
        return None

    def _key(self, event: pygame.event.Event) -> InputEvent | None:
        name = KEY_NAMES.get(event.scancode, "")
        if event.type == pygame.KEYUP:
            self.held = [key for key in self.held if key != name]
            self.used_by_menu.discard(name)
            return None
        if name in self.held:
            return None  # the system's key repeat
        keys = self.options.current.keys
        if name == "enter" and any(alt in self.held and alt not in keys for alt in ALT_KEYS):
            return InputEvent(Action.OTHER, keys.fullscreen)  # macOS keeps F11 for itself
        if name:
            self.held.append(name)
            self.tapped = [key for key in self.tapped if key != name] + [name]
        return InputEvent(
            ACTIONS.get(name, Action.OTHER), name, still_down=lambda: name in self.held
        )

    def push(self, seats: Seats, *, is_vertical: bool) -> float:
        """Of two opposite keys, the later one wins."""
        if not (self.held or self.tapped):
            return 0
        keys = self.options.current.keys
        pairs = (
            list(map(keys.for_seat, seats))
            if is_vertical
            else [(keys.floor_left, keys.floor_right)]
        )
        back, forth = zip(*pairs, strict=True)
        for key in reversed(self.held + self.tapped):
            if key not in self.used_by_menu and (key in back or key in forth):
                return -1 if key in back else 1
        return 0

    def forget_menu_keys(self) -> None:
        self.tapped = []
        self.used_by_menu = {key for key in self.held if key in ACTIONS}
