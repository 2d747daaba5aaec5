"""Finds and loads *assets*: the files for themes, Breakout walls and courts.

Each kind of asset has two folders. For example, the built-in themes are in `assets/themes`, and
the user's own are in `themes` in their config folder (`~/.config/knob-pong` on Linux). An
asset's name is the name of its file, in lower case and without the suffix.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from pong.support import files
from pong.support.files import PongError, config_folder, file_error, list_files, read_file
from pong.support.text import is_printable, normalize_text

T = TypeVar("T")


class AssetFolder(NamedTuple):
    """The files of one kind of asset, both the built-in ones and the user's."""

    kind: str  # such as "theme"
    suffix: str  # such as ".toml"
    max_kb: int  # the size limit for one file, in kilobytes

    @property
    def folder_name(self) -> str:
        return f"{self.kind}s"

    @property
    def user_folder(self) -> Path:
        return config_folder() / self.folder_name

    @property
    def built_in_folder(self) -> Path:
        return files.ASSETS / self.folder_name

    def paths(self, on_error: Callable[[str], object] | None = None) -> dict[str, Path]:
        """Return the path of each asset by its name, with the user's own assets first.

        A user's file hides a built-in file of the same name. A folder that cannot be read is
        skipped, and `on_error` is called with a message about it.
        """
        paths: dict[str, Path] = {}
        for folder in (self.user_folder, self.built_in_folder):
            try:
                for path in list_files(folder, self.suffix):
                    if is_printable(path.stem):  # skip a name that a menu could not show
                        paths.setdefault(normalize_text(path.stem), path)
            except OSError as error:
                if on_error:
                    # The message reads "Cannot use the themes in <folder>: <cause>."
                    on_error(str(file_error(f"{self.kind}s in", folder, error)))
        return paths

    def load(self, name: str, parse: Callable[[bytes], T]) -> T:
        """Find the asset with this name, and `read` it. Raise PongError if that fails."""
        folder_errors: list[str] = []
        path = self.paths(on_error=folder_errors.append).get(normalize_text(name))
        if path is None:
            if folder_errors:
                raise PongError(folder_errors[0])
            # There is no such asset. Reading this path will fail, with an error that shows the
            # user where to put the file.
            path = self.user_folder / (name + self.suffix)
        return self.read(path, parse)

    def read(self, path: Path, parse: Callable[[bytes], T]) -> T:
        """Read a file, and return what `parse` makes of its bytes.

        Raise PongError, naming the file, if it cannot be read or if `parse` raises ValueError.
        """
        try:
            return parse(read_file(path, self.max_kb))
        except (OSError, ValueError) as error:
            raise file_error(self.kind, path, error) from error


THEMES = AssetFolder("theme", ".toml", max_kb=8)
WALLS = AssetFolder("wall", ".txt", max_kb=16)
COURTS = AssetFolder("court", ".toml", max_kb=32)
ASSET_FOLDERS = (THEMES, WALLS, COURTS)

# By a file's folder and path: when it was last changed, in nanoseconds, and its size in bytes.
ModificationTimes = dict[tuple[AssetFolder, str], tuple[int, int]]


def modification_times() -> ModificationTimes:
    """Return the modification time and the size of every asset's file.

    The game compares two of these results to notice that the user has edited a file.
    """
    # This runs all the time, so it uses `os.scandir`, which is several times faster than pathlib.
    times = {}
    for parent in (config_folder(), files.ASSETS):
        for folder in ASSET_FOLDERS:
            with suppress(OSError):  # the folder may not exist, or a file may just have gone
                for entry in list(os.scandir(os.path.join(parent, folder.folder_name))):
                    is_hidden = entry.name.startswith(".")
                    if (
                        entry.name.lower().endswith(folder.suffix)
                        and not is_hidden
                        and entry.is_file()
                    ):
                        status = entry.stat()
                        times[folder, entry.path] = (status.st_mtime_ns, status.st_size)
    return times


def changed_folders(before: ModificationTimes, after: ModificationTimes) -> set[AssetFolder]:
    """Return the asset folders in which a file was added, changed or removed."""
    changes = before.items() ^ after.items()  # those that are in only one of the two
    return {folder for (folder, _), _ in changes}
