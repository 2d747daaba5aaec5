"""When to write to a sketch that waits to be asked. What to write is always the user's choice."""

from math import inf

# In seconds.
START_AFTER = 2  # from the opening; bytes could keep a bootloader from starting the sketch
SHORTEST_WAIT, LONGEST_WAIT = 0.03, 0.3  # for an answer, before asking again


class Requests:
    def __init__(self, message: bytes, for_each_reading: bool) -> None:
        self.message = message
        self.for_each_reading = for_each_reading  # a request; a set-up is needed only once
        self.needed = False  # a board that sends by itself is left alone
        self.asked_at = self.heard_at = -inf
        self.unanswered = 0
        self.wait = LONGEST_WAIT
        self.answering = False

    def is_due(self, received: bytes, live: bool, now: float) -> bool:
        """`now` is counted from the opening."""
        self.needed |= not live and now >= START_AFTER
        answered = self.for_each_reading and (
            b"\n" in received or (self.answering and not received)
        )
        self.answering = bool(received) and not answered
        if received and live:
            self.heard_at = now
        if answered:
            if self.unanswered == 1:  # so we know which request this is the answer to
                self.wait = min(LONGEST_WAIT, SHORTEST_WAIT + 2 * (now - self.asked_at))
            self.unanswered = 0
        wait = self.wait if self.unanswered < 5 else LONGEST_WAIT
        if not self.needed or not (answered or now - max(self.asked_at, self.heard_at) > wait):
            return False
        self.asked_at, self.unanswered = now, self.unanswered + 1
        return True
