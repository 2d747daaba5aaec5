"""Defines how much time a user's program may take.

Time is measured in two ways:

- *CPU time* passes only while the processor runs the program's own process, with its threads. It
  does not depend on the opponent, or on what else the computer is doing, so it is the fair measure.
- *Clock time* also passes while the program waits, as in `time.sleep`, or while the computer is
  busy with other work. Its limits are much looser, and are there only to stop endless waiting.

`TimeAccount` checks the average, after each move. watchdog.py notices a move that never ends.
"""

from typing import NamedTuple

from pong.game.objects import TICK_SECONDS


class Seconds(NamedTuple):
    """An amount of time, by both measures."""

    cpu: float
    clock: float


MAX_TO_LOAD = Seconds(cpu=10, clock=50)  # enough to import a large library
MAX_OVERRUN = Seconds(cpu=3, clock=15)  # in a single move, or added up over many
# The time that a move may take on average. A match between good programs has about 20,000 moves.
PER_MOVE_IN_DUEL = Seconds(cpu=0.001, clock=0.005)
PER_MOVE_IN_WINDOW = Seconds(cpu=TICK_SECONDS, clock=TICK_SECONDS)  # to keep up with the game

# A laptop may sleep during a move, and a match may be paused for hours between two. That is
# nobody's fault, so neither counts for more than this many seconds.
MAX_INTERRUPTION = 1

CHECK_INTERVAL = 0.1  # seconds between two checks for a hang
# The game waits a little longer than the watchdog does, because only the watchdog knows the line.
MAX_SILENCE_IN_LOAD = MAX_TO_LOAD.clock + 5
MAX_SILENCE_IN_MOVE = MAX_OVERRUN.clock + 5


class TimeAccount:
    """Adds up how far a program's moves have gone over the time that they are allowed.

    For example, with 1 ms per move, a move of 5 ms adds 4 ms to the *overrun*, and a move of 0.2 ms
    takes 0.8 ms off it. So a few slow moves do no harm. The overrun never goes below zero.
    """

    def __init__(self, per_move: Seconds) -> None:
        self.per_move = per_move
        self.cpu_overrun = 0.0
        self.clock_overrun = 0.0

    def add_move(self, cpu_seconds: float, clock_seconds: float) -> None:
        """Count one move. Raise TimeoutError, with the reason, if the program is now too slow."""
        allowed = self.per_move
        is_within_allowance = cpu_seconds <= allowed.cpu and clock_seconds <= allowed.clock
        if is_within_allowance and not (self.cpu_overrun or self.clock_overrun):
            return  # this is true of almost every move
        clock_seconds = min(clock_seconds, MAX_INTERRUPTION)
        self.cpu_overrun = max(0, self.cpu_overrun + cpu_seconds - allowed.cpu)
        self.clock_overrun = max(0, self.clock_overrun + clock_seconds - allowed.clock)
        if self.cpu_overrun > MAX_OVERRUN.cpu:
            raise TimeoutError(
                f"it is too slow. A move may compute for {allowed.cpu * 1000:.2g} ms on average."
            )
        if self.clock_overrun > MAX_OVERRUN.clock:
            raise TimeoutError(
                f"it waits too long. A move may last {allowed.clock * 1000:.2g} ms on average."
            )
