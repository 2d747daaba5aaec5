"""The options in force: defaults, under the file, under whatever was changed in this run."""

import os
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from pong.options.conflicts import find_conflict
from pong.options.reader import OptionsError, is_blank, parse, parse_setting, read_bytes
from pong.options.schema import Setting, Values, build_options
from pong.options.writer import save
from pong.support import disk
from pong.support.asset_folders import COURTS, THEMES
from pong.support.files import config_folder, misnamed_file_warnings

FILE_NAME = "options.toml"
LAST_GOOD = "The last good settings stay."
NOT_OURS = "If it is another program's, start in another folder, or name yours with --options FILE."


class LiveOptions:
    def __init__(self, named: Path | None = None, overrides: Values | None = None) -> None:
        self.named = named
        self.here = Path(FILE_NAME).absolute()  # a player's program changes the current folder
        self.path = named.absolute() if named else self._usual_path()
        try:
            self.data = read_bytes(self.path, missing_ok=not named)
            self.from_file = parse(self.data, self.path)
        except OptionsError as error:
            found_here = not named and os.path.exists(FILE_NAME)
            raise OptionsError(f"{error} {NOT_OURS}" if found_here else error) from None
        self.last_good = self.data
        self.next_save = 0.0
        self.watcher = disk.Watcher(self._look)
        self.saving: Future[bytes] | None = None
        self.being_saved: Values = {}
        self.read_failure = self.save_failure = ""  # so that each is told once
        self.overrides = overrides or {}  # from the command line and keys such as mute
        self.unsaved: Values = {}  # from the settings screen
        self.current = build_options(self.from_file | self.overrides)

    def ignored_files(self) -> list[str]:
        """In words."""
        folders = {self.here.parent, config_folder(), THEMES.user_folder, COURTS.user_folder}
        return misnamed_file_warnings(*sorted(folders))

    def source(self, setting: Setting) -> str:
        if setting in self.overrides:
            return "command line"
        return "file" if setting in self.from_file else "default"

    def poll(self, now: float) -> bool:
        """Follow the file and save changes, without waiting. Says whether someone changed it.

        Raises OptionsError, once, for a bad file or a failed save.
        """
        if self.saving and self.saving.done():
            told = self.save_failure
            try:
                self._finish_saving()
            except OptionsError as error:
                self.next_save = now + disk.RETRY_EVERY
                if str(error) != told:
                    raise OptionsError(
                        f"Your settings are in force, but not saved. {error}"
                    ) from None
        if self.unsaved and not self.saving and now >= self.next_save:
            self._begin_saving()
        seen = None if self.saving else self.watcher.poll(now)
        return seen is not None and self._follow(*seen)

    def override(self, setting: Setting, value: object) -> None:
        """Change a setting for this run only."""
        self.overrides[setting] = value
        self.unsaved.pop(setting, None)
        self._combine()

    def change(self, setting: Setting, value: object) -> None:
        """Change a setting now, and in the file at the next `poll`."""
        unsaved = self.unsaved | {setting: parse_setting(setting, value)}
        wanted = build_options(self.from_file | unsaved)
        if clash := find_conflict(wanted, called=lambda each: each.kind.label):
            raise OptionsError(clash)
        self.unsaved, self.next_save = unsaved, 0
        self.overrides.pop(setting, None)
        self._combine()

    def save(self) -> None:
        """Write what is still unsaved, and wait for it. May raise."""
        disk.wait()
        with suppress(OptionsError):  # it gets one more try
            self._finish_saving()
        self._begin_saving()
        disk.wait()
        self._finish_saving()

    def _usual_path(self) -> Path:
        return self.here if os.path.exists(self.here) else config_folder() / FILE_NAME

    def _look(self) -> tuple[Path, bytes, str]:
        """With why it cannot be read, if it cannot."""
        path = self.path if self.named or self.data else self._usual_path()
        try:
            return path, read_bytes(path), ""
        except OptionsError as error:
            return self.path, b"", str(error)

    def _follow(self, path: Path, data: bytes, failure: str) -> bool:
        self.path, told, self.read_failure = path, self.read_failure, failure
        if failure and failure != told:
            raise OptionsError(f"{failure} {LAST_GOOD}")
        if data == self.data or is_blank(data):
            return False
        try:
            self._adopt(data)
        except OptionsError as error:
            raise OptionsError(f"{error} {LAST_GOOD}") from None
        return True

    def _begin_saving(self) -> None:
        stored = build_options(self.from_file)
        self.unsaved = {
            key: new for key, new in self.unsaved.items() if new != key.value_in(stored)
        }
        if self.unsaved and not self.saving:
            self.watcher.look_afresh()
            self.being_saved = dict(self.unsaved)
            self.saving = disk.submit(partial(save, self.path, self.being_saved, self.last_good))

    def _finish_saving(self) -> None:
        if not self.saving or not self.saving.done():
            return
        job, self.saving, self.save_failure = self.saving, None, ""
        try:
            data = job.result()
        except OptionsError as error:
            self.save_failure = str(error)
            raise
        self.from_file |= self.being_saved
        self.unsaved = dict(self.unsaved.items() - self.being_saved.items())
        self._adopt(data)

    def _adopt(self, data: bytes) -> None:
        self.data = data
        values = parse(data, self.path)
        before, after = build_options(self.from_file), build_options(values)
        for layer in (self.overrides, self.unsaved):  # the later word on a setting wins
            for setting in [key for key in layer if key.value_in(before) != key.value_in(after)]:
                del layer[setting]
        self.from_file, self.last_good = values, data
        dropped = find_conflict(build_options(values | self.unsaved))
        if dropped:
            self.unsaved = {}
        self._combine()
        if dropped:
            raise OptionsError(f"{self.path} replaces your unsaved settings, because {dropped}.")

    def _combine(self) -> None:
        now = build_options(self.from_file | self.overrides | self.unsaved)
        if now != self.current:  # the app applies them whenever this is another object
            self.current = now
