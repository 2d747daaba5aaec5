"""Holds the options while the game runs, and keeps them in step with options.toml.

The options are made of four layers. Each layer takes priority over the ones listed before it:

1. The defaults, from schema.py.
2. The values in the file. The file is read again whenever the user saves it.
3. *Overrides*, which last for this run only. They come from the command line, or from
   pressing a key such as the one that mutes the sound.
4. *Unsaved* changes from the settings screen, until they have been written to the file.

Layers 2 to 4 are each a dict. `a | b` joins two dicts, and `b` wins where both have a value.

During play, the file is read a few times per second, and written, on the disk thread.
"""

import os
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pong.options import writer
from pong.options.conflicts import ConflictError, check_conflicts
from pong.options.reader import (
    OptionsError,
    is_blank,
    parse_options,
    parse_setting,
    read_options_file,
)
from pong.options.schema import Setting, SettingValues, build_options
from pong.support import disk
from pong.support.asset_folders import COURTS, THEMES
from pong.support.files import DATA_FOLDER, config_folder, misnamed_file_warnings

FILE_NAME = "options.toml"
GAME_OPTIONS_PATH = DATA_FOLDER / FILE_NAME  # beside play.py; an installed wheel has none
LAST_GOOD_NOTE = "The previous settings are still in use."
# options.toml is a common name, so a file in the current folder may have nothing to do with Pong.
OTHER_PROGRAM_ADVICE = (
    "If it is another program's, start in another folder, or name yours with --options FILE."
)


class FileSnapshot(NamedTuple):
    """The result of reading the options file once."""

    path: Path
    data: bytes
    error: str | None = None  # why it could not be read


