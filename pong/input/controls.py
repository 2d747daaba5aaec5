"""Every device, merged: a Seat for each player, and a list of presses for the screen."""

from collections.abc import Callable, Iterable

import pygame

from pong.game.objects import LEFT, PARTNER, RIGHT, TICK, Paddle
from pong.input.controller.controllers import Controllers
from pong.input.device import Device, Seats
from pong.input.events import ARROWS, DeviceKind, Hold, InputEvent
from pong.input.gamepads import Gamepads
from pong.input.gestures import BackAndForthDetector, MenuKnob
from pong.input.keyboard import Keyboard
from pong.input.knob import Knob
from pong.input.mouse import Mouse, Point
from pong.input.seat import SEATS, Seat
from pong.options.live import LiveOptions

# In seconds.
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.06
LONGEST_STEP = 0.25  # so that a stall does not pass for a held button
SIMULATED_KNOB_LAG = 0.5  # for so long after the mouse moves, its knob is not meant for menus

WORTH_A_PICTURE = 0.008  # of the travel, or 4 units; a smaller move can wait for the next frame


class Controls:
    def __init__(
        self, options: LiveOptions, controllers: Controllers, to_court: Callable[[Point], Point]
    ) -> None:
        self.options, self.controllers = options, controllers
        self.seats = [Seat() for _ in SEATS]
        self.paddles: dict[int, Paddle] = {}  # of the people who are playing, by seat
        self.reach: dict[int, Seats] = {}  # whose devices move each of those
        self.pushes: dict[int, float] = {}  # on each, in this frame
        self.spread_out = False
        self.keyboard = Keyboard(options)
        self.gamepads = Gamepads(controllers.is_a_knob)
        self.mouse = Mouse(options, controllers, self.paddles, to_court)
        # A hint names the first that a player has. Of two that push a paddle, the later wins.
        self.devices: list[Device] = [controllers, self.gamepads, self.mouse, self.keyboard]
        self.devices_with_buttons: list[
            DeviceKind
        ] = []  # a box may have none, until one is pressed
        self.menu_knob = MenuKnob(controllers)
        self.hold = Hold()
        self.back_and_forth = BackAndForthDetector()
        self.last_input_at = 0.0  # when anyone last did anything on purpose
        self.repeating: InputEvent | None = None
        self.repeat_at = 0.0

    def assign_paddles(self, paddles: Iterable[Paddle], *, spread_out: bool = False) -> None:
        """These are the paddles that people move from now on.

        To `spread_out` is for gamepads to take the seats that no knob has.
        """
        self.paddles.clear()
        for paddle in paddles:
            self.paddles.setdefault(paddle.seat, paddle)  # the rest follow a player's first
        for seat in self.paddles:  # someone who plays alone may use either side's
            opposite = seat + (1 if seat % PARTNER == LEFT else -1)
            self.reach[seat] = (seat,) if opposite in self.paddles else (seat, opposite)
        self.pushes = {}
        self.spread_out = spread_out and len(self.paddles) > 2
        self.gamepads.give_way([])

    def kind_for(self, *seats: int) -> DeviceKind:
        """What a hint should name to these players."""
        return next(device.kind for device in self.devices if any(map(device.serves, seats)))

    @property
    def uses_mouse(self) -> bool:
        return (
            bool(self.controllers.simulated) or self.mouse.serves(LEFT) or self.mouse.serves(RIGHT)
        )

    @property
    def knob_in_use(self) -> bool:
        return any(isinstance(self.seats[seat].owner, Knob) for seat in self.paddles)

    def read(
        self, events: list[pygame.event.Event], now: float, elapsed: float
    ) -> list[InputEvent]:
        """Once a frame."""
        if self.spread_out:
            self.gamepads.give_way(self.controllers.seats_with_knobs)
        presses: list[InputEvent] = []
        for event in events:
            presses += filter(None, [device.handle(event, now) for device in self.devices])
        for device in self.devices:
            presses += device.read(now)
        for press in presses:
            self._note_press(press, now)
        for seat in self.paddles:
            self._watch_seat(seat, now)
        if presses or (
            self.controllers.simulated and now - self.mouse.moved_at < SIMULATED_KNOB_LAG
        ):
            self.menu_knob.settle()  # a press shakes the knob beside it
        presses += self._repeat(presses, now)
        if knobs := self.controllers.knobs(LEFT, RIGHT):
            presses += self.menu_knob.turns() + self.back_and_forth.update(knobs, now)
        return presses + self.hold.update(min(elapsed, LONGEST_STEP))

    def poll_knobs(self, now: float) -> bool:
        """Between frames: follow the knobs, and say whether that moved a paddle."""
        self.controllers.poll(now)
        moved = [self.seats[seat].follow_owner(WORTH_A_PICTURE) for seat in self.paddles]
        return any(moved)

    def tick(self) -> None:
        stride = self.options.current.paddle.speed * TICK
        for seat, push in self.pushes.items():
            self.seats[seat].tick(push and push * stride / self.paddles[seat].travel)
        if self.keyboard.tapped:  # a key that is up again has now had its one tick
            self.keyboard.tapped.clear()
            self.pushes = {seat: self._push(seat) for seat in self.paddles}

    def clear_pending_input(self) -> None:
        """The screen has changed: what was meant for the old one must not act on the new."""
        self.keyboard.forget_menu_keys()
        self.pushes = {}
        self.repeating = None
        self.back_and_forth = BackAndForthDetector()
        for seat in self.seats:
            seat.any_of_them.settle()
        self.menu_knob.settle()
        self.hold.cancel()

    def release_all(self) -> None:
        """Take each paddle from its device, because set-up may have changed whose knob it is."""
        self.gamepads.release_all()
        for seat in self.seats:
            seat.release()

    def give_paddles_to_knobs(self) -> None:
        """Hand each player's paddle to their knob at once, without waiting for it to turn."""
        self.release_all()
        for seat in (LEFT, RIGHT):
            for knob in self.controllers.knobs(seat):
                self.seats[seat].give_to(knob)

    # ---- Paddles ----

    def _watch_seat(self, seat: int, now: float) -> None:
        self.pushes[seat] = push = self._push(seat)
        seats, pushed = self.reach[seat], push != 0
        absolute_inputs = [
            pointer for device in self.devices for pointer in device.absolute_inputs(seats)
        ]
        if self.seats[seat].watch(absolute_inputs, pushed=pushed) or pushed:
            self.last_input_at = now

    def _push(self, seat: int) -> float:
        seats, is_vertical = self.reach[seat], self.paddles[seat].is_vertical
        for device in reversed(self.devices):
            if push := device.push(seats, is_vertical=is_vertical):
                return push
        return 0

    # ---- Presses ----

    def _note_press(self, press: InputEvent, now: float) -> None:
        self.last_input_at = now
        if press.side is not None:
            self.seats[press.side].touch()
        if not press.device.is_keyboard_or_mouse and press.device not in self.devices_with_buttons:
            self.devices_with_buttons.append(press.device)

    def _repeat(self, presses: list[InputEvent], now: float) -> list[InputEvent]:
        """Only what steps through a menu repeats: a held pause key pauses once."""
        for new in presses:
            if new.action in ARROWS or new.key == "backspace":
                self.repeating, self.repeat_at = new, now + REPEAT_AFTER
        press = self.repeating
        if not press or now < self.repeat_at:
            return []
        if not press.still_down():
            self.repeating = None
            return []
        self.repeat_at = now + REPEAT_EVERY
        return [press._replace(key=press.key if press.key == "backspace" else "")]
