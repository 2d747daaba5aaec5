"""From a knob to the window's pixels, through a pseudo-terminal and pyserial."""

from itertools import pairwise
from random import Random

import pytest

from pong.game.objects import LEFT, RIGHT
from pong.pacing import polls_per_frame

BOTTOM = 520  # where a paddle's top is at the lower wall


def turn(game, uno, knob, counts, seconds=0.3):
    uno.turn(knob, counts)
    game.run(seconds)


def set_to(game, board, *values, seconds=0.8):
    board.knobs[: len(values)] = values
    return game.run(seconds, game.top)


def test_each_paddle_follows_its_knob_to_both_walls(plugged, uno):
    game = plugged(uno)
    for left, right in ((8, 1015), (1015, 8), (512, 512)):
        uno.turn(0, left)
        turn(game, uno, 1, right)
        expected = [{8: 0, 512: 260, 1015: BOTTOM}[counts] for counts in (left, right)]
        assert [game.top(LEFT), game.top(RIGHT)] == pytest.approx(expected, abs=left == 512)


@pytest.mark.parametrize("sigma", [2, 4])  # 4 is 2 after the sketch has added four readings
def test_a_resting_paddle_does_not_flicker(plugged, uno, sigma):
    uno.say("noise", sigma)
    game = plugged(uno)
    for counts in (300, 701.5):
        turn(game, uno, 0, counts, 0.6)
        assert len(set(game.run(2, game.top))) == 1


def test_a_slow_turn_reaches_nearly_every_pixel(plugged, uno):
    game, reached = plugged(uno), set()
    turn(game, uno, 0, 0)
    for step in range(700):
        turn(game, uno, 0, step * 1023 / 699, 1 / 60)
        reached.add(game.top())
    assert len(reached) >= 0.8 * (BOTTOM + 1)


def test_a_resting_knob_leaves_the_paddle_to_the_keys_and_a_slow_turn_takes_it(plugged, uno):
    game = plugged(uno)
    turn(game, uno, 0, 800)
    game.hold("q", 1)
    assert set(game.run(2, game.top)) == {0}
    tops = []
    for counts in range(800, 830):  # 20 counts a second
        uno.turn(0, counts)
        tops += game.run(0.05, game.top)
    assert set(tops[:45]) == {0}
    assert tops[-1] == pytest.approx(426, abs=4)
    assert max(after - before for before, after in pairwise(tops)) < 200  # a glide, not a jump


def test_a_held_key_beats_a_turning_knob(plugged, uno):
    game = plugged(uno)
    game.down("q")
    for counts in (600, 800, 1000):
        turn(game, uno, 0, counts)
    game.up("q")
    assert set(game.run(0.3, game.top)) == {0}


def test_a_knob_is_drawn_at_its_newest_reading_even_in_a_frame_with_no_tick(plugged, uno):
    game = plugged(uno)
    turn(game, uno, 0, 100)
    before = game.match.ticks
    for _ in range(10):  # up to just after a tick
        if game.match.ticks == before:
            game.frame(0.001)
    uno.turn(0, 900)
    game.cables[0].run(0.02)
    ticks = game.match.ticks
    game.frame(0.001)
    assert game.match.ticks == ticks
    assert game.top() == pytest.approx(465, abs=4)


def test_with_one_byte_in_a_hundred_damaged_a_resting_paddle_stays_put(plugged, uno):
    game, random = plugged(uno), Random(3)

    def damage(data):
        for byte in data:
            if (chance := random.random()) > 0.005:
                yield byte if chance > 0.01 else byte ^ 1 << random.randrange(8)

    turn(game, uno, 0, 300, 0.6)
    game.cables[0].damage = lambda data: bytes(damage(data))
    tops = game.run(6, game.top)
    assert max(tops) - min(tops) <= 1
    game.tap("c")
    assert game.working_controllers[0].damaged > 300


def test_a_box_with_one_knob_leaves_player_two_to_the_keys(plugged, new_uno):
    game = plugged(uno := new_uno(512))
    game.hold("l", 1)
    turn(game, uno, 0, 0)
    assert (game.top(LEFT), game.top(RIGHT)) == (0, BOTTOM)


