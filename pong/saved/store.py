"""Reads state.json, and writes it on a background thread. contents.py says what is in the file.

Several copies of the game may be running at once, and they share the file. So saving is a *sync*:
it locks the file, reads it again, merges three versions, and writes the result. `old` is the data
before this copy's latest changes, `mine` is the data after them, and `theirs` is what the file
holds now.

A sync runs on the disk thread (support/disk.py), so that the game does not stutter.

If the file is damaged, its valid entries are kept, and the original is saved as a backup.
"""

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

from pong.saved.contents import VERSION, SavedState, merge_rivalries
from pong.saved.party import merge_parties
from pong.support import disk
from pong.support.files import (
    APP_NAME,
    NO_ERRNO,
    TooLargeError,
    file_lock,
    read_file,
    remove_temp_files,
    write_atomically,
)
from pong.support.typed_data import ConflictResolver, load_valid_fields, merge

MAX_FILE_KB = 1024
# The message about a damaged file lists the entries that were left out, within these limits:
MAX_NAMES_IN_MESSAGE = 3
MAX_ENTRY_NAME_LENGTH = 60  # characters
UNREADABLE_MESSAGE = "The saved records and boards were damaged"

# When two copies of the game have changed the same entry, the one that writes later wins. These
# fields have their own rules instead.
MERGE_RULES: dict[str, ConflictResolver] = {
    "party": merge_parties,
    # The party that ended most recently. Keep this copy's whole, and never mix two parties.
    "last_party": lambda old, mine, theirs: mine,
    # Wins against the computer are added up. If there were 5, and each copy has 6, the result is 7.
    "wins": lambda old, mine, theirs: (theirs or 0) + mine - (old or 0),
    "rivalries": merge_rivalries,
    "rallies": lambda old, mine, theirs: max(mine, theirs or 0),
}


class _FileContents(NamedTuple):
    """What was found in state.json."""

    saved: SavedState
    damage: str | None = None  # a message for the player, if the file was damaged
    original: bytes | None = None  # the file's bytes, unless it is missing or too large to read


