"""One board's serial port: opening it, finding its baud rate, reading it, and losing it.

A connection is in one of five states:

    From        To          When
    CLOSED      OPENING     The port manager calls `open`
    OPENING     SEARCHING   The worker thread has opened the port
    SEARCHING   TUNING      The baud search wants another rate
    TUNING      SEARCHING   The worker thread has changed the rate
    SEARCHING   LIVE        A reading arrives
    LIVE        SEARCHING   Our own sketch goes silent, or only something else arrives
    any         CLOSED      The port fails or is unplugged, or `close` is called

For example, an Uno that prints numbers at 9600 baud is opened at 115200. It is silent while it
restarts, and then its bytes are nonsense, so the connection goes through TUNING to 9600. A few
lines later it is LIVE.

Opening, closing and changing the rate can each take seconds, so a worker thread does them.
Reading never waits.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum, auto

from pong.decoding import protocol
from pong.decoding.baud_search import TIMEOUT, TUTORIAL_BAUD, BaudSearch, SetUpBaudSearch
from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.formats import FIRMATA, FORMATS, OWN_PROTOCOL, FormatKind
from pong.decoding.plausibility import is_text
from pong.decoding.problems import Cause, Problem, problem_from_error
from pong.decoding.requests import RequestTimer
from pong.decoding.sketch_calibration import Encoding, SketchCalibration
from pong.decoding.stats import BurstDetector, ReadingStats
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.ports import PORT_ERRORS, Board, Port
from pong.input.controller.search_plan import make_baud_search, make_set_up_search
from pong.input.controller.source import Source
from pong.options.schema import ControllerOptions
from pong.support.worker import Worker

READ_SIZE = 4096  # bytes
MAX_READS_PER_POLL = 8
MAX_NONSENSE_BYTES = 200  # since the last reading; after more, the board has another sketch
MIN_BURSTS = 3  # before the player is told about them

# In seconds:
RETRY_INTERVAL = 0.5
OWN_PROTOCOL_SILENCE = (
    0.25  # our own sketch never pauses for so long; another may send only on change
)
STALL = 0.25  # between two polls; what piled up meanwhile is out of date
NEW_SKETCH_AFTER = 5  # of other lines only
LED_REPEAT_INTERVAL = 1  # the sketch turns its LEDs off if the game stops sending

FELL_SILENT = Problem(Cause.FELL_SILENT)

Opener = Callable[[Board, int], Port]


class State(Enum):
    """The states of a connection. The module's docstring says how they change."""

    CLOSED = auto()
    OPENING = auto()
    SEARCHING = auto()
    TUNING = auto()
    LIVE = auto()


