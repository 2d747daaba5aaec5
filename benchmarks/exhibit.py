"""Checks that `pong --exhibit` survives eight simulated hours of random visitors.

An *exhibit* is the game left running in a public place, with its settings locked. The visitors
use the knobs, the keyboard, the mouse and a gamepad, and sometimes unplug the controller.
"""

from functools import partial
from random import Random
from unittest.mock import patch

from benchmarks.common import use_dummy_drivers, write_options
from benchmarks.soak import HOURS, print_resource_use
from pong.support.log_file import start_logging
from tests.rig.boards import Cable
from tests.rig.game import Game, Usb, virtual_pads
from tests.rig.visitors import make_controller, visit

OPTIONS = "match.winning_score = 3\n"
SECONDS_PER_HOUR = 3600


def run(folder):
    """Let the visitors play, and print the memory use after each hour."""
    use_dummy_drivers(folder)
    start_logging(verbose=False)
    random = Random(1)
    usb = Usb()
    cable = usb.plug(Cable(make_controller()), serial=None)  # like a cheap clone
    with patch("serial.tools.list_ports.comports", usb.comports):
        game = Game(write_options(folder, OPTIONS), None, [cable], fps=20, exhibit=True)
        sdl = virtual_pads()
        gamepad = sdl.plug()

        def gamepad_button(number):
            """Return a function that presses this button when given True, or releases it."""
            return partial(sdl.SDL_JoystickSetVirtualButton, gamepad, number)

        start = game.now
        game.accept()  # answer yes to "is this your controller?"
        game.connect()
        for hour in range(1, HOURS + 1):
            while game.now - start < hour * SECONDS_PER_HOUR:
                visit(game, cable, random, gamepad_button)
            print_resource_use(hour)

        game.until(lambda: game.at_title, seconds=90)
        assert game.path.read_text() == OPTIONS
        assert cable.is_open
        print("It ended on the title, with its controller open and options.toml unchanged.")
        game.quit()
    cable.unplug()
