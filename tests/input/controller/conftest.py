"""Fixtures for the direct tests of pong/input/controller/."""

import pytest

from pong.input.controller.known_boards import KnownBoards
from tests.rig.memory_store import MemoryStore


@pytest.fixture
def store():
    return MemoryStore()


@pytest.fixture
def known_boards(store):
    return KnownBoards(store)