class SerialConnection(Source):
    """The game's connection to one board. It outlasts the port, so the board can come back."""

    search: BaudSearch
    port: Port  # while it is open
    job: Future[Port]  # while OPENING or TUNING

    def __init__(
        self, board: Board, opener: Opener, worker: Worker, known_boards: KnownBoards
    ) -> None:
        super().__init__(board)
        self.opener = opener
        self.worker = worker
        self.known_boards = known_boards
        self.state = State.CLOSED
        self.was_opened_automatically = (
            False  # then it is closed unless it sends what it did before
        )
        self.only_key = ""  # the one format, besides our own, that it may send then
        self.bursts = BurstDetector()
        self.has_given_readings = False  # since the port was last opened
        self.nonsense_bytes = 0  # since the last reading
        self.other_lines_since: float | None = None  # unless a reading has come after them
        self.opened_at = 0.0
        self.polled_at = 0.0
        self.retry_at = 0.0
        self.leds = 0
        self.repeat_leds_at = 0.0
        self.configure(ControllerOptions())

    @property
    def is_live(self) -> bool:
        return self.state is State.LIVE

    @property
    def is_open(self) -> bool:
        return self.state in (State.SEARCHING, State.TUNING, State.LIVE)

    @property
    def is_closed(self) -> bool:
        """Return whether the port is neither open nor being opened."""
        return self.state is State.CLOSED

    @property
    def is_confirmed(self) -> bool:
        """Return whether readings are coming that could not be just any device's bytes."""
        return self.is_live and self.search.decoder.is_confirmed

    @property
    def has_timed_out(self) -> bool:
        """Return whether a whole listening period has passed, with no reading since the opening."""
        return self.search.problem is not None and not self.has_given_readings

    @property
    def summary(self) -> str:
        rate = float(f"{self.stats.rate:.2g}")  # a third digit would never stand still
        damaged = self.search.decoder.damaged_lines
        return f"{self.format.name}, {rate:g} readings per second, {damaged} damaged"

    def configure(self, settings: ControllerOptions) -> None:
        """Take on new settings, and look for readings afresh."""
        self.settings = settings
        self.requests: RequestTimer | None = None
        request = settings.request.replace("\\n", "\n").replace("\\r", "\r")
        if start_command := FORMATS[settings.format].start_command:
            self.requests = RequestTimer(start_command, for_each_reading=False)
        elif request:
            self.requests = RequestTimer(request.encode(), for_each_reading=True)
        self.restart()

    def open(
        self, board: Board, settings: ControllerOptions, *, is_automatic: bool, only_key: str = ""
    ) -> None:
        """Begin to open the port. `board` is the same board, but its port may have a new name."""
        self.board = board
        self.was_opened_automatically = is_automatic
        self.only_key = only_key
        self.has_given_readings = False
        self.bursts = BurstDetector()
        self.configure(settings)
        self._begin_search(make_baud_search(self.known_boards, board, settings, only_key))
        baud = self.search.baud
        self.job = self.worker.submit(lambda: self.opener(board, baud))
        self.state = State.OPENING

    def poll(self, now: float) -> None:
        """Read whatever has arrived, or move on to the next state. It never waits."""
        self.received = b""
        self.readings = []
        match self.state:
            case State.OPENING | State.TUNING if self.job.done():
                self._finish_job(now)
            case State.SEARCHING if self.port.baudrate != self.search.baud:
                self._change_baud()
            case State.SEARCHING | State.LIVE:
                self._read(now)
        self.polled_at = now

    def set_leds(self, leds: int) -> None:
        if self.is_live and (leds != self.leds or self.polled_at >= self.repeat_leds_at):
            self.leds = leds
            self.repeat_leds_at = self.polled_at + LED_REPEAT_INTERVAL
            self.send(protocol.leds_command(leds))

    def send(self, command: bytes) -> None:
        """Send a command only to our own sketch, because another might take it for one of its."""
        if self.is_live and self.format is OWN_PROTOCOL:
            self._write(command)

    def close(self, problem: Problem | None = None) -> None:
        """Close the port, and keep the reason, if any, for the player."""
        self.set_leds(0)
        if self.is_open:
            self.worker.submit(self.port.close)
        elif self.state is State.OPENING:
            job = self.job
            self.worker.submit(lambda: job.result().close())
        self.state = State.CLOSED
        self.problem = problem
        self.retry_at = self.polled_at + RETRY_INTERVAL

    # ---- For controller set-up ----

    @property
    def needs_set_up(self) -> bool:
        if self.is_live:
            is_plain = self.format.kind is FormatKind.PLAIN_NUMBERS
            return is_plain and not self.known_boards.sketch(self.board, self.format.key).calibrated
        if not self.is_open or self.is_on_trial or self.search.decoder.has_seen_newer_protocol:
            return False
        if self.problem:
            return self.problem.set_up_may_help
        if isinstance(self.search, SetUpBaudSearch):
            return True
        # A board that has a calibration gets the whole timeout, as it may only be greeting us.
        return self.search.is_receiving_unknown_stream and not self.known_boards.calibrations(
            self.board
        )

    @property
    def is_on_trial(self) -> bool:
        return self.was_opened_automatically and not self.is_live

    @property
    def is_connecting(self) -> bool:
        """Return whether the player has asked for this board, and it has yet to show its sketch."""
        return not (self.is_closed or self.is_live or self.was_opened_automatically or self.problem)

    @property
    def encodings(self) -> Sequence[Encoding]:
        if self.search.decoder.format is OWN_PROTOCOL:
            return ("ours",)
        if self.settings.format == FIRMATA:
            return ("firmata",)
        return ("hex", "lines", "run-on", "bytes")

    def claim(self) -> None:
        self.was_opened_automatically = False
        self.only_key = ""

    def listen_for_set_up(self) -> None:
        is_format_unknown = not self.is_live and len(self.encodings) > 1
        if is_format_unknown and not isinstance(self.search, SetUpBaudSearch):
            is_baud_known = self.search.has_received_text or self.search.trusts_first_attempt
            baud = self.search.baud if is_baud_known else TUTORIAL_BAUD
            self.search = make_set_up_search(self.known_boards, self.board, self.settings, baud)
            self.search.restart(self.polled_at)

    def keep_baud(self) -> None:
        if isinstance(self.search, SetUpBaudSearch):
            self.search.keep_baud()

    def restart(self, calibration: SketchCalibration | None = None) -> None:
        self._begin_search(make_baud_search(self.known_boards, self.board, self.settings))
        if calibration and self.state is State.SEARCHING:
            # There is no need to wait, and a knob that is now at rest may send nothing more.
            self.search.decoder.confirm(CalibratedDecoder(calibration).format)
            self._go_live(self.polled_at)

    def _begin_search(self, search: BaudSearch) -> None:
        self.search = search
        search.restart(self.polled_at)
        if not self.is_closed:
            self.problem = None
        if self.is_live:
            self.state = State.SEARCHING

    # ---- To and from the worker thread ----

    def _finish_job(self, now: float) -> None:
        try:
            self.port = self.job.result()
        except PORT_ERRORS as error:
            self._on_job_failed(problem_from_error(self.board.device, error), now)
            return
        if self.state is State.OPENING:
            self.problem = None
            self.opened_at = now
            self.search.restart(now)
        else:
            self.search.on_baud_changed(now)
        self.state = State.SEARCHING

    def _on_job_failed(self, failure: Problem, now: float) -> None:
        was_unplugged = self.problem is not None and self.problem.cause is Cause.UNPLUGGED
        if self.is_open and failure.cause is Cause.REFUSED_BAUD and self.search.drop_baud(now):
            self.state = State.SEARCHING
        elif was_unplugged and failure.cause is Cause.MISSING:
            self.close(self.problem)
        else:
            self.close(failure)

    def _change_baud(self) -> None:
        """Change the rate of the open port, because opening it afresh would restart the board."""
        port = self.port
        baud = self.search.baud

        def change() -> Port:
            port.baudrate = baud
            port.reset_input_buffer()
            return port

        self.job = self.worker.submit(change)
        self.state = State.TUNING

    # ---- Reading and writing ----

    def _read(self, now: float) -> None:
        try:
            if now - self.polled_at > STALL:
                self.port.reset_input_buffer()
                self.search.decoder.skip_to_next_line()
                self.stats.last_received_at = now
                return
            self.received = self._read_all_waiting()
        except PORT_ERRORS:
            self.close(Problem(Cause.UNPLUGGED))
            return
        self.baud = self.search.baud
        if self.is_live:
            self._decode(now)
        else:
            self._search_for_readings(now)
        if self.is_open:
            self._send_request(now)

    def _read_all_waiting(self) -> bytes:
        data = b""
        for _ in range(MAX_READS_PER_POLL):
            chunk = self.port.read(READ_SIZE)
            data += chunk
            if len(chunk) < READ_SIZE // 2:  # so that was all
                break
        return data

    def _send_request(self, now: float) -> None:
        is_at_search_baud = self.port.baudrate == self.search.baud
        if not self.requests or self.search.decoder.format is OWN_PROTOCOL or not is_at_search_baud:
            return
        is_due = self.requests.is_due(self.received, now - self.opened_at, live=self.is_live)
        # At a wrong rate the board would hear other letters. In set-up, what looks like a wrong
        # rate may be an answer in raw bytes.
        in_set_up = isinstance(self.search, SetUpBaudSearch)
        if is_due and (self.is_live or in_set_up or not self.search.is_receiving_nonsense):
            self._write(self.requests.message)

    def _write(self, data: bytes) -> None:
        with suppress(*PORT_ERRORS):  # a full port drops it; a lost one shows in the next read
            self.port.write(data)

    def _search_for_readings(self, now: float) -> None:
        self.readings = self.search.feed(self.received, now)
        problem = self.search.problem
        if self.readings:
            self._go_live(now)
            self._on_readings(now)
        elif not problem or (problem.cause is Cause.SILENCE and self.problem == FELL_SILENT):
            pass  # a controller that was playing is waited for
        elif self.was_opened_automatically and problem.may_be_another_device:
            self.close(Problem(Cause.RELEASED))
        else:
            self.problem = problem

    def _go_live(self, now: float) -> None:
        self.state = State.LIVE
        self.problem = None
        self.format = self.search.decoder.format
        self.stats = ReadingStats(now, self.polled_at)
        self.nonsense_bytes = 0
        self.other_lines_since = None

    def _decode(self, now: float) -> None:
        unread_before = self.search.decoder.unrecognised_line_count
        self.readings = self.search.decoder.feed(self.received)
        if self.readings:
            self._on_readings(now)
        elif self.format is OWN_PROTOCOL:
            self._check_for_silence(now)
        elif self.search.decoder.unrecognised_line_count > unread_before:
            self._on_other_lines(now)
        else:
            self._check_for_nonsense(now)

    def _on_readings(self, now: float) -> None:
        self.nonsense_bytes = 0
        self.other_lines_since = None
        self.has_given_readings |= self.search.decoder.is_confirmed
        self.format = self.search.decoder.format
        if self.format.kind is FormatKind.PLAIN_NUMBERS:
            self.known_boards.assign_old_calibration(self.board, self.format.key)
        self.stats.add(self.readings, now)
        self.bursts.add(len(self.readings), now, self.polled_at)
        # A problem keeps its first figure, or the notice would change in every frame.
        if self.bursts.count >= MIN_BURSTS and self.bursts.is_recent(now):
            self.problem = self.problem or Problem(Cause.BURSTS, f"{self.bursts.gap:.1f}")
        elif self.stats.is_slow:
            self.problem = self.problem or Problem(Cause.SLOW, f"{1 / self.stats.rate:.1f}")
        else:
            self.problem = None

    def _check_for_silence(self, now: float) -> None:
        driver_delay = 2 * self.bursts.gap if self.bursts.is_recent(now) else 0
        if now - self.stats.last_received_at > OWN_PROTOCOL_SILENCE + driver_delay:
            self.state = State.SEARCHING
            self.problem = FELL_SILENT
            self.search.restart(now, listen_time=TIMEOUT)  # most likely it was only reset

    def _on_other_lines(self, now: float) -> None:
        """Look for a new sketch, if only other lines have been arriving for some time."""
        if self.other_lines_since is None:
            self.other_lines_since = now
        # A sketch that sends on change may print other things while its knob rests.
        sends_on_change = self.known_boards.sketch(self.board, self.format.key).on_change
        if now - self.other_lines_since >= NEW_SKETCH_AFTER and not sends_on_change:
            search = make_baud_search(self.known_boards, self.board, self.settings, self.only_key)
            self._begin_search(search)
            self.problem = Problem(Cause.UNRECOGNISED)

    def _check_for_nonsense(self, now: float) -> None:
        if not is_text(self.received):
            self.nonsense_bytes += len(self.received)
        if self.search.decoder.is_wrong_format or self.nonsense_bytes > MAX_NONSENSE_BYTES:
            self.state = State.SEARCHING
            self.search.fail_attempt(now)
