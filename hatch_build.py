"""Tells pip's build tool, hatchling, what `pip install -e .` installs. See make_venv.py."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class RedirectHook(BuildHookInterface):
    """Installs one small file that imports the game from this folder."""

    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        if version == "editable":
            sys.path.append(self.root)
            from make_venv import redirect_source

            self.folder = TemporaryDirectory()
            redirect = Path(self.folder.name, "__init__.py")
            redirect.write_text(redirect_source())
            build_data["force_include_editable"] = {str(redirect): "pong/__init__.py"}
