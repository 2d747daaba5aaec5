"""Keeps track of the boards that are plugged in, and has a connection to each that it may open.

permissions.py decides which those are. The rest are offered to the player. The port manager also
watches each connection, and passes on what it sees to the permissions and the known boards.
"""

import time
from concurrent.futures import Future
from typing import Any

from pong.decoding.formats import OWN_PROTOCOL
from pong.decoding.problems import Cause, Problem
from pong.input.controller import simulated
from pong.input.controller.connection import SerialConnection, State
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.permissions import REPLUG_SECONDS, OpenReason, Permissions
from pong.input.controller.ports import Board, list_boards, open_board
from pong.options.schema import ControllerOptions
from pong.saved.store import Store
from pong.support.worker import Worker

# In seconds:
LIST_INTERVAL = 1
RECORD_INTERVAL = 0.2
GREETING_TIME = 3  # for so long after it starts, a sketch may print other numbers than usual

MAX_ON_CHANGE_REPEATS = 100  # after more equal readings, a sketch does not send only on change


class PortManager:
    """Lists, opens and closes serial ports. Call `poll` in every frame, and `close` at the end."""

    def __init__(self, store: Store, *, exhibit: bool = False) -> None:
        self.known_boards = KnownBoards(store)
        self.permissions = Permissions(self.known_boards, exhibit=exhibit)
        self.worker = Worker("ports")
        self.settings = ControllerOptions()
        self.accepts_named_port = False  # whichever board is there, because it was named just now
        self.connections: list[SerialConnection] = []  # in the order of the players
        self.simulated: simulated.SimulatedController | None = None
        self.boards: list[Board] = []  # all that are plugged in
        self.unused: list[Board] = []  # those that may not be opened without asking
        self.are_ports_released: list[
            Board
        ] = []  # for an upload; meanwhile no port at all is opened
        self.set_up_skipped: set[str] = set()  # the identities of boards
        self.listing: Future[list[Board]] | None = None
        self.now = 0.0
        self.list_at = 0.0
        self.record_at = 0.0
        self.wall_time = time.time()

    # ---- What the screens and commands ask ----

    @property
    def has_working_board(self) -> bool:
        """Return whether any board is giving readings."""
        return any(connection.is_live for connection in self.connections)

    @property
    def has_listed(self) -> bool:
        """Return whether `boards` is up to date."""
        return bool(self.now) and not self.listing

    @property
    def offers(self) -> list[Board]:
        """Return the boards to ask the player about."""
        return [board for board in self.unused if not self.permissions.is_declined(board)]

    @property
    def holds_a_port(self) -> bool:
        """Return whether a real port is open, which would block an upload."""
        return any(each.is_open and each.board is not simulated.BOARD for each in self.connections)

    @property
    def is_connecting(self) -> bool:
        """Return whether a board that the player asked for may yet turn out to need set-up."""
        return any(each.is_connecting for each in self._not_skipped())

    @property
    def needs_set_up(self) -> bool:
        """Return whether controller set-up should open by itself."""
        return any(each.needs_set_up for each in self._not_skipped())

    @property
    def disconnected_port(self) -> str:
        """Return the port in the options if it is neither in use nor on offer, or else ""."""
        port = self.settings.port
        name = port.lower() if self.simulated else port  # SIM is sim too
        in_use = [each.board for each in self.connections if not each.is_closed]
        return "" if any(board.is_on_port(name) for board in in_use + self.unused) else port

    def must_ask_each_time(self, board: Board) -> bool:
        """Return whether this is a USB board with no serial number, on a port that is not named."""
        return (
            bool(board.usb_identity)
            and not board.has_unique_serial
            and not board.is_on_port(self.settings.port)
        )

    # ---- The main loop ----

    def configure(self, settings: ControllerOptions, *, port_was_typed: bool = False) -> None:
        """Take on the options. A port that was typed on the command line counts as accepted."""
        before = self.settings
        self.settings = settings
        if settings.port != before.port:
            self.choose_port(settings.port, accept=port_was_typed)
        if settings._replace(port="") != before._replace(port=""):
            for connection in self.connections:
                connection.configure(self._settings_for(connection.board))

    def poll(self, now: float) -> None:
        """Read every open port, and open any that may be opened. It never waits."""
        self.now = now
        self._check_for_sleep()
        self._update_listing()
        if self.simulated:
            self.simulated.run_until(now)
        is_time_to_record = now >= self.record_at
        if is_time_to_record:
            self.record_at = now + RECORD_INTERVAL
        for connection in self.connections.copy():
            if connection.is_closed and now >= connection.retry_at and not self.are_ports_released:
                self._open_if_allowed(connection)
            old_state = connection.state
            connection.poll(now)
            if is_time_to_record or connection.state is not old_state:
                self._record(connection, old_state)

    def close(self) -> None:
        """Close every port, and stop the worker thread."""
        for connection in self.connections:
            self._close(connection)
        self.worker.stop()

    # ---- What the player asks for ----

    def choose_port(self, port: str, *, accept: bool = False) -> None:
        """Use this port without asking. With `accept`, even if another device now has it."""
        is_simulated = port.lower() == simulated.BOARD.device
        if is_simulated:
            port = simulated.BOARD.device
        for connection in self.connections.copy():
            if self.permissions.is_named(connection.board) and not connection.board.is_on_port(
                port
            ):
                self._remove(connection)
        self.permissions.set_named_port(port)
        if not is_simulated:
            self.simulated = None
        elif not self.simulated:
            self.simulated = simulated.SimulatedController()
        self.boards = [board for board in self.boards if board.usb_identity]
        self.accepts_named_port = accept
        self.list_at = self.record_at = self.now

    def accept(self, board: Board) -> None:
        """Open a board that was on offer."""
        if board in self.unused:  # it may have gone while the player made up their mind
            self.permissions.accept(board)
            self._group_boards()

    def decline(self, boards: list[Board]) -> None:
        """Stop offering these boards."""
        for board in boards:
            self.permissions.decline(board)

    def disconnect(self, connection: SerialConnection) -> None:
        """Close a port, and ask before opening it again."""
        board = connection.board
        if self.permissions.is_named(board) or board.is_on_port(self.permissions.named_port):
            self.choose_port("")
        if connection in self.connections:
            self._remove(connection)
        self.permissions.on_closed(board)
        self.permissions.require_asking(board)
        self.set_up_skipped.discard(board.identity)
        self._group_boards()

    def release(self) -> None:
        """Close the ports, so that the Arduino IDE can upload a sketch."""
        for connection in self.connections:
            if not connection.is_closed:
                self.are_ports_released.append(connection.board)
                self._close(connection)
                self.permissions.accept(connection.board)  # whatever its sketch is afterwards
                self.set_up_skipped.discard(connection.board.identity)

    def take_back(self) -> None:
        """Open the ports again after an upload."""
        for board in self.are_ports_released:
            if board.has_unique_serial:  # any other that has been unplugged may now be a printer
                self.permissions.accept(board)
        self.are_ports_released = []
        self._group_boards()

    def skip_set_up(self, board: Board) -> None:
        """Do not open set-up for this board again, until it is disconnected or freed."""
        self.set_up_skipped.add(board.identity)

    def change_board_settings(self, connection: SerialConnection, **changes: Any) -> None:
        """Save a `request`, `firmata` or `baud` for one board, and listen to it afresh."""
        self.known_boards.update(connection.board, **changes)
        connection.configure(self._settings_for(connection.board))

    # ---- Connections and offers ----

    def _not_skipped(self) -> list[SerialConnection]:
        return [each for each in self.connections if each.board.identity not in self.set_up_skipped]

    def _check_for_sleep(self) -> None:
        """Notice that the computer has slept. The game's clock stops then, but not the date."""
        last_wall_time = self.wall_time
        self.wall_time = time.time()
        if self.wall_time - last_wall_time > REPLUG_SECONDS:
            self.permissions.on_wake()
            self.record_at = self.now + 1  # by then, a port that has gone will have shown it

    def _update_listing(self) -> None:
        if self.listing and self.listing.done():
            self.boards = self.listing.result()
            self.listing = None
            self._add_named_port()
            self._group_boards()
        if not self.listing and self.now >= self.list_at:
            self.listing = self.worker.submit(lambda: list_boards(self.permissions.named_port))
            self.list_at = self.now + LIST_INTERVAL

    def _add_named_port(self) -> None:
        """Add the named port to the boards if it is not USB, and so is in no listing."""
        port = self.permissions.named_port
        board = next((board for board in self.boards if board.is_on_port(port)), None)
        if port and not board and self.permissions.named_identity in (None, port):
            board = simulated.BOARD if self.simulated else Board(port, port, port)
            self.boards.append(board)
        if board and self.accepts_named_port:
            self.permissions.accept(board)
        self.accepts_named_port = False

    def _group_boards(self) -> None:
        """Give each board that may be opened a connection, and put the others in `unused`."""
        self.permissions.on_listed(self.boards)
        plugged_in = {board.identity for board in self.boards}
        for connection in self.connections.copy():
            has_gone = connection.is_closed and connection.board.identity not in plugged_in
            # One that has worked is kept, and so is its player's side, until it is back.
            if has_gone and not connection.has_worked:
                self._remove(connection)
        by_identity = {connection.board.identity: connection for connection in self.connections}
        self.unused = []
        for board in self.boards:
            existing = by_identity.get(board.identity)
            if existing and not existing.is_closed:
                continue
            if not self.permissions.open_reason(board, self.now):
                self.unused.append(board)
            elif not existing:
                self._add_connection(board)

    def _add_connection(self, board: Board) -> None:
        """Add a connection. Remembered boards keep their order, whichever is plugged in first."""
        opener = self.simulated.open if self.simulated and not board.usb_identity else open_board
        later_boards = self.permissions.remembered_from(board)
        index = len(self.connections)
        for other_index, other in enumerate(self.connections):
            if other.board.identity in later_boards:
                index = other_index
                break
        connection = SerialConnection(board, opener, self.worker, self.known_boards)
        self.connections.insert(index, connection)

    def _close(self, connection: SerialConnection) -> None:
        if connection.state is State.OPENING:  # the worker may well have opened it by now
            self.permissions.on_opened(connection.board)
        self._record(connection, connection.state)
        connection.close()

    def _remove(self, connection: SerialConnection) -> None:
        self._close(connection)
        self.connections.remove(connection)

    def _open_if_allowed(self, connection: SerialConnection) -> None:
        """Open a closed port if the permissions allow it. No other code opens a port."""
        identity = connection.board.identity
        board = next((board for board in self.boards if board.identity == identity), None)
        reason = self.permissions.open_reason(board, self.now) if board else None
        if board is None or reason is None:
            connection.close(connection.problem or Problem(Cause.MISSING))
            return
        settings = self._settings_for(board)
        if reason is OpenReason.ACCEPTED:
            connection.open(board, settings, is_automatic=False)
        elif reason is OpenReason.NAMED:
            # Naming a port counts as asking for it, the first time.
            connection.open(board, settings, is_automatic=not self.permissions.named_port_is_new)
        else:
            last_key = connection.format.key or self.known_boards.get(board).format
            connection.open(board, settings, is_automatic=True, only_key=last_key)

    def _settings_for(self, board: Board) -> ControllerOptions:
        if board is simulated.BOARD:
            return ControllerOptions()
        return self.known_boards.settings_for(board, self.settings)

    # ---- What the connections have done ----

    def _record(self, connection: SerialConnection, old_state: State) -> None:
        """Tell the permissions what a connection has done since it was in `old_state`."""
        board = connection.board
        problem = connection.problem
        if board is simulated.BOARD:
            return
        if old_state is State.OPENING and connection.is_open:
            self.permissions.on_opened(board)
        if connection.is_confirmed:
            self.permissions.on_readings(board, self.now)
            self._remember(connection)
        elif connection.has_timed_out and old_state is not State.CLOSED:
            self.permissions.on_silence(board)
        failed = problem is not None and problem.may_be_another_device
        if failed:
            self.permissions.require_asking(board)
        just_closed = connection.is_closed and old_state is not State.CLOSED
        could_not_open = old_state is State.OPENING and not failed  # a busy port is tried again
        if just_closed and not could_not_open:
            self.permissions.on_closed(board)
            self._group_boards()

    def _remember(self, connection: SerialConnection) -> None:
        """Save what a working board sends, once it is plain that there is a knob behind it."""
        board = connection.board
        format = connection.format
        stats = connection.stats
        if (
            not stats.has_turned(format.scales)
            and format.key != self.known_boards.get(board).format
        ):
            if format is not OWN_PROTOCOL and self.now - stats.began_at > GREETING_TIME:
                self.permissions.stop_auto_connect(board)  # it was remembered with another sketch
            return
        later_connections = self.connections[self.connections.index(connection) :]
        self.permissions.on_knob_turned(board, [each.board.identity for each in later_connections])
        self.known_boards.update(board, format=format.key)
        if format is not OWN_PROTOCOL:
            was_on_change = self.known_boards.sketch(board, format.key).on_change
            is_on_change = stats.sends_on_change(self.now) or (
                was_on_change and stats.repeats < MAX_ON_CHANGE_REPEATS
            )
            baud = connection.search.baud
            self.known_boards.update_sketch(board, format.key, baud=baud, on_change=is_on_change)
