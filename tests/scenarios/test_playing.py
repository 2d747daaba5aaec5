"""Tests of the main loop, the keys, the mouse and the sound during a match.

`game.paddle_top(side)` is the row of pixels where a paddle begins, from 0 to BOTTOM. Q and A move
the left paddle, and P and L move the right one. `game.run(seconds, function)` returns what the
function gave after each frame.
"""

from itertools import pairwise

import pygame
import pytest

from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, TICKS_PER_SECOND, Command
from pong.view import sound
from tests.rig.game import BOTTOM, MANUAL
from tests.rig.matches import GAMES, match_snapshot, place_ball

MIDDLE = BOTTOM // 2  # where the top of a centred paddle is


def start_rally(start, options="", **start_arguments):
    """Start the game and serve. Return the game, with the ball in play."""
    game = start(options, **start_arguments)
    game.tap("space")
    game.run(0.1)
    return game


def test_the_keys_move_the_paddles_from_wall_to_wall_in_about_a_second(start):
    game = start(MANUAL)
    for keys, tops in (("ql", (0, BOTTOM)), ("ap", (BOTTOM, 0))):
        game.down(keys[0])
        game.hold(keys[1], 1)
        game.up(keys[0])
        assert (game.paddle_top(LEFT), game.paddle_top(RIGHT)) == tops


def test_when_one_of_two_opposite_keys_is_released_the_other_takes_effect(start):
    game = start(MANUAL)
    game.down("q")
    game.run(0.1)
    game.down("a")
    game.up("q")
    assert game.run(1, game.paddle_top)[-1] == BOTTOM
    game.hold("q", 0.2)
    assert game.paddle_top() < 430
    assert game.run(0.3, game.paddle_top)[-1] == BOTTOM


@pytest.mark.parametrize("fps", [20, 60, 360])
def test_a_key_that_is_pressed_and_released_within_a_frame_counts(start, fps):
    game = start(MANUAL, fps=fps)
    game.tap("q", "space")
    game.run(0.1)
    assert game.paddle_top() < MIDDLE
    assert game.match.in_play


def test_a_held_pause_key_pauses_once(start):
    game = start_rally(start)
    for _ in range(40):
        game.down("escape")
        game.frame()
        assert game.paused


def test_a_button_press_just_after_the_serve_does_not_pause(start):
    game = start(MANUAL + 'controller.port = "sim"')
    game.connect()
    game.tap("space")
    game.run(0.15)
    game.click(button=pygame.BUTTON_RIGHT)  # the simulated controller's button
    game.run(0.25)
    assert game.playing
    game.click(button=pygame.BUTTON_RIGHT)
    game.run(0.05)
    assert game.paused


def test_losing_the_focus_pauses_and_leaves_no_key_stuck(start, monkeypatch):
    game = start_rally(start)
    game.down("q")
    game.frame()
    monkeypatch.setattr(pygame.key, "get_focused", lambda: False)
    game.post(pygame.WINDOWFOCUSLOST)
    assert len(set(game.run(1, game.ball))) == 1
    assert game.paused
    game.tap("escape")
    assert len(set(game.run(0.5, game.paddle_top))) == 1


def test_input_given_in_a_menu_does_not_act_again_in_the_match(start):
    game = start(MANUAL, "solo")
    game.tap("escape", "r")
    game.down("left")
    game.down("space")  # chooses Resume, and stays down
    game.run(2)
    assert game.playing
    assert not game.match.in_play
    assert game.match.court.paddles[0].x == 0


def test_r_or_a_click_serves_again_but_not_the_click_that_focuses_the_window(start):
    game = start_rally(start)
    game.post(pygame.WINDOWFOCUSGAINED)
    game.click()
    game.run(0.3)
    assert game.match.serve_count == 1
    game.click()
    game.tap("r")
    assert game.match.serve_count == 3


@pytest.mark.parametrize("frame_times", [[0.11], [0.2], [0.5], [1], [0.02, 0.4]])
def test_a_machine_too_slow_for_ten_frames_a_second_still_plays(start, frame_times):
    game = start()
    for seconds in frame_times * 150:
        game.frame(seconds)
    assert sum(game.match.scoreboard.scores) > 0


def test_after_a_stall_the_game_waits_and_then_resumes_at_normal_speed(start):
    game = start_rally(start)
    before = game.ball()
    game.frame(4)
    assert set(game.run(1.4, game.ball)) == {before}
    steps = [abs(after[0] - before[0]) for before, after in pairwise(game.run(0.4, game.ball))]
    assert max(steps) == pytest.approx(abs(game.match.ball.vx) / 60)


@pytest.mark.parametrize("options", ["", "computer.side = 'both'"])
def test_the_same_seed_and_commands_give_the_same_match_at_any_frame_rate(
    start, monkeypatch, options
):
    real_step = Match.step
    histories = []

    def recording_step(match, commands):
        history = histories[-1]
        if not options:  # both players sweep their paddles, at different speeds
            commands = [Command(len(history) % 300 / 300), Command(len(history) % 170 / 170)]
        events = real_step(match, commands)
        history.append(match_snapshot(match)[:3])
        return events

    monkeypatch.setattr(Match, "step", recording_step)
    for fps in (20, 30, 60, 144):
        histories.append([])
        start(options, fps=fps, seed=5).run(15)
    assert len(histories[0]) == 15 * TICKS_PER_SECOND
    assert all(history == histories[0] for history in histories)
    assert len(set(map(repr, histories[0]))) > 1400  # so the match did not stand still


