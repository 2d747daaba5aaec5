"""Skips a test that needs a missing tool, or fails it if PONG_NO_SKIPS is set."""

import os

import pytest


def need(present, what):
    if not present:
        (pytest.fail if os.environ.get("PONG_NO_SKIPS") else pytest.skip)(f"needs {what}")


def private_folders(folder):
    """Return environment variables that keep a game's files in this folder, on any system.

    The game finds an empty options.toml there, and so leaves the one beside play.py alone.
    """
    home = folder / "home"
    (home / "knob-pong").mkdir(parents=True, exist_ok=True)
    (home / "knob-pong/options.toml").touch()
    names = ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
    return dict.fromkeys([*names, "HOME"], str(home))  # macOS puts the log under HOME
