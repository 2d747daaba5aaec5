"""Tests of play.py, make_venv.py and `python -m pong`, in a copy of the project with a tiny game.

None of them uses pip. Those that do are in .ci/test_installing.py.
"""

import os
import runpy
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path
from unittest.mock import Mock

import pytest

import make_venv
from pong.support.requirements import PACKAGES

ROOT = Path(__file__).parents[2]
COPIED = "play.py make_venv.py pyproject.toml pong/__init__.py pong/__main__.py"
GAME = """import os, sys
def main():
    print(sys.prefix, os.getcwd(), os.getpid(), *sys.argv[1:], sep="|")
    return 7
"""
PLAY = ("play.py",)
DASH_M = ("-m", "pong")


@pytest.fixture
def project(tmp_path, linux):
    folder = tmp_path / "José's game"
    for name in (*COPIED.split(), "pong/support/requirements.py", "pong/cli/main.py"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    (folder / "pong/cli/main.py").write_text(GAME)
    return folder


def install(project):
    """Make the .venv that play.py would make, with empty modules for the packages."""
    venv.create(project / ".venv", symlinks=True)
    (packages,) = project.glob(".venv/lib/*/site-packages")
    for name in (*PACKAGES, "pong"):
        (packages / name).mkdir()
        (packages / name / "__init__.py").touch()
    redirect = runpy.run_path(project / "make_venv.py")["redirect_source"]()
    (packages / "pong/__init__.py").write_text(redirect)
    return packages


def run(folder, *arguments, setup="pass"):
    """Run a Python that is alone on the PATH and has no packages. `setup` is run in it first."""
    Path("bin").mkdir(exist_ok=True)
    python = Path("bin/python3").absolute()
    real_python = Path(sys.executable).resolve()
    python.write_text(f'#!/bin/sh\nshift\nPYTHONPATH={python.parent} exec {real_python} "$@"')
    python.chmod(0o755)
    Path("bin/sitecustomize.py").write_text(
        f"import sys; sys._base_executable = '{python}'\n"
        "if sys.prefix == sys.base_prefix:\n"
        "    sys.path[:] = [folder for folder in sys.path if '-packages' not in folder]\n"
        f"    {setup}"
    )
    env = {"PATH": str(python.parent), "LC_ALL": "C.UTF-8"}
    command = [python, "-I", *arguments]  # the script drops -I, so that sitecustomize.py is run
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


OLD = "sys.version_info, sys.version = (3, 9, 6), '3.9.6'"


@pytest.mark.parametrize("setup", ["pass", OLD], ids=["new", "old"])
@pytest.mark.parametrize("command", [PLAY, DASH_M])
def test_any_python_starts_the_game_in_its_venv(project, command, setup):
    install(project)
    result = run(project, *command, "--left", "a b.py", setup=setup)
    prefix, folder, _, *arguments = result.stdout.strip().split("|")
    assert (Path(prefix), Path(folder)) == (project / ".venv", project)
    assert (arguments, result.returncode, result.stderr) == (["--left", "a b.py"], 7, "")


def test_play_keeps_the_folder_and_becomes_the_game_so_that_signals_reach_it(project, tmp_path):
    install(project)
    Path("pong.py").write_text("print('my own Pong')")
    with subprocess.Popen([sys.executable, project / "play.py"], stdout=subprocess.PIPE) as play:
        _, folder, pid = play.stdout.read().decode().split("|")
    assert (Path(folder), int(pid)) == (tmp_path, play.pid)


def test_a_venv_with_another_layout_is_asked_whether_it_is_ready(project):
    install(project)
    for python in project.glob(".venv/bin/python*"):
        python.unlink()
    shutil.copy(Path(sys.executable).resolve(), project / ".venv/bin/python")
    assert run(project, *PLAY).returncode == 7


def move(project, packages):
    return project.rename(project.with_name("moved"))


def copy(project, packages):
    return shutil.copytree(project, project.with_name("copy"), symlinks=True)


def lose_python(project, packages):
    for python in project.glob(".venv/bin/python*"):
        python.unlink()
        python.symlink_to("/gone/python3")


def lose_half_a_package(project, packages):
    (packages / "pygame/__init__.py").unlink()


def change_a_dependency(project, packages):
    path = project / "pyproject.toml"
    path.write_text(path.read_text().replace("pyserial>=", "pyserial>"))


def have_no_venv(project, packages):
    shutil.rmtree(project / ".venv")


@pytest.mark.parametrize(
    "spoil", [move, copy, lose_python, lose_half_a_package, change_a_dependency, have_no_venv]
)
def test_without_a_good_venv_the_game_gives_the_one_command_and_changes_nothing(project, spoil):
    project = spoil(project, install(project)) or project
    files = set(project.glob(".venv/**/*.py"))
    result = run(project, *DASH_M)
    assert result.returncode == 1
    assert "does not have: pygame-ce, pyserial, platformdirs, tomlkit." in result.stderr
    assert result.stderr.endswith("\n    python3 play.py\n")
    assert set(project.glob(".venv/**/*.py")) == files


@pytest.mark.parametrize("command", ["play.py", "make_venv.py"])
@pytest.mark.parametrize(
    ("setup", "advice"),
    [
        (OLD, "needs Python 3.11 or later, and this is 3.9.6. Install a newer one"),
        ("sys.modules['ensurepip'] = None", "sudo apt install python3-venv"),
    ],
    ids=["old", "no ensurepip"],
)
def test_a_python_that_cannot_make_a_venv_says_what_to_do(project, command, setup, advice):
    result = run(project, command, setup=setup)
    assert result.returncode == 1
    assert advice in result.stderr
    assert "Traceback" not in result.stderr
    assert not (project / ".venv").exists()


def test_an_old_python_looks_for_a_newer_one(project):
    Path("bin").mkdir()
    Path("bin/python3.12").write_text(f'#!/bin/sh\necho "$@" >>{Path.cwd()}/commands')
    Path("bin/python3.12").chmod(0o755)
    assert run(project, "make_venv.py", setup=OLD).returncode == 0
    assert Path("commands").read_text().endswith(f"-m venv --clear {project}/.venv\n")


@pytest.mark.parametrize("kind", ["folder", "link", "file"])
def test_nothing_but_a_virtual_environment_is_deleted(project, kind):
    notes = project / {"folder": ".venv/notes", "link": "other/pyvenv.cfg", "file": ".venv"}[kind]
    notes.parent.mkdir(exist_ok=True)
    notes.write_text("mine")
    if kind == "link":
        (project / ".venv").symlink_to("other")
    assert ".venv is in the way. Rename it" in run(project, *PLAY).stderr
    assert notes.read_text() == "mine"


@pytest.mark.parametrize(
    ("status", "arguments", "waits"), [(2, [], True), (0, [], False), (2, ["duel"], False)]
)
def test_on_windows_an_error_waits_to_be_read(monkeypatch, status, arguments, waits):
    monkeypatch.setattr(make_venv, "IS_WINDOWS", True)
    monkeypatch.setattr(make_venv, "is_ready", lambda: True)
    monkeypatch.setattr(os, "execv", None)  # on Windows, it would not wait for the game
    monkeypatch.setattr(signal, "signal", Mock())
    monkeypatch.setattr(subprocess, "call", lambda command: status)
    monkeypatch.setattr(sys, "argv", ["play.py", *arguments])
    monkeypatch.setattr(sys, "stdin", Mock())
    monkeypatch.setattr("builtins.input", ask := Mock())
    with pytest.raises(SystemExit) as end:
        runpy.run_path(ROOT / "play.py", run_name="__main__")
    assert (end.value.code, ask.called) == (status, waits)
