"""Tests of games for four, in which each side may have a partner.

A partner joins by moving their paddle, and leaves by not moving it. There are four seats, or
places for a player: left, right, left partner and right partner, in that order.
"""

from pathlib import Path
from random import Random

import pytest

from pong.decoding.protocol import Reading, encode
from pong.game.objects import Role
from pong.play.court_files import parse_rules
from tests.rig.courts import GOAL, PLAIN_COURT, toml_table
from tests.rig.effort import slow
from tests.rig.game import MANUAL, write_state
from tests.rig.matches import match_snapshot, place_ball, play_duel

KEYS = ["qa", "pl", "ws", "ok"]  # the up key and the down key of each seat


def positions(game):
    """Return each seat's paddle position, from 0 at the top to 1 at the bottom."""
    return [round(player.position, 2) for player in game.match.players]


def assert_each_moves_only_its_own_paddle(game, movers):
    """Check that each mover moves the paddle of its own seat, and no other.

    A mover is a function that uses one device to take its paddle to end 0 or end 1.
    """
    for move in movers:
        move(0)
    for seat, move in enumerate(movers):
        move(1)
        expected = [0] * len(movers)
        expected[seat] = 1
        assert positions(game) == expected
        move(0)
    assert positions(game) == [0] * len(movers)


def our_sketch(sketch):
    """Return a simulated board that sends two knobs in our own protocol."""
    return sketch(
        lambda board: encode(Reading((4 * board.knobs[0], 4 * board.knobs[1]))), baud=115200
    )


@pytest.fixture
def two_controllers(start, usb, cable):
    """Return a function that starts the game with two remembered boards, and connects them."""

    def two_controllers(first, second, options=MANUAL, exhibit=False):
        write_state({"version": 3, "boards": ["2341:0043 BOARD-A", "2341:0043 BOARD-B"]})
        cables = [
            usb.plug(cable(first), serial="BOARD-A"),
            usb.plug(cable(second), serial="BOARD-B"),
        ]
        game = start(options, "doubles", cables=cables, fps=20, exhibit=exhibit)
        game.connect(2)
        return game

    return two_controllers


def knob_mover(game, board, knob):
    """Return a function that turns this knob to end 0 or end 1, and lets the paddle settle."""

    def move(end):
        game.turn(board, knob, 1023 * end, seconds=0.2)
        game.run(0.4)

    return move


def four_knob_movers(game, first, second):
    """Return a mover for each seat. The boards' second knobs are the partners'."""
    return [knob_mover(game, board, knob) for knob in (0, 1) for board in (first, second)]


@pytest.mark.parametrize("mode", ["doubles", "soccer", "hockey", "foozpong"])
def test_four_pairs_of_keys_each_move_their_own_paddles(start, mode):
    game = start(MANUAL, mode, fps=20)
    assert_each_moves_only_its_own_paddle(
        game, [lambda end, keys=keys: game.hold(keys[end], 1.5) for keys in KEYS]
    )


@slow
def test_four_knobs_on_two_unos_each_move_their_own_paddle(two_controllers, new_uno):
    first = new_uno(512, 512)
    second = new_uno(512, 512)
    game = two_controllers(first, second)
    game.tap("escape", "escape")  # or turning a knob back and forth would serve
    assert_each_moves_only_its_own_paddle(game, four_knob_movers(game, first, second))


def test_in_doubles_gamepads_take_the_seats_that_no_knob_has(plugged, sketch, sdl):
    board = our_sketch(sketch)
    game = plugged(board, "match.winning_score = 99", "doubles", fps=20)

    def stick_mover(pad):
        def move(end):
            sdl.SDL_JoystickSetVirtualAxis(pad, 1, 32767 if end else -32767)
            game.run(1.5)
            sdl.SDL_JoystickSetVirtualAxis(pad, 1, 0)

        return move

    joysticks = [stick_mover(sdl.plug()) for _ in range(2)]
    game.frame()
    assert_each_moves_only_its_own_paddle(
        game, [knob_mover(game, board, 0), knob_mover(game, board, 1), *joysticks]
    )
    game.start("soccer")
    joysticks[0](1)
    assert positions(game)[::2] == [1, 1]


def test_until_a_partner_joins_their_paddle_moves_with_the_teammates(start):
    game = start(MANUAL, "doubles")
    assert {"Partner", "W", "S", "O", "K"} <= set(game.texts)
    game.hold("q", 1)
    assert positions(game) == [0, 0.5, 0, 0.5]


def test_brief_key_presses_do_not_make_a_partner_join(start):
    game = start(MANUAL, "doubles", fps=30)
    for _ in range(6):
        game.hold("s", 0.1)
        game.run(1.5)
    assert positions(game) == [0.5] * 4


def test_a_bumped_knob_or_an_empty_pin_does_not_make_a_partner_join(two_controllers, sketch):
    random = Random(1)
    first = our_sketch(sketch)
    first.turn(1, 900)
    second = sketch(lambda board: b"%d,%d\n" % (board.knobs[0], random.randrange(1024)))
    game = two_controllers(first, second)
    for counts in (750, 900, 760):
        game.turn(first, 1, counts, seconds=0.1)
        game.run(2)
    assert positions(game) == [0.5] * 4


