"""Tests of whole tournaments. Each match runs in a spawned process, as it does on Windows."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pong.bots import duel as duel_module
from pong.bots.bot import find_bot
from pong.bots.programs import Program
from pong.cli import duel as duel_command
from pong.cli.main import main
from pong.game.match import Match
from pong.game.runner import MatchRunner
from pong.options.schema import DEFAULTS
from pong.play.modes import load_rules, setup_from_options
from pong.support.files import ASSETS
from tests.rig.desktop import wait_for

FOLLOWER = "def move(view):\n    return view.ball.y\n"
PONG = (sys.executable, "-m", "pong")


@pytest.fixture(autouse=True)
def short_matches(usb):
    Path("options.toml").write_text("match.winning_score = 2")


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def duel(capsys, *arguments):
    """Run `pong duel` with a fixed seed, and return its output and its error output."""
    assert main(["duel", "--seed", "1", *map(str, arguments)]) == 0
    return capsys.readouterr()


def test_each_program_imports_and_opens_the_files_in_its_own_folder():
    bot = "import brain\ndef move(view):\n  import late\n"
    bot += "  return brain.Y + late.Y + int(open('y').read())"
    for name, y in (("ann", 1), ("bob", 100), (".", 5)):
        for helper in ("brain.py", "late.py"):
            write(f"{name}/{helper}", f"Y = {y}")
        write(f"{name}/y", str(y))
    ann, bob = (Program(Path(write(f"{name}/bot.py", bot))) for name in ("ann", "bob"))
    assert [program.ask_for_target(None) for program in (ann, bob, ann)] == [3, 300, 3]
    assert Path("y").read_text() == "5"


def test_a_program_that_adds_its_folder_to_the_path_does_so_for_itself_only():
    path = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__))\n"
    programs = []
    for name, first, y in (("ann", path, 1), ("bob", "", 2)):
        write(f"{name}/brain.py", f"Y = {y}")
        bot = write(f"{name}/bot.py", first + "import brain\ndef move(view): return brain.Y")
        programs.append(Program(Path(bot)))
    assert [program.ask_for_target(None) for program in programs] == [1, 2]


def test_on_one_core_the_last_broken_program_does_not_win(capsys, monkeypatch):
    monkeypatch.setattr(duel_command, "count_cores", lambda: 1)
    out, err = duel(capsys, write("a.py", "def"), write("b.py", "def"))
    assert out.startswith("a.py won 0 of 10\nb.py won 0 of 10")
    assert "b.py, line 1" in err


def test_a_slow_program_is_disqualified(capsys):
    slow = "import time\n" + FOLLOWER.replace("return", "time.sleep(0.006); return")
    assert "too slow" in duel(capsys, write("slow.py", slow), "predictor", "--matches", 1).err


def test_a_program_named_after_a_standard_module_does_not_hide_that_module():
    write("random.py", FOLLOWER)
    write("socket.py", "import random\ndef move(view): return random.randint(0, 9)")
    command = [*PONG, "duel", "random.py", "socket.py", "--matches", "1"]
    env = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    result = subprocess.run(command, capture_output=True, text=True, env=env)
    assert "random.py won 1 of 1" in result.stdout
    assert "forfeits" not in result.stderr


def test_broken_programs_are_reported_once_and_do_not_affect_the_others(capfd):
    write("loud.py", "print('noise')\n" + FOLLOWER.replace("return", "print('noise'); return"))
    write("typo.py", "def move(view)\n    return 0")
    write("loop.py", "def move(view):\n    while True: pass")
    write("quits.py", "import os\ndef move(view):\n    os._exit(0)")
    out, err = duel(capfd, "typo.py", "loop.py", "quits.py", "loud.py", "predictor", "--matches", 1)
    rows = [row.split() for row in out.splitlines()[1:6]]
    assert {row[5] for row in rows[:2]} == {"loud.py", "predictor"}
    assert [(row[1], row[5]) for row in rows[2:]] == [
        ("2", "quits.py"),
        ("0", "typo.py"),
        ("0", "loop.py"),
    ]
    for report in (
        "typo.py, line 1: SyntaxError",
        "loop.py, line 2: it hangs",
        "quits.py: it made Python exit",
    ):
        assert err.count(report) == 1
    assert "noise" not in out + err


def test_a_program_that_raises_forfeits_that_match_only(capsys):
    # Each match leaves a file in log/, so the program can fail in its third match only.
    count_matches = (
        "import os\nTHIRD = len(os.listdir('log')) == 2\nopen(f'log/{os.getpid()}', 'w')\n"
    )
    write("bot.py", count_matches + "def move(view):\n    return view.ball.y / (not THIRD)")
    write("wall.py", "def move(view): return 300")
    Path("log").mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(duel_command, "count_cores", lambda: 1)
        out, err = duel(capsys, "bot.py", "wall.py", "--matches", 4)
    assert out.startswith("bot.py won 3 of 4\nwall.py won 1 of 4\n")
    assert "bot.py, line 5: ZeroDivisionError" in err


def test_a_hang_that_blocks_the_watchdog_thread_also_forfeits(capsys, monkeypatch):
    monkeypatch.setattr(duel_module, "MAX_SILENCE", 4)
    out, err = duel(
        capsys, "easy", write("sum.py", "def move(view): return 9 ** (9 ** 9)"), "--matches", 1
    )
    assert out.startswith("easy won 1 of 1")
    assert "sum.py: it hangs" in err


def test_the_seed_is_printed_and_gives_the_same_table_on_any_number_of_cores(capsys, monkeypatch):
    write(
        "dice.py",
        "import random\nOFF = random.random() * 60\n" + FOLLOWER.replace(".y", ".y + OFF"),
    )
    arguments = ["duel", "dice.py", "hard", "easy", "--matches", "1"]
    main(arguments)
    first = capsys.readouterr().out
    monkeypatch.setattr(duel_command, "count_cores", lambda: 1)
    main([*arguments, "--seed", first.partition("Seed: ")[2].split()[0]])
    assert capsys.readouterr().out == first


def test_the_printed_command_shows_the_same_match(capsys, start):
    Path("options.toml").write_text("match.winning_score = 4")
    write(
        "it's mine/bot.py", "import random\n" + FOLLOWER.replace(".y", ".y + random.gauss(0, 40)")
    )
    *_, heading, command = duel(capsys, "it's mine/*.py", "hard", "--matches", 1).out.splitlines()
    _, _, left, _, right, _, seed = shlex.split(command)
    game = start(None, seed=int(seed), bots={0: find_bot(left), 1: find_bot(right)}, fps=12)
    game.until(lambda: game.match.is_over, seconds=300)
    assert heading.endswith("{} to {}:".format(*game.match.scoreboard.scores))


def test_control_characters_in_a_name_or_an_error_are_not_printed(linux, capsys):
    name = write("\x1b[2Jx.py", "raise ValueError('\\x1b[31m')")
    assert "\x1b" not in "".join(duel(capsys, name, "easy", "--matches", 1))


@pytest.mark.parametrize("players", [1, 31])
def test_too_few_or_too_many_players_are_refused_at_once(capsys, players):
    assert main(["duel", *["easy"] * players]) == 2
    assert "2 to 30 players" in capsys.readouterr().err


def test_ctrl_c_ends_it_cleanly_and_leaves_no_process(linux):
    write(
        "bot.py", "import os\nopen(f'pid{os.getpid()}', 'w')\ndef move(view):\n  while True: pass"
    )
    command = [*PONG, "duel", "bot.py", "easy"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as pong:
        pid = wait_for(lambda: next(Path().glob("pid*"), None)).name[3:]
        os.killpg(pong.pid, signal.SIGINT)
        assert "Traceback" not in pong.communicate(timeout=30)[1]
    assert not Path("/proc", pid).exists()


def test_a_program_that_hangs_closes_the_window_and_gives_the_line(tmp_path):
    write("bot.py", "import time\ndef move(view):\n  time.sleep(999)")
    env = os.environ | {"XDG_STATE_HOME": str(tmp_path)}
    command = [*PONG, "--right", "bot.py"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, env=env)
    assert result.returncode == 1
    assert "pong: bot.py, line 3: it hangs here" in result.stderr


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [
        (str(ASSETS / "examples/player.py"), "predictor"),
        ("predictor", "aimer"),
        ("aimer", "planner"),
    ],
    ids=["predictor", "aimer", "planner"],
)
def test_each_built_in_program_beats_the_previous_one(weaker, stronger):
    drivers = [
        find_bot(name).make_driver(side, 1, 560) for side, name in enumerate((weaker, stronger))
    ]
    match = Match(load_rules("two-player"), setup_from_options(DEFAULTS, bots_only=True), seed=1)
    assert duel_module.play_to_end(MatchRunner(match, drivers)).winner == 1


@pytest.mark.parametrize(("side", "faster"), [("both", True), ("right", False)])
def test_the_ball_has_no_top_speed_only_when_no_person_plays(start, side, faster):
    match = start(f"computer.side = '{side}'").match
    match.return_count = 40
    assert match.rules.speed(match) == pytest.approx(420 * 1.06**40 if faster else 1000)
