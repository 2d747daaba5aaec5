"""Makes the input events that come from keeping a key or a button down.

A held arrow repeats, to move through a menu. A menu can also ask the player to hold a button, for
a choice that must not be made by accident.
"""

from pong.input.events import ARROWS, Action, InputEvent

# In seconds:
KEYBOARD_HOLD_TIME = 1  # for the mouse too
# For the button on a knob controller or a gamepad, which is more easily held down by accident.
CONTROLLER_HOLD_TIME = 2
REPEAT_DELAY = 0.35  # before the first repeat
REPEAT_INTERVAL = 0.06


class HoldTimer:
    """Times a button that the player must hold down to confirm a choice."""

    def __init__(self) -> None:
        self.press: InputEvent | None = None  # the press that is being timed
        self.progress = 0.0  # the fraction of the time that has passed, from 0 to 1

    def begin(self, press: InputEvent) -> None:
        """Start timing the button that made this event."""
        self.press = press
        self.progress = 0

    def cancel(self) -> None:
        """Stop timing, without giving an event."""
        self.press = None
        self.progress = 0

    def update(self, elapsed: float) -> list[InputEvent]:
        """Add `elapsed` seconds. Return one HELD event if the time is up, or else an empty list."""
        press = self.press
        if press is None or not press.is_still_down():
            self.cancel()
            return []
        if press.device.is_keyboard_or_mouse:
            self.progress += elapsed / KEYBOARD_HOLD_TIME
        else:
            self.progress += elapsed / CONTROLLER_HOLD_TIME
        if self.progress < 1:
            return []
        self.cancel()
        return [InputEvent(Action.HELD, device=press.device, side=press.side)]


class KeyRepeater:
    """Repeats a held arrow or Backspace. Nothing else repeats, so a held pause key pauses once."""

    def __init__(self) -> None:
        self.press: InputEvent | None = None  # the press that is being repeated
        self.repeat_at = 0.0

    def cancel(self) -> None:
        """Stop repeating until the next press."""
        self.press = None

    def update(self, events: list[InputEvent], now: float) -> list[InputEvent]:
        """Look at this frame's events. Return one repeat if it is due, or else an empty list."""
        for event in events:
            if event.action in ARROWS or event.key == "backspace":
                self.press = event
                self.repeat_at = now + REPEAT_DELAY
        press = self.press
        if press is None or now < self.repeat_at:
            return []
        if not press.is_still_down():
            self.cancel()
            return []
        self.repeat_at = now + REPEAT_INTERVAL
        if press.key == "backspace":
            return [press]
        # The player may have given an arrow key a second job in the settings, such as "mute".
        # Such jobs look at the key's name, so leave it out. Then only the arrow's action repeats.
        return [press._replace(key="")]