class LiveOptions:
    """The options of the running game. Read them from `current`, and call `poll` every frame.

    The file is `chosen_path`, if the user gave one with --options. Otherwise it is the first
    options.toml in the current folder, the user's config folder or the game's own folder. The
    constructor raises OptionsError if the file has a mistake or cannot be read.
    """

    def __init__(
        self, chosen_path: Path | None = None, overrides: SettingValues | None = None
    ) -> None:
        self.chosen_path = chosen_path
        self.local_path = Path(FILE_NAME).absolute()
        self.path = chosen_path.absolute() if chosen_path else self._default_path()
        try:
            self.file_data = read_options_file(self.path, missing_ok=chosen_path is None)
            self.file_values = parse_options(self.file_data, self.path)
        except OptionsError as error:
            if chosen_path is None and os.path.exists(FILE_NAME):
                raise OptionsError(f"{error} {OTHER_PROGRAM_ADVICE}") from None
            raise
        self.last_good_data = self.file_data  # unlike file_data, this never has a mistake
        self.overrides = overrides or {}
        self.unsaved: SettingValues = {}
        self.current = build_options(self.file_values | self.overrides)

        self.watcher = disk.Watcher(self._read_snapshot)
        self.save_job: Future[bytes] | None = None  # the save that is in progress
        self.values_being_saved: SettingValues = {}
        self.next_save_time = 0.0  # in seconds; after a save fails, the next try waits until then
        # The latest error messages are kept so that the player sees each one only once.
        self.last_read_error: str | None = None
        self.last_save_error: str | None = None

    def ignored_file_warnings(self) -> list[str]:
        """Return a warning for each options, theme or court file whose name ends in .toml.txt.

        Notepad can add the .txt without showing it, and the game then doesn't find the file.
        """
        folders = {self.local_path.parent, config_folder(), THEMES.user_folder, COURTS.user_folder}
        return misnamed_file_warnings(*sorted(folders))

    def source_of(self, setting: Setting) -> str:
        """Return where a setting's value came from: "command line", "file" or "default"."""
        if setting in self.overrides:
            return "command line"
        return "file" if setting in self.file_values else "default"

    def poll(self, now: float) -> bool:
        """Save any changes and check the file for edits, without waiting for the disk.

        `now` is the time in seconds. Return True if an edited file has just been loaded. Raise
        OptionsError for a bad file or a failed save, but only once for the same problem.
        """
        self._check_on_save(now)
        if self.unsaved and not self.save_job and now >= self.next_save_time:
            self._start_save()
        if self.save_job:
            return False
        snapshot = self.watcher.poll(now)
        if snapshot is None:
            return False
        return self._reload_if_edited(snapshot)

    def override(self, setting: Setting, value: object) -> None:
        """Change a setting for this run only. The value is not checked."""
        self.overrides[setting] = value
        self.unsaved.pop(setting, None)
        self._update_current()

    def change(self, setting: Setting, value: object) -> None:
        """Change a setting now, and save it to the file at the next `poll`.

        Raise OptionsError if the value is not allowed, or if it conflicts with another setting.
        """
        unsaved = self.unsaved | {setting: parse_setting(setting, value)}
        try:
            check_conflicts(build_options(self.file_values | unsaved), name_of=_label_of)
        except ConflictError as error:
            raise OptionsError(error) from None
        self.unsaved = unsaved
        self.next_save_time = 0
        self.overrides.pop(setting, None)
        self._update_current()

    def save(self) -> None:
        """Write any unsaved changes, and wait for that. Raise OptionsError if it fails."""
        disk.wait()
        with suppress(OptionsError):  # if a save in progress has failed, it is tried again below
            self._finish_save()
        self._start_save()
        disk.wait()
        self._finish_save()

    def _update_current(self) -> None:
        options = build_options(self.file_values | self.overrides | self.unsaved)
        # Keep the same object if nothing has changed. The app applies the options again
        # whenever `current` is a different object.
        if options != self.current:
            self.current = options

    # ---- Reading the file ----

    def _default_path(self) -> Path:
        config_path = config_folder() / FILE_NAME
        paths = (self.local_path, config_path, GAME_OPTIONS_PATH)
        return next(filter(os.path.exists, paths), config_path)

    def _read_snapshot(self) -> FileSnapshot:
        """Read the options file. The watcher calls this on the disk thread."""
        # If no file has been found yet, look again. The user may create one while the game runs.
        path = self.path if self.chosen_path or self.file_data else self._default_path()
        try:
            return FileSnapshot(path, read_options_file(path))
        except OptionsError as error:
            return FileSnapshot(self.path, b"", str(error))

    def _reload_if_edited(self, snapshot: FileSnapshot) -> bool:
        """Load the file if its contents are new, and return whether they were."""
        self.path = snapshot.path
        previous_error = self.last_read_error
        self.last_read_error = snapshot.error
        if snapshot.error and snapshot.error != previous_error:
            raise OptionsError(f"{snapshot.error} {LAST_GOOD_NOTE}")
        # A blank file is ignored, because an editor may empty the file for a moment as it saves.
        if snapshot.data == self.file_data or is_blank(snapshot.data):
            return False
        try:
            self._load(snapshot.data)
        except OptionsError as error:
            raise OptionsError(f"{error} {LAST_GOOD_NOTE}") from None
        return True

    def _load(self, data: bytes) -> None:
        """Start using new contents of the file.

        Raise OptionsError if they have a mistake. Also raise it if they conflict with the
        unsaved changes, which are then dropped.
        """
        self.file_data = data  # set before parsing, so that a mistake is reported only once
        values = parse_options(data, self.path)
        self._drop_changes_replaced_by(values)
        self.file_values = values
        self.last_good_data = data
        try:
            check_conflicts(build_options(values | self.unsaved))
        except ConflictError as error:
            self.unsaved = {}
            raise OptionsError(
                f"{self.path} replaces your unsaved settings, because {error}."
            ) from None
        finally:
            self._update_current()

    def _drop_changes_replaced_by(self, new_file_values: SettingValues) -> None:
        """Drop the overrides and unsaved changes for settings that were just edited in the file.

        The edit is the more recent choice, so it wins.
        """
        before = build_options(self.file_values)
        after = build_options(new_file_values)
        for layer in (self.overrides, self.unsaved):
            for setting in list(layer):
                if setting.value_in(before) != setting.value_in(after):
                    del layer[setting]

    # ---- Saving the file ----

    def _start_save(self) -> None:
        """Start writing the unsaved changes that differ from the file, if there are any."""
        saved_options = build_options(self.file_values)
        for setting, value in list(self.unsaved.items()):
            if value == setting.value_in(saved_options):
                del self.unsaved[setting]
        if self.unsaved and not self.save_job:
            self.watcher.reset()
            self.values_being_saved = dict(self.unsaved)
            job = partial(writer.save, self.path, self.values_being_saved, self.last_good_data)
            self.save_job = disk.submit(job)

    def _check_on_save(self, now: float) -> None:
        """Finish a save that is done. If it failed, plan a retry, and raise if the error is new."""
        previous_error = self.last_save_error
        try:
            self._finish_save()
        except OptionsError as error:
            self.next_save_time = now + disk.RETRY_INTERVAL
            if str(error) != previous_error:
                raise OptionsError(
                    f"Your settings are in use, but were not saved. {error}"
                ) from None

    def _finish_save(self) -> None:
        """Take the result of a save, if one has just ended. Raise OptionsError if it failed."""
        job = self.save_job
        if job is None or not job.done():
            return
        self.save_job = None
        self.last_save_error = None
        try:
            data = job.result()
        except OptionsError as error:
            self.last_save_error = str(error)
            raise
        self.file_values |= self.values_being_saved
        # A setting that was changed again during the save is still unsaved.
        self.unsaved = dict(self.unsaved.items() - self.values_being_saved.items())
        self._load(data)


def _label_of(setting: Setting) -> str:
    """Return a setting's name as the settings screen shows it."""
    return setting.kind.label
