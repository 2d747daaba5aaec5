"""A real Wayland compositor, sway, with no screen. Its picture is read with grim."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.rig.desktop import wait_for

CONFIG = """
xwayland disable
for_window [title=".*"] floating enable, border none, move position 0 0
"""
DISPLAY_SPACING = 5000  # points from the left edge of one display to that of the next
DISPLAY_CONFIG = "output HEADLESS-{} resolution {}x{} scale {} position {} 0\n"


class Sway:
    """The compositor, and the programs that run in it."""

    def __init__(self, *displays):
        """Start it. Each display is (width, height, scale)."""
        _, self.height, _ = displays[0]
        self.folder = Path(tempfile.mkdtemp(prefix="sway"))
        config = self.folder / "config"
        lines = [
            DISPLAY_CONFIG.format(index + 1, *display, DISPLAY_SPACING * index)
            for index, display in enumerate(displays)
        ]
        config.write_text("".join(lines) + CONFIG)
        account = {}
        if os.geteuid() == 0:  # sway does not run as root
            account = {"user": "nobody", "group": "nogroup"}
            shutil.chown(self.folder, **account)
        self.env = os.environ | {"XDG_RUNTIME_DIR": str(self.folder), "SDL_VIDEODRIVER": "wayland"}
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}
        headless["WLR_HEADLESS_OUTPUTS"] = str(len(displays))
        self.programs = []
        self.launch("sway", "--config", config, env=self.env | headless, cwd="/", **account)
        socket = wait_for(lambda: next(self.folder.glob("wayland-?"), None))
        self.env["WAYLAND_DISPLAY"] = socket.name
        self.env["SWAYSOCK"] = str(wait_for(lambda: next(self.folder.glob("sway-ipc*"), None)))

    def launch(self, *command, **popen_options):
        """Start a program, and return its `Popen`. `close` will stop it."""
        self.programs.append(subprocess.Popen(command, **{"env": self.env} | popen_options))
        return self.programs[-1]

    def column(self, x):
        """Return the green value of each pixel in one column of the screen, from the top down."""
        command = ["grim", "-t", "ppm", "-g", f"{x},0 1x{self.height}", "-"]
        picture = subprocess.run(command, env=self.env, check=True, capture_output=True).stdout
        pixels = picture[-3 * self.height :]  # after the header, each has a red, a green and a blue
        return pixels[1::3]

    def close(self):
        """Stop the programs and the compositor."""
        for program in reversed(self.programs):
            program.kill()
            program.wait()
        shutil.rmtree(self.folder)
