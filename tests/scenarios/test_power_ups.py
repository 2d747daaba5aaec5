"""Power-ups in the whole game, and the powers and rules that people add."""

import runpy
from pathlib import Path

import pytest

from pong.cli.main import main
from pong.game.objects import LEFT, RIGHT
from pong.game.variants import powers
from pong.game.variants.powers import Power
from tests.rig.game import MANUAL
from tests.rig.matches import NO_COMMANDS, give_power, place_ball, play_for, served_match

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(("options", "starts"), [("", True), ('keys.mute = "2"', False)])
def test_the_title_starts_it_with_2_unless_that_key_is_taken(start, options, starts):
    game = start(options, mode=None)
    assert ("power-ups" in game.text.lower()) == starts
    game.tap("2")
    assert (not game.at_title and game.mode == "power-ups") == starts
    assert game.shows("Hit the ball through a pick-up. First to 11.") == starts


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_a_power_is_named_in_its_winners_half_and_heard_in_the_match_and_the_replay(start, side):
    game = start(MANUAL + "display.effects = false\nmatch.winning_score = 1", "power-ups")
    tones = []
    game.app.context.play_tone = lambda tone, x=0: tones.append(tone)
    game.tap("space")
    place_ball(game.match, 0, 200, 420, 0)
    game.match.return_count = 1
    give_power(game.match, powers.LongPaddle, side)
    game.app.screens.top.referee.replay_buffer.__init__(game.match)
    game.run(0.5)
    assert (game.place_of("Long paddle")[0] > 400) == (side == RIGHT)
    assert "Long paddle" in game.large_text
    assert tuple(tones[-4:]) == powers.LongPaddle.tune
    game.until(lambda: game.replaying)
    game.run(0.5)
    assert game.shows("Long paddle")
    assert tuple(tones[-4:]) == powers.LongPaddle.tune


def test_the_keys_move_a_long_paddle_at_the_usual_speed_after_a_point(start):
    game = start(MANUAL, "power-ups")
    distances = []
    for kinds in ([], [powers.LongPaddle]):
        game.tap("space")
        for kind in kinds:
            give_power(game.match, kind, LEFT)
        game.frame()
        paddle = game.match.court.paddles[LEFT]
        y = paddle.y
        game.hold("a", 0.1)
        distances.append(paddle.y - y)
        place_ball(game.match, 420, 0, 1, 0)
        game.frame()
    assert distances[1] == pytest.approx(distances[0])
    assert distances[0] > 30


def test_programs_can_duel_in_it(capsys):
    arguments = "duel planner easy --mode power-ups --matches 1 --seed 1"
    assert main(arguments.split()) == 0
    assert "planner" in capsys.readouterr().out


def test_the_manuals_example_power_hides_the_winners_shots_near_the_net():
    example = DOCS / "examples/hidden_shots.py"
    source = example.read_text("utf-8")
    class_source = source[source.index("class ") : source.index("\n\nif __name__")]
    assert class_source in (DOCS / "make-it-yours.md").read_text("utf-8")
    match = served_match("power-ups")
    place_ball(match, -200, 0, 400, 0)
    give_power(match, runpy.run_path(example)["HiddenShots"], LEFT)
    seen = []
    for _ in range(4):
        play_for(match, 0.25)
        seen.append(match.ball.visible)
    assert seen[1:] == [False, False, True]


def test_a_ball_that_a_power_grows_into_a_wall_stays_in_the_court():
    match = served_match("power-ups")
    place_ball(match, 0, 290, 400, 300)
    match.ball.height = 90
    match.step(NO_COMMANDS)
    assert match.ball.bottom <= 300
    assert match.ball.vy == -300


class Mistaken(Power):
    def start(self, match):
        self.own_paddle(match).length = "longer"


def test_an_error_in_a_power_shows_its_own_line_and_asks_for_no_report(capsys, monkeypatch):
    def play(_):
        match = served_match("power-ups")
        give_power(match, Mistaken, LEFT)
        match.step(NO_COMMANDS)

    monkeypatch.setattr("pong.cli.main._run_game", play)
    assert main([]) == 1
    heading, code = capsys.readouterr().err.splitlines()
    line = Mistaken.start.__code__.co_firstlineno + 1
    assert heading.startswith(f"pong: {__file__}, line {line}: TypeError")
    assert code == '    self.own_paddle(match).length = "longer"'
