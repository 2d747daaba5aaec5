"""Tests of the installed program in a real X window, with real key presses from xdotool."""

import signal
import sys
import time
from pathlib import Path

import pytest

from tests.rig.desktop import wait_for
from tests.rig.effort import slow

PONG = (sys.executable, "-m", "pong")
# X's codes for three keys, which are the same on every layout. The names are the US ones.
CAPS_LOCK_KEY = "66"
Q_KEY = "24"
L_KEY = "46"

# A script that prints the labels of the keys that a US keyboard calls Q and A.
PRINT_KEY_LABELS = """
from pong.input.keyboard import Keyboard
from pong.view.window import Window

Window(fullscreen=False)
keyboard = Keyboard(None)
print(ascii(keyboard.label("q") + " " + keyboard.label("a")))
"""


def launch(desktop, *flags):
    """Start the game, wait until it has drawn a paddle, and return its process."""
    Path("options.toml").write_text('match.serve = "manual"')
    desktop.run("xdotool", "mousemove", "400", "580")  # with no window manager, this gives focus
    game = desktop.launch(*PONG, *flags)
    wait_for(lambda: desktop.paddle_top() > 0)
    return game


@pytest.mark.parametrize("layout", ["us", "fr", "ru"])
def test_the_same_keys_work_on_any_layout_and_with_caps_lock(desktop, layout):
    desktop.run("setxkbmap", layout)
    game = launch(desktop)
    desktop.run("xdotool", "key", CAPS_LOCK_KEY, "keydown", Q_KEY, "keydown", L_KEY)
    wait_for(lambda: (desktop.paddle_top(0), desktop.paddle_top(1)) == (0, 520))
    game.send_signal(signal.SIGINT)
    assert game.wait(20) == 0
    assert game.stderr.read() == ""


@pytest.mark.parametrize(("layout", "labels"), [("us", "Q A"), ("fr", "A Q"), ("ru", "Й Ф")])
def test_hints_show_what_is_printed_on_the_keys(desktop, layout, labels):
    desktop.run("setxkbmap", layout)
    assert desktop.run(sys.executable, "-c", PRINT_KEY_LABELS).splitlines()[-1] == ascii(labels)


@slow
def test_a_knob_moves_the_paddle_in_a_real_window_also_after_a_stall(desktop, cable, new_uno):
    usb_cable = cable()
    uno = new_uno(512, 512, port=usb_cable.master)
    uno.send_command("live")
    game = launch(desktop, "--mode", "two-player", "--port", usb_cable.device)

    def turn_moves_paddle_to(counts, top):
        uno.turn(0, abs(counts - 300))  # a turn counts only from where the game first saw the knob
        time.sleep(0.1)
        uno.turn(0, counts)
        time.sleep(0.3)
        return desktop.paddle_top() == top

    wait_for(lambda: turn_moves_paddle_to(0, 0))
    game.send_signal(signal.SIGSTOP)
    time.sleep(3)
    game.send_signal(signal.SIGCONT)
    wait_for(lambda: turn_moves_paddle_to(1023, 520))
    game.terminate()  # SDL turns this into the event of a closed window
    assert game.wait(20) == 0
    assert game.stderr.read() == ""


@pytest.mark.parametrize("desktop", [(1600, 900)], indirect=True)
def test_f11_fills_the_screen_in_proportion_and_then_restores_the_window(desktop):
    def window_size():
        """Return the active window's size, such as "800x600", or "" if there is no such window."""
        output = desktop.run("sh", "-c", "xdotool getactivewindow getwindowgeometry; true")
        return output.split()[-1] if output.strip() else ""

    desktop.launch("openbox", "--startup", f"touch '{Path.cwd()}/ready'")
    wait_for(Path("ready").exists)
    game = desktop.launch(*PONG, "--mode", "two-player")
    wait_for(lambda: window_size() == "800x600")
    for _ in range(2):
        # The left paddle is 80 pixels tall in the centred window, and 120 in full screen.
        wait_for(lambda: b"\xff" * 80 in desktop.column(400 + 38))
        desktop.run("xdotool", "key", "F11")
        wait_for(lambda: b"\xff" * 120 in desktop.column(200 + 57))
        desktop.run("xdotool", "key", "F11")
        wait_for(lambda: window_size() == "800x600")
    desktop.run("xdotool", "key", "alt+F4")
    assert game.wait(20) == 0
    assert game.stderr.read() == ""


def test_with_no_display_the_game_prints_one_line_and_exits_with_1(desktop):
    removed_variables = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in desktop.env.items() if name not in removed_variables}
    game = desktop.launch(*PONG, env=env)
    assert game.wait(20) == 1
    [line] = game.stderr.read().splitlines()
    assert "needs a display" in line
