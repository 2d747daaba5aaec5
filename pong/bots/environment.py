"""Lets a user's program open and import the files beside it, as if it had been run on its own.

A *program* is a computer player that a user wrote as a Python file. It runs inside the game's own
Python process, and so does its opponent.

Two students may each have a `brain.py` beside their program. Python keeps only one module of each
name, in `sys.modules`, so the second student would get the first one's code. To prevent that, a
program's modules are in `sys.modules` only while that program is running.
"""

import os
import sys
from io import StringIO
from types import ModuleType


class ProgramEnvironment:
    """The current folder, import path, modules and standard input of one program.

    Inside `with environment:`, Python uses the program's. Afterwards the game's own are back.
    """

    def __init__(self, folder: str) -> None:
        self.folder = folder
        # `import` searches these folders in order. The program's folder goes second to last, which
        # is after the standard library, so that a random.py in it cannot hide the real module.
        # The last place stays with the folder that contains `pong` (see __main__.py), so that a
        # brain.py there cannot hide the program's own.
        self.import_path = [*sys.path[:-1], folder, sys.path[-1]]
        self.modules: dict[str, ModuleType] = {}  # the program, and its imports from its folder

    def __enter__(self) -> None:
        self._game_folder = os.getcwd()
        self._game_import_path = sys.path
        self._game_stdin = sys.stdin
        self._game_module_count = len(sys.modules)

        os.chdir(self.folder)
        sys.path = self.import_path
        sys.modules.update(self.modules)
        sys.stdin = StringIO()  # it is empty, so input() fails instead of waiting

    def __exit__(self, *exception_info: object) -> None:
        self._remember_new_modules()
        self.import_path = sys.path  # the program may have run `sys.path = [...]`

        sys.stdin = self._game_stdin
        for name in self.modules:
            sys.modules.pop(name, None)
        sys.path = self._game_import_path
        os.chdir(self._game_folder)

    def _remember_new_modules(self) -> None:
        """Add to `modules` whatever the program has just imported from its folder."""
        if len(sys.modules) == self._game_module_count + len(self.modules):
            return  # nothing was imported, which is true of almost every move
        # A dict keeps its order, so the new modules come after the game's.
        for name, module in list(sys.modules.items())[self._game_module_count :]:
            if self._is_from_folder(name, module):
                self.modules[name] = module

    def _is_from_folder(self, name: str, module: ModuleType) -> bool:
        """Return whether a module is a file or a package directly inside the program's folder."""
        location = getattr(module, "__file__", None)
        if not location:  # a package with no __init__.py has only a list of folders
            package_folders = getattr(module, "__path__", ())
            location = next(iter(package_folders), "")
        top_level_name = name.partition(".")[0]  # "brain" for "brain.aiming"
        return str(location).startswith(os.path.join(self.folder, top_level_name))
