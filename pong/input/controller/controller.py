"""One controller: from the readings of a board or a joystick to its two knobs and its buttons.

A *controller* is a board or a joystick whose knobs the game can read. This file treats three kinds
of format differently:

- `OWN_PROTOCOL` comes from the full sketch, which reports which knobs are wired.
- `PLAIN_NUMBERS` are lines such as "512,300". Normally only the first number is used as a knob.
- Any other format says which knobs it has. It usually comes from the wizard.

Times are in seconds.
"""

from dataclasses import replace
from math import inf
from typing import Any

from pong.decoding.formats import OWN_PROTOCOL, FormatKind
from pong.decoding.spike_filter import SpikeFilter
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.source import Source
from pong.input.knob import Knob

# In the full sketch, an empty pin reads as the highest value. So does a knob that is turned fully
# up. The sketch *notices* a knob once its pin has read lower ten times in a row. To be safe, the
# game waits for twice as many readings before it decides that a knob has not been noticed.
READINGS_TO_NOTICE_A_KNOB = 20
MAX_ON_CHANGE_PERIOD = 0.04  # seconds; see `_period`
MAX_REPEAT_SECONDS = 1  # the longest silence that is filled with repeats of the last reading
# A knob is out of range once it has stayed beyond an end by this fraction of its range,
# for this many seconds.
OUT_OF_RANGE_FRACTION = 0.25
OUT_OF_RANGE_SECONDS = 1
# The bits in `buttons`:
FIRST_BUTTON_BIT = 0b01
SECOND_BUTTON_BIT = 0b10


