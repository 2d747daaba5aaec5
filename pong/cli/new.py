"""Carries out `pong new KIND NAME`, which copies a working example for the user to edit.

KIND is theme, wall, court or player. A player is a program, and goes into the current folder. The
others go into the user's config folder, where the game looks for them.
"""

import re
import sys
from pathlib import Path
from unicodedata import normalize

from pong.play.modes import MODES
from pong.support import files
from pong.support.asset_folders import ASSET_FOLDERS
from pong.support.files import PongError
from pong.support.text import make_printable

FOLDERS_BY_KIND = {folder.kind: folder for folder in ASSET_FOLDERS}
INSTRUCTIONS_BY_KIND = {
    "theme": "Pick {name} in Settings > Display.\nSave the file to change a running game.",
    "wall": "It comes first in: pong --mode breakout\nSave the file to change a running game.",
    "court": "Play it with: pong --mode {name}\nSave the file to change a running game.",
    "player": "Play against it: pong --right {name}.py\nOr test it: pong duel {name}.py easy",
}

VALID_NAME = re.compile(r"\w[\w-]{0,39}")
WINDOWS_DEVICE_NAME = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)
# In the current folder, a file with one of these names would be imported in place of the real one.
MODULE_NAMES = {*sys.stdlib_module_names, "pong", "pygame", "serial", "platformdirs", "tomlkit"}


def write_example(kind: str, name: str) -> str:
    """Copy the example of this kind to a new file, and return a message on how to use it.

    Raise PongError if the name cannot be used or the file cannot be written. An existing file is
    never overwritten.
    """
    if kind == "player":
        folder = Path.cwd()
        suffix = ".py"
    else:
        folder = FOLDERS_BY_KIND[kind].user_folder
        suffix = FOLDERS_BY_KIND[kind].suffix
    # NFC joins a letter and its accent into one character, so that VALID_NAME accepts them.
    name = normalize("NFC", name).removesuffix(suffix)
    _check_name(kind, name)

    path = folder / (name + suffix)
    example = files.ASSETS / "examples" / (kind + suffix)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:  # "x" fails if the file exists
            file.write(example.read_bytes())
    except FileExistsError:
        raise PongError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise PongError(f"Cannot write {path}: {error.strerror}.") from error
    # Python from the Microsoft Store redirects the config folder. resolve() gives the real path.
    real_path = make_printable(str(path.resolve()), replacement="?")
    return f"Wrote {real_path}\n{INSTRUCTIONS_BY_KIND[kind].format(name=name)}"


def _check_name(kind: str, name: str) -> None:
    """Raise PongError if the name is not a safe file name, or is already taken."""
    if not VALID_NAME.fullmatch(name):
        raise PongError(
            f"{name!r} cannot be used as a name. Use up to 40 letters, digits, - and _."
        )
    if WINDOWS_DEVICE_NAME.fullmatch(name):
        raise PongError(f"Windows reserves the name {name} for a device. Choose another.")
    if kind in FOLDERS_BY_KIND:
        existing_path = FOLDERS_BY_KIND[kind].paths().get(name.lower())
        if existing_path:
            raise PongError(f"{existing_path} already exists. Choose another name.")
    if kind == "court" and name.lower() in MODES:
        raise PongError(f"A game already has the name {name}. Choose another.")
    if kind == "player" and name.lower() in MODULE_NAMES:
        raise PongError(f"A Python module already has the name {name}. Choose another.")
