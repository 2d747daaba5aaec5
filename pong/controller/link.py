"""One board's port: open it, find out what it speaks, read it, and get it back when it goes."""

from collections.abc import Callable
from contextlib import suppress
from math import exp, inf

from pong.controller import protocol
from pong.controller.parser import AUTO, OURS, RAW_FORMATS, Parser, is_text
from pong.controller.ports import PORT_ERRORS, Board, Job, Port, Worker
from pong.controller.problems import Cause, Problem, failure_to_open, problem
from pong.controller.protocol import Reading

HOBBY_BAUD = 9600
READ_SIZE, MOST_READS = 4096, 8  # the most bytes in one read, and reads in one frame

# In seconds.
RETRY_EVERY = 0.5
LISTEN_FOR = 0.75  # at one baud rate, before trying the other
PATIENCE = 5  # an Uno resets when it is opened, and can say nothing for 4
SILENT_AFTER = 0.25  # or five readings of a slow sketch
SLOWEST = 2.5  # between two readings
STALL = 0.25  # between two polls; what piled up meanwhile is stale
REPEAT_LEDS_EVERY = 1  # the box turns them off when the game has gone

Opener = Callable[[Board, int], tuple[Board, Port]]


class Link:
    def __init__(self, board: Board, opener: Opener, worker: Worker) -> None:
        self.board = board
        self.opener = opener
        self.worker = worker
        self.port: Port | None = None  # None while it is closed, or with the worker
        self.job: Job[tuple[Board, Port]] | None = None
        self.problem: Problem | None = None
        self.readings: list[Reading] = []  # from the latest poll
        self.stranger = False  # it has spoken something else, and no readings since
        self.live = False
        self.live_since = self.heard_at = -inf
        self.polled_at = self.retry_at = 0.0
        self.rate = self._recent_readings = self._recent_seconds = 0.0
        self.leds, self.leds_due = 0, 0.0
        self.reopened = False  # whether the job is an opening, and not only a change of baud rate
        self.listen(AUTO, None)

    @property
    def summary(self) -> str:
        rate = float(f"{self.rate:.2g}")  # a third digit would never stand still
        return f"{self.parser.format}, {rate:.0f} readings a second, {self.parser.damaged} damaged"

    def listen(self, format: str, baud: int | None, fallback: str | None = None) -> None:
        """Start over with this format. `fallback` is a raw one, for when no text is found."""
        self.format, self.fixed_baud, self.fallback = format, baud, fallback
        usual = [HOBBY_BAUD] if format in RAW_FORMATS else [protocol.BAUD, HOBBY_BAUD]
        self.bauds = [baud] if baud else usual  # the first is the one in use
        self.parser = Parser(format)
        self.problem = None
        self._begin_search(self.polled_at)

    def poll(self, now: float, plugged_in: bool = True) -> None:
        """Never waits."""
        self.readings = []
        if self.job and self.job.done:
            self._take_port(self.job, now)
        elif self.port and self.port.baudrate != self.bauds[0]:
            self._change_baud(self.port)
        elif self.port:
            self._read(self.port, now)
        elif not self.job and plugged_in and now >= self.retry_at:
            self.job = self.worker.submit(lambda: self.opener(self.board, self.bauds[0]))
            self.reopened = True
        self.polled_at = now

    def light(self, leds: int) -> None:
        if self.live and (leds != self.leds or self.polled_at >= self.leds_due):
            self.leds, self.leds_due = leds, self.polled_at + REPEAT_LEDS_EVERY
            self.send(protocol.leds_command(leds))

    def send(self, command: bytes) -> None:
        """Only our own sketch is ever written to: another might take a byte for an order."""
        if self.port and self.live and self.parser.format == OURS:
            with suppress(*PORT_ERRORS):  # a full port drops it; a lost one shows in the next read
                self.port.write(command)

    def close(self) -> None:
        self.light(0)
        if port := self.port:
            self.worker.submit(port.close)
        elif job := self.job:
            self.worker.submit(lambda: job.result()[1].close())
        self.port = self.job = None
        self.live = False

    # ---- To and from the worker ----

    def _take_port(self, job: Job[tuple[Board, Port]], now: float) -> None:
        self.job = None
        try:
            self.board, self.port = job.result()
        except PORT_ERRORS as error:
            failure = failure_to_open(self.board.device, error)
            still_out = self.problem and self.problem.cause is Cause.UNPLUGGED
            if not (still_out and failure.cause is Cause.MISSING):
                self.problem = failure
            self.retry_at = now + RETRY_EVERY
            return
        self.parser = Parser(self.format)
        self.switch_at = now + LISTEN_FOR
        if self.reopened:
            self.problem = None
            self._begin_search(now)

    def _change_baud(self, port: Port) -> None:
        """On the open port, because opening it afresh would reset the board again."""
        baud = self.bauds[0]

        def change() -> tuple[Board, Port]:
            try:
                port.baudrate = baud
                port.reset_input_buffer()
            except PORT_ERRORS:
                port.close()
                raise
            return self.board, port

        self.port, self.job, self.reopened = None, self.worker.submit(change), False

    # ---- Reading ----

    def _read(self, port: Port, now: float) -> None:
        data = b""
        try:
            if now - self.polled_at > STALL:
                port.reset_input_buffer()
                self.parser.skip_to_next_line()
                self.heard_at = now
                return
            for _ in range(MOST_READS):
                if not (chunk := port.read(READ_SIZE)):
                    break
                data += chunk
        except PORT_ERRORS:
            self.live = False
            self.close()
            self.problem = problem(Cause.UNPLUGGED, self.board.device)
            self.retry_at = now + RETRY_EVERY
            return
        self.readings = self.parser.feed(data)
        if self.readings:
            self._note_readings(now)
        elif not self.live:
            self._search(data, now)
        elif now - self.heard_at > max(SILENT_AFTER, min(SLOWEST, 5 / self.rate)):
            self.problem = problem(Cause.FELL_SILENT, self.board.device)
            self.parser.format = self.format  # it may come back with another sketch
            self._begin_search(now)
            self.switch_at = now + PATIENCE  # but most likely it was reset, and keeps its baud rate

    def _note_readings(self, now: float) -> None:
        if not self.live:
            # One reading, a silence and another: that is a sketch with a long delay().
            if not (self.heard_at == self.live_since and now - self.heard_at < SLOWEST):
                self.heard_at = self.polled_at
            self.live, self.live_since, self.problem = True, now, None
            self._recent_readings = self._recent_seconds = 0
        elapsed = max(now - self.heard_at, 1e-4)
        kept = exp(-elapsed)  # an average over about the last second
        self._recent_readings = self._recent_readings * kept + len(self.readings)
        self._recent_seconds = self._recent_seconds * kept + elapsed
        self.rate = self._recent_readings / self._recent_seconds
        self.heard_at = now

    # ---- Finding out what it speaks ----

    def _begin_search(self, now: float) -> None:
        self.live = False
        self.give_up_at, self.switch_at = now + PATIENCE, now + LISTEN_FOR
        self.heard = b""  # the end of what has come at this baud rate
        self.failed: dict[int, bytes] = {}  # the same, for each rate that gave no reading

    def _search(self, data: bytes, now: float) -> None:
        self.heard = (self.heard + data)[-64:]
        if now >= self.switch_at:
            self.switch_at = now + LISTEN_FOR
            if self.heard:
                self.failed[self.bauds[0]] = self.heard
            a_line = self.parser.last_text or (b"\n" in self.heard and self.heard.strip())
            right_baud = a_line and is_text(self.heard)
            self.heard = b""
            if not right_baud and self.fallback and len(self.failed) == len(self.bauds):
                self.listen(self.fallback, self.fixed_baud)
            elif not right_baud:
                self.bauds = self.bauds[1:] + self.bauds[:1]
            if now >= self.give_up_at and (self.failed or not self.problem):
                self.problem = self._diagnose()

    def _diagnose(self) -> Problem:
        device = self.board.device
        if self.problem and self.problem.cause is Cause.UNKNOWN_FORMAT:
            return self.problem  # one example of what it sends is enough
        if self.parser.newer_sketch:
            return problem(Cause.NEWER_SKETCH, device)
        if self.parser.last_text:
            return problem(Cause.UNKNOWN_FORMAT, device, repr(self.parser.last_text[:30]))
        if any(map(is_text, self.failed.values())):
            return problem(Cause.UNKNOWN_FORMAT, device, "bytes that do not form lines")
        if self.failed:
            return problem(Cause.WRONG_BAUD, device, " or ".join(map(str, sorted(self.bauds))))
        return problem(Cause.SILENCE, device)
