"""Tests of computer players that users write, and of the manual's examples of them."""

import runpy
from pathlib import Path

import pytest

from pong.bots.bot import Bot, ProgramDriver
from pong.cli.main import main
from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, TICK_SECONDS
from pong.support.files import ASSETS, PongError
from tests.rig.effort import slow
from tests.rig.matches import new_match, next_events, place_ball, served_match

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs/examples"
ENDLESS_RALLIES = ("--mode", "arcade", "--seed", 1)  # this ball never gets too fast to return


def write_bot(source):
    path = Path("bot.py")
    path.write_text(source)
    return path


def duel(capsys, *arguments):
    """Run `pong duel`, and return its exit status, its output and its error output."""
    status = main(["duel", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_the_view_looks_the_same_from_either_side(load_program, capfd):
    program = load_program(write_bot("def move(view):\n  print(view); return 0"))
    for side, x_sign in ((LEFT, 1), (RIGHT, -1)):
        match = served_match()
        place_ball(match, x_sign * 100, 50, x_sign * -400, 30)
        match.players[side].move_to(0)
        ProgramDriver(side, program, 560).command(match)
    left, right = capfd.readouterr().out.splitlines()
    assert left == right
    assert left.startswith("View(ball=BallView(x=100, y=50, vx=-400, vy=30, size=12), ")
    assert "paddle=PaddleView(x=-356, y=-260.0, length=80" in left
    assert "rival=PaddleView(x=356, y=0.0, length=80" in left


def test_a_programs_paddle_moves_no_faster_than_the_keys_would_move_it(load_program):
    match, program = served_match(), load_program(write_bot("def move(view): return 10**400"))
    match.step([ProgramDriver(side, program, 560).command(match) for side in (LEFT, RIGHT)])
    assert match.players[LEFT].paddles[0].y == pytest.approx(560 * TICK_SECONDS)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def move(view):\n  x = 0\n  return 1 / x", "line 3: ZeroDivisionError"),
        ("def move(view)\n  return 0", "line 1: SyntaxError"),
        ("import nothing_such", "line 1: ModuleNotFoundError"),
        ("def move(view):\n  view.ball.x = 0", "line 2: AttributeError"),
        ("def move(view):\n  return view.bal.y", "line 2: AttributeError"),
        ("\ndef move():\n  return 0", "line 2: TypeError"),
        (
            "def move(view):\n  if view.ball.x:\n    return 0\n  return 'up'",
            "line 4: move returned 'up'",
        ),
        ("def move(view):\n  y = 3", "line 2: move returned None"),
        ("def move(view):\n  return float('nan')", "line 2: move returned nan"),
        ("def move(view):\n  return view.ball.y > 0", "line 2: move returned False"),
        ("def move(view):\n  exit()", "line 2: SystemExit"),
        ("def move(view):\n  return move(view)", "line 2: RecursionError"),
        ("def move(view):\n  return float(input())", "line 2: EOFError"),
        ("def mvoe(view):\n  return 0", "has no function called move"),
    ],
)
def test_an_error_message_gives_the_file_the_line_and_the_reason(load_program, source, expected):
    with pytest.raises(PongError, match=r"^bot\.py") as error:
        ProgramDriver(LEFT, load_program(write_bot(source)), 560).command(new_match())
    assert expected in str(error.value)
    assert len(str(error.value).splitlines()) <= 2


def test_a_duel_changes_sides_shows_progress_and_is_the_same_for_a_seed(capsys):
    write_bot("def move(view): return 300")
    first, second = (duel(capsys, "bot.py", "hard", "--matches", 2, "--seed", 5) for _ in range(2))
    assert first == second
    assert first[1].startswith("bot.py won 0 of 2\nhard won 2 of 2\nSeed: 5\n")
    assert "Match 2 of 2: 0 to 2" in first[2]


@slow
def test_a_rally_of_200_returns_is_a_draw(capsys):
    assert (
        "1 drawn\n" in duel(capsys, "predictor", "predictor", "--matches", 1, *ENDLESS_RALLIES)[1]
    )


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["eazy", "hard"], "There is no file eazy. The built-in players are easy,"),
        (["no.py", "hard"], "There is no file no.py"),
        (["easy", "hard", "--mode", "solo"], "for two"),
    ],
)
def test_a_duel_that_cannot_be_played_says_why(capsys, arguments, reason):
    status, _, err = duel(capsys, *arguments)
    assert status == 1
    assert reason in err


def test_a_program_plays_in_the_window_under_its_name_and_earns_no_record(start):
    programs = {LEFT: Bot("sniper.py", ASSETS / "players/aimer.py")}
    options = (
        "match = {winning_score = 1, replay = false, serve = 'manual'}\ncomputer.level = 'easy'"
    )
    game = start(options, "computer", fps=15, bots=programs)
    game.until(lambda: game.at_end, seconds=60)
    assert game.heading == "sniper wins"
    assert not game.saved().get("wins")
    assert not game.shows("the paddle never moved")


def test_the_manuals_example_rule_shrinks_the_ball():
    match = Match(runpy.run_path(EXAMPLES / "shrinking.py")["Shrinking"](), new_match().setup, 1)
    next_events(match)
    place_ball(match, 0, 0, 400, 0)
    next_events(match)
    assert match.ball.width == pytest.approx(10.8)


def test_the_manual_quotes_the_example_rule_exactly():
    example = (EXAMPLES / "shrinking.py").read_text("utf-8")
    assert example in (ROOT / "docs/make-it-yours.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("duel mine easy", "There is mine.py."),
        ("--right notepad.py", "There is notepad.py.txt."),
        ("--right mine.py", "save it as UTF-8"),
    ],
)
def test_a_player_that_cannot_be_read_gets_a_helpful_message(tmp_path, capsys, command, advice):
    for name in ("mine.py", "notepad.py.txt"):
        (tmp_path / name).write_text("def move(view): return 0", encoding="utf-16")
    assert main(command.split()) == 1
    assert advice in capsys.readouterr().err
