"""The one knob that menus listen to. A hand is never still, and the opponent has a knob too."""

from pong.game.objects import LEFT, RIGHT
from pong.input.box.boxes import Boxes
from pong.input.knob import Knob
from pong.input.press import Action, Device, Press
from pong.saved.contents import Calibration

CLAIM = 0.05  # of the turn


class MenuKnob:
    def __init__(self, boxes: Boxes) -> None:
        self.boxes = boxes
        self.followed: Knob | None = None
        self.places: dict[Knob, float] = {}  # where each knob's turn is measured from
        self.calibrations: list[Calibration] = []  # to tell a recalibration from a turn

    def follow(self, side: int | None) -> None:
        """This player's knob. With no player, or no such knob, the first to turn far enough."""
        knobs = [] if side is None else self.boxes.knobs(side)
        self.followed = knobs[0] if knobs else None
        self.settle()

    def settle(self) -> None:
        """From now on, measure from where the knobs are."""
        self.places = {}

    def turns(self) -> list[Press]:
        """Once a frame."""
        knobs = self.boxes.knobs(LEFT, RIGHT)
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
        return [Press(Action.TURN, at=(before, now[knob]), device=Device.BOX)]

    def _choose(self, now: dict[Knob, float]) -> None:
        """The first 5% only claims the menu, and moves nothing."""
        self.followed = None
        for knob, position in now.items():
            turned = position - self.places[knob]
            if abs(turned) > max(CLAIM, knob.threshold):
                self.followed = knob
                self.places[knob] += CLAIM if turned > 0 else -CLAIM
                return
