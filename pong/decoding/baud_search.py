"""Finds a board's baud rate, by trying one rate after another until knob readings arrive.

The search never touches the port. `SerialConnection` reads the port, passes the bytes to `feed`,
and sets the port to the search's `baud`. The search listens at each rate for a short time:

    What arrives                What the search does
    bytes that are not text     The rate is wrong, so it tries the next one
    text, but no readings       The rate is right, so it stays there
    nothing                     It has learned nothing, so it tries the two likeliest rates in turn

All times are in seconds.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from pong.decoding.decoder import Decoder
from pong.decoding.plausibility import (
    BYTES_TO_JUDGE_SMOOTHNESS,
    MIN_BYTES,
    could_be_wrong_baud,
    is_smooth,
    is_text,
)
from pong.decoding.problems import Cause, Problem
from pong.decoding.protocol import Reading

# The likeliest come first. Rates below 4800 are left out, because some boards take 1200 or 2400
# as the signal to stop their sketch and wait for an upload.
BAUD_RATES = (
    115200, 9600, 57600, 250000, 38400, 19200, 230400, 500000, 1000000, 74880, 4800, 2000000,
)  # fmt: skip
TUTORIAL_BAUD = 9600  # what nearly every tutorial puts in Serial.begin
RATES_TRIED_FOR_TEXT = 6  # before bytes that are not text may be taken for raw bytes

# In seconds:
LISTEN_TIME = 0.75  # at one baud rate, before trying the next
# While a board is silent, the time at each rate doubles, up to this. An Arduino Nano Every restarts
# whenever the rate changes, so it needs long enough to start its sketch again.
MAX_LISTEN_TIME = 3
TIMEOUT = 5  # before a problem is reported; an Uno can be silent for 4 after its port is opened
# A *greeting* is what a sketch prints once when it starts, such as "Ready".
GREETING_GAP = 2.5  # after this much silence, any earlier bytes are taken to be a greeting
STREAM_GAP = 0.6  # a *stream* is bytes that keep arriving, with no gap longer than this
# A wrong rate gives bytes such as 0x00 and 0xFF. So does a knob that is sent as a raw byte, while
# the player holds it at one end. If such bytes last longer than this, the rate is taken as wrong.
MAX_TIME_AT_KNOB_END = 2

KEPT_BYTES = 64  # the latest ones, by which a rate is judged
MAX_GREETING_LINES = 3  # a board that has printed more lines than this is not reported as silent


class Attempt(NamedTuple):
    """One way to try to read a board: a baud rate, and the decoder to use at that rate."""

    baud: int
    make_decoder: Callable[[], Decoder]
    # True if the decoder expects raw bytes. Then bytes that are not text do not mean a wrong rate.
    is_binary: bool = False


class BaudSearch:
    """Goes through some attempts until one gives readings, and says what is wrong if none does."""

    def __init__(
        self,
        attempts: Sequence[Attempt],
        *,
        trusts_first_attempt: bool = False,
        sends_on_change: bool = False,
        check_first: Attempt | None = None,
        first_listen_time: float = LISTEN_TIME,
    ) -> None:
        """Make a search through `attempts`, which are in order with the likeliest first.

        Set `trusts_first_attempt` if the first rate worked last time, or the player chose it.
        The search then stays at that rate while the board is silent. `check_first` is an attempt
        that comes before all the others, and is never returned to.
        """
        self.attempts = attempts
        self.check_first = check_first
        self.attempt = check_first or attempts[0]
        self.trusts_first_attempt = trusts_first_attempt
        self.sends_on_change = sends_on_change
        self.first_listen_time = first_listen_time
        self.restart(0)

    @property
    def baud(self) -> int:
        """Return the rate that the port should be at."""
        return self.attempt.baud

    @property
    def is_receiving_nonsense(self) -> bool:
        """Return whether the latest bytes at this rate are something other than text."""
        return not is_text(self.recent)

    @property
    def has_received_text(self) -> bool:
        """Return whether enough text has arrived at this rate to be sure that it is right."""
        has_whole_line = b"\n" in self.recent and bool(self.recent.strip())
        is_enough = len(self.recent) >= MIN_BYTES or has_whole_line
        return self._had_text or (is_enough and not self.is_receiving_nonsense)

    @property
    def is_receiving_unknown_stream(self) -> bool:
        """Return whether bytes have kept coming for so long that a reading was due by now."""
        if 0 < len(self.failed) < RATES_TRIED_FOR_TEXT and not self.has_received_text:
            return False  # it may still turn out to be text, at one of the next rates
        return self.last_received_at - self.stream_began_at >= LISTEN_TIME

    def restart(self, now: float, listen_time: float = 0) -> None:
        """Start again from the attempt that the search had reached.

        Give a `listen_time` to stay on that attempt for longer than usual.
        """
        self.report_problem_at = now + TIMEOUT
        self.last_received_at = -inf  # when the latest bytes arrived
        self.stream_began_at = inf
        self.failed: list[Attempt] = []  # the attempts that gave nonsense
        self.listen_time = LISTEN_TIME
        self.problem: Problem | None = None
        self.on_baud_changed(now, listen_time or self.first_listen_time)

    def on_baud_changed(self, now: float, listen_time: float = 0) -> None:
        """Start listening afresh, because any earlier bytes were received at another rate."""
        self.decoder = self.attempt.make_decoder()
        self.switch_at = now + (listen_time or self.listen_time)
        self.recent = b""  # the latest bytes of this listening period, which ends at `switch_at`
        self._had_text = False  # in an earlier listening period at this rate

    def feed(self, data: bytes, now: float) -> list[Reading]:
        """Take the bytes just read from the port, even if there are none. Return any readings."""
        if readings := self.decoder.feed(data):
            return readings
        if data:
            if now - self.last_received_at > STREAM_GAP:
                self.stream_began_at = now
            self.recent = (self.recent + data)[-KEPT_BYTES:]
            self.last_received_at = now
        self._choose_attempt(now)
        if now >= self.report_problem_at:
            self.problem = self._diagnose(now)
        return []

    def fail_attempt(self, now: float) -> None:
        """Move on, because this attempt gives nonsense. After the last, start from the first."""
        if self.attempt is not self.check_first:
            self.failed.append(self.attempt)
        if len(self.failed) >= len(self.attempts):
            self.failed = []
        self._switch_to(self._remaining()[0], now)

    def drop_baud(self, now: float) -> bool:
        """Leave out a rate that the port refuses. Return whether there is another to try."""
        others = [attempt for attempt in self.attempts if attempt.baud != self.baud]
        if not others:
            return False
        self.attempts = others
        self.failed = [attempt for attempt in self.failed if attempt in others]
        remaining = self._remaining()
        self._switch_to(remaining[0] if remaining else others[0], now)
        return True

    def keep_baud(self) -> None:
        """Stay with this attempt, whatever arrives."""
        self.attempts = [self.attempt]

    def _choose_attempt(self, now: float) -> None:
        """Stay with this attempt or move to another, depending on what has arrived."""
        time_is_up = now >= self.switch_at
        can_judge = time_is_up or len(self.recent) >= MIN_BYTES
        is_garbled = can_judge and self.is_receiving_nonsense and not self.attempt.is_binary
        if self.decoder.is_wrong_format or is_garbled:
            self.fail_attempt(now)
        elif time_is_up:
            self._wait_or_switch(now)

    def _wait_or_switch(self, now: float) -> None:
        """End a listening period that gave no nonsense. Stay if it gave text, or else move on."""
        self._had_text = self.has_received_text or (self.attempt.is_binary and bool(self.recent))
        self.recent = b""
        self.switch_at = now + LISTEN_TIME
        if self._had_text:
            return
        if now - self.last_received_at > GREETING_GAP:
            # Some boards print start-up messages at another rate than their sketch uses. That
            # can make the right rate fail, so every rate gets another chance.
            self.failed = []
        remaining = self._remaining()
        keeps_to_first = self.trusts_first_attempt and not self.failed
        likeliest = remaining[:1] if keeps_to_first else remaining[:2]
        others = [attempt for attempt in likeliest if attempt != self.attempt]
        if others:
            self.listen_time = min(2 * self.listen_time, MAX_LISTEN_TIME)
            self._switch_to(others[0], now)

    def _remaining(self) -> list[Attempt]:
        """Return the attempts that have not failed, the likeliest first."""
        return [attempt for attempt in self.attempts if attempt not in self.failed]

    def _switch_to(self, attempt: Attempt, now: float) -> None:
        self.attempt = attempt
        self.on_baud_changed(now)

    def _diagnose(self, now: float) -> Problem:
        """Return the likeliest reason why there have been no readings."""
        if self.decoder.has_seen_newer_protocol:
            return Problem(Cause.NEWER_SKETCH)  # our own sketch, but from a later release
        is_quiet = now - self.last_received_at > GREETING_GAP
        # A few bytes with no reading are no fault: the first line to arrive is always dropped,
        # since its beginning may be missing.
        is_unreadable = (
            self.decoder.unrecognised_line_count or self.failed or self.is_receiving_unknown_stream
        )
        if self.sends_on_change and (is_quiet or not is_unreadable):
            # Nothing is wrong: the player only has to turn a knob.
            return Problem(Cause.WAITING_FOR_TURN)
        if is_quiet and self.decoder.unrecognised_line_count <= MAX_GREETING_LINES:
            return Problem(Cause.SILENCE)
        return Problem(Cause.UNRECOGNISED)


class WizardBaudSearch(BaudSearch):
    """The search during the wizard, when the game does not yet know what a sketch sends.

    The sketch may send raw bytes, so bytes that are not text do not prove that the rate is wrong.
    A rate fails only if its bytes are not smooth: they jump about, as a knob's values never do.
    A rate also fails if it gives only bytes such as 0x00 and 0xFF for `MAX_TIME_AT_KNOB_END`.

    But text from a faster board can be smooth too: at 9600, lines that are sent at 115200 arrive
    as FD FD FE FD. So a search that begins at 9600 first tries the likeliest rates for text.
    """

    def restart(self, now: float, listen_time: float = 0) -> None:
        super().restart(now, listen_time)
        # A sketch that waits for a request would not answer at the other rates.
        self.wants_text = self.baud == TUTORIAL_BAUD and self.trusts_first_attempt

    def on_baud_changed(self, now: float, listen_time: float = 0) -> None:
        super().on_baud_changed(now, listen_time)
        self.plausible_at = now  # when the bytes last looked as if they could be a knob's

    def _choose_attempt(self, now: float) -> None:
        began_at = self.report_problem_at - TIMEOUT  # when `restart` was last called
        has_heard_nothing = self.last_received_at < began_at
        if has_heard_nothing and not self.trusts_first_attempt:
            # In the wizard, `trusts_first_attempt` is False only for a sketch that waits for a
            # request. That sketch may be silent because the request goes out at the wrong rate,
            # so try another rate too.
            super()._choose_attempt(now)
            return
        latest = self.recent[-BYTES_TO_JUDGE_SMOOTHNESS:]
        is_binary = len(latest) >= MIN_BYTES and not is_text(latest)
        if self.wants_text and len(self.attempts) > 1:
            self._look_for_text(now, is_binary=is_binary)
            return
        is_quiet = now - self.last_received_at > LISTEN_TIME
        if not is_binary or is_quiet or not could_be_wrong_baud(latest):
            self.plausible_at = now
        if is_binary and (now - self.plausible_at >= MAX_TIME_AT_KNOB_END or not is_smooth(latest)):
            self.fail_attempt(now)

    def _look_for_text(self, now: float, *, is_binary: bool) -> None:
        """Leave any rate that does not give text. If none will, go back to the first rate."""
        is_quiet = now - self.last_received_at > GREETING_GAP
        if is_binary:
            # At 115200, a board gives only zeros if its rate is 9600 or less.
            is_board_slow = self.baud == BAUD_RATES[0] and not any(self.recent)
            is_last = len(self.failed) + 1 >= min(RATES_TRIED_FOR_TEXT, len(self.attempts))
            if is_board_slow or is_last:
                self.wants_text = False
                self._return_to_first(now)
            else:
                self.fail_attempt(now)
        elif is_quiet and self.failed and not self.has_received_text:
            self._return_to_first(now)  # the knob has stopped, so this rate cannot be judged

    def _return_to_first(self, now: float) -> None:
        self.failed = []
        self._switch_to(self.attempts[0], now)
