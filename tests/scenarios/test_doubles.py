"""Partners, who drop in and out by moving."""

from pathlib import Path
from random import Random

import pytest

from pong.decoding.protocol import Reading, encode
from pong.game.objects import PARTNER
from pong.play.courts import parse_rules
from tests.rig.courts import GOAL, PLAIN, thing
from tests.rig.game import MANUAL, write_state
from tests.rig.matches import duel, state_of, throw

KEYS = ["qa", "pl", "ws", "ok"]


def positions(game):
    return [round(player.position, 2) for player in game.match.players]


def each_moves_its_own(game, movers):
    """Each mover takes its paddle to 0 or 1."""
    for move in movers:
        move(0)
    for seat, move in enumerate(movers):
        move(1)
        assert positions(game) == [int(n == seat) for n in range(len(movers))]
        move(0)
    assert positions(game) == [0] * len(movers)


def ours(sketch):
    return sketch(lambda s: encode(Reading(tuple(4 * k for k in s.knobs))), baud=115200)


@pytest.fixture
def two_controllers(start, usb, cable):
    def two_controllers(*boards, mode="doubles", options=MANUAL, **more):
        write_state({"version": 3, "boards": ["2341:0043 BOX-A", "2341:0043 BOX-B"]})
        wires = [usb.plug(cable(b), serial=f"BOX-{n}") for b, n in zip(boards, "AB", strict=True)]
        game = start(options, mode, cables=wires, fps=20, **more)
        game.connect(2)
        return game

    return two_controllers


def knob(game, board, n):
    return lambda end: (game.turn(board, n, 1023 * end, seconds=0.2), game.run(0.4))


def four_knobs(game, a, b):
    return [knob(game, board, n) for n in (0, 1) for board in (a, b)]


@pytest.mark.parametrize("mode", ["doubles", "soccer", "hockey", "foozpong"])
def test_four_pairs_of_keys_each_move_their_own_paddles(start, mode):
    game = start(MANUAL, mode, fps=20)
    each_moves_its_own(game, [lambda end, keys=keys: game.hold(keys[end], 1.5) for keys in KEYS])


def test_four_knobs_on_two_unos_each_move_their_own(two_controllers, new_uno):
    game = two_controllers(a := new_uno(512, 512), b := new_uno(512, 512))
    game.tap("escape", "escape")  # or a turn to and fro would serve
    each_moves_its_own(game, four_knobs(game, a, b))


def test_in_doubles_gamepads_take_the_seats_that_no_knob_has(plugged, sketch, sdl):
    game = plugged(board := ours(sketch), "match.winning_score = 99", "doubles", fps=20)

    def stick(pad):
        def move(end):
            sdl.SDL_JoystickSetVirtualAxis(pad, 1, 32767 if end else -32767)
            game.run(1.5)
            sdl.SDL_JoystickSetVirtualAxis(pad, 1, 0)

        return move

    joysticks = [stick(sdl.plug()) for _ in range(2)]
    game.frame()
    each_moves_its_own(game, [knob(game, board, 0), knob(game, board, 1), *joysticks])
    game.start("soccer")
    joysticks[0](1)
    assert positions(game)[::2] == [1, 1]


def test_until_a_partner_joins_their_paddle_moves_with_the_teammates(start):
    game = start(MANUAL, "doubles")
    assert {"Partner", "W", "S", "O", "K"} <= set(game.words)
    game.hold("q", 1)
    assert positions(game) == [0, 0.5, 0, 0.5]


def test_slipped_fingers_take_no_paddle_however_many(start):
    game = start(MANUAL, "doubles", fps=30)
    for _ in range(6):
        game.hold("s", 0.1)
        game.run(1.5)
    assert positions(game) == [0.5] * 4


def test_a_bump_takes_no_paddle_and_an_empty_pin_never_does(two_controllers, sketch):
    hum, a = Random(1), ours(sketch)
    a.turn(1, 900)
    b = sketch(lambda s: b"%d,%d\n" % (s.knobs[0], hum.randrange(1024)))
    game = two_controllers(a, b)
    for counts in (750, 900, 760):
        game.turn(a, 1, counts, seconds=0.1)
        game.run(2)
    assert positions(game) == [0.5] * 4


def test_the_court_shows_when_a_partner_has_joined_and_left(start):
    game = start(MANUAL + "ball.speed = 50\nball.speed_up = 0", "doubles", fps=20)
    column = (194, 0, 1, 600)
    game.hold("w", 1.2)
    assert "Partner joined" in game.words
    assert game.pixels(column).count(b"\xff" * 3) == 80 - 8  # it has two notches
    game.run(30)  # waiting is not play
    game.tap("space")
    throw(game.match, 0, 200, 1, 0)
    game.run(19.5)
    assert positions(game)[PARTNER] == 0
    game.run(1)
    assert "Partner left" in game.words
    assert positions(game)[PARTNER] == 0.5
    assert game.pixels(column).count(b"\xff" * 3) == 80


