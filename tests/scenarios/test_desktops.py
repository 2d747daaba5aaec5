"""Tests of desktops, devices and installations that differ from the usual ones."""

import os
import shutil
import subprocess
import sys
import warnings
from ast import literal_eval
from pathlib import Path
from unittest.mock import Mock

import pygame
import pytest

from pong.cli.main import main
from tests.rig.desktop import wait_for
from tests.rig.effort import slow
from tests.rig.game import BOTTOM, MANUAL
from tests.rig.tools import need


def test_the_games_own_options_count_in_any_folder_unless_the_user_has_others(capsys):
    for folder, speed in (("game", 600), ("config", 500), (".", 450)):
        Path(folder).mkdir(exist_ok=True)
        Path(folder, "options.toml").write_text(f"ball.speed = {speed}")
        assert main(["options"]) == 0
        assert f"\nspeed = {speed}" in capsys.readouterr().out


def test_a_game_that_a_test_starts_has_its_own_options_records_and_log(tmp_path):
    script = (
        "from pong.options.live import LiveOptions; from pong.saved.store import Store;"
        "from pong.support.log_file import log_path;"
        "print(ascii([str(path) for path in (LiveOptions().path, Store().path, log_path())]))"
    )
    paths = literal_eval(subprocess.check_output([sys.executable, "-c", script], text=True))
    assert [Path(path).is_relative_to(tmp_path) for path in paths] == [True] * 3


@pytest.mark.parametrize(
    "arguments",
    [
        "options --options {}",
        "options --options {}.missing",
        "controller sketch {}.d",
        "duel {}x easy",
    ],
)
@pytest.mark.parametrize("contents", ["ball.speed = 500", "ball.speed = 'fast'"])
def test_an_escape_sequence_in_a_files_name_stays_text(linux, capsys, arguments, contents):
    name = "a\x1b]0;title\x07.toml"
    Path(name).write_text(contents)
    main(["--verbose", *arguments.format(name).split()])
    output = "".join(capsys.readouterr())
    assert "]0;title" in output
    assert "\x1b" not in output


# ---- The window ----


def test_a_window_that_is_hidden_and_shown_as_it_opens_does_not_pause(start):
    game = start()
    for event in (
        pygame.WINDOWSHOWN,
        pygame.WINDOWHIDDEN,
        pygame.WINDOWEXPOSED,
        pygame.WINDOWSHOWN,
    ):
        game.post(event)
    game.frame()
    assert game.playing
    assert not game.counting_down


def test_the_game_plays_on_when_the_only_monitor_is_switched_off(start, monkeypatch):
    game = start()
    no_display = Mock(side_effect=pygame.error("displayIndex must be in the range 0 - -1"))
    monkeypatch.setattr(pygame.display, "get_current_refresh_rate", no_display, raising=False)
    game.post(pygame.WINDOWEXPOSED)
    game.until(lambda: game.match.in_play)
    assert game.wanted_fps == 60


@pytest.fixture
def sway(linux, request):
    need(shutil.which("sway") and shutil.which("grim"), "sway and grim")
    from tests.rig.wayland import Sway

    sway = Sway(*getattr(request, "param", [(1024, 768, 1)]))
    yield sway
    sway.close()


needs_pygame_ce = pytest.mark.skipif(not hasattr(pygame, "Window"), reason="needs pygame-ce")


@slow
@needs_pygame_ce
@pytest.mark.parametrize("sway", [[(2000, 1400, 2), (1000, 700, 1)]], indirect=True)
def test_a_sharp_display_shows_a_full_repaint_after_any_change(sway):
    sway.env["PYTHONPATH"] = str(Path(__file__).parents[2])
    assert sway.launch(sys.executable, "-m", "tests.rig.sharp_window").wait() == 0


@slow
@pytest.mark.parametrize(
    ("flags", "paddle_x", "paddle_length"), [([], 38, 80), (["--fullscreen"], 49, 102)]
)
def test_it_plays_under_a_real_wayland_compositor(sway, flags, paddle_x, paddle_length):
    sway.launch(sys.executable, "-m", "pong", "--left", "expert", "--right", "expert", *flags)

    def paddle_top():
        return sway.column(paddle_x).find(b"\xff" * paddle_length)

    wait_for(lambda: paddle_top() >= 0)
    places = set()
    wait_for(lambda: places.add(paddle_top()) or len(places) > 5)  # it does not move while paused


@pytest.mark.parametrize("enter", ["enter", "keypad-enter"])
def test_alt_with_either_enter_key_fills_the_screen(start, enter):
    game = start(mode=None)
    game.down("left-alt")
    game.tap(enter)
    assert game.at_title
    assert game.app.window.fullscreen


