"""What a knob can say besides where a paddle is: a row of a menu, or a turn to and fro."""

from pong.decoding.knob_calibration import KnobCalibration
from pong.game.objects import LEFT, RIGHT
from pong.input.controller.controllers import Controllers
from pong.input.events import KNOB, Action, InputEvent
from pong.input.knob import Knob

CLAIM = 0.05  # of the turn
LEG = 0.3  # of the turn, each way
WITHIN = 2  # seconds for the way back
GESTURE_DELAY = 1.5  # seconds after a rally or a new screen in which such a turn means nothing


class MenuKnob:
    """Menus listen to one knob. A hand is never still, and the opponent has a knob too."""

    def __init__(self, controllers: Controllers) -> None:
        self.controllers = controllers
        self.followed: Knob | None = None
        self.places: dict[Knob, float] = {}  # where each knob's turn is measured from
        self.calibrations: list[KnobCalibration] = []  # to tell a recalibration from a turn

    def follow(self, side: int | None) -> None:
        """This player's knob. With no player, or no such knob, the first to turn far enough."""
        knobs = [] if side is None else self.controllers.knobs(side)
        self.followed = knobs[0] if knobs else None
        self.settle()

    def settle(self) -> None:
        """From now on, measure from where the knobs are."""
        self.places = {}

    def turns(self) -> list[InputEvent]:
        """Once a frame."""
        knobs = self.controllers.knobs(LEFT, RIGHT)
        calibrations = [knob.calibration for knob in knobs]
        if calibrations != self.calibrations:
            self.calibrations = calibrations
            self.settle()
        now = {knob: knob.position for knob in knobs if knob.position is not None}
        self.places = {knob: self.places.get(knob, now[knob]) for knob in now}
        knob = self.followed
        if knob is None or knob not in now:
            self._choose(now)
            return []
        before, self.places = self.places[knob], now
        if now[knob] == before:
            return []
        return [InputEvent(Action.TURN, at=(before, now[knob]), device=KNOB)]

    def _choose(self, now: dict[Knob, float]) -> None:
        """The first 5% only claims the menu, and moves nothing."""
        self.followed = None
        for knob, position in now.items():
            turned = position - self.places[knob]
            if abs(turned) > max(CLAIM, knob.threshold):
                self.followed = knob
                self.places[knob] += CLAIM if turned > 0 else -CLAIM
                return


class BackAndForthDetector:
    """Well over and back again: all that a box with no button can say."""

    def __init__(self) -> None:
        self.low: dict[Knob, float] = {}  # the furthest that each knob has been, either way
        self.high: dict[Knob, float] = {}
        self.went: dict[Knob, tuple[int, float]] = {}  # which way, and when

    def update(self, knobs: list[Knob], now: float) -> list[InputEvent]:
        """Once a frame."""
        came_back = [self._came_back(knob, now) for knob in knobs]
        return [InputEvent(Action.BACK_AND_FORTH, device=KNOB)] if any(came_back) else []

    def _came_back(self, knob: Knob, now: float) -> bool:
        if (at := knob.position) is None:
            return False
        low = self.low[knob] = min(self.low.get(knob, at), at)
        high = self.high[knob] = max(self.high.get(knob, at), at)
        if at - low <= LEG and high - at <= LEG:
            return False
        way = 1 if at - low > LEG else -1
        before, when = self.went.get(knob, (0, now))
        self.low[knob] = self.high[knob] = at
        self.went[knob] = (way, now)
        return before == -way and now - when < WITHIN