def test_the_court_shows_when_a_partner_has_joined_and_left(start):
    game = start(MANUAL + "ball.speed = 50\nball.speed_up = 0", "doubles", fps=20)
    column = (194, 0, 1, 600)  # of pixels, through the left partner's paddle
    game.hold("w", 1.2)
    assert "Partner joined" in game.texts
    assert game.pixels(column).count(b"\xff" * 3) == 80 - 8  # a partner's paddle has two notches
    game.run(30)  # time before the serve does not count as being idle
    game.tap("space")
    place_ball(game.match, 0, 200, 1, 0)
    game.run(19.5)
    assert positions(game)[Role.LEFT_PARTNER] == 0
    game.run(1)
    assert "Partner left" in game.texts
    assert positions(game)[Role.LEFT_PARTNER] == 0.5
    assert game.pixels(column).count(b"\xff" * 3) == 80


def test_unplugging_a_controller_pauses_the_rally_for_a_partner_too(two_controllers, sketch):
    first = our_sketch(sketch)
    game = two_controllers(first, our_sketch(sketch), options=MANUAL + "ball.speed = 50")
    knob_mover(game, first, 1)(0)
    game.tap("space")
    game.cables[0].unplug()
    game.frame()
    assert len(set(game.run(2, game.ball))) == 1
    game.tap("space")
    assert len(set(game.run(4, game.ball))) > 1
    assert positions(game)[Role.LEFT_PARTNER] == 0.5


def test_the_controller_screen_shows_reverses_and_swaps_four_knobs(two_controllers, sketch):
    first = our_sketch(sketch)
    second = our_sketch(sketch)
    game = two_controllers(first, second)
    game.tap("c")
    assert {"Left partner: 2048", "Right partner: 2048"} <= set(game.texts)
    game.choose("Swap players", "Reverse left partner")
    game.tap("escape")
    left, right, left_partner, right_partner = four_knob_movers(game, second, first)
    assert_each_moves_only_its_own_paddle(
        game, [left, right, lambda end: left_partner(1 - end), right_partner]
    )


@pytest.mark.parametrize("uses_other_sketch", [False, True])
def test_set_up_assigns_four_knobs_in_the_order_in_which_they_are_turned(
    two_controllers, sketch, uses_other_sketch
):
    if uses_other_sketch:
        first = sketch(lambda board: b"%d,%d\n" % (board.knobs[0] // 4, board.knobs[1] // 4))
    else:
        first = our_sketch(sketch)
    second = our_sketch(sketch)
    game = two_controllers(first, second)
    order = [(second, 1), (first, 1), (second, 0), (first, 0)]
    game.tap("f")
    game.run(1)
    for board, knob in order:
        game.turn_to_both_ends(board, knob)
        game.tap("enter")
    assert {"Reverse left partner", "Reverse right partner"} <= set(game.labels)
    game.tap("enter")
    for board, knob in order:
        knob_mover(game, board, knob)(1)
    assert_each_moves_only_its_own_paddle(
        game, [knob_mover(game, board, knob) for board, knob in order]
    )


def test_the_replay_shows_what_four_players_did(start):
    game = start("match.winning_score = 1", "doubles", fps=30)
    game.hold("s", 0.6)
    game.hold("o", 0.6)
    game.until(lambda: game.match.in_play)
    game.hold("w", 0.3)
    game.until(lambda: game.match.is_over, seconds=60)
    replay, steps = game.app.screens.play_screen.referee.replay_buffer.replay()
    list(steps)  # play the replay to its end
    assert match_snapshot(replay) == match_snapshot(game.match)
    assert len(set(positions(game))) == 3


def test_the_computer_moves_both_of_its_sides_paddles_and_a_match_ends(start):
    game = start("computer.side = 'right'", "doubles", fps=20)
    game.hold("o", 3)
    place_ball(game.match, 0, 100, 100, 50)
    frames = game.run(2, lambda: positions(game))
    assert all(frame[1] == frame[3] for frame in frames)
    assert len({frame[1] for frame in frames}) > 5
    _, match = play_duel("easy", "easy", 1, "doubles")
    assert match.is_over


def test_in_an_exhibit_a_partners_knob_starts_the_game_and_no_key_is_named(two_controllers, sketch):
    first = our_sketch(sketch)
    game = two_controllers(first, our_sketch(sketch), exhibit=True)
    game.turn(first, 1, 900, seconds=0.3)
    assert game.playing
    assert not {"W", "Q"} & set(game.texts)


def test_plain_pong_shows_no_sign_of_partners(start):
    game = start(MANUAL)
    before = game.pixels()
    game.hold("o", 1)
    assert game.pixels() == before
    assert not game.shows("artner")


def test_options_that_already_use_w_and_s_for_the_left_player_still_work(start):
    shipped = (Path(__file__).parents[2] / "options.toml").read_text()
    for text in ("keys = {left_up = 'w', left_down = 's'}", shipped.replace('"q"', '"w"')):
        game = start(text, "soccer")
        game.hold("w", 1)
        assert positions(game) == [0, 0.5, 0, 0.5]


def test_a_users_own_court_called_doubles_replaces_the_built_in_one(start):
    Path("config/courts").mkdir(parents=True)
    Path("config/courts/doubles.toml").write_text(PLAIN_COURT)
    assert len(start(MANUAL, "doubles").match.court.paddles) == 2


def test_a_side_whose_only_paddle_is_a_partners_is_refused():
    text = "mirror = true\n" + GOAL + toml_table("paddle", player="left", x=-300, partner=True)
    with pytest.raises(ValueError, match="leave one to the player"):
        parse_rules(text.encode())
