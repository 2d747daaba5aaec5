"""Tests of whole tournaments. Each match runs in a process of its own."""

import os
import shlex
import signal
import subprocess
import sys
import threading
from multiprocessing import get_context
from pathlib import Path

import pytest

from pong.bots import duel as duel_module
from pong.bots.bot import find_bot
from pong.bots.duel import _signals_delayed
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
# A program that begins with this shortens the time limits in its match, which shortens the test.
IMPATIENT = """from pong.bots import time_limits, watchdog
time_limits.MAX_OVERRUN = watchdog.MAX_OVERRUN = time_limits.Seconds(cpu=0.3, clock=15)
"""
PONG = (sys.executable, "-m", "pong")


@pytest.fixture(autouse=True)
def short_matches(usb):
    Path("options.toml").write_text("match.winning_score = 2")


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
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


@pytest.mark.parametrize("folder", ["os.path.dirname(__file__) + '/lib'", "'lib'"])
def test_two_programs_that_each_add_a_lib_folder_run_their_own_helpers(folder):
    bot = f"import os, sys\nsys.path.append({folder})\nimport brain, tools.aim\n"
    bot += "def move(view):\n  import late\n  return brain.Y + tools.aim.Y + late.Y"
    programs = []
    for name, y in (("ann", 1), ("bob", 100)):
        for helper in ("brain.py", "tools/aim.py", "late.py"):
            write(f"{name}/lib/{helper}", f"Y = {y}")
        programs.append(Program(Path(write(f"{name}/bot.py", bot))))
    assert [program.ask_for_target(None) for program in programs * 2] == [3, 300, 3, 300]
    assert not {"brain", "tools", "tools.aim", "late"} & sys.modules.keys()


def test_pythons_own_modules_and_installed_packages_are_shared(monkeypatch):
    for name in ("colorsys", "serial.tools.hexlify_codec"):
        monkeypatch.delitem(sys.modules, name, raising=False)
    bot = write("bot.py", "import colorsys, serial.tools.hexlify_codec\n" + FOLLOWER)
    assert list(Program(Path(bot)).environment.modules) == ["__player__"]


def test_the_slow_program_is_disqualified_and_not_its_fast_rival(capsys):
    # Like numpy, the fast one lets other threads run during its move. The slow one never does.
    fast = "import time\n" + FOLLOWER.replace("return", "time.sleep(0); return")
    slow = "from time import thread_time\ndef move(view):\n  end = thread_time() + 0.0037\n"
    slow += "  while thread_time() < end: pass\n  return view.ball.y"
    out, err = duel(capsys, write("fast.py", fast), write("slow.py", IMPATIENT + slow))
    assert out.startswith("fast.py won 10 of 10\nslow.py won 0 of 10")
    assert "slow.py, line 4: it is too slow. A move may compute for 1 ms on average." in err
    assert "fast.py" not in err


@pytest.mark.parametrize("cores", [1, 3])
def test_a_match_against_a_disqualified_program_never_counts(capsys, monkeypatch, cores):
    # b.py fails only against a.py, and c.py only against b.py. On three cores, those two matches
    # are played at the same time.
    monkeypatch.setattr(duel_command, "count_cores", lambda: cores)
    for name, feared in (("a", None), ("b", "a"), ("c", "b")):
        check = f"import sys\nassert not hasattr(sys, '{feared}')\nsys.{name} = True\n"
        write(f"{name}.py", check + FOLLOWER)
    out, err = duel(capsys, "a.py", "b.py", "c.py", "--matches", 1)
    assert "b.py  (2 forfeited)" in out
    assert "c.py" not in err


def test_printing_any_letter_in_any_encoding_does_not_affect_the_result(capfd, monkeypatch):
    monkeypatch.setattr(duel_module, "PROCESSES", get_context("spawn"))  # as on Windows
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    # In a Windows console, the original streams stop working when their files are replaced.
    loud = "import sys\nsys.__stdout__.close()\nsys.__stderr__.close()\n"
    loud += FOLLOWER.replace("return", "print('→\\udcff'); print('→', file=sys.stderr); return")
    out, err = duel(capfd, write("loud.py", loud), "easy", "--matches", 1)
    assert out.startswith("loud.py won 1 of 1")
    assert err == "Match 1 of 1: 1 to 0\n"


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
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(duel_command, "count_cores", lambda: 1)
        out, err = duel(capsys, "bot.py", "wall.py", "--matches", 4)
    assert out.startswith("bot.py won 3 of 4\nwall.py won 1 of 4\n")
    assert "bot.py, line 5: ZeroDivisionError" in err


def test_a_hang_that_blocks_the_watchdog_thread_also_forfeits(capsys, monkeypatch):
    monkeypatch.setattr(duel_module, "MAX_SILENCE", 2)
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


def is_running(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()  # Z is for zombie
    except OSError:
        return False


def test_ctrl_c_waits_until_a_child_has_started_even_if_another_thread_gets_the_signal(linux):
    def interrupt_this_thread():
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        signal.raise_signal(signal.SIGINT)

    def start_child():
        with _signals_delayed():
            thread.start()
            thread.join()
            # This makes Python run the handler of any signal that is waiting.
            signal.pthread_sigmask(signal.SIG_BLOCK, [])
            steps.append("started")

    steps = []
    thread = threading.Thread(target=interrupt_this_thread)
    with pytest.raises(KeyboardInterrupt):
        start_child()
    assert steps == ["started"]


@pytest.mark.parametrize(
    ("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129), ("SIGKILL", -9)]
)
def test_a_signal_leaves_no_process_and_ctrl_c_prints_the_standings_so_far(linux, name, status):
    write("bot.py", "import os, time\nopen(f'pid{os.getpid()}', 'w')\ntime.sleep(999)")
    command = [*PONG, "duel", "hard", "easy", "bot.py", "--matches", "1", "--seed", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, process_group=0) as pong:
        assert pong.stderr.readline() == "Match 1 of 3\n"
        pid = wait_for(lambda: next(Path().glob("pid*"), None)).name[3:]
        send = os.killpg if name == "SIGINT" else os.kill  # a terminal signals the whole group
        send(pong.pid, signal.Signals[name])
        out, err = pong.communicate(timeout=30)
    assert pong.returncode == status
    assert err == "" or name == "SIGKILL"  # which can leave a child half started
    wait_for(lambda: not is_running(pid))
    if name == "SIGINT":
        assert out.startswith("Partial standings, after 1 of 3 matches:\n")
        assert "    1    1      0     0      +2  hard\n" in out
        assert "final" not in out


def test_a_program_that_hangs_closes_the_window_and_gives_the_line(tmp_path):
    write("bot.py", IMPATIENT + "def move(view):\n  while True: pass")
    env = os.environ | {"XDG_STATE_HOME": str(tmp_path)}
    command = [*PONG, "--right", "bot.py"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, env=env)
    assert result.returncode == 1
    assert "pong: bot.py, line 4: it hangs here" in result.stderr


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
    assert match.rules.speed(match) == pytest.approx(630 * 1.1**40 if faster else 1000)
