"""The `pong controller` commands."""

import sys
import time
from contextlib import closing
from pathlib import Path

from pong.input.box.hub import Hub
from pong.input.box.link import Link
from pong.input.box.memory import Memory
from pong.input.box.permissions import Permissions
from pong.input.box.ports import list_boards
from pong.options.schema import ControllerOptions
from pong.saved.store import Store
from pong.sketches.fields import LineSplitter, row_of
from pong.sketches.lines import OURS
from pong.sketches.problems import NO_BOARD
from pong.sketches.sense import is_text
from pong.support.files import SKETCH, PongError, write_whole

POLL_EVERY, SHOW_EVERY = 0.02, 0.2  # seconds
MOST_LINES, MOST_BYTES = 6, 16  # shown for each board


def show_boards() -> None:
    permissions = Permissions(Memory(_store()), exhibit=False)
    boards = list_boards()
    for board in boards:
        standing = "connects by itself" if permissions.grounds(board, 0) else "the game will ask"
        print(f"{board.device}  {board.name}  ({board.identity})  {standing}")
    if not boards:
        print(NO_BOARD)


def open_hub(settings: ControllerOptions, typed: bool) -> "closing[Hub]":
    hub = Hub(_store())
    hub.configure(settings, typed)
    return closing(hub)


def watch(hub: Hub) -> None:
    """Until Ctrl-C."""
    taps: dict[Link, Tap] = {}
    shown, show_at = "", 0.0
    print("Watching. Ctrl-C stops.", flush=True)
    while True:
        time.sleep(POLL_EVERY)
        now = time.perf_counter()
        hub.poll(now)
        taps = {link: taps.get(link) or Tap() for link in hub.links}
        for link, tap in taps.items():
            tap.hear(link)
        if now >= show_at and not hub.listing:
            show_at = now + SHOW_EVERY
            lines = [
                line for link, tap in taps.items() for line in (_status(link, tap), *tap.lines())
            ]
            if (text := "\n".join(lines) or _idle(hub)) != shown:
                print(shown := text, flush=True)


class Tap:
    """The newest of what a board sends: a line of each shape, or else some bytes."""

    def __init__(self) -> None:
        self.start_at(0)

    def start_at(self, baud: int) -> None:
        self.baud, self.splitter, self.tail = baud, LineSplitter(), b""
        self.newest: dict[str, bytes] = {}  # by shape
        self.knobs: list[int | None] = [None, None]

    def hear(self, link: Link) -> None:
        if link.search.baud != self.baud:
            self.start_at(link.search.baud)
        self.tail = (self.tail + link.received)[-MOST_BYTES:]
        for line in filter(is_text, self.splitter.lines(link.received)):
            row = None if link.style is OURS else row_of(line)
            self.newest[row.shape if row else ""] = line
            self.newest = dict(list(self.newest.items())[-MOST_LINES:])
        for reading in link.readings:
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


def _idle(hub: Hub) -> str:
    lines = [
        f"Found {board}. To open it, which resets it: pong controller watch --port {board.device}"
        for board in hub.unused
    ]
    return "\n".join(lines) or NO_BOARD


def _status(link: Link, tap: Tap) -> str:
    if not link.live:
        teachable = link.problem and link.problem.teach_may_help
        advice = " The game's Teach can most likely learn it." if teachable else ""
        return link.trouble + advice or f"Connecting to {link.board}..."
    knobs = "  ".join(_bar(tap.knobs[n], link.pace.scale(n, link.style.scales[n])) for n in (0, 1))
    down = link.pace.latest.buttons if link.pace.latest else 0
    buttons = "".join("X" if down >> n & 1 else "-" for n in range(2))
    return f"{knobs}  buttons {buttons}  {link.board.device} at {link.search.baud}: {link.summary}"


def _bar(knob: int | None, full_scale: int) -> str:
    if knob is None:
        return f"[{'not wired':^16}]"
    return f"[{'#' * min(10, round(10 * knob / full_scale)):.<10} {knob:5}]"
