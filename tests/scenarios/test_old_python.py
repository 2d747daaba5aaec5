"""Tests of make_venv.py and `python -m pong` on a Python that pretends to be version 3.9."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def old_python(tmp_path, linux):
    """Return a function that runs the old Python in a copy of the project, alone on the PATH."""
    for folder in ("pong", "bin", "old"):
        Path(folder).mkdir()
    for name in ("make_venv.py", "pong/__init__.py", "pong/__main__.py"):
        shutil.copy(ROOT / name, name)
    python = tmp_path / "bin/python3"
    Path("old/sitecustomize.py").write_text(
        "import os, sys; del os.environ['PYTHONPATH']\n"
        f"sys.version_info, sys.version, sys.executable = (3, 9, 6), '3.9.6', '{python}'"
    )
    python.write_text(f'#!/bin/sh\nPYTHONPATH={tmp_path}/old exec {sys.executable} "$@"')
    python.chmod(0o755)

    def run(*arguments):
        environment = {"PATH": str(python.parent)}
        return subprocess.run([python, *arguments], env=environment, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("command", ["make_venv.py", "-m pong"])
def test_an_old_python_gets_a_one_line_error(old_python, command):
    result = old_python(*command.split())
    [line] = result.stderr.splitlines()
    assert line.startswith("Knob Pong needs Python 3.11 or later, and this is 3.9.6")
    assert result.returncode == 1
    assert not Path(".venv").exists()


def test_a_newer_python_is_found_and_replaces_an_old_venv_but_not_a_good_one(old_python):
    Path(".venv/bin").mkdir(parents=True)
    shutil.copy("bin/python3", ".venv/bin/python")
    Path("bin/python3.12").symlink_to(Path(sys.executable).resolve())
    assert old_python("make_venv.py").returncode == 0
    subprocess.run([".venv/bin/python", "-c", "import pong, pip"], check=True)
    Path(".venv/mine").touch()
    assert old_python("make_venv.py").returncode == 0
    assert Path(".venv/mine").exists()
