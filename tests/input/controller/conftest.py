"""Fixtures for the direct tests of pong/input/controller/."""

from contextlib import contextmanager

import pytest

from pong.input.controller.known_boards import KnownBoards
from pong.saved.contents import SavedState


class MemoryStore:
    """A replacement for `Store` that has no file, and counts how often it would have saved."""

    def __init__(self):
        self.data = SavedState()
        self.save_count = 0

    @contextmanager
    def edit(self):
        yield self.data
        self.save_count += 1


@pytest.fixture
def store():
    return MemoryStore()


@pytest.fixture
def known_boards(store):
    return KnownBoards(store)
