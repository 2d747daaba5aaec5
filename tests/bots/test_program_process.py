"""Tests that a program cannot reach another one, and that its processes end with its match."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from pong.bots import program_process
from pong.bots.bot import find_bot
from pong.bots.programs import HangError, ProgramError
from pong.cli.main import main
from pong.support import disk
from pong.support.files import PACKAGE_FOLDER, PongError
from tests.rig.desktop import wait_for
from tests.rig.game import end_match
from tests.rig.programs import (
    FOLLOWER,
    IMPATIENT,
    WITH_HELPER,
    follower_that,
    running_processes,
    started_processes,
    write,
)

VIEW = ((0, 7, 0, 0, 12), (-356, 0, 80), (356, 0, 80))


def ask(program):
    program.send(VIEW)
    return program.receive_target()


def test_each_program_imports_and_opens_the_files_in_its_own_folder(load_program):
    bot = "import brain\ndef move(view):\n  import late\n"
    bot += "  return brain.Y + late.Y + int(open('y').read())"
    for name, y in (("ann", 1), ("bob", 100), (".", 5)):
        for helper in ("brain.py", "late.py"):
            write(f"{name}/{helper}", f"Y = {y}")
        write(f"{name}/y", str(y))
    ann, bob = (load_program(write(f"{name}/bot.py", bot)) for name in ("ann", "bob"))
    assert [ask(program) for program in (ann, bob, ann)] == [3, 300, 3]


@pytest.mark.parametrize("folder", ["os.path.dirname(__file__) + '/lib'", "'lib'"])
def test_two_programs_that_each_add_a_lib_folder_run_their_own_helpers(load_program, folder):
    bot = f"import os, sys\nsys.path.insert(0, {folder})\nimport brain, tools.aim\n"
    bot += "def move(view):\n  import late\n  return brain.Y + tools.aim.Y + late.Y"
    programs = []
    for name, y in (("ann", 1), ("bob", 100)):
        for helper in ("brain.py", "tools/aim.py", "late.py"):
            write(f"{name}/lib/{helper}", f"Y = {y}")
        programs.append(load_program(write(f"{name}/bot.py", bot)))
    assert [ask(program) for program in programs * 2] == [3, 300, 3, 300]


def test_a_module_in_the_games_folder_does_not_hide_a_students(load_program):
    # The game's folder has a make_venv.py, which stands for a teacher's brain.py.
    assert str(PACKAGE_FOLDER.parent) in sys.path
    write("ann/make_venv.py", "Y = 3")
    bot = write("ann/bot.py", "import make_venv, serial\ndef move(view): return make_venv.Y")
    assert ask(load_program(bot)) == 3


def test_a_rivals_seed_does_not_change_a_programs_numbers(load_program):
    dice = write("dice.py", "import random\ndef move(view): return random.random()")
    alone = load_program(dice)
    expected = [ask(alone) for _ in range(5)]
    program = load_program(dice)
    rival = load_program(write("rival.py", "import random\n" + follower_that("random.seed(1)")))
    assert [ask(each) for _ in range(5) for each in (program, rival)][::2] == expected
    assert len(set(expected)) == 5


def test_a_program_of_the_largest_size_loads(load_program):
    assert ask(load_program(write("bot.py", "#" * 260_000 + "\n" + FOLLOWER))) == 7


def test_a_program_can_end_its_own_helper(load_program):
    bot = write("bot.py", f"{WITH_HELPER}helper.terminate(); helper.wait()\n{FOLLOWER}")
    assert ask(load_program(bot)) == 7


def test_a_crash_is_not_a_hang_even_if_a_forked_helper_keeps_the_pipe_open(linux, load_program):
    bot = "import os, time\nif os.fork() == 0: time.sleep(999)\n" + follower_that("os._exit(0)")
    with pytest.raises(ProgramError, match="it made Python exit"):
        ask(load_program(write("bot.py", bot)))


def test_a_hang_that_blocks_the_watchdog_is_noticed_too(load_program, monkeypatch):
    monkeypatch.setattr(program_process, "MAX_SILENCE_IN_MOVE", 0.3)
    with pytest.raises(HangError, match=r"^sum\.py: it hangs"):
        ask(load_program(write("sum.py", "def move(view): return 9 ** (9 ** 9)")))


def test_what_a_program_has_written_is_saved_when_its_match_ends(load_program):
    program = load_program(
        write("bot.py", "log = open('log', 'w')\n" + follower_that("log.write('x')"))
    )
    ask(program)
    with patch("pong.bots.child.EXIT_TIMEOUT", 30):
        program.close()
    assert Path("log").read_text() == "x"


@pytest.mark.parametrize("leave", ["win", "Restart", "Title screen", "quit"])
def test_the_window_ends_a_program_and_its_helper_with_the_match(linux, start, capfd, leave):
    write("bot.py", WITH_HELPER + follower_that("print('hello')"))
    game = start(bots={1: find_bot("bot.py")})
    game.run(0.1)
    assert "hello" in capfd.readouterr().out
    processes = set(running_processes())
    assert len(processes) == 2
    if leave == "win":
        end_match(game, 0, wait=0.1)
    elif leave == "quit":
        game.quit()
    else:
        game.tap("escape")
        game.choose(leave)
    wait_for(lambda: processes.isdisjoint(running_processes()))


def test_a_program_is_ended_if_its_rival_cannot_be_loaded(linux, start):
    bots = [find_bot(write("a.py", WITH_HELPER + FOLLOWER)), find_bot(write("b.py", "def"))]
    with pytest.raises(PongError, match=r"b\.py, line 1"):
        start(bots=dict(enumerate(bots)))
    assert len(started_processes()) == 2
    wait_for(lambda: not running_processes())


@pytest.mark.parametrize("statement", ["pass", "time.sleep(999)"])
def test_killing_the_window_leaves_no_process(linux, statement):
    write("bot.py", WITH_HELPER + follower_that(f"open('moved', 'w'); {statement}"))
    with subprocess.Popen([sys.executable, "-m", "pong", "--right", "bot.py"]) as game:
        wait_for(Path("moved").exists)
        os.kill(game.pid, signal.SIGKILL)
    wait_for(lambda: not running_processes())


def test_a_program_that_hangs_ends_the_game_in_the_ordinary_way(capsys):
    write("ann.py", IMPATIENT + "def move(view):\n  while True: pass")
    assert main(["--right", "ann.py"]) == 1
    assert "pong: ann.py, line 4: it hangs here" in capsys.readouterr().err
    disk.wait()
    log = Path("log/pong.log").read_text()
    assert "HangError" in log
    assert "ann.py" not in log
