"""Random visitors to an exhibit, which is the game left running in public with `--exhibit`.

The visitors try everything, on every device.
"""

import pygame

from pong.decoding.protocol import FULL_SCALE, Reading, encode
from pong.options.keys import SCANCODES
from tests.rig.boards import Sketch

LIKELY_KEYS = ["escape", "enter", "down", "up", "q", "a", "p", "l", "space", "right", "1"]
KEYS = LIKELY_KEYS * 8 + [*SCANCODES]
GAMEPAD_BUTTONS = [0, 1, 6, 11, 12]  # SDL's numbers for A, B, Start, up and down
FORBIDDEN_MENU_ROWS = {"Quit", "Settings", "Controller", "Party", "Computer plays"}


def make_controller():
    """Return a simulated controller that sends two knobs and its `buttons` in our own protocol."""

    def make_line(board):
        return encode(Reading(tuple(board.knobs), board.buttons))

    board = Sketch(make_line, rate=100, baud=115200)
    board.buttons = 0
    return board


def visit(game, cable, random, pad=None):
    """Play one visitor, and the quiet time after them. Fail if they reach a forbidden menu row.

    `pad`, if given, takes a gamepad button's number. It returns a function that presses that
    button when it is called with True, and releases it when it is called with False.
    """

    def press_and_release(set_pressed):
        set_pressed(True)
        game.run(random.choice([0.1, 0.1, 2.5]))
        set_pressed(False)

    def set_controller_button(is_pressed):
        button_bit = random.choice([1, 2])
        cable.board.buttons = button_bit if is_pressed else 0

    def turn_knob():
        cable.board.turn(random.randrange(2), random.randrange(FULL_SCALE))

    def press_controller_button():
        press_and_release(set_controller_button)

    def tap_key():
        game.tap(random.choice(KEYS))

    def hold_key():
        game.hold(random.choice(["enter", "q", "l"]), 1.2)

    def click():
        width, height = game.surface.get_size()
        x = random.randrange(width)
        y = random.randrange(height)
        game.click(x, y, random.choice([pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT]))

    def lose_focus():
        game.post(pygame.WINDOWFOCUSLOST)

    def press_gamepad_button():
        if pad:
            press_and_release(pad(random.choice(GAMEPAD_BUTTONS)))

    def replug():
        cable.unplug()
        game.run(random.choice([0.2, 3, 15]))
        cable.plug()

    weights = {
        turn_knob: 10,
        press_controller_button: 5,
        tap_key: 12,
        hold_key: 2,
        click: 3,
        lose_focus: 0.2,
        press_gamepad_button: 4,
        replug: 0.3,
    }
    for action in random.choices(list(weights), list(weights.values()), k=random.randint(3, 60)):
        action()
        game.run(random.choice([0.1, 0.1, 0.3, 1]))
        shown = set(game.texts)
        if game.in_a_menu:
            shown.update(game.labels)
        assert not FORBIDDEN_MENU_ROWS & shown
    game.run(random.choice([1, 5, 30]))
    cable.received = b""  # or a benchmark would count the rig's own log as the game's memory
