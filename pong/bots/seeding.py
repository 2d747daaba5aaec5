"""Seeds the random numbers of a user's program, so that a match can be played again exactly.

A *seed* is the number from which a random number generator starts. The same seed always gives the
same numbers.
"""

import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

NUMPY_RANDOM = "numpy.random"
NUMPY_SEED_LIMIT = 2**32  # numpy accepts only seeds from 0 to just below this


def seed_program(seed: int) -> None:
    """Seed the modules `random` and `numpy.random`. Call this before loading the program."""
    random.seed(seed)
    sys.meta_path.insert(0, _NumpySeeder(seed % NUMPY_SEED_LIMIT))


class _NumpySeeder:
    """Seeds `numpy.random` at the moment when a program imports it.

    The game cannot simply import numpy first: it may not be installed, and importing it takes
    longer than many matches do. Python asks each object in `sys.meta_path` about every import.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Return how to load `numpy.random`, or None to leave another module to Python."""
        spec = PathFinder.find_spec(name, path) if name == NUMPY_RANDOM else None
        if spec is None:
            return None
        loader: Any = spec.loader
        run_module = loader.exec_module

        def run_and_seed(module: ModuleType) -> None:
            run_module(module)
            module.seed(self.seed)

        loader.exec_module = run_and_seed
        return spec
