"""Says where the game's files are, and reads and writes files safely.

Users edit these files, so any of them may be missing, huge or wrongly named. The errors raised
here explain the cause in words that can be shown to the user.
"""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pong.support.text import make_printable

APP_NAME = "knob-pong"
PACKAGE_FOLDER = Path(__file__).parents[1]  # the folder called pong
# An installed game has assets/ and firmware/ inside the package. A git clone has them beside it.
DATA_FOLDER = PACKAGE_FOLDER if (PACKAGE_FOLDER / "assets").is_dir() else PACKAGE_FOLDER.parent
ASSETS = DATA_FOLDER / "assets"
# The Arduino sketches that come with the game. cli/terminal.py copies them out for the user.
SKETCH_FILES = [
    DATA_FOLDER / "firmware" / "knob_pong" / "knob_pong.ino",
    DATA_FOLDER / "firmware" / "two_knobs" / "two_knobs.ino",
]

BYTES_PER_KB = 1024
MAX_TEMP_FILE_AGE = 60  # seconds; no write takes this long, so an older file was left behind
NO_ERRNO = 0  # the error number of an OSError that we raise ourselves
REMOVE_TXT_ADVICE = "remove the .txt, which Notepad adds and Windows hides"


class PongError(Exception):
    """A problem that the user can fix. The message is one plain sentence, ready to be shown."""

    def __str__(self) -> str:
        # A message can quote a file's name, which could hold commands for the terminal.
        lines = super().__str__().split("\n")
        return "\n".join(make_printable(line, replacement="?") for line in lines)


class TooLargeError(OSError):
    """A file is larger than the limit that was given to `read_file`."""


def config_folder() -> Path:
    """Return the folder for the user's own files, such as ~/.config/knob-pong on Linux."""
    import platformdirs  # only here, because each program's process imports this file too

    return platformdirs.user_config_path(APP_NAME, appauthor=False)


def read_file(path: Path, max_kb: int) -> bytes:
    """Return the contents of a file that is at most `max_kb` kilobytes long.

    Raise OSError if that is not possible. Its `strerror` gives the cause in plain words.
    """
    # Notepad may have saved options.toml as options.toml.txt. (`lexists` is like `exists`, but is
    # also true for a symbolic link whose target is missing.)
    if not os.path.lexists(path) and os.path.exists(f"{path}.txt"):
        raise FileNotFoundError(NO_ERRNO, f"its name is {path.name}.txt; {REMOVE_TXT_ADVICE}")
    is_regular_file = stat.S_ISREG(path.stat().st_mode)
    if not is_regular_file:  # opening a pipe would wait until another program wrote to it
        raise OSError(NO_ERRNO, "it is a folder, a pipe or a device, and not a file")
    max_bytes = max_kb * BYTES_PER_KB
    with path.open("rb") as file:
        data = file.read(max_bytes + 1)  # one extra byte shows whether there is more
    if len(data) > max_bytes:
        raise TooLargeError(NO_ERRNO, f"it is larger than the {max_kb} kB limit")
    return data


def list_files(folder: Path, suffix: str) -> list[Path]:
    """Return the files in a folder that have this suffix, sorted by name.

    Hidden files, such as the `._name` files that macOS makes, are left out. A missing folder
    gives an empty list. Raise OSError if the folder cannot be read.
    """
    try:
        paths = sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    visible_paths = [path for path in paths if not path.name.startswith(".")]
    return [path for path in visible_paths if path.suffix.lower() == suffix]


def misnamed_file_warnings(*folders: Path) -> list[str]:
    """Return a warning for each file in these folders that ends in .toml.txt instead of .toml."""
    warnings = []
    for folder in folders:
        for path in folder.glob("*.toml.txt"):
            warnings.append(
                make_printable(f"{path} is ignored: {REMOVE_TXT_ADVICE}.", replacement="?")
            )
    return warnings


def file_error(kind: str, path: Path, error: Exception) -> PongError:
    """Return a PongError that names a file, its kind (such as "theme") and what went wrong."""
    if isinstance(error, UnicodeError):
        cause: str | None = "it is not UTF-8 text; save it as UTF-8"
    elif isinstance(error, OSError):
        cause = error.strerror
    else:
        cause = str(error)
    message = f"Cannot use the {kind} {path}: {cause}".removesuffix(".")
    if not message.endswith("?"):  # it may end with "did you mean ball?"
        message += "."
    return PongError(make_printable(message, replacement="?"))


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves either the old file or the new one.

    The data goes into a temporary file, which is then renamed. Raise OSError if that fails.
    """
    path = path.resolve()  # replace the file that a symbolic link points to, not the link
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        # Renaming would replace even a read-only file. So first open the file for appending,
        # which changes nothing, but raises an error if it is read-only.
        path.open("ab").close()
    temp_path = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temp_path.open("wb") as file:
            if path.exists():
                temp_path.chmod(path.stat().st_mode)  # keep the file's permissions
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # wait until the data is really on the disk
        temp_path.replace(path)
    finally:
        temp_path.unlink(missing_ok=True)


def remove_temp_files(path: Path) -> None:
    """Delete the temporary files left behind if the game was killed while writing this file."""
    path = path.resolve()
    with suppress(OSError):
        for temp_path in path.parent.glob(".*.tmp"):
            # `write_atomically` gives them names such as .state.json.1234.tmp.
            name, _, process_id = temp_path.stem.rpartition(".")
            if name != f".{path.name}" or not process_id.isdigit():
                continue
            age = time.time() - temp_path.stat().st_mtime
            if age > MAX_TEMP_FILE_AGE:
                temp_path.unlink()


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    """Lock a file for the length of a `with` block, so that only one program uses it at a time.

    Two copies of the game may be running. This waits while the other copy holds the lock. If that
    copy crashes, the operating system releases its lock. The lock is held on an empty file next
    to `path`, because `write_atomically` replaces `path` itself.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(f".{path.name}.lock").open("ab") as lock_file:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock_file.fileno(), msvcrt.LK_LOCK, 1)  # lock its first byte
        else:
            import fcntl

            fcntl.flock(lock_file, fcntl.LOCK_EX)  # an exclusive lock, on Linux and macOS
        yield
