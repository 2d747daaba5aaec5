"""Tests worn and unplugged gamepads in the whole game, using SDL's virtual gamepads.

`game.paddle_top()` is the y of the top of a paddle, in pixels: 0 at the upper wall and 520 at the
lower.
"""

import pytest

from tests.rig.game import MANUAL


def tilt(sdl, pad, fraction):
    """Tilt the left stick: -1 is fully up, and 1 is fully down."""
    sdl.SDL_JoystickSetVirtualAxis(pad, 1, round(32767 * fraction))


def test_a_gamepad_that_is_plugged_back_in_has_its_own_side_again(start, sdl):
    game = start(MANUAL)
    sdl.plug()
    right = sdl.plug()
    game.frame()
    sdl.SDL_JoystickDetachVirtual(0)
    game.frame()
    left = sdl.plug()
    game.frame()
    tilt(sdl, left, -1)
    tilt(sdl, right, 1)
    game.run(1)
    assert (game.paddle_top(0), game.paddle_top(1)) == (0, 520)


@pytest.mark.parametrize(("rest", "seconds"), [(0.25, 0.1), (-0.25, 0.1), (0.45, 2.1)])
def test_a_stick_that_rests_off_centre_leaves_the_knob_working(plugged, sketch, sdl, rest, seconds):
    board = sketch()
    game = plugged(board)
    pad = sdl.plug()
    game.frame()
    for _ in range(2):  # before the stick has been used, and after
        tilt(sdl, pad, rest)
        game.run(seconds)
        for counts in (300, 0):
            board.turn(0, counts)
            game.run(0.5)
        assert game.paddle_top() == 0
        tilt(sdl, pad, 1)
        game.run(1.2)
        assert game.paddle_top() == 520


def test_different_models_keep_their_sides_whichever_is_plugged_back_in_first(start, sdl):
    game = start(MANUAL)
    sdl.plug(name=b"One make")
    sdl.plug(name=b"Another")
    game.frame()
    for _ in range(2):
        sdl.SDL_JoystickDetachVirtual(0)
    game.frame()
    right = sdl.plug(name=b"Another")
    game.frame()
    tilt(sdl, right, 1)
    game.run(1)
    assert (game.paddle_top(0), game.paddle_top(1)) == (260, 520)