def test_a_pulled_box_pauses_the_rally_for_a_partner_too(two_controllers, sketch):
    game = two_controllers(a := ours(sketch), ours(sketch), options=MANUAL + "ball.speed = 50")
    knob(game, a, 1)(0)
    game.tap("space")
    game.cables[0].unplug()
    game.frame()
    assert len(set(game.run(2, game.ball))) == 1
    game.tap("space")
    assert len(set(game.run(4, game.ball))) > 1
    assert positions(game)[PARTNER] == 0.5


def test_the_controller_screen_shows_reverses_and_swaps_four_knobs(two_controllers, sketch):
    game = two_controllers(a := ours(sketch), b := ours(sketch))
    game.tap("c")
    assert {"Left partner: 2048", "Right partner: 2048"} <= set(game.words)
    game.choose("Swap players", "Reverse left partner")
    game.tap("escape")
    left, right, left_partner, right_partner = four_knobs(game, b, a)
    each_moves_its_own(game, [left, right, lambda end: left_partner(1 - end), right_partner])


@pytest.mark.parametrize("theirs", [False, True])
def test_set_up_gives_each_of_four_knobs_to_whoever_shows_it(two_controllers, sketch, theirs):
    a = sketch(lambda s: b"%d,%d\n" % tuple(k // 4 for k in s.knobs)) if theirs else ours(sketch)
    game = two_controllers(a, b := ours(sketch))
    order = [(b, 1), (a, 1), (b, 0), (a, 0)]
    game.tap("f")
    game.run(1)
    for board, n in order:
        game.turn_to_both_ends(board, n)
        game.tap("enter")
    assert {"Reverse left partner", "Reverse right partner"} <= set(game.labels)
    game.tap("enter")
    for board, n in order:
        knob(game, board, n)(1)
    each_moves_its_own(game, [knob(game, board, n) for board, n in order])


def test_the_replay_shows_what_four_players_did(start):
    game = start("match.winning_score = 1", "doubles", fps=30)
    game.hold("s", 0.6)
    game.hold("o", 0.6)
    game.until(lambda: game.match.in_play)
    game.hold("w", 0.3)
    game.until(lambda: game.match.over, seconds=60)
    replay, steps = game.app.screens.play.referee.recorder.replay()
    list(steps)
    assert state_of(replay) == state_of(game.match)
    assert len(set(positions(game))) == 3


def test_the_computer_moves_both_of_its_sides_paddles_and_a_match_ends(start):
    game = start("computer.side = 'right'", "doubles", fps=20)
    game.hold("o", 3)
    throw(game.match, 0, 100, 100, 50)
    seen = game.run(2, lambda: positions(game))
    assert all(each[1] == each[3] for each in seen)
    assert len({each[1] for each in seen}) > 5
    assert duel("easy", "easy", 1, "doubles")[1].over


def test_in_an_exhibit_a_partners_knob_starts_the_game_and_no_key_is_named(two_controllers, sketch):
    game = two_controllers(a := ours(sketch), ours(sketch), exhibit=True)
    game.turn(a, 1, 900, seconds=0.3)
    assert game.playing
    assert not {"W", "Q"} & set(game.words)


def test_plain_pong_shows_no_sign_of_partners(start):
    game = start(MANUAL)
    before = game.pixels()
    game.hold("w", 1)
    assert game.pixels() == before
    assert not game.shows("artner")


def test_a_file_that_has_bound_w_and_s_does_what_it_did(start):
    shipped = (Path(__file__).parents[2] / "options.toml").read_text()
    for text in ("keys = {left_up = 'w', left_down = 's'}", shipped.replace('"q"', '"w"')):
        game = start(text, "soccer")
        game.hold("w", 1)
        assert positions(game) == [0, 0.5, 0, 0.5]


def test_a_users_own_court_called_doubles_is_the_one_that_plays(start):
    Path("config/courts").mkdir(parents=True)
    Path("config/courts/doubles.toml").write_text(PLAIN)
    assert len(start(MANUAL, "doubles").match.court.paddles) == 2


def test_a_side_whose_only_paddle_is_a_partners_is_refused():
    text = "mirror = true\n" + GOAL + thing("paddle", player="left", x=-300, partner=True)
    with pytest.raises(ValueError, match="leave one to the player"):
        parse_rules(text.encode())
