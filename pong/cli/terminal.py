"""The `pong controller` commands that list boards, watch one, and write out the sketches.

Opening a serial port restarts the board on it. So these commands open only a board that the game
remembers, or whose port the user has named.
"""

import sys
import time
from contextlib import closing
from pathlib import Path

from pong.decoding.formats import OWN_PROTOCOL
from pong.decoding.monitor import SerialMonitor
from pong.decoding.splitters import label_places, parse_row
from pong.input.controller.connection import SerialConnection
from pong.input.controller.controller import Controller
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.messages import NO_BOARD_MESSAGE
from pong.input.controller.permissions import Permissions
from pong.input.controller.port_manager import PortManager
from pong.input.controller.ports import list_boards
from pong.input.knob import Knob
from pong.options.schema import ControllerOptions
from pong.saved.store import Store
from pong.support.files import SKETCH_FILES, PongError, write_atomically
from pong.support.text import make_printable

POLL_INTERVAL, PRINT_INTERVAL = 0.02, 0.2  # seconds
SHOWN_LINES = 3  # from each board
BAR_WIDTH = 10  # characters
READING_WIDTH = 5  # characters
NOT_SET_UP_MESSAGE = "This sketch has not been set up. Run pong, and controller set-up will open."


def show_boards() -> None:
    """Print a line for each USB serial board, without opening any."""
    permissions = Permissions(KnownBoards(_open_store()), exhibit=False)
    boards = list_boards()
    for board in boards:
        may_open = permissions.open_reason(board, now=0) is not None
        status = "connects by itself" if may_open else "the game will ask"
        print(f"{board.device}  {board.name}  ({board.identity})  {status}")
    if not boards:
        print(NO_BOARD_MESSAGE)


def open_port_manager(
    settings: ControllerOptions, *, port_was_typed: bool
) -> "closing[PortManager]":
    """Return a port manager for a `with` block, which closes the ports at its end.

    `port_was_typed` says that the port came from --port, and not from the options file. That
    counts as permission to open it, whichever board is there.
    """
    port_manager = PortManager(_open_store())
    port_manager.configure(settings, port_was_typed=port_was_typed)
    return closing(port_manager)


def watch(port_manager: PortManager) -> None:
    """Print what each open board sends, and what the game makes of it, until Ctrl-C."""
    watchers: dict[SerialConnection, Watcher] = {}
    last_text = ""
    print_at = 0.0
    print("Watching. Ctrl-C stops.", flush=True)
    while True:
        time.sleep(POLL_INTERVAL)
        now = time.perf_counter()
        port_manager.poll(now)
        # Keep the watcher of each connection that is still there, and make one for each new one.
        watchers = {each: watchers.get(each) or Watcher(each) for each in port_manager.connections}
        for watcher in watchers.values():
            watcher.update()
        if now >= print_at and port_manager.has_listed:  # the search for boards is over
            print_at = now + PRINT_INTERVAL
            reports = [watcher.report() for watcher in watchers.values()]
            text = "\n".join(reports) or _describe_unopened_boards(port_manager)
            if text != last_text:
                print(text, flush=True)
                last_text = text


class Watcher:
    """Follows one connection for `watch`, through the same `Controller` that the game uses."""

    def __init__(self, connection: SerialConnection) -> None:
        self.connection = connection
        self.controller = Controller(connection, connection.known_boards)
        self.monitor = SerialMonitor()

    def update(self) -> None:
        """Take in what the latest poll received."""
        connection = self.connection
        if connection.needs_wizard:
            # Search for the baud rate as the wizard does. The usual search looks for text, so it
            # would not stay at the right rate for a sketch that sends raw bytes.
            connection.listen_for_wizard()
        self.monitor.add(connection.received, connection.baud)
        self.controller.update(POLL_INTERVAL)

    def report(self) -> str:
        """Return a few lines: the status, the latest text, and whether the wizard is needed."""
        connection = self.connection
        lines = [self._status()]
        for text in dict.fromkeys(self.monitor.latest(SHOWN_LINES)):  # this drops repeated lines
            is_other_sketch = self.monitor.has_lines and connection.format is not OWN_PROTOCOL
            lines.append(f"    {text:32}{_numbers_in(text) if is_other_sketch else ''}".rstrip())
        if connection.needs_wizard:
            lines.append(f"    {NOT_SET_UP_MESSAGE}")
        return "\n".join(lines)

    def _status(self) -> str:
        """Return one line with the knobs and the buttons, or with why there are no readings."""
        connection = self.connection
        if not connection.is_live:
            if self.monitor.tail and connection.is_open:
                return (
                    f"{connection.problem_message} At {self.monitor.baud} baud, it sends:".strip()
                )
            return connection.problem_message or f"Connecting to {connection.board}..."
        bars = "  ".join(map(_bar, self.controller.knobs))
        buttons = "".join("X" if self.controller.is_down(button) else "-" for button in (0, 1))
        port = f"{connection.board.device} at {connection.baud}"
        return f"{bars}  buttons {buttons}  {port}: {connection.summary}"


def write_sketches(folder: Path) -> None:
    """Copy the game's sketches into a folder. Raise PongError rather than replace an edited one."""
    # The Arduino IDE wants each sketch in a folder of the same name, so each gets a subfolder. But
    # if `folder` already has a sketch's name, such as knob_pong, only that one is written, into it.
    named = [sketch for sketch in SKETCH_FILES if sketch.stem == folder.resolve().name]
    if named:
        targets = {named[0]: folder / named[0].name}
    else:
        targets = {sketch: folder / sketch.stem / sketch.name for sketch in SKETCH_FILES}
    for sketch, target in targets.items():
        try:
            if target.exists() and target.read_bytes() != sketch.read_bytes():
                raise PongError(f"{target} exists and differs; move it, or choose another folder.")
            write_atomically(target, sketch.read_bytes())
        except OSError as error:
            raise PongError(f"Cannot write {target}: {error.strerror}.") from error
        name = make_printable(str(target), replacement="?")
        print(f"Wrote {name}. Open it in the Arduino IDE and press Upload.")


def _open_store() -> Store:
    store = Store()
    for problem in store.problems:
        print(make_printable(problem, replacement="?"), file=sys.stderr)
    return store


def _describe_unopened_boards(port_manager: PortManager) -> str:
    command = "pong controller watch --port"
    lines = [
        f"Found {board}. To open it, which restarts it: {command} {board.device}"
        for board in port_manager.unopened_boards
    ]
    return "\n".join(lines) or NO_BOARD_MESSAGE


def _numbers_in(text: str) -> str:
    """Return the numbers on a line that could be knobs: 512 but not 1 in `pot1: 512`."""
    row = parse_row(text.encode())
    if not row:
        return ""
    label_indexes = label_places(row.shape)
    numbers = (
        f"{number:g}" for index, number in enumerate(row.numbers) if index not in label_indexes
    )
    return "  numbers: " + ", ".join(numbers)


def _bar(knob: Knob) -> str:
    """Return a knob's position as a bar, with its latest reading: `[#####.....   512]`."""
    if knob.position is None:
        return f"[{'no knob':^{BAR_WIDTH + 1 + READING_WIDTH}}]"
    filled = "#" * round(BAR_WIDTH * knob.position)
    return f"[{filled.ljust(BAR_WIDTH, '.')} {knob.raw:{READING_WIDTH}}]"