def test_an_input_methods_draft_is_shown_and_enter_only_confirms_it(start, monkeypatch):
    monkeypatch.delenv("SDL_IME_SHOW_UI", raising=False)
    game = start(mode=None)
    assert os.environ["SDL_IME_SHOW_UI"] == "1"
    game.app.screens.show_party()
    game.type("A")
    game.post(pygame.TEXTEDITING, text="ni", start=2, length=0)
    game.tap("backspace")  # this key, too, belongs to the input method
    assert game.shows("A[ni]_")
    # SDL's Cocoa driver sends the key first, and then the end of the draft and the final text.
    game.down("enter")
    game.post(pygame.TEXTEDITING, text="", start=0, length=0)
    game.type("é")
    game.up("enter")
    assert game.shows("Aé_")
    game.tap("enter")
    assert [guest["name"] for guest in game.saved()["party"]["guests"]] == ["Aé"]


# ---- Gamepads ----


@pytest.mark.parametrize("exhibit", [False, True])
def test_only_an_exhibit_reads_gamepads_without_the_focus(start, monkeypatch, exhibit):
    # SDL reads this hint as it starts its joysticks, which the game does in its first frame.
    hint = "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"
    pygame.joystick.init()
    seen = []
    monkeypatch.delenv(hint)
    monkeypatch.setattr(pygame.joystick, "init", lambda: seen.append(os.environ.get(hint)))
    start(mode=None, exhibit=exhibit)
    assert seen == ["1" if exhibit else None]


def test_a_pad_with_no_mapping_plays_by_its_axes_its_hat_and_its_buttons(start, sdl):
    game = start(MANUAL)
    pad = sdl.plug(kind=0)
    game.run(0.1)
    for tilt, top in ((32767, BOTTOM), (-32768, 0)):
        sdl.SDL_JoystickSetVirtualAxis(pad, 1, tilt)
        game.until(lambda top=top: game.paddle_top() == top, seconds=2)
    sdl.SDL_JoystickSetVirtualAxis(pad, 1, 0)
    sdl.SDL_JoystickSetVirtualHat(pad, 0, pygame.HAT_DOWN)
    game.until(lambda: game.paddle_top() == BOTTOM, seconds=2)
    sdl.SDL_JoystickSetVirtualButton(pad, 0, 1)
    game.until(lambda: game.match.in_play, seconds=1)
    sdl.SDL_JoystickSetVirtualButton(pad, 1, 1)
    game.until(lambda: game.paused, seconds=1)


def test_a_joystick_that_nobody_uses_or_that_has_gone_takes_no_side(start, sdl):
    game = start(MANUAL)
    sdl.plug(kind=0)
    used = sdl.plug(kind=0)
    game.run(0.1)
    sdl.SDL_JoystickSetVirtualHat(used, 0, pygame.HAT_UP)
    game.run(0.1)
    sdl.SDL_JoystickDetachVirtual(1)
    game.run(0.1)
    stopped_at = game.paddle_top()
    game.run(0.1)
    assert 0 < game.paddle_top() == stopped_at < 260
    sdl.SDL_JoystickSetVirtualAxis(sdl.plug(), 1, 0)
    game.run(0.1)
    assert game.app.controls.gamepads.by_number.keys() == {0}


# ---- Sound ----


def test_with_no_mixer_in_pygame_the_game_plays_silently(start, monkeypatch):
    class MissingModule:  # what pygame puts in the place of a module that it cannot import
        def __bool__(self):
            return False

        def __getattr__(self, name):
            warnings.warn("use mixer: it is missing", RuntimeWarning, stacklevel=2)
            raise NotImplementedError("mixer module not available")

    monkeypatch.setattr(pygame, "mixer", MissingModule())
    with warnings.catch_warnings(action="error"):
        game = start("ball.speed = 3000", fps=12)
        game.until(lambda: sum(game.match.scoreboard.scores))
    assert not game.app.context.speaker.available


def test_sound_returns_by_the_next_match(start, monkeypatch):
    def is_heard():
        if pygame.mixer.get_init():
            pygame.mixer.stop()
        game.app.context.play_tone((440, 2000))
        return bool(pygame.mixer.get_init() and pygame.mixer.get_busy())

    monkeypatch.setenv("SDL_AUDIODRIVER", "not started yet")
    game = start()
    assert not is_heard()
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    game.start("two-player")
    assert is_heard()

    # When the sound server stops, SDL reports a removed device, and plays nothing from then on.
    pygame.mixer.quit()
    game.post(pygame.AUDIODEVICEREMOVED, which=2, iscapture=0)
    game.frame()
    game.start("two-player")
    assert is_heard()
