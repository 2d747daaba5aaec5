"""From a step of a knob to the end of the line that reports all of it, in the board's own time;
and to the paddle, for a Nano behind FTDI's driver."""

import os
from contextlib import closing
from random import Random
from unittest.mock import patch

from benchmarks.common import percentile
from pong.decoding import protocol
from tests.rig import ftdi
from tests.rig.boards import NANO, Cable, Uno, build_uno
from tests.rig.game import Game

STEPS = 400


def measure(uno, piezo):
    random, delays = Random(1), []
    stream = bytearray(uno.run(0.05))
    for step in range(STEPS):
        knob, counts = step % 2, (200, 800)[step // 2 % 2]
        stream += uno.run(random.uniform(0.004, 0.006))
        stepped_at, lines_before = uno.microseconds, len(uno.line_ends)
        uno.turn(knob, counts)
        stream += uno.run(0.012, protocol.tone_command(1000, 100) if piezo else b"")
        lines = zip(stream.split(b"\n")[lines_before:], uno.line_ends[lines_before:], strict=False)
        reported_at = next(
            end for line, end in lines if abs(protocol.decode(line).knobs[knob] - 4 * counts) < 20
        )
        delays.append((reported_at - stepped_at) / 1000)
    assert bool(uno.edges[10]) == piezo
    return delays


def play_behind_ftdi(folder, nano):
    cable = Cable(driver := ftdi.Ftdi(nano))
    (folder / "options.toml").write_text(f'{ftdi.ENDLESS}controller.port = "{cable.device}"')
    with (
        patch.dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"),
        patch("pong.saved.store.user_state_path", return_value=folder),
        patch("serial.tools.list_ports.comports", list),
    ):
        game = Game(folder / "options.toml", cables=[cable])
        game.connect()
        delays, stopped = ftdi.play(game, driver, seconds=60)
        game.quit()
    cable.unplug()
    print(
        f"Nano behind FTDI, a minute: {stopped} frames paused; {len(delays)} steps, median"
        f" {percentile(delays, 0.5):.1f} ms, worst {max(delays):.1f} ms"
    )


def run(folder):
    command = build_uno(folder)
    for name, piezo in (("quiet", False), ("with the piezo", True)):
        with closing(Uno(command)) as uno:
            uno.turn(0, 512)
            uno.turn(1, 512)
            delays = measure(uno, piezo)
        print(f"{name}: median {percentile(delays, 0.5):.2f} ms, worst {max(delays):.2f} ms")
    with closing(Uno(build_uno(folder, NANO))) as nano:
        nano.say("noise", 2)
        nano.turn(0, 512)
        play_behind_ftdi(folder, nano)