def test_a_button_serves_then_pauses_and_the_box_lights_and_sounds(plugged, uno):
    def press():
        for down in (1, 0):
            uno.say("button", 0, down)
            game.run(0.05)

    game = plugged(uno, "ball.speed = 900\npaddle.height = 500")
    assert [uno.lit(4), uno.lit(5)] == [side == game.match.server for side in (LEFT, RIGHT)]
    press()
    assert game.match.in_play
    assert [uno.lit(4), uno.lit(5), uno.edges[10]] == [False, False, []]
    game.run(0.5)
    assert len(uno.edges[10]) > 20
    press()
    assert game.paused


def test_two_boxes_with_one_knob_serve_one_player_each(start, usb, cable, new_uno):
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
    assert (game.top(LEFT), game.top(RIGHT)) == (0, BOTTOM)

    game = start(None, cables=cables)  # they keep their sides, and the other does if one goes
    game.connect(2)
    cables[1].unplug()
    turn(game, unos[0], 0, 0)
    assert (game.top(LEFT), game.top(RIGHT)) == (260, 0)


FORMATS = {
    "auto": (lambda s: b"pot1:%d pot2:%d\r\n" % tuple(s.knobs)),
    "byte": (lambda s: bytes([s.knobs[0] // 4])),
    "nibbles": (lambda s: bytes([s.knobs[0] // 64 << 4 | s.knobs[1] // 64])),
}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("rate", [20, 200])
def test_other_sketches_move_the_paddle_smoothly_and_receive_no_byte(plugged, sketch, format, rate):
    board = sketch(FORMATS[format], rate)
    game = plugged(board, f'controller.format = "{format}"\nball.speed = 3000')
    if format == "auto":
        game.calibrate(board)
    game.swing(board, 1, seconds=0.5)
    assert set_to(game, board, 1023, 0)[-1] == BOTTOM
    assert game.top(RIGHT) == (260 if format == "byte" else 0)
    tops = [set_to(game, board, 1023 - 8 * n, seconds=1 / 60)[0] for n in range(128)]
    moves = [before - after for before, after in pairwise(tops[20:110])]
    assert 0 <= min(moves) <= max(moves) < 11  # unsmoothed, most would be 0, and some 13 to 35
    assert moves.count(0) < len(moves) / 10
    assert set_to(game, board, 0)[-1] == 0
    game.tap("space")
    game.run(1)
    game.quit()
    game.cables[0].receive()
    assert game.cables[0].received == b""


@pytest.mark.parametrize("rate", [20, 100, 500])
def test_readings_that_jitter_by_two_give_a_still_paddle(plugged, sketch, rate):
    random = Random(rate)
    board = sketch(lambda s: b"%d\n" % (s.knobs[0] + random.randint(-2, 2)), rate)
    game = plugged(board)
    set_to(game, board, 700, seconds=1.5)
    assert len(set(game.run(5, game.top))) == 1


def test_a_knob_that_pulls_its_neighbour_does_not_move_the_other_paddle(plugged, sketch):
    board = sketch(lambda s: b"%d,%d\n" % (s.knobs[0], 500 + s.knobs[0] // 300))
    game = plugged(board)
    set_to(game, board, 0)
    set_to(game, board, 1023)
    assert (game.top(LEFT), game.top(RIGHT)) == (BOTTOM, 260)


def test_a_coarse_knob_between_two_steps_never_takes_the_paddle(plugged, sketch):
    random = Random(1)
    game = plugged(
        sketch(lambda s: bytes([random.choice([0x77, 0x88])])), "controller.format='nibbles'"
    )
    game.hold("q", 1)
    assert set(game.run(3, game.top)) == {0}


@pytest.mark.parametrize("rate", [1, 4])
def test_a_sketch_with_a_long_delay_stays_connected_and_moves_the_paddle(plugged, sketch, rate):
    game = plugged(board := sketch(rate=rate))
    game.run(2)
    game.tap("c")
    board.knobs[0] = 1023
    assert all(game.run(5, lambda: game.working_controllers))
    assert game.working_controllers[0].rate == pytest.approx(rate, rel=0.11)
    game.tap("escape")
    assert game.top() == BOTTOM


def test_reversing_a_still_knob_does_not_move_the_menu(plugged, sketch):
    game = plugged(sketch(rate=20, knobs=[900]))
    game.tap("c")
    game.choose("Reverse left")
    assert set(game.run(1, lambda: game.selected)) == {"Reverse left"}


def test_a_flood_builds_no_lag(plugged, sketch):
    game = plugged(board := sketch(rate=20_000, baud=None))
    set_to(game, board, 0, seconds=3)
    assert set_to(game, board, 1023, seconds=1 / 60) == [BOTTOM]


def test_readings_that_come_in_batches_move_the_paddle_evenly(plugged, sketch):
    board = sketch(
        lambda s: s.knobs.append(s.knobs.pop() + 1) or b"%d\n" % (s.knobs[-1] % 1024), 500
    )
    board.baud, board.knobs = 115200, [0]
    game = plugged(board)
    tops = game.run(1, game.top)  # a frame's worth arrives at once, as from an FTDI adapter
    assert {after - before for before, after in pairwise(tops)} <= {4, 5}


@pytest.mark.parametrize("top", [4095, 65535])
def test_a_wider_range_reaches_both_walls_after_set_up(plugged, sketch, top):
    game = plugged(board := sketch(lambda s: b"%d\n" % (s.knobs[0] * top // 1023)))
    game.calibrate(board)
    tops = [set_to(game, board, value)[-1] for value in (1023, 0, 511.5)]
    assert tops == pytest.approx([BOTTOM, 0, 260], abs=1)


def test_a_calibration_reversal_part_turn_and_swap_are_remembered(plugged, start, sketch):
    game = plugged(board := sketch())
    assert set_to(game, board, 40)[-1] > 0
    game.calibrate(board, up=40, seconds=0.4)
    assert [set_to(game, board, value)[-1] for value in (40, 983)] == [0, BOTTOM]

    game.tap("c")
    game.choose("Reverse left")
    game.choose("Swap players", "Advanced")
    game.select("Right: turn used")
    game.tap(*["left"] * 10)
    game = start(None, cables=game.cables)
    game.connect()
    tops = [set_to(game, board, value) and game.top(RIGHT) for value in (280, 511, 743)]
    assert tops == pytest.approx([BOTTOM, 260, 0], abs=1)
    assert game.top(LEFT) == 260


def test_a_second_knob_can_be_ignored(plugged, sketch):
    game = plugged(board := sketch(lambda s: b"%d %d\n" % tuple(s.knobs)))
    game.calibrate(board)
    set_to(game, board, 1023, 1023)
    game.tap("c")
    game.choose("Advanced", "Right: ignore")
    game.tap("escape", "escape")
    set_to(game, board, 0, 0)
    game.tap("space")
    assert game.top(LEFT) == 0
    assert game.top(RIGHT) == BOTTOM
    assert game.match.in_play


def test_the_simulated_box_has_the_mouse_as_its_knob_and_the_right_button_as_its_button(start):
    game = start('controller.port = "sim"\nmatch.serve = "manual"')
    game.connect()
    for y, top in ((0, 0), (599, BOTTOM)):
        game.point(400, y)
        assert game.run(0.3, game.top)[-1] == top
    game.click(button=3)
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
    assert game.top() == pytest.approx(465, abs=30)
    assert game.pixels((100, 0, 600, 600)) == ball


def test_a_press_that_comes_and_goes_between_two_frames_counts(plugged, uno):
    game = plugged(uno)
    for down in (1, 0):
        uno.say("button", 0, down)
        game.poll_knobs(0.03)
    game.frame()
    assert game.match.in_play


def test_the_game_looks_between_frames_only_while_a_knob_holds_a_paddle_in_a_match(plugged, sketch):
    game = plugged(board := sketch())
    looks = [game.polls_per_frame]
    for act in (
        lambda: game.wiggle(board),
        lambda: game.tap("escape"),
        lambda: game.tap("escape", "q"),
    ):
        act()
        looks.append(game.polls_per_frame)
    assert looks == [1, 3, 1, 1]


@pytest.mark.parametrize(
    ("fps", "drawing_takes", "looks"), [(60, 0.001, 3), (60, 0.004, 2), (60, 0.016, 1), (144, 0, 1)]
)
def test_a_video_driver_that_is_slow_to_show_gets_fewer_looks(fps, drawing_takes, looks):
    assert polls_per_frame(fps, drawing_takes) == looks
