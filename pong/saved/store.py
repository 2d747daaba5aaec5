"""state.json: reading it, and writing it in the background. contents.py says what is in it."""

import json
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from pong.saved.contents import VERSION, Saved
from pong.saved.party import merged_party
from pong.support import disk
from pong.support.files import (
    APP_NAME,
    TooLargeError,
    file_lock,
    read_file,
    remove_temp_files,
    write_atomically,
)
from pong.support.typed_data import Join, load_valid_fields, merge

MAX_KB = 1024

# When two games have changed the same entry, the later one wins, except in these fields.
JOINS: dict[str, Join] = {
    "party": merged_party,
    "last_party": lambda old, mine, theirs: mine,
    "wins": lambda old, mine, theirs: theirs + mine - old,
}


class _Contents(NamedTuple):
    saved: Saved
    damage: str = ""  # in words
    original: bytes | None = None  # unless it is too large to read


class Store:
    """Read `data`, and change it inside `edit`. The file follows, on the disk's thread."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_state_path(APP_NAME, appauthor=False) / "state.json"
        self.data = Saved()
        self.problems: list[str] = []  # for the app to show
        self.failure = ""  # why the file is behind, while it is
        self._next_try = 0.0
        # While there is a job, only the disk's thread sets `_stored`.
        self._job: Future[Saved] | None = None
        self._stored = self._wanted = Saved()  # `data` at the last write; at the last edit
        disk.wait()
        with suppress(OSError):  # the flush meets it too, and reports it
            self._adopt(self._read().saved)
        self.flush()
        disk.submit(lambda: remove_temp_files(self.path))

    @contextmanager
    def edit(self) -> Iterator[Saved]:
        yield self.data
        self._wanted = deepcopy(self.data)
        self.sync()

    def sync(self) -> None:
        """Begin to write this game's changes, and to read those of any other that is running."""
        self._job = disk.submit(self._exchange)

    def poll(self, now: float) -> None:
        """Once a frame. It never waits."""
        self._collect()
        if self.failure and not self._job and now >= self._next_try:
            self._next_try = now + disk.RETRY_EVERY
            self.sync()

    def flush(self) -> None:
        """Sync, and wait for it."""
        self.sync()
        disk.wait()
        self._collect()

    @property
    def unsaved(self) -> bool:
        return self._wanted != self._stored

    def _collect(self) -> None:
        if not self._job or not self._job.done():
            return
        job, self._job = self._job, None
        try:
            self._adopt(job.result())
            self.failure = ""
        except OSError as error:
            failure = f"{self.path} cannot be used: {error.strerror}."
            if failure != self.failure:
                self.problems.append(f"{failure} Until it can, nothing new is saved.")
            self.failure = failure

    def _adopt(self, saved: Saved) -> None:
        self._stored = self._wanted = saved
        self.data = deepcopy(saved)

    def _exchange(self) -> Saved:
        wanted = self._wanted
        if wanted == self._stored and not (found := self._read()).damage:
            return found.saved
        with file_lock(self.path):
            found = self._read()
            merged = _merged(self._stored, wanted, found.saved)
            if found.damage:
                aside = self._keep_aside(found.original)
            write_atomically(
                self.path, json.dumps(asdict(merged), indent=2, ensure_ascii=False).encode()
            )
            self._stored = wanted
        if found.damage:
            self.problems.append(f"{found.damage}. The original is kept as {aside}.")
        return merged

    def _read(self) -> _Contents:
        """A file that has gone, or makes no sense, is taken to say what it said last."""
        senseless = "The saved records and boards were damaged"
        try:
            data = read_file(self.path, MAX_KB)
        except FileNotFoundError:
            return _Contents(self._stored)
        except TooLargeError:
            return _Contents(self._stored, senseless)
        with suppress(ValueError, RecursionError):
            if isinstance(raw := json.loads(data.decode("utf-8-sig", "surrogateescape")), dict):
                wrong: list[str] = []
                saved = _understood(raw, wrong)
                return _Contents(saved, _left_out(wrong) if wrong else "", data)
        return _Contents(self._stored, senseless, data)

    def _keep_aside(self, original: bytes | None) -> Path:
        """As a copy, so that the good entries are in state.json at every moment."""
        for number in count(1):
            aside = self.path.with_name(f"state-damaged-{number}.json")
            if not aside.exists():
                break
            with suppress(OSError):
                if read_file(aside, MAX_KB) == original:  # from an earlier try
                    return aside
        if original is None:
            self.path.rename(aside)
        else:
            write_atomically(aside, original)
        return aside


def _left_out(wrong: list[str]) -> str:
    names = ", ".join(ascii(name[:60]) for name in wrong[:3])
    return f"Damaged saved data was left out: {names}{'...' if len(wrong) > 3 else ''}"


def _merged(old: Saved, mine: Saved, theirs: Saved) -> Saved:
    fields = {
        name: merge(getattr(old, name), getattr(mine, name), getattr(theirs, name), JOINS.get(name))
        for name in vars(old)
    }
    return Saved(**fields)


def _understood(raw: dict[str, object], wrong: list[str]) -> Saved:
    version = raw.get("version")
    if isinstance(version, int) and version > VERSION:
        raise OSError(0, "it is from a newer Knob Pong, and is left as it is")
    if version != VERSION:
        from pong.saved.upgrade import upgrade  # needed only once

        return upgrade(raw, wrong)
    saved: Saved = load_valid_fields(raw, Saved, wrong)
    return saved
