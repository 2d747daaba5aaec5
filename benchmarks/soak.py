"""Eight simulated hours through the real loop, with changes of mode, reloads and unplugs."""

import gc
import os
import sys
from itertools import cycle
from random import Random
from unittest.mock import patch

from benchmarks.common import memory_figure
from pong.decoding.protocol import FULL_SCALE, Reading, encode
from tests.rig.boards import Cable, Sketch
from tests.rig.game import THEMES
from tests.rig.matches import GAMES

HOURS = 8


def one_minute(game, cable, mode, random):
    game.start(mode)
    cable.received = b""  # or the rig's own log would count as the game's memory
    for second in range(60):
        cable.board.knobs = [random.randrange(FULL_SCALE) for _ in range(2)]
        if second == 10:
            game.path.write_text(
                f"display.theme = '{random.choice(THEMES)}'\nmatch.winning_score = 5\n"
                f"ball = {{speed = {random.randint(300, 900)}, size = {random.randint(5, 30)}}}"
            )
        elif second == 20:
            cable.unplug()
        elif second == 22:
            cable.plug()
        elif second == 30:
            game.tap("f")
        elif second in (33, 40, 46):
            game.tap("escape")
        elif second == 42 and game.in_main_menu:
            game.choose(random.choice(["Games", "Settings", "Controller", "Records"]))
        elif second == 45:
            game.tap("escape")
        game.run(1)
    if game.app.screens.top.takes_text:  # a name for the top ten
        game.run(1)
        game.tap("escape")
    game.tap("c")
    assert game.working_controllers
    game.tap("escape")


def report_hour(hour):
    gc.collect()
    print(
        f"hour {hour}: {memory_figure('self', 'VmRSS'):.1f} MB,"
        f" {sys.getallocatedblocks()} Python blocks,"
        f" {len(os.listdir('/proc/self/task'))} threads,"
        f" {len(os.listdir('/proc/self/fd'))} descriptors",
        flush=True,
    )


def run(folder):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", XDG_STATE_HOME=str(folder))
    from tests.rig.game import Game, Usb

    usb, random, modes = Usb(), Random(1), cycle(GAMES)
    cable = usb.plug(Cable(Sketch(lambda s: encode(Reading(tuple(s.knobs))), 500, 115200)))
    (folder / "options.toml").write_text("")
    with patch("serial.tools.list_ports.comports", usb.comports):
        game = Game(folder / "options.toml", cables=[cable])
        game.run(1)
        game.tap("y")
        for hour in range(1, HOURS + 1):
            for _ in range(60):
                one_minute(game, cable, next(modes), random)
            report_hour(hour)
        game.quit()
    cable.unplug()
