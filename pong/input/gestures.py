"""Lets a knob work the menus: a turn moves the selection, and a turn back and forth confirms.

Every distance here is a fraction of the knob's whole turn. A *swing* is a long turn in one
direction.
"""

from pong.decoding.knob_settings import KnobSettings
from pong.game.objects import LEFT, RIGHT
from pong.input.controller.controllers import Controllers
from pong.input.events import KNOB, Action, InputEvent
from pong.input.knob import Knob

CLAIM_DISTANCE = 0.05  # a knob must turn further than this to take control of a menu
SWING_DISTANCE = 0.3  # a turn back and forth must go further than this each way

# In seconds:
MAX_SWING_TIME = 2  # the swing back must be finished this soon after the first swing
# The screens ignore a turn back and forth for this long after a point, or after a screen opens.
# Otherwise a player who is still turning the knob to reach the ball could say "yes" by accident.
GESTURE_DELAY = 1.5


class MenuKnob:
    """Turns the movements of one knob into TURN events for the menus.

    Only one knob is followed at a time, because the other player's hand is never quite still.
    """

    def __init__(self, controllers: Controllers) -> None:
        self.controllers = controllers
        self.followed: Knob | None = None
        self.start_positions: dict[Knob, float] = {}  # where each knob's turn is measured from
        self.settings: list[KnobSettings] = []  # as they were in the previous frame

    def follow(self, side: int | None) -> None:
        """Follow the knob of the left or right player.

        If `side` is None, or that player has no knob, follow the first knob that turns far enough.
        """
        knobs = [] if side is None else self.controllers.knobs(side)
        self.followed = knobs[0] if knobs else None
        self.reset()

    def reset(self) -> None:
        """Measure the next turn from wherever the knobs are at the next update."""
        self.start_positions = {}

    def update(self) -> list[InputEvent]:
        """Return one TURN event if the knob has moved, or else an empty list. Call it per frame."""
        knobs = self.controllers.knobs(LEFT, RIGHT)
        settings = [knob.settings for knob in knobs]
        if settings != self.settings:
            # The settings say how readings become a position, for example whether the knob is
            # reversed. So new ones change the position, although nobody has turned the knob.
            self.settings = settings
            self.reset()

        positions = {knob: knob.position for knob in knobs if knob.position is not None}
        # A knob that is new starts from where it is now. One that has gone is forgotten.
        self.start_positions = {
            knob: self.start_positions.get(knob, position) for knob, position in positions.items()
        }
        if self.followed is None or self.followed not in positions:
            self._choose_knob(positions)
            return []

        start = self.start_positions[self.followed]
        end = positions[self.followed]
        self.start_positions = positions
        if start == end:
            return []
        return [InputEvent(Action.TURN, at=(start, end), device=KNOB)]

    def _choose_knob(self, positions: dict[Knob, float]) -> None:
        """Follow the first knob that has turned far enough, if there is one."""
        self.followed = None
        for knob, position in positions.items():
            distance = position - self.start_positions[knob]
            # `threshold` is the largest change that may be only noise. For a knob with few
            # different readings, it can be more than `CLAIM_DISTANCE`.
            if abs(distance) > max(CLAIM_DISTANCE, knob.threshold):
                self.followed = knob
                # This first part of the turn only takes control. It does not move the selection.
                self.start_positions[knob] += CLAIM_DISTANCE if distance > 0 else -CLAIM_DISTANCE
                return


class BackAndForthDetector:
    """Detects two long swings of a knob in opposite directions.

    On a controller that has no button, this is the only way to say "yes".
    """

    def __init__(self) -> None:
        # The lowest and the highest position of each knob since its last swing.
        self.lowest: dict[Knob, float] = {}
        self.highest: dict[Knob, float] = {}
        self.last_swings: dict[Knob, tuple[int, float]] = {}  # direction (1 or -1) and time

    def update(self, knobs: list[Knob], now: float) -> list[InputEvent]:
        """Return one BACK_AND_FORTH event if a knob has just swung back, or else an empty list.

        Call this once per frame. `now` is in seconds.
        """
        # A list, so that `any` cannot stop early and leave a knob without its update.
        swung_back = [self._update_knob(knob, now) for knob in knobs]
        return [InputEvent(Action.BACK_AND_FORTH, device=KNOB)] if any(swung_back) else []

    def _update_knob(self, knob: Knob, now: float) -> bool:
        """Record a knob's position. Return whether that completes a turn back and forth."""
        position = knob.position
        if position is None:
            return False
        self.lowest[knob] = min(self.lowest.get(knob, position), position)
        self.highest[knob] = max(self.highest.get(knob, position), position)
        if position - self.lowest[knob] > SWING_DISTANCE:
            direction = 1
        elif self.highest[knob] - position > SWING_DISTANCE:
            direction = -1
        else:
            return False

        previous_swing = self.last_swings.get(knob)
        self.last_swings[knob] = (direction, now)
        self.lowest[knob] = position
        self.highest[knob] = position
        if previous_swing is None:
            return False
        previous_direction, previous_time = previous_swing
        return direction != previous_direction and now - previous_time < MAX_SWING_TIME
