"""Which ports may be opened. The table in docs/controller.md says the same.

Opening a port resets the device behind it, and a 3D printer looks just like an Arduino. `grounds`
is the whole decision; the other methods tell it what has happened.
"""

from enum import Enum, auto
from math import inf

from pong.input.box.ports import Board
from pong.saved.store import Store

BACK_WITHIN = 10  # seconds: enough to push a plug back in, and too little to swap devices
NO_CONTROLLER = ""  # as a named port's owner: what was last there gave no readings


class Grounds(Enum):
    ACCEPTED = auto()
    NAMED = auto()
    REMEMBERED = auto()
    JUST_BACK = auto()
    ON_EXHIBIT = auto()


class Permissions:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.accepted: set[str] = set()  # identities; each lasts until its board is unplugged
        self.pulled_at: dict[str, float] = {}  # boards that were working when they went
        self.exhibit = False
        self.worked: set[str] = set()  # in this run
        self.let_go: set[str] = set()  # until they are unplugged
        self.port = ""  # the named one
        self.followed: str | None = None  # the named port's board, once it has given readings

    def grounds(self, board: Board, now: float) -> Grounds | None:
        """Why this board may be opened; or None if the game must ask."""
        if board.identity in self.accepted:
            return Grounds.ACCEPTED
        if self.is_named(board):
            return Grounds.NAMED
        if self.is_remembered(board):
            return Grounds.REMEMBERED
        if now - self.pulled_at.get(board.identity, -inf) <= BACK_WITHIN:
            return Grounds.JUST_BACK
        if self.exhibit and board.identity in self.worked - self.let_go:
            return Grounds.ON_EXHIBIT
        return None

    def is_named(self, board: Board) -> bool:
        if self.followed:
            return board.identity == self.followed and (board.unique or board.has_name(self.port))
        owner = self.store.now.port_owners.get(self.port)
        is_its_owner = owner != NO_CONTROLLER and owner == board.kind
        return board.has_name(self.port) and (owner is None or is_its_owner)

    def is_remembered(self, board: Board) -> bool:
        return board.unique and board.identity in self.store.now.boards

    # ---- What the user did ----

    def name(self, port: str) -> None:
        self.port, self.followed = port, None

    def accept(self, board: Board) -> None:
        self.accepted.add(board.identity)

    # ---- What the board did ----

    def gave_readings(self, board: Board) -> None:
        self.worked.add(board.identity)
        if board.has_name(self.port):
            self.followed = board.identity
            self._set_owner(board, board.kind)

    def turned(self, board: Board, later: list[str]) -> None:
        """Remember it, ahead of the `later` boards: the order says who plays on the left."""
        if board.unique and not self.is_remembered(board):
            with self.store.edit() as saved:
                places = (n for n, known in enumerate(saved.boards) if known in later)
                saved.boards.insert(next(places, len(saved.boards)), board.identity)

    def unplugged(self, board: Board, working_at: float = -inf) -> None:
        self.accepted.discard(board.identity)
        self.pulled_at[board.identity] = working_at

    def stayed_silent(self, board: Board) -> None:
        if board.has_name(self.port) and self.port not in self.store.now.port_owners:
            self._set_owner(board, NO_CONTROLLER)

    def spoke_something_else(self, board: Board) -> None:
        if board.has_name(self.port):
            self._set_owner(board, NO_CONTROLLER)
        self.forget(board)

    def forget(self, board: Board) -> None:
        """It must be accepted before it is opened again."""
        self.unplugged(board)
        self.let_go.add(board.identity)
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
