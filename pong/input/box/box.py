"""One box: from the readings of a board or a joystick to its two knobs and its buttons."""

from dataclasses import replace
from math import inf
from typing import Any

from pong.input.box.memory import Memory
from pong.input.box.source import Source
from pong.input.knob import Knob
from pong.saved.contents import Calibration
from pong.sketches import protocol
from pong.sketches.lines import OURS
from pong.sketches.second_knob import SecondKnob
from pong.sketches.wild import WildFilter

UNCALIBRATED = Calibration()
READINGS_TO_FIND_A_KNOB = 20  # our sketch needs 10
ON_CHANGE_PERIOD = 0.04  # seconds, at most


class Box:
    def __init__(self, source: Source, memory: Memory) -> None:
        self.source = source
        self.memory = memory
        self.knobs = (Knob(), Knob())
        self.buttons = 0
        self.has_two_buttons = False  # known only once the second is pressed
        self.start_afresh()

    def start_afresh(self) -> None:
        """For another sketch, or a new lesson."""
        self.format = self.source.style.format
        self.wired = [False, False]  # as last heard, so it outlasts an unplugging
        self.unwired_for = [0, 0]  # readings in a row
        self.quiet_for = [0.0, 0.0]  # seconds
        self.filters = (WildFilter(), WildFilter())
        self.second_knob = SecondKnob()

    @property
    def main_knob(self) -> Knob:
        """The first, unless only the second is in use."""
        first, second = (self.wired[n] and not self.knobs[n].calibration.off for n in (0, 1))
        return self.knobs[1 if second and not first else 0]

    def update(self, elapsed: float) -> list[int]:
        """Take in the newest readings. Returns the buttons that went down: 0 is the first."""
        source, style = self.source, self.source.style
        if source.live and style.format != self.format:
            self.start_afresh()
        period = style.readings_a_round / source.pace.rate
        if source.pace.has_paused:  # it sends on change, so its pace is the hand's
            period = min(period, ON_CHANGE_PERIOD)
        for n, knob in enumerate(self.knobs):
            values = [value for each in source.readings if (value := each.knobs[n]) is not None]
            if style is OURS:
                values = self._ours(n, values)
            else:
                values = self._others(n, values, period, elapsed)
            if source.live and self.wired[n]:
                knob.full_scale, knob.noise = style.scales[n], style.noises[n]
                knob.calibration = self.memory.calibration(self._key(n)) or UNCALIBRATED
                knob.feed(values, period, elapsed)
            else:
                knob.lose()
        pressed = []
        for reading in source.readings:
            new, self.buttons = reading.buttons & ~self.buttons, reading.buttons
            self.has_two_buttons |= bool(new & 2)
            if new:  # two at once are one press
                pressed.append(0 if new & 1 else 1)
        return pressed

    def is_down(self, button: int) -> bool:
        return self.source.live and bool(self.buttons >> button & 1)

    def calibrate(self, knob: Knob, **changes: Any) -> None:
        knob.calibration = replace(knob.calibration, **changes)
        self.memory.calibrate(self._key(self.knobs.index(knob)), knob.calibration)
        knob.feed((), 1 / self.source.pace.rate, elapsed=inf)  # straight to its new position

    def _ours(self, n: int, values: list[int]) -> list[int]:
        readings = len(self.source.readings)
        if values:
            self.wired[n], self.unwired_for[n] = True, 0
        elif self.wired[n]:
            # After a reset, our sketch takes a knob at the top of its turn for an empty pin.
            self.unwired_for[n] += readings
            if self.unwired_for[n] > READINGS_TO_FIND_A_KNOB:
                return [protocol.FULL_SCALE] * readings
        return values

    def _others(self, n: int, values: list[int], period: float, elapsed: float) -> list[int]:
        if values and not self.wired[n]:
            self.wired[n] = n == 0 or self._is_a_second_knob(values[-1], period)
        values = self.filters[n].sift(values, self.source.style.scales[n], period, elapsed)
        self.quiet_for[n] = 0 if values else self.quiet_for[n] + elapsed
        last = self.knobs[n].raw
        if last is None or self.quiet_for[n] < 2 * period:
            return values
        # A quiet knob is where it last was, and the smoothing has yet to get there.
        repeats = int(min(self.quiet_for[n] - period, 1) / period)
        self.quiet_for[n] = period
        return [last] * repeats

    def _is_a_second_knob(self, value: int, period: float) -> bool:
        board, style, first = self.source.board, self.source.style, self._first_number()
        calibrated = self.memory.calibration(self._key(1))
        if (
            not style.second_is_a_guess
            or calibrated
            or self.memory.habits(board, self.format).second_knob
        ):
            return True
        if proved := self.second_knob.is_proved_by(first, value, style.scales[1], period):
            self.memory.keep_habits(board, self.format, second_knob=True)
        return proved

    def _first_number(self) -> int:
        """The first number as it was when the newest second number came."""
        first = paired = self.filters[0].last or 0
        for one, other in (reading.knobs for reading in self.source.readings):
            first = first if one is None else one
            paired = paired if other is None else first
        return paired

    def _key(self, n: int) -> str:
        """With the format, because another sketch on the same board has another scale."""
        return f"{self.source.board.identity}/{self.source.style.name}/{n + 1}"
