"""Tests the whole path from a knob to the window's pixels, through a real serial connection.

`uno` is our own sketch on a simulated Arduino Uno, and `sketch` imitates other people's sketches.
`game.paddle_top()` is the y of the top of a paddle, in pixels: 0 at the upper wall and 260 in the
middle.
"""

from itertools import pairwise
from random import Random

import pygame
import pytest

from pong.game.objects import LEFT, RIGHT
from tests.rig.effort import slow

BOTTOM = 520  # the y of a paddle's top when it is at the lower wall
LED_PINS = (4, 5)
BUZZER_PIN = 10


def turn(game, uno, knob, counts, seconds=0.3):
    """Set one knob to a reading, and let the game run."""
    uno.turn(knob, counts)
    game.run(seconds)


def set_knobs(game, board, *values, seconds=0.8):
    """Set the knobs to these readings. Return the left paddle's top in each frame after that."""
    board.knobs[: len(values)] = values
    return game.run(seconds, game.paddle_top)


def test_each_paddle_follows_its_knob_to_both_walls(plugged, uno):
    game = plugged(uno)
    for left, right, expected, tolerance in [
        (8, 1015, [0, BOTTOM], 0),
        (1015, 8, [BOTTOM, 0], 0),
        (512, 512, [260, 260], 1),
    ]:
        uno.turn(0, left)
        turn(game, uno, 1, right)
        assert [game.paddle_top(LEFT), game.paddle_top(RIGHT)] == pytest.approx(
            expected, abs=tolerance
        )


@pytest.mark.parametrize("sigma", [2, 4])  # averaging four readings halves the noise
@slow
def test_a_resting_paddle_does_not_flicker(plugged, uno, sigma):
    uno.send_command("noise", sigma)
    game = plugged(uno)
    for counts in (300, 701.5):
        turn(game, uno, 0, counts, 0.6)
        assert len(set(game.run(2, game.paddle_top))) == 1


@slow
def test_a_slow_turn_reaches_nearly_every_pixel(plugged, uno):
    game, reached = plugged(uno), set()
    turn(game, uno, 0, 0)
    for step in range(700):
        turn(game, uno, 0, step * 1023 / 699, 1 / 60)
        reached.add(game.paddle_top())
    assert len(reached) >= 0.8 * (BOTTOM + 1)


def test_a_resting_knob_leaves_the_paddle_to_the_keys_and_a_slow_turn_takes_it(plugged, uno):
    game = plugged(uno)
    turn(game, uno, 0, 800)
    game.hold("q", 1)
    assert set(game.run(2, game.paddle_top)) == {0}
    tops = []
    for counts in range(800, 830):  # 20 counts per second
        uno.turn(0, counts)
        tops += game.run(0.05, game.paddle_top)
    assert set(tops[:45]) == {0}
    assert tops[-1] == pytest.approx(426, abs=4)
    assert max(after - before for before, after in pairwise(tops)) < 200  # a glide, not a jump


def test_a_knob_is_drawn_at_its_newest_reading_even_in_a_frame_with_no_tick(plugged, uno):
    game = plugged(uno)
    turn(game, uno, 0, 100)
    before = game.match.ticks
    for _ in range(10):  # stop just after a tick
        if game.match.ticks == before:
            game.frame(0.001)
    uno.turn(0, 900)
    game.cables[0].run(0.02)
    ticks = game.match.ticks
    game.frame(0.001)
    assert game.match.ticks == ticks
    assert game.paddle_top() == pytest.approx(465, abs=4)


@slow
def test_with_one_byte_in_a_hundred_damaged_a_resting_paddle_stays_still(plugged, uno):
    game, random = plugged(uno), Random(3)

    def damage(data):
        for byte in data:
            chance = random.random()
            if chance > 0.01:
                yield byte
            elif chance > 0.005:
                yield byte ^ (1 << random.randrange(8))  # flip one bit
            # Otherwise the byte is lost.

    turn(game, uno, 0, 300, 0.6)
    game.cables[0].alter_bytes = lambda data: bytes(damage(data))
    tops = game.run(6, game.paddle_top)
    assert max(tops) - min(tops) <= 1
    game.tap("c")
    assert game.working_controllers[0].damaged > 300


def test_a_controller_with_one_knob_leaves_player_two_to_the_keys(plugged, new_uno):
    uno = new_uno(512)
    game = plugged(uno)
    game.hold("l", 1)
    turn(game, uno, 0, 0)
    assert (game.paddle_top(LEFT), game.paddle_top(RIGHT)) == (0, BOTTOM)


