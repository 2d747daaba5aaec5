"""Skips a test that needs a missing tool, or fails it if PONG_NO_SKIPS is set."""

import os

import pytest


def need(present, what):
    if not present:
        (pytest.fail if os.environ.get("PONG_NO_SKIPS") else pytest.skip)(f"needs {what}")
