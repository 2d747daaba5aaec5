"""Decides when to send a *request* to a sketch that waits to be asked for its knobs' values.

Such a sketch calls `Serial.read()`, and prints an *answer* only when a request has arrived. The
player types the request, such as the letter A, in the controller's settings.
"""

from math import inf

# In seconds:
# Opening the port restarts many boards. Their bootloader, the program that receives uploads, runs
# first, and might mistake a request for the start of an upload. So nothing is sent for this long.
BOOT_TIME = 2
# A board that does not restart may begin by answering the last request of the game's previous run.
# So what arrives this soon does not show that the board sends without being asked.
STALE_ANSWER_TIME = 0.5
MIN_WAIT = 0.03  # for an answer, before asking again
MAX_WAIT = 0.3

MAX_QUICK_RETRIES = 5  # after so many requests with no answer, each one waits for MAX_WAIT
# Some sketches print a line such as 0,0,0, or the letter A, over and over until they are asked.
IDLE_BYTES = b"A0,; \t\r\n"


class RequestTimer:
    """Asks a board again as soon as it has answered, or when it seems to have missed a request."""

    def __init__(self, message: bytes, *, for_each_reading: bool) -> None:
        """Make a timer for sending `message`.

        Set `for_each_reading` if the sketch answers each request with one reading. Otherwise the
        message tells it to start sending, and is repeated only while no readings arrive.
        """
        self.message = message
        self.for_each_reading = for_each_reading
        self.is_needed = False  # whether to send requests; not if readings come without them
        self.has_only_idled = True  # the board has sent no readings, except lines such as 0,0,0
        self.is_answering = False  # an answer has begun to arrive, but has not ended
        self.asked_at = -inf
        self.last_received_at = -inf  # when bytes last came, once real readings had begun
        self.unanswered = 0  # requests since the last answer
        self.wait = MAX_WAIT  # seconds; shortened once we know how quickly the board answers

    def is_due(self, received: bytes, now: float, *, live: bool) -> bool:
        """Take what one poll received, and return whether to send the message now.

        `now` is in seconds since the port was opened.
        """
        has_reading = live and received.translate(None, delete=IDLE_BYTES)  # not only idle bytes
        if has_reading and now >= STALE_ANSWER_TIME:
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
        """Return whether an answer has just ended, with a line end or because no more came."""
        ended = b"\n" in received or (self.is_answering and not received)
        answered = self.for_each_reading and ended
        self.is_answering = bool(received) and not answered
        if answered:
            # If only one request was waiting, this is its answer, so we know how long it took.
            # From now on, wait twice that long, and a little more, before asking again.
            if self.unanswered == 1:
                self.wait = min(MAX_WAIT, MIN_WAIT + 2 * (now - self.asked_at))
            self.unanswered = 0
        return answered
