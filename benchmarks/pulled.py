"""Checks that an exhibit never gets stuck when its two controllers are unplugged at random.

An *exhibit* is the game left running in a public place, with `pong --exhibit`. The game pauses
when it loses a controller, but a visitor who turns a knob of the other one should not have to wait
for long. This measures the longest such wait in eight simulated hours.
"""

import json
from random import Random
from unittest.mock import patch

from benchmarks.common import use_dummy_drivers, write_options
from benchmarks.soak import HOURS
from tests.rig.boards import Cable
from tests.rig.game import Game, Usb, courts
from tests.rig.visitors import make_controller

FPS = 10
MODES = (None, "two-player", "doubles", "solo")  # with None, the visitors can choose any game
SECONDS_PER_MODE = 3600 * HOURS // len(MODES)
SERIAL_NUMBERS = ("UNO-A", "UNO-B")
UNO_USB_ID = "2341:0043"

# Average times, in seconds:
PLUGGED_IN_TIME = 60
UNPLUGGED_TIME = 15
TURNING_TIME = 40  # a visitor turns the knob for this long, and then rests for this long

# A large turn back and forth is a command to the game. Small turns seldom look like one.
MAX_TURN_PER_FRAME = 250
MAX_KNOB_POSITION = 4000


class Visitor:
    """Someone at one controller, who sometimes turns its knob and sometimes pulls its cable."""

    def __init__(self, cable, random):
        self.cable = cable
        self.random = random
        self.is_turning = False
        self.seconds_waited = 0  # for the ball to move, while turning a knob that works

    @property
    def is_plugged_in(self):
        return self.cable.master is not None

    def act(self):
        """Do one frame's worth of random things."""
        if self.is_plugged_in:
            if self._happens_about_every(PLUGGED_IN_TIME):
                self.cable.unplug()
        elif self._happens_about_every(UNPLUGGED_TIME):
            self.cable.plug()
        if self._happens_about_every(TURNING_TIME):
            self.is_turning = not self.is_turning
        if self.is_turning:
            board = self.cable.board
            change = self.random.randint(-MAX_TURN_PER_FRAME, MAX_TURN_PER_FRAME)
            board.turn(0, min(MAX_KNOB_POSITION, abs(board.knobs[0] + change)))

    def count_waiting(self, *, ball_moved):
        """Add one frame to `seconds_waited`, or reset it if the visitor is not waiting."""
        if self.is_plugged_in and self.cable.is_open and self.is_turning and not ball_moved:
            self.seconds_waited += 1 / FPS
        else:
            self.seconds_waited = 0

    def _happens_about_every(self, seconds):
        return self.random.random() < 1 / seconds / FPS


def measure_longest_wait(game, cables):
    """Let the visitors play, and return the most seconds that one of them had to wait."""
    random = Random(1)
    visitors = [Visitor(cable, random) for cable in cables]
    previous_positions = None
    longest_wait = 0
    for _ in range(SECONDS_PER_MODE * FPS):
        for visitor in visitors:
            visitor.act()
        game.frame()
        # `courts` holds the matches that this frame drew. On the high score screen, it is empty.
        ball_positions = [(match.ball.x, match.ball.y) for match in courts]
        for visitor in visitors:
            visitor.count_waiting(ball_moved=ball_positions != previous_positions)
            longest_wait = max(longest_wait, visitor.seconds_waited)
        previous_positions = ball_positions
    return longest_wait


def check_that_both_reconnect(game, cables):
    """Unplug each controller once more, and check that the game opens both ports again."""
    for cable in cables:
        cable.unplug()
        game.run(2)
        cable.plug()
    game.run(3)
    assert all(cable.is_open for cable in cables)


def run(folder):
    """Run an exhibit in each mode, and print the longest wait."""
    use_dummy_drivers(folder)
    options_path = write_options(folder, "match.winning_score = 3")
    state_path = folder / "knob-pong/state.json"
    state_path.parent.mkdir()
    # The game remembers both boards, so it connects to them without asking.
    state = {"boards": [f"{UNO_USB_ID} {serial}" for serial in SERIAL_NUMBERS]}
    for mode in MODES:
        state_path.write_text(json.dumps(state))
        usb = Usb()
        cables = [usb.plug(Cable(make_controller()), serial=serial) for serial in SERIAL_NUMBERS]
        with patch("serial.tools.list_ports.comports", usb.comports):
            game = Game(options_path, mode, cables, fps=FPS, exhibit=True)
            game.connect(len(cables))
            seconds = measure_longest_wait(game, cables)
            check_that_both_reconnect(game, cables)
            game.quit()
        for cable in cables:
            cable.unplug()
        name = mode or "every game"
        print(f"{name}: the ball stood still for at most {seconds:.1f} s", flush=True)
