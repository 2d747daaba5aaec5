"""Listens to one board or joystick for controller set-up, or for `pong controller check`."""

from pong.calibration.diagnosis import Diagnosis, diagnose
from pong.calibration.knob_finder import KnobFinder
from pong.decoding.monitor import SerialMonitor
from pong.input.controller.source import Source

REFRESH_INTERVAL = 0.15  # seconds; text that changed in every frame could not be read


class Listener:
    """Listens to one source. It carries on if the source is unplugged and comes back."""

    def __init__(self, source: Source, now: float) -> None:
        self.source = source
        self.monitor = SerialMonitor()
        self.finder = KnobFinder(source.encodings, source.baud, now)
        self.latest_lines: list[str] = []  # to show
        self.refresh_at = now

    def listen(self, now: float) -> None:
        """Pass this frame's bytes to the monitor and the knob finder."""
        source = self.source
        source.listen_for_set_up()
        self.monitor.add(source.received, source.baud)
        if now >= self.refresh_at:
            self.latest_lines = self.monitor.latest(count=3)
            self.refresh_at = now + REFRESH_INTERVAL
        finder = self.finder
        has_changed = (source.encodings, source.baud) != (finder.encodings, finder.baud)
        if has_changed and not finder.knobs:
            finder = self.finder = KnobFinder(source.encodings, source.baud, now)
        if source.baud == finder.baud:
            finder.listen(source.received, now)
            if finder.knobs or (finder.likeliest_candidate and finder.likeliest_candidate.ends):
                source.keep_baud()

    def diagnose(self) -> Diagnosis:
        """Return the likeliest reason why this source has shown no knob."""
        return diagnose(self.monitor, self.finder.candidates)

    @property
    def is_board(self) -> bool:
        """Return whether the source is a serial board, and not a joystick."""
        return "joystick" not in self.source.encodings

    @property
    def lacks_calibration(self) -> bool:
        """Return whether this is an open board that cannot be played with as it is."""
        source = self.source
        return self.is_board and source.is_open and (source.needs_set_up or not source.is_live)
