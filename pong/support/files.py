"""Where the game's files are, and how they are read and written."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from pong.support.text import printable

APP_NAME = "knob-pong"
PACKAGE = Path(__file__).parents[1]
# A wheel carries these folders inside the package; a clone has them beside it.
HOME = PACKAGE if (PACKAGE / "assets").is_dir() else PACKAGE.parent
ASSETS = HOME / "assets"
SKETCHES = [HOME / "firmware" / name / f"{name}.ino" for name in ("knob_pong", "two_knobs")]
TAKE_OFF_TXT = "take off the .txt, which Notepad adds and Windows hides"
ABANDONED_AFTER = 60  # seconds; no write takes so long, so a draft of this age has no writer


class PongError(Exception):
    """Something that the user can put right. The message is one plain sentence."""


class TooLargeError(OSError):
    pass


def config_folder() -> Path:
    return platformdirs.user_config_path(APP_NAME, appauthor=False)


def read_file(path: Path, max_kb: int) -> bytes:
    """Raises OSError, whose `strerror` gives the cause in plain words."""
    if not os.path.lexists(path) and os.path.exists(f"{path}.txt"):
        raise FileNotFoundError(0, f"its name is {path.name}.txt; {TAKE_OFF_TXT}")
    if not stat.S_ISREG(path.stat().st_mode):  # opening a pipe would wait for ever
        raise OSError(0, "it is a folder, a pipe or a device, and not a file")
    with path.open("rb") as file:
        data = file.read(max_kb * 1024 + 1)
    if len(data) > max_kb * 1024:
        raise TooLargeError(0, f"it is larger than the {max_kb} kB that it may take")
    return data


def list_files(folder: Path, suffix: str) -> list[Path]:
    """By name, without hidden ones such as macOS's ._name. A missing folder has none."""
    try:
        paths = sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    return [path for path in paths if path.suffix.lower() == suffix and path.name[0] != "."]


def misnamed_file_warnings(*folders: Path) -> list[str]:
    """A sentence for each TOML file there that is ignored because of its name."""
    paths = (path for folder in folders for path in folder.glob("*.toml.txt"))
    return [printable(f"{path} is ignored: {TAKE_OFF_TXT}.", "?") for path in paths]


def file_error(what: str, path: Path, error: Exception) -> PongError:
    cause = error.strerror if isinstance(error, OSError) else str(error)
    if isinstance(error, UnicodeError):
        cause = "it is not UTF-8 text; save it as UTF-8"
    words = f"Cannot use the {what} {path}: {cause}".removesuffix(".")
    words += "" if words.endswith("?") else "."
    return PongError(printable(words, "?"))


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one or the new one."""
    path = path.resolve()  # keep a symbolic link a link
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        path.open("ab").close()  # raises if it is read-only, which replacing it would ignore
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_temp_files(path: Path) -> None:
    """Remove what `write_whole` left beside this file when it was killed."""
    path = path.resolve()
    with suppress(OSError):
        for draft in path.parent.glob(".*.tmp"):
            name, _, process = draft.stem.rpartition(".")
            ours = name == f".{path.name}" and process.isdigit()
            if ours and time.time() - draft.stat().st_mtime > ABANDONED_AFTER:
                draft.unlink()


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    """Take turns at a file with other copies of the game. The system unlocks it if one dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(f".{path.name}.lock").open("ab") as lock:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
