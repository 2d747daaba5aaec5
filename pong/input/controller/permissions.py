"""Which ports may be opened. The table in docs/reference.md says the same.

Opening a port resets the device behind it, and a 3D printer looks just like an Arduino. `grounds`
is the whole decision; the other methods tell it what has happened.
"""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from math import inf

from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.ports import Board

BACK_WITHIN = 10  # seconds: enough to push a plug back in, and too little to swap devices
NO_CONTROLLER = ""  # as a named port's owner: what was last there gave no readings


class OpenReason(Enum):
    ACCEPTED = auto()
    NAMED = auto()
    REMEMBERED = auto()
    JUST_BACK = auto()
    ON_EXHIBIT = auto()


@dataclass
class BoardStatus:
    """Of one board, in this run."""

    accepted: bool = False  # until it is unplugged, as is the next
    declined: bool = False
    failed: bool = False  # it has been listened to, and is no controller
    has_worked: bool = False
    worked_at: float = -inf


class Permissions:
    def __init__(self, known_boards: KnownBoards, exhibit: bool) -> None:
        self.known_boards, self.store, self.exhibit = known_boards, known_boards.store, exhibit
        self.standings: defaultdict[str, BoardStatus] = defaultdict(BoardStatus)  # by identity
        self.port = ""  # the named one
        self.followed: str | None = None  # the named port's board, once it has given readings

    def open_reason(self, board: Board, now: float) -> OpenReason | None:
        """Why this board may be opened; or None if the game must ask."""
        standing = self.standings[board.identity]
        if standing.accepted:
            return OpenReason.ACCEPTED
        if standing.failed or self._was_silent(board):
            return None
        if self.is_named(board):
            return OpenReason.NAMED
        if self.is_remembered(board):
            return OpenReason.REMEMBERED
        if now - standing.worked_at <= BACK_WITHIN:
            return OpenReason.JUST_BACK
        if self.exhibit and standing.has_worked:
            return OpenReason.ON_EXHIBIT
        return None

    def _was_silent(self, board: Board) -> bool:
        """Nobody is there to say yes to an exhibit's own box, whose knob may just have rested."""
        may_rest = self.known_boards.last_sketch(board).on_change
        its_own = self.exhibit and (may_rest or self.standings[board.identity].has_worked)
        return self.known_boards.known(board).silent and not its_own

    def is_declined(self, board: Board) -> bool:
        return self.standings[board.identity].declined or self.known_boards.known(board).declined

    @property
    def port_is_new(self) -> bool:
        """Whether the named port has yet to be tried."""
        return self.port not in self.store.now.port_owners

    def is_named(self, board: Board) -> bool:
        if self.followed:
            return board.identity == self.followed and (board.unique or board.has_name(self.port))
        owner = self.store.now.port_owners.get(self.port)
        is_its_owner = owner != NO_CONTROLLER and owner == board.kind
        return board.has_name(self.port) and (owner is None or is_its_owner)

    def is_remembered(self, board: Board) -> bool:
        return board.unique and board.identity in self.store.now.boards

    def remembered_from(self, board: Board) -> list[str]:
        """It, and the boards that come after it."""
        order = self.store.now.boards
        return order[order.index(board.identity) :] if board.identity in order else []

    # ---- What the user did ----

    def name(self, port: str) -> None:
        self.port, self.followed = port, None

    def accept(self, board: Board) -> None:
        standing = self.standings[board.identity]
        standing.accepted, standing.declined = True, False
        self.known_boards.note(board, declined=False)

    def decline(self, board: Board) -> None:
        self.standings[board.identity].declined = True
        self.known_boards.note(board, declined=board.unique)

    # ---- What the board did ----

    def listed(self, boards: list[Board]) -> None:
        """These are plugged in, and no others."""
        for identity in self.standings.keys() - {board.identity for board in boards}:
            standing = self.standings[identity]
            standing.accepted = standing.declined = False

    def on_wake(self) -> None:
        """The game's clock stops while the computer sleeps, and plugs can be swapped meanwhile."""
        for standing in self.standings.values():
            standing.accepted, standing.worked_at = False, -inf

    def opened(self, board: Board) -> None:
        """Until it gives readings, it counts as having given none, however this run ends."""
        self.known_boards.note(board, silent=True)
        if board.has_name(self.port) and not self.known_boards.last_sketch(board).on_change:
            self._set_owner(board, NO_CONTROLLER)

    def gave_readings(self, board: Board, now: float) -> None:
        standing = self.standings[board.identity]
        standing.failed, standing.has_worked, standing.worked_at = False, True, now
        self.known_boards.note(board, silent=False)
        if board.has_name(self.port):
            self.followed = board.identity
            self._set_owner(board, board.kind)

    def turned(self, board: Board, later: list[str]) -> None:
        """Remember it, ahead of the `later` boards: the order says who plays on the left."""
        if board.unique and not self.is_remembered(board):
            with self.store.edit() as saved:
                places = (n for n, known in enumerate(saved.boards) if known in later)
                saved.boards.insert(next(places, len(saved.boards)), board.identity)

    def closed(self, board: Board) -> None:
        self.standings[board.identity].accepted = False

    def forget(self, board: Board) -> None:
        """Once it is closed, it must be accepted before it is opened again."""
        self.standings[board.identity].failed = True
        if self.followed == board.identity:
            self.followed = None
        self.doubt(board)

    def doubt(self, board: Board) -> None:
        """It is not remembered until its knob next turns."""
        if board.identity in self.store.now.boards:
            with self.store.edit() as saved:
                saved.boards = [known for known in saved.boards if known != board.identity]

    def _set_owner(self, board: Board, owner: str) -> None:
        if board.kind and self.store.now.port_owners.get(self.port) != owner:
            with self.store.edit() as saved:
                saved.port_owners[self.port] = owner
