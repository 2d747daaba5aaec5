"""The boards that are plugged in: a link for each that may be opened, and an offer for the rest.

permissions.py decides which is which. The hub acts on that, and judge.py watches the result.
"""

from pong.input.box import simulated
from pong.input.box.judge import Judge
from pong.input.box.link import Link, State
from pong.input.box.memory import Memory
from pong.input.box.permissions import Grounds, Permissions
from pong.input.box.ports import Board, list_boards, open_board
from pong.saved.store import Store
from pong.sketches.formats import AUTO, FORMATS
from pong.sketches.lesson import Lesson
from pong.sketches.problems import Cause, Problem
from pong.sketches.requests import Requests
from pong.sketches.taught import Taught
from pong.support.worker import Job, Worker

LIST_EVERY = 1  # seconds


class Hub:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.permissions = Permissions(store)
        self.memory = Memory(store)
        self.judge = Judge(self.permissions, self.memory)
        self.worker = Worker("ports")
        self.port, self.format, self.request = "", AUTO, ""  # from the options
        self.baud: int | None = None
        self.port_is_sure = False  # named just now, which accepts whatever has that name
        self.links: list[Link] = []  # in the order of the players
        self.simulated: simulated.SimulatedBox | None = None
        self.boards: list[Board] = []  # that are plugged in
        self.unused: list[Board] = []  # those of them that the game must ask about
        self.declined: set[str] = set()  # boards with no serial number, until they are unplugged
        self.released: list[Board] = []  # for an upload; meanwhile no port at all is opened
        self.offering = True  # an exhibit stops at its first match
        self.listing: Job[list[Board]] | None = None
        self.now = self.list_at = 0.0

    @property
    def working(self) -> bool:
        return any(link.live for link in self.links)

    @property
    def offers(self) -> list[Board]:
        if not (self.unused and self.offering):
            return []
        declined = {*self.declined, *self.store.now.declined}
        return [board for board in self.unused if board.identity not in declined]

    def configure(
        self, port: str, baud: int | str, format: str, request: str, typed: bool = False
    ) -> None:
        """With the settings under [controller]. `typed` is for a port on the command line."""
        if port != self.port:
            self.port = port
            self.name_port(port, sure=typed)
        fixed_baud = baud if isinstance(baud, int) else None
        if (fixed_baud, format, request) != (self.baud, self.format, self.request):
            self.baud, self.format, self.request = fixed_baud, format, request
            for link in self.links:
                link.expected = None  # the user has said that it speaks otherwise
                self.listen(link)

    def poll(self, now: float) -> None:
        self.now = now
        self.judge.look_at_the_clock(now)
        if self.listing and self.listing.done:
            self.boards, self.listing = self.listing.result(), None
            self._add_named_port()
            self._sort_boards()
        if not self.listing and now >= self.list_at:
            self.listing = self.worker.submit(lambda: list_boards(self.permissions.port))
            self.list_at = now + LIST_EVERY
        if self.simulated:
            self.simulated.run_until(now)
        for link in self.links.copy():
            if link.state is State.CLOSED and now >= link.retry_at and not self.released:
                self._open_if_allowed(link)
            before, polled_at = link.state, link.polled_at
            link.poll(now)
            if not self.judge.approves(link, before, polled_at, self.links):
                self._let_go(link)

    def close(self) -> None:
        for link in self.links:
            link.close()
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
        for link in self.links:
            if link.live and link.trusted:
                self.permissions.gave_readings(link.board)
        self.boards = [board for board in self.boards if board.kind]
        self.port_is_sure, self.list_at = sure, self.now

    def accept(self, board: Board) -> None:
        if board in self.unused:  # it may have gone while the user made up their mind
            self.permissions.accept(board)
            self.declined.discard(board.identity)
            if board.identity in self.store.now.declined:
                with self.store.edit() as saved:
                    saved.declined = [other for other in saved.declined if other != board.identity]
            self._sort_boards()

    def decline(self, boards: list[Board]) -> None:
        for board in boards:
            if not board.unique:
                self.declined.add(board.identity)
            elif board.identity not in self.store.now.declined:
                with self.store.edit() as saved:
                    saved.declined.append(board.identity)

    def disconnect(self, link: Link) -> None:
        """Close it, and ask again before opening it."""
        if self.permissions.is_named(link.board) or link.board.has_name(self.permissions.port):
            self.name_port("")
        if link in self.links:
            self._drop(link)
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
                link.close()
                link.problem = None
                self.permissions.unplugged(link.board)

    def take_back(self) -> None:
        for board in self.released:
            self.permissions.accept(board)  # whatever its sketch is now
        self.released = []
        self._sort_boards()

    def listen(self, link: Link, baud: int | None = None) -> None:
        """Start over with this board, at this baud rate if one is given."""
        format, request = self.format, self.request.replace("\\n", "\n").replace("\\r", "\r")
        if link.board is simulated.BOARD:
            format, request = AUTO, ""
        link.requests = None
        if set_up := FORMATS[format].set_up:
            link.requests = Requests(set_up, for_each_reading=False)
        elif request:
            link.requests = Requests(request.encode(), for_each_reading=True)
        link.listen(self.memory.search(link.board, format, baud or self.baud, asking=bool(request)))

    def teach(self, link: Link, lesson: Lesson | None) -> None:
        """With no lesson, it forgets what it was taught."""
        if link not in self.links:
            return
        requests = link.requests
        self.memory.teach(link.board, lesson)
        self.listen(link)
        link.requests = requests  # which knows by now whether the board has to be asked
        if lesson:
            link.take_as_live(Taught(lesson).style)
            link.greeted = True
            self.judge.trust(link)
            self.judge.remember(link, self.links)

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
        there = {board.identity for board in self.boards}
        self.permissions.accepted &= there
        self.permissions.let_go &= there
        self.declined &= there
        closed = (link for link in self.links.copy() if link.state is State.CLOSED)
        for link in closed:
            # A box that has worked keeps its link, and so its player's place, until it is back.
            if link.board.identity not in there and not link.voice:
                self._drop(link)
        links = {link.board.identity: link for link in self.links}
        self.unused = []
        for board in self.boards:
            known = links.get(board.identity)
            if known and known.state is not State.CLOSED:
                continue
            if board.kind and not self.permissions.grounds(board, self.now):
                self.unused.append(board)
            elif known:
                known.board = board  # perhaps under another name
            else:
                opener = self.simulated.open if self.simulated and not board.kind else open_board
                self._add(Link(board, opener, self.worker))

    def _add(self, link: Link) -> None:
        """Remembered boards keep their old order, whichever is plugged in first."""
        order = self.store.now.boards
        mine = link.board.identity
        later = order[order.index(mine) :] if mine in order else []
        places = (n for n, other in enumerate(self.links) if other.board.identity in later)
        self.links.insert(next(places, len(self.links)), link)

    def _drop(self, link: Link) -> None:
        link.close()
        self.links.remove(link)

    def _open_if_allowed(self, link: Link) -> None:
        """The only way in which a port gets opened."""
        board = link.board
        grounds = self.permissions.grounds(board, self.now)
        if not grounds or board not in self.boards:
            link.problem = link.problem or Problem(Cause.MISSING)
            return
        link.trusted = False
        link.unasked = grounds not in (Grounds.ACCEPTED, Grounds.NAMED)
        self.memory.follow_to_another_socket(board, [each.identity for each in self.boards])
        link.expected = (link.voice or self.memory.voice(board)) if link.unasked else None
        self.listen(link)
        link.open()

    def _let_go(self, link: Link) -> None:
        link.close()
        link.problem = Problem(Cause.LET_GO)
        self.permissions.forget(link.board)
        self._sort_boards()
