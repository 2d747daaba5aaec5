"""Watching how each open board behaves, for the permissions and the memory to act on."""

import time
from math import inf

from pong.input.box import simulated
from pong.input.box.link import Link, State
from pong.input.box.memory import Memory
from pong.input.box.permissions import BACK_WITHIN, Permissions
from pong.sketches.lines import OURS
from pong.sketches.problems import Problem

# In seconds.
NOTE_EVERY = 0.2
GREETING = 3  # for so long after it starts, a sketch may print other numbers than its usual ones


class Judge:
    def __init__(self, permissions: Permissions, memory: Memory) -> None:
        self.permissions = permissions
        self.memory = memory
        self.newly_working: list[Link] = []  # for the app to announce
        self.now, self.woke_at = 0.0, -inf
        self.wall_time = time.time()

    def look_at_the_clock(self, now: float) -> None:
        """The game's clock stops while the computer sleeps, and plugs can be swapped meanwhile."""
        before, self.wall_time, self.now = self.wall_time, time.time(), now
        if self.wall_time - before > BACK_WITHIN:
            self.woke_at = now
            self.permissions.pulled_at.clear()

    def approves(self, link: Link, before: State, polled_at: float, links: list[Link]) -> bool:
        """After each poll, with its state and time at the one before. If not, it is let go."""
        if link.live:
            return self._approves_readings(link, links)
        if link.state is State.SEARCHING and link.problem:
            return self._puts_up_with(link, link.problem)
        if link.state is State.CLOSED and before not in (State.CLOSED, State.OPENING):
            was_working = before is State.LIVE and link.trusted and polled_at > self.woke_at + 1
            self.permissions.unplugged(link.board, polled_at if was_working else -inf)
        return True

    def trust(self, link: Link) -> None:
        link.trusted = True
        self.permissions.gave_readings(link.board)

    def remember(self, link: Link, links: list[Link]) -> None:
        later = [other.board.identity for other in links[links.index(link) :]]
        self.permissions.turned(link.board, later)
        self.memory.keep_voice(link.board, link.style.voice)

    def _approves_readings(self, link: Link, links: list[Link]) -> bool:
        voice = link.style.voice
        if link.expected and voice not in (link.expected, OURS.voice):
            return self.now - link.pace.began_at < GREETING
        if not link.greeted:
            link.greeted, link.expected = True, None
            self.newly_working.append(link)
        link.voice = voice
        if link.search.decoder.is_sure and not link.trusted:
            self.trust(link)
        if link.trusted and self.now >= link.note_at and link.board is not simulated.BOARD:
            link.note_at = self.now + NOTE_EVERY
            self._take_notes(link, links)
        return True

    def _take_notes(self, link: Link, links: list[Link]) -> None:
        board, style, pace = link.board, link.style, link.pace
        if pace.has_turned(style.scales):
            self.remember(link, links)
        if style is OURS:
            return
        if style.voice == self.memory.voice(board):
            rests = {"on_change": True} if pace.sends_on_change(self.now) else {}
            baud = link.search.baud
            self.memory.keep_habits(board, style.voice, baud=baud, scales=style.scales, **rests)
        elif self.now - pace.began_at > GREETING:
            self.permissions.doubt(board)  # it may be remembered, but not with this sketch

    def _puts_up_with(self, link: Link, problem: Problem) -> bool:
        if problem.speaks_something_else:
            link.trusted = False
            self.permissions.spoke_something_else(link.board)
        elif problem.is_silence:
            self.permissions.stayed_silent(link.board)
        return not (link.unasked and (problem.speaks_something_else or problem.is_silence))
