"""Listens to one board or joystick for the wizard, or for `pong controller check`.

A listener passes its source's bytes to two objects:

- The `monitor` keeps the latest lines for showing, like the Arduino IDE's Serial Monitor.
- The `finder` looks for knobs among the numbers in them.
"""

import logging
import re
from math import inf

from pong.calibration.diagnosis import Diagnosis, diagnose
from pong.calibration.knob_finder import KnobFinder
from pong.decoding.monitor import SerialMonitor
from pong.input.controller.connection_log import describe_sample
from pong.input.controller.source import Source

REFRESH_INTERVAL = 0.15  # seconds; text that changed in every frame could not be read
LOG_AFTER = 5  # seconds; a player who gets no further may close the window during the wizard

log = logging.getLogger(__name__)


class Listener:
    """Listens to one source. It carries on if the source is unplugged and comes back."""

    def __init__(self, source: Source, now: float) -> None:
        self.source = source
        self.monitor = SerialMonitor()
        self.finder = KnobFinder(source.encodings, source.baud, now)
        self.earlier_finders: dict[int, KnobFinder] = {}  # by baud rate
        self.latest_lines: list[str] = []  # to show
        self.refresh_at = now
        self.log_at = now + LOG_AFTER

    def listen(self, now: float) -> None:
        """Pass this frame's bytes to the monitor and the knob finder."""
        source = self.source
        source.listen_for_wizard()  # so that it does not reject raw bytes as a wrong baud rate
        self.monitor.add(source.received, source.baud)
        if now >= self.refresh_at:
            self.latest_lines = self.monitor.latest(count=3)
            self.refresh_at = now + REFRESH_INTERVAL
        if now >= self.log_at:
            self.log_sample()
        if not self.finder.knobs:  # another finder would not have the knobs that were accepted
            self._choose_finder(now)
        finder = self.finder
        if source.baud == finder.baud:
            finder.listen(source.received, now)
            if finder.knobs or (finder.likeliest_candidate and finder.likeliest_candidate.ends):
                source.keep_baud()  # a knob has shown up, so this baud rate must be right

    def _choose_finder(self, now: float) -> None:
        """Use one finder for each baud rate, because the source may still be trying rates.

        It may come back to an earlier rate. What the knob did at that rate then still counts.
        """
        source = self.source
        if source.baud != self.finder.baud and self.finder.candidates:
            self.earlier_finders[self.finder.baud] = self.finder
        self.finder = self.earlier_finders.pop(source.baud, self.finder)
        if (source.encodings, source.baud) != (self.finder.encodings, self.finder.baud):
            self.finder = KnobFinder(source.encodings, source.baud, now)

    def diagnose(self) -> Diagnosis:
        """Return the likeliest reason why this source has shown no knob."""
        return diagnose(self.monitor, self.finder.candidates)

    def log_sample(self) -> None:
        """Log the shape of a board's latest text. If it has no knob, also log why."""
        self.log_at = inf
        if not self.is_board:
            return
        device = self.source.board.device
        sample = describe_sample(self.monitor.tail)
        log.info("%s: Set-up listened at %d baud. %s", device, self.source.baud, sample)
        best = self.finder.likeliest_candidate
        if not self.finder.knobs and not (best and best.is_complete):
            diagnosis = self.diagnose()
            heading = re.sub(r"-?\d[\d.e+-]*", "#", diagnosis.heading)
            log.info(
                "%s: Set-up has found no knob so far. %s. %s", device, heading, diagnosis.advice
            )

    @property
    def is_board(self) -> bool:
        """Return whether the source is a serial board, and not a joystick."""
        return "joystick" not in self.source.encodings

    @property
    def lacks_calibration(self) -> bool:
        """Return whether this is an open board that needs the wizard, or gives no knob readings."""
        source = self.source
        return self.is_board and source.is_open and (source.needs_wizard or not source.is_live)
