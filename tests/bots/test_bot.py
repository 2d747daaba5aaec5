"""Tests of a bot's name, and of how a program's answer moves its paddle."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from pong.bots.bot import Bot, ProgramDriver, find_bot
from pong.game.computer import LEVELS
from pong.game.objects import LEFT, RIGHT
from pong.support.files import ASSETS
from tests.rig.matches import new_match, place_ball


@pytest.mark.parametrize(
    ("name", "other", "expected"),
    [
        ("class/ann/bot.py", None, "ann"),
        ("class/ann/bot.py", "hard", "ann"),
        ("class/ann.py", "class/bob.py", "ann"),
        ("class/ann/player.py", "class/bob/player.py", "ann"),
        ("bot.py", "bob/bot.py", "bot"),
    ],
)
def test_the_short_name_is_the_folders_if_the_files_says_too_little(name, other, expected):
    opponent = Bot(other, None) if other else None
    assert Bot(name, None).short_name(opponent) == expected


def test_a_level_is_played_by_the_built_in_computer():
    assert find_bot("hard") == Bot("hard", None)
    driver = find_bot("hard").make_driver(RIGHT, seed=1, paddle_speed=560)
    assert (driver.side, driver.level) == (RIGHT, LEVELS["hard"])


def test_the_users_own_predictor_is_preferred_to_the_built_in_one():
    assert find_bot("predictor").path == ASSETS / "players/predictor.py"
    Path("predictor.py").touch()
    assert find_bot("predictor").path == Path("predictor.py")


@pytest.mark.parametrize(("target", "moved"), [(200, 5), (-200, -5), (2, 2)])
def test_the_paddle_moves_toward_the_target_at_most_at_its_speed(target, moved):
    program = SimpleNamespace(send=lambda view: None, receive_target=lambda: target)
    command = ProgramDriver(LEFT, program, paddle_speed=600).command(new_match())
    assert command.position == pytest.approx(0.5 + moved / 520)  # the paddle travels 520 units


def test_before_a_serve_the_ball_seems_to_rest_in_the_middle():
    match = new_match()
    place_ball(match, 1, 2, 3, 4)
    views = []
    program = SimpleNamespace(send=views.append, receive_target=lambda: 0)
    ProgramDriver(LEFT, program, 600).command(match)
    ((ball, _, _),) = views
    assert ball == (0, 0, 0, 0, 12)
