"""One board's port: open it, find out what it speaks, read it, and get it back when it goes.

A link changes only here. docs/architecture.md has a diagram of its states.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto

from pong.decoding import protocol
from pong.decoding.baud_search import PATIENCE, BaudSearch
from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.formats import FORMATS
from pong.decoding.lines import P1
from pong.decoding.plausibility import HOBBY_BAUD, is_text
from pong.decoding.problems import Cause, Problem, failure_to_open
from pong.decoding.requests import Requests
from pong.decoding.sketch_calibration import Encoding, SketchCalibration
from pong.decoding.stats import BurstDetector, ReadingStats
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.ports import PORT_ERRORS, Board, Port
from pong.input.controller.source import Source
from pong.options.schema import ControllerOptions
from pong.support.worker import Job, Worker

READ_SIZE, MOST_READS = 4096, 8  # the most bytes in one read, and reads in one frame
MOST_NONSENSE = 200  # bytes since the last reading; then the board has another sketch

# In seconds.
RETRY_EVERY = 0.5
SILENT_AFTER = 0.25  # for our own sketch; another may send only while its knob turns
STALL = 0.25  # between two polls; what piled up meanwhile is stale
REPEAT_LEDS_EVERY = 1  # the box turns them off when the game has gone

FELL_SILENT = Problem(Cause.FELL_SILENT)

Opener = Callable[[Board, int], Port]


class State(Enum):
    CLOSED = auto()
    OPENING = auto()  # the worker is opening the port
    SEARCHING = auto()  # open, with no readings yet
    TUNING = auto()  # the worker is changing the baud rate
    LIVE = auto()  # readings are coming


class SerialConnection(Source):
    port: Port  # while it is open
    job: Job[Port]  # while OPENING or TUNING

    def __init__(
        self, board: Board, opener: Opener, worker: Worker, known_boards: KnownBoards
    ) -> None:
        super().__init__(board)
        self.opener, self.worker, self.known_boards = opener, worker, known_boards
        self.state = State.CLOSED
        self.unasked = False  # then it is let go unless it sends what it did before
        self.problem: Problem | None = None
        self.lumps = BurstDetector()
        self.nonsense = 0  # bytes that were no text, since the last reading
        self.opened_at = self.polled_at = self.retry_at = 0.0
        self.leds, self.leds_due = 0, 0.0
        self.configure(ControllerOptions())

    @property
    def live(self) -> bool:
        return self.state is State.LIVE

    @property
    def is_open(self) -> bool:
        return self.state in (State.SEARCHING, State.TUNING, State.LIVE)

    @property
    def is_sure(self) -> bool:
        """Whether readings are coming that are not just any bytes."""
        return self.live and self.search.decoder.is_sure

    @property
    def trouble(self) -> str:
        return self.problem.words(self.board.device) if self.problem else ""

    @property
    def summary(self) -> str:
        rate = float(f"{self.stats.rate:.2g}")  # a third digit would never stand still
        return (
            f"{self.style.name}, {rate:g} readings a second, {self.search.decoder.damaged} damaged"
        )

    def configure(self, settings: ControllerOptions) -> None:
        self.settings, self.requests = settings, None
        request = settings.request.replace("\\n", "\n").replace("\\r", "\r")
        if set_up := FORMATS[settings.format].set_up:
            self.requests = Requests(set_up, for_each_reading=False)
        elif request:
            self.requests = Requests(request.encode(), for_each_reading=True)
        self.start_over()

    def open(self, board: Board, settings: ControllerOptions, unasked: bool, only: str) -> None:
        """`board` is the same one, perhaps under another name. `only` is a format, if any."""
        self.board, self.unasked, self.lumps = board, unasked, BurstDetector()
        self.configure(settings)
        self._listen(self.known_boards.search(board, settings, only))
        baud = self.search.baud
        self.job, self.state = self.worker.submit(lambda: self.opener(board, baud)), State.OPENING

    def poll(self, now: float) -> None:
        """Once a frame. It never waits."""
        self.received, self.readings = b"", []
        match self.state:
            case State.OPENING | State.TUNING if self.job.done:
                self._take_port(now)
            case State.SEARCHING if self.port.baudrate != self.search.baud:
                self._tune()
            case State.SEARCHING | State.LIVE:
                self._read(now)
        self.polled_at = now

    def light(self, leds: int) -> None:
        if self.live and (leds != self.leds or self.polled_at >= self.leds_due):
            self.leds, self.leds_due = leds, self.polled_at + REPEAT_LEDS_EVERY
            self.send(protocol.leds_command(leds))

    def send(self, command: bytes) -> None:
        """Only to our own sketch: another might take a byte for a command."""
        if self.live and self.style is P1:
            self._write(command)

    def close(self, problem: Problem | None = None) -> None:
        self.light(0)
        if self.is_open:
            self.worker.submit(self.port.close)
        elif self.state is State.OPENING:
            job = self.job
            self.worker.submit(lambda: job.result().close())
        self.state, self.problem = State.CLOSED, problem
        self.retry_at = self.polled_at + RETRY_EVERY

    # ---- For Teach ----

    @property
    def encodings(self) -> Sequence[Encoding]:
        if self.search.decoder.style is P1:
            return ("ours",)
        firmata = self.settings.format == "firmata"
        return ("firmata",) if firmata else ("bytes", "hex", "lines", "run-on")

    def begin_teaching(self) -> None:
        self.unasked = False  # the user has claimed it
        if not self.live and len(self.encodings) > 1:
            baud = self.search.baud if self.search.text or self.search.sure else HOBBY_BAUD
            self._listen(self.known_boards.search(self.board, self.settings, teach_from=baud))

    def hold_baud(self) -> None:
        if self.search.for_teach:
            self.search.stay()

    def start_over(self, lesson: SketchCalibration | None = None) -> None:
        self._listen(self.known_boards.search(self.board, self.settings))
        if lesson and self.state is State.SEARCHING:
            # Teach has just heard it, and a knob that is now at rest may send nothing more.
            self.search.decoder.trust(CalibratedDecoder(lesson).style)
            self._go_live(self.polled_at)

    def _listen(self, search: BaudSearch) -> None:
        self.search = search
        if self.state is not State.CLOSED:
            self.problem = None
        search.begin(self.polled_at)
        if self.live:
            self.state = State.SEARCHING

    # ---- To and from the worker ----

    def _take_port(self, now: float) -> None:
        try:
            self.port = self.job.result()
        except PORT_ERRORS as error:
            failure = failure_to_open(self.board.device, error)
            still_out = self.problem and self.problem.cause is Cause.UNPLUGGED
            if self.is_open and failure.cause is Cause.REFUSED_BAUD and self.search.skip(now):
                self.state = State.SEARCHING
            else:
                self.close(
                    self.problem if still_out and failure.cause is Cause.MISSING else failure
                )
            return
        if self.state is State.OPENING:
            self.problem, self.opened_at = None, now
            self.search.begin(now)
        else:
            self.search.tuned(now)
        self.state = State.SEARCHING

    def _tune(self) -> None:
        """On the open port, because opening it afresh would reset the board again."""
        port, baud = self.port, self.search.baud

        def change() -> Port:
            port.baudrate = baud
            port.reset_input_buffer()
            return port

        self.job, self.state = self.worker.submit(change), State.TUNING

    # ---- Reading ----

    def _read(self, now: float) -> None:
        data = b""
        try:
            if now - self.polled_at > STALL:
                self.port.reset_input_buffer()
                self.search.decoder.skip_to_next_line()
                self.stats.heard_at = now
                return
            for _ in range(MOST_READS):
                data += (chunk := self.port.read(READ_SIZE))
                if len(chunk) < READ_SIZE // 2:  # so that was all
                    break
        except PORT_ERRORS:
            self.close(Problem(Cause.UNPLUGGED))
            return
        self.received, self.baud = data, self.search.baud
        if self.live:
            self._follow(data, now)
        else:
            self._look_for_readings(data, now)
        if self.is_open:
            self._ask(now)

    def _ask(self, now: float) -> None:
        """Never at a baud rate that is plainly wrong, where the board would hear other letters."""
        requests, tuned = self.requests, self.port.baudrate == self.search.baud
        if requests and self.search.decoder.style is not P1 and tuned:
            due = requests.is_due(self.received, self.live, now - self.opened_at)
            if due and (self.live or not self.search.hears_nonsense):
                self._write(requests.message)

    def _write(self, data: bytes) -> None:
        with suppress(*PORT_ERRORS):  # a full port drops it; a lost one shows in the next read
            self.port.write(data)

    def _look_for_readings(self, data: bytes, now: float) -> None:
        self.readings = self.search.feed(data, now)
        found = self.search.problem
        if self.readings:
            self._go_live(now)
            self._note_readings(now)
        elif not found or (found.cause is Cause.SILENCE and self.problem == FELL_SILENT):
            pass  # a box that was playing is waited for
        elif self.unasked and found.is_no_controller:
            self.close(Problem(Cause.LET_GO))
        else:
            self.problem = found

    def _go_live(self, now: float) -> None:
        self.state, self.problem = State.LIVE, None
        self.style = self.search.decoder.style
        self.stats = ReadingStats(now, self.polled_at)

    def _note_readings(self, now: float) -> None:
        self.nonsense, self.style = 0, self.search.decoder.style
        self.stats.note(self.readings, now)
        self.lumps.note(len(self.readings), now, self.polled_at)
        if self.lumps.count > 2 and self.lumps.are_recent(now):
            self.problem = self.problem or Problem(Cause.LUMPS, f"{self.lumps.gap:.1f}")
        elif self.stats.is_slow:
            self.problem = self.problem or Problem(Cause.SLOW, f"{1 / self.stats.rate:.1f}")
        else:
            self.problem = None

    def _follow(self, data: bytes, now: float) -> None:
        decoder = self.search.decoder
        self.readings = decoder.feed(data)
        if self.readings:
            self._note_readings(now)
        elif self.style is P1:
            held_back = 2 * self.lumps.gap if self.lumps.are_recent(now) else 0
            if now - self.stats.heard_at > SILENT_AFTER + held_back:
                self.state, self.problem = State.SEARCHING, FELL_SILENT
                self.search.begin(now, listen_for=PATIENCE)  # most likely it was only reset
        else:
            self.nonsense += 0 if is_text(data) else len(data)
            if decoder.refuses or self.nonsense > MOST_NONSENSE:
                self.state, self.nonsense = State.SEARCHING, 0
                self.search.fail(now)
