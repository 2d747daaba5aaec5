"""Eight simulated hours of an exhibit whose two boxes are pulled at random, while visitors turn."""

import json
import os
from random import Random
from unittest.mock import patch

from benchmarks.soak import HOURS
from tests.rig.boards import Cable

FPS = 10
MODES = (None, "two-player", "doubles", "solo")


def longest_still_ball(game, wires, random, seconds):
    """For a visitor who has been turning a working knob all that time."""
    from tests.rig.game import courts  # none is drawn behind a top ten

    waits, turning, ball, longest = [0, 0], [False, False], None, 0
    for _ in range(seconds * FPS):
        for n, wire in enumerate(wires):
            plugged = wire.master is not None
            if random.random() < 1 / (60 if plugged else 15) / FPS:
                wire.unplug() if plugged else wire.plug()
            turning[n] ^= random.random() < 1 / 40 / FPS
            if turning[n]:  # by little, so that it is seldom a turn to and fro
                wire.board.turn(0, min(4000, abs(wire.board.knobs[0] + random.randint(-250, 250))))
        game.frame()
        before, ball = ball, [(match.ball.x, match.ball.y) for match in courts]
        for n, wire in enumerate(wires):
            works = wire.master is not None and wire.is_open
            waits[n] = waits[n] + 1 / FPS if works and turning[n] and ball == before else 0
        longest = max(longest, *waits)
    return longest


def run(folder):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", XDG_STATE_HOME=str(folder))
    from tests.rig.game import Game, Usb
    from tests.rig.visitors import box

    (folder / "options.toml").write_text("match.winning_score = 3")
    (folder / "knob-pong").mkdir()
    boards = {"boards": ["2341:0043 BOX-A", "2341:0043 BOX-B"]}
    for mode in MODES:
        (folder / "knob-pong/state.json").write_text(json.dumps(boards))
        usb = Usb()
        wires = [usb.plug(Cable(box()), serial=f"BOX-{name}") for name in "AB"]
        with patch("serial.tools.list_ports.comports", usb.comports):
            game = Game(folder / "options.toml", mode, wires, fps=FPS, exhibit=True)
            game.connect(2)
            longest = longest_still_ball(game, wires, Random(1), 3600 * HOURS // len(MODES))
            for wire in wires:
                wire.unplug()
                game.run(2)
                wire.plug()
            game.run(3)
            assert all(wire.is_open for wire in wires)
            game.quit()
        for wire in wires:
            wire.unplug()
        print(
            f"{mode or 'every game'}: the ball stood still for at most {longest:.1f} s", flush=True
        )