class Controller:
    """The knobs and buttons of one source. Call `update` after each poll of the source."""

    def __init__(self, source: Source, known_boards: KnownBoards) -> None:
        self.source = source
        self.known_boards = known_boards
        self.knobs = (Knob(), Knob())
        self.buttons = 0  # a bit for each that is down
        self.has_two_buttons = False  # known only once the second is pressed
        self.was_live = False
        self.is_announced = False  # whether the player has been told that it is connected
        self.reset()

    def reset(self) -> None:
        """Start afresh, because the sketch or its calibration has changed."""
        format = self.source.format
        self.format_key = format.key  # to notice when the sketch changes
        self.load_settings()
        for index, knob in enumerate(self.knobs):
            knob.clear()
            knob.full_scale = format.scales[index] or 1  # the scale is 0 if there is no such knob
            knob.noise = format.noises[index]  # how far its value wobbles at rest
        # Which of the two knobs exist. This is kept while the controller is unplugged.
        if format is OWN_PROTOCOL:
            self.is_knob_wired = [False, False]  # until the sketch notices them
        elif format.kind is FormatKind.PLAIN_NUMBERS:
            self.is_knob_wired = [True, self.sketch.knobs[1].ends is not None]
        else:
            self.is_knob_wired = [scale > 0 for scale in format.scales]
        # Each of these has one item for each knob.
        self.spike_filters = (SpikeFilter(), SpikeFilter())  # they remove single wild values
        self.quiet_seconds = [0.0, 0.0]  # how long it has sent nothing
        self.out_of_range_seconds = [0.0, 0.0]
        self.readings_without_knob = [0, 0]

    def load_settings(self) -> None:
        """Load what is saved about the sketch, and give each knob its settings."""
        self.sketch = self.known_boards.sketch(self.source.board, self.format_key)
        for knob, settings in zip(self.knobs, self.sketch.knobs, strict=True):
            knob.settings = settings
            # With no new readings and endless time, the knob jumps straight to its new position.
            knob.feed((), self._period(), elapsed=inf)

    def save_settings(self, **changes: Any) -> None:
        """Change some fields of what is saved about the sketch."""
        self.known_boards.update_sketch(self.source.board, self.format_key, **changes)
        self.load_settings()

    @property
    def team(self) -> tuple[Knob, Knob]:
        """Return the main player's knob, and then the knob of their partner in doubles.

        This is used when there are two controllers, so that both knobs play for the same team.
        """
        first, second = self.knobs
        prefers_second = self.sketch.partner_first or not self.is_knob_enabled(first)
        if prefers_second and self.is_knob_enabled(second):
            return second, first
        return first, second

    def is_knob_enabled(self, knob: Knob) -> bool:
        """Return whether this knob exists and has not been switched off."""
        return self.is_knob_wired[self.knobs.index(knob)] and not knob.settings.off

    def is_playing(self, knob: Knob) -> bool:
        """Return whether turning this knob now would move a paddle."""
        return self.source.is_live and self.is_knob_enabled(knob) and not self.is_unnoticed(knob)

    def is_unnoticed(self, knob: Knob) -> bool:
        """Return whether the full sketch calls this knob not wired, although it should be there.

        It should be there if it was wired earlier. If no knob has been seen, the first is expected.
        """
        index = self.knobs.index(knob)
        must_be_there = self.is_knob_wired[index] or (index == 0 and not self.is_knob_wired[1])
        is_missing = self.readings_without_knob[index] > READINGS_TO_NOTICE_A_KNOB
        return self.source.is_live and not knob.settings.off and must_be_there and is_missing

    @property
    def is_out_of_range(self) -> bool:
        """Return whether a knob's readings are staying far beyond its calibrated ends."""
        return max(self.out_of_range_seconds) >= OUT_OF_RANGE_SECONDS

    def is_down(self, button: int) -> bool:
        """Return whether a button is held down. The first button is 0."""
        return self.source.is_live and bool(self.buttons >> button & 1)

    def update(self, elapsed: float) -> list[int]:
        """Take in the source's newest readings, and return the buttons that went down (0 or 1).

        `elapsed` is the time since the previous call.
        """
        source = self.source
        if source.is_live and source.format.key != self.format_key:
            self.reset()
            self.is_announced = False
        elif source.is_live and not self.was_live:
            self.readings_without_knob = [0, 0]
            self.is_announced = False
        self.was_live = source.is_live
        period = self._period()
        for index, knob in enumerate(self.knobs):
            values = [value for each in source.readings if (value := each.knobs[index]) is not None]
            if source.format.kind is FormatKind.PLAIN_NUMBERS and index == 0:
                # Otherwise an unconnected pin, or a printed millis(), would start matches.
                self.is_knob_wired[index] = not source.is_restless(index)
            if source.format is OWN_PROTOCOL:
                self._note_whether_wired(index, values)
            elif source.is_live and self.is_knob_wired[index]:
                values = self._clean(index, values, period, elapsed)
            if source.is_live and self.is_knob_wired[index]:
                knob.feed(values, period, elapsed)
            else:
                knob.clear()
        return self._new_presses()

    def change_knob(self, knob: Knob, **changes: Any) -> None:
        """Change some fields of a knob's settings, and save them."""
        knob.settings = replace(knob.settings, **changes)
        self.save_settings(knobs=tuple(each.settings for each in self.knobs))

    def start_from(self, index: int, value: int) -> None:
        """Put a knob where the wizard last saw it, since a resting knob may send nothing."""
        period = self._period()
        cleaned = self._clean(index, [value], period, elapsed=0)
        self.knobs[index].feed(cleaned, period, elapsed=inf)

    def _period(self) -> float:
        """Return the seconds between two readings of a knob."""
        # `readings_per_cycle` is 2 if each knob has a line of its own, and otherwise 1.
        period = self.source.format.readings_per_cycle / self.source.stats.rate
        # If the readings have ever paused, the sketch probably sends only while a knob turns.
        # A low rate then means that the knob was turned slowly, not that the sketch is slow.
        return min(period, MAX_ON_CHANGE_PERIOD) if self.source.stats.has_paused else period

    def _new_presses(self) -> list[int]:
        pressed = []
        for reading in self.source.readings:
            went_down = reading.buttons & ~self.buttons
            self.buttons = reading.buttons
            if went_down & SECOND_BUTTON_BIT:
                self.has_two_buttons = True
            if went_down:  # two at once are one press
                pressed.append(0 if went_down & FIRST_BUTTON_BIT else 1)
        return pressed

    def _note_whether_wired(self, index: int, values: list[int]) -> None:
        """Note whether the full sketch sent values for this knob, as it does once it notices it."""
        if values:
            self.is_knob_wired[index] = True
            self.readings_without_knob[index] = 0
        elif self.source.readings:
            self.readings_without_knob[index] += len(self.source.readings)
            self.knobs[index].clear()

    def _clean(self, index: int, values: list[int], period: float, elapsed: float) -> list[int]:
        """Return one knob's values without spikes, with silences filled, and within its ends.

        The full sketch does not need this. It sends all the time, and its lines have a checksum, so
        a damaged value never gets this far.
        """
        low, high = self.knobs[index].ends
        spike_filter = self.spike_filters[index]
        values = spike_filter.filter(values, high, period, elapsed)
        last = spike_filter.last
        if last is None:
            return values

        is_far_out = max(low - last, last - high) > OUT_OF_RANGE_FRACTION * (high - low)
        if is_far_out and not self.knobs[index].settings.off:
            self.out_of_range_seconds[index] += elapsed
        else:
            self.out_of_range_seconds[index] = 0

        self.quiet_seconds[index] = 0 if values else self.quiet_seconds[index] + elapsed
        if self.quiet_seconds[index] >= 2 * period:
            # Repeat the last reading of a quiet knob, so that the smoothing catches up with it.
            missed_seconds = min(self.quiet_seconds[index] - period, MAX_REPEAT_SECONDS)
            values = [last] * int(missed_seconds / period)
            self.quiet_seconds[index] = period
        return [min(max(value, low), high) for value in values]
