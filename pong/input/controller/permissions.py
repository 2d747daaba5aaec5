"""Decides which ports may be opened without asking. docs/reference.md summarises the rules.

Opening a port restarts the device behind it, and a 3D printer looks just like an Arduino. So the
game normally asks "Is it your controller?", and the player *accepts* or *declines* the board.
`Permissions.open_reason` makes the whole decision. The port manager, which opens and closes the
ports, calls the other methods to say what has happened.

- The *named port* is the one in the options or on the command line, such as COM3. `port_owners`
  has the `usb_identity` of the board that last worked there.
- A board *works* when it gives readings. Silence is no fault in a sketch that sends on change.
- Only `has_unique_serial` makes it certain that a board is the same one as before.

A `BoardStatus` lasts for one run, which ends when the game quits. `known_boards` and `store.data`
are saved between runs. `known_boards` has facts about any board, even a declined one.
`store.data.boards` has only the identities of the *remembered* boards, which are opened without
asking. The left player's board comes first.
"""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from math import inf

from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.ports import Board

REPLUG_SECONDS = 10  # enough to push a plug back in, and too little to swap devices
NO_CONTROLLER = ""  # as the owner of a named port: the last device there gave no readings


class OpenReason(Enum):
    """Why a port may be opened."""

    ACCEPTED = auto()  # the player said yes
    NAMED = auto()  # it is the port in the options or on the command line
    REMEMBERED = auto()  # it has a serial number, and has been played with
    JUST_BACK = auto()  # it was working a moment ago
    ON_EXHIBIT = auto()  # it has worked in this run, and nobody is there to ask


@dataclass
class BoardStatus:
    """What has happened to one board in this run."""

    accepted: bool = False  # until it is unplugged, or its port is closed
    declined: bool = False  # until it is unplugged
    failed: bool = False  # it did not act like a controller, or the player had its port closed
    has_worked: bool = False
    worked_at: float = -inf  # when it was last seen working, in seconds


