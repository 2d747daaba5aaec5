"""The boxes that are connected, and which player each one serves."""

from functools import partial

from pong.input.box.box import Box, Source
from pong.input.box.hub import Hub
from pong.input.box.sticks import Sticks
from pong.input.knob import Knob
from pong.input.press import Action, Device, Press
from pong.sketches import protocol


class Boxes:
    """One box serves both players, a knob each. Two boxes serve one player each."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.sticks = Sticks(hub.memory)
        self.in_use: list[Box] = []
        self.places: list[tuple[Box, Knob]] = []  # left, right; empty with no box

    @property
    def can_be_taught(self) -> bool:
        sticks = self.sticks.known.values()
        return any(link.is_open for link in self.hub.links) or any(each.device for each in sticks)

    def update(self, elapsed: float) -> list[Press]:
        sources: list[Source] = [link for link in self.hub.links if link.greeted or link.voice]
        sources += self.sticks.taught
        if not (sources or self.in_use):
            return []
        self.in_use = [box for box in self.in_use if box.source in sources]
        for source in sources:
            if source.live and all(box.source is not source for box in self.in_use):
                self._welcome(source, sources)
        pressed = [(box, button) for box in self.in_use for button in box.update(elapsed)]
        if len(self.in_use) == 1:
            self.places = [(self.in_use[0], knob) for knob in self.in_use[0].knobs]
        else:
            self.places = [(box, box.main_knob) for box in self.in_use]
        if self.hub.store.now.swapped:
            self.places.reverse()
        return [self._press(box, button) for box, button in pressed]

    def knobs(self, *sides: int) -> list[Knob]:
        knobs = [self.places[side][1] for side in sides if self.places]
        return [knob for knob in knobs if not knob.calibration.off]

    def light(self, side: int | None) -> None:
        """Light the LED that goes with this side's knob, and no other."""
        lit_box, knob = self.places[side] if self.places and side is not None else (None, None)
        for box in self.in_use:
            box.source.light(1 << box.knobs.index(knob) if box is lit_box else 0)

    def play(self, hertz: int, milliseconds: int) -> None:
        for box in self.in_use:
            box.source.send(protocol.tone_command(hertz, milliseconds))

    def _press(self, box: Box, button: int) -> Press:
        """A button goes with the knob beside it, but the only one on a shared box is nobody's."""
        side = None
        if len(self.in_use) == 2:
            side = self.places.index((box, box.main_knob))
        elif box.has_two_buttons:
            side = self.places.index((box, box.knobs[button]))
        still_down = partial(box.is_down, button)
        return Press(Action.BUTTON, device=Device.BOX, side=side, still_down=still_down)

    def _welcome(self, source: Source, order: list[Source]) -> None:
        """A new box takes the place of one that has gone, so that the other player keeps theirs."""
        gone = [n for n, box in enumerate(self.in_use) if not box.source.live]
        if gone:
            self.in_use[gone[0]] = Box(source, self.hub.memory)
        elif len(self.in_use) < 2:
            self.in_use.append(Box(source, self.hub.memory))
            self.in_use.sort(key=lambda box: order.index(box.source))
