"""Tests of whole tournaments, with real processes."""

import os
import shlex
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from pong.bots.bot import find_bot
from pong.bots.duel import Duel, play_duel
from pong.cli import duel as duel_command
from pong.cli.main import main
from pong.options.schema import DEFAULTS
from pong.play.modes import load_rules, setup_from_options
from pong.support.files import ASSETS
from tests.rig.desktop import wait_for
from tests.rig.effort import slow
from tests.rig.programs import (
    FOLLOWER,
    IMPATIENT,
    WITH_HELPER,
    duel,
    follower_that,
    running_processes,
    started_processes,
    write,
)

PONG = (sys.executable, "-m", "pong")
WALL = "def move(view): return 300"  # it loses to any program that moves


@pytest.fixture(autouse=True)
def short_matches(usb):
    Path("options.toml").write_text("match.winning_score = 2")


def test_on_one_core_the_last_broken_program_does_not_win(capsys, monkeypatch):
    monkeypatch.setattr(duel_command, "count_cores", lambda: 1)
    out, err = duel(capsys, write("a.py", "def"), write("b.py", "def"))
    assert out.startswith("a.py won 0 of 10\nb.py won 0 of 10")
    assert "b.py, line 1" in err


def test_the_slow_program_is_disqualified_and_not_its_fast_rival(capsys):
    # Like numpy, the fast one lets other threads run during its move. The slow one never does.
    fast = "import time\n" + FOLLOWER.replace("return", "time.sleep(0); return")
    slow = "from time import thread_time\ndef move(view):\n  end = thread_time() + 0.0037\n"
    slow += "  while thread_time() < end: pass\n  return view.ball.y"
    out, err = duel(capsys, write("fast.py", fast), write("slow.py", IMPATIENT + slow))
    assert out.startswith("fast.py won 10 of 10\nslow.py won 0 of 10")
    assert "slow.py, line 4: it is too slow. A move may compute for 1 ms on average." in err
    assert "fast.py" not in err


def test_a_busy_thread_counts_against_its_own_program(capsys):
    busy = "import threading\ndef think():\n  while True: pass\n"
    busy += "threading.Thread(target=think, daemon=True).start()\n"
    polite = "import time\n" + follower_that("for _ in range(3): time.sleep(0)")
    out, err = duel(
        capsys, write("a.py", polite), write("b.py", IMPATIENT + busy + FOLLOWER), "--matches", 2
    )
    assert out.startswith("a.py won 2 of 2\n")
    assert "b.py, line 7: it is too slow" in err
    assert "a.py" not in err


@pytest.mark.parametrize("cores", [1, 3])
def test_no_match_is_played_against_a_disqualified_program(capsys, monkeypatch, cores):
    monkeypatch.setattr(duel_command, "count_cores", lambda: cores)
    write("a.py", "import time\ntime.sleep(0.3)\nassert False")
    write("b.py", "open('loads', 'a').write('b')\n" + FOLLOWER)
    out, _ = duel(capsys, "a.py", "easy", "b.py", "--matches", 1)
    assert "a.py  (2 forfeited)" in out
    assert Path("loads").read_text() == "b"


def test_faults_are_reported_in_the_schedules_order(capsys, monkeypatch):
    monkeypatch.setattr(duel_command, "count_cores", lambda: 3)
    write("late.py", "import time\ntime.sleep(0.5)\nassert False")
    _, err = duel(capsys, "easy", "late.py", write("soon.py", "def"), "--matches", 1)
    assert err.index("late.py, line 3") < err.index("soon.py, line 1")


def test_a_program_that_keeps_a_file_plays_one_match_at_a_time_in_order(capsys, monkeypatch):
    # It writes down a number that depends on the match's seed and on its side.
    learner = "import atexit, random\nlog = open('notes', 'a', buffering=1)\n"
    learner += "print(random.random(), file=log)\natexit.register(print, 'end', file=log)\n"
    runs = []
    for cores in (1, 4):
        monkeypatch.setattr(duel_command, "count_cores", lambda cores=cores: cores)
        output = duel(capsys, write("q.py", learner + FOLLOWER), "easy", "hard", "--matches", 2)
        runs.append((output, Path("notes").read_text().split()))
        Path("notes").unlink()
    assert runs[0] == runs[1]
    assert runs[1][1][1::2] == ["end"] * 4


