"""Computer players that users write, `pong duel`, and the page that teaches them."""

import runpy
from pathlib import Path

import pytest

from pong.bots.bot import Bot, ProgramDriver
from pong.bots.programs import Program
from pong.cli.main import main
from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, TICK
from pong.support.files import ASSETS, PongError
from tests.rig.matches import new_match, next_events, served, throw

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs/examples"
ENDLESS = ("--mode", "arcade", "--seed", 1)  # it keeps its speeds of 1972


def written(body, name="bot.py"):
    Path(name).write_text(body)
    return name


def duel(capsys, *words):
    status = main(["duel", *map(str, words)])
    return status, *capsys.readouterr()


def test_the_view_looks_the_same_from_either_side():
    program = Program(Path(written("seen = []\ndef move(view):\n  seen.append(view); return 0")))
    for side, way in ((LEFT, 1), (RIGHT, -1)):
        match = served()
        throw(match, way * 100, 50, way * -400, 30)
        match.players[side].move_to(0)
        ProgramDriver(side, program, 560).command(match)
    left, right = program.move.__globals__["seen"]
    assert left == right == ((100, 50, -400, 30, 12), (-356, -260, 80), (356, 0, 80))


def test_its_paddle_moves_at_the_speed_of_the_keys():
    match, program = served(), Program(Path(written("def move(view): return 10**400")))
    match.step([ProgramDriver(side, program, 560).command(match) for side in (LEFT, RIGHT)])
    assert match.players[LEFT].paddles[0].y == pytest.approx(560 * TICK)


@pytest.mark.parametrize(
    ("body", "words"),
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
def test_a_mistake_gives_the_file_the_line_and_the_reason(body, words):
    with pytest.raises(PongError, match=r"^bot\.py") as error:
        ProgramDriver(LEFT, Program(Path(written(body))), 560).command(new_match())
    assert words in str(error.value)
    assert len(str(error.value).splitlines()) <= 2


def test_a_duel_changes_sides_shows_progress_and_is_the_same_for_a_seed(capsys):
    written("def move(view): return 300")
    first, second = (duel(capsys, "bot.py", "hard", "--matches", 2, "--seed", 5) for _ in range(2))
    assert first == second
    assert first[1].startswith("bot.py won 0 of 2\nhard won 2 of 2\nSeed: 5\n")
    assert "Match 2 of 2: 0 to 2" in first[2]


def test_a_rally_of_200_returns_is_a_draw(capsys):
    assert "1 drawn\n" in duel(capsys, "predictor", "predictor", "--matches", 1, *ENDLESS)[1]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["eazy", "hard"], "There is no file eazy. Besides files, there are easy,"),
        (["no.py", "hard"], "There is no file no.py"),
        (["easy", "hard", "--mode", "solo"], "for two"),
    ],
)
def test_a_duel_that_cannot_be_held_says_why(capsys, words, reason):
    status, _, err = duel(capsys, *words)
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


def test_the_pages_new_rule_shrinks_the_ball():
    match = Match(runpy.run_path(EXAMPLES / "shrinking.py")["Shrinking"](), new_match().setup, 1)
    next_events(match)
    throw(match, 0, 0, 400, 0)
    next_events(match)
    assert match.ball.width == pytest.approx(10.8)


@pytest.mark.parametrize(
    "path", [*EXAMPLES.glob("*.py"), ASSETS / "players/predictor.py"], ids=lambda path: path.name
)
def test_the_page_shows_its_examples_as_they_are(path):
    assert path.read_text("utf-8") in (ROOT / "docs/make-it-yours.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "cure"),
    [
        ("duel mine easy", "There is mine.py."),
        ("--right notepad.py", "There is notepad.py.txt."),
        ("--right mine.py", "save it as UTF-8"),
    ],
)
def test_a_player_that_cannot_be_read_gets_the_likely_cure(tmp_path, capsys, command, cure):
    for name in ("mine.py", "notepad.py.txt"):
        (tmp_path / name).write_text("def move(view): return 0", encoding="utf-16")
    assert main(command.split()) == 1
    assert cure in capsys.readouterr().err
