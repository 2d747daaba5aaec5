"""Runs docs/examples/minimal_pong.py in a real window, and checks that it stays small."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.rig.desktop import wait_for
from tests.rig.effort import slow

EXAMPLE = Path(__file__).parents[2] / "docs/examples/minimal_pong.py"
LIST_IMPORTS = """
import runpy, sys
runpy.run_path(sys.argv[1])
for name, module in sys.modules.items():
    if name.startswith("pong.") and not module.__file__.endswith("__init__.py"):
        print(name)
"""


def paddle_tops(desktop):
    return desktop.paddle_top(0), desktop.paddle_top(1)


def test_it_is_short_and_imports_few_of_the_games_files():
    assert len(EXAMPLE.read_text("utf-8").splitlines()) <= 150
    output = subprocess.check_output([sys.executable, "-c", LIST_IMPORTS, EXAMPLE], text=True)
    modules = [line for line in output.splitlines() if line.startswith("pong.")]
    assert "pong.game.match" in modules
    assert len(modules) <= 16, modules


@pytest.mark.parametrize("sketch_fixture", ["uno_command", "two_knobs_command"])
@slow
def test_it_plays_on_knobs_and_on_keys(desktop, cable, new_uno, sketch_fixture, request):
    wire = cable()
    uno = new_uno(512, 512, port=wire.master, command=request.getfixturevalue(sketch_fixture))
    uno.send_command("live")
    desktop.run("xdotool", "mousemove", "400", "580")  # with no window manager, this gives focus
    program = desktop.launch(sys.executable, EXAMPLE, wire.device, stdout=subprocess.PIPE)
    wait_for(lambda: paddle_tops(desktop) == (260, 260))

    def knobs_reach_the_walls():
        for left, right in ((300, 700), (0, 1023)):
            uno.turn(0, left)
            uno.turn(1, right)
            time.sleep(0.2)
        return paddle_tops(desktop) == (0, 520)

    wait_for(knobs_reach_the_walls)
    desktop.run("xdotool", "keydown", "a", "keydown", "p")
    wait_for(lambda: paddle_tops(desktop) == (520, 0))
    desktop.run("xdotool", "key", "Escape")
    assert program.wait(20) == 0
    assert program.stderr.read() == ""