class Permissions:
    """The rules for opening ports, and the facts that they depend on."""

    def __init__(self, known_boards: KnownBoards, *, exhibit: bool) -> None:
        self.known_boards = known_boards
        self.store = known_boards.store
        self.exhibit = exhibit
        self.statuses: defaultdict[str, BoardStatus] = defaultdict(BoardStatus)  # by identity
        self.named_port = ""
        self.named_identity: str | None = None  # of the board there, once it has given readings

    def open_reason(self, board: Board, now: float) -> OpenReason | None:
        """Return why this board may be opened, or None if the game must ask."""
        status = self.statuses[board.identity]
        if status.accepted:
            return OpenReason.ACCEPTED
        if status.failed or self._was_silent(board):
            return None
        if self.is_named(board):
            return OpenReason.NAMED
        if self.is_remembered(board):
            return OpenReason.REMEMBERED
        if now - status.worked_at <= REPLUG_SECONDS:
            return OpenReason.JUST_BACK
        if self.exhibit and status.has_worked:
            return OpenReason.ON_EXHIBIT
        return None

    def _was_silent(self, board: Board) -> bool:
        """Return whether the board gave no readings when it was last opened, in any run."""
        # An exhibit's controller may have been silent only because nobody turned its knob. Nobody
        # is there to accept it again, so that silence is not counted.
        sends_on_change = self.known_boards.last_sketch(board).on_change
        has_worked = self.statuses[board.identity].has_worked
        if self.exhibit and (sends_on_change or has_worked):
            return False
        return self.known_boards.get(board).silent

    def is_declined(self, board: Board) -> bool:
        """Return whether the player has said that this board is not a controller."""
        return self.statuses[board.identity].declined or self.known_boards.get(board).declined

    @property
    def named_port_is_new(self) -> bool:
        """Return whether the named port has yet to be tried."""
        return self.named_port not in self.store.data.port_owners

    def is_named(self, board: Board) -> bool:
        """Return whether this board may be opened because of the named port.

        Once a board has worked on that port in this run, only that board counts. If it has a serial
        number, it counts even after its port's name changes. Before any board has worked there,
        the board on the named port counts, if it is the owner or the port has never been tried.
        """
        is_on_named_port = board.is_on_port(self.named_port)
        if self.named_identity:
            return board.identity == self.named_identity and (
                board.has_unique_serial or is_on_named_port
            )
        owner = self.store.data.port_owners.get(self.named_port)
        is_owner = owner != NO_CONTROLLER and owner == board.usb_identity
        return is_on_named_port and (owner is None or is_owner)

    def is_remembered(self, board: Board) -> bool:
        """Return whether this board has a serial number, and is known to be a controller."""
        return board.has_unique_serial and board.identity in self.store.data.boards

    def remembered_from(self, board: Board) -> list[str]:
        """Return this board's identity and those after it in the list of remembered boards.

        If the list is [A, B, C], B gives [B, C]. A board that is not remembered gives [].
        """
        order = self.store.data.boards
        return order[order.index(board.identity) :] if board.identity in order else []

    # ---- What the player did ----

    def set_named_port(self, port: str) -> None:
        """Name a port, or with an empty string, none."""
        self.named_port = port
        self.named_identity = None

    def accept(self, board: Board) -> None:
        """Allow a board to be opened, until it is closed or unplugged."""
        status = self.statuses[board.identity]
        status.accepted = True
        status.declined = False
        self.known_boards.update(board, declined=False)

    def decline(self, board: Board) -> None:
        """Stop offering a board: for good if it has a serial number, or else until a replug."""
        self.statuses[board.identity].declined = True
        self.known_boards.update(board, declined=board.has_unique_serial)

    def on_disconnected(self, board: Board) -> None:
        """Ask before opening this board again, or any other device that gets its port."""
        self.on_closed(board)
        self.require_asking(board)
        if board.is_on_port(self.named_port):
            self._set_port_owner(board, NO_CONTROLLER)

    # ---- What the board did ----

    def on_listed(self, boards: list[Board]) -> None:
        """Take note that these boards are plugged in, and no others."""
        for identity in self.statuses.keys() - {board.identity for board in boards}:
            status = self.statuses[identity]
            status.accepted = False
            status.declined = False
            if self.exhibit and status.has_worked:  # a replug is the only way to ask for it
                status.failed = False

    def on_wake(self) -> None:
        """Trust nothing from before the computer slept, because plugs may have been swapped."""
        for status in self.statuses.values():
            status.accepted = False
            status.worked_at = -inf

    def on_opened(self, board: Board) -> None:
        """Save the board as silent straight away. `on_readings` undoes that if it works.

        So if it is a printer, and the game quits a moment later, the next run does not restart it
        again. A board whose serial number shows that it has worked before is not saved as silent
        until the port manager has waited for readings, and calls `on_silence`.
        """
        owns_named_port = self.store.data.port_owners.get(self.named_port) == board.usb_identity
        has_worked = self.is_remembered(board) or owns_named_port
        if not (board.has_unique_serial and has_worked):
            self.on_silence(board)

    def on_silence(self, board: Board) -> None:
        """Take note that a board has been opened and has given no readings."""
        self.known_boards.update(board, silent=True)
        if board.is_on_port(self.named_port) and not self.known_boards.last_sketch(board).on_change:
            self._set_port_owner(board, NO_CONTROLLER)

    def on_readings(self, board: Board, now: float) -> None:
        """Take note that a board is giving readings."""
        status = self.statuses[board.identity]
        status.failed = False
        status.has_worked = True
        status.worked_at = now
        self.known_boards.update(board, silent=False)
        if board.is_on_port(self.named_port):
            self.named_identity = board.identity
            self._set_port_owner(board, board.usb_identity)

    def remember(self, board: Board, later_boards: list[str]) -> None:
        """Remember a board, now that it has shown itself to be a controller.

        `later_boards` has the identities of the boards that come after it in the order of players.
        It is saved before those, so that the players keep their sides.
        """
        if board.has_unique_serial and not self.is_remembered(board):
            with self.store.edit() as saved:
                later = (index for index, each in enumerate(saved.boards) if each in later_boards)
                saved.boards.insert(next(later, len(saved.boards)), board.identity)

    def on_closed(self, board: Board) -> None:
        """Take note that a port has been closed. Accepting a board allows only one opening."""
        self.statuses[board.identity].accepted = False

    def require_asking(self, board: Board) -> None:
        """Make the game ask before it opens this board again."""
        self.statuses[board.identity].failed = True
        if self.named_identity == board.identity:
            self.named_identity = None
        self.stop_auto_connect(board)

    def stop_auto_connect(self, board: Board) -> None:
        """Stop remembering a board, until it next shows itself to be a controller."""
        if board.identity in self.store.data.boards:
            with self.store.edit() as saved:
                saved.boards = [known for known in saved.boards if known != board.identity]

    def _set_port_owner(self, board: Board, owner: str) -> None:
        if board.usb_identity and self.store.data.port_owners.get(self.named_port) != owner:
            with self.store.edit() as saved:
                saved.port_owners[self.named_port] = owner
