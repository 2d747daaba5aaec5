"""Provides the helper functions that several benchmarks use."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.rig.tools import private_folders

ROOT = Path(__file__).parents[1]
PREVIOUS_RELEASE = "294c44f"  # the commit of 4.0.0
FRAME_SECONDS = 1 / 60
# With these environment variables, pygame opens no real window and plays no sound.
DUMMY_DRIVERS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def write_options(folder, text):
    """Write an options.toml with this text in a folder, and return its path."""
    path = folder / "options.toml"
    path.write_text(text)
    return path


def game_command(folder, options, *flags):
    """Write these options to a file, and return the command that starts the game with them."""
    return sys.executable, "-m", "pong", "--options", write_options(folder, options), *flags


def use_dummy_drivers(folder):
    """Make a game in this process run with no window or sound, and save its state in `folder`."""
    os.environ.update(DUMMY_DRIVERS | private_folders(folder))


def start_in_real_time(uno):
    """Let a simulated Uno run by itself from now on, with realistic noise on its knobs."""
    uno.send_command("noise", 2)  # the standard deviation, in steps of `analogRead`
    uno.send_command("live")


def triangle_wave(time, peak):
    """Return a value that falls from `peak` to 0 and rises again, by 1 per unit of `time`."""
    return abs(time % (2 * peak) - peak)


def percentile(values, fraction):
    """Return the value below which this fraction of the values lie. 0.5 gives the median."""
    index = min(len(values) - 1, int(fraction * len(values)))
    return sorted(values)[index]


def memory_megabytes(pid, field):
    """Return a process's memory use. Linux calls the current use "VmRSS" and the peak "VmHWM"."""
    for line in Path(f"/proc/{pid}/status").read_text().splitlines():
        if line.startswith(field):
            kilobytes = int(line.split()[1])
            return kilobytes / 1024
    raise KeyError(field)


def unpack_previous_release(folder):
    """Put the previous release in a folder, and return its path. Compile it, and this one too."""
    code = folder / "release"
    archive = folder / "release.tar"
    subprocess.run(["git", "archive", "--output", archive, PREVIOUS_RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, code)
    for each in (code, ROOT):
        subprocess.run([sys.executable, "-m", "compileall", "-q", each / "pong"], check=True)
    return code


def processes_in(folder):
    """Return the ids of the processes whose current folder is this one, or is inside it."""
    pids = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            if (process / "cwd").readlink().is_relative_to(folder):
                pids.append(int(process.name))
    return pids


def python_with(code):
    """Return the start of a command that runs Python with the game in this folder."""
    return "env", f"PYTHONPATH={code}", sys.executable, "-P"