class Store:
    """The saved data, kept the same as state.json.

    Read it from `data`. Change it inside `with store.edit() as saved:`, and the file is then
    written in the background.
    """

    def __init__(self, path: Path | None = None) -> None:
        """Load the file, which by default is in the user's state folder."""
        self.path = path or user_state_path(APP_NAME, appauthor=False) / "state.json"
        self.data = SavedState()
        self.problems: list[str] = []  # messages that the app takes out and shows
        self.last_error = ""  # why the last sync failed; empty again after one succeeds
        self._retry_at = 0.0  # the earliest time for another try after a failed sync, in seconds
        # The latest sync, from when it is started until `_collect_job` takes its result.
        self._job: Future[SavedState] | None = None
        # Two snapshots of `data`: as it was at the last sync (`old`), and after the last edit
        # (`mine`). While a sync is running, only the disk thread may set `_last_written`.
        self._last_written = SavedState()
        self._last_edited = self._last_written
        disk.wait()  # in case an earlier Store is still writing the file
        with suppress(OSError):  # the flush below gets the same error, and reports it
            self._set_data(self._read().saved)
        self.flush()
        disk.submit(lambda: remove_temp_files(self.path))  # a crash during a write leaves one

    @contextmanager
    def edit(self) -> Iterator[SavedState]:
        """Give the data to a `with` block to change, and start saving it when the block ends."""
        yield self.data
        self._last_edited = deepcopy(self.data)
        self.sync()

    def sync(self) -> None:
        """Start writing this game's changes, and reading those of any other running copy."""
        self._job = disk.submit(self._sync_with_file)

    def poll(self, now: float) -> None:
        """Collect a finished sync, and retry a failed one. Call it every frame; it never waits."""
        self._collect_job()
        if self.last_error and not self._job and now >= self._retry_at:
            self._retry_at = now + disk.RETRY_INTERVAL
            self.sync()

    def flush(self) -> None:
        """Sync, and wait until that has finished."""
        self.sync()
        disk.wait()
        self._collect_job()

    @property
    def has_unsaved_changes(self) -> bool:
        """Return whether there are edits that have not reached the file."""
        return self._last_edited != self._last_written

    def _collect_job(self) -> None:
        """If the latest sync has finished, take its data or report its error."""
        job = self._job
        if not job or not job.done():
            return
        self._job = None
        try:
            self._set_data(job.result())
            self.last_error = ""
        except OSError as error:
            failure = f"{self.path} cannot be used: {error.strerror}."
            if failure != self.last_error:  # so that each retry does not repeat the message
                self.problems.append(f"{failure} Nothing new is saved until that is fixed.")
            self.last_error = failure

    def _set_data(self, saved: SavedState) -> None:
        self._last_written = saved
        self._last_edited = saved
        self.data = deepcopy(saved)

    def _sync_with_file(self) -> SavedState:
        """Merge the edits into the file, and return what it then holds. Runs on the disk thread."""
        edited = self._last_edited  # read once, because the main thread may replace it
        if edited == self._last_written:
            contents = self._read()
            if not contents.damage:
                return contents.saved  # there is nothing to write
        with file_lock(self.path):
            contents = self._read()
            merged = _merge_saved(self._last_written, edited, contents.saved)
            if contents.damage:
                backup_path = self._back_up(contents.original)
            text = json.dumps(asdict(merged), indent=2, ensure_ascii=False)
            write_atomically(self.path, text.encode())
            self._last_written = edited
        if contents.damage:
            self.problems.append(f"{contents.damage}. The original is kept as {backup_path}.")
        return merged

    def _read(self) -> _FileContents:
        """Read the file. If it is missing or is not a JSON object, use the last known data.

        Raise OSError if it cannot be opened, or if a newer release wrote it.
        """
        try:
            original = read_file(self.path, MAX_FILE_KB)
        except FileNotFoundError:
            return _FileContents(self._last_written)
        except TooLargeError:
            return _FileContents(self._last_written, damage=UNREADABLE_MESSAGE)
        with suppress(ValueError, RecursionError):  # not JSON, or nested too deeply
            # "utf-8-sig" skips the invisible byte order mark that Notepad may put first. With
            # "surrogateescape", a byte that is not UTF-8 spoils one entry, and not the whole file.
            raw = json.loads(original.decode("utf-8-sig", "surrogateescape"))
            if isinstance(raw, dict):
                damaged: list[str] = []
                saved = _load_any_version(raw, damaged)
                damage = _describe_damage(damaged) if damaged else None
                return _FileContents(saved, damage, original)
        return _FileContents(self._last_written, damage=UNREADABLE_MESSAGE, original=original)

    def _back_up(self, original: bytes | None) -> Path:
        """Keep the damaged file under a new name, and return its path.

        It is copied rather than renamed, so that state.json still exists if the game crashes
        just now. A file that was too large to read (`original` is None) has to be renamed.
        """
        for number in count(1):
            backup_path = self.path.with_name(f"state-damaged-{number}.json")
            if not backup_path.exists():
                break
            with suppress(OSError):
                if read_file(backup_path, MAX_FILE_KB) == original:
                    return backup_path  # an earlier attempt has already made the backup
        if original is None:
            self.path.rename(backup_path)
        else:
            write_atomically(backup_path, original)
        return backup_path


def _describe_damage(damaged: list[str]) -> str:
    """Return a message that names the first few damaged entries."""
    first_few = damaged[:MAX_NAMES_IN_MESSAGE]
    names = ", ".join(ascii(name[:MAX_ENTRY_NAME_LENGTH]) for name in first_few)
    if len(damaged) > MAX_NAMES_IN_MESSAGE:
        names += "..."
    return f"Damaged saved data was left out: {names}"


def _merge_saved(old: SavedState, mine: SavedState, theirs: SavedState) -> SavedState:
    """Return `theirs` with the changes that led from `old` to `mine`."""
    fields = {}
    for name in vars(old):
        rule = MERGE_RULES.get(name)
        fields[name] = merge(getattr(old, name), getattr(mine, name), getattr(theirs, name), rule)
    return SavedState(**fields)


def _load_any_version(raw: dict[str, object], damaged: list[str]) -> SavedState:
    """Return the valid part of the parsed JSON, and add the other entries' names to `damaged`.

    Raise OSError if the file is from a newer release, so that it is never overwritten.
    """
    version = raw.get("version")
    if isinstance(version, int) and version > VERSION:
        raise OSError(NO_ERRNO, "it is from a newer Knob Pong, and is left as it is")
    if version != VERSION:
        from pong.saved.upgrade import upgrade  # imported here because most runs never need it

        return upgrade(raw, damaged)
    saved: SavedState = load_valid_fields(raw, SavedState, damaged)
    return saved