def test_motion_is_even_on_a_144_hz_display(start):
    game = start_rally(start, fps=144)
    place_ball(game.match, 30, 200, 576, 0)
    game.down("a")
    game.run(0.03)

    def ball_left():
        row = game.pixels((410, 500, 330, 1))
        return row.index(b"\xff") // 3

    tops, lefts = zip(*game.run(0.3, lambda: (game.paddle_top(), ball_left())), strict=True)
    assert {after - before for before, after in pairwise(tops)} == {3, 4}
    assert {after - before for before, after in pairwise(lefts)} == {4}


def test_the_frame_rate_follows_a_fast_display_unless_it_is_set(start, monkeypatch):
    for hertz, options, fps in ((144, "", 144), (0, "", 60), (144, "display.fps = 30", 30)):
        monkeypatch.setattr(
            pygame.display, "get_current_refresh_rate", lambda rate=hertz: rate, raising=False
        )
        assert start(options).wanted_fps == fps


def test_f3_shows_the_frame_rate_and_the_age_of_the_last_reading(start):
    game = start('controller.port = "sim"')
    game.tap("f3")
    game.run(1.1)
    [line] = [text for text in game.texts if text.startswith("60 fps  ·  frame")]
    assert line.endswith("ms old")


@pytest.mark.parametrize("mode", GAMES)
def test_every_mode_plays_from_the_keys_and_from_a_knob(start, mode):
    game = start('controller.port = "sim"', mode)
    paddle = game.match.court.paddles[0]
    game.hold("q" if paddle.is_vertical else "left", 1)
    assert paddle.position == 0
    game.point(799, 599)
    game.run(0.4)
    assert paddle.position == 1


@pytest.mark.parametrize(
    ("computer_side", "human_sides"), [("auto", [0]), ("left", [1]), ("both", [])]
)
def test_the_computer_takes_either_side_or_both_and_one_person_may_use_any_keys(
    start, computer_side, human_sides
):
    game = start(f'computer.side = "{computer_side}"\n{MANUAL}', "computer")
    game.hold("p", 1)
    assert [side for side in (LEFT, RIGHT) if game.paddle_top(side) == 0] == human_sides
    game.run(2)
    assert (game.match.serve_count > 0) == (not human_sides)


def test_the_mouse_moves_only_the_paddle_of_a_player_who_chose_it(start):
    game = start(MANUAL + "right.mouse = true")
    for y in (300, 140):
        game.point(100, y)
    game.run(0.3)
    assert (game.paddle_top(LEFT), game.paddle_top(RIGHT)) == (MIDDLE, 100)


def test_handicaps_change_the_paddle_size_and_the_starting_score(start):
    match = start("left = {paddle_size = 200, head_start = 5}").match
    assert [paddle.height for paddle in match.court.paddles] == [160, 80]
    assert match.scoreboard.scores == [5, 0]


def test_a_tone_is_a_square_wave_of_the_right_pitch_and_length():
    left_channel = sound.square_wave(492, 500)[::2]
    assert len(left_channel) == sound.SAMPLE_RATE // 2
    assert set(left_channel[: -sound.FADE_SAMPLES]) == {sound.AMPLITUDE, -sound.AMPLITUDE}
    assert sum(
        sample > 0 > next_sample for sample, next_sample in pairwise(left_channel)
    ) == pytest.approx(246, abs=1)


@pytest.fixture
def played_volumes(monkeypatch):
    """A list that gets the left and right volume of each sound that is played."""
    volumes = []

    class FakeSound:
        def __init__(self, buffer):
            pass

        def play(self):
            return self

        def set_volume(self, *sides):
            volumes.append(sides)

    monkeypatch.setattr(pygame.mixer, "Sound", FakeSound)
    return volumes


def test_a_hit_sounds_from_its_side_at_the_set_volume_unless_muted(start, played_volumes):
    game = start_rally(start, "sound.volume = 50")
    # The ball hits the left paddle, and then the right one twice. M mutes; Z does nothing.
    for x, key in ((-349, "z"), (349, "m"), (349, "m")):
        place_ball(game.match, x, 0, x, 0)
        game.run(0.1)
        game.tap(key)
    assert played_volumes == [
        (0.5, 0.5),  # the serve
        (0.5, pytest.approx(0.17, abs=0.01)),
        (pytest.approx(0.17, abs=0.01), 0.5),
    ]


def test_the_title_is_silent(start, played_volumes):
    game = start(mode=None)
    game.run(5)
    assert played_volumes == []
    assert game.pictured_match.longest_rally > 0


def test_with_no_sound_device_the_game_plays_silently(start, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    game = start_rally(start)
    place_ball(game.match, 349, 0, 400, 0)
    game.run(0.1)
    assert pygame.mixer.get_init() is None
    assert game.match.return_count == 1
