"""Where the game's files are, and how they are written."""

import os
from pathlib import Path

APP_NAME = "knob-pong"
PACKAGE = Path(__file__).parent
# A wheel carries these folders inside the package; a clone has them beside it.
HOME = PACKAGE if (PACKAGE / "assets").is_dir() else PACKAGE.parent
ASSETS = HOME / "assets"
SKETCH = HOME / "firmware" / "knob_pong" / "knob_pong.ino"


class PongError(Exception):
    """Something that the user can put right. The message is one plain sentence."""


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one or the new one."""
    path = path.resolve()  # keep a symbolic link a link
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        path.open("ab").close()  # raises if it is read-only, which replacing it would ignore
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
