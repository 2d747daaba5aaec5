"""One board's serial port: opening it, finding its baud rate, reading it, and losing it.

A `BaudSearch` tries one baud rate after another, until its `decoder` finds readings in the bytes.
If that takes more than `TIMEOUT` seconds, its `problem` says why. A connection has five states:

    From        To          When
    CLOSED      OPENING     The port manager calls `open`
    OPENING     SEARCHING   The worker thread has opened the port
    SEARCHING   TUNING      The baud search wants another rate
    TUNING      SEARCHING   The worker thread has changed the rate
    SEARCHING   LIVE        A reading arrives
    LIVE        SEARCHING   The full sketch goes silent, or the bytes no longer contain readings
    any         CLOSED      The port fails or is unplugged, or `close` is called

For example, an Uno that prints numbers at 9600 baud is opened at 115200. It is silent while it
restarts, and then its bytes are nonsense, so the connection goes through TUNING to 9600. A few
lines later it is LIVE.

A port that the game opened without asking the player is *on trial* until it is LIVE. If it gives no
readings, the device may not be a controller at all, so the port is closed again.

Opening, closing and changing the rate can each take seconds, so a worker thread does them.
Reading never waits. All times are in seconds. source.py describes the inherited attributes, and
the methods that have no docstring here.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum, auto

from pong.decoding import protocol
from pong.decoding.baud_search import TIMEOUT, TUTORIAL_BAUD, BaudSearch, WizardBaudSearch
from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.formats import FIRMATA, FORMATS, OWN_PROTOCOL, FormatKind
from pong.decoding.movement import Movement
from pong.decoding.plausibility import is_text
from pong.decoding.problems import Cause, Problem
from pong.decoding.requests import RequestTimer
from pong.decoding.sketch_calibration import Encoding, SketchCalibration
from pong.decoding.splitters import Row
from pong.decoding.stats import BurstDetector, ReadingStats
from pong.input.controller.connection_log import ConnectionLog
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.port_errors import problem_from_error
from pong.input.controller.ports import PORT_ERRORS, Board, Port
from pong.input.controller.search_plan import make_baud_search, make_wizard_search
from pong.input.controller.source import Source
from pong.options.schema import ControllerOptions
from pong.support.worker import Worker

READ_SIZE = 4096  # bytes
MAX_READS_PER_POLL = 8
# After this many bytes that are neither text nor readings, the baud search starts again.
MAX_NONSENSE_BYTES = 200
# Some USB drivers hold readings back, and then deliver many at once. That is a *burst*.
MIN_BURSTS = 3  # the player is warned after this many

# In seconds:
RETRY_INTERVAL = 0.5  # from closing a port until the port manager may open it again
MAX_OWN_SKETCH_SILENCE = 0.25  # the full sketch sends all the time, so a longer silence is a fault
MAX_POLL_GAP = 0.25  # if the game freezes for longer, the waiting bytes are too old to use
NEW_SKETCH_AFTER = 5  # text with no readings for this long means that the sketch has changed
LED_REPEAT_INTERVAL = 1  # the full sketch turns its LEDs off unless the command is repeated

FELL_SILENT = Problem(Cause.FELL_SILENT)

Opener = Callable[[Board, int], Port]  # a function that opens a board's port at a baud rate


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
    job: Future[Port]  # what the worker thread is doing, while OPENING or TUNING

    def __init__(
        self, board: Board, opener: Opener, worker: Worker, known_boards: KnownBoards
    ) -> None:
        super().__init__(board)
        self.opener = opener
        self.worker = worker
        self.known_boards = known_boards
        self.log = ConnectionLog(board.device)
        self.state = State.CLOSED
        self.was_opened_automatically = False  # that is, without asking the player
        self.only_format_key = ""  # see `open`
        self.bursts = BurstDetector()
        self.has_given_readings = False  # since the port was last opened
        self.nonsense_bytes = 0  # since the last reading
        # When lines of text with no reading in them began to arrive. A reading resets it to None.
        self.unrecognised_since: float | None = None
        self.opened_at = 0.0
        self.polled_at = 0.0
        self.retry_at = 0.0
        self.leds = 0  # which LEDs are lit: 0 is none, 1 the first, 2 the second, and 3 both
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
        """Return whether the connection is LIVE, and its readings are sure to be real ones.

        This differs from `is_live` only for a sketch that sends each reading as one raw byte. Any
        device's bytes would give readings then, so the decoder first checks that they change
        smoothly, as a knob's values do.
        """
        return self.is_live and self.search.decoder.is_confirmed

    @property
    def has_timed_out(self) -> bool:
        """Return whether the search has run out of time, and this opening has given no readings."""
        return self.search.problem is not None and not self.has_given_readings

    @property
    def summary(self) -> str:
        # Round to two digits, such as 497 to 500, so that the number on screen does not flicker.
        rate = float(f"{self.stats.rate:.2g}")
        damaged = self.search.decoder.damaged_line_count
        return f"{self.format.name}, {rate:g} readings per second, {damaged} damaged"

    def configure(self, settings: ControllerOptions) -> None:
        """Apply new settings, and start the search for readings again.

        Some sketches send nothing until the game writes to them. StandardFirmata, an example in the
        Arduino IDE, needs a start command. Others need a request for each reading.
        """
        self.settings = settings
        self.requests: RequestTimer | None = None
        # The player types a line end as two characters, such as a backslash and an n.
        request = settings.request.replace("\\n", "\n").replace("\\r", "\r")
        if start_command := FORMATS[settings.format].start_command:
            self.requests = RequestTimer(start_command, for_each_reading=False)
        elif request:
            self.requests = RequestTimer(request.encode(), for_each_reading=True)
        self.restart()

    def open(
        self,
        board: Board,
        settings: ControllerOptions,
        *,
        is_automatic: bool,
        only_format_key: str = "",
    ) -> None:
        """Begin to open the port. `board` is the same board, but its port may have a new name.

        `is_automatic` means that the player was not asked. If `only_format_key` is a format key,
        the search accepts only that format and `OWN_PROTOCOL`.
        """
        self.board = board
        self.was_opened_automatically = is_automatic
        self.only_format_key = only_format_key
        self.has_given_readings = False
        self.bursts = BurstDetector()
        self.configure(settings)
        self._begin_search(make_baud_search(self.known_boards, board, settings, only_format_key))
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
        self.log.report_problem(self.problem)
        self.polled_at = now

    def set_leds(self, leds: int) -> None:
        if self.is_live and (leds != self.leds or self.polled_at >= self.repeat_leds_at):
            self.leds = leds
            self.repeat_leds_at = self.polled_at + LED_REPEAT_INTERVAL
            self.send(protocol.leds_command(leds))

    def send(self, command: bytes) -> None:
        """Send a command, but only to the full sketch. Another sketch could misunderstand it."""
        if self.is_live and self.format is OWN_PROTOCOL:
            self._write(command)

    def close(self, problem: Problem | None = None) -> None:
        """Close the port, and keep the reason, if any, for the player."""
        self.set_leds(0)
        self.log.report_problem(problem)
        if self.is_open:
            self.log.add("Closed the port.")
            self.worker.submit(self.port.close)
        elif self.state is State.OPENING:
            job = self.job
            self.worker.submit(lambda: job.result().close())
        self.state = State.CLOSED
        self.problem = problem
        self.retry_at = self.polled_at + RETRY_INTERVAL

    # ---- For the wizard ----

    @property
    def needs_wizard(self) -> bool:
        if self.is_live:
            # Lines such as "512,300" can be read without the wizard, but the game can only guess
            # which numbers are knobs, and where their ends are.
            return self.format.kind is FormatKind.PLAIN_NUMBERS
        # The wizard cannot help with a later version of the full sketch. That needs a newer game.
        if not self.is_open or self.is_on_trial or self.search.decoder.has_seen_newer_protocol:
            return False
        if self.problem:
            return self.problem.wizard_may_help
        if isinstance(self.search, WizardBaudSearch):
            return True  # the wizard has begun listening to this board, and has not finished
        if not self.search.is_receiving_unknown_stream:
            return False
        # Bytes keep coming that give no readings. If the board has been set up before, they may
        # be only its start-up message, so wait until the search reports a problem.
        return not self.known_boards.calibrations(self.board)

    @property
    def is_on_trial(self) -> bool:
        return self.was_opened_automatically and not self.is_live

    @property
    def is_connecting(self) -> bool:
        """Return whether the player chose this board, and it has no readings or problem yet."""
        return not (self.is_closed or self.is_live or self.was_opened_automatically or self.problem)

    @property
    def encodings(self) -> Sequence[Encoding]:
        if self.search.decoder.format is OWN_PROTOCOL:
            return ("ours",)  # the lines of the full sketch
        if self.settings.format == FIRMATA:
            return ("firmata",)
        # The format is unknown. It could be lines of hexadecimal numbers, lines of decimal
        # numbers, text with no line ends, or raw bytes from Serial.write().
        return ("hex", "lines", "run-on", "bytes")

    def end_trial(self) -> None:
        """End the trial, because the player has asked to set this board up. Accept any format."""
        self.was_opened_automatically = False
        self.only_format_key = ""

    def listen_for_wizard(self) -> None:
        """If the format is unknown, change to a search that accepts raw bytes as well as text."""
        is_format_unknown = not self.is_live and len(self.encodings) > 1
        if is_format_unknown and not isinstance(self.search, WizardBaudSearch):
            # `trusts_first_attempt` means that the search began at a rate that worked before,
            # or that the player chose.
            # If no rate is known, begin at 9600, which most tutorials use.
            is_baud_known = self.search.has_received_text or self.search.trusts_first_attempt
            baud = self.search.baud if is_baud_known else TUTORIAL_BAUD
            self.search = make_wizard_search(self.known_boards, self.board, self.settings, baud)
            self.search.restart(self.polled_at)

    def keep_baud(self) -> None:
        if isinstance(self.search, WizardBaudSearch):
            self.search.keep_baud()

    def restart(self, calibration: SketchCalibration | None = None) -> None:
        search = make_baud_search(
            self.known_boards, self.board, self.settings, is_sketch_certain=bool(calibration)
        )
        self._begin_search(search)
        if calibration and self.state is State.SEARCHING:
            # The wizard has just seen this calibration work, so go LIVE without waiting for a
            # reading. Some sketches would send none until the knob is turned again.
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
        """Take the result of the worker thread, which has opened the port or changed its rate."""
        try:
            self.port = self.job.result()
        except PORT_ERRORS as error:
            self._on_job_failed(problem_from_error(self.board.device, error), now)
            return
        self.log.sample = b""
        if self.state is State.OPENING:
            self.log.add(f"Opened at {self.port.baudrate} baud.")
            self.problem = None
            self.opened_at = now
            self.search.restart(now)
        else:
            self.search.on_baud_changed(now)
        self.state = State.SEARCHING

    def _on_job_failed(self, failure: Problem, now: float) -> None:
        """Try another baud rate if the port only refused this one. Otherwise close the port."""
        was_unplugged = self.problem is not None and self.problem.cause is Cause.UNPLUGGED
        if self.is_open and failure.cause is Cause.REFUSED_BAUD and self.search.drop_baud(now):
            self.state = State.SEARCHING
        elif was_unplugged and failure.cause is Cause.MISSING:
            self.close(self.problem)  # "unplugged" tells the player more than "no such port"
        else:
            self.close(failure)

    def _change_baud(self) -> None:
        """Change the rate of the open port, because opening it afresh would restart the board."""
        port = self.port
        baud = self.search.baud
        self.log.add(f"Trying {baud} baud, after no readings at {port.baudrate}.", with_sample=True)

        def change() -> Port:
            port.baudrate = baud
            port.reset_input_buffer()
            return port

        self.job = self.worker.submit(change)
        self.state = State.TUNING

    # ---- Reading and writing ----

    def _read(self, now: float) -> None:
        try:
            if now - self.polled_at > MAX_POLL_GAP:
                self.port.reset_input_buffer()
                self.search.decoder.skip_to_next_line()
                self.stats.last_received_at = now  # the game was frozen; the board was not silent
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
            if len(chunk) < READ_SIZE // 2:  # a small chunk means that nothing more is waiting
                break
        return data

    def _send_request(self, now: float) -> None:
        """Write the request or the start command, if the sketch needs one and it is time to."""
        is_at_search_baud = self.port.baudrate == self.search.baud
        if not self.requests or self.search.decoder.format is OWN_PROTOCOL or not is_at_search_baud:
            return
        is_due = self.requests.is_due(self.received, now - self.opened_at, live=self.is_live)
        # Nonsense usually means a wrong baud rate. The board would then receive a garbled request,
        # so send none. The wizard is the exception: there, it may be an answer in raw bytes.
        in_wizard = isinstance(self.search, WizardBaudSearch)
        if is_due and (self.is_live or in_wizard or not self.search.is_receiving_nonsense):
            self._write(self.requests.message)

    def _write(self, data: bytes) -> None:
        # If the port's buffer is full, the data is dropped. If the board has been unplugged,
        # the next read fails too, and that closes the port.
        with suppress(*PORT_ERRORS):
            self.port.write(data)

    def _search_for_readings(self, now: float) -> None:
        self.log.keep_sample(self.received)
        self.readings = self.search.feed(self.received, now)
        problem = self.search.problem
        if self.readings:
            self._go_live(now)
            self._on_readings(now)
        elif not problem or (problem.cause is Cause.SILENCE and self.problem == FELL_SILENT):
            # Keep searching. If the full sketch worked and then went silent, the port stays open
            # and the message stays the same, because the sketch will probably start again.
            pass
        elif self.was_opened_automatically and problem.may_be_another_device:
            self.close(Problem(Cause.FAILED_TRIAL))
        else:
            self.problem = problem

    def _go_live(self, now: float) -> None:
        self.state = State.LIVE
        self.problem = None
        self._take_format()
        message = f"Readings arrive at {self.search.baud} baud: {self.format.name}."
        self.log.add(message, with_sample=bool(self.log.sample))
        self.log.sample = b""
        self.stats = ReadingStats(now, last_poll=self.polled_at)
        self.nonsense_bytes = 0
        self.unrecognised_since = None

    def _decode(self, now: float) -> None:
        """Decode the bytes of a LIVE connection. If they have no readings, check what is wrong."""
        unrecognised_before = self.search.decoder.unrecognised_line_count
        self.readings = self.search.decoder.feed(self.received)
        if self.readings:
            self._on_readings(now)
        elif self.format is OWN_PROTOCOL:
            self._check_for_silence(now)
        elif self.search.decoder.unrecognised_line_count > unrecognised_before:
            self._on_unrecognised_lines(now)
        else:
            self._check_for_nonsense(now)

    def _on_readings(self, now: float) -> None:
        """Update the statistics, and warn the player if readings come in bursts or too slowly."""
        self.nonsense_bytes = 0
        self.unrecognised_since = None
        self.has_given_readings |= self.search.decoder.is_confirmed
        self._take_format()
        if not self.readings:
            return
        if self.format.kind in (FormatKind.PLAIN_NUMBERS, FormatKind.BUILT_IN):
            self._follow_movements(now)
        self.stats.add(self.readings, now)
        self.bursts.add(len(self.readings), now, self.polled_at)
        # Each warning includes a number of seconds. An existing warning is kept as it is, so that
        # the number on screen does not change in every frame.
        if self.bursts.count >= MIN_BURSTS and self.bursts.is_recent(now):
            self.problem = self.problem or Problem(Cause.BURSTS, f"{self.bursts.gap:.1f}")
        elif self.stats.is_slow:
            self.problem = self.problem or Problem(Cause.SLOW, f"{1 / self.stats.rate:.1f}")
        else:
            self.problem = None

    def _take_format(self) -> None:
        """Take the format of the latest reading, which is a new one if the sketch has changed."""
        is_new = self.search.decoder.format.key != self.format.key
        self.format = self.search.decoder.format
        if is_new:
            self.movements = {}
        if is_new and self.format.row:
            self._use_old_calibration(self.format.row)

    def _use_old_calibration(self, row: Row) -> None:
        """Go over to an earlier release's calibration of these plain numbers, if there is one."""
        key, baud = self.format.key, self.search.baud
        if calibration := self.known_boards.finish_old_calibration(self.board, key, row, baud):
            self.readings = []  # they were decoded without it
            self.restart(calibration)

    def _follow_movements(self, now: float) -> None:
        # Some sketches print the two knobs on separate lines, so the last two readings cover both.
        for reading in self.readings[-2:]:
            for index, value in enumerate(reading.knobs):
                if value is None:
                    continue
                if index not in self.movements:
                    self.movements[index] = Movement(value, self.format.scales[index], now)
                self.movements[index].add(value, now)

    def _check_for_silence(self, now: float) -> None:
        """Go back to SEARCHING if the full sketch has stopped sending."""
        # The silence between two bursts is not the sketch's fault, so allow for two such gaps.
        burst_allowance = 2 * self.bursts.gap if self.bursts.is_recent(now) else 0
        if now - self.stats.last_received_at > MAX_OWN_SKETCH_SILENCE + burst_allowance:
            self.state = State.SEARCHING
            self.problem = FELL_SILENT
            # The board was probably only reset, so stay at this baud rate for longer than usual.
            self.search.restart(now, listen_time=TIMEOUT)

    def _on_unrecognised_lines(self, now: float) -> None:
        """Search for a new format, if text with no readings has been arriving for some time."""
        if self.unrecognised_since is None:
            self.unrecognised_since = now
        # For a sketch that sends on change, a long time with only other text, such as debugging
        # messages, is normal.
        sends_on_change = self.known_boards.sketch(self.board, self.format.key).on_change
        if now - self.unrecognised_since >= NEW_SKETCH_AFTER and not sends_on_change:
            search = make_baud_search(
                self.known_boards, self.board, self.settings, self.only_format_key
            )
            self._begin_search(search)
            self.problem = Problem(Cause.UNRECOGNISED)

    def _check_for_nonsense(self, now: float) -> None:
        """Try the search's next baud rate or decoder, if the bytes no longer fit this one."""
        if not is_text(self.received):
            self.nonsense_bytes += len(self.received)
        if self.search.decoder.is_wrong_format or self.nonsense_bytes > MAX_NONSENSE_BYTES:
            self.state = State.SEARCHING
            self.search.fail_attempt(now)
