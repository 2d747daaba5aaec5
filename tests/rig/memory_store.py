"""A replacement for `Store` in tests that need no file."""

from contextlib import contextmanager

from pong.saved.contents import SavedState


class MemoryStore:
    """Has the `data` and `edit` of a Store, and counts the edits."""

    def __init__(self):
        self.data = SavedState()
        self.edit_count = 0

    @contextmanager
    def edit(self):
        yield self.data
        self.edit_count += 1

    @property
    def save_count(self):
        """How often a real Store would have saved, which is once for each edit."""
        return self.edit_count