def test_a_button_serves_then_pauses_and_the_leds_and_buzzer_work(plugged, uno):
    def press():
        for down in (1, 0):
            uno.send_command("button", 0, down)
            game.run(0.05)

    game = plugged(uno, "ball.speed = 900\npaddle.height = 500")
    assert [uno.is_pin_high(pin) for pin in LED_PINS] == [
        side == game.match.server for side in (LEFT, RIGHT)
    ]
    press()
    assert game.match.in_play
    assert [uno.is_pin_high(pin) for pin in LED_PINS] == [False, False]
    uno.pin_changes[BUZZER_PIN].clear()  # the serve's tone has ended
    game.run(0.5)
    assert len(uno.pin_changes[BUZZER_PIN]) > 20
    press()
    assert game.paused


def test_two_controllers_with_one_knob_serve_one_player_each(start, usb, cable, new_uno):
    unos = [new_uno(512), new_uno(512)]
    cables = [usb.plug(cable(uno), serial=f"SERIAL-{n}") for n, uno in enumerate(unos)]
    game = start('match.serve = "manual"', cables=cables)
    game.run(0.1)
    assert "Found 2 boards" in game.notice
    game.tap("y")
    game.choose(f"Use Arduino Uno on {cables[1].device}", "Connect")
    game.run(0.5)
    game.choose("Use Arduino Uno", "Connect")
    game.connect(2)
    game.tap("escape")
    unos[1].turn(0, 0)
    turn(game, unos[0], 0, 1023, 1.2)
    assert (game.paddle_top(LEFT), game.paddle_top(RIGHT)) == (0, BOTTOM)

    # After a restart they keep their sides, even when one of them is unplugged.
    game = start(None, cables=cables)
    game.connect(2)
    cables[1].unplug()
    turn(game, unos[0], 0, 0)
    assert (game.paddle_top(LEFT), game.paddle_top(RIGHT)) == (260, 0)


