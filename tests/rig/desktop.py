"""A virtual X display whose pixels can be read while a program draws on it."""

import json
import mmap
import os
import struct
import subprocess
import sys
import time
from pathlib import Path

from tests.rig.tools import private_folders

# A script that runs the game as if these ports were USB boards with known serial numbers.
GAME_WITH_CONTROLLERS = """
import sys
from serial.tools import list_ports, list_ports_common
from pong.cli.main import main
ports = [list_ports_common.ListPortInfo(device) for device in {devices}]
for index, port in enumerate(ports):
    port.vid, port.pid, port.serial_number = 0x2341, 0x43, f"BOARD-{{index}}"
list_ports.comports = lambda: ports
sys.exit(main())
"""

BYTES_PER_PIXEL = 4  # blue, green, red, and one that is unused
# Xvfb keeps its screen in a file in the XWD format: a header, a table of colours, and the pixels.
XWD_HEADER = struct.Struct(">25I")
XWD_COLOUR_BYTES = 12


def wait_for(condition, seconds=30):
    """Wait in real time until `condition()` is true, and return its value. Fail on a timeout."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"the condition was not met within {seconds} s")
        time.sleep(0.02)
    return result


class Desktop:
    """An Xvfb display, and the programs that run on it. They keep their files in `folder`."""

    def __init__(self, folder, width=800, height=600):
        self.size = (width, height)
        command = ["Xvfb", "-noreset", "-fbdir", folder, "-screen", "0", f"{width}x{height}x24"]
        command += ["-displayfd", "1"]  # choose a free display, and print its number
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.env = os.environ | {
            "DISPLAY": f":{int(self.server.stdout.readline())}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            **private_folders(folder),
        }
        self.programs = []
        with open(folder / "Xvfb_screen0", "rb") as file:
            self.screen_file = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = XWD_HEADER.unpack_from(self.screen_file)
        header_bytes = header[0]
        colour_count = header[19]
        self.bytes_per_row = header[12]
        self.pixels_offset = header_bytes + XWD_COLOUR_BYTES * colour_count

    def launch(self, *command, **popen_options):
        """Start a program on this display, and return its `Popen`. `close` will stop it."""
        popen_options = {"env": self.env, "stderr": subprocess.PIPE, "text": True} | popen_options
        self.programs.append(subprocess.Popen(command, **popen_options))
        return self.programs[-1]

    def game_command_with_controllers(self, devices, *flags):
        """Return the command that starts the game with a remembered controller on each port."""
        state = Path(self.env["XDG_STATE_HOME"], "knob-pong/state.json")
        state.parent.mkdir(parents=True, exist_ok=True)
        state.write_text(json.dumps({"boards": [f"2341:0043 BOARD-{index}" for index in (0, 1)]}))
        return sys.executable, "-c", GAME_WITH_CONTROLLERS.format(devices=devices), *flags

    def run(self, *command):
        """Run a program on this display to its end, and return what it printed."""
        return subprocess.run(
            command, env=self.env, check=True, capture_output=True, text=True
        ).stdout

    def column(self, x):
        """Return the green value of each pixel in one column of the display, from the top down."""
        first = self.pixels_offset + BYTES_PER_PIXEL * x + 1
        end = first + self.bytes_per_row * self.size[1]
        return self.screen_file[first : end : self.bytes_per_row]

    def paddle_top(self, side=0):
        """Return the row of pixels where a white paddle begins, or -1 if there is none.

        Side 0 is the left. The game's window must be 800 x 600, and fill the display.
        """
        return self.column(762 if side else 38).find(b"\xff" * 40)

    def close(self):
        """Stop the programs and the display."""
        for program in self.programs:
            program.kill()
            program.communicate()
        self.server.terminate()
        self.server.communicate()
        self.screen_file.close()
