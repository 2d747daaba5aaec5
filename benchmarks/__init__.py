"""Measures how fast the game is, and checks that it keeps working for hours.

Run every benchmark with `python -m benchmarks`, which takes about an hour and a half, or name
some: `python -m benchmarks latency cost`. They need Linux. docs/performance.md has the results.

Each benchmark is a module with a `run(folder)` function, which gets an empty temporary folder and
prints its results. Start with simulation.py, the simplest. The simulated boards, cables and
displays come from tests/rig/.
"""
