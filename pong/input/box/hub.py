"""The boards that are plugged in: a link for each that may be opened, and an offer for the rest.

permissions.py decides which is which. The hub acts on that, and tells it what each link has done.
"""

import time

from pong.input.box import simulated
from pong.input.box.link import Link, State
from pong.input.box.memory import Memory
from pong.input.box.permissions import BACK_WITHIN, Grounds, Permissions
from pong.input.box.ports import Board, list_boards, open_board
from pong.options.schema import ControllerOptions
from pong.saved.store import Store
from pong.sketches.lines import OURS
from pong.sketches.problems import Cause, Problem
from pong.support.worker import Job, Worker

# In seconds.
LIST_EVERY, NOTE_EVERY = 1, 0.2
GREETING = 3  # for so long after it starts, a sketch may print other numbers than its usual ones
MANY_REPEATS = 100  # of a reading, with no pause: it does not send only on change after all


class Hub:
    def __init__(self, store: Store, exhibit: bool = False) -> None:
        self.memory = Memory(store)
        self.permissions = Permissions(self.memory, exhibit)
        self.worker = Worker("ports")
        self.settings = ControllerOptions()
        self.port_is_sure = False  # named just now, which accepts whatever has that name
        self.links: list[Link] = []  # in the order of the players
        self.simulated: simulated.SimulatedBox | None = None
        self.boards: list[Board] = []  # that are plugged in
        self.unused: list[Board] = []  # those of them that the game must ask about
        self.released: list[Board] = []  # for an upload; meanwhile no port at all is opened
        self.listing: Job[list[Board]] | None = None
        self.now = self.list_at = self.note_at = 0.0
        self.wall_time = time.time()

    @property
    def working(self) -> bool:
        return any(link.live for link in self.links)

    @property
    def offers(self) -> list[Board]:
        return [board for board in self.unused if not self.permissions.is_declined(board)]

    def configure(self, settings: ControllerOptions, typed: bool = False) -> None:
        """`typed` is for a port on the command line."""
        before, self.settings = self.settings, settings
        if settings.port != before.port:
            self.name_port(settings.port, sure=typed)
        if settings._replace(port="") != before._replace(port=""):
            for link in self.links:
                link.configure(self._settings_for(link.board))

    def poll(self, now: float) -> None:
        self.now = now
        before, self.wall_time = self.wall_time, time.time()
        if self.wall_time - before > BACK_WITHIN:
            self.permissions.slept()
            self.note_at = now + 1  # by then, a port that has gone will have shown it
        if self.listing and self.listing.done:
            self.boards, self.listing = self.listing.result(), None
            self._add_named_port()
            self._sort_boards()
        if not self.listing and now >= self.list_at:
            self.listing = self.worker.submit(lambda: list_boards(self.permissions.port))
            self.list_at = now + LIST_EVERY
        if self.simulated:
            self.simulated.run_until(now)
        if notes_are_due := now >= self.note_at:
            self.note_at = now + NOTE_EVERY
        for link in self.links.copy():
            if link.state is State.CLOSED and now >= link.retry_at and not self.released:
                self._open_if_allowed(link)
            was = link.state
            link.poll(now)
            if notes_are_due or link.state is not was:
                self._take_notes(link, was)

    def close(self) -> None:
        for link in self.links:
            self._close(link)
        self.worker.stop()

    # ---- What the user asks for ----

    def name_port(self, port: str, sure: bool = False) -> None:
        simulate = port.lower() == simulated.BOARD.device
        port = simulated.BOARD.device if simulate else port
        for link in self.links.copy():
            if self.permissions.is_named(link.board) and not link.board.has_name(port):
                self._drop(link)
        self.permissions.name(port)
        self.simulated = (self.simulated or simulated.SimulatedBox()) if simulate else None
        self.boards = [board for board in self.boards if board.kind]
        self.port_is_sure, self.list_at, self.note_at = sure, self.now, self.now

    def accept(self, board: Board) -> None:
        if board in self.unused:  # it may have gone while the user made up their mind
            self.permissions.accept(board)
            self._sort_boards()

    def decline(self, boards: list[Board]) -> None:
        for board in boards:
            self.permissions.decline(board)

    def disconnect(self, link: Link) -> None:
        """Close it, and ask again before opening it."""
        if self.permissions.is_named(link.board) or link.board.has_name(self.permissions.port):
            self.name_port("")
        if link in self.links:
            self._drop(link)
        self.permissions.closed(link.board)
        self.permissions.forget(link.board)
        self._sort_boards()

    @property
    def holds_a_port(self) -> bool:
        return any(link.is_open and link.board is not simulated.BOARD for link in self.links)

    def release(self) -> None:
        """Close the ports, so that the Arduino IDE can upload."""
        for link in self.links:
            if link.state is not State.CLOSED:
                self.released.append(link.board)
                self._close(link)
                self.permissions.accept(link.board)  # whatever its sketch is then

    def take_back(self) -> None:
        for board in self.released:
            if board.unique:  # any other that has been unplugged may now be a printer
                self.permissions.accept(board)
        self.released = []
        self._sort_boards()

    def ask_with(self, link: Link, request: str, firmata: bool) -> None:
        """For this board alone."""
        self.memory.note(link.board, request=request, firmata=firmata)
        link.configure(self._settings_for(link.board))

    # ---- Links and offers ----

    def _add_named_port(self) -> None:
        """A port that is not USB is in no listing, so it joins the boards by its name alone."""
        port, followed = self.permissions.port, self.permissions.followed
        board = next((board for board in self.boards if board.has_name(port)), None)
        if port and not board and followed in (None, port):
            board = simulated.BOARD if self.simulated else Board(port, port, port)
            self.boards.append(board)
        if board and self.port_is_sure:
            self.permissions.accept(board)
        self.port_is_sure = False

    def _sort_boards(self) -> None:
        self.permissions.listed(self.boards)
        there = {board.identity for board in self.boards}
        for link in self.links.copy():
            # A box that has worked keeps its link, and so its player's place, until it is back.
            gone = link.state is State.CLOSED and link.board.identity not in there
            if gone and not link.style.name:
                self._drop(link)
        links = {link.board.identity: link for link in self.links}
        self.unused = []
        for board in self.boards:
            known = links.get(board.identity)
            if known and known.state is not State.CLOSED:
                continue
            if not self.permissions.grounds(board, self.now):
                self.unused.append(board)
            elif not known:
                self._add_link(board)

    def _add_link(self, board: Board) -> None:
        """Remembered boards keep their old order, whichever is plugged in first."""
        opener = self.simulated.open if self.simulated and not board.kind else open_board
        later = self.permissions.remembered_from(board)
        places = (n for n, other in enumerate(self.links) if other.board.identity in later)
        link = Link(board, opener, self.worker, self.memory)
        self.links.insert(next(places, len(self.links)), link)

    def _close(self, link: Link) -> None:
        if link.state is State.OPENING:  # which may well have happened by now
            self.permissions.opened(link.board)
        self._take_notes(link, link.state)
        link.close()

    def _drop(self, link: Link) -> None:
        self._close(link)
        self.links.remove(link)

    def _open_if_allowed(self, link: Link) -> None:
        """The only way in which a port gets opened."""
        board = next((each for each in self.boards if each.identity == link.board.identity), None)
        if board and (grounds := self.permissions.grounds(board, self.now)):
            named = grounds is Grounds.NAMED
            unasked = not (grounds is Grounds.ACCEPTED or (named and self.permissions.port_is_new))
            last_format = link.style.format or self.memory.known(board).format
            only = last_format if unasked and not named else ""
            link.open(board, self._settings_for(board), unasked, only)
        else:
            link.close(link.problem or Problem(Cause.MISSING))

    def _settings_for(self, board: Board) -> ControllerOptions:
        if board is simulated.BOARD:
            return ControllerOptions()
        return self.memory.settings_for(board, self.settings)

    # ---- What the links have done ----

    def _take_notes(self, link: Link, was: State) -> None:
        board, permissions = link.board, self.permissions
        if board is simulated.BOARD:
            return
        if was is State.OPENING and link.is_open:
            permissions.opened(board)
        if link.is_sure:
            permissions.gave_readings(board, self.now)
            self._remember(link)
        failed = link.problem and link.problem.is_no_controller
        if failed:
            permissions.forget(board)
        just_closed = link.state is State.CLOSED and was is not State.CLOSED
        if just_closed and (failed or was is not State.OPENING):  # a busy one is tried again
            permissions.closed(board)
            self._sort_boards()

    def _remember(self, link: Link) -> None:
        board, style, pace = link.board, link.style, link.pace
        if pace.has_turned(style.scales) or style.format == self.memory.known(board).format:
            later = [other.board.identity for other in self.links[self.links.index(link) :]]
            self.permissions.turned(board, later)
            self.memory.note(board, format=style.format)
            if style is not OURS:
                known = self.memory.sketch(board, style).on_change
                rests = pace.sends_on_change(self.now) or (known and pace.repeats < MANY_REPEATS)
                self.memory.note_sketch(board, style, baud=link.search.baud, on_change=rests)
        elif style is not OURS and self.now - pace.began_at > GREETING:
            self.permissions.doubt(board)  # it may be remembered, but not with this sketch
