"""A real Wayland compositor, sway, with no screen. Its picture is read with grim."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.rig.desktop import wait_for

SIZE = (1024, 768)
CONFIG = """
output HEADLESS-1 resolution {}x{}
xwayland disable
for_window [title=".*"] floating enable
"""


class Sway:
    """The compositor, and the programs that run in it."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="sway"))
        config = self.folder / "config"
        config.write_text(CONFIG.format(*SIZE))
        account = {}
        if os.geteuid() == 0:  # sway does not run as root
            account = {"user": "nobody", "group": "nogroup"}
            shutil.chown(self.folder, **account)
        self.env = os.environ | {"XDG_RUNTIME_DIR": str(self.folder), "SDL_VIDEODRIVER": "wayland"}
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}
        self.programs = []
        self.launch("sway", "--config", config, env=self.env | headless, cwd="/", **account)
        socket = wait_for(lambda: next(self.folder.glob("wayland-?"), None))
        self.env["WAYLAND_DISPLAY"] = socket.name

    def launch(self, *command, **popen_options):
        """Start a program, and return its `Popen`. `close` will stop it."""
        self.programs.append(subprocess.Popen(command, **{"env": self.env} | popen_options))
        return self.programs[-1]

    def column(self, x):
        """Return the green value of each pixel in one column of the screen, from the top down."""
        command = ["grim", "-t", "ppm", "-g", f"{x},0 1x{SIZE[1]}", "-"]
        picture = subprocess.run(command, env=self.env, check=True, capture_output=True).stdout
        pixels = picture[-3 * SIZE[1] :]  # after the header, each has a red, a green and a blue
        return pixels[1::3]

    def close(self):
        """Stop the programs and the compositor."""
        for program in reversed(self.programs):
            program.kill()
            program.wait()
        shutil.rmtree(self.folder)