def test_two_programs_can_wrap_their_output_and_print_any_letter(capfd, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    loud = "import io, sys\nprint('→\\udcff'); print('→', file=sys.stderr)\n"
    loud += "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\n"
    loud += "print('→', flush=True)\n"
    out, err = duel(
        capfd, write("a.py", loud + FOLLOWER), write("b.py", loud + WALL), "--matches", 1
    )
    assert out.startswith("a.py won 1 of 1")
    assert err == "Match 1 of 1: 1 to 0\n"


@pytest.mark.parametrize(
    ("library", "harm", "use"),
    [
        ("sys", "sys.stdout.close()", "print('here')"),
        ("numpy", "numpy.seterr(all='raise')", "numpy.float64(1) / 0"),
    ],
)
def test_a_motionless_program_cannot_win_by_changing_a_library(capsys, library, harm, use):
    pytest.importorskip(library)
    write("wall.py", f"import {library}\n{harm}\n{WALL}")
    write("good.py", f"import {library}\n{follower_that(use)}")
    out, _ = duel(capsys, "wall.py", "good.py", "--matches", 1)
    assert out.startswith("wall.py won 0 of 1\ngood.py won 1 of 1")


def test_a_helper_does_not_outlive_its_match(linux, capsys):
    duel(capsys, write("bot.py", WITH_HELPER + WALL), "easy", "--matches", 1)
    assert len(started_processes()) == 2
    wait_for(lambda: not running_processes())


def test_a_match_whose_worker_is_killed_is_still_played(linux, capsys):
    bot = "import os\nif not os.path.exists('once'): open('once', 'w'); os.kill(os.getppid(), 9)\n"
    out, err = duel(capsys, write("a.py", bot + FOLLOWER), write("b.py", WALL), "--matches", 2)
    assert out.startswith("a.py won 2 of 2")
    assert "forfeits" not in err


def test_an_error_in_a_rule_shows_its_line_and_blames_no_player(capsys, monkeypatch):
    rule = "from pong.game.rules import Rules\nclass Typo(Rules):\n  def tick(self, match): bal.x"
    monkeypatch.syspath_prepend(Path(write("typo_rule.py", rule)).parent.absolute())
    monkeypatch.setattr("pong.cli.main.load_rules", lambda _: __import__("typo_rule").Typo())
    assert main(["duel", "easy", "hard"]) == 1
    assert capsys.readouterr().err.endswith(
        "line 3: NameError: name 'bal' is not defined\n    def tick(self, match): bal.x\n"
    )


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
    write("loop.py", IMPATIENT + "def move(view):\n    while True: pass")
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
        "loop.py, line 4: it hangs",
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
    out, err = duel(capsys, "bot.py", "wall.py", "--matches", 4)
    assert out.startswith("bot.py won 3 of 4\nwall.py won 1 of 4\n")
    assert "bot.py, line 5: ZeroDivisionError" in err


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


@pytest.mark.parametrize("library", ["random", "numpy.random"])
def test_the_printed_command_shows_the_same_match(capsys, start, monkeypatch, library):
    pytest.importorskip(library)
    handicaps = "left.paddle_size = 200\nright.head_start = 2"
    Path("options.toml").write_text(f"match.winning_score = 3\n{handicaps}")
    # The program writes down a sum of everything that it has seen.
    bot = f"from {library} import random\nseen = random()\ndef move(view):\n  global seen\n"
    bot += "  seen += view.ball.y + view.paddle.length\n"
    bot += "  if abs(view.ball.x) > 380: open('seen', 'a').write(f'{seen} ')\n"
    write("it's mine/bot.py", bot + "  return view.ball.y + 80 * random()")
    *_, heading, command = duel(capsys, "it's mine/*.py", "hard", "--matches", 1).out.splitlines()
    assert heading == "Watch the final, it's mine against hard:"
    seen = Path("it's mine/seen")
    seen_in_duel = seen.read_text()
    seen.unlink()

    _, _, left, _, right, _, seed = shlex.split(command)
    game = start(None, seed=int(seed), bots={0: find_bot(left), 1: find_bot(right)}, fps=12)
    game.until(lambda: game.match.is_over, seconds=300)
    assert seen.read_text() == seen_in_duel


@pytest.mark.parametrize(
    ("students", "finalists"), [(["ann", "bob"], "ann against bob"), (["ann"], "ann against aimer")]
)
def test_the_final_is_between_students_if_there_are_two(capsys, students, finalists):
    write("class/ann/bot.py", FOLLOWER)
    write("class/bob/bot.py", "def move(view): return 300")
    write("typo.py", "def")
    players = [f"class/{name}/bot.py" for name in students]
    out, _ = duel(capsys, *players, "aimer", "typo.py", "--matches", 1)
    assert f"Watch the final, {finalists}:" in out


def test_control_characters_in_a_name_or_an_error_are_not_printed(linux, capsys):
    name = write("\x1b[2Jx.py", "raise ValueError('\\x1b[31m')")
    assert "\x1b" not in "".join(duel(capsys, name, "easy", "--matches", 1))


@pytest.mark.parametrize("players", [1, 31])
def test_too_few_or_too_many_players_are_refused_at_once(capsys, players):
    assert main(["duel", *["easy"] * players]) == 2
    assert "2 to 30 players" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGHUP", -1), ("SIGKILL", -9)]
)
def test_a_signal_leaves_no_process_and_ctrl_c_prints_the_standings_so_far(linux, name, status):
    # It also records its worker, and then blocks its own watchdog.
    write("bot.py", WITH_HELPER + "open(f'pid{os.getppid()}', 'w')\nsum(range(10**15))")
    command = [*PONG, "duel", "hard", "easy", "bot.py", "--matches", "1", "--seed", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, process_group=0) as pong:
        assert pong.stderr.readline() == "Match 1 of 3\n"
        wait_for(lambda: len(started_processes()) == 3)
        send = os.killpg if name == "SIGINT" else os.kill  # a terminal signals the whole group
        send(pong.pid, signal.Signals[name])
        out, err = pong.communicate(timeout=30)
    assert (pong.returncode, err) == (status, "")
    wait_for(lambda: not running_processes())
    if name == "SIGINT":
        assert out.startswith("Partial standings, after 1 of 3 matches:\n")
        assert "    1    1      0     0      +2  hard\n" in out
        assert "final" not in out


