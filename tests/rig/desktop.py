"""A virtual X display whose pixels can be read while a program draws on it."""

import json
import mmap
import os
import struct
import subprocess
import sys
import time
from pathlib import Path

# The game itself, on a computer that lists these ports as boards which it remembers.
WITH_CONTROLLERS = """
import sys
from serial.tools import list_ports, list_ports_common
from pong.cli.main import main
ports = [list_ports_common.ListPortInfo(device) for device in {devices}]
for n, port in enumerate(ports):
    port.vid, port.pid, port.serial_number = 0x2341, 0x43, f"BOX-{{n}}"
list_ports.comports = lambda: ports
sys.exit(main())
"""


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("it did not happen")
        time.sleep(0.02)
    return result


class Desktop:
    def __init__(self, folder, width=800, height=600):
        self.size = (width, height)
        self.server = subprocess.Popen(
            [
                "Xvfb",
                "-displayfd",
                "1",
                "-noreset",
                "-fbdir",
                folder,
                "-screen",
                "0",
                f"{width}x{height}x24",
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.env = os.environ | {
            "DISPLAY": f":{int(self.server.stdout.readline())}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            "XDG_STATE_HOME": str(folder / "state"),
            "XDG_CONFIG_HOME": str(folder / "config"),
        }
        self.programs = []
        with open(folder / "Xvfb_screen0", "rb") as file:
            self.memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = struct.unpack(">25I", self.memory[:100])  # the XWD format
        self.start, self.stride = header[0] + 12 * header[19], header[12]

    def launch(self, *command, **details):
        details = {"env": self.env, "stderr": subprocess.PIPE, "text": True} | details
        self.programs.append(subprocess.Popen(command, **details))
        return self.programs[-1]

    def with_controllers(self, devices, *flags):
        """The command that starts the game with a box on each of these ports."""
        state = Path(self.env["XDG_STATE_HOME"], "knob-pong/state.json")
        state.parent.mkdir(parents=True, exist_ok=True)
        state.write_text(json.dumps({"boards": [f"2341:0043 BOX-{n}" for n in (0, 1)]}))
        return sys.executable, "-c", WITH_CONTROLLERS.format(devices=devices), *flags

    def run(self, *command):
        return subprocess.run(
            command, env=self.env, check=True, capture_output=True, text=True
        ).stdout

    def column(self, x):
        """The green of each pixel, from the top down."""
        first = self.start + 4 * x + 1
        return self.memory[first : first + self.stride * self.size[1] : self.stride]

    def paddle_top(self, side=0):
        """Of a white paddle in an 800 x 600 window that fills the display; -1 if there is none."""
        return self.column(762 if side else 38).find(b"\xff" * 40)

    def close(self):
        for program in self.programs:
            program.kill()
            program.communicate()
        self.server.terminate()
        self.server.communicate()
        self.memory.close()
