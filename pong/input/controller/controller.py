"""One box: from the readings of a board or a joystick to its two knobs and its buttons."""

from dataclasses import replace
from math import inf
from typing import Any

from pong.decoding.lines import P1
from pong.decoding.plain_numbers import NUMBERS
from pong.decoding.proof import Proof
from pong.decoding.second_knob import SecondKnob
from pong.decoding.sketch_calibration import TAUGHT, SketchCalibration
from pong.decoding.spike_filter import SpikeFilter
from pong.decoding.swing import Sample
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.source import Source
from pong.input.knob import Knob

READINGS_TO_FIND_A_KNOB = 20  # our sketch needs 10
ON_CHANGE_PERIOD = 0.04  # seconds, at most


class Controller:
    def __init__(self, source: Source, known_boards: KnownBoards) -> None:
        self.source = source
        self.known_boards = known_boards
        self.knobs = (Knob(), Knob())
        self.buttons = 0
        self.has_two_buttons = False  # known only once the second is pressed
        self.was_live = False
        self.start_afresh()

    def start_afresh(self) -> None:
        """For another sketch, or a new lesson."""
        self.style = style = self.source.style
        known = self.known_boards.sketch(self.source.board, style)
        for n, knob in enumerate(self.knobs):
            knob.lose()
            knob.full_scale, knob.noise = style.scales[n], style.noises[n]
            knob.calibration = known.knobs[n]
        # As last heard, so it outlasts an unplugging. A lesson says which knobs there are.
        self.wired = [style.name == TAUGHT and scale > 1 for scale in style.scales]
        self.quiet_for = [0.0, 0.0]  # seconds
        self.filters = (SpikeFilter(), SpikeFilter())
        self.partner_first = known.partner_first
        on_trial = style.second_is_a_guess and not known.second_knob
        self.second_knob = SecondKnob() if on_trial else None
        self._begin_watching()

    def _begin_watching(self) -> None:
        self.proofs = (Proof(), Proof())
        self.unheard_for = [0, 0]  # readings in a row
        self.announced = False

    def announce(self) -> None:
        self.announced = True

    @property
    def team(self) -> tuple[Knob, Knob]:
        """When it serves one side: the player's knob, and the partner's."""
        first, second = (self.wired[n] and not self.knobs[n].calibration.off for n in (0, 1))
        one, other = self.knobs
        return (other, one) if second and (self.partner_first or not first) else (one, other)

    def is_unproved(self, knob: Knob) -> bool:
        """Our own sketch is no guess."""
        in_use = self.source.live and not knob.calibration.off
        heard = self.wired[self.knobs.index(knob)]
        return in_use and heard and self.style is not P1 and not knob.calibration.proved

    def is_unheard(self, knob: Knob) -> bool:
        """Whether our sketch has yet to notice a knob that must be there."""
        n = self.knobs.index(knob)
        must_be_there = self.wired[n] or (n == 0 and not self.wired[1])
        in_use = self.source.live and not knob.calibration.off
        return in_use and must_be_there and self.unheard_for[n] > READINGS_TO_FIND_A_KNOB

    def update(self, elapsed: float) -> list[int]:
        """Take in the newest readings. Returns the buttons that went down: 0 is the first."""
        source = self.source
        if source.live and source.style.format != self.style.format:
            self.start_afresh()
        elif source.live and not self.was_live:
            self._begin_watching()  # it may have been given another sketch
        self.was_live, period = source.live, self._period()
        for n, knob in enumerate(self.knobs):
            values = [value for each in source.readings if (value := each.knobs[n]) is not None]
            if self.style is P1:
                self._ours(n, values)
            elif source.live:
                values = self._others(n, values, period, elapsed)
            if source.live and self.wired[n]:
                knob.feed(values, period, elapsed)
            else:
                knob.lose()
        if source.live and self.second_knob:
            self._try_second_knob(self.second_knob, elapsed)
        pressed = []
        for reading in source.readings:
            new, self.buttons = reading.buttons & ~self.buttons, reading.buttons
            if new:  # two at once are one press
                self.has_two_buttons |= bool(new & 2)
                pressed.append(0 if new & 1 else 1)
        return pressed

    def is_down(self, button: int) -> bool:
        return self.source.live and bool(self.buttons >> button & 1)

    def calibrate(self, knob: Knob, **changes: Any) -> None:
        if changes.get("turn", 0) > knob.calibration.turn:
            changes["proved"] = False  # its walls are now further out
        knob.calibration = replace(knob.calibration, **changes)
        both = tuple(each.calibration for each in self.knobs)
        self.known_boards.note_sketch(self.source.board, self.style, knobs=both)
        knob.feed((), self._period(), elapsed=inf)  # straight to its new position

    def calibrate_by(self, lesson: SketchCalibration) -> None:
        """Our own sketch takes only the ends and the direction from Teach."""
        fields = {field.place: field for field in lesson.knobs if field}
        self.partner_first = list(fields) == [1, 0]
        self.known_boards.note_sketch(
            self.source.board, self.style, partner_first=self.partner_first
        )
        for n, knob in enumerate(self.knobs):
            if field := fields.get(n):
                ends = tuple(sorted((round(field.top), round(field.bottom))))
                self.calibrate(knob, ends=ends, reverse=field.top > field.bottom, off=False)
            elif self.wired[n]:
                self.calibrate(knob, off=True)

    def prove_by(self, n: int, samples: list[Sample], until: float) -> None:
        """Rests during Teach count."""
        knob, times = self.knobs[n], [time for time, _ in samples[1:]]
        period = (until - samples[0][0]) / len(samples)
        for (time, value), next_time in zip(samples, [*times, until], strict=True):
            for elapsed in (0, next_time - time):
                self.proofs[n].see(round(value), knob.ends, elapsed, period)
        self.calibrate(knob, proved=self.proofs[n].bears_out(knob.walls))

    def _period(self) -> float:
        """Between two readings of a knob."""
        period = self.style.readings_a_round / self.source.stats.rate
        # The pace of one that sends on change is the hand's.
        return min(period, ON_CHANGE_PERIOD) if self.source.stats.has_paused else period

    def _ours(self, n: int, values: list[int]) -> None:
        """After a reset, our sketch takes a knob for an empty pin until it has been turned down."""
        if values:
            self.wired[n], self.unheard_for[n] = True, 0
        elif self.source.readings:
            self.unheard_for[n] += len(self.source.readings)
            self.knobs[n].lose()

    # ---- Other sketches, about which the game can only guess ----

    def _others(self, n: int, values: list[int], period: float, elapsed: float) -> list[int]:
        knob, proof = self.knobs[n], self.proofs[n]
        self.wired[n] |= bool(values) and not (n == 1 and self.second_knob)
        if self.style.name == NUMBERS and (knob.calibration.guessed or not knob.calibration.ends):
            values = self._in_guessed_range(n, values)
        values = self.filters[n].sift(values, knob.ends[1], period, elapsed)
        if (last := self.filters[n].last) is None:
            return values
        proof.see(last, knob.ends, elapsed, period)
        proved = knob.calibration.proved or (self.wired[n] and proof.bears_out(knob.walls))
        if (proved := proved and not proof.overshoots(knob.ends)) != knob.calibration.proved:
            self.calibrate(knob, proved=proved)
        self.quiet_for[n] = 0 if values else self.quiet_for[n] + elapsed
        if self.quiet_for[n] >= 2 * period:
            # A quiet knob is where it last was, and the smoothing has yet to get there.
            values = [last] * int(min(self.quiet_for[n] - period, 1) / period)
            self.quiet_for[n] = period
        low, high = knob.ends
        return [min(max(value, low), high) for value in values]

    def _in_guessed_range(self, n: int, values: list[int]) -> list[int]:
        knob = self.knobs[n]
        scale = self.proofs[n].better_guess(values, knob.ends[1])
        if scale != knob.ends[1]:
            self.calibrate(knob, ends=(0, scale), guessed=True, proved=False)
            self.second_knob = self.second_knob and SecondKnob()
        return [value for value in values if value <= scale]

    def _try_second_knob(self, trial: SecondKnob, elapsed: float) -> None:
        first, second = self.filters
        in_doubt = first.doubted is not None or second.doubted is not None  # so of different lines
        if first.last is None or second.last is None or in_doubt:
            return
        trial.see(first.last / self.knobs[0].ends[1], second.last / self.knobs[1].ends[1], elapsed)
        if trial.is_certain:
            self.second_knob, self.wired[1] = None, True
            self.known_boards.note_sketch(self.source.board, self.style, second_knob=True)
