"""Finding the baud rate at which a board makes sense. Bytes and the time go in; no port does.

The link gives it whatever arrives, and keeps the port at `baud`, until there are readings. Nonsense
moves it on to the next rate, text keeps it where it is, and silence makes it try the likeliest two.
"""

import re
from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from pong.decoding.decoder import Decoder
from pong.decoding.plausibility import (
    ENOUGH_BYTES,
    FEWEST_BYTES,
    WRONG_BAUD_BYTES,
    is_smooth,
    is_text,
)
from pong.decoding.problems import Cause, Problem
from pong.decoding.protocol import Reading
from pong.decoding.splitters import LONGEST_LINE

# In seconds.
LISTEN_FOR = 0.75  # at one baud rate, before trying the next
LONGEST_WAIT = 3  # that grows to this, because each change of rate restarts a Nano Every
PATIENCE = 5  # an Uno resets when it is opened, and can say nothing for 4
LULL = 2.5  # after so long with nothing, whatever came before was only a greeting
SMEARS_FOR = 2  # a knob at the end of its turn sends 00 or FF too, but not for long

KEPT_BYTES = 64
LONGEST_GREETING = 3  # lines


class Attempt(NamedTuple):
    baud: int
    decoder: Callable[[], Decoder]
    raw: bool = False  # it expects no text, so its decoder says what is nonsense


class BaudSearch:
    def __init__(
        self,
        attempts: Sequence[Attempt],
        sure: bool = False,
        may_rest: bool = False,
        first_wait: float = LISTEN_FOR,
        for_teach: bool = False,
    ) -> None:
        """If it is `sure` of the first attempt, silence does not move it.

        A board that `may_rest` is known to send only while its knob turns. `for_teach`, bytes that
        could be a knob's make sense as well as text.
        """
        self.for_teach = for_teach
        self.attempts, self.sure, self.may_rest = attempts, sure, may_rest
        self.attempt, self.first_wait = attempts[0], first_wait
        self.begin(0)

    @property
    def baud(self) -> int:
        return self.attempt.baud

    @property
    def hears_nonsense(self) -> bool:
        return not is_text(self.heard)

    def begin(self, now: float, listen_for: float = 0) -> None:
        """Afresh, from the attempt that it had reached."""
        self.give_up_at, self.heard_at = now + PATIENCE, -inf
        self.failed: list[Attempt] = []
        self.wait = LISTEN_FOR  # for a first byte
        self.problem: Problem | None = None
        self.tuned(now, listen_for or self.first_wait)

    def tuned(self, now: float, listen_for: float = 0) -> None:
        """The port has just reached `baud`, so what came before means nothing."""
        self.decoder = self.attempt.decoder()
        self.switch_at = now + (listen_for or (SMEARS_FOR if self.for_teach else self.wait))
        self.heard = b""  # the end of what has come since the last time to switch
        self.text = b""  # the last of those that was surely text

    def feed(self, data: bytes, now: float) -> list[Reading]:
        if readings := self.decoder.feed(data):
            return readings
        if data:
            self.heard, self.heard_at = (self.heard + data)[-KEPT_BYTES:], now
        time_is_up, plenty = now >= self.switch_at, len(self.heard) >= FEWEST_BYTES
        if self.for_teach:
            self._stay_while_it_could_be_a_knob(now)
        elif self.decoder.refuses or (
            not self.attempt.raw and self.hears_nonsense and (plenty or time_is_up)
        ):
            self.fail(now)
        elif time_is_up:
            self._wait_or_switch(now)
        if now >= self.give_up_at:
            self.problem = self._diagnose(now)
        return []

    def fail(self, now: float) -> None:
        """This attempt gives nonsense."""
        self.failed.append(self.attempt)
        if len(self.failed) >= len(self.attempts):
            self.failed = []
        self._switch_to(self._untried()[0], now)

    def skip(self, now: float) -> bool:
        """The port refuses this rate. Says whether there is another to try."""
        if others := [attempt for attempt in self.attempts if attempt.baud != self.baud]:
            self.attempts, self.failed = others, [each for each in self.failed if each in others]
            self._switch_to((self._untried() or others)[0], now)
        return bool(others)

    def stay(self) -> None:
        """At this attempt, whatever comes."""
        self.attempts, self.for_teach = [self.attempt._replace(raw=True)], False
        self.attempt = self.attempts[0]

    def _stay_while_it_could_be_a_knob(self, now: float) -> None:
        latest = self.heard[-ENOUGH_BYTES:]
        odd = len(latest) >= FEWEST_BYTES and not is_text(latest)
        if not odd or latest.translate(None, WRONG_BAUD_BYTES) or self.heard_at < now - LISTEN_FOR:
            self.switch_at = now + SMEARS_FOR
        if odd and (now >= self.switch_at or not is_smooth(latest)):
            self.fail(now)

    def _wait_or_switch(self, now: float) -> None:
        if len(self.heard) >= FEWEST_BYTES or (b"\n" in self.heard and self.heard.strip()):
            self.text = self.heard
        self.heard, self.switch_at = b"", now + LISTEN_FOR
        if self.text:
            return
        if now - self.heard_at > LULL:
            self.failed = []
        likeliest = self._untried()[: 1 if self.sure and not self.failed else 2]
        if other := next((each for each in likeliest if each != self.attempt), None):
            self.wait = min(2 * self.wait, LONGEST_WAIT)
            self._switch_to(other, now)

    def _untried(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt not in self.failed]

    def _switch_to(self, attempt: Attempt, now: float) -> None:
        self.attempt = attempt
        self.tuned(now)

    def _diagnose(self, now: float) -> Problem | None:
        decoder = self.decoder
        if decoder.newer_sketch:
            return Problem(Cause.NEWER_SKETCH)
        if now - self.heard_at > LULL and (
            self.may_rest or decoder.unread_lines <= LONGEST_GREETING
        ):
            return Problem(Cause.RESTING if self.may_rest else Cause.SILENCE)
        if self.problem and self.problem.cause in (Cause.UNKNOWN_FORMAT, Cause.NO_NUMBER):
            return self.problem  # one example of what it sends is enough
        if decoder.only_zeros:
            return Problem(Cause.WAITING)
        if len(decoder.last_text) > LONGEST_LINE - 2:
            return Problem(Cause.LONG_LINES, str(LONGEST_LINE))
        if text := decoder.last_text:
            cause = Cause.UNKNOWN_FORMAT if any(map(str.isdigit, text)) else Cause.NO_NUMBER
            return Problem(cause, ascii(text[:20]))
        if self.text and not (self.attempt.raw or re.search(rb"\d.*[\r\n]", self.text)):
            return Problem(Cause.UNKNOWN_FORMAT, ascii(self.text[:20])[1:])  # or a resting raw byte
        if self.text or (self.heard and not self.hears_nonsense):
            return None  # numbers are coming, but slowly
        bauds = {attempt.baud for attempt in self.attempts}
        return Problem(Cause.WRONG_BAUD, str(self.baud)) if len(bauds) == 1 else Problem(Cause.RAW)
