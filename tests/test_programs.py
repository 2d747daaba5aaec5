"""Computer players that users write, `pong duel`, and the page that teaches them."""

import runpy
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pong.cli.main import main
from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, TICK
from pong.play.programs import Program, ProgramPlayer
from tests.rig.matches import new_match, next_events, served, throw

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "docs/examples"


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
        ProgramPlayer(side, program, 560).command(match)
    left, right = program.move.__globals__["seen"]
    assert left == right == ((100, 50, -400, 30, 12), (-356, -260, 80), (356, 0, 80))


def test_its_paddle_moves_at_the_speed_of_the_keys():
    match, program = served(), Program(Path(written("def move(view): return 10**400")))
    match.step([ProgramPlayer(side, program, 560).command(match) for side in (LEFT, RIGHT)])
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
        ("def mvoe(view):\n  return 0", "has no function called move"),
    ],
)
def test_a_mistake_gives_the_file_the_line_and_the_reason(capsys, body, words):
    status, out, err = duel(capsys, written(body), "easy")
    assert (status, out) == (1, "")
    assert err.startswith("pong: bot.py")
    assert words in err
    assert len(err.splitlines()) <= 2


def test_ctrl_c_ends_an_endless_loop_and_shows_where_it_was(linux):
    written("def move(view):\n  print(flush=True)\n  while True:\n    y = 0\n")
    command = [sys.executable, "-m", "pong", "duel", "bot.py", "easy"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as pong:
        pong.stdout.readline()
        pong.send_signal(signal.SIGINT)
        _, err = pong.communicate(timeout=30)
    assert err.startswith("pong: bot.py, line ")
    assert "stopped here by Ctrl-C" in err


def test_a_duel_changes_sides_shows_progress_and_is_the_same_for_a_seed(capsys):
    written("def move(view): return 300")
    first, second = (duel(capsys, "bot.py", "hard", "--matches", 2, "--seed", 5) for _ in range(2))
    assert first == second
    assert first[1] == "bot.py won 0 of 2\nhard won 2 of 2\n"
    assert "Match 2 of 2: 0 to 2" in first[2]


def test_a_rally_of_200_returns_is_a_draw(capsys):
    Path("options.toml").write_text("paddle.height = 500\nball.speed = 1000")
    written("def move(view): return view.ball.y")
    assert duel(capsys, "bot.py", "bot.py", "--matches", 1)[1].endswith("1 drawn\n")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["eazy", "hard"], "neither a .py file nor a level"),
        (["no.py", "hard"], "There is no file no.py"),
        (["easy", "hard", "--mode", "solo"], "for two"),
    ],
)
def test_a_duel_that_cannot_be_held_says_why(capsys, words, reason):
    status, _, err = duel(capsys, *words)
    assert status == 1
    assert reason in err


def test_a_program_plays_in_the_window_under_its_name_and_earns_no_record(start):
    programs = {LEFT: Program(EXAMPLES / "sniper.py")}
    options = (
        "match = {winning_score = 1, replay = false, serve = 'manual'}\ncomputer.level = 'easy'"
    )
    game = start(options, "computer", fps=15, programs=programs)
    game.until(lambda: game.at_end, seconds=60)
    assert game.heading == "sniper wins"
    assert not game.saved().get("wins")
    assert not game.shows("the paddle never moved")


def test_the_example_player_beats_easy_and_the_pages_next_one_beats_normal(capsys):
    assert main(["new", "player", "follower"]) == 0
    assert (
        "follower.py won 2 of 2"
        in duel(capsys, "follower.py", "easy", "--matches", 2, "--seed", 1)[1]
    )
    assert (
        "sniper.py won 3 of 3"
        in duel(capsys, EXAMPLES / "sniper.py", "normal", "--matches", 3, "--seed", 1)[1]
    )


def test_the_pages_new_rule_shrinks_the_ball():
    match = Match(runpy.run_path(EXAMPLES / "shrinking.py")["Shrinking"](), new_match().setup, 1)
    next_events(match)
    throw(match, 0, 0, 400, 0)
    next_events(match)
    assert match.ball.width == pytest.approx(10.8)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_the_page_shows_its_examples_as_they_are(path):
    assert path.read_text("utf-8") in (ROOT / "docs/make-it-yours.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "cure"),
    [
        ("duel mine easy", "There is mine.py."),
        ("--right notepad.py", "There is notepad.py.txt."),
        ("--right hard", "--mode computer --level hard"),
        ("duel mine.py easy", "save it as UTF-8"),
    ],
)
def test_a_player_that_cannot_be_read_gets_the_likely_cure(tmp_path, capsys, command, cure):
    for name in ("mine.py", "notepad.py.txt"):
        (tmp_path / name).write_text("def move(view): return 0", encoding="utf-16")
    assert main(command.split()) == 1
    assert cure in capsys.readouterr().err
