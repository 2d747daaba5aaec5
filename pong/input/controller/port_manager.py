"""Keeps track of the boards that are plugged in, and has a connection to each that it may open.

Opening a port restarts the device behind it, and that device could be a 3D printer in the middle of
a print. So permissions.py decides which ports may be opened without asking. The other boards are
*offered*: the game asks "Is it your controller?", and the player accepts or declines. To
*release* the ports is to close them for a while, so that the Arduino IDE can upload a sketch.

In each frame, `poll` reads every connection. It then tells `Permissions` which boards are working,
and saves what they send in `KnownBoards`, for the next time that the game runs.

The port name `sim` gives a simulated controller, which the mouse works.
"""

import logging
import time
from concurrent.futures import Future
from typing import Any

from pong.decoding.formats import OWN_PROTOCOL, FormatKind
from pong.decoding.problems import Cause, Problem
from pong.input.controller import simulated
from pong.input.controller.connection import Opener, SerialConnection, State
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.permissions import REPLUG_SECONDS, OpenReason, Permissions
from pong.input.controller.ports import Board, list_boards, open_board
from pong.options.schema import ControllerOptions
from pong.saved.store import Store
from pong.support.worker import Worker

# In seconds:
LIST_INTERVAL = 1  # between two checks of which boards are plugged in
REPORT_INTERVAL = 0.2  # between two reports to the permissions about each connection
WAKE_DELAY = 1  # after the computer wakes, an unplugged board's port fails within this time
GREETING_TIME = 3  # a sketch that has just started may print a greeting with numbers in it

# A sketch that sends on change seldom repeats a reading. After this many repeats, the game decides
# that the sketch sends all the time.
MAX_ON_CHANGE_REPEATS = 100

OPEN_REASONS_FOR_LOG = {
    OpenReason.ACCEPTED: "the player chose it",
    OpenReason.NAMED: "it is the port in the options",
    OpenReason.REMEMBERED: "this board has been played with before",
    OpenReason.JUST_BACK: "this board was working a moment ago",
    OpenReason.ON_EXHIBIT: "this board has worked in this exhibit",
}

log = logging.getLogger(__name__)


