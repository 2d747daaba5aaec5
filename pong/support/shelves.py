"""Themes, walls and courts: those in assets/, and the user's own in the config folder."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from pong.support import files
from pong.support.files import PongError, cannot_use, config_folder, files_in, read_file
from pong.support.text import folded, printable

T = TypeVar("T")
Stamps = dict[Path, tuple[int, int]]  # each file's time and size


class Shelf(NamedTuple):
    kind: str
    suffix: str
    most_kb: int

    @property
    def own_folder(self) -> Path:
        return config_folder() / f"{self.kind}s"

    @property
    def built_in_folder(self) -> Path:
        return files.ASSETS / f"{self.kind}s"

    def paths(self, report: Callable[[str], object] = lambda problem: None) -> dict[str, Path]:
        """By name, the user's first. One of theirs hides a built-in one of the same name."""
        found: dict[str, Path] = {}
        for folder in (self.own_folder, self.built_in_folder):
            try:
                for path in files_in(folder, self.suffix):
                    if printable(path.stem) == path.stem:
                        found.setdefault(folded(path.stem), path)
            except OSError as error:
                report(str(cannot_use(f"{self.kind}s in", folder, error)))
        return found

    def load(self, name: str, parse: Callable[[bytes], T]) -> T:
        """`parse` raises ValueError for a mistake. This raises PongError, which names the file."""
        problems: list[str] = []
        paths = self.paths(problems.append)
        if folded(name) not in paths and problems:
            raise PongError(problems[0])
        return self.read(paths.get(folded(name), self.own_folder / (name + self.suffix)), parse)

    def read(self, path: Path, parse: Callable[[bytes], T]) -> T:
        try:
            return parse(read_file(path, self.most_kb))
        except (OSError, ValueError) as error:
            raise cannot_use(self.kind, path, error) from error


THEMES = Shelf("theme", ".toml", most_kb=8)
WALLS = Shelf("wall", ".txt", most_kb=16)
COURTS = Shelf("court", ".toml", most_kb=32)


def changed(before: Stamps, after: Stamps) -> set[Shelf]:
    folders = {path.parent.name for path, _ in before.items() ^ after.items()}
    return {shelf for shelf in (THEMES, WALLS, COURTS) if f"{shelf.kind}s" in folders}


def stamps() -> Stamps:
    found = {}
    for path in (path for shelf in (THEMES, WALLS, COURTS) for path in shelf.paths().values()):
        with suppress(OSError):
            status = path.stat()
            found[path] = (status.st_mtime_ns, status.st_size)
    return found
