"""The `pong controller` commands."""

import sys
import time
from contextlib import closing
from pathlib import Path

from pong.decoding.lines import P1
from pong.decoding.plausibility import is_text
from pong.decoding.problems import NO_BOARD
from pong.decoding.splitters import LineSplitter, row_of
from pong.input.controller.connection import SerialConnection
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.permissions import Permissions
from pong.input.controller.port_manager import PortManager
from pong.input.controller.ports import list_boards
from pong.options.schema import ControllerOptions
from pong.saved.store import Store
from pong.support.files import SKETCH, PongError, write_whole

POLL_EVERY, SHOW_EVERY = 0.02, 0.2  # seconds
MOST_LINES, MOST_BYTES = 6, 16  # shown for each board


def show_boards() -> None:
    permissions = Permissions(KnownBoards(_store()), exhibit=False)
    boards = list_boards()
    for board in boards:
        standing = (
            "connects by itself" if permissions.open_reason(board, 0) else "the game will ask"
        )
        print(f"{board.device}  {board.name}  ({board.identity})  {standing}")
    if not boards:
        print(NO_BOARD)


def open_hub(settings: ControllerOptions, typed: bool) -> "closing[PortManager]":
    port_manager = PortManager(_store())
    port_manager.configure(settings, typed)
    return closing(port_manager)


def watch(port_manager: PortManager) -> None:
    """Until Ctrl-C."""
    taps: dict[SerialConnection, Tap] = {}
    shown, show_at = "", 0.0
    print("Watching. Ctrl-C stops.", flush=True)
    while True:
        time.sleep(POLL_EVERY)
        now = time.perf_counter()
        port_manager.poll(now)
        taps = {
            connection: taps.get(connection) or Tap() for connection in port_manager.connections
        }
        for connection, tap in taps.items():
            tap.hear(connection)
        if now >= show_at and not port_manager.listing:
            show_at = now + SHOW_EVERY
            lines = [
                line
                for connection, tap in taps.items()
                for line in (_status(connection, tap), *tap.lines())
            ]
            if (text := "\n".join(lines) or _idle(port_manager)) != shown:
                print(shown := text, flush=True)


class Tap:
    """The newest of what a board sends: a line of each shape, or else some bytes."""

    def __init__(self) -> None:
        self.start_at(0)

    def start_at(self, baud: int) -> None:
        self.baud, self.splitter, self.tail = baud, LineSplitter(), b""
        self.newest: dict[str, bytes] = {}  # by shape
        self.knobs: list[int | None] = [None, None]

    def hear(self, connection: SerialConnection) -> None:
        if connection.search.baud != self.baud:
            self.start_at(connection.search.baud)
        self.tail = (self.tail + connection.received)[-MOST_BYTES:]
        for line in filter(is_text, self.splitter.lines(connection.received)):
            row = None if connection.style is P1 else row_of(line)
            self.newest[row.shape if row else ""] = line
            self.newest = dict(list(self.newest.items())[-MOST_LINES:])
        for reading in connection.readings:
            self.knobs = [
                old if new is None else new
                for old, new in zip(self.knobs, reading.knobs, strict=True)
            ]

    def lines(self) -> list[str]:
        if not self.newest:
            shown = ascii(self.tail)[1:] if is_text(self.tail) else self.tail.hex(" ")
            return [f"    bytes at {self.baud} baud: {shown}"] if self.tail else []
        lines = []
        for shape, line in self.newest.items():
            fields = ""
            if shape and (row := row_of(line)):
                fields = "  fields: " + ", ".join(f"{number:g}" for number in row.numbers)
            lines.append(f"    {line.decode(errors='replace')!a:32}{fields}")
        return lines


def write_sketch(folder: Path) -> None:
    # The Arduino IDE wants a sketch in a folder of the same name.
    inside = folder if folder.resolve().name == SKETCH.stem else folder / SKETCH.stem
    target, sketch = inside / SKETCH.name, SKETCH.read_bytes()
    try:
        if target.exists() and target.read_bytes() != sketch:
            raise PongError(f"{target} exists and differs; move it, or choose another folder.")
        write_whole(target, sketch)
    except OSError as error:
        raise PongError(f"Cannot write {target}: {error.strerror}.") from error
    print(f"Wrote {target}. Open it in the Arduino IDE and press Upload.")


def _store() -> Store:
    store = Store()
    for problem in store.problems:
        print(problem, file=sys.stderr)
    return store


def _idle(port_manager: PortManager) -> str:
    lines = [
        f"Found {board}. To open it, which resets it: pong controller watch --port {board.device}"
        for board in port_manager.unused
    ]
    return "\n".join(lines) or NO_BOARD


def _status(connection: SerialConnection, tap: Tap) -> str:
    if not connection.live:
        teachable = connection.problem and connection.problem.teach_may_help
        advice = " The game's Teach can most likely learn it." if teachable else ""
        return connection.trouble + advice or f"Connecting to {connection.board}..."
    knobs = "  ".join(
        _bar(tap.knobs[n], connection.stats.scale(n, connection.style.scales[n])) for n in (0, 1)
    )
    down = connection.stats.latest.buttons if connection.stats.latest else 0
    buttons = "".join("X" if down >> n & 1 else "-" for n in range(2))
    port = f"{connection.board.device} at {connection.search.baud}"
    return f"{knobs}  buttons {buttons}  {port}: {connection.summary}"


def _bar(knob: int | None, full_scale: int) -> str:
    if knob is None:
        return f"[{'not wired':^16}]"
    return f"[{'#' * min(10, round(10 * knob / full_scale)):.<10} {knob:5}]"
