"""Tests of the table of games, and of turning the options into a match's setup."""

import pytest

from pong.game.objects import LEFT, RIGHT
from pong.game.setup import Setup
from pong.play.modes import MODES, Mode, computer_sides, has_custom_files, setup_from_options
from pong.support.asset_folders import COURTS, WALLS
from tests.rig.referee import options_from


def test_an_unknown_name_is_treated_as_a_court_for_two():
    assert MODES["my Court"] == Mode("My Court", "", None, 2, ())
    assert "my Court" not in MODES


@pytest.mark.parametrize(
    ("mode", "side", "expected"),
    [
        ("two-player", "auto", ()),
        ("two-player", "right", (RIGHT,)),
        ("two-player", "both", (LEFT, RIGHT)),
        ("computer", "none", (RIGHT,)),
        ("computer", "left", (LEFT,)),
        ("solo", "both", ()),
        ("breakout", "left", ()),
    ],
)
def test_the_computers_sides_come_from_the_options_or_else_the_mode(mode, side, expected):
    assert computer_sides(mode, options_from(f"computer.side = '{side}'")) == expected


def test_the_default_options_give_the_default_setup():
    assert setup_from_options(options_from("")) == Setup()


def test_every_option_reaches_the_setup():
    options = options_from("""
        ball = {size = 9, speed = 60, speed_up = 7, max_speed = 80, bounce = 'spin', steepness = 2}
        paddle = {height = 200, width = 5}
        left = {paddle_size = 50, head_start = 1}
        right = {paddle_size = 300, head_start = 2}
        match = {winning_score = 6, win_by_two = true, serve = 'manual', serve_wait = 4, lives = 8}
        soccer = {goal_height = 110}
        blockers = {height = 30, speed = 40, deflection = 'random', penalty = true}
    """)
    assert setup_from_options(options) == Setup(
        ball_size=9,
        ball_speed=60,
        speed_up=7,
        max_speed=80,
        bounce="spin",
        steepness=2,
        paddle_lengths=(100, 500),  # 600 is over the limit
        paddle_thickness=5,
        head_starts=(1, 2),
        winning_score=6,
        win_by_two=True,
        manual_serve=True,
        serve_wait=4,
        lives=8,
        goal_height=110,
        blocker_height=30,
        blocker_speed=40,
        random_deflection=True,
        blocker_penalty=True,
    )


def test_bots_never_wait_for_the_serve_button():
    options = options_from("match.serve = 'manual'")
    assert setup_from_options(options, bots_only=True) == Setup(bots_only=True)


@pytest.mark.parametrize(
    ("folder", "file", "mode"), [(COURTS, "hockey.toml", "hockey"), (WALLS, "a.txt", "breakout")]
)
def test_a_users_file_makes_only_its_own_mode_custom(folder, file, mode):
    folder.user_folder.mkdir(parents=True)
    (folder.user_folder / file).touch()
    assert [name for name in ("solo", "breakout", "hockey") if has_custom_files(name)] == [mode]
