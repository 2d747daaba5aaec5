"""Runs the real game for eight simulated hours, to find crashes and leaks. That is a *soak test*.

Every minute, it starts another mode, changes the options, unplugs the controller and opens some
menus. If nothing leaks, the numbers that it prints after each hour stay about the same.
"""

import gc
import os
import sys
from itertools import cycle
from random import Random
from unittest.mock import patch

from benchmarks.common import memory_megabytes, use_dummy_drivers, write_options
from pong.decoding.protocol import FULL_SCALE, Reading, encode
from pong.support.log_file import log_path, start_logging
from tests.rig.boards import Cable, Sketch
from tests.rig.game import THEMES, Game, Usb
from tests.rig.matches import GAMES

HOURS = 8


def random_options(random):
    """Return the text of an options file with a random theme and a random ball."""
    return (
        f"display.theme = '{random.choice(THEMES)}'\nmatch.winning_score = 5\n"
        f"ball = {{speed = {random.randint(300, 900)}, size = {random.randint(5, 30)}}}"
    )


def play_one_minute(game, cable, mode, random):
    """Play a mode for a minute, with interruptions. Check that the controller still works."""
    game.start(mode)
    cable.received = b""  # the cable logs what the game sends, which would look like a leak
    for second in range(60):
        cable.board.knobs = [random.randrange(FULL_SCALE) for _ in range(2)]
        if second == 10:
            game.path.write_text(random_options(random))
        elif second == 20:
            cable.unplug()
        elif second == 22:
            cable.plug()
        elif second == 30:
            game.tap("f")  # opens controller set-up
        elif second in (33, 40, 45, 46):
            game.tap("escape")  # leaves set-up, pauses, leaves the submenu, and plays on
        elif second == 42 and game.in_main_menu:
            game.choose(random.choice(["Games", "Settings", "Controller", "Records"]))
        game.run(1)

    if game.app.screens.top.takes_text:  # it is asking for a name for a high score
        game.run(1)
        game.tap("escape")
    game.tap("c")  # opens the controller screen
    assert game.working_controllers
    game.tap("escape")


def print_resource_use(hour):
    """Print how much memory this process uses, and how many threads and open files it has."""
    gc.collect()
    print(
        f"hour {hour}: {memory_megabytes('self', 'VmRSS'):.1f} MB,"
        f" {sys.getallocatedblocks()} Python blocks,"
        f" {len(os.listdir('/proc/self/task'))} threads,"
        f" {len(os.listdir('/proc/self/fd'))} descriptors,"
        f" {sum(path.stat().st_size for path in log_path().parent.iterdir()) // 1000} kB of log",
        flush=True,
    )


def make_line(sketch):
    """Return the line that the game's own sketch would send for these knob positions."""
    return encode(Reading(tuple(sketch.knobs)))


def run(folder):
    """Play for `HOURS` simulated hours, and print the resource use after each one."""
    use_dummy_drivers(folder)
    start_logging(verbose=False)
    random = Random(1)
    modes = cycle(GAMES)
    usb = Usb()
    cable = usb.plug(Cable(Sketch(make_line, rate=500, baud=115200)))
    with patch("serial.tools.list_ports.comports", usb.comports):
        game = Game(write_options(folder, ""), cables=[cable])
        game.run(1)
        game.tap("y")  # yes, that board is the controller
        for hour in range(1, HOURS + 1):
            for _ in range(60):
                play_one_minute(game, cable, next(modes), random)
            print_resource_use(hour)
        game.quit()
    cable.unplug()
