"""Every device, merged: a Seat for each player, and a list of presses for the screen."""

from collections.abc import Callable, Iterable

import pygame

from pong.game.objects import HEIGHT, LEFT, RIGHT, TICK, WIDTH, Paddle, clamp
from pong.input.box.boxes import Boxes
from pong.input.box.hub import Hub
from pong.input.gamepads import GAMEPAD_EVENTS, Gamepads
from pong.input.hand import Hand, Hands
from pong.input.hold import Hold
from pong.input.keyboard import Keyboard
from pong.input.knob import Knob
from pong.input.menu_knob import MenuKnob
from pong.input.press import ARROWS, Action, Device, Press
from pong.input.seat import Pointer, Seat
from pong.input.to_and_fro import ToAndFro
from pong.options.schema import Options

# In seconds.
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.06
LONGEST_STEP = 0.25  # so that a stall does not pass for a held button
FOCUS_CLICK = 0.25  # a click this soon after the window came forward is the one that did it
SIMULATED_KNOB_LAG = 0.5  # for so long after the mouse moves, its knob is not meant for menus

WORTH_A_PICTURE = 0.008  # of the travel, or 4 units; a smaller move can wait for the next frame
SIMULATED_TURN = 0.9  # of the window: the mouse turns that knob from end to end in this much

Point = tuple[float, float]


