"""The boards that are plugged in: a link for each that may be opened, and an offer for the rest.

permissions.py decides which is which. The hub acts on that, and tells it what each link has done.
"""

import time

from pong.decoding.lines import P1
from pong.decoding.problems import Cause, Problem
from pong.input.controller import simulated
from pong.input.controller.connection import SerialConnection, State
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.permissions import BACK_WITHIN, OpenReason, Permissions
from pong.input.controller.ports import Board, list_boards, open_board
from pong.options.schema import ControllerOptions
from pong.saved.store import Store
from pong.support.worker import Job, Worker

# In seconds.
LIST_EVERY, NOTE_EVERY = 1, 0.2
GREETING = 3  # for so long after it starts, a sketch may print other numbers than its usual ones
MANY_REPEATS = 100  # of a reading, with no pause: it does not send only on change after all


class PortManager:
    def __init__(self, store: Store, exhibit: bool = False) -> None:
        self.known_boards = KnownBoards(store)
        self.permissions = Permissions(self.known_boards, exhibit)
        self.worker = Worker("ports")
        self.settings = ControllerOptions()
        self.port_is_sure = False  # named just now, which accepts whatever has that name
        self.connections: list[SerialConnection] = []  # in the order of the players
        self.simulated: simulated.SimulatedController | None = None
        self.boards: list[Board] = []  # that are plugged in
        self.unused: list[Board] = []  # those of them that the game must ask about
        self.released: list[Board] = []  # for an upload; meanwhile no port at all is opened
        self.listing: Job[list[Board]] | None = None
        self.now = self.list_at = self.note_at = 0.0
        self.wall_time = time.time()

    @property
    def working(self) -> bool:
        return any(connection.live for connection in self.connections)

    @property
    def offers(self) -> list[Board]:
        return [board for board in self.unused if not self.permissions.is_declined(board)]

    def configure(self, settings: ControllerOptions, typed: bool = False) -> None:
        """`typed` is for a port on the command line."""
        before, self.settings = self.settings, settings
        if settings.port != before.port:
            self.name_port(settings.port, sure=typed)
        if settings._replace(port="") != before._replace(port=""):
            for connection in self.connections:
                connection.configure(self._settings_for(connection.board))

    def poll(self, now: float) -> None:
        self.now = now
        before, self.wall_time = self.wall_time, time.time()
        if self.wall_time - before > BACK_WITHIN:
            self.permissions.on_wake()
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
        for connection in self.connections.copy():
            if (
                connection.state is State.CLOSED
                and now >= connection.retry_at
                and not self.released
            ):
                self._open_if_allowed(connection)
            was = connection.state
            connection.poll(now)
            if notes_are_due or connection.state is not was:
                self._take_notes(connection, was)

    def close(self) -> None:
        for connection in self.connections:
            self._close(connection)
        self.worker.stop()

    # ---- What the user asks for ----

    def name_port(self, port: str, sure: bool = False) -> None:
        simulate = port.lower() == simulated.BOARD.device
        port = simulated.BOARD.device if simulate else port
        for connection in self.connections.copy():
            if self.permissions.is_named(connection.board) and not connection.board.has_name(port):
                self._drop(connection)
        self.permissions.name(port)
        self.simulated = (self.simulated or simulated.SimulatedController()) if simulate else None
        self.boards = [board for board in self.boards if board.kind]
        self.port_is_sure, self.list_at, self.note_at = sure, self.now, self.now

    def accept(self, board: Board) -> None:
        if board in self.unused:  # it may have gone while the user made up their mind
            self.permissions.accept(board)
            self._sort_boards()

    def decline(self, boards: list[Board]) -> None:
        for board in boards:
            self.permissions.decline(board)

    def disconnect(self, connection: SerialConnection) -> None:
        """Close it, and ask again before opening it."""
        if self.permissions.is_named(connection.board) or connection.board.has_name(
            self.permissions.port
        ):
            self.name_port("")
        if connection in self.connections:
            self._drop(connection)
        self.permissions.closed(connection.board)
        self.permissions.forget(connection.board)
        self._sort_boards()

    @property
    def holds_a_port(self) -> bool:
        return any(
            connection.is_open and connection.board is not simulated.BOARD
            for connection in self.connections
        )

    def release(self) -> None:
        """Close the ports, so that the Arduino IDE can upload."""
        for connection in self.connections:
            if connection.state is not State.CLOSED:
                self.released.append(connection.board)
                self._close(connection)
                self.permissions.accept(connection.board)  # whatever its sketch is then

    def take_back(self) -> None:
        for board in self.released:
            if board.unique:  # any other that has been unplugged may now be a printer
                self.permissions.accept(board)
        self.released = []
        self._sort_boards()

    def ask_with(self, connection: SerialConnection, request: str, firmata: bool) -> None:
        """For this board alone."""
        self.known_boards.note(connection.board, request=request, firmata=firmata)
        connection.configure(self._settings_for(connection.board))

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
        for connection in self.connections.copy():
            # A box that has worked keeps its link, and so its player's place, until it is back.
            gone = connection.state is State.CLOSED and connection.board.identity not in there
            if gone and not connection.style.name:
                self._drop(connection)
        connections = {connection.board.identity: connection for connection in self.connections}
        self.unused = []
        for board in self.boards:
            known = connections.get(board.identity)
            if known and known.state is not State.CLOSED:
                continue
            if not self.permissions.open_reason(board, self.now):
                self.unused.append(board)
            elif not known:
                self._add_link(board)

    def _add_link(self, board: Board) -> None:
        """Remembered boards keep their old order, whichever is plugged in first."""
        opener = self.simulated.open if self.simulated and not board.kind else open_board
        later = self.permissions.remembered_from(board)
        places = (n for n, other in enumerate(self.connections) if other.board.identity in later)
        connection = SerialConnection(board, opener, self.worker, self.known_boards)
        self.connections.insert(next(places, len(self.connections)), connection)

    def _close(self, connection: SerialConnection) -> None:
        if connection.state is State.OPENING:  # which may well have happened by now
            self.permissions.opened(connection.board)
        self._take_notes(connection, connection.state)
        connection.close()

    def _drop(self, connection: SerialConnection) -> None:
        self._close(connection)
        self.connections.remove(connection)

    def _open_if_allowed(self, connection: SerialConnection) -> None:
        """The only way in which a port gets opened."""
        board = next(
            (each for each in self.boards if each.identity == connection.board.identity), None
        )
        if board and (open_reason := self.permissions.open_reason(board, self.now)):
            named = open_reason is OpenReason.NAMED
            unasked = not (
                open_reason is OpenReason.ACCEPTED or (named and self.permissions.port_is_new)
            )
            last_format = connection.style.format or self.known_boards.known(board).format
            only = last_format if unasked and not named else ""
            connection.open(board, self._settings_for(board), unasked, only)
        else:
            connection.close(connection.problem or Problem(Cause.MISSING))

    def _settings_for(self, board: Board) -> ControllerOptions:
        if board is simulated.BOARD:
            return ControllerOptions()
        return self.known_boards.settings_for(board, self.settings)

    # ---- What the links have done ----

    def _take_notes(self, connection: SerialConnection, was: State) -> None:
        board, permissions = connection.board, self.permissions
        if board is simulated.BOARD:
            return
        if was is State.OPENING and connection.is_open:
            permissions.opened(board)
        if connection.is_sure:
            permissions.gave_readings(board, self.now)
            self._remember(connection)
        failed = connection.problem and connection.problem.is_no_controller
        if failed:
            permissions.forget(board)
        just_closed = connection.state is State.CLOSED and was is not State.CLOSED
        if just_closed and (failed or was is not State.OPENING):  # a busy one is tried again
            permissions.closed(board)
            self._sort_boards()

    def _remember(self, connection: SerialConnection) -> None:
        board, style, stats = connection.board, connection.style, connection.stats
        if stats.has_turned(style.scales) or style.format == self.known_boards.known(board).format:
            later = [
                other.board.identity
                for other in self.connections[self.connections.index(connection) :]
            ]
            self.permissions.turned(board, later)
            self.known_boards.note(board, format=style.format)
            if style is not P1:
                known = self.known_boards.sketch(board, style).on_change
                rests = stats.sends_on_change(self.now) or (known and stats.repeats < MANY_REPEATS)
                self.known_boards.note_sketch(
                    board, style, baud=connection.search.baud, on_change=rests
                )
        elif style is not P1 and self.now - stats.began_at > GREETING:
            self.permissions.doubt(board)  # it may be remembered, but not with this sketch
