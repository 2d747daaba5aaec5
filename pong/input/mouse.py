"""Reads the mouse. It points and clicks in menus, and can move a paddle.

It also works the simulated controller: moving the mouse turns its knob, and the right button is
its button.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import inf

import pygame

from pong.game.objects import HEIGHT, LEFT, RIGHT, WIDTH, Paddle, Role, clamp
from pong.input.controller.controllers import Controllers
from pong.input.device import Device, Roles
from pong.input.events import MOUSE, Action, InputEvent
from pong.input.seat import AbsoluteInput
from pong.options.live import LiveOptions

# In seconds. A click on an inactive window gives it the *focus* (makes it the active window), and
# must not also choose something in a menu. So clicks are ignored for this long afterwards.
FOCUS_DELAY = 0.25
SIMULATED_KNOB_SPAN = 0.9  # the fraction of the court that turns the simulated knob from end to end

Point = tuple[float, float]  # x and y


class Mouse(Device):
    """The mouse. The settings say whether it moves the left or the right player's paddle."""

    kind = MOUSE

    def __init__(
        self,
        options: LiveOptions,
        controllers: Controllers,
        paddles: Mapping[Role, Paddle],
        to_court: Callable[[Point], Point],
    ) -> None:
        self.options = options
        self.controllers = controllers
        self.paddles = paddles  # the caller keeps this up to date
        self.to_court = to_court  # converts a pixel to a point measured from the court's centre
        # One for each role, because the same point gives different paddles different positions.
        self.input_by_role: dict[int, AbsoluteInput] = defaultdict(AbsoluteInput)
        self.is_left_button_down = False
        # Times in seconds, where -inf means never.
        self.focused_at = -inf  # when the window got the focus
        self.entered_at = -inf  # when the pointer entered the window
        self.moved_at = -inf

    def is_available_to(self, role: int) -> bool:
        if role == LEFT:
            return self.options.current.left.mouse
        if role == RIGHT:
            return self.options.current.right.mouse
        return False  # partners cannot use the mouse

    def absolute_inputs(self, roles: Roles) -> list[AbsoluteInput]:
        """Return the mouse's input for one paddle, or an empty list if it may not move that paddle.

        `roles` starts with the paddle's own role. For someone who plays alone, the opposite role
        follows, because they may use the devices of both sides.
        """
        if any(self.is_available_to(role) for role in roles):
            own_role = roles[0]
            return [self.input_by_role[own_role]]
        return []

    def handle(self, event: pygame.event.Event, now: float) -> InputEvent | None:
        match event.type:
            case pygame.WINDOWFOCUSLOST:
                self.is_left_button_down = False
            case pygame.WINDOWFOCUSGAINED:
                self.focused_at = now
            case pygame.WINDOWENTER:
                self.entered_at = now
            case pygame.MOUSEMOTION:
                return self._on_motion(self.to_court(event.pos), now)
            case pygame.MOUSEWHEEL if event.y:
                return InputEvent(Action.UP if event.y > 0 else Action.DOWN)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                down = event.type == pygame.MOUSEBUTTONDOWN and now - self.focused_at > FOCUS_DELAY
                return self._on_button(event.button, down=down, at=self.to_court(event.pos))
        return None

    def _on_motion(self, point: Point, now: float) -> InputEvent | None:
        self.moved_at = now
        x, y = point
        for role, paddle in self.paddles.items():
            self.input_by_role[role].position = paddle.position_at(y if paddle.is_vertical else x)
        if simulated := self.controllers.simulated:
            is_vertical = all(paddle.is_vertical for paddle in self.paddles.values())
            from_centre = y / HEIGHT if is_vertical else x / WIDTH  # -0.5 to 0.5
            simulated.turn_to(clamp(0.5 + from_centre / SIMULATED_KNOB_SPAN, 0, 1))
        # A window that appears under a resting pointer is told that the pointer has moved. That
        # must not select a row of a menu.
        if now - max(self.entered_at, self.focused_at) <= FOCUS_DELAY:
            return None
        return InputEvent(Action.MOUSE_MOVE, at=(x, y))

    def _on_button(self, button: int, *, down: bool, at: Point) -> InputEvent | None:
        if button == pygame.BUTTON_LEFT:
            self.is_left_button_down = down
            if down:
                return InputEvent(
                    Action.CLICK, at=at, is_still_down=lambda: self.is_left_button_down
                )
        elif button == pygame.BUTTON_RIGHT:
            if simulated := self.controllers.simulated:
                simulated.press(down=down)
            elif down:
                return InputEvent(Action.BACK, at=at)
        return None
