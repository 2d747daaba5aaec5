"""Lets a user's program open and import the files beside it, as if it had been run on its own.

A program runs inside the game's own Python process, and so does its opponent.

Two students may each have a `brain.py`. Python keeps only one module of each name, in
`sys.modules`, so the second student would get the first one's code. To prevent that, a module
belongs to the program that imported it, and is taken out of `sys.modules` before anyone else runs.
Only the standard library, the installed packages and the game itself are shared.
"""

import os
import sys
from io import StringIO
from types import ModuleType
from typing import Any, NamedTuple


class _GameEnvironment(NamedTuple):
    """What the game was using before it entered a program's environment."""

    folder: str
    import_path: list[str]
    import_cache: dict[str, Any]
    stdin: Any


class ProgramEnvironment:
    """The current folder, import path, modules and standard input of one program.

    After `enter`, Python uses the program's. That lasts until another program's environment is
    entered, or until `return_to_game` is called.
    """

    def __init__(self, folder: str) -> None:
        """Prepare the environment for a program in this folder. Call it from the game's own."""
        self.folder = folder
        # `import` searches the folders in `sys.path` in order. They hold the standard library and
        # the installed packages, except for the last, which contains `pong` (see __main__.py).
        *self.library_folders, project_folder = sys.path
        # The program's folder comes after the libraries, so that a random.py in it cannot hide the
        # real module. It comes before the project's, so that a brain.py there cannot hide its own.
        self.import_path = [*self.library_folders, folder, project_folder]
        # Python remembers which folder each entry of the path stands for. But an entry such as
        # "lib" means a different folder for each program.
        self.import_cache = sys.path_importer_cache.copy()
        self.stdin = StringIO()  # it is empty, so input() fails instead of waiting
        self.modules: dict[str, ModuleType] = {}  # the program itself, and its own imports
        self._module_count = 0  # the size of `sys.modules` just after `enter`

    def enter(self) -> None:
        """Make Python use this environment."""
        global _current, _game
        if _current is self:
            return
        if _current:
            _current.take_out_modules()
        else:
            _game = _GameEnvironment(os.getcwd(), sys.path, sys.path_importer_cache, sys.stdin)
        _current = self
        os.chdir(self.folder)
        sys.path = self.import_path
        sys.path_importer_cache = self.import_cache
        sys.stdin = self.stdin
        sys.modules.update(self.modules)
        self._module_count = len(sys.modules)

    def take_out_modules(self) -> None:
        """Remove this program's modules from `sys.modules`, and keep them for its next move."""
        if len(sys.modules) != self._module_count:  # it imported something, which is rare
            # A dict keeps its order, so the new modules are at the end.
            for name in list(sys.modules)[self._module_count :]:
                if not self._is_shared(name):
                    self.modules[name] = sys.modules[name]
        for name in self.modules:
            sys.modules.pop(name, None)
        self.import_path = sys.path  # the program may have run `sys.path = [...]`

    def _is_shared(self, name: str) -> bool:
        """Return whether a module is part of Python, of an installed package or of the game."""
        top_level_name = name.partition(".")[0]  # "numpy" for "numpy.random"
        module = sys.modules.get(top_level_name)
        # A package has a list of folders, and a plain module has a file. A module that is built
        # into Python has neither.
        locations = [*getattr(module, "__path__", ()), getattr(module, "__file__", None)]
        if top_level_name == "pong" or not locations[0]:
            return True
        found_in = os.path.dirname(locations[0])
        return found_in != self.folder and found_in in self.library_folders


_current: ProgramEnvironment | None = None  # None while the game's own environment is in use
_game: _GameEnvironment  # saved while a program's is in use


def return_to_game() -> None:
    """Leave the current program's environment, if there is one."""
    global _current
    if _current:
        _current.take_out_modules()
        _current = None
        folder, sys.path, sys.path_importer_cache, sys.stdin = _game
        os.chdir(folder)
