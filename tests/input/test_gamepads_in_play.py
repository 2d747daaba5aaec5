"""Gamepads that come and go, or are worn, as SDL's virtual ones."""

import pytest

from tests.rig.game import MANUAL


def tilt(sdl, pad, share):
    sdl.SDL_JoystickSetVirtualAxis(pad, 1, round(32767 * share))


def test_a_pad_that_is_pulled_and_put_back_has_its_own_side_again(start, sdl):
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
    assert (game.top(0), game.top(1)) == (0, 520)


@pytest.mark.parametrize(("rest", "seconds"), [(0.25, 0.1), (-0.25, 0.1), (0.45, 2.1)])
def test_a_stick_that_rests_off_centre_leaves_the_knob_working(plugged, sketch, sdl, rest, seconds):
    game = plugged(board := sketch())
    pad = sdl.plug()
    game.frame()
    for _ in range(2):  # from the start, and after it has been used
        tilt(sdl, pad, rest)
        game.run(seconds)
        for counts in (300, 0):
            board.turn(0, counts)
            game.run(0.5)
        assert game.top() == 0
        tilt(sdl, pad, 1)
        game.run(1.2)
        assert game.top() == 520


def test_a_slight_tilt_moves_the_paddle_slowly(start, sdl):
    game = start(MANUAL)
    pad = sdl.plug()
    game.frame()
    tilt(sdl, pad, 0.4)
    game.run(1)
    assert game.top() == pytest.approx(260 + 80, abs=5)


def test_two_pads_of_different_makes_keep_their_sides_whichever_is_put_back_first(start, sdl):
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
    assert (game.top(0), game.top(1)) == (260, 520)
