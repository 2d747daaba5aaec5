"""Themes, walls and courts: those in assets/, and the user's own in the config folder."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from pong.support import files
from pong.support.files import PongError, config_folder, file_error, list_files, read_file
from pong.support.text import normalize_text, printable

T = TypeVar("T")
ModificationTimes = dict[Path, tuple[int, int]]  # each file's time and size


class AssetFolder(NamedTuple):
    kind: str
    suffix: str
    max_kb: int

    @property
    def user_folder(self) -> Path:
        return config_folder() / f"{self.kind}s"

    @property
    def built_in_folder(self) -> Path:
        return files.ASSETS / f"{self.kind}s"

    def paths(self, report: Callable[[str], object] = lambda problem: None) -> dict[str, Path]:
        """By name, the user's first. One of theirs hides a built-in one of the same name."""
        found: dict[str, Path] = {}
        for folder in (self.user_folder, self.built_in_folder):
            try:
                for path in list_files(folder, self.suffix):
                    if printable(path.stem) == path.stem:
                        found.setdefault(normalize_text(path.stem), path)
            except OSError as error:
                report(str(file_error(f"{self.kind}s in", folder, error)))
        return found

    def load(self, name: str, parse: Callable[[bytes], T]) -> T:
        """`parse` raises ValueError for a mistake. This raises PongError, which names the file."""
        problems: list[str] = []
        paths = self.paths(problems.append)
        if normalize_text(name) not in paths and problems:
            raise PongError(problems[0])
        return self.read(
            paths.get(normalize_text(name), self.user_folder / (name + self.suffix)), parse
        )

    def read(self, path: Path, parse: Callable[[bytes], T]) -> T:
        try:
            return parse(read_file(path, self.max_kb))
        except (OSError, ValueError) as error:
            raise file_error(self.kind, path, error) from error


THEMES = AssetFolder("theme", ".toml", max_kb=8)
WALLS = AssetFolder("wall", ".txt", max_kb=16)
COURTS = AssetFolder("court", ".toml", max_kb=32)


def changed(before: ModificationTimes, after: ModificationTimes) -> set[AssetFolder]:
    folders = {path.parent.name for path, _ in before.items() ^ after.items()}
    return {shelf for shelf in (THEMES, WALLS, COURTS) if f"{shelf.kind}s" in folders}


def modification_times() -> ModificationTimes:
    found = {}
    for path in (path for shelf in (THEMES, WALLS, COURTS) for path in shelf.paths().values()):
        with suppress(OSError):
            status = path.stat()
            found[path] = (status.st_mtime_ns, status.st_size)
    return found
