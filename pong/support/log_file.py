"""Writes pong.log, a file that says what happened, for people who need to report a problem.

Any module can add a line to it with the standard `logging` module:

    log = logging.getLogger(__name__)
    log.info("Opened %s.", device)

Log events, such as a port being opened. Never log something that happens in every frame. People
send this file to others, so never log what they have typed, such as a name, or what a board prints.
"""

import logging
import os
import re
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs

from pong.support import disk
from pong.support.files import APP_NAME
from pong.support.text import make_printable

MAX_FILE_BYTES = 200_000  # a full pong.log becomes pong.log.1, and replaces any older one
MAX_ENTRY_LENGTH = 10_000  # characters; enough for a long traceback
# The process number tells apart two games that are running at once.
ENTRY_FORMAT = "%(asctime)s [%(process)d] %(message)s%(detail)s"
# A message that keeps coming is logged only these times, until it has stopped for a while.
LOGGED_REPEATS = (1, 2, 20, 200, 2000, 20_000, 200_000)
REPEAT_SECONDS = 60

log = logging.getLogger("pong")  # every other module's logger passes its entries to this one


def log_path() -> Path:
    """Return where the log is, such as ~/.local/state/knob-pong/log/pong.log on Linux."""
    return platformdirs.user_log_path(APP_NAME, appauthor=False) / "pong.log"


def start_logging(*, verbose: bool) -> None:
    """Send the game's log entries to the file and, with `verbose`, to the terminal too."""
    log.setLevel(logging.INFO)
    log.handlers = [_FileHandler(log_path())]
    if verbose:
        log.addHandler(logging.StreamHandler())
    for handler in log.handlers:
        handler.addFilter(_RepeatFilter())
        handler.setFormatter(_PlainTextFormatter(ENTRY_FORMAT, defaults={"detail": ""}))
    threading.excepthook = _report_thread_crash


def _report_thread_crash(crash: threading.ExceptHookArgs) -> None:
    log.error("The thread %s crashed.", threading.current_thread().name, exc_info=crash.exc_value)
    threading.__excepthook__(crash)  # Python's usual message in the terminal


class _RepeatFilter(logging.Filter):
    """Counts a message that keeps coming, such as "busy", so that it cannot fill the log.

    A part that may vary between repeats is passed apart, as in `extra={"detail": " It sent..."}`.
    """

    def __init__(self) -> None:
        super().__init__()
        self.recent: dict[str, tuple[float, int]] = {}  # by message: its latest time, and its count

    def filter(self, record: logging.LogRecord) -> bool:
        oldest = record.created - REPEAT_SECONDS
        self.recent = {text: seen for text, seen in self.recent.items() if seen[0] > oldest}
        message = record.getMessage()
        _, earlier_count = self.recent.get(message, (0, 0))
        record.count = earlier_count + 1
        self.recent[message] = (record.created, earlier_count + 1)
        return earlier_count + 1 in LOGGED_REPEATS


class _PlainTextFormatter(logging.Formatter):
    """Hides the home folder's name, and keeps any text from passing for an entry or a command."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)[:MAX_ENTRY_LENGTH]
        if (count := getattr(record, "count", 1)) > 1:
            text += f" ({count} times so far)"
        if home_name := os.path.basename(os.path.expanduser("~")):
            text = re.sub(rf"(?<=[/\\]){re.escape(home_name)}(?!\w)", "~", text)
        lines = text.split("\n")
        return "\n    ".join(make_printable(line, replacement="?") for line in lines)


class _FileHandler(logging.Handler):
    """Adds each entry to the file on the disk thread, so that no frame has to wait for it.

    The standard `RotatingFileHandler` keeps its file open. On Windows, a second copy of the game
    could then never rename the file. This one opens the file for each entry.
    """

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path

    def emit(self, record: logging.LogRecord) -> None:
        disk.submit(partial(self._append, f"{self.format(record)}\n".encode()))

    def _append(self, entry: bytes) -> None:
        with suppress(OSError):  # a log that cannot be written must not disturb the game
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and self.path.stat().st_size + len(entry) > MAX_FILE_BYTES:
                self.path.replace(self.path.with_suffix(".log.1"))
            with self.path.open("ab") as file:
                file.write(entry)
