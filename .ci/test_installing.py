"""Tests that really install the game, in fresh clones. They need the package registry."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rig.tools import private_folders

ROOT = Path(__file__).parents[1]
FIRST_COMMAND = (ROOT / "README.md").read_text("utf-8").split("```sh\n")[1].splitlines()[0]
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": os.devnull}


@pytest.fixture
def shell(tmp_path):
    """Runs a command in a folder, as a user whose game has no window and keeps its files here."""
    usual = os.environ | private_folders(tmp_path) | {"HOME": os.environ["HOME"]}  # for pip
    usual |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    (tmp_path / "home/knob-pong/options.toml").unlink()

    def shell(folder, command, status=0, **variables):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
        result = subprocess.run(["bash", "-c", command], cwd=folder, env=usual | variables, **pipes)
        assert result.returncode == status, result.stdout
        return result.stdout

    return shell


def clone(folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    return folder


def play(folder, command, shell, **variables):
    """Start the game, wait until its window has opened, and end it. Return what it printed."""
    until_open = "until grep -q 'Video driver' out; do kill -0 $! || break; sleep 0.1; done"
    script = f"rm -f out; {command} --verbose >out 2>&1 & {until_open}; kill $!; wait $!; cat out"
    output = shell(folder, script, **variables)
    assert "Ended normally" in output
    return output


def options_path(folder, shell, tmp_path):
    """Return the options file that this copy's `pong` command uses, from another folder."""
    return shell(tmp_path, f". '{folder}/.venv/bin/activate'; pong options").splitlines()[0]


def test_the_readmes_command_works_in_a_clone_and_after_a_move_or_a_copy(shell, tmp_path):
    first = clone(tmp_path / "first")
    assert "python3 play.py" in shell(first, "python3 -S -m pong", status=1)
    assert "Installing" in play(first, FIRST_COMMAND, shell)
    assert "Installing" not in play(first, FIRST_COMMAND, shell, **OFFLINE)
    play(first, "python3 -S -m pong", shell, **OFFLINE)

    moved = first.rename(tmp_path / "the game of José")
    assert "Installing" in play(moved, FIRST_COMMAND, shell)
    copy = shutil.copytree(moved, tmp_path / "copy", symlinks=True)
    shell(copy, "python3 make_venv.py && .venv/bin/pip install -q -e .")
    for folder in (moved, copy):
        assert f"{folder}/options.toml" in options_path(folder, shell, tmp_path)
        assert "Installing" not in play(folder, FIRST_COMMAND, shell)


def test_an_install_that_failed_or_was_damaged_is_repaired(shell, tmp_path):
    game = clone(tmp_path / "game")
    assert "check your connection" in shell(game, FIRST_COMMAND, status=1, **OFFLINE)
    (game / ".venv/mine").touch()
    play(game, FIRST_COMMAND, shell, PIP_USER="1")
    shell(game, 'sed -i \'s/"tomlkit>=0.13",/& "six",/\' pyproject.toml')
    play(game, FIRST_COMMAND, shell)
    shell(game, ".venv/bin/python -c 'import six' && test -e .venv/mine")
    shell(game, "rm -r .venv/lib/*/site-packages/pygame")  # pip believes that it is still there
    play(game, FIRST_COMMAND, shell)


@pytest.mark.parametrize(("name", "encoding"), [("José", "CP1252"), ("乒乓球", "GBK")])
def test_the_folders_name_can_be_in_any_encoding(shell, tmp_path, name, encoding):
    shell(tmp_path, f"localedef --force -i C -f {encoding} ./xx.{encoding}; test -d xx.*")
    locale = {"LOCPATH": str(tmp_path), "LC_ALL": f"xx.{encoding}"}
    code = "import locale; print(locale.getencoding())"
    assert encoding in shell(tmp_path, f"{sys.executable} -c '{code}'", **locale)
    clone(tmp_path / os.fsdecode(b"game " + name.encode(encoding)))
    play(tmp_path, "python3 game*/play.py", shell, **locale)
    shell(tmp_path, "rm -f game*/.venv/lib/*/site-packages/*.pth")  # as if iCloud had hidden them
    play(tmp_path, "game*/.venv/bin/python -m pong", shell, **locale)
