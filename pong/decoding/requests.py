"""Decides when to write to a sketch that waits to be asked. The user chooses what is written.

Such a sketch calls `Serial.read()`, and prints a reading only when a request has arrived.
"""

from math import inf

# In seconds:
BOOT_TIME = 2  # from opening the port; earlier bytes could keep a bootloader from finishing
MIN_WAIT = 0.03  # for an answer, before asking again
MAX_WAIT = 0.3

MAX_QUICK_RETRIES = 5  # after so many requests with no answer, each one waits for MAX_WAIT
# Some sketches print a line such as 0,0,0 over and over until they are asked.
IDLE_BYTES = b"0,; \t\r\n"


class RequestTimer:
    """Asks a board again as soon as it has answered, or when it seems to have missed a request."""

    def __init__(self, message: bytes, *, for_each_reading: bool) -> None:
        """Make a timer. Unless `for_each_reading`, the message is sent only while nothing comes."""
        self.message = message
        self.for_each_reading = for_each_reading
        self.is_needed = False  # a board that sends by itself is left alone
        self.has_only_idled = True  # it has sent no readings, apart from IDLE_BYTES
        self.is_answering = False  # an answer has begun to arrive, but has not ended
        self.asked_at = -inf
        self.last_received_at = -inf
        self.unanswered = 0  # requests since the last answer
        self.wait = MAX_WAIT  # shortened once the board has shown how quickly it answers

    def is_due(self, received: bytes, now: float, *, live: bool) -> bool:
        """Take what one poll received, and return whether to send the message now.

        `now` is in seconds since the port was opened. `live` is whether readings are coming.
        """
        if live and received.translate(None, delete=IDLE_BYTES):
            self.has_only_idled = False
        if now >= BOOT_TIME and (not live or self.has_only_idled):
            self.is_needed = True
        if received and live and not self.has_only_idled:
            self.last_received_at = now
        answered = self._check_for_answer(received, now)
        wait = self.wait if self.unanswered < MAX_QUICK_RETRIES else MAX_WAIT
        timed_out = now - max(self.asked_at, self.last_received_at) > wait
        if not self.is_needed or not (answered or timed_out):
            return False
        self.asked_at = now
        self.unanswered += 1
        return True

    def _check_for_answer(self, received: bytes, now: float) -> bool:
        """Return whether an answer has just ended, with a line end or with an empty poll."""
        ended = b"\n" in received or (self.is_answering and not received)
        answered = self.for_each_reading and ended
        self.is_answering = bool(received) and not answered
        if answered:
            if self.unanswered == 1:  # so we know which request this answers
                self.wait = min(MAX_WAIT, MIN_WAIT + 2 * (now - self.asked_at))
            self.unanswered = 0
        return answered
