"""`pong new`: a commented, working example to start from."""

import re
import sys
from pathlib import Path
from unicodedata import normalize

from pong.play.modes import MODES
from pong.support import files
from pong.support.asset_folders import COURTS, THEMES, WALLS
from pong.support.files import PongError

SHELVES = {shelf.kind: shelf for shelf in (THEMES, WALLS, COURTS)}
HOW_TO_USE = {
    "theme": "Pick {name} in Settings > Display.\nSaving changes the running game.",
    "wall": "It comes first in: pong --mode breakout\nSaving changes the running game.",
    "court": "Play it with: pong --mode {name}\nSaving changes the running game.",
    "player": "Play against it: pong --right {name}.py\nOr try it: pong duel {name}.py easy",
}
# In the current folder, a file with one of these names would be imported in place of the real one.
MODULES = {*sys.stdlib_module_names, "pong", "pygame", "serial", "platformdirs", "tomlkit"}


def write_example(kind: str, name: str) -> str:
    """Returns what to tell the user."""
    shelf = SHELVES.get(kind)
    suffix = shelf.suffix if shelf else ".py"
    name = normalize("NFC", name).removesuffix(suffix)
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise PongError(f"{name!r} will not do as a name. Use up to 40 letters, digits, - and _.")
    if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)[\d¹²³]", name):
        raise PongError(f"Windows keeps the name {name} for a device. Choose another.")
    path = (shelf.user_folder if shelf else Path.cwd()) / (name + suffix)
    if shelf and name.lower() in shelf.paths():
        raise PongError(f"{shelf.paths()[name.lower()]} exists already. Choose another name.")
    if kind == "court" and name.lower() in MODES:
        raise PongError(f"A game has the name {name}. Choose another.")
    if kind == "player" and name.lower() in MODULES:
        raise PongError(f"A Python module has the name {name}. Choose another.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write((files.ASSETS / "examples" / (kind + suffix)).read_bytes())
    except FileExistsError:
        raise PongError(f"{path} exists already. Choose another name.") from None
    except OSError as error:
        raise PongError(f"Cannot write {path}: {error.strerror}.") from error
    # The Microsoft Store's Python keeps it elsewhere than it says, and resolve() tells where.
    return f"Wrote {path.resolve()}\n{HOW_TO_USE[kind].format(name=name)}"