# What a sketch sends for its knobs, for each value of the controller.format setting.
FORMATS = {
    "auto": (lambda board: b"pot1:%d pot2:%d\r\n" % tuple(board.knobs)),
    "byte": (lambda board: bytes([board.knobs[0] // 4])),
    "nibbles": (lambda board: bytes([board.knobs[0] // 64 << 4 | board.knobs[1] // 64])),
}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("rate", [20, 200])
def test_other_sketches_move_the_paddle_smoothly_and_are_sent_nothing(
    plugged, sketch, format, rate
):
    board = sketch(FORMATS[format], rate)
    game = plugged(board, f'controller.format = "{format}"\nball.speed = 3000')
    if format == "auto":
        game.calibrate(board)
    game.swing(board, 1, seconds=0.5)
    assert set_knobs(game, board, 1023, 0)[-1] == BOTTOM
    assert game.paddle_top(RIGHT) == (260 if format == "byte" else 0)
    tops = [set_knobs(game, board, 1023 - 8 * n, seconds=1 / 60)[0] for n in range(128)]
    moves = [before - after for before, after in pairwise(tops[20:110])]
    assert 0 <= min(moves) <= max(moves) < 11  # with no glide, most are 0 and some 13 to 35
    assert moves.count(0) < len(moves) / 10
    assert set_knobs(game, board, 0)[-1] == 0
    game.tap("space")
    game.run(1)
    game.quit()
    game.cables[0].receive()
    assert game.cables[0].received == b""


def test_crosstalk_between_two_knobs_does_not_move_the_other_paddle(plugged, sketch):
    board = sketch(lambda board: b"%d,%d\n" % (board.knobs[0], 500 + board.knobs[0] // 300))
    game = plugged(board)
    set_knobs(game, board, 0)
    set_knobs(game, board, 1023)
    assert (game.paddle_top(LEFT), game.paddle_top(RIGHT)) == (BOTTOM, 260)


@pytest.mark.parametrize("rate", [1, 4])
def test_a_sketch_with_a_long_delay_stays_connected_and_moves_the_paddle(plugged, sketch, rate):
    board = sketch(rate=rate)
    game = plugged(board)
    game.run(2)
    game.tap("c")
    board.knobs[0] = 1023
    assert all(game.run(5, lambda: game.working_controllers))
    assert game.working_controllers[0].rate == pytest.approx(rate, rel=0.11)
    game.tap("escape")
    assert game.paddle_top() == BOTTOM


def test_reversing_a_still_knob_does_not_move_the_menu(plugged, sketch):
    game = plugged(sketch(rate=20, knobs=[900]))
    game.tap("c")
    game.choose("Reverse left")
    assert set(game.run(1, lambda: game.selected)) == {"Reverse left"}


def test_a_flood_of_readings_does_not_delay_the_paddle(plugged, sketch):
    board = sketch(rate=20_000, baud=None)
    game = plugged(board)
    set_knobs(game, board, 0, seconds=3)
    assert set_knobs(game, board, 1023, seconds=1 / 60) == [BOTTOM]


def test_readings_that_come_in_batches_move_the_paddle_evenly(plugged, sketch):
    def count_up(board):
        board.knobs[-1] += 1
        return b"%d\n" % (board.knobs[-1] % 1024)

    board = sketch(count_up, 500)
    board.baud, board.knobs = 115200, [0]
    game = plugged(board)
    tops = game.run(1, game.paddle_top)  # each frame gets one batch, as from an FTDI adapter
    assert {after - before for before, after in pairwise(tops)} <= {4, 5}


@pytest.mark.parametrize("full_scale", [4095, 65535])
def test_a_wider_range_reaches_both_walls_after_set_up(plugged, sketch, full_scale):
    board = sketch(lambda board: b"%d\n" % (board.knobs[0] * full_scale // 1023))
    game = plugged(board)
    game.calibrate(board)
    tops = [set_knobs(game, board, value)[-1] for value in (1023, 0, 511.5)]
    assert tops == pytest.approx([BOTTOM, 0, 260], abs=1)


def test_calibration_reverse_turn_used_and_swap_are_remembered(plugged, start, sketch):
    board = sketch()
    game = plugged(board)
    assert set_knobs(game, board, 40)[-1] > 0
    game.calibrate(board, up=40, seconds=0.4)
    assert [set_knobs(game, board, value)[-1] for value in (40, 983)] == [0, BOTTOM]

    game.tap("c")
    game.choose("Reverse left")
    game.choose("Swap players", "Advanced")
    game.select("Right: turn used")
    game.tap(*["left"] * 10)
    game = start(None, cables=game.cables)
    game.connect()
    tops = []
    for value in (280, 511, 743):
        set_knobs(game, board, value)
        tops.append(game.paddle_top(RIGHT))
    assert tops == pytest.approx([BOTTOM, 260, 0], abs=1)
    assert game.paddle_top(LEFT) == 260


def test_a_second_knob_can_be_ignored(plugged, sketch):
    board = sketch(lambda board: b"%d %d\n" % tuple(board.knobs))
    game = plugged(board)
    game.calibrate(board)
    set_knobs(game, board, 1023, 1023)
    game.tap("c")
    game.choose("Advanced", "Right: ignore")
    game.tap("escape", "escape")
    set_knobs(game, board, 0, 0)
    game.tap("space")
    assert game.paddle_top(LEFT) == 0
    assert game.paddle_top(RIGHT) == BOTTOM
    assert game.match.in_play


def test_the_mouse_works_the_simulated_controllers_knob_and_button(start):
    game = start('controller.port = "sim"\nmatch.serve = "manual"')
    game.connect()
    for y, top in ((0, 0), (599, BOTTOM)):
        game.point(400, y)
        assert game.run(0.3, game.paddle_top)[-1] == top
    game.click(button=pygame.BUTTON_RIGHT)
    game.frame()
    assert game.match.in_play
    game.tap("c")
    assert game.working_controllers[0].format == "Knob Pong"


def test_between_frames_a_knob_moves_its_paddle_and_the_ball_keeps_still(plugged, uno):
    game = plugged(uno)
    turn(game, uno, 0, 100)
    game.tap("space")
    game.run(0.2)
    ball = game.pixels((100, 0, 600, 600))
    uno.turn(0, 900)
    game.poll_knobs(1 / 90)
    assert game.paddle_top() == pytest.approx(465, abs=30)
    assert game.pixels((100, 0, 600, 600)) == ball


def test_a_button_pressed_and_released_between_two_frames_counts(plugged, uno):
    game = plugged(uno)
    for down in (1, 0):
        uno.send_command("button", 0, down)
        game.poll_knobs(0.03)
    game.frame()
    assert game.match.in_play


def test_knobs_are_polled_between_frames_only_while_one_has_a_paddle_in_a_match(plugged, sketch):
    board = sketch()
    game = plugged(board)
    assert game.polls_per_frame == 1
    game.wiggle(board)  # the knob takes the paddle
    assert game.polls_per_frame == 3
    game.tap("escape")  # pause
    assert game.polls_per_frame == 1
    game.tap("escape", "q")  # resume, and take the paddle with a key
    assert game.polls_per_frame == 1
