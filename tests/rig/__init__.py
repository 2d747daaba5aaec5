"""The test rig: simulated players, boards, cables and displays. The benchmarks use it too.

Start with game.py, which runs the real game one frame at a time. boards.py has the simulated
Arduinos and their cables, and matches.py plays matches with no window. tests/conftest.py makes
most of these available as fixtures.

Every helper that two test files share is here, because no test file may import from another.
"""