class Controls:
    def __init__(self, options: Options, hub: Hub, to_court: Callable[[Point], Point]) -> None:
        self.options = options
        self.hub = hub
        self.to_court = to_court
        self.keyboard = Keyboard()
        self.gamepads = Gamepads()
        self.boxes = Boxes(hub)
        self.mice = (Pointer(), Pointer())  # the one mouse, along each player's paddle
        self.seats = (Seat(), Seat())
        self.paddles: dict[int, Paddle] = {}  # of the people who are playing, by side
        self.menu_knob = MenuKnob(self.boxes)
        self.box_presses: list[Press] = []  # that wait for the next frame
        self.boxes_read_at = 0.0
        self.hold = Hold()
        self.mouse_is_down = False
        self.to_and_fro = ToAndFro()
        self.hands = Hands(self._within_reach)
        self.used_at = 0.0  # when anyone last did anything on purpose
        self.repeating: Press | None = None
        self.repeat_at = 0.0
        self.focused_at = self.entered_at = self.pointed_at = float("-inf")

    def sit(self, paddles: Iterable[Paddle]) -> None:
        """These are the paddles that people move from now on."""
        self.paddles = {}
        for paddle in paddles:
            self.paddles.setdefault(paddle.side, paddle)  # the rest follow a player's first

    @property
    def uses_mouse(self) -> bool:
        return bool(self.hub.simulated) or self.options.left.mouse or self.options.right.mouse

    def read(self, events: list[pygame.event.Event], now: float, elapsed: float) -> list[Press]:
        """Once a frame."""
        presses = [press for event in events if (press := self._translate(event, now))]
        self._read_boxes(now)
        presses, self.box_presses = presses + self.box_presses, []
        for press in presses:
            self._note_press(press, now)
        for side in self.paddles:
            self._watch_seat(side, now)
        if presses or (self.hub.simulated and now - self.pointed_at < SIMULATED_KNOB_LAG):
            self.menu_knob.settle()  # a press shakes the knob beside it
        presses += self._repeat(presses, now)
        if self.boxes.in_use:
            presses += self.menu_knob.turns()
            presses += self.to_and_fro.update(self.boxes.knobs(LEFT, RIGHT), now)
        return presses + self.hold.update(min(elapsed, LONGEST_STEP))

    @property
    def knob_in_use(self) -> bool:
        return any(isinstance(self.seats[side].owner, Knob) for side in self.paddles)

    def glance(self, now: float) -> bool:
        """Between frames: follow the knobs, and say whether that moved a paddle."""
        self._read_boxes(now)
        moved = [self.seats[side].follow_owner(WORTH_A_PICTURE) for side in self.paddles]
        return any(moved)

    def _read_boxes(self, now: float) -> None:
        self.hub.poll(now)
        for stick in self.boxes.sticks.taught:  # a gamepad's buttons already have their meanings
            stick.poll(now, with_buttons=not self.gamepads.has(stick.device))
        self.box_presses += self.boxes.update(now - (self.boxes_read_at or now))
        self.boxes_read_at = now

    def tick(self) -> None:
        for side, paddle in self.paddles.items():
            stride = self.options.paddle.speed * TICK / paddle.travel
            self.seats[side].tick(self._push(side) * stride)
        self.keyboard.tapped.clear()
        self.gamepads.tick()

    def forget(self) -> None:
        """The screen has changed: what was meant for the old one must not act on the new."""
        self.keyboard.forget_menu_keys()
        self.repeating = None
        self.to_and_fro = ToAndFro()
        for seat in self.seats:
            seat.any_of_them.settle()
        self.menu_knob.settle()
        self.hold.cancel()

    # ---- Paddles ----

    def _watch_seat(self, side: int, now: float) -> None:
        push = self._push(side)
        moved = self.seats[side].watch(self._pointers(side), pushed=push != 0)
        if push:
            on_keys = self.keyboard.held or self.keyboard.tapped
            self.hands.note(Hand.KEYS if on_keys else Hand.GAMEPAD, side)
        elif moved:
            self.hands.note(Hand.MOUSE if moved in self.mice else self._knob, side)
        if push or moved:
            self.used_at = now

    def _note_press(self, press: Press, now: float) -> None:
        self.used_at = now
        keys = self.options.keys
        if press.device is Device.BOX:
            self.hands.note(self._knob, press.side)
        elif press.device is Device.GAMEPAD:
            self.hands.note(Hand.GAMEPAD, press.side)
        elif press.action is Action.CLICK:
            self.hands.note(Hand.MOUSE)
        elif press.key:
            # Y, F and U are for setting up a box, which is then what is in the hand.
            setting_up = press.key in (keys.accept, keys.next_format, keys.release)
            self.hands.note(self._knob if setting_up else Hand.KEYS)
        if press.side is not None:
            self.seats[press.side].touches += 1

    @property
    def _knob(self) -> Hand:
        """The simulated box's is turned with the mouse."""
        return Hand.MOUSE if self.hub.simulated else Hand.KNOB

    def _within_reach(self, side: int) -> list[Hand]:
        there = []
        if any(knob.position is not None for knob in self.boxes.knobs(side)):
            there.append(self._knob)
        if side in self.gamepads.by_side:
            there.append(Hand.GAMEPAD)
        if (self.options.left, self.options.right)[side].mouse:
            there.append(Hand.MOUSE)
        return there

    def _sides(self, side: int) -> tuple[int, ...]:
        """Whose devices move this paddle. Someone who plays alone may use any."""
        return (side,) if len(self.paddles) == 2 else (LEFT, RIGHT)

    def _pointers(self, side: int) -> list[Pointer]:
        players = (self.options.left, self.options.right)
        pointers: list[Pointer] = [*self.boxes.knobs(*self._sides(side))]
        if any(players[each].mouse for each in self._sides(side)):
            pointers.append(self.mice[side])
        return pointers

    def _push(self, side: int) -> float:
        if not (self.gamepads.by_side or self.keyboard.held or self.keyboard.tapped):
            return 0
        keys, sides, upright = self.options.keys, self._sides(side), self.paddles[side].upright
        ups, downs = (keys.left_up, keys.right_up), (keys.left_down, keys.right_down)
        back = [ups[each] for each in sides] if upright else [keys.floor_left]
        forth = [downs[each] for each in sides] if upright else [keys.floor_right]
        pads = (pad.push(upright) for each, pad in self.gamepads.by_side.items() if each in sides)
        return self.keyboard.direction(back, forth) or max(pads, key=abs, default=0)

    # ---- Presses ----

    def _translate(self, event: pygame.event.Event, now: float) -> Press | None:
        if event.type in GAMEPAD_EVENTS:
            tilt = event.type == pygame.CONTROLLERAXISMOTION
            a_knob = tilt and self.boxes.sticks.is_taught(event.instance_id)  # and so no speed
            return None if a_knob else self.gamepads.handle(event)
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                return self.keyboard.handle(event)
            case pygame.JOYDEVICEADDED | pygame.JOYDEVICEREMOVED:
                self.boxes.sticks.handle(event)
                self.gamepads.take_stock()
            case pygame.TEXTINPUT:
                return Press(Action.TEXT, text=event.text)
            case pygame.KEYMAPCHANGED:
                self.keyboard.read_layout()
            case pygame.WINDOWFOCUSLOST:
                self.keyboard.release_all()
                self.mouse_is_down = False
            case pygame.WINDOWFOCUSGAINED:
                self.focused_at = now
            case pygame.WINDOWENTER:
                self.entered_at = now
            case pygame.MOUSEMOTION:
                self.pointed_at = now
                press = self._point(*self.to_court(event.pos))
                # A window that appears under a resting pointer is told that the pointer moved.
                return press if now - max(self.entered_at, self.focused_at) > FOCUS_CLICK else None
            case pygame.MOUSEWHEEL if event.y:
                return Press(Action.UP if event.y > 0 else Action.DOWN)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                down = event.type == pygame.MOUSEBUTTONDOWN and now - self.focused_at > FOCUS_CLICK
                return self._click(event.button, down, self.to_court(event.pos))
        return None

    def _point(self, x: float, y: float) -> Press:
        for side, paddle in self.paddles.items():
            self.mice[side].position = paddle.position_at(y if paddle.upright else x)
        if self.hub.simulated:
            upright = all(paddle.upright for paddle in self.paddles.values())
            along = y / HEIGHT if upright else x / WIDTH
            self.hub.simulated.turn = clamp(0.5 + along / SIMULATED_TURN, 0, 1)
        return Press(Action.POINT, at=(x, y))

    def _click(self, button: int, down: bool, at: Point) -> Press | None:
        if button == pygame.BUTTON_LEFT:
            self.mouse_is_down = down
            if down:
                return Press(Action.CLICK, at=at, still_down=lambda: self.mouse_is_down)
        elif button == pygame.BUTTON_RIGHT and self.hub.simulated:
            self.hub.simulated.press(down)
        elif button == pygame.BUTTON_RIGHT and down:
            return Press(Action.BACK, at=at)
        return None

    def _repeat(self, presses: list[Press], now: float) -> list[Press]:
        """Only what steps through a menu repeats: a held pause key pauses once."""
        for new in presses:
            if new.action in ARROWS or new.key == "backspace":
                self.repeating, self.repeat_at = new, now + REPEAT_AFTER
        press = self.repeating
        if not press or now < self.repeat_at:
            return []
        pads = self.gamepads.by_side.values()
        if press.key not in self.keyboard.held and all(press.action not in p.held for p in pads):
            self.repeating = None
            return []
        self.repeat_at = now + REPEAT_EVERY
        return [press._replace(key=press.key if press.key == "backspace" else "")]