def test_ctrl_c_while_matches_start_on_128_cores_prints_only_the_standings(capfd, monkeypatch):
    def start_or_interrupt(*arguments, **options):
        assert options["start_new_session"]  # or Ctrl-C would reach a Python that is starting
        started.append(real_popen(*arguments, **options))
        if len(started) == 3:
            started[-1].stdin.close()  # as it would be when the game exits
            raise KeyboardInterrupt
        return started[-1]

    started, real_popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", start_or_interrupt)
    monkeypatch.setattr(duel_command, "count_cores", lambda: 128)
    assert main(["duel", "easy", "hard"]) == 130
    for worker in started:
        worker.wait(30)
    out, err = capfd.readouterr()
    assert out.startswith("Partial standings, after 0 of 10 matches:\n")
    assert err == ""


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [
        (str(ASSETS / "examples/player.py"), "predictor"),
        ("predictor", "aimer"),
        ("aimer", "planner"),
    ],
    ids=["predictor", "aimer", "planner"],
)
@slow
def test_each_built_in_program_beats_the_previous_one(weaker, stronger):
    bots = (find_bot(weaker), find_bot(stronger))
    setup = replace(setup_from_options(DEFAULTS, bots_only=True), winning_score=5)
    assert play_duel(Duel(bots, 1, load_rules("two-player"), setup, 560)).winner == 1


@pytest.mark.parametrize(("side", "faster"), [("both", True), ("right", False)])
def test_the_ball_has_no_top_speed_only_when_no_person_plays(start, side, faster):
    match = start(f"computer.side = '{side}'").match
    match.return_count = 40
    assert match.rules.speed(match) == pytest.approx(630 * 1.1**40 if faster else 1000)
