"""Visitors to an exhibit, who try everything, on every device."""

import pygame

from pong.decoding.protocol import FULL_SCALE, Reading, encode
from pong.options.keys import SCANCODES
from tests.rig.boards import Sketch

KEYS = ["escape", "enter", "down", "up", "q", "a", "p", "l", "space"] * 8 + [*SCANCODES]
OUT_OF_BOUNDS = {"Quit", "Settings", "Controller", "Party", "Computer plays"}


def box():
    board = Sketch(lambda s: encode(Reading(tuple(s.knobs), s.buttons)), rate=100, baud=115200)
    board.buttons = 0
    return board


def visit(game, wire, random, pad=None):
    """One visitor, and the lull after them. `pad` presses a gamepad's button, or lets it go."""

    def turn():
        wire.board.turn(random.randrange(2), random.randrange(FULL_SCALE))

    def press(change):
        change(True)
        game.run(random.choice([0.1, 0.1, 2.5]))
        change(False)

    def button(down):
        wire.board.buttons = down * random.choice([1, 2])

    def replug():
        wire.unplug()
        game.run(random.choice([0.2, 3, 15]))
        wire.plug()

    def spot():
        return [random.randrange(side) for side in game.surface.get_size()]

    acts = {
        turn: 10,
        lambda: press(button): 5,
        lambda: game.tap(random.choice(KEYS)): 12,
        lambda: game.hold(random.choice(["enter", "q", "l"]), 1.2): 2,
        lambda: game.click(*spot(), random.choice([1, 3])): 3,
        lambda: game.post(pygame.WINDOWFOCUSLOST): 0.2,
        lambda: pad and press(pad(random.choice([0, 1, 6, 11, 12]))): 4,
        replug: 0.3,
    }
    for act in random.choices(list(acts), list(acts.values()), k=random.randint(3, 60)):
        act()
        game.run(random.choice([0.1, 0.1, 0.3, 1]))
        assert not OUT_OF_BOUNDS & {*game.words, *(game.labels if game.in_a_menu else ())}
    game.run(random.choice([1, 5, 30]))
    wire.received = b""  # or the rig's own log would count as the game's memory
