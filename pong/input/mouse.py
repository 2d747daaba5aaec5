"""The mouse: it points in menus, can move a paddle, and is the simulated box's knob and button."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import inf

import pygame

from pong.game.objects import HEIGHT, PARTNER, WIDTH, Paddle, clamp
from pong.input.controller.controllers import Controllers
from pong.input.device import Device, Seats
from pong.input.events import MOUSE, Action, InputEvent
from pong.input.seat import AbsoluteInput
from pong.options.live import LiveOptions

FOCUS_CLICK = 0.25  # seconds; a click this soon after the window came forward is what did it
SIMULATED_TURN = 0.9  # of the window: the mouse turns that knob from end to end in this much

Point = tuple[float, float]


class Mouse(Device):
    kind = MOUSE

    def __init__(
        self,
        options: LiveOptions,
        controllers: Controllers,
        paddles: Mapping[int, Paddle],
        to_court: Callable[[Point], Point],
    ) -> None:
        self.options, self.controllers, self.paddles, self.to_court = (
            options,
            controllers,
            paddles,
            to_court,
        )
        self.along = defaultdict[int, AbsoluteInput](
            AbsoluteInput
        )  # the one mouse, along each seat's paddle
        self.is_down = False
        self.focused_at = self.entered_at = self.moved_at = -inf

    def serves(self, seat: int) -> bool:
        options = self.options.current
        return seat < PARTNER and (options.right if seat else options.left).mouse

    def absolute_inputs(self, seats: Seats) -> list[AbsoluteInput]:
        return [self.along[seats[0]]] if any(map(self.serves, seats)) else []

    def handle(self, event: pygame.event.Event, now: float) -> InputEvent | None:
        match event.type:
            case pygame.WINDOWFOCUSLOST:
                self.is_down = False
            case pygame.WINDOWFOCUSGAINED:
                self.focused_at = now
            case pygame.WINDOWENTER:
                self.entered_at = now
            case pygame.MOUSEMOTION:
                self.moved_at = now
                press = self._point(*self.to_court(event.pos))
                # A window that appears under a resting pointer is told that the pointer moved.
                return press if now - max(self.entered_at, self.focused_at) > FOCUS_CLICK else None
            case pygame.MOUSEWHEEL if event.y:
                return InputEvent(Action.UP if event.y > 0 else Action.DOWN)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                down = event.type == pygame.MOUSEBUTTONDOWN and now - self.focused_at > FOCUS_CLICK
                return self._click(event.button, down=down, at=self.to_court(event.pos))
        return None

    def _point(self, x: float, y: float) -> InputEvent:
        for seat, paddle in self.paddles.items():
            self.along[seat].position = paddle.position_at(y if paddle.is_vertical else x)
        if simulated := self.controllers.simulated:
            is_vertical = all(paddle.is_vertical for paddle in self.paddles.values())
            along = y / HEIGHT if is_vertical else x / WIDTH
            simulated.turn_to(clamp(0.5 + along / SIMULATED_TURN, 0, 1))
        return InputEvent(Action.POINT, at=(x, y))

    def _click(self, button: int, *, down: bool, at: Point) -> InputEvent | None:
        if button == pygame.BUTTON_LEFT:
            self.is_down = down
            if down:
                return InputEvent(Action.CLICK, at=at, still_down=lambda: self.is_down)
        elif button == pygame.BUTTON_RIGHT and (simulated := self.controllers.simulated):
            simulated.press(down=down)
        elif button == pygame.BUTTON_RIGHT and down:
            return InputEvent(Action.BACK, at=at)
        return None