class PortManager:
    """Lists, opens and closes serial ports. Call `poll` in every frame, and `close` at the end."""

    def __init__(self, store: Store, *, exhibit: bool = False) -> None:
        """Start with no ports open. In an exhibit, there is nobody to accept a board."""
        self.known_boards = KnownBoards(store)
        self.permissions = Permissions(self.known_boards, exhibit=exhibit)
        self.worker = Worker("ports")
        self.settings = ControllerOptions()  # without the port, which `permissions` has
        # If True, the next listing accepts the board on the named port, whichever board it is.
        self.accepts_named_port = False
        self.connections: list[SerialConnection] = []  # the left player's board comes first
        self.simulated: simulated.SimulatedController | None = None  # while it is connected
        self.boards: list[Board] = []  # all that are plugged in
        self.logged_boards: list[Board] | None = None
        self.unopened_boards: list[Board] = []  # need the player's yes; includes declined ones
        # The boards whose ports are released. No port at all is opened until this is empty again.
        self.released_boards: list[Board] = []
        self.wizard_skipped: set[str] = set()  # the identities of boards
        # The worker thread's job of listing the boards, or None between two such jobs.
        self.listing: Future[list[Board]] | None = None
        self.now = 0.0  # seconds on the game's clock, at the latest poll; 0 before the first
        self.next_listing_at = 0.0
        self.next_report_at = 0.0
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
        """Return the boards to ask the player about: the unopened ones that are not declined."""
        return [board for board in self.unopened_boards if not self.permissions.is_declined(board)]

    @property
    def holds_a_port(self) -> bool:
        """Return whether a real port is open, which would block an upload."""
        return any(each.is_open and each.board is not simulated.BOARD for each in self.connections)

    @property
    def is_connecting(self) -> bool:
        """Return whether a board that the player chose has given no readings or problem yet."""
        return any(each.is_connecting for each in self._not_skipped())

    @property
    def needs_wizard(self) -> bool:
        """Return whether the wizard should open by itself."""
        return any(each.needs_wizard for each in self._not_skipped())

    @property
    def disconnected_port(self) -> str:
        """Return the port in the options if it is neither open nor in `unopened_boards`.

        That happens, for example, when its board is unplugged. Otherwise return "".
        """
        port = self.permissions.named_port
        in_use = [each.board for each in self.connections if not each.is_closed]
        is_listed = any(board.is_on_port(port) for board in in_use + self.unopened_boards)
        return "" if is_listed else port

    def must_ask_each_time(self, board: Board) -> bool:
        """Return whether the game will have to ask about this board again in every run.

        That is so for a USB board with no serial number, because the game cannot tell it from
        another device with the same USB chip. Naming its port avoids the question.
        """
        return (
            bool(board.usb_identity)
            and not board.has_unique_serial
            and not board.is_on_port(self.permissions.named_port)
        )

    # ---- The main loop ----

    def configure(self, settings: ControllerOptions, *, port_was_typed: bool = False) -> None:
        """Take on the options. A port that was typed on the command line counts as accepted."""
        port = settings.port
        if port.lower() == simulated.BOARD.device:
            port = simulated.BOARD.device
        if port != self.permissions.named_port:
            self.choose_port(port, accept=port_was_typed)
        settings = settings._replace(port="")
        if settings != self.settings:
            self.settings = settings
            for connection in self.connections:
                connection.configure(self._settings_for(connection.board))

    def poll(self, now: float) -> None:
        """Read every open port, and open any that may be opened. It never waits."""
        self.now = now
        self._check_for_sleep()
        self._update_listing()
        if self.simulated:
            self.simulated.run_until(now)
        is_time_to_report = now >= self.next_report_at
        if is_time_to_report:
            self.next_report_at = now + REPORT_INTERVAL
        for connection in self.connections.copy():
            if connection.is_closed and now >= connection.retry_at and not self.released_boards:
                self._open_if_allowed(connection)
            old_state, old_key = connection.state, connection.format.key
            connection.poll(now)
            has_changed = connection.state is not old_state or connection.format.key != old_key
            if is_time_to_report or has_changed:
                self._report_to_permissions(connection, old_state)

    def close(self) -> None:
        """Close every port, and stop the worker thread."""
        for connection in self.connections:
            self._close(connection, "the program is ending")
        self.worker.stop()

    # ---- What the player asks for ----

    def choose_port(self, port: str, *, accept: bool = False) -> None:
        """Make this the named port, and close the previous one. An empty string names no port.

        Normally the game still asks if the device on that port is not the one that worked there
        before. With `accept`, it opens whichever device is there.
        """
        for connection in self.connections.copy():
            was_named = self.permissions.is_named(connection.board)
            if was_named and not connection.board.is_on_port(port):
                self._remove(connection, "it is no longer the named port")
        self.permissions.set_named_port(port)
        # Keep only the USB boards. Any other was in the list because it was the old named port.
        self.boards = [board for board in self.boards if board.usb_identity]
        self.accepts_named_port = accept
        self.next_listing_at = self.next_report_at = self.now

    def accept(self, board: Board) -> None:
        """Open a board that was on offer."""
        if board in self.unopened_boards:  # it may have gone while the player made up their mind
            self.permissions.accept(board)
            self._group_boards()

    def decline(self, boards: list[Board]) -> None:
        """Stop offering these boards."""
        for board in boards:
            log.info("The player declined %s.", board)
            self.permissions.decline(board)

    def disconnect(self, connection: SerialConnection) -> None:
        """Close a port, and ask before opening it again."""
        board = connection.board
        if connection in self.connections:
            self._remove(connection, "the player disconnected it")
        self.permissions.on_disconnected(board)
        self.wizard_skipped.discard(board.identity)
        self._group_boards()

    def release(self) -> None:
        """Close the ports, so that the Arduino IDE can upload a sketch."""
        for connection in self.connections:
            if not connection.is_closed:
                self.released_boards.append(connection.board)
                self._close(connection, "the player wants to upload a sketch")
                # After the upload, open it without asking, even if it sends a new format.
                self.permissions.accept(connection.board)
                self.wizard_skipped.discard(connection.board.identity)

    def reopen_released_ports(self) -> None:
        """Open the ports again after an upload."""
        for board in self.released_boards:
            # Unplugging a board cancels its acceptance. Accept it again only if a serial number
            # proves that it is the same board, and not another device in the same USB socket.
            if board.has_unique_serial:
                self.permissions.accept(board)
        self.released_boards = []
        self._group_boards()

    def skip_wizard(self, board: Board) -> None:
        """Stop the wizard opening by itself for this board, until `disconnect` or `release`."""
        self.wizard_skipped.add(board.identity)

    def change_board_settings(self, connection: SerialConnection, **changes: Any) -> None:
        """Save some settings for one board, and start its search for readings again.

        `changes` can have `chosen_baud`, `request` and `firmata`, which `KnownBoard` describes.
        """
        log.info("The player changed the settings of %s: %s.", connection.board, changes)
        self.known_boards.update(connection.board, **changes)
        connection.configure(self._settings_for(connection.board))

    # ---- Connections and offers ----

    def _not_skipped(self) -> list[SerialConnection]:
        """Return the connections for which the player has not skipped the wizard."""
        return [each for each in self.connections if each.board.identity not in self.wizard_skipped]

    def _check_for_sleep(self) -> None:
        """Notice that the computer has slept for long enough for someone to swap the plugs.

        The game's clock stops during sleep, but `time.time()` does not, so it jumps forward.
        """
        last_wall_time = self.wall_time
        self.wall_time = time.time()
        if self.wall_time - last_wall_time > REPLUG_SECONDS:
            self.permissions.on_wake()
            # A board that was unplugged during the sleep still looks live at first. Delay the
            # next report, so that it does not say that this board is working.
            self.next_report_at = self.now + WAKE_DELAY

    def _update_listing(self) -> None:
        """Take the worker thread's list of boards if it is ready, and ask for the next when due."""
        if self.listing and self.listing.done():
            self.boards = self.listing.result()
            self._log_usb_boards()
            self.listing = None
            self._add_named_port()
            self._group_boards()
        if not self.listing and self.now >= self.next_listing_at:
            self.listing = self.worker.submit(lambda: list_boards(self.permissions.named_port))
            self.next_listing_at = self.now + LIST_INTERVAL

    def _log_usb_boards(self) -> None:
        """Log the boards that have just been listed, if they are not the same as before."""
        if self.boards != self.logged_boards:
            self.logged_boards = self.boards.copy()
            names = [f"{board} ({board.identity})" for board in self.boards]
            log.info("USB serial boards: %s.", ", ".join(names) or "none")

    def _add_named_port(self) -> None:
        """Add the named port to the boards if it is not USB, and so is in no listing."""
        port = self.permissions.named_port
        board = next((board for board in self.boards if board.is_on_port(port)), None)
        # `named_identity` is that of the board that has worked on the named port, if any has.
        # A port that is not USB has its name as its identity. Any other identity belongs to a
        # USB board, which is missing from the list only because it has been unplugged.
        if port and not board and self.permissions.named_identity in (None, port):
            non_usb_board = Board(device=port, name=port, identity=port)
            board = simulated.BOARD if port == simulated.BOARD.device else non_usb_board
            self.boards.append(board)
        if board and self.accepts_named_port:
            self.permissions.accept(board)
        self.accepts_named_port = False

    def _group_boards(self) -> None:
        """Give each board that may be opened a connection, and list the others as unopened."""
        self.permissions.on_listed(self.boards)
        plugged_in = {board.identity for board in self.boards}
        for connection in self.connections.copy():
            has_gone = connection.is_closed and connection.board.identity not in plugged_in
            # Keep the connection of an unplugged board that has given readings. When the board
            # is plugged in again, it then moves the same paddle as before.
            if has_gone and not connection.has_worked:
                self._remove(connection, "the board has gone")
        by_identity = {connection.board.identity: connection for connection in self.connections}
        self.unopened_boards = []
        for board in self.boards:
            existing = by_identity.get(board.identity)
            if existing and not existing.is_closed:
                continue
            if not self.permissions.open_reason(board, self.now):
                self.unopened_boards.append(board)
            elif not existing:
                self._add_connection(board)

    def _add_connection(self, board: Board) -> None:
        """Add a connection. Remembered boards keep their order, whichever is plugged in first."""
        opener: Opener = open_board
        if board is simulated.BOARD:
            self.simulated = simulated.SimulatedController()
            opener = self.simulated.open
        # Insert it before the first board that comes after it in the saved order, or else last.
        later_boards = self.permissions.remembered_from(board)
        index = len(self.connections)
        for other_index, other in enumerate(self.connections):
            if other.board.identity in later_boards:
                index = other_index
                break
        connection = SerialConnection(board, opener, self.worker, self.known_boards)
        self.connections.insert(index, connection)

    def _close(self, connection: SerialConnection, reason: str) -> None:
        if not connection.is_closed:
            connection.log.add(f"Closing the port, because {reason}.")
        # The worker thread may already have opened the port, so count it as opened.
        if connection.state is State.OPENING:
            self.permissions.on_opened(connection.board)
        self._report_to_permissions(connection, connection.state)
        connection.close()

    def _remove(self, connection: SerialConnection, reason: str) -> None:
        self._close(connection, reason)
        self.connections.remove(connection)
        if connection.board is simulated.BOARD:
            self.simulated = None

    def _open_if_allowed(self, connection: SerialConnection) -> None:
        """Open a closed port if the permissions allow it. No other code opens a port."""
        identity = connection.board.identity
        board = next((board for board in self.boards if board.identity == identity), None)
        reason = self.permissions.open_reason(board, self.now) if board else None
        if board is None or reason is None:
            connection.close(connection.problem or Problem(Cause.MISSING))
            return
        connection.log.device = board.device  # the port's name can change when it is replugged
        connection.log.add(f"Opening the port, because {OPEN_REASONS_FOR_LOG[reason]}.")
        settings = self._settings_for(board)
        chosen = (
            f"baud = {settings.baud}, format = {settings.format}, request = {settings.request!r}"
        )
        connection.log.add(f"Its settings are {chosen}.")
        # `is_automatic` means that the player did not ask for this board. The connection then
        # closes the port again if no readings come.
        if reason is OpenReason.ACCEPTED:
            connection.open(board, settings, is_automatic=False)
        elif reason is OpenReason.NAMED:
            # Naming a port counts as asking for it, the first time.
            connection.open(board, settings, is_automatic=not self.permissions.named_port_is_new)
        else:
            # It is opened only because it has worked before, so it must send the same format.
            last_format_key = connection.format.key or self.known_boards.get(board).format
            connection.open(board, settings, is_automatic=True, only_format_key=last_format_key)

    def _settings_for(self, board: Board) -> ControllerOptions:
        if board is simulated.BOARD:
            return ControllerOptions()
        return self.known_boards.settings_for(board, self.settings)

    # ---- What the connections have done ----

    def _report_to_permissions(self, connection: SerialConnection, old_state: State) -> None:
        """Tell the permissions what a connection has done since it was in `old_state`."""
        board = connection.board
        problem = connection.problem
        if board is simulated.BOARD:
            return
        if old_state is State.OPENING and connection.is_open:
            self.permissions.on_opened(board)
        if connection.is_confirmed:  # it is live, and its readings are not just random bytes
            self.permissions.on_readings(board, self.now)
            self._remember(connection)
        elif connection.has_timed_out and old_state is not State.CLOSED:
            self.permissions.on_silence(board)
        failed = problem is not None and problem.may_be_another_device
        if failed and old_state is not State.CLOSED:  # it did not behave like a controller
            self.permissions.require_asking(board)
        just_closed = connection.is_closed and old_state is not State.CLOSED
        could_not_open = old_state is State.OPENING and not failed  # a busy port is tried again
        if just_closed and not could_not_open:
            self.permissions.on_closed(board)
            self._group_boards()

    def _remember(self, connection: SerialConnection) -> None:
        """Save a live board's format and baud rate, so that it connects by itself next time.

        A new format is saved only for a reason that cannot be drift. That keeps the game from
        remembering, and so restarting, a board that prints something else, such as a temperature.
        """
        board = connection.board
        format = connection.format
        stats = connection.stats
        # Of plain numbers, only the first moves a paddle.
        movements = list(connection.movements.values())
        playing = movements[:1] if format.kind is FormatKind.PLAIN_NUMBERS else movements
        is_controller = (
            format.kind in (FormatKind.OWN_PROTOCOL, FormatKind.CALIBRATED)
            or format.key == self.known_boards.get(board).format
            or any(movement.has_turned for movement in playing)
        )
        if not is_controller:
            if self.now - stats.began_at > GREETING_TIME:
                # The board has a different sketch now, which may have no knob. Ask next time.
                self.permissions.stop_auto_connect(board)
            return
        later_connections = self.connections[self.connections.index(connection) :]
        self.permissions.remember(board, [each.board.identity for each in later_connections])
        self.known_boards.use_format(board, format.key)
        if format is not OWN_PROTOCOL:
            was_on_change = self.known_boards.sketch(board, format.key).on_change
            is_on_change = stats.sends_on_change(self.now) or (
                was_on_change and stats.repeats < MAX_ON_CHANGE_REPEATS
            )
            baud = connection.search.baud
            self.known_boards.update_sketch(board, format.key, baud=baud, on_change=is_on_change)
